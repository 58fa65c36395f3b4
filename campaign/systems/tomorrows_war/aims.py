"""This system's objectives in words."""

from campaign.kit import aims
from campaign.systems.tomorrows_war.objectives import Claim, Landmark, Objective


def described(goal: Objective) -> str:
    """Return an objective as a briefing gives it."""
    if isinstance(goal, Landmark):
        return f"{goal.name} is an objective"
    return _claim(goal) if isinstance(goal, Claim) else aims.described(goal)


def _claim(goal: Claim) -> str:
    if not (goal.points or goal.wins):
        return f"{goal.name}, kept by the players: {goal.rule}"
    times = f", up to {goal.times} times" if goal.times > 1 else ""
    worth = aims.reward(goal)
    return f"{goal.name} ({worth}{times}, claimed and agreed after the battle): {goal.rule}"
