"""Traits and attributes, by the names that rulebooks give them."""

import re
from collections.abc import Mapping
from typing import get_args

from campaign import names
from campaign.referee.reading.spelling import one_spelling
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import Trait
from campaign.systems.tomorrows_war.marks import troops

_TRAITS: Mapping[str, str] = {
    **{names.fold(trait): trait for trait in get_args(Trait)},
    "weaponsteam": "weapon-team",
    "camouflage": "camouflaged",
    "irregulars": "irregular",
    "advancedfirstaidtraining": "advanced-first-aid",
    "advancedlifesaving": "advanced-first-aid",
    "advancedlifesavingcapabilities": "advanced-first-aid",
}
_ATTRIBUTES: Mapping[str, str] = {
    **{names.fold(n): mark.id for mark in marks.ATTRIBUTES.values() for n in (mark.id, mark.name)},
    "sniperteam": "snipers",
    "designatedmarksman": "marksman",
    "terminalaircontroller": "air-controller",
    "activetraumatreatmentnanites": "active-trauma-treatment",
    "chameleonsuit": "chameleon-suits",
    "hardhitter": "heavy-hitter",
    "standardpoweredarmour": "powered-armour",
}
#: The people who give their unit an attribute.
_SPECIALISTS = {
    "marksman": r"marksm[ae]n|dmr",
    "forward-observer": r"fo|observer",
    "air-controller": r"j?tac|controller",
    "technician": "technician",
    "pointman": r"point ?m[ae]n",
    "indigenous-scout": r"(?:indigenous|local) scout",
}
#: What a heading gives to its soldiers, and not to the vehicles or the bots beside them.
OF_INFANTRY = {
    *marks.OF_THE_BODY,
    *(mark.id for mark in (*troops.SMALL_ARMS, *troops.DRUGS, *troops.TRAINING)),
    *("weapon-team", "hive-mind", "jump-troops", "chameleon-suits"),
} - {"old-school"}
_LEVEL = re.compile(r" ?\btl ?(\d)\b ?", re.I)


def trait(words: str) -> str | None:
    """Return the trait that some words are. A heading of that name gives it to its unit."""
    return _TRAITS.get(names.fold(words))


def named(words: str) -> str | None:
    """Return the trait or attribute that some words are. "Point Defense TL2" has its level."""
    words = one_spelling(words.lower())
    level = found[1] if (found := _LEVEL.search(words)) else ""
    folded = names.fold(_LEVEL.sub(" ", words))
    return trait(words) or _ATTRIBUTES.get(folded + level) or _ATTRIBUTES.get(folded)


def of_a_specialist(label: str) -> list[str]:
    """Return the attributes that a kind of figure brings to its unit."""
    return [a for a, words in _SPECIALISTS.items() if re.search(rf"\b(?:{words})s?\b", label, re.I)]
