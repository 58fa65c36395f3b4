"""Places for a label that has no room beside its subject: further off, on a leader line."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from bot.draw import paint
from bot.draw.buckets import Obstacle
from bot.draw.labels import Form, Label
from bot.draw.paint import Box, Floats
from bot.draw.solids import Solids

#: What a leader line costs before its length is counted. Other costs are set against this.
_LEADER = 130
#: What it costs to end on a rival.
_MISTAKEN = 80
#: How many of a form's best distant places have their leader lines traced.
_TRACED = 24
_LENGTHS = np.array([14, 30, 50, 75, 105, 145, 195])
_TURNS = np.linspace(0, math.tau, 16, endpoint=False)
_HEADINGS = np.column_stack([np.sin(_TURNS), np.cos(_TURNS)])
#: From the end of a line on each heading to the centre of its label, as shares of the label's size.
_TO_CENTRE = _HEADINGS / np.abs(_HEADINGS).max(axis=1, keepdims=True) / 2
_BASE_COSTS = (_LEADER + _LENGTHS).repeat(len(_HEADINGS))
#: The longest that a leader line can be.
LONGEST = int(_LENGTHS[-1]) + 4


@dataclass(frozen=True)
class Options:
    """The distant places for one form that may be free, and the least that each can cost."""

    form: Form
    #: Which leader line each is at the end of.
    lines: NDArray[np.intp]
    boxes: Floats
    costs: Floats


def options(label: Label, forms: Sequence[Form], solids: Solids, least: float) -> Iterator[Options]:
    """Yield a label's distant places, leaving out those that are plainly blocked or too dear."""
    if least <= _LEADER + _LENGTHS[0]:
        return
    ends = _ends(label)
    for form in forms:
        if form.least_cost + _LEADER + _LENGTHS[0] >= least:
            continue
        wanted = np.rint(ends + (_TO_CENTRE - 0.5) * form.size).reshape(-1, 2)
        corners = np.minimum(np.maximum(wanted, 0), np.subtract(solids.size, form.size))
        costs = _BASE_COSTS + form.least_cost + np.abs(corners - wanted).sum(axis=1) / 2
        (lines,) = ((costs < least) & ~solids.block(corners, form.size)).nonzero()
        if len(lines):
            boxes = np.hstack([corners[lines], corners[lines] + form.size])
            yield Options(form, lines, boxes, costs[lines])


def surroundings(label: Label, every: Sequence[Options]) -> list[int]:
    """Return a box around a label's distant places, and all that their lines could start from."""
    start = paint.square_around(label.anchor, label.reach + 8)
    subject = shapely.from_wkb(label.subject).bounds if label.subject else start
    corners = np.vstack([start, subject, *(each.boxes for each in every)]).reshape(-1, 2)
    return [max(int(edge), 0) for edge in (*corners.min(axis=0) - 3, *corners.max(axis=0) + 3)]


def cheapest(
    label: Label, every: Sequence[Options], near: Sequence[Obstacle], least: float
) -> tuple[Form, Box] | None:
    """Return the best of a label's distant places, if any costs less than the least so far."""
    obstacles = np.array(near).reshape(-1, 6).T
    best = None
    for each in every:
        costs = each.costs + _covered(each.boxes, obstacles, obstacles[4])
        (free,) = (costs < least).nonzero()
        if len(free):
            costs[free] += _crossings(label, each.lines[free], obstacles)
        traced = costs.argsort(kind="stable")[: min(_TRACED, (costs < least).sum())]
        if len(traced):
            boxes = each.boxes[traced]
            costs = costs[traced] + _misleading(label, boxes, obstacles)
            if costs.min() < least:
                least, best = costs.min(), (each.form, tuple(boxes[costs.argmin()].tolist()))
    return best


def _ends(label: Label) -> Floats:
    """Return where each leader line would end, by its length and then its heading."""
    ends: Floats = label.anchor + (label.reach + 4 + _LENGTHS[:, None, None]) * _HEADINGS
    return ends


def _crossings(label: Label, lines: NDArray[np.intp], obstacles: Floats) -> Floats:
    """Return the cost of what some lines cross. Each passes the ends of the shorter ones."""
    lengths, headings = np.divmod(lines, len(_HEADINGS))
    used, heading = np.unique(headings, return_inverse=True)
    steps = _ends(label)[: lengths.max() + 1, used].reshape(-1, 2)
    crossed = _covered(np.hstack([steps - 2, steps + 2]), obstacles, np.minimum(obstacles[4], 5))
    costs: Floats = crossed.reshape(-1, len(used)).cumsum(axis=0)[lengths, heading]
    return costs


def _misleading(label: Label, boxes: Floats, obstacles: Floats) -> Floats:
    """Return the cost of how hard each box's leader line would be to follow."""
    left, top, right, bottom, _, tolls = obstacles
    x, y = label.anchor
    anchored = (left <= x) & (x <= right) & (top <= y) & (y <= bottom) & (label.reach > 0)
    solid = (tolls > 0) & ~anchored
    crossed = shapely.intersects(label.leaders(boxes)[:, None], shapely.box(*obstacles[:4, solid]))
    costs: Floats = (crossed * tolls[solid]).sum(axis=1)
    if label.rivals:
        rivals, places = shapely.from_wkb(label.rivals), np.asarray(shapely.box(*boxes.T))
        costs += _MISTAKEN * shapely.intersects(places[:, None], rivals).any(axis=1)
    return costs


def _covered(boxes: Floats, obstacles: Floats, weights: Floats) -> Floats:
    """Return the cost of what each box would cover."""
    (west, north), (east, south) = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
    left, top, right, bottom = obstacles[:4]
    near = (left < east) & (top < south) & (right > west) & (bottom > north)
    ours, theirs = boxes.T[:, :, None].astype(np.float32), obstacles[:4, near].astype(np.float32)
    width = np.minimum(ours[2], theirs[2]) - np.maximum(ours[0], theirs[0])
    height = np.minimum(ours[3], theirs[3]) - np.maximum(ours[1], theirs[1])
    costs: Floats = (np.maximum(width, 0) * np.maximum(height, 0) * weights[near]).sum(axis=1)
    return costs
