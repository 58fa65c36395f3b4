"""A unit's whole order: both of its actions are declared before it rolls."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from campaign.kit.actions import WHAT, imply_action, refusal
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Ask, Step
from campaign.refusal import Refused
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.menus import drills, moves, shots, transport
from campaign.systems.forge_of_war.menus.sketch import ACTIONS, Action, Sketch
from campaign.systems.forge_of_war.rules import command, movement
from campaign.systems.forge_of_war.rules.aiming import Aim
from campaign.systems.forge_of_war.rules.values import chance_to_pass
from campaign.systems.forge_of_war.steps.drills import ask_hide
from campaign.systems.forge_of_war.steps.firing import Fire
from campaign.systems.forge_of_war.steps.melee import Contact, ask_foe, round_of
from campaign.systems.forge_of_war.steps.moving import Leave, Move
from campaign.systems.forge_of_war.steps.transport import Board, ask_door
from campaign.systems.forge_of_war.wording import prospect
from campaign.table.grid import Point

#: The actions, in the order that they are offered.
_SINGLE = (
    *(shots.FIRE, transport.UNLOAD, moves.LEAVE, moves.CHARGE, moves.MOVE, moves.JUMP),
    *(drills.SET_UP, drills.COVER, transport.BOARD, moves.CLIMB, moves.TURN),
    *(drills.GO_CAUTIOUS, drills.STAND, drills.DISMOUNT, drills.MOUNT),
)
_ROLLS_TO = {"rally": "rally", "disengage": "disengage", "bail": "bail out"}
_THEN = Question("then", "Second action", "And then?", "nothing", preset=True)


@dataclass(frozen=True)
class Order:
    """What a unit will try, and the steps that follow if it succeeds."""

    kind: Literal["act", "hold", "rally", "fight", "disengage", "bail"]
    steps: Sequence[Step[Battle] | Ask[Battle, Any]] = ()
    #: Where it gets out, if it is bailing out.
    door: Point | None = None


def _take(action: Action, form: Form, sketch: Sketch) -> Sketch:
    after = action.ask(form, sketch)
    return replace(after, taken=(*after.taken, action.key))


def _cannot_advance(sketch: Sketch) -> str:
    packed = replace(sketch, unit=sketch.unit.model_copy(update={"deployed": False}))
    return shots.cannot_fire(packed) or moves.MOVE.objection(sketch)


def _cannot_open_up(sketch: Sketch) -> str:
    ready = replace(sketch, unit=sketch.unit.model_copy(update={"deployed": True}))
    return drills.SET_UP.objection(sketch) or shots.cannot_fire(ready)


#: The usual pairs of actions, which save a tap.
_PAIRS = (
    Action(
        "move-fire",
        "Move and fire",
        "One move, and fire at a penalty",
        _cannot_advance,
        lambda form, sketch: shots.ask_fire(form, moves.ask_move(form, sketch, to_fire=True)),
        aliases=("advance",),
    ),
    Action(
        "set-up-fire",
        "Set up and fire",
        "With its heavy weapons too",
        _cannot_open_up,
        lambda form, sketch: shots.ask_fire(form, drills.SET_UP.ask(form, sketch)),
    ),
)


def _barred(objection: Callable[[Sketch], str], sketch: Sketch) -> Refused | None:
    return refusal(sketch.unit, objection(sketch))


def _option(action: Action, sketch: Sketch) -> Option[Action]:
    barred = partial(_barred, action.objection, sketch)
    return Option(action.key, action.label, action, action.note, action.aliases, barred)


def _cannot_rally(sketch: Sketch) -> str:
    return "has no markers that it could remove" * (not command.removable(sketch.unit))


def ask_order(form: Form, view: Battle, unit: Unit, *, ahead: bool = False) -> Order:
    """Ask what a unit will try, and say what it must roll."""
    if view.foes(unit):
        order = _ask_in_melee(form, view, unit)
    else:
        order = _ask_actions(form, Sketch(view, unit, ahead))
    if order.kind == "fight" and not unit.shattered:
        return order
    around = command.situation(view, unit)
    needs = (command.rally if order.kind == "rally" else command.activation)(unit, around)
    chance = max(chance_to_pass(needs), 0.1 * (order.kind == "rally"))
    what = _ROLLS_TO.get(order.kind, "activate")
    form.say(
        f"{chance:.0%} to {what}." if ahead else f"To {what} it must roll {needs}: {chance:.0%}."
    )
    return order


def _ask_actions(form: Form, sketch: Sketch) -> Order:
    view, unit = sketch.view, sketch.unit
    if not form.given("then"):
        imply_action(form)
    options: list[Option[Action | str]] = []
    if view.trapped(unit):
        options.append(Option("bail", "Bail out", "bail", "And do nothing else", ("unload",)))
    else:
        options += [_option(action, sketch) for action in (_SINGLE[0], *_PAIRS, *_SINGLE[1:])]
    barred = partial(_barred, _cannot_rally, sketch)
    rally = Option("rally", "Rally", "rally", "Shed D-markers, and do nothing else", barred=barred)
    options.insert(0 if unit.markers > 1 else min(3, len(options)), rally)
    stays = "Stay as it is" + ", or hide" * (view.takes_stances(unit) and not unit.aboard)
    options.append(Option("hold", "Hold", "hold", stays, ("wait",)))
    chosen = form.one(WHAT, options)
    if chosen == "rally":
        form.say(f"{unit.label} tries to rally.")
        return Order("rally")
    if chosen == "bail":
        form.say(f"{unit.label} tries to bail out.")
        return Order("bail", door=ask_door(form, view, unit))
    if isinstance(chosen, str):
        form.say(f"{unit.label} holds.")
        return Order("hold", _ask_stance(form, sketch).steps)
    return Order("act", _ask_the_rest(form, _take(chosen, form, sketch), chosen.field).steps)


def _ask_the_rest(form: Form, sketch: Sketch, field: str) -> Sketch:
    """Ask for any second action, and then whether the unit ends up Hiding."""
    if 0 < sketch.left < ACTIONS:
        options: list[Option[Action | None]] = [Option("nothing", "Nothing more", None)]
        options += [_option(action, sketch) for action in _SINGLE]
        if second := form.one(_THEN, options):
            with form.group("then", "Then") if field and second.field == field else nullcontext():
                sketch = _with_its_moves_counted(form, sketch, _take(second, form, sketch))
    ends = isinstance(sketch.steps[-1], Contact | Board | Leave)
    fires = "cover" in sketch.taken or any(isinstance(step, Fire) for step in sketch.steps)
    return sketch if ends or fires else _ask_stance(form, sketch)


def _with_its_moves_counted(form: Form, before: Sketch, after: Sketch) -> Sketch:
    """Fire suffers for a move that is made after it, too."""
    fire, moving = before.steps[-1], after.unit.moved - before.unit.moved
    if not (isinstance(fire, Fire) and moving):
        return after
    fire = fire.model_copy(update={"moving": moving})
    weaker = fire.shots(Aim(before.view, before.unit, moving))
    form.say(f"Moving spoils its aim ({prospect(before.view, weaker)}).")
    return replace(after, steps=(fire, *after.steps[1:]))


def _ask_stance(form: Form, sketch: Sketch) -> Sketch:
    unit = sketch.unit
    if unit.aboard or not sketch.view.takes_stances(unit):
        return sketch
    hides = ask_hide(form, sketch.view, "yes" if unit.hiding else "no")
    if hides == unit.hiding:
        return sketch
    return drills.perform("hide" if hides else "rise", form, sketch, actions=0)


def _ask_in_melee(form: Form, view: Battle, unit: Unit) -> Order:
    way = form.once(movement.homeward, view, unit, view.foes(unit)[0])
    cornered = None if way else Refused(f"{unit.label} has no way out.", "Fight on.")
    options = [
        Option("fight", "Fight on", True, "Another round, for both sides"),
        Option("disengage", "Disengage", False, "A marker if it fails", barred=cornered),
    ]
    usual = view.stance(unit, "melee") if way else "fight"
    if form.one(replace(WHAT, default=usual), options) or not way:
        foe = ask_foe(form, view, unit)
        form.say(f"{unit.label} fights on against {foe.label}.")
        return Order("fight", [round_of(unit, foe)])
    sketch = Sketch(view, unit.model_copy(update={"engaged": ()}), taken=("disengage",))
    toll = movement.Stride(view, unit).toll(way)
    sketch = moves.going(form, sketch, Move(unit=unit.id, path=way, verb="breaks off", toll=toll))
    return Order("disengage", _ask_the_rest(form, sketch, "").steps)
