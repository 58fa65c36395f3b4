"""The engine: runs a game's steps until someone must decide, and takes the answer."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Self, cast

from campaign.dice.stream import Chance
from campaign.referee.event import STANDING_ORDERS, Event
from campaign.referee.game import Decision, Game, upgraded
from campaign.referee.hints import teach
from campaign.referee.menu import Draft, Page, by_default
from campaign.referee.step import Ask, Pace, Pause, Play
from campaign.referee.system import Campaigns, Rules, System
from campaign.referee.view import Asked, View
from campaign.refusal import Refused
from campaign.text import listed, strong


class Referee:
    """Holds one game, secrets and all. Only views and events should leave it.

    A refused order changes nothing. After any other error the game must be loaded again.
    """

    def __init__(self, system: Rules[Any], game: Game[Any, Any]) -> None:
        self.system = system
        self.game = game

    @classmethod
    def load(cls, snapshot: bytes, systems: Mapping[str, Rules[Any]]) -> Self:
        try:
            raw = upgraded(json.loads(snapshot))
            system = systems[raw["system"]]
            return cls(system, system.game.model_validate(raw))
        except (ValueError, KeyError, TypeError) as error:
            raise Refused("The saved game cannot be read.", "Restore it from a backup.") from error

    def dump(self) -> bytes:
        return self.game.model_dump_json().encode()

    def brief(self, side: int) -> bytes:
        """Return a snapshot of only what a side knows and is being asked. See `briefed`."""
        game = self.game
        known = {
            "state": self.system.view(game.state, side),
            "stack": game.stack[-1:],
            "decisions": [decision for decision in game.decisions if decision.side == side],
        }
        return game.model_copy(update=known).model_dump_json().encode()

    def briefed(self) -> Asked:
        """Return the decision of a game that was loaded from a brief."""
        game, [decision] = self.game, self.game.decisions
        return Asked(decision.id, decision.side, game.stack[-1], game.state, self.system)

    @property
    def waiting_on(self) -> tuple[int, ...]:
        return tuple(d.side for d in self.game.decisions if d.sealed is None)

    @property
    def either(self) -> bool:
        """An answer from any one of the sides that are waited on will do."""
        return bool(self.game.decisions) and self.game.stack[-1].either

    @property
    def apart(self) -> bool:
        """Each side is answering the open question by itself, unseen by the other."""
        return bool(self.game.decisions) and self.game.stack[-1].apart

    @property
    def engagement(self) -> Game[Any, Any] | None:
        """The battle that a campaign is waiting for, as it is to begin."""
        steps = (step for step in self.game.stack[-1:] if isinstance(step, Pause))
        return next((step.engagement() for step in steps), None)

    def view(self, side: int | None = None) -> View:
        game = self.game
        state = game.state if game.outcome else self.system.view(game.state, side)
        asked = (
            Asked(d.id, d.side, game.stack[-1], state, self.system)
            for d in game.decisions
            if d.side == side and d.sealed is None
        )
        return View(
            side=side,
            title=game.title,
            sides=game.sides,
            pace=game.pace,
            waiting_on=self.waiting_on,
            outcome=game.outcome,
            decision=next(asked, None),
            _system=self.system,
            _state=state,
            either=self.either,
            paused=any(isinstance(step, Pause) for step in game.stack[-1:]),
        )

    def start(self, chance: Chance) -> Sequence[Event]:
        """Run a new game up to its first decision."""
        return self._run(self._play(chance), chance)

    def answer(
        self, decision_id: str, draft: Draft, chance: Chance, *, always: bool = False
    ) -> Sequence[Event]:
        """Take a side's order, and run on to the next decision or to the end.

        With `always`, the order becomes a standing one, and that question is not asked again.
        """
        open_now = (d for d in self.game.decisions if d.id == decision_id and d.sealed is None)
        decision = next(open_now, None)
        if decision is None:
            raise Refused("That decision has already been made.", "Look at the game as it is now.")
        asked = self._asked(decision.side)
        page = _whole(asked.page(draft))
        if always and not asked.habitual:
            raise Refused("This cannot be made a standing order.", "Give it for this once.")
        # Presets too, as a later standing order must not change an answer that has been given.
        decision.sealed = {answer.field.key: answer.text for answer in page.answers}
        self.game.decisions = [decision] if self.either else self.game.decisions
        play = self._play(chance)
        if always:
            self.game.stack[-1].remember(play, decision.side, page.order)
        if self.game.stack[-1].apart:
            self._apply_apart(play, decision, page.order, chance)
        elif not self.waiting_on:
            self._apply(play, {decision.side: page.order})
        return self._run(play, chance)

    def instruct(
        self, menu: str, side: int | None, draft: Draft, chance: Chance
    ) -> Sequence[Event]:
        """Take an order from one of the menus that are open at any time."""
        asked = self.view(side).menu(menu)
        order = _whole(asked.page(draft)).order
        play, step = self._play(chance), self.system.menus[menu]
        play.disturbed = step.disturbs
        step.apply(play, {asked.side: order})
        self._reopen_the_spoiled(play)
        return self._run(play, chance)

    def stand_aside(self, side: int) -> None:
        """Leave a question that either side can answer to the other."""
        if self.either and len(self.game.decisions) > 1:
            self.game.decisions = [d for d in self.game.decisions if d.side != side]

    def report(self, battle: "Referee", chance: Chance) -> Sequence[Event]:
        """Go on with a campaign, now that the battle that it was waiting for is over."""
        self.game.pace = battle.game.pace
        play = self._play(chance)
        self.game.stack.pop().resume(play, battle.game.state)
        return self._run(play, chance)

    def take_roster(
        self, side: int, file: bytes, chance: Chance, *, wholesale: bool = False
    ) -> Sequence[Event]:
        play = self._play(chance)
        cast(Campaigns[Any], self.system).take_roster(play, side, file, wholesale=wholesale)
        self._reopen_the_spoiled(play)
        return self._run(play, chance)

    def export(self) -> Mapping[str, bytes]:
        """Return a campaign's files, by name."""
        return cast(Campaigns[Any], self.system).export(self.system.view(self.game.state, None))

    def set_pace(self, pace: Pace, chance: Chance) -> Sequence[Event]:
        """Change the pace. A question that is open stays so."""
        self.game.pace = pace
        play = self._play(chance)
        play.tell("pace", f"The pace is now {strong(pace)}.")
        return play.events

    def clear_standing_orders(self, side: int) -> None:
        if self.system.noun == "battle":
            cast(System[Any], self.system).clear_standing_orders(self.game.state, side)

    def take_back(
        self, earlier: "Referee", side: int | None, chance: Chance, *, public: bool
    ) -> Sequence[Event]:
        """Put the game back as it was, but for its pace, standing orders and hints given."""
        cast(System[Any], self.system).keep_standing_orders(self.game.state, earlier.game.state)
        # A side that knows nothing of it keeps the decision that it is in the middle of.
        unaware = [] if public else [d for d in self.game.decisions if d.side != side]
        kept = {"pace": self.game.pace, "hinted": self.game.hinted}
        self.game = earlier.game.model_copy(update=kept)
        for decision in (d for d in self.game.decisions if d not in unaware):
            decision.id = _decision(chance, decision.side).id
        play = self._play(chance)
        whose = "the last order" if side is None else f"the last order of {self.game.sides[side]}"
        text = f"{strong('Undone')}: {whose}, and all since."
        play.tell("undo", text, to="all" if public or side is None else side)
        return play.events

    def take_back_apart(self, earlier: "Referee", side: int, chance: Chance) -> Sequence[Event]:
        """Put a side's answers to the open question back as they were, and no one else's."""
        game = self.game
        game.stack[-1].take_back(game.state, earlier.game.state, side)
        game.decisions = [_decision(chance, side) if d.side == side else d for d in game.decisions]
        play = self._play(chance)
        play.tell("undo", f"{strong('Undone')}: the last order of {game.sides[side]}.", to=side)
        return play.events

    def concede(self, side: int, chance: Chance) -> Sequence[Event]:
        if self.game.outcome:
            raise Refused(f"That {self.system.noun} is over.", "There is nothing left to concede.")
        play = self._play(chance)
        self.system.concede(play, side)
        return self._run(play, chance)

    def _run(self, play: Play[Any], chance: Chance) -> Sequence[Event]:
        game = self.game
        game.decisions = [] if play.disturbed else game.decisions
        while not (game.decisions or play.outcome or isinstance(game.stack[-1], Pause)):
            step = game.stack[-1]
            if isinstance(step, Ask):
                game.decisions = [_decision(chance, side) for side in self._to_ask(step)]
                if not game.decisions:
                    self._apply(play, {})
            else:
                game.stack.pop().run(play)
        game.title, game.sides = self.system.names(game.state)
        if play.outcome:
            game.outcome, game.decisions = play.outcome, []
            game.stack.clear()
        return self._taught(play.events) if game.hints else play.events

    def _taught(self, events: Sequence[Event]) -> Sequence[Event]:
        game, hints = self.game, cast(System[Any], self.system).hints
        taught, keys = teach(events, hints, game.hinted, game.pace)
        game.hinted = [*game.hinted, *keys]
        return taught

    def _to_ask(self, step: Ask[Any, Any]) -> list[int]:
        state, pace = self.game.state, self.game.pace
        public = self.system.view(state, None)
        return [
            side
            for side in step.sides(public)
            if step.asks(public, self.system.view(state, side), side, pace)
        ]

    def _apply_apart(self, play: Play[Any], answered: Decision, order: Any, chance: Chance) -> None:
        """Carry out one side's answer, leaving any other side's decision exactly as it is."""
        game, step, side = self.game, self.game.stack[-1], answered.side
        play.asked = (side,)
        step.apply(play, {side: order})
        again = [_decision(chance, side)] if side in self._to_ask(step) else []
        place = game.decisions.index(answered)
        game.decisions[place : place + 1] = again
        if not game.decisions:
            game.stack.pop()

    def _apply(self, play: Play[Any], orders: dict[int, Any]) -> None:
        """Carry out the question on top of the stack. Standing orders answer for the unasked."""
        game, step = self.game, self.game.stack[-1]
        sealed = {decision.side: decision.sealed or {} for decision in game.decisions}
        stood_in = []
        for side in step.sides(self.system.view(game.state, None)):
            if side not in orders and not step.either:
                page = self._asked(side).page(sealed.get(side, {}), choose=by_default)
                orders[side] = page.order
                if side not in sealed and step.habitual and page.had_a_choice:
                    text = f"Your standing orders: {' '.join(page.summary)}"
                    play.tell(STANDING_ORDERS, text, brief="", to=side)
                    stood_in.append(game.sides[side])
        game.decisions, play.asked, told = [], tuple(sealed), len(play.events)
        game.stack.pop().apply(play, dict(sorted(orders.items())))
        # That standing orders chose to do nothing is a secret, as they may be a hidden unit's.
        if stood_in and any(event.known_to(None) for event in play.events[told:]):
            play.tell("stand-in", f"Standing orders answer for {listed(stood_in)}.", brief="")
            play.events.insert(told, play.events.pop())

    def _reopen_the_spoiled(self, play: Play[Any]) -> None:
        """Ask a side again if what has just changed leaves its sealed answer impossible."""
        for decision in () if play.disturbed or play.outcome else self.game.decisions:
            try:
                if decision.sealed is not None:
                    _whole(self._asked(decision.side).page(decision.sealed))
            except Refused as refusal:
                decision.sealed = None
                text = f"Your answer no longer fits, and must be given again. {refusal.cause}"
                play.tell("reopened", text, to=decision.side)

    def _asked(self, side: int) -> Asked:
        view = self.system.view(self.game.state, side)
        return Asked("", side, self.game.stack[-1], view, self.system)

    def _play(self, chance: Chance) -> Play[Any]:
        game = self.game
        return Play(game.state, game.stack, chance, self.system.heading, game.pace)


def _whole(page: Page[Any]) -> Page[Any]:
    if page.field:
        raise Refused("The order is not finished.", page.field.prompt)
    return page


def _decision(chance: Chance, side: int) -> Decision:
    """Return a new one. Each side has its own stream of ids, or they would count the other's."""
    return Decision(id=chance.token(f"side{side}"), side=side)
