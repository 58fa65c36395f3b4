"""A referee's corrections. They are made from the public view, and always told to everyone."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any, ClassVar

from shapely.geometry.base import BaseGeometry

from campaign.kit import placing, scoring
from campaign.kit.battle import SET_UP, START, AnyBattle
from campaign.kit.pieces import Piece
from campaign.kit.turns import CARRY_ON
from campaign.kit.victory import Award
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Ask, Play
from campaign.refusal import Refused
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.text import counted, quoted, strong

MOST_FIGURES, MOST_POINTS = 24, 999
#: Added units are numbered above any that a scenario can have.
FIRST_RECRUIT = 201


@dataclass(frozen=True)
class Correction:
    """What is to be changed, and how to say so."""

    told: str
    make: Callable[[Play[Any]], object]
    #: It cancels whatever is being resolved.
    cancels: bool = True


class Amend(Ask[Any, Correction]):
    """A change to the table."""

    disturbs: ClassVar[bool] = True

    @abstractmethod
    def menu(self, form: Form, view: AnyBattle, side: int) -> Correction: ...

    def prompt(self, view: AnyBattle, side: int) -> str:
        return "A correction by the referee."

    def apply(self, play: Play[Any], orders: Mapping[int, Correction]) -> None:
        for correction in orders.values():
            play.tell("referee", f"{strong('Referee')}: {correction.told}")
            if correction.cancels and play.state.phase != SET_UP:
                play.unwind_to(CARRY_ON)
            correction.make(play)


class MoveUnit(Amend):
    """Puts a unit anywhere."""

    def menu(self, form: Form, view: AnyBattle, side: int) -> Correction:
        unit = ask_unit(form, view)
        at = ask_place(form, view, unit)
        return Correction(
            f"{unit.label} is moved to {places.describe(view.table, at)}.",
            lambda play: placing.stand(play.state, play.state.unit(unit.id), at),
        )


class RemoveUnit(Amend):
    """Takes a unit out of the battle."""

    def menu(self, form: Form, view: AnyBattle, side: int) -> Correction:
        unit = ask_unit(form, view)
        return Correction(
            f"{unit.label} is removed.",
            lambda play: placing.take_off(play.state, play.state.unit(unit.id), "removed"),
        )


class AddUnit(Amend):
    """Adds a unit whose figures are all like the last of one that is on the table."""

    def menu(self, form: Form, view: AnyBattle, side: int) -> Correction:
        model = ask_unit(form, view)
        at = ask_place(form, view, model.model_copy(update={"id": ""}))
        name = form.text(Question("name", "Name", "Its name?", preset=True), "Reserve", 24)
        question = Question("figures", "Figures", "How many figures?", preset=True)
        most = 1 if model.vehicle else MOST_FIGURES
        size = form.whole_number(question, [min(most, len(model.figures))], 1, most)

        def add(play: Play[Any]) -> None:
            battle: AnyBattle = play.state
            number = next(str(n) for n in count(FIRST_RECRUIT) if not battle.find(str(n)))
            like = model.figures[-1]
            figures = [like.model_copy(update={"hurt": 0}, deep=True) for _ in range(size)]
            unit = model.model_copy(
                update={"id": number, "name": name, "figures": figures}, deep=True
            )
            unit.restore()
            unit.refresh()
            battle.units.append(unit)
            placing.stand(battle, unit, at)

        where, force = places.describe(view.table, at), view.sides[model.side].name
        return Correction(f"{name}, of {counted(size, 'figure')}, joins {force} at {where}.", add)


def _heal(unit: Piece) -> None:
    for figure in unit.figures:
        figure.hurt = 0


def _wound(unit: Piece) -> None:
    [figure for figure in unit.figures if figure.alive][-1].hurt += 1


def _face(bearing: float, unit: Piece) -> None:
    unit.facing = bearing


Status = Option[Callable[[Any], object]]
_STATUSES: Sequence[Status] = (
    Option("fresh", "fresh, as at the start of a turn", lambda unit: unit.refresh()),
    Option("steady", "cleared of all but its wounds", lambda unit: unit.restore()),
    Option("healed", "back at full strength", _heal),
    Option("wounded", "given one wound", _wound),
)
FACINGS: Sequence[Status] = [
    Option(way, f"facing {way}", partial(_face, bearing)) for way, bearing in grid.COMPASS.items()
]


class SetStatus(Amend):
    """Sets or clears what is affecting a unit."""

    #: Those that the system adds.
    statuses: Any = ()

    def menu(self, form: Form, view: AnyBattle, side: int) -> Correction:
        unit = ask_unit(form, view)
        options = [*_STATUSES, *self.statuses, *(FACINGS if unit.vehicle else ())]
        change = form.one(Question("status", "Status", "What is it now?"), options)
        told = f"{unit.label} is {form.answers[-1].label}."
        return Correction(told, lambda play: change(play.state.unit(unit.id)))


class SetScore(Amend):
    """Sets a side's Victory Points."""

    disturbs: ClassVar[bool] = False

    def menu(self, form: Form, view: AnyBattle, side: int) -> Correction:
        index, points = ask_score(form, view)

        def score(play: Play[Any]) -> None:
            scoring.award(play)
            change = points - play.state.sides[index].score
            play.state.awards.append(Award(side=index, points=change, why="the referee"))
            scoring.award(play)

        told = f"the score of {view.sides[index].name} is {points}."
        return Correction(told, score, cancels=False)


