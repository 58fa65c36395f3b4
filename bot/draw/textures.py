"""The detail that makes each kind of terrain recognisable: trees, furrows, planks and roofs."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely
from PIL.Image import Image
from shapely import LineString, affinity
from shapely.geometry.base import BaseGeometry

from bot.draw import paint, palette
from bot.draw.cache import SPRITES
from bot.draw.palette import Colour
from campaign.table.grid import Point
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

    def scatter(self, spacing: float, inset: float) -> list[Point]:
        """Return points spread loosely over the patch, or in a row down it if it is narrow."""
        room = self.shape.buffer(-inset * self.zoom)
        chance = random.Random(self.feature.name)
        pitch = spacing * self.zoom * self.thinning
        west, north, east, south = self.shape.bounds
        lattice = [
            (x + row % 2 * pitch / 2, y)
            for row, y in enumerate(np.arange(north, south, pitch * 0.87))
            for x in np.arange(west, east, pitch)
        ]
        points = [
            (x + chance.uniform(-0.2, 0.2) * pitch, y + chance.uniform(-0.2, 0.2) * pitch)
            for x, y in lattice
        ]
        inside = [point for point in points if shapely.contains_xy(room, *point)]
        if self.breadth < spacing * self.zoom * 1.5 or not inside:
            return [point for point, _ in self.stations(spacing * 0.75)]
        return inside

    def stations(self, spacing: float) -> Iterator[tuple[Point, Point]]:
        """Yield evenly spaced points on the spine, each with a unit vector across it."""
        for point, across in _stations(self.spine, spacing * self.zoom):
            if shapely.intersects_xy(self.shape, *point):
                yield point, across

    def rungs(self, spacing: float) -> BaseGeometry:
        """Return evenly spaced lines across the patch."""
        reach = self.breadth
        return paint.together(
            LineString([(x - dx * reach, y - dy * reach), (x + dx * reach, y + dy * reach)])
            & self.shape
            for (x, y), (dx, dy) in self.stations(spacing)
        )


def _stations(line: LineString, spacing: float) -> Iterator[tuple[Point, Point]]:
    count = max(1, round(line.length / spacing))
    ends = paint.along(line, np.linspace(0, 1, count + 1))
    for (x0, y0), (x1, y1) in pairwise(ends.tolist()):
        if length := math.hypot(x1 - x0, y1 - y0):
            yield ((x0 + x1) / 2, (y0 + y1) / 2), ((y0 - y1) / length, (x1 - x0) / length)


def furrows(picture: Image, patch: Patch) -> None:
    """Plough a field."""
    paint.stroke(picture, patch.rungs(11), palette.FURROW, 2 * patch.zoom, 0.8)


def slopes(picture: Image, patch: Patch) -> None:
    """Light a hill from the north-west, and hatch its rim."""
    drop = 5 * patch.zoom
    shaded = patch.shape - affinity.translate(patch.shape, -drop, -drop)
    paint.fill(picture, shaded, palette.CONTOUR, 0.3)
    for polygon in paint.polygons(shapely.orient_polygons(patch.shape)):
        hatching = (
            LineString([(x, y), (x + dx * drop * 1.6, y + dy * drop * 1.6)])
            for (x, y), (dx, dy) in _stations(polygon.exterior, 13 * patch.zoom)
        )
        paint.stroke(picture, paint.together(hatching), palette.CONTOUR, 1.3, 0.7)


def rocks(picture: Image, patch: Patch) -> None:
    """Strew rough ground with boulders."""
    for index, point in enumerate(patch.scatter(21, 6)):
        size = (6.5, 3.5, 5, 3)[index % 4] * patch.zoom
        rock = affinity.rotate(paint.star(point, (size, size * 0.75, size), 5), index * 47)
        paint.fill(picture, affinity.translate(rock, 1.2, 1.5), palette.CRAG, 0.7)
        paint.fill(picture, rock, palette.ROCK)


def crags(picture: Image, patch: Patch) -> None:
    """Give a cliff the teeth that it has on a survey map."""
    half, reach = 6 * patch.zoom, patch.breadth / 2
    for (x, y), (dx, dy) in patch.stations(12):
        foot_x, foot_y = x - dx * reach, y - dy * reach
        tooth = [
            (foot_x - dy * half, foot_y + dx * half),
            (foot_x + dy * half, foot_y - dx * half),
            (x + dx * reach, y + dy * reach),
        ]
        paint.fill(picture, shapely.Polygon(tooth) & patch.shape, palette.CRAG)


def ripples(picture: Image, patch: Patch) -> None:
    """Put waves on deep water."""
    step = 4 * patch.zoom
    for x, y in patch.scatter(34, 11):
        wave = [(x + n * step / 2, y + math.sin(n * math.pi / 2) * step / 3) for n in range(-4, 5)]
        paint.stroke(picture, LineString(wave), palette.SHALLOWS, 1.8)


def centre_line(picture: Image, patch: Patch) -> None:
    """Mark the middle of a road."""
    if patch.feature.is_line:
        marks = paint.dashes(patch.spine & patch.shape, 13 * patch.zoom, 15 * patch.zoom)
        paint.stroke(picture, marks, palette.GROUND, 2.4 * patch.zoom)


def stepping_stones(picture: Image, patch: Patch) -> None:
    """Show the bed of a ford."""
    for point in patch.scatter(13, 4):
        paint.edged(picture, paint.disc(point, 3 * patch.zoom), palette.SCREE, palette.ROCK, 1.2)


def planks(picture: Image, patch: Patch) -> None:
    """Deck a bridge, between two parapets."""
    paint.stroke(picture, patch.rungs(8), palette.CONTOUR, 1.4)
    for side in (-1, 1):
        parapet = patch.spine.offset_curve(side * patch.breadth / 2)
        paint.stroke(picture, parapet, palette.CRAG, 5 * patch.zoom)


def saplings(picture: Image, patch: Patch) -> None:
    """Plant light woods: small trees, far apart."""
    _plant(picture, patch, 33, 9, palette.SAPLING, palette.TREE)


def trees(picture: Image, patch: Patch) -> None:
    """Plant woods."""
    _plant(picture, patch, 27, 12, palette.TREE, palette.FOREST)


def pines(picture: Image, patch: Patch) -> None:
    """Plant dense woods: a closed canopy."""
    _plant(picture, patch, 20, 13, palette.FOREST, palette.PINE)


def bushes(picture: Image, patch: Patch) -> None:
    """Plant scrub, or a hedge."""
    _plant(picture, patch, 15, 6, palette.BUSH, palette.BUSH)


def _plant(
    picture: Image, patch: Patch, spacing: float, radius: float, leaf: Colour, shade: Colour
) -> None:
    for index, point in enumerate(patch.scatter(spacing, radius * 0.8)):
        size = round(radius * patch.zoom * (1, 0.85, 1.05, 0.9, 1)[index % 5])
        paint.stamp(picture, _crown(size, leaf, shade), point)


@SPRITES.keep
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


def duckboards(picture: Image, patch: Patch) -> None:
    """Dig a trench within its parapet."""
    floor = patch.shape.buffer(-min(patch.breadth * 0.22, 6 * patch.zoom), join_style="mitre")
    paint.fill(picture, floor, palette.CRAG)
    paint.stroke(picture, patch.rungs(9) & floor, palette.CONTOUR, 1.6)


def posts(picture: Image, patch: Patch) -> None:
    """Put up a fence: a rail on posts."""
    rail = patch.spine if patch.feature.is_line else patch.shape.boundary
    paint.stroke(picture, rail, palette.CRAG, 2.6)
    for part in paint.lines(rail):
        count = max(1, round(part.length / (17 * patch.zoom)))
        for point in paint.along(part, np.linspace(0, 1, count + 1)):
            post = shapely.box(*paint.square_around(point, 2.6))
            paint.edged(picture, post, palette.TIMBER, palette.CRAG, 1.6)


def joints(picture: Image, patch: Patch) -> None:
    """Divide a wall into its stones."""
    paint.stroke(picture, patch.rungs(14), palette.MASONRY, 1.4)


def bags(picture: Image, patch: Patch) -> None:
    """Lay sandbags end to end."""
    reach = 2.2 * patch.zoom
    for (x, y), (dx, dy) in patch.stations(15):
        bag = LineString([(x - dy * reach, y + dx * reach), (x + dy * reach, y - dx * reach)])
        paint.edged(picture, bag.buffer(4.6 * patch.zoom), palette.FIELD, palette.CRAG, 1.5)


def buttresses(picture: Image, patch: Patch) -> None:
    """Prop a high wall with piers."""
    for point, _ in patch.stations(30):
        pier = shapely.box(*paint.square_around(point, min(patch.breadth / 2, 12) + 1.5))
        paint.edged(picture, pier, palette.SLATE, palette.INK, 1.8)


def roof(picture: Image, patch: Patch) -> None:
    """Roof a building: pitched and tiled if it is low, or in grey tiers, one for each level."""
    if patch.feature.height > 1:
        tiers = min(patch.feature.height, 4)
        step = min(9 * patch.zoom, patch.breadth / (2 * tiers + 1))
        for tier in range(tiers):
            level = patch.shape.buffer(-tier * step, join_style="mitre")
            colour = palette.STONE if (tiers - tier) % 2 else palette.SLATE
            paint.edged(picture, level, colour, palette.MASONRY, 1.6)
        return
    (x0, y0), (x1, y1) = patch.spine.coords[0], patch.spine.coords[-1]
    away_from_light = 1 if (x1 - x0) - (y1 - y0) > 0 else -1
    shaded = patch.spine.buffer(away_from_light * patch.breadth, single_sided=True)
    paint.fill(picture, shaded & patch.shape, palette.ROOF_SHADE)
    paint.stroke(picture, patch.rungs(10), palette.CRAG, 1, 0.14)
    paint.stroke(picture, patch.spine & patch.shape, palette.CRAG, 1.6, 0.6)
    paint.stroke(picture, patch.shape.boundary, palette.CRAG, 2.6)


def loopholes(picture: Image, patch: Patch) -> None:
    """Give a bunker thick walls with slits in them."""
    thickness = min(9 * patch.zoom, patch.breadth / 4)
    paint.fill(
        picture, patch.shape.buffer(-thickness * 1.6).buffer(thickness * 0.6), palette.CONCRETE
    )
    for ring in paint.polygons(patch.shape.buffer(-thickness / 2, join_style="mitre")):
        slits = paint.dashes(ring.exterior, 9 * patch.zoom, 14 * patch.zoom)
        paint.stroke(picture, slits, palette.PAPER, 2.2)
