"""Whether a secret mission has been achieved, and where it deploys."""

import shapely

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.missions import DEADLINE, Mission
from campaign.systems.tomorrows_war.objectives import Site
from campaign.table.grid import Point
from campaign.table.paths import SLACK
from campaign.table.terrain import Edge, Table

#: A unit this near an objective is at it, and an enemy this near denies it.
AT, DENIES = 3, 5
_FROM_THE_CENTRE = 3


def in_own_half(battle: Battle, side: int, point: Point) -> bool:
    """Return whether a point is nearer a side's edge than the enemy's."""
    own, far = (battle.table.edge(battle.sides[s].edge) for s in (side, 1 - side))
    return own.distance(shapely.Point(point)) <= far.distance(shapely.Point(point))


def sites(battle: Battle, side: int, *, far: bool) -> list[Site]:
    """Return the objectives in a side's own half, or in the far one."""
    found = (goal for goal in battle.objectives if isinstance(goal, Site))
    return [site for site in found if in_own_half(battle, side, site.centre(battle.table)) != far]


def holds(battle: Battle, side: int, site: Site) -> bool:
    """Return whether a side is at an objective with no enemy near. The hidden count for neither."""
    return _within(battle, side, site, AT) and not _within(battle, 1 - side, site, DENIES)


def exited(battle: Battle, side: int, edge: Edge, by_turn: int | None = None) -> int:
    """Return how many of a side have marched, or been carried, off an edge."""
    gone = (g for g in battle.gone if g.figure.side == side and g.edge == edge)
    return sum(by_turn is None or g.turn <= by_turn for g in gone)


def progress(battle: Battle, side: int, mission: Mission) -> Mission:
    """Return a mission with whatever has just been done toward it."""
    over = [u for u in battle.fighting(side) if not in_own_half(battle, side, u.at)]
    across = sum(len(unit.soldiers) for u in over for unit in (u, *battle.passengers(u)))
    across += exited(battle, side, battle.sides[1 - side].edge)
    in_time = battle.turn <= DEADLINE and 2 * across >= mission.strength
    contact = mission.contact
    if contact is None and any(_within(battle, side, s, AT) for s in sites(battle, side, far=True)):
        contact = len(battle.gone)
    return mission.model_copy(update={"advanced": mission.advanced or in_time, "contact": contact})


def achieved(battle: Battle, side: int, mission: Mission) -> bool:
    """Return whether a mission would be achieved, were the battle to end now."""
    home, away = battle.sides[side].edge, battle.sides[1 - side].edge
    match mission.kind:
        case "break-contact":
            return 2 * exited(battle, side, home, DEADLINE) >= mission.strength
        case "block":
            kept = (s for s in sites(battle, side, far=True) if s.name in mission.secured)
            return any(holds(battle, side, site) for site in kept)
        case "overrun":
            return 2 * exited(battle, side, away) >= mission.strength
        case "snatch":
            since = [] if mission.contact is None else battle.gone[mission.contact :]
            return any(g.figure.side == side and g.edge == home for g in since)
        case "sweep":
            return mission.advanced and not _enemy_escaped(battle, side)
        case "consolidate":
            own = sites(battle, side, far=False)
            return bool(own) and all(holds(battle, side, site) for site in own)


def still_open(battle: Battle, side: int, mission: Mission) -> bool:
    """Return whether a side that had the table to itself could yet achieve its mission."""
    home, away = battle.sides[side].edge, battle.sides[1 - side].edge
    left = sum(len(u.soldiers) for u in battle.units if u.side == side and u.fighters)
    in_time = battle.turn <= DEADLINE

    def enough(edge: Edge) -> bool:
        return 2 * (left + exited(battle, side, edge)) >= mission.strength

    match mission.kind:
        case "break-contact":
            return in_time and enough(home)
        case "block":
            return left > 0 and (battle.turn < battle.turns or bool(mission.secured))
        case "overrun":
            return enough(away)
        case "sweep":
            can_advance = mission.advanced or (in_time and enough(away))
            return can_advance and not _enemy_escaped(battle, side)
        case "snatch" | "consolidate":
            return left > 0


def zone(table: Table, edge: Edge, mission: Mission | None) -> tuple[Point, Point]:
    """Return the corner squares of where a side deploys. With no mission it has its whole half."""
    across, deep = (table.width, table.depth)[:: 1 if edge in ("north", "south") else -1]
    near, far = 0, deep // 2
    if mission and mission.brief.depth:
        far = mission.brief.depth
    elif mission:
        near = far - _FROM_THE_CENTRE
    if edge in ("south", "east"):
        near, far = deep - far, deep - near
    first, last = (0.5, near + 0.5), (across - 0.5, far - 0.5)
    return (first, last) if edge in ("north", "south") else (first[::-1], last[::-1])


def _within(battle: Battle, side: int, site: Site, reach: float) -> bool:
    shape = site.shape(battle.table)
    units = (unit for unit in battle.fighting(side) if not unit.hidden)
    units = (unit for unit in units if unit.entry not in ("land", "rope"))
    return any(shape.distance(shapely.Point(unit.at)) <= reach + SLACK for unit in units)


def _enemy_escaped(battle: Battle, side: int) -> bool:
    return any(g.fate == "left" and g.edge and g.figure.side != side for g in battle.gone)
