"""Regulars standing guard on Hot Spots, and shutting them down."""

from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.populace import HotSpot, Uprising
from campaign.text import strong


def uprising_of(battle: Battle) -> Uprising:
    """Return the side that has Hot Spots, in a battle that is known to have one."""
    if battle.uprising is None:
        raise ValueError("no side has Hot Spots")
    return battle.uprising


def guards(battle: Battle, spot: HotSpot) -> list[Unit]:
    """Return the Regular units that are in view, and in contact with a Hot Spot."""
    regulars = (u for u in battle.fighting(1 - uprising_of(battle).side) if not u.irregular)
    return [unit for unit in regulars if not unit.hidden and unit.touches(spot)]


def neutralize(play: Play) -> None:
    """Remove each Hot Spot at which a Regular unit has stood for the whole turn."""
    battle, uprising = play.state, play.state.uprising
    for spot in list(uprising.hot_spots) if uprising else ():
        guard = next((u for u in guards(battle, spot) if not u.turn.moved), None)
        if uprising and guard and guard.arrives < battle.turn:
            uprising.hot_spots.remove(spot)
            battle.credit(guard.side, "hot-spot")
            guard.achieved = True
            text = f"{guard.label} {strong('neutralizes')} {spot.label}."
            play.tell("neutralize", text, unit=guard.id)
