"""The files of an export."""

from collections import Counter
from collections.abc import Iterator

from campaign.referee.reading.spreadsheet import Cell, write_csv
from campaign.systems.tomorrows_war.campaigns.files.archive import archive
from campaign.systems.tomorrows_war.campaigns.files.columns import (
    COLUMNS,
    soldier_cells,
    team_cells,
)
from campaign.systems.tomorrows_war.campaigns.roster import Platoon
from campaign.systems.tomorrows_war.campaigns.state import PRISONER, Campaign, TurnRecord
from campaign.systems.tomorrows_war.missions import BRIEFS
from campaign.systems.tomorrows_war.result import Tally

_HISTORY = (
    *("Turn", "Battle", "Venue", "Side", "Mission", "Achieved", "Outcome", "Margin"),
    *("Victory Points", "Prisoner Penalty", "Campaign Victory Points", "Adjustments", "Score"),
    *("Killed", "Seriously Wounded", "Lightly Wounded", "Captured", "Aftermath"),
)


def export(campaign: Campaign) -> dict[str, bytes]:
    """Return a campaign's files, by name."""
    rosters = zip(("roster.csv", "roster-2.csv"), campaign.platoons.values(), strict=False)
    return {
        "campaign.json": archive(campaign),
        **{name: write_csv(_roster(platoon)) for name, platoon in rosters},
        "history.csv": write_csv(_history(campaign)),
    }


def _roster(platoon: Platoon) -> Iterator[list[Cell]]:
    """Yield the headings, each team's places, and then the fallen whose places were filled."""
    teams = {team.id: team_cells(team) for team in platoon.teams}
    rows = []
    for team in platoon.teams:
        places = [soldier_cells(soldier) for soldier in platoon.members(team)]
        rows += [teams[team.id] | place for place in places or [{}]]
    for soldier in platoon.soldiers:
        if soldier.replaced:
            rows.append(teams.get(soldier.team, {}) | soldier_cells(soldier))
    yield [column.heading for column in COLUMNS.values()]
    yield from ([row.get(key, "") for key in COLUMNS] for row in rows)


def _history(campaign: Campaign) -> Iterator[list[Cell]]:
    yield list(_HISTORY)
    adjustments, score = [campaign.adjustments(side) for side in (0, 1)], [0, 0]
    for index, record in enumerate(campaign.history):
        for side, part in enumerate(record.sides):
            tally, added = record.result.sides[side], adjustments[side][index]
            score[side] += part.points + added
            yield [
                *(record.turn, record.title, record.venue, campaign.names[side]),
                BRIEFS[part.mission].title if part.mission else "",
                ("yes" if tally.achieved else "no") if part.mission else "",
                *(_outcome(record, side), record.margin, sum(part.items.values())),
                *(-PRISONER * part.prisoners, part.points, added, score[side]),
                *(_casualties(tally) if side in campaign.platoons else [""] * 4),
                " ".join(part.aftermath),
            ]


def _casualties(tally: Tally) -> list[Cell]:
    fates = Counter(loss.fate for loss in tally.losses)
    serious = fates["evacuated"] + fates["accompanied"] + fates["straggler"]
    return [fates["dead"], serious, fates["light"], fates["captured"]]


def _outcome(record: TurnRecord, side: int) -> str:
    return "drew" if record.winner is None else "won" if record.winner == side else "lost"
