"""The checks that some units must pass before they can do what others simply do."""

import shapely

from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import gunnery, sight, speed, structures
from campaign.systems.tomorrows_war.rules.checks import quality_check
from campaign.table.paths import Path
from campaign.table.terrain import Kind
from campaign.text import inches, strong

#: A leader this near, and in sight, keeps a unit of Poor Initiative moving.
_PRODDED = 8.0
#: A gigantic vehicle may stick on ground of these kinds, or this near a building.
_SOFT: tuple[Kind, ...] = ("stream", "ford", "river")
_BUILT_UP = 1.0


def passes(play: Play, unit: Unit, does: str, fails: str, kind: str = "check") -> bool:
    """Roll a Troop Quality Check for whoever may know of the unit, and say how it went."""
    to = views.audience(play.state, unit)
    roll = quality_check(unit, play.dice(to))
    text = f"{unit.label} {does if roll.passed else fails}: {roll}."
    play.tell(kind, text, brief="" if roll.passed else text, to=to, passed=roll.passed)
    return roll.passed


def manages(play: Play, unit: Unit, verb: str) -> bool:
    """Return whether a vehicle's crew gets something done. At half strength, it must check."""
    checked, unit.turn.manned = unit.turn.manned, False
    if checked or not gunnery.short_handed(unit):
        return True
    return passes(play, unit, f"has hands enough to {verb}", f"is too short-handed to {verb}")


def manages_to_fire(play: Play, unit: Unit) -> bool:
    """Return whether a unit fires. With a Restricted Arc, later reactions need a check."""
    if not manages(play, unit, "fire"):
        return False
    if "slewed" in unit.marks:
        return passes(play, unit, "gets its gun round", "cannot get its gun round")
    if unit.turn.reacted and marks.has(unit, "restricted-arc"):
        marks.add(unit, "slewed")
    return True


def manages_to_move(play: Play, unit: Unit, path: Path) -> bool:
    """Return whether a unit gets going at all."""
    battle = play.state
    idle = marks.has(unit, "poor-initiative") and not _prodded(battle, unit)
    if idle and not passes(play, unit, "moves of its own accord", "will not move without a leader"):
        return False
    may_stick = _may_stick(battle, unit, path)
    if may_stick and not passes(play, unit, "finds firm ground", strong("bogs down")):
        marks.add(unit, "bogged")
        return False
    return manages(play, unit, "move")


def manages_to_run(play: Play, unit: Unit) -> bool:
    """Return whether a unit makes a Rapid move, in spite of its casualties and of the gravity."""
    if unit.hull or unit.robotic:
        return True
    held = f"is held to {inches(speed.speeds(unit).tactical)} by"
    horsed = marks.has(unit, "cavalry") and marks.has(unit, "riding")
    burdens = {
        "its casualties": unit.casualties
        and play.state.house_rules.casualty_penalty
        and not horsed,
        "the gravity": marks.has(unit, "odd-gravity"),
    }
    return all(
        passes(play, unit, f"runs in spite of {what}", f"{held} {what}", "pace")
        for what, tells in burdens.items()
        if tells
    )


def link_holds(play: Play, unit: Unit) -> bool:
    """Return whether a unit can use its Grid, which takes a check in a solar storm."""
    return not marks.has(unit, "flares") or passes(play, unit, "holds its link", "loses its link")


def finds(play: Play, firer: Unit, target: Unit) -> bool:
    """Return whether a unit can make out its target, which if Elusive must be beaten in a check."""
    if not marks.has(target, "elusive"):
        return True
    looks, hides = quality_check(firer, play.dice()), quality_check(target, play.dice())
    found = looks.beats(hides)
    who = firer.label if views.audience(play.state, firer) == "all" else "Someone"
    result = "makes out" if found else strong("cannot make out")
    text = f"{who} {result} {target.label}, {looks} to {hides}."
    play.tell("elusive", text, brief="" if found else text, passed=found)
    return found


def _prodded(battle: Battle, unit: Unit) -> bool:
    leaders = (friend for friend in battle.fighting(unit.side) if friend.leader)
    near = (
        f for f in leaders if f.id == unit.id or (unit.range_to(f) <= _PRODDED and not f.hidden)
    )
    return any(sight.sees(battle.ground, unit, friend) for friend in near)


def _may_stick(battle: Battle, unit: Unit, path: Path) -> bool:
    if not (unit.hull and unit.hull.size == "gigantic") or speed.gait(unit) not in (
        "wheels",
        "legs",
    ):
        return False
    line, features = shapely.LineString(path), battle.table.features
    wading = line - shapely.union_all([f.shape for f in features if f.kind == "bridge"])
    buildings = (f.shape for f in features if f.kind in structures.BUILDINGS)
    return any(wading.intersects(f.shape) for f in features if f.kind in _SOFT) or any(
        line.distance(shape) <= unit.radius + _BUILT_UP for shape in buildings
    )
