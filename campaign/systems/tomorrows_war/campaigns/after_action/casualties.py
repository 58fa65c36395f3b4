"""What becomes of a platoon's casualties."""

from campaign.systems.tomorrows_war.campaigns.after_action import tables
from campaign.systems.tomorrows_war.campaigns.after_action.desk import Desk
from campaign.systems.tomorrows_war.campaigns.roster import Platoon, Soldier
from campaign.systems.tomorrows_war.result import Fate, Tally
from campaign.text import listed


def settle(desk: Desk, platoon: Platoon, tally: Tally, title: str) -> int:
    """Learn the fate of each casualty, and of the missing. Return how many became prisoners."""
    before = sum(soldier.status == "captured" for soldier in platoon.soldiers)
    for soldier in [soldier for soldier in platoon.soldiers if soldier.status == "missing"]:
        _search_for(desk, platoon, soldier)
    fit = {soldier.id: soldier for soldier in platoon.soldiers if soldier.status == "fit"}
    for soldier in (fit[fighter] for fighter in tally.fighters if fighter in fit):
        soldier.battles += 1
        desk.enter(soldier, f"Fought at {title}.")
    losses = [loss for loss in tally.losses if loss.soldier in fit]
    for fate, words in (("dead", "killed in action"), ("captured", "taken prisoner")):
        if lost := [fit[loss.soldier].name for loss in losses if loss.fate == fate]:
            desk.say(f"{listed(lost)} {'were' if lost[1:] else 'was'} {words}.")
    for loss in losses:
        _settle(desk, platoon, fit[loss.soldier], loss.fate)
    attached = sum(loss.fate == "captured" and loss.soldier not in fit for loss in tally.losses)
    return sum(soldier.status == "captured" for soldier in platoon.soldiers) - before + attached


def _settle(desk: Desk, platoon: Platoon, soldier: Soldier, fate: Fate) -> None:
    if fate == "light":
        desk.enter(soldier, "Lightly wounded.")
    elif fate == "dead":
        desk.enter(soldier, "Killed in action.", "dead")
    elif fate == "captured":
        desk.enter(soldier, "Taken prisoner.", "captured")
    elif fate == "straggler":
        _search_for(desk, platoon, soldier)
    else:
        _treat(desk, platoon, soldier, fate, "fate", fate)


def _search_for(desk: Desk, platoon: Platoon, soldier: Soldier) -> None:
    die = platoon.quality_of(platoon.team(soldier.team))
    total, shown = desk.roll(f"fate-{soldier.id}", f"{soldier.name}, a straggler", 2, die)
    fate = tables.straggler(total)
    if fate in ("accompanied", "evacuated"):
        how = "found and evacuated" if fate == "evacuated" else "found"
        _treat(desk, platoon, soldier, fate, "found", f"a straggler who is {how} ({shown})")
        return
    missing = fate == "missing"
    result = "is missing" if missing else "has been taken prisoner"
    desk.say(f"{soldier.name}, a straggler, {result} ({shown}).")
    text = "Missing in action." if missing else "Left wounded on the field, and taken prisoner."
    desk.enter(soldier, text, "missing" if missing else "captured")


def _treat(desk: Desk, platoon: Platoon, soldier: Soldier, table: Fate, key: str, how: str) -> None:
    die = platoon.quality_of(platoon.team(soldier.team))
    total, shown = desk.roll(f"{key}-{soldier.id}", f"The wounds of {soldier.name}", 2, die)
    status, result = tables.wounds(table, total)
    desk.say(f"{soldier.name}, {how}, {result} ({shown}).")
    desk.enter(soldier, f"Wounded: {result}.", status)
