"""A vehicle on someone else's table, described in a few words: "Boar Tank, D8/D10, hull down"."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from campaign import names
from campaign.referee.reading.problems import unknown
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks, motor_pool
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.designs import Design
from campaign.systems.tomorrows_war.force_list import attributes, read_weapon
from campaign.systems.tomorrows_war.forces import Confidence, Unit
from campaign.systems.tomorrows_war.marks import hulls
from campaign.systems.tomorrows_war.rolls.troops import (
    MOST_FIGURES,
    Movement,
    Troops,
    name_off,
    read_ratings,
    read_troops,
    within,
)
from campaign.systems.tomorrows_war.rules.cover import Shelter
from campaign.systems.tomorrows_war.vehicles import Hull
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.text import quoted

EXAMPLE = "medium vehicle, D8/D10, hull down"

_ARMOURY = {weapon.name.casefold(): weapon for weapon in STOCK_WEAPONS}
_CLASSES = ("soft", "light", "medium", "heavy", "gigantic")
_KINDS: Mapping[str, Design] = {
    names.fold(design.name): design
    for design in (
        *motor_pool.DESIGNS,
        *(Design.model_validate({"name": f"{c} vehicle", "size": c}) for c in _CLASSES),
        *(
            Design.model_validate({"name": f"{c} VTOL", "size": c, "mobility": "vtol"})
            for c in _CLASSES[1:4]
        ),
    )
}
_SETTINGS: Mapping[str, tuple[str, Any]] = {
    "no cover": ("shelter", Shelter()),
    "obscured": ("shelter", Shelter(1, exposed=True)),
    "hull down": ("shelter", Shelter(1)),
    "moving": ("movement", "tactical"),
    "running": ("movement", "rapid"),
    "still": ("movement", "none"),
    "overwatch": ("overwatch", True),
    "unbuttoned": ("unbuttoned", True),
    "buttoned up": ("unbuttoned", False),
    "high confidence": ("confidence", "high"),
    "low confidence": ("confidence", "low"),
    "confident": ("confidence", "confident"),
}
_MARKS = {
    names.fold(mark.name): mark
    for mark in (*hulls.ATTRIBUTES, *hulls.DAMAGE, marks.MARKS["in-smoke"], marks.MARKS["landed"])
}
_RESPELT = {
    r"\bsoft[- ]?skin(?:ned)?(?: vehicle)?": "soft vehicle",
    r"\bhull-down": "hull down",
    r"\brapid\b|\bat speed\b": "running",
    r"\btactical\b|\bmoved\b": "moving",
    r"\barmor\b": "armour",
    r"(?<!\w)smoke(?= *(?:,|$))(?<!in smoke)(?<!no smoke)": "in smoke",
    r"(?<=[a-z\d]) (?=d ?\d+ ?/|(?<!\d )d\d+ *(?:,|$)|tl ?\d *(?:,|$))": ", ",
    r"\b(point defen[cs]e|detonation field|c-ram), ": r"\1 ",
}
_FACES = ("front", "side", "rear", "deck")
_PLATE = re.compile(rf"(?:({'|'.join(_FACES)}) )?(?:armour )?(\d{{1,2}}) ?d(\d+)(?: armour)?")
_COUNT = re.compile(r"(\d{1,4}) (crew|passenger)\w*")
_TECH = re.compile(r"(?:tl|tech level|tech) ?(\d{1,4})")
_VOLLEYS = re.compile(r"(\d{1,4}) (?:earlier )?volleys?")
#: Commas part the phrases, except in a weapon's brackets.
_CLAUSE = re.compile(r"(?:[^,;(]|\([^()]*+(?:\([^()]*+\)[^()]*+)*+\)?)++")


@dataclass(frozen=True)
class Vehicle:
    """What the rules need to know of a vehicle or a gun. What was not said is None."""

    design: Design
    name: str = ""
    quality: int | None = None
    morale: int | None = None
    tech: int | None = None
    crew: int | None = None
    passengers: int = 0
    volleys: int = 0
    #: What it has in place of its design's, by face, and its weapons likewise.
    plates: tuple[tuple[str, tuple[int, int]], ...] = ()
    weapons: tuple[Weapon, ...] = ()
    traits: tuple[str, ...] = ()
    shelter: Shelter = _SETTINGS["no cover"][1]
    movement: Movement = "none"
    confidence: Confidence = "confident"
    overwatch: bool = False
    unbuttoned: bool = False

    def unit(self, name: str, enemy: object = None) -> Unit:
        """Return it as the rules know it. With no ratings given, its crew stands in as D8."""
        design = self.design.model_copy(update=dict(self.plates))
        hull = design.hull(_ARMOURY)
        hull = hull.model_copy(update={"weapons": self.weapons or hull.weapons})
        crew = design.crew if self.crew is None else self.crew
        unit = self._people(max(1, crew)).unit(self.name or name, Troops())
        for figure in unit.figures:
            figure.robot = not crew
        unit.id, unit.hull, unit.marks = "vehicle", hull, self._marks(design, hull)
        unit.strength = max(unit.strength, design.crew * (design in motor_pool.DESIGNS))
        return unit

    def riders(self) -> list[Unit]:
        """Return its passengers as a unit, if it has any. They have the crew's dice."""
        return (
            [self._people(self.passengers).unit("the unit aboard", None)] if self.passengers else []
        )

    def _people(self, count: int) -> Troops:
        return Troops(
            figures=count,
            quality=self.quality or 8,
            morale=self.morale,
            tech=self.tech or self.design.tech or 2,
            movement=self.movement,
            confidence=self.confidence,
            volleys=self.volleys,
            overwatch=self.overwatch,
        )

    def _marks(self, design: Design, hull: Hull) -> tuple[str, ...]:
        aloft = ["flying"] * (hull.mobility == "vtol" and "landed" not in self.traits)
        given = marks.with_what_they_bring([*design.attributes(hull), *self.traits, *aloft])
        lacks = ["buttoned-up"] * self.unbuttoned
        return tuple(mark for mark in given if mark in marks.MARKS and mark not in lacks)

    def __str__(self) -> str:
        return ", ".join(self._phrases())

    def _phrases(self) -> Iterator[str]:
        yield self.design.name
        yield from [f"D{self.quality}/D{self.morale or self.quality}"] if self.quality else ()
        yield from [f"TL{self.tech}"] if self.tech else ()
        yield from () if self.crew is None else [f"{self.crew} crew"]
        yield from [f"{self.passengers} passengers"] if self.passengers else ()
        yield from [f"{self.volleys} earlier volleys"] if self.volleys else ()
        yield from (f"{face} {dice}D{die}" for face, (dice, die) in dict(self.plates).items())
        yield from map(_written, self.weapons)
        yield from (marks.MARKS[trait].name for trait in self.traits)
        for phrase, (key, value) in _SETTINGS.items():
            if getattr(self, key) == value != getattr(Vehicle, key):
                yield phrase


