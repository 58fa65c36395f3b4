"""The orders of a unit that is in hiding, or that is to hide; and the Intruder who traces one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, Literal

from campaign.kit import placing
from campaign.kit.actions import first_of
from campaign.kit.tactics import Candidate
from campaign.referee.menu import ASK, Form, Option, Question
from campaign.referee.step import Play
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Choice, Journey, Setting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.menus.routes import Route
from campaign.systems.fast_and_dirty.menus.sketch import Action, Asking, Sketch
from campaign.systems.fast_and_dirty.orders import Deed
from campaign.systems.fast_and_dirty.rules import movement
from campaign.systems.fast_and_dirty.rules.movement import Stride
from campaign.systems.fast_and_dirty.special import hiding, lurking, mines
from campaign.systems.fast_and_dirty.special.lurking import MARKERS, Creep, Emerge, Hide
from campaign.systems.fast_and_dirty.steps import testing
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.table import places
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.text import listed, quoted

_CREEP, _STAY, _INTRUDER = "creep", "stay", "Intruder"
#: In inches: a marker's move, and how far it may end from another.
_MOVE, _APART = 6, 12
#: The actions that a unit can take without showing itself.
_UNSEEN = (_CREEP, "hold", "watch")
_FAILED = (
    Option("move", "Make the first move, and fire", True),
    Option("stay", "Stay put, and fire", False),
)


class _Way(Route):
    """The places open to a marker, which may also stay where it is."""

    @cached_property
    def named(self) -> list[tuple[str, Path]]:
        return [*Route(self.reach).named, ("Where it is", (self.unit.at,))]


def _stride(view: Battle, unit: Unit, start: Point) -> Stride:
    return Stride(view, unit.imagined(start), _CREEP, _MOVE)


def _alongside(stride: Stride, ends: Sequence[Point]) -> Path:
    view, unit = stride.battle, stride.unit
    spots = lurking.spots_near(view, unit, unit.at, ends)
    near = (at for at in spots if any(math.dist(at, end) <= _APART for end in ends))
    ways = ((at,) if at == unit.at else stride.path(at) for at in near)
    return next(filter(None, ways), None) or stride.toward(ends[0]) or (unit.at,)


def _ask_follower(form: Form, stride: Stride, name: str, ends: Sequence[Point]) -> Path:
    def too_far(text: str, way: Path) -> Refused | None:
        near = any(math.dist(way[-1], end) <= _APART + SLACK for end in ends)
        cause = f'{quoted(text)} is over {_APART}" from the other markers.'
        return None if near else Refused(cause, "Keep it nearer.")

    def read(text: str) -> Option[Path]:
        option = Route(stride).typed(text)
        if refusal := too_far(text, option.value):
            raise refusal
        return option

    still = (stride.unit.at,)
    options = [
        Option("alongside", "Near the first", form.once(_alongside, stride, ends)),
        Option(_STAY, "Where it is", still, "", (), too_far("Where it is", still)),
    ]
    question = Question(name.lower().replace(" ", "-"), name, "Where does it go?", preset=True)
    return form.place(question, options, read, places.HOW_TO_TYPE)


def _ask_ways(form: Form, sketch: Sketch, starts: dict[str, Point]) -> list[Path]:
    """Ask where the first of some markers goes. The rest keep near it, unless told otherwise."""
    view, unit = sketch.view, sketch.unit
    (_, first), *rest = starts.items()
    ways = [_Way(_stride(view, unit, first)).ask(form)]
    for name, start in rest:
        ways.append(
            _ask_follower(form, _stride(view, unit, start), name, [way[-1] for way in ways])
        )
    arrows = [arrow for way in ways[::-1] for arrow in placing.trail(unit, way, planned=True)]
    where = listed(places.describe(view.table, way[-1]) for way in ways)
    form.say(f"The markers of {unit.label} go to {where}.", *arrows)
    if any(hiding.exposed(view, unit.side, way[-1]) for way in ways):
        form.say("The enemy will see at least one of them there.")
    return ways


def _ask_hide(form: Form, sketch: Sketch) -> Sketch:
    unit = sketch.unit
    form.say(f"{unit.label} tries to hide.")
    ways = _ask_ways(form, sketch, {f"Marker {n + 1}": unit.at for n in range(MARKERS)})
    moves = form.one(Question("unhidden", "If it fails", "What if it fails?", preset=True), _FAILED)
    form.say(
        f"If it fails, it {'makes the first move openly' if moves else 'stays put'} and fires."
    )
    return sketch.after(Hide(unit=unit.id, ways=tuple(ways), moves=moves))


def _ask_creep(form: Form, sketch: Sketch) -> Sketch:
    markers = hiding.markers_of(sketch.view, sketch.unit)
    ways = _ask_ways(form, sketch, {f"Marker {marker.label}": marker.at for marker in markers})
    moves = {marker.label: way for marker, way in zip(markers, ways, strict=True)}
    return sketch.after(Creep(unit=sketch.unit.id, ways=moves))


def _ask_marker(asking: Asking, sketch: Sketch) -> Sketch:
    """An order that a unit cannot follow unseen brings it out at its first marker."""
    view, unit, form = sketch.view, sketch.unit, asking.form
    if not (markers := hiding.markers_of(view, unit) if unit.hidden else []):
        return sketch
    options = [Option(_STAY, "Stay in hiding", markers[0])]
    options += [
        Option(m.label, f"Come out at {m.label}", m, places.describe(view.table, m.at))
        for m in markers
    ]
    action = form.given("action")
    known = action not in (None, ASK)
    usual = markers[0].label if known and action not in _UNSEEN else _STAY
    marker = form.one(Question("marker", "Hiding", "Does it show itself?", usual, known), options)
    if form.answers[-1].text == _STAY:
        return sketch
    form.say(f"{unit.label} comes out at {places.describe(view.table, marker.at)}.")
    out = sketch.after(position=marker.at, hidden=False, moods=(*unit.moods, "emerging"))
    return replace(out, steps=(Emerge(unit=unit.id, marker=marker.label), *out.steps))


def _expect(asking: Asking, sketch: Sketch) -> Sketch:
    """A unit can be told to fire at whatever it is about to detect."""
    view, unit = sketch.view, sketch.unit
    alert = unit.position and view.has(unit, hiding.DETECTION) and hiding.detected(view, unit)
    return replace(sketch, expectant=True) if alert else sketch


def _kept_in(choice: Choice) -> bool:
    return choice.unit.hidden and choice.action not in _UNSEEN


def _cannot_creep(sketch: Sketch) -> str:
    return "is not in hiding" * (not sketch.unit.hidden) or movement.stuck(sketch.view, sketch.unit)


def _cannot_hide(sketch: Sketch) -> str:
    view, unit = sketch.view, sketch.unit
    emerging = "has just come out" * ("emerging" in unit.moods)
    return emerging or lurking.cannot_hide(view, unit) or movement.stuck(view, unit)


def _mined(journey: Journey) -> bool:
    return journey.pace == _CREEP and any(mines.met(journey.battle, journey.unit, journey.path))


class Trace(Deed):
    """An Intruder tries to turn over a marker. On a 1 he is shut out for good."""

    kind: Literal["trace"] = "trace"
    bold: ClassVar[bool] = True

    marker: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.able(self.unit)
        marker = next((m for m in battle.hidden_markers if m.label == self.marker), None)
        if not (unit and marker):
            return
        test, owner = testing.roll(play, unit, "intrusion"), battle.able(marker.unit)
        found = test.successes and not (owner and battle.has(owner, "Primitive"))
        result = (
            "is shut out for good"
            if 1 in test.faces
            else f"traces marker {marker.label}"
            if found
            else "learns nothing"
        )
        testing.tell(play, unit, "intrusion", test, result)
        if 1 in test.faces:
            unit.use(_INTRUDER)
        elif found:
            marker.found = True
            points.LOOK_ROUND(play, Setting(battle))


def _traceable(sketch: Sketch) -> list[Option[str]]:
    view, unit = sketch.view, sketch.unit
    markers = sorted(
        (m for m in view.hidden_markers if m.side != unit.side),
        key=lambda m: math.dist(m.at, unit.at),
    )
    return [
        Option(m.label, f"Marker {m.label}", m.label, places.describe(view.table, m.at))
        for m in markers
    ]


def _cannot_trace(sketch: Sketch) -> str:
    return first_of(
        (_INTRUDER in sketch.unit.used, "has been shut out"),
        (not _traceable(sketch), "has no enemy marker to trace"),
    )


def _ask_trace(form: Form, sketch: Sketch) -> Sketch:
    unit = sketch.unit
    label = form.one(Question("trace", "Marker", "Which marker?"), _traceable(sketch))
    form.say(f"The Intruder of {unit.label} tries to trace marker {label}.")
    traced = sketch.after(Trace(unit=unit.id, marker=label), busy=unit.busy + 1)
    return replace(traced, expectant=True)


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    """A unit stays in hiding until it has a shot, or until the objectives are about to count."""
    view, unit = prospect.battle, prospect.unit
    if not unit.position:
        return
    if view.has(unit, _INTRUDER) and view.hidden_markers:
        yield Candidate(
            prospect.standing(unit) + 0.4 + max(0, prospect.best_shot(unit)[0]), {"action": "trace"}
        )
    for marker in hiding.markers_of(view, unit) if unit.hidden else ():
        there = unit.but(position=marker.at, hidden=False)
        harm, shot = prospect.best_shot(there)
        worth = prospect.standing(there) + harm + 0.1
        yield Candidate(worth, {"marker": marker.label, "action": "fire", **shot})
    early = view.turn < view.turns - 1
    if (
        early
        and not view.enemy_within(unit, _APART)
        and (unit.hidden or not lurking.cannot_hide(view, unit))
    ):
        action = _CREEP if unit.hidden else "hide"
        for move in prospect.moves(action, _stride(view, unit, unit.at), fires=False):
            yield Candidate(move.worth + 0.3, move.draft)
        if unit.hidden:
            yield Candidate(prospect.standing(unit) + 0.5, {"action": "hold"})


_HIDE = Action("hide", "Hide", "It becomes three markers", _cannot_hide, _ask_hide)
_MOVE_MARKERS = Action(
    _CREEP,
    "Move its markers",
    f'Each goes up to {_MOVE}"',
    _cannot_creep,
    _ask_creep,
)
_TRACE = Action("trace", "Trace a marker", "It takes the Intruder", _cannot_trace, _ask_trace)
RULES = (
    rule(
        "Hidden movement",
        points.PRELUDE.change(_ask_marker),
        points.PRELUDE.change(_expect),
        points.ACTIONS.has(_MOVE_MARKERS, _HIDE),
        points.DUTIES.gives(lambda case: [_TRACE] * case.battle.has(case.unit, _INTRUDER)),
        points.CANNOT_CHOOSE.holds(_kept_in, "must come out of hiding for that"),
        points.CANNOT_GO.holds(_mined, "cannot take a marker toward a minefield"),
        points.IDEAS.gives(_ideas),
        when=lambda battle: battle.options.hiding,
    ),
)
