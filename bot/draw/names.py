"""The names of terrain features, and the places where each could be written."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from bot.draw import paint, palette
from bot.draw.cache import SPRITES
from bot.draw.lettering import LEGIBLE, measure, printable, shortened, words
from bot.draw.palette import Colour
from bot.draw.placer import Floats, Form, Label
from bot.draw.terrain import patches
from bot.draw.textures import Patch
from bot.draw.viewport import Viewport
from campaign.table.terrain import Feature, Table

_LONGEST = 270
_SMALL = 23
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
def terrain_names(table: Table, view: Viewport) -> tuple[Label, ...]:
    """Return a label for each feature in view, those with the least choice of place first."""
    shown = [(patch, view.clip(patch.shape)) for patch in patches(table, view)]
    shown = [(patch, shape) for patch, shape in shown if shape.area > 0]
    labels = []
    for index, (patch, shape) in enumerate(shown):
        above = [other for _, other in shown[index + 1 :] if other.intersects(shape)]
        bare = shape - shapely.union_all(above)
        home = max(paint.polygons(bare) or paint.polygons(shape), key=lambda part: part.area)
        # A name may lie on the hill that its feature stands on, but on nothing else.
        beneath = [
            n < index and other.contains(home.centroid) for n, (_, other) in enumerate(shown)
        ]
        others = [
            (other, 70 if each.breadth < _THIN else 45)
            for n, (each, other) in enumerate(shown)
            if n != index and not beneath[n]
        ]
        labels.append((shape.length, _label(patch, shape, home, others)))
    return tuple(label for _, label in sorted(labels, key=lambda pair: pair[0]))


def _label(
    patch: Patch,
    shape: BaseGeometry,
    home: BaseGeometry,
    others: Sequence[tuple[BaseGeometry, int]],
) -> Label:
    feature = patch.feature
    name = printable(feature.name, feature.kind.replace("-", " ").capitalize())
    heart = _heart(patch, home)
    forms = []
    for sprite, cost in _sprites(name, patch):
        half = np.array(sprite.size) / 2
        centres = np.vstack([heart, _within(patch, shape), _alongside(shape, half)])
        # The corners of a sprite are empty, so they may overhang.
        boxes = shapely.box(*(centres - half + 4).T, *(centres + half - 4).T)
        costs = cost + _fit(patch, shape, boxes)
        costs += np.hypot(*(centres - heart).T) * (0.06 if feature.is_line else 0.16)
        for other, penalty in others:
            costs += penalty * shapely.intersects(other, boxes)
        best = np.argsort(costs, kind="stable")[:48]
        forms.append(Form(sprite, centres[best], costs[best]))
    return Label(name, forms, (heart[0], heart[1]))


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


def _heart(patch: Patch, home: BaseGeometry) -> Floats:
    """Return the point of a feature that its name would best be at, or point to."""
    if patch.feature.is_line:
        point = shapely.shortest_line(patch.spine & home or home, home.centroid)
    elif home.contains(home.centroid) and home.area > 0.85 * home.convex_hull.area:
        return np.array(home.centroid.coords[0])
    else:
        point = shapely.maximum_inscribed_circle(home, 2)
    return np.array(shapely.get_coordinates(point)[0])


def _within(patch: Patch, shape: BaseGeometry) -> Floats:
    """Return points spread over a feature."""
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
    x, y = (west + east) / 2, (north + south) / 2
    squarely = [(x, north - half[1]), (x, south + half[1])]
    return np.vstack([squarely, shapely.get_coordinates(points) * half])


def _fit(patch: Patch, shape: BaseGeometry, boxes: Sequence[BaseGeometry]) -> Floats:
    """Return how badly each box sits: best on its feature, next beside it, worst hiding it."""
    overlap = shapely.area(shapely.intersection(shape, boxes))
    inside = overlap / shapely.area(boxes)
    apart = shapely.distance(shape, boxes)
    if patch.breadth < _THIN:
        costs = np.where(overlap > 0, 80, 0)
    else:
        costs = np.where(inside > 0.02, 70 * (1 - inside), 30) + 110 * (overlap / shape.area > 0.5)
    fit: Floats = costs + 2 * apart
    return fit
