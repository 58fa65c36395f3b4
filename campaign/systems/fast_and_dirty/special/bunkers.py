"""Attacks on a bunker itself, which is treated as a vehicle that any penetration destroys."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal, get_args

from campaign.kit import placing
from campaign.kit.actions import first_of
from campaign.kit.tactics import Candidate
from campaign.referee.menu import Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Case, Shot
from campaign.systems.fast_and_dirty.forces import Figure, Hull, Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.menus import moves
from campaign.systems.fast_and_dirty.menus.routes import ask_move, going
from campaign.systems.fast_and_dirty.menus.sketch import Action, Sketch
from campaign.systems.fast_and_dirty.orders import Deed, Travel
from campaign.systems.fast_and_dirty.ratings import Arc, total
from campaign.systems.fast_and_dirty.rules import aiming, assault, damage, movement, shooting, sight
from campaign.systems.fast_and_dirty.rules.aiming import Aim
from campaign.systems.fast_and_dirty.rules.assault import NERVE
from campaign.systems.fast_and_dirty.rules.movement import CHARGE, MOVE, Stride
from campaign.systems.fast_and_dirty.special import demolition, forts, ruins
from campaign.systems.fast_and_dirty.steps import firing, testing
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.systems.fast_and_dirty.wording import working
from campaign.table import places
from campaign.table.paths import STRIDE, Path
from campaign.text import counted, inches, strong

_STRUCTURE = "Bunker"
_WHICH = Question("bunker", "Bunker", "Which bunker?")


def structure(battle: Battle, name: str, enemy_of: Unit) -> Unit:
    """Return a bunker as a vehicle, which stands in its middle."""
    value = forts.armour_value(battle, battle.forts[name])
    return Unit(
        id=_STRUCTURE,
        name=name,
        side=1 - enemy_of.side,
        figures=[Figure(name=name)],
        position=ruins.centre(battle.table.feature(name)),
        hull=Hull(
            mobility="track", control="primitive", armour=dict.fromkeys(get_args(Arc), value)
        ),
    )


def _hostile(battle: Battle, unit: Unit) -> Iterator[tuple[str, list[Unit]]]:
    """Yield each bunker that has no friend in it, with the enemies known to be there."""
    for name in forts.bunkers(battle):
        inside = ruins.occupants(battle, name)
        if all(other.side != unit.side for other in inside):
            yield name, [other for other in inside if not other.hidden]


def volleys(battle: Battle, unit: Unit) -> dict[str, list[Shot]]:
    """Return a unit's fire at each bunker. One that is manned has the priority of its troops."""
    aim, found = Aim(battle, unit), {}
    for name, inside in _hostile(battle, unit) if aim.guns else ():
        target = structure(battle, name, unit)
        allowed = not inside or any(other in aim.allowed for other in inside)
        if allowed and sight.sees(battle, unit, target):
            found[name] = Aim(battle, unit).volley(target)
    return {name: shots for name, shots in found.items() if shots}


def _batter(play: Play[Battle], attack: Attack, hits: int) -> None:
    battle, name, power = play.state, attack.unit.name, damage.power(attack)
    for _ in range(hits):
        if name not in battle.forts:
            return
        [die], value = d6(play), damage.plate(attack)[1]
        falls = die + total(power) >= value
        result = f"{name} {strong('is destroyed' if falls else 'stands')}."
        sums = f"{working(strong(die), power)} = {die + total(power)}"
        rolled = f"Anti-tank {sums} against armour {value}"
        play.tell("bunker", f"{rolled} → {result}", brief=result * falls, destroyed=falls)
        if falls:
            demolition.destroy(play, name, 1 - attack.unit.side)


class Breach(Deed):
    """A unit fires at a bunker."""

    kind: Literal["breach"] = "breach"
    shoots: ClassVar[bool] = True

    bunker: str

    def run(self, play: Play[Battle]) -> None:
        unit = play.state.able(self.unit)
        for shot in volleys(play.state, unit).get(self.bunker, []) if unit else ():
            if unit and self.bunker in play.state.forts:
                placing.reveal(play, unit)
                unit.fired = True
                rating, count, told = firing.roll_effect(play, shooting.effect(shot), unit)
                firing.announce(play, shot, f"Fire Effect {told}", effect=rating, hits=count)
                attack = shooting.attack(shot)
                rocket = count and "missile" in attack.weapon.tags
                if not (rocket and points.INTERCEPTED(play, attack, False)):
                    _batter(play, attack, count)


class Storm(Travel):
    """Troops test their nerve, and go in against a bunker."""

    kind: Literal["storm"] = "storm"

    pace: str = CHARGE
    bunker: str

    def run(self, play: Play[Battle]) -> None:
        unit = play.state.able(self.unit)
        if unit and testing.passes(play, unit, NERVE, ("goes in", "hesitates")):
            move = [Move(unit=unit.id, path=self.path, pace=CHARGE)] * (len(self.path) > 1)
            play.then(*move, Sap(unit=unit.id, bunker=self.bunker))


