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


def _fail(unit: Unit, trigger: Trigger, threat: Point) -> str:
    turn = unit.turn
    pull_back = unit.regrouping > 0 or (trigger.pins and turn.pinned)
    turn.setback = Setback(pull_back=pull_back, threat=threat)
    if pull_back:
        turn.pinned, turn.overwatch = True, False
        unit.regrouping = _REGROUPING_TURNS
        return "must Pull Back"
    if trigger.pins:
        turn.pinned = True
        return "is Pinned"
    turn.suppressed = True
    return "is Suppressed"
