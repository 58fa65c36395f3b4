"""A whole force or one unit, as plain data for the scenario models to validate."""

from copy import deepcopy
from dataclasses import dataclass

from campaign.refusal import Refused
from campaign.systems.tomorrows_war.force_list.lines import lines_of
from campaign.systems.tomorrows_war.force_list.naming import distinct, shortened
from campaign.systems.tomorrows_war.force_list.outline import Outline
from campaign.systems.tomorrows_war.force_list.ratings import Keys, overlaid
from campaign.systems.tomorrows_war.force_list.units import Listed, Roster
from campaign.text import counted, quoted

MOST_PROBLEMS = 20


@dataclass(frozen=True)
class Reading:
    """What a list says."""

    #: In the words of a scenario file. A key that the list does not give is absent.
    keys: Keys
    #: Sentences on whatever was understood but is not refereed, or had to be guessed.
    notes: tuple[str, ...]
    #: The heading over the whole list, as a valid name, or else "".
    title: str


def read_force(text: str) -> Reading:
    """Return the keys of a side: its ratings, and `units` that lack only their places."""
    roster, notes = _read(text, one_unit=False)
    side = dict(roster.ratings)
    called = distinct([_lettered(unit.name) for unit in roster.units])
    units = []
    for name, unit in zip(called, roster.units, strict=True):
        own = dict(unit.ratings)
        die = own.pop("initiative_die", None)
        if die and side.setdefault("initiative_die", die) != die:
            notes.append("A side has one Initiative Level, so the first is used.")
        if "traits" in own:  # A unit's traits replace its side's.
            own["traits"] = overlaid(side, own)["traits"]
        units.append({"name": name, **own, "figures": _figures(unit)})
    unrated = [unit["name"] for unit in units if "quality" not in unit | side]
    if 0 < len(unrated) < len(units):
        others = f" and {counted(len(unrated) - 1, 'other')} have" if unrated[1:] else " has"
        notes.append(f"{quoted(unrated[0])}{others} no ratings. Those for all go at the top.")
    return _reading(side | {"units": units}, notes, roster.title)


def read_unit(text: str) -> Reading:
    """Return the keys of one unit: its `figures` and any ratings."""
    roster, notes = _read(text, one_unit=True)
    [unit] = roster.units
    keys = overlaid(roster.ratings, unit.ratings)
    if keys.pop("initiative_die", None):
        notes.append("An Initiative Level belongs to a side, so a unit's is left out.")
    return _reading(keys | {"figures": _figures(unit)}, notes, unit.name)


def _read(text: str, *, one_unit: bool) -> tuple[Roster, list[str]]:
    outline = Outline(lines_of(text))
    roster = Roster(outline)
    if one_unit and len(roster.units) > 1:
        fix = 'Give the figures of one unit only. A name goes in quotes, as in Rifleman "Moss".'
        outline.problems.append((roster.units[1].line, Refused("It makes a second unit.", fix)))
    if outline.problems:
        in_order = sorted(outline.problems, key=lambda problem: problem[0].number)
        raise _refusal([line.blamed(flaw) for line, flaw in in_order])
    if not roster.units:
        raise Refused(
            " ".join(["The list has no figures.", *outline.notes[:1]]),
            "Write a line for each kind, such as 2 x Riflemen w/Rifle.",
        )
    return roster, outline.notes


def _refusal(problems: list[Refused]) -> Refused:
    first, *others = problems[:MOST_PROBLEMS]
    lines = [first.fix, *map(str, others)]
    if more := len(problems[MOST_PROBLEMS:]):
        lines.append(f"The list has {counted(more, 'more problem')}.")
    return Refused(first.cause, "\n".join(lines))


def _lettered(name: str) -> str:
    """A unit's name needs a letter, or it would be taken for a unit's number."""
    return name if name and any(map(str.isalpha, shortened(name))) else f"Unit {name[:8]}".strip()


def _figures(unit: Listed) -> list[Keys]:
    called = distinct([figure["name"] for figure in unit.figures])
    return [deepcopy(f) | {"name": name} for f, name in zip(unit.figures, called, strict=True)]


def _reading(keys: Keys, notes: list[str], title: str) -> Reading:
    return Reading(keys, tuple(dict.fromkeys(notes)), title and shortened(title))
