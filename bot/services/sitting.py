"""One person at one game: loading it for them, and saving what they do to it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from aiosqlite import Connection

from bot.store import games, history, outbox, proposals, revisions, waits
from bot.store.games import COMPUTER, SavedGame
from bot.store.revisions import Cause
from campaign import registry
from campaign.dice.stream import SeededChance
from campaign.referee.event import Event
from campaign.referee.referee import Referee
from campaign.referee.view import View
from campaign.refusal import Refused

#: The server of the games that are played in a terminal.
TERMINAL = 0


@dataclass(frozen=True)
class Caller:
    """Who is asking, and where."""

    guild: int
    channel: int
    user: int
    #: The game that a button belongs to. Without one, the channel's newest is meant.
    game: int | None = None
    #: They may manage the server, and so may referee.
    manager: bool = False


class Sitting:
    """A game as it stood when it was loaded. Once an order has been tried on it, it is spent."""

    def __init__(self, caller: Caller, game: SavedGame, referee: Referee) -> None:
        self.caller = caller
        self.game = game
        self.referee = referee
        self.chance = SeededChance(game.seed, game.counters)
        #: Who is here already, and needs no ping.
        self.present = {caller.user, COMPUTER}
        self._waiting_before = referee.waiting_on
        own = game.sides_of(caller.user)
        #: Whose eyes the caller has. Someone playing both sides has the one that is to move.
        self.side = next((s for s in referee.waiting_on if s in own), own[0] if own else None)

    @cached_property
    def view(self) -> View:
        return self.referee.view(self.side)

    @property
    def sides(self) -> Sequence[str]:
        return self.referee.game.sides

    def require_running(self) -> None:
        if not self.game.live:
            raise Refused("That battle is over.", "Start another with /battle new.")
        if self.game.status == "waiting":
            raise Refused("The battle has not begun.", "It starts when an opponent joins.")

    def require_player(self) -> int:
        """Return the caller's side in a battle that is being fought."""
        if self.side is None and self.game.live:
            raise Refused(
                "You are not playing in this battle.",
                "Use /battle join to take part, or /board to watch.",
            )
        self.require_running()
        return self.side or 0

    async def unchanged(self, db: Connection) -> bool:
        """Return whether the game, and who plays it, are still as they were loaded."""
        return await games.by_id(db, self.game.id) == self.game

    def order(self, side: int, events: Sequence[Event]) -> Cause:
        """Return an order as the cause of a revision, noting whether it can be freely undone."""
        learned = (
            self.chance.draws
            or self.referee.view().probed(events)
            or any(event.shows_a_rivals_hand(side) for event in events)
        )
        return Cause("order", side, free=not learned and side in self.referee.waiting_on)

    async def save(
        self, db: Connection, events: Sequence[Event], cause: Cause, *, recall: int | None = None
    ) -> None:
        """Save the next revision, with its events, its dice and the posts that tell of it.

        The side to `recall` has been kept waiting, so it is pinged if the next move is its own.
        """
        referee, game = self.referee, self.game
        over = referee.game.outcome is not None
        await games.advance(db, game, "over" if over else "running", self.chance.counters)
        await revisions.keep(db, game.id, game.revision + 1, referee.dump(), cause)
        await history.record(db, game.id, game.revision + 1, events, self.chance.draws)
        called = [s for s in referee.waiting_on if s not in self._waiting_before or s == recall]
        public = bool(called) or any(event.known_to(None) for event in events)
        await waits.renew(db, game.id, referee.waiting_on, prompted=public)
        if public:
            await proposals.drop(db, game.id, "undo")
            await outbox.add(db, game.id, "report", pings=self.others(called))
        if over:
            await outbox.add(db, game.id, "result", pings=self.others())

    async def note(self, db: Connection, text: str, *, about: int | None = None) -> None:
        """Tell the channel, and ping the players, of something that is no part of the game."""
        await outbox.add(db, self.game.id, "note", text=text, about=about, pings=self.others())

    def others(self, sides: Iterable[int] | None = None) -> list[int]:
        """Return the players of some sides, or of all, who are not here already."""
        sides = range(len(self.sides)) if sides is None else sides
        users = (user for side in sides for user in self.game.players(side))
        return [user for user in dict.fromkeys(users) if user not in self.present]


async def sit(db: Connection, caller: Caller) -> Sitting:
    """Load the game that a caller means."""
    game = await games.in_channel(db, caller.channel, caller.game)
    if game is None:
        raise Refused("There is no battle in this channel.", "Start one with /battle new.")
    return Sitting(caller, game, await referee_at(db, game.id, game.revision))


async def referee_at(db: Connection, game: int, revision: int) -> Referee:
    """Load a game as it was at a revision."""
    return registry.load_game(await revisions.snapshot(db, game, revision))
