"""The names of terrain features, and the ways that each could be written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from PIL import Image

from bot.draw import leaders, paint, palette
from bot.draw.cache import SPRITES
from bot.draw.decal import Decal, decal
from bot.draw.labels import Form, Label
from bot.draw.lettering import LEGIBLE, haloed_size, measure, printable, shortened, words
from bot.draw.paint import Box
from bot.draw.palette import Colour
from bot.draw.sites import THIN, Site
from bot.draw.textures import Patch
from bot.draw.viewport import Viewport
from campaign.table.terrain import Feature

_LONGEST = 270
_SMALL = 23
_LINE_GAP, _MARK_GAP = -7, 1
_WATER = palette.mix(palette.SIDES[0], palette.INK, 0.35)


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


def thin_features(shown: Sequence[Patch], view: Viewport) -> list[Box]:
    """Return boxes that cover the walls and the like, which a label could hide altogether."""
    spines = (view.clip(patch.spine) for patch in shown if patch.breadth < THIN)
    return [
        box for spine in spines for line in paint.lines(spine) for box in paint.covering(line, 8)
    ]


def terrain_names(patches: Sequence[Patch], view: Viewport) -> tuple[Label, ...]:
    """Return a label for each feature in view, those with the least choice of place first."""
    shown = [replace(patch, shape=view.clip(patch.shape)) for patch in patches]
    shapes = shapely.STRtree([patch.shape for patch in shown])
    outlines = shapely.to_wkb(shapes.geometries)
    labels = []
    for index in np.argsort(shapely.length(shapes.geometries), kind="stable").tolist():
        patch, site = shown[index], Site(shown[index], index, shapes)
        name = printable(patch.feature.name, patch.feature.kind.replace("-", " ").capitalize())
        forms = []
        for writing, cost in _writings(name, patch):
            extent = writing.extent()
            forms.append(Form(extent, writing, site.spots(extent, cost)))
        rivals = tuple(outlines[site.rivals(leaders.LONGEST + max(forms[0].size))])
        labels.append(Label(name, forms, site.heart, subject=site.subject(), rivals=rivals))
    return tuple(labels)


@dataclass(frozen=True, slots=True)
class _Writing:
    """One way to write a name. Most are never used, so it is drawn only when it is called."""

    lines: tuple[str, ...]
    height: int
    size: int
    ink: Colour
    upright: bool = False

    def __call__(self) -> Decal:
        return decal(_Writing._drawn, self)

    def extent(self) -> tuple[int, int]:
        """Return the size that it will be."""
        sizes = [haloed_size(line, self.size) for line in self.lines]
        if self.height:
            (width, depth), mark = sizes[-1], self._mark()
            sizes[-1] = (width + _MARK_GAP + mark.width, max(depth, mark.height))
        width = max(width for width, _ in sizes)
        depth = sum(depth + _LINE_GAP for _, depth in sizes) - _LINE_GAP
        return (depth, width) if self.upright else (width, depth)

    def _drawn(self) -> Image.Image:
        sprites = [words(line, self.size, self.ink, halo=palette.PAPER) for line in self.lines]
        if self.height:
            sprites[-1] = paint.row([sprites[-1], self._mark()], _MARK_GAP)
        sprite = paint.column(sprites, _LINE_GAP)
        return sprite.transpose(Image.Transpose.ROTATE_90) if self.upright else sprite

    def _mark(self) -> Image.Image:
        return height_mark(self.height, self.size, self.ink, palette.PAPER)


def _writings(name: str, patch: Patch) -> Iterator[tuple[_Writing, float]]:
    """Yield the ways to write a name, each with how much worse it is than the plainest."""
    feature = patch.feature
    ink = _WATER if feature.kind in ("stream", "river") else palette.INK

    def written(lines: Sequence[str], size: int) -> _Writing:
        fitted = tuple(shortened(line, size, _LONGEST) for line in lines)
        return _Writing(fitted, levels(feature), size, ink)

    line = written([name], LEGIBLE)
    yield line, 0
    if halves := _halves(name):
        yield written(halves, LEGIBLE), 14
    west, north, east, south = patch.shape.bounds
    if feature.is_line and south - north > max(line.extent()[0] * 0.8, east - west):
        yield replace(line, upright=True), 8
    yield written([name], _SMALL), 60


def _halves(name: str) -> tuple[str, str] | None:
    """Split a name at the space nearest its middle, if it is long enough to be worth it."""
    spaces = [index for index, char in enumerate(name) if char == " "]
    if not spaces or measure(name, LEGIBLE) < 100:
        return None
    split = min(spaces, key=lambda index: abs(index - len(name) / 2))
    return name[:split], name[split + 1 :]
