"""Explosions, and what they do to whoever is under them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import piercing, wrecking
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.procedures.survival import Harm
from campaign.systems.tomorrows_war.procedures.wounding import strike
from campaign.systems.tomorrows_war.rules import blasts, cover, morale, requests
from campaign.systems.tomorrows_war.rules.blasts import SHELLFIRE, Fall
from campaign.systems.tomorrows_war.rules.cover import Shelter
from campaign.systems.tomorrows_war.rules.morale import Trigger
from campaign.systems.tomorrows_war.support import Blast, Crater
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.terrain import Kind
from campaign.text import strong

_SPLINTERING: tuple[Kind, ...] = ("woods", "dense-woods")


def under(battle: Battle, point: Point, radius: float) -> list[Unit]:
    """Return the units whose centres are within some inches of a point, the nearest first."""
    near = (unit for unit in battle.on_table if Disc(point, radius).holds(unit.at))
    return sorted((u for u in near if u.fighters), key=lambda unit: math.dist(unit.at, point))


def scar(play: Play, blast: Blast, point: Point, side: int | None) -> None:
    """Show where a blast has fallen, and count any mob under it against whoever caused it."""
    battle = play.state
    battle.craters.append(Crater(name=blast.name, at=point, radius=blast.radius))
    for mob in (m for m in battle.mobs if math.dist(m.at, point) <= blast.radius + m.radius):
        play.tell("stray", f"In {mob.name}, {strong('a civilian is hit')}.", hit=True)
        if side is not None:
            battle.credit(side, "civilian")


def hit(
    play: Play, blast: Blast, unit: Unit, threat: Point, fall: Fall = SHELLFIRE, *luck: Reason
) -> None:
    """Resolve a blast against one unit."""
    if not unit.fighters:
        return
    reveal(play, unit)
    unit.endure("fire")
    stoic = unit.vehicle and marks.confidence(unit) == "high"
    if unit.vehicle if fall.rakes else fall.unnerves and not stoic:
        check_morale(play, unit, Trigger(blast.name), threat)
    if unit.fighters and not unit.vehicle:
        _hit_the_figures(play, blast, unit, unit, threat, fall, luck)
    if unit.hull and unit.hull.size != "soft" and unit.hull.ride in ("open", "on-top"):
        for riders in (u for u in play.state.passengers(unit) if u.fighters):
            _hit_the_figures(play, blast, riders, unit, threat, fall, luck)
    if unit.hull and (unit.fighters or not unit.vehicle):
        _hit_a_hull(play, blast, unit, threat, fall, luck)
    wrecking.crew_lost(play, unit, threat)


def _hit_a_hull(
    play: Play, blast: Blast, unit: Unit, threat: Point, fall: Fall, luck: Sequence[Reason]
) -> None:
    attack, defence = blasts.against_a_hull(blast, unit, fall, luck)
    if attack.size:
        defence += [requests.c_ram(play.state, unit, fall.shells)] if fall.shells else []
        if hits := piercing.roll(
            play, unit, attack, defence, _announce(play, blast, unit, hull=True)
        ):
            wrecking.penetrate(play, unit, hits, blast.gun, threat, harm=_harm(blast))
    elif unit.vehicle:
        play.tell("fire", f"{unit.label} is unharmed by {blast.name}.", hits=0)


def _hit_the_figures(
    play: Play,
    blast: Blast,
    unit: Unit,
    place: Unit,
    threat: Point,
    fall: Fall,
    luck: Sequence[Reason],
) -> None:
    """Attack figures that are at the `place` of their own unit, or of the vehicle they ride on."""
    battle, there = play.state, unit.imagined(place.at)
    around = compress(battle.table.features, battle.table.surveyor.gaps(place.at) == 0)
    splinters = any(feature.kind in _SPLINTERING for feature in around)
    ground = cover.surroundings(battle.ground, there, place.at)[0]
    shelter = ground if unit is place else Shelter(exposed=True)
    attack, defence = blasts.against_figures(
        blast, there, fall, shelter, splinters=splinters, luck=luck
    )
    if not attack.size:
        play.tell("fire", f"{unit.label} is unharmed by {blast.name}.", hits=0)
        return
    defence += [requests.c_ram(battle, place, fall.shells)] if fall.shells else []
    if strike(play, unit, attack, defence, _announce(play, blast, unit), harm=_harm(blast)).hit:
        check_morale(play, unit, replace(morale.CASUALTIES, shift=-fall.rakes), threat)
    elif fall.rakes:
        check_morale(play, unit, Trigger(blast.name), threat)


def _announce(play: Play, blast: Blast, unit: Unit, *, hull: bool = False) -> str:
    """Say whom the next dice are rolled against, and return that as their headline."""
    whom = f"the crew of {unit.label}" if unit.hull and not hull else unit.label
    headline = f"{blast.name} on {whom}"
    play.tell("blow", f"{headline}.", brief="", unit=unit.id)
    return headline


def _harm(blast: Blast) -> Harm:
    return Harm([Weapon(name=blast.name, weight="medium", ap=blast.ap)])
