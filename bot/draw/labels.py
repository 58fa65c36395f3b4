"""What is to be written on the map, and the places that each label could take."""

import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString

from bot.draw import palette
from bot.draw.decal import Decal
from bot.draw.paint import Box, Floats
from bot.draw.palette import Colour
from campaign.table.grid import Point

BELOW, ABOVE, RIGHT, LEFT = (0, 1), (0, -1), (1, 0), (-1, 0)

#: What a place costs, and where the label's centre would be.
Spot = tuple[float, float, float]

#: A leader line ends this far inside its label.
CORE = 8

_SPOT = struct.Struct("3e")
#: The bytes that a label and a form take in memory, apart from their spots and shapes.
_LABEL_BYTES, _FORM_BYTES = 500, 600


@dataclass(frozen=True, slots=True)
class Spots:
    """Spots packed small, the cheapest first. Only those that are looked at are unpacked."""

    packed: bytes

    @classmethod
    def of(cls, centres: Floats, costs: Floats, most: int | None = None) -> Self:
        best = np.argsort(costs, kind="stable")[:most]
        return cls(np.column_stack([costs, centres])[best].astype(np.float16).tobytes())

    def __iter__(self) -> Iterator[Spot]:
        return _SPOT.iter_unpack(self.packed)


@dataclass(frozen=True, slots=True)
class Form:
    """One way to show a label, with the spots where it could go, the cheapest first."""

    size: tuple[int, int]
    #: Called only if this form is chosen.
    sprite: Callable[[], Decal]
    spots: Iterable[Spot]

    @classmethod
    def of(cls, sprite: Decal, spots: Iterable[Spot]) -> Self:
        return cls(sprite.size, lambda: sprite, spots)

    @property
    def least_cost(self) -> float:
        return next(iter(self.spots))[0]


@dataclass(frozen=True, slots=True)
class Label:
    """Something to be written on the map. Its shapes are WKB, as threads cannot share geometry."""

    text: str
    forms: Sequence[Form]
    #: What a leader line would point at, how far from there it would start, and its colour.
    anchor: Point
    reach: float = 0
    colour: Colour = palette.INK
    #: An area that a leader line may point at any part of, in place of the anchor.
    subject: bytes = b""
    #: Other things that it would be taken to name, if its leader line put it on them.
    rivals: tuple[bytes, ...] = ()

    @property
    def weight(self) -> int:
        """About how many bytes it takes. Its own outline is counted once, for all its rivals."""
        spots = sum(_FORM_BYTES + _SPOT.size * len(list(form.spots)) for form in self.forms)
        return _LABEL_BYTES + spots + 2 * len(self.subject) + 8 * len(self.rivals)

    def leaders(self, boxes: Floats) -> NDArray[np.object_]:
        """Return the leader line that it would have in each of some boxes."""
        subject = shapely.from_wkb(self.subject) if self.subject else shapely.points(self.anchor)
        cores = shapely.box(*(boxes + np.array([CORE, CORE, -CORE, -CORE])).T)
        return np.asarray(shapely.shortest_line(subject, cores))


@dataclass(frozen=True)
class Placed:
    """A label that has found its place."""

    label: Label
    sprite: Decal
    box: Box
    on_leader: bool

    @property
    def centre(self) -> Point:
        left, top, right, bottom = self.box
        return ((left + right) / 2, (top + bottom) / 2)

    @cached_property
    def leader(self) -> LineString:
        """The shortest line from what is labelled to the label."""
        line: LineString = self.label.leaders(np.array([self.box]))[0]
        return line


@dataclass(slots=True)
class _Ring:
    """Spots around a point, each dearer than the last. Only those looked at are worked out."""

    centre: Point
    reach: Point
    headings: Sequence[Point]
    cost: float

    def __iter__(self) -> Iterator[Spot]:
        (x, y), (across, down) = self.centre, self.reach
        for index, (dx, dy) in enumerate(self.headings):
            yield (self.cost + 7 * index, x + dx * across, y + dy * down)


def beside(sprite: Decal, box: Box, headings: Sequence[Point], cost: float = 0) -> Form:
    """Return a form that touches a box, trying each heading in turn."""
    left, top, right, bottom = box
    centre = ((left + right) / 2, (top + bottom) / 2)
    reach = ((right - left + sprite.width) / 2 + 1, (bottom - top + sprite.height) / 2 + 1)
    return Form.of(sprite, _Ring(centre, reach, headings, cost))


@cache
def around(*sides: Point) -> tuple[Point, ...]:
    """Return headings for `beside`: the middle of each side, and then off-centre on each."""
    slides = (0, 0.3, -0.3, 0.6, -0.6)
    return tuple((x or slide, y or slide) for slide in slides for x, y in sides)
