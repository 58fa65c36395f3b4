"""Combat Stress: what raises and lowers it, and the dice of its test."""

from collections.abc import Iterator, Sequence

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.objectives import Site
from campaign.systems.tomorrows_war.rules import cover, fire, hiding, sight, tallies, victory
from campaign.table.paths import SLACK

#: How near a leader must be to change a unit's Stress Level, and to change its dice.
CALMS, STEADIES = 6.0, 8.0


def changes(battle: Battle, unit: Unit) -> list[Reason]:
    """Return what the turn that has just ended does to a unit's Stress Level."""
    own, enemy = battle.sides[unit.side], battle.sides[1 - unit.side]
    solid = cover.surroundings(battle.ground, unit, unit.at)[0].grade > 0
    found = [
        Reason(1, "another turn"),
        Reason(bool(unit.casualties or unit.dependents), "wounded or Dependents"),
        Reason(enemy.successes, "enemy objectives"),
        Reason("fire" in unit.harried, "under fire"),
        Reason("taunts" in unit.harried, "taunted"),
        Reason(-sum(_ratings(battle, unit, CALMS)), "leadership"),
        Reason(-(solid or not hiding.watchers(battle, unit)), "sheltered"),
        Reason(-own.successes, "own objectives"),
        Reason(-(not unit.harried), "left in peace"),
    ]
    return [reason for reason in found if reason.dice]


def level(unit: Unit) -> int:
    """Return the Stress Level that a unit tests against."""
    return unit.stress + marks.total(unit, "stress")


def pool(battle: Battle, unit: Unit) -> Pool:
    """Return a Troop Quality die for each figure, give or take for the leaders nearby."""
    ratings = list(_ratings(battle, unit, STEADIES))
    return (
        fire.figure_dice(unit, unit.fighters)
        .plus(any(rating > 0 for rating in ratings), "positive leader")
        .plus(-sum(rating < 0 for rating in ratings), "negative leaders")
        .at_least(1)
    )


def balance(faces: Sequence[int], stress: int) -> int:
    """Return 1 if more dice reach the Stress Level than not, -1 if fewer do, and 0 for a tie."""
    lead = 2 * sum(face >= stress for face in faces) - len(faces)
    return (lead > 0) - (lead < 0)


def may_recover(battle: Battle, unit: Unit) -> bool:
    """Return whether a unit has cause to try to regain its Confidence."""
    exposed = cover.surroundings(battle.ground, unit, unit.at)[0].exposed
    return (
        any(rating > 0 for rating in _ratings(battle, unit, STEADIES))
        or ("fire" not in unit.harried and cover.in_cover(unit, exposed=exposed))
        or not hiding.watchers(battle, unit)
        or any(
            friend.armoured
            and friend is not unit
            and not friend.hidden
            and sight.sees(battle.ground, unit, friend)
            for friend in battle.fighting(unit.side)
        )
        or unit.supported
        or _has_just_scored(battle, unit)
    )


def is_spent(unit: Unit) -> bool:
    """Return whether stress has cost a unit all of its Firepower."""
    basic = sum(1 + (figure.weapon.ap if figure.weapon else 0) for figure in unit.fighters)
    return unit.marks.count("frayed") >= basic


def _has_just_scored(battle: Battle, unit: Unit) -> bool:
    """Return whether its side has won an objective, by this unit's deed or where it stands."""
    goals = (goal for _, goal, side in victory.pursuits(battle) if side == unit.side)
    there = any(isinstance(goal, Site) and tallies.is_at(battle, goal, unit) for goal in goals)
    return battle.sides[unit.side].successes > 0 and (unit.achieved or there)


def _ratings(battle: Battle, unit: Unit, reach: float) -> Iterator[int]:
    """Yield the ratings of the leaders in reach. A hidden one would give himself away."""
    for other in battle.fighting(unit.side):
        if other.id == unit.id or (not other.hidden and unit.range_to(other) <= reach + SLACK):
            yield from (figure.rating for figure in other.fighters if figure.rating)
