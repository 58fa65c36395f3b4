"""Declaring reactions: one decision for all of a side's units."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Literal

from pydantic import JsonValue

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.referee.step import Pace
from campaign.systems.tomorrows_war import marks, views, wording
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Reaction
from campaign.systems.tomorrows_war.pickers import reacting
from campaign.systems.tomorrows_war.procedures import hindrances, irregulars, moving, spotting
from campaign.systems.tomorrows_war.rules import gunnery, hiding, sight
from campaign.systems.tomorrows_war.rules.reactions import Prospect, anyone_can_react, prospects
from campaign.systems.tomorrows_war.steps.asking import Moment
from campaign.systems.tomorrows_war.steps.exchange import Resolve, fire_unseen, tests
from campaign.systems.tomorrows_war.steps.interrupt import Interrupt
from campaign.table import paths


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
            if marks.has(unit, "jamming") or _follows_its_condition(prospect, reaction):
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
        barred = reacting.barred(view, side, found)
        if not found:
            form.several(Question("unit", "Who reacts", ""), barred)
            form.say("None of your units can react to this.")
            form.summary += reacting.unable(view, side, found)
            return []
        options = [
            Option(p.unit.id, p.unit.label, p, partial(reacting.note, p), p.unit.names)
            for p in found
        ]
        if form.given("to") and not form.given("reaction"):
            form.imply("reaction", "move")
        if form.given("unit") is None and (how := form.given("reaction")):
            able = (p for p in found if not p.lies_in_wait and reacting.can(p, how))
            form.imply("unit", "+".join(p.unit.id for p in able) or NONE)
        default = form.once(reacting.unbidden, found)
        question = Question("unit", "Who reacts", "Which units react?", default, preset=True)
        chosen = form.several(question, [*options, *barred])
        actor = found[0].actor
        only_target = Option(actor.id, actor.label, actor, "", actor.names)
        form.one(Question("target", "Target", ""), [only_target])
        reactions = []
        for prospect in chosen:
            with form.group(prospect.unit.id, prospect.unit.label):
                reactions.append(reacting.ask_reaction(form, prospect))
        for option in options:
            if option.value not in chosen:
                why = option.value.reluctance
                form.say(
                    f"{option.label} does not react{f': {why}' if why else ''}. ({option.note})"
                )
        form.summary += reacting.unable(view, side, found)
        return reactions

    def apply(self, play: Play, orders: Mapping[int, Sequence[Reaction]]) -> None:
        battle, chain = play.state, play.state.running
        side = 1 - battle.active
        roused = [reaction for reaction in orders[side] if _is_roused(play, reaction)]
        battle.visited |= bool(play.asked)
        if not roused and play.asked:
            play.tell("no-reaction", f"No reaction from {battle.sides[side].name}.")
        elif not roused and play.pace != "live":
            _explain_silence(play, side)
        unseen = [r for r in roused if r.silenced and not _is_spotted_first(play, r)]
        for reaction in sorted(unseen, key=lambda reaction: reaction.point):
            fire_unseen(play, battle.unit(reaction.unit), reaction)
        declared = [reaction for reaction in roused if reaction not in unseen]
        chain.reactions = declared if battle.able(chain.action.unit) else []
        for reaction in chain.reactions:
            _declare(play, battle.unit(reaction.unit), reaction)
        if chain.reactions:
            sprung = (Resolve(unit=r.unit) for r in chain.reactions if r.sprung)
            play.then(Interrupt(), *sprung, *tests(battle))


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
        for line in reacting.unable(view, side, ()):
            play.tell("no-chance", line, brief="", to=side)


def _follows_its_condition(prospect: Prospect, reaction: Reaction | None) -> bool:
    """Return whether an answer is just what a unit's own range, target or place would give."""
    if prospect.stance.react not in ("within", "only", "ambush", "evade"):
        return False
    wish = "move" if prospect.evades else prospect.stance.mode
    return (reaction.kind if reaction else None) == (
        wish if reacting.reacts_unbidden(prospect) else None
    )


def _is_spotted_first(play: Play, reaction: Reaction) -> bool:
    """Give the actor any chance that it has to spot a hidden unit before that unit reacts."""
    battle, chain = play.state, play.state.running
    unit, actor = battle.unit(reaction.unit), battle.unit(chain.action.unit)
    risk = hiding.first_within(battle, unit, actor, chain.path, hiding.spotting_range(actor))
    return risk is not None and risk <= reaction.point and spotting.try_to_spot(play, actor, unit)


def _declare(play: Play, unit: Unit, reaction: Reaction) -> None:
    battle, chain = play.state, play.state.running
    actor = battle.unit(chain.action.unit)
    if not sight.aware_of(actor, unit):
        _is_spotted_first(play, reaction)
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
