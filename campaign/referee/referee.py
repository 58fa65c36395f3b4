"""The engine: runs a game's steps until someone must decide, and takes the answer."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Self

from campaign.dice.stream import Chance
from campaign.referee.event import Event
from campaign.referee.game import Decision, Game, upgraded
from campaign.referee.menu import Draft, by_default
from campaign.referee.step import Ask, Play
from campaign.referee.system import System
from campaign.referee.view import Asked, View
from campaign.refusal import Refused


class Referee:
    """Holds one game, secrets and all. Only views and events should leave it.

    A refused order changes nothing. After any other error the game must be loaded again.
    """

    def __init__(self, system: System[Any], game: Game[Any, Any]) -> None:
        self.system = system
        self.game = game

    @classmethod
    def load(cls, snapshot: bytes, systems: Mapping[str, System[Any]]) -> Self:
        try:
            raw = upgraded(json.loads(snapshot))
            system = systems[raw["system"]]
            return cls(system, system.game.model_validate(raw))
        except (ValueError, KeyError, TypeError) as error:
            raise Refused("The saved game cannot be read.", "Restore it from a backup.") from error

    def dump(self) -> bytes:
        return self.game.model_dump_json().encode()

    @property
    def waiting_on(self) -> tuple[int, ...]:
        return tuple(d.side for d in self.game.decisions if d.sealed is None)

    def view(self, side: int | None = None) -> View:
        game = self.game
        state = game.state if game.outcome else self.system.view(game.state, side)
        asked = (
            Asked(d.id, d.side, game.stack[-1], state)
            for d in game.decisions
            if d.side == side and d.sealed is None
        )
        return View(
            side=side,
            title=game.title,
            sides=game.sides,
            waiting_on=self.waiting_on,
            outcome=game.outcome,
            decision=next(asked, None),
            _system=self.system,
            _state=state,
        )

    def start(self, chance: Chance) -> Sequence[Event]:
        """Run a new game up to its first decision."""
        return self._run(self._play(chance), chance)

    def answer(self, decision_id: str, draft: Draft, chance: Chance) -> Sequence[Event]:
        """Take a side's order, and run on to the next decision or to the end."""
        open_now = (d for d in self.game.decisions if d.id == decision_id and d.sealed is None)
        decision = next(open_now, None)
        if decision is None:
            raise Refused("That decision has already been made.", "Look at the game as it is now.")
        page = self._asked(decision.side).page(draft)
        if page.field:
            raise Refused("The order is not finished.", page.field.prompt)
        decision.sealed = page.draft
        play = self._play(chance)
        if not self.waiting_on:
            self._apply(play, {decision.side: page.order})
        return self._run(play, chance)

    def concede(self, side: int, chance: Chance) -> Sequence[Event]:
        if self.game.outcome:
            raise Refused("That battle is over.", "There is nothing left to concede.")
        play = self._play(chance)
        self.game.stack.clear()
        self.game.decisions = []
        self.system.concede(play, side)
        return self._run(play, chance)

    def _run(self, play: Play[Any], chance: Chance) -> Sequence[Event]:
        game = self.game
        while not game.decisions and play.outcome is None:
            step = game.stack[-1]
            if isinstance(step, Ask):
                public = self.system.view(game.state, None)
                # Each side's ids come from a stream of its own, or they would count the other's.
                game.decisions = [
                    Decision(id=chance.token(f"side{side}"), side=side)
                    for side in step.sides(public)
                    if step.waits(public, side)
                ]
                if not game.decisions:
                    self._apply(play, {})
            else:
                game.stack.pop().run(play)
        if play.outcome:
            game.outcome = play.outcome
            game.stack.clear()
        return play.events

    def _apply(self, play: Play[Any], orders: dict[int, Any]) -> None:
        """Carry out the question on top of the stack. A side that was not asked takes defaults."""
        game = self.game
        sealed = {decision.side: decision.sealed or {} for decision in game.decisions}
        for side in game.stack[-1].sides(self.system.view(game.state, None)):
            if side not in orders:
                orders[side] = self._asked(side).page(sealed.get(side, {}), choose=by_default).order
        game.decisions, play.asked = [], tuple(sealed)
        game.stack.pop().apply(play, dict(sorted(orders.items())))

    def _asked(self, side: int) -> Asked:
        return Asked("", side, self.game.stack[-1], self.system.view(self.game.state, side))

    def _play(self, chance: Chance) -> Play[Any]:
        return Play(self.game.state, self.game.stack, chance, self.system.heading)
