"""Asking how a unit moves. One place serves for all of it, and the rest is preset."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from campaign.kit import placing
from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.dirtside.elements import ALTITUDES, TROOPS, Altitude
from campaign.systems.dirtside.formation import Shape
from campaign.systems.dirtside.menus.places import Places, own_way
from campaign.systems.dirtside.menus.sketch import Sketch
from campaign.systems.dirtside.rules import marching, movement
from campaign.systems.dirtside.rules.marching import Legs
from campaign.systems.dirtside.rules.movement import Drive
from campaign.systems.dirtside.steps import air, drills
from campaign.systems.dirtside.steps.air import Climb
from campaign.systems.dirtside.steps.drills import AHEAD, ENEMY, Sensors, Turn
from campaign.systems.dirtside.steps.moving import Move
from campaign.table import grid, paths, places
from campaign.table.paths import Path
from campaign.text import inches

Who = Literal["all", "troops", "vehicles"]

_WHO: dict[Who, str] = {"all": "All together", "troops": "The troops", "vehicles": "The vehicles"}
_MODES: dict[Altitude, str] = {"landed": "Landed", "low": "Low", "high": "High"}
_EACH = "each"
_FORMATIONS: list[Option[Shape | None]] = [
    Option("keep", "As it is", "keep", "Closing ranks, and sharing cover"),
    Option("line", "Line abreast", "line"),
    Option("column", "Column", "column", "For a road or a bridge"),
]


def drive_of(sketch: Sketch, who: Who, mode: Altitude | None, travelling: bool) -> Drive:
    """Return the moves of some of a unit. A VTOL that changes its mode has half as far to go."""
    unit, share = sketch.unit, sketch.share
    if mode and mode != unit.altitude:
        unit, share = unit.copied(), share - air.halves(unit, mode) / 2
        if mode != "landed":
            air.climb(unit, mode)
    stands = [s for s in movement.mobile(unit) if who in ("all", _who(s.key))]
    view = sketch.battle.with_unit(unit)
    return Drive(
        view, unit, max(0, share), travelling=travelling, stands=stands, onward=sketch.onward
    )


def _who(key: str) -> Who:
    return "troops" if key == TROOPS else "vehicles"


def _parties(sketch: Sketch) -> list[Who]:
    unit = sketch.unit
    if not (unit.on_foot and any(vehicle.factor for vehicle in unit.vehicles)):
        return ["all"]
    return ["troops", "vehicles"] if unit.altitude else list(_WHO)


def _modes(sketch: Sketch, who: Who) -> list[Altitude | None]:
    now = sketch.unit.altitude
    if now is None or who == "troops":
        return [None]
    if now == "landed":
        return ["low"]
    return [now, *(mode for mode in ALTITUDES if air.halves(sketch.unit, mode) == 1)]


def _stuck(
    sketch: Sketch, who: Who, modes: list[Altitude | None], travelling: bool
) -> Refused | None:
    drives = (drive_of(sketch, who, mode, travelling) for mode in modes)
    if any(drive.limit and drive.can_move for drive in drives):
        return None
    absent = who != "all" and who not in (_who(stand.key) for stand in movement.mobile(sketch.unit))
    why = f"has no {who} that can move" if absent else "has nowhere to go like that"
    return Refused(f"{sketch.unit.label} {why}.", "Choose something else.")


def cannot_move(sketch: Sketch, *, travelling: bool = False) -> str:
    """Return why a unit cannot move, if it cannot."""
    if not any(stand.lead.factor for stand in sketch.unit.stands):
        return "is immobilised"
    stuck = all(_stuck(sketch, who, _modes(sketch, who), travelling) for who in _parties(sketch))
    return "has nowhere that it can go" * stuck


def _ask_who(form: Form, sketch: Sketch, *, travelling: bool) -> Who:
    """An order may name a part of the unit that is now all of it, or is gone."""
    parties = _parties(sketch)
    whole = len(parties) == 1
    parties += [who for who in _WHO if whole and who == form.given("who") != "all"]
    if whole and not form.given("who"):
        return "all"
    options = [
        Option(
            who,
            _WHO[who],
            who,
            barred=partial(_stuck, sketch, who, _modes(sketch, who), travelling),
        )
        for who in parties
    ]
    return form.one(Question("who", "Who", "Who moves?", preset=whole), options)


def ask_move(form: Form, sketch: Sketch, *, firing: bool) -> dict[str, float]:
    """Ask for a move, and return the movement factors that each element will use."""
    before, travelling = sketch.branch(), not firing
    who = _ask_who(form, before, travelling=travelling)
    mode = _ask_mode(form, before, who, travelling=travelling)
    drive = form.once(drive_of, before, who, mode, travelling)
    path = Places(drive, firing=firing).ask(form)
    legs = _ask_formation(form, drive, path, steady=firing)
    way = legs[drive.guide.key]
    together = all(paths.length(leg) >= paths.length(way) / 2 for leg in legs.values())
    evading = travelling and together and drive.can_evade(way) and _ask_evading(form)
    changes = mode is not None and mode != sketch.unit.altitude
    if mode and changes and mode != "landed":
        change_mode(form, sketch, mode)
    go(form, sketch, drive, legs, evading=evading, verb="evades" if evading else "moves")
    if mode and changes and mode == "landed":
        change_mode(form, sketch, mode)
    used = {element.id: element.used for element in before.unit.elements}
    return {element.id: element.used - used[element.id] for element in sketch.unit.elements}


def go(
    form: Form,
    sketch: Sketch,
    drive: Drive,
    legs: Legs,
    *,
    verb: str = "moves",
    evading: bool = False,
    willing: bool = False,
) -> None:
    """Add a move to an order, and say it."""
    unit, way = sketch.unit, legs[drive.guide.key]
    keys = {"travelling": drive.travelling, "evading": evading, "willing": willing}
    sketch.steps.append(Move(unit=unit.id, legs=legs, verb=verb).model_copy(update=keys))
    sketch.unit = marching.arrived(drive, legs)
    where = places.describe(drive.battle.table, way[-1])
    doing = f"{verb} {inches(paths.length(way))} to" if len(way) > 1 else "closes up at"
    warning = " It will be Disorganised." * sketch.unit.disorganised
    form.say(f"{unit.label} {doing} {where}.{warning}", *placing.trail(unit, way, planned=True))


def change_mode(form: Form, sketch: Sketch, mode: Altitude, *, forced: bool = False) -> None:
    """Add a change of height to an order."""
    sketch.steps.append(Climb(unit=sketch.unit.id, altitude=mode, forced=forced))
    sketch.share -= air.halves(sketch.unit, mode) / 2
    air.climb(sketch.unit, mode)
    form.say(f"{sketch.unit.label} {air.CLIMBS[mode]}.")


def ask_hover(form: Form, sketch: Sketch) -> None:
    """Ask for the mode of VTOLs that stay where they are."""
    if now := sketch.unit.altitude:
        paid = (mode for mode in _MODES if air.halves(sketch.unit, mode) / 2 <= sketch.share)
        options = [Option(mode, _MODES[mode], mode) for mode in paid]
        if (mode := form.one(Question("mode", "Mode", "How high?", now, True), options)) != now:
            change_mode(form, sketch, mode)


def _ask_mode(form: Form, sketch: Sketch, who: Who, *, travelling: bool) -> Altitude | None:
    options = [
        Option(
            mode,
            _MODES[mode],
            mode,
            "Takes half of its move" * (mode != sketch.unit.altitude),
            barred=partial(_stuck, sketch, who, [mode], travelling),
        )
        for mode in _modes(sketch, who)
        if mode
    ]
    return (
        form.one(Question("mode", "Mode", "How high?", preset=True), options) if options else None
    )


def _ask_formation(form: Form, drive: Drive, path: Path, *, steady: bool) -> Legs:
    shape: Shape | None = "keep"
    if len(drive.stands) > 1:
        each: Option[Shape | None] = Option(_EACH, "Place each token", None)
        options = [*_FORMATIONS, *[each] * (not drive.platoon.disorganised)]
        shape = form.one(Question("formation", "Formation", "In what order?", preset=True), options)
    legs = dict(form.once(marching.march, drive, path, shape or "keep", steady))
    for stand in drive.stands if shape is None else ():
        if stand.key != drive.guide.key:
            station = places.describe(drive.battle.table, legs[stand.key][-1])
            spots: list[Option[Path]] = [
                Option("station", "In formation", legs[stand.key], station),
                Option("stay", "Stay", (stand.at,), grid.reference(stand.at)),
            ]
            question = Question("place", "Place", "Where to?", preset=True)
            with form.group(stand.key, stand.key):
                read = partial(own_way, drive, stand)
                legs[stand.key] = form.place(question, spots, read, places.HOW_TO_TYPE)
    return legs


def _ask_evading(form: Form) -> bool:
    note = "A D8 against guns, but no fire until it is next activated"
    options = [Option("no", "No", False), Option("yes", "Evade", True, note)]
    return form.one(Question("evade", "Evade", "Does it evade?", preset=True), options)


def ask_sensors(form: Form, sketch: Sketch) -> None:
    """Ask whether a unit's air defence vehicles switch their sensors."""
    unit = sketch.unit
    fitted = [v for v in unit.vehicles if v.design and v.design.ads and not v.systems_down]
    if not fitted:
        return
    options = [
        Option("on", "Active", True, "It stops missiles and VTOLs, but is easier to hit"),
        Option("off", "Off", False, "It can fire at the ground"),
    ]
    now = "on" if fitted[0].sensors else "off"
    active = form.one(Question("sensors", "ADS sensors", "Are they active?", now, True), options)
    if drills.switch(unit, active=active):
        sketch.steps.append(Sensors(unit=unit.id, active=active))
        form.say(f"{unit.label} switches its sensors {'on' if active else 'off'}.")


