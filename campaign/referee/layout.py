"""How a scenario file describes a table, in every rule system."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, Generic, Self, TypeVar

import numpy as np
import shapely
from pydantic import AfterValidator, BeforeValidator, Field, FiniteFloat, model_validator
from shapely import Polygon

from campaign import names
from campaign.model import Frozen
from campaign.referee.reading.schema import OrText
from campaign.refusal import Refused
from campaign.table import grid
from campaign.table.grid import Point
from campaign.table.terrain import Feature, Kind, Table
from campaign.text import quoted, tidy

#: Outlines are simplified to this many inches, which keeps sight quick to work out.
_TOLERANCE = 0.1
#: Sight and routes take longer with every corner on the table.
MOST_CORNERS = 4000
#: No point is further than this many inches from the table's corner, along either side.
_FARTHEST = 1000
_WIDTHS: dict[Kind, float] = {"fence": 0.2, "wall": 0.3, "high-wall": 0.4, "sandbags": 0.5}
_USUAL_WIDTH = 1.5
_HEIGHTS: dict[Kind, int] = {
    "light-woods": 2,
    "woods": 2,
    "dense-woods": 2,
    "foliage": 1,
    "high-wall": 1,
    "building": 1,
    "bunker": 1,
}


class Flaw(Refused, ValueError):
    """What a validator raises about a scenario. The reader of the file adds where it is."""


def _point(given: Any) -> Any:
    point = grid.square(given) if isinstance(given, str) else given
    if not (isinstance(point, list | tuple) and len(point) == 2):
        raise Flaw(
            f"{quoted(str(given))} is not a place.",
            'Write a square such as "M14", or inches such as [12.5, 13.5].',
        )
    return point


def _near(point: Point) -> Point:
    if max(map(abs, point)) > _FARTHEST:
        raise Flaw("It is far off the table.", "Give inches from the north-west corner.")
    return grid.rounded(point)


def _tidied(given: Any) -> Any:
    return tidy(given) if isinstance(given, str) else given


def _name(name: str) -> str:
    if not names.fold(name):
        raise Flaw("It has no letter or digit.", "Give it a name that players can type.")
    return name


Where = Annotated[
    tuple[FiniteFloat, FiniteFloat],
    BeforeValidator(_point),
    AfterValidator(_near),
    OrText("^ *[A-Za-z]+ *[0-9]+ *$"),
]
Name = Annotated[str, Field(max_length=32), BeforeValidator(_tidied), AfterValidator(_name)]
Prose = Annotated[str, Field(max_length=600), BeforeValidator(_tidied)]
Size = Annotated[float, Field(ge=0.1, le=144)]
#: An example is shown by editors, and in the refusal of a value that has the wrong shape.
Corners = Annotated[tuple[Where, Where], Field(examples=[["A1", "F4"]])]
Circle = Annotated[tuple[Where, Size], Field(examples=[["E5", 2.5]])]


def box(corners: tuple[Point, Point]) -> Polygon:
    """Return the rectangle that covers two corner squares and everything between them."""
    xs, ys = ([math.floor(corner[axis]) for corner in corners] for axis in (0, 1))
    return shapely.box(min(xs), min(ys), max(xs) + 1, max(ys) + 1)


def repeats(things: list[str]) -> list[str]:
    """Return each name that players could not tell from a later one in the list."""
    alike: dict[str, list[str]] = {}
    for name in things:
        alike.setdefault(names.fold(name), []).append(name)
    return [first for first, *others in alike.values() if others]


def repeated(things: list[str]) -> str | None:
    """Return a name that players could not tell from another in the list, if there is one."""
    return next(iter(repeats(things)), None)


class FeatureSpec(Frozen):
    """A feature, with exactly one of the four ways to give its shape."""

    name: Name
    kind: Kind
    box: Corners | None = None
    outline: Annotated[list[Where], Field(min_length=3, max_length=100)] | None = None
    line: Annotated[list[Where], Field(min_length=2, max_length=100)] | None = None
    #: Overlapping circles, each a centre and a radius.
    circles: Annotated[list[Circle], Field(min_length=1, max_length=20)] | None = None
    width: Size | None = None
    #: Rounds the corners of a line.
    curved: bool = False
    level: Annotated[int, Field(ge=0, le=9)] | None = None
    height: Annotated[int, Field(ge=0, le=9)] | None = None

    @model_validator(mode="after")
    def _has_one_sound_shape(self) -> Self:
        if [self.box, self.outline, self.line, self.circles].count(None) != 3:
            raise Flaw("It needs one shape.", "Give exactly one of box, outline, line and circles.")
        if not self.line and (self.width or self.curved):
            raise Flaw("Only a line can have a width or be curved.", "Leave that out.")
        shape = self.feature().shape
        if not (isinstance(shape, Polygon) and shape.is_valid and shape.area):
            raise Flaw(
                "Its shape crosses itself or covers no ground.",
                "Give its points in order, each in a different place.",
            )
        return self

    def feature(self, ground: int = 0) -> Feature:
        """Return the feature, standing on ground of this level unless it gives its own."""
        return Feature(
            name=self.name,
            kind=self.kind,
            points=self.points,
            width=(self.width or _WIDTHS.get(self.kind, _USUAL_WIDTH)) if self.line else 0,
            level=(1 if self.kind == "hill" else ground) if self.level is None else self.level,
            height=_HEIGHTS.get(self.kind, 0) if self.height is None else self.height,
        )

    @cached_property
    def points(self) -> tuple[Point, ...]:
        """The corners of its area, or the points along its line."""
        return tuple(grid.rounded((x, y)) for x, y in self._traced())

    def _traced(self) -> Any:
        if self.line:
            return _curved(self.line) if self.curved else self.line
        if self.box:
            return box(self.box).exterior.coords[:-1]
        if self.circles:
            return _blob(self.circles)
        return self.outline


Spec = TypeVar("Spec", bound=FeatureSpec)


class TableSpec(Frozen, Generic[Spec]):
    """A table's size in inches, and its features."""

    width: Annotated[int, Field(ge=12, le=144)]
    depth: Annotated[int, Field(ge=12, le=144)]
    features: Annotated[list[Spec], Field(max_length=500)] = []

    @model_validator(mode="after")
    def _is_simple_enough(self) -> Self:
        shapes = [spec.feature().shape for spec in self.features]
        if (corners := sum(shapely.get_num_coordinates(shapes) - 1)) > MOST_CORNERS:
            raise Flaw(
                f"The features have {corners} corners in all, and the most is {MOST_CORNERS}.",
                "Use fewer features, or simpler shapes.",
            )
        return self

    def mistakes(self) -> Iterator[Refused]:
        """Yield the features that are off the table, or that players could not name."""
        for name in repeats([feature.name for feature in self.features]):
            yield Refused(f"Two features are called {quoted(name)}.", "Give each its own name.")
        bare = Table(width=self.width, depth=self.depth)
        for spec in self.features:
            if not (spec.feature().shape & bare.area).area:
                yield self.off_the_table(f"The feature {quoted(spec.name)}")
            if (square := grid.square(spec.name)) and bare.holds(square):
                yield Refused(
                    f"{quoted(spec.name)} is the name of a square.", "Rename the feature."
                )

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] < self.width and 0 <= point[1] < self.depth

    def off_the_table(self, what: str) -> Flaw:
        corner = grid.reference((self.width - 1, self.depth - 1))
        return Flaw(f"{what} is off the table.", f"Move it to between A1 and {corner}.")

    def table(self) -> Table:
        hills = [spec.feature() for spec in self.features if spec.kind == "hill"]
        slopes = shapely.STRtree([hill.shape for hill in hills])

        def ground(spec: Spec) -> int:
            middle = spec.feature().shape.point_on_surface()
            return max((hills[i].level for i in slopes.query(middle, "covered_by")), default=0)

        features = tuple(spec.feature(ground(spec)) for spec in self.features)
        return Table(width=self.width, depth=self.depth, features=features)


