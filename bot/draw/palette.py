"""Every colour on the board, and the fixed palette that pictures are saved in."""

from functools import cache
from itertools import combinations

import numpy as np
from PIL import Image

Colour = tuple[int, int, int]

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
PINE = _colour("38603c")
SCRUB = _colour("b4bc70")
BUSH = _colour("78883c")
STONE = _colour("b8b8b8")
SLATE = _colour("8c9098")
MASONRY = _colour("4c4c50")
ROOF = _colour("c8a498")
ROOF_SHADE = _colour("ac887c")
CONCRETE = _colour("949c88")

WALK = _colour("10a878")
RUN = _colour("e89800")
ZONES = (CHOICE, _colour("008c9c"))

#: How strongly things are laid over the terrain.
TINT = 0.24
DUSK = 0.42
SHADOW = 0.26
FINE_GRID = 0.055
BOLD_GRID = 0.17

_BROAD = (GROUND, FIELD, *HILLS[:2], SCREE, STREAM, RIVER, ROAD, GLADE, WOODS, TREE, FOREST, ROOF)
_WASHES = (
    *((colour, TINT) for colour in (WALK, RUN, *ZONES)),
    (FRAME, DUSK),
    (INK, FINE_GRID),
    (INK, BOLD_GRID),
)


def indexed(picture: Image.Image) -> Image.Image:
    """Return an RGB picture in the fixed palette, which is far quicker to save, and smaller."""
    # Pillow keeps its working on the palette's image, so threads cannot share one.
    return picture.quantize(palette=blank((1, 1)), dither=Image.Dither.NONE)


def blank(size: tuple[int, int]) -> Image.Image:
    """Return a picture in the fixed palette, filled with its first colour: the frame's."""
    picture = Image.new("P", size)
    picture.putpalette(_palette())
    return picture


@cache
def _palette() -> bytes:
    """Return the flat colours exactly, and then the blends that soft edges would miss most."""
    washed = [mix(base, *wash) for base in _BROAD for wash in _WASHES]
    gridded = [
        mix(mix(GROUND, INK, grid), *wash) for grid in (FINE_GRID, BOLD_GRID) for wash in _WASHES
    ]
    chosen = list(np.array([*_NAMED, *washed, *gridded, mix(GROUND, INK, SHADOW)]))
    pairs = [*combinations(_BROAD, 2)]
    pairs += [(a, b) for a in (FRAME, WHITE, GROUND) for b in _NAMED]
    blends = np.array([mix(a, b, sixths / 6) for a, b in pairs for sixths in range(1, 6)])
    errors = np.min([((blends - colour) ** 2).sum(axis=1) for colour in chosen], axis=0)
    while len(chosen) < 256:
        chosen.append(blends[errors.argmax()])
        errors = np.minimum(errors, ((blends - chosen[-1]) ** 2).sum(axis=1))
    return np.array(chosen, dtype=np.uint8).tobytes()


def side_colour(side: int) -> Colour:
    """Return the colour of a side's tokens and arrows."""
    return SIDES[side % len(SIDES)]
