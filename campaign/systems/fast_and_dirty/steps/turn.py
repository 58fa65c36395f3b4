"""The turn: the initiative, and then one unit of each side at a time."""

from collections.abc import Mapping
from typing import Literal

from campaign.kit import placing, planning, turns
from campaign.kit.asking import WhoStarts
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import ACTIVATIONS, CLOSING, OPENING, Battle
from campaign.systems.fast_and_dirty.cases import Case, Initiative, Setting
from campaign.systems.fast_and_dirty.orders import Order
from campaign.systems.fast_and_dirty.ratings import total
from campaign.systems.fast_and_dirty.rules import morale
from campaign.systems.fast_and_dirty.steps import acting, activation
from campaign.systems.fast_and_dirty.steps.activation import Activate, Planning
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.text import strong


class CarryOn(turns.CarryOn[Battle]):
    """Gives each side a go in turn, until every unit has had its activation."""

    def begin_turn(self, play: Play[Battle]) -> None:
        battle = play.state
        battle.phase, battle.passed, battle.called, battle.seized = OPENING, (), (), None
        if battle.turn == 1:
            points.BATTLE_BEGINS(play, Setting(battle))
        placing.arrive(play, battle.turn)
        points.TURN_BEGINS(play, Setting(battle))

    def planning(self) -> Planning:
        return Planning()

    def advance(self, play: Play[Battle]) -> None:
        battle = play.state
        points.LOOK_ROUND(play, Setting(battle))
        if points.UNSETTLED(Setting(battle)):
            return
        for unit in battle.units:
            unit.settle()
            unit.broken = not unit.fate and morale.broken(battle, unit)
        if battle.phase == OPENING:
            _open(play)
        elif battle.phase == CLOSING:
            turns.end_turn(play)
        else:
            _next_go(play)


def _open(play: Play[Battle]) -> None:
    battle = play.state
    if not points.TURN_OPENED(play, Setting(battle), False):
        first, second = d6(play, 2)
        bonus = [
            points.INITIATIVE(Case(battle, next(u for u in battle.units if u.side == side)))
            for side in (0, 1)
        ]
        scores = [first + total(bonus[0]), second + total(bonus[1])]
        rolls = [
            " ".join([str(die), *map(str, added)])
            for die, added in zip((first, second), bonus, strict=True)
        ]
        winner = int(scores[1] > scores[0])
        won = f"The initiative goes to {strong(battle.sides[winner].name)}"
        head = "The roll for the initiative is tied" if scores[0] == scores[1] else won
        text = f"{head}: {rolls[winner]} to {rolls[1 - winner]}."
        play.tell("initiative", text, brief=text * (scores[0] != scores[1]), side=winner)
        void = points.INITIATIVE_VOID(play, Initiative(battle, (first, second)), False)
        if void or scores[0] == scores[1]:
            return
        battle.up = winner
        play.then(FirstOrSecond(side=winner))
    battle.phase = ACTIVATIONS
    planning.invite(play, 0, 1)


def _next_go(play: Play[Battle]) -> None:
    battle = play.state
    if not any(activation.ready(battle, side) for side in (0, 1)):
        battle.called = ()
    if not battle.called and points.NEXT_GO(play, Setting(battle), False):
        return
    first = battle.up if battle.seized is None else battle.seized
    side = next((side for side in (first, 1 - first) if activation.ready(battle, side)), None)
    if side is None:
        _close(play)
    elif side in battle.passed:
        battle.active = side
        activation.leave_to_itself(play, activation.ready(battle, side)[0])
    else:
        battle.active = side
        play.then(Activate(side=side))


def _close(play: Play[Battle]) -> None:
    """A unit that was held back, and saw nothing to fire at, still has its morale to test."""
    battle = play.state
    if unit := next((unit for unit in battle.on_table if unit.held_back), None):
        battle.active = unit.side
        acting.activate(play, unit, Order("hold"))
        unit.goes = 0
    else:
        battle.phase, battle.active = CLOSING, None
        points.TURN_ENDS(play, Setting(battle))


class FirstOrSecond(WhoStarts[Battle]):
    """The side that wins the roll says who starts."""

    kind: Literal["initiative"] = "initiative"

    def apply(self, play: Play[Battle], orders: Mapping[int, str]) -> None:
        battle = play.state
        if orders[self.side] == "second":
            battle.up = 1 - self.side
            play.tell("start", f"The first go is given to {battle.sides[battle.up].name}.")
