"""Asking for artillery and aircraft, and what comes between the asking and the blast."""

import math
from collections.abc import Sequence
from typing import Literal, get_args

import shapely

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import armour, gunnery, net, sight, structures
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.systems.tomorrows_war.support import AirDefence, Backing, Strike, Support
from campaign.table import grid
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.table.terrain import Feature

#: Friends this near a target are in Danger Close.
DANGER_CLOSE = 4.0
#: How far to either side of its line a strafing run fires.
STRAFED = 6.0
#: The dice that a vehicle's armour loses to a strafing run or to cluster bombs.
FROM_ABOVE = 2
_UNDER_C_RAM = 4.0
_LEVELS: Sequence[AirDefence] = get_args(AirDefence)

Run = Literal["good", "half", "evades", "too hot", "shot down"]
Landing = Literal["safe", "deviates", "hit", "crash-lands", "destroyed"]


def cannot_call(battle: Battle, unit: Unit, support: Support) -> str:
    """Return why a unit cannot ask for something, whatever the target. Empty if it can."""
    backing = battle.sides[unit.side].backing
    team = battle.able(support.unit or "")
    airborne = any(u.entry in ("land", "rope") for u in battle.force(unit.side) if u.hull)
    linked = net.link(battle, unit)
    if support.flies:
        trained = marks.has(unit, "air-controller") or linked
        busy = any(other.flies and other.asked == battle.turn for other in backing.support)
        held = backing.grounded >= battle.turn or "gale" in battle.sides[unit.side].marks
        clash = any(not other.flies and other.asked == battle.turn for other in backing.support)
    else:
        trained = (
            marks.has(unit, "forward-observer") or (unit.leader and not unit.irregular) or linked
        )
        busy = support.asked == battle.turn
        held = bool(support.unit) and (
            team is None or team.position is None or team.turn.fired or team.heads_down
        )
        clash = airborne or backing.flown == battle.turn
    reasons = (
        (support.lost, "is gone for good"),
        (backing.outage and not backing.savant, "cannot be reached with the Grid down"),
        (not trained, f"takes no orders from {unit.label}"),
        (busy, "has been asked for in this turn"),
        (held, "is not available just now"),
        (clash, "cannot share the sky: guns and aircraft do not work in the same turn"),
    )
    return next((f"{support.name} {why}" for applies, why in reasons if applies), "")


def can_direct(battle: Battle, unit: Unit, support: Support, enemy: Unit) -> bool:
    """Return whether a unit can bring something down on an enemy."""
    team = battle.able(support.unit or "")
    if (
        team
        and team.position
        and not any(
            w.kind == "mortar"
            for w in Shot(team, enemy, team.fighters, team.range_to(enemy)).weapons
        )
    ):
        return False
    seen = sight.aware_of(unit, enemy) and sight.sees(battle.ground, unit, enemy)
    return seen or net.relays(battle, unit, enemy)


def strafed(battle: Battle, point: Point, bearing: float) -> Path:
    """Return the line of a strafing run, from one edge of the table to another."""
    far = battle.table.width + battle.table.depth
    line = shapely.LineString([grid.heading(point, bearing, way * far) for way in (-1, 1)])
    return tuple(map(grid.rounded, shapely.get_coordinates(line & battle.table.area)))


def caught(battle: Battle, side: int, support: Support, strike: Strike, point: Point) -> list[Unit]:
    """Return whom a strike falls on, with the caller's friends who are in Danger Close.

    A pilot with guns picks his targets: he leaves out friends, and unless told otherwise the
    enemies who are near them.
    """
    units = sorted((u for u in battle.on_table if u.fighters), key=lambda u: math.dist(u.at, point))
    if support.mission == "strafe":
        line = shapely.LineString(strafed(battle, point, strike.bearing))
        under = [unit for unit in units if line.distance(shapely.Point(unit.at)) <= STRAFED]
    else:
        under = [
            unit for unit in units if math.dist(unit.at, point) <= support.blast.radius + SLACK
        ]
    if support.mission == "cluster":
        under = [unit for unit in under if not structures.holding(battle, unit)]
    friends = [unit for unit in units if unit.side == side]
    if support.mission not in ("strafe", "pylon"):
        close = [f for f in friends if math.dist(f.at, point) <= DANGER_CLOSE and f not in under]
        return [*under, *close]
    if strike.astray:
        return [unit for unit in under if unit.side == side]
    enemies = [
        unit
        for unit in under
        if unit.side != side and (unit.tracked or unit.spotted_by or not unit.hidden)
    ]
    close = [f for f in friends if any(f.range_to(enemy) <= DANGER_CLOSE for enemy in enemies)]
    if strike.danger_close:
        return [*enemies, *close]
    return [e for e in enemies if all(e.range_to(friend) > DANGER_CLOSE for friend in close)]


