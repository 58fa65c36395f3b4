"""What a unit stands to gain by getting to grips with an enemy."""

from collections.abc import Iterator

from campaign.dice.pool import Pool
from campaign.referee.menu import Draft
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import sapping
from campaign.systems.tomorrows_war.rules import armour, cover, standing, structures
from campaign.systems.tomorrows_war.rules.assault import swarming_pools
from campaign.systems.tomorrows_war.rules.checks import chance_to_pass, quality
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.systems.tomorrows_war.tactics import harm, odds, stakes, weights


def with_explosives(view: Battle, unit: Unit, enemy: Unit) -> Iterator[tuple[float, Draft]]:
    """Yield what a charge, or a drone's own, would gain against an enemy that is in reach."""
    whole = len(unit.fighters) if not unit.hull else weights.HULL
    if enemy.hull and (charge := sapping.charge_of(unit)):
        attack, plate = Pool.of(quality(unit), charge.at, ""), armour.plating(enemy, "left")
        won = harm.on_a_hull(enemy, attack, plate, charge.gun) * stakes.mark(view, enemy)
        lost = (charge.kind == "suicide") * (whole if unit.hull else 1) * stakes.strength(view)
        lost += _friends_near(view, unit, enemy, charge.blast)
        dares = chance_to_pass(unit.morale) * chance_to_pass(quality(unit))
        yield dares * (won - lost), {"action": "plant", "target": enemy.id}
    for blast in (blast for mark, blast in sapping.DRONE_CHARGES.items() if mark in unit.marks):
        grade = cover.surroundings(view.ground, enemy, enemy.at)[0].grade
        won = harm.blast(blast, enemy, grade) * stakes.mark(view, enemy)
        lost = whole * stakes.hit(view, unit) + _friends_near(view, unit, enemy, blast.radius)
        yield won - lost, {"action": "detonate", "target": enemy.id}


def melee(view: Battle, without: Battle, unit: Unit, enemy: Unit) -> tuple[float, float]:
    """Return what a charge gains, given the battle without its target, and the chance it wins."""
    fight = odds.melee(unit, enemy)
    spoils = stakes.prisoners(view, enemy) + stakes.cleared(view, without, unit.side)
    spoils += weights.CONTESTED * stakes.in_the_way(view, enemy)
    won = fight.kills * stakes.overrun(view, enemy) + fight.wins * spoils
    lost = fight.losses * stakes.overrun(view, unit) * weights.CAUTION
    lost += (1 - fight.wins) * stakes.prisoners(view, unit)
    bolts = enemy.irregular and 1 - fight.wins < weights.HOPELESS
    return (won - lost) * (1 - (weights.BOLTS if bolts else weights.FLIGHT)), fight.wins


def swarming(view: Battle, unit: Unit, vehicle: Unit) -> float:
    """Return what infantry gain by climbing on to an armoured vehicle, through its fire."""
    won = harm.on_a_hull(vehicle, *swarming_pools(unit, vehicle), "light")
    coming = unit.imagined(unit.at, moved=True, charging=True)
    lost = harm.hits(Shot(vehicle, coming, vehicle.fighters, 0, defensive=True))
    lost *= chance_to_pass(quality(vehicle)) * weights.CAUTION
    return won * weights.ROUNDS * stakes.mark(view, vehicle) - lost * stakes.hit(view, unit)


def ways_in(view: Battle, unit: Unit, enemy: Unit) -> Iterator[tuple[float, Draft]]:
    """Yield each way to start a melee, with the chance that the unit goes through with it."""
    if standing.cannot_charge(unit, enemy):
        return
    die = quality(unit)
    yield chance_to_pass(die) - enemy.armoured / die, {"action": "charge", "target": enemy.id}
    if marks.total(unit, "breaching") and (building := structures.holding(view, enemy)):
        bonus = sum(r.dice for r in structures.breaching(unit, structures.built(view, building)))
        yield (
            min(1, chance_to_pass(die) + bonus / die),
            {"action": "breach", "target": building.name},
        )


def _friends_near(view: Battle, unit: Unit, enemy: Unit, radius: float) -> float:
    """Return what a blast would cost the other units of a side."""
    friends = (f for f in view.fighting(unit.side) if f.id != unit.id and not f.hull)
    return sum(stakes.hit(view, f) for f in friends if f.range_to(enemy) <= radius)
