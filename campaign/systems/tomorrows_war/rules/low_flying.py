"""Aircraft that come low: who fires at them, and what a lander strafes with."""

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import blasts, gunnery, standing
from campaign.systems.tomorrows_war.support import Blast, Support


def fires_at_aircraft(battle: Battle, unit: Unit) -> bool:
    """Return whether a unit can react to a VTOL that is low and slow, and has orders to."""
    stance, jamming = battle.stance(unit), marks.has(unit, "jamming")
    if standing.has_had_its_reaction(unit) or standing.driverless(battle, unit):
        return False
    if standing.may_only_return_fire(unit) and not jamming:
        return False
    lies_low = unit.hidden or jamming
    willing = stance.react == "at-will" if lies_low else stance.react != "hold"
    return willing and stance.aircraft == "yes"


def strafing(unit: Unit) -> Support | None:
    """Return the strafing run that an orbital lander can make, with the first gun that works."""
    if not (unit.hull and unit.hull.mobility == "lander"):
        return None
    weapons = (unit.hull.weapons[index] for index in gunnery.mounts(unit))
    gun = next((w for w in weapons if w.kind not in ("flame", "melee") and not w.placed), None)
    if gun is None:
        return None
    name = f"Strafing by {unit.label}"
    blast = Blast(name=name, ap=gun.ap, at=gun.at, gun=gun.gun, die=unit.quality)
    damaged = gun.damaged or marks.total(unit, "half-firepower")
    return Support(mission="strafe", blast=blasts.halved(blast) if damaged else blast)
