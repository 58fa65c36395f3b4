"""The actions that move a unit."""

from collections.abc import Iterator
from functools import partial

from campaign.kit import placing, victory
from campaign.kit.actions import ask_facing, first_of
from campaign.kit.destinations import Destinations
from campaign.kit.objectives import Exit
from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.menus.sketch import Action, Sketch
from campaign.systems.forge_of_war.rules import damage, melee, movement
from campaign.systems.forge_of_war.rules.aiming import Aim
from campaign.systems.forge_of_war.rules.movement import FLOOR, Stride
from campaign.systems.forge_of_war.steps.melee import Contact
from campaign.systems.forge_of_war.steps.moving import Leave, Move
from campaign.systems.forge_of_war.wording import storey, toll_in_words
from campaign.table import paths, places
from campaign.table.paths import SLACK, Path
from campaign.table.terrain import Edge
from campaign.text import inches


def going(form: Form, sketch: Sketch, move: Move, actions: int = 1) -> Sketch:
    """Say and draw a move, and return the sketch with it made."""
    view, unit, path = sketch.view, sketch.unit, move.path
    if far := paths.length(path):
        where = f"{places.describe(view.table, path[-1])} ({inches(far)})"
        toll = f", for {toll_in_words(move.toll)}" if move.toll else ""
        arrows = placing.trail(unit, path, planned=True)
        form.say(f"{unit.label} {move.verb} to {where}{toll}.", *arrows)
    if move.floor != (0 if far else unit.floor):
        form.say(f"{unit.label} climbs to {storey(move.floor)}.")
    after = movement.arrived(unit, path, move.floor, airborne=move.airborne)
    return sketch.after(move, actions=actions, unit=after)


def stuck(sketch: Sketch) -> str:
    """Return why a unit may make no move of any kind."""
    return first_of(
        ({"cover", "set-up"} & set(sketch.taken), "would undo that by moving"),
        (sketch.unit.aboard, "is aboard a vehicle"),
        (sketch.unit.immobilized, "is immobilized"),
    )


def _ask_stride(form: Form, sketch: Sketch, moves: int) -> Stride:
    view, unit = sketch.view, sketch.unit
    usual = view.stance(unit, "going")
    question = Question(
        "mode", "Rough ground", "How does it cross rough ground?", usual, preset=True
    )
    push = form.one(question, view.topics["going"].choices) == "push"
    return Stride(view, unit, moves, push=push)


def _ask_facing(form: Form, unit: Unit, *, preset: bool = True) -> float | None:
    return ask_facing(form, preset=preset) if unit.vehicle else None


def _cannot_move(sketch: Sketch) -> str:
    return stuck(sketch) or "has nowhere to go" * (not Stride(sketch.view, sketch.unit).can_move)


