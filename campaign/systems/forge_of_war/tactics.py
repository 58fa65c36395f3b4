"""The computer opponent. It weighs each order by the harm done, the ground gained and the risk."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from campaign.kit import tactics
from campaign.kit.commands import PASS
from campaign.kit.destinations import Destinations
from campaign.kit.reach import Reach
from campaign.kit.tactics import Candidate, Errand
from campaign.referee.menu import Draft
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.menus import moves
from campaign.systems.forge_of_war.menus.orders import ask_order
from campaign.systems.forge_of_war.menus.shots import ANY
from campaign.systems.forge_of_war.menus.sketch import Sketch
from campaign.systems.forge_of_war.rules import aiming, command, damage, melee, movement
from campaign.systems.forge_of_war.rules.aiming import Aim
from campaign.systems.forge_of_war.rules.movement import Stride
from campaign.systems.forge_of_war.rules.values import chance_to_pass
from campaign.systems.forge_of_war.steps.activation import Activate, Planning
from campaign.systems.forge_of_war.steps.hits import TakeHits

#: What things are worth, in hits on the enemy: a hit risked, an inch gained, being on an
#: objective, a marker shed, a grade of cover, and covering fire.
_RISK, _INCH, _THERE, _MARKER, _COVER, _WATCH = 0.3, 0.22, 2.5, 1.3, 0.25, 0.5
#: Passengers get out within so many inches of their objective, or of an enemy.
_ALIGHT = 9
_MOST_PLACES = 10


class _Appraisal:
    """One unit's choices."""

    def __init__(self, view: Battle, unit: Unit, errand: Errand) -> None:
        self.view, self.unit, self.errand = view, unit, errand
        self._haste = _INCH * (1 + 2 * min(1.5, errand.urgency(2 * unit.full_move)))
        self._battery = any(weapon.blast for weapon in unit.weapons.values())
        self._battery &= view.turn < view.turns - 1

    def candidates(self) -> Iterator[Candidate]:
        unit, here = self.unit, self._standing(self.unit)
        yield Candidate(here, {"action": "hold"})
        yield Candidate(here + _WATCH, {"action": "cover"})
        yield Candidate(here + _WATCH + 0.2, {"action": "set-up", "then": "cover"})
        yield Candidate(here + _WATCH + 0.1, {"action": "set-up"})
        yield Candidate(here + 100, {"action": "leave"})
        if shed := command.removable(unit):
            chance = chance_to_pass(command.rally(unit, command.situation(self.view, unit)))
            yield Candidate(here + _MARKER * shed * max(0.6, chance), {"action": "rally"})
        ready = unit.model_copy(update={"deployed": True})
        action = "set-up-fire" if unit.burdened and not unit.deployed else "fire"
        for harm, shot in self._shots(ready):
            yield Candidate(here + harm, {"action": action, **shot})
        if unit.rate:
            yield from self._charges()
            yield from self._moves()
        goal = self.errand.goal
        if unit.profile.type == "cavalry" and goal and not self.errand.left(unit.at):
            indoors = {"action": "dismount", "then": "move", "to": getattr(goal, "name", "")}
            yield Candidate(here + 2 * _WATCH, indoors)

    def _shots(self, unit: Unit) -> Iterator[tuple[float, Draft]]:
        view = self.view.with_unit(unit)
        for enemy, shots in Aim(view, unit).targets():
            if not any(aiming.endangered(view, shot) for shot in shots):
                yield min(aiming.promise(shots), _life(enemy)), {"target": enemy.id}

    def _charges(self) -> Iterator[Candidate]:
        view, unit = self.view, self.unit
        for enemy, way in moves.charges(Sketch(view, unit)):
            there, cover = unit.imagined(way[-1]), melee.defences(view, unit.at, enemy)
            dealt = aiming.worth(
                melee.attack(unit, enemy, damage.arc(enemy, there.at), cover), enemy
            )
            taken = aiming.worth(melee.attack(enemy, unit), unit)
            if cover.strike_first(unit):
                dealt *= max(0, 1 - taken / _life(unit))
            edge = min(1.5 * dealt, _life(enemy) + 1) - taken
            yield Candidate(self._placed(there) + edge, {"action": "charge", "target": enemy.id})

    def _moves(self) -> Iterator[Candidate]:
        view, unit = self.view, self.unit
        stride = Stride(view, unit, 2)
        for name, there in self._places(stride, unit.rate):
            draft = {"action": "move", "to": name, "mode": "careful"}
            yield Candidate(self._standing(there), draft)
            if view.takes_stances(unit):
                prone = there.model_copy(update={"hiding": True})
                yield Candidate(self._standing(prone) - _WATCH / 2, draft | {"hide": "yes"})
        for name, there in self._places(Stride(view, unit)):
            harm, shot = max(self._shots(there), key=lambda s: s[0], default=(0.1, {"target": ANY}))
            draft = {"action": "move-fire", "to": name, "mode": "careful", **shot}
            yield Candidate(self._standing(there) + harm, draft)
        for name, there in self._places(movement.leap(view, unit)) if unit.jump else ():
            harm, shot = max(self._shots(there), key=lambda s: s[0], default=(0.0, {}))
            draft = {"action": "jump", "to": name, **({"then": "fire", **shot} if shot else {})}
            jolt = bool(movement.landing(view, unit, there.at))
            yield Candidate(self._standing(there) + harm - jolt, draft)

    def _places(self, reach: Reach, walk: float | None = None) -> Iterator[tuple[str, Unit]]:
        named = sorted(
            Destinations(reach, walk).named, key=lambda way: self.errand.left(way[1][-1])
        )
        return ((name, movement.arrived(self.unit, path)) for name, path in named[:_MOST_PLACES])

    def _placed(self, unit: Unit) -> float:
        if self._battery:
            return _THERE * (unit.at == self.unit.at)
        left = self.errand.left(unit.at)
        return _THERE * (left == 0) - self._haste * left

    def _standing(self, unit: Unit) -> float:
        """Return what it is worth for the unit to end up like this."""
        view = self.view.with_unit(unit)
        threats = (aiming.promise(Aim(view, e).shots(unit)) for e in view.enemies(unit))
        risk = min(sum(threats), _life(unit))
        return (
            self._placed(unit) + _COVER * view.ground.shelter(unit.at, unit.radius) - _RISK * risk
        )


