"""Building an order, a field at a time or all at once, and carrying it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.services.panel import Panel, fingerprint, waiting_line
from bot.services.sitting import Caller, Sitting, sit
from bot.store import drafts, games, history
from bot.store.database import Database
from bot.store.games import Seat
from campaign.referee import typed
from campaign.referee.event import Event
from campaign.referee.menu import ASK, Draft, Page
from campaign.referee.typed import Suggestion
from campaign.referee.view import Asked
from campaign.refusal import Refused

_STALE = "That decision has already been made. This is how things stand now."
_CHANGED = "The order has changed since that was shown. Check it as it is now."


@dataclass(frozen=True)
class _Desk:
    """A player's sitting, with their news and their draft."""

    sitting: Sitting
    news: Sequence[Event]
    draft: Draft

    @property
    def decision(self) -> Asked | None:
        return self.sitting.view.decision

    def asked(self) -> Asked:
        """Return the decision, refusing a player who has none."""
        self.sitting.require_player()
        if self.decision is None:
            raise Refused(
                f"It is not your move. {waiting_line(self.sitting.view)}",
                "You will be pinged when it is.",
            )
        return self.decision

    def panel(self, page: Page[Any] | None = None, notice: str = "") -> Panel:
        if page is None and self.decision:
            page = self.decision.page(self.draft, forgiving=True)
        return Panel(self.sitting.game.id, self.sitting.view, self.news, page, notice=notice)


class Orders:
    """The panel's controls and the commands that give orders. Each returns the panel to show."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def panel(self, caller: Caller) -> Panel:
        """Return a player's panel, with any order that they had begun."""
        desk = await self._desk(caller)
        desk.sitting.require_player()
        return desk.panel()

    async def open_field(self, caller: Caller, decision: str, key: str) -> Panel:
        """Show one field's choices, changing nothing."""
        desk = await self._desk(caller)
        asked = _still_open(desk, decision)
        if asked is None:
            return desk.panel(notice=_STALE)
        answered = (a.field.key for a in asked.page(desk.draft, forgiving=True).answers)
        page = asked.page({**desk.draft, key: ASK}, forgiving=True)
        return replace(desk.panel(page), revising=key in answered)

    async def answer(self, caller: Caller, decision: str, key: str, text: str) -> Panel:
        """Fill in one field, keeping whichever later answers still fit."""

        def filled(asked: Asked, draft: Draft) -> Page[Any]:
            before = asked.page({**draft, key: ASK}, forgiving=True)
            if before.field is None or before.field.key != key:
                raise Refused("That question is no longer part of the order.", "Go on from here.")
            earlier = {a.field.key: a.text for a in before.answers if a.source == "player"}
            asked.page({**earlier, key: text})
            return asked.page({**draft, key: text}, forgiving=True)

        return await self._revise(caller, decision, filled)

    async def back(self, caller: Caller, decision: str) -> Panel:
        """Take back the last answer."""

        def shortened(asked: Asked, draft: Draft) -> Page[Any]:
            return asked.page(asked.page(draft, forgiving=True).without_last(), forgiving=True)

        return await self._revise(caller, decision, shortened)

    async def add_line(self, caller: Caller, decision: str, line: str) -> Panel:
        """Add a typed line of answers to the draft."""
        return await self._revise(
            caller, decision, lambda asked, draft: typed.read_line(asked.page, line, draft)
        )

    async def confirm(self, caller: Caller, decision: str, shown: str) -> Panel:
        """Carry out the draft with this fingerprint."""
        desk = await self._desk(caller)
        if _still_open(desk, decision) is None:
            return desk.panel(notice=_STALE)
        panel = desk.panel()
        if panel.page is None or panel.page.field or fingerprint(panel.page.draft) != shown:
            return replace(panel, notice=_CHANGED)
        return await self._carry_out(desk, panel.page.draft)

    async def shortcut(self, caller: Caller, command: str, given: Draft, *, at_once: bool) -> Panel:
        """Take an order from a command's options. With `at_once`, a whole one is carried out."""
        desk = await self._desk(caller)
        asked = desk.asked()
        return await self._take(desk, asked.page(asked.shortcut(command, given)), at_once)

    async def in_sequence(self, caller: Caller, answers: Sequence[str]) -> Panel:
        """Take an order as its answers, one after another."""
        desk = await self._desk(caller)
        return await self._take(desk, typed.read(desk.asked().page, answers), bool(answers))

    async def suggest(
        self, caller: Caller, command: str, given: Draft, key: str, text: str
    ) -> list[Suggestion]:
        """Return the legal ways to finish one option of a shortcut command."""
        asked = (await self._desk(caller)).asked()
        return typed.suggest_for(asked.page, asked.shortcut(command, given), key, text)

    async def suggest_next(
        self, caller: Caller, answers: Sequence[str], text: str
    ) -> list[Suggestion]:
        """Return the legal ways to finish the answer that follows some others."""
        asked = (await self._desk(caller)).asked()
        return typed.suggest_next(typed.read(asked.page, answers), text)

    async def _desk(self, caller: Caller) -> _Desk:
        async with self._db.reading() as db:
            sitting = await sit(db, caller)
            game, decision = sitting.game.id, sitting.view.decision
            draft = await drafts.load(db, game, decision.id, caller.user) if decision else {}
            return _Desk(sitting, await history.latest(db, game, sitting.side), draft)

    async def _revise(
        self, caller: Caller, decision: str, change: Callable[[Asked, Draft], Page[Any]]
    ) -> Panel:
        desk = await self._desk(caller)
        asked = _still_open(desk, decision)
        if asked is None:
            return desk.panel(notice=_STALE)
        return await self._take(desk, change(asked, desk.draft), at_once=False)

    async def _take(self, desk: _Desk, page: Page[Any], at_once: bool) -> Panel:
        if at_once and page.field is None:
            return await self._carry_out(desk, page.draft)
        game, user = desk.sitting.game.id, desk.sitting.caller.user
        async with self._db.writing() as db:
            await drafts.save(db, game, desk.asked().id, user, page.draft)
        return desk.panel(page)

    async def _carry_out(self, desk: _Desk, draft: Draft) -> Panel:
        """Resolve an order outside the lock, and again if another was saved in the meantime."""
        decision, caller = desk.asked(), replace(desk.sitting.caller, game=desk.sitting.game.id)
        while _still_open(desk, decision.id):
            sitting = desk.sitting
            events = sitting.referee.answer(decision.id, draft, sitting.chance)
            async with self._db.writing() as db:
                if saved := await sitting.unchanged(db):
                    await games.seat(db, sitting.game.id, Seat(caller.user, decision.side))
                    await drafts.discard(db, sitting.game.id, decision.id)
                    await sitting.save(db, events)
            desk = await self._desk(caller)
            if saved:
                return desk.panel()
        return desk.panel(notice=_STALE)


def _still_open(desk: _Desk, decision: str) -> Asked | None:
    """Return the caller's decision, if it is the one that a control was made for."""
    sitting = desk.sitting
    if sitting.side is None or sitting.game.status == "withdrawn":
        sitting.require_player()
    return desk.decision if desk.decision and desk.decision.id == decision else None