def ask_facing(form: Form, sketch: Sketch, *, idle: bool = False) -> None:
    """Ask which way a unit's vehicles end up facing. If it is `idle`, it may go turret down."""
    view, unit = sketch.view, sketch.unit
    vehicles = [vehicle for vehicle in unit.vehicles if vehicle.factor]
    if not vehicles:
        return
    moved = any(vehicle.moved for vehicle in vehicles)
    usual = view.stance(unit, "facing") if moved else AHEAD
    if any(weapon.mount == "fixed" for vehicle in vehicles for weapon in vehicle.arms):
        usual = ENEMY
    options = [*_facings(moved=moved)]
    facing = form.one(Question("facing", "Facing", "Which way does it face?", usual, True), options)
    down = idle and drills.on_a_crest(view, unit) and _ask_turret_down(form)
    if facing != AHEAD or down:
        sketch.steps.append(Turn(unit=unit.id, facing=facing, turret_down=down))
        drills.turn(view, unit, facing)
        faces = [f"faces {'the nearest enemy' if facing == ENEMY else facing}"] * (facing != AHEAD)
        form.say(f"It {' and '.join([*faces, *['goes turret down'] * down])}.")


def _facings(*, moved: bool) -> Iterator[Option[str]]:
    yield Option(AHEAD, "The way it went" if moved else "As it is", AHEAD)
    yield Option(ENEMY, "The nearest enemy", ENEMY)
    yield from (Option(way, way.capitalize(), way) for way in grid.COMPASS)


def _ask_turret_down(form: Form) -> bool:
    options = [
        Option("hull", "Hull down", False, "A D10 against guns"),
        Option("turret", "Turret down", True, "A D12, but no fire until it is next activated"),
    ]
    return form.one(Question("crest", "On the crest", "How far down?", preset=True), options)
