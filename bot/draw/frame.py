"""What surrounds the map: the heading above it, and the key and scale bar below."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from PIL import Image

from bot.draw import circles, hulls, paint, palette, wording
from bot.draw.canvas import Canvas
from bot.draw.decal import Decal, decal
from bot.draw.flames import flame
from bot.draw.hulls import Build
from bot.draw.lettering import LEGIBLE, measure, printable, shortened, size_to_fit, words
from bot.draw.markers import emblem
from bot.draw.names import height_mark
from bot.draw.overlays import SWATCH, Shading, draw_swatch, shadings, washes
from bot.draw.tokens import counter, livery, pip
from bot.draw.viewport import PICTURE_WIDTH, Viewport
from bot.draw.whereabouts import on_fire
from bot.draw.wrecks import remains
from campaign.referee.scene import Banner, Marker, Scene
from campaign.text import inches

_INSET = 24
_ROOM = PICTURE_WIDTH - 2 * _INSET
_GAP = 34
_SAMPLE = Build("tracked", 90, armed=False, radius=22)


class _Entry(NamedTuple):
    """One thing in the key. An overlay's leaves room for a swatch of its shading."""

    sprite: Decal
    shading: Shading | None = None


def heading(title: str, caption: str) -> Canvas:
    """Return the title and caption: side by side if they fit, or else one above the other."""
    title, caption = printable(title, "Battle"), printable(caption)
    spare = _ROOM - _GAP - measure(caption, 34, bold=False)
    side_by_side = measure(title, 38) <= spare
    room = spare if side_by_side else _ROOM
    first = decal(_fitted, title, room, 46, 34, bold=True)
    second = decal(_fitted, caption, _ROOM, 34, LEGIBLE, bold=False)
    canvas = Canvas.blank((PICTURE_WIDTH, 76 if side_by_side else 120), palette.FRAME)
    canvas.stamp(first, (_INSET + first.width / 2, 40))
    if side_by_side:
        canvas.stamp(second, (PICTURE_WIDTH - _INSET - second.width / 2, 42))
    else:
        canvas.stamp(second, (_INSET + second.width / 2, 92))
    return canvas


def _fitted(text: str, room: float, largest: int, smallest: int, *, bold: bool) -> Image.Image:
    size = size_to_fit(text, room, largest, smallest, bold)
    return words(shortened(text, size, room, bold), size, palette.WHITE, bold=bold)


def key(scene: Scene, view: Viewport, least_height: int = 0) -> Canvas:
    """Return the sides, then the meaning of whatever else is on this map, and the scale."""
    sides = [_Entry(decal(_banner, banner, side)) for side, banner in enumerate(scene.sides)]
    scale = decal(_scale_bar, view.scale)
    lines = _wrapped(sides) + _wrapped(list(_legend(scene, view, least_height)))
    spare = [line for line in lines if _width(line) + scale.width <= _ROOM]
    if not spare:
        lines.append([])
    scale_line = (spare or lines)[-1]
    size = (PICTURE_WIDTH, 50 * len(lines) + 22)
    canvas = Canvas.blank(size, palette.FRAME, washes(scene.overlays))
    for index, line in enumerate(lines):
        left, y = _INSET, 33 + 50 * index
        for sprite, shading in line:
            canvas.stamp(sprite, (left + sprite.width / 2, y))
            if shading:
                draw_swatch(canvas, shading, (left + SWATCH[0] / 2, y))
            left += sprite.width + _GAP
        if line is scale_line:
            canvas.stamp(scale, (PICTURE_WIDTH - _INSET - scale.width / 2, y))
    return canvas


def _wrapped(entries: Sequence[_Entry]) -> list[list[_Entry]]:
    lines: list[list[_Entry]] = []
    for entry in entries:
        if not lines or _width(lines[-1]) + entry.sprite.width > _ROOM:
            lines.append([])
        lines[-1].append(entry)
    return lines


def _width(line: Sequence[_Entry]) -> int:
    """Return the room that some entries take, with a gap after each."""
    return sum(entry.sprite.width + _GAP for entry in line)


def _banner(banner: Banner, side: int) -> Image.Image:
    name = shortened(printable(banner.name, f"Side {side + 1}"), 32, 480)
    sprites = [counter("", side, 16), words(name, 32, palette.WHITE)]
    if note := printable(banner.note):
        room = _ROOM - measure(name, 32) - 80
        sprites.append(words(shortened(note, 30, room, bold=False), 30, palette.WHITE, bold=False))
    return paint.row(sprites, 12)


