"""The action of calling for artillery or aircraft."""

import math
from collections.abc import Sequence
from functools import partial

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Action, Errand
from campaign.systems.tomorrows_war.pickers import targets
from campaign.systems.tomorrows_war.pickers.places import Planner
from campaign.systems.tomorrows_war.procedures import moving
from campaign.systems.tomorrows_war.rules import net, requests, sight, speed
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.steps.choice import Choice, Situation, declare
from campaign.systems.tomorrows_war.steps.drills import Drill
from campaign.systems.tomorrows_war.support import Strike, Support
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.text import listed, quoted, strong

_SUPPORT = Question("support", "Support", "What does it call for?")
_SHELLS = Question("shells", "Shells", "With what?", preset=True)
_CLOSE = Question(
    "close", "Near friends", 'Does it fire on enemies within 4" of friends?', preset=True
)
_RUN = Question("run", "Run", "Along what line?", preset=True)
_MORE = Question("also", "Other targets", "Which others does it strike?", NONE, preset=True)
_FIRES = Question("fires", "Also fires at", "Does it fire as well?", NONE, preset=True)
_MOVES = Question("moves", "Moves", "Does it move first?", preset=True)
#: The most targets of an interface strike that is flown on a Grid.
_ON_ONE_RUN = 3
_NO_YES = (Option("no", "No", False), Option("yes", "Yes", True))


def _on_call(now: Situation) -> list[Option[int]]:
    view, unit = now.view, now.unit

    def barred(support: Support) -> Refused | None:
        why = requests.cannot_call(view, unit, support)
        if not (why or _targets(now, support) or _smokes(support)):
            why = f"{unit.label} has no target for {support.name}"
        return Refused(f"{why}.", "Choose another action.") if why else None

    def note(support: Support) -> str:
        bonus = sum(
            r.dice for r in requests.modifiers(unit, support, linked=bool(net.link(view, unit)))
        )
        return f"{wording.blast(support)}; asked for at {bonus:+d}"

    return [
        Option(
            support.name, support.name, index, partial(note, support), (), partial(barred, support)
        )
        for index, support in enumerate(view.sides[unit.side].backing.support)
    ]


def _targets(now: Situation, support: Support) -> list[Option[Unit]]:
    view, unit = now.view, now.unit
    enemies = sorted(view.fighting(1 - unit.side), key=unit.range_to)
    return [
        Option(
            enemy.id, enemy.label, enemy, f"At {places.describe(view.table, enemy.at)}", enemy.names
        )
        for enemy in enemies
        if requests.can_direct(view, unit, support, enemy)
    ]


def _smokes(support: Support) -> bool:
    return not support.flies


def _no_calling(now: Situation) -> Refused | None:
    options = _on_call(now)
    if not options:
        return now.unless(False, "has nothing on call")
    return options[0].barred if all(option.barred for option in options) else None


def _call(form: Form, now: Situation) -> Step:
    view, unit = now.view, now.unit
    index = form.one(_SUPPORT, _on_call(now))
    support = view.sides[unit.side].backing.support[index]
    found = _targets(now, support)
    shells = [Option("explosive", "High explosive", False)] * bool(found) + [
        Option("smoke", "Smoke", True)
    ] * _smokes(support)
    smoke = form.one(_SHELLS, shells)
    strike = Strike(support=index, caller=unit.id, points=(), smoke=smoke)
    strike = (
        _ask_smoke(form, now, strike) if smoke else _ask_targets(form, now, support, strike, found)
    )
    where = listed(places.describe(view.table, point) for point in strike.points)
    told = f"calls for {'smoke from ' * smoke}{support.name} on {where}"
    form.say(
        f"{unit.label} {told}.",
        *(Arrow(kind="fire", side=unit.side, points=(unit.at, p)) for p in strike.points),
    )
    caught = [
        u
        for p in strike.points
        for u in requests.caught(view, unit.side, support, strike, p)
        if not smoke
    ]
    if friends := [u.label for u in caught if u.side == unit.side]:
        form.say(f"{strong('Danger Close')}: it may fall on {listed(dict.fromkeys(friends))}.")
    if unit.hidden:
        return Drill(unit=unit.id, drill="call", strike=strike)
    action = Action(
        unit=unit.id, path=(unit.at,), does=Errand(kind="call", told=told, strike=strike)
    )
    return declare(form, now, _ask_the_rest(form, now, support, action))


