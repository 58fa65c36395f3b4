"""Asking what a unit fires at."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from campaign.referee.menu import Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Shot
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.menus.sketch import Action, Sketch
from campaign.systems.fast_and_dirty.rules import aiming, shooting
from campaign.systems.fast_and_dirty.rules.aiming import SILENT, Aim
from campaign.systems.fast_and_dirty.steps.firing import Fire
from campaign.systems.fast_and_dirty.wording import prospect
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.text import listed, quoted

ANY = "any"
TARGET = Question("target", "Target", "At whom?")
_DANGER = Question("danger", "Friends in the blast", "Does it fire all the same?", preset=True)
_RISKS = (Option("spare", "Spare them", False), Option("risk", "Fire all the same", True))


def cannot_fire(sketch: Sketch) -> str:
    """Return why a unit cannot fire from where it is, if it cannot."""
    if (objection := aiming.cannot_fire(sketch.view, sketch.unit)) or sketch.ahead:
        return objection
    idle = not (sketch.expectant or Aim(sketch.view, sketch.unit).targets)
    return "has no target that it may fire at" * idle


def target_options(aim: Aim) -> list[Option[Unit | None]]:
    """Return every known enemy as a choice: the best target first, and the rest barred."""

    def note(enemy: Unit) -> str:
        return prospect(aim.volley(enemy))

    def no_shot(enemy: Unit) -> Refused:
        cause = f"{aim.unit.label} cannot fire at {enemy.label}: {aim.objection(enemy)}."
        return Refused(cause, "Choose another target.")

    offered = {enemy.id for enemy in aim.targets}
    others = (enemy for enemy in aim.battle.known_enemies(aim.unit) if enemy.id not in offered)
    return [
        *(Option(e.id, e.label, e, partial(note, e), e.names) for e in aim.targets),
        *(Option(e.id, e.label, e, "", e.names, partial(no_shot, e)) for e in others),
        *departed(aim.battle, aim.unit),
    ]


def departed(view: Battle, unit: Unit) -> list[Option[Any]]:
    """Return the enemies that are off the table, barred, so that an order can be told of it."""
    gone = (other for other in view.units if other.side != unit.side and not other.position)
    fix = "Choose another target."
    return [
        Option(e.id, e.label, None, "", e.names, Refused(f"{e.label} is not on the table.", fix))
        for e in gone
    ]


def ask_fire(form: Form, sketch: Sketch) -> Sketch:
    """Ask for a target, for any other that a gun is to take, and for where a blast lands."""
    unit, aim = sketch.unit, Aim(sketch.view, sketch.unit)
    options = target_options(aim)
    if sketch.ahead or sketch.expectant or form.given("target") == ANY or not aim.targets:
        options.append(
            Option(ANY, "Any target", None, "The best that it has when it fires, if any")
        )
    if (target := form.one(TARGET, options)) is None:
        form.say(f"{unit.label} fires at the best target that it has, if any.")
        return sketch.after(Fire(unit=unit.id))
    orders = _ask_guns(form, aim) if len(aim.guns) > 1 else {}
    shots = aim.allot(target, orders)
    shell = next((s for s in shots if s.target is target and shooting.bursts(s)), None)
    at = _ask_impact(form, shell) if shell else None
    friends = listed(dict.fromkeys(u.label for s in shots for u in shooting.endangered(s, at)))
    reckless = bool(friends) and form.one(_DANGER, _RISKS)
    fire = Fire(unit=unit.id, target=target.id, guns=orders, aim=at, reckless=reckless)
    shots = fire.shots(aim)
    for enemy in {shot.target.id: shot.target for shot in shots}.values():
        own = [shot for shot in shots if shot.target is enemy]
        guns = f" its {listed(shot.gun.weapon.name for shot in own)}" * unit.vehicle
        arrow = Arrow(kind="fire", side=unit.side, points=(unit.at, enemy.at))
        form.say(f"{unit.label} fires{guns} at {enemy.label} ({prospect(own, at)}).", arrow)
    if friends and not reckless:
        form.say(f"It holds back a blast that would catch {friends}.")
    elif not shots:
        form.say(f"{unit.label} holds its fire.")
    elif at:
        form.say(f"It aims at {places.describe(sketch.view.table, at)}.")
    return sketch.after(fire)


def _ask_guns(form: Form, aim: Aim) -> dict[str, str]:
    orders: dict[str, str] = {}
    ordered: list[Shot] = []
    full = Refused(f"The fire control of {aim.unit.label} allows no more.", "Hold another weapon.")
    for gun in aim.guns:
        shots = [s for enemy in aim.targets for s in aim.shots(enemy) if s.gun.key == gun.key]
        options: list[Option[Shot | str]] = [Option("auto", "Where it does most", "auto")]
        options += [
            Option(
                s.target.id,
                s.target.label,
                s,
                partial(prospect, [s]),
                s.target.names,
                None if aim.controls([*ordered, s]) else full,
            )
            for s in shots
        ]
        options += [Option(SILENT, "Hold its fire", SILENT)] * bool(shots)
        name = gun.by.name if gun.by else gun.weapon.name
        question = Question(
            gun.key, name[0].upper() + name[1:], "What does it fire at?", preset=True
        )
        chosen = form.one(question, options)
        if isinstance(chosen, Shot):
            ordered.append(chosen)
        if chosen != "auto":
            orders[gun.key] = chosen if isinstance(chosen, str) else chosen.target.id
    return orders


def _ask_impact(form: Form, shot: Shot) -> Point | None:
    view, target, radius = shot.battle, shot.target, shot.gun.weapon.blast

    def serves(at: Point) -> bool:
        return math.dist(at, target.at) <= radius + target.radius and view.ground.clear(
            shot.unit.at, at
        )

    def read(text: str) -> Option[Point | None]:
        at = places.read(text, view.table, target.at, view.table.area, shot.unit.at)[-1]
        if not serves(at):
            cause = f"{quoted(text)} is out of sight, or too far from {target.label}."
            raise Refused(cause, "Choose a point from which the blast reaches it.")
        return Option(text, places.describe(view.table, at), at)

    options: list[Option[Point | None]] = [Option("centre", f"On {target.label}", None)]
    for other in view.known_enemies(shot.unit):
        middle = _midway((target.at, other.at))
        if (
            other.id != target.id
            and not other.vehicle
            and serves(middle)
            and math.dist(middle, other.at) <= radius + other.radius
        ):
            options.append(Option(f"with-{other.id}", f"To catch {other.label} too", middle))
    question = Question("impact", "Impact point", "Where does it land?", preset=True)
    typing = "a square (M14), or a direction from the target (NE 2)"
    return form.place(question, options, read, typing)


def _midway(ends: Sequence[Point]) -> Point:
    return grid.rounded(((ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2))


FIRE = Action("fire", "Fire", "From where it is", cannot_fire, ask_fire, ("shoot",))
