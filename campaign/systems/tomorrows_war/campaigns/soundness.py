"""What must always be true of a campaign. Imports and simulations are both held to it."""

from collections import Counter
from collections.abc import Iterator

from campaign import names
from campaign.referee.layout import repeated
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.campaigns.assets import ASSETS
from campaign.systems.tomorrows_war.campaigns.packs import packs
from campaign.systems.tomorrows_war.campaigns.roster import (
    LOST,
    MOST_IN_A_TEAM,
    Insurgency,
    Platoon,
)
from campaign.systems.tomorrows_war.campaigns.state import Campaign


def faults(campaign: Campaign) -> Iterator[str]:
    """Yield whatever is impossible about a campaign."""
    if not isinstance(campaign.forces[0], Platoon):
        yield "the first force is not a platoon"
    if len(set(map(names.fold, campaign.names))) < 2:
        yield "the two forces have the same name"
    if campaign.pack and (campaign.pack not in packs() or campaign.insurgent is None):
        yield f"there is no pack {campaign.pack} for these forces"
    if [record.turn for record in campaign.history] != list(range(1, campaign.turn)):
        yield "the turns of its history are out of order"
    for side, force in enumerate(campaign.forces):
        earned = sum(record.sides[side].points for record in campaign.history)
        earned += sum(edit.points for edit in campaign.amendments if edit.side == side)
        if earned != campaign.score[side]:
            yield f"{force.name} has {campaign.score[side]} points, but has earned {earned}"
        if isinstance(force, Insurgency):
            yield from _unknown(set(force.improvements) - marks.IMPROVEMENTS.keys())
        elif force.prefix != "ab"[side]:
            yield f"{force.name} has the other side's ids"
        else:
            yield from _of_a_platoon(force)


def _of_a_platoon(platoon: Platoon) -> Iterator[str]:
    ids = Counter([*(t.id for t in platoon.teams), *(s.id for s in platoon.soldiers)])
    for used, count in ids.items():
        number = used.removeprefix(platoon.prefix)
        if count > 1 or not (number.isdecimal() and int(number) <= platoon.issued):
            yield f"the id {used} is used twice, or was never given out"
    yield from _unknown(platoon.assets.keys() - ASSETS.keys())
    for team in platoon.teams:
        yield from _unknown(set(team.developments) - marks.DEVELOPMENTS.keys())
        yield from _unknown(set(team.fatigue) - marks.FATIGUE.keys())
        if len(platoon.members(team)) > MOST_IN_A_TEAM:
            yield f"{team.name} has more than {MOST_IN_A_TEAM} places"
    if name := repeated([team.name for team in platoon.teams]):
        yield f"two teams are called {name}"
    teams = {team.id for team in platoon.teams}
    for soldier in platoon.soldiers:
        if soldier.team not in teams and not soldier.replaced:
            yield f"{soldier.name} is in no team"
        if soldier.replaced and soldier.status not in LOST:
            yield f"{soldier.name} has been replaced, but is {soldier.status}"


def _unknown(ids: set[str]) -> Iterator[str]:
    return (f"{name} is not a known mark or asset" for name in sorted(ids))
