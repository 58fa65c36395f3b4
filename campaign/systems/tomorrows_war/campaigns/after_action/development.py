"""What teams learn from a battle, and what it takes out of them."""

from campaign.systems.tomorrows_war.campaigns.after_action import tables
from campaign.systems.tomorrows_war.campaigns.after_action.desk import Desk
from campaign.systems.tomorrows_war.campaigns.roster import LOST, Platoon, Team
from campaign.systems.tomorrows_war.result import Tally

POINT_MAN = "point-man"


def develop(desk: Desk, platoon: Platoon, tally: Tally) -> None:
    """Roll for each team that has earned it. Those that stayed behind are rested."""
    for team in platoon.teams:
        if team.id not in tally.teams:
            if team.fatigue:
                desk.say(f"{team.name} has rested, and is no longer fatigued.")
            team.fatigue = []
            continue
        weary = bool(team.fatigue)
        if is_eligible(platoon, team, tally):
            weary |= _advance(desk, platoon, team)
        if weary:
            _tire(desk, platoon, team)


def is_eligible(platoon: Platoon, team: Team, tally: Tally) -> bool:
    """Return whether a team hurt the enemy and was attacked, and lost or left no one."""
    members = {soldier.id for soldier in platoon.members(team)}
    lost = any(one.fate in ("dead", "captured") for one in tally.losses if one.soldier in members)
    return set(tally.teams.get(team.id, ())) == {"hurt", "engaged"} and not lost


def has_point_man(platoon: Platoon, team: Team) -> bool:
    """Return whether a team has a point man who may fight again."""
    return any(s.point_man and s.status not in LOST for s in platoon.members(team))


def mourn_point_men(desk: Desk, platoon: Platoon) -> None:
    """Take Ace Point Man from each team that has lost its last."""
    for team in platoon.teams:
        if POINT_MAN in team.developments and not has_point_man(platoon, team):
            team.developments.remove(POINT_MAN)
            desk.say(f"{team.name} has lost its Ace Point Man.")


def appoint_point_man(platoon: Platoon, team: Team) -> str:
    """Make someone in a team a point man, a rifleman if there is one. Return his name."""
    able = (s for s in reversed(platoon.members(team)) if not (s.point_man or s.status in LOST))
    ranked = sorted(able, key=lambda s: (s.status != "fit", s.post != "rifleman", bool(s.weapon)))
    for soldier in ranked[:1]:
        soldier.point_man = True
        return soldier.name
    return ""


def _advance(desk: Desk, platoon: Platoon, team: Team) -> bool:
    """Roll on the development chart. Return whether the result is fatigue."""
    roll, shown = desk.roll(f"develop-{team.id}", f"The development of {team.name}", 1, 10)
    open_ = tables.DEVELOPMENT.ranks.get(roll, ())
    if table := tables.DEVELOPMENT.draws.get(roll):
        which, more = desk.roll(f"perk-{team.id}", f"Which one {team.name} gains", 1, len(table))
        open_, shown = [table[which - 1]], f"{shown}, {more}"
    gained = next((m for m in open_ if m.id not in team.developments or m.id == POINT_MAN), None)
    if gained is None:
        result = "is worn down" if roll == tables.WORN_DOWN else "learns nothing new"
        desk.say(f"{team.name} {result} ({shown}).")
        return roll == tables.WORN_DOWN
    team.developments += [gained.id] * (gained.id not in team.developments)
    who = appoint_point_man(platoon, team) if gained.id == POINT_MAN else ""
    desk.say(f"{team.name} gains {gained.name}{who and ' in '}{who} ({shown}). {gained.text}")
    for soldier in platoon.fit(team):
        desk.enter(soldier, f"{team.name} gained {gained.name}.")
    return False


def _tire(desk: Desk, platoon: Platoon, team: Team) -> None:
    die = platoon.quality_of(team)
    total, shown = desk.roll(f"fatigue-{team.id}", f"The fatigue of {team.name}", 2, die)
    mark = tables.fatigue(total)
    team.fatigue.append(mark.id)
    broken = bool(platoon.fit(team)) and not platoon.can_fight(team)
    spent = " It cannot fight until it has rested." * broken
    desk.say(f"{team.name} suffers Combat Fatigue: {mark.name} ({shown}). {mark.text}{spent}")
