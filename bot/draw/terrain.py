"""The terrain layer: the ground, every feature on it, and the grid."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from bot.draw import palette, textures
from bot.draw.canvas import Canvas
from bot.draw.palette import Colour
from bot.draw.rulers import draw_grid
from bot.draw.textures import Patch
from bot.draw.viewport import Viewport
from campaign.table.terrain import Feature, Kind, Table

#: Shapes are cut this many pixels beyond the map, so that the cut is never seen.
_BLEED = 40
#: Trees and rocks compress badly. Where they cover more pixels than this, they are thinned.
_MOST_STREWN = 260_000
_STREWN = ("rough", "ford", "light-woods", "woods", "dense-woods", "foliage", "rubble")
#: The kinds that can be spread over a whole hillside.
_BLANKETS = ("field", "rough", "light-woods", "woods", "dense-woods", "foliage")


@dataclass(frozen=True)
class Look:
    """How one kind of terrain is drawn."""

    fill: Colour | None = None
    edge: Colour | None = None
    texture: Callable[[Canvas, Patch], None] | None = None
    #: How far its shadow falls, in pixels.
    shadow: float = 0


#: From the ground up, which is the order they are drawn in.
LOOKS: dict[Kind, Look] = {
    "hill": Look(palette.HILLS[0], palette.CONTOUR, textures.slopes),
    "field": Look(palette.FIELD, palette.FURROW, textures.furrows),
    "rough": Look(palette.SCREE, None, textures.rocks),
    "light-woods": Look(palette.GLADE, palette.SAPLING, textures.saplings),
    "woods": Look(palette.WOODS, palette.FOREST, textures.trees),
    "dense-woods": Look(palette.THICKET, palette.PINE, textures.pines),
    "cliff": Look(palette.HILLS[1], palette.CRAG, textures.crags, shadow=3),
    "stream": Look(palette.STREAM, palette.BANK),
    "river": Look(palette.RIVER, palette.BANK, textures.ripples),
    "road": Look(palette.ROAD, palette.ROCK, textures.centre_line),
    "ford": Look(palette.SHALLOWS, palette.STREAM, textures.stepping_stones),
    "bridge": Look(palette.TIMBER, palette.CONTOUR, textures.planks, shadow=5),
    "foliage": Look(palette.SCRUB, palette.BUSH, textures.bushes),
    "rubble": Look(palette.ROAD, palette.ROCK, textures.debris),
    "trench": Look(palette.TIMBER, palette.CONTOUR, textures.duckboards),
    "fence": Look(texture=textures.posts),
    "wall": Look(palette.STONE, palette.MASONRY, textures.joints, shadow=3),
    "sandbags": Look(palette.FURROW, None, textures.bags, shadow=3),
    "high-wall": Look(palette.MASONRY, palette.INK, textures.buttresses, shadow=7),
    "building": Look(palette.ROOF, palette.CRAG, textures.roof, shadow=6),
    "bunker": Look(palette.MASONRY, palette.INK, textures.loopholes, shadow=4),
}


def layer(feature: Feature) -> tuple[int, int]:
    """Return a key that sorts features from the ground up."""
    return (list(LOOKS).index(feature.kind), feature.level)


def patches(table: Table, view: Viewport) -> list[Patch]:
    """Return the features that are in view, from the ground up."""
    found = (_patch(feature, view) for feature in sorted(table.features, key=layer))
    return [patch for patch in found if view.clip(patch.shape).area > 0]


def _patch(feature: Feature, view: Viewport) -> Patch:
    zoom = min(max(view.scale / 30, 0.7), 1.6)
    if feature.is_line:
        # A wall is a fraction of an inch thick, and would vanish if it were drawn to scale.
        breadth = max(feature.width * view.scale, 9 * zoom)
        spine = view.project(LineString(feature.points))
        shape = spine.buffer(breadth / 2, cap_style="flat", join_style="mitre", mitre_limit=2)
    else:
        shape = view.project(feature.shape)
        spine, breadth = _long_axis(shape)
    return Patch(feature, view.clip(shape, _BLEED), spine, breadth, zoom)


def _long_axis(shape: shapely.Polygon) -> tuple[LineString, float]:
    """Return the line down the middle of an area, and how wide the area is across it."""
    corners = shapely.get_coordinates(shapely.oriented_envelope(shape))
    if len(corners) < 4:
        return LineString(), 0
    a, b, c, d = corners[:4]
    if math.dist(a, b) < math.dist(b, c):
        a, b, c, d = b, c, d, a
    return LineString([(a + d) / 2, (b + c) / 2]), math.dist(b, c)


def terrain(shown: Sequence[Patch], view: Viewport) -> Canvas:
    """Return the map with nothing on it yet."""
    canvas = Canvas.blank(view.size, palette.GROUND)
    shown = _thinned(shown)
    contours = shapely.STRtree(
        [each.shape.boundary for each in shown if each.feature.kind == "hill"]
    )
    for _, patches_of_layer in groupby(shown, lambda patch: layer(patch.feature)):
        group = list(patches_of_layer)
        _draw_layer(canvas, group)
        if group[0].feature.kind in _BLANKETS:
            _trace_contours(canvas, contours, group)
    draw_grid(canvas, view)
    return canvas


def _thinned(shown: Sequence[Patch]) -> list[Patch]:
    strewn = sum(patch.shape.area for patch in shown if patch.feature.kind in _STREWN)
    thinning = math.sqrt(max(strewn / _MOST_STREWN, 1))
    return [replace(patch, thinning=thinning) for patch in shown]


def _trace_contours(canvas: Canvas, contours: shapely.STRtree, over: list[Patch]) -> None:
    """Draw the edges of hills again, where woods and the like have hidden them."""
    shapes = np.array([patch.shape for patch in over])
    covers, hills = contours.query(shapes, "intersects")
    if len(hills):
        hidden = shapely.intersection(contours.geometries[hills], shapes[covers])
        canvas.stroke(hidden, palette.HILLS[0], 5)
        canvas.stroke(hidden, palette.CONTOUR, 2)


def _draw_layer(canvas: Canvas, group: list[Patch]) -> None:
    """Draw features of one kind and level. Edges go first, so that two roads meet cleanly."""
    first = group[0].feature
    look = LOOKS[first.kind]
    fill = look.fill
    if first.kind == "hill":
        fill = palette.HILLS[min(max(first.level, 1), len(palette.HILLS)) - 1]
    shapes = np.array([patch.shape for patch in group])
    if look.shadow:
        shadows = [step for patch in group for step in _shadow(patch, look.shadow)]
        canvas.fill(np.array(shadows), palette.INK, palette.SHADOW)
    if look.edge:
        canvas.fill(shapely.buffer(shapes, 1.7, quad_segs=2), look.edge)
    if fill:
        canvas.fill(shapes, fill)
    for patch in group:
        if look.texture:
            look.texture(canvas, patch)


def _shadow(patch: Patch, length: float) -> list[BaseGeometry]:
    """Return a patch's shape at each step that its shadow falls."""
    fall = length * patch.zoom * min(max(patch.feature.height, 1), 3)
    return [shapely.transform(patch.shape, partial(np.add, fall * n / 4)) for n in range(1, 5)]
