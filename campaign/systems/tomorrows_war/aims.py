"""Objectives in words, for the briefing and for the ledger."""

from campaign.systems.tomorrows_war import objectives
from campaign.systems.tomorrows_war.objectives import (
    Claim,
    Counted,
    Headcount,
    Judged,
    Objective,
    Selective,
    Stage,
)
from campaign.text import counted, inches, listed

_FATES = {
    "dead": "killed",
    "serious": "seriously wounded",
    "captured": "captured",
    "lost": "killed, seriously wounded or captured",
}
#: What each deed is done to, and what becomes of that.
_DEEDS = {
    "hot-spot": ("Hot Spot", "neutralized"),
    "dispersed": ("mob", "dispersed"),
    "swayed": ("mob", "swayed"),
    "civilian": ("civilian", "hit by the enemy"),
}
_WINS = {None: "", "at-once": "victory at once", "at-the-end": "victory at the end"}


def described(goal: Objective) -> str:
    """Return an objective as a briefing gives it."""
    if isinstance(goal, objectives.Landmark):
        return f"{goal.name} is an objective"
    if isinstance(goal, Claim):
        return _claim(goal)
    first, *later = goal.stages
    what = denied(goal) if goal.prevent else _deed(goal)
    if judged_once(goal) and not later:
        when = f" at the end of turn {goal.until_turn}" if goal.until_turn else " at the end"
    else:
        when = during(first)
    others = "".join(f", or {stage.points}{during(stage)}" for stage in later)
    text = f"{reward(goal)} for {what}{when}{others}{_terms(goal)}"
    return text[0].upper() + text[1:]


def reward(goal: Objective, times: int = 1) -> str:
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


def judged_once(goal: Objective) -> bool:
    """Return whether all that matters is how things stand on an objective's last turn."""
    if not isinstance(goal, Judged) or goal.scored == "each-turn":
        return False
    return goal.wins != "at-once" or goal.prevent or goal.until_turn is not None


def done(goal: Objective, count: int) -> str:
    """Return what a side has done so many times, as the ledger gives it."""
    match goal:
        case objectives.Hold():
            return f"holding {goal.name}"
        case objectives.Reach():
            return f"reaching {goal.name}"
        case objectives.Demolish():
            return f"destroying {goal.name}"
        case objectives.Task():
            return f"finishing the task {goal.title}"
        case objectives.Contact():
            return f"making contact with {counted(count, 'civilian')}{_among(goal)}"
        case objectives.Exit():
            who = counted(count, "unit") if goal.per == "unit" else count
            return f"{who}{_among(goal)} off the {goal.edge} edge"
        case objectives.Escort():
            return f"{count}{_among(goal)} brought to safety"
    one, many, what = _parts(goal)
    return f"{counted(count, one, many)}{_among(goal)} {what}"


def denied(goal: Objective) -> str:
    """Return what a side scores for when the enemy has failed at an objective."""
    if isinstance(goal, Counted) and (goal.needs or 1) > 1:
        return f"keeping the enemy from scoring {done(goal, goal.needs or 1)}"
    match goal:
        case objectives.Casualty():
            one = "unit with over half" if goal.per == "unit" else "one"
            return f"having no {one}{_among(goal)} {_FATES[goal.fate]}"
        case objectives.Exit():
            one = "unit" if goal.per == "unit" else "soldier"
            return f"letting no enemy {one}{_among(goal)} off the {goal.edge} edge"
        case objectives.Escort():
            return f"keeping the enemy from bringing any civilian{_among(goal)} to safety"
        case Counted():
            return f"keeping the enemy from scoring {done(goal, 1)}"
    return f"keeping the enemy from {done(goal, 1)}"


def _deed(goal: Objective) -> str:
    each_turn = isinstance(goal, Judged) and goal.scored == "each-turn"
    if isinstance(goal, Counted) and goal.needs:
        return f"{'each turn ended with ' * each_turn}at least {done(goal, goal.needs)}"
    match goal:
        case objectives.Hold():
            ending = "each turn ended " if each_turn else "ending a turn " * (not judged_once(goal))
            return f"{ending}{done(goal, 1)}"
        case objectives.Reach() | objectives.Task() | objectives.Demolish():
            return done(goal, 1)
        case objectives.Contact():
            return f"making contact with each civilian{_among(goal)}"
    one, _, what = _parts(goal)
    return (
        f"{'each' if goal.points else 'any'} {one}{_among(goal)} {what}{' each turn' * each_turn}"
    )


def _parts(goal: Objective) -> tuple[str, str, str]:
    """Return what an objective counts, one and many, and what must be true of it."""
    units = isinstance(goal, Headcount) and goal.per == "unit"
    one = "unit" if units else "soldier"
    match goal:
        case objectives.Casualty() if units:
            return "enemy unit", "", f"with over half {_FATES[goal.fate]}"
        case objectives.Casualty():
            one, many = ("figure", "") if goal.units else ("enemy", "enemies")
            return one, many, _FATES[goal.fate]
        case objectives.Knockout():
            return "enemy vehicle", "", "knocked out" + " or immobilized" * goal.immobilized
        case objectives.Feat():
            return _DEEDS[goal.deed][0], "", _DEEDS[goal.deed][1]
        case objectives.Exit():
            return one, "", f"{'that' if units else 'who'} leaves by the {goal.edge} edge"
        case objectives.Escort():
            edges = listed(["home", *goal.edges], "or")
            return "civilian", "", f"brought to the {edges} edge or an aid post"
        case objectives.Gather():
            return one, "", _near(goal)
    return one, "", "still fighting"


def _near(site: objectives.Site) -> str:
    return f"within {inches(site.within)} of {site.name}" if site.within else f"in {site.name}"


def _among(goal: Objective) -> str:
    return f" of {listed(goal.units, 'or')}" if isinstance(goal, Selective) and goal.units else ""


def _terms(goal: Objective) -> str:
    if isinstance(goal, objectives.Task):
        who, check = listed(goal.units, "or") or "a unit", ", then passes a Troop Quality Check"
        spends = f"{who} spends {counted(goal.turns, 'turn')} {_near(goal)}"
        return f": {spends} without moving or firing{check * goal.check}"
    by_units = isinstance(goal, Headcount) and goal.per == "unit" and goal.kind != "casualty"
    return " (at half strength or more)" * by_units


def _claim(goal: Claim) -> str:
    if not (goal.points or goal.wins):
        return f"{goal.name}, kept by the players: {goal.rule}"
    times = f", up to {goal.times} times" if goal.times > 1 else ""
    return f"{goal.name} ({reward(goal)}{times}, claimed and agreed after the battle): {goal.rule}"
