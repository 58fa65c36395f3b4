"""The damage tables of vehicles and of VTOLs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war.rules import gunnery
from campaign.systems.tomorrows_war.rules.checks import shifted
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.systems.tomorrows_war.vehicles import Hull

#: What is fired, as the tables' columns have it.
Column = Literal["small arms", "light", "medium", "heavy"]


@dataclass(frozen=True)
class Damage:
    """One result."""

    name: str
    #: The mark that it leaves, and the one that a second such hit leaves instead.
    mark: str = ""
    again: str = ""
    #: Everyone aboard checks for being a casualty, on a die shifted so far.
    casualties: bool = False
    shift: int = 0
    #: What is left of the vehicle, if it is the end of it.
    ruin: Literal["wrecked", "burning"] | None = None
    kills_all: bool = False

    @property
    def harmless(self) -> bool:
        return self in (PING, SUPPRESSED)


PING, SUPPRESSED = Damage("Ping"), Damage("Vehicle Suppressed", "vehicle-suppressed")
KILL = Damage("Vehicle Kill", casualties=True, ruin="wrecked")
BREW_UP = Damage("Brew Up", casualties=True, shift=-1, ruin="burning")
CATASTROPHE = Damage("Catastrophic Kill", ruin="burning", kills_all=True)
WEAPON_DAMAGED, WEAPON_OUT = Damage("Weapon Damaged"), Damage("Weapon Out")
JINK, WITHDRAW = Damage("Jink", "jinking"), Damage("Withdraw")
FORCED_LANDING = Damage("Forced Landing", casualties=True, ruin="wrecked")
CRASH = Damage("Crash", casualties=True, ruin="burning")

#: In the tables, a + after a letter adds a casualty check.
_CODES = {
    "p": PING,
    "S": SUPPRESSED,
    "O": Damage("Optics Damaged", "optics-damaged"),
    "W": Damage("Weapons Damaged", "weapons-damaged", "main-gun-out"),
    "M": Damage("Half Speed", "half-speed", "immobilized"),
    "G": Damage("Main Gun Out", "main-gun-out"),
    "I": Damage("Immobilized", "immobilized"),
    "K": KILL,
    "B": BREW_UP,
    "X": CATASTROPHE,
    "w": WEAPON_DAMAGED,
    "g": WEAPON_OUT,
    "c": Damage("Crew Hit", casualties=True),
    "j": JINK,
    "d": WITHDRAW,
    "F": FORCED_LANDING,
    "C": CRASH,
}
#: By the roll from 1. The columns are small arms, and then light, medium and heavy guns.
_TABLES: Mapping[str, Sequence[str]] = {
    "soft": (
        "S S S S W M G I M+ G+ I+ K",
        "S W M I G K K B B X X X",
        "M I G K K K B B X X X X",
        "M I G K K K B B X X X X",
    ),
    "light": ("", "S W M I G K K B B B B X", "W M I G K K B B B B X X", "M I G K K B B B B X X X"),
    "medium": (
        "",
        "S S S O W M G I M+ G+ I+ K",
        "S W M I G K K B B B B X",
        "W M I G K K B B B B X X",
    ),
    "heavy": (
        "",
        "S S S O W M G I M+ G+ I+ G+",
        "S S S O W M G I M+ G+ I+ K",
        "S W M I G K K B B B B X",
    ),
    "gigantic": (
        "",
        "p p p O M w c w M g I c",
        "p p O M w c w M g I K B",
        "p O M w c w M g I K B X",
    ),
    "light vtol": ("p p j j d d W F", "j j d d W F F C", "j d d W F F C C", "j d d W F F C C"),
    "medium vtol": ("", "p j j d d W F F", "j j d d W F F C", "j d d W F F C C"),
    "heavy vtol": ("", "p p j j d d W F", "p j j d d W F F", "j j d d W F F C"),
}
TABLES = tuple(_TABLES)
#: What a support weapon with no AT rating takes off the roll.
NO_AT_RATING = -2


def table_of(hull: Hull) -> str:
    """Return the table that a hull's damage is read from. A gun's is that of a light vehicle."""
    if hull.mobility == "vtol":
        return f"{'light' if hull.size == 'soft' else 'heavy' if hull.size == 'gigantic' else hull.size} vtol"
    return "light" if hull.size == "gun" else hull.size


def damage_die(hits: int) -> int:
    """Return the die that so many unmatched successes roll for damage."""
    return shifted(8, hits - 1)


def result(table: str, column: Column, roll: int) -> Damage:
    """Return what a roll does. One that is off either end of the table counts as that end."""
    columns = _TABLES[table]
    rows = (columns[get_args(Column).index(column)] or columns[1]).split()
    code = rows[max(1, min(len(rows), roll)) - 1]
    found = _CODES[code[0]]
    return replace(found, casualties=True) if code.endswith("+") else found


def column_of(part: Shot) -> Column:
    """Return the column that an attack's damage is read from."""
    weapon = part.weapon
    if weapon and (gunnery.pierces(part) or weapon.weight != "light"):
        return weapon.gun if weapon.at else "light"
    return "light" if part.synchronized else "small arms"


def modifiers(part: Shot) -> list[Reason]:
    """Return what an attack adds to the damage roll."""
    blunt = column_of(part) == "light" and not (gunnery.pierces(part) or part.synchronized)
    edges = (Reason(edge.damage, name) for name, edge in part.edges)
    return [Reason(NO_AT_RATING * blunt, "no AT rating"), *edges]
