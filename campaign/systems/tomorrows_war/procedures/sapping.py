"""Explosives used on purpose: against a vehicle, against a wall, or on oneself."""

import math
from dataclasses import replace

import shapely
from shapely.ops import nearest_points

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war import marks, vehicles
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import COHESION, ThisTurn, Unit
from campaign.systems.tomorrows_war.orders import Errand, Volley
from campaign.systems.tomorrows_war.procedures import (
    attacks,
    blasting,
    custody,
    demolition,
    hindrances,
    melee,
    moving,
    nerve,
    wrecking,
)
from campaign.systems.tomorrows_war.procedures.blasting import Fall
from campaign.systems.tomorrows_war.procedures.nerve import pin
from campaign.systems.tomorrows_war.procedures.shooting import shoot
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.rules import gunnery, morale, movement, sight, speed, structures
from campaign.systems.tomorrows_war.rules.checks import quality, quality_check
from campaign.systems.tomorrows_war.rules.damage import CATASTROPHE
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.systems.tomorrows_war.support import Blast
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table import grid, places
from campaign.table.terrain import Feature
from campaign.text import strong

#: A charge is placed from this near a hull.
ARMS_LENGTH = 2.0
DRONE_CHARGES = {
    "small-drone": Blast(name="The drone's charge", ap=4, radius=3),
    "tiny-drone": Blast(name="The drone's charge", ap=3, radius=2),
}
_PLACED = Fall(proofs=("against-mines",), unnerves=False)


def charge_of(unit: Unit) -> Weapon | None:
    """Return the strongest charge that a unit has to place, or to drive into something."""
    carried = unit.hull.weapons if unit.hull else [f.weapon for f in unit.fighters if f.weapon]
    return max((w for w in carried if w.placed and w.blast), key=lambda w: w.at, default=None)


def steels_itself(play: Play, unit: Unit) -> bool:
    """Take the Morale Check to go in with a charge. A lone figure's die is smaller."""
    _, faces, told = nerve.roll_morale(play, unit, -unit.lone)
    dares = morale.stands(faces)
    verdict = f"{unit.label} {'goes in' if dares else strong(pin(play, unit))}."
    play.tell(
        "morale", f"Morale to go in, {told} → {verdict}", brief=verdict * (not dares), passed=dares
    )
    return dares


def plant(play: Play, unit: Unit, errand: Errand) -> None:
    """Set off a charge against a hull, having run as far as there is move left for."""
    battle, target, weapon = play.state, play.state.able(errand.target), charge_of(unit)
    if not (
        target and weapon and unit.range_to(target) <= unit.radius + target.radius + ARMS_LENGTH
    ):
        return
    if not hindrances.passes(play, unit, f"sets its {weapon.name}", f"fumbles its {weapon.name}"):
        return
    blast = Blast(
        name=weapon.name,
        ap=weapon.at,
        at=weapon.at,
        gun=weapon.gun,
        radius=weapon.blast,
        die=quality(unit),
    )
    side = vehicles.arc(target.facing, target.at, unit.at)
    _part_with(play, unit, weapon, target)
    blasting.scar(play, blast, target.at, unit.side)
    for victim in blasting.under(battle, target.at, blast.radius):
        if victim is target or not victim.hull:
            blasting.hit(
                play,
                blast,
                victim,
                unit.at if victim is target else target.at,
                replace(_PLACED, arc=side),
            )


def detonate(play: Play, drone: Unit, errand: Errand) -> None:
    """Blow a drone up."""
    battle = play.state
    blast = next(blast for mark, blast in DRONE_CHARGES.items() if mark in drone.marks)
    custody.kill(battle, drone, list(drone.figures))
    blasting.scar(play, blast, drone.at, drone.side)
    for victim in blasting.under(battle, drone.at, blast.radius):
        blasting.hit(play, blast, victim, drone.at, blasting.SPLINTERS)


