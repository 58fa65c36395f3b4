"""The five phases of a turn."""

from collections.abc import Mapping
from typing import Literal

from pydantic import JsonValue

from campaign.kit import placing, planning, scoring, turns
from campaign.kit.battle import START
from campaign.systems.platoon_scale.battle import (
    COMBAT,
    END,
    INITIATIVE,
    MOVEMENT,
    SHOOTING,
    Battle,
    Play,
)
from campaign.systems.platoon_scale.rules import morale, movement, terrain
from campaign.systems.platoon_scale.steps import fighting, harm
from campaign.systems.platoon_scale.steps.asking import Next, Stance
from campaign.systems.platoon_scale.steps.commands import Fire, Move, Planning
from campaign.systems.platoon_scale.steps.morale import Flee, rallies
from campaign.systems.platoon_scale.steps.valorous import Valorous, declared
from campaign.table import places
from campaign.text import strong


class CarryOn(turns.CarryOn[Battle]):
    """Works through a turn, by the parts of it that the battle has noted as played."""

    def begin_turn(self, play: Play) -> None:
        battle, names = play.state, [side.name for side in play.state.sides]
        battle.phase, battle.played, battle.throw, battle.untold = INITIATIVE, [], None, []
        penalties = [morale.troubled(u for u in battle.units if u.side == side) for side in (0, 1)]
        battle.first, rolls = morale.roll_off(play.dice(), names, penalties)
        won = f"{strong(names[battle.first])} has the initiative."
        play.tell("initiative", f"{rolls}. {won}", brief=won, side=battle.first)
        for unit in battle.units:
            unit.shaken = False
        _open(battle, MOVEMENT)
        battle.active = battle.at_table = battle.first
        planning.invite(play, battle.first)
        play.then(*_rallies(battle, battle.first))

    def planning(self) -> Planning:
        return Planning()

    def advance(self, play: Play) -> None:
        battle = play.state
        if battle.phase == END:
            battle.phase = START
        elif _first_time(battle, "valorous"):
            play.then(Valorous(side=1 - battle.first))
        elif battle.phase != COMBAT:
            _give_orders(play)
        elif (found := fighting.due(battle))[1]:
            play.then(fighting.NextFight(side=found[0]))
        else:
            _end_phase(play)


def _open(battle: Battle, phase: str) -> None:
    battle.phase, battle.active, battle.valorous_first = phase, None, battle.first
    for unit in battle.units:
        unit.go.done = False


def _first_time(battle: Battle, what: str) -> bool:
    """Note that some part of this phase is being played, and return whether it is new."""
    part = f"{battle.phase}.{what}"
    if new := part not in battle.played:
        battle.played.append(part)
    return new


def _rallies(battle: Battle, side: int) -> list[Next]:
    return [*rallies(battle, battle.force(side))] if _first_time(battle, f"{side}.rally") else []


def _give_orders(play: Play) -> None:
    """Go on with the Movement or the Shooting Phase: heroes first, and then each side."""
    battle = play.state
    command = Move if battle.phase == MOVEMENT else Fire
    bold = [
        side
        for side in (battle.valorous_first, 1 - battle.valorous_first)
        if declared(battle, side)
    ]
    parts = [command(side=side, valorous=True) for side in bold]
    parts += [command(side=side) for side in (battle.first, 1 - battle.first)]
    part = next((part for part in parts if part.part(battle) not in battle.played), None)
    if part is None:
        _open(battle, SHOOTING if battle.phase == MOVEMENT else COMBAT)
        return
    battle.active = part.side
    steps = [] if part.valorous else _rallies(battle, part.side)
    if battle.phase == MOVEMENT and not part.valorous and _first_time(battle, f"{part.side}.start"):
        for unit in battle.force(part.side):
            steps += [Flee(unit=unit.id)] * (unit.broken and not unit.go.done)
            if unit.immobilized and not unit.flies and terrain.danger_at(battle, unit.at):
                steps.append(harm.Stranded(unit=unit.id))
    play.then(*steps or [part])


def _end_phase(play: Play) -> None:
    battle = play.state
    _open(battle, END)
    scoring.score_the_turn(play)
    for unit in battle.units:
        before = unit.morale
        morale.recover(unit, battle.turn)
        if unit.morale < before and not unit.fate:
            still = f", but is still {unit.morale.word}" if unit.morale else ""
            play.tell("recovery", f"{unit.label} is no longer {before.word}{still}.", brief="")
    waiting = (u for u in battle.units if not (u.position or u.aboard or u.fate))
    due = [unit for unit in waiting if unit.arrives <= battle.turn < battle.turns]
    play.then(*(Reinforce(side=unit.side, unit=unit.id) for unit in due))


class Reinforce(Stance):
    """A unit that is due may come on, or wait for a later End Phase."""

    kind: Literal["reserves"] = "reserves"
    subject, question = "reinforcements", "Does it come on?"

    def waits(self, public: Battle, side: int) -> bool:
        return True

    def prompt(self, view: Battle, side: int) -> str:
        unit = view.unit(self.unit)
        assert unit.post is not None
        return f"{unit.label} can come on at {places.describe(view.table, unit.post)}."

    def apply(self, play: Play, orders: Mapping[int, JsonValue]) -> None:
        battle, unit = play.state, play.state.unit(self.unit)
        if orders[self.side] == "now" and unit.post:
            placing.stand(battle, unit, movement.entry(battle, unit, unit.post))
            where = places.describe(battle.table, unit.at)
            play.tell("arrival", f"{strong(unit.label)} arrives at {where}.", unit=unit.id)
