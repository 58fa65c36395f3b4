"""Phrases that reports and menus share."""

from collections.abc import Sequence

from campaign.referee.scene import Arrow
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.orders import Action, Reaction, Volley
from campaign.systems.tomorrows_war.rules.movement import TACTICAL, is_rapid
from campaign.table import paths, places
from campaign.table.paths import Path
from campaign.text import inches, listed


def named(figures: Sequence[Figure]) -> str:
    """Return "Okafor and Reyes"."""
    return listed(figure.name for figure in figures)


def are(figures: Sequence[Figure]) -> str:
    """Return "Okafor is" or "Okafor and Reyes are"."""
    return f"{named(figures)} {'is' if len(figures) == 1 else 'are'}"


def labels(battle: Battle, unit_ids: Sequence[str]) -> str:
    """Return "11 Guard and 12 Patrol"."""
    return listed(battle.unit(unit_id).label for unit_id in unit_ids)


def distance(path: Path) -> str:
    """Return a move's length. A run is never rounded down to what would be a Tactical move."""
    return inches(max(paths.length(path), TACTICAL + 0.1) if is_rapid(path) else paths.length(path))


def moves(battle: Battle, path: Path) -> str:
    """Return `runs 9" to Long Wall (M14)`."""
    verb = "runs" if is_rapid(path) else "moves"
    return f"{verb} {distance(path)} to {places.describe(battle.table, path[-1])}"


def fires(battle: Battle, volley: Volley) -> str:
    """Return "fires at 11 Guard"."""
    if len(volley.aims) > 1:
        return f"splits its fire between {labels(battle, volley.targets)}"
    verb = "lays suppressing fire on" if volley.suppress else "fires at"
    return f"{verb} {labels(battle, volley.targets)}"


def action(battle: Battle, declared: Action) -> str:
    """Return a whole activation as it is declared."""
    label = battle.unit(declared.unit).label
    if declared.charges:
        gap = distance(declared.path)
        return f"{label} charges {labels(battle, [declared.charges])} ({gap})."
    parts = [moves(battle, declared.path)] if len(declared.path) > 1 else []
    if declared.volley:
        scoots = " with Shoot and Scoot" * (declared.fires_first and is_rapid(declared.path))
        parts.insert(0 if declared.fires_first else 1, fires(battle, declared.volley) + scoots)
    if declared.meets:
        parts.append(meeting(battle.unit(declared.unit), battle.unit(declared.meets)))
    if sway := declared.sways:
        where = sway.path and places.describe(battle.table, sway.path[-1])
        parts.append(f"tries to {f'steer {sway.mob} to {where}' if where else f'arm {sway.mob}'}")
    if declared.leaves:
        parts.append(f"leaves by the {declared.leaves} edge")
    return f"{label} {', then '.join(parts) or 'halts'}."


def meeting(unit: Unit, other: Unit) -> str:
    """Return what a unit does on reaching another."""
    hostile = other.side != unit.side and not other.unaligned
    verb = "captures" if hostile else "joins" if other.fighters else "collects"
    return f"{verb} {other.label}"


def reaction(battle: Battle, declared: Reaction) -> str:
    """Return a reaction as it is declared."""
    label = battle.unit(declared.unit).label
    if declared.kind == "move":
        return f"{label} reacts: it {moves(battle, declared.path)}."
    how = {"fire": "with fire", "suppress": "with suppressing fire", "charge": "with a charge"}
    return f"{label} reacts {how[declared.kind]}."


def plan(unit: Unit, path: Path) -> list[Arrow]:
    """Return the arrow for a move that has not been made yet."""
    return [Arrow(kind="plan", side=unit.side, points=path)] if len(path) > 1 else []


def trail(unit: Unit, path: Path) -> list[Arrow]:
    """Return the arrow for a move that has been made."""
    return [Arrow(kind="move", side=unit.side, points=path)] if len(path) > 1 else []
