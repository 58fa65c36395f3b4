"""What some troops do between activations, for no better reason than their nature."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.dice.pool import Pool
from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Volley
from campaign.systems.tomorrows_war.procedures import hindrances, melee, moving, swarming
from campaign.systems.tomorrows_war.procedures.nerve import check_morale, lose_heart
from campaign.systems.tomorrows_war.procedures.shooting import shoot
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.procedures.wounding import strike
from campaign.systems.tomorrows_war.rules import aiming, casualties, fire, morale, sight, standing
from campaign.systems.tomorrows_war.rules.checks import quality
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.text import strong

_SNIPING = Pool.of(8, 2, "for sniping")


def review(play: Play) -> None:
    """Settle who is inspired or let down, who is in thrall, who snipes and who feeds."""
    battle = play.state
    for unit in [unit for unit in battle.on_table if unit.marks]:
        if marks.has(unit, "inspiring") and _has_failed(battle, unit):
            _let_down(play, unit)
        if "slighted" in unit.marks:
            marks.remove(unit, "slighted")
            _snipe(play, unit)
        if marks.has(unit, "hungry"):
            _scavenge(play, unit)
    for side in (0, 1):
        force = battle.fighting(side)
        _inspire(battle, force)
        _enthral(play, force)


def outshine(battle: Battle, side: int) -> None:
    """Have the touchy unit nearest to a friend take offence at points that its side has won."""
    force = [unit for unit in battle.fighting(side) if not unit.hidden]
    touchy = [unit for unit in force if marks.has(unit, "animosity") and force[1:]]
    if touchy:
        marks.give(
            min(touchy, key=lambda u: min(u.range_to(f) for f in force if f is not u)), "slighted"
        )


def rampage(play: Play, unit: Unit) -> None:
    """Have a Frenzied unit run at the nearest enemy, and fight it if it gets there."""
    battle = play.state
    unit.turn.tried += ("rampage",)
    unit.turn.outdrawn, unit.turn.overwatch = True, False
    view = views.view(battle, unit.side)
    known = (e for e in view.fighting(1 - unit.side) if not standing.cannot_charge(unit, e))
    prey = min(known, key=unit.range_to, default=None)
    if prey is None or unit.clings_to:
        return
    enemy, reach = battle.unit(prey.id), Reach(view, unit)
    way = reach.to_contact(enemy) or reach.toward(enemy.at, reach.limit)
    if way and len(way) > 1:
        reveal(play, unit)
        moving.dash(play, unit, way, "is Frenzied, and rushes to")
    if not (unit.fighters and unit.touches(enemy)):
        return
    unit.turn.charging = True
    if melee.stands_to(play, enemy, unit):
        shoot(play, enemy, Volley.at(unit.id), defensive=True)
    unit.turn.charging = False
    if unit.fighters and enemy.fighters:
        (swarming.attack if enemy.armoured else melee.fight)(play, unit, enemy)


def _inspire(battle: Battle, force: Sequence[Unit]) -> None:
    heroes = [unit for unit in force if marks.has(unit, "inspiring") and not unit.hidden]
    for unit in (unit for unit in force if heroes or "inspired" in unit.marks):
        marks.remove(unit, "inspired")
        if any(hero is not unit and sight.sees(battle.ground, unit, hero) for hero in heroes):
            marks.add(unit, "inspired")


def _enthral(play: Play, force: Sequence[Unit]) -> None:
    ruled = any(marks.has(unit, "hive-mind") for unit in force)
    for unit in (unit for unit in force if marks.has(unit, "hive-bound")):
        if ruled:
            marks.give(unit, "in-thrall")
        elif "in-thrall" in unit.marks:
            marks.remove(unit, "in-thrall")
            text = f"{unit.label} {strong('has lost its Hive Mind')}."
            play.tell("control", text, to=views.audience(play.state, unit), unit=unit.id)


def _has_failed(battle: Battle, hero: Unit) -> bool:
    wrecked = any(wreck.id == hero.id for wreck in battle.wrecks)
    return wrecked or hero.regrouping > 0 or 2 * len(hero.fighters) < hero.strength


def _let_down(play: Play, hero: Unit) -> None:
    battle = play.state
    marks.remove(hero, "inspiring")
    holds, fails = f"does without {hero.label}", f"loses heart with {hero.label}"
    for unit in battle.fighting(hero.side):
        if unit is hero or unit.hidden or morale.unshakeable(unit):
            continue
        if sight.sees(battle.ground, unit, hero) and not hindrances.passes(
            play, unit, holds, fails
        ):
            lose_heart(play, unit, battle.front(unit.side))


def _scavenge(play: Play, unit: Unit) -> None:
    """Test a Hungry unit, once a turn, that is beside enemy wounded whom no one is tending."""
    for prey in play.state.force(1 - unit.side):
        able = unit.fighters and not (unit.hidden or unit.hull or marks.has(unit, "tempted"))
        if able and prey.wiped_out and unit.touches(prey):
            untended = casualties.carer(play.state, prey) in (None, prey)
            meat = [f for f in prey.soldiers if f.hurt_by != "death" and not f.robot]
            melee.feasts(play, unit, prey, meat if untended else ())


def _snipe(play: Play, unit: Unit) -> None:
    battle = play.state
    friends = (f for f in battle.fighting(unit.side) if f is not unit and not (f.hidden or f.hull))
    friend = min(
        (f for f in friends if sight.sees(battle.ground, unit, f)), key=unit.range_to, default=None
    )
    if not (friend and unit.fighters) or unit.hull or unit.hidden:
        return
    if hindrances.passes(play, unit, "swallows its pride", f"turns on {friend.label}"):
        return
    for firer, target in ((unit, friend), (friend, unit)):
        if firer.fighters and target.fighters:
            attack = replace(_SNIPING, die=quality(firer))
            shot = replace(aiming.shot_at(battle, firer, target), figures=())
            headline = f"{firer.label} snipes at {target.label}"
            play.tell("blow", f"{headline}.", brief="", unit=firer.id)
            if strike(play, target, attack, fire.defense(shot, attack.size), headline).hit:
                check_morale(play, target, morale.CASUALTIES, firer.at)
