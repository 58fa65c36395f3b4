"""Things to look at, each as the caller's side knows it. Onlookers get the public view."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.services.sitting import Caller, referee_at, sit
from bot.store import games, history, outbox, waits
from bot.store.database import Database
from campaign import registry
from campaign.referee import typed
from campaign.referee.event import Event
from campaign.referee.menu import Draft
from campaign.referee.scene import Scene
from campaign.referee.system import System
from campaign.referee.typed import Suggestion
from campaign.referee.view import View
from campaign.refusal import Refused
from campaign.text import strong


@dataclass(frozen=True)
class Listing:
    """One game, in a list of someone's."""

    game: int
    channel: int
    view: View
    their_move: bool
    paused: bool
    #: When the wait began.
    since: float | None


class Reports:
    """Reading a game without changing it."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def view(self, caller: Caller) -> View:
        async with self._db.reading() as db:
            return (await sit(db, caller)).view

    async def system(self, caller: Caller, typed: str | None = None) -> System[Any]:
        """Return the system that is named, or else that of the channel's game, or the default."""
        try:
            rules = None if typed else (await self.view(replace(caller, kind="any"))).rules
        except Refused:
            rules = None
        return registry.system_of(rules) if rules else registry.find_system(typed)

    async def board(self, caller: Caller, unit: str | None = None) -> Scene:
        """Return the whole board with what has just happened, or a close-up of one unit."""
        async with self._db.reading() as db:
            sitting = await sit(db, caller)
            news = await history.latest(db, sitting.game.id, sitting.side)
        view = sitting.view
        if unit is not None:
            return view.close_up(view.card(unit).key)
        return view.scene([arrow for event in news for arrow in event.arrows])

    async def log(self, caller: Caller, post: int | None = None) -> tuple[int, Sequence[Event]]:
        """Return a game's id and its log, or just one post's part. The end lifts all secrecy."""
        async with self._db.reading() as db:
            sitting = await sit(db, caller)
            game = sitting.game
            entry = await outbox.find(db, game.id, post) if post else None
            events = await history.events(db, game.id, entry.revision if entry else None)
        return game.id, [e for e in events if game.status == "over" or e.known_to(sitting.side)]

    async def units(self, caller: Caller, unit: str | None = None) -> list[str]:
        """Return a line for each unit known, or everything about one."""
        view = await self.view(caller)
        if unit is not None:
            card = view.card(unit)
            return [
                f"{strong(card.label)} ({view.sides[card.side]}): {card.summary}",
                *card.details,
            ]
        lines = []
        for side, name in enumerate(view.sides):
            known = [f"{card.label}: {card.summary}" for card in view.cards if card.side == side]
            lines += [strong(name), *(known or ["Nothing in view."])]
        return lines

    async def wounded(self, caller: Caller) -> list[str]:
        """Return the wounded and any prisoners in the care of the caller's side."""
        view = await self.view(caller)
        cards = (card for card in view.cards if card.wounded and view.side in (None, card.side))
        lines = [line for card in cards for line in (strong(card.label), *card.wounded)]
        return lines or ["No one is wounded."]

    async def has_a_battle(self, caller: Caller) -> bool:
        async with self._db.reading() as db:
            game = await games.in_channel(db, caller.channel, "battle")
        return game is not None and game.status != "over"

    async def odds(self, caller: Caller, given: Draft) -> list[str]:
        """Return the odds of a shot, or if it is not fully named, those of each choice."""
        page = (await self.view(caller)).menu("odds").page(given)
        if page.field is None:
            return list(page.summary)
        choices = (f"{o.label}{o.note and ': '}{o.note}" for o in page.field.options)
        return [strong(page.field.prompt), *choices]

    async def suggest_odds(
        self, caller: Caller, given: Draft, key: str, text: str
    ) -> list[Suggestion]:
        """Return the ways to finish naming a shot."""
        return typed.suggest_for((await self.view(caller)).menu("odds").page, given, key, text)

    async def games(self, guild: int, user: int) -> list[Listing]:
        """Return someone's games in a server, those that are waiting on them first."""
        found = []
        async with self._db.reading() as db:
            played = [await games.by_id(db, n) for n in await games.played_by(db, guild, user)]
            for game in (g for g in played if all(other.parent != g.id for other in played)):
                try:
                    view = (await referee_at(db, game.id, game.revision)).view(None)
                except Refused:
                    continue  # Its own channel says what is wrong with it.
                theirs = any(side in view.waiting_on for side in game.sides_of(user))
                times = (wait.since for wait in await waits.ticking(db, game.id))
                since = min(times, default=None)
                found.append(Listing(game.id, game.channel, view, theirs, game.paused, since))
        return sorted(found, key=lambda listing: (not listing.their_move, listing.since or 0))
