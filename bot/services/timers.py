"""Stalled games: reminders, deadlines and pausing. All that is due is worked out from the rows."""

import logging
from collections.abc import Callable
from dataclasses import replace

from aiosqlite import Connection

from bot.services.notifying import is_quiet
from bot.services.sitting import TERMINAL, Caller, Sitting, sit
from bot.store import games, notes, outbox, preferences, waits
from bot.store.database import Database
from bot.store.games import COMPUTER
from bot.store.revisions import Cause
from bot.store.waits import Wait
from campaign.referee.event import Event
from campaign.refusal import Refused
from campaign.text import strong

log = logging.getLogger(__name__)

Clock = Callable[[], float]

HOUR = 3600
#: Seconds between ticks, and the gap between two that is taken for an outage.
TICK, OUTAGE = 60, 900
MOST_REMINDERS = 3
#: The share of a deadline that is still to run when its warning arrives.
GRACE = 0.25
MISSES_TO_PAUSE = 2

LAST_TICK = "last tick"
_MOST_A_TICK = 200


class Timers:
    """Nudges games along. Time for which the bot was away counts against no one."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db = db
        self._clock = clock

    async def tick(self) -> set[int]:
        """Do whatever is due. Return the channels that then have posts to be sent."""
        now = self._clock()
        async with self._db.writing() as db:
            gap = now - float(await notes.read(db, LAST_TICK) or now)
            if gap > OUTAGE:
                await waits.postpone(db, gap)
            await notes.write(db, LAST_TICK, str(now))
            due = await waits.stirring(db, now, _MOST_A_TICK)
        channels = set()
        for wait in due:
            try:
                async with self._db.writing() as db:
                    if wait in await waits.ticking(db, wait.game):
                        if wait.guild != TERMINAL and await _chase(db, wait, now):
                            channels.add(wait.channel)
                        await waits.idle(db, wait, await _next_due(db, wait, now))
            except Exception:
                log.exception("The timers of game %s failed", wait.game)
                async with self._db.writing() as db:
                    await waits.idle(db, wait, now + HOUR)
        return channels

    async def pause(self, caller: Caller, *, paused: bool) -> str:
        """Stop a game's reminders and deadline, or start them afresh. Orders are still taken."""
        async with self._db.writing() as db:
            sitting = await sit(db, replace(caller, kind="any"))
            sitting.require_player()
            if sitting.game.paused == paused:
                state, other = ("paused", "resume") if paused else ("running", "pause")
                raise Refused(f"The clock is {state} already.", f"/battle {other} changes that.")
            await games.set_paused(db, sitting.game.id, paused=paused)
            await waits.renew(db, sitting.game.id, sitting.referee.waiting_on, prompted=True)
            did = (
                f"pauses the {sitting.game.kind}. /battle resume restarts its clock."
                if paused
                else "restarts the clock."
            )
            await sitting.note(db, did, about=caller.user)
        return f"The {sitting.game.kind} is paused." if paused else "The clock is running."


async def _chase(db: Connection, wait: Wait, now: float) -> bool:
    game = await games.by_id(db, wait.game)
    people = [user for user in game.players(wait.side) if user != COMPUTER]
    if people and wait.due is not None and game.deadline:
        if wait.warned and now >= wait.due:
            place = Caller(wait.guild, wait.channel, COMPUTER, wait.game)
            await _expire(db, await sit(db, place), wait.side)
            return True
        if not wait.warned and now >= wait.due - GRACE * game.deadline:
            await waits.warn(db, wait.game, wait.side)
            await outbox.add(db, wait.game, "warning", pings=people)
            for user in people:
                await waits.remind(db, wait, user, now)
            return True
    return any([await _remind(db, wait, user, now) for user in people])


async def _next_due(db: Connection, wait: Wait, now: float) -> float | None:
    """Return the soonest that there could be anything more to do about a wait."""
    game, times = await games.by_id(db, wait.game), []
    if wait.guild == TERMINAL:
        return None
    if wait.due is not None and game.deadline:
        times.append(wait.due if wait.warned else wait.due - GRACE * game.deadline)
    for user in (user for user in game.players(wait.side) if user != COMPUTER):
        wishes = await preferences.load(db, user)
        count, last = await waits.reminders(db, wait, user)
        if count < MOST_REMINDERS and wishes.where != "none":
            # One that is overdue is waiting for the quiet hours to end, on a quarter hour.
            times.append(max(last + wishes.hours * HOUR, now - now % (HOUR / 4) + HOUR / 4))
    return min(times, default=None)


async def _remind(db: Connection, wait: Wait, user: int, now: float) -> bool:
    wishes = await preferences.load(db, user)
    count, last = await waits.reminders(db, wait, user)
    due = count < MOST_REMINDERS and now >= last + wishes.hours * HOUR
    if not due or wishes.where == "none" or is_quiet(wishes, now):
        return False
    await waits.remind(db, wait, user, now)
    await outbox.add(
        db, wait.game, "reminder", about=user, pings=[user], direct=wishes.where == "dm"
    )
    return True


async def _expire(db: Connection, sitting: Sitting, side: int) -> None:
    """Take a side's defaults for the whole of its visit, or pause the game if it keeps missing."""
    game, name = sitting.game, strong(sitting.sides[side])
    misses = game.misses.get(side, 0) + 1
    if misses >= MISSES_TO_PAUSE:
        await games.set_misses(db, game.id, side, 0)
        await games.set_paused(db, game.id, paused=True)
        text = f"{name} has missed two deadlines in a row, so the battle is paused."
        await sitting.note(
            db, f"{text} /battle resume restarts it, and /battle handover passes a side on."
        )
        return
    await games.set_misses(db, game.id, side, misses)
    text = f"{name} has missed the deadline, so its standing orders answer for this visit."
    await outbox.add(db, game.id, "note", text=text, pings=sitting.others([side]))
    events: list[Event] = []
    referee, waiting = sitting.referee, set(sitting.referee.waiting_on)
    # The visit ends when another side is called, even if both are asked to plan the next turn.
    while waiting.issuperset(referee.waiting_on) and (decision := referee.view(side).decision):
        events += referee.answer(decision.id, decision.default, sitting.chance)
    await sitting.save(db, events, Cause("ruling"))
