"""Making a platoon match a roster, while keeping what its soldiers and teams have been through."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign import names
from campaign.referee.reading.spreadsheet import Cell
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.campaigns.files import cells, matching
from campaign.systems.tomorrows_war.campaigns.files.columns import (
    COLUMNS,
    soldier_cells,
    team_cells,
)
from campaign.systems.tomorrows_war.campaigns.files.matching import Group
from campaign.systems.tomorrows_war.campaigns.files.sheet import Line, Remarks, read_lines
from campaign.systems.tomorrows_war.campaigns.files.summary import summary
from campaign.systems.tomorrows_war.campaigns.roster import (
    LOST,
    MOST_IN_A_TEAM,
    MOST_TEAMS,
    Entry,
    Platoon,
    Soldier,
    Team,
)
from campaign.text import quoted

#: The living and the fallen together.
MOST_SOLDIERS = 4000

_OF_A_SOLDIER = (
    *("name", "role", "weapon", "quality", "morale", "rating"),
    *("status", "replaced", "battles"),
)
_OF_A_TEAM = ("squad", "player", "developments", "fatigue")
#: A roster sets these only for a soldier or a team that is new.
_EARNED = ("battles", "developments", "fatigue")
_HEADQUARTERS = {"hq", "headquarters", "command"}
_FORMATIONS = {"platoon", "plt", "team", "squad", "section"}
_STAFF = {"platoon leader", "platoon sergeant", "medic"}


def read_roster(file: bytes, platoon: Platoon, turn: int) -> tuple[Platoon, str]:
    """Return a new platoon that matches a CSV roster, and a sentence on what has changed."""
    remarks = Remarks()
    lines = matching.meaningful(read_lines(file, remarks), platoon, remarks)
    merger = _Merger(platoon, turn, remarks)
    merged = merger.merge(lines)
    return merged, summary(platoon, merged, merger.still_lost, remarks.ignored)


class _Merger:
    """One import, worked on a copy of the platoon."""

    def __init__(self, platoon: Platoon, turn: int, remarks: Remarks) -> None:
        self.before, self.platoon = platoon, platoon.model_copy(deep=True)
        self.turn, self.remarks = turn, remarks
        #: The lost whom the roster lists without a status.
        self.still_lost: list[Soldier] = []

    def merge(self, lines: Sequence[Line]) -> Platoon:
        known = matching.known_soldiers(lines, self.platoon, self.remarks)
        groups = matching.teams_of(lines, known, self.platoon)
        listed = {soldier.id for soldier in known.values()}
        for soldier in self.platoon.soldiers:
            if soldier.id not in listed:
                self._strike_off(soldier)
        self.platoon.soldiers = [s for s in self.platoon.soldiers if s.id in listed or s.replaced]
        soldiers = {line: him for line in lines if (him := self._soldier(line, known.get(line)))}
        teams = self._teams(list(dict.fromkeys(groups.values())), soldiers)
        for line, soldier in soldiers.items():
            self._assign(line, soldier, teams.get(groups[line]) if line in groups else None)
        self._judge_headquarters()
        self._check_the_whole(lines)
        self.remarks.settle()
        return Platoon.model_validate(self.platoon.model_dump())

    def _values(self, line: Line, keys: Sequence[str], had: Mapping[str, Cell]) -> dict[str, Any]:
        """Read those of a row's cells that differ from what an export would have written."""
        values = {}
        for key in keys:
            cell, column = line.cells.get(key), COLUMNS[key]
            if cell is None or cell == str(had.get(key, "")):
                continue
            try:
                values[key] = column.read(cell)
            except Refused as problem:
                self.remarks.object(line.row, problem.cause, problem.fix, column.heading)
        return values

    def _set(self, holder: Soldier | Team, key: str, value: object, *, new: bool) -> None:
        if new or key not in _EARNED:
            setattr(holder, key, value)
        elif value != getattr(holder, key):
            self.remarks.ignored.append(f"changes to {COLUMNS[key].heading}")

    def _note(self, soldier: Soldier, text: str) -> None:
        soldier.record.append(Entry(turn=self.turn, text=text))

    def _strike_off(self, soldier: Soldier) -> None:
        """Take away an unlisted soldier's place. One who has served stays on the roll."""
        if soldier.status not in LOST and (soldier.battles or soldier.status != "fit"):
            soldier.status, soldier.since = "discharged", self.turn
            self._note(soldier, "Left the platoon.")
        soldier.replaced = soldier.status in LOST

    def _soldier(self, line: Line, known: Soldier | None) -> Soldier | None:
        if "name" not in line.cells:
            if line.cells.keys() & _OF_A_SOLDIER:
                self.remarks.object(
                    line.row, "The soldier has no name.", "Add one, or clear the row."
                )
            return None
        soldier = known or self._recruit()
        status, was_replaced = soldier.status, soldier.replaced
        values = self._values(line, _OF_A_SOLDIER, soldier_cells(known) if known else {})
        if known and "name" in values and values["name"].casefold() == known.name.casefold():
            del values["name"]
        for key, value in values.items():
            self._set(soldier, key, value, new=known is None)
        if "weapon" not in line.cells and not soldier.weapon:
            soldier.weapon = cells.weapon_of(line.cells.get("role", ""))
        if soldier.status != status:
            soldier.since = self.turn
            if known:
                self._note(soldier, f"Listed as {soldier.status}.")
        elif status in LOST and "status" not in line.cells:
            self.still_lost.append(soldier)
        if soldier.replaced and soldier.status not in LOST:
            soldier.replaced = False
            if not was_replaced:
                self.remarks.object(
                    line.row,
                    f"{quoted(soldier.name)} is replaced, but is not dead, captured or discharged.",
                    "Change the Status, or clear Replaced.",
                )
        return soldier

    def _recruit(self) -> Soldier:
        """Add a soldier who is yet to be given a name and a team."""
        platoon, new = self.platoon, self.platoon.new_id()
        platoon.soldiers.append(
            Soldier(id=new, name=new, team=new, quality=platoon.quality, morale=platoon.morale)
        )
        return platoon.soldiers[-1]

    def _teams(
        self, groups: Sequence[Group], soldiers: Mapping[Line, Soldier]
    ) -> dict[Group, Team]:
        teams: dict[Group, Team] = {}
        merged, squad = matching.squads_are_merged(groups), ""
        for group in groups:
            # Those who have been replaced neither keep a team in being nor speak for it.
            group.lines = [
                ln for ln in group.lines if not (ln in soldiers and soldiers[ln].replaced)
            ]
            places = [line for line in group.lines if line in soldiers]
            if not places and not (group.known and group.lines):
                self.remarks.ignored += [f"row {line.row}" for line in group.lines]
                continue
            teams[group] = team = self._team(group)
            if any("squad" in line.cells for line in group.lines):
                squad = team.squad
            elif merged and squad and not _is_headquarters(team, [soldiers[p] for p in places]):
                team.squad = squad
            if len(places) > MOST_IN_A_TEAM:
                self.remarks.object(
                    places[MOST_IN_A_TEAM].row,
                    f"{quoted(group.name)} has {len(places)} places.",
                    f"Give a team at most {MOST_IN_A_TEAM}.",
                )
            if len(teams) == MOST_TEAMS + 1:
                self.remarks.object(
                    group.lines[0].row,
                    f"{quoted(group.name)} is one team too many.",
                    f"Give a platoon at most {MOST_TEAMS}.",
                )
        kept = {team.id for team in teams.values()}
        in_order = [team for team in self.platoon.teams if team.id in kept]
        self.platoon.teams = in_order if len(in_order) == len(teams) else list(teams.values())
        return teams

    def _team(self, group: Group) -> Team:
        team = group.known
        had = team_cells(team) if team else {}
        if team is None:
            team = Team(id=(new := self.platoon.new_id()), name=new)
            team.name = self._values(group.lines[0], ["team"], {}).get("team", new)
        for key in _OF_A_TEAM:
            giving = [line for line in group.lines if key in line.cells]
            for line in giving[:1]:
                for value in self._values(line, [key], had).values():
                    self._set(team, key, value, new=group.known is None)
            self._check_agreement(group, key, giving)
        return team

    def _check_agreement(self, group: Group, key: str, lines: Sequence[Line]) -> None:
        if key in _EARNED and group.known:
            had = names.fold(str(team_cells(group.known)[key]))
            if any(names.fold(line.cells[key]) not in (had, "none") for line in lines):
                self.remarks.ignored.append(f"changes to {COLUMNS[key].heading}")
            return
        for line in lines[1:]:
            here, there = line.cells[key], lines[0].cells[key]
            if names.fold(here) != names.fold(there):
                self.remarks.object(
                    line.row,
                    f"{quoted(group.name)} has {quoted(here)} here, "
                    f"but {quoted(there)} in row {lines[0].row}.",
                    "Make them agree, or give each team a name of its own.",
                    COLUMNS[key].heading,
                )
                return

    def _assign(self, line: Line, soldier: Soldier, team: Team | None) -> None:
        """Put a soldier in a team. Only the replaced can do without one."""
        if team is None:
            if not soldier.replaced:
                self.remarks.object(line.row, f"{quoted(soldier.name)} has no team.", "Name one.")
        elif team.id != soldier.team:
            soldier.team = team.id
            if not soldier.replaced:
                self._note(soldier, f"Joined {team.name}.")

    def _judge_headquarters(self) -> None:
        """Mark the headquarters, among the teams whose places are not as they were."""
        for team in self.platoon.teams[: MOST_TEAMS + 1]:
            now, then = self.platoon.members(team), self.before.members(team)
            if [(s.id, s.role) for s in now] != [(s.id, s.role) for s in then]:
                team.headquarters = _is_headquarters(team, now)

    def _check_the_whole(self, lines: Sequence[Line]) -> None:
        platoon = self.platoon
        if self.remarks.problems or platoon == self.before:
            return
        last = lines[-1].row if lines else 1
        if not any(platoon.members(team) for team in platoon.teams if not team.headquarters):
            self.remarks.object(
                last,
                "The roster ends without a fireteam.",
                "Add a team that is not a headquarters.",
            )
        if len(platoon.soldiers) > max(MOST_SOLDIERS, len(self.before.soldiers)):
            self.remarks.object(
                last,
                f"With the fallen, the platoon would have over {MOST_SOLDIERS:,} soldiers.",
                "List fewer.",
            )


def _is_headquarters(team: Team, members: Sequence[Soldier]) -> bool:
    named = [word for word in names.words(team.name) if word not in _FORMATIONS]
    staffed = bool(members) and all(soldier.role in _STAFF for soldier in members)
    return team.headquarters or staffed or "".join(named) in _HEADQUARTERS