class EndBattle(Amend):
    """Ends the battle, on points or by decree."""

    def menu(self, form: Form, view: AnyBattle, side: int) -> Correction:
        verdict = ask_verdict(form, view)
        return Correction("the battle is ended.", lambda play: scoring.finish(play, verdict))


class Skip(Amend):
    """Drops what is being resolved, to get past a fault."""

    def menu(self, form: Form, view: AnyBattle, side: int) -> Correction:
        if view.phase == SET_UP:
            raise Refused("The battle has not been set up.", "/referee abandon drops it.")
        action = Correction("the action in hand is skipped.", lambda play: None)
        turn = Correction(
            "the turn is cut short.", lambda play: setattr(play.state, "phase", START)
        )
        options = [
            Option("action", "The action in hand", action),
            Option("turn", "The rest of the turn", turn),
        ]
        return form.one(Question("what", "Skip", "What is skipped?"), options)


def ask_unit(form: Form, view: Any) -> Any:
    """Ask for any unit on the table."""
    options = [Option(unit.id, unit.label, unit, "", unit.names) for unit in view.on_table]
    if not options:
        raise Refused("No unit is in view.", "Wait until the forces are on the table.")
    return form.one(Question("unit", "Unit", "Which unit?"), options)


def ask_score(form: Form, view: Any) -> tuple[int, int]:
    """Ask for a side, and for what its score is to be."""
    side = form.one(Question("side", "Side", "Whose score?"), _sides(view))
    question = Question("points", "Points", "How many points?")
    return side, round(form.number(question, [], -MOST_POINTS, MOST_POINTS))


def ask_verdict(form: Form, view: Any) -> scoring.Verdict | None:
    """Ask who wins. With None, the points decide."""
    verdicts: list[Option[scoring.Verdict | None]] = [
        Option("points", "On points", None),
        Option("draw", "A draw", (None, f"The referee declares {strong('a draw')}.")),
    ]
    verdicts += [
        Option(o.key, o.label, (o.value, f"The referee gives victory to {strong(o.label)}."))
        for o in _sides(view)
    ]
    return form.one(Question("winner", "Winner", "Who wins?"), verdicts)


def ask_place(
    form: Form,
    view: Any,
    unit: Any,
    free_ground: Callable[[Any, Any], BaseGeometry] = placing.free_ground,
    has_room: Callable[[Any, Any, Point], bool] = placing.has_room,
) -> Point:
    """Ask for any place at which a unit could stand."""

    def read(text: str) -> Option[Point]:
        free = free_ground(view, unit)
        at = places.read(text, view.table, unit.at, free, view.front(unit.side))[-1]
        if not has_room(view, unit, at):
            raise Refused(f"There is no room at {quoted(text)}.", "Choose another place.")
        return Option(text, places.describe(view.table, at), at)

    return form.place(Question("to", "Place", "Where?"), [], read, places.HOW_TO_TYPE)


def _sides(view: Any) -> list[Option[int]]:
    return [Option(side.name, side.name, index) for index, side in enumerate(view.sides)]


def setting(name: str, value: object) -> Callable[[Any], None]:
    """Return what a status does that only sets one of a unit's fields."""
    return lambda unit: setattr(unit, name, value)
