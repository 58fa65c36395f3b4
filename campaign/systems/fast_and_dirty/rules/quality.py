"""Quality tests: so many dice, each against one number."""

from dataclasses import dataclass

from campaign.dice.pool import Reason, shown
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.cases import Case, Trial
from campaign.systems.fast_and_dirty.ratings import BASE_RANGES, TARGETS, total

_TEAM, _POWERED = 2, 6


@dataclass(frozen=True)
class Test:
    """A test, before or after its dice are rolled."""

    __test__ = False

    size: int
    target: int
    #: What is added to each die.
    bonus: tuple[Reason, ...] = ()
    #: The dice that are not rolled: +1 for each sure success, and -1 for each sure failure.
    sure: tuple[Reason, ...] = ()
    faces: tuple[int, ...] = ()
    #: What else came into it, such as dice that were rolled again.
    notes: tuple[str, ...] = ()

    @property
    def dice(self) -> int:
        return max(0, self.size - sum(abs(reason.dice) for reason in self.sure))

    @property
    def needs(self) -> int:
        return self.target - total(self.bonus)

    @property
    def successes(self) -> int:
        given = sum(reason.dice for reason in self.sure if reason.dice > 0)
        most = self.size + sum(reason.dice for reason in self.sure if reason.dice < 0)
        return min(most, given + sum(face >= self.needs for face in self.faces))

    def __str__(self) -> str:
        sure = [f"a {'success' if r.dice > 0 else 'failure'} for {r.why}" for r in self.sure]
        working = ", ".join([*map(str, self.bonus), *sure, *self.notes])
        rolled = f": {shown(self.faces, self.needs)}" * bool(self.faces)
        return f"{self.dice}D6 for {self.needs}+{f' ({working})' * bool(working)}{rolled}"


def prepared(
    trial: Trial,
    size: int,
    bonus: tuple[Reason, ...] = (),
    sure: tuple[Reason, ...] = (),
    target: int | None = None,
) -> Test:
    """Return a unit's test with all that modifies it. The target is usually its Quality's."""
    return Test(
        size,
        points.TEST_TARGET(trial, target or TARGETS[trial.unit.quality]),
        (*bonus, *points.TEST_BONUS(trial)),
        (*sure, *points.SURE_DICE(trial)),
    )


def coherency(case: Case) -> int:
    """Return the inches that a unit's figures may be apart."""
    if case.unit.powered or case.unit.team:
        return _POWERED if case.unit.powered else _TEAM
    return points.COHERENCY(case, BASE_RANGES[case.unit.quality])
