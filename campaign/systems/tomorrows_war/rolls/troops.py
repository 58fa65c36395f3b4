"""A unit on someone else's table, described in a few words: "4 D8/D10, SAW, light armour"."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from campaign import names
from campaign.dice.pool import Pool
from campaign.referee.inputs import is_pool, read_pool
from campaign.referee.reading.problems import unknown
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks, motor_pool
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.forces import (
    TEAM_LEADER,
    Armour,
    Confidence,
    Figure,
    Supply,
    Tech,
    Trait,
    Unit,
)
from campaign.systems.tomorrows_war.rules.cover import Shelter
from campaign.systems.tomorrows_war.this_turn import ThisTurn
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.text import counted, quoted

MOST_FIGURES, LONGEST_NAME = 24, 32
EXAMPLE = "4 D8/D10, SAW, light armour, solid cover"

_OFFICER = 3

Movement = Literal["none", "tactical", "rapid"]

SHELTERS = {
    "exposed": Shelter(exposed=True),
    "no cover": Shelter(),
    "solid cover": Shelter(1),
    "improved cover": Shelter(2),
    "fortified cover": Shelter(3),
    "reinforced cover": Shelter(4),
}
#: The phrases that each set one thing.
_SETTINGS: Mapping[str, tuple[str, Any]] = {
    **{phrase: ("shelter", shelter) for phrase, shelter in SHELTERS.items()},
    "in cover": ("in_cover", True),
    "light armour": ("armour", "light"),
    "hard armour": ("armour", "hard"),
    "no armour": ("armour", "none"),
    "high confidence": ("confidence", "high"),
    "low confidence": ("confidence", "low"),
    "confident": ("confidence", "confident"),
    "abundant supplies": ("supply", "abundant"),
    "poor supplies": ("supply", "poor"),
    "normal supplies": ("supply", "normal"),
    "moving": ("movement", "tactical"),
    "running": ("movement", "rapid"),
    "still": ("movement", "none"),
    "weapon team": ("team", True),
    "medic": ("medic", True),
    "platoon leader": ("officer", True),
    "irregular": ("irregular", True),
    "no leader": ("leaderless", True),
    "shrinks": ("shrinks", True),
    "dependents": ("dependents", True),
    "overwatch": ("overwatch", True),
    "pinned": ("pinned", True),
    "suppressing": ("suppressing", True),
}
#: The attributes that these rolls can allow for without seeing the table.
_ATTRIBUTES = (
    *("early-powered-armour", "powered-armour", "recon-powered-armour", "advanced-powered-armour"),
    *("natural-armour", "natural-weapons", "skeletal-augmentation", "blades", "no-night-vision"),
    *("forward-observer", "special-forces", "air-controller", "designator"),
)
_PERKS = {
    marks.MARKS[mark].name.lower(): mark
    for mark in (*marks.DEVELOPMENTS, *marks.FATIGUE, *_ATTRIBUTES)
}
_WEAPONS = {weapon.name.lower(): weapon for weapon in STOCK_WEAPONS}
_WEIGHTS: Mapping[str, Any] = {"l": "light", "m": "medium", "h": "heavy"}
#: Other ways of writing the same.
_RESPELT = {
    r"\barmor\b": "armour",
    r"\bsupply\b": "supplies",
    r"\brapid\b": "running",
    r"\b(?:tactical|moved)\b": "moving",
    r"\bsuppressed\b": "pinned",
    r"\birregulars\b": "irregular",
    r"\bweapons team\b": "weapon team",
    r"\bgl\b": "grenade launcher",
    r"\bheavy (?:machine ?gun|mg)": "hmg",
    r"(?<![0-9] )\b(?:light )?(?:machine ?gun|mg)": "lmg",
    r"(?<=armour) ?\(?[12]d\b|/ ?at ?:? ?[0-9](?: ?\([lmh]\))?": "",
    r"\b[0-9]+ (?=medic|dependent)": "",
    r"\b(solid|improved|fortified|reinforced)\b(?! cover)": r"\1 cover",
    r"\bw/|\b(?:with|and)\b|[,;()&]|\+(?! ?[0-9]+ ?(?:$|[,;()+]))": ",",
    "×": "x",
}
_RATINGS = r"d ?([0-9]{1,4})(?:(?: ?/ ?d?| d) ?([0-9]{1,4}))?"
_SIZE = re.compile(r"([0-9]{1,4}) ?(?:x|(figures?|figs?|men|man|soldiers?)\b)?")
_TECH = re.compile(r"(?:tl|tech level|tech) ?:? ?([0-9]{1,4})")
_VOLLEYS = re.compile(r"([0-9]{1,4}) ?(?:earlier )?volleys?\b")
_STOCK = re.compile(rf"(?:([0-9]{{1,4}}) ?x? ?)?({'|'.join(_WEAPONS)})s?\b(?: x ?([0-9])\b)?")
_OWN = re.compile(
    r"(?:([0-9]{1,4}) ?x? ?)?(lt|light|med|medium|hvy|heavy)\.? ?ap ?:? ?([0-9])\b( mg\b)?"
)
_PHRASE = re.compile(rf"({'|'.join(map(re.escape, (*_SETTINGS, *_PERKS)))})(?![a-z0-9])")
_WITHOUT = re.compile(rf"not? ({'|'.join((*_SETTINGS, *_WEAPONS))})s?\b")
_NAMED = re.compile(
    r"([^:,]*[^\W\d][^:,]*)(?<!\bap)(?<!\btl)(?<!tech)(?<!level):(.*)", re.IGNORECASE
)


@dataclass(frozen=True)
class Troops:
    """What the rules need to know of a unit. What was not said is None, or counts for nothing."""

    name: str = ""
    figures: int | None = None
    quality: int | None = None
    morale: int | None = None
    weapons: tuple[Weapon, ...] = ()
    tech: int | None = None
    volleys: int = 0
    perks: tuple[str, ...] = ()
    shelter: Shelter = SHELTERS["no cover"]
    in_cover: bool = False
    armour: Armour = "none"
    confidence: Confidence = "confident"
    supply: Supply = "normal"
    movement: Movement = "none"
    team: bool = False
    medic: bool = False
    officer: bool = False
    irregular: bool = False
    leaderless: bool = False
    shrinks: bool = False
    dependents: bool = False
    overwatch: bool = False
    pinned: bool = False
    suppressing: bool = False

    def unit(self, name: str, enemy: "Troops | None") -> Unit:
        """Return it as the rules know a unit. Tech Levels count only if either was given one."""
        if self.figures is None or self.quality is None:
            missing = "number of figures" if self.figures is None else "Troop Quality"
            raise Refused(f"{self.name or name} has no {missing}.", f"Describe it as {EXAMPLE}.")
        if len(self.weapons) > self.figures:
            cause = f"{self.name or name} has more support weapons than figures."
            raise Refused(cause, "Leave some out.")
        one = Figure(
            id="", name="", side=0, quality=self.quality, morale=self.morale or self.quality
        )
        figures = [one.model_copy(update={"id": str(n)}) for n in range(self.figures)]
        for figure, weapon in zip(figures, self.weapons, strict=False):
            figure.weapon = weapon
        figures[0].command = _OFFICER if self.officer else TEAM_LEADER * (not self.leaderless)
        figures += [one.model_copy(update={"role": "civilian"})] * self.dependents
        level = (self.tech or 2) if enemy and (self.tech or enemy.tech) else 1
        traits: dict[Trait, bool] = {"weapon-team": self.team, "advanced-first-aid": self.medic}
        traits |= {"irregular": self.irregular, "shrinks": self.shrinks}
        return Unit(
            id="",
            name=self.name or name,
            side=0,
            figures=figures,
            strength=self.figures,
            confidence=self.confidence,
            supply=self.supply,
            armour=self.armour,
            tech=Tech(weapons=level, armour=level, sensors=level),
            traits=tuple(trait for trait, has in traits.items() if has),
            prone=self.in_cover,
            marks=self.perks,
            turn=ThisTurn(
                moved=self.movement != "none",
                rapid=self.movement == "rapid",
                volleys=self.volleys,
                overwatch=self.overwatch,
                pinned=self.pinned,
            ),
        )

    def __str__(self) -> str:
        return ", ".join(self._phrases())

    def _phrases(self) -> Iterator[str]:
        unit = self.unit("That unit", None)
        yield f"{counted(unit.strength, 'figure')} D{unit.quality}/D{unit.morale}"
        yield from (weapon.name for weapon in self.weapons)
        yield from [f"TL{self.tech}"] if self.tech else ()
        yield from [counted(self.volleys, "earlier volley")] if self.volleys else ()
        for phrase, (key, value) in _SETTINGS.items():
            if getattr(self, key) == value != getattr(Troops, key):
                yield phrase
        yield from (marks.MARKS[perk].name for perk in self.perks)


def name_off(typed: str) -> tuple[str, str]:
    """Return the name before a colon, if there is one, and the rest."""
    named = _NAMED.fullmatch(typed)
    return (named[1].strip()[:LONGEST_NAME], named[2]) if named else ("", typed)


def read_troops(typed: str, troops: Troops | None = None) -> Troops:
    """Return the unit in some words. A later word overrides an earlier, but weapons add up."""
    troops = troops or Troops()
    name, words = name_off(typed)
    troops, text = replace(troops, name=name or troops.name), words.lower()
    for pattern, usual in _RESPELT.items():
        text = re.sub(pattern, usual, text)
    for clause in text.split(","):
        if (clause := clause.strip(" .")).isdecimal():
            clause += " figures"
        while clause := clause.lstrip(" ."):
            troops, clause = _read_a_phrase(troops, clause)
    return troops


def read_pool_or_troops(typed: str) -> Pool | Troops:
    """Return dice if the words are only that, and else a unit."""
    return read_pool(typed) if is_pool(typed) else read_troops(typed)


def read_tester(typed: str) -> Troops:
    """Return a unit that is to take a test, for which it needs no count of figures."""
    return read_troops(f"d{typed}" if typed.isdecimal() else typed, Troops(figures=MOST_FIGURES))


def read_weapons(typed: str) -> Troops:
    """Return a unit that has just some weapons, so that a number counts them."""
    return replace(read_troops(typed, Troops(figures=1)), figures=None)


def read_ratings(typed: str) -> tuple[int, int | None]:
    """Return the Troop Quality of `D8/D10` or `d8` or `8`, and the Morale if it is there."""
    found = re.fullmatch(_RATINGS, "d" + typed.lower().removeprefix("1d").removeprefix("d"))
    if found is None:
        raise Refused(f"{quoted(typed)} is not a rating.", "Give one such as D8, or D8/D10.")
    return _die(found[1]), _die(found[2]) if found[2] else None


def _read_a_phrase(troops: Troops, text: str) -> tuple[Troops, str]:
    changes: dict[str, Any]
    sized = troops.figures is not None or not text[0].isdigit()
    if found := _PHRASE.match(text):
        key, value = _SETTINGS.get(found[1]) or ("perks", (*troops.perks, _PERKS[found[1]]))
        changes = {key: value}
    elif found := _WITHOUT.match(text):
        changes = _without(troops, found[1])
    elif found := _VOLLEYS.match(text):
        changes = {"volleys": within(found[1], 0, 10, "earlier volleys")}
    elif sized and (found := _STOCK.match(text) or _OWN.match(text)):
        times = found[3] if found.re is _STOCK else None
        count = within(found[1] or times or "1", 1, MOST_FIGURES, "weapons of a kind")
        changes = {"weapons": troops.weapons + (_weapon(found),) * count}
    elif (found := _SIZE.match(text)) and (found[2] or troops.figures is None):
        changes = {"figures": within(found[1], 1, MOST_FIGURES, "figures")}
    elif found := re.match(_RATINGS, text):
        quality, morale = read_ratings(found[0])
        changes = {"quality": quality, "morale": morale or troops.morale}
    elif found := _TECH.match(text):
        changes = {"tech": within(found[1], 1, 3, "Tech Levels")}
    else:
        raise _not_understood(text)
    return replace(troops, **changes), text[found.end() :]


def _without(troops: Troops, thing: str) -> dict[str, Any]:
    if thing in _WEAPONS:
        return {"weapons": tuple(w for w in troops.weapons if w != _WEAPONS[thing])}
    key, value = _SETTINGS[thing]
    return {key: getattr(Troops, key)} if getattr(troops, key) == value else {}


def _weapon(found: re.Match[str]) -> Weapon:
    if found.re is _STOCK:
        return _WEAPONS[found[2]]
    weight, gun = _WEIGHTS[found[2][0]], bool(found[4])
    name = f"{weight} AP:{found[3]}{' MG' * gun}"
    return Weapon(name=name, weight=weight, ap=int(found[3]), suppresses=gun)


def _not_understood(phrase: str) -> Refused:
    if phrase[0].isdigit() or phrase[0] in "+-":
        return Refused(
            f"It is not clear what {quoted(phrase)} counts.",
            "Write 3 figures or 2 SAW. A bonus or a penalty goes in the modifier option.",
        )
    designs = (design.name.lower() for design in motor_pool.DESIGNS)
    if phrase.endswith((" vehicle", " vtol", *designs)):
        fix = "Use the vehicle roll or the reaction roll."
        return Refused(f"{quoted(phrase)} is a vehicle, and this is for infantry.", fix)
    known = [*_SETTINGS, *(weapon.name for weapon in STOCK_WEAPONS)]
    if names.matches(phrase, known, lambda name: [name]):
        return Refused(*unknown(phrase, "something that a unit has", known))
    return Refused(
        f"{quoted(phrase)} is no saved unit, and no part of a description.",
        f"Describe one as {EXAMPLE}. Give any other weapon by its stats: Med AP:2.",
    )


def _die(digits: str) -> int:
    if int(digits) not in (6, 8, 10, 12):
        raise Refused(f"Troops are never rated D{digits}.", "Use D6, D8, D10 or D12.")
    return int(digits)


def within(digits: str, low: int, high: int, what: str) -> int:
    """Return a number from a description, or refuse one that is out of range."""
    if not low <= int(digits) <= high:
        raise Refused(f"{digits} will not do for a unit's {what}.", f"Use {low} to {high}.")
    return int(digits)
