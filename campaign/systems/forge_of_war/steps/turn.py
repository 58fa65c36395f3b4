"""The turn: the initiative, and then activations until every unit has been tried."""

from collections.abc import Mapping
from typing import Literal

from campaign.kit import placing, planning, turns
from campaign.kit.asking import WhoStarts
from campaign.referee.step import Play
from campaign.systems.forge_of_war.battle import ACTIVATIONS, Battle
from campaign.systems.forge_of_war.rules import sight
from campaign.systems.forge_of_war.rules.values import D10
from campaign.systems.forge_of_war.steps.activation import Activate, Planning, leave_to_itself
from campaign.text import strong


class CarryOn(turns.CarryOn[Battle]):
    """Gives the next activation to whichever side has the initiative."""

    def begin_turn(self, play: Play[Battle]) -> None:
        battle = play.state
        battle.phase, battle.passed, battle.yielding = ACTIVATIONS, (), False
        waiting = [unit for unit in battle.units if battle.turn == 1 or not unit.position]
        placing.arrive(play, battle.turn)
        for unit in (unit for unit in waiting if unit.position):
            unit.concealed = bool(battle.ground.shelter(unit.at, unit.radius))
        _look_round(play)
        rolls = [(0, 0)]
        while rolls[-1][0] == rolls[-1][1]:
            rolls.append((play.dice().roll(D10), play.dice().roll(D10)))
        winner = battle.active = int(rolls[-1][1] > rolls[-1][0])
        rolled = ", then ".join(f"{roll[winner]} to {roll[1 - winner]}" for roll in rolls[1:])
        text = f"The roll for the initiative goes to {strong(battle.sides[winner].name)}: {rolled}."
        play.tell("initiative", text, side=winner)
        play.then(FirstOrSecond(side=winner))

    def planning(self) -> Planning:
        return Planning()

    def advance(self, play: Play[Battle]) -> None:
        battle = play.state
        _look_round(play)
        holder = battle.active or 0
        order = (1 - holder, holder) if battle.yielding else (holder, 1 - holder)
        side = next((side for side in order if battle.untried(side)), None)
        failed, battle.yielding = battle.yielding, False
        if side is None:
            turns.end_turn(play)
            return
        if side != holder and failed:
            play.tell("initiative-pass", f"The initiative passes to {battle.sides[side].name}.")
        battle.active = side
        if side in battle.passed:
            leave_to_itself(play, battle.untried(side)[0])
        else:
            play.then(Activate(side=side))


def _look_round(play: Play[Battle]) -> None:
    """End the close combats that are over, and reveal whoever has come into sight."""
    battle = play.state
    for unit in battle.units:
        unit.engaged = tuple(foe.id for foe in battle.foes(unit))
    for unit in battle.on_table:
        if unit.floor:
            unit.floor = min(unit.floor, battle.ground.upper_floors(unit.at))
        if unit.hidden and sight.is_seen(battle, unit):
            placing.reveal(play, unit)


class FirstOrSecond(WhoStarts[Battle]):
    """The side that wins the roll says who starts."""

    kind: Literal["initiative"] = "initiative"

    def apply(self, play: Play[Battle], orders: Mapping[int, str]) -> None:
        battle = play.state
        starter = battle.active = self.side if orders[self.side] == "first" else 1 - self.side
        if starter != self.side:
            play.tell("start", f"The first go is given to {battle.sides[starter].name}.")
        if battle.untried(starter):
            planning.invite(play, starter)