class Sap(Deed):
    """Troops who have reached a bunker hit it once for each anti-tank weapon that they carry."""

    kind: Literal["sap"] = "sap"

    bunker: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.able(self.unit)
        if not (unit and self.bunker in battle.forts and _touches(battle, unit, self.bunker)):
            return
        target, weapons = (
            structure(battle, self.bunker, unit),
            assault.charges_carried(battle, unit),
        )
        made = counted(len(weapons), "hit")
        play.tell("charges", f"{unit.label} makes {made} by hand on {self.bunker}.")
        for weapon in weapons:
            _batter(play, Attack(battle, target, weapon, unit.at, unit, by_hand=True), 1)


def _touches(battle: Battle, unit: Unit, name: str) -> bool:
    return ruins.gap(battle, name, unit.at) <= unit.radius + STRIDE


def _ways_in(view: Battle, unit: Unit) -> dict[str, Path]:
    stride, found = Stride(view, unit, CHARGE), {}
    for name, _ in _hostile(view, unit):
        walls = view.table.feature(name).shape.buffer(unit.radius).boundary
        at = places.nearest(walls & placing.free_ground(view, unit), unit.at)
        found[name] = (unit.at,) if _touches(view, unit, name) else at and stride.path(at)
    return {name: way for name, way in found.items() if way}


def _chance(shots: Sequence[Shot]) -> str:
    likeliest = max(map(shooting.likely_harm, shots))
    return f"{inches(shots[0].range)}: about {likeliest:.0%} to destroy it"


def _ask_breach(form: Form, sketch: Sketch) -> Sketch:
    """A unit that moves does so after its fire, which is as bad as if it had moved first."""
    view, unit = sketch.view, sketch.unit
    found = volleys(view, unit)
    name = form.one(_WHICH, [Option(name, name, name, _chance(found[name])) for name in found])
    arrow = Arrow(kind="fire", side=unit.side, points=(unit.at, found[name][0].target.at))
    form.say(f"{unit.label} fires at {name} itself ({_chance(found[name])}).", arrow)
    sketch, stride = sketch.after(Breach(unit=unit.id, bunker=name)), Stride(view, unit)
    free = name in volleys(view, unit.but(pace=MOVE, moved=1)) and not moves.cannot_go(
        sketch, stride
    )
    options = [Option("stay", "It stays put", False), *[Option("after", "It moves", True)] * free]
    goes = form.one(Question("moving", "Then", "Does it then move?", preset=True), options)
    return ask_move(form, sketch, stride) if goes else sketch


def _cannot_storm(sketch: Sketch) -> str:
    view, unit = sketch.view, sketch.unit
    armed = not unit.team and assault.charges_carried(view, unit)
    return (
        first_of((not armed, "has nothing to assault a bunker with"))
        or movement.stuck(view, unit)
        or "has no bunker in reach" * (not _ways_in(view, unit))
    )


def _ask_storm(form: Form, sketch: Sketch) -> Sketch:
    unit, ways = sketch.unit, _ways_in(sketch.view, sketch.unit)
    name = form.one(_WHICH, [Option(name, name, name) for name in ways])
    sketch = going(form, sketch, Storm(unit=unit.id, path=ways[name], bunker=name))
    form.say(f"{unit.label} tests its nerve, and assaults {name} itself.")
    return sketch


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    view, unit = prospect.battle, prospect.unit
    for name, shots in volleys(view, unit).items() if unit.position else ():
        if garrison := sum(len(other.fit) for other in ruins.occupants(view, name)):
            worth = max(map(shooting.likely_harm, shots)) * (1 + garrison / 2)
            yield Candidate(prospect.standing(unit) + worth, {"action": "breach", "bunker": name})


def _actions(case: Case) -> list[Action]:
    return [_BREACH, *[_STORM] * (not case.unit.vehicle)]


_BREACH = Action(
    "breach",
    "Fire at a bunker",
    "At the structure, with anti-tank weapons",
    lambda s: (
        aiming.cannot_fire(s.view, s.unit)
        or "has no bunker that it could harm" * (not volleys(s.view, s.unit))
    ),
    _ask_breach,
)
_STORM = Action("storm", "Assault a bunker", "The structure, by hand", _cannot_storm, _ask_storm)
RULES = (
    rule(
        "Bunkers",
        points.ACTIONS.gives(_actions),
        points.COVER.becomes(0, lambda case: case.unit.id == _STRUCTURE),
        points.IDEAS.gives(_ideas),
        when=forts.bunkers,
    ),
)
