"""Declaring reactions: one decision for all of a side's units."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, get_args

from pydantic import JsonValue

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.referee.step import Pace
from campaign.systems.tomorrows_war import marks, views, wording
from campaign.systems.tomorrows_war.battle import Battle, Play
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
from campaign.systems.tomorrows_war.procedures import hindrances, irregulars, moving, spotting
from campaign.systems.tomorrows_war.rules import armour, gunnery, hiding, sight
from campaign.systems.tomorrows_war.rules.aiming import Opening
from campaign.systems.tomorrows_war.rules.reactions import Prospect, anyone_can_react, prospects
from campaign.systems.tomorrows_war.steps.asking import Moment
from campaign.systems.tomorrows_war.steps.exchange import Resolve, Tests
from campaign.systems.tomorrows_war.steps.interrupt import Interrupt
from campaign.table import grid, paths
from campaign.text import inches, listed

_Kind = Literal["fire", "suppress", "move", "charge"]


class React(Moment[Sequence[Reaction]]):
    """The side that is not acting says which of its units react, and how."""

    kind: Literal["react"] = "react"
    subject = "reactions"

    shortcuts = {"react": {}, "fire": {"reaction": "fire"}, "pass": {"unit": NONE}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [1 - public.active]

    def waits(self, public: Battle, side: int) -> bool:
        return anyone_can_react(public)

    def asks(self, public: Battle, own: Battle, side: int, pace: Pace) -> bool:
        """By post, a side in hiding is shown every action, so that it can choose its ambushes."""
        visiting = pace == "post" and side != public.initiative
        if visiting and public.sides[side].in_hiding and self.kind not in own.sides[side].delegated:
            return True
        return super().asks(public, own, side, pace)

    def concerns(self, view: Battle, side: int) -> Iterable[Unit]:
        return (prospect.unit for prospect in prospects(view))

    def habits(
        self, view: Battle, side: int, order: Sequence[Reaction]
    ) -> Iterable[tuple[Unit, str, JsonValue]]:
        chosen = {reaction.unit: reaction for reaction in order}
        for prospect in prospects(view):
            unit, reaction = prospect.unit, chosen.get(prospect.unit.id)
            if _follows_its_condition(prospect, reaction):
                continue
            if reaction is None and not prospect.lies_in_wait:
                yield unit, "react", "hold" if prospect.targeted else "return"
            elif reaction and reaction.fires:
                yield unit, "react", "at-will"
                yield unit, "mode", "suppress" if reaction.kind == "suppress" else "normal"
            elif reaction and reaction.kind == "move":
                yield unit, "react", "evade"
                yield unit, "place", None

    def prompt(self, view: Battle, side: int) -> str:
        cost = " A unit that reacts gives up its End Phase." if view.phase == "action" else ""
        return f"{wording.action(view, view.running.action)} Do you react?{cost}"

    def menu(self, form: Form, view: Battle, side: int) -> Sequence[Reaction]:
        found = form.once(prospects, view)
        if not found:
            form.several(Question("unit", "Who reacts", ""), [])
            form.say("None of your units can react to this.")
            form.summary += _unable(view, side, found)
            return []
        options = [
            Option(p.unit.id, p.unit.label, p, partial(_note, p), p.unit.names) for p in found
        ]
        if form.given("to") and not form.given("reaction"):
            form.imply("reaction", "move")
        if form.given("unit") is None and (how := form.given("reaction")):
            able = (p for p in found if not p.lies_in_wait and _can(p, how))
            form.imply("unit", "+".join(p.unit.id for p in able) or NONE)
        default = form.once(_unbidden, found)
        question = Question("unit", "Who reacts", "Which units react?", default, preset=True)
        chosen = form.several(question, options)
        actor = found[0].actor
        only_target = Option(actor.id, actor.label, actor, "", actor.names)
        form.one(Question("target", "Target", ""), [only_target])
        reactions = []
        for prospect in chosen:
            with form.group(prospect.unit.id, prospect.unit.label):
                reactions.append(_ask_reaction(form, prospect))
        for option in options:
            if option.value not in chosen:
                why = option.value.reluctance
                form.say(
                    f"{option.label} does not react{f': {why}' if why else ''}. ({option.note})"
                )
        form.summary += _unable(view, side, found)
        return reactions

    def apply(self, play: Play, orders: Mapping[int, Sequence[Reaction]]) -> None:
        battle, chain = play.state, play.state.running
        side = 1 - battle.active
        chain.reactions = [reaction for reaction in orders[side] if _is_roused(play, reaction)]
        battle.visited |= bool(play.asked)
        if not chain.reactions and play.asked:
            play.tell("no-reaction", f"No reaction from {battle.sides[side].name}.")
        elif not chain.reactions and play.pace != "live":
            _explain_silence(play, side)
        for reaction in chain.reactions:
            _declare(play, battle.unit(reaction.unit), reaction)
        if chain.reactions:
            sprung = (Resolve(unit=r.unit) for r in chain.reactions if r.sprung)
            play.then(Interrupt(), *sprung, Tests())


def _is_roused(play: Play, reaction: Reaction) -> bool:
    """Return whether a unit reacts. One with no leader needs no check just to answer fire."""
    battle = play.state
    unit, targeted = battle.unit(reaction.unit), reaction.unit in battle.running.action.targets
    if gunnery.short_handed(unit):
        unit.turn.manned = hindrances.manages(play, unit, "react")
        if not unit.turn.manned:
            return False
    eager = marks.total(unit, "blind-to-fear")
    if (targeted and reaction.fires) or eager or irregulars.rouse(play, unit):
        return True
    opening = Prospect(views.view(battle, unit.side), unit).favoured if targeted else None
    if opening:
        reaction.kind, reaction.path, reaction.point = "fire", (), opening.point
    return opening is not None


def _explain_silence(play: Play, side: int) -> None:
    """Tell an absent side why none of its units had even the chance to react."""
    view = views.view(play.state, side)
    if not anyone_can_react(view):
        for line in _unable(view, side, ()):
            play.tell("no-chance", line, brief="", to=side)


def _follows_its_condition(prospect: Prospect, reaction: Reaction | None) -> bool:
    """Return whether an answer is just what a unit's own range, target or place would give."""
    if prospect.stance.react not in ("within", "only", "ambush", "evade"):
        return False
    wish = "move" if prospect.evades else prospect.stance.mode
    return (reaction.kind if reaction else None) == (wish if _reacts_unbidden(prospect) else None)


