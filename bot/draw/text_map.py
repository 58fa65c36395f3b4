"""The board in characters, for a terminal. It reads without colour, but says what to colour."""

import math
from collections.abc import Iterator
from itertools import groupby

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from bot.draw import text_key, text_signs
from bot.draw.terrain import layer
from bot.draw.text_signs import Cell
from bot.draw.viewport import Viewport
from campaign.referee.scene import Scene
from campaign.table.grid import Point, column_name
from campaign.table.terrain import Feature
from campaign.text import tidy

_GUTTER = 4


def text_map(scene: Scene, width: int = 80) -> list[list[Cell]]:
    """Return the lines of a map and its key, none wider than `width`, which is at least 40.

    An inch takes two characters where that fits. A wider table gets one, and a wider one
    still is shown at several inches to a character.
    """
    sheet = _Sheet(Viewport.of(scene), width)
    features = [each for each in scene.table.features if each.shape.intersects(sheet.view.area)]
    for feature in sorted(features, key=layer):
        sheet.cover(feature)
    for circle in scene.circles:
        if sheet.view.shows_part(circle.at, circle.radius):
            sheet.veil(
                shapely.Point(circle.at).buffer(circle.radius), text_signs.CIRCLES[circle.kind]
            )
    for feature in features:
        if feature.name in scene.burning:
            sheet.veil(feature.shape, text_signs.FIRE)
    pieces = [
        *((text_signs.counter(token), token.at) for token in scene.tokens),
        *((text_signs.sign(marker), marker.at) for marker in scene.markers),
        *((text_signs.hulk(wreck), wreck.at) for wreck in scene.wrecks),
    ]
    for cell, at in pieces:
        if sheet.view.shows(at):
            sheet.write(cell, at)
    heading = [[Cell(tidy(scene.title), "title")], [Cell(tidy(scene.caption))]]
    return [
        *text_key.flow(heading, width),
        *sheet.lines(),
        [],
        *text_key.key(scene, sheet.view, width, narrow=sheet.narrow),
    ]


class _Sheet:
    """A grid of characters being filled in."""

    def __init__(self, view: Viewport, width: int) -> None:
        self.view = view
        room = width - _GUTTER - 1
        #: The inches that a line covers, and that a character does.
        self.down = math.ceil(len(view.columns) / room)
        self.across = 0.5 if 2 * len(view.columns) <= room else self.down
        self.narrow = self.across >= 1
        self.xs = np.arange(view.west, view.east, self.across)
        self.ys = np.arange(view.north, view.south, self.down)
        self.chars = [[_slice(text_signs.GROUND, x) for x in range(len(self.xs))] for _ in self.ys]
        self.written: set[tuple[int, int]] = set()

    def cover(self, feature: Feature) -> None:
        """Fill in a feature's squares. A thin one takes every square that it runs through."""
        glyph = text_signs.terrain(feature, narrow=self.narrow)
        slack = max(0, self.down - feature.width) / 2 if feature.is_line else 0
        squares = self._under(feature.shape, slack)
        for row, column in squares or [self._square(self.view.middle(feature.shape))]:
            self.chars[row][column] = _slice(glyph, column)

    def veil(self, shape: BaseGeometry, glyph: Cell) -> None:
        """Fill in every other square of a shape, so that the terrain shows between."""
        squares = self._under(shape, 0) or self._under(shape, self.down / 2)
        wide = 1 if self.narrow else 2
        alternate = [(row, column) for row, column in squares if (row + column // wide) % 2]
        for row, column in alternate or squares:
            self.chars[row][column] = _slice(glyph, column)

    def _under(self, shape: BaseGeometry, slack: float) -> list[tuple[int, int]]:
        xs, ys = np.meshgrid(self.xs // self.down * self.down, self.ys)
        centres = shapely.points(xs + self.down / 2, ys + self.down / 2)
        # Nudged, so that a line between two rows of squares takes one of them and not both.
        nudged = shapely.transform(shape, lambda xy: xy + 0.01)
        rows, columns = np.nonzero(shapely.dwithin(nudged, centres, slack))
        return list(zip(rows.tolist(), columns.tolist(), strict=True))

    def write(self, cell: Cell, at: Point) -> None:
        """Write a unit or marker at a point, or as near to it as is not already written on."""
        row, column = self._square(at)
        length = len(cell.text)
        column -= (length - 1) // 2
        spots = sorted(
            ((y, x) for y in range(len(self.ys)) for x in range(len(self.xs) - length + 1)),
            key=lambda spot: math.hypot((spot[0] - row) * 2.5, spot[1] - column),
        )
        for y, x in spots:
            run = [(y, x + offset) for offset in range(length)]
            if self.written.isdisjoint(run):
                self.written.update(run)
                self.chars[y][x : x + length] = [Cell(char, cell.style) for char in cell.text]
                return

    def _square(self, at: Point) -> tuple[int, int]:
        row = int((at[1] - self.view.north) / self.down)
        column = int((math.floor(at[0]) - self.view.west) / self.across)
        return min(row, len(self.ys) - 1), min(column, len(self.xs) - 1)

    def lines(self) -> Iterator[list[Cell]]:
        """Yield the map between its rulers. Two-letter columns read downwards."""
        names = [column_name(int(x)).rjust(2) if x % 1 == 0 else "  " for x in self.xs]
        letters = ["".join(name[place] for name in names) for place in (0, 1)]
        ruler = [[Cell(" " * _GUTTER + line, "ruler")] for line in letters if line.strip()]
        yield from ruler
        for y, chars in zip(self.ys, self.chars, strict=True):
            runs = groupby(chars, lambda char: char.style)
            yield [
                Cell(f"{y + 1:>{_GUTTER - 1}} ", "ruler"),
                *(Cell("".join(char.text for char in run), style) for style, run in runs),
            ]
        yield from ruler


def _slice(glyph: Cell, column: int) -> Cell:
    return Cell(glyph.text[column % len(glyph.text)], glyph.style)
