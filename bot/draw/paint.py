"""Shapes, and their anti-aliased painting in full colour: for sprites and sheets."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry, BaseMultipartGeometry

from bot.draw.palette import Colour
from campaign.table.grid import Point

#: Left, top, right and bottom, in pixels.
Box = tuple[float, float, float, float]

Floats = NDArray[np.float64]

#: A shape of more pixels than this is sampled less finely, to save time.
_LARGE = 200 * 200
#: Long lines are painted in stretches of this length, which take far less sampling.
_STRETCH = 130


def fill(picture: Image.Image, shape: BaseGeometry, colour: Colour, opacity: float = 1) -> None:
    """Paint the areas of a shape on an RGB or RGBA picture."""
    for polygon in polygons(shape):
        west, north, east, south = polygon.bounds
        left, top = max(0, math.floor(west)), max(0, math.floor(north))
        right, bottom = min(picture.width, math.ceil(east)), min(picture.height, math.ceil(south))
        if left >= right or top >= bottom:
            continue
        size = (right - left, bottom - top)
        samples = 2 if size[0] * size[1] > _LARGE else 4
        mask = _coverage(polygon, (left, top), size, samples, opacity)
        if picture.mode == "RGBA":
            layer = Image.new("RGBA", mask.size, colour)
            layer.putalpha(mask)
            picture.alpha_composite(layer, (left, top))
        else:
            picture.paste(colour, (left, top), mask)


def _coverage(
    polygon: Polygon, corner: Point, size: tuple[int, int], samples: int, opacity: float
) -> Image.Image:
    mask = Image.new("L", (size[0] * samples, size[1] * samples))
    pen = ImageDraw.Draw(mask)
    for index, ring in enumerate(shapely.get_rings(polygon)):
        points = (shapely.get_coordinates(ring) - corner) * samples
        pen.polygon(points.ravel().tolist(), fill=0 if index else round(255 * opacity))
    return mask.reduce(samples)


def stroke(picture: Image.Image, shape: BaseGeometry, colour: Colour, width: float) -> None:
    """Paint along the lines of a shape."""
    for line in lines(shape):
        for piece in _stretches(line):
            fill(picture, piece.buffer(width / 2, quad_segs=3), colour)


def _stretches(line: LineString) -> list[LineString]:
    if line.length < 2 * _STRETCH:
        return [line]
    points = shapely.get_coordinates(line.segmentize(_STRETCH / 2))
    travelled = np.hypot(*np.diff(points, axis=0).T).cumsum()
    cuts = np.flatnonzero(np.diff(travelled // _STRETCH)) + 1
    return [LineString(points[a : b + 1]) for a, b in pairwise([0, *cuts, len(points) - 1])]


def edged(
    picture: Image.Image, shape: BaseGeometry, colour: Colour, edge: Colour, width: float
) -> None:
    """Paint a shape with an edge around the outside of it."""
    fill(picture, shape.buffer(width, quad_segs=4), edge)
    fill(picture, shape, colour)


def _parts(shape: BaseGeometry) -> Iterator[BaseGeometry]:
    """Yield the single points, lines and polygons that make up a shape."""
    if isinstance(shape, BaseMultipartGeometry):
        for part in shape.geoms:
            yield from _parts(part)
    elif not shape.is_empty:
        yield shape


def polygons(shape: BaseGeometry) -> list[Polygon]:
    """Return the areas of a shape, without any stray lines or points."""
    return [part for part in _parts(shape) if isinstance(part, Polygon)]


def lines(shape: BaseGeometry) -> list[LineString]:
    """Return the lines of a shape that have any length."""
    return [part for part in _parts(shape) if isinstance(part, LineString) and part.length]


def along(line: LineString, shares: ArrayLike) -> Floats:
    """Return points on a line, from 0 at its start to 1 at its end."""
    corners, travelled = _measured(line)
    if not len(corners):
        return corners
    points = np.interp(np.multiply(shares, travelled[-1]), travelled, corners.view(complex)[:, 0])
    return np.asarray(points).view(float).reshape(-1, 2)


def stretch(line: LineString, first: float, last: float) -> LineString:
    """Return the part of a line between two distances along it."""
    corners, travelled = _measured(line)
    start, end = along(line, [first / travelled[-1], last / travelled[-1]])
    return LineString(np.vstack([start, corners[(travelled > first) & (travelled < last)], end]))


def _measured(line: LineString) -> tuple[Floats, Floats]:
    """Return the corners of a line, and how far along it each is."""
    corners = shapely.get_coordinates(line)
    travelled = np.zeros(len(corners))
    travelled[1:] = np.hypot(*(corners[1:] - corners[:-1]).T).cumsum()
    return corners, travelled


def covering(line: LineString, reach: float) -> list[Box]:
    """Return small boxes that between them cover a line."""
    points = along(line, np.linspace(0, 1, math.ceil(line.length / reach / 2) + 1))
    return [square_around(point, reach) for point in points.tolist()]


def together(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    """Return several shapes as one, without merging them."""
    return shapely.GeometryCollection(list(shapes))


def disc(centre: Point, radius: float) -> Polygon:
    """Return a filled circle."""
    return shapely.Point(centre).buffer(radius, quad_segs=12)


def rounded(box: Box, radius: float) -> Polygon:
    """Return a rectangle with round corners."""
    left, top, right, bottom = box
    radius = min(radius, (right - left) / 2 - 0.01, (bottom - top) / 2 - 0.01)
    return shapely.box(left + radius, top + radius, right - radius, bottom - radius).buffer(radius)


def star(centre: Point, radii: Sequence[float], corners: int) -> Polygon:
    """Return a shape with a corner at the top, whose corners take each of the radii in turn."""
    x, y = centre
    spokes = ((math.tau * n / corners, radii[n % len(radii)]) for n in range(corners))
    return Polygon([(x + r * math.sin(turn), y - r * math.cos(turn)) for turn, r in spokes])


def cross(centre: Point, reach: float, width: float) -> BaseGeometry:
    """Return a plus sign."""
    x, y = centre
    arms = shapely.MultiLineString(
        [[(x - reach, y), (x + reach, y)], [(x, y - reach), (x, y + reach)]]
    )
    return arms.buffer(width / 2, cap_style="flat")


def dashes(shape: BaseGeometry, dash: float, gap: float) -> BaseGeometry:
    """Break lines into dashes, stretched a little so that each line takes a whole number."""
    pieces: list[LineString] = []
    for part in lines(shape):
        closed = bool(shapely.is_closed(part))
        length = part.length + (0 if closed else gap)
        count = max(1, round(length / (dash + gap)))
        pitch = length / count
        drawn = pitch * dash / (dash + gap)
        marks = np.add.outer(np.arange(count) * pitch, (0, drawn / 2, drawn))
        points = along(part, marks.ravel() / part.length)
        pieces += np.asarray(shapely.linestrings(points.reshape(count, 3, 2))).tolist()
    return together(pieces)


def sprite(width: float, height: float) -> Image.Image:
    """Return a transparent picture to draw something small on."""
    return Image.new("RGBA", (max(1, math.ceil(width)), max(1, math.ceil(height))))


def stamp(picture: Image.Image, small: Image.Image, centre: Point) -> None:
    """Lay a sprite on an RGB or RGBA picture."""
    corner = (round(centre[0] - small.width / 2), round(centre[1] - small.height / 2))
    if picture.mode == "RGBA":
        picture.alpha_composite(small, corner)
    else:
        picture.paste(small, corner, small)


def row(sprites: Sequence[Image.Image], gap: int) -> Image.Image:
    """Join sprites from left to right."""
    width = sum(each.width + gap for each in sprites) - gap
    joined = sprite(width, max(each.height for each in sprites))
    left = 0
    for each in sprites:
        joined.alpha_composite(each, (left, (joined.height - each.height) // 2))
        left += each.width + gap
    return joined


def column(sprites: Sequence[Image.Image], gap: int) -> Image.Image:
    """Join sprites from top to bottom."""
    turned = [each.transpose(Image.Transpose.TRANSPOSE) for each in sprites]
    return row(turned, gap).transpose(Image.Transpose.TRANSPOSE)


def square_around(centre: Point, reach: float) -> Box:
    """Return the box that reaches equally far from a point on every side."""
    return (centre[0] - reach, centre[1] - reach, centre[0] + reach, centre[1] + reach)