def _can(prospect: Prospect, how: str) -> bool:
    """Return whether a reaction, as it was typed, is open to a unit. Nonsense is refused later."""
    return how not in get_args(_Kind) or any(kind.key == how for kind in _kinds(prospect))


def _declare(play: Play, unit: Unit, reaction: Reaction) -> None:
    battle, chain = play.state, play.state.running
    actor = battle.unit(chain.action.unit)
    if not sight.aware_of(actor, unit):
        risk = hiding.first_within(battle, unit, actor, chain.path, hiding.spotting_range(actor))
        if risk is not None and risk <= reaction.point:
            spotting.try_to_spot(play, actor, unit)
        reaction.ambush = hiding.can_ambush(unit, actor, paths.point_at(chain.path, reaction.point))
    spotting.reveal(play, unit)
    play.tell("reaction", wording.reaction(battle, reaction), unit=unit.id, how=reaction.kind)
    unit.turn.reacted, unit.turn.trade = True, reaction.trade
    unit.turn.reaction_moved |= not reaction.fires
    unit.turn.charging = reaction.kind == "charge"
    if reaction.ambush:
        reaction.won = reaction.sprung = spotting.spring_ambush(play, unit, actor)
    if reaction.kind == "move":
        reaction.path = moving.keep_pace(play, unit, reaction.path)
        moving.set_off(unit, reaction.path)
        unit.turn.faces = moving.face(battle, unit, reaction.path)


def _planner(prospect: Prospect) -> Planner:
    """Judge places against where the actor will be when it fires, or else when it stops."""
    chain, actor = prospect.chain, prospect.actor
    there = actor.imagined(chain.path[0 if chain.action.fires_first else -1])
    enemies = [there if e.id == actor.id else e for e in prospect.view.fighting(actor.side)]
    return Planner(prospect.reach, enemies)


def _unbidden(found: Sequence[Prospect]) -> str:
    return "+".join(prospect.unit.id for prospect in found if _reacts_unbidden(prospect)) or NONE


def _reacts_unbidden(prospect: Prospect) -> bool:
    """Return whether a unit reacts by default. To move, it must have somewhere safer to go."""
    if prospect.reluctance or not prospect.evades:
        return not prospect.reluctance
    if prospect.stance.place:
        return True
    planner, actor = _planner(prospect), prospect.actor
    (here,) = planner.judge([("", (prospect.unit.at,))])
    refuge = safest([here, *planner.named], actor)
    return refuge is not here


def _ask_reaction(form: Form, prospect: Prospect) -> Reaction:
    view, unit, actor, stance = prospect.view, prospect.unit, prospect.actor, prospect.stance
    kinds = _kinds(prospect)
    wish = "move" if prospect.evades else stance.mode
    default = wish if any(kind.key == wish for kind in kinds) else None
    kind = form.one(Question("reaction", "Reaction", "How?", default, preset=True), kinds)
    reaction = Reaction(unit=unit.id, kind=kind, point=prospect.charge_point or 0)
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
        verb = "ambushes" if prospect.lies_in_wait else "fires at"
        square = grid.reference(shot.target.at)
        form.say(
            f"{unit.label} {verb} {actor.label} at {square}, {odds(view, shot)}.",
            Arrow(kind="fire", side=unit.side, points=(unit.at, shot.target.at)),
        )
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
    if prospect.can_move:
        kinds.append(Option("move", "Move", "move", "Get out of sight, or into cover"))
    if prospect.charge_point is not None:
        kinds.append(Option("charge", "Charge", "charge", "Fight hand to hand"))
    return kinds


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


def _unable(view: Battle, side: int, found: Sequence[Prospect]) -> list[str]:
    """Return a line that says why the other units have no say."""
    able = {prospect.unit.id for prospect in found}
    if not view.able(view.running.action.unit):
        return []
    reasons = [
        f"{unit.label} ({Prospect(view, unit).hindrance})"
        for unit in view.fighting(side)
        if unit.id not in able
    ]
    return [f"Cannot react: {listed(reasons)}."] if reasons else []


def _note(prospect: Prospect) -> str:
    if prospect.favoured is None:
        return "It has no shot, but can move"
    chances = odds(prospect.view, prospect.favoured.shot)
    chances += "; it has no leader" * (_must_be_roused(prospect.unit) and not prospect.targeted)
    return f"Hidden; {chances}" if prospect.lies_in_wait else chances


def _must_be_roused(unit: Unit) -> bool:
    return unit.leaderless and not marks.total(unit, "blind-to-fear")
