"""What figures are worth, in this scenario and at this stage of the battle."""

import math

import shapely

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.objectives import (
    Casualty,
    Contact,
    Counted,
    Deed,
    Escort,
    Feat,
    Hold,
    Knockout,
    Objective,
)
from campaign.systems.tomorrows_war.populace import HotSpot
from campaign.systems.tomorrows_war.rules import armour, missions, tallies, victory
from campaign.systems.tomorrows_war.rules.assessment import MISSION
from campaign.systems.tomorrows_war.rules.casualties import STANDARD
from campaign.systems.tomorrows_war.rules.checks import quality
from campaign.systems.tomorrows_war.tactics import weights
from campaign.table.grid import Point


def turns_left(view: Battle) -> int:
    """Return how many turns will follow this one, or can be counted on to."""
    most = view.turns - view.turn
    return min(most, max(1, weights.LIKELY_END - view.turn)) if view.variable_length else most


def insurgent(view: Battle, side: int) -> bool:
    """Return whether a side is the one with the Hot Spots."""
    return view.uprising is not None and view.uprising.side == side


def winning(view: Battle, side: int) -> bool:
    """Return whether a side's lead is enough for a victory."""
    lead = view.sides[side].score - view.sides[1 - side].score
    return lead > 0 and victory.margin(lead, view.winning_margin) is not None


def value(view: Battle, goal: Objective) -> int:
    """Return what it is worth to meet an objective once more: now, or as soon as it counts."""
    stage = goal.stage(max(view.turn, goal.from_turn))
    points = stage.points + weights.OUTRIGHT * bool(goal.wins) if stage else 0
    needs = goal.needs if isinstance(goal, Counted) else None
    return math.ceil(points / (needs or 1))


def bounty(view: Battle, side: int, fate: str) -> int:
    """Return a side's points for each enemy who meets a fate."""
    if view.scored_by == "missions":
        return 0 if insurgent(view, 1 - side) else weights.LOSSES.get(fate, 0)
    return sum(
        value(view, goal)
        for goal in view.objectives
        if isinstance(goal, Casualty) and side in victory.scorers(view, goal)
        if goal.fate == fate or (goal.fate == "lost" and fate in tallies.LOST)
        if goal.per == "figure" and not goal.units
    )


def feat(view: Battle, side: int, deed: Deed) -> int:
    """Return a side's points for each time that a deed is done."""
    if view.scored_by == "missions":
        return weights.DEEDS.get(deed, 0) * (insurgent(view, side) != (deed == "dispersed"))
    return sum(
        value(view, goal)
        for goal in view.objectives
        if isinstance(goal, Feat) and goal.deed == deed and side in victory.scorers(view, goal)
    )


def civilian(view: Battle, side: int) -> float:
    """Return what it costs a side to hit a civilian."""
    return weights.CONSCIENCE + feat(view, 1 - side, "civilian")


def stray(view: Battle, firer: Unit) -> float:
    """Return what a shot costs for each mob that it passes close to."""
    return civilian(view, firer.side) * weights.STRAYS_ON / quality(firer)


def band(view: Battle) -> float:
    """Return what one more band of Irregulars is worth."""
    return weights.BAND * weights.RABBLE * strength(view)


def hot_spot(view: Battle, regulars: int, spot: HotSpot) -> float:
    """Return what neutralizing a Hot Spot is worth: its points, and the bands that never come."""
    always = view.uprising is not None and view.uprising.automatic
    bands = turns_left(view) * (1 if always else view.insurgency_level / 6) / 6
    spoils = MISSION * weights.ZEAL * near_its_ground(view, regulars, spot.at, missions.DENIES + 1)
    return feat(view, regulars, "hot-spot") + bands * (band(view) + spoils)


def hot_spots(view: Battle) -> list[HotSpot]:
    """Return the Hot Spots that are still open."""
    return view.uprising.hot_spots if view.uprising else []


def escorted(view: Battle, unit: Unit, side: int) -> int:
    """Return a side's points for bringing home those of its civilians who are in a unit."""
    return sum(
        value(view, goal)
        for figure in unit.figures
        if figure.role == "civilian"
        if figure.side == side or ("unaligned" in figure.traits and not unit.fighters)
        for goal in view.objectives
        if isinstance(goal, Escort) and side in victory.scorers(view, goal)
        if tallies.concerns(goal, figure)
    )


def unmet(view: Battle, unit: Unit, side: int) -> int:
    """Return a side's points for making contact with those in a unit."""
    return sum(
        value(view, goal)
        for goal in view.objectives
        if isinstance(goal, Contact) and side in victory.scorers(view, goal)
        for _ in tallies.sought(view, goal, side, unit)
    )


def quarry(view: Battle, unit: Unit) -> int:
    """Return its enemy's points for capturing those in a unit whom an objective names."""
    return sum(
        value(view, goal)
        for goal in view.objectives
        if isinstance(goal, Casualty) and goal.units and goal.fate in ("captured", "lost")
        if 1 - unit.side in victory.scorers(view, goal)
        for figure in unit.figures
        if tallies.concerns(goal, figure)
    )


