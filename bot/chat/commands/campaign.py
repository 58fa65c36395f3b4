"""`/campaign`: beginning a campaign, playing its turns and keeping its books."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice, Range

from bot.chat import permissions, sheets
from bot.chat.commands import options, upkeep
from bot.chat.commands.options import Text, from_menu, given
from bot.chat.message import Message, button, control_id, saying
from bot.chat.panel import panel_message
from bot.chat.replies import Interaction, caller, privately
from bot.chat.suggestions import completer, matching, meant
from bot.services import Services
from bot.services.campaigning import LONGEST_NAME, LONGEST_SETTING
from bot.services.lobby import Opening
from bot.services.orders import EDIT
from bot.services.sitting import Caller
from campaign import registry
from campaign.referee.menu import Draft
from campaign.referee.step import Pace
from campaign.referee.terms import USUAL_LENGTH, Kind, Terms
from campaign.referee.typed import Suggestion
from campaign.refusal import Refused

_KINDS = [
    Choice(name="Regulars against Regulars", value="regular"),
    Choice(name="Regulars against an insurgency", value="insurgency"),
]
_PLAYERS = {
    "opponent": "Whom to challenge. Leave it out to let anyone join",
    "computer": "Play against the computer, alone or with others who join your side",
    "organiser": "Keep the books for both sides yourself",
    "side": "The side that you take",
}
_LOG = {
    "page": "Which page. Leave it out for a force's log",
    "side": "Whose log",
    "soldier": "Whose service record",
    "turn": "Which turn's history",
    "text": "As text, instead of a picture",
}
_EDIT = {
    "what": "What to change",
    "soldier": "Which soldier",
    "team": "Which team",
    "name": "The new name",
    "side": "Which of your sides, if you keep the books for both",
}


def register(tree: app_commands.CommandTree[discord.Client], services: Services) -> None:
    """Add the `/campaign` commands."""
    about = f"Run a campaign of {registry.campaign_system().title}, or keep its books"
    group = app_commands.Group(name="campaign", description=about)
    tree.add_command(group)
    for add in (_add_beginnings, _add_turns, _add_books):
        add(group, services)


def _add_beginnings(group: app_commands.Group, services: Services) -> None:
    @group.command()
    @app_commands.describe(
        kind="Who fights whom",
        turns=f"How many battles it lasts: {USUAL_LENGTH}, unless you choose. 0 is open-ended",
        pack="A ready series of scenarios, in place of generated battles",
        name="What it is called",
        setting="Where and why it is fought",
        pace="The pace of its battles",
        deadline="How long each answer in a battle may take: 36h, 3d",
        **_PLAYERS,
    )
    @app_commands.choices(kind=_KINDS, pace=options.PACES)
    @app_commands.autocomplete(pack=_packs, side=_sides_to_be)
    @privately
    async def new(
        interaction: Interaction,
        kind: Text = None,
        opponent: discord.User | None = None,
        computer: bool = False,
        organiser: bool = False,
        side: Text = None,
        turns: Range[int, 0, 99] | None = None,
        pack: Text = None,
        name: Range[str, 1, LONGEST_NAME] | None = None,
        setting: Range[str, 1, LONGEST_SETTING] | None = None,
        pace: Text = None,
        deadline: Text = None,
    ) -> Message:
        """Begin a campaign in this channel, with both forces ready to fight."""
        permissions.require(interaction)
        if pack and (turns is not None or kind == "regular"):
            raise Refused("A pack has its own forces and length.", "Leave out kind and turns.")
        length = USUAL_LENGTH if turns is None else turns or None
        terms = replace(_terms(kind, pack), turns=length, name=name or "", setting=setting or "")
        rival = _rival(interaction, opponent, computer=computer, organiser=organiser)
        opening = Opening(rival, side and meant(side), cast(Pace | None, pace), deadline)
        return saying(await services.campaigning.new(caller(interaction), terms, opening))

    @group.command(name="import")
    @app_commands.describe(
        file="A roster as CSV for your platoon, or a campaign.json to go on with here",
        wholesale="Take a roster even though it leaves out most of your veterans",
        **_PLAYERS,
    )
    @privately
    async def import_(
        interaction: Interaction,
        file: discord.Attachment,
        opponent: discord.User | None = None,
        computer: bool = False,
        organiser: bool = False,
        side: Text = None,
        wholesale: bool = False,
    ) -> Message:
        """Bring in a roster from a spreadsheet, or a whole campaign that was exported."""
        permissions.require(interaction)
        content = await options.attached(file, registry.largest_import())
        rival = _rival(interaction, opponent, computer=computer, organiser=organiser)
        who, opening = caller(interaction), Opening(rival, side)
        return saying(
            await services.campaigning.take_file(who, content, opening, wholesale=wholesale)
        )

    @group.command()
    @app_commands.describe(
        side="The side to play. If it has a player already, they must agree",
        player="Someone to bring on to your own side",
    )
    @app_commands.autocomplete(side=options.sides_here(services, "campaign"))
    @privately
    async def join(
        interaction: Interaction, side: Text = None, player: discord.User | None = None
    ) -> Message:
        """Take a side in this channel's campaign, or share yours."""
        who = _campaigner(interaction)
        if player and player.id != who.user:
            return saying(
                await services.seats.admit(replace(who, side=side), options.person(player))
            )
        return saying(await services.lobby.join(who, side))

    @group.command()
    @app_commands.describe(confirm="End it on points without being asked again")
    @privately
    async def end(interaction: Interaction, confirm: bool = False) -> Message:
        """End the campaign on points if both sides agree, or concede it."""
        who = _campaigner(interaction)
        if confirm:
            return saying(await services.agreements.end_campaign(who))
        game, question = await services.agreements.before_ending(who)
        row = [
            button("End it on points", control_id("finish", game), ButtonStyle.danger),
            button("Concede", control_id("concede", game), ButtonStyle.danger),
        ]
        return saying(question, rows=[row])


