"""How the computer moves and shoots. It weighs ground gained, and fire given and taken."""

from collections.abc import Callable, Iterator
from functools import partial

from campaign.kit import tactics
from campaign.kit.commands import PASS
from campaign.kit.destinations import Destinations
from campaign.kit.objectives import Exit
from campaign.kit.tactics import Candidate, Errand
from campaign.referee.menu import Draft, Form
from campaign.systems.platoon_scale.battle import Battle
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.menus import firing
from campaign.systems.platoon_scale.rules import (
    armor,
    combat,
    movement,
    shooting,
    support,
    targeting,
    terrain,
)
from campaign.systems.platoon_scale.rules.movement import Stride
from campaign.systems.platoon_scale.rules.saves import Hit
from campaign.systems.platoon_scale.steps.commands import Fire, Move, Planning
from campaign.table import grid
from campaign.table.paths import SLACK, Path

#: Everything is reckoned in soldiers: an inch nearer its goal, being at it, and a risky drive.
_INCH, _ARRIVED, _PERIL = 0.12, 0.8, 0.7
#: The share of each enemy's possible fire that a unit expects, and the worth of forcing a test.
_EXPOSURE, _A_TEST = 0.22, 0.25
#: Only the few walks and runs that look best at a glance, by ground and shelter, are weighed.
_WEIGHED, _SHELTER = 4, 0.2
#: Passengers get out this near to their goal, and strikes are kept this far from friends.
_DROP_OFF, _DANGER_CLOSE = 9, 8


def move(step: Move, view: Battle, side: int) -> Draft:
    """Give the next unit its best move."""
    unit = _next(view, list(step.ready(view)))
    return _best(view, unit, partial(step.ask_order, view=view, unit=unit), lambda after: {})


def plan(step: Planning, view: Battle, side: int) -> Draft:
    """Give the next unit its move and its target, or seal the turn."""
    if not (waiting := step.unplanned(view, side)):
        return {"unit": PASS}
    view = step.foreseen(view, side)
    unit = view.unit(_next(view, [view.unit(unit.id) for unit in waiting]).id)

    def extras(after: Unit) -> Draft:
        if not shooting.entitled(view, after):
            return {}
        return (view.strikes[side] and _strike(view, after)) or _cast(view, after)

    return _best(view, unit, partial(step.sketch, view=view, unit=unit), extras)


def fire(step: Fire, view: Battle, side: int) -> Draft:
    """Fire the next unit at its best target, or call a strike with it."""
    unit = step.ready(view)[0]
    return {"unit": unit.id, **((view.strikes[side] and _strike(view, unit)) or _cast(view, unit))}


def _next(view: Battle, ready: list[Unit]) -> Unit:
    """Passengers who are near enough to walk get out before their vehicle can drive on."""
    errands = tactics.errands(view, ready[0].side)
    return min(ready, key=lambda u: not (u.aboard and _is_there(view, u, errands[u.id])))


def _is_there(view: Battle, unit: Unit, errand: Errand) -> bool:
    vehicle = view.unit(unit.aboard or "")
    halted = vehicle.immobilized or vehicle.stuck or view.turn > 2
    return halted or errand.left(vehicle.at) <= _DROP_OFF


def _strike(view: Battle, unit: Unit) -> Draft:
    friends = view.force(unit.side)
    seen = (e for e in shooting.in_sight(view, unit) if e.alive >= 4)
    safe = (e for e in seen if all(e.range_to(friend) > _DANGER_CLOSE for friend in friends))
    mark = max(safe, key=lambda enemy: enemy.alive, default=None)
    return {"target": firing.STRIKE, "mark": mark.id} if mark else {}


def _cast(view: Battle, unit: Unit) -> Draft:
    shots = targeting.prospects(view, unit)[:1] if support.caster(unit) else []
    hero = support.caster(unit, shots[0].target) if shots and shots[0].worth else None
    return {"target": shots[0].target.id, "cast": str(hero.grit)} if hero else {}


def _best(
    view: Battle, unit: Unit, menu: Callable[[Form], object], extras: Callable[[Unit], Draft]
) -> Draft:
    errand = tactics.errands(view, unit.side)[unit.id]
    ranked = sorted(_options(view, unit, errand), key=lambda option: -option[0].worth)
    for (worth, draft), after in ranked:
        tries = [Candidate(worth, {**draft, **extras(after)}), Candidate(worth - 1, draft)]
        if found := tactics.best(tries, menu):
            return {"unit": unit.id, **found.draft}
    return {"unit": unit.id, "action": "fire"}


