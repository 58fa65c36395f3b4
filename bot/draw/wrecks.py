"""Vehicles and guns that are out of the fight: grey if abandoned, and black if wrecked."""

from collections.abc import Sequence
from dataclasses import dataclass

from PIL.Image import Image
from shapely import affinity

from bot.draw import paint, palette
from bot.draw.decal import Decal, decal
from bot.draw.flames import flame
from bot.draw.hulls import Build, Livery, hull
from bot.draw.labels import ABOVE, BELOW, LEFT, RIGHT, Label, around, beside
from bot.draw.lettering import chip, printable
from bot.draw.paint import Box
from bot.draw.tokens import silhouette
from bot.draw.viewport import Viewport
from campaign.referee.scene import Wreck
from campaign.table.grid import Point

_FADED = Livery(palette.STONE, palette.SLATE, palette.SLATE, palette.MASONRY)
_CHARRED = Livery(palette.MASONRY, palette.MASONRY, palette.INK, palette.STONE)


@dataclass(frozen=True)
class Hulk:
    """A wreck as it falls on the map, in pixels."""

    wreck: Wreck
    centre: Point
    build: Build

    @property
    def sprite(self) -> Decal:
        return decal(remains, self.build, self.wreck.side, self.wreck.state)

    @property
    def box(self) -> Box:
        return self.build.box(self.centre)


def hulks(wrecks: Sequence[Wreck], view: Viewport) -> list[Hulk]:
    """Return the wrecks in view."""
    return [
        Hulk(wreck, view.pixel(wreck.at), Build.of(wreck.hull, wreck.radius, view))
        for wreck in wrecks
        if view.shows(wreck.at)
    ]


def remains(build: Build, side: int, state: str) -> Image:
    """Return a hull that bears its side's shape, crossed out if it is wrecked."""
    reach = build.radius
    middle = reach + 7
    centre = (middle, middle)
    picture = paint.sprite(2 * middle, 2 * middle)
    paint.stamp(picture, hull(build, _FADED if state == "abandoned" else _CHARRED), centre)
    if state == "wrecked":
        cross = affinity.rotate(paint.cross(centre, reach * 0.72, reach * 0.16), 45)
        paint.edged(picture, cross, palette.PAPER, palette.INK, 1.5)
    if state == "burning":
        paint.stamp(picture, flame(round(reach * 0.68)), (middle, middle - reach * 0.3))
    drop = reach * 0.42 * (state == "burning")
    badge = affinity.translate(silhouette(side, reach * 0.28), middle, middle + drop)
    paint.edged(picture, badge, palette.side_colour(side), palette.PAPER, 1.5)
    return picture


def wreck_label(hulk: Hulk) -> Label | None:
    """Return a wreck's name, on grey so that it is not taken for a unit's tag or for terrain."""
    if not (name := printable(hulk.wreck.name)):
        return None
    sprite = decal(chip, name, palette.STONE, palette.INK, palette.MASONRY)
    forms = [beside(sprite, hulk.box, around(BELOW, ABOVE, RIGHT, LEFT))]
    return Label(name, forms, hulk.centre, hulk.build.radius, palette.SLATE)
