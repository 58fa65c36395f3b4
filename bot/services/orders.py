"""Building an order, a field at a time or all at once, and carrying it out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from aiosqlite import Connection

from bot.services.computer import Computer
from bot.services.panel import Panel, fingerprint, waiting_line
from bot.services.sitting import Caller, Sitting, sit, sit_at_play
from bot.store import drafts, games, history, revisions
from bot.store.database import Database
from bot.store.games import Seat
from bot.store.revisions import Cause
from campaign.referee import typed
from campaign.referee.event import Event
from campaign.referee.menu import ASK, Draft, Page
from campaign.referee.typed import Suggestion
from campaign.referee.view import Asked
from campaign.refusal import Refused

#: The menus that a player can open at any time: a battle's standing orders, and a campaign's
#: edits. A question of the second has its side's number added, for whoever plays both.
STANCE, EDIT = "stance", "edit"
_ASIDES = {STANCE: STANCE, EDIT: EDIT, f"{EDIT}0": EDIT, f"{EDIT}1": EDIT}

_STALE = "That decision has already been made. This is how things stand now."
_CHANGED = "The order has changed since that was shown. Check it as it is now."


def is_aside(decision: str) -> bool:
    """Return whether a question is one of those outside the sequence of play."""
    return decision in _ASIDES


@dataclass(frozen=True)
class _Desk:
    """A player's sitting, with their news, the question in front of them and their draft."""

    sitting: Sitting
    news: Sequence[Event]
    asked: Asked | None
    draft: Draft

    def require_question(self) -> Asked:
        self.sitting.require_player()
        if self.asked is None:
            raise Refused(
                f"It is not your move. {waiting_line(self.sitting.view)}",
                "You will be pinged when it is.",
            )
        return self.asked

    def still_asks(self, decision: str) -> Asked | None:
        """Return the question, if it is the one that a control was made for."""
        if self.sitting.side is None or self.sitting.game.status == "withdrawn":
            self.sitting.require_player()
        return self.asked if self.asked and self.asked.id == decision else None

    def panel(self, page: Page[Any] | None = None, notice: str = "") -> Panel:
        if page is None and self.asked:
            page = self.asked.page(self.draft, forgiving=True)
        news = () if self.asked and is_aside(self.asked.id) else self.news
        return Panel(self.sitting.game.id, self.sitting.view, news, self.asked, page, notice=notice)


