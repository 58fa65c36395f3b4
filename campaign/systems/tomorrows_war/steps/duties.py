"""What machines and crews do as a turn begins, and what dumb bots do unbidden."""

import math
from collections import Counter
from typing import Literal

from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Unit, majority
from campaign.systems.tomorrows_war.orders import Action, Volley
from campaign.systems.tomorrows_war.procedures import (
    airlift,
    calling,
    crewing,
    hindrances,
    networking,
    swarming,
)
from campaign.systems.tomorrows_war.rules import aiming, net, refuge, standing
from campaign.systems.tomorrows_war.rules.checks import shifted
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.steps.chain import Declare

#: How far an escort lets its charge get from it.
_LEASH = 6.0
_TRAINED = 8


class Overture(Step):
    """Whatever was set going last turn comes to pass: jamming, assaults, aircraft and drones."""

    kind: Literal["overture"] = "overture"

    def run(self, play: Play) -> None:
        battle = play.state
        networking.renew(play)
        for unit in battle.on_table:
            if unit.clings_to:
                swarming.go_on(play, unit)
            if {"scattered", "gathering"} & set(unit.marks):
                unit.turn.activated = unit.turn.rooted = True
            if "bogged" in unit.marks and hindrances.passes(
                play, unit, "gets free", "is still bogged"
            ):
                marks.remove(unit, "bogged")
        for side in (0, 1):
            calling.bring_in(play, side)
        for unit in battle.on_table:
            if unit.hull and unit.hull.mobility == "vtol" and unit.fighters:
                airlift.move_on(play, unit)
        networking.sweep(play)


def take_posts(play: Play) -> None:
    """Open the hatches that are to be open, and put each machine on duty or under control."""
    battle = play.state
    worked: Counter[str] = Counter()
    for unit in (unit for unit in battle.on_table if unit.fighters):
        if battle.stance(unit).hatch == "open" and crewing.can_unbutton(unit):
            crewing.unbutton(play, unit)
        if marks.total(unit, "dumb"):
            wanted = battle.stance(unit).bots == "controlled"
            if not (wanted and _taken_over(play, unit, worked)):
                unit.turn.activated = unit.turn.overwatch = True
                marks.add(unit, "on-duty")
        elif marks.has(unit, "remote-control"):
            operator = _operator(battle, unit)
            if operator and not worked[operator.id]:
                _work(operator, unit, worked)


def _operator(battle: Battle, machine: Unit) -> Unit | None:
    return next((u for u in battle.present if u.id == machine.operator and u.fighters), None)


def _work(operator: Unit, machine: Unit, worked: Counter[str]) -> None:
    worked[operator.id] += 1
    machine.turn.driven_at = operator.quality
    if not operator.aboard:
        marks.give(operator, "operating" if marks.total(machine, "dumb") else "remote-driving")


def _taken_over(play: Play, bot: Unit, worked: Counter[str]) -> bool:
    """Give a dumb bot to its operator, or else to someone far away on the Grid, if either can."""
    battle, operator = play.state, _operator(play.state, bot)
    technician = operator is not None and marks.has(operator, "technician")
    hands = 2 if technician else bool(operator and net.link(battle, operator))
    local = operator if operator and worked[operator.id] < hands else None
    by_grid = not (local and technician)
    if by_grid and not (net.link(battle, bot) and hindrances.link_holds(play, bot)):
        return False
    if local:
        _work(local, bot, worked)
        local.turn.rooted = True
    else:
        people = [
            unit.quality for unit in battle.units if unit.side == bot.side and not unit.robotic
        ]
        bot.turn.driven_at = shifted(majority(people or [_TRAINED]), -1)
    who = local.label if local else "an operator off the table"
    to = views.audience(battle, local if local and local.hidden else bot)
    text = f"{bot.label} is worked by {who}, at D{bot.quality}."
    play.tell("bot", text, brief="", to=bot.side if bot.hidden else to)
    return True


def next_rounds(battle: Battle) -> Step | None:
    """Return the action of a bot on duty that has yet to take it, as its side's phase ends."""
    for unit in battle.fighting(battle.active):
        if "on-duty" in unit.marks and "duty" not in unit.turn.tried:
            unit.turn.tried += ("duty",)
            view = views.view(battle, unit.side)
            duties = (duty for mark, duty in _DUTIES.items() if marks.has(unit, mark))
            if (duty := next(duties, None)) and (action := duty(view, unit)):
                return Declare(action=action)
    return None


def _escort(view: Battle, bot: Unit) -> Action | None:
    """Return the move that brings an escort back to half its leash from its charge."""
    charge = view.find(bot.operator or "")
    charge = charge and (view.find(charge.aboard or "") or charge)
    if not (charge and charge.position) or bot.range_to(charge) <= _LEASH:
        return None
    reach = Reach(view, bot)
    way = reach.toward(charge.at, min(bot.range_to(charge) - _LEASH / 2, reach.limit))
    return Action(unit=bot.id, path=way) if way and not standing.cannot_move(bot) else None


def _patrol(view: Battle, bot: Unit) -> Action | None:
    """Return a patrol's move along its beat. Once it sees an enemy, it takes cover and fires."""
    reach, free = Reach(view, bot), not standing.cannot_move(bot)
    seen = [enemy for enemy in view.fighting(1 - bot.side) if net.has_eyes_on(view, bot, enemy)]
    seen.sort(key=bot.range_to)
    if not seen:
        way = reach.toward(bot.beat[0], reach.tactical) if free and bot.beat else None
        if way and math.dist(way[-1], bot.beat[0]) <= 1:
            bot.beat = (*bot.beat[1:], bot.beat[0])
        return Action(unit=bot.id, path=way) if way else None
    exposed = free and not refuge.covered(view, bot, seen[0].at)
    way = next(iter(refuge.covers(reach, seen[0].at)), None) if exposed else None
    shots = (enemy for enemy in seen if not aiming.cannot_fire(view, bot, enemy))
    target = None if view.stance(bot).react == "hold" else next(shots, None)
    if not (way or target):
        return None
    volley = target and Volley.at(target.id)
    return Action(
        unit=bot.id, path=way or (bot.at,), volley=volley, fires_first=bool(way and target)
    )


_DUTIES = {"escort-bot": _escort, "patrol-bot": _patrol}
