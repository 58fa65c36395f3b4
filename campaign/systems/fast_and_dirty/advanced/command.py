"""Command Response, and the communications and platoons that can call for it."""

import math
from dataclasses import replace

from campaign.dice.pool import Reason
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.moments import balked, only_moving
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Trial
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.orders import Deed, Order
from campaign.systems.fast_and_dirty.ratings import applying, first_of
from campaign.systems.fast_and_dirty.rules import morale, movement, quality, sight
from campaign.systems.fast_and_dirty.rules.movement import MOVE, RUSH, Stride
from campaign.systems.fast_and_dirty.rules.quality import Test
from campaign.systems.fast_and_dirty.steps import testing
from campaign.table.paths import SLACK, Path

RESPONSE = "Command Response"
#: An enemy within so many inches calls for a test: always, and from a unit with no comms.
_NEAR, _IN_THE_DARK = 10, 24
_HEADQUARTERS = ("HQ", "Command Vehicle")


def _present(battle: Battle, side: int) -> list[tuple[Unit, Unit]]:
    """Return each unit and each attached character in the field, after the unit that holds it."""
    hosts = (
        u
        for u in battle.units
        if u.side == side and u.fit and (u.position or battle.able(u.aboard or ""))
    )
    return [(host, one) for host in hosts for one in (host, *host.characters)]


def commanders(battle: Battle, side: int) -> list[tuple[Unit, Unit]]:
    """Return each of a side's commanders, after the unit that he is or is with."""
    return [(host, one) for host, one in _present(battle, side) if one.commander]


def order_distance(battle: Battle, unit: Unit, commander: Unit) -> int:
    """Return the inches that a unit may be from its platoon's commander."""
    platoon = [u for u in battle.units if (u.side, u.platoon) == (unit.side, unit.platoon)]
    scouts = battle.has(unit, "Forward Observer" if unit.vehicle else "Recon")
    bonus = 5 * all(u.powered for u in platoon) + 10 * all(u.vehicle for u in platoon) + 15 * scouts
    return 5 + 5 * quality.coherency(Case(battle, commander)) + bonus


def _leader(battle: Battle, unit: Unit) -> tuple[Unit, Unit] | None:
    return next(
        (pair for pair in commanders(battle, unit.side) if pair[1].platoon == unit.platoon), None
    )


def _astray(case: Case) -> bool:
    """A platoon that has lost its commander is all astray."""
    battle, unit = case.battle, case.unit
    if not (battle.options.platoons and unit.platoon):
        return False
    if not (found := _leader(battle, unit)):
        return True
    host, commander = found
    return (
        math.dist(unit.at, battle.whereabouts(host))
        > order_distance(battle, unit, commander) + SLACK
    )


def _way_back(battle: Battle, unit: Unit) -> Path | None:
    if (found := _leader(battle, unit)) and not movement.stuck(battle, unit):
        way = Stride(battle, unit).toward(battle.whereabouts(found[0]))
        if way and not _astray(Case(battle, unit.imagined(way[-1]))):
            return way
    return movement.to_better_cover(battle, unit)


def _off_the_air(case: Case) -> bool:
    battle, side = case.battle, case.unit.side
    comms, jamming = battle.nets[side].comms, battle.nets[1 - side].jamming
    return not comms or (jamming > 0 and jamming - comms >= battle.house.jamming_margin)


def _pressed(case: Case) -> str:
    battle, unit = case.battle, case.unit
    return first_of(
        (morale.marker(battle, unit), "Under Fire"),
        (battle.enemy_within(unit, _NEAR), "enemy near"),
    )


def cause(case: Case) -> str:
    """Return why a unit must test Command Response, if it must."""
    battle = case.battle
    why = first_of(
        (_astray(case), "far from its commander"),
        (points.CUT_OFF(case) and battle.enemy_within(case.unit, _IN_THE_DARK), "no comms"),
    ) or (_pressed(case) if battle.options.response else "")
    return "" if not why or points.RESPONSIVE(case) else why


def modifiers(case: Case) -> list[Reason]:
    """Return what is added to the die for Command Response."""
    battle, unit = case.battle, case.unit
    sees = (
        battle.options.night
        and battle.has(unit, "Night Vision")
        and sight.enemies_in_sight(battle, unit)
    )
    return applying(
        (unit.bled is not None and unit.bled >= battle.turn - 1, -1, "recent casualties"),
        (unit.wounded and battle.options.wounded, -1, "untreated wounded"),
        (unit.leaderless, -1, "squad leader lost"),
        (unit.characters, 1, "character present"),
        (points.CUT_OFF(case) and _pressed(case), -1, "no comms"),
        (battle.options.night and not sees, -1, "night"),
    )


def _bold(step: object) -> bool:
    return isinstance(step, Deed) and step.bold


def _respond(play: Play[Battle], case: Case, order: Order) -> Order:
    """No test is rolled for an order that a failure would leave as it is."""
    battle, unit, travel = case.battle, case.unit, order.travel
    if not (why := cause(case)):
        return order
    safe = travel is None or (
        movement.improves_cover(battle, unit, travel.path)
        if travel.pace == MOVE
        else travel.pace == RUSH and movement.heads_away(battle, unit, travel.path)
    )
    astray = _astray(case)
    if safe and not astray and not any(map(_bold, order.steps)):
        return order
    test = quality.prepared(Trial(battle, unit, RESPONSE), 1, tuple(modifiers(case)))
    test = testing.roll(play, unit, RESPONSE, test)
    lost = astray and test.faces == (1,)
    testing.tell(
        play,
        unit,
        RESPONSE,
        test,
        "gives up its place" if lost else "obeys" if test.successes else "balks",
        why,
    )
    if lost:
        return only_moving(unit, _way_back(battle, unit))
    if test.successes:
        return order
    order = replace(order, steps=tuple(step for step in order.steps if not _bold(step)))
    return order if safe else balked(order)


def _headquarters(play: Play[Battle], trial: Trial, test: Test) -> Test:
    battle, unit = trial.battle, trial.unit
    if trial.purpose != RESPONSE or test.successes or points.CUT_OFF(trial):
        return test
    for host, one in _present(battle, unit.side):
        name = next((name for name in _HEADQUARTERS if battle.has(one, name)), None)
        holder = next((shell for shell in host.attached if shell.id == one.id), host)
        if name and name not in holder.done and not host.disabled:
            holder.done += (name,)
            return testing.again(play, unit, test, 1, name)
    return test


def _tested(battle: Battle) -> bool:
    return battle.options.response or battle.options.comms or battle.options.platoons


RULES = (
    rule(
        "Communications",
        points.CUT_OFF.holds(_off_the_air),
        when=lambda battle: battle.options.comms,
    ),
    rule("Jamming", points.CUT_OFF.holds(lambda case: case.unit.jammed)),
    rule(RESPONSE, points.OBEYS.change(_respond), points.RETEST.change(_headquarters)),
    rule("Squad leaders", points.MINDS_ITS_LEADER.holds(), when=_tested),
)
