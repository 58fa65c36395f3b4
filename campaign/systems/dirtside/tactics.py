"""The computer opponent. It weighs each order by the harm done, the ground gained and the risk."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from campaign.kit import tactics
from campaign.kit.commands import PASS
from campaign.kit.reach import journeys
from campaign.kit.tactics import Candidate
from campaign.referee.menu import Draft, Form
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.elements import Altitude
from campaign.systems.dirtside.forces import BROKEN, SHAKEN, Unit
from campaign.systems.dirtside.menus import closing, moves, orders
from campaign.systems.dirtside.menus.places import Places
from campaign.systems.dirtside.menus.sketch import Sketch, activated
from campaign.systems.dirtside.rules import aiming, defences, objectives, withdrawal
from campaign.systems.dirtside.rules.aiming import Aim
from campaign.systems.dirtside.rules.movement import Drive
from campaign.systems.dirtside.steps import watching
from campaign.systems.dirtside.steps.activation import DECLARE, Activate, Planning
from campaign.systems.dirtside.steps.watching import Opportunity
from campaign.table import paths
from campaign.table.grid import Point
from campaign.table.paths import Path

#: What things are worth, in teams killed: a whole move nearer to a marker, taking one, standing
#: on one that is held, an enemy that has a shot, and cover.
_PROGRESS, _TAKING, _GUARDING, _RISK, _COVER = 0.9, 2.0, 0.8, 0.12, 0.25
#: How many inches farther a marker seems for being held already, or for each unit sent to it.
_HELD, _CROWDING, _LURE = 22, 14, 3
#: Troops get out within so many inches of their marker, or of enemy infantry.
_ALIGHT = 6
_MOST_PLACES = 6
#: What it costs a VTOL to come under air defence.
_FLAK = 2.0
#: The least that opportunity fire must be worth, if it costs an activation that has a use.
_WORTHWHILE = 1.2


def errands(view: Battle, side: int) -> dict[str, Point]:
    """Return where each unit should go. Those that could be there soonest have the first pick."""
    units = view.force(side)
    found = {unit: errand.at for unit, errand in tactics.errands(view, side).items()}
    takers = [unit for unit in units if unit.riders or not unit.altitude]
    takers = [unit for unit in takers if not unit.commander or len(takers) < 3]
    sent = [0] * len(view.markers)

    def seems(choice: tuple[Unit, int]) -> float:
        unit, marker = choice[0], view.markers[choice[1]]
        speed = max(1, min(stand.lead.factor for stand in unit.stands))
        far = math.dist(unit.at, marker.at) * math.sqrt(12 / speed)
        held = _HELD * (marker.holder == side) * (1 if view.defender != side else 0.3)
        return far + held + _CROWDING * sent[choice[1]] - _LURE * (marker.value or 1.7)

    while takers and view.markers:
        unit, number = min(((u, n) for u in takers for n in range(len(sent))), key=seems)
        found[unit.id], sent[number] = view.markers[number].at, sent[number] + 1
        takers = [other for other in takers if other is not unit]
    return found


class _Appraisal:
    """One unit's choices."""

    def __init__(self, sketch: Sketch, goal: Point) -> None:
        self.sketch, self.view, self.unit, self.goal = sketch, sketch.view, sketch.unit, goal
        view, unit = self.view, self.unit
        self._marker = next((marker for marker in view.markers if marker.at == goal), None)
        self._speed = max(2, min(stand.lead.factor for stand in unit.stands))
        turns = view.turns - view.turn + 1
        urgency = min(2, math.dist(unit.at, goal) / self._speed / turns + (turns < 3))
        wanted = self._marker.holder != unit.side if self._marker else None
        self._haste = {True: 1 + 1.5 * urgency, False: 0.4, None: 0.3}[wanted] * _PROGRESS
        entrenched = unit.digs_in or view.dug_in(unit.at)
        if (unit.commander or entrenched) and not wanted:
            self._haste = 0

    def candidates(self) -> Iterator[Candidate]:
        view, unit = self.view, self.unit
        here = self._standing(unit)
        yield Candidate(here, {"action": "hold"})
        yield Candidate(here + 0.1, {"action": "watch"})
        if harm := self._harm(unit):
            yield Candidate(here + harm, {"action": "fire"})
        aloft = unit.model_copy(update={"popped_up": True})
        if unit.altitude == "low" and (harm := self._harm(aloft)):
            yield Candidate(self._standing(aloft) + 0.95 * harm, {"action": "pop-up"})
        if unit.confidence <= (SHAKEN if unit.dismounted else BROKEN):
            yield Candidate(here + 0.8, {"action": "rally"})
        for enemy, way in closing.charges(view, unit):
            odds = len(unit.on_foot) - 1.2 * enemy.alive + (unit.confidence - enemy.confidence)
            there = self._standing(unit.imagined(enemy.at if odds > 0 else way[-1]))
            yield Candidate(there + 0.5 * odds, {"action": "assault", "target": enemy.id})
        if unit.riders and self._should_alight():
            when = "land" if unit.altitude == "low" else "here"
            yield Candidate(here + self._harm(unit) + _TAKING, {"action": "unload", "when": when})
        yield from self._moves()

    def _should_alight(self) -> bool:
        unit, enemies = self.unit, self.view.shown(1 - self.unit.side)
        threatened = any(enemy.on_foot and unit.gap_from(enemy) <= _ALIGHT for enemy in enemies)
        arrived = math.dist(unit.at, self.goal) <= (3 if unit.altitude else 1.5)
        return threatened or (arrived and self._marker is not None)

    def _moves(self) -> Iterator[Candidate]:
        unit = self.unit
        mixed = unit.on_foot and any(vehicle.factor for vehicle in unit.vehicles)
        who: moves.Who = ("troops" if unit.altitude else "all") if mixed else "all"
        mode: Altitude | None = "low" if unit.altitude == "landed" and not mixed else None
        for action in ("move-fire", "move"):
            drive = moves.drive_of(self.sketch, who, mode, action == "move")
            if not drive.limit or (action == "move" and drive.scale == 1 and self._armed):
                continue
            for name, path in self._places(drive, firing=action != "move"):
                there = self._after(drive, path)
                harm = self._harm(there) + 0.05 if action == "move-fire" else 0
                draft = {"action": action, "to": name} | ({"who": who} if mixed else {})
                if drive.travelling and drive.can_evade(path) and drive.platoon is unit:
                    draft["evade"] = "yes"
                draft |= {"facing": "enemy"} if any(s.lead.design for s in drive.stands) else {}
                yield Candidate(self._standing(there) + harm, draft)

    @property
    def _armed(self) -> bool:
        return any(element.arms for element in self.unit.elements)

    def _places(self, drive: Drive, *, firing: bool) -> list[tuple[str, Path]]:
        offered = Places(drive, firing=firing, bound_for=self.goal).named
        named = sorted(offered, key=lambda way: self._left(way[1][-1]))
        cover = [way for way in named[3:] if self.view.ground.shelter(way[1][-1], 0.5)]
        return [*named[:3], *cover, *named[-1:]][: _MOST_PLACES if firing else 2]

    def _after(self, drive: Drive, path: Path) -> Unit:
        there, cost = drive.platoon.imagined(path[-1]), drive.factors(drive.guide, path)
        for element in there.elements:
            element.used, element.moved = element.used + cost, True
        return there

    def _harm(self, unit: Unit) -> float:
        return aiming.promise(Aim(self.view, unit).volley(None))

    def _left(self, point: Point) -> float:
        """Return the inches that it would still have to go from a point."""
        way = journeys(self.view.ground, self.goal, self.unit.gait).shortest(point)
        return paths.length(way) if way else math.dist(point, self.goal)

    def _standing(self, unit: Unit) -> float:
        """Return what it is worth for the unit to end up like this."""
        view, marker = self.view, self._marker
        worth = -self._haste * self._left(unit.at) / self._speed
        if marker and math.dist(unit.at, marker.at) <= unit.radius + 0.4 and not unit.altitude:
            worth += _GUARDING if marker.holder == unit.side else _TAKING
        cover = 2 if view.dug_in(unit.at) or (unit.digs_in and unit.at == self.unit.at) else 0
        cover = max(cover, view.ground.shelter(unit.at, unit.radius)) * (not unit.altitude)
        enemy = tuple(
            stand.at
            for other in view.shown(1 - unit.side)
            for stand in other.stands
            if math.dist(stand.at, unit.at) <= max((w.reach for w in stand.lead.arms), default=0)
        )
        threats = sum(view.ground.clear(unit.at, enemy, 0))
        worth -= _FLAK * any(defences.flak(view, unit))
        caution = 3 if unit.commander else 1
        return worth + _COVER * cover - caution * _RISK * threats / (1 + cover)


