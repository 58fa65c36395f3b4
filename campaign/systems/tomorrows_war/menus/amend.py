"""A referee's corrections. They are made from the public view, and always told to everyone."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import ClassVar

from campaign.kit import amending
from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Award, Battle, Play
from campaign.systems.tomorrows_war.forces import Figure, Unit, Wound
from campaign.systems.tomorrows_war.marks import hulls
from campaign.systems.tomorrows_war.plans import Plan
from campaign.systems.tomorrows_war.procedures import custody, scoring, tidying
from campaign.systems.tomorrows_war.rules import movement
from campaign.systems.tomorrows_war.steps.asking import Ask
from campaign.systems.tomorrows_war.steps.turn import StartTurn
from campaign.systems.tomorrows_war.this_turn import ThisTurn
from campaign.table import places
from campaign.table.grid import Point
from campaign.text import counted, strong


@dataclass(frozen=True)
class Correction:
    """What is to be changed, and how to say so."""

    told: str
    make: Callable[[Play], object]
    #: The unit that it changes, if any.
    unit: str | None = None


class Amend(Ask[Correction]):
    """A change to the table. One to a unit in the action in hand cancels that action."""

    disturbs: ClassVar[bool] = True

    @abstractmethod
    def menu(self, form: Form, view: Battle, side: int) -> Correction: ...

    def prompt(self, view: Battle, side: int) -> str:
        return "A correction by the referee."

    def apply(self, play: Play, orders: Mapping[int, Correction]) -> None:
        battle = play.state
        for correction in orders.values():
            play.tell("referee", f"{strong('Referee')}: {correction.told}")
            if correction.unit and _interferes(battle, correction.unit):
                _cancel_the_action(play)
            correction.make(play)


class MoveUnit(Amend):
    """Puts a unit anywhere."""

    def menu(self, form: Form, view: Battle, side: int) -> Correction:
        unit = amending.ask_unit(form, view)
        at = _ask_place(form, view, unit)
        return Correction(
            f"{unit.label} is moved to {places.describe(view.table, at)}.",
            lambda play: custody.stand(play.state, play.state.unit(unit.id), at),
            unit.id,
        )


class RemoveUnit(Amend):
    """Takes a unit out of the battle."""

    def menu(self, form: Form, view: Battle, side: int) -> Correction:
        known = amending.ask_unit(form, view)

        def remove(play: Play) -> None:
            unit = play.state.unit(known.id)
            plan = play.state.sides[unit.side].plan
            plan.orders = [order for order in plan.orders if order.unit != unit.id]
            custody.send_off(play.state, unit, list(unit.figures), "removed")

        return Correction(f"{known.label} is removed.", remove, known.id)


class AddUnit(Amend):
    """Adds a unit of riflemen, with the side, ratings and kit of one that is on the table."""

    def menu(self, form: Form, view: Battle, side: int) -> Correction:
        model = amending.ask_unit(form, view)
        at = _ask_place(form, view, model.model_copy(update={"id": "", "hull": None, "marks": ()}))
        name = form.text(Question("name", "Name", "Its name?", preset=True), "Reserve", 24)
        question = Question("figures", "Figures", "How many figures?", preset=True)
        size = round(form.number(question, [4], 1, amending.MOST_FIGURES))

        def add(play: Play) -> None:
            unit = _recruit(play.state, model, name, size)
            play.state.units.append(unit)
            play.state.muster += size
            custody.stand(play.state, unit, at)

        where, force = places.describe(view.table, at), view.sides[model.side].name
        return Correction(f"{name}, of {counted(size, 'figure')}, joins {force} at {where}.", add)


def _set(**flags: bool) -> Callable[[Unit], None]:
    def change(unit: Unit) -> None:
        unit.turn = unit.turn.model_copy(update=flags)

    return change


def _freshen(unit: Unit) -> None:
    unit.turn, unit.regrouping, unit.shaken = ThisTurn(), 0, False


def _wound(wound: Wound) -> Callable[[Unit], None]:
    def change(unit: Unit) -> None:
        for figure in unit.casualties if wound == "none" else unit.fighters[-1:]:
            figure.wound, figure.down = wound, 0
        custody.pass_on_weapons(unit)

    return change


def _repair(unit: Unit) -> None:
    marks.remove(unit, "bogged", *(mark.id for mark in (*hulls.DAMAGE, *hulls.BREAKDOWNS)))


_STATUSES = (
    Option("fresh", "fresh, as at the start of a turn", _freshen),
    Option("activated", "done for this turn", _set(activated=True, overwatch=False)),
    Option("pinned", "Pinned", _set(pinned=True)),
    Option("suppressed", "Suppressed", _set(suppressed=True)),
    Option("steady", "neither Pinned nor Suppressed", _set(pinned=False, suppressed=False)),
    Option("overwatch", "on Overwatch", _set(activated=True, overwatch=True, outdrawn=False)),
    Option("healed", "healed of all its wounds", _wound("none")),
    Option("wounded", "given one serious casualty", _wound("serious")),
)
_OF_A_HULL = (Option("repaired", "repaired", _repair), *amending.FACINGS)


class SetStatus(Amend):
    """Sets or clears what is affecting a unit."""

    def menu(self, form: Form, view: Battle, side: int) -> Correction:
        unit = amending.ask_unit(form, view)
        options = (*_STATUSES, *(_OF_A_HULL if unit.hull else ()))
        change = form.one(Question("status", "Status", "What is it now?"), options)
        told = f"{unit.label} is {form.answers[-1].label}."

        def make(play: Play) -> None:
            change(play.state.unit(unit.id))
            tidying.tidy(play)

        return Correction(told, make, unit.id)


class SetScore(Amend):
    """Sets a side's Victory Points."""

    disturbs: ClassVar[bool] = False

    def menu(self, form: Form, view: Battle, side: int) -> Correction:
        index, points = amending.ask_score(form, view)

        def score(play: Play) -> None:
            scoring.award(play)
            change = points - play.state.sides[index].score
            play.state.awards.append(Award(side=index, points=change, why="the referee"))
            scoring.award(play)

        return Correction(f"the score of {view.sides[index].name} is {points}.", score)


