"""Coming down from the sky: by VTOL, by dropship, or with nothing but a suit or a sail."""

import math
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
    wrecking,
)
from campaign.systems.tomorrows_war.procedures.shooting import shoot
from campaign.systems.tomorrows_war.procedures.wounding import knock_down
from campaign.systems.tomorrows_war.rules import (
    armour,
    casualties,
    damage,
    morale,
    requests,
    structures,
)
from campaign.systems.tomorrows_war.rules.checks import TARGET, check, quality_check
from campaign.systems.tomorrows_war.rules.requests import Landing
from campaign.systems.tomorrows_war.support import Blast
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.text import plain, strong

#: The units that can go down the ropes in a turn, which is a squad's worth.
_A_SQUAD = 3
_DRIFT = 6.0
_CRUSHED = Blast(name="A falling dropship", ap=10, at=10, gun="heavy")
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
    inbound = "landed" not in vtol.marks and play.state.passengers(vtol)
    if inbound:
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
    if vtol.hull is None or "jinking" in vtol.marks:
        return
    if roping and "withdrawing" in vtol.marks:
        vtol.position, vtol.arrives = None, battle.turn + 1
        return
    if not roping:
        marks.remove(vtol, "flying", "withdrawing")
        marks.add(vtol, "landed")
    for unit in battle.passengers(vtol)[: _A_SQUAD if roping else None]:
        carriage.unload(play, unit, vtol)
        if roping:
            _form_a_perimeter(unit, "just-dropped")
    if roping and not battle.passengers(vtol):
        carriage.leave(play, vtol, None)


def _run_the_gauntlet(play: Play, vtol: Unit) -> None:
    """Have the enemy fire on a VTOL that is low and slow. Its gunners can only suppress."""
    battle = play.state
    marks.give(vtol, "flying")
    if ambient := battle.sides[1 - vtol.side].backing.ambient_fire:
        attack, defence = (
            Pool.of(8, ambient, "for ground fire"),
            armour.plating(vtol, "left").at_least(1),
        )
        if hits := piercing.roll(play, vtol, attack, defence, f"Ground fire at {vtol.label}"):
            wrecking.penetrate(
                play, vtol, hits, "light" if ambient > 2 else "small arms", battle.front(vtol.side)
            )
        return
    for enemy in sorted(battle.fighting(1 - vtol.side), key=vtol.range_to):
        stance = battle.stance(enemy)
        willing = (
            stance.aircraft == "yes"
            and stance.react != "hold"
            and (not enemy.hidden or stance.react == "at-will")
        )
        if (
            vtol.hull
            and "withdrawing" not in vtol.marks
            and willing
            and shoot(play, enemy, Volley.at(vtol.id))
        ):
            enemy.turn.reacted = True
            if vtol.hull and battle.stance(vtol).answers == "yes":
                shoot(play, vtol, Volley.at(enemy.id, suppress=True), "fires back at")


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
    unit.turn.activated = unit.turn.outdrawn = True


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
    battle, point = play.state, ship.post or (0, 0)
    enemy, threat = battle.sides[1 - ship.side].backing, battle.front(ship.side)
    landing: Landing = "safe"
    if enemy.air_defence != "none":
        handling = [
            Reason(marks.has(ship, "agile"), "Agile"),
            Reason(-marks.has(ship, "lumbering"), "Lumbering"),
        ]
        roll = check(
            6,
            play.dice(),
            Reason(ship.tech.armour - enemy.air_defence_tech, "Tech Level"),
            *handling,
        )
        landing = requests.landing(enemy.air_defence, roll.total)
        play.tell(
            "air",
            f"{ship.label} meets {enemy.air_defence} air defence: {plain(str(roll))}.",
            landing=landing,
        )
    if landing != "safe":
        point = _astray(play, point, _DRIFT)
        around = compress(battle.table.features, battle.table.surveyor.gaps(point) <= ship.radius)
        if landing != "destroyed" and any(
            f.kind in (*structures.BUILDINGS, "hill", "cliff") for f in around
        ):
            landing = "crash-lands"
        for unit in (u for u in battle.on_table if math.dist(u.at, point) < u.radius + ship.radius):
            blasting.hit(play, _CRUSHED, unit, point, blasting.SPLINTERS)
    custody.stand(battle, ship, point)
    how = {
        "safe": "lands",
        "deviates": "lands off its mark",
        "hit": "is hit, and lands",
        "destroyed": "is shot down",
    }.get(landing, landing)
    play.tell(
        "arrival",
        f"{strong(ship.label)} {how} at {places.describe(battle.table, ship.at)}.",
        unit=ship.id,
    )
    if landing == "hit":
        _rake(play, ship)
    elif landing != "safe" and landing != "deviates":
        result = damage.CATASTROPHE if landing == "destroyed" else damage.KILL
        wrecking.suffer(play, ship, result, threat, "It does not get down whole")


def _rake(play: Play, ship: Unit) -> None:
    """Knock down a D6 of a dropship's passengers."""
    units = play.state.passengers(ship)
    aboard = [figure for unit in units for figure in unit.fighters]
    hit = casualties.pick(aboard, play.dice().roll(6), play.dice())
    if hit:
        play.tell("crew-check", f"Aboard it, {wording.are(hit)} {strong('down')}.")
    for unit in units:
        knock_down(play, unit, [figure for figure in hit if figure in unit.figures])
