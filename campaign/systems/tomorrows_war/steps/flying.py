"""What a vehicle that can leave the ground has besides moving: pop-ups and strafing runs."""

import math

from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Action, Errand
from campaign.systems.tomorrows_war.pickers import targets
from campaign.systems.tomorrows_war.rules import (
    aiming,
    low_flying,
    speed,
    standing,
    strikes,
)
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.steps.choice import Choice, Situation, declare
from campaign.systems.tomorrows_war.support import Strike
from campaign.table import grid, places
from campaign.text import listed


def _popped_up(now: Situation) -> Situation:
    return Situation(now.view, speed.going(now.unit, "popped-up"))


def _no_pop_up(now: Situation) -> Refused | None:
    return (
        now.unless("skimming" in speed.manners(now.unit), "cannot leave the ground")
        or standing.cannot_move(now.unit)
        or _popped_up(now).no_shot
    )


def _pop_up(form: Form, now: Situation) -> Step:
    view, unit = now.view, _popped_up(now).unit
    target = form.one(targets.TARGET, targets.targets(view, unit))
    form.say(f"{unit.label} rises, fires and drops back. Whoever sees it then may react.")
    volley = targets.ask_volley(form, view, unit, target)
    action = Action(unit=unit.id, path=(unit.at,), volley=volley, wears=("popped-up",))
    return declare(form, now, action)


def _runs(now: Situation) -> list[Option[Action]]:
    """Return a strafing run over each enemy, which ends at the table's edge."""
    view, unit = now.view, speed.going(now.unit, "flying")
    support, reach, found = low_flying.strafing(unit), Reach(view, unit), []
    arriving = unit.arrives == view.turn
    for enemy in sorted(view.fighting(1 - unit.side), key=unit.range_to):
        bearing = round(grid.bearing(unit.at, enemy.at), 1)
        strike = Strike(support=0, caller=unit.id, points=(enemy.at,), bearing=bearing)
        beyond = max(
            strikes.strafed(view, enemy.at, bearing), key=lambda end: _ahead(unit, enemy, end)
        )
        way = reach.path(places.nearest(reach.free, beyond) or unit.at)
        under = support and strikes.caught(view, unit.side, support, strike, enemy.at)
        if way and under and enemy in under:
            told = f"strafes {enemy.label}{'' if arriving else ' and leaves the battle'}"
            errand = Errand(kind="strafe", told=told, target=enemy.id, strike=strike)
            action = Action(unit=unit.id, path=way, wears=("flying",), does=errand)
            note = f"Over {listed(other.label for other in under)}"
            found.append(Option(enemy.id, enemy.label, action, note, enemy.names))
    return found


def _ahead(unit: Unit, enemy: Unit, point: grid.Point) -> float:
    """Return more for a point that lies farther along the line from a unit to an enemy."""
    return math.dist(point, unit.at) - math.dist(point, enemy.at)


def _no_strafing(now: Situation) -> Refused | None:
    unit = now.unit
    return (
        now.unless(low_flying.strafing(unit), "is not an orbital lander with a gun")
        or standing.cannot_move(unit)
        or now.unless(not aiming.silenced(unit.imagined(unit.at, moved=True)), "cannot fire")
        or now.unless(_runs(now), "has no enemy to strafe who is clear of its friends")
    )


def _strafe(form: Form, now: Situation) -> Step:
    action = form.one(Question("target", "Target", "Over whom?"), _runs(now))
    form.say(wording.action(now.view, action), *wording.plan(now.unit, action.path))
    return declare(form, now, action)


CHOICES = (
    Choice("pop-up", "Pop-up attack", "Fire over anything, at 2 dice fewer", _no_pop_up, _pop_up),
    Choice(
        "strafe", "Strafing run", "As it comes on, or to leave the battle", _no_strafing, _strafe
    ),
)
