"""Whether a table's cover serves a side from any edge, and where it falls short."""

import numpy as np

from campaign.table.generator.pieces import COVER, Piece, Points, lattice
from campaign.table.survey import Flags, Floats

#: Cover is within a short move of this share of each half of the table.
_SHORT_MOVE, _USUALLY = 6, 0.93
#: From every square, cover at least so many inches further on is within a long move.
_GAIN, _LONG_MOVE = 2, 12
#: Forces deploy within so many inches of an edge, or of a centre line. Each has some to spare.
_FROM_EDGE, _FROM_CENTRE = 4.5, 2.6
#: No half of the table has less than this share of the sheltered ground.
_LEAST_SHARE = 0.43
#: A wall or the like shelters a strip this many inches wide.
_LEE = 1.5

_WAYS = np.array([1, 1j, -1, -1j])


class Coverage:
    """How near cover is to every inch of a table. A row is one of the four ways forward."""

    def __init__(self, width: int, depth: int) -> None:
        self.points = lattice(width, depth, 1)
        self._middle = complex(width, depth) / 2
        self._halves = np.array([width, depth] * 2)[:, None] / 2
        self._along = self._progress(self.points)
        self._gaps = np.full(len(self.points), np.inf)
        self._stranded = self._along < self._halves - _LONG_MOVE
        self._at_edge = np.zeros(4, dtype=int)
        self._at_centre = np.zeros(4, dtype=int)
        self._shelter = np.zeros(4)

    def add(self, item: list[Piece]) -> None:
        cover = [piece for piece in item if piece.kind in COVER]
        sides = [(a, b, 1 + int(abs(b - a) / 2)) for piece in cover for a, b in piece.sides]
        ends = [piece.points[-1] for piece in cover if piece.width]
        rim = np.array([*ends, *(a + (b - a) * i / n for a, b, n in sides for i in range(n))])
        along = self._progress(rim)
        spans = abs(self.points - rim.mean())
        near = np.flatnonzero(spans < self._gaps + abs(rim - rim.mean()).max())
        gaps = abs(self.points[near] - rim[:, None]).min(axis=0, initial=np.inf)
        self._gaps[near] = np.minimum(self._gaps[near], gaps)
        ways, stuck = np.nonzero(self._stranded & (spans < _LONG_MOVE + 4))
        moves = (rim[:, None] - self.points[stuck]) * _WAYS[ways].conj()
        self._stranded[ways, stuck] = ~_onward(moves, _LONG_MOVE).any(axis=0)
        self._at_edge += (along > self._halves - _FROM_EDGE).any(axis=1)
        self._at_centre += ((along > 0.3) & (along < _FROM_CENTRE)).any(axis=1)
        for piece in cover:
            self._shelter += _shelter(piece) * (self._progress(np.array([piece.centre]))[:, 0] > 0)

    def tilt(self, item: list[Piece], site: complex) -> float:
        """Return how much more shelter one half would have than the other, with an item added."""
        added = sum(_shelter(piece) for piece in item if piece.kind in COVER)
        shelter = self._shelter + added * (self._progress(np.array([site]))[:, 0] > 0)
        return float(abs(shelter[:2] - shelter[2:]).max())

    def fair(self) -> bool:
        served = self._gaps <= _SHORT_MOVE
        return bool(
            not self._stranded.any()
            and all(served[half].mean() >= _USUALLY for half in self._along >= 0)
            and self._at_edge.min() >= 2
            and self._at_centre.min() >= 1
            and self._shelter.min() >= _LEAST_SHARE * self._shelter.sum() / 2
        )

    def wants(self, crowded: Flags) -> Points:
        """Return uncrowded sites for more cover, the best first, and none near a better one."""
        inland = (self._halves - self._along).min(axis=0)
        need = np.minimum(self._gaps, 8) - np.maximum(2 - inland, 0) - 9 * crowded
        need += 3 * (self._along > self._halves - _FROM_EDGE)[self._at_edge < 2].sum(axis=0)
        need += 5 * (abs(self._along - 2) <= 1)[self._at_centre < 1].sum(axis=0)
        ways, stranded = np.nonzero(self._stranded)
        if ways.size:
            some = slice(None, None, 1 + ways.size // 16)
            moves = (self.points - self.points[stranded[some], None]) * _WAYS[
                ways[some], None
            ].conj()
            helped = _onward(moves, _LONG_MOVE - 1).sum(axis=0)
            need += 6 * helped / helped.max()
        sites = []
        for _ in range(3):
            sites.append(self.points[need.round(3).argmax()])
            need[abs(self.points - sites[-1]) < 5] = -np.inf
        return np.array(sites)

    def _progress(self, points: Points) -> Floats:
        """Return how far past the middle of the table some points are, going each way."""
        return np.asarray(((points - self._middle) * _WAYS.conj()[:, None]).real)


def _onward(moves: Points, longest: float) -> Flags:
    """Return which moves, turned so that forward is +x, gain ground and are not too long."""
    return (moves.real >= _GAIN) & (moves.real**2 + moves.imag**2 <= longest**2)


def _shelter(piece: Piece) -> float:
    """Return the square inches that a piece of cover shelters."""
    return piece.size * _LEE if piece.width else piece.size
