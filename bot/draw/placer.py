"""Finds each label a place where it covers no token and no other label.

A label offers its forms (a name on one line or two, say), each with candidate positions and
what they cost. The cheapest free one wins. With none free, the label goes further off on a
leader line, and with no room even there it is dropped. Labels placed first choose first.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL.Image import Image
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from bot.draw import paint, palette
from bot.draw.paint import Box, Floats
from bot.draw.palette import Colour
from campaign.table.grid import Point

BELOW, ABOVE, RIGHT, LEFT = (0, 1), (0, -1), (1, 0), (-1, 0)

#: The cost of covering one pixel of something that must stay clear.
_FORBIDDEN = 1e9
#: What a leader line costs before its length is counted. Other costs are set against this.
_LEADER = 130
#: What it costs, for each pixel, to come so near a token as to be taken for its label.
_TRESPASS = 0.05
#: What it costs for a leader line to pass under a token or a label, or to end on a rival.
_UNDER_TOKEN, _UNDER_LABEL, _MISTAKEN = 400, 90, 80
#: How many of a form's best distant places have their leader lines traced.
_TRACED = 24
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
    #: An area that a leader line may point at any part of, in place of the anchor.
    subject: BaseGeometry | None = None
    #: Other things that it would be taken to name, if its leader line put it on them.
    rivals: BaseGeometry | None = None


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
    def leader(self) -> LineString:
        """The shortest line from what is labelled to the label."""
        return LineString(_leaders(self.label, np.array([self.box]))[0])


def _leaders(label: Label, boxes: Floats) -> NDArray[np.object_]:
    """Return the leader line that a label would have in each of some boxes."""
    subject = label.subject or shapely.Point(label.anchor)
    cores = shapely.box(*(boxes + np.array([8, 8, -8, -8])).T)
    return np.asarray(shapely.shortest_line(subject, cores))


def beside(sprite: Image, box: Box, headings: Sequence[Point], cost: float = 0) -> Form:
    """Return a form that touches a box, trying each heading in turn."""
    left, top, right, bottom = box
    reach = np.array([right - left + sprite.width, bottom - top + sprite.height]) / 2 + 1
    centres = ((left + right) / 2, (top + bottom) / 2) + np.array(headings) * reach
    return Form(sprite, centres, cost + 7.0 * np.arange(len(headings)))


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
        self._solid: list[BaseGeometry] = []
        self._tolls: list[float] = []
        self._surroundings: dict[Point, int] = {}

    def forbid(self, boxes: Iterable[Box], toll: float = _UNDER_TOKEN) -> None:
        """Keep every label off these boxes, and charge a leader line for passing under one."""
        added = list(boxes)
        self.discourage(added, _FORBIDDEN)
        self._solid += [shapely.box(*box) for box in added]
        self._tolls += [toll] * len(added)

    def discourage(self, boxes: Iterable[Box], weight: float) -> None:
        """Charge a label for each pixel that it covers of these boxes."""
        added = np.array(list(boxes)).reshape(-1, 4)
        self._boxes = np.concatenate([self._boxes, added])
        self._weights = np.concatenate([self._weights, np.full(len(added), weight)])

    def reserve(self, anchor: Point, reach: float) -> None:
        """Keep the surroundings of a point for the labels that are anchored there."""
        self._surroundings[anchor] = len(self._boxes)
        self.discourage([paint.square_around(anchor, reach)], _TRESPASS)

    def place(self, label: Label) -> None:
        """Put a label in the best place left, or drop it."""
        cost, best = self._cheapest(label, label.forms, on_leader=False)
        if cost > _LEADER + _LEADER_LENGTHS[0]:
            distant_cost, distant = self._cheapest(label, self._distant(label), on_leader=True)
            if distant_cost < cost:
                best = distant
        if best is None:
            self.dropped.append(label)
            return
        self.placed.append(best)
        self.forbid([best.box], _UNDER_LABEL)
        if best.on_leader:
            self.discourage(paint.covering(best.leader, 5), 0.5)

    def _cheapest(
        self, label: Label, forms: Sequence[Form], on_leader: bool
    ) -> tuple[float, Placed | None]:
        least, best = _FORBIDDEN / 1000, None
        weights = self._weights.copy()
        if label.anchor in self._surroundings:
            weights[self._surroundings[label.anchor]] = 0
        for form in forms:
            size = np.array(form.sprite.size)
            if form.costs.min() >= least or (size > self._size).any():
                continue
            wanted = np.round(form.centres - size / 2)
            corners = np.clip(wanted, 0, self._size - size)
            boxes = np.hstack([corners, corners + size])
            costs = form.costs + np.abs(corners - wanted).sum(axis=1) / 2
            costs += self._covered(boxes, weights)
            if on_leader:
                shortlist = np.argsort(costs, kind="stable")[:_TRACED]
                boxes, costs = boxes[shortlist], costs[shortlist]
                costs += self._misleading(label, boxes)
            index = costs.argmin()
            if costs[index] < least:
                least = costs[index]
                best = Placed(label, form.sprite, tuple(boxes[index].tolist()), on_leader)
        return least, best

    def _distant(self, label: Label) -> list[Form]:
        """Return a label's forms on leader lines, which cost more for whatever they cross."""
        ends = label.anchor + (label.reach + 4 + _LEADER_LENGTHS[:, None, None]) * _HEADINGS
        steps = ends.reshape(-1, 2)
        crossed = self._covered(np.hstack([steps - 2, steps + 2]), self._weights.clip(max=5))
        # A leader passes through the ends of all the shorter ones on its heading.
        crossings = crossed.reshape(len(_LEADER_LENGTHS), -1).cumsum(axis=0)
        costs = (_LEADER + _LEADER_LENGTHS[:, None] + crossings).ravel()
        to_edge = _HEADINGS / np.abs(_HEADINGS).max(axis=1, keepdims=True) / 2
        return [
            Form(
                form.sprite,
                (ends + to_edge * form.sprite.size).reshape(-1, 2),
                costs + form.costs.min(),
            )
            for form in label.forms
        ]

    def _misleading(self, label: Label, boxes: Floats) -> Floats:
        """Return the cost of how hard each box's leader line would be to follow."""
        leaders, solid = _leaders(label, boxes)[:, None], np.array(self._solid)
        crossed = shapely.intersects(leaders, solid)
        if label.reach:
            crossed &= ~shapely.intersects_xy(solid, *label.anchor)
        mistaken = shapely.intersects(label.rivals, shapely.box(*boxes.T))
        costs: Floats = (crossed * self._tolls).sum(axis=1) + _MISTAKEN * mistaken
        return costs

    def _covered(self, boxes: Floats, weights: Floats) -> Floats:
        """Return the cost of what each box would cover."""
        (west, north), (east, south) = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
        left, top, right, bottom = self._boxes.T
        near = (left < east) & (top < south) & (right > west) & (bottom > north)
        ours, theirs = boxes.T[:, :, None], self._boxes[near].T
        width = np.minimum(ours[2], theirs[2]) - np.maximum(ours[0], theirs[0])
        height = np.minimum(ours[3], theirs[3]) - np.maximum(ours[1], theirs[1])
        costs: Floats = (np.maximum(width, 0) * np.maximum(height, 0) * weights[near]).sum(axis=1)
        return costs
