"""Victory Points, and the margin of victory.

An objective is scored in one of three ways. A head count is taken afresh, as wounds worsen and
prisoners are freed. A milestone is scored as it happens, and for good. The rest are judged as a
turn or the battle ends.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaign.systems.tomorrows_war import aims
from campaign.systems.tomorrows_war.aims import described as described
from campaign.systems.tomorrows_war.battle import Award, Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.house_rules import USUAL_MARGIN
from campaign.systems.tomorrows_war.objectives import (
    Contact,
    Counted,
    Demolish,
    Escort,
    Exit,
    Judged,
    Objective,
    Reach,
    Sudden,
    Task,
)
from campaign.systems.tomorrows_war.rules import tallies
from campaign.systems.tomorrows_war.rules.tallies import fates as fates
from campaign.systems.tomorrows_war.rules.tallies import holder as holder
from campaign.systems.tomorrows_war.rules.tallies import present as present
from campaign.table.terrain import Edge

#: The least difference in points for each, the greatest first. Anything less is indecisive.
MARGINS = ((15, "total"), (10, "decisive"), (USUAL_MARGIN, "marginal"))

_MILESTONES = (Reach, Task, Contact, Demolish)


class Pursuit(NamedTuple):
    """One side's attempt at one objective."""

    number: int
    goal: Objective
    side: int

    @property
    def key(self) -> str:
        return f"{self.number}.{self.side}"


def margin(difference: int, needed: int = USUAL_MARGIN) -> str | None:
    """Return the kind of victory that a difference in points is, if it is one."""
    kind = next((name for least, name in MARGINS if abs(difference) >= least), "marginal")
    return kind if abs(difference) >= needed else None


def scorers(battle: Battle, objective: Objective) -> list[int]:
    """Return the sides that gain by doing what an objective names, if only by foiling the enemy."""
    named = (i for i, side in enumerate(battle.sides) if objective.side in (None, side.name))
    return sorted(1 - side if objective.prevent else side for side in named)


def ways_off(battle: Battle, unit: Unit) -> list[Edge]:
    """Return the edges by which the objectives let a unit leave."""
    civilians = [f for f in unit.figures if f.role == "civilian" and f.side == unit.side]
    edges: list[Edge] = []
    for goal in (goal for goal in battle.objectives if unit.side in scorers(battle, goal)):
        if isinstance(goal, Exit):
            edges.append(goal.edge)
        elif isinstance(goal, Escort) and any(tallies.concerns(goal, f) for f in civilians):
            edges += goal.edges
    return edges


def pursuits(battle: Battle) -> Iterator[Pursuit]:
    """Yield each objective with each side that is after it."""
    for number, goal in enumerate(battle.objectives):
        yield from (Pursuit(number, goal, side) for side in scorers(battle, goal))


def dates(battle: Battle, pursuit: Pursuit) -> list[int]:
    """Return the turn on which each thing that counts for an objective was done."""
    goal, noted = pursuit.goal, battle.dates.get(pursuit.key, [])
    if isinstance(goal, Reach) and (noted or not goal.stage(battle.turn)):
        return noted
    count = tallies.count(battle, goal, pursuit.side)
    return (noted + [battle.turn] * count)[:count]


def diary(battle: Battle) -> dict[str, list[int]]:
    """Return the dates to be kept: those of everything that is not judged afresh."""
    kept = (p for p in pursuits(battle) if not isinstance(p.goal, Judged))
    return {pursuit.key: turns for pursuit in kept if (turns := dates(battle, pursuit))}


def milestones(battle: Battle) -> Iterator[Award]:
    """Yield the points for what has been reached, finished or met since the dates were kept."""
    for pursuit in pursuits(battle):
        if isinstance(pursuit.goal, _MILESTONES) and not pursuit.goal.prevent:
            new = dates(battle, pursuit)[len(battle.dates.get(pursuit.key, ())) :]
            for award in _earned(pursuit, new):
                if not (isinstance(pursuit.goal, Reach) and award in battle.awards):
                    yield award


def expiring(battle: Battle) -> tuple[int, ...]:
    """Return the objectives whose last turn this is, though the battle has more."""
    ending = (n for n, goal in enumerate(battle.objectives) if goal.until_turn == battle.turn)
    return tuple(ending) if battle.turn < battle.turns else ()


def judgement(battle: Battle, *, final: bool) -> Iterator[Award]:
    """Yield the points for how things stand as a turn ends, or the battle."""
    for pursuit in pursuits(battle):
        number, goal, side = pursuit
        if isinstance(goal, Judged) and not aims.judged_once(goal):
            due = not final
        else:
            due = number not in battle.judged if final else number in expiring(battle)
        stage = goal.stage(battle.turn)
        if due and stage and goal.prevent:
            if sum(bool(goal.stage(turn)) for turn in dates(battle, pursuit)) < (_needs(goal) or 1):
                why = aims.denied(goal) + aims.during(stage)
                yield Award(side=1 - side, points=stage.points, why=why, wins=goal.wins)
        elif due and isinstance(goal, Judged):
            yield from _earned(pursuit, dates(battle, pursuit))


def ledger(battle: Battle, side: int) -> dict[str, int]:
    """Return a side's points by what they are for."""
    points: dict[str, int] = {}
    for award in _all_awards(battle):
        if award.side == side and (award.points or not award.wins):
            points[award.why] = points.get(award.why, 0) + award.points
    return points


def clincher(battle: Battle, when: Sudden) -> Award | None:
    """Return what wins the battle outright. If both sides have such a thing, neither counts."""
    if not any(goal.wins == when for goal in battle.objectives):
        return None
    found = [award for award in _all_awards(battle) if award.wins == when]
    return found[0] if len({award.side for award in found}) == 1 else None


def _all_awards(battle: Battle) -> Iterator[Award]:
    yield from battle.awards
    for pursuit in pursuits(battle):
        if not (pursuit.goal.prevent or isinstance(pursuit.goal, (Judged, *_MILESTONES))):
            yield from _earned(pursuit, dates(battle, pursuit))


def _earned(pursuit: Pursuit, turns: Sequence[int]) -> Iterator[Award]:
    """Yield the points for things done on some turns. Each scores at one stage only."""
    _, goal, side = pursuit
    stages = list(filter(None, map(goal.stage, turns)))
    needs = _needs(goal)
    for stage, times in Counter(stages[needs - 1 : needs] if needs else stages).items():
        why = f"at least {aims.done(goal, needs)}" if needs else aims.done(goal, times)
        points = times * stage.points
        yield Award(side=side, points=points, why=why + aims.during(stage), wins=goal.wins)


def _needs(goal: Objective) -> int | None:
    return goal.needs if isinstance(goal, Counted) else None
