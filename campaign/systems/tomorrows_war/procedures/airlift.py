"""Coming down from the sky: by VTOL, by dropship, or with nothing but a suit or a sail."""

import math
from collections.abc import Mapping
from itertools import compress

from campaign.dice.pool import Pool, Reason, shown
from campaign.referee.event import Audience
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Volley
from campaign.systems.tomorrows_war.procedures import (
    blasting,
    carriage,
    custody,
    piercing,
    umbrella,
    wrecking,
)
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.procedures.racing import race
from campaign.systems.tomorrows_war.procedures.shooting import shoot
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.procedures.wounding import knock_down
from campaign.systems.tomorrows_war.rules import (
    aiming,
    armour,
    blasts,
    casualties,
    damage,
    low_flying,
    morale,
    net,
    requests,
    structures,
)
from campaign.systems.tomorrows_war.rules.checks import TARGET, check, quality_check
from campaign.systems.tomorrows_war.rules.damage import Column
from campaign.systems.tomorrows_war.rules.requests import Landing
from campaign.systems.tomorrows_war.support import Blast
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.text import plain, strong

#: The units that can go down the ropes in a turn, which is a squad's worth.
_A_SQUAD = 3
_DRIFT = 6.0
_CRUSHED = Blast(name="Falling Dropship", ap=10, at=10, gun="heavy")
_OBSTACLES = (*structures.BUILDINGS, "hill", "cliff")
_LANDINGS: Mapping[Landing, str] = {
    "safe": "lands",
    "deviates": "lands off its mark",
    "hit": "is hit, and lands",
    "crash-lands": "crash-lands",
    "destroyed": "is shot down",
}
#: The die of inches by which a drop goes astray, by Tech Level.
_SCATTER = {1: 12, 2: 10, 3: 8}


def arrive(play: Play, unit: Unit) -> None:
    """Bring a unit down at its post."""
    if unit.hull is None:
        _drop(play, unit)
    elif unit.hull.mobility == "dropship":
        _land_a_dropship(play, unit)
    elif "withdrawing" not in unit.marks or _comes_back(play, unit):
        marks.remove(unit, "withdrawing")
        custody.stand(play.state, unit, unit.post or (0, 0))
        how = "hovers over" if unit.entry == "rope" else "comes in to land at"
        play.tell(
            "arrival",
            f"{strong(unit.label)} {how} {places.describe(play.state.table, unit.at)}.",
            unit=unit.id,
        )
        _put_down_troops(play, unit)


def move_on(play: Play, vtol: Unit) -> None:
    """Begin another turn for a VTOL that is over the table: more troops go down, or it leaves."""
    if "landed" not in vtol.marks and play.state.passengers(vtol):
        if "withdrawing" in vtol.marks:
            _sheer_off(play, vtol, play.state.turn)
        else:
            _put_down_troops(play, vtol)
        return
    marks.remove(vtol, "landed")
    marks.add(vtol, "lifting-off")
    play.tell("leave", f"{vtol.label} lifts off.", brief="", unit=vtol.id)
    _run_the_gauntlet(play, vtol)
    if vtol.hull:
        carriage.leave(play, vtol, None)


def _put_down_troops(play: Play, vtol: Unit) -> None:
    battle, roping = play.state, vtol.entry == "rope"
    marks.give(vtol, "unloading")
    _run_the_gauntlet(play, vtol)
    vtol.turn.activated = True
    if vtol.hull is None:
        return
    if not roping:
        marks.remove(vtol, "flying", "jinking", "withdrawing")
        marks.add(vtol, "landed")
    elif "withdrawing" in vtol.marks:
        _sheer_off(play, vtol, battle.turn + 1)
        return
    elif "jinking" in vtol.marks:
        return
    for unit in battle.passengers(vtol)[: _A_SQUAD if roping else None]:
        carriage.unload(play, unit, vtol)
        if roping:
            _form_a_perimeter(unit, "just-dropped")
            text = f"Just off the ropes, {unit.label} can only return fire in this turn."
            play.tell("arrival", text, unit=unit.id)
    if roping and not battle.passengers(vtol):
        carriage.leave(play, vtol, None)


def _sheer_off(play: Play, vtol: Unit, until: int) -> None:
    vtol.position, vtol.arrives = None, until
    play.tell("leave", f"{vtol.label} flies off with its passengers.", unit=vtol.id)


def _fire_up(
    play: Play, vtol: Unit, attack: Pool, name: str, column: Column, *more: Reason
) -> None:
    defence = (armour.plating(vtol, "left") + more).at_least(1)
    if hits := piercing.roll(play, vtol, attack, defence, f"{name} at {vtol.label}"):
        wrecking.penetrate(play, vtol, hits, column, play.state.front(vtol.side))


def _run_the_gauntlet(play: Play, vtol: Unit) -> None:
    """Have the enemy fire on a VTOL that is low and slow. Its gunners can only suppress."""
    battle, foe = play.state, 1 - vtol.side
    marks.give(vtol, "flying")
    battle.sides[vtol.side].backing.flown = battle.turn
    if ambient := battle.sides[foe].backing.ambient_fire:
        column = damage.ambient_column(ambient)
        _fire_up(play, vtol, Pool.of(8, ambient, "for ground fire"), "Ground fire", column)
        return
    if (guns := umbrella.on_target(play, foe, against_a_vtol=True)) > 1:
        attack = Pool.of(net.grid_die(net.strength(battle, foe)), guns, "on target")
        attack, hasty = attack.plus(-1, "target Flying"), Reason(1, "improvised fire")
        _fire_up(play, vtol, attack, "Synchronized fire", "light", hasty)
    for enemy in sorted(battle.fighting(foe), key=vtol.range_to):
        there = vtol.hull and vtol.fighters and "withdrawing" not in vtol.marks
        if there and low_flying.fires_at_aircraft(battle, enemy):
            _trade_fire(play, vtol, enemy)


