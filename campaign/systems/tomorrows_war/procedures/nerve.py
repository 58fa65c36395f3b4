"""Taking a Morale Check."""

import math
from collections.abc import Sequence

from campaign.dice.pool import Pool, shown
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import abilities, custody
from campaign.systems.tomorrows_war.rules import morale
from campaign.systems.tomorrows_war.rules.checks import TARGET
from campaign.systems.tomorrows_war.rules.morale import Trigger
from campaign.systems.tomorrows_war.this_turn import Setback
from campaign.table.grid import Point
from campaign.text import strong

#: A unit that pulls back regroups for the rest of that turn and the whole of the next.
_REGROUPING_TURNS = 2


def check_morale(
    play: Play, unit: Unit, trigger: Trigger | None, threat: Point, enemy: Unit | None = None
) -> None:
    """Roll a unit's morale, if there is cause. Any move that it forces waits for the aftermath."""
    if trigger is None or not unit.fighters or (unit.heads_down and not trigger.pins):
        return
    if morale.unshakeable(unit):
        return
    pool, faces, told = roll_morale(play, unit, trigger.shift)
    result = "stands" if morale.stands(faces) else _fail(play, unit, trigger, threat)
    verdict = f"{unit.label} {result if result == 'stands' else strong(result)}."
    play.tell(
        "morale",
        f"Morale for {trigger.why}, {told} → {verdict}",
        brief="" if result == "stands" else verdict,
        unit=unit.id,
        dice=list(pool.sides),
        result=result,
    )
    shrink(play, unit, faces, enemy)
    if not morale.stands(faces) and faces.count(1) > 1 and marks.has(unit, "animosity"):
        marks.give(unit, "slighted")


def near_miss(play: Play, impacts: Sequence[Point], struck: Sequence[Unit]) -> None:
    """Check the morale of Irregulars near whom shells or bombs have fallen, if not on them."""
    battle = play.state
    for unit in battle.on_table:
        near = any(math.dist(unit.at, at) <= morale.NEAR_MISS_RANGE for at in impacts)
        if near and unit.irregular and not (unit.hidden or unit in struck):
            check_morale(play, unit, morale.NEAR_MISS, battle.front(unit.side))


def roll_morale(play: Play, unit: Unit, shift: int) -> tuple[Pool, tuple[int, ...], str]:
    """Roll a Morale Check, with whatever helps it. Return the pool, the faces and the account."""
    battle = play.state
    if "leadership-3" in battle.sides[unit.side].powers and battle.stance(unit).powers == "use":
        abilities.make_the_speech(play, unit.side)
    pool = abilities.boosted(play, unit, morale.morale_pool(battle, unit, shift), "morale")
    faces = pool.roll(play.dice())
    told = f"{pool.explained()}: {shown(faces, TARGET)}"
    if not morale.stands(faces) and abilities.uses(play, unit, "able-and-willing"):
        faces = pool.roll(play.dice())
        told += f"; again, being Able and Willing: {shown(faces, TARGET)}"
    return pool, faces, told


def shrink(
    play: Play, unit: Unit, faces: Sequence[int], enemy: Unit | None, *, cornered: bool = False
) -> None:
    """Have an Irregular desert for each 1. In a melee, the last of them is `cornered`."""
    limit = morale.shrinks_on(unit, enemy)
    count = min(sum(face <= limit for face in faces), len(unit.fighters) - cornered)
    gone = morale.deserters(unit, count)
    if not gone:
        return
    why = " from a Fearsome team" if limit > 1 else ""
    text = f"{unit.label} {strong('shrinks')}{why}: {wording.are(gone)} gone."
    play.tell("shrink", text, unit=unit.id, count=len(gone))
    for figure in gone:
        figure.fled = True
    if unit.fighters:
        custody.send_off(play.state, unit, gone, "fled")


def pin(play: Play, unit: Unit, *, routed: bool = False) -> str:
    """Pin a unit, or Shake it if it is Irregular. Return what has become of it."""
    if marks.has(unit, "frenzy-drugs") and not (unit.hull or unit.aboard):
        marks.give(unit, "frenzied")
        unit.turn.suppressed, unit.turn.setback = False, None
        unit.turn.tried = tuple(tried for tried in unit.turn.tried if tried != "rampage")
        return "is Frenzied"
    if unit.irregular:
        return _shake(play, unit)
    again = routed or unit.turn.pinned or unit.regrouping > 0
    unit.turn.pinned = True
    if again:
        unit.turn.overwatch, unit.regrouping = False, _REGROUPING_TURNS
    return "must Pull Back" if again else "is Pinned"


def lose_heart(play: Play, unit: Unit, threat: Point) -> None:
    """Have a unit suffer as for a failed Morale Check, without taking one."""
    if not morale.unshakeable(unit):
        result = _fail(play, unit, morale.CASUALTIES, threat)
        play.tell("morale", f"{unit.label} {strong(result)}.", unit=unit.id, result=result)


def _shake(play: Play, unit: Unit) -> str:
    if morale.would_break(play.state, unit):
        for figure in unit.fighters:
            figure.fled = True
        return "breaks, and is gone"
    marks.add(unit, "shaken")
    unit.shaken = True
    return "is Shaken"


def _fail(play: Play, unit: Unit, trigger: Trigger, threat: Point) -> str:
    pins = trigger.pins or unit.regrouping > 0
    result = pin(play, unit, routed=trigger.routs) if pins else "is Suppressed"
    unit.turn.suppressed |= not pins
    if not (unit.aboard or marks.has(unit, "frenzied")):
        bailing = unit.turn.setback is not None and unit.turn.setback.bailing
        unit.turn.setback = Setback(
            pull_back=result == "must Pull Back", bailing=bailing, threat=threat
        )
    return result
