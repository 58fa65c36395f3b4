"""The board in characters, for a terminal. It reads without colour, but says what to colour."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from bot.draw import wording
from bot.draw.terrain import layer
from bot.draw.viewport import Viewport
from campaign.referee.scene import Circle, Marker, Scene, Token, Wreck
from campaign.table.grid import Point, column_name, reference
from campaign.table.terrain import Feature, Kind
from campaign.text import inches, tidy


@dataclass(frozen=True)
class Cell:
    """A run of characters in one style."""

    text: str
    #: One of `STYLES`.
    style: str = "text"


#: The two characters that fill a square of each kind of terrain, and their style.
GLYPHS: dict[Kind, Cell] = {
    "field": Cell('" ', "field"),
    "hill": Cell("^ ", "hill"),
    "rough": Cell(",;", "rough"),
    "cliff": Cell("VV", "rough"),
    "stream": Cell("~ ", "water"),
    "river": Cell("~~", "water"),
    "road": Cell("::", "road"),
    "ford": Cell("~:", "water"),
    "bridge": Cell(")(", "road"),
    "light-woods": Cell("t ", "woods"),
    "woods": Cell("T ", "woods"),
    "dense-woods": Cell("TT", "woods"),
    "foliage": Cell("ww", "woods"),
    "trench": Cell("uu", "wall"),
    "fence": Cell("+-", "wall"),
    "wall": Cell("==", "wall"),
    "sandbags": Cell("oo", "wall"),
    "high-wall": Cell("HH", "wall"),
    "building": Cell("##", "building"),
    "bunker": Cell("@@", "building"),
    "rubble": Cell("#,", "rough"),
}
#: Where a square is one character it takes the first of its two, or this if that is ambiguous.
_NARROW = {"~ ": "-", "~:": "_", "TT": "&", "+-": "x", "^^": "A", "#,": ";"}
_GROUND = Cell(". ", "ground")
_SUMMIT = Cell("^^", "hill")
_CIRCLES = {"smoke": Cell("ss", "road"), "blast": Cell("XX", "marker")}
_FIRE = Cell("ff", "marker")
_WRECKS = {"abandoned": "a", "wrecked": "x", "burning": "f"}
_MARKERS = {"objective": "*", "aid": "+", "exit": "E", "entry": "!", "crowd": "%", "choice": "?"}

_BRACKETS = ("[%s]", "<%s>", "(%s)", "{%s}")

#: Every style that a cell can have. A unit that is spent adds `-spent` to its side's.
STYLES = frozenset(
    {"text", "title", "ruler", "ground", "marker", "active"}
    | {glyph.style for glyph in GLYPHS.values()}
    | {f"side-{side}{state}" for side in range(len(_BRACKETS)) for state in ("", "-spent")}
)

_GUTTER = 4


def text_map(scene: Scene, width: int = 80) -> list[list[Cell]]:
    """Return the lines of a map and its key, none wider than `width`, which is at least 40.

    An inch takes two characters where that fits. A wider table gets one, and a wider one
    still is shown at several inches to a character.
    """
    sheet = _Sheet(Viewport.of(scene), width)
    features = [each for each in scene.table.features if each.shape.intersects(sheet.view.area)]
    tokens = [token for token in scene.tokens if sheet.view.shows(token.at)]
    markers = [marker for marker in scene.markers if sheet.view.shows(marker.at)]
    for feature in sorted(features, key=layer):
        sheet.cover(feature)
    for circle in _circles(scene, sheet.view):
        sheet.veil(shapely.Point(circle.at).buffer(circle.radius), _CIRCLES[circle.kind])
    for feature in features:
        if feature.name in scene.burning:
            sheet.veil(feature.shape, _FIRE)
    for token in tokens:
        sheet.write(_counter(token), token.at)
    for marker in markers:
        sheet.write(_sign(marker), marker.at)
    for wreck in scene.wrecks:
        if sheet.view.shows(wreck.at):
            sheet.write(_hulk(wreck), wreck.at)
    heading = [[Cell(tidy(scene.title), "title")], [Cell(tidy(scene.caption))]]
    return [
        *_flow(heading, width),
        *sheet.lines(),
        [],
        *_key(scene, sheet, tokens, markers, features, width),
    ]


def plain_map(scene: Scene, width: int = 80) -> str:
    """Return the map and its key as plain text."""
    lines = text_map(scene, width)
    return "\n".join("".join(cell.text for cell in line).rstrip() for line in lines)


class _Sheet:
    """A grid of characters being filled in."""

    def __init__(self, view: Viewport, width: int) -> None:
        self.view = view
        room = width - _GUTTER - 1
        #: The inches that a line covers, and that a character does.
        self.down = math.ceil(len(view.columns) / room)
        self.across = 0.5 if 2 * len(view.columns) <= room else self.down
        self.xs = np.arange(view.west, view.east, self.across)
        self.ys = np.arange(view.north, view.south, self.down)
        self.chars = [[_slice(_GROUND, x) for x in range(len(self.xs))] for _ in self.ys]
        self.written: set[tuple[int, int]] = set()

    def glyph(self, feature: Feature) -> Cell:
        """Return what fills one square of a feature."""
        glyph = _SUMMIT if feature.kind == "hill" and feature.level > 1 else GLYPHS[feature.kind]
        if self.across < 1:
            return glyph
        return Cell(_NARROW.get(glyph.text, glyph.text[0]), glyph.style)

    def cover(self, feature: Feature) -> None:
        """Fill in a feature's squares. A thin one takes every square that it runs through."""
        glyph = self.glyph(feature)
        slack = max(0, self.down - feature.width) / 2 if feature.is_line else 0
        squares = self._under(feature.shape, slack)
        for row, column in squares or [self._square(_middle(feature, self.view))]:
            self.chars[row][column] = _slice(glyph, column)

    def veil(self, shape: BaseGeometry, glyph: Cell) -> None:
        """Fill in every other square of a shape, so that the terrain shows between."""
        squares = self._under(shape, 0) or self._under(shape, self.down / 2)
        wide = 2 if self.across < 1 else 1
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


