"""Asking how infantry get out of their carriers, and into them."""

from collections.abc import Callable
from functools import partial

from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.dirtside.menus import moves, shots
from campaign.systems.dirtside.menus.sketch import Sketch
from campaign.systems.dirtside.rules import marching, transport
from campaign.systems.dirtside.rules.marching import Legs
from campaign.systems.dirtside.rules.movement import Drive
from campaign.systems.dirtside.steps import air, drills
from campaign.systems.dirtside.steps.drills import Load, Unload
from campaign.text import counted

_HALF = 0.5


def _bar(why: Callable[[Sketch], str], sketch: Sketch) -> Refused | None:
    cause = why(sketch)
    return Refused(f"{sketch.unit.label} {cause}.", "Choose another way.") if cause else None


def _not_here(sketch: Sketch) -> str:
    able = transport.alighting(sketch.view, sketch.unit, 1)
    return "" if able else "cannot put troops down where it is"


def _not_after(sketch: Sketch) -> str:
    return (
        "is flying high"
        if sketch.unit.altitude == "high"
        else moves.cannot_move(sketch.branch(_HALF))
    )


def _not_before(sketch: Sketch) -> str:
    after = sketch.branch(_HALF)
    drills.unload(after.view, after.unit, 1)
    return _not_here(sketch) or moves.cannot_move(after)


def _not_landing(sketch: Sketch) -> str:
    if sketch.unit.altitude != "low":
        return "is not a VTOL flying low"
    landed = sketch.branch()
    air.climb(landed.unit, "landed")
    return _not_here(landed)


_UNLOADING = {
    "after": ("Move, then get out", "Half a move", _not_after),
    "here": ("Get out here", "", _not_here),
    "land": ("Land and get out", "", _not_landing),
    "before": ("Get out, then move", "Half a move", _not_before),
}


def cannot_unload(sketch: Sketch) -> str:
    """Return why a unit's passengers cannot get out, if they cannot."""
    if not sketch.unit.riders:
        return "has no troops aboard"
    return _not_here(sketch) if all(why(sketch) for _, _, why in _UNLOADING.values()) else ""


def ask_unload(form: Form, sketch: Sketch) -> None:
    """Ask when a unit's passengers get out, and what it does with the rest of its activation."""
    options = [
        Option(key, label, key, note, barred=partial(_bar, why, sketch.branch()))
        for key, (label, note, why) in _UNLOADING.items()
    ]
    when = form.one(Question("when", "Unload", "When do the troops get out?"), options)
    if when == "land":
        moves.change_mode(form, sketch, "landed")
    halves = 2 if when == "here" and sketch.unit.altitude == "low" else 1
    sketch.share -= _HALF * halves
    firing = when != "after" or _ask_move(form, sketch)
    sketch.steps.append(Unload(unit=sketch.unit.id, halves=halves))
    teams = drills.unload(sketch.view, sketch.unit, halves)
    said = f"It puts down {counted(len(teams), 'team')}."
    form.say(f"{sketch.unit.label} unloads. {said if teams else 'No one can get out there.'}")
    if when == "before":
        firing = _ask_move(form, sketch)
    elif when == "here":
        moves.ask_hover(form, sketch)
    _finish(form, sketch, firing=firing)


def _ask_move(form: Form, sketch: Sketch) -> bool:
    """Ask for the other half of a move, and return whether the unit is still ready to fire."""
    options = [
        Option("combat", "Ready to fire", True),
        Option("travel", "Travel mode", False, "Twice as fast on Easy going, but no fire"),
    ]
    firing = form.one(Question("pace", "Pace", "How does it move?", preset=True), options)
    moves.ask_move(form, sketch, firing=firing)
    return firing


def _finish(form: Form, sketch: Sketch, *, firing: bool) -> None:
    moves.ask_facing(form, sketch)
    if firing and not shots.cannot_fire(sketch, now=False):
        sketch.steps += filter(None, [shots.ask_fire(form, sketch, optional=True)])


def _lands_by_them(sketch: Sketch) -> bool:
    """Return whether a unit's VTOLs are low enough, and near enough, to land for its troops."""
    landed = sketch.branch()
    if low := landed.unit.altitude == "low":
        air.climb(landed.unit, "landed")
    return low and bool(transport.seating(landed.unit))


def _pick_up(sketch: Sketch) -> tuple[Drive, Legs] | None:
    """Return the half move that brings a unit's carriers to its troops, if there is one."""
    troops = sketch.unit.troops
    drive = moves.drive_of(sketch.branch(_HALF), "vehicles", None, travelling=False)
    if not (troops and drive.limit and (way := drive.toward(troops.at))):
        return None
    legs = marching.march(drive, way)
    return (drive, legs) if transport.seating(marching.arrived(drive, legs)) else None


def cannot_load(sketch: Sketch) -> str:
    """Return why a unit's troops cannot get aboard, if they cannot."""
    unit = sketch.unit
    if not (unit.on_foot and any(transport.free_seats(unit, v) for v in unit.vehicles)):
        return "has no troops on foot with seats to go to"
    near = transport.seating(unit) or _lands_by_them(sketch) or _pick_up(sketch)
    return "" if near else "has no carrier on the ground within half a move of its troops"


def _not_away(sketch: Sketch) -> str:
    after = sketch.branch(_HALF)
    drills.load(after.unit)
    return moves.cannot_move(after)


def ask_load(form: Form, sketch: Sketch) -> None:
    """Ask whether a unit drives off once its troops are in, unless it must first go to them."""
    away = False
    if _lands_by_them(sketch):
        moves.change_mode(form, sketch, "landed")
    elif not transport.seating(sketch.unit) and (found := _pick_up(sketch)):
        moves.go(form, sketch, *found)
        sketch.share -= _HALF
    else:
        bar = partial(_bar, _not_away, sketch.branch())
        options = [
            Option("before", "Get in, then move", True, "Half a move", barred=bar),
            Option("here", "Get in here", False),
        ]
        away = form.one(Question("when", "Load", "Does it move off?", "here"), options)
    sketch.steps.append(Load(unit=sketch.unit.id))
    sketch.share -= _HALF
    form.say(f"{sketch.unit.label} takes {counted(drills.load(sketch.unit), 'team')} aboard.")
    if not away:
        moves.ask_hover(form, sketch)
    _finish(form, sketch, firing=not away or _ask_move(form, sketch))
