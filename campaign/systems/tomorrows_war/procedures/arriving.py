"""What a unit does at the end of its move: join, collect, capture or leave."""

import shapely

from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import COHESION, Unit
from campaign.systems.tomorrows_war.orders import Action
from campaign.systems.tomorrows_war.procedures import crowds, custody, melee
from campaign.table.terrain import Edge


def do_errand(play: Play, unit: Unit, action: Action) -> None:
    """Do what a unit set out to do, if it has got near enough."""
    other = play.state.find(action.meets) if action.meets else None
    if other and unit.touches(other):
        _meet(play, unit, other)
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
        play.tell("leave", f"{unit.label} is off the table.", unit=unit.id)
        custody.pass_on_control(battle, unit, None)
        custody.send_off(battle, unit, unit.fighters, "left", edge)
        custody.deliver(battle, unit, list(unit.figures), edge)
