"""The detail that makes each kind of terrain recognisable: trees, furrows, planks and roofs."""

import math
import random
from dataclasses import dataclass

import numpy as np
import shapely
from PIL.Image import Image
from shapely import LineString, affinity
from shapely.geometry.base import BaseGeometry

from bot.draw import paint, palette
from bot.draw.canvas import Canvas
from bot.draw.decal import decal
from bot.draw.paint import Floats
from bot.draw.palette import Colour
from bot.draw.raster import Geometries, singles
from campaign.table.terrain import Feature


@dataclass(frozen=True)
class Patch:
    """A feature as it falls on the map, in pixels."""

    feature: Feature
    shape: BaseGeometry
    #: The middle of a line, or the long axis of an area.
    spine: LineString
    #: How wide it is across the spine.
    breadth: float
    #: How large to draw detail: 1 on a table a yard wide.
    zoom: float
    #: How many times further apart than usual its trees or rocks stand.
    thinning: float = 1

    def scatter(self, spacing: float, inset: float) -> Floats:
        """Return points spread loosely over the patch, or in a row down it if it is narrow."""
        room = self.shape.buffer(-inset * self.zoom)
        chance = random.Random(self.feature.name)
        pitch = spacing * self.zoom * self.thinning
        west, north, east, south = self.shape.bounds
        xs, ys = np.meshgrid(np.arange(west, east, pitch), np.arange(north, south, pitch * 0.87))
        xs[1::2] += pitch / 2
        jitter = np.reshape([chance.uniform(-0.2, 0.2) for _ in range(2 * xs.size)], (-1, 2))
        points = np.column_stack([xs.ravel(), ys.ravel()]) + jitter * pitch
        inside: Floats = points[shapely.contains_xy(room, *points.T)]
        if self.breadth < spacing * self.zoom * 1.5 or not len(inside):
            return self.stations(spacing * 0.75)[0]
        return inside

    def stations(self, spacing: float) -> tuple[Floats, Floats]:
        """Return evenly spaced points on the spine, and a unit vector across it at each."""
        points, across = _stations(self.spine, spacing * self.zoom)
        inside = shapely.intersects_xy(self.shape, *points.T)
        return points[inside], across[inside]

    def rungs(self, spacing: float) -> Geometries:
        """Return evenly spaced lines across the patch."""
        points, across = self.stations(spacing)
        reach = across * self.breadth
        return shapely.intersection(_lines(points - reach, points + reach), self.shape)


def _stations(line: LineString, spacing: float) -> tuple[Floats, Floats]:
    count = max(1, round(line.length / spacing))
    ends = paint.along(line, np.linspace(0, 1, count + 1))
    steps = np.diff(ends, axis=0)
    lengths = np.hypot(*steps.T)
    some = lengths > 0
    return (ends[:-1] + steps / 2)[some], _turned(steps[some]) / lengths[some, None]


def _turned(vectors: Floats) -> Floats:
    """Return vectors at right angles to some others."""
    return vectors[:, ::-1] * (-1, 1)


def _lines(starts: Floats, ends: Floats) -> Geometries:
    return np.asarray(shapely.linestrings(np.stack([starts, ends], axis=1)))


def _squares(centres: Floats, reach: float) -> Geometries:
    return np.asarray(shapely.box(*(centres - reach).T, *(centres + reach).T))


def furrows(canvas: Canvas, patch: Patch) -> None:
    """Plough a field."""
    canvas.stroke(patch.rungs(11), palette.FURROW, 2 * patch.zoom, 0.8)


def slopes(canvas: Canvas, patch: Patch) -> None:
    """Light a hill from the north-west, and hatch its rim."""
    drop = 5 * patch.zoom
    shaded = patch.shape - affinity.translate(patch.shape, -drop, -drop)
    canvas.fill(shaded, palette.CONTOUR, 0.3)
    for polygon in paint.polygons(shapely.orient_polygons(patch.shape)):
        points, inward = _stations(polygon.exterior, 13 * patch.zoom)
        canvas.stroke(_lines(points, points + inward * drop * 1.6), palette.CONTOUR, 1.3, 0.7)


