"""The options by which one command takes any roll of any system: its name, and then its inputs."""

from collections.abc import Mapping, Sequence
from typing import Any

from discord import app_commands

from bot.chat.commands.options import SYSTEMS, WHOSE, Command, system_here
from bot.chat.replies import Interaction, caller
from bot.chat.suggestions import completer, matching, meant
from bot.services import Services
from campaign import registry
from campaign.referee import roll_answers
from campaign.referee.rolls import Roll
from campaign.referee.system import System
from campaign.referee.typed import Suggestion
from campaign.refusal import Refused
from campaign.text import listed

SLOTS = ("first", "second", "third", "fourth", "fifth", "sixth")

ABOUT = {
    "system": WHOSE,
    "first": "Type a value and pick what it is for, or write range: 12; cover: hard",
    **dict.fromkeys(SLOTS[1:], "Another input"),
}


async def named(
    services: Services, interaction: Interaction, *, odds: bool = False
) -> tuple[System[Any], type[Roll]]:
    """Return the roll that a command names. It may be written with its system: "system: roll"."""
    whose, _, name = meant(interaction.namespace.roll or "").rpartition(":")
    system = await system_here(services, interaction, whose or None)
    find = registry.find_odds if odds else registry.find_roll
    return system, find(name.strip(), system.id)


def answers(interaction: Interaction, but: str = "") -> list[str]:
    """Return the inputs that have been typed, in order."""
    typed = (getattr(interaction.namespace, slot) for slot in SLOTS if slot != but)
    return [meant(text) for text in typed if text]


def inputs_of(
    roll: type[Roll], interaction: Interaction, more: Mapping[str, str]
) -> dict[str, str]:
    """Return all that a roll has been given, or say where to type what it lacks."""
    given = {**roll_answers.placed(roll, answers(interaction)), **more}
    if lacking := [key for key in roll.required() if key not in given]:
        fix = f"Type each in first, second and so on. {roll.inputs()[lacking[0]].about}."
        raise Refused(f"The {roll.name} roll needs its {listed(lacking)}.", fix)
    return given


def equip(command: Command, services: Services, *, odds: bool = False) -> None:
    """Give a command's `system`, `roll` and inputs their choices and their autocomplete."""

    @completer
    async def rolls(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
        here, usual = await system_here(services, interaction), registry.find_system()
        # The usual system's rolls have options of their own, so they come last.
        systems = sorted(registry.SYSTEMS.values(), key=lambda s: (s is usual, s is not here))
        found = [
            Suggestion(f"{system.id}:{roll.name}", f"{system.title}: {roll.name}", roll.purpose())
            for system in ([here] if interaction.namespace.system else systems)
            for roll in system.rolls.rolls
            if roll.has_odds() or not odds
        ]
        return matching(typed, found)

    def inputs(slot: str) -> Any:
        @completer
        async def complete(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
            system, roll = await named(services, interaction, odds=odds)
            others = answers(interaction, but=slot)
            saved = await services.rolling.units(caller(interaction), system.id)
            return roll_answers.suggest(roll, others, typed, saved)

        return complete

    app_commands.choices(system=SYSTEMS)(command)
    app_commands.autocomplete(roll=rolls, **{slot: inputs(slot) for slot in SLOTS})(command)
