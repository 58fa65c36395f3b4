"""Drawing Fog of War cards, and playing them."""

import math
from collections.abc import Mapping
from typing import Literal

from campaign.referee.event import Audience
from campaign.referee.menu import NONE, Form, Option, Question
from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.fog import deck
from campaign.systems.tomorrows_war.fog.card import Dealt
from campaign.systems.tomorrows_war.fog.deck import CARDS
from campaign.systems.tomorrows_war.steps.asking import Moment
from campaign.table.paths import STRIDE


class DrawCard(Step):
    """A side draws a card. Which one stays secret if it is to be held."""

    kind: Literal["draw-card"] = "draw-card"
    side: int
    why: str
    #: The unit whose roll called for it.
    unit: str = ""

    def run(self, play: Play) -> None:
        battle = play.state
        if battle.deck is not None:
            card = deck.draw(battle, battle.deck, play.dice(self.side))
            name = battle.sides[self.side].name
            text = f"{name} draws a Fog of War card, {self.why}."
            play.tell("draw", text, brief="" if CARDS[card].held else text, side=self.side)
            play.then(TakeCard(side=self.side, card=card, unit=self.unit))


class TakeCard(Step):
    """A card that has just turned up is played, or put in the hand."""

    kind: Literal["take-card"] = "take-card"
    side: int
    card: str
    unit: str = ""

    def run(self, play: Play) -> None:
        card, force = CARDS[self.card], play.state.sides[self.side]
        if card.held:
            force.hand.append(card.id)
            play.tell("card-held", f"{force.name} keeps a Fog of War card.")
            play.tell("card", f"You hold {deck.in_words(card)}", to=self.side, card=card.id)
        else:
            play.then(PlayCard(side=self.side, card=self.card, unit=self.unit))


class PlayCard(Step):
    """A card is shown and takes effect. A held one has had its pick made already."""

    kind: Literal["play-card"] = "play-card"
    side: int
    card: str
    unit: str = ""
    pick: str = ""

    def run(self, play: Play) -> None:
        battle, card = play.state, CARDS[self.card]
        force = battle.sides[self.side]
        if card.held:
            force.hand.remove(card.id)
        useless = not card.helps(views.view(battle, self.side), self.side)
        text = f"{force.name} plays {deck.in_words(card)}"
        play.tell("card", text + " It has no effect." * useless, card=card.id)
        if card.picks and not self.pick:
            play.then(PickForCard(side=self.side, card=self.card, unit=self.unit))
        elif not useless:
            card.effect(Dealt(play, self.side, self.pick))


class PickForCard(Moment[str | None]):
    """A side picks the unit, or the cover, that a card falls on."""

    kind: Literal["pick-for-card"] = "pick-for-card"
    subject = "Fog of War cards"
    side: int
    card: str
    unit: str = ""

    def sides(self, public: Battle) -> list[int]:
        return [deck.picker(CARDS[self.card], self.side)]

    def prompt(self, view: Battle, side: int) -> str:
        return f"Fog of War, {deck.in_words(CARDS[self.card])}"

    def menu(self, form: Form, view: Battle, side: int) -> str | None:
        found = deck.picks(view, CARDS[self.card], self.side, view.able(self.unit))
        options: list[Option[str | None]] = [*found] or [Option(NONE, "Nothing", None)]
        pick = form.one(Question("target", "Pick", "What does it fall on?", preset=True), options)
        form.say(f"It falls on {form.answers[-1].label}.")
        return pick

    def apply(self, play: Play, orders: Mapping[int, str | None]) -> None:
        card, [(picker, pick)] = CARDS[self.card], orders.items()
        if pick:
            card.effect(Dealt(play, self.side, pick))
        else:  # That a side has no unit to pick would tell of its hidden ones.
            to: Audience = "all" if card.picks == "cover" else picker
            play.tell("card-effect", f"{card.title} has nothing to fall on.", to=to)


class AfterCards(Step):
    """An actor that a card has felled, unnerved, halted or left with wounded goes no farther."""

    kind: Literal["after-cards"] = "after-cards"

    def run(self, play: Play) -> None:
        chain = play.state.running
        actor = play.state.able(chain.action.unit)
        halted = (
            actor and len(chain.path) > 1 and (actor.turn.pinned or marks.total(actor, "immobile"))
        )
        if not chain.stopped and (not actor or halted or actor.turn.setback or actor.turn.tending):
            chain.stopped, chain.end = True, 0
        if actor and math.dist(actor.at, chain.path[0]) > STRIDE:  # A card has turned it out.
            chain.stopped, chain.path, chain.end = True, (actor.at,), 0


def owed_draws(battle: Battle) -> list[Step]:
    """Return the steps for each 1 that has been rolled in a chain's Reaction Tests."""
    fumbles, battle.fumbles = battle.fumbles, []
    draws = [DrawCard(side=side, unit=unit, why="for rolling a 1") for side, unit in fumbles]
    return [*draws, AfterCards()] if draws else []


def helpful_card(battle: Battle) -> PlayCard | None:
    """Return a held card that would help now, and that standing orders would play.

    They go by the public view, so as not to give away what a hidden unit has seen.
    """
    for side, force in enumerate(battle.sides):
        if force.hand and battle.force_stance(side).cards == "use":
            view = views.view(battle, None)
            for card in (CARDS[held] for held in force.hand):
                if deck.playable(view, card, side):
                    pick = deck.picks(view, card, side)[0].value if card.picks else ""
                    return PlayCard(side=side, card=card.id, pick=pick)
    return None
