"""What teams learn from a battle, and what it takes out of them."""

from collections import defaultdict

from campaign.systems.tomorrows_war.campaigns.after_action import tables
from campaign.systems.tomorrows_war.campaigns.after_action.desk import Desk
from campaign.systems.tomorrows_war.campaigns.roster import LOST, Platoon, Team
from campaign.systems.tomorrows_war.result import Tally
from campaign.text import listed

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
        if not _bar(platoon, team, tally):
            weary |= _advance(desk, platoon, team)
        if weary:
            _tire(desk, platoon, team)
    if barred := passed_over(platoon, tally):
        desk.say(barred)


def eligible(platoon: Platoon, tally: Tally) -> list[Team]:
    """Return the teams that roll for development."""
    return [t for t in platoon.teams if t.id in tally.teams and not _bar(platoon, t, tally)]


def passed_over(platoon: Platoon, tally: Tally) -> str:
    """Return a sentence on the teams that fought but do not roll, if there are any."""
    barred: defaultdict[str, list[str]] = defaultdict(list)
    for team in platoon.teams:
        if team.id in tally.teams and (why := _bar(platoon, team, tally)):
            barred[why].append(team.name)
    reasons = "; ".join(f"{listed(names)} {why}" for why, names in barred.items())
    return reasons and f"No development roll: {reasons}."


def _bar(platoon: Platoon, team: Team, tally: Tally) -> str:
    """Return why a team that fought does not roll for development. If it does, return nothing."""
    members, deeds = {soldier.id for soldier in platoon.members(team)}, tally.teams[team.id]
    fates = {loss.fate for loss in tally.losses if loss.soldier in members}
    bars = (
        ("had someone killed", "dead" in fates),
        ("had someone captured", "captured" in fates),
        ("abandoned a casualty", "abandoned" in deeds),
        ("caused no casualty", "hurt" not in deeds),
        ("came under no attack", "engaged" not in deeds),
    )
    return next((why for why, applies in bars if applies), "")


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
    ranked = sorted(able, key=lambda s: (s.status != "fit", s.role != "rifleman", bool(s.weapon)))
    for soldier in ranked[:1]:
        soldier.point_man = True
        return soldier.name
    return ""


def _advance(desk: Desk, platoon: Platoon, team: Team) -> bool:
    """Roll on the development chart. Return whether the result is fatigue."""
    roll, shown = desk.roll(f"develop-{team.id}", f"The development of {team.name}", 1, 10)
    open_ = tables.DEVELOPMENT.ranks.get(roll, ())
    if table := tables.DEVELOPMENT.draws.get(roll):
        which, more = desk.roll(
            f"perk-{team.id}", f"Which development {team.name} gains", 1, len(table)
        )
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
