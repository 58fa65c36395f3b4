"""What a campaign needs to know of a battle, whether it was fought here or on a real table."""

from typing import Annotated, Literal

from pydantic import Field

from campaign.model import Frozen
from campaign.referee.layout import Name, Prose

#: The three in the middle are the seriously wounded, by where the battle's end found them.
Fate = Literal["light", "evacuated", "accompanied", "straggler", "dead", "captured"]
#: A team hurt the enemy, came under attack, or left its casualties behind.
Deed = Literal["hurt", "engaged", "abandoned"]
Margin = Literal["draw", "marginal", "victory", "decisive"]

Count = Annotated[int, Field(ge=0, le=999)]
Points = Annotated[int, Field(ge=-99_999, le=99_999)]


class Loss(Frozen):
    """One casualty."""

    #: Its place on the roster. Attached troops have none.
    soldier: str = ""
    name: Name
    officer: bool = False
    fate: Fate


class Tally(Frozen):
    """How the battle went for one side."""

    achieved: bool = False
    losses: tuple[Loss, ...] = ()
    momentum_left: Count = 0
    #: Everyone on the roster who fought, and each of their teams with what it did.
    fighters: tuple[str, ...] = ()
    teams: dict[str, tuple[Deed, ...]] = {}
    #: The side's own vehicles.
    disabled: Count = 0
    destroyed: Count = 0
    dispersed: Count = 0
    swayed: Count = 0
    leaders_killed: Count = 0
    #: Points from the scenario, from cards and from the referee, by what they are for.
    other: dict[Prose, Points] = {}


class Result(Frozen):
    """Everything that the score and the after-action sequence are worked out from."""

    sides: tuple[Tally, Tally]
    insurgent: Literal[0, 1] | None = None
    civilian_casualties: Count = 0
    #: It was scored by missions, and not by a scenario's own objectives.
    by_missions: bool = True
    #: The winner whatever the points say, as when the other side concedes.
    decree: Literal[0, 1, "draw"] | None = None
