"""A roster's columns: their headings, what is written in them, and how that is read back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from campaign.referee.reading.spreadsheet import Cell
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.campaigns.files import cells
from campaign.systems.tomorrows_war.campaigns.roster import LOST, Soldier, Team


@dataclass(frozen=True)
class Column:
    """Its synonyms are separated by commas."""

    heading: str
    read: Callable[[str], object]
    synonyms: str = ""
    #: Headings that stand for it only when no better one does.
    stand_ins: str = ""


#: By the field of a soldier or a team that each holds.
COLUMNS: Mapping[str, Column] = {
    "name": Column(
        "Name",
        cells.name,
        "names, soldier, soldiers, soldier name, soldier's name, full name, trooper, member",
        "surname, last name, figure, character, marine, personnel, rank and name, rank name",
    ),
    "team": Column(
        "Team",
        cells.name,
        "teams, team name, team id, fireteam, fireteam name, fireteam id, unit, unit name, unit id",
        "element, group, squad, section",
    ),
    "squad": Column("Squad", cells.label, "squad name, squad id, section"),
    "role": Column("Role", cells.role, "post, position, job, duty, billet", "rank"),
    "weapon": Column("Weapon", cells.weapon, "weapons, support weapon, special weapon"),
    "quality": Column("Troop Quality", cells.die, "tq, quality, tq die, troop quality die"),
    "morale": Column("Morale", cells.die, "morale die, mor"),
    "rating": Column("Leadership", cells.rating, "leadership rating, leader rating, ld", "rating"),
    "status": Column("Status", cells.status, "condition", "state, health"),
    "replaced": Column("Replaced", cells.yes_or_no),
    "battles": Column("Battles", cells.battles, "battles fought"),
    "player": Column("Player", cells.label, "played by"),
    "developments": Column("Advancements", cells.developments, "advancement, developments"),
    "fatigue": Column("Fatigue", cells.fatigue, "combat fatigue"),
}


def soldier_cells(soldier: Soldier) -> dict[str, Cell]:
    """Return what a roster says of a soldier."""
    return {
        "name": soldier.name,
        "role": soldier.role,
        "weapon": soldier.weapon or "rifle",
        "quality": f"D{soldier.quality}",
        "morale": f"D{soldier.morale}",
        "rating": soldier.rating,
        "status": soldier.status,
        "replaced": "yes" if soldier.replaced else "no" if soldier.status in LOST else "",
        "battles": soldier.battles,
    }


def team_cells(team: Team) -> dict[str, Cell]:
    """Return what a roster says of a team, on the row of each of its soldiers."""
    return {
        "team": team.name,
        "squad": team.squad,
        "player": team.player,
        "developments": ", ".join(marks.MARKS[mark].name for mark in team.developments),
        "fatigue": ", ".join(marks.MARKS[mark].name for mark in team.fatigue),
    }
