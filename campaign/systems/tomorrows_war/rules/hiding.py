"""Hiding, spotting and ambush."""

import math
from collections.abc import Sequence
from itertools import compress

import numpy as np

from campaign.dice.pool import Reason
from campaign.dice.stream import Dice
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import aiming, sight
from campaign.systems.tomorrows_war.rules.aiming import Opening
from campaign.systems.tomorrows_war.rules.checks import (
    Check,
    check,
    quality,
    quality_check,
    shifted,
)
from campaign.systems.tomorrows_war.rules.shot import optimum_range
from campaign.table import paths
from campaign.table.grid import Point
from campaign.table.paths import Path
from campaign.table.terrain import Kind

#: An animal finds anything that is hidden this near.
SCENT = 8
#: The Troop Quality and the Morale of a local scout.
SCOUT = 8
_THICKETS: tuple[Kind, ...] = ("dense-woods", "foliage")
_ANY_RANGE = 210


def spotting_range(unit: Unit) -> int:
    """Return how near a hidden enemy must be for a unit to try to spot it, in inches."""
    return _ANY_RANGE if marks.has(unit, "indigenous-scout") else own_range(unit)


def own_range(unit: Unit) -> int:
    """Return a unit's spotting range without any local scout."""
    inches = unit.quality + max(2 * has_point_man(unit), marks.total(unit, "spotting-range"))
    inches *= 1 + marks.has(unit, "advanced-sensors")
    return max(inches, SCENT) if has_a_nose(unit) else inches


def has_a_nose(unit: Unit) -> bool:
    """Return whether a unit has an animal with it."""
    return any(figure.role == "animal" for figure in unit.fighters)


def scents(unit: Unit, hidden: Unit) -> bool:
    """Return whether a unit's animal finds a hidden one, which takes no line of sight."""
    return has_a_nose(unit) and unit.range_to(hidden) <= SCENT


def picks_out(battle: Battle, bot: Unit, hidden: Unit) -> bool:
    """Return whether a bot on guard finds a unit with no check: any in sight, unless Stealthy."""
    on_guard = marks.has(bot, "on-duty") and not marks.has(bot, "patrol-bot")
    return on_guard and "stealthy" not in hidden.traits and sight.sees(battle.ground, bot, hidden)


def scouts_die(battle: Battle, spotter: Unit, hidden: Unit) -> int | None:
    """Return the die of a local scout who looks farther than his unit can."""
    beyond = spotter.range_to(hidden) > own_range(spotter)
    if not (beyond and marks.has(spotter, "indigenous-scout")):
        return None
    around = compress(battle.table.features, battle.table.surveyor.gaps(hidden.at) == 0)
    return shifted(SCOUT, -any(feature.kind in _THICKETS for feature in around))


def has_point_man(unit: Unit) -> bool:
    """Return whether a unit's Ace Point Man is on his feet."""
    return marks.has(unit, "point-man") and any(figure.point_man for figure in unit.fighters)


def ambush_roll(unit: Unit, victim: Unit, dice: Dice) -> Check:
    """Roll the check to spring an ambush."""
    wary = ["Ace Point Man"] * has_point_man(victim) + [
        r.why for r in marks.at(victim, "ambushed-die")
    ]
    if not wary:
        return quality_check(unit, dice)
    notes = (*marks.notes(unit, "quality"), f"{wary[0]}: die down")
    return check(quality(unit, -1), dice, notes=notes)


def ambush_range(unit: Unit) -> int:
    """Return how near an enemy must be for a hidden unit to ambush it, in inches."""
    return 2 * unit.quality


def can_ambush(hidden: Unit, enemy: Unit, at: Point) -> bool:
    """Return whether a unit could take an enemy at some point by surprise."""
    return not sight.aware_of(enemy, hidden) and math.dist(hidden.at, at) <= ambush_range(hidden)


