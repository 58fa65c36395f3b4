"""Asking for indirect fire."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from campaign.kit.actions import first_of
from campaign.kit.tactics import Candidate
from campaign.referee.menu import Form, Option, Question
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Meeting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.menus.shots import ANY
from campaign.systems.fast_and_dirty.menus.sketch import Action, Sketch
from campaign.systems.fast_and_dirty.rules import aiming, shooting, sight
from campaign.systems.fast_and_dirty.special import artillery, excuses, pointing, smoke
from campaign.systems.fast_and_dirty.special.artillery import OBSERVER, TIMING, Call, Lob
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.systems.fast_and_dirty.weapons import Weapon
from campaign.table import places
from campaign.table.grid import Point
from campaign.text import inches, listed

_STRIKE = Question("strike", "Impact point", "Where is it to fall?")
#: Friends within so many inches of a blast are at risk from its scatter.
_DANGER_CLOSE = 4
_NO_TARGET = "has nothing worth a strike in sight"


class Source(NamedTuple):
    """A battery, or a mortar on the table."""

    key: str
    name: str
    weapon: Weapon
    crew: Unit | None = None
    unobserved: bool = False


def _sources(view: Battle, unit: Unit) -> list[Source]:
    found = [
        Source(b.name, b.name, b.weapon, None, b.unobserved)
        for b in artillery.on_call(view, unit.side)
    ]
    for crew in (friend for friend in view.friends(unit) if not friend.hidden):
        if crew.goes > 0 and TIMING not in crew.done and (weapon := artillery.mortar(view, crew)):
            found.append(Source(crew.id, crew.label, weapon, crew))
    return found


def _booked(view: Battle, unit: Unit, source: Source) -> bool:
    """Return whether another unit is to call a source, in the plan that is being drafted."""
    plan = view.sides[unit.side].plan
    others = (order for order in plan.orders if order.unit != unit.id)
    return plan.status == "drafting" and any(o.draft.get("battery") == source.key for o in others)


def _can_call(battle: Battle, unit: Unit) -> bool:
    if unit.vehicle:
        return battle.has(unit, OBSERVER) or battle.has(unit, "Command Vehicle")
    leader = unit.character or unit.characters or any(figure.leader for figure in unit.fit)
    return bool(leader or unit.scouts or battle.has(unit, OBSERVER))


def _observes(view: Battle, unit: Unit, at: Point) -> bool:
    aloft = sight.airborne(view, unit) and not smoke.blocks(view, unit.at, at)
    return aloft or any(smoke.clear(view, eye, at) for eye in (unit.at, *unit.scouts))


def _objector(view: Battle, source: Source, observers: list[Unit]) -> Callable[[Point], str]:
    def objection(at: Point) -> str:
        seen = source.unobserved or any(_observes(view, unit, at) for unit in observers)
        reached = not source.crew or artillery.in_range(view, source.crew, source.weapon, at)
        return first_of((not seen, "is out of sight"), (not reached, "is out of range"))

    return objection


def _endangered(view: Battle, side: int, weapon: Weapon, at: Point) -> list[Unit]:
    own = view.force(side)
    spared = (e for e in view.force(1 - side) if own and points.SPARES(Meeting(view, own[0], e)))
    troops = (unit for unit in (*own, *spared) if not unit.vehicle)
    return [u for u in troops if math.dist(u.at, at) <= weapon.blast + u.radius + _DANGER_CLOSE]


def _worth(view: Battle, weapon: Weapon, enemy: Unit) -> float:
    """Return about how many hits a strike on an enemy makes, less a toll for friends near it."""
    if enemy.vehicle and (weapon.blast or weapon.anti_tank is None):
        return 0
    spread = shooting.strike(weapon, sight.shelter(view, enemy)).spread
    hits = min(len(enemy.fit) + enemy.vehicle, sum(count * p for count, p in spread.items()))
    return hits - 2 * len(_endangered(view, 1 - enemy.side, weapon, enemy.at))


def _targets(view: Battle, unit: Unit, source: Source, observers: list[Unit]) -> list[Unit]:
    """Return the enemies that are worth a strike, the best first."""
    objection, weapon = _objector(view, source, observers), source.weapon
    found = (
        e
        for e in view.known_enemies(unit)
        if _worth(view, weapon, e) > 0
        and not (objection(e.at) or points.SPARES(Meeting(view, unit, e)))
    )
    return sorted(found, key=lambda enemy: -_worth(view, weapon, enemy))


def _ask_strike(form: Form, sketch: Sketch, source: Source, observers: list[Unit]) -> Point | None:
    view, unit = sketch.view, sketch.unit
    best = next((enemy.at for enemy in _targets(view, unit, source, observers)), None)
    options: list[Option[Point | None]] = [
        Option(ANY, "The best target", best, "Of those in sight by then, with no friend near")
    ]
    options += [
        Option(e.id, e.label, e.at, inches(unit.range_to(e)), e.names)
        for e in view.known_enemies(unit)
    ]
    options += [
        Option(f"marker {m.label}", f"Marker {m.label}", m.at)
        for m in view.hidden_markers
        if m.side != unit.side
    ]
    at = pointing.ask_point(form, _STRIKE, view, unit, options, _objector(view, source, observers))
    if sketch.ahead and form.answers[-1].text == ANY:
        form.say(f"{unit.label} brings {source.name} down on the best target in sight, if any.")
    elif at is None:
        form.say(f"{unit.label} {_NO_TARGET}.")
    else:
        near = listed(u.label for u in _endangered(view, unit.side, source.weapon, at))
        warning = f" It is close to {near}." * bool(near)
        form.say(
            f"{unit.label} brings {source.name} down on {places.describe(view.table, at)}.{warning}"
        )
    return at


def _ask_call(form: Form, sketch: Sketch) -> Sketch:
    unit = sketch.unit
    options = [
        Option(s.key, s.name, s, f"{s.weapon.name}: {s.weapon}")
        for s in _sources(sketch.view, unit)
    ]
    source = form.one(Question("battery", "Battery", "Whom does it call?"), options)
    if _booked(sketch.view, unit, source):
        form.say(f"{source.name} takes one call a turn, and your plan has another.")
    if (at := _ask_strike(form, sketch, source, [unit])) is None:
        return excuses.idle(sketch, _NO_TARGET)
    return sketch.after(Call(unit=unit.id, source=source.key, at=at), busy=unit.busy + 1)


def _cannot_call(sketch: Sketch) -> str:
    return first_of(
        (not _can_call(sketch.view, sketch.unit), "has no leader to call for fire"),
        (not _sources(sketch.view, sketch.unit), "has no artillery left to call in this turn"),
    )


def _own_mortar(view: Battle, unit: Unit) -> Source | None:
    weapon = artillery.mortar(view, unit)
    light = weapon and "light" in weapon.tags
    return Source(unit.id, f"its {weapon.name}", weapon, unit) if weapon and light else None


def _spotters(view: Battle, unit: Unit) -> list[Unit]:
    return [other for other in view.force(unit.side) if other.fit and not other.hidden]


def _cannot_lob(sketch: Sketch) -> str:
    view, unit = sketch.view, sketch.unit
    lacking = "has no light mortar that is out of woods and buildings" * (
        not _own_mortar(view, unit)
    )
    return aiming.cannot_fire(view, unit) or lacking


def _ask_lob(form: Form, sketch: Sketch) -> Sketch:
    view, unit = sketch.view, sketch.unit
    source = _own_mortar(view, unit)
    at = source and _ask_strike(form, sketch, source, _spotters(view, unit))
    return sketch.after(Lob(unit=unit.id, at=at)) if at else excuses.idle(sketch, _NO_TARGET)


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    view, unit = prospect.battle, prospect.unit
    if not unit.position:
        return
    free = (s for s in _sources(view, unit) if not _booked(view, unit, s))
    needy = (s for s in free if not (s.crew and _own_mortar(view, s.crew)))
    choices = [("call", source, [unit]) for source in needy if _can_call(view, unit)]
    if own := _own_mortar(view, unit):
        choices.append(("lob", own, _spotters(view, unit)))
    for action, source, observers in choices:
        for enemy in _targets(view, unit, source, observers)[:1]:
            worth = prospect.standing(unit) + 0.5 * _worth(view, source.weapon, enemy)
            if action == "lob":
                yield Candidate(worth, {"action": action})
            else:
                shot = 0 if unit.vehicle else max(0, prospect.best_shot(unit.but(busy=1))[0])
                yield Candidate(worth + shot, {"action": action, "battery": source.key})


def _duties(case: Case) -> list[Action]:
    battle, unit = case.battle, case.unit
    armed = battle.options.artillery or any(b.side == unit.side for b in battle.batteries)
    return [_CALL] * (armed and (not unit.vehicle or _can_call(battle, unit)))


_CALL = Action("call", "Call for fire", "It takes one man", _cannot_call, _ask_call, ("artillery",))
_LOB = Action("lob", "Fire indirectly", "At whatever its force can see", _cannot_lob, _ask_lob)
RULES = (
    rule(
        "Indirect fire",
        points.DUTIES.gives(_duties),
        points.ACTIONS.has(_LOB),
        points.IDEAS.gives(_ideas),
        when=lambda battle: battle.batteries or battle.options.artillery,
    ),
)
