"""Firepower and Defense. Each modifier is one small function, listed where it applies."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from campaign.dice import matching
from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war.forces import Figure, Unit, Weapon
from campaign.systems.tomorrows_war.ground import COVER_GRADES
from campaign.systems.tomorrows_war.rules import cover
from campaign.systems.tomorrows_war.rules.checks import (
    LOWEST_DIE,
    TARGET,
    quality,
    shifted,
)
from campaign.systems.tomorrows_war.rules.cover import Shelter

CAP = 10
ARMOUR_DICE = {"none": 0, "light": 1, "hard": 2}
#: The dice that a support weapon loses in a turn in which it moves.
_UNWIELDY = {"light": 0, "medium": 1, "heavy": 2}


@dataclass(frozen=True)
class Shot:
    """Some of a unit's figures firing at one target."""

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

    @property
    def weapons(self) -> list[Weapon]:
        """The support weapons that fire. A heavy one does not, after a Rapid move."""
        carried = (figure.weapon for figure in self.figures if figure.weapon)
        return [w for w in carried if not (w.weight == "heavy" and self.firer.turn.rapid)]

    @property
    def suppresses_freely(self) -> bool:
        team = "weapon-team" in self.firer.traits
        return any(team or weapon.suppresses for weapon in self.weapons)

    @property
    def suppressive(self) -> bool:
        return self.suppress or self.suppresses_freely

    @property
    def in_optimum_range(self) -> bool:
        team = "weapon-team" in self.firer.traits
        gunners_only = len(self.weapons) == len(self.figures) or (team and bool(self.weapons))
        return self.range <= quality(self.firer) * (2 if gunners_only else 1)


Modifier = Callable[[Shot], Iterator[Reason]]


def support_weapons(shot: Shot) -> Iterator[Reason]:
    """Each adds its own dice, less what moving costs it."""
    for weapon in shot.weapons:
        lost = min(weapon.ap, _UNWIELDY[weapon.weight]) if shot.firer.turn.moved else 0
        yield Reason(weapon.ap - lost, f"{weapon.name} on the move" if lost else weapon.name)


def weapon_team(shot: Shot) -> Iterator[Reason]:
    """A trained crew at half strength or more, and not just one man."""
    team, crew = shot.firer, len(shot.firer.fighters)
    manned = crew > 1 and crew * 2 >= team.strength
    if "weapon-team" in team.traits and team.quality > LOWEST_DIE and manned and shot.weapons:
        yield Reason(2, "Weapon Team")


def abundant_supplies(shot: Shot) -> Iterator[Reason]:
    """Ammunition to spare."""
    yield Reason(shot.firer.supply == "abundant", "Abundant Supplies")


def poor_supplies(shot: Shot) -> Iterator[Reason]:
    """Ammunition that must last."""
    yield Reason(-(shot.firer.supply == "poor"), "Poor Supplies")


def better_weapons(shot: Shot) -> Iterator[Reason]:
    """A die for each Tech Level that the weapons have over the armour."""
    yield Reason(max(0, _tech_lead(shot)), "Tech Level")


def easy_target(shot: Shot) -> Iterator[Reason]:
    """Near, in the open or running."""
    yield Reason(shot.in_optimum_range, "Optimum Range")
    yield Reason(shot.shelter.exposed, "target Exposed")
    yield Reason(shot.target.turn.rapid, "target running")


def distractions(shot: Shot) -> Iterator[Reason]:
    """Everything else that the firer is doing this turn."""
    turn = shot.firer.turn
    yield Reason(-turn.rapid, "running")
    yield Reason(-turn.volleys, "earlier fire")
    yield Reason(-turn.dashes, "moved under fire")
    yield Reason(-bool(shot.firer.dependents), "Dependents")
    yield Reason(-shot.defensive, "being charged")
    yield Reason(-2 * (shot.suppress and not shot.suppresses_freely), "suppressing")


def protection(shot: Shot) -> Iterator[Reason]:
    """Body armour, and a die for each Tech Level that it has over the weapons."""
    yield Reason(ARMOUR_DICE[shot.target.armour], "armour")
    yield Reason(max(0, -_tech_lead(shot)), "Tech Level")


def position(shot: Shot) -> Iterator[Reason]:
    """The ground, and how well the target is using it."""
    yield Reason(shot.shelter.grade, COVER_GRADES[shot.shelter.grade])
    yield Reason(cover.in_cover(shot.target, exposed=shot.shelter.exposed), "In Cover")
    yield Reason(-shot.target.turn.charging, "charging")


#: Bonuses come before the cap, and penalties after it.
BONUSES: Sequence[Modifier] = (support_weapons, easy_target, better_weapons)
UNIT_BONUSES: Sequence[Modifier] = (weapon_team, abundant_supplies)
UNIT_PENALTIES: Sequence[Modifier] = (distractions, poor_supplies)
DEFENSES: Sequence[Modifier] = (protection, position)


def firepower(shot: Shot) -> Pool:
    """Return the dice that a shot is fired with."""
    pool = figure_dice(shot.firer, shot.figures) + reasons(shot, BONUSES)
    if shot.dice_used:
        return pool.capped(max(0, CAP - shot.dice_used))
    return (pool + reasons(shot, UNIT_BONUSES)).capped(CAP) + reasons(shot, UNIT_PENALTIES)


def defense(shot: Shot, against: int, modifiers: Sequence[Modifier] = DEFENSES) -> Pool:
    """Return the dice that the target rolls against so many Firepower dice."""
    return (basic_defense(shot.target, against) + reasons(shot, modifiers)).at_least(1).capped(CAP)


def basic_defense(unit: Unit, against: int) -> Pool:
    """Return a die for each figure that can fight, but no more than the attack has."""
    pool = figure_dice(unit, unit.fighters)
    return pool.plus(min(0, against - pool.size), "as the attack is smaller")


def figure_dice(unit: Unit, figures: Sequence[Figure]) -> Pool:
    """Return a Troop Quality die for each of some of a unit's figures."""
    die = quality(unit)
    own = (shifted(figure.quality, -unit.heads_down) for figure in figures if unit.mixed_dice)
    base = Reason(len(figures), "figure" if len(figures) == 1 else "figures")
    return Pool(die, (base,), tuple(sides for sides in own if sides != die))


def reasons(shot: Shot, modifiers: Sequence[Modifier]) -> list[Reason]:
    """Return what some modifiers make of a shot."""
    return [reason for modifier in modifiers for reason in modifier(shot)]


def too_shaken_to_fire(unit: Unit) -> bool:
    """Return whether being Pinned has taken a unit below D6."""
    return unit.heads_down and unit.quality == LOWEST_DIE


def most_targets(unit: Unit) -> int:
    """Return how many ways a unit can split its fire: one for D6, up to four for D12."""
    return quality(unit) // 2 - 2


def hits(fire: Sequence[int], defended: Sequence[int]) -> int:
    """Count the Firepower successes that the best use of the Defense dice cannot match."""
    return matching.unmatched(fire, defended, TARGET)


def _tech_lead(shot: Shot) -> int:
    armour = 1 if shot.target.armour == "none" else shot.target.tech.armour
    return shot.firer.tech.weapons - armour