def _order(view: Battle, unit: Unit, *, planning: bool) -> Draft:
    def menu(form: Form) -> object:
        return orders.ask_order(form, activated(view, unit, planning=planning))

    if unit.panicked or withdrawal.compelled(view, unit):
        return {"unit": unit.id}
    sketch = activated(view, unit, planning=planning)
    candidates = _Appraisal(sketch, errands(view, unit.side)[unit.id]).candidates()
    if unit.hidden:
        candidates = (
            c._replace(worth=c.worth + (c.draft["action"] == "watch")) for c in candidates
        )
    best = tactics.best(map(partial(_with_sensors, view, unit), candidates), menu)
    return {"unit": unit.id, **(best.draft if best else {})}


def _with_sensors(view: Battle, unit: Unit, candidate: Candidate) -> Candidate:
    """An ADS keeps its sensors on for as long as the enemy has missiles or VTOLs."""
    enemies = (element for enemy in view.shown(1 - unit.side) for element in enemy.elements)
    needed = any(e.altitude or any(w.system == "GMS" for w in e.arms) for e in enemies)
    fitted = any(v.design and v.design.ads and not v.systems_down for v in unit.vehicles)
    if not fitted or candidate.draft["action"] not in ("hold", "fire", "move", "move-fire"):
        return candidate
    return candidate._replace(draft={**candidate.draft, "sensors": "on" if needed else "off"})


