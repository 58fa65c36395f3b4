"""A game as one side, or the public, knows it. Everything a person sees is built from this."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, cast

from campaign import names
from campaign.referee.event import Event
from campaign.referee.menu import Chooser, Draft, Page, Workings, by_default, walk
from campaign.referee.scene import Arrow, Overlay, Scene
from campaign.referee.sheet import Sheet
from campaign.referee.step import NO_SIDE, Ask, Outcome, Pace
from campaign.referee.system import Card, Rules, System
from campaign.refusal import Refused
from campaign.text import listed, plain, quoted


@dataclass(frozen=True)
class Asked:
    """A decision, as the side that must make it sees it. It is spent once the game moves on."""

    id: str
    side: int
    _step: Ask[Any, Any]
    _view: Any
    _system: Rules[Any]
    _worked: Workings = field(default_factory=dict, init=False, compare=False, repr=False)

    @cached_property
    def prompt(self) -> str:
        return self._step.prompt(self._view, self.side)

    def page(
        self, draft: Draft, *, choose: Chooser | None = None, forgiving: bool = False
    ) -> Page[Any]:
        """Return how far a draft gets through the menu. See `menu.walk`."""
        return walk(
            lambda form: self._step.menu(form, self._view, self.side),
            draft,
            choose=choose,
            forgiving=forgiving,
            worked=self._worked,
        )

    @property
    def default(self) -> Draft:
        """The whole order that stands in for an absent player."""
        return self.page({}, choose=by_default).draft

    def advice(self) -> Draft:
        """Return the whole order that the system's tactics favour."""
        return self.page(
            self._system.advise(self._step, self._view, self.side), choose=by_default
        ).draft

    @property
    def confirm(self) -> str:
        """The words that carry out a complete order."""
        return self._step.confirm

    @property
    def habitual(self) -> bool:
        """Its answer can be made a standing order."""
        return self._step.habitual

    @property
    def shortcuts(self) -> Sequence[str]:
        return tuple(self._step.shortcuts)

    def shortcut(self, command: str, given: Draft) -> Draft:
        """Return the draft that a shortcut command and its options stand for."""
        if command not in self._step.shortcuts:
            asked = plain(self.prompt).partition("\n")[0]
            ways = listed((f"/{name}" for name in (*self.shortcuts, "order")), "or")
            raise Refused(
                f"/{command} does not answer what you are being asked: {asked}",
                f"Use {ways}.",
            )
        return {**self._step.shortcuts[command], **given}


@dataclass(frozen=True)
class View:
    """What one side knows. With `side` None, what everyone knows."""

    side: int | None
    title: str
    sides: tuple[str, ...]
    pace: Pace
    waiting_on: tuple[int, ...]
    outcome: Outcome | None
    #: What this side is being asked, if anything.
    decision: Asked | None
    _system: Rules[Any]
    _state: Any
    #: An answer from any one of the sides that are waited on will do.
    either: bool = False
    #: It is a campaign, and is waiting for its battle.
    paused: bool = False

    @property
    def rules(self) -> str:
        """The id of its system, or of its system's campaigns."""
        return self._system.id

    @property
    def noun(self) -> str:
        return self._system.noun

    @property
    def has_board(self) -> bool:
        return self.noun == "battle"

    @property
    def heading(self) -> str:
        return self._system.heading(self._state)

    @property
    def turn(self) -> int:
        return self._system.turn(self._state)

    @property
    def briefing(self) -> Sequence[str]:
        return self._system.briefing(self._state)

    @cached_property
    def cards(self) -> Sequence[Card]:
        return self._battle.cards(self._state)

    def menu(self, name: str) -> Asked:
        """Return one of the menus that are open at any time. Its name is its id."""
        side = NO_SIDE if self.side is None else self.side
        return Asked(name, side, self._system.menus[name], self._state, self._system)

    def probed(self, events: Sequence[Event]) -> bool:
        """Return whether the order that had these events may have taught its side a secret."""
        return self._battle.probes(self._state, events)

    def card(self, typed: str) -> Card:
        """Return the unit that was meant. A hidden unit gets the same answer as no unit at all."""
        found = names.matches(typed, self.cards, lambda card: (card.key, card.name, card.label))
        if len(found) == 1:
            return found[0]
        if not self.cards:
            raise Refused("No unit is in view yet.", "Ask again once the forces are on the table.")
        choices = listed((card.label for card in (found or self.cards)[:12]), "or")
        cause = "could be more than one unit" if found else "is not a unit that you know of"
        raise Refused(f"{quoted(typed)} {cause}.", f"Choose {choices}.")

    def scene(self, arrows: Sequence[Arrow] = (), focus: str | None = None) -> Scene:
        """Return the whole board, with arrows and perhaps one unit picked out."""
        scene = self._battle.scene(self._state, self.side)
        tokens = scene.tokens
        if focus is not None:
            tokens = tuple(replace(token, active=token.label == focus) for token in tokens)
        caption = scene.caption
        if self.waiting_on:
            caption += f"  ·  {listed(self.sides[side] for side in self.waiting_on)} to act"
        drawn = (*scene.arrows, *arrows)
        circles = (*scene.circles, *(arrow.covers for arrow in drawn if arrow.covers))
        return replace(scene, caption=caption, tokens=tokens, arrows=drawn, circles=circles)

    def close_up(self, unit: str) -> Scene:
        return self._battle.close_up(self._state, self.side, unit)

    def reach(self, unit: str) -> tuple[Overlay, ...]:
        return self._battle.reach(self._state, unit)

    def sheet(self, draft: Draft) -> Sheet:
        """Return a page of a campaign's log."""
        return cast(Sheet, self.menu("log").page(draft, choose=by_default).order)

    @property
    def _battle(self) -> System[Any]:
        if not self.has_board:
            raise Refused("A campaign has no board between its battles.", "Use /campaign log.")
        return cast(System[Any], self._system)
