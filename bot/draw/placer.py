"""Finds each label a place where it covers no token and no other label.

A label offers its forms (a name on one line or two, say), each with candidate positions and
what they cost. The cheapest free one wins. With none free, the label goes further off on a
leader line, and with no room even there it is dropped. Labels placed first choose first.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from bot.draw import paint, palette
from bot.draw.paint import Box
from bot.draw.palette import Colour
from campaign.table.grid import Point

Floats = NDArray[np.float64]

#: The cost of covering one pixel of something that must stay clear.
_FORBIDDEN = 1e9
#: What a leader line costs before its length is counted. Other costs are set against this.
_LEADER = 150
_LEADER_LENGTHS = np.array([14, 30, 50, 75, 105, 145, 195])
_TURNS = np.linspace(0, math.tau, 16, endpoint=False)
_HEADINGS = np.column_stack([np.sin(_TURNS), np.cos(_TURNS)])


@dataclass(frozen=True)
class Form:
    """One way to show a label, with the points where its centre could go and the cost of each."""

    sprite: Image
    centres: Floats
    costs: Floats


@dataclass(frozen=True)
class Label:
    """Something to be written on the map."""

    text: str
    forms: Sequence[Form]
    #: What a leader line would point at, how far from there it would start, and its colour.
    anchor: Point
    reach: float = 0
    colour: Colour = palette.INK


@dataclass(frozen=True)
class Placed:
    """A label that has found its place."""

    label: Label
    sprite: Image
    box: Box
    on_leader: bool

    @property
    def centre(self) -> Point:
        left, top, right, bottom = self.box
        return ((left + right) / 2, (top + bottom) / 2)

    @property
    def leader(self) -> tuple[Point, Point]:
        """The line from the anchor to the nearest part of the label."""
        (x, y), (left, top, right, bottom) = self.label.anchor, self.box
        return (x, y), (min(max(x, left + 8), right - 8), min(max(y, top + 8), bottom - 8))


def beside(sprite: Image, box: Box, headings: Sequence[Point], cost: float = 0) -> Form:
    """Return a form that touches a box, trying each heading in turn: (0, 1) is below it."""
    left, top, right, bottom = box
    reach = np.array([right - left + sprite.width, bottom - top + sprite.height]) / 2 + 1
    centres = ((left + right) / 2, (top + bottom) / 2) + np.array(headings) * reach
    return Form(sprite, centres, cost + 6.0 * np.arange(len(headings)))


def around(*sides: Point) -> list[Point]:
    """Return headings for `beside`: the middle of each side, and then off-centre on each."""
    slides = (0, 0.3, -0.3, 0.6, -0.6)
    return [(x or slide, y or slide) for slide in slides for x, y in sides]


class Placer:
    """The room left on one map."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.placed: list[Placed] = []
        self.dropped: list[Label] = []
        self._size = np.array(size)
        self._boxes: Floats = np.empty((0, 4))
        self._weights: Floats = np.empty(0)

    def forbid(self, boxes: Iterable[Box]) -> None:
        """Keep every label off these boxes."""
        self.discourage(boxes, _FORBIDDEN)

    def discourage(self, boxes: Iterable[Box], weight: float) -> None:
        """Charge a label for each pixel that it covers of these boxes."""
        added = np.array(list(boxes)).reshape(-1, 4)
        self._boxes = np.concatenate([self._boxes, added])
        self._weights = np.concatenate([self._weights, np.full(len(added), weight)])

    def place(self, label: Label) -> None:
        """Put a label in the best place left, or drop it."""
        cost, best = self._cheapest(label, label.forms, on_leader=False)
        if cost > _LEADER:
            distant = [self._distant(label, form) for form in label.forms]
            distant_cost, distant_best = self._cheapest(label, distant, on_leader=True)
            if distant_cost < cost:
                best = distant_best
        if best is None:
            self.dropped.append(label)
            return
        self.placed.append(best)
        self.forbid([best.box])
        if best.on_leader:
            self.discourage((paint.square_around(p, 5) for p in np.linspace(*best.leader, 8)), 0.4)

    def _cheapest(
        self, label: Label, forms: Sequence[Form], on_leader: bool
    ) -> tuple[float, Placed | None]:
        least, best = _FORBIDDEN / 1000, None
        for form in forms:
            size = np.array(form.sprite.size)
            if form.costs.min() >= least or (size > self._size).any():
                continue
            wanted = np.round(form.centres - size / 2)
            corners = np.clip(wanted, 0, self._size - size)
            boxes = np.hstack([corners, corners + size])
            costs = form.costs + np.abs(corners - wanted).sum(axis=1) / 2
            costs += self._covered(boxes, self._weights)
            index = costs.argmin()
            if costs[index] < least:
                least = costs[index]
                best = Placed(label, form.sprite, tuple(boxes[index].tolist()), on_leader)
        return least, best

    def _distant(self, label: Label, form: Form) -> Form:
        """Return a form's positions on leader lines, which cost more for whatever they cross."""
        lengths = np.repeat(_LEADER_LENGTHS, len(_HEADINGS))[:, None]
        headings = np.tile(_HEADINGS, (len(_LEADER_LENGTHS), 1))
        starts = label.anchor + headings * (label.reach + 4)
        to_edge = headings / np.abs(headings).max(axis=1, keepdims=True)
        centres = starts + headings * lengths + to_edge * form.sprite.size / 2
        costs = _LEADER + form.costs.min() + lengths.ravel()
        for share in (0.2, 0.5, 0.8):
            points = starts + headings * lengths * share
            costs += self._covered(np.hstack([points - 2, points + 2]), self._weights.clip(max=3))
        return Form(form.sprite, centres, costs)

    def _covered(self, boxes: Floats, weights: Floats) -> Floats:
        """Return the cost of what each box would cover."""
        near = (self._boxes[:, :2] < boxes[:, 2:].max(axis=0)).all(axis=1)
        near &= (self._boxes[:, 2:] > boxes[:, :2].min(axis=0)).all(axis=1)
        ours, theirs = boxes.T[:, :, None], self._boxes[near].T
        width = np.minimum(ours[2], theirs[2]) - np.maximum(ours[0], theirs[0])
        height = np.minimum(ours[3], theirs[3]) - np.maximum(ours[1], theirs[1])
        costs: Floats = (np.maximum(width, 0) * np.maximum(height, 0) * weights[near]).sum(axis=1)
        return costs
