"""Features that have no name yet. Points are complex numbers, so that a product turns them."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from campaign.table.survey import Floats
from campaign.table.terrain import Feature, Kind

Points = NDArray[np.complex128]

#: Cover that a unit can stand in, and that can thus be an objective.
STRONGPOINTS: frozenset[Kind] = frozenset({"building", "bunker", "woods", "dense-woods"})
COVER: frozenset[Kind] = STRONGPOINTS | {"wall", "high-wall", "sandbags", "trench"}


@dataclass(frozen=True, eq=False)
class Piece:
    """An area, or a line if it has a width."""

    kind: Kind
    #: What it is, as far as its name goes: a building may be a "house" or a "shed".
    role: str
    points: Points
    width: float = 0
    height: int | None = None

    @cached_property
    def shape(self) -> shapely.Polygon:
        points = tuple(map(tuple, pairs(self.points).tolist()))
        return Feature(name=self.role, kind=self.kind, points=points, width=self.width).shape

    @cached_property
    def sides(self) -> list[tuple[complex, complex]]:
        points = self.points.tolist()
        return list(pairwise(points if self.width else [*points, points[0]]))

    @cached_property
    def size(self) -> float:
        """The length of a line, or the square inches of an area."""
        return abs(sum(self._weights))

    @cached_property
    def centre(self) -> complex:
        moment = sum((a + b) * w for (a, b), w in zip(self.sides, self._weights, strict=True))
        return moment / sum(self._weights) / (2 if self.width else 3)

    @cached_property
    def _weights(self) -> list[float]:
        """Each side's length, or the signed area of the triangle that it makes with the origin."""
        return [abs(b - a) if self.width else (a.conjugate() * b).imag / 2 for a, b in self.sides]

    def moved(self, to: complex, turn: complex = 1) -> "Piece":
        """Return the piece turned about the origin, and then carried from there to a point."""
        return replace(self, points=(self.points * turn + to).round(2))

    def entry(self, name: str) -> dict[str, Any]:
        """Return the piece as a scenario file lists it."""
        points = pairs(self.points).round(2).tolist()
        shape = {"line": points, "width": self.width} if self.width else {"outline": points}
        height = {"height": self.height} if self.height else {}
        return {"name": name, "kind": self.kind, **shape, **height}


def pairs(points: Points) -> Floats:
    """Return points as x and y."""
    return points.astype(np.complex128)[..., None].view(np.float64)


def corners(shape: Any) -> Points:
    """Return the points of a shape, or of several."""
    return np.asarray(shapely.get_coordinates(shape) @ np.array([1, 1j]))


def lattice(width: int, depth: int, step: float) -> Points:
    """Return the centres of the squares of a grid that covers a table, about a step apart."""
    counts = ((side, round(side / step)) for side in (width, depth))
    xs, ys = ((np.arange(count) + 0.5) * side / count for side, count in counts)
    return np.asarray((xs[:, None] + 1j * ys).ravel())
