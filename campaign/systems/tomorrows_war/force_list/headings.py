"""A heading: the name of a unit or of several, and what it says of them."""

import re
from dataclasses import dataclass

from campaign import names
from campaign.referee.reading.problems import unknown
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.force_list import attributes, figures, ratings
from campaign.systems.tomorrows_war.force_list.lines import Line
from campaign.systems.tomorrows_war.force_list.naming import capitalised, singular
from campaign.systems.tomorrows_war.force_list.ratings import Rated

_SIZES = {
    **dict.fromkeys(("team", "fireteam", "binome", "cell", "band", "patrol", "element"), 1),
    **dict.fromkeys(("squad", "section", "group", "groupe", "unit", "detachment"), 2),
    **dict.fromkeys(("platoon", "formation"), 3),
    "company": 4,
}
_LABELS = ("Troop Quality", "Morale", "Confidence", "Supply", "Tech Level", "Body Armor")
_KINDS = ("Rifleman", "Gunner", "Grenadier", "Medic")
_BREAK = re.compile(r"[(:,]| - | -$")
_EACH = re.compile(r",? \(?(?:each(?: of| with| has)?|of)\)?:?$", re.I)
_OF_A_FORCE = re.compile(r" ?\b(?:(?:basic )?attributes|forces)$", re.I)
_WEAPON_TEAM = re.compile(
    r"\b(?:weapons?|gun|machinegun|[lmh]?mg|gpmg|agl|mortar|atgm) team\b", re.I
)
_SNIPERS = re.compile(r"\bsniper team\b|^snipers?$", re.I)


@dataclass(frozen=True)
class Heading:
    """A line that others stand under."""

    name: str
    count: int | None
    rated: Rated
    #: From 1 for a team to 4 for a company, or 0 if it does not say.
    size: int
    #: It was set out as a heading, and is not just a line with nothing else to be.
    marked: bool
    #: It speaks of a whole force, so its ratings go on past any figures of its own.
    of_a_force: bool


def opening(text: str) -> str:
    """Return a line's words up to its first bracket, rating or other break."""
    breaks = (pattern.search(text) for pattern in (_BREAK, ratings.LABEL, ratings.DICE))
    return text[: min((found.start() for found in breaks if found), default=len(text))].strip()


def without_each(text: str) -> str:
    """Return "3 x Fireteams" for "3 x Fireteams, each:"."""
    return _EACH.sub("", text)


def size_of(name: str) -> int:
    """Return the size of unit that a name speaks of. "Squad Leader" speaks of none."""
    words = names.words(name)
    for place in reversed(range(len(words))):
        if size := _SIZES.get(singular(words[place])):
            return 0 if figures.is_person(" ".join(words[place + 1 :])) else size
    return 0


def read_heading(line: Line) -> Heading:
    """Read a line that is neither ratings nor figures."""
    whole = without_each(line.text)
    count, text = figures.counted_off(whole)
    if count and whole.startswith(f"{count} {text}") and singular(opening(text)) == opening(text):
        count, text = None, whole  # As in "2 Section".
    name = opening(text)
    rest = text[len(name) :].strip()
    marked = bool(line.level) or whole != line.text or line.text.endswith((":", "-"))
    rated = ratings.rated(rest)
    if rest.startswith(":") and rated.rest and not (line.level or size_of(name)):
        raise Refused(*unknown(name, "a rating", _LABELS))
    prose = len(name.split()) > 8 or (len(text.split()) > 4 and text.endswith((".", "!", "?")))
    if (prose and not line.level) or not names.fold(name):
        raise not_understood()
    if not marked and len(name) > 4 and singular(name) == name and _is_misspelt(name):
        raise Refused(*unknown(name, "a kind of figure", _KINDS))
    name = singular(name) if count else name
    team = "snipers" if _SNIPERS.search(name) else _WEAPON_TEAM.search(name) and "weapon-team"
    if trait := team or attributes.trait(name):
        ratings.merge(rated.keys, {"traits": [trait]})
    force = _OF_A_FORCE.search(name)
    name = capitalised(_OF_A_FORCE.sub("", name).replace('"', ""))
    return Heading(name, count, rated, 0 if force else size_of(name), marked, bool(force))


def _is_misspelt(name: str) -> bool:
    return bool(names.matches(name, _KINDS, lambda kind: [kind])) and not figures.is_person(name)


def not_understood() -> Refused:
    """Return the problem with a line that is nothing known."""
    return Refused(
        "It is not a figure, a rating or a heading with figures under it.",
        "Write figures as 2 x Riflemen w/Rifle and ratings as D8/D10, or remove it.",
    )
