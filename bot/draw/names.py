"""The names of terrain features, and the places where each could be written."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from bot.draw import paint, palette
from bot.draw.cache import SPRITES
from bot.draw.lettering import LEGIBLE, measure, printable, shortened, words
from bot.draw.paint import Box, Floats
from bot.draw.palette import Colour
from bot.draw.placer import Form, Label
from bot.draw.terrain import patches
from bot.draw.textures import Patch
from bot.draw.viewport import Viewport
from campaign.table.terrain import Feature, Table

_LONGEST = 270
_SMALL = 23
#: How many positions are kept for each way of writing a name.
_CANDIDATES = 48
#: A feature narrower than this would be hidden by a name written on it.
_THIN = 20


def levels(feature: Feature) -> int:
    """Return the height worth noting after a feature's name, or 0."""
    height = {"building": feature.height, "hill": feature.level}.get(feature.kind, 0)
    return height if height > 1 else 0


@SPRITES.keep
def height_mark(height: int, size: int, ink: Colour, halo: Colour) -> Image.Image:
    """Return a peak and a number of levels."""
    peak = paint.sprite(size * 0.8, size)
    paint.edged(peak, paint.star((peak.width / 2, size * 0.6), (size * 0.36,), 3), ink, halo, 2)
    return paint.row([peak, words(str(height), size, ink, halo=halo)], -3)


@lru_cache(maxsize=24)
def thin_features(table: Table, view: Viewport) -> tuple[Box, ...]:
    """Return boxes that cover the walls and the like, which a label could hide altogether."""
    spines = (view.clip(patch.spine) for patch in patches(table, view) if patch.breadth < _THIN)
    return tuple(
        box for spine in spines for line in paint.lines(spine) for box in paint.covering(line, 8)
    )


@lru_cache(maxsize=24)
def terrain_names(table: Table, view: Viewport) -> tuple[Label, ...]:
    """Return a label for each feature in view, those with the least choice of place first."""
    shown = [replace(patch, shape=view.clip(patch.shape)) for patch in patches(table, view)]
    order = sorted(range(len(shown)), key=lambda index: shown[index].shape.length)
    return tuple(_label(shown[index], shown[:index], shown[index + 1 :]) for index in order)


def _label(patch: Patch, below: Sequence[Patch], above: Sequence[Patch]) -> Label:
    feature = patch.feature
    name = printable(feature.name, feature.kind.replace("-", " ").capitalize())
    bare = patch.shape - shapely.union_all([other.shape for other in above])
    home = max(paint.polygons(bare) or paint.polygons(patch.shape), key=lambda part: part.area)
    heart = _heart(patch, home)
    # A name may lie on the hill that its feature stands on, but should keep off the rest.
    others = [*above, *(other for other in below if not other.shape.contains(home.centroid))]
    forms = []
    for sprite, cost in _sprites(name, patch):
        half = np.array(sprite.size) / 2
        centres = np.vstack([heart, _within(patch), _alongside(patch.shape, half)])
        # The rim of a sprite is empty, so it may overhang.
        boxes = shapely.box(*(centres - half + 4).T, *(centres + half - 4).T)
        costs = cost + _fit(patch, boxes) + _confusion(patch, others, boxes)
        costs += np.hypot(*(centres - heart).T) * (0.06 if feature.is_line else 0.16)
        best = np.argsort(costs, kind="stable")[:_CANDIDATES]
        forms.append(Form(sprite, centres[best], costs[best]))
    subject = home.buffer(-7) or patch.spine & home
    rivals = shapely.union_all([other.shape for other in others])
    return Label(name, forms, (heart[0], heart[1]), subject=subject, rivals=rivals)


def _sprites(name: str, patch: Patch) -> Iterator[tuple[Image.Image, float]]:
    """Yield the ways to write a name, each with how much worse it is than the plainest."""
    feature = patch.feature
    ink = palette.SIDES[0] if feature.kind in ("stream", "river") else palette.INK
    ink = palette.mix(ink, palette.INK, 0.35)
    line = _written((name,), levels(feature), LEGIBLE, ink)
    yield line, 0
    if halves := _halves(name):
        yield _written(halves, levels(feature), LEGIBLE, ink), 14
    west, north, east, south = patch.shape.bounds
    if feature.is_line and south - north > max(line.width * 0.8, east - west):
        yield line.transpose(Image.Transpose.ROTATE_90), 8
    yield _written((name,), levels(feature), _SMALL, ink), 60


def _halves(name: str) -> tuple[str, str] | None:
    """Split a name at the space nearest its middle, if it is long enough to be worth it."""
    spaces = [index for index, char in enumerate(name) if char == " "]
    if not spaces or measure(name, LEGIBLE) < 100:
        return None
    split = min(spaces, key=lambda index: abs(index - len(name) / 2))
    return name[:split], name[split + 1 :]


@SPRITES.keep
def _written(lines: tuple[str, ...], height: int, size: int, ink: Colour) -> Image.Image:
    sprites = [
        words(shortened(line, size, _LONGEST), size, ink, halo=palette.PAPER) for line in lines
    ]
    if height:
        sprites[-1] = paint.row([sprites[-1], height_mark(height, size, ink, palette.PAPER)], 1)
    return paint.column(sprites, -7)


def _heart(patch: Patch, home: shapely.Polygon) -> Floats:
    """Return the point of a feature that its name would best be at, or point to."""
    if patch.feature.is_line:
        point = shapely.shortest_line(patch.spine & home or home, home.centroid)
    elif home.contains(home.centroid) and home.area > 0.85 * home.convex_hull.area:
        return np.array(home.centroid.coords[0])
    else:
        point = shapely.maximum_inscribed_circle(home, 2)
    return np.array(shapely.get_coordinates(point)[0])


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
    points = shapely.line_interpolate_point(outline, np.linspace(0, 1, 40), normalized=True)
    west, north, east, south = shape.bounds
    x = (west + east) / 2
    squarely = [(x, north - half[1]), (x, south + half[1])]
    return np.vstack([squarely, shapely.get_coordinates(points) * half])


def _fit(patch: Patch, boxes: Sequence[BaseGeometry]) -> Floats:
    """Return how badly each box sits: best on its feature, next beside it, worst hiding it."""
    overlap = shapely.area(shapely.intersection(patch.shape, boxes))
    inside, hidden = overlap / shapely.area(boxes), overlap / patch.shape.area
    if patch.breadth < _THIN:
        costs = np.where(overlap > 0, 80, 0)
    else:
        costs = np.where(inside > 0.02, 70 * (1 - inside), 30) + 250 * np.maximum(hidden - 0.25, 0)
    fit: Floats = costs + 2 * shapely.distance(patch.shape, boxes)
    return fit


def _confusion(patch: Patch, others: Sequence[Patch], boxes: Sequence[BaseGeometry]) -> Floats:
    """Return how easily each box could be taken for the name of another feature."""
    costs = np.zeros(len(boxes))
    at_home = shapely.contains(patch.shape, shapely.centroid(boxes))
    for other in others:
        if other.shape.dwithin(patch.shape, _LONGEST):
            apart = shapely.distance(other.shape, boxes)
            costs += np.where(apart == 0, 45, np.where(at_home, 0, np.maximum(25 - apart, 0)))
    return costs
