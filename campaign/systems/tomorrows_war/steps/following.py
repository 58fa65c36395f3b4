"""Carrying out a plan, an order at a time, in a battle that may have changed since."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Literal

from campaign.kit import plans
from campaign.kit.plans import Planned
from campaign.referee.event import SEALED_ORDERS
from campaign.referee.menu import Draft, Form
from campaign.systems.tomorrows_war import views
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import COHESION, Unit
from campaign.systems.tomorrows_war.pickers.places import Planner
from campaign.systems.tomorrows_war.plans import Expected, Plan
from campaign.systems.tomorrows_war.rules import cover, speed, standing
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.steps import activation
from campaign.systems.tomorrows_war.steps.chain import Declare
from campaign.systems.tomorrows_war.steps.choice import Situation
from campaign.table import paths, places

#: An order is the same order as long as these answers stand. Its details may give way.
_ESSENTIAL = ("action", "to", "distance", "target", "manner", "support", "deed")


class FollowPlan(Step):
    """Takes the next order from the plan, or its fallback if it has become impossible."""

    kind: Literal["follow-plan"] = "follow-plan"

    def run(self, play: Play) -> None:
        battle, side = play.state, play.state.active
        force = battle.sides[side]
        plan, view = force.plan, views.view(battle, side)
        play.tell(SEALED_ORDERS, "", to=side)
        if not plan.orders:
            force.plan = Plan()
            if plan.status == "sealed":
                activation.end_phase(play, announce=True)
            return
        order, unit = plan.orders[0], view.able(plan.orders[0].unit)
        step = _attempt(view, unit, order.draft) if unit else None
        if plan.expected and (step is None or _surprised(plan.expected, expected(view, side))):
            force.plan = Plan(orders=[o for o in plan.orders if view.able(o.unit)])
            play.tell("surprise", "There has been a surprise, so your plan has stopped.", to=side)
            return
        del plan.orders[0]
        if step is None and unit:
            steps = (_attempt(view, unit, draft) for draft in _fallbacks(view, unit, order))
            step = next(filter(None, steps), None)
            then = "It does what it can instead." if step else "It does nothing."
            play.tell("fallback", f"{_why_not(view, unit, order)} {then}", to=side, unit=unit.id)
        play.then(*filter(None, [step]))


def expected(view: Battle, side: int) -> Expected:
    """Return what a side would be surprised to see change."""
    return Expected(
        enemies=tuple(unit.id for unit in view.force(1 - side)),
        fighters=sum(len(unit.fighters) for unit in view.force(side)),
    )


def obstacle(view: Battle, order: Planned) -> str:
    """Return why an order could not be followed now as it was given. Empty if it could."""
    unit = view.able(order.unit)
    if unit is None:
        return ""
    step = _attempt(view, unit, order.draft)
    if step is None:
        return _why_not(view, unit, order)
    end = step.action.path[-1] if isinstance(step, Declare) else order.ends_at
    astray = math.dist(end, order.ends_at) > COHESION
    return f"{unit.label} would now end at {places.describe(view.table, end)}." if astray else ""


def _surprised(then: Expected, now: Expected) -> bool:
    return now.fighters < then.fighters or not set(now.enemies) <= set(then.enemies)


def _menu(view: Battle, unit: Unit, form: Form) -> Step:
    now = Situation(view, unit)
    return activation.ask_action(form, now).ask(form, now)


def _attempt(view: Battle, unit: Unit, draft: Draft) -> Step | None:
    """Return the step that some answers come to now, unless one that matters no longer fits."""
    if standing.cannot_activate(view, unit):
        return None
    page = plans.attempt(partial(_menu, view, unit), draft, _ESSENTIAL)
    return page.order if page else None


def _why_not(view: Battle, unit: Unit, order: Planned) -> str:
    target = order.draft.get("target", "")
    if refusal := standing.cannot_activate(view, unit):
        cause = refusal.cause
    elif target[:1].isdigit() and not view.find(target):
        cause = "Its target is no longer to be seen."
    else:
        cause = plans.objection(partial(_menu, view, unit), order.draft, _ESSENTIAL)
    return f"{unit.label} cannot follow its order. {cause}".strip()


def _fallbacks(view: Battle, unit: Unit, order: Planned) -> Iterator[Draft]:
    """Yield what to try instead, in order. The move of a move and a shot is kept if it can be."""
    if order.fallback == "nothing":
        return
    enemies = sorted(view.fighting(1 - unit.side), key=unit.range_to)
    firers = [enemy.id for enemy in enemies if enemy.turn.volleys and order.fallback == "fire"]
    move = {key: text for key, text in order.draft.items() if key not in ("target", "mode")}
    if order.draft["action"] in ("move-fire", "fire-move"):
        yield from ({**move, "target": firer} for firer in firers)
        yield {**move, "action": "move"}
    yield from ({"action": "fire", "target": firer} for firer in firers)
    in_cover = cover.surroundings(view.ground, unit, unit.at)[0].grade or unit.hidden
    if order.fallback == "cover" and not in_cover:
        covers = [
            p
            for p in Planner(Reach(view, unit, speed.speeds(unit).tactical)).named
            if p.shelter.grade
        ]
        for place in sorted(covers, key=lambda place: paths.length(place.path))[:1]:
            yield {"action": "move", "to": place.name}
    yield {"action": "hold"}
