"""Finds each label a place where it covers no token and no other label.

A label offers its forms (a name on one line or two, say), each with candidate positions and
what they cost. The cheapest free one wins. With none free, the label goes further off on a
leader line, and with no room even there it is dropped. Labels placed first choose first.
"""

from collections.abc import Iterable

from bot.draw import leaders, paint
from bot.draw.buckets import Buckets, Obstacle
from bot.draw.labels import Form, Label, Placed
from bot.draw.paint import Box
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
        self._obstacles = Buckets()
        self._surroundings: dict[Point, Obstacle] = {}

    def forbid(self, boxes: Iterable[Box], toll: float = _UNDER_TOKEN) -> None:
        """Keep every label off these boxes, and charge a leader line for passing under one."""
        for box in boxes:
            self._obstacles.add((*box, _FORBIDDEN, toll))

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
        distant = leaders.cheapest(label, forms, self._obstacles, own, self._size, cost)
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
            # One spot is much like the last, so whatever blocked that is tried first.
            blocker: Obstacle = (0, 0, 0, 0, 0, 0)
            for cost, x, y in form.spots:
                if cost >= least:
                    break
                x, y = round(x - width / 2), round(y - height / 2)
                left, top = min(max(x, 0), east), min(max(y, 0), south)
                right, bottom = left + width, top + height
                a, b, c, d, _, _ = blocker
                if a + 1 < right and c - 1 > left and b + 1 < bottom and d - 1 > top:
                    continue
                cost += (abs(left - x) + abs(top - y)) / 2
                for obstacle in self._obstacles.near(left, top, right, bottom):
                    a, b, c, d, weight, toll = obstacle
                    if a < right and c > left and b < bottom and d > top and obstacle is not own:
                        across, down = min(right, c) - max(left, a), min(bottom, d) - max(top, b)
                        cost += across * down * weight
                        if cost >= least:
                            blocker = obstacle if toll else blocker
                            break
                if cost < least:
                    least, best = cost, (form, (left, top, right, bottom))
        return least, best