def _trade_fire(play: Play, vtol: Unit, enemy: Unit) -> None:
    """Have a unit fire on a VTOL. Gunners who can answer take a Reaction Test to go first."""
    battle, answer = play.state, Volley.at(enemy.id, suppress=True)
    if aiming.cannot_fire(battle, enemy, vtol):
        return
    reveal(play, enemy)
    enemy.turn.reacted = True
    answers = battle.stance(vtol).answers == "yes" and not aiming.cannot_fire(battle, vtol, enemy)
    first = answers and race(play, enemy, vtol)
    if first:
        shoot(play, vtol, answer, "fires first at")
    fired = enemy.fighters and shoot(play, enemy, Volley.at(vtol.id))
    if fired and answers and vtol.hull and not first:
        shoot(play, vtol, answer, "fires back at")


def _comes_back(play: Play, vtol: Unit) -> bool:
    pool = morale.morale_dice(vtol, vtol.leader)
    faces = pool.roll(play.dice())
    result = "comes back" if morale.stands(faces) else "stays away"
    play.tell(
        "morale", f"Morale {pool.explained()}: {shown(faces, TARGET)} → {vtol.label} {result}."
    )
    return morale.stands(faces)


def _form_a_perimeter(unit: Unit, mark: str) -> None:
    marks.remove(unit, "just-dismounted")
    marks.add(unit, mark)
    unit.turn.activated = unit.turn.outdrawn = unit.turn.rooted = True


def _drop(play: Play, unit: Unit) -> None:
    battle, point = play.state, unit.post or (0, 0)
    to: Audience = unit.side if unit.hidden else "all"
    roll = quality_check(unit, play.dice(to))
    if not roll.passed:
        point = _astray(play, point, play.dice(to).roll(_SCATTER[unit.tech.weapons]), to)
    custody.stand(battle, unit, point)
    result = "comes down together" if roll.passed else strong("is scattered")
    play.tell(
        "arrival",
        f"{strong(unit.label)} {result} at {places.describe(battle.table, unit.at)}: {roll}.",
        to=to,
        unit=unit.id,
    )
    if battle.turn or not roll.passed:
        _form_a_perimeter(unit, "just-dropped" if roll.passed else "scattered")


def _astray(play: Play, point: Point, inches: float, to: Audience = "all") -> Point:
    """Return a point so far from another in a random direction, but still on the table."""
    table = play.state.table
    x, y = grid.heading(point, 30 * play.dice(to).roll(12), inches)
    return grid.rounded((max(0.5, min(table.width - 0.5, x)), max(0.5, min(table.depth - 0.5, y))))


def _land_a_dropship(play: Play, ship: Unit) -> None:
    battle, point, landing = play.state, ship.post or (0, 0), _run_in(play, ship)
    if landing not in ("safe", "destroyed"):
        point = _astray(play, point, _DRIFT)
        near = [u for u in battle.on_table if math.dist(u.at, point) < u.radius + ship.radius]
        ships = [unit for unit in near if unit.hull and unit.hull.mobility == "dropship"]
        around = compress(battle.table.features, battle.table.surveyor.gaps(point) <= ship.radius)
        if ships or any(feature.kind in _OBSTACLES for feature in around):
            landing = "crash-lands"
        for unit in near:
            reveal(play, unit)
            play.tell("blast", f"{ship.label} comes down {strong('on top of')} {unit.label}.")
            blasting.hit(play, _CRUSHED, unit, point, blasts.SPLINTERS)
    custody.stand(battle, ship, point)
    text = f"{strong(ship.label)} {_LANDINGS[landing]} at {places.describe(battle.table, ship.at)}."
    play.tell("arrival", text, unit=ship.id)
    if landing == "hit":
        _rake(play, ship)
    elif landing in ("crash-lands", "destroyed"):
        result = damage.CATASTROPHE if landing == "destroyed" else damage.KILL
        cargo = battle.passengers(ship) if landing == "crash-lands" else []
        wrecking.suffer(play, ship, result, battle.front(ship.side), "It does not get down whole")
        for vehicle in (unit for unit in cargo if unit.vehicle and unit.position):
            wrecking.penetrate(play, vehicle, 1, "heavy", ship.at)


def _run_in(play: Play, ship: Unit) -> Landing:
    """Roll for a dropship against any air defences."""
    enemy = play.state.sides[1 - ship.side].backing
    if enemy.air_defence == "none":
        return "safe"
    roll = check(
        6,
        play.dice(),
        Reason(ship.tech.armour - enemy.air_defence_tech, "Tech Level"),
        Reason(marks.has(ship, "agile"), "Agile"),
        Reason(-marks.has(ship, "lumbering"), "Lumbering"),
    )
    landing = requests.landing(enemy.air_defence, roll.total)
    text = f"{ship.label} meets {enemy.air_defence} air defence: {plain(str(roll))}."
    play.tell("air", text, landing=landing)
    return landing


def _rake(play: Play, ship: Unit) -> None:
    """Knock down a D6 of a dropship's passengers."""
    units = play.state.passengers(ship)
    aboard = [figure for unit in units for figure in unit.fighters]
    hit = casualties.pick(aboard, play.dice().roll(6), play.dice())
    if hit:
        play.tell("crew-check", f"Aboard it, {wording.are(hit)} {strong('down')}.")
    for unit in units:
        if knock_down(play, unit, [figure for figure in hit if figure in unit.figures]):
            check_morale(play, unit, morale.CASUALTIES, play.state.front(unit.side))
