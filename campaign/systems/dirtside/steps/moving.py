"""A move. The tokens go in step, and halt wherever something may happen."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal

import numpy as np

from campaign.kit import placing
from campaign.kit.asking import Habits, Moment
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Play, Step
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.elements import Stand
from campaign.systems.dirtside.forces import BROKEN, Unit
from campaign.systems.dirtside.rules import aiming, defences, marching, movement
from campaign.systems.dirtside.rules.movement import Drive
from campaign.systems.dirtside.steps import air, firing, morale, scouting, watching
from campaign.systems.dirtside.steps.watching import LastChance, Opportunity, Snap
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.text import inches, strong


class Move(Step[Battle]):
    """What is left of a move."""

    kind: Literal["move"] = "move"
    unit: str
    legs: dict[str, Path]
    travelling: bool = False
    evading: bool = False
    #: The moves that it has in this activation.
    moves: int = 1
    #: It needs no test, as it has had one or is forced to go.
    willing: bool = False
    verb: str = "moves"
    #: Once it has set off: the state that it was in when it last halted.
    condition: tuple[int, ...] | None = None
    #: The inches that it has gone so far.
    gone: float = 0
    #: The enemies that have had their chance to fire, and the APFCs that have gone off.
    offered: tuple[str, ...] = ()

    def run(self, play: Play[Battle]) -> None:
        unit = play.state.able(self.unit)
        if unit is None:
            return
        if unit.panicked or unit.aborted:
            self.stop_short(unit)
            return
        if self.condition is None:
            if not self._sets_off(play, unit):
                return
            play.then(LastChance(mover=unit.id))
        if self.condition not in (None, _condition(unit)):
            self._after_fire(play, unit)
        elif self.going(unit):
            _Leg(play, unit, self).run()

    def going(self, unit: Unit) -> list[Stand]:
        """Return the tokens that can still go their ways. The guide is first, while it can."""
        able = {stand.key: stand for stand in movement.mobile(unit)}
        return [able[key] for key in self.legs if key in able]

    def _sets_off(self, play: Play[Battle], unit: Unit) -> bool:
        battle = play.state
        ways = [(stand, self.legs[stand.key]) for stand in unit.stands if stand.key in self.legs]
        if not ways:
            return False
        lead, led = min(ways, key=lambda way: list(self.legs).index(way[0].key))
        nearer = movement.advances(battle, unit.side, lead.at, led[-1])
        exposing = nearer or (
            unit.dismounted and any(movement.exposes(battle, *way) for way in ways)
        )
        if not (self.willing or morale.dares(play, unit, exposing=exposing)):
            return False
        unit.advanced, unit.evading = unit.advanced or nearer, self.evading
        return True

    def _after_fire(self, play: Play[Battle], unit: Unit) -> None:
        """It may go on, as far as what is left of it can, unless it has just broken."""
        assert self.condition is not None
        unit.balked = unit.confidence <= BROKEN < self.condition[0]
        drive, legs = Drive(play.state, unit, travelling=self.travelling), {}
        for stand in self.going(unit):
            left = stand.lead.factor * self.moves - stand.lead.used
            legs[stand.key] = drive.cut(stand, self.legs[stand.key], left)
        if not unit.balked and any(paths.length(leg) > SLACK for leg in legs.values()):
            rest = self.model_copy(update={"legs": legs, "condition": _condition(unit)})
            forced = unit.confidence <= BROKEN and self.willing
            play.then(rest if forced else PressOn(side=unit.side, move=rest))
        else:
            self.stop_short(unit)

    def stop_short(self, unit: Unit) -> None:
        """A unit that has not gone far enough by now is no longer evading."""
        unit.evading &= all(movement.evasive(stand, self.gone) for stand in unit.stands)


def _condition(unit: Unit) -> tuple[int, ...]:
    harms = sum(vehicle.damaged + vehicle.immobile for vehicle in unit.vehicles)
    return unit.confidence, unit.alive, harms, int(unit.under_fire and not unit.recovering)


class _Leg:
    """A move as far as its next halt. It is looked at an inch at a time."""

    def __init__(self, play: Play[Battle], unit: Unit, move: Move) -> None:
        self.play, self.battle, self.unit, self.move = play, play.state, unit, move
        self.stands = move.going(unit)
        self.legs = {s.key: move.legs[s.key] for s in self.stands}
        self.last = max(1, math.ceil(max(map(paths.length, self.legs.values())) - SLACK))

    def run(self) -> None:
        play, unit = self.play, self.unit
        enemies = watching.watchers(play, unit)
        parting = {e.id: max(self._chances(e), default=0) for e in enemies if e.tracking}
        fresh = (e for e in enemies if e.id not in self.move.offered)
        firsts = (next(self._chances(enemy), self.last) for enemy in fresh)
        halt = min([self.last, *parting.values(), *firsts, *self._alarms()])
        rest = self._advance(halt)
        scouting.look(play)
        offered = [*self.move.offered]
        condition = _condition(unit)
        offered += firing.set_off_charges(play, unit, offered)
        air.run_the_gauntlet(play, unit)
        if not self.battle.able(unit.id):
            return
        ready = [
            enemy.id
            for enemy in watching.watchers(play, unit)
            if enemy.id not in offered and watching.volley(self.battle, enemy, unit)
        ]
        snaps = [Snap(unit=enemy, mover=unit.id) for enemy, at in parting.items() if at <= halt]
        for snap in snaps:
            self.battle.unit(snap.unit).tracking = False
        offer = Opportunity(side=1 - unit.side, mover=unit.id, units=ready)
        gone = self.move.gone + max(map(paths.length, self.legs.values())) * halt / self.last
        onward = {"legs": rest, "condition": condition, "offered": (*offered, *ready), "gone": gone}
        more = bool(ready) or halt < self.last
        play.then(*snaps, *[offer] * bool(ready), *[self.move.model_copy(update=onward)] * more)

    @cached_property
    def _points(self) -> dict[str, list[Point]]:
        """Where each token is at each inch, from where it stands."""
        shares = np.linspace(0, 1, self.last + 1)
        found = {
            k: paths.points_at(leg, shares * paths.length(leg)) for k, leg in self.legs.items()
        }
        return {key: [grid.rounded(at) for at in points] for key, points in found.items()}

    def _imagined(self, inch: int) -> Unit:
        unit = self.unit.copied()
        for stand in unit.stands if inch else ():
            if stand.key in self.legs:
                stand.put(self._points[stand.key][inch])
        return unit

    def _chances(self, enemy: Unit) -> Iterator[int]:
        """Yield each inch at which an enemy would have a shot."""
        reach = max((w.reach for element in enemy.elements for w in element.arms), default=0)
        points = np.array(
            [self._points.get(s.key, [s.at] * (self.last + 1)) for s in self.unit.stands]
        )
        seen = np.zeros(points.shape[:2], dtype=bool)
        for stand in enemy.stands:
            if (near := np.linalg.norm(points - stand.at, axis=2) <= reach + SLACK).any():
                aloft = aiming.rise(enemy, stand.lead)
                seen[near] |= bool(aloft) or self.battle.ground.sees(stand.at, points[near])
        for inch in np.nonzero(seen.any(axis=0))[0].tolist():
            if inch and watching.volley(self.battle, enemy, self._imagined(inch)):
                yield inch

    def _alarms(self) -> Iterator[int]:
        """Yield the inches at which a marker is seen, or an APFC or an ADS would fire."""
        battle, unit = self.battle, self.unit
        for blip in (blip for blip in battle.blips if blip.side != unit.side):
            for stand in self.stands:
                found = scouting.spots(battle, unit, stand, self._points[stand.key][1:], blip)
                yield from (np.nonzero(found)[0][:1] + 1).tolist()
        armed = any(e.design and (e.design.apfc or e.flying) for _, e in battle.exposed())
        for inch in range(1, self.last) if armed else ():
            there = self._imagined(inch)
            charges = map(firing.pairing, defences.charges(battle, there))
            if any(defences.flak(battle, there)) or not set(charges) <= set(self.move.offered):
                yield inch
                return

    def _advance(self, halt: int) -> dict[str, Path]:
        """Move each token so far, and return what is left of its way."""
        battle, unit, share = self.battle, self.unit, halt / self.last
        drive = Drive(battle, unit, travelling=self.move.travelling, stands=self.stands)
        gone = {k: paths.between(leg, 0, share * paths.length(leg)) for k, leg in self.legs.items()}
        rest = {
            k: paths.between(leg, paths.length(gone[k]), math.inf) for k, leg in self.legs.items()
        }
        led = gone[self.stands[0].key]
        moved = [stand for stand in self.stands if paths.length(gone[stand.key]) > SLACK]
        drive.room.taken += [stand.disc for stand in self.stands if stand not in moved]
        for stand in moved:
            going = battle.ground.going(stand.lead.gait)
            pace = movement.pace(unit, stand, travelling=self.move.travelling)
            cost = going.cost(self.legs[stand.key], pace) - going.cost(rest[stand.key], pace)
            drive.room.put(stand, gone[stand.key][-1])
            for element in stand.elements:
                element.used += cost if math.isfinite(cost) else 0
                element.moved = True
                element.facing = marching.heading(led, marching.heading(gone[stand.key], 0))
        unit.take_station()
        if moved:
            self._tell(led, stopped=halt == self.last)
            scouting.take_objectives(self.play, unit, [(s, gone[s.key]) for s in moved])
        return rest

    def _tell(self, way: Path, *, stopped: bool) -> None:
        unit, where = self.unit, places.describe(self.battle.table, way[-1])
        far = inches(paths.length(way))
        if paths.length(way) <= SLACK:
            text = f"{strong(unit.label)} closes up at {where}."
        elif self.move.condition is None:
            text = (
                f"{strong(unit.label)} {self.move.verb} {far} to {where}{'.' if stopped else '…'}"
            )
        else:
            text = f"{unit.label} goes on {far} to {where}{'.' if stopped else '…'}"
        self.play.tell("move", text, arrows=placing.trail(unit, way), unit=unit.id)


class PressOn(Moment[Battle, str]):
    """A unit that has been hit on the move may finish it."""

    kind: Literal["press-on"] = "press-on"
    subject = "moving on after being hit"
    move: Move

    def prompt(self, view: Battle, side: int) -> str:
        return f"{view.unit(self.move.unit).label} has been hit on the move."

    def menu(self, form: Form, view: Battle, side: int) -> str:
        unit = view.unit(self.move.unit)
        question = Question("go", "Move", "Does it go on?", view.stance(unit, "interrupted"))
        chosen = form.one(
            question, [Option("on", "Press on", "on"), Option("halt", "Halt", "halt")]
        )
        form.say(f"{unit.label} {'presses on' if chosen == 'on' else 'halts'}.")
        return chosen

    def habits(self, view: Battle, order: str) -> Habits:
        return [(self.move.unit, "interrupted", order)]

    def apply(self, play: Play[Battle], orders: Mapping[int, str]) -> None:
        if orders[self.side] == "on":
            play.then(self.move)
        else:
            self.move.stop_short(unit := play.state.unit(self.move.unit))
            play.tell("halt", f"{unit.label} halts.")