def wall_shot(battle: Battle, unit: Unit, feature: Feature) -> Shot | None:
    """Return a unit's best attack on a wall that it can see, if it has an explosive weapon."""
    wall = nearest_points(feature.shape, shapely.Point(unit.at))[0]
    at = grid.heading((wall.x, wall.y), grid.bearing((wall.x, wall.y), unit.at), 0.3)
    mark = unit.model_copy(
        update={"position": at, "hull": None, "marks": (), "armour": "none", "turn": ThisTurn()}
    )
    shot = Shot(unit, mark, (), math.dist(unit.at, at))
    if unit.hull:
        ways = [
            replace(shot, weapon=unit.hull.weapons[n], mounts=(n,)) for n in gunnery.mounts(unit)
        ]
    else:
        ways = [replace(shot, weapon=f.weapon, figures=[f]) for f in unit.fighters if f.weapon]
    able = [w for w in ways if w.weapon and structures.explosive(w.weapon) and w.can_use(w.weapon)]
    best = max(able, key=lambda way: gunnery.firepower(way).size, default=None)
    return (
        best
        if best and gunnery.firepower(best).size and sight.sees(battle.ground, unit, mark)
        else None
    )


def demolish(play: Play, unit: Unit, errand: Errand) -> None:
    """Fire at a building, to bring it down or to make a hole in it."""
    battle, breach = play.state, errand.kind == "blast-in"
    feature = battle.table.feature(errand.target)
    shot = wall_shot(battle, unit, feature) if feature.kind != "rubble" else None
    if shot is None or not hindrances.manages_to_fire(play, unit):
        return
    inside = [other for other in structures.occupants(battle, feature) if other.fighters]
    gives = demolition.batter(play, feature, gunnery.firepower(shot), breach=breach)
    for _ in range(
        attacks.on_the_occupants(play, structures.shaken(shot, fell=gives), inside, unit.at)
    ):
        battle.credit(unit.side, "civilian")
    unit.turn.volleys, unit.turn.fired = unit.turn.volleys + 1, True
    if gives:
        (demolition.open_up if breach else demolition.collapse)(battle, feature)


def breach(play: Play, unit: Unit, errand: Errand) -> None:
    """Blow a way through a wall. Any enemy behind it is stormed before he can run."""
    battle = play.state
    feature = battle.table.feature(errand.target)
    structure = structures.built(battle, feature)
    if feature.shape.distance(shapely.Point(unit.at)) > unit.radius + COHESION or structure.burning:
        return
    roll = quality_check(unit, play.dice(), *structures.breaching(unit, structure))
    play.tell(
        "breach",
        f"{unit.label} {strong('breaches') if roll.passed else 'fails to breach'} {feature.name}: {roll}.",
        passed=roll.passed,
    )
    if not roll.passed:
        return
    if battle.effects[battle.table.features.index(feature)].going == "impassable":
        demolition.open_up(battle, feature)
    inside = (
        u for u in structures.occupants(battle, feature) if u.side != unit.side and u.fighters
    )
    if enemy := min(inside, key=unit.range_to, default=None):
        _storm(play, unit, enemy)
    elif entry := places.nearest(
        movement.free_ground(battle, unit) & feature.shape.buffer(-0.2), unit.at
    ):
        custody.stand(battle, unit, entry)


def _storm(play: Play, unit: Unit, enemy: Unit) -> None:
    reveal(play, enemy)
    ring = movement.around(play.state, unit, enemy)
    unit.turn.moved = unit.turn.charging = True
    custody.stand(
        play.state, unit, min(ring, key=lambda at: math.dist(at, unit.at), default=unit.at)
    )
    enemy.turn.activated = enemy.turn.reacted = enemy.turn.outdrawn = True
    if hindrances.passes(play, enemy, "keeps its head", "is rattled", "brace"):
        shock = Reason(3 if marks.has(unit, "breaching-gear") else 2, "through the breach")
        shoot(play, enemy, Volley.at(unit.id), luck=(Reason(-2, "stunned"),), surprise=(shock,))
    unit.turn.charging = False
    if unit.fighters and enemy.fighters and unit.turn.setback is None:
        melee.fight(play, unit, enemy)


def _part_with(play: Play, unit: Unit, weapon: Weapon, target: Unit) -> None:
    """Use a charge up. Its bearer dies with it, or his unit runs from it."""
    battle = play.state
    bearers = [figure for figure in unit.fighters if figure.weapon == weapon][:1]
    for figure in bearers:
        figure.weapon = None
    if unit.hull:
        wrecking.suffer(play, unit, CATASTROPHE, target.at, f"The {weapon.name} goes off")
    elif weapon.kind == "suicide":
        custody.kill(battle, unit, bearers)
    else:
        left = speed.speeds(unit).rapid - unit.turn.inches
        if away := Reach(battle, unit, left).farthest(grid.bearing(target.at, unit.at)):
            moving.dash(play, unit, away, "runs back to")