def _counter(token: Token) -> Cell:
    side = token.side % len(_BRACKETS)
    style = "active" if token.active else f"side-{side}{'-spent' if token.spent else ''}"
    facing = f" {wording.facing(token.hull)}" if token.hull else ""
    return Cell(_BRACKETS[side] % (tidy(token.label) + facing), style)


def _hulk(wreck: Wreck) -> Cell:
    return Cell(_BRACKETS[wreck.side % len(_BRACKETS)] % _WRECKS[wreck.state], "rough")


def _circles(scene: Scene, view: Viewport) -> list[Circle]:
    return [circle for circle in scene.circles if view.shows_part(circle.at, circle.radius)]


def _sign(marker: Marker) -> Cell:
    return Cell(_MARKERS[marker.kind] + tidy(marker.label), "marker")


def _middle(feature: Feature, view: Viewport) -> Point:
    point = (shapely.make_valid(feature.shape) & view.area).representative_point()
    return (point.x, point.y)


def _key(
    scene: Scene,
    sheet: _Sheet,
    tokens: Sequence[Token],
    markers: Sequence[Marker],
    features: Sequence[Feature],
    width: int,
) -> Iterator[list[Cell]]:
    view = sheet.view

    def entry(sign: Cell, name: str, at: Point, note: str = "") -> list[Cell]:
        x, y = min(at[0], view.east - 1), min(at[1], view.south - 1)
        if not view.shows(at):
            x, y = np.clip(at, 0, (scene.table.width - 1, scene.table.depth - 1)).tolist()
        square = reference((x, y))
        return [
            sign,
            Cell(f" {_cut(tidy(name), 28)} {square}" + (f" ({tidy(note)})" if note else "")),
        ]

    for side, banner in enumerate(scene.sides):
        name = [Cell(tidy(banner.name), f"side-{side % len(_BRACKETS)}")]
        yield from _flow([name, [Cell(tidy(banner.note))]], width)
        units = [entry(_counter(t), t.name, t.at, _condition(t)) for t in tokens if t.side == side]
        yield from _flow(units, width)
    places = [
        entry(_sign(m), m.name or wording.MARKERS[m.kind].capitalize(), m.at, _holder(m, scene))
        for m in markers
    ]
    places += [entry(_hulk(w), w.name, w.at, w.state) for w in scene.wrecks if view.shows(w.at)]
    places += [
        entry(_CIRCLES[c.kind], c.name, c.at, f"{c.kind}, {inches(c.radius)} radius")
        for c in _circles(scene, view)
    ]
    places += [
        entry(_FIRE, f.name, _middle(f, view), wording.BURNING)
        for f in features
        if f.name in scene.burning
    ]
    yield from _flow(places, width)
    yield from _flow(
        [entry(sheet.glyph(f), f.name, _middle(f, view)) for f in features], width, aligned=True
    )


def _condition(token: Token) -> str:
    """Return how many of a unit's figures can fight, and its status."""
    fighters = [pip for pip in token.pips if pip != "dependent"]
    able = sum(pip in ("fit", "light") for pip in fighters)
    facts = [f"{able}/{len(fighters)}"] if fighters else []
    return ", ".join([*facts, *wording.vehicle(token), *token.status, *wording.states(token)])


def _holder(marker: Marker, scene: Scene) -> str:
    if marker.kind == "crowd":
        return wording.holder(marker, scene)
    return "" if marker.side is None else wording.side_name(scene, marker.side)


def _flow(entries: Sequence[list[Cell]], width: int, aligned: bool = False) -> list[list[Cell]]:
    """Set entries one after another on as many lines as they need, in columns if `aligned`."""
    lengths = [sum(_columns(cell.text) for cell in entry) for entry in entries]
    lines: list[list[Cell]] = []
    used = width
    for entry, length in zip(entries, lengths, strict=True):
        if not length:
            continue
        *first, last = entry
        if used + length > width:
            lines.append([])
            used = 0
        text = _cut(last.text, width - length + _columns(last.text))
        pitch = (max(lengths) if aligned else length) + 2
        padding = " " * max(0, min(pitch, width - used) - length)
        lines[-1] += [*first, Cell(text + padding, last.style)]
        used += pitch
    return lines


def _columns(text: str) -> int:
    """Return how many columns of a terminal some text takes."""
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def _cut(text: str, room: int) -> str:
    if _columns(text) <= room:
        return text
    text = text[:room]
    while text and _columns(text) >= room:
        text = text[:-1]
    return text + "…"
