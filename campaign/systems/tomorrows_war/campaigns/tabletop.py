"""The rolls before a game on a real table, and the sheet that each side takes to it."""

import statistics
from collections.abc import Iterator, Sequence

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Side
from campaign.systems.tomorrows_war.campaigns import wording
from campaign.systems.tomorrows_war.campaigns.roster import Insurgency
from campaign.systems.tomorrows_war.campaigns.state import Campaign, Play
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.populace import HOT_SPOTS
from campaign.systems.tomorrows_war.rules.checks import dice_off
from campaign.systems.tomorrows_war.support import Support
from campaign.systems.tomorrows_war.vehicles import Hull
from campaign.systems.tomorrows_war.wording import blast
from campaign.text import counted, listed, plain

_PRIZES = ("names the first objective", "picks an edge", "deploys first")
#: By the Firepower die that it gains or loses.
_SUPPLY = {-1: "poor", 0: "normal", 1: "abundant"}


def prepare(play: Play, battle: Battle, rolls: Sequence[str]) -> None:
    """Dice off for the set-up in public, and write each side's private notes."""
    campaign = play.state
    text = "The orders are in. Each side has a private sheet to take to the table."
    play.tell("launch", text, brief="")
    shared = _dice_offs(play, battle) + ["It is fought at night."] * battle.night
    for line in shared:
        play.tell("dice-off", line, brief="")
    for side, orders in enumerate(campaign.current.orders):
        units = [unit for unit in battle.units if unit.side == side]
        own_rolls = rolls if side == campaign.insurgent else ()
        notes = {
            "The battle": [*shared, *_terms(battle)],
            "Your force": [*_force(battle.sides[side], units), *own_rolls],
            "Special rules": list(_rules(campaign, side, units)),
            "Momentum": list(_for_sale(battle.sides[side])),
        }
        orders.notes = {
            heading: [line[:600] for line in lines] for heading, lines in notes.items() if lines
        }


def sheet(view: Campaign, side: int) -> dict[str, list[str]]:
    """Return all that a side needs at the table, under each heading."""
    orders, task = view.current.orders[side], list(wording.task(view, side))
    if orders.teams:
        task += wording.commitments(view.platoons[side], orders)
    return {"Your orders": task, **orders.notes}


def _dice_offs(play: Play, battle: Battle) -> list[str]:
    best = [max(unit.quality for unit in battle.units if unit.side == side) for side in (0, 1)]
    lines = []
    for prize in _PRIZES if battle.scored_by == "missions" else ():
        winner, shown = dice_off(best, play.dice())
        lines.append(plain(f"{play.state.names[winner]} {prize}, {shown}."))
    return lines


def _terms(battle: Battle) -> Iterator[str]:
    if battle.scored_by == "missions":
        yield "Take turns to make one feature in each quadrant an objective."
        yield (
            "Each side may draw a Fog of War card on turn 1. After turns 5, 6 and 7, play goes on "
            "with a 4+ on a D6, a D8 and a D10."
        )
    if battle.uprising and battle.scored_by == "missions":
        yield f"The insurgents place {HOT_SPOTS} Hot Spots. There are {len(battle.mobs)} mobs."
    if battle.uprising:
        yield f"The Insurgency Level is {battle.insurgency_level}."


def _force(force: Side, units: Sequence[Unit]) -> Iterator[str]:
    """Yield the ratings that most units share, then each unit with those in which it differs."""
    usual = statistics.mode(map(_ratings, units))
    yield f"Unless noted: {', '.join(filter(None, usual))}."
    for unit in units:
        own = [mine for mine, most in zip(_ratings(unit), usual, strict=True) if mine != most]
        name = f"{unit.name} ({', '.join(filter(None, own))})" if any(own) else unit.name
        people = listed(_figure(unit, figure) for figure in unit.figures)
        perks = f" {wording.named(unit.marks)}." if unit.marks else ""
        yield f"{name}: {people}.{_hull(unit, unit.hull) if unit.hull else ''}{perks}"
    yield from map(_on_call, force.backing.support)


def _ratings(unit: Unit) -> tuple[str, ...]:
    traits = ", ".join(trait.replace("-", " ") for trait in unit.traits)
    return (
        f"D{unit.quality}/D{unit.morale}",
        unit.confidence + " confidence" * (unit.confidence != "confident"),
        f"{_SUPPLY[sum(reason.dice for reason in marks.supplies(unit))]} supply",
        "no armour" if unit.armour == "none" else f"{unit.armour} armour",
        f"TL{unit.tech.weapons}",
        traits,
    )


def _for_sale(force: Side) -> Iterator[str]:
    if force.momentum:
        yield f"You hold {counted(force.momentum, 'point')}. You can buy as any turn begins."
    if force.reserves:
        yield wording.price_list((reserve.name, reserve.cost) for reserve in force.reserves)


def _hull(unit: Unit, hull: Hull) -> str:
    plates = zip(("front", "side", "rear", "deck"), hull.armour, strict=True)
    parts = [
        f"{hull.size}, {hull.mobility}, TL{unit.tech.weapons}",
        ", ".join(f"{face} {dice}D{die}" for face, (dice, die) in plates),
        ", ".join(map(str, hull.weapons)),
        counted(hull.seats, "seat") if hull.seats else "",
    ]
    return f" {hull.name}: {'; '.join(filter(None, parts))}."


def _on_call(support: Support) -> str:
    return f"{support.name} on call: {blast(support)}, on D{support.blast.die}."


def _figure(unit: Unit, figure: Figure) -> str:
    unusual = (figure.quality, figure.morale) != (unit.quality, unit.morale)
    notes = (
        "leader" * bool(figure.command) + f" {figure.rating:+d}" * bool(figure.rating),
        "medic" * (figure.role == "medic"),
        figure.weapon.name if figure.weapon else "",
        "point man" * figure.point_man,
        f"D{figure.quality}/D{figure.morale}" * unusual,
    )
    return f"{figure.name} ({said})" if (said := ", ".join(filter(None, notes))) else figure.name


def _rules(campaign: Campaign, side: int, units: Sequence[Unit]) -> Iterator[str]:
    force = campaign.forces[side]
    ids = [mark for unit in units for mark in unit.marks]
    ids += force.improvements if isinstance(force, Insurgency) else []
    return (f"{marks.MARKS[mark].name}: {marks.MARKS[mark].text}" for mark in dict.fromkeys(ids))
