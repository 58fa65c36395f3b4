"""The odds of one unit's attack on another."""

from collections.abc import Mapping

from campaign.kit.commands import WHO, unit_option
from campaign.referee.menu import Form, Question
from campaign.referee.step import Ask, Play
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.rolls import odds
from campaign.systems.fast_and_dirty.rules import aiming, assault
from campaign.systems.fast_and_dirty.rules.aiming import Aim
from campaign.systems.fast_and_dirty.wording import matchup, prospect


class ShowOdds(Ask[Battle, None]):
    """The chances of one unit's fire at another from where it stands, and of an assault."""

    def prompt(self, view: Battle, side: int) -> str:
        return "The odds of an attack, as things stand."

    def menu(self, form: Form, view: Battle, side: int) -> None:
        able = [unit for unit in view.on_table if view.known_enemies(unit)]
        if not able:
            raise Refused("No unit has an enemy in view.", "Ask again when one has.")
        unit: Unit = form.one(WHO, [unit_option(view, unit) for unit in able])
        unit = unit.but(pace="", moved=0)
        aim = Aim(view.with_unit(unit), unit)
        enemies = {enemy.id: enemy for enemy in (*aim.targets, *view.known_enemies(unit))}
        options = [unit_option(view, enemy) for enemy in enemies.values()]
        target = form.one(Question("target", "Target", "At whom?"), options)
        if why := aiming.cannot_fire(view, unit):
            form.say(f"{unit.label} {why}.")
        elif any(enemy.id == target.id for enemy in aim.targets):
            form.say(f"{unit.label} at {target.label}: {prospect(aim.volley(target))}.")
            form.summary += odds.of_fire(aim.volley(target)).lines()
        else:
            form.say(f"{unit.label} cannot fire at {target.label}: {aim.objection(target)}.")
        if not (unit.vehicle or unit.team or assault.objection(view, unit, target)):
            form.say(f"In an assault: {matchup(view, unit, target)}.")

    def apply(self, play: Play[Battle], orders: Mapping[int, None]) -> None:
        """Asking changes nothing."""
