"""Confidence and reaction tests, and the other rolls of a unit's quality die."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from campaign.dice.stream import Dice
from campaign.systems.dirtside.forces import (
    CONFIDENT,
    QUALITIES,
    SHAKEN,
    STEADY,
    Quality,
    Unit,
)
from campaign.systems.dirtside.rules.dice import LADDER, Die, Rolled
from campaign.text import strong

Effectiveness = Literal["ineffective", "partly effective", "fully effective"]


class Threat(NamedTuple):
    """A reason to test, and its threat level."""

    level: int
    why: str


PANIC, LEADER_LOST = Threat(2, "first contact"), Threat(3, "leader lost")
_CHARGING = {CONFIDENT: 0, STEADY: 1, SHAKEN: 3}


class Test(NamedTuple):
    """A roll that must beat a unit's leadership plus a threat level."""

    rolled: Rolled
    leadership: int
    threat: Threat

    @property
    def score(self) -> int:
        return self.leadership + self.threat.level

    @property
    def passed(self) -> bool:
        return self.rolled.face > self.score

    @property
    def drop(self) -> int:
        """The levels of confidence that it costs, if it is a confidence test."""
        return 0 if self.passed else 2 if 2 * self.rolled.face <= self.score else 1

    def __str__(self) -> str:
        die, face = self.rolled
        working = f"leader {self.leadership}, +{self.threat.level} {self.threat.why}"
        return f"{strong(face) if self.passed else face} on {die} v {self.score} ({working})"


def quality_die(quality: Quality) -> Die:
    """Return the die that troops of some quality test with."""
    return Die(LADDER[QUALITIES.index(quality) + 1], quality)


def take(dice: Dice, quality: Quality, leadership: int, threat: Threat) -> Test:
    """Roll a test."""
    return Test(quality_die(quality).roll(dice), leadership, threat)


def worst(threats: Iterable[Threat]) -> Threat | None:
    """Return the one threat that counts. They are never added together."""
    return max(threats, key=lambda threat: threat.level, default=None)


def of_casualties(unit: Unit, present: int, casualties: int) -> Iterator[Threat]:
    """Yield the threats of an attack that cost a unit some of the elements that it had."""
    if not unit.blooded:
        yield Threat(1, "first casualty")
    if 4 * casualties >= present:
        yield Threat(1, "a quarter lost or damaged")
    if 2 * sum(element.casualty for element in unit.figures) >= len(unit.figures):
        yield Threat(2, "half lost or damaged")


def of_moving(unit: Unit, *, exposing: bool) -> Iterator[Threat]:
    """Yield the threats of a move, which may be `exposing`: out of cover, or toward the enemy."""
    if unit.under_fire:
        yield Threat(int(bool(unit.on_foot)), "under fire")
    if exposing and unit.dismounted and unit.confidence <= SHAKEN:
        yield Threat(1, "shaken")


def of_charging(unit: Unit) -> Threat:
    """Return the threat of making a close assault."""
    own = Threat(_CHARGING[unit.confidence], "to charge")
    return worst([own, *of_moving(unit, exposing=True)]) or own


def of_being_charged(*, powered: bool) -> Threat:
    """Return the threat of standing to a close assault."""
    return Threat(3, "charged by powered troops") if powered else Threat(2, "charged")


def of_melee(present: int, casualties: int, *, leader_lost: bool, deserted: bool) -> Threat:
    """Return the threat after a round of an assault, from which a friend may have `deserted`."""
    heavy = 2 * casualties >= present
    level, why = Threat(3, "half lost") if heavy else LEADER_LOST if leader_lost else (1, "assault")
    return Threat(level + deserted, why + ", unsupported" * deserted)


def of_following(*, destroyed: bool) -> Threat:
    """Return the threat of following an assault through."""
    return Threat(1 if destroyed else 2, "to follow through")


def successor(leadership: int, face: int) -> int:
    """Return the leadership of whoever takes over, given a D6."""
    return max(1, min(3, leadership + (face <= 3) - (face == 6)))


def fire_die(quality: Quality, *, under_fire: bool) -> Die:
    """Return the die for the effectiveness of a firefight."""
    die = quality_die(quality)
    return die.shifted(-under_fire, "under fire") or die


def effectiveness(face: int, leadership: int) -> Effectiveness:
    """Return how well a unit's infantry fire."""
    if face < leadership:
        return "ineffective"
    return "partly effective" if face < 2 * leadership else "fully effective"


def firing(teams: int, result: Effectiveness) -> int:
    """Return how many of some teams draw chits."""
    return {"ineffective": 0, "partly effective": (teams + 1) // 2, "fully effective": teams}[
        result
    ]
