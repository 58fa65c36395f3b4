"""The odds of a shot, for anyone who cares to know."""

from collections.abc import Mapping

from campaign.kit.commands import unit_option
from campaign.kit.destinations import Destinations
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Ask
from campaign.refusal import Refused
from campaign.systems.platoon_scale import wording
from campaign.systems.platoon_scale.battle import Battle, Play
from campaign.systems.platoon_scale.rules import odds, shooting, targeting
from campaign.systems.platoon_scale.rules.movement import Stride


class WeighShot(Ask[Battle, None]):
    """Any unit firing at any enemy, from where it is or from a place that it could reach."""

    def prompt(self, view: Battle, side: int) -> str:
        return "The odds of a shot."

    def menu(self, form: Form, view: Battle, side: int) -> None:
        if not view.on_table:
            raise Refused("No unit is on the table.", "Wait until the forces have deployed.")
        units = sorted(view.on_table, key=lambda unit: unit.side != side)
        unit = form.one(
            Question("unit", "Unit", "Who fires?"), [unit_option(view, u) for u in units]
        )
        if form.given("to"):
            path = Destinations(Stride(view, unit)).ask(
                form, Question("to", "Place", "From where?")
            )
            unit = unit.imagined(path[-1]).supposing(moved=True)
        options = [
            Option(p.target.id, p.target.label, p, wording.odds(view, p), p.target.names)
            for p in targeting.prospects(view, unit)
        ]
        if not options and not form.given("target"):
            form.say(f"{unit.label} has no shot.")
            return
        chosen = form.one(Question("target", "Target", "At whom?"), options)
        hit = shooting.hit_from(view, unit.at, chosen.target)
        form.say(f"{unit.label} at {chosen.target.label}.")
        form.summary += odds.of_a_shot(unit, chosen.target, chosen.shot, hit).lines()

    def apply(self, play: Play, orders: Mapping[int, None]) -> None:
        return
