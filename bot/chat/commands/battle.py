"""`/battle`: beginning, joining, following and giving up a battle."""

from collections.abc import Sequence
from typing import cast

import discord
from discord import ButtonStyle, app_commands

from bot.chat import pages, permissions
from bot.chat.commands import options, upkeep
from bot.chat.commands.scenario import scenario_names
from bot.chat.message import Message, button, control_id, saying
from bot.chat.posts import post_message
from bot.chat.replies import Interaction, caller, privately, refusing, show
from bot.chat.suggestions import completer, meant
from bot.services import Services
from bot.services.library import Wish
from bot.services.lobby import Opening
from campaign import registry
from campaign.referee import skirmish
from campaign.referee.scenario import LARGEST_FILE
from campaign.referee.step import Pace
from campaign.referee.typed import Suggestion
from campaign.table.generator import THEMES

_SKIRMISH = Suggestion(skirmish.NAME, "Skirmish", skirmish.SUMMARY)
_THEMES = [app_commands.Choice(name=theme.title, value=key) for key, theme in THEMES.items()]


def register(tree: app_commands.CommandTree[discord.Client], services: Services) -> None:
    """Add the `/battle` commands."""
    battle = app_commands.Group(name="battle", description="Begin, join or follow a battle")
    tree.add_command(battle)
    upkeep.register(battle, services)

    @completer
    async def scenario_sides(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
        name, system = meant(interaction.namespace.scenario or ""), interaction.namespace.system
        return options.sides(await services.library.sides(caller(interaction), name, system), typed)

    @battle.command()
    @app_commands.describe(
        scenario=f"What to play. Learn on {registry.first_scenario()}; skirmish needs no file",
        opponent="Whom to challenge: yourself, to play both sides. Leave it out to let anyone join",
        computer="Play against the computer",
        side="The side that you take",
        pace="post for two people and live for one, unless you choose",
        deadline="How long each answer may take before standing orders give it: 36h, 3d",
        file="A scenario file to play at once",
        system="Whose rules: for a skirmish, or to be offered only its scenarios",
        theme="For a skirmish: the kind of country",
        size="For a skirmish: the inches to a side of the table",
        seed="For a skirmish: the same seed, theme and size give the same table",
    )
    @app_commands.choices(pace=options.PACES, system=options.SYSTEMS, theme=_THEMES)
    @app_commands.autocomplete(scenario=scenario_names(services, _SKIRMISH), side=scenario_sides)
    @privately
    async def new(
        interaction: Interaction,
        scenario: str | None = None,
        opponent: discord.User | None = None,
        computer: bool = False,
        side: str | None = None,
        pace: str | None = None,
        deadline: str | None = None,
        file: discord.Attachment | None = None,
        system: str | None = None,
        theme: str | None = None,
        size: app_commands.Range[int, 24, 72] | None = None,
        seed: app_commands.Range[int, 0, skirmish.LARGEST_SEED] | None = None,
    ) -> Message:
        """Begin a battle in this channel."""
        permissions.require(interaction)
        who, rival = caller(interaction), options.player_or_computer(opponent, computer)
        content = await options.attached(file, LARGEST_FILE) if file else None
        wish = Wish(scenario and meant(scenario), content, theme, size, seed, system)
        game = await services.library.choose(who, wish)
        opening = Opening(rival, side, cast(Pace | None, pace), deadline)
        return saying(await services.lobby.open(who, game, opening))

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
    @refusing
    async def status(interaction: Interaction) -> None:
        """Post how the battle stands, with its buttons."""
        post = await services.posts.status(caller(interaction))
        await interaction.response.defer()  # Only now, or a refusal would be public.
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
