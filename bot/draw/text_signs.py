"""The characters that stand for each thing on a terminal's map."""

from dataclasses import dataclass

from bot.draw import wording
from campaign.referee.scene import Marker, Token, Wreck
from campaign.table.terrain import Feature, Kind
from campaign.text import tidy


@dataclass(frozen=True)
class Cell:
    """A run of characters in one style."""

    text: str
    #: What it is, for the terminal to colour. A unit that is spent adds `-spent` to its side's.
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
GROUND = Cell(". ", "ground")
_SUMMIT = Cell("^^", "hill")
CIRCLES = {"smoke": Cell("ss", "road"), "blast": Cell("XX", "marker")}
FIRE = Cell("ff", "marker")
_WRECKS = {"abandoned": "a", "wrecked": "x", "burning": "f"}
_MARKERS = {"objective": "*", "aid": "+", "exit": "E", "entry": "!", "crowd": "%", "choice": "?"}

_BRACKETS = ("[%s]", "<%s>", "(%s)", "{%s}")


def terrain(feature: Feature, *, narrow: bool) -> Cell:
    """Return what fills one square of a feature: two characters, or if `narrow` one."""
    glyph = _SUMMIT if feature.kind == "hill" and feature.level > 1 else GLYPHS[feature.kind]
    return Cell(_NARROW.get(glyph.text, glyph.text[0]), glyph.style) if narrow else glyph


def side_style(side: int) -> str:
    """Return the style of a side's name and of its units."""
    return f"side-{side % len(_BRACKETS)}"


def counter(token: Token) -> Cell:
    """Return a unit's number in its side's brackets."""
    style = "active" if token.active else side_style(token.side) + "-spent" * token.spent
    facing = f" {wording.facing(token.hull)}" if token.hull else ""
    return Cell(_bracketed(tidy(token.label) + facing, token.side), style)


def hulk(wreck: Wreck) -> Cell:
    """Return a wreck's state in its side's brackets."""
    return Cell(_bracketed(_WRECKS[wreck.state], wreck.side), "rough")


def sign(marker: Marker) -> Cell:
    """Return a marker's character and its label."""
    return Cell(_MARKERS[marker.kind] + tidy(marker.label), "marker")


def _bracketed(text: str, side: int) -> str:
    return _BRACKETS[side % len(_BRACKETS)] % text
