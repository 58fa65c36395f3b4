"""Taking hits: markers and losses for troops, damage for vehicles, and bailing out."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal

from pydantic import JsonValue

from campaign.kit import placing
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Play, Step
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Hull, Unit
from campaign.systems.forge_of_war.rules import command, damage
from campaign.systems.forge_of_war.rules.damage import Harm
from campaign.systems.forge_of_war.rules.values import D10, Test
from campaign.systems.forge_of_war.steps.moments import Habits, UnitMoment
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.text import counted, listed, strong

_WOUND, _MOBILITY = "wound", "mobility"


class Suffer(Step[Battle]):
    """A unit takes what is coming to it, perhaps from an enemy."""

    kind: Literal["suffer"] = "suffer"
    unit: str
    harm: Harm
    by: str | None = None

    def run(self, play: Play[Battle]) -> None:
        unit, harm = play.state.unit(self.unit), self.harm
        if unit.fate:
            return
        if riders := play.state.passengers(unit):
            threat = play.state.unit(self.by).position if self.by else None
            was_mobile = not unit.immobilized
            play.then(*(Stricken(unit=u.id, threat=threat, was_mobile=was_mobile) for u in riders))
        if harm.destroyed:
            _wreck(play, unit, self.by)
            return
        unit.markers += harm.sniped
        markers = min(harm.light, unit.room)
        unit.markers += markers
        if taken := markers + harm.sniped:
            _report(play, unit, taken, 0, 0)
        over = harm.light - markers
        if unit.vehicle and harm.moderate + over:
            left = harm.moderate + over
            play.then(TakeDamage(side=unit.side, unit=unit.id, results=left, by=self.by))
        elif harm.hits + over:
            play.then(TakeHits(side=unit.side, unit=unit.id, hits=harm.hits + over, by=self.by))


class TakeHits(UnitMoment[tuple[int, str]]):
    """Troops take each hit as a marker or as a wound, and say who falls first."""

    kind: Literal["hits"] = "hits"
    subject = "hits"
    hits: int
    by: str | None = None

    def prompt(self, view: Battle, side: int) -> str:
        unit = view.unit(self.unit)
        carried = f"It carries {unit.markers} of {counted(unit.cap, 'marker')}"
        return f"{unit.label} takes {counted(self.hits, 'hit')}. {carried}, each -1 to its rolls."

    def menu(self, form: Form, view: Battle, side: int) -> tuple[int, str]:
        unit = view.unit(self.unit)
        most = min(self.hits, unit.room)
        life = sum(figure.wounds - figure.hurt for figure in unit.figures)
        if self.hits - most >= life:
            return 0, "basic"
        options = [Option(str(n), self._split(unit, n), n) for n in range(most, -1, -1)]
        usual = self._usual(unit, view.stance(unit, "hits"))
        question = Question("markers", "Hits", "How does it take them?", str(usual))
        markers = form.one(question, options)
        form.say(f"{unit.label} takes {self._split(unit, markers)}.")
        return markers, self._ask_who(form, view, unit) if markers < self.hits else "basic"

    def habits(self, view: Battle, order: tuple[int, str]) -> Habits:
        unit = view.unit(self.unit)
        ways = (way for way in ("markers", "figures") if self._usual(unit, way) == order[0])
        return [(self.unit, "hits", next(ways, "one"))]

    def apply(self, play: Play[Battle], orders: Mapping[int, tuple[int, str]]) -> None:
        battle, (markers, first) = play.state, orders[self.side]
        unit = battle.unit(self.unit)
        unit.markers += markers
        before = unit.alive
        for _ in range(self.hits - markers):
            if figure := damage.next_to_fall(unit, first):
                figure.hurt += 1
        if unit.alive:
            _report(play, unit, markers, self.hits - markers, before - unit.alive)
        else:
            play.tell("destroyed", f"{strong(unit.label)} is wiped out.", unit=unit.id)
            _remove(battle, unit, self.by)

    def _usual(self, unit: Unit, way: JsonValue) -> int:
        wanted = {"markers": self.hits, "one": max(0, 1 - unit.markers)}.get(str(way), 0)
        return min(wanted, self.hits, unit.room)

    def _split(self, unit: Unit, markers: int) -> str:
        tough = any(figure.wounds > 1 for figure in unit.figures)
        wounds = self.hits - markers
        lost = counted(wounds, "wound") if tough else counted(wounds, "loss", "losses")
        return listed([counted(markers, "marker")] * bool(markers) + [lost] * bool(wounds))

    def _ask_who(self, form: Form, view: Battle, unit: Unit) -> str:
        kinds = {
            figure.weapon if figure.role == "special" and figure.weapon else figure.role: figure
            for figure in unit.figures
            if figure.alive
        }
        options = [
            Option(key, "Basic weapons" if f.role == "basic" else f.name, key)
            for key, f in kinds.items()
        ]
        wanted = (view.stance(unit, "losses"), "basic", "special", "leader")
        usual = next(key for role in wanted for key, f in kinds.items() if f.role == role)
        question = Question("losses", "First to fall", "Who falls first?", usual, preset=True)
        return form.one(question, options)


class TakeDamage(UnitMoment[str | None]):
    """A vehicle gives something up for one result of moderate damage."""

    kind: Literal["damage"] = "damage"
    subject = "vehicle damage"
    results: int
    by: str | None = None

    def prompt(self, view: Battle, side: int) -> str:
        more = f", with {self.results - 1} more to come" * (self.results > 1)
        return f"{view.unit(self.unit).label} takes moderate damage{more}."

    def menu(self, form: Form, view: Battle, side: int) -> str | None:
        unit = view.unit(self.unit)
        hull = _hull(unit)
        guns = [gun.weapon.name for gun in sorted(unit.guns, key=lambda gun: gun.weapon.wv)]
        kept = {"balanced": 1, "mobile": 0, "armed": len(guns)}[view.stance(unit, "damage")]
        cut = max(0, len(guns) - kept)
        mobility = [_MOBILITY] * (not hull.immobilized)
        order = dict.fromkeys([*[_WOUND] * bool(hull.wounds), *guns[:cut], *mobility, *guns[cut:]])
        if not order:
            return None
        labels = {_WOUND: "A wound", _MOBILITY: "Its mobility"}
        options = [Option(key, labels.get(key, f"Its {key}"), key) for key in order]
        lost = form.one(Question("lose", "Damage", "What does it lose?"), options)
        form.say(f"{unit.label} loses {_loss(lost)}.")
        return lost

    def habits(self, view: Battle, order: str | None) -> Habits:
        last = len(view.unit(self.unit).guns) == 1 and order != _WOUND
        way = "armed" if order == _MOBILITY else "mobile" if last else "balanced"
        return [(self.unit, "damage", way)]

    def apply(self, play: Play[Battle], orders: Mapping[int, str | None]) -> None:
        unit, lost = play.state.unit(self.unit), orders[self.side]
        hull = _hull(unit)
        if lost is None:
            _wreck(play, unit, self.by)
            return
        if lost == _WOUND:
            hull.wounds -= 1
        elif lost == _MOBILITY:
            hull.immobilized = True
        else:
            next(m for m in hull.mounts if m.weapon == lost and not m.wrecked).wrecked = True
        play.tell("damage", f"{unit.label} loses {strong(_loss(lost))}.", unit=unit.id, lost=lost)
        if self.results > 1:
            play.then(self.model_copy(update={"results": self.results - 1}))


class Stricken(Step[Battle]):
    """Gives passengers their chance to bail out, if their transport has just been stopped."""

    kind: Literal["stricken"] = "stricken"
    unit: str
    threat: Point | None = None
    was_mobile: bool

    def run(self, play: Play[Battle]) -> None:
        unit = play.state.unit(self.unit)
        vehicle = play.state.carrier(unit)
        if vehicle and (vehicle.fate or (vehicle.immobilized and self.was_mobile)):
            play.then(BailOut(side=unit.side, unit=unit.id, threat=self.threat))


class BailOut(UnitMoment[Point | None]):
    """Passengers may try to get out of a transport that has just been stopped."""

    kind: Literal["bail-out"] = "bail-out"
    subject = "bailing out"
    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}, "pass": {"action": "stay"}}
    #: Where the fire came from.
    threat: Point | None = None

    def prompt(self, view: Battle, side: int) -> str:
        unit = view.unit(self.unit)
        needs = command.activation(unit, command.situation(view, unit))
        return f"The transport of {unit.label} is stricken. Getting out needs {needs}."

    def menu(self, form: Form, view: Battle, side: int) -> Point | None:
        unit = view.unit(self.unit)
        options = [
            Option("bail", "Bail out", True, "A hit for each point that it fails by"),
            Option("stay", "Stay aboard", False, "It can try when it is activated"),
        ]
        question = Question("action", "Action", "What does it do?", view.stance(unit, "bail"))
        bails = form.one(question, options)
        form.say(f"{unit.label} {'tries to bail out' if bails else 'stays aboard'}.")
        return ask_door(form, view, unit, self.threat) if bails else None

    def habits(self, view: Battle, order: Point | None) -> Habits:
        return [(self.unit, "bail", "bail" if order else "stay")]

    def apply(self, play: Play[Battle], orders: Mapping[int, Point | None]) -> None:
        if door := orders[self.side]:
            scramble(play, play.state.unit(self.unit), door)


def ask_door(form: Form, view: Battle, unit: Unit, threat: Point | None = None) -> Point:
    """Ask where a passenger gets out. The usual side is away from a threat, or else the rear."""
    vehicle = view.carrier(unit)
    assert vehicle is not None
    away = grid.bearing(threat, vehicle.at) if threat else vehicle.facing + 180
    doors = placing.beside(view, unit, vehicle, grid.heading(vehicle.at, away, 3))
    sides = {grid.direction(vehicle.at, at): at for at in reversed(doors)}
    options = [
        Option(way, f"On the {way} side", at)
        for way, at in sorted(sides.items(), key=lambda side: doors.index(side[1]))
    ]
    question = Question("door", "Gets out", "On which side does it get out?", preset=True)
    return form.one(question, options) if options else vehicle.at


def scramble(play: Play[Battle], unit: Unit, door: Point) -> bool:
    """Roll for passengers to bail out, and return whether they do."""
    battle = play.state
    test = Test(command.activation(unit, command.situation(battle, unit)), play.dice().roll(D10))
    if hits := command.bail_out_hits(test):
        result = f"is trapped, and takes {counted(hits, 'hit')}"
        play.then(Suffer(unit=unit.id, harm=Harm(hits=hits)))
    else:
        placing.stand(battle, unit, door)
        unit.deployed = False
        result = f"bails out at {places.describe(battle.table, unit.at)}"
    text, brief = f"{unit.label} {test} → {strong(result)}.", f"{unit.label} {result}."
    play.tell("bail-out", text, brief=brief, unit=unit.id, needs=test.needs.total)
    return test.passed


def suffering(harms: Mapping[str, Harm], by: str | None) -> Iterable[Suffer]:
    """Return the steps in which some units take their harm."""
    return [Suffer(unit=unit, harm=harm, by=by) for unit, harm in harms.items() if harm]


def _hull(unit: Unit) -> Hull:
    assert unit.hull is not None
    return unit.hull


def _loss(lost: str) -> str:
    return {_WOUND: "a wound", _MOBILITY: "its mobility"}.get(lost, f"its {lost}")


def _report(play: Play[Battle], unit: Unit, markers: int, wounds: int, fallen: int) -> None:
    parts = {
        f"takes {counted(markers, 'marker')} ({unit.markers} of {unit.cap})": markers,
        f"loses {counted(fallen, 'figure')} ({unit.alive} left)": fallen,
        f"takes {counted(wounds, 'wound')}": wounds and not fallen,
    }
    text = f"{unit.label} {listed(part for part, count in parts.items() if count)}."
    play.tell("losses", text, to=play.state.audience(unit), unit=unit.id)


def _wreck(play: Play[Battle], vehicle: Unit, by: str | None) -> None:
    battle = play.state
    play.tell("destroyed", f"{strong(vehicle.label)} is destroyed.", unit=vehicle.id)
    passengers = battle.passengers(vehicle)
    vehicle.figures[0].hurt = vehicle.figures[0].wounds
    _remove(battle, vehicle, by)
    for passenger in passengers:
        placing.board(passenger, vehicle)


def _remove(battle: Battle, unit: Unit, by: str | None) -> None:
    placing.take_off(battle, unit, "destroyed")
    if by and (victor := battle.unit(by)).side != unit.side:
        victor.triumphant = True