def buildings_under(battle: Battle, support: Support, point: Point) -> list[Feature]:
    """Return the buildings that a strike may bring down: those whose middles are in its blast."""
    if (
        support.mission in ("strafe", "pylon", "cluster")
        or support.blast.ap < structures.DEMOLISHES
    ):
        return []
    standing = (f for f in battle.table.features if f.kind in structures.BUILDINGS)
    at = shapely.Point(point)
    return [
        f
        for f in standing
        if f.shape.covers(at) or f.shape.centroid.distance(at) <= support.blast.radius
    ]


def modifiers(unit: Unit, support: Support, *, linked: bool) -> list[Reason]:
    """Return what tells on the check to ask for something."""
    terms = support.terms
    borrowed = Reason(-("borrowed" in terms), "not its own")
    if linked:
        expert = (
            marks.at(unit, "calling-guns")
            if not support.flies
            else [Reason(marks.has(unit, "air-controller"), "Air Controller")]
        )
        routed = Reason(-("other-grid" in terms), "another Grid")
        return [Reason(1 if support.flies else 2, "Grid"), *expert, routed, borrowed]
    radio = Reason(-("bad-radio" in terms), "bad radio")
    if support.flies:
        return [
            *marks.at(unit, "calling-aircraft"),
            Reason("priority" in terms, "priority"),
            Reason(-("unfamiliar" in terms), "unfamiliar aircraft"),
            Reason(unit.tech.sensors - 2, "sensors"),
            radio,
        ]
    observer, special = marks.at(unit, "calling-guns"), marks.has(unit, "special-forces")
    junior = not (observer or special) and (unit.leader is None or unit.leader.command < 3)
    return [
        *observer,
        Reason(special, "Special Forces"),
        Reason(-junior, "junior leader"),
        borrowed,
        radio,
    ]


def evasion(support: Support, enemy: Backing, *, umbrella: bool) -> list[Reason]:
    """Return what tells on a pilot's roll against the air defences."""
    defended = enemy.air_defence != "none" or umbrella
    return [
        Reason("agile" in support.terms, "agile"),
        Reason(-("slow" in support.terms), "slow"),
        Reason(support.mission == "interface", "interface fighter"),
        Reason((support.tech - enemy.air_defence_tech) * defended, "Tech Level"),
        Reason(-umbrella, "synchronized fire"),
        *(Reason(-1, f"enemy holds the {sphere}") for sphere in enemy.superiority),
    ]


def at_least_medium(defence: AirDefence) -> AirDefence:
    """Return what synchronized fire makes of a side's air defences."""
    return max(defence, "medium", key=_LEVELS.index)


def run(defence: AirDefence, roll: int) -> Run:
    """Return how an aircraft fares. Each level of defence needs a roll one higher."""
    if defence == "none":
        return "good" if roll >= 4 else "half" if roll >= 2 else "evades"
    results: Sequence[Run] = ("shot down", "too hot", "evades", "half", "good")
    return results[max(0, min(4, roll - _LEVELS.index(defence)))]


def landing(defence: AirDefence, roll: int) -> Landing:
    """Return how a dropship comes down."""
    if defence == "none" or roll > _LEVELS.index(defence) + 1:
        return "safe"
    results: Sequence[Landing] = ("deviates", "hit", "crash-lands", "destroyed")
    return results[max(1, min(4, roll)) - 1]


def danger_die(grid: int) -> int | None:
    """Return the die that a caller must beat to spare his friends. With none, they are safe."""
    return (10, 8, 6, None)[grid]


def c_ram(battle: Battle, unit: Unit, support: Support | None) -> Reason:
    """Return the Defense dice that a unit has from whatever shoots down shells for it."""
    backing = battle.sides[unit.side].backing
    levels = [0 if backing.outage else backing.c_ram]
    for friend in battle.fighting(unit.side):
        if (
            marks.has(friend, "local-c-ram")
            or friend.range_to(unit) <= _UNDER_C_RAM + friend.radius
        ):
            levels.append(marks.total(friend, "c-ram"))
    return Reason(max(0, max(levels) - bool(support and "flat" in support.terms)), "C-RAM")


def umbrella(battle: Battle, side: int) -> list[Unit]:
    """Return the vehicles that would synchronize their fire against shells or an aircraft."""

    def fit(unit: Unit) -> bool:
        weapons = (armour.hull_of(unit).weapons[index] for index in gunnery.mounts(unit))
        return any(
            w.ap >= 3 and (w.kind in ("laser", "energy") or (w.at and w.suppresses))
            for w in weapons
        )

    def free(unit: Unit) -> bool:
        idle = not (
            unit.turn.activated or unit.turn.reacted or unit.hidden or marks.total(unit, "silent")
        )
        return marks.has(unit, "umbrella") or (idle and battle.stance(unit).umbrella == "idle")

    linked = (
        u for u in battle.fighting(side) if u.vehicle and not u.irregular and net.link(battle, u)
    )
    return [unit for unit in linked if fit(unit) and free(unit)]
