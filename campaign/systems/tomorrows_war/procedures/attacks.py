"""One attack of a shot, with the checks before its dice and after them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.procedures import (
    crewing,
    demolition,
    missiles,
    piercing,
    wrecking,
)
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.procedures.survival import Harm
from campaign.systems.tomorrows_war.procedures.wounding import strike
from campaign.systems.tomorrows_war.rules import armour, cover, fire, gunnery, morale, structures
from campaign.systems.tomorrows_war.rules.checks import quality_check
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.table.grid import Point


def make(
    play: Play, part: Shot, headline: str, threat: Point, fire_back: Callable[[], None]
) -> list[Figure]:
    """Resolve an attack, and return whom it has hit, other than in a hull."""
    if part.at_hull:
        _on_a_hull(play, part, headline, threat, fire_back)
        return []
    battle = play.state
    building = structures.targeted(battle, part)
    if building is None:
        return on_figures(play, part, headline, threat)
    inside = structures.occupants(battle, building)
    others = [unit for unit in inside if unit.fighters and unit.id != part.target.id]
    fell = demolition.batter(play, building, structures.battering(part))
    hit = on_figures(play, structures.shaken(part, fell=fell), headline, threat)
    blast = structures.shaken(structures.heaviest(part), fell=fell)
    hit += on_the_occupants(play, blast, others, threat)
    if fell:
        demolition.collapse(battle, building)
    return hit


def on_the_occupants(play: Play, part: Shot, units: Sequence[Unit], threat: Point) -> list[Figure]:
    """Make an attack on everyone who is in a building. Return whom it hits."""
    hit = []
    for unit in units:
        reveal(play, unit)
        shelter = cover.shelter(play.state.ground, part.firer, unit)
        headline = f"The blast reaches {unit.label}"
        play.tell("blow", f"{headline}.", brief="", unit=unit.id)
        hit += on_figures(play, replace(part, target=unit, shelter=shelter), headline, threat)
    return hit


def on_figures(play: Play, part: Shot, headline: str, threat: Point) -> list[Figure]:
    """Resolve an attack on infantry, a gun's crew, riders or a commander in his hatch."""
    firer, unit = part.firer, play.state.unit(part.target.id)
    if not unit.vehicle:
        check_morale(play, unit, morale.before_the_dice(part), threat, firer)
    attack = gunnery.firepower(part)
    if not (unit.fighters and attack.size):
        return []
    if unit is part.target:
        _try_for_cover(play, part)
    picks = marks.has(firer, "snipers") or (marks.has(firer, "marksman") and part.in_optimum_range)
    harm = Harm(part.weapons, part.tech, picks)
    faces, hit, burned = strike(
        play, part.target, attack, fire.defense(part, attack.size), headline, by=firer, harm=harm
    )
    if unit.vehicle and hit:
        piercing.lose_the_commander(play, unit, threat)
    elif unit.vehicle:
        crewing.flinch(play, unit)
    else:
        after = morale.CASUALTIES if hit else morale.suppression(part, faces)
        check_morale(play, unit, morale.FLAME if burned else after, threat, firer)
        wrecking.crew_lost(play, unit, threat)
    if burned and unit.position:
        demolition.scorch(play, unit)
    return hit


def answer_for(
    play: Play, firer: Unit, hit: Sequence[Figure], threat: Point, in_mobs: int = 0
) -> None:
    """Count the civilians whom a unit has hit, and check its morale for any non-combatant.

    A unit that is still hidden takes no check, which would give it away.
    """
    civilians = in_mobs + sum(figure.role in ("civilian", "supporter") for figure in hit)
    for _ in range(civilians):
        play.state.credit(firer.side, "civilian")
    if not firer.hidden and (civilians or any(figure.captive for figure in hit)):
        trigger = morale.CIVILIAN_HIT if civilians else morale.PRISONER_HIT
        check_morale(play, firer, trigger, threat)


def _on_a_hull(
    play: Play, part: Shot, headline: str, threat: Point, fire_back: Callable[[], None]
) -> None:
    target = part.target
    if target.vehicle:
        check_morale(play, target, morale.before_the_dice(part), threat, part.firer)
    if (
        not target.fighters
        or missiles.dodged(play, part, fire_back)
        or missiles.intercepted(play, part)
    ):
        return
    arc = armour.struck_on(part)
    bricks = part.weapon and part.weapon.launched and marks.has(target, "reactive-armour")
    if not target.vehicle:
        _on_a_guns_crew(play, part, threat)
    if target.hull and target.fighters:
        piercing.attack(play, part, headline, threat)
    if bricks and arc not in target.stripped and arc != "deck":
        missiles.set_off_the_bricks(play, part, arc)


def _on_a_guns_crew(play: Play, part: Shot, threat: Point) -> None:
    """Attack the crew of a gun that is fired at, with a die fewer than the gun will face."""
    gun, dice, crew = part.target, gunnery.firepower(part).size - 1, replace(part, at_hull=False)
    if not dice:
        return
    spill = Reason(dice - gunnery.firepower(crew).size, "aimed at the gun")
    crew = gunnery.behind_the_shield(replace(crew, luck=(*crew.luck, spill)))
    play.tell("blow", "At its crew:", brief="", unit=gun.id)
    on_figures(play, crew, f"The crew of {gun.label}", threat)
    if gun.hull and gun.fighters:
        play.tell("blow", "At the gun itself:", brief="", unit=gun.id)


def _try_for_cover(play: Play, shot: Shot) -> None:
    unit = shot.target
    if cover.may_try_cover(unit, exposed=shot.shelter.exposed):
        roll = quality_check(unit, play.dice())
        unit.turn.tried_cover, unit.prone = True, roll.passed
        result = "gets" if roll.passed else "fails to get"
        play.tell("cover", f"{unit.label} {result} In Cover: {roll}.", brief="", unit=unit.id)
