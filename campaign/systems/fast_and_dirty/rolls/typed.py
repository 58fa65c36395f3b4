"""A unit as a player types it for a roll: `8 regular, heavy armour, 2 SAW, Tough, under fire`."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any, get_args

from campaign import names
from campaign.kit.stock import armoury
from campaign.kit.typed import (
    count_and_words,
    name_and_phrases,
    not_understood,
)
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.assembly import RULES
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.house import CHASSIS, SUITS, House
from campaign.systems.fast_and_dirty.ratings import QUALITIES, RESOLVES, Control
from campaign.systems.fast_and_dirty.specs import MOST_FIGURES, UNARMED, UnitSpec
from campaign.systems.fast_and_dirty.weapons import WEAPONS
from campaign.text import quoted

EXAMPLE = "8 regular, improved armour, 2 SAW, under fire"

_VALUE = re.compile(r"(armour|damage|effect|at|range) ?([0-9]{1,2})", re.IGNORECASE)
#: The values that can be typed over those of a unit's main weapon.
_OF_A_WEAPON = {"damage": "damage", "effect": "effect", "at": "anti_tank", "range": "range"}
#: The sorts of word of which a unit can have several, and how many of one weapon it can have.
_MANY, _MOST = ("support", "heavy", "trait", "flag"), 6


@cache
def _words() -> dict[str, tuple[str, Any]]:
    """Return each word that is understood, with its sort and its value."""
    flags = {"bunched": "bunched", "anti-tank grenades": "anti_tank_grenades", "alien": "alien"}
    return {
        **{rule.name: ("trait", rule.name) for rule in RULES.rules if rule.holder},
        **{name: (weapon.kind, name) for name, weapon in WEAPONS.items()},
        **{word: ("quality", word) for word in QUALITIES},
        **{word: ("resolve", word) for word in RESOLVES},
        **{f"{suit} armour".replace("none", "no"): ("armour", suit) for suit in SUITS},
        **{word: ("chassis", word) for word in CHASSIS},
        **{f"{control} control": ("control", control) for control in get_args(Control)},
        **{word: ("flag", key) for word, key in flags.items()},
        "unarmed": ("basic", UNARMED),
        "under fire": ("marker", "under-fire"),
        "pinned": ("marker", "pinned"),
        "figures": ("size", None),
        "lost": ("lost", None),
    }


@dataclass
class Troops:
    """A unit that has been typed. Where two of its words disagree, the later holds."""

    name: str = ""
    #: By its sort, or by itself if there can be several: each word, and the count before it.
    said: dict[str, tuple[str, int]] = field(default_factory=dict)
    values: dict[str, int] = field(default_factory=dict)

    @property
    def words(self) -> str:
        """It in words that are read again the same way."""
        said = [f"{count} {word}" if count else word for word, count in self.said.values()]
        return ", ".join([*said, *(f"{key} {n}" for key, n in self.values.items())]) or "6 figures"

    def unit(self, name: str, side: int = 0) -> Unit:
        """Return it as the rules know it, under some name if it has none of its own."""
        traits = {names.fold(word): word for word in _words()}
        spec, common = self._spec(), {"id": str(side + 1), "name": self.name or name, "side": side}
        unit = spec.unit(armoury(WEAPONS), traits, House(), **common)
        unit.marker = self._one("marker", "")
        if unit.vehicle and unit.marker:
            unit.marker = "under-fire"
        unit.armour = self.values.get("armour", unit.armour)
        if unit.hull and "armour" in self.values:
            unit.hull.armour = dict.fromkeys(unit.hull.armour, unit.armour)
        changes = {
            key: self.values[word] for word, key in _OF_A_WEAPON.items() if word in self.values
        }
        for main in list(unit.weapons)[:1]:
            unit.weapons[main] = unit.weapons[main].model_copy(update=changes)
        if (lost := self._count("lost")) >= len(unit.figures):
            raise Refused("It has too few figures for that.", "Give its size at full strength.")
        for figure in sorted(unit.figures, key=lambda f: unit.carries(f) != "basic" or f.leader)[
            :lost
        ]:
            figure.hurt = figure.wounds + 1
        return unit

    def _one(self, sort: str, usual: Any) -> Any:
        return _words()[self.said[sort][0]][1] if sort in self.said else usual

    def _count(self, sort: str) -> int:
        return self.said.get(sort, ("", 0))[1]

    def _all(self, sort: str) -> list[Any]:
        found = ((_words()[word], count) for word, count in self.said.values())
        return [value for (its, value), n in found if its == sort for _ in range(n or 1)]

    def _spec(self) -> UnitSpec:
        keys: dict[str, Any] = {"name": "Unit", "quality": self._one("quality", "conscript")}
        heavy, typed = self._all("heavy"), self._all("trait")
        holders = ("vehicle",) if "chassis" in self.said else ("troops", "figure")
        known = {r.name: r.holder for r in RULES.rules if r.holder in holders}
        if strange := next((name for name in typed if name not in known), None):
            raise Refused(f"{strange} is not for that kind of unit.", "Leave it out.")
        keys["traits"] = list(dict.fromkeys(name for name in typed if known[name] != "figure"))[:12]
        if "chassis" in self.said:
            hull = {"armour": self._one("chassis", ""), "control": self._one("control", "improved")}
            return UnitSpec(
                **keys, vehicle=hull | {"weapons": [{"weapon": w} for w in heavy[:_MOST]]}
            )
        size, support = self._count("size"), self._all("support")
        alone = bool(heavy) and not (support or "basic" in self.said) and size <= _MOST
        if heavy[1:] or len(support) >= min(size or 6, 13):
            fix = (
                "A squad needs a rifleman, and has at most one heavy weapon and 12 support weapons."
            )
            raise Refused("It has too many weapons.", fix)
        keys |= {"crew": size or 2} if alone else {"size": size or 6}
        return UnitSpec(
            **keys,
            **dict.fromkeys(self._all("flag"), True),
            resolve=self._one("resolve", "steady"),
            armour=self._one("armour", "light"),
            weapon=self._one("basic", "assault rifle"),
            support=tuple(support),
            heavy=heavy[0] if heavy else None,
            personalities=tuple(name for name in typed if known[name] == "figure")[:12],
        )

    def read(self, phrase: str) -> None:
        """Take in one more phrase."""
        if value := _VALUE.fullmatch(phrase):
            self.values[value[1].lower()] = int(value[2])
            return
        number, typed = count_and_words(phrase)
        count, words = number or 0, list(_words())
        found = [word for word in words if names.fold(typed) in map(names.fold, (word, f"{word}s"))]
        found = found or names.matches(typed, words, lambda word: [word])
        if len(found) != 1:
            raise not_understood(phrase, "a unit", EXAMPLE)
        word, sort = found[0], _words()[found[0]][0]
        if (number is not None or sort == "size") and not (sort != "lost") <= count <= MOST_FIGURES:
            raise Refused(f"{quoted(phrase)} will not do.", f"Count from 1 to {MOST_FIGURES}.")
        if count and sort not in (*_MANY, "lost", "size"):
            self.said["size"], count = ("figures", count), 0
        self.said[word if sort in _MANY else sort] = (word, count or int(word == phrase == "lost"))


def read_troops(text: str) -> Troops:
    """Return the unit in some words."""
    name, phrases = name_and_phrases(text)
    troops = Troops(name)
    for phrase in phrases:
        troops.read(phrase)
    troops.unit("It")
    return troops
