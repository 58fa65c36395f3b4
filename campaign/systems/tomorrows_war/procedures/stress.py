"""The Stress Tests at the start of a turn."""

from campaign.dice.pool import shown
from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import custody
from campaign.systems.tomorrows_war.rules import stress
from campaign.text import strong


def reckon(play: Play) -> None:
    """Bring each Regular unit's Stress Level up to date, and test it."""
    battle = play.state
    if battle.uses_stress and battle.turn > 1:
        for unit in battle.on_table:
            if unit.fighters and not unit.irregular and unit.arrives < battle.turn:
                _reckon(play, unit)
    for unit in battle.units:
        unit.harried, unit.achieved, unit.supported = (), False, False
    for side in battle.sides:
        side.successes = 0


def _reckon(play: Play, unit: Unit) -> None:
    battle, before = play.state, unit.stress
    changes = stress.changes(battle, unit)
    unit.stress = max(0, before + sum(change.dice for change in changes))
    working = ", ".join(map(str, [f"{before} before", *changes, *marks.at(unit, "stress")]))
    level = f"Level {stress.level(unit)} ({working})"
    if _test(play, unit, f"Stress for {unit.label} at {level}", "loses Confidence", on=-1):
        marks.add(unit, "frayed")
        if stress.is_spent(unit):
            _collapse(play, unit)
    elif "frayed" in unit.marks and stress.may_recover(battle, unit):
        _recover(play, unit)


def _recover(play: Play, unit: Unit) -> None:
    headline = f"{unit.label} tries to steady itself at Level {stress.level(unit)}"
    if _test(play, unit, headline, "regains Confidence", on=1):
        kept = list(unit.marks)
        kept.remove("frayed")
        unit.marks = tuple(kept)


def _test(play: Play, unit: Unit, headline: str, effect: str, *, on: int) -> bool:
    """Roll a Stress Test, and return whether it came out as `on`. No die can fail Level 1."""
    level, to = stress.level(unit), views.audience(play.state, unit)
    if level <= 1 and on < 0:
        return False
    pool = stress.pool(play.state, unit)
    faces = pool.roll(play.dice(to))
    happens = stress.balance(faces, level) == on
    verdict = f"{unit.label} {strong(effect)}." if happens else "no change."
    text = f"{headline}, {pool.explained()}: {shown(faces, level)} → {verdict}"
    play.tell("stress", text, brief=verdict * happens, to=to, unit=unit.id, dice=list(pool.sides))
    return happens


def _collapse(play: Play, unit: Unit) -> None:
    text = f"{unit.label} {strong('can fight no more')}, and is taken off."
    play.tell("collapse", text, to=views.audience(play.state, unit), unit=unit.id)
    custody.deliver(play.state, unit, list(unit.figures))
