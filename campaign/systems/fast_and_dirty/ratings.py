"""The words in which these rules rate things, and the numbers that they stand for."""

from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from campaign.dice.pool import Reason

D6 = 6

Quality = Literal["rabble", "conscript", "regular", "elite"]
Resolve = Literal["reluctant", "uncertain", "steady", "determined"]
Leadership = Literal["novice", "experienced", "inspiring", "heroic"]
Branch = Literal["infantry", "gunnery", "cavalry"]
Mobility = Literal["fly", "hover", "track", "walk", "wheel", "warp"]
Control = Literal[
    "primitive", "improved", "extensive", "hyper-tech", "ultratech", "defensive", "close-support"
]
Mounting = Literal["turret", "hull", "sponson", "pintle", "external"]
Arc = Literal["front", "side", "rear", "bottom"]
Band = Literal["base", "close", "medium", "long"]
Marker = Literal["", "under-fire", "pinned"]

#: Each from the least to the most.
QUALITIES: tuple[Quality, ...] = get_args(Quality)
RESOLVES: tuple[Resolve, ...] = get_args(Resolve)
LEADERSHIPS: tuple[Leadership, ...] = get_args(Leadership)
BANDS: tuple[Band, ...] = get_args(Band)

#: What a die must show in a Quality test.
TARGETS: Mapping[Quality, int] = {"rabble": 5, "conscript": 4, "regular": 3, "elite": 2}
#: The inches of base range, which are also those of coherency.
BASE_RANGES: Mapping[Quality, int] = {"rabble": 2, "conscript": 3, "regular": 4, "elite": 5}
#: What a hit does to a figure.
WOUND, KILL = 1, 2


def total(reasons: Iterable[Reason]) -> int:
    """Return what some modifiers come to."""
    return sum(reason.dice for reason in reasons)


def applying(*modifiers: tuple[object, int, str]) -> list[Reason]:
    """Return those of some modifiers that apply. Each is a condition, an amount and a reason."""
    return [Reason(amount, why) for applies, amount, why in modifiers if applies and amount]
