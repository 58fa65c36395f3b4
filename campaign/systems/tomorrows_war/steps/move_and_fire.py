"""The commonest actions: moving, firing, and both in either order."""

import math

from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Action
from campaign.systems.tomorrows_war.pickers import targets
from campaign.systems.tomorrows_war.pickers.places import Planner
from campaign.systems.tomorrows_war.rules import speed, standing
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.steps import facing
from campaign.systems.tomorrows_war.steps.choice import Choice, Situation, declare
from campaign.table.grid import Point
from campaign.text import inches

_TO = Question("to", "Place", "Where to?")
_MANNER = Question("manner", "How", "How does it move?", preset=True)


def _go(form: Form, now: Situation, *, tactical: bool = False) -> Action:
    """Ask for a move: how the unit goes, where to, and which way a hull ends up facing."""
    view = now.view
    manners = [
        Option(m, marks.MARKS[m].name, (m,), marks.MARKS[m].text) for m in speed.manners(now.unit)
    ]
    grounded: list[Option[tuple[str, ...]]] = [Option("ground", "On the ground", ())]
    wears = form.one(_MANNER, [*grounded * now.reach.can_move, *manners]) if manners else ()
    unit = speed.going(now.unit, *wears)
    limit = speed.speeds(unit).tactical if tactical else math.inf
    reach = Reach(view, unit, limit) if wears or limit < now.reach.limit else now.reach
    place = form.once(Planner, reach).ask(form, _TO)
    text = f"{unit.label} {wording.moves(view, unit, place.path)}: {place.prospects}."
    form.say(text, *wording.plan(unit, place.path))
    faces = facing.ask_facing(form, view, unit, place.path) if unit.hull else None
    return Action(unit=unit.id, path=place.path, wears=wears, faces=faces)


def _under_way(now: Situation, action: Action, at: Point) -> Unit:
    """Return a unit as it will be at some point of a move."""
    unit = speed.going(now.unit, *action.wears)
    there = unit.imagined(at, moved=True, rapid=speed.hurries(unit, action.path))
    turned = action.faces is not None and at != unit.at
    return there.model_copy(update={"facing": action.faces}) if turned else there


def _how_far(now: Situation) -> str:
    tactical, limit = now.reach.tactical, now.reach.limit
    return f"Up to {inches(tactical)}" + f", or a Rapid move of {inches(limit)}" * (
        limit > tactical
    )


def _cost_of_moving(now: Situation) -> str:
    runs = now.reach.limit > now.reach.tactical
    return "Running costs a Firepower die" if runs else _how_far(now)


def _move(form: Form, now: Situation) -> Step:
    return declare(form, now, _go(form, now))


def _fire(form: Form, now: Situation) -> Step:
    view, unit = now.view, now.unit
    target = form.one(targets.TARGET, targets.targets(view, unit))
    form.say(f"{unit.label} stays where it is and fires.")
    volley = targets.ask_volley(form, view, unit, target)
    return declare(form, now, Action(unit=unit.id, path=(unit.at,), volley=volley))


def _move_then_fire(form: Form, now: Situation) -> Step:
    action = _go(form, now)
    there = _under_way(now, action, action.path[-1])
    options: list[Option[Unit | None]] = [*targets.targets(now.view, there), targets.HOLD_FIRE]
    target = form.one(targets.TARGET, options)
    volley = target and targets.ask_volley(form, now.view, there, target)
    if not volley:
        blind = all(option.barred for option in options[:-1])
        form.say(
            "It has no shot from there, so it does not fire." if blind else "It does not fire."
        )
    return declare(form, now, action.model_copy(update={"volley": volley}))


def _about_to_move(now: Situation, *, rapid: bool = False) -> Situation:
    unit = now.unit
    rapid = rapid or (unit.hull is not None and not unit.vehicle)
    return Situation(now.view, unit.imagined(unit.at, moved=True, rapid=rapid))


def _fire_then_move(form: Form, now: Situation) -> Step:
    view, unit = now.view, _about_to_move(now).unit
    target = form.one(targets.TARGET, targets.targets(view, unit))
    volley = targets.ask_volley(form, view, unit, target)
    action = _go(form, now, tactical=not unit.robotic)
    return declare(form, now, action.model_copy(update={"volley": volley, "fires_first": True}))


def _no_scooting(now: Situation) -> Refused | None:
    unit = now.unit
    return (
        now.unless(marks.has(unit, "shoot-and-scoot"), "has not learned Shoot and Scoot")
        or now.unless(standing.can_scoot(unit), "has casualties or Dependents")
        or now.stuck
        or _about_to_move(now, rapid=True).no_shot
    )


def _fire_then_run(form: Form, now: Situation) -> Step:
    action = _go(form, now)
    unit = _under_way(now, action, now.unit.at)
    target = form.one(targets.TARGET, targets.targets(now.view, unit))
    volley = targets.ask_volley(form, now.view, unit, target)
    return declare(form, now, action.model_copy(update={"volley": volley, "fires_first": True}))


CHOICES = (
    Choice("fire", "Fire", "From where it stands", lambda now: now.no_shot, _fire, ("shoot",)),
    Choice(
        "move",
        "Move",
        _how_far,
        lambda now: now.stuck,
        _move,
        ("run",),
    ),
    Choice(
        "move-fire",
        "Move, then fire",
        _cost_of_moving,
        lambda now: (
            now.stuck
            or now.unless(now.view.fighting(1 - now.unit.side), "knows of no enemy to fire at")
        ),
        _move_then_fire,
        ("advance",),
    ),
    Choice(
        "fire-move",
        "Fire, then move",
        "A Tactical move only",
        lambda now: now.stuck or _about_to_move(now).no_shot,
        _fire_then_move,
    ),
    Choice("scoot", "Shoot and Scoot", "Fire, then run", _no_scooting, _fire_then_run),
)