def _ask_targets(
    form: Form, now: Situation, support: Support, strike: Strike, found: Sequence[Option[Unit]]
) -> Strike:
    first = form.one(Question("target", "Target", "On whom?"), found)
    chosen, update = [first], dict[str, object]()
    if support.mission == "interface" and net.link(now.view, now.unit):
        chosen += form.several(
            _MORE, [o for o in found if o.value is not first], most=_ON_ONE_RUN - 1
        )
    if support.mission == "strafe":
        lines = list(grid.COMPASS.items())[:4]
        options = [Option(name, f"{name.capitalize()} and back", float(way)) for name, way in lines]
        options.sort(
            key=lambda o: (
                -_swept(now, support, strike.model_copy(update={"bearing": o.value}), first)
            )
        )
        update["bearing"] = form.one(_RUN, options)
    if support.mission in ("strafe", "pylon"):
        update["danger_close"] = form.one(_CLOSE, _NO_YES)
    return strike.model_copy(update=update | {"points": tuple(enemy.at for enemy in chosen)})


def _swept(now: Situation, support: Support, strike: Strike, target: Unit) -> int:
    return len(requests.caught(now.view, now.unit.side, support, strike, target.at))


def _ask_smoke(form: Form, now: Situation, strike: Strike) -> Strike:
    view, unit = now.view, now.unit

    def read(text: str) -> Option[Point]:
        at = places.read(text, view.table, unit.at, view.table.area, view.front(unit.side))[-1]
        if not (
            view.table.holds(at)
            and (net.link(view, unit) or sight.sees_points(view.ground, unit, at)[0])
        ):
            raise Refused(
                f"{unit.label} cannot see {quoted(text)}.", "Choose a place in its sight."
            )
        return Option(text, places.describe(view.table, at), at)

    seen = (
        u
        for u in sorted(view.on_table, key=unit.range_to)
        if u.id == unit.id or sight.sees(view.ground, unit, u)
    )
    options = [Option(f"on {u.id}", f"On {u.label}", u.at) for u in seen]
    at = form.place(
        Question("to", "Place", "Where?"), options, read, "a square (M14) or a feature (Mill)"
    )
    return strike.model_copy(update={"points": (at,)})


def _ask_the_rest(form: Form, now: Situation, support: Support, action: Action) -> Action:
    """Ask for what a caller may do besides: fire, and for an aircraft move as its gear allows."""
    view, unit = now.view, now.unit
    limit = (0, now.reach.tactical, math.inf)[unit.tech.sensors - 1] if support.flies else 0
    if limit and not now.stuck and form.one(_MOVES, _NO_YES):
        path = (
            Planner(Reach(view, unit, limit)).ask(form, Question("to", "Place", "Where to?")).path
        )
        form.say(f"It {wording.moves(view, unit, path)}.", *wording.plan(unit, path))
        return action.model_copy(update={"path": path, "faces": moving.face(view, unit, path)})
    wears = () if support.flies or unit.hull else ("on-the-radio",)
    busy = speed.going(unit, *wears)
    options: list[Option[Unit | None]] = [targets.HOLD_FIRE, *targets.targets(view, busy)]
    target = form.one(_FIRES, options)
    volley = target and targets.ask_volley(form, view, busy, target)
    return action.model_copy(update={"volley": volley, "wears": wears})


CALL = Choice(
    "call",
    "Call for support",
    "Artillery or aircraft",
    _no_calling,
    _call,
    ("artillery", "air strike"),
)
