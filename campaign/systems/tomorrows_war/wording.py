"""Phrases that reports and menus share."""

from collections.abc import Sequence

from campaign.referee.scene import Arrow
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.orders import Action, Reaction, Volley
from campaign.systems.tomorrows_war.rules import speed
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.systems.tomorrows_war.support import Support
from campaign.table import paths, places
from campaign.table.paths import Path
from campaign.text import inches, listed

_MANNERS = {"jumping": "jumps", "skimming": "skims"} | dict.fromkeys(
    ("flying", "small-drone", "tiny-drone"), "flies"
)


def named(figures: Sequence[Figure]) -> str:
    """Return "Okafor and Reyes"."""
    return listed(figure.name for figure in figures)


def among(unit: Unit, figure: Figure) -> str:
    """Return a figure's name, which says so if he is a unit's prisoner."""
    return f"its prisoner {figure.name}" if figure.side != unit.side else figure.name


def are(figures: Sequence[Figure], unit: Unit | None = None) -> str:
    """Return "Okafor is" or "Okafor and Reyes are". Given their unit, prisoners are called so."""
    who = listed(among(unit, figure) for figure in figures) if unit else named(figures)
    return f"{who} {'is' if len(figures) == 1 else 'are'}"


def labels(battle: Battle, unit_ids: Sequence[str]) -> str:
    """Return "11 Guard and 12 Patrol"."""
    return listed(battle.unit(unit_id).label for unit_id in unit_ids)


def distance(unit: Unit, path: Path) -> str:
    """Return a move's length. A run is never rounded down to what would be a Tactical move."""
    least = speed.speeds(unit).tactical + 0.1 if speed.is_rapid(unit, path) else 0
    return inches(max(paths.length(path), least))


def moves(battle: Battle, unit: Unit, path: Path) -> str:
    """Return `runs 9" to Long Wall (M14)`."""
    usual = ("drives", "races") if unit.vehicle else ("moves", "runs")
    verb = next(
        (v for mark, v in _MANNERS.items() if mark in unit.marks), usual[speed.is_rapid(unit, path)]
    )
    return f"{verb} {distance(unit, path)} to {places.describe(battle.table, path[-1])}"


def victim(battle: Battle, part: Shot) -> str:
    """Return what an attack is made on: a unit, or just the part of it that is in the open."""
    unit = battle.unit(part.target.id)
    if unit.hull and not part.at_hull:
        return f"the {'commander' if unit.vehicle else 'crew'} of {unit.label}"
    return unit.label


def fires(battle: Battle, volley: Volley) -> str:
    """Return "fires at 11 Guard"."""
    if len(volley.aims) > 1:
        return f"splits its fire between {labels(battle, volley.targets)}"
    verb = "lays suppressing fire on" if volley.suppress else "fires at"
    return f"{verb} {labels(battle, volley.targets)}"


def blast(support: Support) -> str:
    """Return `AP:6/AT:2(M), 6" radius`."""
    blast = support.blast
    piercing = f"/AT:{blast.at}({blast.gun[0].upper()})" if blast.at else ""
    spread = "strafing" if support.mission == "strafe" else f"{inches(blast.radius)} radius"
    return f"AP:{blast.ap}{piercing}, {spread}"


def action(battle: Battle, declared: Action) -> str:
    """Return a whole activation as it is declared."""
    unit = speed.going(battle.unit(declared.unit), *declared.wears)
    label = unit.label
    if declared.charges:
        gap = distance(unit, declared.path) if len(declared.path) > 1 else "in contact"
        return f"{label} charges {labels(battle, [declared.charges])} ({gap})."
    parts = [moves(battle, unit, declared.path)] if len(declared.path) > 1 else []
    parts += ["pops up"] * ("popped-up" in declared.wears)
    if declared.volley:
        scoots = " with Shoot and Scoot" * (
            declared.fires_first and speed.is_rapid(unit, declared.path) and not unit.robotic
        )
        parts.insert(0 if declared.fires_first else 1, fires(battle, declared.volley) + scoots)
    if declared.meets:
        parts.append(meeting(battle.unit(declared.unit), battle.unit(declared.meets)))
    if sway := declared.sways:
        where = sway.path and places.describe(battle.table, sway.path[-1])
        parts.append(f"tries to {f'steer {sway.mob} to {where}' if where else f'arm {sway.mob}'}")
    if declared.does:
        parts.append(declared.does.told)
    if declared.leaves:
        parts.append(f"leaves by the {declared.leaves} edge")
    return f"{label} {', then '.join(parts) or 'halts'}."


def declaration(battle: Battle, declared: Action) -> str:
    """Return an activation as it is announced. Of a plain shot, the fire itself is told later."""
    volley = declared.volley
    if volley and volley == Volley.at(volley.targets[0]) and len(declared.path) == 1:
        firer, target = battle.unit(declared.unit), battle.unit(volley.targets[0])
        if not (declared.wears or declared.errand):
            return f"{firer.label} takes aim at {target.label}."
    return action(battle, declared)


def meeting(unit: Unit, other: Unit) -> str:
    """Return what a unit does on reaching another."""
    hostile = other.side != unit.side and not other.unaligned
    verb = "captures" if hostile else "joins" if other.fighters else "collects"
    return f"{verb} {other.label}"


def reaction(battle: Battle, declared: Reaction) -> str:
    """Return a reaction as it is declared."""
    label = battle.unit(declared.unit).label
    if declared.kind == "move":
        return f"{label} reacts: it {moves(battle, battle.unit(declared.unit), declared.path)}."
    how = {"fire": "with fire", "suppress": "with suppressing fire", "charge": "with a charge"}
    return f"{label} reacts {how[declared.kind]}."


def plan(unit: Unit, path: Path) -> list[Arrow]:
    """Return the arrow for a move that has not been made yet."""
    return [Arrow(kind="plan", side=unit.side, points=path)] if len(path) > 1 else []


def trail(unit: Unit, path: Path) -> list[Arrow]:
    """Return the arrow for a move that has been made."""
    return [Arrow(kind="move", side=unit.side, points=path)] if len(path) > 1 else []
