"""What an insurgency brings to a battle: its cells, and the fruit of its improvements."""

from collections.abc import Sequence
from typing import Any

from campaign.dice.stream import Dice
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.campaigns.roster import Insurgency
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.people import GIVEN_NAMES
from campaign.systems.tomorrows_war.rules.checks import TARGET, shifted

#: Each cell that starts a generated battle, with its support weapons. All are five strong.
_CELLS = (
    ("The Faithful", ("RPG", "SAW")),
    ("Jackals", ("SAW",)),
    ("Kestrels", ()),
    ("Lynxes", ("RPG",)),
    ("Magpies", ("SAW",)),
)
_CELL = 5
_TRAITS = ("irregular", "out-of-contact", "cavemen-casevac")
#: The improvements that are used once a battle, and those that tell on every unit as they are.
_POWERS = (
    "leadership-2",
    "leadership-3",
    "unpredictable",
    "booby-traps",
    "light-of-the-revolution",
)
_FOR_ALL = ("tactics-1", "tactics-2", "tactics-3", "victory-or-death")


def force(insurgency: Insurgency) -> dict[str, Any]:
    """Return a side for a scenario: the hard core, who are Tier 1, and four local cells."""
    names = iter(GIVEN_NAMES[::3])
    units: list[dict[str, Any]] = []
    for name, weapons in _CELLS:
        kit = [{"leads": "team"}, *({"weapon": weapon} for weapon in weapons), *[{}] * _CELL]
        figures = [{"name": next(names), **figure} for figure in kit[:_CELL]]
        units.append({"name": name, "figures": figures, "at": "A1", "hidden": True})
    units[0] |= {
        "quality": max(insurgency.quality, min(10, shifted(insurgency.quality, +1))),
        "morale": max(10, insurgency.morale),
        "confidence": "high" if insurgency.confidence == "high" else "confident",
        "supply": "abundant" if insurgency.supply == "abundant" else "normal",
    }
    ratings = insurgency.model_dump(
        include={"quality", "morale", "confidence", "supply", "armour", "tech"}
    )
    return ratings | {"traits": _TRAITS, "may_hide": True, "units": units}


def outfit(battle: Battle, side: int, insurgency: Insurgency, dice: Dice) -> list[str]:
    """Give a side's Irregulars what the insurgency has earned. Return the account of the rolls."""
    has, told = insurgency.improvements.__contains__, []

    def comes_off(mark: str, whom: str) -> bool:
        if not has(mark):
            return False
        roll = dice.roll(6)
        told.append(
            f"{marks.MARKS[mark].name} for {whom}: {'yes' if roll >= TARGET else 'no'} ({roll})."
        )
        return roll >= TARGET

    # The second rank of supplies, or of troops, takes the place of the first.
    shared = ["supplies-1"] if not has("supplies-2") and comes_off("supplies-1", "all") else []
    battle.night = battle.night or comes_off("night-stalkers", "an attack by night")
    shared += [mark for mark in (*["night-stalkers"] * battle.night, *_FOR_ALL) if has(mark)]
    units = [unit for unit in battle.units if unit.side == side and unit.irregular]
    recruits = [battle.uprising.recruit] if battle.uprising else []
    commonplace = min(unit.quality for unit in (*units, *recruits))
    for unit in (*units, *recruits):
        local, deployed = unit.quality == commonplace, unit in units
        unit.marks += tuple(shared)
        if deployed and comes_off("troops-3", unit.name):
            _harden(unit, "troops-3", 10)
        elif has("troops-2"):
            _harden(unit, "troops-2", 8)
        elif deployed and local and comes_off("troops-1", unit.name):
            _harden(unit, "troops-1", 8)
        _improve(unit, insurgency.improvements, local=local)
        if deployed and comes_off("supplies-3", unit.name):
            marks.add(unit, "supplies-3")
    battle.sides[side].powers = tuple(power for power in _POWERS if has(power))
    enemy = battle.sides[1 - side]
    for unit in (*battle.units, *(unit for reserve in enemy.reserves for unit in reserve.units)):
        if has("avengers") and unit.side != side and unit.irregular:
            marks.add(unit, "avengers")
    return told


def _harden(unit: Unit, mark: str, quality: int) -> None:
    if unit.quality < quality or unit.morale < 10:
        marks.add(unit, mark)
    for figure in unit.figures:
        figure.quality, figure.morale = max(figure.quality, quality), max(figure.morale, 10)


def _improve(unit: Unit, improvements: Sequence[str], *, local: bool) -> None:
    if "supplies-2" in improvements and unit.supply == "poor":
        marks.add(unit, "supplies-2")
    if "tactics-1" in improvements and "stealthy" not in unit.traits:
        unit.traits += ("stealthy",)
    if "disillusionment" in improvements and local:
        unit.traits = unit.traits if "shrinks" in unit.traits else (*unit.traits, "shrinks")
        marks.add(unit, "disillusionment")
    if "leadership-1" in improvements and unit.morale < 10:
        marks.add(unit, "leadership-1")
        for figure in (figure for figure in unit.figures if figure.command):
            figure.morale = max(figure.morale, 10)