def rocks(canvas: Canvas, patch: Patch) -> None:
    """Strew rough ground with boulders."""
    points = patch.scatter(21, 6)
    index = np.arange(len(points))[:, None]
    radii = np.array([6.5, 3.5, 5, 3])[index % 4] * patch.zoom * (1, 0.75, 1, 1, 0.75)
    turns = np.radians(index * 47 + np.arange(5) * 72)
    corners = points[:, None] + np.dstack([radii * np.sin(turns), -radii * np.cos(turns)])
    canvas.fill(shapely.polygons(corners + np.array([1.2, 1.5])), palette.CRAG, 0.7)
    canvas.fill(shapely.polygons(corners), palette.ROCK)


def debris(canvas: Canvas, patch: Patch) -> None:
    """Heap slabs and tiles between the stumps of a building's walls."""
    points = patch.scatter(15, 5)
    index = np.arange(len(points))[:, None]
    sizes = np.array([8, 5, 6.5, 4, 7])[index % 5] * patch.zoom
    slabs = (
        np.array([1 + 0.5j, -0.8 + 0.6j, -1 - 0.5j, 0.7 - 0.6j]) * sizes * np.exp(1.9j * index**2)
    )
    corners = points[:, None] + np.dstack([slabs.real, slabs.imag])
    for first, colour in enumerate((palette.SLATE, palette.ROOF_SHADE, palette.GROUND)):
        canvas.edged(shapely.polygons(corners[first::3]), colour, palette.MASONRY, 1.1)
    if not patch.feature.is_line:
        rims = [polygon.exterior for polygon in paint.polygons(patch.shape)]
        stumps = singles(paint.dashes(paint.together(rims), 30 * patch.zoom, 21 * patch.zoom))
        walls = shapely.buffer(stumps, 3 * patch.zoom, cap_style="flat")
        canvas.fill(walls, palette.MASONRY)


def crags(canvas: Canvas, patch: Patch) -> None:
    """Give a cliff the teeth that it has on a survey map."""
    points, across = patch.stations(12)
    reach, half = across * patch.breadth / 2, _turned(across) * 6 * patch.zoom
    corners = np.stack([points - reach + half, points - reach - half, points + reach], axis=1)
    canvas.fill(shapely.intersection(shapely.polygons(corners), patch.shape), palette.CRAG)


def ripples(canvas: Canvas, patch: Patch) -> None:
    """Put waves on deep water."""
    wave = np.array([(n / 2, math.sin(n * math.pi / 2) / 3) for n in range(-4, 5)]) * 4 * patch.zoom
    canvas.stroke(shapely.linestrings(patch.scatter(34, 11)[:, None] + wave), palette.SHALLOWS, 1.8)


def centre_line(canvas: Canvas, patch: Patch) -> None:
    """Mark the middle of a road."""
    if patch.feature.is_line:
        marks = paint.dashes(patch.spine & patch.shape, 13 * patch.zoom, 15 * patch.zoom)
        canvas.stroke(marks, palette.GROUND, 2.4 * patch.zoom)


def stepping_stones(canvas: Canvas, patch: Patch) -> None:
    """Show the bed of a ford."""
    stones = shapely.buffer(shapely.points(patch.scatter(13, 4)), 3 * patch.zoom, quad_segs=4)
    canvas.edged(stones, palette.SCREE, palette.ROCK, 1.2)


def planks(canvas: Canvas, patch: Patch) -> None:
    """Deck a bridge, between two parapets."""
    canvas.stroke(patch.rungs(8), palette.CONTOUR, 1.4)
    for side in (-1, 1):
        parapet = patch.spine.offset_curve(side * patch.breadth / 2)
        canvas.stroke(parapet, palette.CRAG, 5 * patch.zoom)


def saplings(canvas: Canvas, patch: Patch) -> None:
    """Plant light woods: small trees, far apart."""
    _plant(canvas, patch, 33, 9, palette.SAPLING, palette.TREE)


def trees(canvas: Canvas, patch: Patch) -> None:
    """Plant woods."""
    _plant(canvas, patch, 27, 12, palette.TREE, palette.FOREST)


def pines(canvas: Canvas, patch: Patch) -> None:
    """Plant dense woods: a closed canopy."""
    _plant(canvas, patch, 20, 13, palette.FOREST, palette.PINE)


def bushes(canvas: Canvas, patch: Patch) -> None:
    """Plant scrub, or a hedge."""
    _plant(canvas, patch, 15, 6, palette.BUSH, palette.BUSH)


def _plant(
    canvas: Canvas, patch: Patch, spacing: float, radius: float, leaf: Colour, shade: Colour
) -> None:
    for index, point in enumerate(patch.scatter(spacing, radius * 0.8).tolist()):
        size = round(radius * patch.zoom * (1, 0.85, 1.05, 0.9, 1)[index % 5])
        canvas.stamp(decal(_crown, size, leaf, shade), point)


