"""The rolls before a game on a real table, and the sheet that each side takes to it."""

from collections.abc import Iterator, Sequence

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.campaigns import wording
from campaign.systems.tomorrows_war.campaigns.roster import Insurgency
from campaign.systems.tomorrows_war.campaigns.state import Campaign, Play
from campaign.systems.tomorrows_war.forces import Figure, Unit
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
    best = [max(unit.quality for unit in battle.units if unit.side == side) for side in (0, 1)]
    play.tell("launch", "The orders are in. Each side has its sheet, under Your move.")
    shared = []
    for prize in _PRIZES if battle.scored_by == "missions" else ():
        winner, shown = dice_off(best, play.dice())
        shared.append(plain(f"{campaign.names[winner]} {prize}, {shown}."))
    shared += [f"The Insurgency Level is {battle.insurgency_level}."] * bool(battle.uprising)
    shared += ["It is fought at night."] * battle.night
    for line in shared:
        play.tell("dice-off", line)
    for side, orders in enumerate(campaign.current.orders):
        units = [unit for unit in battle.units if unit.side == side]
        force = battle.sides[side]
        own = [*map(_unit, units), *map(_on_call, force.backing.support)]
        own += rolls if side == campaign.insurgent else ()
        if for_sale := [f"{reserve.name} ({reserve.cost})" for reserve in force.reserves]:
            own.append(f"As any turn begins, you can buy {listed(for_sale)}.")
        orders.notes = [line[:600] for line in (*shared, *own, *_rules(campaign, side, units))]


def sheet(view: Campaign, side: int) -> Iterator[str]:
    """Yield all that a side needs at the table."""
    orders = view.current.orders[side]
    yield from wording.task(view, side)
    if platoon := view.platoons.get(side):
        yield from wording.commitments(platoon, orders) if orders.teams else ()
    yield from orders.notes


def _unit(unit: Unit) -> str:
    confidence = unit.confidence + " confidence" * (unit.confidence != "confident")
    supply = _SUPPLY[sum(reason.dice for reason in marks.supplies(unit))]
    ratings = f"{unit.name} (D{unit.quality}/D{unit.morale}, {confidence}, {supply} supply)"
    perks = f" {wording.named(unit.marks)}." if unit.marks else ""
    people = listed(_figure(unit, figure) for figure in unit.figures)
    return f"{ratings}: {people}.{_hull(unit, unit.hull) if unit.hull else ''}{perks}"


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
