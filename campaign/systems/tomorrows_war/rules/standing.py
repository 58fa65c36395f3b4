"""What a unit is still allowed to do this turn."""

from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import speed
from campaign.systems.tomorrows_war.rules.checks import LOWEST_DIE

_ANOTHER = "Choose another unit, or pass if you are done."


def cannot_activate(battle: Battle, unit: Unit) -> Refused | None:
    """Return why a unit cannot be activated in its side's phase, if it cannot."""
    reasons = (
        (unit.wiped_out, "is wiped out until a friend reaches it"),
        (not unit.fighters, "must be collected by an escort"),
        (marks.has(unit, "on-duty"), "is on duty, with no one at its controls"),
        (unit.turn.overwatch, "is on Overwatch"),
        (unit.vehicle and unit.turn.pinned, "is Pinned, and may only return fire"),
        (marks.has(unit, "frenzied"), "is Frenzied"),
        (driverless(battle, unit), "has no one to drive it"),
        (unit.turn.roused is False, "has no leader, and has failed its check to act"),
        (unit.turn.activated, f"has already activated in turn {battle.turn}"),
        (unit.regrouping > 0, "is regrouping, and may only return fire"),
        (unit.turn.tending, "is tending its casualties, and may only react this turn"),
        (battle.phase == "end" and unit.turn.reacted, "reacted, and so has no End Phase"),
    )
    why = next((why for applies, why in reasons if applies), None)
    return Refused(f"{unit.label} {why}.", _ANOTHER) if why else None


def cannot_move(unit: Unit) -> Refused | None:
    """Return why a unit cannot choose to move, if it cannot."""
    reasons = (
        (unit.regrouping > 0, "is regrouping"),
        (unit.heads_down, "has its head down until the end of the turn"),
        (unit.turn.pinned, "is Pinned"),
        (unit.shaken, "has just been Shaken, and keeps to its cover"),
        (
            unit.turn.rooted,
            "has used its move in loading or unloading" if unit.hull else "has used its move",
        ),
        (
            not speed.speeds(unit).tactical,
            " ".join(["cannot move", *(f"({r.why})" for r in marks.at(unit, "immobile")[:1])]),
        ),
        (unit.turn.fired and marks.has(unit, "fire-or-move"), "cannot both fire and move"),
        (unit.clings_to is not None, "is fighting at close quarters"),
        (unit.turn.roused is False, "has failed its check to act"),
    )
    why = next((why for applies, why in reasons if applies), None)
    return Refused(f"{unit.label} {why}.", "It can stay where it is and fire.") if why else None


def can_scoot(unit: Unit) -> bool:
    """Return whether a unit has the perk to fire and then run, and no one to slow it."""
    return marks.has(unit, "shoot-and-scoot") and not (unit.casualties or unit.dependents)


def cannot_charge(unit: Unit, enemy: Unit) -> bool:
    """Return whether a unit is of no kind to charge, or an enemy is out of its reach in the air."""
    mounted = marks.has(unit, "riding") and not marks.has(unit, "cavalry")
    aloft = enemy.hull and marks.total(enemy, "airborne")
    return bool(unit.hull or mounted or aloft or enemy.clings_to)


def may_only_return_fire(unit: Unit) -> bool:
    """Return whether a unit may react only by firing back at whoever fires on it."""
    return (
        unit.turn.outdrawn
        or (unit.vehicle and unit.turn.pinned)
        or unit.regrouping > 0
        or unit.turn.roused is False
        or marks.has(unit, "jamming")
    )


def keeps_jamming(battle: Battle, unit: Unit) -> bool:
    """Return whether a unit would sooner go on jamming than fire back, unless it is told to."""
    return marks.has(unit, "jamming") and battle.stance(unit).react != "at-will"


def has_had_its_reaction(unit: Unit) -> bool:
    """Return whether a unit is Irregular, and has used the one reaction that it gets."""
    return unit.unsupervised and unit.turn.reacted


def can_watch(unit: Unit) -> bool:
    """Return whether a unit is trained for Overwatch."""
    return unit.quality > LOWEST_DIE and not unit.irregular


def can_merge(first: Unit, second: Unit) -> bool:
    """Return whether two friends may become one at the start of a turn."""
    pair = (first, second)
    weak = any(2 * len(u.fighters) <= u.strength or len(u.fighters) == 1 for u in pair)
    return (
        first.touches(second)
        and first.irregular == second.irregular
        and all(unit.fighters and not (unit.hidden or unit.hull or unit.operator) for unit in pair)
        and marks.of_a_kind(first, second)
        and (weak or first.family == second.family)
    )


def driverless(battle: Battle, unit: Unit) -> bool:
    """Return whether a vehicle on remote control has no one left to work it."""
    if not (marks.has(unit, "remote-control") and unit.robotic):
        return False
    driver = battle.find(unit.operator or "")
    return not (driver and driver.fighters)
