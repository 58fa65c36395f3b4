"""Resolve, morale tests, and the markers that fire leaves."""

from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Trial
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.ratings import RESOLVES, Marker, applying, total
from campaign.systems.fast_and_dirty.rules import quality, sight
from campaign.systems.fast_and_dirty.rules.quality import Test

MORALE = "morale"
#: Troops that waver may stay in cover, if no enemy is within so many inches.
_TOO_CLOSE = 8


def marker(battle: Battle, unit: Unit) -> Marker:
    """Return the marker whose effects a unit feels."""
    return points.MARKER(Case(battle, unit), unit.marker) if unit.marker else ""


def resolve(battle: Battle, unit: Unit) -> int:
    """Return a unit's level of Resolve as it is now: 0 for Reluctant, and it may be less."""
    return (
        RESOLVES.index(unit.resolve) - unit.disheartened + total(points.RESOLVE(Case(battle, unit)))
    )


def break_point(level: int, strength: int) -> int:
    """Return the casualties at which a unit breaks: one, or so many quarters of its strength."""
    return max(1, -(-strength * min(level, len(RESOLVES) - 1) // 4))


def casualties(unit: Unit) -> int:
    """Return how many of a unit's figures are dead, lost, or wounded and untreated."""
    return sum(
        f.hurt >= f.wounds and f.state not in ("stabilized", "fighting") for f in unit.figures
    )


def broken(battle: Battle, unit: Unit) -> bool:
    """Return whether troops have reached their break point."""
    if unit.vehicle or not (lost := casualties(unit)):
        return False
    reached = lost >= break_point(resolve(battle, unit), len(unit.figures))
    return reached and not points.UNBREAKABLE(Case(battle, unit))


def cause(battle: Battle, unit: Unit) -> str:
    """Return why a unit must test morale as it activates, if it must."""
    case = Case(battle, unit)
    why = "broken" * broken(battle, unit) or unit.shaken or points.MUST_TEST(case)
    return "" if not why or points.NEED_NOT_TEST(case) else why


def test(battle: Battle, unit: Unit) -> Test:
    """Return a unit's morale test."""
    friends = (o for o in battle.friends(unit) if unit.hidden or not o.hidden)
    armour = (o for o in friends if o.hull and o.hull.mounts and not o.disabled)
    bolstered = not unit.vehicle and any(unit.is_within(battle.house.afv_near, o) for o in armour)
    bonus = applying((not unit.leaderless, unit.experience, "squad leader"))
    sure = applying((bolstered, 1, "a fighting vehicle near"))
    return quality.prepared(Trial(battle, unit, MORALE), 3, tuple(bonus), tuple(sure))


def may_stay(battle: Battle, unit: Unit) -> bool:
    """Return whether a unit with one success need not fall back."""
    sheltered = not unit.vehicle and sight.shelter(battle, unit) > 0
    return sheltered and not battle.enemy_within(unit, _TOO_CLOSE)
