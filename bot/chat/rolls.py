"""How rolls are posted, and what their buttons do."""

from collections.abc import Mapping, Sequence
from typing import Any

from discord import ButtonStyle, ui

from bot.chat import markup
from bot.chat.markup import mention, render, rendered
from bot.chat.message import Control, Message, button, control_id
from bot.chat.replies import Interaction, announce, caller
from bot.services.rolling import Rolling
from bot.store.rolls import SavedRoll
from campaign import registry
from campaign.referee.inputs import LONGEST_INPUT
from campaign.referee.tray import LONGEST_DICE, FollowUp
from campaign.text import strong

_BY_HAND = "dice"


async def post(interaction: Interaction, roll: SavedRoll) -> None:
    """Post a roll. A private one's stub goes first, so that no one can see it without that."""
    if roll.secrecy != "private":
        await announce(interaction, *roll_messages(roll))
        return
    await announce(interaction, Message(_heading(roll), [[_reveal(roll)]]))
    await announce(interaction, *roll_messages(roll), privately=True)


def roll_messages(roll: SavedRoll) -> list[Message]:
    """Return a roll with all of its dice. Only a long melee needs more than one message."""
    *earlier, last = markup.paged([_heading(roll), *rendered(roll.result.lines)], markup.MESSAGE)
    row = [
        button(
            offer.label,
            control_id("follow", 0, roll.number, roll.stamp, index),
            ButtonStyle.primary,
        )
        for index, offer in enumerate(roll.result.follow_ups)
    ]
    return [*map(Message, earlier), Message(last, [row])]


def log_message(rolls: Sequence[SavedRoll], reader: int) -> Message:
    """Return a line for each of some rolls, with how it ended if the reader may know."""
    lines = []
    for roll in rolls:
        lines.append(_heading(roll))
        if roll.secrecy != "private" or roll.user == reader:
            lines.append(markup.small(render(markup.clipped(roll.result.lines[-1], 80))))
    return Message(markup.fitted(lines) or "Nothing has been rolled here yet.")


async def operate(
    rolling: Rolling, interaction: Interaction, control: Control, answers: Mapping[str, str]
) -> None:
    """Reveal a roll, or make one that it calls for, by way of a form if more has to be said."""
    who, (typed, stamp, *more) = caller(interaction), control.args
    number = await rolling.number_of(who, int(typed), stamp)
    if control.verb == "reveal":
        await post(interaction, await rolling.reveal(who, number))
        return
    index = int(more[0])
    first, offer = await rolling.offered(who, number, index)
    if control.verb == "follow" and (offer.asks or first.result.by_hand):
        await interaction.response.send_modal(_form(first, offer, index))
        return
    given, dice = {key: answers.get(key, "") for key in offer.asks}, answers.get(_BY_HAND) or None
    await post(interaction, await rolling.follow_up(who, number, index, given, dice))


def _form(first: SavedRoll, offer: FollowUp, index: int) -> ui.Modal:
    custom_id = control_id("followed", 0, first.number, first.stamp, index)
    form = ui.Modal(title=markup.clipped(offer.label, 45), custom_id=custom_id, timeout=None)
    inputs = registry.find_roll(offer.roll, first.system).inputs()
    for key in offer.asks:
        box: ui.TextInput[Any] = ui.TextInput(custom_id=key, max_length=LONGEST_INPUT)
        title, about = key.replace("_", " ").capitalize(), inputs[key].about
        form.add_item(ui.Label(text=title, description=about, component=box))
    box = ui.TextInput(custom_id=_BY_HAND, required=False, max_length=LONGEST_DICE)
    about = "Leave it empty, and Sitrep rolls"
    form.add_item(ui.Label(text="Dice rolled by hand", description=about, component=box))
    form.stop()  # It is routed by its id, as a button is.
    return form


def _reveal(roll: SavedRoll) -> ui.Button[Any]:
    return button("Reveal", control_id("reveal", 0, roll.number, roll.stamp), ButtonStyle.primary)


def _heading(roll: SavedRoll) -> str:
    parts = [strong(f"Roll {roll.number} · {roll.result.title}"), roll.label]
    system = registry.find_system(roll.system)
    parts += [] if system is registry.find_system() else [system.title]
    parts += [f"after roll {roll.follows}"] if roll.follows else []
    parts += [strong("rolled by hand")] if roll.result.by_hand else []
    parts += [] if roll.secrecy == "public" else [roll.secrecy]
    return f"{render(' · '.join(filter(None, parts)))} · {mention(roll.user)}"
