"""What Momentum Points buy. The prices are the book's, and what they bring is a house value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

OWN_TEAM, OWN_SQUAD = "own-team", "own-squad"


@dataclass(frozen=True)
class Detachment:
    """One unit of an asset. It has the platoon's ratings, unless its `keys` say otherwise."""

    name: str
    #: For infantry: each figure's support weapon, or "". The first figure leads.
    weapons: Sequence[str] = ()
    #: Keys of a unit in a scenario file. Those that go by Tech Level have a value for each.
    keys: Mapping[str, Any] = field(default_factory=dict)
    by_tech: Mapping[str, tuple[Any, Any, Any]] = field(default_factory=dict)

    def at_tech(self, level: int) -> dict[str, Any]:
        """Return its keys, for a platoon of some Tech Level."""
        return {**self.keys, **{key: values[level - 1] for key, values in self.by_tech.items()}}


@dataclass(frozen=True)
class Asset:
    """Its id is saved for good."""

    id: str
    name: str
    cost: int
    about: str
    units: Sequence[Detachment] = ()
    #: The kind of battery or aircraft that it puts on call.
    support: str = ""
    #: It is bought to carry other units.
    transport: bool = False

    @property
    def heads(self) -> int:
        """The seats that its infantry would take."""
        return sum(len(unit.weapons) for unit in self.units)


_TEAM = ("", "SAW", "", "")
_HUNTERS = ("", "SAW", "AT rocket", "")
_SPECIAL = {"quality": 10, "morale": 10, "confidence": "high", "armour": "light"}
_LOCAL = {"quality": 6, "morale": 8, "confidence": "confident", "supply": "normal", "tech": 2}


def _specops(*names: str) -> list[Detachment]:
    keys = _SPECIAL | {"traits": ["stealthy", "special-forces"]}
    return [Detachment(name, _HUNTERS, keys) for name in names]


def _vehicle(name: str, *designs: str, **keys: str) -> list[Detachment]:
    first, second, third = (designs * 3)[:3]
    return [Detachment(name, keys=keys, by_tech={"vehicle": (first, second, third)})]


_MILITIA = Detachment(
    "Militia", (*_TEAM, "", ""), _LOCAL | {"armour": "none", "traits": ["irregular"]}
)
_SNIPERS = Detachment("Snipers", ("", ""), _SPECIAL | {"traits": ["snipers"]})
_SUITS = (["early-powered-armour"], ["powered-armour"], ["advanced-powered-armour"])
_POWERED = Detachment("Ironsides", _HUNTERS, {"armour": "none"}, {"traits": _SUITS})
_CARRIERS = ("Ox Carrier", "Badger IFV", "Wraith Grav Carrier")
_TANKS = ("Bull Tank", "Boar Tank", "Spectre Grav Tank")

ASSETS: Mapping[str, Asset] = {
    asset.id: asset
    for asset in (
        Asset(OWN_TEAM, "Own fireteam", 2, "one more of the platoon's teams"),
        Asset(OWN_SQUAD, "Own squad", 5, "one more of its squads"),
        # Its price is a house value too.
        Asset("militia", "Local militia", 2, "six D6 Irregulars", [_MILITIA]),
        Asset(
            "specops-team",
            "SpecOps fireteam",
            3,
            "four Stealthy D10 soldiers, with an AT rocket",
            _specops("Wraith"),
        ),
        Asset(
            "specops-squad",
            "SpecOps squad",
            6,
            "two SpecOps fireteams",
            _specops("Shade", "Spectre"),
        ),
        Asset("snipers", "Sniper team", 2, "two D10 soldiers, who start hidden", [_SNIPERS]),
        Asset("mortars", "Light mortars", 2, "on call, off the table", support="light-mortars"),
        Asset(
            "truck",
            "Soft-skin transport",
            3,
            "an unarmed truck",
            _vehicle("Truck", "Truck"),
            transport=True,
        ),
        Asset(
            "apc",
            "IFV or APC",
            6,
            "an armoured carrier",
            _vehicle("Carrier", *_CARRIERS),
            transport=True,
        ),
        Asset(
            "helo",
            "Transport helo",
            6,
            "lands troops on any open ground",
            _vehicle("Helo", "Heron VTOL", entry="land"),
            transport=True,
        ),
        Asset(
            "powered-team",
            "Powered fireteam",
            6,
            "four soldiers in powered armour, with an AT rocket",
            [_POWERED],
        ),
        Asset("tank", "Tank", 8, "one of your Tech Level", _vehicle("Tank", *_TANKS)),
        Asset("vtol", "VTOL gunship", 8, "strafing runs on call", support="strafing-run"),
        Asset("artillery", "Artillery", 8, "light guns on call", support="light-artillery"),
        Asset("fixed-wing", "Fixed-wing support", 8, "guided bombs on call", support="light-pgm"),
        Asset("gunship", "Gunship support", 10, "pylon runs on call", support="pylon-run"),
        Asset(
            "interface-strike",
            "Interface strike",
            12,
            "strikes from orbit on call",
            support="interface-strike",
        ),
    )
}
