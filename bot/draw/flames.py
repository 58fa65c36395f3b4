"""Fire, on terrain and on wrecks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import shapely
from PIL.Image import Image
from shapely.geometry.base import BaseGeometry

from bot.draw import paint, palette
from bot.draw.cache import SPRITES
from bot.draw.canvas import Canvas
from bot.draw.decal import decal
from bot.draw.paint import Box
from bot.draw.terrain import patches
from bot.draw.viewport import Viewport
from bot.draw.whereabouts import on_fire
from campaign.referee.scene import Scene
from campaign.table.grid import Point
from campaign.table.terrain import Table

_RED = palette.mix(palette.SIDES[1], palette.WOUND, 0.2)
_TONGUES = shapely.Polygon(
    [
        *((0.1, -1), (0.2, -0.6), (0.42, -0.25), (0.62, -0.52), (0.76, 0.05), (0.72, 0.5)),
        *((0.45, 0.85), (0, 0.98), (-0.45, 0.85), (-0.72, 0.5), (-0.76, 0.1), (-0.6, -0.36)),
        *((-0.4, -0.08), (-0.3, -0.6)),
    ]
).wkb
#: Flames stand this many pixels apart, or further on a feature that would have more than the most.
_SPACING, _MOST = 56, 8


@dataclass(frozen=True)
class Blaze:
    """A feature on fire as it falls on the map, in pixels."""

    shape: BaseGeometry
    flames: list[Point]
    reach: int

    @property
    def boxes(self) -> list[Box]:
        return [paint.square_around(centre, self.reach) for centre in self.flames]


def blazes(scene: Scene, view: Viewport) -> list[Blaze]:
    """Return the fires in view."""
    alight = Table(width=view.east, depth=view.south, features=tuple(on_fire(scene, view)))
    found = []
    for patch in patches(alight, view):
        shape = view.clip(patch.shape)
        thinning = max(math.sqrt(shape.area / _MOST) / (_SPACING * patch.zoom), 1)
        points = replace(patch, shape=shape, thinning=thinning).scatter(_SPACING, 6)
        if not len(points):
            points = shapely.get_coordinates(shape.point_on_surface())
        found.append(
            Blaze(patch.shape, [(x, y) for x, y in points.tolist()], round(19 * patch.zoom))
        )
    return found


def draw_blazes(canvas: Canvas, shown: Sequence[Blaze]) -> None:
    """Edge each feature in red, and set flames on it."""
    for blaze in shown:
        canvas.stroke(paint.together(p.boundary for p in paint.polygons(blaze.shape)), _RED, 5)
        for index, centre in enumerate(blaze.flames):
            canvas.stamp(decal(flame, round(blaze.reach * (1.15, 0.9, 1)[index % 3])), centre)


@SPRITES.keep
def flame(reach: int) -> Image:
    """Return a flame that reaches so far above and below its middle."""
    middle = reach + 3
    picture = paint.sprite(2 * middle, 2 * middle)

    def tongues(share: float) -> BaseGeometry:
        centre = (middle, middle + reach * (1 - share) * 0.75)
        return shapely.transform(shapely.from_wkb(_TONGUES), lambda xy: xy * reach * share + centre)

    paint.edged(picture, tongues(1), _RED, palette.GOLD, 1.5)
    paint.fill(picture, tongues(0.66), palette.GOLD)
    paint.fill(picture, tongues(0.32), palette.WHITE)
    return picture
