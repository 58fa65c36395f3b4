"""The key under a terminal's map, and setting its entries in lines."""

import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np

from bot.draw import text_signs, wording
from bot.draw.text_signs import Cell
from bot.draw.viewport import Viewport
from campaign.referee.scene import Marker, Scene, Token
from campaign.table.grid import Point, reference
from campaign.text import inches, tidy


def key(scene: Scene, view: Viewport, width: int, *, narrow: bool) -> Iterator[list[Cell]]:
    """Yield lines that name all that is in view, with the square that each thing is in."""
    features = [each for each in scene.table.features if each.shape.intersects(view.area)]
    tokens = [token for token in scene.tokens if view.shows(token.at)]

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
        name = [Cell(tidy(banner.name), text_signs.side_style(side))]
        yield from flow([name, [Cell(tidy(banner.note))]], width)
        units = [
            entry(text_signs.counter(t), t.name, t.at, _condition(t))
            for t in tokens
            if t.side == side
        ]
        yield from flow(units, width)
    places = [
        entry(
            text_signs.sign(m),
            m.name or wording.MARKERS[m.kind].capitalize(),
            m.at,
            _holder(m, scene),
        )
        for m in scene.markers
        if view.shows(m.at)
    ]
    places += [
        entry(text_signs.hulk(w), w.name, w.at, w.state) for w in scene.wrecks if view.shows(w.at)
    ]
    places += [
        entry(text_signs.CIRCLES[c.kind], c.name, c.at, f"{c.kind}, {inches(c.radius)} radius")
        for c in scene.circles
        if view.shows_part(c.at, c.radius)
    ]
    places += [
        entry(text_signs.FIRE, f.name, view.middle(f.shape), wording.BURNING)
        for f in features
        if f.name in scene.burning
    ]
    yield from flow(places, width)
    ground = [
        entry(text_signs.terrain(f, narrow=narrow), f.name, view.middle(f.shape)) for f in features
    ]
    yield from flow(ground, width, aligned=True)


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
