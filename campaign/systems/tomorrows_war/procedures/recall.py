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
    face = play.dice().roll(6)
    name = asset.label if isinstance(asset, Unit) else asset.name
    when = "at once" if face <= _AT_ONCE else "when it is next used" if face <= _SOON else ""
    text = f"{name} {strong(f'is recalled {when}') if when else 'stays for now'} ({face})."
    play.tell(
        "card-effect",
        text,
        to=views.audience(play.state, asset) if isinstance(asset, Unit) else "all",
    )
    if isinstance(asset, Support):
        asset.lost |= face <= _AT_ONCE
        asset.recalled = "soon" if when else "maybe"
    else:
        marks.remove(asset, "on-notice")
        marks.give(asset, "recalled" if when else "on-notice")
        if face <= _AT_ONCE and not (play.state.chain and asset.id in play.state.chain.units):
            withdraw(play, asset)


def reconsider(play: Play) -> None:
    """Roll again, as a turn ends, for all that has been let stay."""
    battle = play.state
    for unit in battle.on_table:
        if "on-notice" in unit.marks and unit.vehicle:
            roll(play, unit)
    for support in (s for side in battle.sides for s in side.backing.support):
        if support.recalled == "maybe" and not support.lost:
            roll(play, support)


def withdraw(play: Play, vehicle: Unit) -> None:
    """Take a vehicle out of the battle. It leaves its passengers behind."""
    for passenger in play.state.passengers(vehicle):
        carriage.unload(play, passenger, vehicle)
    carriage.leave(play, vehicle, None)
