"""Which way a hull faces: after a move, or by turning on the spot."""

from dataclasses import replace

from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Battle, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Action, Errand
from campaign.systems.tomorrows_war.procedures import moving
from campaign.systems.tomorrows_war.rules import speed, standing
from campaign.systems.tomorrows_war.steps.choice import Choice, Situation, declare
from campaign.table import grid
from campaign.table.grid import Point
from campaign.table.paths import Path

_FACES = Question("faces", "Faces", "Which way does it face?", preset=True)


def ask_facing(form: Form, view: Battle, unit: Unit, path: Path) -> float:
    """Ask which way a hull faces at the end of a move."""
    options = _facings(view, unit, path[-1])
    options.insert(1, Option("travel", "The way that it is going", speed.heading(path)))
    faces = form.one(replace(_FACES, default=view.stance(unit).faces), options)
    form.say(f"It ends facing {grid.compass(faces)}.")
    return faces


def _no_pivot(now: Situation) -> Refused | None:
    unit = now.unit
    return now.unless(unit.hull, "has no vehicle or gun to turn") or (
        standing.cannot_move(unit) if unit.vehicle else None
    )


def _pivot(form: Form, now: Situation) -> Step:
    unit = now.unit
    options = _facings(now.view, unit, unit.at)
    faces = speed.turned(unit, form.one(_FACES, options))
    errand = Errand(kind="pivot", told=f"turns to face {grid.compass(faces)}")
    action = Action(unit=unit.id, path=(unit.at,), faces=faces, does=errand)
    form.say(wording.action(now.view, action))
    return declare(form, now, action)


def _facings(view: Battle, unit: Unit, at: Point) -> list[Option[float]]:
    return [
        Option("threat", "Toward the enemy", moving.toward_the_threat(view, unit, at)),
        *(Option(name, name.capitalize(), float(way)) for name, way in grid.COMPASS.items()),
    ]


PIVOT = Choice(
    "pivot",
    "Turn on the spot",
    lambda now: "It counts as a move" if now.unit.vehicle else f"Up to {speed.TRAVERSE}°",
    _no_pivot,
    _pivot,
    ("traverse",),
)
