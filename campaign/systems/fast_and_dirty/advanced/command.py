"""Command Response, and the communications and platoons that can call for it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal

from campaign.dice.pool import Reason
from campaign.kit.actions import first_of
from campaign.kit.asking import Habits, UnitMoment
from campaign.kit.topics import Topics, topic
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.moments import balked, can_rush, only_moving, say_move
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Trial
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.orders import Deed, Order
from campaign.systems.fast_and_dirty.ratings import applying
from campaign.systems.fast_and_dirty.rules import morale, movement, quality, sight
from campaign.systems.fast_and_dirty.rules.movement import MOVE, RUSH, Stride
from campaign.systems.fast_and_dirty.rules.quality import Test
from campaign.systems.fast_and_dirty.steps import testing
from campaign.systems.fast_and_dirty.steps.moving import Move, verb
from campaign.table import paths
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


class Balk(UnitMoment[Battle, Move | None]):
    """A unit that has failed Command Response may still take better cover, or rush away."""

    kind: Literal["balk"] = "balk"
    subject = "failed Command Response"

    def prompt(self, view: Battle, side: int) -> str:
        return f"{view.unit(self.unit).label} will not make the move that it was given."

    def menu(self, form: Form, view: Battle, side: int) -> Move | None:
        unit, form.focus = view.unit(self.unit), self.unit
        options = form.once(_ways_out, view, unit)
        covers = (option.key for option in options if option.value and option.value.pace == MOVE)
        usual = next(covers, "stay") if view.stance(unit, "balk") == "cover" else "stay"
        move = form.one(Question("to", "Place", "Where does it go instead?", usual), options)
        if move:
            say_move(form, view, unit, verb(unit, move.pace), move.path)
        else:
            form.say(f"{unit.label} stays where it is.")
        return move

    def habits(self, view: Battle, order: Move | None) -> Habits:
        return [(None, "balk", "cover" if order else "stay")]

    def apply(self, play: Play[Battle], orders: Mapping[int, Move | None]) -> None:
        if move := orders[self.side]:
            unit = play.state.unit(self.unit)
            unit.pace, unit.moved = move.pace, round(paths.length(move.path), 3)
            play.then(move)


def _ways_out(view: Battle, unit: Unit) -> list[Option[Move | None]]:
    def moves() -> Iterator[tuple[str, Path, str, str]]:
        for name, way in dict(movement.covers(Stride(view, unit))).items():
            if movement.improves_cover(view, unit, way):
                yield name, way, MOVE, "Better cover"
        for enemy in view.known_enemies(unit)[:1] if can_rush(view, unit) else ():
            flight = movement.away(Stride(view, unit, RUSH), enemy.at)
            if flight and movement.heads_away(view, unit, flight):
                yield "Rush away", flight, RUSH, "From the nearest enemy"

    found = () if not unit.position or unit.hidden or movement.stuck(view, unit) else moves()
    return [
        Option("stay", "Stay where it is", None, "And fire, if it can"),
        *(
            Option(name, name, Move(unit=unit.id, path=way, pace=pace), note)
            for name, way, pace, note in found
        ),
    ]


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
        return only_moving(unit, order, _way_back(battle, unit))
    if test.successes:
        return order
    order = replace(order, steps=tuple(step for step in order.steps if not _bold(step)))
    return order if safe else balked(unit, order, Balk(side=unit.side, unit=unit.id))


def _headquarters(play: Play[Battle], trial: Trial, test: Test) -> Test:
    battle, unit = trial.battle, trial.unit
    if trial.purpose != RESPONSE or test.successes or points.CUT_OFF(trial):
        return test
    for host, one in _present(battle, unit.side):
        name = next((name for name in _HEADQUARTERS if battle.has(one, name)), None)
        holder = next((shell for shell in host.attached if shell.id == one.id), host)
        silent = host.disabled or points.CUT_OFF(Case(battle, host))
        if name and name not in holder.done and not silent:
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
TOPICS: Topics = {
    "balk": topic(
        "Failed Command Response",
        ("stay", "Stay put, and fire"),
        ("cover", "Move to better cover, and fire"),
    ).only(lambda view, side: _tested(view)),
}
