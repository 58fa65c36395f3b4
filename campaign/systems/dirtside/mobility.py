"""How each kind of element gets over each kind of ground."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

from campaign.referee.scene import Outline

Terrain = Literal[
    "open",
    "road",
    "highway",
    "scrub",
    "rough",
    "cultivated",
    "urban",
    "hills",
    "mountains",
    "swamp",
    "water",
    "stream",
    "ford",
    "light-woods",
    "dense-woods",
]
WOODS = ("light-woods", "dense-woods")

#: A going is the movement factors that an inch of it costs.
EASY, NORMAL, POOR, DIFFICULT, IMPASSABLE = 0.5, 1.0, 2.0, 3.0, math.inf
#: Easy ground is only Normal at `combat` pace. At a `run`, Normal ground is Easy.
Pace = Literal["combat", "travel", "run"]

Goings = Mapping[str, float]


def _gait(easy: str = "", poor: str = "", difficult: str = "", impassable: str = "") -> Goings:
    lists = {EASY: easy, POOR: poor, DIFFICULT: difficult, IMPASSABLE: impassable}
    goings = dict.fromkeys(get_args(Terrain), NORMAL)
    goings |= {terrain: going for going, names in lists.items() for terrain in names.split()}
    return goings | {"highway": goings["road"]}


_WOODS, _ALL = " ".join(WOODS), " ".join(get_args(Terrain))
_LAND = _ALL.replace("water", "")
_DRY: Mapping[str, Goings] = {
    "foot": _gait("road", "mountains swamp dense-woods", "stream ford", "water"),
    "powered": _gait("road", "mountains swamp dense-woods water", "stream ford"),
    "low-wheeled": _gait(
        "road",
        "open urban hills",
        "scrub cultivated ford",
        f"rough mountains swamp water stream {_WOODS}",
    ),
    "high-wheeled": _gait(
        "road",
        "scrub cultivated urban hills",
        "rough swamp stream ford",
        f"mountains water {_WOODS}",
    ),
    "tracked": _gait(
        "road",
        "rough cultivated urban hills",
        "mountains light-woods stream ford",
        "swamp dense-woods water",
    ),
    "gev": _gait(
        "road open water",
        "scrub hills",
        "urban cultivated rough stream ford",
        f"mountains {_WOODS}",
    ),
    "grav": _gait("road open water stream ford", "urban hills", "mountains", _WOODS),
    "combat-walker": _gait("", f"mountains swamp water {_WOODS}", "urban"),
    "transport-walker": _gait("", f"mountains swamp {_WOODS}", "urban", "water"),
    "boat": _gait(impassable=_LAND),
    "hydrofoil": _gait("water", impassable=_LAND),
    "low": _gait("road open scrub rough cultivated swamp water stream ford"),
    "high": _gait(_ALL),
}
#: The gaits that may be amphibious, and those to which a road or a bridge is nothing.
SWIMMERS = ("low-wheeled", "high-wheeled", "tracked")
ROADLESS = ("boat", "hydrofoil", "low", "high")
GAITS: Mapping[str, Goings] = {
    **_DRY,
    **{f"amphibious {gait}": {**_DRY[gait], "water": POOR} for gait in SWIMMERS},
    "vehicle": _DRY["tracked"],
}


class Drivetrain(NamedTuple):
    """A vehicle's mobility type."""

    factor: int
    gait: str
    outline: Outline
    evades: bool = False
    runs: bool = False


Mobility = Literal[
    "low wheeled",
    "high wheeled",
    "slow tracked",
    "fast tracked",
    "slow GEV",
    "fast GEV",
    "grav",
    "infantry walker",
    "combat walker",
    "transport walker",
    "transport VTOL",
    "attack VTOL",
    "gunboat",
    "landing craft",
    "assault boat",
]
DRIVETRAINS: Mapping[Mobility, Drivetrain] = {
    "low wheeled": Drivetrain(10, "low-wheeled", "wheeled"),
    "high wheeled": Drivetrain(10, "high-wheeled", "wheeled"),
    "slow tracked": Drivetrain(8, "tracked", "tracked"),
    "fast tracked": Drivetrain(12, "tracked", "tracked"),
    "slow GEV": Drivetrain(12, "gev", "hover"),
    "fast GEV": Drivetrain(15, "gev", "hover", evades=True),
    "grav": Drivetrain(15, "grav", "hover", evades=True),
    "infantry walker": Drivetrain(6, "powered", "walker"),
    "combat walker": Drivetrain(12, "combat-walker", "walker", runs=True),
    "transport walker": Drivetrain(8, "transport-walker", "walker"),
    "transport VTOL": Drivetrain(24, "low", "aircraft"),
    "attack VTOL": Drivetrain(30, "low", "aircraft"),
    "gunboat": Drivetrain(12, "boat", "hover"),
    "landing craft": Drivetrain(8, "boat", "hover"),
    "assault boat": Drivetrain(15, "boat", "hover"),
}


def rate(going: float, pace: Pace) -> float:
    """Return the factors that an inch of some going costs at a pace."""
    if going > NORMAL:
        return going
    return {"combat": NORMAL, "travel": going, "run": EASY}[pace]
