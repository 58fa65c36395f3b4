"""Which unit to activate next, and what it does."""

from collections.abc import Sequence
from itertools import accumulate

from campaign.referee.menu import Draft, Form, by_default, walk
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import crewing
from campaign.systems.tomorrows_war.rules import aiming, gunnery, sight, speed, standing
from campaign.systems.tomorrows_war.rules.movement import TACTICAL
from campaign.systems.tomorrows_war.steps.activation import ask_action
from campaign.systems.tomorrows_war.steps.choice import Situation
from campaign.systems.tomorrows_war.tactics import harm, mobs, stakes, transport, weights
from campaign.systems.tomorrows_war.tactics.missions import missions
from campaign.systems.tomorrows_war.tactics.options import Options
from campaign.table import paths

_MAY_FIRE_BACK = ("fire", "move", "move-fire", "fire-move", "capture", "collect", "leave")


def choose(view: Battle, side: int) -> Draft:
    """Return a side's next activation. It may first be a drill, which can be done only once."""
    if order := mobs.steer(view, side):
        return order
    ready = [unit for unit in view.fighting(side) if not standing.cannot_activate(view, unit)]
    if not ready:
        return {"unit": "pass"}
    goals = missions(view, side)
    most = _most_to_weigh(ready) if len(goals) <= weights.SMALL_FORCE else weights.A_FEW
    weighed = [Options(view, unit, goals[unit.id]) for unit in ready[:most]]
    if drill := next(filter(None, map(_drill, weighed)), None):
        return drill
    if view.phase == "action" and not view.under_way:
        for options in weighed:
            if _should_watch(options, weighed):
                return {"unit": options.unit.id, "action": "overwatch"}
    while busy := [options for options in weighed if options.best is not options.idle]:
        first = max(busy, key=_urgency)
        if _allowed(view, first.unit, first.best.answers):
            return {"unit": first.unit.id, **first.best.answers, **_restraint(first)}
        first.rule_out()
    searching = [unit for unit in ready if not unit.hidden and view.sides[1 - side].in_hiding]
    searching += [unit for unit in ready if _is_laid_amiss(view, unit)]
    if holding := ready if len(ready) > len(weighed) else searching:
        return {"unit": holding[0].id, "action": "hold"}
    return {"unit": "pass"}


def _most_to_weigh(ready: Sequence[Unit]) -> int:
    """Return how many units there is time for. A hull has more places to go, as has a jumper."""
    efforts = (1 + bool(unit.hull) + bool(speed.manners(unit)) for unit in ready)
    return sum(effort <= weights.SMALL_FORCE for effort in accumulate(efforts))


def _urgency(options: Options) -> tuple[bool, float]:
    """Fire goes before movement, and troops board before their vehicle can drive off."""
    return options.best.answers["action"] in ("fire", "call", "board"), options.gain


def _allowed(view: Battle, unit: Unit, answers: Draft) -> bool:
    """Return whether the menu takes an order, which has been found by estimates."""

    def menu(form: Form) -> object:
        now = Situation(view, unit)
        return ask_action(form, now).ask(form, now)

    try:
        walk(menu, answers, choose=by_default)
    except Refused:
        return False
    return True


def _drill(options: Options) -> Draft | None:
    """Return what a unit should do before its activation: unload, dismount or lay smoke."""
    view, unit, best = options.view, options.unit, options.best
    stays = len(best.path) == 1
    wanted = {
        "unload": transport.should_unload(view, unit, options.goals, stays=stays),
        "dismount": stays
        and marks.has(unit, "riding")
        and not marks.has(unit, "cavalry")
        and best is not options.idle,
        "smoke": crewing.has_smoke(unit)
        and "in-smoke" not in unit.marks
        and best.hits >= weights.WORTH_SMOKE,
    }
    drills = (key for key in wanted if wanted[key] and _allowed(view, unit, {"action": key}))
    return next(({"unit": unit.id, "action": key} for key in drills), None)


def _is_laid_amiss(view: Battle, unit: Unit) -> bool:
    """Return whether a unit is a gun that bears on no enemy. By holding, it is brought round."""
    enemies = view.fighting(1 - unit.side) if unit.hull else []
    return bool(enemies) and not any(gunnery.bears(unit, enemy) for enemy in enemies)


def _restraint(options: Options) -> Draft:
    """A unit will not fire back if most of those who could react have civilians in the way."""
    view, unit, best = options.view, options.unit, options.best
    if unit.unsupervised or best.answers["action"] not in _MAY_FIRE_BACK:
        return {}
    there = unit.imagined(best.path[-1])
    seen = [e for e in view.fighting(1 - unit.side) if sight.sees(view.ground, e, there)]
    spared = sum(mobs.spares(view, there, enemy) for enemy in seen)
    return {"return": "no"} if 2 * spared > len(seen) else {}


def _should_search(options: Options) -> bool:
    """Insurgents in hiding, whom no Overwatch will stir, may deny the ground at the end."""
    view, unit = options.view, options.unit
    if not (stakes.insurgent(view, 1 - unit.side) and view.sides[1 - unit.side].in_hiding):
        return False
    quiet = all(enemy.hidden for enemy in view.fighting(1 - unit.side))
    return quiet or stakes.near_its_ground(view, unit.side, unit.at, TACTICAL)


def _should_watch(options: Options, everyone: Sequence[Options]) -> bool:
    """A unit goes on Overwatch if it has nothing better to do, or a friend's move to cover."""
    view, unit = options.view, options.unit
    if not (standing.can_watch(unit) and harm.is_armed(unit)) or _is_laid_amiss(view, unit):
        return False
    if options.best is options.idle:
        return not _should_search(options)
    if options.best.answers["action"] != "fire" or unit.hidden:
        return False
    moves = [other for other in everyone if len(other.best.path) > 1]
    return any(
        sight.sees_points(view.ground, enemy, paths.points_at(path, paths.strides(path))).any()
        for enemy in view.fighting(1 - unit.side)
        if not aiming.cannot_fire(view, unit, enemy)
        for path in (other.best.path for other in moves)
    )
