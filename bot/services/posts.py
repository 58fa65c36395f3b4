"""Public posts, made from the public view alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from aiosqlite import Connection

from bot.services.sitting import Caller, sit
from bot.store import games, history, outbox
from bot.store.database import Database
from bot.store.outbox import Outgoing
from campaign import registry
from campaign.dice.stream import seed_hash
from campaign.referee.event import Event
from campaign.referee.scene import Scene
from campaign.referee.view import View


@dataclass(frozen=True)
class Post:
    """Everything that one post may say."""

    entry: Outgoing
    view: View
    events: Sequence[Event]
    #: Each side's players.
    players: Sequence[Sequence[int]]
    #: Someone was named as the opponent, and may still decline.
    challenged: bool
    seed_hash: str
    #: The seed of the dice, once the battle is over.
    seed: str

    @property
    def nonce(self) -> str:
        """The same for every attempt to send this post, and for no other."""
        return f"{self.seed_hash[:16]}-{self.entry.number}"

    def scene(self) -> Scene | None:
        """Return its picture, if it has one. The last board goes with the result."""
        arrows = [arrow for event in self.events for arrow in event.arrows]
        pictured = ("result",) if self.view.outcome else ("invitation", "report")
        return self.view.scene(arrows) if self.entry.kind in pictured else None


class Posts:
    """The outbox, for whatever delivers it."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def next_for(self, channel: int) -> Post | None:
        """Return the oldest post that a channel has not had."""
        async with self._db.reading() as db:
            entry = await outbox.next_for(db, channel)
            return await _compose(db, entry) if entry else None

    async def sent(self, post: Post) -> None:
        async with self._db.writing() as db:
            await outbox.mark_sent(db, post.entry.game, post.entry.number)

    async def backlog(self) -> list[tuple[int, int]]:
        """Return the server and channel of each place that is owed a post."""
        async with self._db.reading() as db:
            return await outbox.backlog(db)

    async def status(self, caller: Caller) -> Post:
        """Return a post of how things stand, which pings no one and is not kept."""
        async with self._db.reading() as db:
            game = (await sit(db, caller)).game
            kinds: dict[str, outbox.Kind] = {"waiting": "invitation", "running": "report"}
            entry = Outgoing(
                game.id, 0, game.revision, kinds.get(game.status, "result"), "", None, ()
            )
            return await _compose(db, entry, await history.latest(db, game.id, None))


async def _compose(db: Connection, entry: Outgoing, events: Sequence[Event] | None = None) -> Post:
    game = await games.by_id(db, entry.game)
    view = registry.load_game(await games.snapshot(db, game.id, entry.revision)).view(None)
    if events is None:
        events = await history.events(db, game.id, entry.revision)
    return Post(
        entry=entry,
        view=view,
        events=[event for event in events if event.known_to(None)],
        players=[game.players(side) for side in range(len(view.sides))],
        challenged=any(seat.standing == "invited" for seat in game.seats),
        seed_hash=seed_hash(game.seed),
        seed=game.seed.hex() if view.outcome else "",
    )
