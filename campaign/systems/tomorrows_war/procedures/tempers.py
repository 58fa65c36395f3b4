"""What some troops do between activations, for no better reason than their nature."""

from dataclasses import replace

from campaign.dice.pool import Pool
from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Volley
from campaign.systems.tomorrows_war.procedures import hindrances, melee, moving, swarming
from campaign.systems.tomorrows_war.procedures.nerve import check_morale, pin
from campaign.systems.tomorrows_war.procedures.shooting import shoot
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.procedures.wounding import strike
from campaign.systems.tomorrows_war.rules import aiming, fire, morale, sight, standing
from campaign.systems.tomorrows_war.rules.checks import quality
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.text import strong

_SNIPING = Pool.of(8, 2, "for sniping")


def review(play: Play) -> None:
    """Settle who is inspired, who has been let down, and who takes a shot at a friend."""
    battle = play.state
    for unit in [unit for unit in battle.on_table if unit.marks]:
        if marks.has(unit, "inspiring") and (
            2 * len(unit.fighters) < unit.strength or unit.regrouping
        ):
            _let_down(play, unit)
        if "slighted" in unit.marks:
            marks.remove(unit, "slighted")
            _snipe(play, unit)
    for side in (0, 1):
        heroes = [u for u in battle.fighting(side) if marks.has(u, "inspiring") and not u.hidden]
        for unit in (u for u in battle.fighting(side) if heroes or "inspired" in u.marks):
            marks.remove(unit, "inspired")
            if any(hero is not unit and sight.sees(battle.ground, unit, hero) for hero in heroes):
                marks.add(unit, "inspired")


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
    view = views.view(battle, unit.side)
    prey = min(
        (e for e in view.fighting(1 - unit.side) if not standing.cannot_charge(unit, e)),
        key=unit.range_to,
        default=None,
    )
    if prey is None:
        return
    enemy, reach = battle.unit(prey.id), Reach(view, unit)
    contact = reach.to_contact(enemy)
    if way := contact or reach.toward(enemy.at, reach.limit):
        moving.dash(play, unit, way, "rushes to")
    if not (contact and unit.fighters and unit.touches(enemy)):
        return
    reveal(play, enemy)
    if hindrances.passes(play, enemy, "keeps its head", "is rattled", "brace"):
        shoot(play, enemy, Volley.at(unit.id), defensive=True)
    if unit.fighters and enemy.fighters:
        (swarming.attack if enemy.armoured else melee.fight)(play, unit, enemy)


def _let_down(play: Play, hero: Unit) -> None:
    battle = play.state
    marks.remove(hero, "inspiring")
    for unit in battle.fighting(hero.side):
        watching = unit is not hero and not unit.hidden and sight.sees(battle.ground, unit, hero)
        if watching and not hindrances.passes(
            play, unit, f"does without {hero.label}", f"loses heart with {hero.label}"
        ):
            play.tell("morale", f"{unit.label} {strong(pin(play, unit))}.", unit=unit.id)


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
            defence = fire.defense(aiming.shot_at(battle, firer, target), attack.size)
            if strike(play, target, attack, defence, f"{firer.label} snipes at {target.label}").hit:
                check_morale(play, target, morale.CASUALTIES, firer.at)
