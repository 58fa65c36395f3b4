"""Asking for the moves whose end the rules choose: an assault, a regrouping and a withdrawal."""

from functools import partial

from campaign.kit import cards, placing
from campaign.kit.commands import unit_option
from campaign.referee.menu import Form, Option, Question
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.forces import ROUTED, Unit
from campaign.systems.dirtside.menus import moves, shots
from campaign.systems.dirtside.menus.sketch import Sketch
from campaign.systems.dirtside.rules import assault, marching, nerve, regrouping, withdrawal
from campaign.systems.dirtside.rules.marching import Legs
from campaign.systems.dirtside.rules.movement import Drive
from campaign.systems.dirtside.rules.withdrawal import Retreat
from campaign.systems.dirtside.steps.assaulting import Charge, Melee
from campaign.systems.dirtside.steps.drills import Begin, End, Flee, Regroup
from campaign.systems.dirtside.steps.firing import Fire
from campaign.table.paths import Path
from campaign.text import listed


def charges(view: Battle, unit: Unit) -> list[tuple[Unit, Path]]:
    """Return each enemy that a unit could assault, the nearest first, with the way there."""
    if assault.unfit(view, unit):
        return []
    drive, enemies = (
        assault.charge(view, unit),
        sorted(view.shown(1 - unit.side), key=unit.gap_from),
    )
    return [(enemy, way) for enemy in enemies if (way := assault.way_in(drive, enemy))]


def _assailable(sketch: Sketch) -> dict[str, Path | None]:
    """Return the way to each enemy that can be named. A plan may name one that is not in reach."""
    view, unit = sketch.view, sketch.unit
    found: dict[str, Path | None] = {enemy.id: way for enemy, way in charges(view, unit)}
    if sketch.planning and not assault.unfit(view, unit):
        for enemy in sorted(view.shown(1 - unit.side), key=unit.gap_from):
            if assault.grounded(enemy):
                found.setdefault(enemy.id, None)
    return found


def cannot_assault(sketch: Sketch) -> str:
    """Return why a unit cannot make a close assault, if it cannot."""
    unfit = assault.unfit(sketch.view, sketch.unit)
    return unfit or "has no enemy within a double move" * (not _assailable(sketch))


def ask_assault(form: Form, sketch: Sketch) -> None:
    """Ask whom a unit assaults, and which others go in with it."""
    view, unit, ways = sketch.view, sketch.unit, form.once(_assailable, sketch)
    options: list[Option[Unit]] = [unit_option(view, view.unit(enemy)) for enemy in ways]
    options += shots.ruled_out(view, unit, ways, "is not within a double move")
    enemy = form.one(Question("target", "Target", "Which unit does it assault?"), options)
    others = [] if sketch.onward else _ask_company(form, sketch, enemy)
    melee = Melee(attackers=(unit.id, *(other.id for other in others)), defender=enemy.id)
    sketch.steps += [Begin(unit=other.id) for other in others]
    sketch.steps += [Charge(melee=melee), *(End(unit=other.id) for other in others)]
    needs = unit.leadership + nerve.of_charging(unit).level
    company = f", with {listed(other.label for other in others)}" * bool(others)
    proviso = ", if that is in reach by then" * (ways[enemy.id] is None)
    test = f"It must first roll over {needs} on a {nerve.quality_die(unit.quality)}."
    way = ways[enemy.id] or assault.charge(view, unit, 1).toward(enemy.at) or (unit.at,)
    trail = placing.trail(unit, way, planned=True)
    form.say(f"{unit.label} assaults {enemy.label}{company}{proviso}. {test}", *trail)


def _ask_company(form: Form, sketch: Sketch, enemy: Unit) -> list[Unit]:
    """Each is asked about by itself, so that a plan loses only those who can no longer go."""
    note = "Give it no earlier order" * sketch.planning
    options = [Option("no", "Stays out", False), Option("yes", "Goes in too", True, note)]
    company = []
    for friend in form.once(_supporters, sketch, enemy):
        with form.group(friend.id, friend.label):
            question = Question("joins", "Part", "Does it join the assault?", preset=True)
            company += [friend] * form.one(question, options)
    return company


def _supporters(sketch: Sketch, enemy: Unit) -> list[Unit]:
    view, unit = sketch.view, sketch.unit
    ready = (f for f in view.force(unit.side) if f.id != unit.id and not f.activated)
    fit = (friend for friend in ready if not assault.unfit(view, friend))
    return [f for f in fit if sketch.planning or assault.way_in(assault.charge(view, f), enemy)]


def _hosts(sketch: Sketch) -> list[tuple[Unit, Drive, Legs]]:
    view, unit, found = sketch.view, sketch.unit, []
    for host in (other for other in view.shown(unit.side) if regrouping.may_join(unit, other)):
        drive = moves.drive_of(sketch, "all", None, travelling=True)
        if regrouping.in_touch(unit, host):
            found.append((host, drive, Legs()))
        elif drive.limit and (way := drive.toward(host.at)):
            legs = marching.march(drive, way)
            if regrouping.in_touch(marching.arrived(drive, legs), host):
                found.append((host, drive, legs))
    return found


def cannot_regroup(sketch: Sketch) -> str:
    """Return why a unit cannot regroup, if it cannot."""
    return "" if _hosts(sketch) else "has no unit to join: both must have losses, and be ready"


def ask_regroup(form: Form, sketch: Sketch) -> None:
    """Ask which unit another joins."""
    options = [
        Option(
            way[0].id, way[0].label, way, partial(cards.summary, sketch.view, way[0]), way[0].names
        )
        for way in form.once(_hosts, sketch.branch())
    ]
    host, drive, legs = form.one(Question("target", "Unit", "Which unit does it join?"), options)
    if legs:
        moves.go(form, sketch, drive, legs)
    sketch.steps.append(Regroup(unit=sketch.unit.id, host=host.id))
    form.say(f"{sketch.unit.label} joins {host.label}, which uses up the activations of both.")


def ask_withdrawal(form: Form, sketch: Sketch) -> None:
    """Say where a unit must go. A Broken one may then fire, and Routed armour fires back first."""
    unit, routed = sketch.unit, sketch.unit.confidence == ROUTED
    if routed and unit.altitude == "landed" and not unit.on_foot:
        moves.change_mode(form, sketch, "low", forced=True)
    drive = Retreat(sketch.view, unit, sketch.share)
    way = withdrawal.way_back(drive)
    part = way and drive.ending_well(drive.cut(drive.guide, way, drive.limit))
    legs = marching.march(drive, part) if part else {}
    if routed and way and not shots.cannot_fire(sketch, now=True):
        after = marching.arrived(drive, legs) if legs else unit
        intends = {element.id: element.used for element in after.elements}
        sketch.steps.append(Fire(unit=unit.id, intends=intends))
        form.say(f"{unit.label} fires back at whoever last attacked it.")
    if legs:
        moves.go(form, sketch, drive, legs, verb="withdraws", willing=True)
    if routed:
        sketch.steps.append(Flee(unit=unit.id, cut_off=way is None))
        form.say("It leaves once it is at its baseline." if way else f"{unit.label} surrenders.")
    elif not shots.cannot_fire(sketch, now=False):
        sketch.steps += filter(None, [shots.ask_fire(form, sketch, optional=True)])
