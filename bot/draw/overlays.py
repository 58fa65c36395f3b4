"""Shaded areas. Each kind has an edge of its own, so that colour is never the only clue."""

from collections.abc import Sequence
from dataclasses import dataclass

import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from bot.draw import paint, palette
from bot.draw.cache import SPRITES
from bot.draw.palette import Colour, Wash
from bot.draw.viewport import Viewport
from campaign.referee.scene import Overlay


@dataclass(frozen=True)
class Shading:
    """How an overlay is drawn."""

    colour: Colour
    opacity: float = palette.TINT
    edge: float = 4
    #: The length of the dashes in its edge, and of the gaps. None is an unbroken edge.
    dashes: tuple[float, float] | None = None


_SHADINGS = {
    "walk": [Shading(palette.WALK)],
    "run": [Shading(palette.RUN, 0.12, edge=5, dashes=(24, 14))],
    "unseen": [Shading(palette.FRAME, palette.DUSK, edge=0)],
    "zone": [Shading(palette.ZONES[0], edge=5), Shading(palette.ZONES[1], edge=6, dashes=(8, 18))],
}


def shadings(overlays: Sequence[Overlay]) -> list[Shading]:
    """Return how each overlay is drawn. Those of one kind differ only if their labels do."""
    found = []
    for overlay in overlays:
        labels = list(dict.fromkeys(each.label for each in overlays if each.kind == overlay.kind))
        choices = _SHADINGS[overlay.kind]
        found.append(choices[labels.index(overlay.label) % len(choices)])
    return found


def washes(overlays: Sequence[Overlay]) -> frozenset[Wash]:
    """Return the tints that overlays add to a picture."""
    return frozenset((shading.colour, shading.opacity) for shading in shadings(overlays))


def draw_overlays(picture: Image.Image, overlays: Sequence[Overlay], view: Viewport) -> None:
    """Shade the map. Where a unit can walk it can also run, but only the walk is shown."""
    areas = [view.clip(view.project(overlay.area).simplify(0.4), bleed=10) for overlay in overlays]
    walk = shapely.union_all([a for o, a in zip(overlays, areas, strict=True) if o.kind == "walk"])
    for overlay, area, shading in zip(overlays, areas, shadings(overlays), strict=True):
        _shade(picture, area - walk if overlay.kind == "run" else area, area, shading)


def _shade(
    picture: Image.Image, area: BaseGeometry, outline: BaseGeometry, shading: Shading
) -> None:
    paint.fill(picture, area, shading.colour, shading.opacity, smooth=not shading.edge)
    if shading.edge:
        edge = paint.together(polygon.boundary for polygon in paint.polygons(outline))
        if shading.dashes:
            edge = paint.dashes(edge, *shading.dashes)
        paint.stroke(picture, edge, shading.colour, shading.edge)


@SPRITES.keep
def swatch(shading: Shading) -> Image.Image:
    """Return a sample of a shading on open ground, for the key."""
    picture = paint.sprite(48, 34)
    paint.fill(picture, paint.rounded((0, 0, 48, 34), 5), palette.GROUND)
    sample = paint.rounded((4, 4, 44, 30), 3)
    _shade(picture, sample, sample, shading)
    return picture
