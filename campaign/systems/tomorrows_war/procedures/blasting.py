"""Explosions, and what they do to whoever is under them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.marks.mark import Point as MarkPoint
from campaign.systems.tomorrows_war.procedures import piercing, wrecking
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.procedures.survival import Harm
from campaign.systems.tomorrows_war.procedures.wounding import strike
from campaign.systems.tomorrows_war.rules import armour, cover, fire, morale, requests
from campaign.systems.tomorrows_war.rules.morale import Trigger
from campaign.systems.tomorrows_war.rules.shot import Shot, reasons
from campaign.systems.tomorrows_war.support import Blast, Crater, Support
from campaign.systems.tomorrows_war.vehicles import Arc
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table.grid import Point
from campaign.table.paths import SLACK
from campaign.table.terrain import Kind
from campaign.text import strong

_SPLINTERING: tuple[Kind, ...] = ("woods", "dense-woods")


@dataclass(frozen=True)
class Fall:
    """How a blast comes on its targets."""

    #: The armour that it meets, what that armour may be proof against, and what it loses.
    arc: Arc = "left"
    proofs: tuple[MarkPoint, ...] = ("against-blast",)
    weakens: int = 0
    #: Cover is some use against it, and being under it calls for a Morale Check.
    sheltered: bool = True
    unnerves: bool = True
    #: How the Morale Check for casualties is shifted.
    shock: int = 0
    #: It is artillery, which C-RAM shoots at and woods make worse.
    shells: Support | None = None


SHELLFIRE = Fall()
#: What comes too suddenly to be feared.
SPLINTERS = Fall(unnerves=False)


def under(battle: Battle, point: Point, radius: float) -> list[Unit]:
    """Return the units whose centres are within some inches of a point, the nearest first."""
    near = (unit for unit in battle.on_table if math.dist(unit.at, point) <= radius + SLACK)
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
    stoic = unit.vehicle and marks.confidence(unit) == "high"
    if fall.unnerves and not stoic:
        check_morale(play, unit, Trigger(blast.name), threat)
    if unit.hull and unit.fighters:
        _hit_a_hull(play, blast, unit, threat, fall, luck)
    elif unit.fighters:
        _hit_the_figures(play, blast, unit, threat, fall, luck)


def _hit_a_hull(
    play: Play, blast: Blast, unit: Unit, threat: Point, fall: Fall, luck: Sequence[Reason]
) -> None:
    hull = armour.hull_of(unit)
    if hull.size == "gun":
        _hit_the_figures(play, blast, unit, threat, fall, luck)
    attack = Pool.of(blast.die, blast.ap if hull.size == "soft" else blast.at, f"for {blast.name}")
    if not (attack.size and (attack + luck).size and unit.hull):
        if hull.size != "gun":
            play.tell("fire", f"{blast.name} cannot harm {unit.label}.", brief="", hits=0)
        return
    defence = (
        armour.plating(unit, fall.arc, *fall.proofs).plus(-fall.weakens, "from above").at_least(1)
    )
    defence += [requests.c_ram(play.state, unit, fall.shells)] if fall.shells else []
    if hits := piercing.roll(play, unit, attack + luck, defence, f"{blast.name} on {unit.label}"):
        wrecking.penetrate(play, unit, hits, blast.gun, threat)


def _hit_the_figures(
    play: Play, blast: Blast, unit: Unit, threat: Point, fall: Fall, luck: Sequence[Reason]
) -> None:
    battle = play.state
    around = compress(battle.table.features, battle.table.surveyor.gaps(unit.at) == 0)
    splinters = fall.shells is not None and any(feature.kind in _SPLINTERING for feature in around)
    attack = Pool.of(blast.die, blast.ap, f"for {blast.name}").plus(splinters, "splinters") + luck
    if not attack.size:
        return
    defence = fire.basic_defense(unit, attack.size) + fire.body_armour(unit)
    if fall.sheltered:
        shot = Shot(unit, unit, (), 0, cover.surroundings(battle.ground, unit, unit.at)[0])
        defence += reasons(shot, (fire.position, fire.well_placed))
    defence = defence.at_least(1).capped(fire.CAP)
    defence += [requests.c_ram(battle, unit, fall.shells)] if fall.shells else []
    harm = Harm([Weapon(name=blast.name, weight="medium", ap=blast.ap)])
    if strike(play, unit, attack, defence, f"{blast.name} on {unit.label}", harm=harm).hit:
        check_morale(play, unit, replace(morale.CASUALTIES, shift=fall.shock), threat)
        wrecking.crew_lost(play, unit, threat)
