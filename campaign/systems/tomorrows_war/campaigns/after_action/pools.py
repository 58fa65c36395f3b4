"""The Return to Duty Pool and the Replacement Pool, which first roll a turn after a wound."""

from collections import Counter

from campaign.systems.tomorrows_war.campaigns import raising
from campaign.systems.tomorrows_war.campaigns.after_action import tables
from campaign.systems.tomorrows_war.campaigns.after_action.desk import Desk
from campaign.systems.tomorrows_war.campaigns.roster import LOST, Platoon, Soldier, Team
from campaign.systems.tomorrows_war.rules.checks import TARGET


def refill(desk: Desk, platoon: Platoon) -> None:
    """Bring the recovered back, fill the empty places, and see what the newcomers cost."""
    dice = {team.id: platoon.quality_of(team) for team in platoon.teams}
    waiting = [s for s in platoon.soldiers if s.since < desk.turn and not s.replaced]
    for soldier in [soldier for soldier in waiting if soldier.status == "recuperating"]:
        _recuperate(desk, soldier, dice[soldier.team])
    newcomers: Counter[str] = Counter()
    for soldier in (soldier for soldier in waiting if soldier.awaits_replacement):
        if soldier.status in LOST or not _pulls_through(desk, soldier, dice[soldier.team]):
            _replace(desk, platoon, soldier)
            newcomers[soldier.team] += 1
    for team in platoon.teams:
        if team.developments and 2 * newcomers[team.id] >= max(1, len(platoon.members(team))):
            _test_synergy(desk, platoon, team, dice[team.id], newcomers[team.id])


def _recuperate(desk: Desk, soldier: Soldier, die: int) -> None:
    roll, shown = desk.roll(f"return-{soldier.id}", f"The return of {soldier.name}", 1, die)
    result = "returns to duty" if roll >= TARGET else "is still recuperating"
    desk.say(f"{soldier.name} {result} ({shown}).")
    if roll >= TARGET:
        desk.enter(soldier, "Returned to duty.", "fit")


def _pulls_through(desk: Desk, soldier: Soldier, die: int) -> bool:
    roll, shown = desk.roll(f"hospital-{soldier.id}", f"{soldier.name} in hospital", 1, die)
    if roll >= TARGET:
        desk.say(f"{soldier.name} mends, and moves to the Return to Duty Pool ({shown}).")
        desk.enter(soldier, "Left hospital, to recuperate.", "recuperating")
    else:
        desk.say(f"{soldier.name} is unfit for duty, and is sent home ({shown}).")
        desk.enter(soldier, "Sent home, unfit for duty.", "discharged")
    return roll >= TARGET


def _replace(desk: Desk, platoon: Platoon, lost: Soldier) -> None:
    roll, shown = desk.roll(f"replace-{lost.id}", f"The replacement for {lost.name}", 1, 6)
    recruit = tables.replacement(roll)
    name = raising.fresh_name(platoon, lost.role)
    new = raising.enrol(platoon, platoon.team(lost.team), name, lost.role, desk.turn)
    new.weapon, new.quality, new.morale = lost.weapon, recruit.quality, recruit.morale
    lost.replaced = True
    platoon.soldiers.insert(platoon.soldiers.index(lost) + 1, platoon.soldiers.pop())
    desk.say(f"{name} replaces {lost.name}: {recruit} ({shown}).")


def _test_synergy(desk: Desk, platoon: Platoon, team: Team, die: int, newcomers: int) -> None:
    roll, shown = desk.roll(f"synergy-{team.id}", f"Whether {team.name} holds together", 1, die)
    keeps = roll - newcomers >= TARGET
    result = "keeps" if keeps else "loses"
    desk.say(f"{team.name} {result} its developments ({shown}, -{newcomers} for replacements).")
    if not keeps:
        team.developments = []
        for soldier in platoon.members(team):
            soldier.point_man = False
