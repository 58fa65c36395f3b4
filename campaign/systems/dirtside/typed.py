"""An element as a player types it for a roll: `battle tank, HKP/4, superior, armour 4`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ValidationError

from campaign import names
from campaign.kit.typed import (
    Described,
    name_and_phrases,
    not_understood,
    out_of_bounds,
)
from campaign.refusal import Refused
from campaign.systems.dirtside.designs import TROOPS, Design, Role, Team, stock_designs
from campaign.systems.dirtside.elements import Element
from campaign.systems.dirtside.forces import QUALITIES, Quality
from campaign.systems.dirtside.weapons import APSW, GRADES, IAVR, Grade, Weapon, read_weapon

EXAMPLE = "battle tank, HKP/4, superior, armour 4, veteran 1"

_NUMBER = re.compile(r"(size|armou?r|stealth|signature|green|regular|veteran) ?([0-9])")
_SYSTEM = re.compile(rf"({'|'.join(GRADES)}|no) (ecm|pds|ads)")
_TEAM = re.compile(rf"(?:({'|'.join(TROOPS)}) ?)?(rifle|assault|apsw|gms|specialist)?(?: ?team)?")
#: What a word or two says of a design, and of the element's state.
_WORDS: dict[str, dict[str, Any]] = {
    **{grade: {"grade": grade} for grade in GRADES},
    **{quality: {"quality": quality} for quality in QUALITIES},
    "reactive": {"plating": "reactive"},
    "ablative": {"plating": "ablative"},
    "apfc": {"apfc": True},
    "open top": {"open_top": True},
    "damaged": {"damaged": True},
    "sensors": {"sensors": True},
    "iavr": {"weapon": IAVR},
}


@dataclass(frozen=True)
class Typed(Described):
    """An element that has been typed, and the words that it was understood as."""

    element: Element
    #: The one that was typed, or else all that it has.
    weapons: Sequence[Weapon]
    quality: Quality
    leadership: int


def read_element(text: str) -> Typed:
    """Return the element in some words. Where two disagree, the later holds."""
    name, given = name_and_phrases(text)
    phrases = [" ".join(phrase.split()) for phrase in given]
    keys: dict[str, Any] = {}
    for phrase in phrases:
        keys |= _read(phrase)
    state = {key: keys.pop(key) for key in ("damaged", "sensors") if key in keys}
    quality, leadership = keys.pop("quality", "regular"), keys.pop("leadership", 2)
    weapon, grade = keys.pop("weapon", None), keys.pop("grade", None)
    base = keys.pop("base", Team() if "team" in keys else Design(name="Vehicle"))
    if keys.pop("team", False):
        if state or not isinstance(base, Team) or keys.keys() - {"troops", "role"}:
            raise Refused("That mixes a team with a vehicle.", "Give a team as powered APSW team.")
    elif grade:
        keys["fire_control"] = grade
    try:
        profile = type(base).model_validate(base.model_dump() | keys)
    except ValidationError as error:
        fix = "Give a size or a signature of 1 to 5, and stealth up to 4."
        raise out_of_bounds(error, fix) from None
    if not 1 <= leadership <= 3:
        raise Refused(f"There is no leadership of {leadership}.", "Give 1, 2 or 3.")
    element = Element(name=profile.name, profile=profile, **state)
    arms = [_guided(arm, grade) for arm in ([weapon] if weapon else element.arms)]
    return Typed(
        element, arms, quality, leadership, name=name, words=", ".join(phrases) or "size 3"
    )


def _guided(weapon: Weapon, grade: Grade | None) -> Weapon:
    """A grade by itself is a gun's fire control, and a missile's guidance."""
    guided = grade and weapon.kind.method == "missile"
    return weapon.model_copy(update={"guidance": grade}) if guided else weapon


def _read(phrase: str) -> dict[str, Any]:
    lower = phrase.casefold()
    if design := stock_designs().get(names.fold(phrase)):
        return {"base": design}
    if lower in _WORDS or lower == "apsw":
        return _WORDS.get(lower, {"weapon": APSW})
    if found := _NUMBER.fullmatch(lower):
        if found[1] in QUALITIES:
            return {"quality": found[1], "leadership": int(found[2])}
        return {found[1].replace("armor", "armour"): int(found[2])}
    if found := _SYSTEM.fullmatch(lower):
        return {found[2]: None if found[1] == "no" else found[1]}
    if found := _TEAM.fullmatch(lower):
        role = next((role for role in get_args(Role) if role.casefold() == found[2]), None)
        given = {"team": True, "troops": found[1], "role": role}
        return {key: value for key, value in given.items() if value}
    if "/" in phrase:
        return {"weapon": read_weapon(phrase)}
    raise not_understood(phrase, "an element", EXAMPLE)
