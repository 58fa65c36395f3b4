"""Changes to one team. Each is made to the platoon given, and returns its account."""

from collections.abc import Sequence

from campaign import names
from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.campaigns import raising, wording
from campaign.systems.tomorrows_war.campaigns.after_action import development
from campaign.systems.tomorrows_war.campaigns.changes.editor import Editor, ask_name
from campaign.systems.tomorrows_war.campaigns.roster import LOST, MOST_TEAMS, Platoon, Team
from campaign.systems.tomorrows_war.campaigns.state import Campaign
from campaign.text import listed


def edit(form: Form, view: Campaign, platoon: Platoon) -> str:
    """Change anything about a team."""
    team = ask_team(form, platoon, platoon.teams)
    name, editor = team.name, Editor(form, team, names_only=view.troops_away)
    editor.name([other.name for other in platoon.teams if other is not team])
    editor.note("squad", "Squad", list(dict.fromkeys(t.squad for t in platoon.teams if t.squad)))
    editor.note("player", "Player")
    editor.marks("developments", "a development", list(marks.DEVELOPMENTS))
    editor.marks("fatigue", "fatigue", list(marks.FATIGUE))
    if development.POINT_MAN not in team.developments:
        for soldier in platoon.members(team):
            soldier.point_man = False
    elif not development.has_point_man(platoon, team):
        development.appoint_point_man(platoon, team)
    return editor.told(name)


def add(form: Form, view: Campaign, platoon: Platoon) -> str:
    """Form a new fireteam."""
    if len(platoon.teams) >= MOST_TEAMS:
        raise Refused(f"A platoon has at most {MOST_TEAMS} teams.", "Remove one first.")
    taken = [team.name for team in platoon.teams]
    used = set(map(names.fold, taken))
    usual = next(name for n in range(1, 99) if names.fold(name := f"Team {n}") not in used)
    team = Team(id=platoon.new_id(), name=ask_name(form, usual, taken, preset=True))
    platoon.teams.append(team)
    for role, weapon in raising.FIRETEAM:
        name = raising.fresh_name(platoon, role)
        raising.enrol(platoon, team, name, role, view.turn - 1).weapon = weapon
    return f"{team.name} is formed, of {listed(s.name for s in platoon.members(team))}."


def remove(form: Form, view: Campaign, platoon: Platoon) -> str:
    """Disband a team. Only its fallen stay on the roll."""
    team = ask_team(form, platoon, platoon.teams)
    if not any(other is not team and not other.headquarters for other in platoon.teams):
        raise Refused("A platoon needs at least one fireteam.", "Add another first.")
    for soldier in platoon.members(team):
        soldier.replaced = soldier.status in LOST
    platoon.soldiers = [s for s in platoon.soldiers if s.team != team.id or s.replaced]
    platoon.teams.remove(team)
    return f"{team.name} is disbanded."


def ask_team(form: Form, platoon: Platoon, teams: Sequence[Team]) -> Team:
    """Ask for one of some teams."""
    options = [Option(t.id, t.name, t, wording.condition(platoon, t)) for t in teams]
    return form.one(Question("team", "Team", "Which team?"), options)
