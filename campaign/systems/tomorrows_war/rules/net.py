"""The Grid: who is on one, and its contests."""

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import sight
from campaign.systems.tomorrows_war.rules.checks import Check, shifted

_DICE = {1: 6, 2: 8, 3: 10}


def grid_die(tech: int, shift: int = 0) -> int:
    """Return the die that goes with a Tech Level."""
    return shifted(_DICE[tech], shift)


def strength(battle: Battle, side: int) -> int:
    """Return the Tech Level of a side's Grid, or 0 if it has none that is working."""
    backing = battle.sides[side].backing
    return 0 if backing.outage else backing.grid


def link(battle: Battle, unit: Unit) -> int:
    """Return the Tech Level of the Grid that a unit is on. Irregulars need a Regular leader."""
    led = not unit.irregular or unit.supervised
    return strength(battle, unit.side) if led and not marks.has(unit, "off-grid") else 0


def drones(battle: Battle, side: int) -> bool:
    """Return whether drones are watching for a side. A UAV needs calm air, and dust a Grid."""
    force = battle.sides[side]
    if force.backing.drones == "uav":
        return "gale" not in force.marks
    return bool(force.backing.drones) and not force.backing.outage


def has_eyes_on(battle: Battle, unit: Unit, enemy: Unit) -> bool:
    """Return whether a unit can see an enemy for itself."""
    return sight.aware_of(unit, enemy) and sight.sees(battle.ground, unit, enemy)


def relays(battle: Battle, unit: Unit, enemy: Unit) -> bool:
    """Return whether other eyes show a unit an enemy: a friend's on the Grid, or a drone's."""
    linked = link(battle, unit)
    if drones(battle, unit.side) and (enemy.tracked or (linked and not enemy.hidden)):
        return True
    eyes = (f for f in battle.fighting(unit.side) if f.id != unit.id)
    eyes = (f for f in eyes if f.operator == unit.id or (linked and link(battle, f)))
    return any(has_eyes_on(battle, friend, enemy) for friend in eyes)


def can_synchronize(battle: Battle, unit: Unit, target: Unit) -> bool:
    """Return whether a unit can bring all its rifles to bear on one spot of a vehicle."""
    able = target.armoured and marks.has(unit, "beam-rifles") and not (unit.irregular or unit.hull)
    return bool(able and link(battle, unit)) and "sync" not in unit.turn.tried


def attacker_wins(attack: Check, defence: Check, lead: int) -> bool:
    """Settle a Grid Quality Check, given the attacker's lead in Tech Level."""
    if attack.beats(defence) or defence.beats(attack):
        return attack.beats(defence)
    return lead > 0


def jamming_die(quality: int, sensors: int, grid: int) -> int:
    """Return the die with which an ECM unit looks for a way in."""
    return shifted(quality, sensors - grid)
