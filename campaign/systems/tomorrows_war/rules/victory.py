"""Victory Points, and the margin of victory."""

from collections.abc import Iterator

import shapely

from campaign.systems.tomorrows_war.battle import Award, Battle
from campaign.systems.tomorrows_war.forces import Figure
from campaign.systems.tomorrows_war.objectives import (
    Casualty,
    Escort,
    Exit,
    Feat,
    Hold,
    Landmark,
    Objective,
    Reach,
    Site,
)
from campaign.table.paths import SLACK
from campaign.text import counted

#: The least difference in points for each, the greatest first. Anything less is indecisive.
MARGINS = ((15, "total"), (10, "decisive"), (5, "marginal"))

_FATES = {"dead": "killed", "serious": "seriously wounded", "captured": "captured"}
#: What each deed is done to, and what becomes of that.
_DEEDS = {
    "hot-spot": ("Hot Spot", "neutralized"),
    "dispersed": ("mob", "dispersed"),
    "swayed": ("mob", "swayed"),
    "civilian": ("civilian", "hit by the enemy"),
}


def margin(difference: int) -> str | None:
    """Return the kind of victory that a difference in points is, if it is one."""
    return next((name for least, name in MARGINS if abs(difference) >= least), None)


def scorers(battle: Battle, objective: Objective) -> list[int]:
    """Return the sides that can score an objective."""
    return [i for i, side in enumerate(battle.sides) if objective.side in (None, side.name)]


def present(battle: Battle, site: Site, side: int) -> bool:
    """Return whether a side has a unit at a site that can fight and is not in hiding."""
    shape = site.shape(battle.table)
    return any(
        shape.distance(shapely.Point(unit.at)) <= site.within + SLACK
        for unit in battle.fighting(side)
        if not unit.hidden
    )


def holder(battle: Battle, site: Site) -> int | None:
    """Return the side that is alone at a site."""
    there = [side for side in (0, 1) if present(battle, site, side)]
    return there[0] if len(there) == 1 else None


def held(battle: Battle, scored: str) -> Iterator[Award]:
    """Yield the points for the sites that are held now, among those scored at this moment."""
    for site in battle.objectives:
        if isinstance(site, Hold) and site.scored == scored:
            side = holder(battle, site)
            if side is not None and side in scorers(battle, site):
                yield Award(side=side, points=site.points, why=f"holding {site.name}")


def newly_reached(battle: Battle) -> Iterator[Award]:
    """Yield the points for sites that a side has just reached for the first time."""
    for site in battle.objectives:
        if isinstance(site, Reach):
            for side in scorers(battle, site):
                award = Award(side=side, points=site.points, why=f"reaching {site.name}")
                if award not in battle.awards and present(battle, site, side):
                    yield award


def ledger(battle: Battle, side: int) -> dict[str, int]:
    """Return a side's points by what they are for."""
    points: dict[str, int] = {}
    for award in (*battle.awards, *_head_counts(battle, side)):
        if award.side == side:
            points[award.why] = points.get(award.why, 0) + award.points
    return points


def described(objective: Objective) -> str:
    """Return an objective as a briefing gives it."""
    match objective:
        case Hold(scored="each-turn"):
            what = f"for each turn ended holding {objective.name}"
        case Hold():
            what = f"for holding {objective.name} at the end"
        case Reach():
            what = f"for reaching {objective.name}"
        case Landmark():
            return f"{objective.name} is an objective"
        case Feat():
            what = f"for each {' '.join(_DEEDS[objective.deed])}"
        case Exit():
            what = f"for each soldier who leaves by the {objective.edge} edge"
        case Escort():
            what = "for each civilian brought to the home edge or an aid post"
        case Casualty():
            what = f"for each enemy {_FATES[objective.fate]}"
    return f"{counted(objective.points, 'point')} {what}"


def fates(battle: Battle, side: int) -> list[tuple[Figure, str]]:
    """Return each of a side's figures with its wound, or else that it has been captured."""
    everyone = [(f, f.side != unit.side) for unit in battle.units for f in unit.figures]
    everyone += [(gone.figure, gone.fate == "captured") for gone in battle.gone]
    return [(f, "captured" if taken else f.wound) for f, taken in everyone if f.side == side]


def _head_counts(battle: Battle, side: int) -> Iterator[Award]:
    """Yield the points that are counted afresh, as wounds worsen and prisoners are freed."""
    own = [gone for gone in battle.gone if gone.figure.side == side]
    for objective in battle.objectives:
        match objective:
            case Exit():
                count = sum(g.fate == "left" and g.edge == objective.edge for g in own)
                why = f"{count} off the {objective.edge} edge"
            case Escort():
                count = sum(g.fate == "evacuated" and g.figure.role == "civilian" for g in own)
                why = f"{count} brought to safety"
            case Casualty():
                soldiers = (
                    met
                    for f, met in fates(battle, 1 - side)
                    if met == "captured" or f.role not in ("civilian", "supporter")
                )
                count = sum(met == objective.fate for met in soldiers)
                why = f"{counted(count, 'enemy', 'enemies')} {_FATES[objective.fate]}"
            case Feat():
                doer = 1 - side if objective.deed == "civilian" else side
                count = battle.sides[doer].feats.get(objective.deed, 0)
                thing, done = _DEEDS[objective.deed]
                why = f"{counted(count, thing)} {done}"
            case _:
                continue
        if count and side in scorers(battle, objective):
            yield Award(side=side, points=count * objective.points, why=why)
