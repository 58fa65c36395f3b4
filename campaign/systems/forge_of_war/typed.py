"""A unit as a player types it for a roll: `10 line infantry, SMG, av2, 1 marker`."""

import re
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from campaign import names
from campaign.kit.stock import armoury
from campaign.kit.typed import (
    Described,
    count_and_words,
    name_and_phrases,
    not_understood,
    out_of_bounds,
)
from campaign.refusal import Refused
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.specs import UNARMED, UnitSpec
from campaign.systems.forge_of_war.troops import CAPS, MOVES, TROOPS
from campaign.systems.forge_of_war.weapons import WEAPONS

EXAMPLE = "8 line infantry, SMG, 1 minigun, av2, 1 marker"

_ARMOURY = armoury(WEAPONS)
_VALUE = re.compile(r"\b(cv|sv|fv|av|attacks|melee) ?\+?([0-9]{1,2})\b", re.IGNORECASE)
_STATES = ("hiding", "cautious", "grenades")
_WORDS = (*TROOPS, *WEAPONS, *CAPS, *MOVES, *_STATES, "unarmed", "figures", "markers", "lost")


@dataclass(frozen=True)
class Troops(Described):
    """A unit that has been typed, and the words that it was understood as."""

    spec: UnitSpec
    lost: int
    stance: str

    def unit(self, name: str, side: int = 0) -> Unit:
        """Return it as the rules know it, under some name if it has none of its own."""
        unit = self.spec.unit(_ARMOURY, id="", name=self.name or name, side=side)
        unit.hiding, unit.cautious = self.stance == "hiding", self.stance == "cautious"
        for figure in unit.figures[: self.lost]:
            figure.hurt = figure.wounds
        return unit


def read_troops(text: str) -> Troops:
    """Return the unit in some words. Where two disagree, the later holds."""
    name, phrases = name_and_phrases(text)
    keys: dict[str, Any] = {}
    said: dict[str, str] = {}
    specials: dict[str, int] = {}
    for phrase in phrases:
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
        fix = "Give values of up to 10, 40 figures, 8 specials and 5 markers."
        raise out_of_bounds(error, fix) from None
    if len(spec.specials) > spec.size or lost >= (1 if spec.profile.vehicle else spec.size):
        raise Refused("It has too few figures for that.", "Give its size at full strength first.")
    return Troops(spec, lost, stance, name=name, words=", ".join(said.values()) or spec.troops)


def _read_phrase(
    phrase: str, keys: dict[str, Any], said: dict[str, str], specials: dict[str, int]
) -> None:
    count, words = count_and_words(phrase)
    found = names.matches(words, _WORDS, lambda word: [word, f"{word}s"])
    if len(found) != 1:
        raise not_understood(phrase, "a unit", EXAMPLE)
    word = found[0]
    if word in TROOPS or word == "figures":
        keys |= {} if count is None else {"size": count}
        keys |= {"troops": word} if word in TROOPS else {}
        size = f"{keys['size']} " if "size" in keys else ""
        said["troops"] = f"{size}{keys.get('troops', 'figures')}"
    elif word in WEAPONS and count is not None:
        specials[word], said[word] = count, f"{count} {word}"
    elif word in ("markers", "lost"):
        keys[word] = 1 if count is None else count
        said[word] = f"{keys[word]} {'marker' if (word, count) == ('markers', 1) else word}"
    else:
        kinds = {"weapon": (*WEAPONS, "unarmed"), "training": CAPS, "type": MOVES}
        key = next((key for key, known in kinds.items() if word in known), "stance")
        key = "grenades" if word == "grenades" else key
        keys[key], said[key] = {"grenades": True, "unarmed": UNARMED}.get(word, word), word
