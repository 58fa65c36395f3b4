"""A move under way, and all that can interrupt it: overwatch, bad ground and a stunt."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import ClassVar, Literal

from pydantic import JsonValue

from campaign.kit import placing
from campaign.referee.menu import Draft, Form, Option
from campaign.systems.platoon_scale import wording
from campaign.systems.platoon_scale.battle import MOVEMENT, Battle, Play
from campaign.systems.platoon_scale.forces import Morale, Unit
from campaign.systems.platoon_scale.orders import MoveOrder
from campaign.systems.platoon_scale.rules import (
    morale,
    movement,
    saves,
    shooting,
    targeting,
    terrain,
)
from campaign.systems.platoon_scale.rules.dice import shown, successes
from campaign.systems.platoon_scale.rules.progress import Journey
from campaign.systems.platoon_scale.steps import harm, saving, valor, volley
from campaign.systems.platoon_scale.steps.asking import Moment, Stance, Step
from campaign.table import grid, paths, places
from campaign.table.paths import SLACK
from campaign.text import inches, strong


def set_out(play: Play, unit: Unit, move: MoveOrder) -> None:
    """Start a unit on its way."""
    stride = movement.Stride(play.state, unit, crawling=move.action == "crawl")
    rising = stride.rising * (move.action != "disembark")
    journey = Journey(
        move=move,
        path=move.path,
        facing=unit.facing,
        pinned=unit.morale == Morale.PINNED,
        walk=stride.walk + stride.rising,
        limit=stride.limit,
        rising=rising,
    )
    spent = rising + movement.cost(play.state, unit, move.path, move.face)
    unit.prone &= not rising
    unit.go.moved, unit.go.ran = True, move.action == "charge" or spent > journey.walk + SLACK
    play.then(Advance(journey=journey))


class Advance(Step):
    """Takes a unit up to the next thing that interrupts its move, or to the end of it."""

    kind: Literal["advance"] = "advance"
    journey: Journey

    def run(self, play: Play) -> None:
        battle, journey = play.state, self.journey
        unit = battle.unit(journey.move.unit)
        ahead = terrain.perils(battle, unit, journey.path) | dict(self._watchers(battle, unit))
        if journey.move.action == "stunt" and (
            over := terrain.obstacle(battle, unit, journey.path)
        ):
            ahead["stunt"] = over.start
        what = min((w for w in ahead if w not in journey.passed), key=ahead.__getitem__, default="")
        if not what:
            _arrive(play, unit, journey)
        elif what == "stunt":
            dice = terrain.roll_stunt(play.dice(), morale.quality(unit))
            valor.throw(play, unit, "test", dice, StuntResult(journey=journey.past(what)))
        elif watcher := battle.able(what):
            journey = _travel(play, unit, journey, ahead[what])
            if what in journey.biding:
                _open_fire(play, watcher, journey)
            else:
                play.then(Overwatch(side=watcher.side, unit=what, journey=journey))
        else:
            mishap, journey = harm.risk(play, unit, what), journey.past(what)
            journey = journey if mishap == "clear" else journey.stopped(battle, ahead[what])
            play.then(
                Advance(journey=journey),
                *[harm.TerrainDamage(unit=unit.id)] * (mishap == "damaged"),
            )

    def _watchers(self, battle: Battle, unit: Unit) -> Iterator[tuple[str, float]]:
        """Yield each enemy on overwatch, with how far along the path it would fire."""
        journey = self.journey
        for enemy in battle.enemies(unit) if battle.phase == MOVEMENT else ():
            if enemy.overwatch and enemy.id not in journey.passed and not battle.foes(enemy):
                marks = [m for m in paths.strides(journey.path) if m > journey.gone + SLACK]
                marks.insert(0, journey.gone)
                marks = marks[::-1] if enemy.id in journey.biding else marks
                mark = next(filter(partial(self._exposed, battle, unit, enemy), marks), None)
                yield from [] if mark is None else [(enemy.id, mark)]

    def _exposed(self, battle: Battle, unit: Unit, enemy: Unit, mark: float) -> bool:
        at = paths.point_at(self.journey.path, mark)
        return (
            bool(targeting.lays(enemy, unit.imagined(at)))
            and shooting.sees(battle, enemy, [at], aloft=unit.flies)[0]
            and (mark == self.journey.gone or movement.can_halt(battle, unit, at))
        )


def _travel(play: Play, unit: Unit, journey: Journey, mark: float) -> Journey:
    if mark > journey.gone + SLACK:
        way = placing.travel(play, unit, paths.between(journey.path, journey.gone, mark))
        verb, where = wording.going(unit, journey.move), places.describe(play.state.table, unit.at)
        if journey.move.action == "charge" and not (journey.cut or journey.has_more(mark)):
            verb = f"{verb} {journey.goal(play.state)},"
        text = f"{strong(unit.label)} {verb} to {where} ({inches(paths.length(way))})"
        text += f", on its way to {journey.goal(play.state)}." if journey.has_more(mark) else "."
        play.tell("move", text, arrows=placing.trail(unit, way), unit=unit.id)
    return journey.but(gone=max(mark, journey.gone))


def _arrive(play: Play, unit: Unit, journey: Journey) -> None:
    battle, move = play.state, journey.move
    face = None if journey.cut else move.face
    used = journey.rising + movement.cost(battle, journey.setting_out(unit), journey.path, face)
    unit.go.used, unit.go.ran = round(used, 3), used > journey.walk + SLACK
    before = {foe.id for foe in battle.foes(unit.imagined(journey.path[0]))}
    _travel(play, unit, journey, paths.length(journey.path))
    if face is not None:
        unit.facing = face
        play.tell("pivot", f"{unit.label} turns to face {grid.compass(face)}.", unit=unit.id)
    for foe in (foe for foe in battle.foes(unit) if foe.id not in before):
        unit.go.charged += (foe.id,)
        unit.go.shot |= unit.armored
        battle.contacts = [
            *(c for c in battle.contacts if {*c} != {unit.id, foe.id}),
            (unit.id, foe.id),
        ]
        play.tell("contact", f"{unit.label} is in combat with {strong(foe.label)}.", unit=unit.id)
    if move.edge and not journey.cut:
        placing.take_off(battle, unit, "left", move.edge)
        play.tell("exit", f"{strong(unit.label)} leaves by the {move.edge} edge.", unit=unit.id)
    elif move.action == "embark" and not journey.cut and (vehicle := battle.able(move.other)):
        placing.board(unit, vehicle)
        vehicle.go.held = True
        play.tell("embark", f"{strong(unit.label)} boards {vehicle.label}.", unit=unit.id)
    else:
        settle(play, unit, move)
        saving.brave_the_ground(play, unit)


def settle(play: Play, unit: Unit, move: MoveOrder) -> None:
    """Have a unit go prone and hunker down, if its order says so."""
    if move.drops and not unit.prone:
        unit.prone = True
        bonus = "shooting" if move.bonus == "aim" else "cover"
        play.tell("prone", f"{unit.label} goes prone: +1 to {bonus}.", unit=unit.id)
    volley.hunker(play, unit, move.hunker)


class Overwatch(Moment[str]):
    """A unit on overwatch sees an enemy moving."""

    kind: Literal["overwatch"] = "overwatch"
    subject = "overwatch"
    journey: Journey

    shortcuts: ClassVar[Mapping[str, Draft]] = {
        "react": {},
        "fire": {"action": "fire"},
        "pass": {"action": "hold"},
    }

    def prompt(self, view: Battle, side: int) -> str:
        mover = view.unit(self.journey.move.unit)
        doing = "charging" if self.journey.move.action == "charge" else "making for"
        seen = f"{mover.label} at {places.describe(view.table, mover.at)}"
        watcher = view.unit(self.unit).label
        return f"{watcher}, on overwatch, sees {seen}, {doing} {self.journey.goal(view)}."

    def menu(self, form: Form, view: Battle, side: int) -> str:
        unit, mover = view.unit(self.unit), view.unit(self.journey.move.unit)
        shot = targeting.prospect(view, unit, mover, overwatch=True)
        options = [Option("hold", "Hold fire", "hold", "It stays on overwatch")]
        if shot:
            options[:0] = [
                Option("fire", "Fire now", "fire", partial(wording.odds, view, shot)),
                Option("wait", "Fire at the last moment", "wait", "As late in the move as it can"),
            ]
        usual = view.stance(unit, "overwatch")
        if usual == "charges":
            usual = "fire" if self.journey.move.action == "charge" else "hold"
        return self.choose(
            form, view, "Does it fire?", options, usual if shot and shot.harm else "hold"
        )

    def habits(self, view: Battle, order: str) -> Iterable[tuple[str, str, JsonValue]]:
        return [(self.unit, "overwatch", order)]

    def apply(self, play: Play, orders: Mapping[int, str]) -> None:
        journey = self.journey
        if orders[self.side] == "fire":
            _open_fire(play, play.state.unit(self.unit), journey)
        elif orders[self.side] == "wait":
            play.then(Advance(journey=journey.but(biding=(*journey.biding, self.unit))))
        else:
            play.then(Advance(journey=journey.past(self.unit)))


def _open_fire(play: Play, watcher: Unit, journey: Journey) -> None:
    battle = play.state
    play.then(Resume(journey=journey.past(watcher.id)))
    if found := targeting.prospect(battle, watcher, battle.unit(journey.move.unit), overwatch=True):
        if watcher.hull:
            watcher.hull.turrets = targeting.turrets(battle, found.laid, [found.shot])
        watcher.facing, watcher.overwatch = found.laid.unit.facing, False
        play.then(volley.Volley(shot=found.shot))


class Resume(Step):
    """Works out how much of its move a unit has left, now that it has been fired on."""

    kind: Literal["resume"] = "resume"
    journey: Journey

    def run(self, play: Play) -> None:
        battle, journey = play.state, self.journey
        unit = battle.able(journey.move.unit)
        if unit is None or unit.broken:
            return
        if unit.morale == Morale.SUPPRESSED or unit.immobilized:
            journey = journey.stopped(battle, journey.gone).but(cut=True)
        elif unit.morale == Morale.PINNED and not journey.pinned:
            journey = journey.halved(battle, unit)
        if journey.has_more(journey.gone):
            play.then(PressOn(side=unit.side, unit=unit.id, journey=journey))
        else:
            play.then(Advance(journey=journey))


class PressOn(Stance):
    """A unit that has been fired on in its move goes on, or stops."""

    kind: Literal["press-on"] = "press-on"
    subject, question = "going on under fire", "Does it go on?"
    journey: Journey

    def prompt(self, view: Battle, side: int) -> str:
        path = self.journey.path
        rest = f"{inches(paths.length(path) - self.journey.gone)} more"
        end = places.describe(view.table, path[-1])
        return f"{view.unit(self.unit).label} has been fired on. It can go {rest}, to {end}."

    def apply(self, play: Play, orders: Mapping[int, JsonValue]) -> None:
        journey, stops = self.journey, orders[self.side] == "stop"
        play.then(Advance(journey=journey.stopped(play.state, journey.gone) if stops else journey))


class StuntResult(Step):
    """A unit gets over an obstacle, or fails to, by how many of its three dice have passed."""

    kind: Literal["stunt-result"] = "stunt-result"
    journey: Journey

    def run(self, play: Play) -> None:
        battle, journey, dice = play.state, self.journey, play.state.thrown.dice
        unit, passed = battle.unit(journey.move.unit), successes(dice)
        over = terrain.obstacle(battle, unit, journey.path)
        assert over is not None
        tries, result = (
            f"{unit.label} tries to cross {over.feature.name}",
            strong(terrain.STUNTS[passed]),
        )
        play.tell("stunt", f"{tries}. {shown(dice)} → {result}.", brief=f"{tries}: {result}.")
        if passed == 2:
            marks = [over.end, *(m for m in paths.strides(journey.path) if m > over.end)]
            clear = (
                m for m in marks if movement.can_halt(battle, unit, paths.point_at(journey.path, m))
            )
            journey = journey.stopped(battle, next(clear, marks[-1]))
        elif passed < 2:
            journey = journey.stopped(battle, max(0, over.start))
        if not passed:
            unit.prone = True
            falls = terrain.saves_for_a_fall(battle, over.feature)
            play.then(*saving.take(unit, saves.each(unit, saves.Hit(), falls)))
        play.then(Advance(journey=journey))
