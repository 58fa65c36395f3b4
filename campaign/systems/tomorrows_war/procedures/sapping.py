"""Explosives used on purpose: against a vehicle, against a wall, or on oneself."""

import math
from dataclasses import replace
from itertools import chain

import shapely
from shapely.ops import nearest_points

from campaign.dice.pool import Pool, Reason
from campaign.referee.scene import Arrow
from campaign.systems.tomorrows_war import marks, vehicles, wording
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Errand, Volley
from campaign.systems.tomorrows_war.procedures import (
    attacks,
    blasting,
    custody,
    demolition,
    hindrances,
    melee,
    missiles,
    moving,
    nerve,
    wrecking,
)
from campaign.systems.tomorrows_war.procedures.nerve import pin
from campaign.systems.tomorrows_war.procedures.shooting import shoot
from campaign.systems.tomorrows_war.rules import (
    aiming,
    gunnery,
    morale,
    movement,
    sight,
    speed,
    structures,
)
from campaign.systems.tomorrows_war.rules.blasts import SPLINTERS, Fall
from campaign.systems.tomorrows_war.rules.checks import quality, quality_check
from campaign.systems.tomorrows_war.rules.damage import CATASTROPHE
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.systems.tomorrows_war.support import Blast
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.table.terrain import Feature
from campaign.text import strong

#: A charge is placed from this near a hull.
ARMS_LENGTH = 2.0
#: How far from the line of a wall a shot strikes, or a unit stops that has come through it.
_DOORSTEP = 0.2
DRONE_CHARGES = {
    "small-drone": Blast(name="The drone's charge", ap=4, radius=3),
    "tiny-drone": Blast(name="The drone's charge", ap=3, radius=2),
}
_PLACED = Fall(proofs=("against-mines",), unnerves=False)


def charge_of(unit: Unit) -> Weapon | None:
    """Return the strongest charge that a unit has to place, or to drive into something."""
    carried = unit.hull.weapons if unit.hull else [f.weapon for f in unit.fighters if f.weapon]
    return max((w for w in carried if w.placed and w.blast), key=lambda w: w.at, default=None)


def demolition_charge(unit: Unit) -> Weapon | None:
    """Return a charge of a unit's that is big enough to bring a building down."""
    charge = charge_of(unit)
    return charge if charge and charge.at >= structures.DEMOLISHES else None


def can_reach(battle: Battle, unit: Unit, hull: Unit) -> bool:
    """Return whether a unit can place a charge on a hull from where it is."""
    near = unit.range_to(hull) <= unit.radius + hull.radius + ARMS_LENGTH
    return near and sight.sees(battle.ground, unit, hull)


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
    if not (target and weapon and can_reach(battle, unit, target)):
        return
    side = vehicles.arc(target.facing, target.at, unit.at)
    at = grid.rounded(grid.heading(target.at, grid.bearing(target.at, unit.at), target.radius))
    if blast := _set_off(play, unit, weapon, at):
        on_foot = [other for other in blasting.under(battle, at, blast.radius) if not other.hull]
        blasting.hit(play, blast, target, unit.at, replace(_PLACED, arc=side))
        for victim in on_foot:
            blasting.hit(play, blast, victim, at, _PLACED)


def detonate(play: Play, drone: Unit, errand: Errand) -> None:
    """Blow a drone up."""
    battle = play.state
    blast = next(blast for mark, blast in DRONE_CHARGES.items() if mark in drone.marks)
    custody.kill(battle, drone, list(drone.figures))
    blasting.scar(play, blast, drone.at, drone.side)
    for victim in blasting.under(battle, drone.at, blast.radius):
        blasting.hit(play, blast, victim, drone.at, SPLINTERS)


def wall_shot(battle: Battle, unit: Unit, feature: Feature) -> Shot | None:
    """Return a unit's best attack on a wall that it can see, if it has an explosive weapon."""
    at = _face_of(feature, unit)
    shot = Shot(unit, unit, (), math.dist(unit.at, at))
    if unit.hull:
        mounts = gunnery.mounts(unit) if gunnery.bears(unit, unit.imagined(at)) else ()
        ways = [replace(shot, weapon=unit.hull.weapons[n], mounts=(n,)) for n in mounts]
    else:
        ways = [replace(shot, weapon=f.weapon, figures=[f]) for f in unit.fighters if f.weapon]
    able = [
        structures.on_the_wall(way, at)
        for way in ways
        if way.weapon and structures.explosive(way.weapon) and way.can_use(way.weapon)
    ]
    best = max(able, key=lambda way: gunnery.firepower(way).size, default=None)
    clear = best and gunnery.firepower(best).size and sight.sees(battle.ground, unit, best.target)
    return best if clear else None


def demolish(play: Play, unit: Unit, errand: Errand) -> None:
    """Attack a building with a charge that is set against it, or else by fire."""
    battle, breach = play.state, errand.kind == "blast-in"
    feature, charge = battle.table.feature(errand.target), demolition_charge(unit)
    if not structures.can_be_harmed(battle, feature):
        return
    if charge and structures.is_against(unit, feature) and not breach:
        _blow_up(play, unit, feature, charge)
    else:
        _fire_on(play, unit, feature, breach=breach)


def _blow_up(play: Play, unit: Unit, feature: Feature, charge: Weapon) -> None:
    battle, at = play.state, _face_of(feature, unit)
    if (blast := _set_off(play, unit, charge, at)) is None:
        return
    fell = demolition.batter(play, feature, Pool.of(blast.die, blast.ap, f"for {blast.name}"))
    inside = structures.occupants(battle, feature)
    outside = [u for u in blasting.under(battle, at, blast.radius) if not (u.hull or u in inside)]
    for victim in inside:
        blasting.hit(play, blast, victim, at, _PLACED, structures.blow(fell=fell))
    for victim in outside:
        blasting.hit(play, blast, victim, at, _PLACED)
    if fell:
        demolition.collapse(battle, feature)


