"""What surrounds the map: the heading above it, and the key and scale bar below."""

from collections.abc import Iterator, Sequence

from PIL import Image

from bot.draw import paint, palette, wording
from bot.draw.cache import SPRITES
from bot.draw.lettering import LEGIBLE, measure, printable, shortened, size_to_fit, words
from bot.draw.markers import emblem
from bot.draw.names import height_mark, levels
from bot.draw.overlays import shadings, swatch, washes
from bot.draw.tokens import counter, pip
from bot.draw.viewport import PICTURE_WIDTH, Viewport
from campaign.referee.scene import Banner, Marker, Scene
from campaign.text import inches

_INSET = 24
_ROOM = PICTURE_WIDTH - 2 * _INSET
_GAP = 34


@SPRITES.keep
def heading(title: str, caption: str) -> Image.Image:
    """Return the title and caption: side by side if they fit, or else one above the other."""
    title, caption = printable(title, "Battle"), printable(caption)
    spare = _ROOM - _GAP - measure(caption, 34, bold=False)
    side_by_side = measure(title, 38) <= spare
    room = spare if side_by_side else _ROOM
    first = _fitted(title, room, 46, 34, bold=True)
    second = _fitted(caption, _ROOM, 34, LEGIBLE, bold=False)
    picture = Image.new("RGB", (PICTURE_WIDTH, 76 if side_by_side else 120), palette.FRAME)
    paint.stamp(picture, first, (_INSET + first.width / 2, 40))
    if side_by_side:
        paint.stamp(picture, second, (PICTURE_WIDTH - _INSET - second.width / 2, 42))
    else:
        paint.stamp(picture, second, (_INSET + second.width / 2, 92))
    return palette.indexed(picture)


def _fitted(text: str, room: float, largest: int, smallest: int, *, bold: bool) -> Image.Image:
    size = size_to_fit(text, room, largest, smallest, bold)
    return words(shortened(text, size, room, bold), size, palette.WHITE, bold=bold)


def key(scene: Scene, view: Viewport) -> Image.Image:
    """Return the sides, then the meaning of whatever else is on this map, and the scale."""
    sides = [_banner(banner, side) for side, banner in enumerate(scene.sides)]
    legend = [_entry(sign, meaning) for sign, meaning in _signs(scene, view)]
    scale = _scale_bar(view)
    lines = _wrapped(sides) + _wrapped(legend)
    spare = [line for line in lines if line.width + _GAP + scale.width <= _ROOM]
    if not spare:
        lines.append(paint.sprite(1, 1))
    scale_line = (spare or lines)[-1]
    picture = Image.new("RGB", (PICTURE_WIDTH, 50 * len(lines) + 22), palette.FRAME)
    for index, line in enumerate(lines):
        y = 33 + 50 * index
        paint.stamp(picture, line, (_INSET + line.width / 2, y))
        if line is scale_line:
            paint.stamp(picture, scale, (PICTURE_WIDTH - _INSET - scale.width / 2, y))
    return palette.indexed(picture, washes(scene.overlays))


def _wrapped(entries: Sequence[Image.Image]) -> list[Image.Image]:
    lines: list[list[Image.Image]] = []
    for entry in entries:
        if not lines or sum(each.width + _GAP for each in lines[-1]) + entry.width > _ROOM:
            lines.append([])
        lines[-1].append(entry)
    return [paint.row(line, _GAP) for line in lines]


@SPRITES.keep
def _banner(banner: Banner, side: int) -> Image.Image:
    name = shortened(printable(banner.name, f"Side {side + 1}"), 32, 480)
    sprites = [counter("", side, 16), words(name, 32, palette.WHITE)]
    if note := printable(banner.note):
        room = _ROOM - measure(name, 32) - 80
        sprites.append(words(shortened(note, 30, room, bold=False), 30, palette.WHITE, bold=False))
    return paint.row(sprites, 12)


def _signs(scene: Scene, view: Viewport) -> Iterator[tuple[Image.Image, str]]:
    """Yield each sign on the map that does not explain itself, with its meaning."""
    labels = (printable(overlay.label, overlay.kind) for overlay in scene.overlays)
    for shading, label in dict.fromkeys(zip(shadings(scene.overlays), labels, strict=True)):
        yield swatch(shading), label
    tokens = [token for token in scene.tokens if view.shows(token.at)]
    for kind, meaning in wording.PIPS.items():
        if kind != "fit" and any(kind in token.pips for token in tokens):
            yield pip(kind, 26), meaning
    if spent := next((token for token in tokens if token.spent), None):
        yield counter("", spent.side, 13, spent=True), wording.SPENT
    if hidden := next((token for token in tokens if token.hidden), None):
        yield counter("", hidden.side, 13, hidden=True), wording.HIDDEN
    markers = [marker for marker in scene.markers if view.shows(marker.at)]
    for sign in wording.MARKERS:
        meanings = (_meaning(each) for each in markers if each.kind == sign != "choice")
        for side, meaning in dict.fromkeys(meanings):
            size = (44, 44) if sign == "crowd" else (36, 36)
            yield emblem(sign, side).resize(size, Image.Resampling.LANCZOS), meaning
    features = [each for each in scene.table.features if each.shape.intersects(view.area)]
    if heights := [height for height in map(levels, features) if height]:
        yield height_mark(min(heights), LEGIBLE, palette.WHITE, palette.FRAME), "levels high"


def _meaning(marker: Marker) -> tuple[int | None, str]:
    """Return the side whose sign stands for a marker in the key, and what it is called there."""
    word = wording.MARKERS[marker.kind]
    if marker.kind == "entry":
        return marker.side, printable(marker.name, word)
    if marker.kind == "crowd" and marker.side is not None:
        return marker.side, f"hostile {word}"
    return None, word


def _entry(sign: Image.Image, meaning: str) -> Image.Image:
    text = shortened(meaning, LEGIBLE + 1, 520, bold=False)
    return paint.row([sign, words(text, LEGIBLE + 1, palette.PAPER, bold=False)], 7)


@SPRITES.keep
def _scale_bar(view: Viewport) -> Image.Image:
    """Return a round distance, as a bar in alternate parts."""
    length = next((n for n in (24, 12, 6, 4, 2) if n * view.scale <= 200), 1)
    sections = min(length, 6)
    width = min(round(length * view.scale), _ROOM - 80)
    bar = Image.new("RGBA", (width, 12), palette.WHITE)
    for section in range(1, sections, 2):
        left, right = (round(width * n / sections) for n in (section, section + 1))
        bar.paste(palette.FRAME, (left, 2, min(right, width - 2), 10))
    return paint.row([words(inches(length), 30, palette.WHITE), bar], 10)