def _add_turns(group: app_commands.Group, services: Services) -> None:
    orders = services.orders

    @group.command(name="next")
    @privately
    async def next_(interaction: Interaction) -> Message:
        """Do the next thing: begin a turn, give your orders, fight, or record the result."""
        return panel_message(await orders.panel(_campaigner(interaction)))

    @group.command()
    @privately
    async def record(interaction: Interaction) -> Message:
        """Record a battle that you have fought on a real table, or confirm the record."""
        return panel_message(await orders.record(_campaigner(interaction)))

    @group.command()
    @privately
    async def edit(
        interaction: Interaction,
        what: Text = None,
        soldier: Text = None,
        team: Text = None,
        name: Text = None,
        side: Text = None,
    ) -> Message:
        """Change a soldier, a team, your force or the score, or correct the last result."""
        who = replace(_campaigner(interaction), side=side and meant(side))
        draft = given({"what": what, "soldier": soldier, "team": team, "name": name})
        return panel_message(await orders.shortcut(who, EDIT, draft, at_once=bool(name)))

    async def suggest(who: Caller, others: Draft, key: str, typed: str) -> Sequence[Suggestion]:
        if key == "side":
            return options.sides(await services.campaigning.sides(who), typed)
        draft = {"what": key} if key in ("soldier", "team") else {}
        draft |= {name: text for name, text in others.items() if name not in ("side", "name")}
        editor = replace(who, kind="campaign", side=others.get("side"))
        return await orders.suggest(editor, EDIT, draft, key, typed)

    from_menu(edit, _EDIT, suggest)


def _add_books(group: app_commands.Group, services: Services) -> None:
    campaigning = services.campaigning

    @group.command()
    @privately
    async def log(
        interaction: Interaction,
        page: Text = None,
        side: Text = None,
        soldier: Text = None,
        turn: Text = None,
        text: bool = False,
    ) -> Message:
        """Read a force's log, a service record, the fallen, the history or the score."""
        draft = given({"page": page, "side": side, "soldier": soldier, "turn": turn})
        leaf = await campaigning.leaf(caller(interaction), draft)
        return sheets.sheet_message(leaf, 0 if text else sheets.PICTURE)

    from_menu(log, _LOG, campaigning.suggest)

    @group.command()
    @privately
    async def export(interaction: Interaction) -> Message:
        """Download the campaign as JSON, and its rosters and history for a spreadsheet."""
        files = await campaigning.export(caller(interaction))
        text = (
            "/campaign import takes campaign.json back whole, in any channel, or a roster that you "
            "have changed. roster.csv is the first side's. A turn in progress is left out, since "
            "its orders are secret."
        )
        return Message(saying(text).content, documents=files)

    @group.command()
    @privately
    async def verify(interaction: Interaction) -> Message:
        """Check every die of a finished campaign against the hash posted at its start."""
        return await upkeep.verification(services, _campaigner(interaction))


def _campaigner(interaction: Interaction) -> Caller:
    return replace(caller(interaction), kind="campaign")


def _terms(kind: Text, pack: Text) -> Terms:
    return Terms(cast(Kind, kind or "regular"), pack=pack and registry.find_pack(meant(pack)))


def _rival(
    interaction: Interaction, opponent: discord.User | None, *, computer: bool, organiser: bool
) -> int | None:
    rival = options.player_or_computer(opponent, computer)
    if organiser and rival not in (None, interaction.user.id):
        raise Refused(
            "An organiser holds both sides.",
            "Leave out the opponent. Players can take a side later, with /campaign join.",
        )
    return interaction.user.id if organiser else rival


@completer
async def _packs(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
    return matching(typed, [Suggestion(name, title) for name, title in registry.packs().items()])


@completer
async def _sides_to_be(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
    terms = _terms(interaction.namespace.kind, interaction.namespace.pack)
    return options.sides(registry.new_campaign(terms).game.sides, typed)