def _crown(radius: int, leaf: Colour, shade: Colour) -> Image:
    middle = radius + 4
    picture = paint.sprite(2 * middle, 2 * middle)
    core = paint.star((middle, middle), (radius * 0.6,), 7)
    crown = core | shapely.extract_unique_points(core).buffer(radius * 0.4)
    paint.fill(picture, affinity.translate(crown, radius / 8, radius / 6).buffer(0.7), shade)
    paint.fill(picture, crown, leaf)
    light = paint.disc((middle - radius / 4, middle - radius / 4), radius * 0.42)
    paint.fill(picture, light, palette.GLADE, 0.25)
    return picture


def duckboards(canvas: Canvas, patch: Patch) -> None:
    """Dig a trench within its parapet."""
    floor = patch.shape.buffer(-min(patch.breadth * 0.22, 6 * patch.zoom), join_style="mitre")
    canvas.fill(floor, palette.CRAG)
    canvas.stroke(shapely.intersection(patch.rungs(9), floor), palette.CONTOUR, 1.6)


def posts(canvas: Canvas, patch: Patch) -> None:
    """Put up a fence: a rail on posts."""
    rail = patch.spine if patch.feature.is_line else patch.shape.boundary
    canvas.stroke(rail, palette.CRAG, 2.6)
    for part in paint.lines(rail):
        count = max(1, round(part.length / (17 * patch.zoom)))
        points = paint.along(part, np.linspace(0, 1, count + 1))
        canvas.edged(_squares(points, 2.6), palette.TIMBER, palette.CRAG, 1.6)


def joints(canvas: Canvas, patch: Patch) -> None:
    """Divide a wall into its stones."""
    canvas.stroke(patch.rungs(14), palette.MASONRY, 1.4)


def bags(canvas: Canvas, patch: Patch) -> None:
    """Lay sandbags end to end."""
    points, across = patch.stations(15)
    reach = _turned(across) * 2.2 * patch.zoom
    laid = shapely.buffer(_lines(points - reach, points + reach), 4.6 * patch.zoom, quad_segs=4)
    # Each bag's edge lies over its neighbours, so alternate ones are laid together.
    for course in (laid[::2], laid[1::2]):
        canvas.edged(course, palette.FIELD, palette.CRAG, 1.5)


def buttresses(canvas: Canvas, patch: Patch) -> None:
    """Prop a high wall with piers."""
    piers = _squares(patch.stations(30)[0], min(patch.breadth / 2, 12) + 1.5)
    canvas.edged(piers, palette.SLATE, palette.INK, 1.8)


def roof(canvas: Canvas, patch: Patch) -> None:
    """Roof a building: pitched and tiled if it is low, or in grey tiers, one for each level."""
    if patch.feature.height > 1:
        tiers = min(patch.feature.height, 4)
        step = min(9 * patch.zoom, patch.breadth / (2 * tiers + 1))
        for tier in range(tiers):
            level = patch.shape.buffer(-tier * step, join_style="mitre")
            colour = palette.STONE if (tiers - tier) % 2 else palette.SLATE
            canvas.edged(level, colour, palette.MASONRY, 1.6)
        return
    (x0, y0), (x1, y1) = patch.spine.coords[0], patch.spine.coords[-1]
    away_from_light = 1 if (x1 - x0) - (y1 - y0) > 0 else -1
    shaded = patch.spine.buffer(away_from_light * patch.breadth, single_sided=True)
    canvas.fill(shaded & patch.shape, palette.ROOF_SHADE)
    canvas.stroke(patch.rungs(10), palette.CRAG, 1, 0.14)
    canvas.stroke(patch.spine & patch.shape, palette.CRAG, 1.6, 0.6)
    canvas.stroke(patch.shape.boundary, palette.CRAG, 2.6)


def loopholes(canvas: Canvas, patch: Patch) -> None:
    """Give a bunker thick walls with slits in them."""
    thickness = min(9 * patch.zoom, patch.breadth / 4)
    canvas.fill(patch.shape.buffer(-thickness * 1.6).buffer(thickness * 0.6), palette.CONCRETE)
    for ring in paint.polygons(patch.shape.buffer(-thickness / 2, join_style="mitre")):
        slits = paint.dashes(ring.exterior, 9 * patch.zoom, 14 * patch.zoom)
        canvas.stroke(slits, palette.PAPER, 2.2)
