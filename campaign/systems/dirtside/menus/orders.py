"""What a unit can be told to do with its activation."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from campaign.kit import actions
from campaign.referee.menu import Form, Option
from campaign.refusal import Refused
from campaign.systems.dirtside.forces import CONFIDENCE, CONFIDENT
from campaign.systems.dirtside.menus import carrying, closing, moves, shots
from campaign.systems.dirtside.menus.sketch import Order, Sketch
from campaign.systems.dirtside.rules import aiming, withdrawal
from campaign.systems.dirtside.rules.sequence import WATCH
from campaign.systems.dirtside.steps.drills import Hold, Rally, Recover
from campaign.systems.dirtside.steps.watching import PopUp


@dataclass(frozen=True)
class Action(actions.Action[Sketch, None]):
    """One kind of order."""

    #: It is open to a unit that has panicked, or to one that must withdraw.
    panicked: bool = False
    compelled: bool = False

    def barred(self, sketch: Sketch, compelled: bool) -> Refused | None:
        unit = sketch.unit
        if unit.panicked != self.panicked:
            why = "has panicked, and must recover" if unit.panicked else "has not panicked"
        elif compelled and not (self.compelled or self.panicked):
            why = f"is {CONFIDENCE[unit.confidence]}, and must withdraw"
        else:
            why = self.objection(sketch)
        return actions.refusal(unit, why)


def _fire(form: Form, sketch: Sketch) -> None:
    moves.ask_sensors(form, sketch)
    sketch.steps += filter(None, [shots.ask_fire(form, sketch)])
    moves.ask_facing(form, sketch)


def _move_then_fire(form: Form, sketch: Sketch) -> None:
    moves.ask_move(form, sketch, firing=True)
    moves.ask_facing(form, sketch)
    moves.ask_sensors(form, sketch)
    if any(v.moved and w.mount == "fixed" for v in sketch.unit.vehicles for w in v.arms):
        form.say("Its fixed guns cannot fire once it has moved.")
    sketch.steps += filter(None, [shots.ask_fire(form, sketch)])


def _fire_then_move(form: Form, sketch: Sketch) -> None:
    """The move is asked for first, as its length bears on the shots."""
    moves.ask_sensors(form, sketch)
    before, start, said = sketch.branch(), len(sketch.steps), len(form.summary)
    intends = moves.ask_move(form, sketch, firing=True)
    moves.ask_facing(form, sketch)
    moving, form.summary[said:] = form.summary[said:], []
    sketch.steps[start:start] = filter(None, [shots.ask_fire(form, before, intends)])
    form.summary += moving


def _move(form: Form, sketch: Sketch) -> None:
    moves.ask_move(form, sketch, firing=False)
    moves.ask_facing(form, sketch, idle=True)
    moves.ask_sensors(form, sketch)


def _hold(form: Form, sketch: Sketch) -> None:
    sketch.steps.append(Hold(unit=sketch.unit.id))
    form.say(f"{sketch.unit.label} stays put.")
    moves.ask_hover(form, sketch)
    moves.ask_facing(form, sketch, idle=True)
    moves.ask_sensors(form, sketch)


def _pop_up(form: Form, sketch: Sketch) -> None:
    sketch.unit.popped_up = True
    form.say(f"{sketch.unit.label} pops up.")
    sketch.steps += [PopUp(unit=sketch.unit.id), *filter(None, [shots.ask_fire(form, sketch)])]


def _cannot_pop_up(sketch: Sketch) -> str:
    if sketch.unit.altitude != "low":
        return "is not a VTOL flying low"
    aloft = sketch.branch()
    aloft.unit.popped_up = True
    return shots.cannot_fire(aloft, now=True)


def _rally(form: Form, sketch: Sketch) -> None:
    unit, commander = sketch.unit, sketch.view.commander(sketch.unit.side)
    assert commander is not None
    sketch.steps.append(Rally(unit=unit.id))
    form.say(f"{unit.label} rallies on a roll of over {unit.leadership + commander.leadership}.")


def _cannot_rally(sketch: Sketch) -> str:
    if sketch.unit.confidence == CONFIDENT:
        return "is Confident already"
    return "" if sketch.view.commander(sketch.unit.side) else "has no command unit to rally it"


def _recover(form: Form, sketch: Sketch) -> None:
    sketch.steps.append(Recover(unit=sketch.unit.id))
    form.say(f"{sketch.unit.label} gets over its panic.")


def _watch(form: Form, sketch: Sketch) -> None:
    form.say(f"{sketch.unit.label} keeps watch for opportunity fire, or else fires last.")


def _cannot_watch(sketch: Sketch) -> str:
    if not sketch.planning:
        return "keeps watch for as long as you do not activate it"
    if why := aiming.silenced(sketch.battle.unit(sketch.unit.id)):
        return f"{why}, so cannot fire until it is activated"
    return shots.cannot_fire(sketch, now=False)


def _cannot_do_both(sketch: Sketch, *, now: bool) -> str:
    return shots.cannot_fire(sketch, now=now) or moves.cannot_move(sketch)


ACTIONS = (
    Action("recover", "Recover from panic", "", lambda sketch: "", _recover, panicked=True),
    Action(
        "withdraw",
        "Withdraw",
        "To cover if Broken, or to its baseline if Routed",
        lambda sketch: (
            "" if withdrawal.compelled(sketch.view, sketch.unit) else "need not withdraw"
        ),
        closing.ask_withdrawal,
        compelled=True,
    ),
    Action(
        "move-fire",
        "Move, then fire",
        "Guns hit less often after over half a move",
        partial(_cannot_do_both, now=False),
        _move_then_fire,
    ),
    Action("fire", "Fire", "From where it is", partial(shots.cannot_fire, now=True), _fire),
    Action(
        "move",
        "Move",
        "No fire, but twice as fast on roads and other Easy going",
        partial(moves.cannot_move, travelling=True),
        _move,
    ),
    Action(
        "fire-move",
        "Fire, then move",
        "Guns hit less often if over half a move follows",
        partial(_cannot_do_both, now=True),
        _fire_then_move,
    ),
    Action(
        "assault",
        "Close assault",
        "A test, and then a double move",
        closing.cannot_assault,
        closing.ask_assault,
    ),
    Action("unload", "Dismount", "Half a move", carrying.cannot_unload, carrying.ask_unload),
    Action("load", "Mount up", "Half a move", carrying.cannot_load, carrying.ask_load),
    Action("pop-up", "Pop up and fire", "Over any cover", _cannot_pop_up, _pop_up),
    Action(WATCH, "Keep watch", "To fire on an enemy as it moves", _cannot_watch, _watch),
    Action(
        "rally",
        "Rally",
        "A test, to regain a level of confidence",
        _cannot_rally,
        _rally,
        compelled=True,
    ),
    Action("regroup", "Regroup", "Join another unit", closing.cannot_regroup, closing.ask_regroup),
    Action("hold", "Stay put", "It may turn on the spot", lambda sketch: "", _hold),
)
#: The action that is meant when none is typed, by whether a place is, and whether a target is.
_MEANT = {(True, True): "move-fire", (True, False): "move", (False, True): "fire"}


def action_options(sketch: Sketch, keys: Sequence[str] | None = None) -> list[Option[Action]]:
    """Return the actions, or some of them, each barred if the unit cannot take it."""
    start, compelled = sketch.branch(), withdrawal.compelled(sketch.view, sketch.unit)
    return [
        Option(a.key, a.label, a, a.note, barred=partial(a.barred, start, compelled))
        for a in ACTIONS
        if keys is None or a.key in keys
    ]


def ask_order(form: Form, sketch: Sketch) -> Order:
    """Ask what a unit does with its activation, and return the steps."""
    options = form.once(action_options, sketch)
    meant = _MEANT.get((bool(form.given("to")), bool(form.given("target"))))
    if not form.given("action") and any(o.key == meant and not o.barred for o in options):
        form.imply("action", meant or "")
    form.one(actions.WHAT, options).ask(form, sketch)
    return sketch.steps
