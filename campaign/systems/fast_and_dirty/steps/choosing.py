"""Losses that a side removes as it chooses."""

from collections.abc import Mapping, Sequence
from typing import Literal

from campaign.kit.asking import Habits, UnitMoment
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Slaughter
from campaign.systems.fast_and_dirty.forces import Figure, Unit
from campaign.systems.fast_and_dirty.ratings import KILL
from campaign.systems.fast_and_dirty.rules import damage
from campaign.systems.fast_and_dirty.steps import losses
from campaign.text import counted, strong


class TakeLosses(UnitMoment[Battle, list[int]]):
    """A side says who falls. Its order is their places in the unit's list."""

    kind: Literal["losses"] = "losses"
    subject = "who falls"

    blows: int
    severity: int = KILL
    #: The enemy that struck them, if it was in an assault.
    killer: str | None = None

    def prompt(self, view: Battle, side: int) -> str:
        suffered = counted(self.blows, "kill" if self.severity == KILL else "wound")
        return f"{strong(view.unit(self.unit).label)} takes {suffered}."

    def menu(self, form: Form, view: Battle, side: int) -> list[int]:
        unit, form.focus = view.unit(self.unit), self.unit
        if sum(-((f.hurt - f.wounds) // self.severity) for f in unit.fit) <= self.blows:
            return []
        unit, chosen = unit.model_copy(deep=True), []
        for number in range(1, self.blows + 1):
            question = Question(f"loss{number}", f"Loss {number}", "Who falls?", preset=True)
            chosen.append(form.one(question, _options(view, unit)))
            figure = unit.figures[chosen[-1]]
            figure.hurt, figure.state = figure.hurt + self.severity, ""
        struck = [unit.figures[place] for place in dict.fromkeys(chosen)]
        form.say(f"The losses of {unit.label} fall on {losses.named(unit, struck)}.")
        return chosen

    def habits(self, view: Battle, order: list[int]) -> Habits:
        unit = view.unit(self.unit)
        worth = damage.worth(unit, unit.figures[order[0]])
        first = (key for key, ranks in damage.FIRST_TO_FALL.items() if worth in ranks)
        return [(self.unit, "losses", next(first, "basic"))]

    def apply(self, play: Play[Battle], orders: Mapping[int, list[int]]) -> None:
        self.settle(play, orders[self.side])

    def settle(self, play: Play[Battle], chosen: Sequence[int] = ()) -> None:
        """Strike the figures that were chosen, and then any more by standing orders."""
        unit = play.state.unit(self.unit)
        struck = [unit.figures[place] for place in chosen]
        for figure in struck:
            losses.hurt(play, unit, figure, self.severity)
        struck += losses.by_choice(play, unit, [self.severity] * (self.blows - len(chosen)))
        slain = len({id(figure) for figure in struck if figure.dead})
        losses.report(play, unit, struck)
        if slain and self.killer:
            points.SLAYS(play, Slaughter(play.state, play.state.unit(self.killer), unit, slain))


def take_losses(
    play: Play[Battle], unit: Unit, blows: int, severity: int = KILL, killer: Unit | None = None
) -> None:
    """Ask a side who falls, before any step already pushed. If it is not asked, they fall now."""
    battle, side, by = play.state, unit.side, killer.id if killer else None
    step = TakeLosses(side=side, unit=unit.id, blows=blows, severity=severity, killer=by)
    if blows and step.asks(battle.view(None), battle.view(side), side, play.pace):
        play.then(step)
    else:
        step.settle(play)


def _options(view: Battle, unit: Unit) -> list[Option[int]]:
    """Return one figure of each sort, in the order that standing orders would take them."""
    sorts: dict[object, Figure] = {}
    for figure in damage.next_to_fall(view, unit):
        sorts.setdefault(damage.sort_of(view, unit, figure), figure)
    places = {id(figure): place for place, figure in enumerate(unit.figures)}
    return [Option(f"figure{places[id(f)]}", _label(f), places[id(f)]) for f in sorts.values()]


def _label(figure: Figure) -> str:
    return figure.name[0].upper() + figure.name[1:] + ", already hurt" * bool(figure.hurt)
