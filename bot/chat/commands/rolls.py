"""`/roll`: the dice referee. Each roll's options are made from the inputs that it declares."""

import inspect
from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.chat import markup, rolls
from bot.chat.commands import any_roll
from bot.chat.commands.options import SYSTEMS, WHOSE, Text, system_here
from bot.chat.message import Message, saying
from bot.chat.replies import Interaction, announce, caller, refusing
from bot.chat.suggestions import completer, matching, meant
from bot.services import Services
from bot.services.rolling import Request
from campaign import registry
from campaign.referee.inputs import Choice, Flag, Input, Number, Typed
from campaign.referee.rolls import Roll
from campaign.referee.typed import Suggestion
from campaign.text import strong

#: What every roll takes, after its own inputs.
_COMMON: dict[str, Input] = {
    "label": Typed("What it is for", str),
    "dice": Typed("Dice rolled by hand, in order", str),
    "private": Flag("Hide it until you reveal it"),
}


def register(tree: app_commands.CommandTree[discord.Client], services: Services) -> None:
    """Add the `/roll` commands."""
    about = f"Roll dice for any table. The named rolls are for {registry.find_system().title}"
    group = app_commands.Group(name="roll", description=about)
    tree.add_command(group)
    for roll in registry.rolls().values():
        group.add_command(_command(roll, services))
    _add_other(group, services)
    _add_records(group, services)
    _add_units(group, services)


def saved_units(services: Services, *, usual: bool = True) -> Any:
    """Return the autocomplete for a saved unit: of the usual system, or of the one in play."""

    @completer
    async def complete(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
        system = None if usual else (await system_here(services, interaction)).id
        saved = await services.rolling.units(caller(interaction), system)
        is_a_name = typed[:1].isalpha() and "," not in typed
        found = [Suggestion(name, name, description) for name, description in saved.items()]
        return matching(typed, found) if is_a_name or not typed else []

    return complete


def _command(roll: type[Roll], services: Services) -> app_commands.Command[Any, ..., None]:
    inputs = {**roll.inputs(), **_COMMON}

    async def make(interaction: Interaction, /, **options: Any) -> None:
        said = {key: str(value) for key, value in options.items() if value is not None}
        dice, label, private = (
            said.pop("dice", None),
            said.pop("label", ""),
            said.pop("private", ""),
        )
        given = {key: meant(text) for key, text in said.items()}
        request = Request(roll.name, given, dice, label, private == "True")
        await rolls.post(interaction, await services.rolling.roll(caller(interaction), request))

    first = inspect.signature(make).parameters["interaction"]
    options = (_option(key, kind, key in roll.required()) for key, kind in inputs.items())
    make.__signature__ = inspect.Signature([first, *options])  # type: ignore[attr-defined]
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=roll.name, description=roll.purpose(), callback=refusing(make)
    )
    app_commands.describe(**{key: kind.about for key, kind in inputs.items()})(command)
    for key, kind in inputs.items():
        if isinstance(kind, Choice):
            choices = [app_commands.Choice(name=name, value=name) for name in kind.options]
            app_commands.choices(**{key: choices})(command)
        elif isinstance(kind, Typed) and kind.takes_a_unit:
            command.autocomplete(key)(saved_units(services))
    return command


def _option(key: str, kind: Input, required: bool) -> inspect.Parameter:
    annotation: Any = bool if isinstance(kind, Flag) else str
    if isinstance(kind, Number):
        annotation = app_commands.Range[int, kind.low, kind.high]
    default = inspect.Parameter.empty if required else None
    return inspect.Parameter(
        key, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def _add_other(group: app_commands.Group, services: Services) -> None:
    @group.command()
    @app_commands.describe(
        roll="Which roll", **any_roll.ABOUT, **{key: kind.about for key, kind in _COMMON.items()}
    )
    @refusing
    async def other(
        interaction: Interaction,
        roll: str,
        first: Text = None,
        second: Text = None,
        third: Text = None,
        fourth: Text = None,
        fifth: Text = None,
        sixth: Text = None,
        system: Text = None,
        label: str = "",
        dice: Text = None,
        private: bool = False,
    ) -> None:
        """Make a roll of any other rule system."""
        rules, kind = await any_roll.named(services, interaction)
        given = any_roll.inputs_of(kind, interaction, {})
        request = Request(kind.name, given, dice, label, private, rules.id)
        await rolls.post(interaction, await services.rolling.roll(caller(interaction), request))

    any_roll.equip(other, services)


def _add_records(group: app_commands.Group, services: Services) -> None:
    @group.command()
    @app_commands.describe(number="Which of your private rolls")
    @refusing
    async def reveal(interaction: Interaction, number: app_commands.Range[int, 1]) -> None:
        """Show everyone a roll that you made in private."""
        await rolls.post(interaction, await services.rolling.reveal(caller(interaction), number))

    @group.command()
    @app_commands.describe(number="One roll to see in full")
    @refusing
    async def log(
        interaction: Interaction, number: app_commands.Range[int, 1] | None = None
    ) -> None:
        """See this channel's last rolls."""
        who, rolling = caller(interaction), services.rolling
        if number is None:
            messages = [rolls.log_message(await rolling.log(who), who.user)]
        else:
            messages = rolls.roll_messages(await rolling.find(who, number))
        await announce(interaction, *messages, privately=True)


def _add_units(group: app_commands.Group, services: Services) -> None:
    rolling = services.rolling

    @group.command()
    @app_commands.describe(
        name="What to call it", unit="The unit, as its rolls take it", system=WHOSE
    )
    @app_commands.choices(system=SYSTEMS)
    @refusing
    async def save(interaction: Interaction, name: str, unit: str, system: Text = None) -> None:
        """Save a unit by name in this channel, for one system's rolls."""
        rules = await system_here(services, interaction, system)
        text = await rolling.save_unit(caller(interaction), name, unit, rules.id)
        await announce(interaction, saying(text))

    @group.command()
    @app_commands.describe(name="Which unit", system=WHOSE)
    @app_commands.choices(system=SYSTEMS)
    @app_commands.autocomplete(name=saved_units(services, usual=False))
    @refusing
    async def forget(interaction: Interaction, name: str, system: Text = None) -> None:
        """Remove a saved unit."""
        rules = await system_here(services, interaction, system)
        text = await rolling.forget_unit(caller(interaction), meant(name), rules.id)
        await announce(interaction, saying(text))

    @group.command()
    @refusing
    async def units(interaction: Interaction) -> None:
        """List this channel's saved units."""
        lines = []
        for system in registry.SYSTEMS.values():
            if saved := await rolling.units(caller(interaction), system.id):
                lines += [f"For {system.title}:", *(f"{strong(n)}: {d}" for n, d in saved.items())]
        example = (await system_here(services, interaction)).rolls.example
        lines = lines or ["None yet: use /roll save.", f"A unit: {example}"]
        pages = markup.paged(markup.rendered(lines), markup.MESSAGE)
        await announce(interaction, *map(Message, pages), privately=True)
