"""Items of scenery. Each is drawn with its front along the x axis, and runs back towards +y."""

import math
from collections.abc import Callable
from random import Random

import numpy as np

from campaign.table.generator.pieces import Piece
from campaign.table.terrain import Kind

Item = Callable[[Random], list[Piece]]

_WIDTHS: dict[Kind, float] = {"wall": 0.3, "high-wall": 0.4, "sandbags": 0.5, "trench": 1.4}


def farm(rng: Random) -> list[Piece]:
    """Return a house and a barn on two sides of a yard, with a wall round its far corner."""
    front, side, barn = rng.uniform(3.6, 4.4), rng.uniform(3, 3.3), rng.uniform(4.4, 5.2)
    back = barn + 1
    return [
        _block("building", "house", 0, front, side),
        _block("building", "shed", front + 1, 3, barn),
        _line("wall", 0.15 + (side + 0.05) * 1j, 0.15 + back * 1j, front + 1.6 + back * 1j),
    ]


def cottage(rng: Random) -> list[Piece]:
    """Return a house with a walled garden at its side."""
    front, side = rng.uniform(3.4, 4.4), rng.uniform(3, 3.6)
    end, back = front + rng.uniform(3, 4), side + rng.uniform(0, 1.5)
    return [
        _block("building", "house", 0, front, side),
        _line("wall", front + 0.05 + 0.2j, end + 0.2j, end + back * 1j),
    ]


def house(rng: Random) -> list[Piece]:
    """Return a house that stands alone."""
    return [_block("building", "house", 0, rng.uniform(4, 5.2), rng.uniform(3, 3.8))]


def lodge(rng: Random) -> list[Piece]:
    """Return a house with trees behind it."""
    front = rng.uniform(3.2, 4)
    trees = _blob(rng, "woods", "wood", 0, 2.8, 2)
    behind = complex(front / 2, 3.5 - trees.points.imag.min())
    return [_block("building", "house", 0, front, 3), trees.moved(behind)]


def terrace(rng: Random) -> list[Piece]:
    """Return two buildings with an alley between them."""
    first, second = rng.uniform(3, 4.4), rng.uniform(3, 3.8)
    return [
        _block("building", "house", 0, first, rng.uniform(3, 3.6)),
        _block("building", "house", first + 1.1, second, rng.uniform(3.6, 5)),
    ]


def hall(rng: Random) -> list[Piece]:
    """Return a building of two storeys, with a walled yard behind it."""
    front, side = rng.uniform(4.8, 5.6), rng.uniform(3.4, 3.8)
    back = (side + rng.uniform(2.6, 3.2)) * 1j
    return [
        _block("building", "hall", 0, front, side, height=2),
        _line("wall", 0.15 + (side + 0.05) * 1j, 0.15 + back, front + back),
    ]


def works(rng: Random) -> list[Piece]:
    """Return a large shed, with a high wall that screens its yard."""
    front, side = rng.uniform(3.4, 4), rng.uniform(4.8, 5.6)
    end, back = front + rng.uniform(3, 3.6), (side - 0.2) * 1j
    return [
        _block("building", "shed", 0, front, side),
        _line("high-wall", front + 0.05 + back, end + back, end + 2j),
    ]


def shed(rng: Random) -> list[Piece]:
    """Return a long shed that stands alone."""
    return [_block("building", "shed", 0, rng.uniform(4.6, 5.8), rng.uniform(3, 3.5))]


def wood(rng: Random) -> list[Piece]:
    """Return a wood that is deep enough to block sight."""
    return [_blob(rng, "woods", "wood", 0, rng.uniform(3.2, 4.2), rng.uniform(2.3, 2.8))]


def thicket(rng: Random) -> list[Piece]:
    """Return a small, dense wood."""
    return [_blob(rng, "dense-woods", "wood", 0, rng.uniform(2.6, 3.2), rng.uniform(2, 2.4))]


def knoll(rng: Random) -> list[Piece]:
    """Return a hill with trees on it."""
    return [_hill(rng), _blob(rng, "woods", "wood", rng.uniform(0.2, 0.5), 2.8, 2.1)]