class Orders:
    """The panel's controls and the commands that give orders. Each returns the panel to show."""

    def __init__(self, db: Database, computer: Computer) -> None:
        self._db = db
        self._computer = computer

    async def panel(self, caller: Caller, decision: str = "") -> Panel:
        """Return a player's panel, with any order that they had begun."""
        desk = await self._desk(caller, decision)
        desk.sitting.require_player()
        return desk.panel()

    async def record(self, caller: Caller) -> Panel:
        """Return the panel of a campaign whose battle is for its players to record."""
        desk = await self._desk(caller)
        desk.sitting.require_player()
        if desk.asked and "campaign record" not in desk.asked.shortcuts:
            raise Refused(
                "No battle on a real table is waiting to be recorded.",
                "Use /campaign next, and choose On our table as a turn begins.",
            )
        return desk.panel()

    async def open_field(self, caller: Caller, decision: str, key: str) -> Panel:
        """Show one field's choices, changing nothing."""
        desk = await self._desk(caller, decision)
        asked = desk.still_asks(decision)
        if asked is None:
            return desk.panel(notice=_STALE)
        answered = {a.field.key: a.text for a in asked.page(desk.draft, forgiving=True).answers}
        page = asked.page({**desk.draft, key: ASK}, forgiving=True)
        chosen = answered.get(key) or desk.draft.get(key, "")
        return replace(desk.panel(page), revising=key in answered, chosen=chosen)

    async def answer(self, caller: Caller, decision: str, key: str, text: str) -> Panel:
        """Fill in one field, keeping whichever later answers still fit."""
        return await self._revise(
            caller, decision, lambda asked, draft: typed.amended(asked.page, draft, key, text)
        )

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

    async def confirm(
        self, caller: Caller, decision: str, shown: str, *, always: bool = False
    ) -> Panel:
        """Carry out the order with this fingerprint. With `always`, make it a standing one."""
        desk = await self._desk(caller, decision)
        if desk.still_asks(decision) is None:
            return desk.panel(notice=_STALE)
        panel = desk.panel()
        if panel.page is None or panel.page.field or fingerprint(panel.page) != shown:
            return replace(panel, notice=_CHANGED)
        return await self._carry_out(desk, panel.page.draft, always=always)

    async def shortcut(
        self, caller: Caller, command: str, given: Draft, *, at_once: bool, always: bool = False
    ) -> Panel:
        """Take an order from a command's options. With `at_once`, a whole one is carried out."""
        desk = await self._desk(caller, command)
        asked = desk.require_question()
        return await self._take(desk, asked.page(asked.shortcut(command, given)), at_once, always)

    async def in_sequence(
        self, caller: Caller, answers: Sequence[str], *, always: bool = False
    ) -> Panel:
        """Take an order as its answers, one after another. With none, a draft is left as it is."""
        desk = await self._desk(caller)
        page = typed.read(desk.require_question().page, answers)
        return await self._take(desk, page, True, always) if answers or always else desk.panel()

    async def suggest(
        self, caller: Caller, command: str, given: Draft, key: str, text: str
    ) -> list[Suggestion]:
        """Return the legal ways to finish one option of a shortcut command."""
        asked = (await self._desk(caller, command)).require_question()
        return typed.suggest_for(asked.page, asked.shortcut(command, given), key, text)

    async def suggest_next(
        self, caller: Caller, answers: Sequence[str], text: str
    ) -> list[Suggestion]:
        """Return the legal ways to finish the answer that follows some others."""
        asked = (await self._desk(caller)).require_question()
        return typed.suggest_next(typed.read(asked.page, answers), text)

    async def _desk(self, caller: Caller, about: str = "") -> _Desk:
        async with self._db.reading() as db:
            sitting, asked = await _question(db, caller, about)
            game, view = sitting.game, sitting.view
            draft = await drafts.load(db, game.id, asked.id, caller.user) if asked else {}
            last_move = await revisions.last_order(db, game.id, sitting.side)
            return _Desk(
                sitting, await history.since(db, game.id, view.side, last_move), asked, draft
            )

    async def _revise(
        self, caller: Caller, decision: str, change: Callable[[Asked, Draft], Page[Any]]
    ) -> Panel:
        desk = await self._desk(caller, decision)
        asked = desk.still_asks(decision)
        if asked is None:
            return desk.panel(notice=_STALE)
        return await self._take(desk, change(asked, desk.draft), at_once=False, always=False)

    async def _take(self, desk: _Desk, page: Page[Any], at_once: bool, always: bool) -> Panel:
        if at_once and page.field is None:
            return await self._carry_out(desk, page.draft, always=always)
        game, user = desk.sitting.game.id, desk.sitting.caller.user
        async with self._db.writing() as db:
            await drafts.save(db, game, desk.require_question().id, user, page.draft)
        return desk.panel(page)

    async def _carry_out(self, desk: _Desk, draft: Draft, *, always: bool) -> Panel:
        """Resolve an order outside the lock, and again if another was saved in the meantime."""
        asked, game = desk.require_question(), desk.sitting.game.id
        caller = replace(desk.sitting.caller, game=game, side=None)
        while desk.still_asks(asked.id):
            sitting = desk.sitting
            events, cause = _resolve(sitting, asked, draft, always=always)
            async with self._db.writing() as db:
                if saved := await sitting.unchanged(db):
                    await games.seat(db, game, Seat(caller.user, asked.side))
                    await games.set_misses(db, game, asked.side, 0)
                    await drafts.discard(db, game, asked.id, sitting.game.players(asked.side))
                    await sitting.save(db, events, cause)
            if saved:
                await self._computer.play(caller)
                notice = events[0].text if events and is_aside(asked.id) else ""
                return (await self._desk(caller)).panel(notice=notice)
            desk = await self._desk(caller, asked.id)
        return desk.panel(notice=_STALE)


async def _question(db: Connection, caller: Caller, about: str) -> tuple[Sitting, Asked | None]:
    """Return the game being played, and the aside or the decision in front of the caller."""
    if _ASIDES.get(about) == EDIT:
        named = about.removeprefix(EDIT) or caller.side
        sitting = await sit(db, replace(caller, kind="campaign", side=named))
        side = sitting.require_player()
        return sitting, replace(sitting.view.menu(EDIT), id=f"{EDIT}{side}")
    sitting = await sit_at_play(
        db, replace(caller, kind="any") if caller.kind == "battle" else caller
    )
    view, playing = sitting.view, sitting.side is not None and sitting.game.status == "running"
    aside = about == STANCE and playing and view.has_board
    return sitting, view.menu(STANCE) if aside else view.decision


def _resolve(
    sitting: Sitting, asked: Asked, draft: Draft, *, always: bool
) -> tuple[Sequence[Event], Cause]:
    referee, chance = sitting.referee, sitting.chance
    if menu := _ASIDES.get(asked.id):
        return referee.instruct(menu, asked.side, draft, chance), Cause("setting", asked.side)
    events = referee.answer(asked.id, draft, chance, always=always)
    return events, sitting.order(asked.side, events)
