"""Jump packs, and a walker's jump jets."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from campaign.kit.ground import AIR
from campaign.kit.tactics import Candidate
from campaign.referee.menu import Form
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced import wounded
from campaign.systems.fast_and_dirty.advanced.worlds import LIFT
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Journey
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import trait
from campaign.systems.fast_and_dirty.menus import moves, shots
from campaign.systems.fast_and_dirty.menus.routes import ask_move
from campaign.systems.fast_and_dirty.menus.sketch import Action, Sketch
from campaign.systems.fast_and_dirty.rules import aiming
from campaign.systems.fast_and_dirty.rules.movement import Stride
from campaign.systems.fast_and_dirty.steps.assaulting import Assault
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.table import paths
from campaign.table.paths import SLACK

LEAP, BOUND = wounded.JUMPS
#: In inches: a leap, the height that it clears, one of three bounds, and a walker's jump.
_LEAP, _CLEARS, _BOUND, _JETS = 12, 6, 6, 10
_BOUNDS = 3
#: A walker does not land within so many inches of enemy troops.
_JET_WASH = 2


def _lift(battle: Battle) -> float:
    return LIFT[battle.options.gravity]


def _leap(battle: Battle, unit: Unit) -> Stride:
    laden = 2 * bool(wounded.carried(Case(battle, unit), LEAP))
    return Stride(battle, unit, LEAP, _JETS if unit.vehicle else _LEAP * _lift(battle) - laden, AIR)


def _bounds(battle: Battle, unit: Unit) -> Stride:
    laden = 4 * bool(wounded.carried(Case(battle, unit), BOUND))
    return Stride(battle, unit, BOUND, _BOUNDS * _BOUND * _lift(battle) - laden)


def _tallest(journey: Journey, *ignored: str) -> int:
    battle = journey.battle
    crossed = (f for f in battle.ground.crossed(journey.path) if f.kind not in ignored)
    return max((feature.height for feature in crossed), default=0) * battle.house.level_height


def _on_packs(journey: Journey, cost: float) -> float:
    """A leap pays for height. Bounds are straight, and clear nothing taller than a man."""
    lift, length = _lift(journey.battle), paths.length(journey.path)
    if journey.pace == LEAP:
        return length + 2 * max(0, _tallest(journey) - _CLEARS * lift)
    if journey.pace != BOUND:
        return cost
    hops = sum(
        math.ceil((math.dist(*leg) - SLACK) / (_BOUND * lift)) for leg in pairwise(journey.path)
    )
    barred = hops > _BOUNDS or _tallest(journey, "high-wall", "foliage", "light-woods")
    return math.inf if barred else length


def _on_jets(journey: Journey, cost: float) -> float:
    return math.inf if journey.pace == LEAP and _tallest(journey) > _CLEARS else cost


def _lands_on_troops(journey: Journey) -> bool:
    there = journey.unit.imagined(journey.path[-1])
    troops = (enemy for enemy in journey.battle.known_enemies(there) if not enemy.vehicle)
    return journey.pace == LEAP and any(there.gap_to(enemy) < _JET_WASH for enemy in troops)


def _laden(sketch: Sketch) -> str:
    return "cannot jump with a heavy weapon" * sketch.unit.burdened


def _ask_bound(form: Form, sketch: Sketch) -> Sketch:
    sketch = ask_move(form, sketch, _bounds(sketch.view, sketch.unit))
    return sketch if aiming.cannot_fire(sketch.view, sketch.unit) else shots.ask_fire(form, sketch)


def _ask_pounce(form: Form, sketch: Sketch) -> Sketch:
    """The free shot is taken as the last bound begins."""
    sketch = moves.ask_assault(form, sketch, _bounds(sketch.view, sketch.unit))
    *before, charge = sketch.steps
    assert isinstance(charge, Assault)
    last = min(_BOUND * _lift(sketch.view), paths.length(charge.path[-2:]))
    charge = charge.model_copy(update={"run_up": paths.length(charge.path) - last})
    return replace(sketch, steps=(*before, charge))


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    battle, unit = prospect.battle, prospect.unit
    if unit.position and not unit.vehicle:
        yield from prospect.moves(BOUND, _bounds(battle, unit), fires=True)
        yield from prospect.assaults("bound-assault", _bounds(battle, unit))
    elif unit.position:
        yield from prospect.moves(LEAP, _leap(battle, unit), fires=False)


_LEAPING = Action(
    LEAP,
    "Leap",
    "Over anything low enough, and nothing else",
    lambda s: _laden(s) or moves.cannot_go(s, _leap(s.view, s.unit)),
    lambda form, s: ask_move(form, s, _leap(s.view, s.unit)),
    ("jump",),
)
_BOUNDING = (
    Action(
        BOUND,
        "Bound and fire",
        "Three hops, and fire at -2",
        lambda s: _laden(s) or moves.cannot_go(s, _bounds(s.view, s.unit)),
        _ask_bound,
    ),
    Action(
        "bound-assault",
        "Bound into assault",
        "Three hops, into contact",
        lambda s: _laden(s) or moves.cannot_assault(s, _bounds(s.view, s.unit)),
        _ask_pounce,
    ),
)
TRAITS = (
    trait(
        "Jump Packs",
        """It can leap 12" over anything up to 6" high, and do nothing else. Or it can make three \
straight bounds of 6", and then fire at -2 or assault.""",
        points.ACTIONS.has(_LEAPING, *_BOUNDING),
        points.COST.change(_on_packs),
        points.FIRE_EFFECT.add(
            -2, lambda shot: shot.unit.pace == BOUND and shot.occasion == "order", "bounding"
        ),
        points.IDEAS.gives(_ideas),
    ),
    trait(
        "Jump Jets",
        """A walker can jump 10" over anything up to 6" high, in place of moving and firing. It \
cannot land within 2" of enemy troops.""",
        points.ACTIONS.has(_LEAPING),
        points.COST.change(_on_jets),
        points.CANNOT_GO.holds(_lands_on_troops, 'cannot land within 2" of enemy troops'),
        points.IDEAS.gives(_ideas),
        holder="vehicle",
    ),
)
