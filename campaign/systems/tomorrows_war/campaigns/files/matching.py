"""Whom each row of a roster means, and which team it puts them in."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from campaign import names
from campaign.systems.tomorrows_war.campaigns.files.cells import is_blank
from campaign.systems.tomorrows_war.campaigns.files.sheet import Line, Remarks
from campaign.systems.tomorrows_war.campaigns.roster import Platoon, Soldier, Team
from campaign.text import quoted

_SUMS = ("total", "totals", "grandtotal", "subtotal", "sum")
#: From the closest likeness to the loosest, given a name, a team and whether he is replaced.
_LIKENESSES: tuple[Callable[[str, str, bool], Hashable], ...] = (
    lambda name, team, replaced: (name, team, replaced),
    lambda name, team, replaced: (name, replaced),
    lambda name, team, replaced: name,
    lambda name, team, replaced: names.fold(name),
)


@dataclass(eq=False)
class Group:
    """The rows of one team, and the team that already has its name."""

    name: str
    known: Team | None
    lines: list[Line] = field(default_factory=list)


def meaningful(lines: Sequence[Line], platoon: Platoon, remarks: Remarks) -> list[Line]:
    """Return the rows less any totals, and less the dashes that stand for empty cells."""
    taken = {s.name for s in platoon.soldiers} | {s.weapon for s in platoon.soldiers}
    taken |= {text for team in platoon.teams for text in (team.name, team.squad, team.player)}
    kept = []
    for line in lines:
        cells = {key: c for key, c in line.cells.items() if c in taken or not is_blank(c)}
        titles = [cells[key] for key in ("name", "team") if key in cells]
        words = [title for title in titles if not title.isdecimal()]
        if len(words) == 1 and words[0] not in taken and names.fold(words[0]) in _SUMS:
            remarks.ignored.append(f"row {line.row}")
        elif cells:
            kept.append(Line(line.row, cells))
    return kept


def known_soldiers(
    lines: Sequence[Line], platoon: Platoon, remarks: Remarks
) -> dict[Line, Soldier]:
    """Return the rows that name someone who is already on the roster."""
    named = [line for line in lines if "name" in line.cells]
    teams = {team.id: team.name for team in platoon.teams}
    found: dict[Line, Soldier] = {}
    for likeness in _LIKENESSES:
        taken = {soldier.id for soldier in found.values()}
        free: defaultdict[Hashable, deque[Soldier]] = defaultdict(deque)
        for soldier in platoon.soldiers:
            if soldier.id not in taken:
                key = likeness(soldier.name, teams.get(soldier.team, ""), soldier.replaced)
                free[key].append(soldier)
        for line in named:
            cells = line.cells
            key = likeness(cells["name"], cells.get("team", ""), cells.get("replaced") == "yes")
            if line not in found and free[key]:
                found[line] = free[key].popleft()
    first: dict[str, Line] = {}
    for line in named:
        other = first.setdefault(names.fold(line.cells["name"]), line)
        if other is not line and not (line in found and other in found):
            remarks.object(
                line.row,
                f"{quoted(line.cells['name'])} is in row {other.row} as well.",
                "Give each soldier a different name.",
            )
    return found


def teams_of(
    lines: Sequence[Line], known: dict[Line, Soldier], platoon: Platoon
) -> dict[Line, Group]:
    """Return the team of each row that has one.

    An empty cell is part of a merged one if the team above it is named only once.
    """
    groups: dict[str, Group] = {}
    found: dict[Line, Group] = {}

    def group(name: str) -> Group:
        folded = names.fold(name)
        alike = (team for team in platoon.teams if names.fold(team.name) == folded)
        team = next((t for t in platoon.teams if t.name == name), None) or next(alike, None)
        return groups.setdefault(f"#{team.id}" if team else folded, Group(name, team))

    above, merged = None, False
    for line in lines:
        soldier = known.get(line)
        if "team" in line.cells:
            named = group(line.cells["team"])
            above, merged = named, named is not above
            found[line] = named
        elif soldier and _stays_replaced(line, soldier):
            continue
        elif above and merged:
            found[line] = above
        elif soldier and any(team.id == soldier.team for team in platoon.teams):
            found[line] = group(platoon.team(soldier.team).name)
    for line, its in found.items():
        its.lines.append(line)
    return found


def squads_are_merged(groups: Sequence[Group]) -> bool:
    """Return whether each squad is named only on its first row, above all of its teams."""
    pairs = [pair for group in groups for pair in pairwise(group.lines)]
    below = ["squad" in second.cells for first, second in pairs if "squad" in first.cells]
    named = [line.cells["squad"] for g in groups for line in g.lines if "squad" in line.cells]
    return bool(below) and not any(below) and len(set(named)) == len(named)


def _stays_replaced(line: Line, soldier: Soldier) -> bool:
    return soldier.replaced and line.cells.get("status", soldier.status) == soldier.status
