"""What a unit has to fire, and how much of it a vehicle's fire control allows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Gun
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.ratings import Control, total
from campaign.systems.fast_and_dirty.weapons import Weapon
from campaign.table.paths import SLACK

SQUAD, HEAVY = "squad", "heavy"
#: Among what a unit has `done`: it has been made to move, outside its own activation.
UPROOTED = "uprooted"
#: Close support weapons fire on the move at up to so many inches.
_WALKING_PACE = 6


def guns(battle: Battle, unit: Unit) -> list[Gun]:
    """Return what a unit could fire as it is, each of which rolls for itself."""
    if unit.hull:
        mounts = enumerate(unit.hull.mounts, 1)
        return [Gun(f"gun{n}", unit.weapons[mount.weapon], mount=mount) for n, mount in mounts]
    apart = [one for one in unit.characters if points.FIRES_APART(Case(battle, one))]
    found = [] if unit.team else list(_small_arms(battle, unit, {one.id for one in apart}))
    moved = unit.pace or UPROOTED in unit.done
    if unit.burdened and (not moved or points.STEADY(Case(battle, unit))):
        found.append(Gun(HEAVY, unit.weapons[unit.crew[0].weapon or ""]))
    for one in apart:
        found += [
            gun._replace(key=f"hero{one.id}", by=one) for gun in _small_arms(battle, one, set())
        ]
    return found


def _small_arms(battle: Battle, unit: Unit, apart: set[str]) -> Iterator[Gun]:
    """Those with other work are riflemen, if there are enough of them."""
    held = [unit.weapons[f.weapon] for f in unit.fit if f.weapon and f.character not in apart]
    basic, support = ([w for w in held if w.kind == kind] for kind in ("basic", "support"))
    if not basic:
        return
    busy = unit.busy + total(points.BUSY(Case(battle, unit)))
    arms, support = max(0, len(basic) - busy), support[max(0, busy - len(basic)) :]
    if battle.openings and unit.position:
        for feature, _ in battle.ground.at(unit.at):
            if openings := battle.openings.get(feature.name):
                support = support[:openings]
                arms = min(arms, 2 * (openings - len(support)))
    weapon, worst = basic[0], min(weapon.range for weapon in basic)
    if arms or support:
        weapon = weapon if worst == weapon.range else weapon.model_copy(update={"range": worst})
        yield Gun(SQUAD, weapon, arms, tuple(support))


class Salvo(NamedTuple):
    """Some weapons that a vehicle would fire together, and how it has moved."""

    size: int
    #: Those that are not machine guns or chain guns, and those that are not light either.
    main: int
    heavy: int
    still: bool
    moved: float
    fast: bool


CONTROLS: Mapping[Control, Callable[[Salvo], bool]] = {
    "primitive": lambda s: not s.fast and s.size <= 1,
    "improved": lambda s: not s.fast and s.size <= 2 and s.main <= 1,
    "extensive": lambda s: (s.size <= 1 and not s.main) if s.fast else s.size <= 2,
    "hyper-tech": lambda s: not s.fast or s.size <= 1,
    "ultratech": lambda s: not s.fast or s.size <= 2,
    "defensive": lambda s: not s.fast and (s.still or (s.size <= 1 and not s.main)),
    "close-support": lambda s: (
        not s.fast and s.moved <= _WALKING_PACE + SLACK and s.heavy <= s.still
    ),
}


def controls(battle: Battle, unit: Unit, weapons: Sequence[Weapon], *, fast: bool) -> bool:
    """Return whether a unit can fire some weapons together, at Standard speed or not."""
    if not unit.hull:
        return True
    allows, extra = CONTROLS[unit.hull.control], total(points.MORE_GUNS(Case(battle, unit)))

    def salvo(some: Sequence[Weapon]) -> Salvo:
        main = [weapon for weapon in some if "machine" not in weapon.tags]
        heavy = [
            weapon for weapon in main if "light" not in weapon.tags or "missile" in weapon.tags
        ]
        return Salvo(len(some), len(main), len(heavy), not unit.pace, unit.moved, fast)

    if not all(allows(salvo([weapon])) for weapon in weapons):
        return False
    return any(allows(salvo(some)) for some in combinations(weapons, max(0, len(weapons) - extra)))
