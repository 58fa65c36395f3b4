"""What a secret mission asks of each unit, and what might foil the enemy's."""

from collections.abc import Iterator
from dataclasses import replace

import shapely

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.missions import DEADLINE, Mission
from campaign.systems.tomorrows_war.objectives import Site
from campaign.systems.tomorrows_war.rules import missions
from campaign.systems.tomorrows_war.rules.assessment import MISSION
from campaign.systems.tomorrows_war.rules.movement import TACTICAL
from campaign.systems.tomorrows_war.tactics import stakes, weights
from campaign.systems.tomorrows_war.tactics.goals import Goal, clock
from campaign.table.paths import SLACK
from campaign.table.terrain import Edge


def goals(view: Battle, unit: Unit) -> Iterator[Goal]:
    """Yield a unit's goals in a battle that is scored by missions."""
    if view.scored_by != "missions":
        return
    mission = view.sides[unit.side].mission
    if mission and missions.still_open(view, unit.side, mission):
        hurried = mission.kind in ("break-contact", "sweep")
        time = clock(view, DEADLINE if hurried else view.turns)
        for task in _tasks(view, unit, mission):
            yield replace(task, points=task.points * weights.ZEAL, clock=time)
    if not stakes.insurgent(view, 1 - unit.side):
        yield from _spoilers(view, unit.side)


def _tasks(view: Battle, unit: Unit, mission: Mission) -> Iterator[Goal]:
    side, done = unit.side, missions.achieved(view, unit.side, mission)
    home, away = view.sides[side].edge, view.sides[1 - side].edge
    share = MISSION * min(1, 2 * len(unit.soldiers) / max(1, mission.strength))
    match mission.kind:
        case "break-contact" if not done:
            yield _leave(view, unit, home, share)
        case "overrun" if not done:
            yield _leave(view, unit, away, share * weights.DASH)
        case "snatch" if mission.contact is None:
            yield from _raid(view, unit)
        case "snatch" if not done:
            yield replace(_leave(view, unit, home, MISSION), shared=weights.HELP)
        case "sweep" if not mission.advanced:
            edge = view.table.edge(away)
            half = edge.distance(view.table.edge(home)) / 2 - SLACK
            yield Goal("sweep", share, edge, half, shared=1)
        case "block":
            for site in missions.sites(view, side, far=True):
                yield replace(_hold(view, side, site), after=site.name not in mission.secured)
        case "consolidate":
            for site in missions.sites(view, side, far=False):
                yield _hold(view, side, site)


def _leave(view: Battle, unit: Unit, edge: Edge, points: float) -> Goal:
    area = view.table.edge(edge)
    return Goal("leave", points, area, unit.radius, errand=("leave", edge), shared=1)


def _hold(view: Battle, side: int, site: Site) -> Goal:
    doubtful = view.sides[1 - side].in_hiding or _is_near(view, 1 - side, site, missions.DENIES)
    shared = weights.HELP if doubtful else weights.SPARE
    return Goal(site.name, MISSION, site.shape(view.table), missions.AT, openly=True, shared=shared)


def _is_near(view: Battle, side: int, site: Site, inches: float) -> bool:
    area = site.shape(view.table)
    return any(area.dwithin(shapely.Point(unit.at), inches) for unit in view.fighting(side))


def _raid(view: Battle, unit: Unit) -> Iterator[Goal]:
    """Any unit may leave once another has reached the objective, so one waits by the edge."""
    side = unit.side
    sites = [site.shape(view.table) for site in missions.sites(view, side, far=True)]
    if sites:
        area = shapely.GeometryCollection(sites)
        yield Goal("snatch", MISSION, area, missions.AT, openly=True, after=1, shared=weights.HELP)
    if len(view.fighting(side)) > 1:
        home = view.table.edge(view.sides[side].edge)
        yield Goal("getaway", MISSION * weights.GETAWAY, home, TACTICAL, shared=0)


def _spoilers(view: Battle, side: int) -> Iterator[Goal]:
    """Deny each objective by the chance that the enemy needs it, which rises once it is there."""
    enemy = 1 - side
    for far, chance in ((False, weights.NEEDS_NEAR), (True, weights.NEEDS_FAR)):
        for site in missions.sites(view, enemy, far=far):
            points = MISSION * chance * (1 + _is_near(view, enemy, site, missions.AT))
            yield Goal(f"deny {site.name}", points, site.shape(view.table), missions.DENIES)
