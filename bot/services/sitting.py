"""One person at one game: loading it for them, and saving what they do to it."""

import hmac
import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from aiosqlite import Connection

from bot import logs
from bot.store import games, history, outbox, proposals, revisions, waits
from bot.store.games import COMPUTER, Kind, SavedGame
from bot.store.revisions import Cause
from campaign import names, registry
from campaign.dice.stream import SeededChance
from campaign.referee.event import Event
from campaign.referee.referee import Referee
from campaign.referee.view import View
from campaign.refusal import Refused
from campaign.text import listed, quoted

log = logging.getLogger(__name__)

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
    #: Which of the channel's games is meant. With `any`, it is whichever is being played.
    kind: Kind | Literal["any"] = "battle"
    #: The side that someone who plays both has named, or its number.
    side: str | None = None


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
        self._offered = list(referee.game.decisions) if referee.either else None
        own = game.sides_of(caller.user)
        #: Whose eyes the caller has. Someone playing both sides has the one that is to move.
        self.side = next((s for s in referee.waiting_on if s in own), own[0] if own else None)
        if caller.side is not None:
            self.side = self.find_side(caller.side)
            if self.side not in own:
                raise Refused(f"You do not play {self.sides[self.side]}.", "Leave out the side.")

    @cached_property
    def view(self) -> View:
        return self.referee.view(self.side)

    @property
    def sides(self) -> Sequence[str]:
        return self.referee.game.sides

    def find_side(self, typed: str) -> int:
        return find_side(typed, self.sides)

    def require_live(self) -> None:
        if not self.game.live:
            kind = self.game.kind
            fix = "Use /campaign next." if self.game.parent else f"Start another with /{kind} new."
            raise Refused(f"That {kind} is over.", fix)

    def require_running(self) -> None:
        self.require_live()
        if self.game.status == "waiting":
            raise Refused(
                f"The {self.game.kind} has not begun.", "It starts when an opponent joins."
            )

    def require_player(self) -> int:
        """Return the caller's side in a game that is being played."""
        if self.side is None and self.game.live:
            kind, watch = self.game.kind, "/board" if self.view.has_board else "/campaign log"
            raise Refused(
                f"You are not playing in this {kind}.",
                f"Use /{kind} join to take part, or {watch} to watch.",
            )
        self.require_running()
        return self.side or 0

    async def unchanged(self, db: Connection) -> bool:
        """Return whether the game, and who plays it, are still as they were loaded."""
        return await games.by_id(db, self.game.id) == self.game

    def order(self, side: int, events: Sequence[Event]) -> Cause:
        """Return an order as the cause of a revision, noting whether it can be freely undone."""
        learned = (
            self.game.kind == "campaign"
            or self.chance.draws
            or self.referee.view().probed(events)
            or any(event.shows_a_rivals_hand(side) for event in events)
        )
        waiting = self.referee.waiting_on
        passed = side not in waiting or not set(waiting) <= set(self._waiting_before)
        return Cause("order", side, free=not (learned or passed))

    async def save(
        self,
        db: Connection,
        events: Sequence[Event],
        cause: Cause,
        *,
        recall: int | None = None,
        everyone: bool = False,
    ) -> None:
        """Save the next revision, with its events, its dice and the posts that tell of it.

        The side to `recall` has been kept waiting, so it is pinged if the next move is its own.
        So is `everyone`, after a referee has put the game back.
        """
        referee, game = self.referee, self.game
        over = referee.game.outcome is not None
        for side in game.sides_of(COMPUTER):
            referee.stand_aside(side)
        await games.advance(db, game, "over" if over else "running", self.chance.counters)
        await revisions.keep(db, game.id, game.revision + 1, referee.dump(), cause)
        await history.record(db, game.id, game.revision + 1, events, self.chance.draws)
        # A side that was only offered the last question has still to be called to the next.
        before = self._waiting_before if self._offered in (None, referee.game.decisions) else ()
        called = [s for s in referee.waiting_on if s not in before or s == recall or everyone]
        public = bool(called) or any(event.known_to(None) for event in events)
        await waits.renew(db, game.id, referee.waiting_on, prompted=public)
        if public:
            await proposals.drop(db, game.id, "undo")
            await outbox.add(db, game.id, "report", pings=self.others(called))
        if over:
            await outbox.add(db, game.id, "result", pings=self.others())
            await revisions.prune(db, game.id, game.revision + 1)
        await self._hand_on(db)
        log.info("Saving revision %d of game %d: %s", game.revision + 1, game.id, cause.kind)

    async def start(self, db: Connection) -> None:
        """Run a new game up to its first decision, and post its briefing."""
        events = self.referee.start(self.chance)
        # Whoever is to move first is pinged by the report that follows.
        idle = [s for s in range(len(self.sides)) if s not in self.referee.waiting_on]
        await outbox.add(db, self.game.id, "briefing", pings=self.others(idle))
        await self.save(db, events, Cause("start"))

    async def withdraw(self, db: Connection, text: str) -> None:
        """Call off a game that was never played."""
        await games.withdraw(db, self.game.id)
        await self.note(db, text, about=self.caller.user)
        if self.game.kind == "battle":
            await self._return_to_the_campaign(db)

    async def note(self, db: Connection, text: str, *, about: int | None = None) -> None:
        """Tell the channel, and ping the players, of something that is no part of the game."""
        await outbox.add(db, self.game.id, "note", text=text, about=about, pings=self.others())

    def others(self, sides: Iterable[int] | None = None) -> list[int]:
        """Return the players of some sides, or of all, who are not here already."""
        sides = range(len(self.sides)) if sides is None else sides
        users = (user for side in sides for user in self.game.players(side))
        return [user for user in dict.fromkeys(users) if user not in self.present]

    async def _hand_on(self, db: Connection) -> None:
        """Pass play between a campaign and its battle, in the transaction that makes it due."""
        if self.game.kind == "campaign":
            await self.see_to_the_battle(db)
        elif self.referee.game.outcome:
            await self._return_to_the_campaign(db)

    async def _return_to_the_campaign(self, db: Connection) -> None:
        game = await games.in_channel(db, self.game.channel, "campaign")
        if game and game.status == "running":
            campaign = await self._beside(db, game.id)
            if self.game.parent == game.id:
                campaign.present = self.present | set(self.others())  # The result has pinged them.
                events = campaign.referee.report(self.referee, campaign.chance)
                await campaign.save(db, events, Cause("ruling"))
            else:
                await campaign.see_to_the_battle(db)

    async def see_to_the_battle(self, db: Connection) -> None:
        """Begin the battle that a campaign is waiting for, or end that of one that is over."""
        game, last = self.game, await games.in_channel(db, self.game.channel, "battle")
        busy = last if last and last.live else None
        if busy and busy.parent == game.id:
            if self.referee.game.outcome:
                await games.withdraw(db, busy.id)
        elif referee := registry.next_battle(self.referee):
            if busy:
                await self.note(db, "The campaign's battle begins when this channel's own is over.")
                return
            # The battle's seed is shown when it ends, and must give the campaign's nothing away.
            seed = hmac.digest(game.seed, f"battle:{game.revision}".encode(), "sha256")
            place = (self.caller.guild, game.channel)
            battle = await games.create(db, *place, "battle", seed, game.battle_deadline)
            await games.adopt(db, game.id, battle)
            await revisions.keep(db, battle, 0, referee.dump(), Cause("start"))
            await (await self._beside(db, battle)).start(db)

    async def _beside(self, db: Connection, game: int) -> "Sitting":
        other = await sit(db, replace(self.caller, game=game, side=None))
        other.present = self.present
        return other