def strength(view: Battle) -> float:
    """Return what one figure's part in the rest of the fighting is worth."""
    share = min(1, turns_left(view) / weights.LONG_FIGHT)
    return weights.LAST_STRENGTH + share * (weights.STRENGTH - weights.LAST_STRENGTH)


def hit(view: Battle, unit: Unit) -> float:
    """Return what one hit on a unit is worth to its enemy."""
    civilians = weights.ESCORT_AT_RISK * escorted(view, unit, unit.side)
    left = sum(len(other.fighters) for other in view.fighting(unit.side))
    more = view.sides[unit.side].in_hiding or (insurgent(view, unit.side) and hot_spots(view))
    last_stand = 0 if more else weights.LAST_STAND / max(2, left)
    fighter = strength(view) * (weights.RABBLE if unit.irregular else 1)
    figure = fighter + _wound(view, unit) * (not unit.robotic) + civilians + last_stand
    if not unit.hull:
        return figure
    aboard = sum(len(other.fighters) for other in (unit, *view.passengers(unit)))
    return (machine(view, unit) + weights.WITH_THE_HULL * aboard * figure) / weights.HULL


def machine(view: Battle, unit: Unit) -> float:
    """Return what the loss of a unit's hull is worth to its enemy, in points and in guns."""
    bounties = sum(
        value(view, goal)
        for goal in view.objectives
        if isinstance(goal, Knockout) and 1 - unit.side in victory.scorers(view, goal)
        if tallies.concerns(goal, unit.figures[0])
    )
    dice = sum(max(weapon.ap, weapon.at) for weapon in armour.hull_of(unit).weapons[:2])
    return bounties + strength(view) * (1 + weights.GUN_DIE * dice)


def mark(view: Battle, unit: Unit) -> float:
    """Return what one hit by fire on a unit is worth to the side whose view it is."""
    side = 1 - unit.side
    worth = hit(view, unit) + weights.DISLODGED * in_the_way(view, unit)
    return worth - civilian(view, side) * bool(unit.supporters)


def in_the_way(view: Battle, enemy: Unit) -> float:
    """Return what a side loses if an enemy stays where it is: a Hot Spot, or its own mission."""
    side = 1 - enemy.side
    if insurgent(view, side):
        guarded = (spot for spot in hot_spots(view) if enemy.touches(spot) and not enemy.irregular)
        return sum(hot_spot(view, enemy.side, spot) for spot in guarded)
    return MISSION * weights.ZEAL * near_its_ground(view, side, enemy.at, missions.DENIES)


def near_its_ground(view: Battle, side: int, at: Point, inches: float) -> bool:
    """Return whether a point is near an objective that a side's mission has it hold."""
    mission = view.sides[side].mission
    if mission is None or mission.kind not in ("block", "consolidate"):
        return False
    sites = missions.sites(view, side, far=mission.kind == "block")
    return any(site.shape(view.table).dwithin(shapely.Point(at), inches) for site in sites)


def overrun(view: Battle, unit: Unit) -> float:
    """Return what each figure that a unit loses in a melee is worth to its enemy."""
    return max(hit(view, unit), strength(view) + bounty(view, 1 - unit.side, "serious"))


def prisoners(view: Battle, unit: Unit) -> float:
    """Return what its enemy gains by taking over those in a unit who cannot fight."""
    captor = 1 - unit.side
    worth = float(
        escorted(view, unit, unit.side) + escorted(view, unit, captor) + quarry(view, unit)
    )
    for figure in unit.figures:
        if figure.side == captor:
            worth += bounty(view, unit.side, "captured")
        elif figure.down:
            worth += bounty(view, captor, "captured") - _wound(view, unit)
            worth += weights.RECOVERY * strength(view)
        elif not figure.fights:
            worth += bounty(view, captor, "captured") - bounty(view, captor, figure.wound)
    return worth


def cleared(view: Battle, without: Battle, side: int) -> float:
    """Return what a side gains at its sites from the removal of some of the enemy."""
    return (1 - weights.CONTESTED) * sum(
        value(view, site)
        for site in view.objectives
        if isinstance(site, Hold) and side in victory.scorers(view, site)
        if victory.present(view, site, 1 - side) and not victory.present(without, site, 1 - side)
    )


def first_aid(view: Battle, unit: Unit) -> float:
    """Return what it is worth to reach a wiped-out friend, whose fallen may then get up."""
    down = sum(figure.down > 0 for figure in unit.soldiers) if turns_left(view) else 0
    return down * weights.RECOVERY * (strength(view) + bounty(view, 1 - unit.side, "captured"))


def ambush(view: Battle) -> float:
    """Return what it is worth to stay in hiding."""
    return weights.AMBUSH * max(0, 1 - view.turn / (weights.PATIENCE * view.turns))


def _wound(view: Battle, unit: Unit) -> float:
    """Return the points that its enemy expects from one of a unit's First Aid Checks."""
    wounds = ["dead"] * 5 + ["none"] if "cavemen-casevac" in unit.traits else STANDARD
    return sum(bounty(view, 1 - unit.side, wound) for wound in wounds) / len(wounds)
