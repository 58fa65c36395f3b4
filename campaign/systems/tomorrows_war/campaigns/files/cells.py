"""What one cell of a roster means. Each reader refuses what it cannot be sure of."""

import re
from collections.abc import Mapping
from typing import TypeVar, get_args

from campaign import names
from campaign.referee.reading.problems import unknown
from campaign.referee.reading.spreadsheet import whole_number
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.campaigns.roster import Die, Role, Status
from campaign.systems.tomorrows_war.marks.mark import Mark
from campaign.text import quoted

T = TypeVar("T", bound=str)

LONGEST_NAME = 32
MOST_BATTLES, MOST_MARKS = 999, 99


def _spellings(synonyms: Mapping[T, str]) -> Mapping[str, T]:
    return {
        names.fold(word): meaning
        for meaning, words in synonyms.items()
        for word in f"{meaning},{words}".split(",")
    }


#: Riflemen who are called after the weapon that they carry.
_CARRIERS = _spellings(
    {
        "SAW": "gunner, saw gunner, automatic rifleman, auto rifleman, ar, machine gunner, mg",
        "grenade launcher": "grenadier, gren, gl",
    }
)
_SYNONYMS: Mapping[Role, str] = {
    "platoon leader": "pl, plt ldr, plt leader, platoon commander, commander, co, officer, "
    "lt, lieutenant, 1lt, 2lt, 1st lt, 2nd lt, first lieutenant, second lieutenant, "
    "1st lieutenant, 2nd lieutenant, captain, capt, cpt",
    "platoon sergeant": "psg, plt sgt, platoon sgt, ssgt, ssg, staff sergeant, staff sgt, sfc, "
    "sergeant first class, gunny, gysgt, gunnery sergeant",
    "squad leader": "sl, sqd ldr, squad ldr, squad lead, section leader, section commander, "
    "sgt, sergeant",
    "team leader": "tl, ftl, fireteam leader, fireteam lead, team lead, team ldr, leader, "
    "cpl, corporal",
    "medic": "corpsman, doc, doctor, combat medic, platoon medic, med",
    "rifleman": "riflewoman, riflemen, rifle, rfn, soldier, trooper, marine, pvt, pte, private, "
    "pfc, private first class, spc, specialist, lcpl, lance corporal, rto, radio operator, "
    "assistant gunner, marksman, scout, point man, " + ",".join(_CARRIERS),
}
_ROLES = _spellings(_SYNONYMS)
_STATES: Mapping[Status, str] = {
    "fit": "ok, active, ready, alive, healthy, fit for duty",
    "recuperating": "recovering, rtd, return to duty, light wound, lightly wounded",
    "hospital": "in hospital, hospitalised, hospitalized, serious wound, seriously wounded",
    "missing": "mia, missing in action",
    "dead": "kia, killed, killed in action, died, deceased",
    "captured": "pow, prisoner",
    "discharged": "retired, invalided",
}
_STATUSES = _spellings(_STATES)
_ANSWERS = _spellings({"yes": "y, true, 1, x", "no": "n, false, 0"})
_WEAPONS = _spellings(
    {weapon.name: weapon.name for weapon in STOCK_WEAPONS}
    | {
        "grenade launcher": "gl, ugl",
        "SAW": "squad automatic weapon",
        "": "none, no, rifle, assault rifle, carbine, acr, pistol, small arms",
    }
)
_DIE = re.compile(r"\A1? ?d[ -]?", re.IGNORECASE)
_ERRORS = ("#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#NULL!", "#ERROR!")


def is_blank(cell: str) -> bool:
    """Return whether a cell is empty, or holds only what people write to say so."""
    return cell.strip("-–—").casefold() in ("", "n/a", "null")


def name(cell: str) -> str:
    """Read the name of a soldier or a team."""
    if cell in _ERRORS:
        raise Refused(f"{quoted(cell)} is a spreadsheet's error.", "Type it again after a '.")
    if len(cell) > LONGEST_NAME:
        raise Refused(f"{quoted(cell)} is too long.", f"Use at most {LONGEST_NAME} characters.")
    if not names.fold(cell):
        raise Refused(f"{quoted(cell)} has no letter or digit.", "Use a name that can be typed.")
    return cell


def label(cell: str) -> str:
    """Read a name that "none" takes away."""
    return "" if cell.casefold() == "none" else name(cell)


def role(cell: str) -> Role:
    """Read a role or a rank."""
    return _word(cell, "a role", _ROLES)


def weapon_of(role: str) -> str:
    """Return the weapon that a role such as "grenadier" implies, if any."""
    return _CARRIERS.get(names.fold(role), "")


def weapon(cell: str) -> str:
    """Read a support weapon. Small arms are none."""
    return _WEAPONS.get(names.fold(name(cell)), cell)


def status(cell: str) -> Status:
    """Read a soldier's status."""
    return _word(cell, "a status", _STATUSES)


def yes_or_no(cell: str) -> bool:
    """Read whether a lost soldier's place has been filled."""
    return _word(cell, "an answer", _ANSWERS) == "yes"


def die(cell: str) -> int:
    """Read a die type."""
    sides = whole_number(_DIE.sub("", cell))
    if sides is None or sides not in get_args(Die):
        raise Refused(f"{quoted(cell)} is not a die.", "Use D6, D8, D10 or D12.")
    return sides


def rating(cell: str) -> int:
    """Read a leadership rating."""
    return _number(cell, -3, 3)


def battles(cell: str) -> int:
    """Read how many battles a soldier has fought."""
    return _number(cell, 0, MOST_BATTLES)


def developments(cell: str) -> list[str]:
    """Read a list of advancements."""
    return list(dict.fromkeys(_marks(cell, "an advancement", marks.DEVELOPMENTS)))


def fatigue(cell: str) -> list[str]:
    """Read a list of fatigue results."""
    return _marks(cell, "a fatigue result", marks.FATIGUE)


def _word(cell: str, what: str, spellings: Mapping[str, T]) -> T:
    if found := spellings.get(names.fold(cell)):
        return found
    raise Refused(*unknown(cell, what, list(dict.fromkeys(spellings.values()))))


def _number(cell: str, least: int, most: int) -> int:
    number = whole_number(cell)
    if number is None or not least <= number <= most:
        raise Refused(
            f"{quoted(cell)} does not fit there.", f"Use a whole number from {least} to {most}."
        )
    return number


def _marks(cell: str, what: str, known: Mapping[str, Mark]) -> list[str]:
    ids = {names.fold(mark.name): mark.id for mark in known.values()}
    parts = [part for part in re.split("[,;]", cell) if names.fold(part) not in ("", "none", "0")]
    if len(parts) > MOST_MARKS:
        raise Refused("The list is too long.", f"Give it at most {MOST_MARKS} entries.")
    for part in parts:
        if names.fold(part) not in ids:
            raise Refused(*unknown(part, what, [mark.name for mark in known.values()], most=6))
    return [ids[names.fold(part)] for part in parts]
