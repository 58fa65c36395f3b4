"""The odds of a shot, for anyone who cares to know."""

from collections.abc import Mapping

from campaign.referee.menu import Form, Option, Question
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.pickers import targets
from campaign.systems.tomorrows_war.pickers.places import Planner
from campaign.systems.tomorrows_war.rules import speed
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.steps.asking import Ask


class WeighShot(Ask[None]):
    """Any known unit firing at any other, from where it is or from a place that it could reach."""

    def prompt(self, view: Battle, side: int) -> str:
        return "The odds of a shot."

    def menu(self, form: Form, view: Battle, side: int) -> None:
        units = sorted((u for u in view.on_table if u.fighters), key=lambda unit: unit.side != side)
        options = [Option(unit.id, unit.label, unit, "", unit.names) for unit in units]
        unit = form.one(Question("unit", "Unit", "Who fires?"), options)
        if form.given("to"):
            question = Question("to", "Place", "From where?")
            path = Planner(Reach(view, unit)).ask(form, question, ask_route=False).path
            unit = unit.imagined(path[-1], moved=True, rapid=speed.is_rapid(unit, path))
        shots = targets.targets(view, unit)
        if form.given("target") or any(not shot.barred for shot in shots):
            targets.ask_volley(form, view, unit, form.one(targets.TARGET, shots))
        else:
            form.say(f"{unit.label} has no shot.")

    def apply(self, play: Play, orders: Mapping[int, None]) -> None:
        return
