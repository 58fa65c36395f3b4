"""The action of calling for artillery or aircraft."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.referee.scene import Arrow, Circle
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Action, Errand
from campaign.systems.tomorrows_war.pickers import targets
from campaign.systems.tomorrows_war.pickers.places import Planner
from campaign.systems.tomorrows_war.procedures import crewing, moving
from campaign.systems.tomorrows_war.rules import net, requests, sight, speed, standing, strikes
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
_MORE = (
    Question("second", "Second target", "Whom else does it strike?", NONE, preset=True),
    Question("third", "Third target", "And whom else?", NONE, preset=True),
)
_SCREENS = Question("screens", "Screens", "Whom does it screen?", preset=True)
_FIRES = Question("fires", "Meanwhile", "Does the rest of it fire?", NONE, preset=True)
_NO_YES = (Option("no", "No", False), Option("yes", "Yes", True))
_HOLDS_OR_FIRES = (Option("no", "It holds its fire", False), Option("yes", "It fires", True))
_FATES: Mapping[requests.Run, str] = {
    "good": "to strike in full",
    "half": "at half strength",
    "shot down": "to be shot down",
}


def _on_call(now: Situation) -> list[Option[int]]:
    view, unit = now.view, now.unit

    def barred(support: Support) -> Refused | None:
        why = requests.cannot_call(view, unit, support)
        if not (why or _targets(now, support) or _can_smoke(now, support)):
            why = f"{unit.label} has no target for {support.name}"
        return Refused(f"{why}.", "Choose another action.") if why else None

    return [
        Option(
            support.name,
            support.name,
            index,
            partial(_prospects, now, support),
            (),
            partial(barred, support),
        )
        for index, support in enumerate(view.sides[unit.side].backing.support)
    ]


def _targets(now: Situation, support: Support) -> list[Option[Unit]]:
    """Return the enemies on whom a unit can bring something down, and then the buildings."""
    view, unit = now.view, now.unit
    enemies = [
        Option(e.id, e.label, e, f"At {places.describe(view.table, e.at)}", e.names)
        for e in sorted(view.fighting(1 - unit.side), key=unit.range_to)
    ]
    buildings = [
        Option(mark.name, mark.name, mark, "The building itself")
        for mark in sorted(strikes.aiming_marks(view, unit, support), key=unit.range_to)
    ]
    return [o for o in (*enemies, *buildings) if requests.can_direct(view, unit, support, o.value)]


def _no_calling(now: Situation) -> Refused | None:
    options = _on_call(now)
    if not options:
        return now.unless(False, "has nothing on call")
    if not all(option.barred for option in options):
        return None
    causes = dict.fromkeys(option.barred.cause for option in options[:3] if option.barred)
    return Refused(" ".join(causes), "Choose another action.")


def _call(form: Form, now: Situation) -> Step:
    view, unit = now.view, now.unit
    index = form.one(_SUPPORT, _on_call(now))
    support = view.sides[unit.side].backing.support[index]
    found = _targets(now, support)
    blind = now.unless(found, f"has no target for {support.name}")
    alone = now.unless(_can_smoke(now, support), "has no friend in sight to screen")
    shells = [
        Option("explosive", "High explosive", False, barred=blind),
        Option("smoke", "Smoke", True, barred=alone),
    ]
    if form.given("target") and not (support.flies or form.given("shells")):
        form.imply("shells", "explosive")
    smoke = not support.flies and form.one(_SHELLS, shells)
    strike = Strike(support=index, caller=unit.id, points=(), smoke=smoke)
    if smoke:
        if blind:
            form.say(f"{unit.label} sees no enemy to fire on, so it can ask only for smoke.")
        cloud = strikes.cloud_radius(support.blast)
        at = _ask_cloud(form, now) if cloud else form.one(_SCREENS, _screens(now))
        strike = strike.model_copy(update={"points": (at,)})
    else:
        strike = _ask_targets(form, now, support, strike, found)
    where = listed(places.describe(view.table, point) for point in strike.points)
    told = f"calls for {'smoke from ' * smoke}{support.name} on {where}"
    form.say(f"{unit.label} {told}.", *(_sketch(now, support, strike, p) for p in strike.points))
    _forewarn(form, now, support, strike)
    if unit.hidden:
        return Drill(unit=unit.id, drill="call", strike=strike)
    errand = Errand(kind="call", told=told, strike=strike)
    return declare(form, now, _ask_the_rest(form, now, support, errand, strike))


def _sketch(now: Situation, support: Support, strike: Strike, point: Point) -> Arrow:
    """Return the line of a strafing run, or else one to the ground that a call would cover."""
    unit, blast = now.unit, support.blast
    if support.mission == "strafe":
        line = strikes.strafed(now.view, point, strike.bearing)
        return Arrow(kind="fire", side=unit.side, points=line)
    radius = strikes.cloud_radius(blast) if strike.smoke else blast.radius
    circle = Circle("smoke" if strike.smoke else "blast", point, radius, f"{blast.name}?")
    covers = circle if radius else None
    return Arrow(kind="fire", side=unit.side, points=(unit.at, point), covers=covers)


def _prospects(now: Situation, support: Support) -> str:
    """Return `3D8 on infantry only, within 3": 63% to be granted`."""
    chance = requests.chance(now.unit, support, linked=bool(net.link(now.view, now.unit)))
    return f"{support.effect}: {chance:.0%} to be granted"


def _forewarn(form: Form, now: Situation, support: Support, strike: Strike) -> None:
    """Say what a call would bring, how likely that is, and what could go wrong with it."""
    view, unit = now.view, now.unit
    chance = requests.chance(unit, support, linked=bool(net.link(view, unit)))
    if not strike.smoke:
        effect = support.effect
    elif strikes.cloud_radius(support.blast):
        effect = "no one can see through it"
    else:
        effect = crewing.SCREENED
    form.say(f"{strong(f'{chance:.0%}')} to be granted: {effect}.")
    if support.flies:
        runs = requests.run_chances(support, view.sides[1 - unit.side].backing)
        fates = (f"{runs[run]:.0%} {fate}" for run, fate in _FATES.items() if runs[run])
        faces = "1" if net.link(view, unit) else "1 or 2"
        form.say(f"A roll of {faces} sends all your aircraft away for good.")
        form.say(f"One that comes has {listed(fates)}.")
    caught = [
        u
        for p in strike.points
        for u in strikes.caught(view, unit.side, support, strike, p)
        if not strike.smoke
    ]
    if friends := [u.label for u in caught if u.side == unit.side and net.link(view, u) < 3]:
        form.say(f"{strong('Danger Close')}: it may fall on {listed(dict.fromkeys(friends))}.")
    if not requests.comes_at_once(support, linked=bool(net.link(view, unit))):
        form.say("It strikes that place as the next turn begins, whoever is there by then.")


def _ask_targets(
    form: Form, now: Situation, support: Support, strike: Strike, found: Sequence[Option[Unit]]
) -> Strike:
    first = form.one(Question("target", "Target", "On what?"), found)
    chosen, update = [first], dict[str, object]()
    linked = net.link(now.view, now.unit) and "other-grid" not in support.terms
    for question in _MORE if support.mission == "interface" and linked else ():
        rest = (option for option in found if option.value not in chosen)
        more: list[Option[Unit | None]] = [
            o for o in rest if requests.marked_out(now.view, now.unit, [*chosen[1:], o.value])
        ]
        if (enemy := form.one(question, [Option(NONE, "No one", None), *more])) is None:
            break
        chosen.append(enemy)
    if support.mission == "strafe":
        ways = list(grid.COMPASS.items())
        options = [
            Option(name, f"{name.capitalize()} to {opposite}", float(way))
            for (name, way), (opposite, _) in zip(ways[:4], ways[4:], strict=True)
        ]
        options.sort(
            key=lambda o: (
                -_swept(now, support, strike.model_copy(update={"bearing": o.value}), first)
            )
        )
        update["bearing"] = form.one(_RUN, options)
    if support.gun_run:
        update["danger_close"] = form.one(_CLOSE, _HOLDS_OR_FIRES)
    return strike.model_copy(update=update | {"points": tuple(enemy.at for enemy in chosen)})


def _swept(now: Situation, support: Support, strike: Strike, target: Unit) -> int:
    return len(strikes.caught(now.view, now.unit.side, support, strike, target.at))


def _can_smoke(now: Situation, support: Support) -> bool:
    return not support.flies and bool(strikes.cloud_radius(support.blast) or _screens(now))


def _screens(now: Situation) -> list[Option[Point]]:
    view, unit = now.view, now.unit
    friends = sorted((u for u in view.fighting(unit.side) if not u.hidden), key=unit.range_to)
    seen = (u for u in friends if net.link(view, unit) or sight.sees(view.ground, unit, u))
    return [Option(u.id, u.label, u.at, "", u.names) for u in seen]


def _ask_cloud(form: Form, now: Situation) -> Point:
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
    question = Question("to", "Place", "Where?")
    return form.place(question, options, read, "a square (M14) or a feature (Mill)")


def _ask_the_rest(
    form: Form, now: Situation, support: Support, errand: Errand, strike: Strike
) -> Action:
    """Ask what a caller does besides: fire or watch, or for an aircraft move as its gear allows."""
    view, unit = now.view, now.unit
    action = Action(unit=unit.id, path=(unit.at,), does=errand)
    limit = (0, now.reach.tactical, math.inf)[unit.tech.sensors - 1] if support.flies else 0
    moves = Question(
        "moves", "Moves", "Does it move too?", "yes" if form.given("to") else "no", True
    )
    if limit and not now.stuck and form.one(moves, _NO_YES):
        planner = Planner(Reach(view, unit, limit))
        path = planner.ask(form, Question("to", "Place", "Where to?")).path
        form.say(f"It {wording.moves(view, unit, path)}.", *wording.plan(unit, path))
        return action.model_copy(update={"path": path, "faces": moving.face(view, unit, path)})
    wears = () if support.flies or unit.hull else ("on-the-radio",)
    busy = speed.going(unit, *wears)
    options: list[Option[Unit | str | None]] = [targets.HOLD_FIRE, *targets.targets(view, busy)]
    if view.phase == "action" and standing.can_watch(unit) and not view.under_way:
        options.append(
            Option("overwatch", "Overwatch", "overwatch", "No other unit can after this")
        )
    choice = form.one(_FIRES, options)
    if choice is None and any(isinstance(o.value, Unit) and not o.barred for o in options):
        form.say(f"It could fire as well: see {strong('Meanwhile')}.")
    if isinstance(choice, str):
        form.say("It goes on Overwatch as well.")
        watching = strike.model_copy(update={"watches": True})
        return action.model_copy(update={"does": errand.model_copy(update={"strike": watching})})
    volley = choice and targets.ask_volley(form, view, busy, choice)
    return action.model_copy(update={"volley": volley, "wears": wears})


CALL = Choice(
    "call",
    "Call for support",
    "Artillery or aircraft",
    _no_calling,
    _call,
    ("artillery", "air strike"),
)
