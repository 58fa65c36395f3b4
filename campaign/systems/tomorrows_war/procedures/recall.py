"""Vehicles and support that headquarters wants back."""

from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import carriage
from campaign.systems.tomorrows_war.support import Support
from campaign.text import strong

#: On this or less of a D6 it goes at once, and on the next or less after one more job.
_AT_ONCE, _SOON = 2, 4


def roll(play: Play, asset: Unit | Support) -> None:
    """Roll for something that has been asked for elsewhere."""
    battle, face = play.state, play.dice().roll(6)
    name = asset.label if isinstance(asset, Unit) else asset.name
    to = views.audience(battle, asset) if isinstance(asset, Unit) else "all"
    if face <= _AT_ONCE:
        result = strong("must leave at once")
    elif face > _SOON:
        result = "can stay until the end of next turn at least"
    elif isinstance(asset, Unit):
        result = f"{strong('must leave')} when it is next activated"
    else:
        result = f"{strong('must leave')} after one more mission"
    play.tell("card-effect", f"On a {face}, {name} {result}.", to=to)
    if isinstance(asset, Support):
        asset.lost |= face <= _AT_ONCE
        asset.recalled = "reprieved" if face > _SOON else "soon"
    elif face <= _AT_ONCE:
        withdraw(play, asset)
    else:
        marks.remove(asset, "on-notice", "reprieved")
        marks.give(asset, "reprieved" if face > _SOON else "recalled")


def reconsider(play: Play) -> None:
    """Roll again, as a turn ends, for all that has had its one turn more."""
    battle = play.state
    for unit in battle.on_table:
        if "on-notice" in unit.marks and unit.vehicle:
            roll(play, unit)
    for support in (s for side in battle.sides for s in side.backing.support if not s.lost):
        if support.recalled == "maybe":
            roll(play, support)
        if support.recalled == "reprieved":
            support.recalled = "maybe"


def withdraw(play: Play, vehicle: Unit) -> None:
    """Take a vehicle out of the battle. It leaves its passengers behind."""
    for passenger in play.state.passengers(vehicle):
        carriage.unload(play, passenger, vehicle)
    carriage.leave(play, vehicle, None)
