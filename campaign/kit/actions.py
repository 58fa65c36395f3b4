"""What a unit can be told to do, and its order as that is put together."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from campaign.kit.battle import B
from campaign.kit.pieces import Piece, U
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Ask, Step
from campaign.refusal import Refused
from campaign.table import grid

S = TypeVar("S")
R = TypeVar("R")

WHAT = Question("action", "Action", "What does it do?")


@dataclass(frozen=True)
class Sketch(Generic[B, U]):
    """The steps chosen so far, and the unit as it will be after them."""

    view: B
    unit: U
    #: It is being planned, so there may be targets by the time that it is carried out.
    ahead: bool = False
    steps: tuple[Step[B] | Ask[B, Any], ...] = ()


@dataclass(frozen=True)
class Action(Generic[S, R]):
    """Something that a unit can be told to do, given a sketch of its order so far."""

    key: str
    label: str
    note: str
    #: Returns why the unit cannot, to follow its name, or else nothing.
    objection: Callable[[S], str]
    ask: Callable[[Form, S], R]
    aliases: tuple[str, ...] = ()


def first_of(*objections: tuple[object, str]) -> str:
    """Return the first of some objections that applies."""
    return next((words for applies, words in objections if applies), "")


def refusal(unit: Piece, objection: str) -> Refused | None:
    """Return what bars an action, if there is any objection to it."""
    return Refused(f"{unit.label} {objection}.", "Choose another action.") if objection else None


def imply_action(form: Form) -> None:
    """Fill in the action of a command that names only a place, a target or both."""
    place, target = form.given("to"), form.given("target")
    if place and target and form.given("action") in (None, "move", "fire"):
        form.imply("action", "move-fire")
    elif (place or target) and not form.given("action"):
        form.imply("action", "move" if place else "fire")


def ask_facing(form: Form, *, preset: bool = True) -> float | None:
    """Ask which way a vehicle ends up facing. None is the way that it was going."""
    options: list[Option[float | None]] = [Option("ahead", "The way it was going", None)] * preset
    options += [Option(way, way.capitalize(), bearing) for way, bearing in grid.COMPASS.items()]
    return form.one(Question("facing", "Facing", "Which way does it face?", preset=preset), options)
