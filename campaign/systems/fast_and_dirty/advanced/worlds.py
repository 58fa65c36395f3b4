"""Vacuum, gravity and night. What they do to wounds, pinning and command is with those rules."""

from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.cases import Aiming, Journey
from campaign.systems.fast_and_dirty.country import CLIMBING
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.weapons import Weapon

#: What each gravity does to the range of a jump or of a heavy projectile.
LIFT = {"standard": 1.0, "low": 2.0, "high": 0.5}
_NIGHT_VISION = 20


def airless(weapon: Weapon) -> Weapon:
    """Return a weapon as it is in a vacuum, where a flame is no use even at arm's length."""
    useless = {"assault": 0, "anti_tank": None}
    return weapon.model_copy(update=useless) if "flame" in weapon.tags else weapon


def _in_a_vacuum(aiming: Aiming, multiplier: float) -> float:
    tags = aiming.weapon.tags
    return 0 if "flame" in tags else (multiplier + 1) * (2 if "laser" in tags else 1)


def _lobbed(aiming: Aiming, multiplier: float) -> float:
    lift = LIFT[aiming.battle.options.gravity]
    return multiplier * lift if "projectile" in aiming.weapon.tags else multiplier


def _stride(journey: Journey) -> int:
    return 0 if journey.unit.vehicle else 2 if journey.battle.options.gravity == "low" else -2


def _weighed_down(journey: Journey, cost: float) -> float:
    """In high gravity, Aerial troops must climb whatever is as tall as they are."""
    battle = journey.battle
    if battle.options.gravity != "high" or not battle.has(journey.unit, "Aerial"):
        return cost
    return cost + 3 * battle.ground.obstacles_crossed(journey.path, CLIMBING)


def _in_the_dark(aiming: Aiming, multiplier: float) -> float:
    if aiming.battle.has(aiming.unit, "Night Vision") and aiming.unit.is_within(
        _NIGHT_VISION, aiming.target
    ):
        return multiplier
    return min(multiplier, 4 if aiming.target.vehicle else 2)


RULES = (
    rule(
        "Vacuum",
        points.MULTIPLIER.change(_in_a_vacuum),
        when=lambda b: b.options.atmosphere == "vacuum",
    ),
    rule(
        "gravity",
        points.MULTIPLIER.change(_lobbed),
        points.RATE.add(_stride),
        points.COST.change(_weighed_down),
        when=lambda b: b.options.gravity != "standard",
    ),
    rule("Night", points.MULTIPLIER.change(_in_the_dark), when=lambda b: b.options.night),
)
