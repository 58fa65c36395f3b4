"""Telling a side why some detail of an order has come to nothing, or has had to give way."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from campaign.kit.plans import Planned
from campaign.referee.menu import Answer
from campaign.referee.step import Play, Step
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.menus.shots import ANY
from campaign.systems.fast_and_dirty.menus.sketch import Asking, Sketch
from campaign.text import quoted

#: The answers that an order depends on, and those that only add to it.
_VITAL = ("battery", "strike", "marker", "job", "task", "bunker", "trace", "screen", "zone")
_ADDED = ("power", "subject", "figure", "scout", "herd", "send")


class Excuse(Step[Battle]):
    """A unit's side is told something."""

    kind: Literal["excuse"] = "excuse"

    unit: str
    text: str

    def run(self, play: Play[Battle]) -> None:
        play.tell("fallback", self.text, to=play.state.unit(self.unit).side, unit=self.unit)


def idle(sketch: Sketch, why: str) -> Sketch:
    """Return a sketch whose unit finds nothing to do, for a reason that follows its name."""
    return sketch.after(Excuse(unit=sketch.unit.id, text=f"{sketch.unit.label} {why}."))


def _changed(asking: Asking, planned: Planned) -> Iterator[tuple[Answer, str]]:
    """Yield each answer that is not as it was planned, and why."""
    for answer in asking.form.answers:
        field, given = answer.field, planned.draft.get(answer.field.key, ANY)
        if field.key in (*_VITAL, *_ADDED) and given not in (ANY, answer.text):
            bar = next((option.barred for option in field.offered if option.key == given), None)
            name = unit.label if (unit := asking.battle.find(given)) else quoted(given)
            name = f"Marker {given}" if field.key in ("marker", "trace") else name
            yield answer, bar.cause if bar else f"{name} is no longer open to it."


def _own_up(asking: Asking, sketch: Sketch) -> Sketch:
    unit, plan = sketch.unit, sketch.view.sides[sketch.unit.side].plan
    planned = None if sketch.ahead or plan.status == "drafting" else plan.order_for(unit.id)
    if not planned or planned.draft.get("action") != sketch.action:
        return sketch
    for answer, why in _changed(asking, planned):
        if planned.fallback == "nothing" and answer.field.key in _VITAL and sketch.action != "hold":
            raise Refused(why, "Give it another order.")
        text = f"{unit.label} adapts its order. {why} {answer.field.title}: {answer.label}."
        return replace(sketch, steps=(Excuse(unit=unit.id, text=text), *sketch.steps))
    return sketch


RULES = (rule("Excuses", points.RIDER.change(_own_up)),)
