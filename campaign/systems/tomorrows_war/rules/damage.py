"""The damage tables of vehicles and of VTOLs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, get_args

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import armour, weapon_dice
from campaign.systems.tomorrows_war.rules.checks import quality, shifted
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
    #: Passengers are spared that check.
    crew_only: bool = False
    #: What is left of the vehicle, if it is the end of it.
    ruin: Literal["wrecked", "burning"] | None = None
    kills_all: bool = False
    #: It calls for a Bail Out Check from any crew, and for a Morale Check from one that stays.
    bail_out: bool = False
    unnerves: bool = False

    @property
    def harmless(self) -> bool:
        return self in (PING, SUPPRESSED)


PING, SUPPRESSED = Damage("Ping"), Damage("Vehicle Suppressed", "vehicle-suppressed")
KILL = Damage("Vehicle Kill", casualties=True, ruin="wrecked")
BREW_UP = Damage("Brew Up", casualties=True, shift=-1, ruin="burning")
CATASTROPHE = Damage("Catastrophic Kill", ruin="burning", kills_all=True)
GUN_DESTROYED = Damage("Gun Destroyed", ruin="wrecked")
WEAPON_DAMAGED = Damage("Weapon Damaged", unnerves=True)
WEAPON_OUT = Damage("Weapon Out", bail_out=True, unnerves=True)
JINK, WITHDRAW = Damage("Jink", "jinking"), Damage("Withdraw")
FORCED_LANDING = Damage("Forced Landing", casualties=True, ruin="wrecked")
CRASH = Damage("Crash", casualties=True, ruin="burning")
_crippling = partial(Damage, bail_out=True, unnerves=True)

#: In the tables, a + after a letter adds a casualty check.
_CODES = {
    "p": PING,
    "S": SUPPRESSED,
    "o": Damage("Optics Damaged", "optics-damaged"),
    "O": Damage("Optics Damaged", "optics-damaged", bail_out=True),
    "W": _crippling("Weapons Damaged", "weapons-damaged", "main-gun-out"),
    "M": _crippling("Half Speed", "half-speed", "immobilized"),
    "G": _crippling("Main Gun Out", "main-gun-out"),
    "I": _crippling("Immobilized", "immobilized"),
    "K": KILL,
    "B": BREW_UP,
    "X": CATASTROPHE,
    "w": WEAPON_DAMAGED,
    "g": WEAPON_OUT,
    "c": Damage("Crew Hit", casualties=True, crew_only=True),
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
        "p p p o M w c w M g I c",
        "p p o M w c w M g I K B",
        "p o M w c w M g I K B X",
    ),
    "light vtol": ("p p j j d d W F", "j j d d W F F C", "j d d W F F C C", "j d d W F F C C"),
    "medium vtol": ("", "p j j d d W F F", "j j d d W F F C", "j d d W F F C C"),
    "heavy vtol": ("", "p p j j d d W F", "p j j d d W F F", "j j d d W F F C"),
}
TABLES = tuple(_TABLES)
#: What a support weapon with no AT rating takes off the roll.
NO_AT_RATING = -2
_SPORADIC = 2


def table_of(hull: Hull) -> str:
    """Return the table that a hull's damage is read from. A gun's is that of a light vehicle."""
    if hull.mobility == "vtol":
        size = {"soft": "light", "gigantic": "heavy"}.get(hull.size, hull.size)
        return f"{size} vtol"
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


def as_it_falls(unit: Unit, result: Damage) -> Damage:
    """Return what a result comes to, given what the hull is and what it has suffered already."""
    hull = armour.hull_of(unit)
    if any(weapon.kind == "suicide" for weapon in hull.weapons):
        return CATASTROPHE  # Any hit sets its bomb off.
    if hull.size == "gun" and not result.harmless:
        return GUN_DESTROYED
    if marks.has(unit, "landed") and hull.mobility == "vtol":
        return Damage("Disabled", ruin="wrecked") if result == CRASH else PING
    if result.harmless or result.mark not in unit.marks or hull.mobility == "vtol":
        return result
    if result.again and result.again not in unit.marks:
        return replace(result, name=marks.MARKS[result.again].name, mark=result.again)
    return Damage(f"{result.name} again", casualties=True, crew_only=not result.casualties)


def casualty_die(vehicle: Unit, unit: Unit, shift: int = 0) -> int:
    """Return the die that each of a vehicle's crew, or of a unit in it, rolls to be unhurt."""
    protection = marks.total(vehicle, "crew-survival-die") if unit.id == vehicle.id else 0
    return quality(unit, shift + protection)


def column_of(part: Shot) -> Column:
    """Return the column that an attack's damage is read from."""
    weapon = part.weapon
    if weapon and (weapon_dice.pierces(part) or weapon.weight != "light"):
        return weapon.gun if weapon.at else "light"
    return "light" if part.synchronized else "small arms"


def ambient_column(dice: int) -> Column:
    """Return the column for so many dice of ambient fire. Sporadic fire is all small arms."""
    return "light" if dice > _SPORADIC else "small arms"


def in_words(column: Column) -> str:
    """Return "a light gun"."""
    return column if column == "small arms" else f"a {column} gun"


def modifiers(part: Shot) -> list[Reason]:
    """Return what an attack adds to the damage roll."""
    blunt = column_of(part) == "light" and not (weapon_dice.pierces(part) or part.synchronized)
    edges = (Reason(edge.damage, name) for name, edge in part.edges)
    return [Reason(NO_AT_RATING * blunt, "no AT rating"), *edges]
