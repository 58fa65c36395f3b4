"""Finds each label a place where it covers no token and no other label.

A label offers its forms (a name on one line or two, say), each with candidate positions and
what they cost. The cheapest free one wins. With none free, the label goes further off on a
leader line, and with no room even there it is dropped. Labels placed first choose first.
"""

import math
from collections.abc import Iterable, Sequence

from bot.draw import leaders, paint
from bot.draw.buckets import Buckets, Obstacle
from bot.draw.labels import Form, Label, Placed
from bot.draw.paint import Box
from bot.draw.solids import Solids
from campaign.table.grid import Point

#: The cost of covering one pixel of something that must stay clear.
_FORBIDDEN = 1e9
#: A label is dropped rather than pay this.
_TOO_DEAR = _FORBIDDEN / 1000
#: What it costs, for each pixel, to come so near a token as to be taken for its label.
_TRESPASS = 0.05
#: What it costs for a leader line to pass under a token or a label.
_UNDER_TOKEN, _UNDER_LABEL = 400, 90


class Placer:
    """The room left on one map."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.placed: list[Placed] = []
        self.dropped: list[Label] = []
        self._size = size
        self._obstacles = Buckets(size)
        self._solids = Solids(size)
        self._surroundings: dict[Point, Obstacle] = {}

    def forbid(self, boxes: Iterable[Box], toll: float = _UNDER_TOKEN) -> None:
        """Keep every label off these boxes, and charge a leader line for passing under one."""
        for box in boxes:
            self._obstacles.add((*box, _FORBIDDEN, toll))
            self._solids.add(box)

    def discourage(self, boxes: Iterable[Box], weight: float) -> None:
        """Charge a label for each pixel that it covers of these boxes."""
        for box in boxes:
            self._obstacles.add((*box, weight, 0))

    def reserve(self, anchor: Point, reach: float) -> None:
        """Keep the surroundings of a point for the labels that are anchored there."""
        self._surroundings[anchor] = (*paint.square_around(anchor, reach), _TRESPASS, 0)
        self._obstacles.add(self._surroundings[anchor])

    def place(self, label: Label) -> None:
        """Put a label in the best place left, or drop it."""
        own = self._surroundings.get(label.anchor)
        forms = [form for form in label.forms if self._fits(form)]
        cost, best = self._nearby(forms, own)
        distant = self._distant(label, forms, own, cost)
        if not (best := distant or best):
            self.dropped.append(label)
            return
        form, box = best
        placed = Placed(label, form.sprite(), box, on_leader=distant is not None)
        self.placed.append(placed)
        self.forbid([box], _UNDER_LABEL)
        if distant:
            self.discourage(paint.covering(placed.leader, 5), 0.5)

    def _fits(self, form: Form) -> bool:
        return form.size[0] <= self._size[0] and form.size[1] <= self._size[1]

    def _nearby(
        self, forms: Iterable[Form], own: Obstacle | None
    ) -> tuple[float, tuple[Form, Box] | None]:
        """Return the cheapest of a label's own spots. It is nearly always one of the first."""
        least, best = _TOO_DEAR, None
        for form in forms:
            width, height = form.size
            east, south = self._size[0] - width, self._size[1] - height
            for cost, x, y in form.spots:
                if cost >= least:
                    break
                left, top = round(x - width / 2), round(y - height / 2)
                if not (0 <= left <= east and 0 <= top <= south):
                    x, y = left, top
                    left, top = min(max(left, 0), east), min(max(top, 0), south)
                    cost += (abs(left - x) + abs(top - y)) / 2
                box = (left, top, left + width, top + height)
                if self._solids.blocks(*box):
                    continue
                if (cost := cost + self._covered(box, own, least - cost)) < least:
                    least, best = cost, (form, box)
        return least, best

    def _distant(
        self, label: Label, forms: Sequence[Form], own: Obstacle | None, least: float
    ) -> tuple[Form, Box] | None:
        """Return a label's best place on a leader line, if any costs less than the least so far."""
        options = list(leaders.options(label, forms, self._solids, least))
        if not options:
            return None
        near = self._obstacles.near(*leaders.surroundings(label, options))
        return leaders.cheapest(label, options, [each for each in near if each is not own], least)

    def _covered(self, box: tuple[int, int, int, int], own: Obstacle | None, most: float) -> float:
        """Return the cost of what a box would cover, or infinity as soon as that is too much."""
        left, top, right, bottom = box
        cost = 0.0
        for obstacle in self._obstacles.near(left, top, right, bottom):
            a, b, c, d, weight, _ = obstacle
            if a < right and c > left and b < bottom and d > top and obstacle is not own:
                cost += (min(right, c) - max(left, a)) * (min(bottom, d) - max(top, b)) * weight
                if cost >= most:
                    return math.inf
        return cost