def _urgency(view: Battle, unit: Unit) -> float:
    """The units that have a shot go first, before they lose it. Those in hiding go last."""
    aim = Aim(view, activated(view, unit, planning=False).unit)
    return aiming.promise(aim.volley(None)) - unit.hidden


def _stays_hidden(view: Battle, unit: Unit) -> bool:
    wanted = any(marker.holder != unit.side for marker in view.markers)
    return unit.hidden and not wanted


def _activate(step: Activate, view: Battle, side: int) -> Draft:
    if objectives.may_declare(view, side) and objectives.least_lead(view, side) > 0:
        return {"unit": DECLARE}
    ready = [unit for unit in step.ready(view) if not _stays_hidden(view, unit)]
    if not ready:
        return {"unit": PASS}
    return _order(view, max(ready, key=partial(_urgency, view)), planning=False)


def _plan(step: Planning, view: Battle, side: int) -> Draft:
    unplanned = [unit for unit in step.unplanned(view, side) if not _stays_hidden(view, unit)]
    if not unplanned:
        return {"unit": PASS}
    unit = max(unplanned, key=partial(_urgency, view))
    return _order(step.foreseen(view, side), unit, planning=True)


def _opportunity(step: Opportunity, view: Battle, side: int) -> Draft:
    mover, draft = view.unit(step.mover), {}
    for unit in map(view.unit, step.units):
        good = aiming.promise(watching.volley(view, unit, mover)) >= _WORTHWHILE
        draft[f"{unit.id}.fire"] = "fire" if good else watching.response(view, unit)
    return draft


ADVISERS: Mapping[str, Callable[[Any, Battle, int], Draft]] = {
    "activate": _activate,
    "planning": _plan,
    "opportunity": _opportunity,
}
