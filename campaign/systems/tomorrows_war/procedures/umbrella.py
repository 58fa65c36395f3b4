"""Vehicles on a Grid synchronizing their fire against shells and aircraft."""

from campaign.dice.pool import Reason, shown
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import hindrances
from campaign.systems.tomorrows_war.rules import net, requests
from campaign.text import counted, listed, strong

#: A vehicle's Tech Level die tells on this or more.
_ON_TARGET = 3


def put_up(play: Play, side: int, *, against_a_vtol: bool = False) -> list[Unit]:
    """Return the vehicles that join in, which do nothing else for the rest of the turn."""
    willing = requests.umbrella(play.state, side, against_a_vtol=against_a_vtol)
    units = [unit for unit in willing if hindrances.link_holds(play, unit)]
    for unit in units:
        marks.give(unit, "umbrella")
        unit.turn.activated = unit.turn.reacted = True
    if units:
        labels = listed(unit.label for unit in units)
        play.tell("umbrella", f"{strong('Synchronized fire')} goes up from {labels}.")
    return units


def on_target(play: Play, side: int, *, against_a_vtol: bool = False) -> int:
    """Put up the fire, and return how many of the vehicles find their mark."""
    units = put_up(play, side, against_a_vtol=against_a_vtol)
    dice = [net.grid_die(unit.tech.weapons) for unit in units]
    faces = sorted((play.dice().roll(die) for die in dice), reverse=True)
    found = sum(face >= _ON_TARGET for face in faces)
    if units:
        rolled = listed(f"D{die}" for die in dict.fromkeys(dice))
        text = f"Each rolls {rolled}, needing {_ON_TARGET}: {shown(faces, _ON_TARGET)}"
        play.tell("umbrella", f"{text} → {counted(found, 'vehicle')} on target.", brief="")
    return found


def thin(play: Play, side: int) -> Reason:
    """Return the dice that a side shoots out of a salvo."""
    return Reason(-on_target(play, side), "shot down")
