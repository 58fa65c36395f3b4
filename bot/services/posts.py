"""Public posts, made from the public view alone."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace

from aiosqlite import Connection

from bot.services.folding import MOST_ENTRIES, fold
from bot.services.sitting import Caller, referee_at, sit
from bot.services.timers import GRACE, Clock
from bot.store import games, history, outbox, waits
from bot.store.database import Database
from bot.store.games import SavedGame
from bot.store.outbox import Outgoing
from campaign.referee.event import Event
from campaign.referee.scene import Scene
from campaign.referee.sheet import Sheet
from campaign.referee.view import View


@dataclass(frozen=True)
class Post:
    """Everything that one post may say."""

    entry: Outgoing
    channel: int
    view: View
    events: Sequence[Event]
    #: Each side's players.
    players: Sequence[Sequence[int]]
    #: Someone was named as the opponent, and may still decline.
    challenged: bool
    seed_hash: str
    #: The seed of the dice, once the battle is over.
    seed: str
    #: The seconds allowed for an answer, and when the one awaited is due, if there is a deadline.
    deadline: int | None
    due: float | None
    paused: bool
    #: How many posts the channel is still owed. Only a post of how things stand says.
    behind: int = 0
    #: The entries of the outbox that it stands for.
    numbers: tuple[int, ...] = ()

    @property
    def nonce(self) -> str:
        """The same for every attempt to send this post, and for no other."""
        return _nonce(self.seed_hash, self.entry)

    def scene(self) -> Scene | Sheet | None:
        """Return its picture, if it has one. The last board goes with the result."""
        if not self.view.has_board:
            return self.view.sheet({"page": "score"}) if self.entry.kind == "result" else None
        arrows = [arrow for event in self.events for arrow in event.arrows]
        pictured = ("result",) if self.view.outcome else ("invitation", "report")
        return self.view.scene(arrows) if self.entry.kind in pictured else None


class Unreadable(Exception):
    """A post that cannot be made from what was saved. It need not hold up those behind it."""

    def __init__(self, entry: Outgoing, nonce: str) -> None:
        super().__init__(f"Post {entry.number} of game {entry.game}")
        self.entry = entry
        self.numbers = (entry.number,)
        self.nonce = nonce


class Posts:
    """The outbox, for whatever delivers it. A deadline runs from when its prompt arrives."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock

    async def next_for(self, channel: int) -> Post | None:
        """Return the oldest post that a channel has not had, once it is ready."""
        async with self._db.reading() as db:
            unsent = await outbox.next_for(db, channel, MOST_ENTRIES)
            if not unsent:
                return None
            entry = unsent[0]
            game = await games.by_id(db, entry.game)
            try:
                folded = await fold(db, game, unsent)
                if folded is None:
                    return None
                due = await self._due(db, game, entry)
                post = await _compose(db, game, folded.entry, folded.events, due)
                return replace(post, numbers=folded.numbers)
            except (sqlite3.Error, MemoryError):
                raise  # These may pass.
            except Exception as error:
                raise Unreadable(entry, _nonce(game.seed_hash, entry)) from error

    async def sent(self, post: Post | Unreadable) -> None:
        game = post.entry.game
        async with self._db.writing() as db:
            for number in post.numbers:
                await outbox.mark_sent(db, game, number)
            await waits.start_clocks(db, game, self._clock())
            if isinstance(post, Post) and post.entry.kind == "warning" and post.due:
                await waits.extend(db, game, post.due)

    async def backlog(self) -> list[tuple[int, int]]:
        """Return the server and channel of each place that is owed a post, the latest first."""
        async with self._db.reading() as db:
            return await outbox.backlog(db)

    async def status(self, caller: Caller) -> Post:
        """Return a post of how things stand, which pings no one and is not kept."""
        async with self._db.reading() as db:
            game = (await sit(db, replace(caller, kind="any"))).game
            kinds: dict[str, outbox.Kind] = {"waiting": "invitation", "running": "report"}
            entry = Outgoing(game.id, 0, game.revision, kinds.get(game.status, "result"))
            dues = (wait.due for wait in await waits.ticking(db, game.id) if wait.due)
            events = await history.latest(db, game.id, None)
            post = await _compose(db, game, entry, events, min(dues, default=None))
            return replace(post, behind=await outbox.owed(db, game.channel))

    async def _due(self, db: Connection, game: SavedGame, entry: Outgoing) -> float | None:
        if game.deadline is None or game.paused or entry.kind not in ("report", "warning"):
            return None
        if entry.kind == "report":
            return self._clock() + game.deadline
        due = await waits.warned_until(db, game.id)
        return due and max(due, self._clock() + GRACE * game.deadline)


def _nonce(seed_hash: str, entry: Outgoing) -> str:
    """An imported battle has the hash of its original, and another host has the same ids."""
    return f"{seed_hash[:8]}-{entry.game}-{entry.number}"


async def _compose(
    db: Connection, game: SavedGame, entry: Outgoing, events: Sequence[Event], due: float | None
) -> Post:
    view = (await referee_at(db, game.id, entry.revision)).view(None)
    return Post(
        entry=entry,
        channel=game.channel,
        view=view,
        events=[event for event in events if event.known_to(None)],
        players=[game.players(side) for side in range(len(view.sides))],
        challenged=any(seat.standing == "invited" for seat in game.seats),
        seed_hash=game.seed_hash,
        seed=game.seed.hex() if view.outcome else "",
        deadline=game.deadline or game.battle_deadline,
        due=due,
        paused=game.paused,
    )
