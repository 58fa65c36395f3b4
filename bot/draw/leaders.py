"""Places for a label that has no room beside its subject: further off, on a leader line."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from bot.draw import paint
from bot.draw.buckets import Buckets, Obstacle
from bot.draw.labels import Form, Label
from bot.draw.paint import Box, Floats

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
#: The longest that a leader line can be.
LONGEST = int(_LENGTHS[-1]) + 4


def cheapest(
    label: Label,
    forms: Sequence[Form],
    buckets: Buckets,
    own: Obstacle | None,
    size: tuple[int, int],
    least: float,
) -> tuple[Form, Box] | None:
    """Return a label's best place on a leader line, if any costs less than the least so far."""
    if least <= _LEADER + _LENGTHS[0] or not forms:
        return None
    lengths = _LENGTHS[_LENGTHS + _LEADER + min(form.least_cost for form in forms) < least]
    if not len(lengths):
        return None
    reach = label.reach + 6 + int(lengths[-1]) + max(max(form.size) for form in forms)
    near = buckets.near(*paint.square_around(label.anchor, reach))
    obstacles = np.array([each for each in near if each is not own]).reshape(-1, 6).T
    ends = label.anchor + (label.reach + 4 + lengths[:, None, None]) * _HEADINGS
    tolls = (_LEADER + lengths[:, None] + _crossings(ends, obstacles)).ravel()
    best = None
    for form in forms:
        (hopeful,) = (tolls + form.least_cost < least).nonzero()
        if not len(hopeful):
            continue
        wanted = np.rint(ends + (_TO_CENTRE - 0.5) * form.size).reshape(-1, 2)[hopeful]
        corners = wanted.clip(0, np.subtract(size, form.size))
        boxes = np.hstack([corners, corners + form.size])
        costs = tolls[hopeful] + form.least_cost + np.abs(corners - wanted).sum(axis=1) / 2
        costs += _covered(boxes, obstacles, obstacles[4])
        traced = costs.argsort(kind="stable")[: min(_TRACED, (costs < least).sum())]
        if len(traced):
            costs = costs[traced] + _misleading(label, boxes[traced], obstacles)
            if costs.min() < least:
                least, best = costs.min(), (form, tuple(boxes[traced[costs.argmin()]].tolist()))
    return best


def _crossings(ends: Floats, obstacles: Floats) -> Floats:
    """Return the cost of what lines cross. Each passes through the ends of the shorter ones."""
    steps = ends.reshape(-1, 2)
    crossed = _covered(np.hstack([steps - 2, steps + 2]), obstacles, obstacles[4].clip(max=5))
    return crossed.reshape(len(ends), -1).cumsum(axis=0)


def _misleading(label: Label, boxes: Floats, obstacles: Floats) -> Floats:
    """Return the cost of how hard each box's leader line would be to follow."""
    left, top, right, bottom, _, tolls = obstacles
    x, y = label.anchor
    anchored = (left <= x) & (x <= right) & (top <= y) & (y <= bottom) & (label.reach > 0)
    solid = (tolls > 0) & ~anchored
    crossed = shapely.intersects(label.leaders(boxes)[:, None], shapely.box(*obstacles[:4, solid]))
    costs: Floats = (crossed * tolls[solid]).sum(axis=1)
    if label.rivals:
        rivals = shapely.from_wkb(label.rivals)
        costs += _MISTAKEN * shapely.intersects(shapely.box(*boxes.T)[:, None], rivals).any(axis=1)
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