class EndBattle(Amend):
    """Ends the battle, on points or by decree."""

    def menu(self, form: Form, view: Battle, side: int) -> Correction:
        verdict = amending.ask_verdict(form, view)
        return Correction("the battle is ended.", lambda play: scoring.finish(play, verdict))


class Skip(Amend):
    """Drops what is being resolved, to get past a fault."""

    def menu(self, form: Form, view: Battle, side: int) -> Correction:
        if view.phase == "set-up":
            raise Refused("The battle has not been set up.", "/referee abandon drops it.")
        idle = (
            None
            if view.phase in ("action", "end")
            else Refused("No unit is acting.", "Skip the turn.")
        )
        action = Correction("the action in hand is skipped.", _cancel_the_action)
        options = [
            Option("action", "The action in hand", action, barred=idle),
            Option(
                "turn", "The rest of the turn", Correction("the turn is cut short.", _next_turn)
            ),
        ]
        return form.one(Question("what", "Skip", "What is skipped?"), options)


def _next_turn(play: Play) -> None:
    """Nothing that a turn ends with is done, since that may be what is failing."""
    _clear_the_action(play)
    for force in play.state.sides:
        force.plan = Plan()
    play.unwind_to(None)
    if play.state.turn < play.state.turns:
        play.then(StartTurn())
    else:
        scoring.finish(play, None)


def _interferes(battle: Battle, unit: str) -> bool:
    """Return whether a change to a unit could make nonsense of what is being resolved."""
    if battle.phase not in ("action", "end"):
        return False
    shaken = [other.id for other in battle.units if other.turn.setback]
    if battle.chain:
        return unit in battle.chain.units or unit in shaken
    return unit in shaken or not shaken


def _cancel_the_action(play: Play) -> None:
    _clear_the_action(play)
    play.unwind_to("next-activation")


def _clear_the_action(play: Play) -> None:
    battle = play.state
    if battle.chain:
        play.tell("referee", "The action in hand is cancelled. It still counts as an activation.")
    battle.chain, battle.fumbles = None, []
    for unit in battle.units:
        unit.turn.setback, unit.turn.charging = None, False


def _ask_place(form: Form, view: Battle, unit: Unit) -> Point:
    return amending.ask_place(form, view, unit, movement.free_ground, movement.has_room)


def _recruit(battle: Battle, model: Unit, name: str, size: int) -> Unit:
    """Return a new unit, numbered above any that a scenario can have."""
    used = {figure.id.partition(".")[0] for figure in battle.everyone}
    number = next(str(n) for n in count(amending.FIRST_RECRUIT) if str(n) not in used)
    ratings = {"side": model.side, "quality": model.quality, "morale": model.morale}
    figures = [
        Figure(id=f"{number}.{n}", name=f"{name} {n}", **ratings) for n in range(1, size + 1)
    ]
    kit = model.model_dump(include={"side", "confidence", "supply", "armour", "tech"})
    kit["traits"] = tuple(trait for trait in model.traits if model.irregular)
    return Unit(id=number, name=name, figures=figures, strength=size, **kit)