def _blob(circles: list[tuple[Point, float]]) -> Any:
    """Return the outline of some circles, with the notches between them smoothed.

    Simplifying depends on the way a shape faces. It is always done facing the same way, so that
    twin features on a symmetrical table are exactly alike.
    """
    centres = np.array([centre for centre, _ in circles])
    offsets = (centres - centres[0]).round(3)
    way = 1 if offsets.tolist() >= (-offsets).tolist() else -1
    discs = shapely.buffer(shapely.points(offsets * way), [r for _, r in circles], quad_segs=16)
    area = shapely.union_all(discs).buffer(1).buffer(-1).simplify(_TOLERANCE)
    if not isinstance(area, Polygon):
        raise Flaw("Its circles do not overlap.", "Move them together, or make two features.")
    return shapely.get_coordinates(area.exterior)[:-1] * way + centres[0]


def _curved(line: list[Point]) -> Any:
    """Round a line's corners by cutting each one twice, keeping its ends where they are."""
    for _ in range(2):
        cuts = [
            (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
            for a, b in pairwise(line)
            for share in (0.25, 0.75)
        ]
        line = [line[0], *cuts, line[-1]]
    # Each half is simplified from its own end, so that a symmetrical line stays so.
    half = len(line) // 2
    first, last = shapely.simplify(
        shapely.linestrings([line[:half], line[::-1][:half]]), _TOLERANCE / 2
    )
    return [*first.coords, *last.coords[::-1]]
