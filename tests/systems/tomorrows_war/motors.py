"""Vehicles for small battles.

Unless a test says otherwise a hull is light and tracked, with 3D8 all round, no weapons, a
Confident D8/D10 crew of four and Tech Level 1. Blue's face north, and Red's south.
"""

from collections.abc import Sequence
from typing import Any

from campaign.refusal import Refused
from campaign.systems.tomorrows_war.rules import aiming, gunnery
from campaign.systems.tomorrows_war.rules.checks import reaction_roll
from tests.systems.tomorrows_war.skirmish import Skirmish, Spec, stands, team, volley

CANNON, MG = "medium cannon", "mounted MG"
#: The crew passes its Bail Out Check, and then its Morale Check.
STAYS = (stands("4D10"), stands("4D10"))


def hull(x: float, y: float, *weapons: str, unit: Spec | None = None, **design: Any) -> Spec:
    """Return a vehicle or a gun of a design of its own. What is said of the `unit` goes apart."""
    design = {"size": "light", "crew": 4, "weapons": list(weapons), **design}
    return {"at": (x, y), "design": design, **(unit or {})}


def riding(vehicle: str, *special: Spec, **ratings: Any) -> Spec:
    """Return a team that starts aboard a vehicle."""
    return {k: v for k, v in team(0, 0, *special, aboard=vehicle, **ratings).items() if k != "at"}


def battle(blue: Sequence[Spec], red: Sequence[Spec], *features: Spec, **rules: Any) -> Skirmish:
    """Return a skirmish with some hulls in it, and Red's reserve."""
    designs: list[Spec] = []

    def fielded(unit: Spec) -> Spec:
        if "design" not in unit:
            return unit
        designs.append({"name": f"Type {len(designs)}", **unit["design"]})
        square = {"facing": "north" if any(unit is other for other in blue) else "south"}
        rest = {key: value for key, value in unit.items() if key != "design"}
        return square | rest | {"vehicle": designs[-1]["name"]}

    forces = [fielded(unit) for unit in blue], [fielded(unit) for unit in red]
    return Skirmish(*forces, *features, reserve=True, vehicles=designs, **rules)


def dice(game: Skirmish, firer: str = "1", target: str = "11") -> list[str]:
    """Return each attack of a unit's fire as things stand: "4D8 v 3D8"."""
    shot = aiming.shot_at(game.battle, game.unit(firer), game.unit(target))
    return [f"{pool} v {gunnery.defense(part, pool.size)}" for part, pool in gunnery.rated(shot)]


def attacks(firer: Spec, target: Spec, *features: Spec, **rules: Any) -> list[str]:
    """Return the attacks of one unit on another."""
    return dice(battle([firer], [target], *features, **rules))


def hit(damage: int, *then: str, armour: str = "3D8") -> tuple[str, ...]:
    """Script one hit by a medium cannon, its roll for damage, and what follows."""
    return (volley("4D8", armour, hits=1), f"D8: {damage}", *then)


def shelled(
    *script: str, target: Spec | None = None, others: Sequence[Spec] = (), guns: int = 2
) -> Skirmish:
    """Return a game in which the first of Blue's medium cannon has fired at 11, from 20"."""
    blue = [hull(10 + 4 * n, 30, CANNON) for n in range(guns)]
    game = battle(blue, [target or hull(10, 10, CANNON, MG), *others])
    game.fire("1", "11", *script)
    return game


def wrecks(game: Skirmish) -> dict[str, str]:
    """Return the state of each wreck, by the number of its crew."""
    return {wreck.id: wreck.state for wreck in game.battle.wrecks}


def can_go(game: Skirmish, place: str, **draft: str) -> bool:
    """Return whether unit 1 is allowed a move to a place."""
    try:
        return game.page(unit="1", action="move", to=place, **draft).order is not None
    except Refused:
        return False


def can(game: Skirmish, unit: str, action: str) -> bool:
    """Return whether the menu offers a unit an action."""
    return unit in game.choices("unit") and action in game.choices("action", unit=unit)


def stance(game: Skirmish, unit: str, topic: str, order: str) -> None:
    game.instruct("stance", game.unit(unit).side, unit=unit, topic=topic, order=order)


def reacts_at(game: Skirmish, unit: str) -> tuple[int, int]:
    """Return the die that a unit would roll in a Reaction Test, and its modifier."""
    roll = reaction_roll(game.unit(unit), _Ones())
    return roll.die, roll.total - roll.face


class _Ones:
    def roll(self, sides: int) -> int:
        return 1
