"""What earns Victory Points. A scenario file gives objectives in just this form."""

from typing import Annotated, Literal

import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from campaign.model import Frozen
from campaign.referee.layout import Name, Where
from campaign.table.grid import Point
from campaign.table.terrain import Edge, Table


class _Objective(Frozen):
    points: Annotated[int, Field(ge=-100, le=100)]
    #: The side that can score it. With none named, either can.
    side: Name | None = None


class Site(_Objective):
    """An objective at a place: the feature of that name, or else the point given."""

    name: Name
    at: Where | None = None
    within: Annotated[float, Field(ge=0, le=24)] = 2

    def shape(self, table: Table) -> BaseGeometry:
        return shapely.Point(self.at) if self.at else table.feature(self.name).shape

    def centre(self, table: Table) -> Point:
        centre = self.shape(table).centroid
        return (centre.x, centre.y)


class Hold(Site):
    """Have a unit there that can fight, when the enemy has none."""

    kind: Literal["hold"]
    scored: Literal["at-the-end", "each-turn"] = "at-the-end"


class Reach(Site):
    """Get a unit there, once."""

    kind: Literal["reach"]


class Landmark(Site):
    """A place that scores only through a mission."""

    kind: Literal["landmark"]


class Exit(_Objective):
    """Leave the table by an edge. Scored for each soldier who does."""

    kind: Literal["exit"]
    edge: Edge


class Escort(_Objective):
    """Bring the side's civilians to its edge or an aid post. Scored for each."""

    kind: Literal["escort"]


class Casualty(_Objective):
    """Scored for each enemy who has met this fate."""

    kind: Literal["casualty"]
    fate: Literal["dead", "serious", "captured"]


#: A Hot Spot neutralized, a mob dispersed or swayed, or a civilian hit.
Deed = Literal["hot-spot", "dispersed", "swayed", "civilian"]


class Feat(_Objective):
    """Scored each time that the side does this, or for civilians each time that the enemy does."""

    kind: Literal["feat"]
    deed: Deed


Objective = Annotated[
    Hold | Reach | Landmark | Exit | Escort | Casualty | Feat, Field(discriminator="kind")
]