def _options(view: Battle, unit: Unit, errand: Errand) -> Iterator[tuple[Candidate, Unit]]:
    """Yield each order worth a thought, with the unit as that would leave it."""
    if unit.aboard:
        door = next(iter(movement.exits(view, unit).values()), None)
        if door and _is_there(view, unit, errand):
            outside = unit.imagined(door).supposing(moved=True)
            yield Candidate(_worth(view, outside, errand), {"action": "disembark"}), outside
            yield from _moves(view, outside, errand)
        return
    here = _worth(view, unit, errand)
    yield Candidate(here, {"action": "fire"}), unit
    if not targeting.prospects(view, unit) and unit.side == view.first and not unit.stuck:
        yield Candidate(here + SLACK, {"action": "overwatch"}), unit.supposing(shot=True)
    if isinstance(errand.goal, Exit):
        yield Candidate(float("inf"), {"action": "leave"}), unit.supposing(shot=True)
    if unit.armored or not view.foes(unit):
        yield from _moves(view, unit, errand)


def _moves(view: Battle, unit: Unit, errand: Errand) -> Iterator[tuple[Candidate, Unit]]:
    stride = Stride(view, unit)
    if not stride.limit:
        return
    ways: dict[str, Path | None] = dict(Destinations(stride, max(0, stride.walk)).named)
    for far in (stride.walk, stride.limit):
        onward = stride.toward(errand.at, far - 0.5) if far > 1 else None
        around = (grid.heading(unit.at, way, far - 0.7) for way in grid.COMPASS.values())
        for point in [*([onward[-1]] if onward else []), *(around if far < stride.limit else ())]:
            if view.table.holds(point) and (square := grid.square(name := grid.reference(point))):
                ways[name] = stride.path(square)
    walks: list[tuple[float, str, Path, Unit]] = []
    runs = walks.copy()
    for name, way in ways.items():
        if way and len(way) > 1:
            after = unit.model_copy(update={"position": way[-1], "facing": grid.bearing(*way[-2:])})
            after = after.supposing(moved=True, ran=stride.cost(way) > stride.walk + SLACK)
            glance = _ground(after, errand) + _SHELTER * view.ground.shelter(way[-1], unit.radius)
            (runs if after.go.ran else walks).append((-glance, name, way, after))
    for _, name, way, after in (*sorted(walks)[:_WEIGHED], *sorted(runs)[:_WEIGHED]):
        peril = len(terrain.perils(view, unit, way)) + bool(terrain.danger_at(view, way[-1]))
        worth = _worth(view, after, errand) - _PERIL * peril
        yield Candidate(worth, {"action": "move", "to": name}), after
    for enemy, way in stride.charges():
        after = unit.imagined(way[-1]).supposing(shot=True)
        worth = _ground(after, errand) + _clash(view, after, enemy)
        yield Candidate(worth, {"action": "charge", "to": enemy.id}), after


def _ground(unit: Unit, errand: Errand) -> float:
    left, haste = errand.left(unit.at), min(2.5, 2 * errand.urgency(unit.speed[0]))
    if errand.goal is None:
        return -_INCH * max(0, left - 16)
    closing = 3 if errand.view.turn >= errand.view.turns - 1 else 1
    return -_INCH * left * (1 + haste) + _ARRIVED * closing * (not left)


def _worth(view: Battle, unit: Unit, errand: Errand) -> float:
    shots = targeting.prospects(view, unit) if shooting.entitled(view, unit) else []
    given = shots[0].worth + _A_TEST if shots and shots[0].worth else 0
    threats = (targeting.prospect(view, enemy, unit) for enemy in shooting.in_sight(view, unit))
    return _ground(unit, errand) + given - _EXPOSURE * sum(p.worth for p in threats if p)


def _clash(view: Battle, unit: Unit, enemy: Unit) -> float:
    if enemy.armored:
        flank = armor.on_flank(enemy, unit.at, view.house)
        blows = [combat.skill(unit).total] if unit.armored else map(armor.close_ap, unit.living)
        return 2 * sum(armor.chance_of_damage(enemy, Hit(ap=ap, flank=flank)) for ap in blows) - 1
    edge = (
        combat.skill(unit).total - combat.skill(enemy).total
        if unit.armored
        else combat.edge(unit, enemy)
    )
    return min(edge * shooting.chance_of_harm(enemy if edge > 0 else unit, Hit()), enemy.alive)
