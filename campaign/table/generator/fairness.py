"""Whether a table's cover serves a side from any edge, and where it falls short."""

import numpy as np
import shapely

from campaign.table.generator.pieces import COVER, STRONGPOINTS, Piece, Points, corners, lattice

#: Cover is within a short move of this share of each half of the table.
_SHORT_MOVE, _USUALLY = 6, 0.93
#: From every square, cover at least so many inches further on is within a long move.
_GAIN, _LONG_MOVE = 2, 12
#: Forces deploy within so many inches of an edge, or of a centre line. Each has some to spare.
_FROM_EDGE, _FROM_CENTRE = 4.5, 2.6
#: No half of the table has less than this share of the ground that strongpoints cover.
_LEAST_SHARE = 0.42

_WAYS = np.array([1, 1j, -1, -1j])


class Coverage:
    """How near cover is to every inch of a table. Rows stand for the four ways to advance."""

    def __init__(self, width: int, depth: int) -> None:
        self.points = lattice(width, depth, 1)
        self._middle = complex(width, depth) / 2
        self._halves = np.array([width, depth] * 2)[:, None] / 2
        self._along = self._progress(self.points)
        self._gaps = np.full(len(self.points), np.inf)
        self._stranded = self._along < self._halves - _LONG_MOVE
        self._at_edge = np.zeros(4, dtype=int)
        self._at_centre = np.zeros(4, dtype=int)
        self._areas = np.zeros(4)

    def add(self, item: list[Piece]) -> None:
        cover = [piece for piece in item if piece.kind in COVER]
        rim = corners(shapely.segmentize([piece.shape for piece in cover], 1.5))
        along = self._progress(rim)
        near = np.flatnonzero(abs(self.points - rim.mean()) < _LONG_MOVE + 4)
        spans = abs(self.points[near] - rim[:, None])
        self._gaps[near] = np.minimum(self._gaps[near], spans.min(axis=0))
        onward = along[:, :, None] >= self._along[:, None, near] + _GAIN
        self._stranded[:, near] &= ~(onward & (spans <= _LONG_MOVE)).any(axis=1)
        self._at_edge += (along > self._halves - _FROM_EDGE).any(axis=1)
        self._at_centre += ((along > 0.3) & (along < _FROM_CENTRE)).any(axis=1)
        for piece in cover:
            if piece.kind in STRONGPOINTS:
                self._areas += (
                    piece.shape.area * (self._progress(np.array([piece.centre])) > 0).T[0]
                )

    def fair(self) -> bool:
        served = self._gaps <= _SHORT_MOVE
        return bool(
            not self._stranded.any()
            and all(served[half].mean() >= _USUALLY for half in self._along >= 0)
            and self._at_edge.min() >= 2
            and self._at_centre.min() >= 1
            and self._areas.min() >= _LEAST_SHARE * self._areas.sum() / 2
        )

    def wants(self) -> Points:
        """Return sites for more cover, the best first, and none near a better one."""
        inland = (self._halves - self._along).min(axis=0)
        need = np.minimum(self._gaps, 8) - np.maximum(2 - inland, 0) - 9 * (self._gaps < 3)
        need += 3 * (self._along > self._halves - _FROM_EDGE)[self._at_edge < 2].sum(axis=0)
        need += 3 * (abs(self._along - 2) <= 1)[self._at_centre < 1].sum(axis=0)
        ways, stranded = np.nonzero(self._stranded)
        if ways.size:
            some = slice(None, None, 1 + ways.size // 40)
            moves = (self.points - self.points[stranded[some], None]) / _WAYS[ways[some], None]
            helped = ((moves.real > _GAIN) & (abs(moves) < _LONG_MOVE - 1)).sum(axis=0)
            need += 6 * helped / helped.max()
        sites = []
        for _ in range(3):
            sites.append(self.points[need.round(3).argmax()])
            need[abs(self.points - sites[-1]) < 5] = -np.inf
        return np.array(sites)

    def _progress(self, points: Points) -> np.ndarray:
        """Return how far past the middle of the table some points are, going each way."""
        return np.asarray(((points - self._middle) * _WAYS.conj()[:, None]).real)
