"""What a scenario can change: the book's options, and the numbers that our copy does not give."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from campaign.model import Frozen
from campaign.referee.layout import Flaw

Count = Annotated[int, Field(ge=0, le=99)]
Inches = Annotated[float, Field(ge=0, le=12)]
Degrees = Annotated[int, Field(ge=0, le=360)]
Radius = Annotated[float, Field(ge=0.25, le=1.5)]
Chits = Annotated[int, Field(ge=1, le=5)]

_FEWEST_CHITS = 10


class Pot(Frozen):
    """The damage chits. Each colour gives how many it has of the values 0, 1, 2 and 3."""

    red: tuple[Count, Count, Count, Count] = (5, 20, 15, 10)
    yellow: tuple[Count, Count, Count, Count] = (3, 10, 7, 5)
    green: tuple[Count, Count, Count, Count] = (3, 10, 7, 5)
    boom: Count = 5
    mobility: Count = 7
    target_down: Count = 5
    firer_down: Count = 2

    @model_validator(mode="after")
    def _has_enough(self) -> Self:
        if sum(self.red + self.yellow + self.green) < _FEWEST_CHITS:
            raise Flaw("It has too few numbered chits.", f"Put in at least {_FEWEST_CHITS}.")
        return self


class Options(Frozen):
    """The book's optional rules."""

    #: A die says who starts each turn.
    random_start: bool = False


class House(Frozen):
    """Values from a second-hand account of the printed book, and then Sitrep's own."""

    pot: Pot = Pot()
    #: How many objective markers are worth 1, 2 and 3.
    objective_markers: tuple[Count, Count, Count] = (7, 4, 3)
    #: How many command markers of each quality have a leader of grade 1, 2 and 3.
    green_markers: tuple[Count, Count, Count] = (5, 8, 5)
    regular_markers: tuple[Count, Count, Count] = (9, 12, 9)
    veteran_markers: tuple[Count, Count, Count] = (5, 8, 5)
    sight: Annotated[int, Field(ge=1, le=200)] = 60
    limited_arc: Degrees = 180
    fixed_arc: Degrees = 30
    #: What a vehicle with backup systems needs on a D6 to repair them.
    backup_repair: Annotated[int, Field(ge=1, le=6)] = 3
    #: A crew leaves a vehicle that is immobilised or has its systems down on this or less.
    bail_out: Annotated[int, Field(ge=0, le=6)] = 0
    #: Assault teams can join a firefight.
    assault_teams_shoot: bool = False
    #: The threat level of coming under air defence, and the chits of each grade of ADS.
    air_defence_threat: Annotated[int, Field(ge=0, le=6)] = 1
    air_defence_chits: tuple[Chits, Chits, Chits] = (2, 3, 4)

    vehicle_radius: Radius = 0.5
    troops_radius: Radius = 1.0
    #: The gap that a formation leaves between its tokens.
    spacing: Annotated[float, Field(ge=0.25, le=3)] = 1.0
    front_arc: Degrees = 90
    wood_edge: Annotated[float, Field(ge=1, le=6)] = 1.0
    #: A whole move buys at least this much passable ground.
    least_move: Inches = 1.0
    objective_radius: Inches = 0.5
    #: A hidden marker is turned over by an enemy this near, even one that cannot see it.
    stumble: Inches = 2.0
    #: The gap across which an element takes part in a close assault.
    assault_support: Annotated[float, Field(ge=2, le=12)] = 4.0
    #: The gap across which a carrier can put troops down on ground that will bear them.
    landing: Inches = 2.0