def ask_move(form: Form, sketch: Sketch, *, to_fire: bool = False) -> Sketch:
    """Ask for a move with all the actions that are left, or with one if it is then to fire."""
    most = 1 if to_fire else sketch.left
    unit, stride = sketch.unit, _ask_stride(form, sketch, most)

    def pace(path: Path) -> str:
        there = movement.arrived(unit, path)
        notes = [
            "both actions" * (stride.moves(path) > 1),
            toll_in_words(stride.toll(path)),
            "no shot" * (to_fire and not Aim(sketch.view.with_unit(there), there).targets()),
        ]
        return ", ".join(filter(None, notes))

    path, floor = Destinations(stride, unit.rate, pace).ask(form), 0
    if unit.infantry and (floors := sketch.view.ground.upper_floors(path[-1])):
        spare = int((stride.limit - stride.cost(path) + SLACK) // FLOOR)
        floor = _ask_floor(form, list(range(min(floors, spare) + 1)), preset=True)
    facing = _ask_facing(form, unit)
    move = Move(unit=unit.id, path=path, toll=stride.toll(path), floor=floor, facing=facing)
    return going(form, sketch, move, min(stride.moves(path, floor), most))


def _ask_floor(form: Form, floors: list[int], *, preset: bool) -> int:
    options = [Option(str(floor), storey(floor).capitalize(), floor) for floor in floors]
    return form.one(Question("floor", "Floor", "To which floor?", preset=preset), options)


def _floors(sketch: Sketch) -> list[int]:
    unit = sketch.unit
    top = sketch.view.ground.upper_floors(unit.at) if unit.infantry and unit.position else 0
    return [n for n in range(top, -1, -1) if 0 < FLOOR * abs(n - unit.floor) <= unit.rate]


def _ask_climb(form: Form, sketch: Sketch) -> Sketch:
    unit, floor = sketch.unit, _ask_floor(form, _floors(sketch), preset=False)
    return going(form, sketch, Move(unit=unit.id, path=(unit.at,), floor=floor))


def _ask_turn(form: Form, sketch: Sketch) -> Sketch:
    unit = sketch.unit
    move = Move(unit=unit.id, path=(unit.at,), facing=_ask_facing(form, unit, preset=False))
    form.say(f"{unit.label} turns to face {form.answers[-1].text}.")
    return sketch.after(move)


def _cannot_jump(sketch: Sketch) -> str:
    unit = sketch.unit
    objection = stuck(sketch) or first_of(
        (not unit.jump, "cannot jump"),
        ("jump" in sketch.taken, "can jump only once"),
        (unit.cautious, "is Cautious"),
    )
    return objection or "has nowhere to land" * (not movement.leap(sketch.view, unit).can_move)


def _ask_jump(form: Form, sketch: Sketch) -> Sketch:
    view, unit = sketch.view, sketch.unit

    def pace(path: Path) -> str:
        return "a hard landing" * bool(movement.landing(view, unit, path[-1]))

    path = Destinations(movement.leap(view, unit), pace=pace).ask(form)
    toll, facing = movement.landing(view, unit, path[-1]), _ask_facing(form, unit)
    return going(
        form,
        sketch,
        Move(unit=unit.id, path=path, verb="jumps", airborne=True, toll=toll, facing=facing),
    )


def charges(sketch: Sketch) -> Iterator[tuple[Unit, Path]]:
    """Yield each enemy that a unit could charge, the nearest first, and the way there."""
    view, unit = sketch.view, sketch.unit
    stride = Stride(view, unit, sketch.left, push=True)
    for enemy in sorted(view.enemies(unit), key=unit.range_to):
        if melee.can_harm(unit, enemy) and (way := stride.to_contact(enemy)):
            yield enemy, way


def _cannot_charge(sketch: Sketch) -> str:
    objection = stuck(sketch) or "has just disengaged" * ("disengage" in sketch.taken)
    return objection or "has no enemy in reach that it could harm" * (not any(charges(sketch)))


def _ask_charge(form: Form, sketch: Sketch) -> Sketch:
    view, unit = sketch.view, sketch.unit
    careful, forced = (Stride(view, unit, sketch.left, push=push) for push in (False, True))

    def note(enemy: Unit, way: Path) -> str:
        cover = melee.defences(view, unit.at, enemy)
        attack = melee.attack(unit, enemy, damage.arc(enemy, way[-1]), cover)
        first = "; it strikes first" * cover.strike_first(unit)
        push = "; must push through" * (careful.to_contact(enemy) is None)
        hits = f"about {attack.dice * attack.chance:.1f} hits"
        return f"{inches(paths.length(way))}: {hits}{first}{push}"

    options = [
        Option(enemy.id, enemy.label, (enemy, way), partial(note, enemy, way), enemy.names)
        for enemy, way in charges(sketch)
    ]
    enemy, way = form.one(Question("target", "Target", "Whom does it charge?"), options)
    stride = _ask_rush(form, careful, forced, enemy)
    way = stride.to_contact(enemy) or way
    contact = Contact(unit=unit.id, target=enemy.id, defences=melee.defences(view, unit.at, enemy))
    floor = min(enemy.floor, view.ground.upper_floors(way[-1]))
    move = Move(unit=unit.id, path=way, verb="charges", toll=stride.toll(way), floor=floor)
    sketch = going(form, sketch, move, sketch.left) if len(way) > 1 else sketch
    form.say(f"{unit.label} attacks {enemy.label}.")
    return sketch.after(contact, actions=sketch.left)


def _ask_rush(form: Form, careful: Stride, forced: Stride, enemy: Unit) -> Stride:
    """A charge pushes through only if it must. One that was planned not to is then refused."""
    slow = Refused("It could get there only by pushing through.", "Charge a nearer enemy.")
    reaches = careful.to_contact(enemy) is not None
    options = [Option("careful", "Go carefully", careful, barred=None if reaches else slow)]
    if not reaches or form.given("rush") == "push":
        options.append(Option("push", "Push through", forced))
    return form.one(
        Question("rush", "Rough ground", "How does it get there?", preset=True), options
    )


def exits(sketch: Sketch) -> Iterator[tuple[Edge, Path]]:
    """Yield each edge that a unit would score for leaving by and can reach, and the way there."""
    view, unit = sketch.view, sketch.unit
    goals = (g for g in view.objectives if isinstance(g, Exit))
    for edge in dict.fromkeys(g.edge for g in goals if unit.side in victory.scorers(view, g)):
        if way := Stride(view, unit, sketch.left).to_edge(edge):
            yield edge, way


def _ask_leave(form: Form, sketch: Sketch) -> Sketch:
    unit = sketch.unit
    options = [Option(edge, edge.capitalize(), (edge, way)) for edge, way in exits(sketch)]
    edge, way = form.one(Question("edge", "Edge", "By which edge?"), options)
    toll = Stride(sketch.view, unit, sketch.left).toll(way)
    sketch = going(form, sketch, Move(unit=unit.id, path=way, toll=toll), sketch.left)
    form.say(f"{unit.label} leaves by the {edge} edge.")
    return sketch.after(Leave(unit=unit.id, at=way[-1], edge=edge), actions=0)


MOVE = Action(
    "move", "Move", "One move, or two", _cannot_move, ask_move, ("run", "walk"), field="to"
)
JUMP = Action("jump", "Jump", 'Up to 12", over anything', _cannot_jump, _ask_jump, field="to")
CHARGE = Action(
    "charge", "Charge", "Move in, and fight", _cannot_charge, _ask_charge, field="target"
)
CLIMB = Action(
    "climb",
    "Climb",
    '3" a floor',
    lambda sketch: stuck(sketch) or "has no stairs to take" * (not _floors(sketch)),
    _ask_climb,
    field="to",
)
TURN = Action(
    "turn",
    "Turn",
    "Face another way",
    lambda sketch: stuck(sketch) or "has no facing" * (not sketch.unit.vehicle),
    _ask_turn,
    field="to",
)
LEAVE = Action(
    "leave",
    "Leave the table",
    "For good",
    lambda sketch: stuck(sketch) or "has no exit in reach" * (not any(exits(sketch))),
    _ask_leave,
)
