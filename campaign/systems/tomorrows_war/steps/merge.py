"""Units merging at the start of a turn."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Literal

from pydantic import JsonValue

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import custody
from campaign.systems.tomorrows_war.rules.standing import can_merge
from campaign.systems.tomorrows_war.steps.asking import Moment

#: The unit that is absorbed, and the unit that keeps its name.
Merger = tuple[str, str]

_NERVES = ("shaken", "orphaned", "frayed")


class Merge(Moment[Sequence[Merger]]):
    """A weak unit, or a split element, may join a friend that it is in cohesion with."""

    kind: Literal["merge"] = "merge"
    subject = "merging"

    shortcuts = {"pass": {"merge": NONE}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [side for side in (0, 1) if _pairs(public, side)]

    def prompt(self, view: Battle, side: int) -> str:
        return "Some of your units are close enough to merge."

    def menu(self, form: Form, view: Battle, side: int) -> Sequence[Merger]:
        options = [
            Option(f"{small.id} into {large.id}", f"{small.label} into {large.label}", pair)
            for pair in _pairs(view, side)
            for small, large in [pair]
        ]
        mergers: list[Merger] = []
        willing = "+".join(o.key for o in options if view.stance(o.value[0]).merge == "yes")
        question = Question("merge", "Merges", "Which merge?", willing or NONE)
        for small, large in form.several(question, options):
            if not {small.id, large.id} & {absorbed for absorbed, _ in mergers}:
                mergers.append((small.id, large.id))
                form.say(f"{small.label} merges into {large.label}.")
        if not mergers:
            form.say("No units merge.")
        return mergers

    def habits(
        self, view: Battle, side: int, order: Sequence[Merger]
    ) -> Iterable[tuple[Unit, str, JsonValue]]:
        absorbed = {small for small, _ in order}
        return [(u, "merge", "yes" if u.id in absorbed else "no") for u, _ in _pairs(view, side)]

    def apply(self, play: Play, orders: Mapping[int, Sequence[Merger]]) -> None:
        battle = play.state
        for pair in (pair for mergers in orders.values() for pair in mergers):
            small, large = map(battle.unit, pair)
            play.tell("merge", f"{small.label} merges into {large.label}.", unit=large.id)
            _share_troubles(small, large)
            large.strength += small.strength if small.family == large.family else 0
            custody.transfer(battle, small, list(small.figures), large)


def _share_troubles(absorbed: Unit, unit: Unit) -> None:
    """Whatever holds either part back holds back the whole. Its nerves are the larger part's."""
    unit.turn.tending |= absorbed.turn.tending
    unit.turn.recovering |= absorbed.turn.recovering
    unit.regrouping = max(unit.regrouping, absorbed.regrouping)
    if len(absorbed.fighters) > len(unit.fighters):
        marks.remove(unit, *_NERVES)
        unit.marks += tuple(mark for mark in absorbed.marks if mark in _NERVES)
        unit.stress = absorbed.stress


def _pairs(view: Battle, side: int) -> list[tuple[Unit, Unit]]:
    """Return the units that could merge, each pair with the one to be absorbed first."""

    def ordered(first: Unit, second: Unit) -> tuple[Unit, Unit]:
        reforms = first.family == second.family
        keeps = first.id < second.id if reforms else len(first.fighters) >= len(second.fighters)
        return (second, first) if keeps else (first, second)

    return [ordered(*pair) for pair in combinations(view.fighting(side), 2) if can_merge(*pair)]
