"""A shot: who fires what at whom, and how far it carries."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import COHESION, Figure, Unit
from campaign.systems.tomorrows_war.rules import ordnance
from campaign.systems.tomorrows_war.rules.checks import quality
from campaign.systems.tomorrows_war.rules.cover import Shelter
from campaign.systems.tomorrows_war.rules.ordnance import Edge
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table.paths import SLACK

#: The Optimum Range in a gale, and the longest shot in a mist.
GALE_RANGE, MIST_RANGE = 6, 18
_ARMING_RANGE = 6
_FLAME_RANGE, _MOUNTED_FLAME_RANGE = 8, 12
_NO_FIRE_ZONE = {"light": 18, "medium": 24, "heavy": math.inf}


@dataclass(frozen=True)
class Shot:
    """Some of a unit's fire at one target. `gunnery.parts` divides it into separate attacks."""

    firer: Unit
    target: Unit
    figures: Sequence[Figure]
    range: float
    shelter: Shelter = field(default_factory=Shelter)
    suppress: bool = False
    #: It is fired at a unit that is charging the firer.
    defensive: bool = False
    #: The dice that earlier parts of a split volley have used. What applies to the whole unit
    #: applies to the first part.
    dice_used: int = 0
    #: The friends on Advanced Overwatch who join in, each with the dice that it adds.
    helpers: Sequence[tuple[Unit, int]] = ()
    #: The firer's passengers and the target's, and the firer's friend whom the target is swarming.
    passengers: Sequence[Unit] = ()
    riders: Sequence[Unit] = ()
    swarmed: Unit | None = None
    #: The only weapons of a vehicle that may fire, and those of anyone that are not ready.
    mounts: tuple[int, ...] = ()
    unready: tuple[Weapon, ...] = ()
    synchronized: bool = False
    #: It is aimed at a vehicle's riders or its commander, and not at the hull.
    at_the_open: bool = False
    #: In one attack: the weapon that fires by itself, and whether it is against a hull's armour.
    weapon: Weapon | None = None
    at_hull: bool = False
    #: It is a passenger's attack of its own, made from this vehicle.
    carrier: Unit | None = None
    #: The Defense dice that the target has from C-RAM, if a mortar is fired.
    c_ram: int = 0
    #: What else the moment adds to its Firepower, and to the target's Defense.
    luck: tuple[Reason, ...] = ()
    surprise: tuple[Reason, ...] = ()

    @property
    def weapons(self) -> list[Weapon]:
        """The weapons that fire, besides small arms."""
        if self.weapon:
            return [self.weapon]
        return [f.weapon for f in self.figures if f.weapon and self.can_use(f.weapon)]

    def can_use(self, weapon: Weapon) -> bool:
        """Return whether a weapon has the range. A heavy one is not set up after a Rapid move."""
        firer = self.firer
        if weapon.weight == "heavy" and firer.turn.rapid and not (firer.hull or firer.robotic):
            return False
        least, most = reach(weapon, firer, self.target)
        return least <= self.range <= most and weapon not in self.unready

    @property
    def mounted(self) -> bool:
        """It is fired by a vehicle or a gun, and not by the figures."""
        return self.firer.hull is not None and not self.figures

    @property
    def burns(self) -> bool:
        return self.weapon is not None and self.weapon.kind == "flame"

    @property
    def shot_down(self) -> int:
        """What C-RAM adds to the Defense against it, even beyond the cap."""
        lobbed = self.c_ram and any(weapon.kind == "mortar" for weapon in self.weapons)
        return self.c_ram if lobbed else 0

    @property
    def riflemen(self) -> int:
        """How many of its figures fire only small arms."""
        return max(0, len(self.figures) - len(self.weapons))

    @property
    def suppresses_freely(self) -> bool:
        team = "weapon-team" in self.firer.traits
        rifle = not self.at_hull and marks.has(self.firer, "snipers")
        return rifle or any(team or weapon.suppresses for weapon in self.weapons)

    @property
    def suppressive(self) -> bool:
        return self.suppress or self.suppresses_freely

    @property
    def in_optimum_range(self) -> bool:
        return self.within(optimum_range(self.firer))

    @property
    def tech(self) -> int:
        """The Tech Level of what is fired."""
        return (self.weapon and self.weapon.tech) or self.firer.tech.weapons

    def within(self, optimum: float) -> bool:
        """Return whether the target is inside a range, which is doubled for gunners alone."""
        weapons, team = self.weapons, "weapon-team" in self.firer.traits
        gunners_only = len(weapons) >= len(self.figures) or (team and bool(weapons))
        steady = self.figures and all(figure.robot for figure in self.figures)
        optimum *= math.inf if steady or marks.has(self.firer, "snipers") else 1 + gunners_only
        for _, edge in self.edges:
            optimum *= edge.optimum
        return optimum > 0 and self.range <= optimum

    @property
    def edges(self) -> list[tuple[str, Edge]]:
        """What its advanced weapons do for it, each with a weapon's name."""
        advanced = [weapon for weapon in self.weapons if weapon.kind != "slug"]
        if not advanced:
            return []
        if self.mounted:
            return ordnance.mounted(advanced)
        if len(self.weapons) >= len(self.figures) or "weapon-team" in self.firer.traits:
            return ordnance.alone(advanced, self.firer.tech.weapons)
        return ordnance.pooled(advanced)


Modifier = Callable[[Shot], Iterator[Reason]]


def reasons(shot: Shot, modifiers: Sequence[Modifier]) -> list[Reason]:
    """Return what some modifiers make of a shot."""
    return [reason for modifier in modifiers for reason in modifier(shot)]


def optimum_range(unit: Unit) -> int:
    """Return the inches within which a unit's rifles gain a die."""
    if not unit.marks:
        return quality(unit)
    if marks.has(unit, "mist") or (marks.has(unit, "riding") and marks.has(unit, "mounted")):
        return 0
    if marks.has(unit, "gale"):
        return GALE_RANGE
    doubled, halved = (
        1 + bool(marks.total(unit, p)) for p in ("optimum-doubled", "optimum-halved")
    )
    return (quality(unit) + marks.total(unit, "optimum")) * doubled // halved


def reach(weapon: Weapon, firer: Unit, target: Unit) -> tuple[float, float]:
    """Return the least and the greatest range at which a weapon can be fired."""
    match weapon.kind:
        case "missile" | "wire-missile":
            return _ARMING_RANGE, math.inf
        case "flame":
            return 0, _MOUNTED_FLAME_RANGE if firer.hull else _FLAME_RANGE
        case "mortar":
            return _NO_FIRE_ZONE[weapon.weight] + SLACK, math.inf
        case "melee":
            return 0, firer.radius + target.radius + COHESION + SLACK
        case "charge" | "suicide":
            return math.inf, 0
    return 0, math.inf
