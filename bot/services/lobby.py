"""Beginning a game, joining it and giving it up."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from aiosqlite import Connection

from bot.services.notifying import hours
from bot.services.seats import require_newcomer
from bot.services.sitting import Caller, Sitting, find_side, sit
from bot.services.timers import HOUR
from bot.store import games, outbox, revisions, waits
from bot.store.database import Database
from bot.store.games import COMPUTER, Kind, Seat
from bot.store.revisions import Cause
from campaign.dice.stream import seed_hash
from campaign.referee.referee import Referee
from campaign.referee.step import Pace
from campaign.refusal import Refused
from campaign.text import listed, strong

#: With no one to wait for, there is no need to plan ahead.
_SOLO_PACE: Pace = "live"


@dataclass(frozen=True)
class Opening:
    """Whom a new game is against, and on what terms. With no opponent, anyone may join."""

    opponent: int | None
    side: str | None = None
    pace: Pace | None = None
    deadline: str | None = None


class Lobby:
    """Who is playing what, and where. Each method returns a line for the caller."""

    def __init__(self, db: Database, new_seed: Callable[[], bytes]) -> None:
        self._db = db
        self._new_seed = new_seed

    def salt(self) -> str:
        """Return something to make a game differ from others, which tells nothing of any dice."""
        return seed_hash(b"salt" + self._new_seed())

    async def open(self, caller: Caller, referee: Referee, opening: Opening) -> str:
        """Begin a game: at once against a person or the computer, or else when someone joins."""
        opponent, sides = opening.opponent, referee.game.sides
        kind: Kind = "battle" if referee.view().has_board else "campaign"
        alone = opponent in (caller.user, COMPUTER)
        referee.game.pace = opening.pace or (_SOLO_PACE if alone else "post")
        referee.game.pace_chosen = opening.pace is not None
        allowed = None if opening.deadline is None else hours(opening.deadline) * HOUR
        own = 0 if opening.side is None else find_side(opening.side, sides)
        async with self._db.writing() as db:
            last = await games.in_channel(db, caller.channel, kind)
            if last and last.live:
                ending = "/battle concede it" if kind == "battle" else "/campaign end it"
                raise Refused(
                    f"This channel already has a {kind}.",
                    f"Finish it or {ending}, or use another channel or a thread.",
                )
            place = (caller.guild, caller.channel)
            game = await games.create(db, *place, kind, self._new_seed(), allowed)
            await revisions.keep(db, game, 0, referee.dump(), Cause("start"))
            await games.seat(db, game, Seat(caller.user, own))
            if opponent is None:
                await outbox.add(db, game, "invitation")
            else:
                await _start(
                    db, caller, game, Seat(opponent, 1 - own, "playing" if alone else "invited")
                )
        command = "both sides" if opponent == caller.user else strong(sides[own])
        return f"You command {command} {'at' if kind == 'battle' else 'in'} {referee.game.title}."

    async def join(self, caller: Caller, side: str | None = None) -> str:
        """Take the empty side, or ask a side's players for a place beside them."""
        async with self._db.writing() as db:
            sitting = await sit(db, caller)
            game, sides = sitting.game, sitting.view.sides
            empty = [index for index in range(len(sides)) if not game.players(index)]
            human = [index for index in range(len(sides)) if index not in game.sides_of(COMPUTER)]
            open_ = empty or (human if len(human) == 1 else [])
            if side is None and not open_ and game.live and sitting.side is None:
                raise Refused(
                    "Both sides have a player.",
                    f"To share one, use /{game.kind} join and choose {listed(sides, 'or')}.",
                )
            chosen = next(iter(open_), 0) if side is None else find_side(side, sides)
            require_newcomer(sitting, caller.user, chosen, "You")
            if COMPUTER in game.players(chosen):
                raise Refused(
                    f"The computer plays {sides[chosen]}.",
                    "Its opponent can give you the side, with /battle handover.",
                )
            name = strong(sides[chosen])
            if Seat(caller.user, chosen, "asked") in game.seats:
                raise Refused(f"You have asked to join {name} already.", "Wait for an answer.")
            await games.drop_requests(db, game.id, caller.user)
            if chosen in empty:
                await _start(db, caller, game.id, Seat(caller.user, chosen))
                return f"You command {name}."
            if Seat(caller.user, chosen, "former") in game.seats:
                raise Refused(f"You have left {name}.", "One of its players can bring you back.")
            await games.seat(db, game.id, Seat(caller.user, chosen, "asked"))
            text, players = f"asks to join {name}.", game.players(chosen)
            await outbox.add(db, game.id, "request", text=text, about=caller.user, pings=players)
        return f"You have asked to join {name}. One of its players must agree."

    async def seat_the_computer(self, caller: Caller) -> str:
        """Give the computer the empty side of a game that the caller is hosting."""
        async with self._db.writing() as db:
            sitting = await sit(db, caller)
            sitting.require_live()
            if sitting.game.status != "waiting":
                raise Refused("Both sides have a player.", "/battle handover gives a side away.")
            if sitting.side is None:
                raise Refused("That is for whoever began it to choose.", "Tap Join to play them.")
            if not sitting.referee.game.pace_chosen:
                sitting.referee.game.pace = _SOLO_PACE
                await revisions.amend_start(db, sitting.game.id, sitting.referee.dump())
            await _start(db, caller, sitting.game.id, Seat(COMPUTER, 1 - sitting.side))
        return f"The computer commands {strong(sitting.sides[1 - sitting.side])}."

    async def bring_here(self, caller: Caller, deleted: int) -> str:
        """Move one of the caller's games to their channel, out of one that has been deleted."""
        async with self._db.writing() as db:
            own = await games.played_by(db, caller.guild, caller.user)
            game = await games.by_id(db, caller.game) if caller.game in own else None
            if game is None or game.channel != deleted:
                raise Refused("That game has been moved, or is over.", "/games lists yours.")
            here = await games.in_channel(db, caller.channel, "any")
            if here and here.live:
                fix = "Use /games in another channel or a thread."
                raise Refused(f"This channel already has a {here.kind}.", fix)
            for moved in await games.relocate(db, game.id, caller.channel):
                await outbox.pass_over(db, moved)
            sitting = await sit(db, caller)
            text = f"brings {strong(sitting.view.title)} here, as its channel was deleted."
            await sitting.note(db, text, about=caller.user)
            await waits.renew_for_all(db, game.id)
            await outbox.add(db, game.id, "report" if game.status == "running" else "invitation")
            if game.kind == "campaign":
                await sitting.see_to_the_battle(db)
        return f"The {game.kind} goes on here."

    async def decline(self, caller: Caller) -> str:
        """Turn down a battle that the caller was named for, and has given no order in."""
        async with self._db.writing() as db:
            sitting = await sit(db, caller)
            side = sitting.require_player()
            if Seat(caller.user, side, "invited") not in sitting.game.seats:
                raise Refused(
                    "Only the player who was challenged can decline, before their first order.",
                    "To give up, use /battle concede or /campaign end.",
                )
            await sitting.withdraw(db, f"declines the {sitting.game.kind}.")
        return "You have declined."

    async def before_conceding(self, caller: Caller) -> tuple[int, str]:
        """Return the game that the caller would give up, and a question to make sure of it."""
        async with self._db.reading() as db:
            sitting = await sit(db, caller)
        if _is_host(sitting):
            return sitting.game.id, "No one has joined yet. Call the battle off?"
        side = sitting.view.sides[sitting.require_player()]
        return sitting.game.id, f"Concede the battle for {strong(side)}? This cannot be undone."

    async def concede(self, caller: Caller) -> str:
        """Give up a game, or take back an invitation that no one has accepted."""
        async with self._db.writing() as db:
            sitting = await sit(db, caller)
            if _is_host(sitting):
                await sitting.withdraw(db, f"calls the {sitting.game.kind} off.")
                return f"The {sitting.game.kind} is off."
            side = sitting.require_player()
            await sitting.save(
                db, sitting.referee.concede(side, sitting.chance), Cause("order", side)
            )
        return "You have conceded."

    async def running_in(self, guild: int) -> list[int]:
        """Return the channels of a server's running battles, the newest first."""
        async with self._db.reading() as db:
            return await games.running_in(db, guild)


def _is_host(sitting: Sitting) -> bool:
    """Return whether the caller is still waiting for an opponent."""
    return sitting.game.status == "waiting" and sitting.side is not None


async def _start(db: Connection, caller: Caller, game: int, last: Seat) -> None:
    await games.seat(db, game, last)
    await (await sit(db, replace(caller, game=game))).start(db)
