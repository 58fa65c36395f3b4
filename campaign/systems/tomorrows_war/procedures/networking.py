"""Grids being shared, searched with, jammed and lost."""

from typing import Literal

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import net
from campaign.systems.tomorrows_war.rules.checks import check, quality, quality_check
from campaign.table import places
from campaign.text import strong

#: Troops of this Troop Quality or less depend on their Grid.
_DEPENDENT = 8
#: The die with which a UAV searches, and the Tech Level of distributed drones.
_UAV, _DUST = 8, 3


def share_sightings(battle: Battle) -> None:
    """Tell all on a Grid what any of them has spotted, and an operator what his drone has.

    A hidden spotter keeps it to itself, since the enemy would learn that he had been seen.
    """
    for hidden in (unit for unit in battle.on_table if unit.spotted_by or unit.tracked):
        force = battle.fighting(1 - hidden.side)
        spotters = [unit for unit in force if unit.id in hidden.spotted_by and not unit.hidden]
        linked = hidden.tracked or any(net.link(battle, unit) for unit in spotters)
        told = {unit.operator for unit in spotters}
        more = (u.id for u in force if u.id in told or (linked and net.link(battle, u)))
        hidden.spotted_by = tuple(dict.fromkeys([*hidden.spotted_by, *more]))


def sweep(play: Play) -> None:
    """Have each side's drones look for every hidden enemy, as a turn begins."""
    battle = play.state
    for unit in battle.on_table:
        unit.tracked = False
        if unit.hidden and net.drones(battle, 1 - unit.side):
            uav = battle.sides[1 - unit.side].backing.drones == "uav"
            unit.tracked, rolls = (_overfly if uav else _sift)(play, unit)
            if unit.tracked:
                where = places.describe(battle.table, unit.at)
                text = f"Drones find {strong(unit.label)} at {where}, {rolls}."
                play.tell("spotting", text, unit=unit.id, found=True)
            else:
                text = f"Drones miss {unit.label}, {rolls}."
                play.tell("spotting", text, to=unit.side, unit=unit.id, found=False)


def _overfly(play: Play, hidden: Unit) -> tuple[bool, str]:
    """Roll a UAV's Spotting Check."""
    dice, traits = play.dice(hidden.side), hidden.traits
    search = check(_UAV, dice, Reason(hidden.hull is not None, "its bulk"))
    stealth = (
        Reason("stealthy" in traits, "Stealthy"),
        Reason("camouflaged" in traits, "camouflage"),
    )
    concealment = quality_check(hidden, dice, *stealth)
    return search.beats(concealment), f"{search} to {concealment}"


def _sift(play: Play, hidden: Unit) -> tuple[bool, str]:
    """Roll the Grid Quality Check of distributed drones against a unit's stealth."""
    dice, tech = play.dice(hidden.side), hidden.tech.stealth
    search = check(net.grid_die(_DUST), dice)
    stealth = check(net.grid_die(tech, marks.has(hidden, "chameleon-suits")), dice)
    return not net.attacker_wins(stealth, search, tech - _DUST), f"{search} to {stealth}"


def masked(play: Play, unit: Unit) -> bool:
    """Return whether a unit slips away unseen by the enemy's Grid, which its own must outwit."""
    ours, theirs = net.link(play.state, unit), net.strength(play.state, 1 - unit.side)
    if not (ours and theirs):
        return not theirs
    to = views.audience(play.state, unit)
    mask, watch = (check(net.grid_die(tech), play.dice(to)) for tech in (ours, theirs))
    wins = net.attacker_wins(mask, watch, ours - theirs)
    result = "eludes" if wins else strong("cannot elude")
    text = f"{unit.label} {result} the enemy's Grid, {mask} to {watch}."
    play.tell("grid", text, to=to, passed=wins)
    return wins


def jam(play: Play) -> None:
    """Resolve the attempts of the ECM units that have kept at it for the whole turn."""
    battle = play.state
    for unit in battle.on_table:
        target = battle.sides[1 - unit.side].backing
        at_it = marks.has(unit, "jamming") and unit.fighters and not unit.turn.moved
        if at_it and not (target.breached or target.outage == "failed"):
            target.breached = _finds_a_way_in(play, unit) and _attacks_the_grid(play, unit)


def _finds_a_way_in(play: Play, unit: Unit) -> bool:
    to, theirs = views.audience(play.state, unit), play.state.sides[1 - unit.side].backing.grid
    die = net.jamming_die(quality(unit), unit.tech.sensors, theirs)
    notes = [f"sensors of Tech Level {unit.tech.sensors} against {theirs}"] * (die != quality(unit))
    roll = check(die, play.dice(to), notes=tuple(notes))
    text = f"{unit.label} finds {'a' if roll.passed else 'no'} way into the Grid: {roll}."
    play.tell("grid", text, to=to, passed=roll.passed)
    return roll.passed


def _attacks_the_grid(play: Play, unit: Unit) -> bool:
    battle, target = play.state, play.state.sides[1 - unit.side]
    to, near = views.audience(battle, unit), filter(unit.touches, battle.fighting(unit.side))
    on_foot = not any(friend.vehicle and marks.has(friend, "ecm") for friend in near)
    notes = ("no ECM vehicle: die down",) * on_foot
    attack = check(net.grid_die(unit.tech.sensors, -on_foot), play.dice(to), notes=notes)
    defence = check(net.grid_die(target.backing.grid), play.dice(to))
    result = strong("will be jammed next turn") if attack.beats(defence) else "holds"
    play.tell("grid", f"The Grid of {target.name} {result}, {attack} to {defence}.", to=to)
    return attack.beats(defence)


def renew(play: Play) -> None:
    """Bring down each Grid that was jammed last turn, and bring back each that no longer is."""
    for index, side in enumerate(play.state.sides):
        backing = side.backing
        if backing.breached and backing.outage is None:
            bring_down(play, index, "jammed")
        elif backing.outage == "jammed" and not backing.breached:
            bring_back(play, index)
        backing.breached = False


def bring_down(play: Play, side: int, how: Literal["jammed", "failed"]) -> None:
    """Take a side's Grid from it. The more advanced its troops, the worse they take that."""
    battle, force = play.state, play.state.sides[side]
    linked = [u for u in battle.present if u.side == side and u.fighters and net.link(battle, u)]
    force.backing.outage = how
    play.tell("grid", f"The Grid of {force.name} {strong('is down')}.", side=side)
    for unit in () if force.backing.savant else linked:
        spared = unit.robotic or marks.has(unit, "old-school") or unit.quality > _DEPENDENT
        if unit.tech.sensors > 1 and not spared:
            text = f"{unit.label} {strong(_cut_off(unit))}."
            play.tell("grid", text, to=views.audience(battle, unit), unit=unit.id)


def _cut_off(unit: Unit) -> str:
    unit.turn.pinned = True
    if unit.tech.sensors < 3:
        return "is Pinned"
    if marks.confidence(unit) != "low":
        marks.add(unit, "cut-off")
        return "is Pinned, and loses Confidence"
    for figure in unit.fighters:
        figure.fled = True
    return "falls apart, and is gone"


def bring_back(play: Play, side: int) -> None:
    """Give a side its Grid again."""
    force = play.state.sides[side]
    force.backing.outage = None
    play.tell("grid", f"The Grid of {force.name} {strong('is back')}.", side=side)
