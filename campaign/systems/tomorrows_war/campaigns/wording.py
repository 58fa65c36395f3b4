"""Phrases that a campaign's prompts, posts and logs share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from campaign.kit.victory import itemised
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.campaigns.assets import ASSETS
from campaign.systems.tomorrows_war.campaigns.packs import scenario_for
from campaign.systems.tomorrows_war.campaigns.roster import Platoon, Soldier, Team
from campaign.systems.tomorrows_war.campaigns.state import PRISONER, Campaign, Orders, TurnRecord
from campaign.systems.tomorrows_war.missions import BRIEFS
from campaign.systems.tomorrows_war.result import Result
from campaign.systems.tomorrows_war.rules import assessment, victory
from campaign.text import counted, listed, strong

INSURGENT_AIMS = (
    "The insurgents score 15 if the Regulars fail in their secret mission, and more for each "
    "vehicle knocked out, mob won over and civilian hit."
)


def named(ids: Sequence[str]) -> str:
    """Return some marks by name: "Firepower 1, Cowboys"."""
    return ", ".join(marks.MARKS[mark].name for mark in ids)


def condition(platoon: Platoon, team: Team) -> str:
    """Return a team's strength, developments and fatigue in one line."""
    strength = f"{len(platoon.fit(team))} of {len(platoon.members(team))} fit"
    fatigue = team.fatigue and f"fatigued: {named(team.fatigue)}"
    return "; ".join(filter(None, [strength, named(team.developments), fatigue or ""]))


def role(soldier: Soldier) -> str:
    """Return what a soldier does: "Gunner, SAW"."""
    job = "gunner" if soldier.weapon and soldier.role == "rifleman" else soldier.role
    rating = f" {soldier.rating:+d}" if soldier.rating else ""
    parts = [job.capitalize() + rating, soldier.weapon, "point man" * soldier.point_man]
    return ", ".join(filter(None, parts))


def task(view: Campaign, side: int) -> Iterator[str]:
    """Yield what a side is to do in this turn's battle."""
    mission, scenario = view.current.orders[side].mission, scenario_for(view.pack, view.turn)
    if scenario:
        own = scenario.sides[side]
        yield f"{strong(scenario.title)}. {own.briefing}".strip()
        goals = (goal for goal in scenario.objectives if goal.side in (None, own.name))
        yield from (f"• {victory.described(goal)}" for goal in goals)
    elif mission:
        brief = BRIEFS[mission]
        yield f"Your secret mission is {strong(brief.title)}. {brief.aim} {brief.deployment}"
    else:
        yield INSURGENT_AIMS


def party(platoon: Platoon, party_id: str) -> str:
    """Return the name of a team or of an asset."""
    return ASSETS[party_id].name if party_id in ASSETS else platoon.team(party_id).name


def commitments(platoon: Platoon, orders: Orders) -> Iterator[str]:
    """Yield who fights, who rests and what has been bought."""
    fighting = [platoon.team(team).name for team in orders.teams]
    fighting += [platoon.soldier(soldier).name for soldier in orders.attached]
    fighting += [ASSETS[asset].name for asset in orders.assets]
    yield f"Fighting: {listed(fighting)}."
    for transport in dict.fromkeys(orders.rides.values()):
        riders = (party(platoon, one) for one, ride in orders.rides.items() if ride == transport)
        yield f"Aboard the {ASSETS[transport].units[0].name}: {listed(riders)}."
    if resting := [t.name for t in platoon.teams if not (t.headquarters or t.id in orders.teams)]:
        yield f"Resting: {listed(resting)}."
    if orders.spent:
        yield f"That leaves {counted(orders.momentum_left, 'Momentum Point')}."


def price_list(prices: Iterable[tuple[str, int]]) -> str:
    """Return some things by what they cost: "For 2: Echo, Sniper team. For 8: Tank."."""
    by_cost = groupby(sorted(prices, key=itemgetter(1)), itemgetter(1))
    return " ".join(f"For {cost}: {', '.join(n for n, _ in some)}." for cost, some in by_cost)


def scored(names: Sequence[str], result: Result) -> Iterator[str]:
    """Yield both sides' itemised Victory Points, and the margin."""
    for side, name in enumerate(names):
        yield itemised(name, assessment.ledger(result, side))
    yield assessment.verdict(result).told(names)
    for name, tally in zip(names, result.sides, strict=True):
        if taken := sum(loss.fate == "captured" for loss in tally.losses):
            cost = counted(PRISONER * taken, "Campaign Victory Point")
            yield f"Losing {counted(taken, 'prisoner')} will also cost {name} {cost}."


def standing(view: Campaign) -> str:
    """Return the campaign's score."""
    scores = zip(view.names, view.score, strict=True)
    return f"Campaign Victory Points: {', '.join(f'{n} {strong(p)}' for n, p in scores)}."


def verdict(names: Sequence[str], record: TurnRecord) -> str:
    """Return who won a turn's battle."""
    return assessment.Verdict(record.winner, record.margin).told(names)
