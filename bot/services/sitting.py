"""One person at one game: loading it for them, and saving what they do to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from aiosqlite import Connection

from bot.store import games, history, outbox
from bot.store.games import SavedGame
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


class Sitting:
    """A game as it stood when it was loaded. Once an order has been tried on it, it is spent."""

    def __init__(self, caller: Caller, game: SavedGame, referee: Referee) -> None:
        self.caller = caller
        self.game = game
        self.referee = referee
        self.chance = SeededChance(game.seed, game.counters)
        self._waiting_before = referee.waiting_on
        own = game.sides_of(caller.user)
        #: Whose eyes the caller has. Someone playing both sides has the one that is to move.
        self.side = next((s for s in referee.waiting_on if s in own), own[0] if own else None)

    @cached_property
    def view(self) -> View:
        return self.referee.view(self.side)

    def require_player(self) -> int:
        """Return the caller's side in a battle that is being fought."""
        if not self.game.live:
            raise Refused("That battle is over.", "Start another with /battle new.")
        if self.side is None:
            raise Refused(
                "You are not playing in this battle.",
                "Use /battle join to take part, or /board to watch.",
            )
        if self.game.status == "waiting":
            raise Refused("The battle has not begun.", "It starts when an opponent joins.")
        return self.side

    async def unchanged(self, db: Connection) -> bool:
        """Return whether the game is still as it was loaded."""
        now = await games.by_id(db, self.game.id)
        return (now.revision, now.status) == (self.game.revision, self.game.status)

    async def save(self, db: Connection, events: Sequence[Event]) -> None:
        """Save the next revision, with its events, its dice and the posts that tell of it."""
        referee, game = self.referee, self.game
        over = referee.game.outcome is not None
        status: games.Status = "over" if over else "running"
        await games.advance(db, game, status, referee.dump(), self.chance.counters)
        await history.record(db, game.id, game.revision + 1, events, self.chance.draws)
        called = [side for side in referee.waiting_on if side not in self._waiting_before]
        if called or any(event.known_to(None) for event in events):
            await outbox.add(db, game.id, "report", pings=self.others(called))
        if over:
            await outbox.add(db, game.id, "result", pings=self.others(range(len(self.view.sides))))

    def others(self, sides: Sequence[int]) -> list[int]:
        """Return the players of some sides, leaving out the caller, who is here already."""
        users = (user for side in sides for user in self.game.players(side))
        return [user for user in dict.fromkeys(users) if user != self.caller.user]


async def sit(db: Connection, caller: Caller) -> Sitting:
    """Load the game that a caller means."""
    game = await games.in_channel(db, caller.channel, caller.game)
    if game is None:
        raise Refused("There is no battle in this channel.", "Start one with /battle new.")
    return Sitting(
        caller, game, registry.load_game(await games.snapshot(db, game.id, game.revision))
    )
