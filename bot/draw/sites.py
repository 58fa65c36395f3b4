"""The places where a feature's name could be written, and how well it would sit in each."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from bot.draw import paint, raster
from bot.draw.labels import Spots
from bot.draw.paint import Floats
from bot.draw.raster import Geometries
from bot.draw.textures import Patch
from campaign.table.grid import Point

#: A feature narrower than this would be hidden by a name written on it.
THIN = 20
#: How many positions are kept for each way of writing a name.
_CANDIDATES = 48
#: A name nearer than this to another feature could be taken for that one's.
_AMBIGUOUS = 25
#: Overlaps are measured in squares of this many pixels.
_COARSE = 2
_AROUND = np.linspace(0, 1, 40)


class Site:
    """One feature among the shapes of all those in view, which are in order from the ground up."""

    def __init__(self, patch: Patch, index: int, shapes: shapely.STRtree) -> None:
        self._patch, self._shapes = patch, shapes
        shapely.prepare(patch.shape)
        touching = np.sort(shapes.query(patch.shape, "intersects"))
        above = shapes.geometries[touching[touching > index]]
        bare = patch.shape - shapely.union_all(above) if len(above) else patch.shape
        parts = paint.polygons(bare) or paint.polygons(patch.shape)
        self._home = max(parts, key=lambda part: part.area)
        self.heart = _heart(patch, self._home)
        # A name may lie on the hill that its feature stands on, but should keep off the rest.
        below = shapes.query(self._home.centroid, "within")
        self._friendly = np.zeros(len(shapes.geometries), bool)
        self._friendly[[index, *below[below < index]]] = True
        self._within = np.vstack([self.heart, _within(patch)])
        self._overlaps = _Overlaps(patch.shape) if patch.breadth >= THIN else None

    def subject(self) -> bytes:
        """Return what a leader line may point at, as WKB, or nothing if only the heart will do."""
        subject = self._home.buffer(-7, quad_segs=2) or self._patch.spine & self._home
        return subject.wkb if subject else b""

    def rivals(self, reach: float) -> NDArray[np.intp]:
        """Return which features within reach of the heart its name should keep off."""
        near = self._shapes.query(shapely.box(*paint.square_around(self.heart, reach)))
        return near[~self._friendly[near]]

    def spots(self, size: tuple[int, int], cost: float) -> Spots:
        """Return the best places for a name of some size."""
        half = np.array(size) / 2
        centres = np.vstack([self._within, _alongside(self._patch.shape, half)])
        # The rim of a sprite is empty, so it may overhang.
        corners = np.hstack([centres - half + 4, centres + half - 4])
        boxes = shapely.box(*corners.T)
        costs = cost + self._fit(corners, boxes) + self._confusion(centres, corners, boxes)
        pull = 0.06 if self._patch.feature.is_line else 0.16
        return Spots.of(centres, costs + np.hypot(*(centres - self.heart).T) * pull, _CANDIDATES)

    def _fit(self, corners: Floats, boxes: Geometries) -> Floats:
        """Return how badly each box sits: best on its feature, next beside it, worst hiding it."""
        shape = self._patch.shape
        on = shapely.intersects(shape, boxes)
        if self._overlaps:
            inside = self._overlaps.shares(corners) * on
            hidden = inside * shapely.area(boxes) / shape.area
            costs = np.where(inside > 0.02, 70 * (1 - inside), 30)
            costs += 250 * np.maximum(hidden - 0.25, 0)
        else:
            costs = 80.0 * on
        costs[~on] += 2 * shapely.distance(shape, boxes[~on])
        return costs

    def _confusion(self, centres: Floats, corners: Floats, boxes: Geometries) -> Floats:
        """Return how easily each box could be taken for the name of another feature."""
        at_home = np.asarray(shapely.contains_xy(self._patch.shape, *centres.T))
        margins = np.outer(~at_home, np.array([-1, -1, 1, 1]) * _AMBIGUOUS)
        box, other = self._shapes.query(shapely.box(*(corners + margins).T))
        rival = ~self._friendly[other]
        box, other = box[rival], other[rival]
        apart = shapely.distance(self._shapes.geometries[other], boxes[box])
        costs = np.where(apart == 0, 45, np.maximum(_AMBIGUOUS - apart, 0) * ~at_home[box])
        return np.bincount(box, costs, len(boxes)).astype(float)


class _Overlaps:
    """How much of one shape lies in any box, from running totals of the squares that it covers."""

    def __init__(self, shape: BaseGeometry) -> None:
        west, north, east, south = shape.bounds
        self._corner = np.array([west, north])
        self._size = width, height = (
            int(east - west) // _COARSE + 1,
            int(south - north) // _COARSE + 1,
        )
        small = shapely.transform(shape, lambda xy: (xy - self._corner) / _COARSE)
        starts, lengths, coverage = raster.runs(small, width, height)
        covered = np.zeros((height, width), np.int32)
        covered.ravel()[raster.spread(starts, lengths)] = coverage.repeat(lengths)
        self._totals = np.zeros((height + 1, width + 1), np.int32)
        self._totals[1:, 1:] = covered.cumsum(0, np.int32).cumsum(1, np.int32)

    def shares(self, corners: Floats) -> Floats:
        """Return the share of each box that the shape covers."""
        squares = np.rint((corners.reshape(-1, 2, 2) - self._corner) / _COARSE).astype(int)
        left, top, right, bottom = squares.clip(0, self._size).reshape(-1, 4).T
        sums = self._totals
        covered = sums[bottom, right] - sums[bottom, left] - sums[top, right] + sums[top, left]
        areas = (squares[:, 1] - squares[:, 0]).prod(axis=1).clip(1)
        return np.asarray(covered / areas / raster.FULL)


def _heart(patch: Patch, home: shapely.Polygon) -> Point:
    """Return the point of a feature that its name would best be at, or point to."""
    point: BaseGeometry
    if patch.feature.is_line:
        point = shapely.shortest_line(patch.spine & home or home, home.centroid)
    elif home.contains(home.centroid) and home.area > 0.85 * home.convex_hull.area:
        point = home.centroid
    else:
        point = shapely.maximum_inscribed_circle(home, 2)
    x, y = shapely.get_coordinates(point)[0].tolist()
    return (x, y)


def _within(patch: Patch) -> Floats:
    """Return points spread over a feature."""
    shape = patch.shape
    if patch.feature.is_line:
        points = shapely.get_coordinates(patch.spine.segmentize(30))
    else:
        west, north, east, south = shape.bounds
        xs, ys = np.meshgrid(np.linspace(west, east, 9)[1:-1], np.linspace(north, south, 11)[1:-1])
        points = np.column_stack([xs.ravel(), ys.ravel()])
    return points[shapely.intersects_xy(shape, *points.T)]


def _alongside(shape: BaseGeometry, half: Floats) -> Floats:
    """Return the centres of boxes that touch a feature from outside."""
    # Squashed so that the box is a square, the places that touch lie on a buffer's outline.
    squashed = shapely.transform(shape, lambda xy: xy / half)
    outline = squashed.buffer(1, cap_style="square", join_style="mitre", mitre_limit=1.5).boundary
    points = shapely.line_interpolate_point(outline, _AROUND, normalized=True)
    west, north, east, south = shape.bounds
    x = (west + east) / 2
    squarely = [(x, north - half[1]), (x, south + half[1])]
    return np.vstack([squarely, shapely.get_coordinates(points) * half])
