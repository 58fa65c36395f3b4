"""Who commands a side: sharing it, and handing it over."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from aiosqlite import Connection

from bot.services.sitting import Caller, Sitting, sit
from bot.store import games, outbox, waits
from bot.store.database import Database
from bot.store.games import COMPUTER, Seat
from bot.store.revisions import Cause
from campaign.refusal import Refused
from campaign.text import strong

MOST_PLAYERS_A_SIDE = 10


class Seats:
    """A place on a side brings its secrets, so no one who has had one side ever gets the other."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def admit(self, caller: Caller, user: int, *, only_if_asked: bool = False) -> str:
        """Give someone a place on the caller's side."""
        async with self._db.writing() as db:
            sitting = await sit(db, caller)
            game, own = sitting.game, sitting.game.sides_of(caller.user)
            asked = [side for side in own if Seat(user, side, "asked") in game.seats]
            if not own or (only_if_asked and not asked):
                raise Refused("That is not your side to share.", "One of its players must agree.")
            side = asked[0] if asked else sitting.side or 0
            require_newcomer(sitting, user, side, "They")
            if len(game.players(side)) >= MOST_PLAYERS_A_SIDE:
                raise Refused(
                    f"A side has at most {MOST_PLAYERS_A_SIDE} players.", "Others can watch."
                )
            name = strong(sitting.sides[side])
            await games.drop_requests(db, game.id, user)
            await games.seat(db, game.id, Seat(user, side))
            await waits.stir(db, user)
            await outbox.add(db, game.id, "note", text=f"joins {name}.", about=user, pings=[user])
        return f"They now share the command of {name}."

    async def players(self, caller: Caller) -> list[int]:
        """Return the people who are playing."""
        async with self._db.reading() as db:
            return (await sit(db, replace(caller, kind="any"))).others()

    async def hand_over(
        self, caller: Caller, heir: int, side: str | None = None, departed: Collection[int] = ()
    ) -> str:
        """Give the caller's place to someone else, or give away a side whose players have left."""
        async with self._db.writing() as db:
            sitting = await sit(db, replace(caller, kind="any"))
            own = sitting.require_player()
            chosen = own if side is None else sitting.find_side(side)
            leaving = sitting.game.players(chosen)
            if caller.user in leaving:
                leaving = [caller.user]
            elif not set(leaving) <= {*departed, COMPUTER}:
                raise Refused(
                    f"{sitting.sides[chosen]} still has a player in this server.",
                    "They can hand it over, or a server manager can use /referee replace.",
                )
            return await replace_players(db, sitting, chosen, leaving, heir, "")


async def replace_players(
    db: Connection, sitting: Sitting, side: int, leaving: Sequence[int], heir: int, by: str
) -> str:
    """Put one player, or the computer, in the place of some others, and tell the channel."""
    game, name = sitting.game, strong(sitting.sides[side])
    staying = [user for user in game.players(side) if user not in leaving]
    if heir != COMPUTER and heir not in staying:
        require_newcomer(sitting, heir, side, "You" if heir == sitting.caller.user else "They")
    if heir == COMPUTER and (staying or COMPUTER in leaving):
        raise Refused(f"{name} has a player still.", "The computer takes only a side with none.")
    if heir == COMPUTER and game.sides_of(COMPUTER) and (game.parent or game.kind == "campaign"):
        raise Refused("A campaign needs at least one person.", "To stop, use /campaign end.")
    if heir == COMPUTER:
        sitting.referee.clear_standing_orders(side)
        sitting.referee.stand_aside(side)
        await sitting.save(db, (), Cause("setting", side))
    for user in leaving:
        await games.seat(db, game.id, Seat(user, side, "former"))
    await games.drop_requests(db, game.id, heir)
    await games.seat(db, game.id, Seat(heir, side))
    await games.set_misses(db, game.id, side, 0)
    await waits.renew(db, game.id, sitting.referee.waiting_on, prompted=True)
    pings = [user for user in (heir, *sitting.others()) if user != COMPUTER]
    text = f"takes over {name}{by}."
    await outbox.add(db, game.id, "note", text=text, about=heir, pings=list(dict.fromkeys(pings)))
    return f"{name} has been handed over."


def require_newcomer(sitting: Sitting, user: int, side: int, who: str) -> None:
    """Refuse a place to anyone who is playing already, or has seen the other side's secrets."""
    sitting.require_live()
    if own := sitting.game.sides_of(user):
        raise Refused(
            f"{who} are already playing for {sitting.sides[own[0]]}.",
            f"To play both sides, name yourself as the opponent in /{sitting.game.kind} new.",
        )
    for seat in sitting.game.seats:
        if (seat.user, seat.standing) == (user, "former") and seat.side != side:
            raise Refused(
                f"{who} have played for {sitting.sides[seat.side]}, and know its secrets.",
                "Someone else must take this side.",
            )
