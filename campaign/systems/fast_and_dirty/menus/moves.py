"""The actions that move a unit."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from campaign.kit import victory
from campaign.kit.actions import ask_facing, first_of
from campaign.kit.objectives import Exit
from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.cases import Case, Choice
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.menus import shots
from campaign.systems.fast_and_dirty.menus.routes import ask_landing, ask_move, going
from campaign.systems.fast_and_dirty.menus.sketch import Action, Sketch
from campaign.systems.fast_and_dirty.rules import aiming, assault, guns, movement
from campaign.systems.fast_and_dirty.rules.aiming import Aim
from campaign.systems.fast_and_dirty.rules.movement import CHARGE, MOVE, RATE, RUSH, Stride
from campaign.systems.fast_and_dirty.steps.assaulting import Assault
from campaign.systems.fast_and_dirty.steps.moving import Leave, Move
from campaign.systems.fast_and_dirty.wording import matchup
from campaign.table import paths
from campaign.table.paths import Path
from campaign.table.terrain import Edge
from campaign.text import inches


def cannot_go(sketch: Sketch, stride: Stride) -> str:
    """Return why a unit cannot make some kind of move, if it cannot."""
    return movement.stuck(sketch.view, sketch.unit) or "has nowhere to go" * (not stride.can_move)


def _stride(sketch: Sketch, pace: str = MOVE) -> Stride:
    return Stride(sketch.view, sketch.unit, pace)


def _mobility(sketch: Sketch) -> str:
    return sketch.unit.hull.mobility if sketch.unit.hull else ""


def _cannot_advance(sketch: Sketch) -> str:
    moving = sketch.unit.but(pace=MOVE)
    return aiming.cannot_fire(sketch.view, moving) or cannot_go(sketch, _stride(sketch))


def _cannot_shoot_and_go(sketch: Sketch) -> str:
    return _cannot_advance(sketch) or shots.cannot_fire(sketch.after(pace=MOVE, moved=1))


def _ask_fire_first(form: Form, sketch: Sketch) -> Sketch:
    """Its fire is as bad as if the move had been made, so the place is asked for first."""
    lines = len(form.summary)
    moved = ask_move(form, sketch, _stride(sketch))
    told, form.summary[lines:] = form.summary[lines:], []
    fired = shots.ask_fire(form, sketch.after(pace=MOVE, moved=moved.unit.moved))
    form.summary += told
    return replace(moved, steps=(*fired.steps, *moved.steps[len(sketch.steps) :]))


def _cannot_rush(sketch: Sketch) -> str:
    return first_of(
        (sketch.unit.burdened, "cannot rush with a heavy weapon"),
        (_mobility(sketch) == "warp", "redeploys instead"),
    ) or cannot_go(sketch, _stride(sketch, RUSH))


def _ask_rush(form: Form, sketch: Sketch) -> Sketch:
    """Some vehicles can still fire."""
    sketch = ask_move(form, sketch, _stride(sketch, RUSH))
    view, unit = sketch.view, sketch.unit
    aim = Aim(view, unit)
    steady = _mobility(sketch) == "fly" or points.STEADY(Case(view, unit))
    armed = any(steady or guns.controls(view, unit, [g.weapon], fast=True) for g in aim.guns)
    wanted = aim.targets or sketch.ahead or form.given("target")
    return shots.ask_fire(form, sketch) if armed and wanted else sketch


def _cannot_scoot(sketch: Sketch) -> str:
    if _mobility(sketch) not in ("fly", "warp"):
        return "neither flies nor warps"
    return cannot_go(sketch, movement.anywhere(sketch.view, sketch.unit))


def _ask_turn(form: Form, sketch: Sketch) -> Sketch:
    unit, facing = sketch.unit, ask_facing(form, preset=False)
    form.say(f"{unit.label} turns to face {form.answers[-1].text}.")
    sketch = going(form, sketch, Move(unit=unit.id, path=(unit.at,), facing=facing))
    sketch = ask_landing(form, sketch, landed=bool(unit.hull and unit.hull.landed))
    return sketch if shots.cannot_fire(sketch) else shots.ask_fire(form, sketch)


def _never_assaults(sketch: Sketch) -> str:
    unit = sketch.unit
    return first_of(
        (unit.vehicle, "is a vehicle"),
        (unit.team and not points.STEADY(Case(sketch.view, unit)), "is a weapons team"),
    ) or movement.stuck(sketch.view, unit)


def cannot_assault(sketch: Sketch, stride: Stride) -> str:
    """Return why a unit cannot assault with some kind of move, if it cannot."""
    if why := _never_assaults(sketch):
        return why
    hopes = any(assault.in_reach(stride)) or _nearing(sketch, stride)
    return "has no enemy in reach that it could assault" * (not hopes)


def _nearing(sketch: Sketch, stride: Stride) -> list[Unit]:
    """Return the enemies that may be in reach by the time that a planned charge is due."""
    view, unit = sketch.view, sketch.unit
    enemies = view.known_enemies(unit) if sketch.ahead and not unit.pace else []
    near = (enemy for enemy in enemies if unit.gap_to(enemy) <= stride.limit + 2 * RATE)
    return [enemy for enemy in near if not assault.objection(view, unit, enemy)]


def ask_assault(form: Form, sketch: Sketch, stride: Stride) -> Sketch:
    """Ask which enemy is assaulted. A plan may name one that has yet to come within reach."""
    view, unit, found = sketch.view, sketch.unit, form.once(_in_reach, stride)

    def note(enemy: Unit, way: Path | None) -> str:
        far = inches(paths.length(way)) if way else "If it comes within reach"
        return f"{far}: {matchup(view, unit, enemy)}"

    def refusal(enemy: Unit) -> Refused:
        why = assault.objection(view, unit, enemy) or "it is out of reach"
        return Refused(f"{unit.label} cannot assault {enemy.label}: {why}.", "Choose another.")

    ways: dict[str, tuple[Unit, Path | None]] = {enemy.id: (enemy, way) for enemy, way in found}
    ways |= {enemy.id: (enemy, None) for enemy in _nearing(sketch, stride) if enemy.id not in ways}
    options = [
        Option(e.id, e.label, (e, w), partial(note, e, w), e.names) for e, w in ways.values()
    ]
    if form.given("target") == shots.ANY:
        weaker = [each for each in found if assault.favoured(view, unit, each[0])]
        options += [Option(shots.ANY, "The nearest weaker enemy", each) for each in weaker[:1]]
    barred = (enemy for enemy in view.known_enemies(unit) if enemy.id not in ways)
    options += [Option(e.id, e.label, (e, None), "", e.names, partial(refusal, e)) for e in barred]
    question = Question("target", "Target", "Whom does it assault?")
    enemy, way = form.one(question, [*options, *shots.departed(view, unit)])
    told = f"assaults {enemy.label} ({matchup(view, unit, enemy)})"
    if way is None:
        form.say(f"If it can reach, {unit.label} {told}. Otherwise:")
        way = Stride(view, unit).toward(enemy.at) or (unit.at,)
        if len(way) == 1:
            form.say(f"{unit.label} stays where it is.")
        return going(form, sketch, Assault(unit=unit.id, target=enemy.id, path=way, pace=MOVE))
    sketch = going(form, sketch, Assault(unit=unit.id, target=enemy.id, path=way, pace=stride.pace))
    form.say(f"It {told}.")
    return sketch


def _in_reach(stride: Stride) -> list[tuple[Unit, Path]]:
    return list(assault.in_reach(stride))


def _exits(sketch: Sketch) -> Iterator[tuple[Edge, Path, str]]:
    """Yield each edge that a unit would score for leaving by, with the way there and the pace."""
    view, unit = sketch.view, sketch.unit
    goals = (goal for goal in view.objectives if isinstance(goal, Exit))
    for edge in dict.fromkeys(g.edge for g in goals if unit.side in victory.scorers(view, g)):
        slow = _cannot_rush(sketch) or points.CANNOT_CHOOSE(Choice(view, unit, "rush"))
        paces = (MOVE,) if slow else (MOVE, RUSH)
        ways = ((_stride(sketch, pace).to_edge(edge), pace) for pace in paces)
        yield from [(edge, way, pace) for way, pace in ways if way][:1]


def _ask_leave(form: Form, sketch: Sketch) -> Sketch:
    unit, options = (
        sketch.unit,
        [Option(way[0], way[0].capitalize(), way) for way in _exits(sketch)],
    )
    edge, way, pace = form.one(Question("edge", "Edge", "By which edge?"), options)
    sketch = going(form, sketch, Move(unit=unit.id, path=way, pace=pace))
    form.say(f"{unit.label} leaves by the {edge} edge.")
    return sketch.after(Leave(unit=unit.id, edge=edge))


ADVANCE = Action(
    "move-fire",
    "Move and fire",
    "and then it fires",
    _cannot_advance,
    lambda form, sketch: shots.ask_fire(form, ask_move(form, sketch, _stride(sketch))),
    ("advance", "engage"),
    pace=MOVE,
)
ASSAULT = Action(
    "assault",
    "Assault",
    "into contact",
    lambda sketch: cannot_assault(sketch, _stride(sketch, CHARGE)),
    lambda form, sketch: ask_assault(form, sketch, _stride(sketch, CHARGE)),
    ("charge",),
    pace=CHARGE,
)
MOVES = (
    Action(
        "rush",
        "Move Out",
        "at Standard speed",
        _cannot_rush,
        _ask_rush,
        ("run", "standard"),
        pace=RUSH,
    ),
    Action(
        "move",
        "Move",
        "with no fire",
        lambda sketch: cannot_go(sketch, _stride(sketch)),
        lambda form, sketch: ask_move(form, sketch, _stride(sketch)),
        ("walk", "cautious"),
        pace=MOVE,
    ),
    Action(
        "fire-move",
        "Fire, then move",
        "once it has fired",
        _cannot_shoot_and_go,
        _ask_fire_first,
        pace=MOVE,
    ),
    Action(
        "scoot",
        "Redeploy",
        "Anywhere on the table, with no fire",
        _cannot_scoot,
        lambda form, sketch: ask_move(form, sketch, movement.anywhere(sketch.view, sketch.unit)),
        ("warp",),
    ),
    Action(
        "turn",
        "Turn on the spot",
        "And fire, if it can",
        lambda s: movement.stuck(s.view, s.unit) if s.unit.vehicle else "has no facing",
        _ask_turn,
    ),
)
LEAVE = Action(
    "leave",
    "Leave the table",
    "For good",
    lambda s: movement.stuck(s.view, s.unit) or "has no exit in reach" * (not any(_exits(s))),
    _ask_leave,
)
