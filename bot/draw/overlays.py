"""Shaded areas. Each kind has an edge of its own, so that colour is never the only clue."""

from collections.abc import Sequence
from dataclasses import dataclass

import shapely
from PIL import Image
from shapely.geometry.base import BaseGeometry

from bot.draw import paint, palette
from bot.draw.canvas import Canvas
from bot.draw.decal import decal
from bot.draw.palette import Colour, Wash
from bot.draw.viewport import Viewport
from campaign.referee.scene import Overlay
from campaign.table.grid import Point

#: The size of a sample in the key.
SWATCH = (48, 34)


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


def draw_overlays(canvas: Canvas, overlays: Sequence[Overlay], view: Viewport) -> None:
    """Shade the map. Where a unit can walk it can also run, but only the walk is shown."""
    if not overlays:
        return
    areas = [_projected(overlay.area, view) for overlay in overlays]
    walk = shapely.union_all([a for o, a in zip(overlays, areas, strict=True) if o.kind == "walk"])
    for overlay, area, shading in zip(overlays, areas, shadings(overlays), strict=True):
        canvas.fill(area - walk if overlay.kind == "run" else area, shading.colour, shading.opacity)
        if shading.edge:
            canvas.stroke(_edge(area, shading), shading.colour, shading.edge)


def _projected(area: BaseGeometry, view: Viewport) -> BaseGeometry:
    return view.clip(view.project(area).simplify(0.4, preserve_topology=False), bleed=10)


def _edge(area: BaseGeometry, shading: Shading) -> BaseGeometry:
    edge = paint.together(polygon.boundary for polygon in paint.polygons(area))
    return paint.dashes(edge, *shading.dashes) if shading.dashes else edge


def draw_swatch(canvas: Canvas, shading: Shading, centre: Point) -> None:
    """Draw a sample of a shading on open ground, for the key."""
    canvas.stamp(decal(_ground), centre)
    left, top = round(centre[0] - SWATCH[0] / 2), round(centre[1] - SWATCH[1] / 2)
    # A tint is not in the part of the palette that decals are made in.
    sample = canvas.pixels[top + 4 : top + 30, left + 4 : left + 44]
    sample[:] = canvas.tint(shading.colour, shading.opacity).take(sample)
    if shading.edge:
        canvas.stamp(decal(_sample_edge, shading), centre)


def _ground() -> Image.Image:
    picture = paint.sprite(*SWATCH)
    paint.fill(picture, paint.rounded((0, 0, *SWATCH), 5), palette.GROUND)
    return picture


def _sample_edge(shading: Shading) -> Image.Image:
    picture = paint.sprite(*SWATCH)
    edge = _edge(paint.rounded((4, 4, 44, 30), 3), shading)
    paint.stroke(picture, edge, shading.colour, shading.edge)
    return picture
