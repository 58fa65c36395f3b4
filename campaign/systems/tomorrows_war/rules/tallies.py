"""How much of an objective a side has done, as things stand."""

from collections import Counter
from collections.abc import Iterable

from campaign.systems.tomorrows_war import objectives
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.objectives import (
    Casualty,
    Contact,
    Headcount,
    Objective,
    Selective,
    Site,
)
from campaign.systems.tomorrows_war.rules import structures

#: The fates that make a figure lost.
LOST = ("dead", "serious", "captured")


def is_at(battle: Battle, site: Site, unit: Unit) -> bool:
    """Return whether a unit is near enough to a site."""
    return site.covers(battle.table, unit.at)


def present(battle: Battle, site: Site, side: int) -> bool:
    """Return whether a side has a unit at a site that can fight and is not in hiding."""
    return any(is_at(battle, site, unit) for unit in battle.fighting(side) if not unit.hidden)


def holder(battle: Battle, site: Site) -> int | None:
    """Return the side that is alone at a site."""
    there = [side for side in (0, 1) if present(battle, site, side)]
    return there[0] if len(there) == 1 else None


def fates(battle: Battle, side: int) -> list[tuple[Figure, str]]:
    """Return each of a side's figures with its wound, or else that it has been captured."""
    everyone = [(f, f.side != unit.side) for unit in battle.units for f in unit.figures]
    everyone += [(gone.figure, gone.fate == "captured") for gone in battle.gone]
    return [(f, "captured" if taken else f.wound) for f, taken in everyone if f.side == side]


def knocked_out(battle: Battle, side: int, *, immobilized: bool = False) -> list[str]:
    """Return the names of a side's vehicles, guns and aircraft that are out of the fight."""
    stuck = (u for u in battle.force(side) if immobilized and "immobilized" in u.marks)
    return [
        *(w.name for w in battle.wrecks if w.side == side),
        *(u.figures[0].origin for u in stuck),
    ]


def concerns(goal: Selective, figure: Figure) -> bool:
    """Return whether a figure is one of those that an objective is about."""
    return not goal.units or figure.origin in goal.units


def sought(battle: Battle, goal: Contact, side: int, unit: Unit) -> list[Figure]:
    """Return the civilians in a unit with whom a side has still to make contact."""
    return [
        figure
        for figure in unit.figures
        if figure.role == "civilian" and figure.id not in battle.sides[side].contacts
        if goal.units or figure.side == side or "unaligned" in figure.traits
        if concerns(goal, figure)
    ]


def count(battle: Battle, goal: Objective, side: int) -> int:
    """Return how many times over a side meets an objective."""
    force = battle.sides[side]
    match goal:
        case objectives.Hold():
            return holder(battle, goal) == side
        case objectives.Reach():
            return present(battle, goal, side)
        case objectives.Task():
            return goal.title in force.finished
        case Contact():
            return sum(f.id in force.contacts and concerns(goal, f) for f in battle.everyone)
        case objectives.Escort():
            safe = (gone.figure for gone in battle.gone if gone.fate == "evacuated")
            return sum(f.side == side and f.role == "civilian" and concerns(goal, f) for f in safe)
        case objectives.Knockout():
            return sum(
                not goal.units or name in goal.units
                for name in knocked_out(battle, 1 - side, immobilized=goal.immobilized)
            )
        case objectives.Demolish():
            feature = battle.table.feature(goal.name)
            return feature.kind == "rubble" or structures.built(battle, feature).burning
        case objectives.Feat():
            doer = 1 - side if goal.deed == "civilian" else side
            return battle.sides[doer].feats.get(goal.deed, 0)
        case Headcount():
            return _heads(battle, goal, [f for f in _who(battle, goal, side) if concerns(goal, f)])
    return 0


def _who(battle: Battle, goal: Headcount, side: int) -> Iterable[Figure]:
    """Return who counts. No one in hiding does, or the score would give them away."""
    seen = [unit for unit in battle.fighting(side) if not unit.hidden]
    left = [gone for gone in battle.gone if gone.fate == "left" and gone.figure.side == side]
    match goal:
        case objectives.Exit():
            return (gone.figure for gone in left if gone.edge == goal.edge)
        case Casualty():
            wanted = LOST if goal.fate == "lost" else (goal.fate,)
            return (
                figure
                for figure, fate in fates(battle, 1 - side)
                if fate in wanted and (goal.units or fate == "captured" or _is_armed(figure))
            )
        case objectives.Gather():
            return (figure for u in seen if is_at(battle, goal, u) for figure in u.fighters)
    seen += [passenger for unit in seen for passenger in battle.passengers(unit)]
    return [*(figure for unit in seen for figure in unit.fighters), *(g.figure for g in left)]


def _heads(battle: Battle, goal: Headcount, figures: list[Figure]) -> int:
    """A unit counts with half of its soldiers, or as a casualty with more than half."""
    if goal.per == "figure":
        return len(figures)
    whole, part = _by_unit(battle.everyone), _by_unit(figures)
    return sum(2 * part[unit] >= whole[unit] + isinstance(goal, Casualty) for unit in part)


def _by_unit(figures: Iterable[Figure]) -> Counter[str]:
    return Counter(figure.id.partition(".")[0] for figure in figures if _is_armed(figure))


def _is_armed(figure: Figure) -> bool:
    return figure.role not in ("civilian", "supporter")