def mesa(rng: Random) -> list[Piece]:
    """Return a hill with a lookout at one end, and a breastwork round the other."""
    return [
        _hill(rng),
        _block("building", "hall", -2.6 - 1.5j, 3, 3),
        _line("wall", 1 - 2j, 3 - 1j, 3 + 1j, 1 + 2j),
    ]


def paddock(rng: Random) -> list[Piece]:
    """Return a field with a wall along two sides."""
    front, side = rng.uniform(5, 7), rng.uniform(3.6, 5)
    return [
        _block("field", "field", 0.4 + 0.6j, front - 0.4, side - 0.4),
        _line("wall", front + 0.2j, 0.2j, (side + 0.2) * 1j),
    ]


def wall(rng: Random) -> list[Piece]:
    """Return a wall with a corner in it."""
    return [_line("wall", rng.uniform(4, 5.5) + 0.2j, 0.2j, rng.uniform(2.2, 3) * 1j)]


def outpost(rng: Random) -> list[Piece]:
    """Return a bunker with sandbags on its flank."""
    bunker = np.array([0.8, 2.4, 3.2 + 0.8j, 3.2 + 3j, 3j, 0.8j])
    end = rng.uniform(6.5, 7.5)
    return [
        Piece("bunker", "bunker", bunker),
        _line("sandbags", 4.1 + 0.4j, end + 0.4j, end + 1 + 2.4j),
    ]


def camp(rng: Random) -> list[Piece]:
    """Return two huts, with sandbags across the corner between them."""
    front, back = rng.uniform(3, 3.6), rng.uniform(1.8, 2.4)
    return [
        _block("building", "house", 0, front, 3),
        _block("building", "shed", front + 1 + back * 1j, 3, 3.2),
        _line("sandbags", 0.5 + 3.1j, 1 + (back + 2.9) * 1j, front + 0.2 + (back + 2.9) * 1j),
    ]


def mine(rng: Random) -> list[Piece]:
    """Return a shed beside its spoil heap, which a wall holds back."""
    front, side = rng.uniform(3.2, 3.8), rng.uniform(4, 5)
    spoil = _blob(rng, "rough", "rough", 0, 1.7, 1.5)
    beside = complex(front + 0.4 - spoil.points.real.min(), 0.7 - spoil.points.imag.min())
    end = spoil.moved(beside).points.real.max() + 0.4
    return [
        _block("building", "shed", 0, front, side),
        spoil.moved(beside),
        _line("wall", front + 0.05 + 0.2j, end + 0.2j, end + 3.2j),
    ]


def trench(rng: Random) -> list[Piece]:
    """Return a trench with a zigzag in it."""
    step = rng.uniform(2.2, 2.8)
    return [_line("trench", *(n * step + (0.8j, 1.7j)[n % 2] for n in range(4)))]


def field(rng: Random) -> list[Piece]:
    """Return an open field."""
    return [_block("field", "field", 0, rng.uniform(4.5, 8), rng.uniform(3.2, 5))]


def scree(rng: Random) -> list[Piece]:
    """Return a patch of broken ground."""
    return [_blob(rng, "rough", "rough", 0, rng.uniform(2.2, 3.4), rng.uniform(1.4, 1.9))]


def _block(
    kind: Kind, role: str, corner: complex, front: float, side: float, height: int | None = None
) -> Piece:
    outline = corner + np.array([0, front, front + side * 1j, side * 1j])
    return Piece(kind, role, outline, height=height)


def _line(kind: Kind, *points: complex) -> Piece:
    return Piece(kind, kind.removeprefix("high-"), np.array(points), _WIDTHS[kind])


def _hill(rng: Random) -> Piece:
    return _blob(rng, "hill", "hill", 0, rng.uniform(3.9, 4.6), rng.uniform(2.9, 3.2), 0.07)


def _blob(
    rng: Random, kind: Kind, role: str, at: complex, long: float, short: float, lumps: float = 0.15
) -> Piece:
    """Return an oval with these radii, made lumpy."""
    count = 9 if kind == "rough" else 14 if long > 3.2 else 11
    angles = np.arange(count) * math.tau / count
    swell = 1 + lumps * np.sin(3 * angles + rng.uniform(0, math.tau))
    swell += lumps / 3 * np.sin(5 * angles + rng.uniform(0, math.tau))
    return Piece(kind, role, at + swell * (long * np.cos(angles) + 1j * short * np.sin(angles)))
