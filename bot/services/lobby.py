"""Beginning a battle, joining it and giving it up."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from aiosqlite import Connection

from bot.services.sitting import Caller, Sitting, sit
from bot.store import games, outbox
from bot.store.database import Database
from bot.store.games import Seat
from campaign import names, registry
from campaign.referee.scenario import Scenario
from campaign.refusal import Refused
from campaign.text import listed, quoted, strong

MOST_PLAYERS_A_SIDE = 10


class Lobby:
    """Who is playing what, and where. Each method returns a line for the caller."""

    def __init__(self, db: Database, new_seed: Callable[[], bytes]) -> None:
        self._db = db
        self._new_seed = new_seed

    async def new(
        self, caller: Caller, scenario: Scenario, opponent: int | None, side: str | None = None
    ) -> str:
        """Begin a battle: at once against an opponent, or else when someone joins."""
        referee = registry.new_game(scenario)
        sides = referee.game.sides
        own = 0 if side is None else find_side(side, sides)
        async with self._db.writing() as db:
            last = await games.in_channel(db, caller.channel)
            if last and last.live:
                raise Refused(
                    "This channel already has a battle.",
                    "Finish it or /battle concede it, or use another channel or a thread.",
                )
            seed = self._new_seed()
            game = await games.create(db, caller.guild, caller.channel, seed, referee.dump())
            await games.seat(db, game.id, Seat(caller.user, own))
            if opponent is None:
                await outbox.add(db, game.id, "invitation")
            else:
                standing: games.Standing = "playing" if opponent == caller.user else "invited"
                await _start(db, caller, game.id, Seat(opponent, 1 - own, standing))
        command = "both sides" if opponent == caller.user else strong(sides[own])
        return f"You command {command} at {scenario.title}."

    async def join(self, caller: Caller, side: str | None = None) -> str:
        """Take the empty side, or ask a side's players for a place beside them."""
        async with self._db.writing() as db:
            sitting = await sit(db, caller)
            game, sides = sitting.game, sitting.view.sides
            _require_newcomer(sitting, caller.user, "You are")
            empty = [index for index in range(len(sides)) if not game.players(index)]
            if side is None and not empty:
                raise Refused(
                    "Both sides have a player.",
                    f"To share one, use /battle join and choose {listed(sides, 'or')}.",
                )
            chosen = empty[0] if side is None else find_side(side, sides)
            name = strong(sides[chosen])
            if Seat(caller.user, chosen, "asked") in game.seats:
                raise Refused(f"You have asked to join {name} already.", "Wait for an answer.")
            await games.drop_requests(db, game.id, caller.user)
            if chosen in empty:
                await _start(db, caller, game.id, Seat(caller.user, chosen))
                return f"You command {name}."
            await games.seat(db, game.id, Seat(caller.user, chosen, "asked"))
            text, players = f"asks to join {name}.", game.players(chosen)
            await outbox.add(db, game.id, "request", text=text, about=caller.user, pings=players)
        return f"You have asked to join {name}. One of its players must agree."

    async def admit(self, caller: Caller, user: int, *, only_if_asked: bool = False) -> str:
        """Give someone a place on the caller's side, and with it that side's secrets."""
        async with self._db.writing() as db:
            sitting = await sit(db, caller)
            game, own = sitting.game, sitting.game.sides_of(caller.user)
            _require_newcomer(sitting, user, "They are")
            asked = [side for side in own if Seat(user, side, "asked") in game.seats]
            if not own or (only_if_asked and not asked):
                raise Refused("That is not your side to share.", "One of its players must agree.")
            side = (asked or own)[0]
            if len(game.players(side)) >= MOST_PLAYERS_A_SIDE:
                raise Refused(
                    f"A side has at most {MOST_PLAYERS_A_SIDE} players.", "Others can watch."
                )
            name = strong(sitting.view.sides[side])
            await games.drop_requests(db, game.id, user)
            await games.seat(db, game.id, Seat(user, side))
            await outbox.add(db, game.id, "note", text=f"joins {name}.", about=user, pings=[user])
        return f"They now share the command of {name}."

    async def decline(self, caller: Caller) -> str:
        """Turn down a battle that the caller was named for, and has given no order in."""
        async with self._db.writing() as db:
            sitting = await sit(db, caller)
            side = sitting.require_player()
            if Seat(caller.user, side, "invited") not in sitting.game.seats:
                raise Refused(
                    "Only the player who was challenged can decline, before their first order.",
                    "To give up, use /battle concede.",
                )
            await _withdraw(db, sitting, "declines the battle.")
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
        """Give up a battle, or take back an invitation that no one has accepted."""
        async with self._db.writing() as db:
            sitting = await sit(db, caller)
            if _is_host(sitting):
                await _withdraw(db, sitting, "calls the battle off.")
                return "The battle is off."
            side = sitting.require_player()
            await sitting.save(db, sitting.referee.concede(side, sitting.chance))
        return "You have conceded."

    async def running_in(self, guild: int) -> list[int]:
        """Return the channels of a server's running battles, the newest first."""
        async with self._db.reading() as db:
            return await games.running_in(db, guild)


def find_side(typed: str, sides: Sequence[str]) -> int:
    """Return the side that was meant."""
    found = names.matches(typed, sides, lambda name: [name])
    if len(found) != 1:
        raise Refused(f"{quoted(typed)} is not a side here.", f"Choose {listed(sides, 'or')}.")
    return sides.index(found[0])


def _is_host(sitting: Sitting) -> bool:
    """Return whether the caller is still waiting for an opponent."""
    return sitting.game.status == "waiting" and sitting.side is not None


def _require_newcomer(sitting: Sitting, user: int, who: str) -> None:
    if not sitting.game.live:
        raise Refused("That battle is over.", "Start another with /battle new.")
    if own := sitting.game.sides_of(user):
        raise Refused(
            f"{who} already playing for {sitting.view.sides[own[0]]}.",
            "To play both sides, name yourself as the opponent in /battle new.",
        )


async def _start(db: Connection, caller: Caller, game: int, last: Seat) -> None:
    await games.seat(db, game, last)
    sitting = await sit(db, replace(caller, game=game))
    events = sitting.referee.start(sitting.chance)
    # Whoever is to move first is pinged by the report that follows.
    idle = [s for s in range(len(sitting.view.sides)) if s not in sitting.referee.waiting_on]
    await outbox.add(db, game, "briefing", pings=sitting.others(idle))
    await sitting.save(db, events)


async def _withdraw(db: Connection, sitting: Sitting, text: str) -> None:
    game, everyone = sitting.game.id, sitting.others(range(len(sitting.view.sides)))
    await games.withdraw(db, game)
    await outbox.add(db, game, "note", text=text, about=sitting.caller.user, pings=everyone)