def _fire_on(play: Play, unit: Unit, feature: Feature, *, breach: bool) -> None:
    battle = play.state
    shot = None if aiming.silenced(unit) else wall_shot(battle, unit, feature)
    if shot is None or not hindrances.manages_to_fire(play, unit):
        play.tell("no-shot", f"{unit.label} has no shot.", unit=unit.id)
        return
    if shot.weapons[0].guided and not missiles.has_one_ready(play, unit):
        return
    if unit.hull and not unit.vehicle:
        moving.traverse(unit, shot.target.at)
    arrow = Arrow(kind="fire", side=unit.side, points=(unit.at, shot.target.at))
    text = f"{unit.label} fires its {shot.weapons[0].name} at {feature.name}."
    play.tell("blow", text, brief="", arrows=[arrow], unit=unit.id)
    inside = [other for other in structures.occupants(battle, feature) if other.fighters]
    gives = demolition.batter(play, feature, gunnery.firepower(shot), breach=breach)
    burst = attacks.Burst(play, unit, (), unit.at)
    burst.on_the_occupants(structures.shaken(shot, fell=gives), inside)
    burst.finish()
    unit.turn.volleys, unit.turn.fired = unit.turn.volleys + 1, True
    if gives:
        (demolition.open_up if breach else demolition.collapse)(battle, feature)
    attacks.answer_for(play, unit, burst.hit, shot.target.at)


def breach(play: Play, unit: Unit, errand: Errand) -> None:
    """Blow a way through a wall. Any enemy behind it is stormed before he can run."""
    battle = play.state
    feature = battle.table.feature(errand.target)
    if not (structures.is_against(unit, feature) and structures.can_be_harmed(battle, feature)):
        return
    modifiers = structures.breaching(unit, structures.built(battle, feature))
    roll = quality_check(unit, play.dice(), *modifiers)
    result = strong("breaches") if roll.passed else "fails to breach"
    play.tell("breach", f"{unit.label} {result} {feature.name}: {roll}.", passed=roll.passed)
    if not roll.passed:
        unit.turn.rooted = True
        return
    demolition.open_up(battle, feature)
    inside = structures.occupants(battle, feature)
    enemies = (other for other in inside if other.side != unit.side and other.fighters)
    if enemy := min(enemies, key=unit.range_to, default=None):
        _storm(play, unit, enemy, feature)
    elif feature.kind in structures.BUILDINGS:
        room = movement.free_ground(battle, unit) & feature.shape.buffer(-_DOORSTEP)
        _go_in(play, unit, places.nearest(room, unit.at) or unit.at)


def _storm(play: Play, unit: Unit, enemy: Unit, feature: Feature) -> None:
    """Fight through a breach. A unit that the defenders' fire unnerves stays outside."""
    battle = play.state
    unit.turn.moved, unit.prone = True, False
    if melee.stands_to(play, enemy, unit):
        shock = Reason(3 if marks.has(unit, "breaching-gear") else 2, "through the breach")
        shoot(play, enemy, Volley.at(unit.id), luck=(Reason(-2, "stunned"),), surprise=(shock,))
    if unit.fighters and unit.turn.setback is None:
        ring = sorted(movement.around(battle, unit, enemy), key=lambda at: math.dist(at, unit.at))
        indoors = (at for at in ring if feature.shape.covers(shapely.Point(at)))
        _go_in(play, unit, next(chain(indoors, ring), unit.at))
        melee.fight(play, unit, enemy)


def _go_in(play: Play, unit: Unit, at: Point) -> None:
    start = unit.at
    unit.turn.moved, unit.prone = True, False
    custody.stand(play.state, unit, at)
    text = f"{unit.label} goes in through the breach."
    play.tell("move", text, arrows=wording.trail(unit, (start, unit.at)), unit=unit.id)


def _face_of(feature: Feature, unit: Unit) -> Point:
    """Return the point just outside a wall that is nearest to a unit."""
    wall = nearest_points(feature.shape, shapely.Point(unit.at))[0]
    return grid.heading((wall.x, wall.y), grid.bearing((wall.x, wall.y), unit.at), _DOORSTEP)


def _set_off(play: Play, unit: Unit, charge: Weapon, at: Point) -> Blast | None:
    """Take the check to set a charge. Return its blast, once the unit has got clear if it can."""
    if not hindrances.passes(play, unit, f"sets its {charge.name}", f"fumbles its {charge.name}"):
        return None
    rated = {"ap": charge.at, "at": charge.at, "gun": charge.gun, "radius": charge.blast}
    blast = Blast.model_validate({"name": charge.name, "die": quality(unit), **rated})
    _part_with(play, unit, charge, at)
    blasting.scar(play, blast, at, unit.side)
    return blast


def _part_with(play: Play, unit: Unit, weapon: Weapon, at: Point) -> None:
    """Use a charge up. Its bearer dies with it, or his unit runs from it."""
    battle = play.state
    bearers = [figure for figure in unit.fighters if figure.weapon == weapon][:1]
    for figure in bearers:
        figure.weapon = None
    if unit.hull:
        wrecking.suffer(play, unit, CATASTROPHE, at, f"The {weapon.name} goes off")
    elif weapon.kind == "suicide":
        custody.kill(battle, unit, bearers)
    else:
        left = speed.speeds(unit).rapid - unit.turn.inches
        if away := Reach(battle, unit, left).farthest(grid.bearing(at, unit.at)):
            moving.dash(play, unit, away, "runs back to")
