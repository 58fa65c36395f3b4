"""Clouds of smoke, and the hatched ground of a blast."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from PIL.Image import Image
from shapely.geometry.base import BaseGeometry

from bot.draw import paint, palette
from bot.draw.canvas import Canvas
from bot.draw.decal import decal
from bot.draw.labels import Form, Label, Spots
from bot.draw.lettering import chip, printable
from bot.draw.raster import Geometries
from bot.draw.viewport import Viewport
from campaign.referee.scene import Circle
from campaign.table.grid import Point

_SMALLEST = 16
_HATCH = 24
_DANGER = palette.WOUND


@dataclass(frozen=True)
class Zone:
    """A circle as it falls on the map, in pixels."""

    circle: Circle
    centre: Point
    radius: float

    @property
    def disc(self) -> shapely.Polygon:
        return paint.disc(self.centre, self.radius)


def zones(circles: Sequence[Circle], view: Viewport) -> list[Zone]:
    """Return the circles that reach into view, with smoke beneath blasts."""
    return [
        Zone(circle, view.pixel(circle.at), max(circle.radius * view.scale, _SMALLEST))
        for circle in sorted(circles, key=lambda circle: circle.kind == "blast")
        if view.shows_part(circle.at, circle.radius)
    ]


def draw_zones(canvas: Canvas, shown: Sequence[Zone]) -> None:
    """Draw smoke and blasts, thinly enough that the terrain shows through."""
    for zone in shown:
        if zone.circle.kind == "smoke":
            cloud = _cloud(zone.centre, zone.radius)
            canvas.fill(cloud, palette.WHITE, 0.72)
            canvas.stroke(_billows(zone.centre, zone.radius), palette.MUTED, 3)
            canvas.stroke(cloud.boundary, palette.SLATE, 3.5)
        else:
            canvas.stroke(_hatching(zone.centre, zone.radius, _HATCH), _DANGER, 2.2)
            rim = zone.disc.exterior
            canvas.stroke(rim, palette.INK, 7)
            canvas.stroke(paint.dashes(rim, 12, 14), _DANGER, 4.5)


def _cloud(centre: Point, radius: float) -> BaseGeometry:
    """Return a disc with a scalloped edge."""
    lobes = round(math.sqrt(radius) * 1.1) + 2
    turns = np.linspace(0, math.tau, lobes * 10, endpoint=False)
    swell = np.abs(np.sin(turns * lobes / 2 + 0.5 * np.sin(3 * turns)))
    reach = radius * (1 - (1 - swell**0.8) * 1.5 / lobes)
    return shapely.Polygon(
        np.column_stack([np.sin(turns), np.cos(turns)]) * reach[:, None] + centre
    )


def _billows(centre: Point, radius: float) -> Geometries:
    """Return curls that spiral out from the middle of a cloud."""
    count = min(round(radius / 13), 12)
    index = np.arange(count)[:, None]
    turns = index * 2.4
    middles = radius * 0.62 * np.sqrt((index + 0.6) / count) * np.exp(1j * turns)
    curls = middles + math.sqrt(radius) * 1.7 * np.exp(1j * (turns + np.linspace(-1.5, 1.5, 9)))
    return np.asarray(shapely.linestrings(curls.real + centre[0], curls.imag + centre[1]))


def _hatching(centre: Point, radius: float, pitch: float) -> Geometries:
    offsets = np.arange(pitch / 2 - radius, radius, pitch)[:, None]
    chords = (offsets + np.sqrt(radius**2 - offsets**2) * (1j, -1j)) * np.exp(1j * math.pi / 4)
    return np.asarray(shapely.linestrings(chords.real + centre[0], chords.imag + centre[1]))


def blast_label(zone: Zone, view: Viewport) -> Label:
    """Return a blast's name, best placed on the top of as much of its rim as is in view."""
    name = printable(zone.circle.name, "Blast")
    seen = view.clip(zone.disc, 1)
    rim = shapely.get_coordinates(seen.segmentize(40))
    costs = np.hypot(*(rim - (seen.centroid.x, seen.bounds[1])).T) / 8
    sprite = decal(chip, name, _DANGER, palette.INK, palette.INK)
    x, y = rim[costs.argmin()].tolist()
    return Label(name, [Form.of(sprite, Spots.of(rim, costs))], (x, y))


def sample(kind: str) -> Image:
    """Return a small circle, for the key."""
    picture, centre = paint.sprite(40, 40), (20, 20)
    if kind == "smoke":
        paint.edged(picture, _cloud(centre, 18), palette.WHITE, palette.SLATE, 2)
    else:
        ground = paint.disc(centre, 17)
        paint.fill(picture, ground, palette.GROUND)
        paint.stroke(picture, paint.together(_hatching(centre, 17, 11)), _DANGER, 3)
        paint.stroke(picture, paint.dashes(ground.exterior, 7, 8), _DANGER, 4.5)
    return picture
