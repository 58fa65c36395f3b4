"""`/battle`: beginning, joining, following and giving up a battle."""

from collections.abc import Sequence
from typing import cast

import discord
from discord import ButtonStyle, app_commands

from bot.chat import pages, permissions
from bot.chat.commands import options, upkeep
from bot.chat.message import Message, button, control_id, saying
from bot.chat.posts import post_message
from bot.chat.replies import Interaction, apologise, caller, privately, show
from bot.chat.suggestions import completer, matching, meant
from bot.services import Services
from campaign import registry
from campaign.referee.step import Pace
from campaign.referee.typed import Suggestion
from campaign.refusal import Refused


def register(tree: app_commands.CommandTree[discord.Client], services: Services) -> None:
    """Add the `/battle` commands."""
    battle = app_commands.Group(name="battle", description="Begin, join or follow a battle")
    tree.add_command(battle)
    upkeep.register(battle, services)

    @battle.command()
    @app_commands.describe(
        scenario="What to play. mill-crossing is the one to learn on",
        opponent="Whom to challenge: yourself, to play both sides. Leave it out to let anyone join",
        computer="Play against the computer",
        side="The side that you take",
        pace="post for two people and live for one, unless you choose",
        deadline="How long each answer may take before standing orders give it: 36h, 3d",
    )
    @app_commands.choices(pace=options.PACES)
    @app_commands.autocomplete(scenario=_scenarios, side=_scenario_sides)
    @privately
    async def new(
        interaction: Interaction,
        scenario: str,
        opponent: discord.User | None = None,
        computer: bool = False,
        side: str | None = None,
        pace: str | None = None,
        deadline: str | None = None,
    ) -> Message:
        """Begin a battle in this channel."""
        permissions.require(interaction)
        chosen = registry.find_scenario(meant(scenario))
        who, rival = caller(interaction), options.player_or_computer(opponent, computer)
        terms = cast(Pace | None, pace), deadline
        return saying(await services.lobby.new(who, chosen, rival, side, *terms))

    @battle.command()
    @app_commands.describe(
        side="The side to play. If it has a player already, they must agree",
        player="Someone to bring on to your own side",
    )
    @app_commands.autocomplete(side=options.sides_here(services))
    @privately
    async def join(
        interaction: Interaction, side: str | None = None, player: discord.User | None = None
    ) -> Message:
        """Take a side in this channel's battle, or share yours."""
        who, lobby = caller(interaction), services.lobby
        if player and player.id != who.user:
            return saying(await services.seats.admit(who, options.person(player)))
        return saying(await lobby.join(who, side))

    @battle.command()
    async def status(interaction: Interaction) -> None:
        """Post how the battle stands, with its buttons."""
        try:
            post = await services.posts.status(caller(interaction))
        except Refused as refusal:
            await apologise(interaction, refusal)  # In private, as nothing is deferred yet.
        else:
            await interaction.response.defer()
            await show(interaction, post_message(post))

    @battle.command()
    @app_commands.describe(page="Which page. Leave it out for the latest")
    @privately
    async def log(
        interaction: Interaction, page: app_commands.Range[int, 1] | None = None
    ) -> Message:
        """Read what has happened, with every die."""
        game, events = await services.reports.log(caller(interaction))
        return pages.log_message(game, events, post=0, page=(page or 0) - 1)

    @battle.command()
    @app_commands.describe(confirm="Concede without being asked again")
    @privately
    async def concede(interaction: Interaction, confirm: bool = False) -> Message:
        """Give up the battle, or call off one that no one has joined."""
        who = caller(interaction)
        if confirm:
            return saying(await services.lobby.concede(who))
        game, question = await services.lobby.before_conceding(who)
        yes = button("Concede", control_id("concede", game), ButtonStyle.danger)
        return saying(question, rows=[[yes]])


@completer
async def _scenarios(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
    shipped = registry.shipped_scenarios().items()
    return matching(typed, [Suggestion(name, s.title, s.summary) for name, s in shipped])


@completer
async def _scenario_sides(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
    scenario = registry.find_scenario(meant(interaction.namespace.scenario or ""))
    return options.sides(registry.new_game(scenario).game.sides, typed)
