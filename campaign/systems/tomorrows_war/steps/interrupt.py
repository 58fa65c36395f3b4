"""Overwatch and opportunity fire, which answer reactions."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from pydantic import JsonValue

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.referee.step import Pace
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Reaction, Volley
from campaign.systems.tomorrows_war.pickers.targets import odds
from campaign.systems.tomorrows_war.procedures import moving
from campaign.systems.tomorrows_war.procedures.racing import race
from campaign.systems.tomorrows_war.procedures.shooting import no_shot, return_fire, shoot
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.rules import aiming, standing
from campaign.systems.tomorrows_war.rules.aiming import Opening
from campaign.systems.tomorrows_war.steps.asking import Moment
from campaign.table import paths
from campaign.text import listed


@dataclass(frozen=True)
class Cut:
    """One unit's fire at one reactor, so many inches along whatever move that is making."""

    unit: str
    reactor: str
    point: float


class Interrupt(Moment[Sequence[Cut]]):
    """The side with the initiative chooses which of the reactions to fire on."""

    kind: Literal["interrupt"] = "interrupt"
    subject = "interrupts"

    shortcuts = {"react": {}, "fire": {}, "pass": {"unit": NONE}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [public.active] if public.phase == "action" else []

    def waits(self, public: Battle, side: int) -> bool:
        return bool(_chances(public))

    def attends(self, public: Battle, side: int, pace: Pace) -> bool:
        return False  # An interrupt is a reaction, and only the live pace asks for those.

    def concerns(self, view: Battle, side: int) -> Iterable[Unit]:
        return map(view.unit, _chances(view))

    def habits(
        self, view: Battle, side: int, order: Sequence[Cut]
    ) -> Iterable[tuple[Unit, str, JsonValue]]:
        firing = {cut.unit for cut in order}
        for unit in self.concerns(view, side):
            field = "interrupts" if unit.turn.overwatch else "opportunity"
            yield unit, field, "yes" if unit.id in firing else "no"

    def prompt(self, view: Battle, side: int) -> str:
        reactors = listed(view.unit(reaction.unit).label for reaction in view.running.reactions)
        return (
            f"You may interrupt {reactors}. "
            "A unit that is not on Overwatch gives up its activation to do so."
        )

    def menu(self, form: Form, view: Battle, side: int) -> Sequence[Cut]:
        chances = form.once(_chances, view)
        units = [view.unit(unit_id) for unit_id in chances]
        watching = [u.id for u in units if _interrupts_unbidden(view, u, chances[u.id])]
        options = [
            Option(u.id, u.label, u, partial(_note, view, u, chances[u.id]), u.names) for u in units
        ]
        default = "+".join(watching) or NONE
        question = Question("unit", "Who interrupts", "Which units interrupt?", default, True)
        cuts = []
        chosen = form.several(question, [*options, *_barred(view, side, chances)])
        for unit in chosen:
            with form.group(unit.id, unit.label):
                cuts += _ask_targets(form, view, unit, chances[unit.id])
        for option in options:
            if option.value not in chosen:
                form.say(f"{option.label} holds. ({option.note})")
        order = [reaction.unit for reaction in view.running.reactions]
        return sorted(cuts, key=lambda cut: order.index(cut.reactor))

    def apply(self, play: Play, orders: Mapping[int, Sequence[Cut]]) -> None:
        battle, chain = play.state, play.state.running
        for cut in orders.get(battle.active, ()):
            unit, reactor = battle.able(cut.unit), battle.able(cut.reactor)
            reaction = chain.reaction(cut.reactor)
            if not unit or not reactor or reaction.broken or standing.may_only_return_fire(unit):
                continue
            reveal(play, unit)
            how = "from Overwatch" if unit.turn.overwatch else "instead of activating"
            play.tell("interrupt", f"{unit.label} interrupts {reactor.label} {how}.", brief="")
            unit.turn.activated = True
            if reaction.ambush or not race(play, reactor, unit, interrupt=True):
                chain.late.append((unit.id, reactor.id))
            else:
                _cut_in(play, unit, reactor, reaction, cut.point)


def fire_late(play: Play) -> None:
    """Resolve the interrupts that came second."""
    battle, chain = play.state, play.state.running
    suppressing = [r.unit for r in chain.reactions if r.kind == "suppress"]
    for unit_id, target_id in chain.late:
        unit, target = battle.able(unit_id), battle.able(target_id)
        if not (unit and target):
            continue
        orders = chain.action if target_id == chain.action.unit else chain.reaction(target_id)
        if not shoot(play, unit, Volley.at(target_id, suppress=unit_id in suppressing)):
            no_shot(play, unit, target_id)
        elif orders.returns_fire:
            return_fire(play, target, unit, has_a_shot_to_make=False)


def _cut_in(play: Play, unit: Unit, reactor: Unit, reaction: Reaction, point: float) -> None:
    """Fire first. A reactor that loses its nerve loses its reaction, but may fire back."""
    with moving.passing(reactor, reaction.path, point):
        fired = shoot(play, unit, Volley.at(reactor.id))
        reaction.broken = not reactor.fighters or reactor.turn.setback is not None
        if fired and reaction.returns_fire:
            pending = reaction.fires and not reaction.broken
            return_fire(play, reactor, unit, has_a_shot_to_make=pending)
    if reaction.broken:
        play.tell("broken", f"{reactor.label} loses its reaction.", unit=reactor.id)
        reactor.turn.volleys += reaction.fires
        if point and reactor.position:
            moving.dash(play, reactor, paths.between(reaction.path, 0, point), "gets only to")


def _chances(view: Battle) -> dict[str, list[Opening]]:
    """Return the first shot at each reactor of each unit that could interrupt."""
    chances = {}
    for unit in view.fighting(view.active):
        ready = unit.turn.overwatch or not standing.cannot_activate(view, unit)
        ready = ready and (not unit.leaderless or bool(marks.total(unit, "blind-to-fear")))
        if ready and not standing.may_only_return_fire(unit):
            reactors = ((view.unit(r.unit), r.path) for r in view.running.reactions)
            shots = (aiming.openings(view, unit, foe, path or (foe.at,)) for foe, path in reactors)
            if firsts := [first for found in shots if (first := next(found, None))]:
                chances[unit.id] = firsts
    return chances


def _barred(view: Battle, side: int, able: Container[str]) -> list[Option[Unit]]:
    """Return the other units as choices that are refused, so that naming one says why."""

    def why(unit: Unit) -> Refused:
        spent = None if unit.turn.overwatch else standing.cannot_activate(view, unit)
        cause = spent.cause if spent else f"{unit.label} has no chance to fire at those who react."
        return Refused(cause, "Leave it out.")

    others = (unit for unit in view.fighting(side) if unit.id not in able)
    return [Option(u.id, u.label, u, "", u.names, partial(why, u)) for u in others]


def _ask_targets(form: Form, view: Battle, unit: Unit, found: Sequence[Opening]) -> list[Cut]:
    options = [
        Option(foe.id, foe.label, opening, odds(view, opening.shot), foe.names)
        for opening in found
        if (foe := opening.shot.target)
    ]
    most = 1 if unit.unsupervised else len(options)
    everyone = "+".join(option.key for option in options[:most])
    question = Question("target", "Targets", "Which does it fire at?", everyone, preset=True)
    chosen = form.several(question, options, least=1, most=most)
    for opening in chosen:
        foe = opening.shot.target
        arrow = Arrow(kind="fire", side=unit.side, points=(unit.at, foe.at))
        form.say(f"{unit.label} fires at {foe.label}, {odds(view, opening.shot)}.", arrow)
    return [Cut(unit.id, opening.shot.target.id, opening.point) for opening in chosen]


def _note(view: Battle, unit: Unit, found: Sequence[Opening]) -> str:
    cost = "On Overwatch" if unit.turn.overwatch else "Costs its activation"
    return f"{cost}; {odds(view, found[0].shot)}"


def _interrupts_unbidden(view: Battle, unit: Unit, found: Sequence[Opening]) -> bool:
    stance = view.stance(unit)
    holds = stance.react == "hold" or (unit.hidden and unit.ambush == "hold")
    willing = (stance.interrupts if unit.turn.overwatch else stance.opportunity) == "yes"
    return willing and not holds and found[0].dice > stance.reserve
