"""How a scenario file describes a table, in every rule system."""

from collections import Counter
from itertools import pairwise
from typing import Annotated, Any, Generic, Self, TypeVar

import shapely
from pydantic import AfterValidator, BeforeValidator, Field, FiniteFloat, model_validator
from shapely import Polygon

from campaign import names
from campaign.model import Frozen
from campaign.table import grid
from campaign.table.grid import Point
from campaign.table.terrain import Feature, Kind, Table
from campaign.text import tidy

#: Outlines are simplified to this many inches, which keeps sight quick to work out.
_TOLERANCE = 0.1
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


def _point(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    point = grid.square(given)
    if point is None:
        raise ValueError('write a square such as "M14", or inches such as [12.5, 13.5]')
    return point


def _name(given: str) -> str:
    name = tidy(given)
    if not names.fold(name):
        raise ValueError("a name needs a letter or a digit")
    return name


Where = Annotated[tuple[FiniteFloat, FiniteFloat], BeforeValidator(_point)]
Name = Annotated[str, Field(max_length=32), AfterValidator(_name)]
Prose = Annotated[str, Field(max_length=600), AfterValidator(tidy)]
Size = Annotated[float, Field(ge=0.1, le=144)]


def box(corners: tuple[Point, Point]) -> Polygon:
    """Return the rectangle that covers two corner squares and everything between them."""
    xs, ys = ([int(corner[axis]) for corner in corners] for axis in (0, 1))
    return shapely.box(min(xs), min(ys), max(xs) + 1, max(ys) + 1)


def repeated(things: list[str]) -> str | None:
    """Return a name that players could not tell from another in the list, if there is one."""
    counts = Counter(map(names.fold, things))
    return next((name for name in things if counts[names.fold(name)] > 1), None)


class FeatureSpec(Frozen):
    """A feature, with exactly one of the four ways to give its shape."""

    name: Name
    kind: Kind
    box: tuple[Where, Where] | None = None
    outline: Annotated[list[Where], Field(min_length=3, max_length=100)] | None = None
    line: Annotated[list[Where], Field(min_length=2, max_length=100)] | None = None
    #: Overlapping circles, each a centre and a radius.
    circles: Annotated[list[tuple[Where, Size]], Field(min_length=1, max_length=20)] | None = None
    width: Size | None = None
    #: Rounds the corners of a line.
    curved: bool = False
    level: Annotated[int, Field(ge=0, le=9)] | None = None
    height: Annotated[int, Field(ge=0, le=9)] | None = None

    @model_validator(mode="after")
    def _has_one_sound_shape(self) -> Self:
        if [self.box, self.outline, self.line, self.circles].count(None) != 3:
            raise ValueError("give exactly one of box, outline, line and circles")
        shape = self.feature().shape
        if not (isinstance(shape, Polygon) and shape.is_valid and shape.area):
            raise ValueError("its shape must cover some ground and not cross itself")
        return self

    def feature(self, ground: int = 0) -> Feature:
        """Return the feature, standing on ground of this level unless it gives its own."""
        return Feature(
            name=self.name,
            kind=self.kind,
            points=tuple(grid.rounded((x, y)) for x, y in self._points()),
            width=(self.width or _WIDTHS.get(self.kind, _USUAL_WIDTH)) if self.line else 0,
            level=(1 if self.kind == "hill" else ground) if self.level is None else self.level,
            height=_HEIGHTS.get(self.kind, 0) if self.height is None else self.height,
        )

    def _points(self) -> Any:
        if self.line:
            return _curved(self.line) if self.curved else self.line
        if self.box:
            return box(self.box).exterior.coords[:-1]
        if self.circles:
            area = shapely.union_all([shapely.Point(at).buffer(r) for at, r in self.circles])
            area = area.buffer(1).buffer(-1).simplify(_TOLERANCE)
            if not isinstance(area, Polygon):
                raise ValueError("its circles must overlap")
            return area.exterior.coords[:-1]
        return self.outline


Spec = TypeVar("Spec", bound=FeatureSpec)


class TableSpec(Frozen, Generic[Spec]):
    """A table's size in inches, and its features."""

    width: Annotated[int, Field(ge=12, le=144)]
    depth: Annotated[int, Field(ge=12, le=144)]
    features: Annotated[list[Spec], Field(max_length=500)] = []

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        if name := repeated([feature.name for feature in self.features]):
            raise ValueError(f"two features are called {name}; give each its own name")
        return self

    def table(self) -> Table:
        hills = [spec.feature() for spec in self.features if spec.kind == "hill"]

        def ground(spec: Spec) -> int:
            middle = spec.feature().shape.point_on_surface()
            return max((hill.level for hill in hills if hill.shape.covers(middle)), default=0)

        features = tuple(spec.feature(ground(spec)) for spec in self.features)
        return Table(width=self.width, depth=self.depth, features=features)


def _curved(line: list[Point]) -> Any:
    """Round a line's corners by cutting each one twice, keeping its ends where they are."""
    for _ in range(2):
        cuts = [
            (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
            for a, b in pairwise(line)
            for share in (0.25, 0.75)
        ]
        line = [line[0], *cuts, line[-1]]
    return shapely.LineString(line).simplify(_TOLERANCE / 2).coords
