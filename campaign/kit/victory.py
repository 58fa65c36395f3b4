"""Victory Points.

An objective is scored in one of three ways. A head count is taken afresh, as wounds worsen and
prisoners are freed. A milestone is scored as it happens, and for good. The rest are judged as a
turn or the battle ends.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from campaign.kit import aims
from campaign.kit.objectives import Counted, Goal, Judged, Reach, Sudden
from campaign.model import Frozen
from campaign.text import counted, strong


class Award(Frozen):
    """Victory Points, and what they are for."""

    side: int
    points: int
    why: str
    wins: Sudden | None = None


class Scored(Protocol):
    """A battle, as far as its score goes."""

    turn: int
    turns: int
    #: The points that stay won whatever happens next.
    awards: list[Award]
    #: The turn on which each thing that counts for an objective was done.
    dates: dict[str, list[int]]
    #: The objectives that were judged on their last turn, and so are not at the end.
    judged: tuple[int, ...]

    @property
    def objectives(self) -> Sequence[Goal]: ...

    @property
    def sides(self) -> Sequence[Any]: ...


B = TypeVar("B", bound=Scored)


class Pursuit(NamedTuple):
    """One side's attempt at one objective."""

    number: int
    goal: Goal
    side: int

    @property
    def key(self) -> str:
        return f"{self.number}.{self.side}"


def scorers(battle: Scored, objective: Goal) -> list[int]:
    """Return the sides that gain by doing what an objective names, if only by foiling the enemy."""
    named = (i for i, side in enumerate(battle.sides) if objective.side in (None, side.name))
    return sorted(1 - side if objective.prevent else side for side in named)


def pursuits(battle: Scored) -> Iterator[Pursuit]:
    """Yield each objective with each side that is after it."""
    for number, goal in enumerate(battle.objectives):
        yield from (Pursuit(number, goal, side) for side in scorers(battle, goal))


def expiring(battle: Scored) -> tuple[int, ...]:
    """Return the objectives whose last turn this is, though the battle has more."""
    ending = (n for n, goal in enumerate(battle.objectives) if goal.until_turn == battle.turn)
    return tuple(ending) if battle.turn < battle.turns else ()


def announced(won: Award, name: str, *, over: bool) -> Iterator[str]:
    """Yield what is said when a side wins an award."""
    if won.points or not won.wins:
        yield f"{strong(counted(won.points, 'point'))} to {name} for {won.why}."
    if won.wins == "at-the-end" and not over:
        yield f"{name} is set to {strong('win at the end')}, for {won.why}."


def itemised(name: str, items: dict[str, int]) -> str:
    """Return a side's points in one line, with what each is for."""
    score = f"{strong(name)}: {counted(sum(items.values()), 'point')}"
    working = "; ".join(f"{why}: {points}" for why, points in items.items())
    return f"{score} ({working})." if working else f"{score}."


@dataclass(frozen=True)
class Scorer(Generic[B]):
    """Keeps the score of one system's battles."""

    #: Returns how many times over a side meets an objective, as things stand.
    count: Callable[[B, Any, int], int]

    def dates(self, battle: B, pursuit: Pursuit) -> list[int]:
        """Return the turn on which each thing that counts for an objective was done."""
        goal, noted = pursuit.goal, battle.dates.get(pursuit.key, [])
        if isinstance(goal, Reach) and (noted or not goal.stage(battle.turn)):
            return noted
        count = self.count(battle, goal, pursuit.side)
        return (noted + [battle.turn] * count)[:count]

    def diary(self, battle: B) -> dict[str, list[int]]:
        """Return the dates to be kept: those of everything that is not judged afresh."""
        kept = (p for p in pursuits(battle) if not isinstance(p.goal, Judged))
        return {pursuit.key: turns for pursuit in kept if (turns := self.dates(battle, pursuit))}

    def milestones(self, battle: B) -> Iterator[Award]:
        """Yield the points for what has been reached, finished or met since the dates were kept."""
        for pursuit in pursuits(battle):
            if pursuit.goal.milestone and not pursuit.goal.prevent:
                new = self.dates(battle, pursuit)[len(battle.dates.get(pursuit.key, ())) :]
                for award in _earned(pursuit, new):
                    if not (isinstance(pursuit.goal, Reach) and award in battle.awards):
                        yield award

    def judgement(self, battle: B, *, final: bool) -> Iterator[Award]:
        """Yield the points for how things stand as a turn ends, or the battle."""
        for pursuit in pursuits(battle):
            number, goal, side = pursuit
            if isinstance(goal, Judged) and not goal.once:
                due = not final
            else:
                due = number not in battle.judged if final else number in expiring(battle)
            stage = goal.stage(battle.turn)
            if due and stage and goal.prevent:
                done = sum(bool(goal.stage(turn)) for turn in self.dates(battle, pursuit))
                if done < (_needs(goal) or 1):
                    why = aims.denied(goal) + aims.during(stage)
                    yield Award(side=1 - side, points=stage.points, why=why, wins=goal.wins)
            elif due and isinstance(goal, Judged):
                yield from _earned(pursuit, self.dates(battle, pursuit))

    def ledger(self, battle: B, side: int) -> dict[str, int]:
        """Return a side's points by what they are for."""
        points: dict[str, int] = {}
        for award in self._all_awards(battle):
            if award.side == side and (award.points or not award.wins):
                points[award.why] = points.get(award.why, 0) + award.points
        return points

    def clincher(self, battle: B, when: Sudden) -> Award | None:
        """Return what wins the battle outright. If both sides have such a thing, neither counts."""
        if not any(goal.wins == when for goal in battle.objectives):
            return None
        found = [award for award in self._all_awards(battle) if award.wins == when]
        return found[0] if len({award.side for award in found}) == 1 else None

    def _all_awards(self, battle: B) -> Iterator[Award]:
        yield from battle.awards
        for pursuit in pursuits(battle):
            goal = pursuit.goal
            if not (goal.prevent or goal.milestone or isinstance(goal, Judged)):
                yield from _earned(pursuit, self.dates(battle, pursuit))


def _earned(pursuit: Pursuit, turns: Sequence[int]) -> Iterator[Award]:
    """Yield the points for things done on some turns. Each scores at one stage only."""
    _, goal, side = pursuit
    stages = list(filter(None, map(goal.stage, turns)))
    needs = _needs(goal)
    for stage, times in Counter(stages[needs - 1 : needs] if needs else stages).items():
        why = f"at least {goal.done(needs)}" if needs else goal.done(times)
        points = times * stage.points
        yield Award(side=side, points=points, why=why + aims.during(stage), wins=goal.wins)


def _needs(goal: Goal) -> int | None:
    return goal.needs if isinstance(goal, Counted) else None
