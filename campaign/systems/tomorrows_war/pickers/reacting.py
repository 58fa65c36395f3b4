"""Asking how a unit reacts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, get_args

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Reaction
from campaign.systems.tomorrows_war.pickers.places import Planner, safest
from campaign.systems.tomorrows_war.pickers.targets import (
    ask_return_fire,
    ask_trade,
    odds,
    warn_if_leaderless,
    warn_of_strays,
)
from campaign.systems.tomorrows_war.rules import armour, gunnery, hiding, standing
from campaign.systems.tomorrows_war.rules.aiming import Opening
from campaign.systems.tomorrows_war.rules.reactions import Prospect
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.table import grid
from campaign.text import inches, listed

_Kind = Literal["fire", "suppress", "silent", "move", "charge"]


def can(prospect: Prospect, how: str) -> bool:
    """Return whether a reaction, as it was typed, is open to a unit. Nonsense is refused later."""
    return how not in get_args(_Kind) or any(kind.key == how for kind in _kinds(prospect))


def _planner(prospect: Prospect) -> Planner:
    """Judge places against where the actor will be when it fires, or else when it stops."""
    chain, actor = prospect.chain, prospect.actor
    there = actor.imagined(chain.path[0 if chain.action.fires_first else -1])
    enemies = [there if e.id == actor.id else e for e in prospect.view.fighting(actor.side)]
    return Planner(prospect.reach, enemies)


def unbidden(found: Sequence[Prospect]) -> str:
    """Return the units that react by default, as an answer."""
    return "+".join(prospect.unit.id for prospect in found if reacts_unbidden(prospect)) or NONE


def reacts_unbidden(prospect: Prospect) -> bool:
    """Return whether a unit reacts by default. To move, it must have somewhere safer to go."""
    if prospect.reluctance or not prospect.evades:
        return not prospect.reluctance
    if prospect.stance.place:
        return True
    planner, actor = _planner(prospect), prospect.actor
    (here,) = planner.judge([("", (prospect.unit.at,))])
    refuge = safest([here, *planner.named], actor)
    return refuge is not here


def ask_reaction(form: Form, prospect: Prospect) -> Reaction:
    """Ask how one unit reacts."""
    view, unit, actor, stance = prospect.view, prospect.unit, prospect.actor, prospect.stance
    kinds = _kinds(prospect)
    wish = "move" if prospect.evades else "suppress" if stance.mode == "suppress" else "silent"
    default = wish if any(kind.key == wish for kind in kinds) else None
    question = Question("reaction", "Reaction", "How?", default, preset=True)
    stuck: Option[_Kind] = Option("move", "Move", "move", barred=partial(_why_it_stays, prospect))
    kind = form.one(question, kinds if prospect.can_move else [*kinds, stuck])
    reaction = Reaction(
        unit=unit.id,
        kind="fire" if kind == "silent" else kind,
        silenced=kind == "silent",
        point=prospect.charge_point or 0,
    )
    if kind == "charge":
        form.say(f"{unit.label} charges {actor.label}.")
    elif kind == "move":
        planner = form.once(_planner, prospect)
        refuge = planner.rally or safest(planner.named, actor)
        question = Question(
            "to", "Place", "Where to?", refuge.name if refuge else None, bool(refuge)
        )
        place = planner.ask(form, question, ask_route=False)
        reaction.path, reaction.point = place.path, 0
        text = f"{unit.label} {wording.moves(prospect.view, unit, place.path)}: {place.prospects}."
        form.say(text, *wording.plan(unit, place.path))
    else:
        opening = _ask_point(form, prospect)
        reaction.point, shot = opening.point, replace(opening.shot, suppress=kind == "suppress")
        shot = _silenced(shot) if reaction.silenced else shot
        verb = "ambushes" if prospect.lies_in_wait else "fires at"
        square = grid.reference(shot.target.at)
        form.say(
            f"{unit.label} {verb} {actor.label} at {square}, {odds(view, shot)}.",
            Arrow(kind="fire", side=unit.side, points=(unit.at, shot.target.at)),
        )
        if reaction.silenced:
            form.say("It stays hidden, unless its target spots it.")
        warn_of_strays(form, view, shot)
    if _must_be_roused(unit) and not (prospect.targeted and reaction.fires):
        warn_if_leaderless(form, unit)
    reaction.trade = ask_trade(form, stance, unit) if reaction.fires else None
    if not unit.unsupervised and any(
        enemy.turn.overwatch for enemy in prospect.view.fighting(actor.side)
    ):
        reaction.returns_fire = ask_return_fire(form, stance, "Does it fire back at Overwatch?")
    return reaction


def _kinds(prospect: Prospect) -> list[Option[_Kind]]:
    view = prospect.view
    kinds: list[Option[_Kind]] = []
    if prospect.favoured:
        shot = prospect.favoured.shot
        kinds.append(Option("fire", "Fire", "fire", partial(odds, view, shot)))
        suppressing = replace(shot, suppress=True)
        if not shot.suppresses_freely and not shot.target.hull and gunnery.dice(suppressing):
            kinds.append(
                Option("suppress", "Suppress", "suppress", partial(odds, view, suppressing))
            )
        quiet = _silenced(shot)
        if hiding.can_fire_unseen(prospect.unit, prospect.actor) and gunnery.dice(quiet):
            kinds.append(Option("silent", "Silenced fire", "silent", partial(odds, view, quiet)))
    if prospect.can_move:
        kinds.append(Option("move", "Move", "move", "Get out of sight, or into cover"))
    if prospect.charge_point is not None:
        kinds.append(Option("charge", "Charge", "charge", "Fight hand to hand"))
    return kinds


def _why_it_stays(prospect: Prospect) -> Refused:
    unit = prospect.unit
    if refusal := standing.cannot_move(unit):
        return refusal
    reasons = (
        (standing.may_only_return_fire(unit), "may only return fire for the rest of this turn"),
        (unit.turn.reaction_moved or unit.turn.moved, "has moved already in this turn"),
    )
    why = next((why for applies, why in reasons if applies), "cannot react to this by moving")
    return Refused(f"{unit.label} {why}.", "It can fire, or be left out.")


def _silenced(shot: Shot) -> Shot:
    return replace(shot, figures=[figure for figure in shot.figures if figure.weapon is None])


def _ask_point(form: Form, prospect: Prospect) -> Opening:
    """Offer the favoured point, and the first point of each kind of shot."""
    view = prospect.view
    distinct: dict[object, Opening] = {}
    for opening in (*filter(None, [prospect.favoured]), *prospect.openings):
        shot = opening.shot
        spottable = prospect.lies_in_wait and shot.range <= hiding.spotting_range(prospect.actor)
        side = shot.target.hull and armour.struck_on(shot)
        distinct.setdefault((shot.shelter, shot.in_optimum_range, spottable, side), opening)
    squares = {grid.reference(o.shot.target.at): o for o in reversed(distinct.values())}
    options = [
        Option(square, f"{square}, {inches(o.point)} along", o, partial(odds, view, o.shot))
        for square, o in squares.items()
    ]
    default = grid.reference(next(iter(distinct.values())).shot.target.at)
    question = Question("point", "Point", "Where on its path?", default, preset=True)
    return form.one(question, sorted(options, key=lambda option: option.value.point))


def unable(view: Battle, side: int, found: Sequence[Prospect]) -> list[str]:
    """Return a line that says why the other units have no say."""
    reasons = [f"{p.unit.label} ({p.hindrance})" for p in _others(view, side, found)]
    return [f"Cannot react: {listed(reasons)}."] if reasons else []


def barred(view: Battle, side: int, found: Sequence[Prospect]) -> list[Option[Prospect]]:
    """Return the other units as choices that are refused, so that naming one says why."""

    def why(prospect: Prospect) -> Refused:
        return Refused(
            f"{prospect.unit.label} cannot react: {prospect.hindrance}.", "Leave it out."
        )

    others = _others(view, side, found)
    return [Option(p.unit.id, p.unit.label, p, "", p.unit.names, partial(why, p)) for p in others]


def _others(view: Battle, side: int, found: Sequence[Prospect]) -> list[Prospect]:
    able = {prospect.unit.id for prospect in found}
    units = view.fighting(side) if view.able(view.running.action.unit) else []
    return [Prospect(view, unit) for unit in units if unit.id not in able]


def note(prospect: Prospect) -> str:
    """Return a unit's chances in a few words."""
    if prospect.favoured is None:
        return "It has no shot, but can move"
    chances = odds(prospect.view, prospect.favoured.shot)
    chances += "; it has no leader" * (_must_be_roused(prospect.unit) and not prospect.targeted)
    return f"Hidden; {chances}" if prospect.lies_in_wait else chances


def _must_be_roused(unit: Unit) -> bool:
    return unit.leaderless and not marks.total(unit, "blind-to-fear")
