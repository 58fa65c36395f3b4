"""The step that drives a battle. It is always at the bottom of the stack."""

from abc import abstractmethod
from typing import Any, Generic, Literal

from campaign.kit import placing, scoring
from campaign.kit.battle import SET_UP, START, B
from campaign.kit.plans import Plan
from campaign.referee.step import Ask, Play, Step

CARRY_ON = "carry-on"


class CarryOn(Step[B], Generic[B]):
    """Looks at the battle, and pushes whatever is to be done next.

    It keeps nothing itself, so a referee can drop the steps above it and the game still goes on.
    """

    kind: Literal["carry-on"] = "carry-on"

    @abstractmethod
    def begin_turn(self, play: Play[B]) -> None:
        """Open a turn whose units have been refreshed, and set its first phase."""

    @abstractmethod
    def advance(self, play: Play[B]) -> None:
        """Push the next steps or change the phase. When all is done, call `end_turn`."""

    @abstractmethod
    def planning(self) -> Ask[B, Any]:
        """Return the step in which the sides that have been invited to plan the turn."""

    def run(self, play: Play[B]) -> None:
        battle = play.state
        placing.clear_the_fallen(battle)
        scoring.award(play)
        if scoring.is_decided(battle) or (battle.phase == START and battle.turn >= battle.turns):
            scoring.finish(play)
            return
        play.then(self)
        if battle.phase in (SET_UP, START):
            _turn_over(battle)
            self.begin_turn(play)
        elif battle.planners:
            play.then(self.planning())
        else:
            self.advance(play)


def end_turn(play: Play[Any]) -> None:
    """Score a turn. The next then begins, unless it was the last."""
    scoring.score_the_turn(play)
    play.state.phase = START


def _turn_over(battle: B) -> None:
    battle.turn += 1
    battle.phase, battle.active, battle.planners, battle.blasts = START, None, (), []
    for side in battle.sides:
        side.plan = Plan()
    for unit in battle.units:
        unit.refresh()
