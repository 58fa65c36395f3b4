"""The key under a terminal's map, and setting its entries in lines."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from bot.draw import text_signs, wording
from bot.draw.text_signs import Cell
from bot.draw.viewport import Viewport
from bot.draw.whereabouts import on_fire
from campaign.referee.scene import Marker, Scene, Token
from campaign.table.grid import Point, reference
from campaign.text import inches, tidy

#: A thing's sign, its name, where it is, and any note.
_Thing = tuple[Cell, str, Point, str]


def key(scene: Scene, view: Viewport, width: int, *, narrow: bool) -> Iterator[list[Cell]]:
    """Yield lines that name all that is in view, with the square that each thing is in."""

    def entries(things: Iterable[_Thing]) -> list[list[Cell]]:
        return [_entry(thing, scene, view) for thing in things]

    for side, banner in enumerate(scene.sides):
        name = [Cell(tidy(banner.name), text_signs.side_style(side))]
        yield from flow([name, [Cell(tidy(banner.note))]], width)
        tokens = (token for token in scene.tokens if token.side == side and view.shows(token.at))
        units = ((text_signs.counter(t), t.name, t.at, _condition(t)) for t in tokens)
        yield from flow(entries(units), width)
    yield from flow(entries(_places(scene, view)), width)
    features = (each for each in scene.table.features if each.shape.intersects(view.area))
    ground = (
        (text_signs.terrain(f, narrow=narrow), f.name, view.middle(f.shape), "") for f in features
    )
    yield from flow(entries(ground), width, aligned=True)


def _places(scene: Scene, view: Viewport) -> Iterator[_Thing]:
    """Yield the markers, wrecks, smoke, blasts and fires in view."""
    for marker in scene.markers:
        if view.shows(marker.at):
            name = marker.name or wording.MARKERS[marker.kind].capitalize()
            yield text_signs.sign(marker), name, marker.at, _holder(marker, scene)
    for wreck in scene.wrecks:
        if view.shows(wreck.at):
            yield text_signs.hulk(wreck), wreck.name, wreck.at, wreck.state
    for circle in scene.circles:
        if view.shows_part(circle.at, circle.radius):
            note = f"{circle.kind}, {inches(circle.radius)} radius"
            yield text_signs.CIRCLES[circle.kind], circle.name, circle.at, note
    for feature in on_fire(scene, view):
        yield text_signs.FIRE, feature.name, view.middle(feature.shape), wording.BURNING


def _entry(thing: _Thing, scene: Scene, view: Viewport) -> list[Cell]:
    sign, name, at, note = thing
    x, y = min(at[0], view.east - 1), min(at[1], view.south - 1)
    if not view.shows(at):
        x, y = np.clip(at, 0, (scene.table.width - 1, scene.table.depth - 1)).tolist()
    aside = f" ({tidy(note)})" if note else ""
    return [sign, Cell(f" {_cut(tidy(name), 28)} {reference((x, y))}{aside}")]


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


def flow(entries: Sequence[list[Cell]], width: int, aligned: bool = False) -> list[list[Cell]]:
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
