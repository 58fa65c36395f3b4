"""A whole force or one unit, as plain data for the scenario models to validate."""

from copy import deepcopy
from dataclasses import dataclass

from campaign.refusal import Refused
from campaign.systems.tomorrows_war.force_list import attributes, seating
from campaign.systems.tomorrows_war.force_list.lines import lines_of
from campaign.systems.tomorrows_war.force_list.machines import STOCK, Garage
from campaign.systems.tomorrows_war.force_list.naming import distinct, shortened
from campaign.systems.tomorrows_war.force_list.outline import Outline
from campaign.systems.tomorrows_war.force_list.ratings import (
    OF_A_SIDE,
    ON_FOOT,
    Keys,
    overlaid,
    settled,
)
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


def read_force(text: str, garage: Garage = STOCK) -> Reading:
    """Return the keys of a side: its ratings, and `units` that lack only their places."""
    roster, notes = _read(text, garage, one_unit=False)
    side = dict(roster.ratings)
    ride = {"aboard": side.pop("aboard")} if "aboard" in side else {}
    called = distinct([_lettered(unit.name) for unit in roster.units])
    units = []
    for name, unit in zip(called, roster.units, strict=True):
        own = ride | unit.ratings
        for key in (key for key in OF_A_SIDE if key in own):
            if key == "support":
                side = overlaid(side, {key: own.pop(key)})
            elif side.setdefault(key, own[key]) != own.pop(key):
                notes.append(f"A side has one {OF_A_SIDE[key]}, so the first is used.")
        traits = _fitting(unit, overlaid(side, own).get("traits", []))
        if "traits" in own or traits != side.get("traits", []):  # They replace its side's.
            own["traits"] = traits
        units.append({"name": name, **own, **_body(unit)})
        notes += _remarks(side | units[-1])
    entries = list(zip(roster.units, units, strict=True))
    seating.seat(entries, notes)
    seating.give_operators(entries)
    unrated = [unit["name"] for unit in units if "quality" not in unit | side]
    if 0 < len(unrated) < len(units):
        others = f" and {counted(len(unrated) - 1, 'other')} have" if unrated[1:] else " has"
        notes.append(f"{quoted(unrated[0])}{others} no ratings. Those for all go at the top.")
    return _reading(settled(side) | {"units": units}, notes, roster.title)


def read_unit(text: str, garage: Garage = STOCK) -> Reading:
    """Return the keys of one unit: its `figures` or its `vehicle`, and any ratings."""
    roster, notes = _read(text, garage, one_unit=True)
    [unit] = roster.units
    keys = overlaid(roster.ratings, unit.ratings) | _body(unit)
    for key in (key for key in OF_A_SIDE if key in keys):
        notes.append(f"The {OF_A_SIDE[key]} belongs to a side, so a unit's is left out.")
        del keys[key]
    if keys.get("aboard") == ON_FOOT:
        del keys["aboard"]
    return _reading(keys, [*notes, *_remarks(keys)], unit.name)


def _read(text: str, garage: Garage, *, one_unit: bool) -> tuple[Roster, list[str]]:
    outline = Outline(lines_of(text), garage)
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


def _fitting(unit: Listed, traits: list[str]) -> list[str]:
    """Return a unit's traits. A machine has those of infantry only if its own line says so."""
    if unit.machine is None:
        return traits
    own = unit.machine.rated.keys.get("traits", ())
    return [trait for trait in traits if trait in own or trait not in attributes.OF_INFANTRY]


def _body(unit: Listed) -> Keys:
    """Return the keys that say what a unit is made of."""
    if unit.model:
        flies = unit.model.mobility in ("vtol", "dropship")
        return {"vehicle": unit.model.name} | ({"entry": "land"} if flies else {})
    called = distinct([figure["name"] for figure in unit.figures])
    return {
        "figures": [deepcopy(f) | {"name": n} for f, n in zip(unit.figures, called, strict=True)]
    }


def _remarks(unit: Keys) -> list[str]:
    snipes = any("sniper" in figure["name"].lower() for figure in unit.get("figures", ()))
    alone = "A sniper has rules of his own only under a heading such as Sniper Team."
    return [alone] if snipes and "snipers" not in unit.get("traits", ()) else []


def _reading(keys: Keys, notes: list[str], title: str) -> Reading:
    return Reading(keys, tuple(dict.fromkeys(notes)), title and shortened(title))
