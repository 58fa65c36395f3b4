"""A unit as a player types it for a roll: `10 line infantry, SMG, av2, 1 marker`."""

import re
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from campaign import names
from campaign.refusal import Refused
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.specs import UNARMED, UnitSpec
from campaign.systems.forge_of_war.troops import CAPS, MOVES, TROOPS
from campaign.systems.forge_of_war.weapons import WEAPONS
from campaign.text import quoted

EXAMPLE = "8 line infantry, SMG, 1 minigun, av2, 1 marker"

_ARMOURY = {names.fold(name): weapon for name, weapon in WEAPONS.items()}
_VALUE = re.compile(r"\b(cv|sv|fv|av|attacks|melee) ?\+?([0-9]{1,2})\b", re.IGNORECASE)
_COUNTED = re.compile(r"(?:([0-9]{1,3})(?: +|$))?(.*)")
_STATES = ("hiding", "cautious", "grenades")
_WORDS = (*TROOPS, *WEAPONS, *CAPS, *MOVES, *_STATES, "unarmed", "figures", "markers", "lost")


@dataclass(frozen=True)
class Troops:
    """A unit that has been typed, and the words that it was understood as."""

    name: str
    spec: UnitSpec
    lost: int
    stance: str
    words: str

    @property
    def typed(self) -> str:
        """It as it could be typed again, with its name."""
        return f"{self.name}: {self.words}" if self.name else self.words

    def unit(self, name: str, side: int = 0) -> Unit:
        """Return it as the rules know it, under some name if it has none of its own."""
        unit = self.spec.unit(_ARMOURY, id="", name=self.name or name, side=side)
        unit.hiding, unit.cautious = self.stance == "hiding", self.stance == "cautious"
        for figure in unit.figures[: self.lost]:
            figure.hurt = figure.wounds
        return unit


def read_troops(text: str) -> Troops:
    """Return the unit in some words. Where two disagree, the later holds."""
    name, _, rest = text.rpartition(":")
    keys: dict[str, Any] = {}
    said: dict[str, str] = {}
    specials: dict[str, int] = {}
    for phrase in rest.split(","):
        for key, number in _VALUE.findall(phrase):
            keys["melee_value" if key.lower() == "melee" else key.lower()] = int(number)
            said[key.lower()] = f"{key.lower()}{int(number)}"
        if phrase := _VALUE.sub("", phrase).strip():
            _read_phrase(phrase, keys, said, specials)
    lost, stance = keys.pop("lost", 0), keys.pop("stance", "")
    keys["specials"] = [weapon for weapon, count in specials.items() for _ in range(count)]
    if keys.get("type") in ("armour", "vehicle") or keys.get("troops") == "APC":
        basic = [keys.pop("weapon")] if "weapon" in keys else []
        keys["turret"] = [*basic, *keys.pop("specials")] or None
    try:
        spec = UnitSpec(name="Unit", **keys)
    except ValidationError as error:
        cause = f"Its {error.errors()[0]['loc'][0]} cannot be that."
        raise Refused(
            cause, "Give values of up to 10, 40 figures, 8 specials and 5 markers."
        ) from None
    if len(spec.specials) > spec.size or lost >= (1 if spec.profile.vehicle else spec.size):
        raise Refused("It has too few figures for that.", "Give its size at full strength first.")
    return Troops(name.strip(), spec, lost, stance, ", ".join(said.values()) or spec.troops)


def _read_phrase(
    phrase: str, keys: dict[str, Any], said: dict[str, str], specials: dict[str, int]
) -> None:
    parts = _COUNTED.fullmatch(phrase)
    assert parts is not None
    count, words = parts[1] and int(parts[1]), parts[2] or "figures"
    found = names.matches(words, _WORDS, lambda word: [word, f"{word}s"])
    if len(found) != 1:
        raise Refused(f"{quoted(phrase)} is not understood.", f"Write a unit as {EXAMPLE}.")
    word = found[0]
    if word in TROOPS or word == "figures":
        keys |= ({"size": count} if parts[1] else {}) | ({"troops": word} if word in TROOPS else {})
        size = f"{keys['size']} " if "size" in keys else ""
        said["troops"] = f"{size}{keys.get('troops', 'figures')}"
    elif word in WEAPONS and parts[1]:
        specials[word], said[word] = int(count), f"{count} {word}"
    elif word in ("markers", "lost"):
        keys[word] = int(count) if parts[1] else 1
        said[word] = f"{keys[word]} {'marker' if (word, count) == ('markers', 1) else word}"
    else:
        kinds = {"weapon": (*WEAPONS, "unarmed"), "training": CAPS, "type": MOVES}
        key = next((key for key, known in kinds.items() if word in known), "stance")
        key = "grenades" if word == "grenades" else key
        keys[key], said[key] = {"grenades": True, "unarmed": UNARMED}.get(word, word), word
