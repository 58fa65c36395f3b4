"""The dice referee. Every roll in a channel has a number, so that none can be made unseen."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from aiosqlite import Connection

from bot.services.sitting import Caller
from bot.store import rolls
from bot.store.database import Database
from bot.store.rolls import SavedRoll
from campaign import names, registry
from campaign.dice.stream import SeededChance
from campaign.referee.odds import Odds
from campaign.referee.rolls import spelt_out
from campaign.referee.tray import FollowUp
from campaign.refusal import Refused
from campaign.text import listed, quoted, strong, tidy

LONGEST_LABEL, LONGEST_NAME, MOST_UNITS = 100, 32, 100
_IN_A_LOG = 15


@dataclass(frozen=True)
class Request:
    """A roll that someone asks for."""

    roll: str
    given: Mapping[str, str]
    #: The faces of real dice, if they were rolled by hand.
    dice: str | None = None
    label: str = ""
    private: bool = False
    system: str | None = None


class Rolling:
    """Makes rolls and keeps them. None needs a battle."""

    def __init__(self, db: Database, new_seed: Callable[[], bytes]) -> None:
        self._db = db
        self._new_seed = new_seed

    async def roll(self, caller: Caller, request: Request) -> SavedRoll:
        async with self._db.writing() as db:
            return await self._make(db, caller, request)

    async def offered(self, caller: Caller, number: int, index: int) -> tuple[SavedRoll, FollowUp]:
        """Return a roll and one that it calls for, unless that has been made."""
        async with self._db.reading() as db:
            return await _offered(db, caller, number, index)

    async def follow_up(
        self, caller: Caller, number: int, index: int, given: Mapping[str, str], dice: str | None
    ) -> SavedRoll:
        """Make a roll that another calls for. It is private for as long as the other is."""
        async with self._db.writing() as db:
            first, offer = await _offered(db, caller, number, index)
            private = first.secrecy == "private"
            request = Request(offer.roll, {**offer.given, **given}, dice, first.label, private)
            return await self._make(
                db, caller, replace(request, system=first.system), number, offer
            )

    async def number_of(self, caller: Caller, number: int, stamp: str) -> int:
        """Return the number that a button carries, provided that it is still that roll's."""
        if (await self.find(caller, number)).stamp != stamp:
            raise Refused("That roll is no longer kept.", "Make it again.")
        return number

    async def find(self, caller: Caller, number: int) -> SavedRoll:
        """Return a roll that the caller may see."""
        async with self._db.reading() as db:
            return await _visible(db, caller, number)

    async def reveal(self, caller: Caller, number: int) -> SavedRoll:
        async with self._db.writing() as db:
            roll = await _visible(db, caller, number)
            if roll.secrecy != "private":
                raise Refused(f"Roll {number} is public already.", "/roll log shows it again.")
            await rolls.reveal(db, caller.channel, number)
            return replace(roll, secrecy="revealed")

    async def log(self, caller: Caller) -> list[SavedRoll]:
        """Return the channel's last rolls, in order. Some may be private to others."""
        async with self._db.reading() as db:
            return (await rolls.latest(db, caller.channel, None, _IN_A_LOG))[::-1]

    async def odds(self, caller: Caller, system: str, roll: str, given: Mapping[str, str]) -> Odds:
        saved = await self.units(caller, system)
        return registry.find_odds(roll, system).read(given, saved).odds()

    async def units(self, caller: Caller, system: str | None = None) -> Mapping[str, str]:
        async with self._db.reading() as db:
            return await rolls.units(db, caller.channel, registry.find_system(system).id)

    async def save_unit(
        self, caller: Caller, name: str, unit: str, system: str | None = None
    ) -> str:
        name, rules = tidy(name), registry.find_system(system)
        if not (name[:1].isalpha() and len(name) <= LONGEST_NAME) or set(name) & set(",:"):
            fix = f"Start with a letter, and use up to {LONGEST_NAME} with no comma or colon."
            raise Refused(f"{quoted(name)} will not do as a name.", fix)
        async with self._db.writing() as db:
            saved = await rolls.units(db, caller.channel, rules.id)
            description = rules.rolls.describe(spelt_out(tidy(unit), saved))
            if len(saved) >= MOST_UNITS and names.fold(name) not in map(names.fold, saved):
                cause = f"This channel has {MOST_UNITS} saved units, which is the most."
                raise Refused(cause, "Make room with /roll forget.")
            await rolls.save_unit(db, caller.guild, caller.channel, rules.id, name, description)
        return f"Saved {strong(name)} for {rules.title}: {description}"

    async def forget_unit(self, caller: Caller, name: str, system: str | None = None) -> str:
        rules = registry.find_system(system)
        async with self._db.writing() as db:
            saved = await rolls.units(db, caller.channel, rules.id)
            found = names.matches(name, list(saved), lambda known: [known])
            if len(found) != 1:
                fix = f"Choose {listed(found, 'or')}." if found else "/roll units lists them."
                raise Refused(f"No one unit of {rules.title} is saved as {quoted(name)}.", fix)
            await rolls.forget_unit(db, caller.channel, rules.id, found[0])
        return f"Forgot {strong(found[0])}, which was {saved[found[0]]}"

    async def _make(
        self,
        db: Connection,
        caller: Caller,
        request: Request,
        follows: int | None = None,
        offer: FollowUp | None = None,
    ) -> SavedRoll:
        system, label = registry.find_system(request.system).id, tidy(request.label)
        if len(label) > LONGEST_LABEL:
            raise Refused(f"The label is over {LONGEST_LABEL} characters.", "Shorten it.")
        saved = await rolls.units(db, caller.channel, system)
        roll = registry.find_roll(request.roll, request.system).read(request.given, saved)
        number = await rolls.next_number(db, caller.channel)
        chance = SeededChance(self._new_seed())
        made = SavedRoll(
            channel=caller.channel,
            number=number,
            guild=caller.guild,
            user=caller.user,
            system=system,
            label=label,
            secrecy="private" if request.private else "public",
            follows=follows,
            slot=offer.slot if offer else None,
            stamp=secrets.token_hex(4),
            result=roll.rolled(chance.stream(f"roll {number}"), request.dice),
        )
        await rolls.add(db, made)
        return made


async def _visible(db: Connection, caller: Caller, number: int) -> SavedRoll:
    found = await rolls.latest(db, caller.channel, number, 1)
    if not found or found[0].number != number:
        raise Refused(f"This channel has no roll {number}.", "/roll log lists the last ones.")
    if found[0].secrecy == "private" and found[0].user != caller.user:
        raise Refused(f"Roll {number} is private.", "Only whoever made it can reveal it.")
    return found[0]


async def _offered(
    db: Connection, caller: Caller, number: int, index: int
) -> tuple[SavedRoll, FollowUp]:
    first = await _visible(db, caller, number)
    offer = first.result.follow_ups[index]
    if made := (await rolls.follow_ups(db, caller.channel, number)).get(offer.slot):
        raise Refused(f"That has been rolled already, as roll {made}.", "/roll log shows it.")
    return first, offer
