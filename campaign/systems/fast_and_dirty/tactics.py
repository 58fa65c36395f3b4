"""The computer opponent. It weighs each order by the harm done, the ground gained and the risk."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from campaign.kit import tactics
from campaign.kit.commands import PASS
from campaign.kit.tactics import Candidate, Errand
from campaign.referee.menu import Draft
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Journey
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.menus.orders import ask_order
from campaign.systems.fast_and_dirty.menus.routes import Route
from campaign.systems.fast_and_dirty.menus.shots import ANY
from campaign.systems.fast_and_dirty.rules import assault, morale, movement, shooting, sight
from campaign.systems.fast_and_dirty.rules.aiming import Aim
from campaign.systems.fast_and_dirty.rules.movement import CHARGE, MOVE, RUSH, Stride
from campaign.systems.fast_and_dirty.steps.activation import Activate, Planning
from campaign.table import grid, paths

#: What things are worth, in enemy figures: one risked, an inch gained, being on an objective,
#: a grade of cover, and putting an enemy Under Fire.
_RISK, _INCH, _THERE, _COVER, _SUPPRESS = 0.35, 0.16, 2.0, 0.2, 0.5
#: Passengers get out within so many inches of their objective, or of an enemy.
_ALIGHT = 9
_MOST_PLACES = 7


@dataclass(frozen=True)
class Prospect(Case):
    """One unit's choices, and what each is worth."""

    errand: Errand

    def candidates(self) -> Iterator[Candidate]:
        view, unit = self.battle, self.unit
        here = self.standing(unit)
        yield Candidate(here, {"action": "hold"})
        yield Candidate(here + 100, {"action": "leave"})
        harm, shot = self.best_shot(unit)
        yield Candidate(here + harm, {"action": "fire", **shot})
        if view.passengers(unit) and (
            view.enemy_within(unit, _ALIGHT)
            or self.errand.left(unit.at) <= _ALIGHT
            or view.turn > 2
        ):
            yield Candidate(here + 20, {"action": "unload"})
        if not movement.stuck(view, unit):
            yield from self.assaults("assault", Stride(view, unit, CHARGE))
            yield from self.moves("move-fire", Stride(view, unit, MOVE), fires=True)
            yield from self.moves("rush", Stride(view, unit, RUSH), fires=False)
        yield from points.IDEAS(self)

    def best_shot(self, unit: Unit) -> tuple[float, Draft]:
        """Return the best fire that the unit would have like this, and what it is worth."""
        aim = Aim(self.battle.with_unit(unit), unit)
        for enemy in aim.targets:
            shots = aim.volley(enemy)
            if not any(map(shooting.endangered, shots)):
                fresh = _SUPPRESS * (not enemy.marker and not enemy.vehicle)
                return shooting.promise(shots) + fresh, {"target": enemy.id}
        return (0.1 if aim.guns and not aim.targets else -1), {"target": ANY}

    def moves(self, action: str, stride: Stride, *, fires: bool) -> Iterator[Candidate]:
        """Yield some kind of move to each of the most useful places that it can reach."""
        ways = sorted(Route(stride).named, key=lambda way: self.errand.left(way[1][-1]))
        for name, path in ways[:_MOST_PLACES]:
            there = self.unit.but(
                position=path[-1],
                pace=stride.pace,
                moved=paths.length(path),
                facing=grid.bearing(*path[-2:]),
            )
            peril = points.PERIL(Journey(self.battle, self.unit, stride.pace, path), 0)
            worth = self.standing(there) - peril
            if fires:
                harm, shot = self.best_shot(there)
                yield Candidate(worth + harm, {"action": action, "to": name, **shot})
            yield Candidate(
                worth, {"action": "move" if action == "move-fire" else action, "to": name}
            )

    def standing(self, unit: Unit) -> float:
        """Return what it is worth for the unit to end up like this."""
        unit = unit.but(marker="")
        view = self.battle.with_unit(unit)
        seen = sight.enemies_in_sight(view, unit)
        threats = (shooting.promise(Aim(view, e.but(pace="", moved=0)).volley(unit)) for e in seen)
        risk = min(sum(threats), 6 if unit.vehicle else len(unit.fit))
        return self._placed(unit) + _COVER * sight.shelter(view, unit) - _RISK * risk

    def _placed(self, unit: Unit) -> float:
        left = self.errand.left(unit.at)
        haste = _INCH * (1 + 2 * min(1.5, self.errand.urgency(movement.RATE)))
        return _THERE * (left == 0) - haste * left * (0.4 if unit.team else 1)

    def assaults(self, action: str, stride: Stride) -> Iterator[Candidate]:
        """Yield an assault on each enemy that some kind of move can reach, the nearest first."""
        view, unit = self.battle, stride.unit
        for enemy, way in () if unit.vehicle else assault.in_reach(stride):
            if enemy.vehicle:
                edge = 0.8 * len(assault.charges_carried(view, unit))
            else:
                shot = shooting.promise(Aim(view, enemy, "defence").volley(unit))
                lead = assault.score(view, unit, enemy, charging=True).mean - shot
                lead -= assault.score(view, enemy, unit, charging=False).mean
                wins, ours, theirs = max(0, min(1, 0.5 + lead / 6)), len(unit.fit), len(enemy.fit)
                dealt = min(theirs, ours * 2 * wins / 3 + ours * (1 - wins) / 3)
                edge = dealt - shot - min(ours, theirs * (0.25 * wins + 0.8 * (1 - wins)))
            yield Candidate(
                self._placed(unit.imagined(way[-1])) + edge - _RISK,
                {"action": action, "target": enemy.id},
            )


def _order(view: Battle, unit: Unit, *, ahead: bool) -> Draft:
    errand = tactics.errands(view, unit.side).get(unit.id) or Errand(
        view, unit, view.front(unit.side)
    )
    prospect = Prospect(view, unit.but(pace="", moved=0), errand)
    candidates = prospect.candidates() if unit.position else points.IDEAS(prospect)
    best = tactics.best(candidates, partial(ask_order, view=view, unit=unit, ahead=ahead))
    return {"unit": unit.id, **(best.draft if best else {})}


def _readiness(view: Battle, unit: Unit) -> float:
    """A good shot is taken before the enemy can spoil it. A marked unit can wait."""
    if unit.position is None:
        return 0
    aim = Aim(view, unit.but(pace="", moved=0))
    best = next((shooting.promise(aim.volley(enemy)) for enemy in aim.targets), 0)
    return best - bool(morale.marker(view, unit)) + bool(view.passengers(unit))


def _activate(step: Activate, view: Battle, side: int) -> Draft:
    return _order(view, max(step.ready(view), key=partial(_readiness, view)), ahead=False)


def _plan(step: Planning, view: Battle, side: int) -> Draft:
    if not (unplanned := step.unplanned(view, side)):
        return {"unit": PASS}
    return _order(
        step.foreseen(view, side), max(unplanned, key=partial(_readiness, view)), ahead=True
    )


ADVISERS: Mapping[str, Callable[[Any, Battle, int], Draft]] = {
    "activate": _activate,
    "planning": _plan,
}
