"""What an imported campaign must satisfy, beyond its models, for play to go on from it."""

import re
from collections.abc import Iterator, Mapping

from campaign.refusal import Refused
from campaign.systems.tomorrows_war.campaigns import soundness
from campaign.systems.tomorrows_war.campaigns.assets import ASSETS
from campaign.systems.tomorrows_war.campaigns.roster import Platoon
from campaign.systems.tomorrows_war.campaigns.state import Campaign, Orders, Rewind
from campaign.table.generator import THEMES

#: Half of what can be saved, so that counts which only grow have room to.
MOST_POINTS, MOST_TURNS, MOST_IDS = 50_000, 5000, 500_000
#: The key of a roll ends with its dice.
_DICE = re.compile(r"-([0-9]+)d([0-9]+)\Z")


def objections(campaign: Campaign) -> Iterator[Refused]:
    """Yield each reason not to import a campaign, with its place."""
    for fault in _faults(campaign):
        yield Refused(f"In campaign: {fault}.", "Correct it, or use the file as it was exported.")
    for fault in _of_a_rewind(campaign, campaign.rewind) if campaign.rewind else ():
        yield Refused(f"In campaign › rewind: {fault}.", "Correct it, or set “rewind” to null.")


def _faults(campaign: Campaign) -> Iterator[str]:
    yield from soundness.faults(campaign)
    if max(map(abs, campaign.score)) >= MOST_POINTS:
        yield f"a score is {MOST_POINTS:,} points or more"
    if campaign.turn > MOST_TURNS:
        yield f"it has over {MOST_TURNS:,} turns"
    for record in campaign.history:
        if any(abs(part.points) >= MOST_POINTS for part in record.sides):
            yield f"turn {record.turn} is worth {MOST_POINTS:,} points or more"
        yield from (f"in turn {record.turn}, {fault}" for fault in _of_rolls(record.rolls))
        if record.result.insurgent not in (None, campaign.insurgent):
            yield f"turn {record.turn} has a side as an insurgency that is not one"
    for platoon in campaign.platoons.values():
        if platoon.issued > MOST_IDS:
            yield f"{platoon.name} has issued over {MOST_IDS:,} ids"
        for used in (*(t.id for t in platoon.teams), *(s.id for s in platoon.soldiers)):
            if not used.startswith(platoon.prefix):
                yield f"the id {used} does not begin with {platoon.prefix}"
        for soldier in platoon.soldiers:
            if soldier.battles > MOST_TURNS:
                yield f"{soldier.name} has fought over {MOST_TURNS:,} battles"


def _of_a_rewind(campaign: Campaign, rewind: Rewind) -> Iterator[str]:
    if not campaign.history:
        yield "there is no turn to work out again"
    if [force.kind for force in rewind.forces] != [force.kind for force in campaign.forces]:
        yield "its forces are not of the campaign's kinds"
        return
    before, told = campaign.model_copy(update={"forces": rewind.forces}), set(_faults(campaign))
    yield from (fault for fault in _faults(before) if fault not in told)
    yield from _of_rolls(rewind.spare_rolls)
    if rewind.operation.theme not in (None, *THEMES):
        yield f"{rewind.operation.theme} is not a kind of country"
    for side, orders in enumerate(rewind.operation.orders):
        faults = _of_orders(orders, before.platoons.get(side))
        yield from (f"the orders of {before.names[side]} {fault}" for fault in faults)


def _of_orders(orders: Orders, platoon: Platoon | None) -> Iterator[str]:
    teams = platoon.teams if platoon else []
    staff = [s.id for t in teams if platoon and t.headquarters for s in platoon.members(t)]
    if orders.spent > orders.momentum:
        yield "spend more Momentum than it had"
    if len(set(orders.attached)) < len(orders.attached):
        yield "attach someone twice"
    for used, known, what in (
        (orders.teams, [team.id for team in teams], "one of its teams"),
        (orders.attached, staff, "in its headquarters"),
        (orders.assets, list(ASSETS), "an asset"),
        (list(orders.rides), [*orders.teams, *orders.assets], "in the battle"),
        (list(orders.rides.values()), [a for a in ASSETS if ASSETS[a].transport], "a transport"),
    ):
        yield from (f"name {one}, which is not {what}" for one in sorted(set(used) - set(known)))


def _of_rolls(rolls: Mapping[str, int]) -> Iterator[str]:
    """Yield the impossible totals, which a correction would look up in its tables."""
    for key, total in rolls.items():
        dice = _DICE.search(key)
        if dice and not int(dice[1]) <= total <= int(dice[1]) * int(dice[2]):
            yield f"the roll {key} cannot come to {total}"
