"""Those who may be hit and not go down: robots, the Hard to Kill, and riders."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.rules.checks import check, quality_check
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.text import strong

#: A weapon of so many dice makes a Survival die smaller.
_BIG_GUN = 3
_SURVIVAL_DICE = (6, 8, 10)
#: On this or less of a D6, a hit falls on the mount.
_THE_MOUNT = 3


@dataclass(frozen=True)
class Harm:
    """What an attack is made with."""

    weapons: Sequence[Weapon] = ()
    tech: int | None = None
    #: The attacker chooses one of the casualties.
    picks: bool = False

    @property
    def burns(self) -> bool:
        return any(weapon.kind == "flame" for weapon in self.weapons)


PLAIN = Harm()


def may_escape(unit: Unit, hit: Sequence[Figure]) -> bool:
    """Return whether any of some figures has a roll to make before he is a casualty."""
    tough = marks.total(unit, "survival") or marks.has(unit, "riding")
    return bool(tough) or any(figure.robot for figure in hit)


def felled(play: Play, unit: Unit, hit: Sequence[Figure], harm: Harm) -> list[Figure]:
    """Make those rolls, and return who is down."""
    if not may_escape(unit, hit):
        return list(hit)
    fates = [_fate(play, unit, figure, harm) for figure in hit]
    if lines := [f"{figure.name} {text}" for figure, (_, text) in zip(hit, fates, strict=True)]:
        play.tell("survival", f"Of those hit, {'; '.join(lines)}.", unit=unit.id)
    return [figure for figure, (down, _) in zip(hit, fates, strict=True) if down]


def _fate(play: Play, unit: Unit, figure: Figure, harm: Harm) -> tuple[bool, str]:
    if figure.robot:
        return _robot(play, unit, harm)
    big = any(weapon.ap >= _BIG_GUN for weapon in harm.weapons)
    toughness = min(len(_SURVIVAL_DICE), marks.total(unit, "survival")) if figure.fights else 0
    if toughness > big:
        notes = ("big gun: die down",) * big
        roll = check(_SURVIVAL_DICE[toughness - big - 1], play.dice(), notes=notes)
        return not roll.passed, f"{'shrugs it off' if roll.passed else strong('is down')}, {roll}"
    if figure.fights and marks.has(unit, "riding"):
        return _rider(play, unit, figure)
    return True, f"is {strong('down')}{', as the gun is too big to shrug off' * toughness}"


def _robot(play: Play, unit: Unit, harm: Harm) -> tuple[bool, str]:
    if marks.has(unit, "small-drone") or marks.has(unit, "tiny-drone"):
        return True, f"is {strong('destroyed')}"
    roll = check(
        6,
        play.dice(),
        Reason(unit.tech.armour - (harm.tech or unit.tech.armour), "Tech Level"),
        Reason(-any(w.at or w.weight != "light" for w in harm.weapons), "heavy weapon"),
        Reason(marks.has(unit, "technician"), "Technician"),
    )
    return not roll.passed, f"{'keeps going' if roll.passed else strong('is destroyed')}, {roll}"


def _rider(play: Play, unit: Unit, figure: Figure) -> tuple[bool, str]:
    """Roll for whether man or mount is hit, and then for his seat. Whoever is thrown is down."""
    which, seat = play.dice().roll(6), quality_check(unit, play.dice())
    figure.hurt_by = None if seat.passed else "fall"
    if which > _THE_MOUNT:
        result = "stays in the saddle" if seat.passed else "is thrown"
        return True, f"is {strong('down')} (D6: {which}), and {result}, {seat}"
    marks.give(unit, "unhorsed")
    result = "jumps clear" if seat.passed else f"is thrown and {strong('down')}"
    return not seat.passed, f"loses his mount (D6: {which}), and {result}, {seat}"
