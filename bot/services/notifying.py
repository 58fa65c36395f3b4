"""How people want to be reminded, and lengths of time as they type them."""

import re
from dataclasses import replace
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.store import preferences, waits
from bot.store.database import Database
from bot.store.preferences import Preferences, Where
from campaign import names
from campaign.refusal import Refused
from campaign.text import counted, listed, quoted, strong

LONGEST_HOURS = 30 * 24

_LENGTH = re.compile(r"(\d{1,4}(?:[.,]\d+)?) *(h|hrs?|hours?|d|days?|w|weeks?)?", re.ASCII)
_HOUR = r"(\d{1,2})(?:[:.]00)? *(am|pm)?"
_SPAN = re.compile(rf"{_HOUR} *(?:-|–|to) *{_HOUR}", re.ASCII)
_OFFSET = re.compile(r"(?:utc|gmt)? *([+-]\d{1,2})(?::?00)?", re.ASCII)
_WHERE = {"channel": "in the battle's channel", "dm": "by direct message"}


class Notifying:
    """Each person's reminders. The ping when a wait passes to them is always sent."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def choose(
        self, user: int, every: str | None, where: Where | None, quiet: str | None, zone: str | None
    ) -> str:
        """Change whichever settings are given, and return them all in words."""
        async with self._db.writing() as db:
            wishes = await preferences.load(db, user)
            span = _quiet_hours(quiet) if quiet else (wishes.quiet_from, wishes.quiet_until)
            wishes = replace(
                wishes,
                hours=hours(every) if every else wishes.hours,
                where=where or wishes.where,
                quiet_from=span[0],
                quiet_until=span[1],
                zone=_zone(zone) if zone else wishes.zone,
            )
            await preferences.save(db, user, wishes)
            await waits.stir(db, user)
        return _in_words(wishes)


def hours(typed: str) -> int:
    """Return a length of time in whole hours: "36", "36h", "2 days"."""
    found = _LENGTH.fullmatch(typed.strip().lower())
    unit = {"d": 24, "w": 168}.get((found[2] or "h")[0], 1) if found else 0
    total = round(float(found[1].replace(",", ".")) * unit) if found else 0
    if not 1 <= total <= LONGEST_HOURS:
        raise Refused(
            f"{quoted(typed)} is not a time from 1 hour to 30 days.", "Type one such as 12h or 2d."
        )
    return total


def is_quiet(wishes: Preferences, now: float) -> bool:
    """Return whether it is within someone's quiet hours."""
    hour = datetime.fromtimestamp(now, ZoneInfo(wishes.zone)).hour
    return (hour - wishes.quiet_from) % 24 < (wishes.quiet_until - wishes.quiet_from) % 24


@cache
def zones() -> list[str]:
    """Return the names of the time zones."""
    return ["UTC", *sorted(z for z in available_timezones() if "/" in z and "Etc" not in z)]


def _quiet_hours(typed: str) -> tuple[int, int]:
    text = typed.strip().lower()
    if text in ("none", "off", "no"):
        return 0, 0
    found = _SPAN.fullmatch(text)
    if not found or max(int(found[1]), int(found[3])) > 24:
        raise Refused(f"{quoted(typed)} is not a span of hours.", "Type one such as 22-7, or none.")
    start, end = (
        int(hour) % 12 + 12 * (half == "pm") if half else int(hour) % 24
        for hour, half in (found.group(1, 2), found.group(3, 4))
    )
    return start, end


def _zone(typed: str) -> str:
    if offset := _OFFSET.fullmatch(typed.strip().lower()):
        # These zones are named with the opposite sign.
        found = [z for z in [f"Etc/GMT{-int(offset[1]):+d}"] if z in available_timezones()]
    else:
        found = names.matches(typed[:60], zones(), lambda zone: (zone, zone.rpartition("/")[2]))
    if len(found) != 1:
        choices = listed(found[:5], "or") if found else "one such as Europe/Paris or UTC-5"
        raise Refused(f"{quoted(typed)} does not name one time zone.", f"Type {choices}.")
    return found[0]


def _in_words(wishes: Preferences) -> str:
    if wishes.where == "none":
        return f"You get {strong('no reminders')}. You are still pinged when a wait passes to you."
    text = (
        f"While a battle waits on you, you are reminded {strong(_WHERE[wishes.where])} every "
        f"{strong(counted(wishes.hours, 'hour'))}, three times at most."
    )
    if wishes.quiet_from == wishes.quiet_until:
        return text
    offset = re.fullmatch(r"Etc/GMT([+-]\d+)", wishes.zone)
    zone = f"UTC{-int(offset[1]):+d}" if offset else wishes.zone
    return f"{text} Quiet hours: {wishes.quiet_from}:00 to {wishes.quiet_until}:00, {zone}."