def _life(unit: Unit) -> float:
    """Return about how many hits it takes to finish a unit."""
    return 8 if unit.vehicle else unit.room + sum(f.wounds - f.hurt for f in unit.figures)


def _in_melee(view: Battle, unit: Unit) -> Iterator[Candidate]:
    for foe in view.foes(unit):
        dealt = aiming.worth(melee.attack(unit, foe), foe)
        taken = aiming.worth(melee.attack(foe, unit), unit)
        yield Candidate(dealt - taken, {"action": "fight", "target": foe.id})
    yield Candidate(-1.5, {"action": "disengage", "then": "fire"})
    yield Candidate(-1.6, {"action": "disengage"})


def _aboard(view: Battle, unit: Unit, errand: Errand | None) -> Iterator[Candidate]:
    yield Candidate(3, {"action": "bail"})
    yield Candidate(0.5, {"action": "rally"})
    yield Candidate(0, {"action": "hold"})
    here = unit.imagined(view.whereabouts(unit))
    near = any(here.range_to(enemy) <= _ALIGHT for enemy in view.enemies(unit))
    if errand and (near or errand.left(here.at) <= _ALIGHT or view.turn > 2):
        if errand.goal and errand.left(here.at) and not near:
            name = getattr(errand.goal, "name", "")
            yield Candidate(2, {"action": "unload", "then": "move", "to": f"Toward {name}"})
        yield Candidate(1, {"action": "unload", "then": "fire", "target": ANY})
        yield Candidate(0.9, {"action": "unload"})


def _order(view: Battle, unit: Unit) -> Draft:
    errand = tactics.errands(view, unit.side).get(unit.id)
    if view.foes(unit):
        candidates = _in_melee(view, unit)
    elif unit.aboard or errand is None:
        candidates = _aboard(view, unit, errand)
    else:
        candidates = _Appraisal(view, unit, errand).candidates()
    best = tactics.best(candidates, partial(ask_order, view=view, unit=unit))
    return {"unit": unit.id, **(best.draft if best else {})}


def _readiness(view: Battle, unit: Unit) -> float:
    """The units that are surest to keep the initiative go first, and those with a shot."""
    chance = command.chance_to_act(view, unit)
    if chance == 1:
        return 2
    if unit.aboard:
        return chance - 1
    best = next((aiming.promise(shots) for _, shots in Aim(view, unit).targets()), 0)
    return chance * (1 + min(best, 6) / 10)


def _activate(step: Activate, view: Battle, side: int) -> Draft:
    return _order(view, max(step.ready(view), key=partial(_readiness, view)))


def _plan(step: Planning, view: Battle, side: int) -> Draft:
    if not (unplanned := step.unplanned(view, side)):
        return {"unit": PASS}
    return _order(step.foreseen(view, side), max(unplanned, key=partial(_readiness, view)))


def _take_hits(step: TakeHits, view: Battle, side: int) -> Draft:
    """A big unit would sooner lose a figure than its nerve."""
    unit = view.unit(step.unit)
    spare = unit.alive - step.hits > 0.7 * len(unit.figures) and unit.alive >= 8
    return {"markers": "0"} if spare and unit.room else {}


ADVISERS: Mapping[str, Callable[[Any, Battle, int], Draft]] = {
    "activate": _activate,
    "planning": _plan,
    "hits": _take_hits,
}