def _legend(scene: Scene, view: Viewport, least_height: int) -> Iterator[_Entry]:
    """Yield each sign on the map that does not explain itself, with its meaning."""
    labels = (printable(overlay.label, overlay.kind) for overlay in scene.overlays)
    for shading, label in dict.fromkeys(zip(shadings(scene.overlays), labels, strict=True)):
        yield _Entry(decal(_explained, label, paint.sprite, *SWATCH), shading)
    tokens = [token for token in scene.tokens if view.shows(token.at)]
    for kind, meaning in wording.PIPS.items():
        if kind != "fit" and any(kind in token.pips for token in tokens):
            yield _Entry(decal(_explained, meaning, pip, kind, 26))
    if spent := next((token for token in tokens if token.spent), None):
        yield _Entry(decal(_explained, wording.SPENT, counter, "", spent.side, 13, spent=True))
    if hidden := next((token for token in tokens if token.hidden), None):
        yield _Entry(decal(_explained, wording.HIDDEN, counter, "", hidden.side, 13, hidden=True))
    if vehicle := next((token for token in tokens if token.hull), None):
        yield _Entry(decal(_explained, "facing", hulls.hull, _SAMPLE, livery(vehicle.side)))
    yield from _damage(scene, view)
    markers = [marker for marker in scene.markers if view.shows(marker.at)]
    for sign in wording.MARKERS:
        samples: dict[tuple[int | None, str], str] = {}
        for each in (each for each in markers if each.kind == sign != "choice"):
            # Entries are told apart by their labels, so the key shows the first of each sort.
            samples.setdefault(_meaning(each), printable(each.label) * (sign == "entry"))
        for (side, meaning), label in samples.items():
            yield _Entry(decal(_explained, meaning, _small_emblem, sign, side, label))
    if least_height:
        look = (LEGIBLE, palette.WHITE, palette.FRAME)
        yield _Entry(decal(_explained, "levels high", height_mark, least_height, *look))


def _damage(scene: Scene, view: Viewport) -> Iterator[_Entry]:
    """Yield the signs for wrecks, fire, smoke and blasts."""
    sides = {wreck.state: wreck.side for wreck in scene.wrecks if view.shows(wreck.at)}
    for state, side in sorted(sides.items()):
        if state != "burning":
            yield _Entry(decal(_explained, state, remains, _SAMPLE, side, state))
    if "burning" in sides or on_fire(scene, view):
        yield _Entry(decal(_explained, wording.BURNING, flame, 16))
    for kind in dict.fromkeys(zone.circle.kind for zone in circles.zones(scene.circles, view)):
        yield _Entry(decal(_explained, kind, circles.sample, kind))


def _small_emblem(sign: str, side: int | None, label: str) -> Image.Image:
    size = (48, 48) if label else (44, 44) if sign == "crowd" else (36, 36)
    return emblem(sign, side, label=label).resize(size, Image.Resampling.LANCZOS)


def _meaning(marker: Marker) -> tuple[int | None, str]:
    """Return the side whose sign stands for a marker in the key, and what it is called there."""
    word = wording.MARKERS[marker.kind]
    if marker.kind == "entry":
        return marker.side, printable(marker.name, word)
    if marker.kind == "crowd" and marker.side is not None:
        return marker.side, f"hostile {word}"
    return None, word


def _explained(
    meaning: str, sign: Callable[..., Image.Image], *args: object, **kwargs: object
) -> Image.Image:
    """Return the sign that a function draws from some arguments, and then its meaning."""
    text = shortened(meaning, LEGIBLE + 1, 520, bold=False)
    written = words(text, LEGIBLE + 1, palette.PAPER, bold=False)
    return paint.row([sign(*args, **kwargs), written], 7)


def _scale_bar(scale: float) -> Image.Image:
    """Return a round distance, as a bar in alternate parts."""
    length = next((n for n in (24, 12, 6, 4, 2) if n * scale <= 200), 1)
    sections = min(length, 6)
    width = min(round(length * scale), _ROOM - 80)
    bar = Image.new("RGBA", (width, 12), palette.WHITE)
    for section in range(1, sections, 2):
        left, right = (round(width * n / sections) for n in (section, section + 1))
        bar.paste(palette.FRAME, (left, 2, min(right, width - 2), 10))
    return paint.row([words(inches(length), 30, palette.WHITE), bar], 10)
