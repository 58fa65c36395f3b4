"""Answering the enemy's actions."""

from campaign.referee.menu import NONE, Draft, Field, by_default, walk
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.pickers.places import Planner
from campaign.systems.tomorrows_war.rules import aiming, refuge, standing
from campaign.systems.tomorrows_war.rules.assault import last_rush
from campaign.systems.tomorrows_war.rules.reactions import Prospect, prospects
from campaign.systems.tomorrows_war.steps.interrupt import Interrupt
from campaign.systems.tomorrows_war.tactics import harm, mobs, odds, stakes, weights
from campaign.systems.tomorrows_war.tactics.danger import stirs
from campaign.systems.tomorrows_war.tactics.missions import missions
from campaign.systems.tomorrows_war.tactics.options import Options
from campaign.table import paths


def react(view: Battle, side: int) -> Draft:
    """Have each unit fire whose shot is worth more than the End Phase that it gives up."""
    found = prospects(view)
    if not found:
        return {}
    reactions = {p.unit.id: "fire" for p in found if p.favoured and _fires(p)}
    reactions |= {p.unit.id: "move" for p in found if _ducks(p)}
    answers = {f"{unit}.reaction": how for unit, how in reactions.items()}
    return {"unit": "+".join(reactions) or NONE, **answers}


def interrupt(view: Battle, side: int) -> Draft:
    """Interrupt as standing orders would, but not at the cost of civilians."""
    reactors = [view.unit(reaction.unit) for reaction in view.running.reactions]

    def choose(field: Field) -> str:
        if field.key != "unit" or field.default == NONE:
            return by_default(field)
        units = map(view.unit, field.default.split("+"))
        free = (u.id for u in units if not any(mobs.spares(view, u, foe) for foe in reactors))
        return "+".join(free) or NONE

    return walk(lambda form: Interrupt().menu(form, view, side), {}, choose=choose).draft


def receive_charge(view: Battle, side: int) -> Draft:
    """Run from a hopeless melee. Otherwise stand, and fire if that is allowed."""
    assault = view.running.assault
    if assault is None:
        return {}
    charger, unit = view.unit(assault.charger), view.unit(assault.defender)
    if unit.armoured:
        return {}
    hopeless = 1 - odds.melee(charger, unit, steady=assault.steady).wins < weights.HOPELESS
    if hopeless and refuge.flights(view, unit, assault.path[-1], steady=assault.steady):
        return {"reaction": "flee"}
    rush = last_rush(view, unit, charger, assault.path)
    coming = charger.imagined(paths.point_at(assault.path, rush))
    spent = unit.unsupervised and unit.turn.fired
    barred = (
        spent
        or aiming.cannot_fire(view, unit, coming, defensive=True)
        or mobs.forbid(view, unit, coming)
    )
    fires = assault.steady and not barred
    return {"reaction": "fire" if fires else "stand"}


def _fires(prospect: Prospect) -> bool:
    view, unit, best = prospect.view, prospect.unit, prospect.favoured
    if best is None or mobs.forbid(view, unit, best.shot.target):
        return False
    if prospect.lies_in_wait:
        return not (prospect.reluctance or mobs.spares(view, unit, best.shot.target))
    worth = _shot_worth(prospect)
    # With no leader it needs a check for anything but answering fire.
    later = stirs(unit) if prospect.targeted else 1
    return worth > 0 and worth > later * _end_phase_worth(prospect)


def _ducks(prospect: Prospect) -> bool:
    """A target that cannot shoot back gets out of sight, unless it is in cover already."""
    if prospect.favoured or not (prospect.targeted and prospect.can_move):
        return False
    chain = prospect.chain
    firer = prospect.actor.imagined(chain.path[0 if chain.action.fires_first else -1])
    if refuge.covered(prospect.view, prospect.unit, firer.at):
        return False
    return any(not place.seen_by for place in Planner(prospect.reach, [firer]).named)


def _shot_worth(prospect: Prospect) -> float:
    """Return the worth of firing, less that of the fire which it draws."""
    view, unit, actor, best = prospect.view, prospect.unit, prospect.actor, prospect.favoured
    if best is None:
        return 0
    last = prospect.openings[-1]
    stays_in_sight = last.point >= paths.length(prospect.chain.path) - paths.STRIDE
    first = weights.CAUGHT_BY_OVERWATCH if unit.turn.overwatch else weights.CAUGHT
    worth = 0.0
    for chance, opening in ((first, best), ((1 - first) * stays_in_sight, last)):
        worth += chance * harm.hits(opening.shot) * stakes.mark(view, actor)
        worth -= chance * mobs.strays(view, unit, opening.shot.target)
        committed = prospect.targeted or prospect.chain.action.charges or view.phase == "end"
        if not (committed or actor.unsupervised):
            answer = harm.hits(aiming.shot_at(view, opening.shot.target, unit))
            worth -= chance * answer * stakes.hit(view, unit) * weights.FOCUS
    return worth


def _end_phase_worth(prospect: Prospect) -> float:
    """Return what a unit could do in the End Phase, once the actor has finished its move."""
    view, unit, actor = prospect.view, prospect.unit, prospect.actor
    moved = actor.imagined(prospect.chain.path[-1])
    units = [moved if other.id == actor.id else other for other in view.units]
    later = view.model_copy(update={"phase": "end", "chain": None, "units": units})
    if view.phase == "end" or standing.cannot_activate(later, unit):
        return 0
    return weights.END_PHASE * Options(later, unit, missions(later, unit.side)[unit.id]).gain
