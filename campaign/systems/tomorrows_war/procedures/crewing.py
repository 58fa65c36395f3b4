"""Hatches, smoke and saddles: what a unit does for itself, at no cost in activation."""

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures.nerve import lose_heart
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.rules import hiding
from campaign.systems.tomorrows_war.rules.checks import check, quality_check
from campaign.text import strong

#: What smoke does for the unit that it is laid for.
SCREENED = "a Defense die more and a Firepower die fewer, this turn"


def can_unbutton(unit: Unit) -> bool:
    """Return whether a vehicle has a commander who can try to ride with his head out."""
    shut = marks.has(unit, "buttoned-up") and not (unit.robotic or unit.hidden)
    return shut and "hatch" not in unit.turn.tried


def unbutton(play: Play, unit: Unit) -> None:
    """Take the check to spend a turn unbuttoned."""
    unit.turn.tried += ("hatch",)
    roll = quality_check(unit, play.dice())
    if roll.passed:
        marks.remove(unit, "buttoned-up")
        marks.add(unit, "unbuttoned")
    text = f"{unit.label} {'unbuttons' if roll.passed else 'stays buttoned up'}: {roll}."
    play.tell("hatch", text, unit=unit.id, passed=roll.passed)


def flinch(play: Play, unit: Unit) -> None:
    """Have a commander who has been shot at pass a check, or button up."""
    if marks.has(unit, "unbuttoned") and unit.fighters:
        roll = quality_check(unit, play.dice())
        text = f"{unit.label} {'keeps its hatch open' if roll.passed else 'buttons up'}: {roll}."
        play.tell("hatch", text, brief="" if roll.passed else text, passed=roll.passed)
        if not roll.passed:
            button_up(unit)


def button_up(unit: Unit) -> None:
    """Shut a hatch that is open."""
    if "unbuttoned" in unit.marks:
        marks.remove(unit, "unbuttoned")
        marks.give(unit, "buttoned-up")


def has_smoke(unit: Unit) -> bool:
    """Return whether a unit can try to lay smoke."""
    carried = marks.has(unit, "smoke-dischargers" if unit.vehicle else "smoke-grenades")
    return carried and not unit.hidden and "smoke" not in unit.turn.tried


def lay_smoke(play: Play, unit: Unit, friend: Unit) -> None:
    """Screen a unit. It takes a check, unless the smoke is from a vehicle's dischargers."""
    unit.turn.tried += ("smoke",)
    reveal(play, unit)
    roll = None if unit.vehicle else quality_check(unit, play.dice())
    works = roll is None or roll.passed
    if works:
        marks.give(friend, "in-smoke")
    whom = "itself" if friend is unit else friend.label
    text = f"{unit.label} {'screens' if works else 'fails to screen'} {whom} with smoke"
    play.tell("smoke", f"{text}{f': {roll}' if roll else ''}.", unit=unit.id, passed=works)


def dismount(unit: Unit) -> None:
    """Have riders go on foot for the rest of the battle."""
    marks.remove(unit, "riding", "unhorsed")


def come_under_fire(play: Play, unit: Unit) -> None:
    """Do what a unit does of its own accord on being shot at, before the dice."""
    if (
        play.state.stance(unit).smoke == "fired-on"
        and has_smoke(unit)
        and "in-smoke" not in unit.marks
    ):
        lay_smoke(play, unit, unit)


def after_fire(play: Play, unit: Unit) -> None:
    """See whether riders stay in the saddle, and whether a local scout stays at all."""
    if not (unit.marks and unit.fighters):
        return
    if marks.has(unit, "riding"):
        _keep_the_saddle(play, unit)
    if marks.has(unit, "indigenous-scout") and "scout-proven" not in unit.marks:
        roll = check(hiding.SCOUT, play.dice())
        result = "stays" if roll.passed else strong("slips away")
        play.tell("scout", f"Under fire, the scout of {unit.label} {result}: {roll}.")
        if roll.passed:
            marks.add(unit, "scout-proven")
        else:
            marks.remove(unit, "indigenous-scout")


def _keep_the_saddle(play: Play, unit: Unit) -> None:
    """Cavalry stay up if they will. Mounted Troops do as their Confidence allows."""
    confidence = "high" if marks.has(unit, "cavalry") else marks.confidence(unit)
    stays, why = play.state.stance(unit).saddle == "stay" and confidence != "low", ""
    if stays and confidence == "confident":
        roll = quality_check(unit, play.dice())
        stays, why = roll.passed, f": {roll}"
    if stays and why:
        play.tell("saddle", f"{unit.label} stays mounted{why}.", brief="", unit=unit.id)
    elif not stays:
        dismount(unit)
        play.tell("saddle", f"{unit.label} {strong('dismounts')}{why}.", unit=unit.id)
    if confidence == "low" and not (unit.turn.pinned or unit.turn.setback):
        lose_heart(play, unit, play.state.front(unit.side))
