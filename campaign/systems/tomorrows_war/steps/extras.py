"""What a side can do in its phase besides activating units: mobs, cards, abilities, reserves."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal

from campaign.referee.menu import Form, Option, Question
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Play, Reserve, Step
from campaign.systems.tomorrows_war.fog import deck
from campaign.systems.tomorrows_war.fog.card import Card
from campaign.systems.tomorrows_war.procedures import recruiting
from campaign.systems.tomorrows_war.steps import landing, mobs, powers
from campaign.systems.tomorrows_war.steps.fog import PlayCard
from campaign.table import places
from campaign.table.grid import Point
from campaign.text import counted, listed, strong

#: Asks whatever else is needed, and returns what is then done at once.
Extra = Callable[[Form], Step]


class SendFor(Step):
    """A side spends Momentum on a reserve, or thinks better of it. No one else knows yet."""

    kind: Literal["send-for"] = "send-for"
    side: int
    reserve: int
    #: Where an aircraft is to land.
    at: Point | None = None

    def run(self, play: Play) -> None:
        force = play.state.sides[self.side]
        reserve = force.reserves[self.reserve]
        reserve.called = not reserve.called
        force.momentum += -reserve.cost if reserve.called else reserve.cost
        for unit in reserve.units:
            unit.post = self.at
        text = "will be here as the next turn begins" if reserve.called else "is stood down"
        play.tell("reserve", f"{reserve.name} {text}.", to=self.side)


def options(view: Battle, side: int) -> list[Option[Extra]]:
    """Return each mob that is waiting for an order, and one choice that leads to all the rest."""
    found: list[Option[Extra]] = [
        Option(mob.name, mob.name, partial(mobs.ask_hostile, view, side, mob), "A hostile mob")
        for mob in mobs.idle_mobs(view, side)
    ]
    if more := [*_cards(view, side), *_powers(view, side), *_reserves(view, side)]:
        ask, note = partial(_ask_which, more), listed(option.label for option in more)
        found.append(Option("more", "Cards, abilities and reserves", ask, note))
    return found


def secrets(view: Battle, side: int) -> Sequence[str]:
    """Return a side's mission and what it is holding, to remind it."""
    force = view.sides[side]
    held = [deck.CARDS[card].title for card in force.hand]
    held += [f"{deck.CARDS[card].title} (Plan B)" for card in force.plan_b]
    held += [counted(force.momentum, "Momentum Point")] if force.momentum else []
    brief = force.mission and force.mission.brief
    lines = [f"Your mission, {strong(brief.title)}: {brief.aim}"] if brief else []
    return [*lines, *([f"You hold {listed(held)}."] if held else [])]


def _ask_which(extras: Sequence[Option[Extra]], form: Form) -> Step:
    return form.one(Question("extra", "Extra", "Which?"), extras)(form)


def _cards(view: Battle, side: int) -> Iterator[Option[Extra]]:
    def ask(card: Card, form: Form) -> Step:
        question = Question("target", "Target", "On whom?")
        pick = form.one(question, deck.picks(view, card, side)) if card.picks else ""
        form.say(f"You play {deck.in_words(card)}")
        return PlayCard(side=side, card=card.id, pick=pick)

    for card in map(deck.CARDS.__getitem__, dict.fromkeys(view.sides[side].hand)):
        if deck.playable(view, card, side):
            yield Option(card.id, card.title, partial(ask, card), card.text)


def _saying(text: str, step: Step) -> Extra:
    def ask(form: Form) -> Step:
        form.say(text)
        return step

    return ask


def _powers(view: Battle, side: int) -> Iterator[Option[Extra]]:
    for step in powers.ready(view, side):
        mark = marks.MARKS[step.power]
        label = f"{mark.name} for {view.unit(step.unit).label}" if step.unit else mark.name
        key = f"{step.power} {step.unit}".strip()
        yield Option(key, label, _saying(f"You use {label}. {mark.text}", step), mark.text)


def _reserves(view: Battle, side: int) -> Iterator[Option[Extra]]:
    force = view.sides[side]
    for index, reserve in enumerate(force.reserves):
        cost, step = counted(reserve.cost, "Momentum Point"), SendFor(side=side, reserve=index)
        if reserve.called:
            text = f"{reserve.name} will not come, and you keep {cost}."
            yield Option(reserve.name, f"Stand down {reserve.name}", _saying(text, step))
        elif reserve.cost <= force.momentum and view.turn < view.turns:
            ask = partial(_ask_for, view, reserve, step)
            yield Option(reserve.name, f"Send for {reserve.name}", ask, cost)


def _ask_for(view: Battle, reserve: Reserve, step: SendFor, form: Form) -> Step:
    how = "comes on at your edge" if reserve.units else "is on call"
    for aircraft in filter(landing.lands, reserve.units):
        step = step.model_copy(update={"at": (at := landing.ask_zone(form, view, aircraft))})
        how = f"lands at {places.describe(view.table, at)}"
    cost = counted(reserve.cost, "Momentum Point")
    form.say(f"{reserve.name} {how} as the next turn begins, for {cost}.")
    if any(recruiting.seats(unit) for unit in reserve.units):
        form.say("Any infantry that you send for in this turn will come in it, if they fit.")
    return step
