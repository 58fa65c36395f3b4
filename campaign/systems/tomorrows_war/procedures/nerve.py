"""Taking a Morale Check."""

from campaign.dice.pool import shown
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Setback, Unit
from campaign.systems.tomorrows_war.rules import morale
from campaign.systems.tomorrows_war.rules.checks import TARGET
from campaign.systems.tomorrows_war.rules.morale import Trigger
from campaign.table.grid import Point
from campaign.text import strong

#: A unit that pulls back regroups for the rest of that turn and the whole of the next.
_REGROUPING_TURNS = 2


def check_morale(play: Play, unit: Unit, trigger: Trigger | None, threat: Point) -> None:
    """Roll a unit's morale, if there is cause. Any move that it forces waits for the aftermath."""
    if trigger is None or not unit.fighters or (unit.heads_down and not trigger.pins):
        return
    pool = morale.morale_pool(play.state, unit, trigger.shift)
    faces = pool.roll(play.dice())
    result = "stands" if morale.stands(faces) else _fail(unit, trigger, threat)
    verdict = f"{unit.label} {result if result == 'stands' else strong(result)}."
    play.tell(
        "morale",
        f"Morale for {trigger.why}, {pool.explained()}: {shown(faces, TARGET)} → {verdict}",
        brief="" if result == "stands" else verdict,
        unit=unit.id,
        dice=list(pool.sides),
        result=result,
    )


def pin(unit: Unit) -> bool:
    """Pin a unit. Return whether it was shaken already, and so has to Pull Back and regroup."""
    again = unit.turn.pinned or unit.regrouping > 0
    unit.turn.pinned = True
    if again:
        unit.turn.overwatch, unit.regrouping = False, _REGROUPING_TURNS
    return again


def _fail(unit: Unit, trigger: Trigger, threat: Point) -> str:
    pins = trigger.pins or unit.regrouping > 0
    pull_back = pins and pin(unit)
    unit.turn.suppressed |= not pins
    unit.turn.setback = Setback(pull_back=pull_back, threat=threat)
    return "must Pull Back" if pull_back else "is Pinned" if pins else "is Suppressed"
