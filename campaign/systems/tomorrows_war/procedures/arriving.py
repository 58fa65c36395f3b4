"""What a unit does at the end of its move, if not fire."""

from collections.abc import Callable, Mapping

import shapely

from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import COHESION, Unit
from campaign.systems.tomorrows_war.orders import Action, Errand
from campaign.systems.tomorrows_war.procedures import (
    bombarding,
    calling,
    carriage,
    crowds,
    custody,
    melee,
    moving,
    sapping,
)
from campaign.systems.tomorrows_war.rules import low_flying
from campaign.table.terrain import Edge


def do_errand(play: Play, unit: Unit, action: Action) -> None:
    """Do what a unit set out to do, if it has got near enough."""
    other = play.state.find(action.meets) if action.meets else None
    if other and unit.touches(other):
        _meet(play, unit, other)
    elif action.does:
        _ERRANDS[action.does.kind](play, unit, action.does)
    elif action.sways:
        crowds.sway(play, unit, action.sways)
    elif action.leaves:
        _leave(play, unit, action.leaves)


def _meet(play: Play, unit: Unit, other: Unit) -> None:
    if other.side != unit.side and not other.unaligned:
        melee.take_over(play, unit, other)
    elif other.fighters:
        play.tell("join", f"{wording.are(unit.fighters)} now with {other.label}.", unit=other.id)
        other.turn.rooted = True
        custody.transfer(play.state, unit, list(unit.figures), other)
    else:
        play.tell("collect", f"{wording.are(other.figures)} now with {unit.label}.", unit=unit.id)
        custody.transfer(play.state, other, list(other.figures), unit)


def _leave(play: Play, unit: Unit, edge: Edge) -> None:
    battle = play.state
    if battle.table.edge(edge).distance(shapely.Point(unit.at)) <= unit.radius + COHESION:
        carriage.leave(play, unit, edge)


def _call(play: Play, unit: Unit, errand: Errand) -> None:
    if errand.strike:
        calling.request(play, unit, errand.strike)


def _strafe(play: Play, unit: Unit, errand: Errand) -> None:
    """Make a lander's run. Unless it has only just come on, it then flies off for good."""
    if errand.strike and (support := low_flying.strafing(unit)):
        unit.turn.volleys, unit.turn.fired = unit.turn.volleys + 1, True
        bombarding.run(play, unit.side, support, errand.strike)
    if unit.vehicle and unit.arrives != play.state.turn:
        carriage.leave(play, unit, None)


_ERRANDS: Mapping[str, Callable[[Play, Unit, Errand], None]] = {
    "board": carriage.board,
    "remount": carriage.remount,
    "pivot": moving.pivot,
    "call": _call,
    "strafe": _strafe,
    "plant": sapping.plant,
    "detonate": sapping.detonate,
    "demolish": sapping.demolish,
    "blast-in": sapping.demolish,
    "breach": sapping.breach,
}