Combatant = Troops | Vehicle


def read_combatant(typed: str, as_troops: Callable[[str], Troops] = read_troops) -> Combatant:
    """Return a vehicle if some words name a design or a class of one, and else infantry."""
    name, words = name_off(typed)
    for pattern, usual in _RESPELT.items():
        words = re.sub(pattern, usual, words, flags=re.I)
    clauses = [clause.strip(" .") for clause in _CLAUSE.findall(words) if clause.strip(" .")]
    kinds = [clause for clause in clauses if names.fold(clause) in _KINDS]
    if not kinds:
        return _infantry(typed, clauses[0] if clauses else "", as_troops)
    vehicle = Vehicle(_KINDS[names.fold(kinds[-1])], name)
    for clause in (clause for clause in clauses if clause not in kinds):
        vehicle = replace(vehicle, **_read_a_phrase(vehicle, clause))
    return vehicle


def read_vehicle(typed: str) -> Vehicle:
    """Return the vehicle in some words, and refuse anything else."""
    if isinstance(found := read_combatant(typed), Vehicle):
        return found
    raise Refused(f"{quoted(typed)} is not a vehicle.", f"Name a design, or write {EXAMPLE}.")


def _infantry(typed: str, first: str, read: Callable[[str], Troops]) -> Troops:
    try:
        return read(typed)
    except Refused:
        kinds = [design.name for design in _KINDS.values()]
        if not any(map(str.isdigit, first)) and names.matches(first, kinds, lambda kind: [kind]):
            raise Refused(*unknown(first, "a vehicle", kinds)) from None
        raise


def _read_a_phrase(vehicle: Vehicle, clause: str) -> dict[str, Any]:
    text = clause.lower()
    mark = _MARKS.get(names.fold(text)) or marks.MARKS.get(attributes.named(text) or "")
    if text in _SETTINGS:
        return dict([_SETTINGS[text]])
    if mark and mark in _MARKS.values():
        return {"traits": tuple(dict.fromkeys((*vehicle.traits, mark.id)))}
    if found := _PLATE.fullmatch(text):
        plate = within(found[2], 1, 10, "dice of armour"), read_ratings(found[3])[0]
        faces = [found[1]] if found[1] else _FACES
        return {"plates": (*vehicle.plates, *((face, plate) for face in faces))}
    if re.fullmatch(r"d[\d d/]+", text):
        quality, morale = read_ratings(text)
        return {"quality": quality, "morale": morale or vehicle.morale}
    if found := _COUNT.fullmatch(text):
        key = "crew" if found[2] == "crew" else "passengers"
        return {key: within(found[1], 0, MOST_FIGURES, key)}
    if found := _TECH.fullmatch(text):
        return {"tech": within(found[1], 1, 3, "Tech Levels")}
    if found := _VOLLEYS.fullmatch(text):
        return {"volleys": within(found[1], 0, 10, "earlier volleys")}
    return {"weapons": (*vehicle.weapons, _weapon(clause))}


def _weapon(clause: str) -> Weapon:
    if clause.casefold() in _ARMOURY:
        return _ARMOURY[clause.casefold()]
    if re.search(r"\bap ?:? ?\d", clause, re.I):
        return Weapon(**read_weapon(clause))
    known = [*_SETTINGS, *(m.name for m in _MARKS.values()), *(w.name for w in STOCK_WEAPONS)]
    if names.matches(clause, known, lambda name: [name]):
        raise Refused(*unknown(clause, "something that a vehicle has", known))
    raise Refused(
        f"{quoted(clause)} is no part of a vehicle's description.",
        f"Describe one as {EXAMPLE}. Give a weapon by its stats: Hvy AP:6/AT:5(H).",
    )


def _written(weapon: Weapon) -> str:
    """Return a weapon in words that are read as the same one."""
    if weapon in STOCK_WEAPONS:
        return weapon.name
    kinds = {"ballistic": " ABW", "laser": " LWS", "gauss": " GWS", "energy": " EWS"}
    level = f"TL{weapon.tech} " if weapon.tech else ""
    dice = str(weapon).removeprefix(weapon.name)
    return f"{weapon.name} ({level}{weapon.weight}{kinds.get(weapon.kind, '')}{dice})"
