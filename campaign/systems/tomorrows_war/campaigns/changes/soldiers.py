"""Changes to one soldier. Each is made to the platoon given, and returns its account."""

from itertools import takewhile

from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.campaigns import raising, wording
from campaign.systems.tomorrows_war.campaigns.changes.editor import (
    DICE,
    YES_OR_NO,
    Editor,
    ask_name,
    words,
)
from campaign.systems.tomorrows_war.campaigns.changes.teams import ask_team
from campaign.systems.tomorrows_war.campaigns.roster import (
    LOST,
    MOST_IN_A_TEAM,
    Entry,
    Platoon,
    Role,
    Soldier,
    Status,
    Team,
)
from campaign.systems.tomorrows_war.campaigns.state import Campaign

#: The armoury lists these before its charges, and what is mounted on vehicles.
_CARRIED = [weapon.name for weapon in takewhile(lambda weapon: not weapon.placed, STOCK_WEAPONS)]


def edit(form: Form, view: Campaign, platoon: Platoon) -> str:
    """Change anything about a soldier."""
    soldier = _ask_soldier(form, platoon)
    name, status = soldier.name, soldier.status
    editor = Editor(form, soldier, names_only=view.troops_away)
    editor.name([other.name for other in platoon.soldiers if other is not soldier])
    teams = (t for t in platoon.teams if t.id == soldier.team or t in _with_room(platoon))
    editor.one("team", "Team", [Option(team.id, team.name, team.id) for team in teams])
    editor.one("role", "Role", words(Role))
    if not view.troops_away:
        editor.note("weapon", "Weapon", _CARRIED)
    editor.one("quality", "Troop Quality", DICE)
    editor.one("morale", "Morale", DICE)
    editor.modifier("rating", "Leadership", 3)
    editor.one("status", "Status", words(Status))
    editor.one("point_man", "Point man", YES_OR_NO)
    if soldier.status != status:
        soldier.since = view.turn - 1
        soldier.record.append(
            Entry(turn=soldier.since, text=f"Listed as {soldier.status}, by an edit.")
        )
    return editor.told(name)


def add(form: Form, view: Campaign, platoon: Platoon) -> str:
    """Add a soldier to a team."""
    if not _with_room(platoon):
        raise Refused("Every team is full.", "Add a team first.")
    team = ask_team(form, platoon, _with_room(platoon))
    role: Role = form.one(
        Question("role", "Role", "What role?", "rifleman", preset=True), words(Role)
    )
    taken = [soldier.name for soldier in platoon.soldiers]
    name = ask_name(form, raising.fresh_name(platoon, role), taken, preset=True)
    raising.enrol(platoon, team, name, role, view.turn - 1)
    return f"{name} joins {team.name}."


def remove(form: Form, view: Campaign, platoon: Platoon) -> str:
    """Do away with a soldier's place."""
    soldier = _ask_soldier(form, platoon)
    if soldier.status in LOST:
        soldier.replaced = True
        return f"The place of {soldier.name} will not be filled."
    platoon.soldiers.remove(soldier)
    return f"{soldier.name} is struck off the roster."


def _ask_soldier(form: Form, platoon: Platoon) -> Soldier:
    serving = [s for team in platoon.teams for s in platoon.members(team)]
    options = [
        Option(s.id, s.name, s, f"{platoon.team(s.team).name}: {wording.role(s)}") for s in serving
    ]
    return form.one(Question("soldier", "Soldier", "Who?"), options)


def _with_room(platoon: Platoon) -> list[Team]:
    return [team for team in platoon.teams if len(platoon.members(team)) < MOST_IN_A_TEAM]