def can_fire_unseen(unit: Unit, enemy: Unit) -> bool:
    """Return whether a unit has silenced small arms for infantry who have not spotted it."""
    quiet = marks.has(unit, "silenced") and "stealthy" in unit.traits
    armed = any(figure.has_a_gun and not figure.weapon for figure in unit.fighters)
    return quiet and armed and not (unit.hull or enemy.hull or sight.aware_of(enemy, unit))


def spotting_rolls(
    spotter: Unit, hidden: Unit, dice: Dice, scout: int | None = None
) -> tuple[Check, Check]:
    """Roll a Spotting Check: the spotter's die or its scout's, then the hidden unit's."""
    lead = spotter.tech.sensors - hidden.tech.stealth
    notes = marks.notes(spotter, "quality", "spotting-die")
    notes += ("Ace Point Man",) * has_point_man(spotter)
    search = check(
        scout or quality(spotter, marks.total(spotter, "spotting-die")),
        dice,
        *marks.at(spotter, "spotting"),
        Reason(hidden.hull is not None, "its bulk"),
        Reason("stealthy" in spotter.traits, "Stealthy"),
        Reason(max(0, lead), "sensors"),
        Reason(-marks.has(hidden, "tactics-2"), marks.MARKS["tactics-2"].name),
        notes=("Indigenous Scout",) if scout else notes,
    )
    concealment = check(
        quality(hidden),
        dice,
        Reason(spotter.turn.rapid, "spotter running"),
        Reason(marks.has(spotter, "buttoned-up"), "spotter buttoned up"),
        Reason("stealthy" in hidden.traits, "Stealthy"),
        Reason("camouflaged" in hidden.traits, "camouflage"),
        Reason(max(0, -lead), "stealth gear"),
        notes=marks.notes(hidden, "quality", "concealment"),
    )
    return search, concealment


def first_within(battle: Battle, still: Unit, mover: Unit, path: Path, reach: int) -> float | None:
    """Return how far along its path a mover is first in sight of a unit and within reach of it."""
    strides, points = paths.sampled(path)
    near = np.hypot(*(points - still.at).T) <= reach
    if not near.any():
        return None
    found = np.nonzero(near & sight.sees_points(battle.ground, still, points, mover))[0]
    return strides[found[0]] if len(found) else None


def watchers(battle: Battle, unit: Unit) -> list[Unit]:
    """Return the enemies whose sight keeps a unit from hiding. Hidden ones give nothing away."""
    enemies = [enemy for enemy in battle.fighting(1 - unit.side) if not enemy.hidden]
    if marks.has(unit, "snipers"):
        enemies = [enemy for enemy in enemies if unit.range_to(enemy) <= optimum_range(enemy)]
    return list(compress(enemies, sight.each_sees(battle.ground, enemies, unit.at, unit)[:, 0]))


def blends_in(unit: Unit) -> bool:
    """Return whether a unit's Chameleon Suits let it try to hide in full view, or once spotted."""
    return marks.has(unit, "chameleon-suits") and not (unit.turn.moved or unit.turn.fired)


def melts_away(battle: Battle, unit: Unit) -> bool:
    """Return whether a unit is a sniper team that goes back into hiding as a turn ends."""
    still = marks.has(unit, "snipers") and not (unit.turn.moved or unit.hull or unit.clings_to)
    seen = not unit.hidden or bool(unit.spotted_by)
    willing = still and battle.stance(unit).rehides == "yes"
    return willing and seen and not unit.casualties and not watchers(battle, unit)


def moment_to_spring(
    battle: Battle, hidden: Unit, mover: Unit, path: Path, found: Sequence[Opening]
) -> Opening | None:
    """Return where a hidden unit's orders have it open fire, or None if they have it wait."""
    found = [opening for opening in found if opening.shot.range <= ambush_range(hidden)]
    if hidden.ambush == "close":
        found = [opening for opening in found if opening.shot.in_optimum_range]
        return aiming.best(found) if found else None
    if hidden.ambush == "hold" or not found:
        return None
    risk = first_within(battle, hidden, mover, path, spotting_range(mover))
    safe = [opening for opening in found if risk is None or opening.point < risk]
    return safe[-1] if safe else found[0]
