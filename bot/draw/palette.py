"""Every colour on the board, and the palette that pictures are saved in.

Most of the palette is fixed, so that parts of a picture can be cached and joined as they are.
The rest is kept for the tints of whichever overlays a picture has.
"""

from functools import cache, lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Colour = tuple[int, int, int]
#: A colour laid thinly over the map, and its opacity.
Wash = tuple[Colour, float]

_NAMED: list[Colour] = []


def _colour(code: str) -> Colour:
    """Name a colour, and so reserve it an exact place in the palette."""
    red, green, blue = bytes.fromhex(code)
    _NAMED.append((red, green, blue))
    return (red, green, blue)


def mix(base: Colour, other: Colour, share: float) -> Colour:
    """Return a colour with a share of another laid over it."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return (red, green, blue)


FRAME = _colour("1c2028")
RULER = _colour("343c48")
MUTED = _colour("a8b0bc")
WHITE = _colour("ffffff")
INK = _colour("282420")
PAPER = _colour("f4f0e0")
GOLD = _colour("ffcc30")
AID = _colour("108050")
WOUND = _colour("ff6868")
CIVILIAN = _colour("70dcf4")
CHOICE = _colour("8030b0")

#: Blue and vermilion stay apart under every common kind of colour blindness.
SIDES = (_colour("0860b8"), _colour("cc4c00"), _colour("007860"), _colour("a03880"))
SPENT = (_colour("b0c4dc"), _colour("e8c0a4"), _colour("a8ccc0"), _colour("dcb8d0"))

GROUND = _colour("e4dcc0")
FIELD = _colour("e4d088")
FURROW = _colour("c4ac60")
HILLS = (_colour("d8c498"), _colour("c8ac7c"), _colour("b89464"), _colour("a47c54"))
CONTOUR = _colour("907048")
SCREE = _colour("ccc4b0")
ROCK = _colour("948c7c")
CRAG = _colour("584434")
SHALLOWS = _colour("c4e0e4")
STREAM = _colour("a0cce4")
RIVER = _colour("7cb0d8")
BANK = _colour("5488b4")
ROAD = _colour("bcb4a4")
TIMBER = _colour("c49860")
GLADE = _colour("c4d4a0")
SAPLING = _colour("9cc078")
WOODS = _colour("94b878")
TREE = _colour("6c9c5c")
FOREST = _colour("588450")
THICKET = _colour("447044")
PINE = _colour("38603c")
SCRUB = _colour("b4bc70")
BUSH = _colour("78883c")
STONE = _colour("b8b8b8")
SLATE = _colour("8c9098")
MASONRY = _colour("4c4c50")
ROOF = _colour("c8a498")
ROOF_SHADE = _colour("ac887c")
CONCRETE = _colour("949c88")

WALK = _colour("089868")
RUN = _colour("d88400")
ZONES = (CHOICE, _colour("008c9c"))

#: How strongly things are laid over the terrain.
TINT = 0.2
DUSK = 0.36
SHADOW = 0.26
FINE_GRID = 0.055
BOLD_GRID = 0.14

#: The colours that cover the most ground.
_BROAD = (
    *(GROUND, FIELD, *HILLS[:3], SCREE, STREAM, RIVER, ROAD),
    *(GLADE, WOODS, TREE, FOREST, THICKET, ROOF, ROOF_SHADE, STONE),
)
_FIXED = 184

Colours = NDArray[np.int64]


def side_colour(side: int) -> Colour:
    """Return the colour of a side's tokens and arrows."""
    return SIDES[side % len(SIDES)]


def indexed(picture: Image.Image, washes: frozenset[Wash] = frozenset()) -> Image.Image:
    """Return an RGB picture in the palette, which is far quicker to save, and smaller."""
    # Pillow keeps its working on the palette's image, so threads cannot share one.
    return picture.quantize(palette=blank((1, 1), washes), dither=Image.Dither.NONE)


def blank(size: tuple[int, int], washes: frozenset[Wash] = frozenset()) -> Image.Image:
    """Return a picture in the palette, filled with its first colour: the frame's."""
    picture = Image.new("P", size)
    picture.putpalette(_palette(washes))
    return picture


def place(colour: Colour) -> int:
    """Return where a named colour is in the palette."""
    return _NAMED.index(colour)


def colours(washes: frozenset[Wash]) -> NDArray[np.uint8]:
    """Return the red, green and blue of each colour in the palette."""
    return np.frombuffer(_palette(washes), np.uint8).reshape(-1, 3)


@lru_cache(maxsize=32)
def _palette(washes: frozenset[Wash]) -> bytes:
    colours = _fixed()
    if washes:
        grounds = [GROUND, mix(GROUND, INK, FINE_GRID), mix(GROUND, INK, BOLD_GRID)]
        exact = [mix(base, *wash) for wash in sorted(washes) for base in grounds]
        terrain = _NAMED[_NAMED.index(GROUND) : _NAMED.index(WALK)]
        lined = [mix(base, INK, BOLD_GRID) for base in _BROAD]
        tints = [mix(base, *wash) for wash in sorted(washes) for base in terrain + lined]
        colours = _extended(np.vstack([colours, exact]), tints, 256)
    return colours.astype(np.uint8).tobytes()


@cache
def _fixed() -> Colours:
    """Return the flat colours exactly, and then the blends that soft edges need most."""
    lined = [mix(base, INK, grid) for base in _BROAD for grid in (FINE_GRID, BOLD_GRID)]
    pairs = [*combinations(_BROAD, 2), *((a, b) for a in (FRAME, WHITE, GROUND) for b in _NAMED)]
    blends = [mix(a, b, sixths / 6) for a, b in pairs for sixths in range(1, 6)]
    return _extended(np.array([*_NAMED, *lined, mix(GROUND, INK, SHADOW)]), blends, _FIXED)


def _extended(colours: Colours, wanted: list[Colour], size: int) -> Colours:
    """Fill a palette, each time with the wanted colour that it matches worst."""
    chosen, choices = list(colours), np.array(wanted)
    errors = np.min([((choices - colour) ** 2).sum(axis=1) for colour in chosen], axis=0)
    while len(chosen) < size:
        chosen.append(choices[errors.argmax()])
        errors = np.minimum(errors, ((choices - chosen[-1]) ** 2).sum(axis=1))
    return np.array(chosen)
