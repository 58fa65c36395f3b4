"""Objectives in words, for the briefing and for the ledger."""

from campaign.kit.objectives import Counted, Goal, Judged, Stage
from campaign.text import counted, listed

_WINS = {None: "", "at-once": "victory at once", "at-the-end": "victory at the end"}


def described(goal: Goal) -> str:
    """Return an objective as a briefing gives it."""
    first, *later = goal.stages
    what = denied(goal) if goal.prevent else _wanted(goal)
    if isinstance(goal, Judged) and goal.once and not later:
        when = f" at the end of turn {goal.until_turn}" if goal.until_turn else " at the end"
    else:
        when = during(first)
    others = "".join(f", or {stage.points}{during(stage)}" for stage in later)
    text = f"{reward(goal)} for {what}{when}{others}{goal.terms}"
    return text[0].upper() + text[1:]


def reward(goal: Goal, times: int = 1) -> str:
    """Return "5 points", "victory at once" or both."""
    points = counted(goal.points * times, "point") if goal.points or not goal.wins else ""
    return listed(filter(None, [points, _WINS[goal.wins]]))


def during(stage: Stage) -> str:
    """Return " by the end of turn 5", or nothing if any turn will do."""
    if stage.last is None:
        return f" from turn {stage.first}" if stage.first > 1 else ""
    if stage.first == stage.last:
        return f" in turn {stage.last}"
    if stage.first == 1:
        return f" by the end of turn {stage.last}"
    return f" in turns {stage.first} to {stage.last}"


def denied(goal: Goal) -> str:
    """Return what a side scores for when the enemy has failed at an objective."""
    if isinstance(goal, Counted) and goal.needs and goal.needs > 1:
        return f"keeping the enemy from scoring {goal.done(goal.needs)}"
    return goal.denied()


def _wanted(goal: Goal) -> str:
    if isinstance(goal, Counted) and goal.needs:
        each_turn = isinstance(goal, Judged) and goal.scored == "each-turn"
        return f"{'each turn ended with ' * each_turn}at least {goal.done(goal.needs)}"
    return goal.wanted()