async def sit(db: Connection, caller: Caller) -> Sitting:
    """Load the game that a caller means."""
    game = await games.in_channel(db, caller.channel, caller.kind, caller.game, caller.user)
    if game is None:
        kind = "campaign" if caller.kind == "campaign" else "battle"
        waiting = kind == "battle" and await games.in_channel(db, caller.channel, "campaign")
        fix = "/campaign next leads to one." if waiting else f"Start one with /{kind} new."
        raise Refused(f"There is no {kind} in this channel.", fix)
    logs.game.set(game.id)
    return Sitting(caller, game, await referee_at(db, game.id, game.revision))


async def sit_at_play(db: Connection, caller: Caller) -> Sitting:
    """Load the game that a caller means, or whichever part of its campaign is being played."""
    sitting = await sit(db, caller)
    campaign = sitting.game.id if sitting.game.kind == "campaign" else sitting.game.parent
    battle = await games.in_channel(db, caller.channel, "battle") if campaign else None
    now = battle.id if battle and battle.live and battle.parent == campaign else campaign
    if now is None or now == sitting.game.id:
        return sitting
    return await sit(db, replace(caller, game=now))


def find_side(typed: str, sides: Sequence[str]) -> int:
    """Return the side that was meant, by its name or its number."""
    numbered = [name for index, name in enumerate(sides) if typed == str(index)]
    found = numbered or names.matches(typed, sides, lambda name: [name])
    if len(found) != 1:
        raise Refused(f"{quoted(typed)} is not a side here.", f"Choose {listed(sides, 'or')}.")
    return sides.index(found[0])


async def referee_at(db: Connection, game: int, revision: int) -> Referee:
    """Load a game as it was at a revision."""
    try:
        return registry.load_game(await revisions.snapshot(db, game, revision))
    except Refused as refusal:
        log.error("Revision %d of game %d cannot be read", revision, game)
        fix = "A server manager can use /referee rewind or /referee abandon. Tell the host, too."
        raise (Refused(refusal.cause, fix) if refusal.__cause__ else refusal) from None
