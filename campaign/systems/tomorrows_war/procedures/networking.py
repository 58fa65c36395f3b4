"""Grids being shared, searched with, jammed and lost."""

from typing import Literal

from campaign.referee.event import Audience
from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import net
from campaign.systems.tomorrows_war.rules.checks import check, quality
from campaign.table import places
from campaign.text import strong

#: Troops of this Troop Quality or less depend on their Grid.
_DEPENDENT = 8


def share_sightings(battle: Battle) -> None:
    """Let everyone on a Grid know what any of them has spotted, and an operator what his drone has."""
    for hidden in (unit for unit in battle.on_table if unit.spotted_by):
        force = [unit for unit in battle.fighting(1 - hidden.side) if not unit.hidden]
        spotters = [unit for unit in force if unit.id in hidden.spotted_by]
        linked = any(net.link(battle, unit) for unit in spotters)
        told = {unit.operator for unit in spotters}
        more = (u.id for u in force if u.id in told or (linked and net.link(battle, u)))
        hidden.spotted_by = tuple(dict.fromkeys([*hidden.spotted_by, *more]))


def sweep(play: Play) -> None:
    """Have each side's drones look for every hidden enemy, as a turn begins."""
    battle = play.state
    for unit in battle.on_table:
        backing = battle.sides[1 - unit.side].backing
        grounded = backing.drones == "uav" and "gale" in battle.sides[1 - unit.side].marks
        unit.tracked = False
        if not (unit.hidden and backing.drones) or grounded:
            continue
        tech, dice = (
            3 if backing.drones == "distributed" else backing.grid or 2,
            play.dice(unit.side),
        )
        search = check(net.grid_die(tech), dice)
        hiding = check(net.grid_die(unit.tech.stealth, marks.has(unit, "chameleon-suits")), dice)
        unit.tracked = not net.attacker_wins(hiding, search, unit.tech.stealth - tech)
        where = places.describe(battle.table, unit.at)
        text = (
            f"Drones find {strong(unit.label)} at {where}"
            if unit.tracked
            else f"Drones miss {unit.label}"
        )
        to: Audience = "all" if unit.tracked else unit.side
        play.tell(
            "spotting", f"{text}, {search} to {hiding}.", to=to, unit=unit.id, found=unit.tracked
        )


def masked(play: Play, unit: Unit) -> bool:
    """Return whether a unit slips away unseen by the enemy's Grid, which its own must outwit."""
    ours, theirs = (net.strength(play.state, side) for side in (unit.side, 1 - unit.side))
    if not (ours and theirs):
        return True
    to = views.audience(play.state, unit)
    mask, watch = (check(net.grid_die(tech), play.dice(to)) for tech in (ours, theirs))
    wins = net.attacker_wins(mask, watch, ours - theirs)
    text = (
        f"The enemy's Grid {'loses' if wins else 'keeps'} track of {unit.label}, {watch} to {mask}."
    )
    play.tell("grid", text, to=to, passed=wins)
    return wins


def jam(play: Play) -> None:
    """Resolve the attempts of the ECM units that have kept at it for the whole turn."""
    battle = play.state
    for unit in battle.on_table:
        target = battle.sides[1 - unit.side]
        if (
            marks.has(unit, "jamming")
            and unit.fighters
            and not (unit.turn.moved or target.backing.breached)
        ):
            to, theirs, sensors = (
                views.audience(battle, unit),
                target.backing.grid,
                unit.tech.sensors,
            )
            way_in = check(net.jamming_die(quality(unit), sensors, theirs), play.dice(to))
            text = (
                f"{unit.label} finds {'a' if way_in.passed else 'no'} way into the Grid: {way_in}."
            )
            play.tell("grid", text, to=to, passed=way_in.passed)
            if way_in.passed:
                carried = not any(
                    f.vehicle and marks.has(f, "ecm") and unit.touches(f)
                    for f in battle.fighting(unit.side)
                )
                attack = check(net.grid_die(sensors, -carried), play.dice(to))
                defence = check(net.grid_die(theirs), play.dice(to))
                tied = attack.passed and attack.total == defence.total
                target.backing.breached = not tied and net.attacker_wins(
                    attack, defence, sensors - theirs
                )
                result = strong("will be jammed next turn") if target.backing.breached else "holds"
                play.tell(
                    "grid", f"The Grid of {target.name} {result}, {attack} to {defence}.", to=to
                )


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
    """Take a side's Grid from it. The better the Grid, the worse ordinary troops take that."""
    battle, force = play.state, play.state.sides[side]
    was_up, force.backing.outage = force.backing.outage is None, how
    play.tell("grid", f"The Grid of {force.name} {strong('is down')}.", side=side)
    if not was_up or force.backing.savant or force.backing.grid < 2:
        return
    for unit in (
        u for u in battle.present if u.side == side and u.fighters and u.quality <= _DEPENDENT
    ):
        if unit.irregular or unit.robotic or marks.has(unit, "old-school"):
            continue
        unit.turn.pinned, result = True, "is Pinned"
        if force.backing.grid == 3 and marks.confidence(unit) == "low":
            result = "falls apart, and is gone"
            for figure in unit.fighters:
                figure.fled = True
        elif force.backing.grid == 3:
            marks.add(unit, "cut-off")
            result += ", and loses Confidence"
        play.tell(
            "grid", f"{unit.label} {strong(result)}.", to=views.audience(battle, unit), unit=unit.id
        )


def bring_back(play: Play, side: int) -> None:
    """Give a side its Grid again."""
    force = play.state.sides[side]
    force.backing.outage = None
    play.tell("grid", f"The Grid of {force.name} {strong('is back')}.", side=side)
