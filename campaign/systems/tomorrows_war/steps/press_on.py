"""A mover's choice to go on, or to halt where it was hit."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from pydantic import JsonValue

from campaign.referee.menu import Form, Option, Question
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.steps.asking import Moment
from campaign.table import paths, places


class PressOn(Moment[bool]):
    """A mover that has taken casualties on the way may halt where it was first hit."""

    kind: Literal["press-on"] = "press-on"
    subject = "hits on the move"

    shortcuts = {"activate": {}, "pass": {"action": "halt"}}

    def sides(self, public: Battle) -> Sequence[int]:
        chain, action = public.running, public.running.action
        settled = chain.stopped or action.charges or (chain.fired and not action.fires_first)
        on_the_way = chain.hit_at is not None and chain.hit_at + paths.STRIDE < chain.end
        return [public.active] if on_the_way and not settled else []

    def prompt(self, view: Battle, side: int) -> str:
        return f"{view.unit(view.running.action.unit).label} has been hit on the way."

    def menu(self, form: Form, view: Battle, side: int) -> bool:
        chain = view.running
        unit = view.unit(chain.action.unit)
        form.focus = unit.id
        here = places.describe(view.table, paths.point_at(chain.path, chain.hit_at or 0))
        options = [Option("on", "Press on", True), Option("halt", f"Halt at {here}", False)]
        goes_on = form.one(
            Question("action", "Action", "Does it go on?", view.stance(unit).hit), options
        )
        form.say(f"{unit.label} {'presses on' if goes_on else f'halts at {here}'}.")
        return goes_on

    def concerns(self, view: Battle, side: int) -> Iterable[Unit]:
        return [view.unit(view.running.action.unit)]

    def habits(self, view: Battle, side: int, order: bool) -> Iterable[tuple[Unit, str, JsonValue]]:
        return [(unit, "hit", "on" if order else "halt") for unit in self.concerns(view, side)]

    def apply(self, play: Play, orders: Mapping[int, bool]) -> None:
        if not all(orders.values()):
            chain = play.state.running
            chain.end, chain.slowed = chain.hit_at or 0, False
