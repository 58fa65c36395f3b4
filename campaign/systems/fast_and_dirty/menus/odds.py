"""The odds of one unit's fire at another."""

from collections.abc import Mapping

from campaign.kit.commands import WHO, unit_option
from campaign.referee.menu import Form, Question
from campaign.referee.step import Ask, Play
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.rules.aiming import Aim
from campaign.systems.fast_and_dirty.wording import prospect


class ShowOdds(Ask[Battle, None]):
    """The chances of one unit's fire at another, from where it stands."""

    def prompt(self, view: Battle, side: int) -> str:
        return "The odds of fire, as things stand."

    def menu(self, form: Form, view: Battle, side: int) -> None:
        able = [unit for unit in view.on_table if Aim(view, unit).targets]
        if not able:
            raise Refused("No unit has a shot.", "Ask again when an enemy is in sight and range.")
        aim = Aim(view, form.one(WHO, [unit_option(view, unit) for unit in able]))
        options = [unit_option(view, enemy) for enemy in aim.targets]
        target = form.one(Question("target", "Target", "At whom?"), options)
        form.say(f"{aim.unit.label} at {target.label}: {prospect(aim.volley(target))}.")

    def apply(self, play: Play[Battle], orders: Mapping[int, None]) -> None:
        """Asking changes nothing."""
