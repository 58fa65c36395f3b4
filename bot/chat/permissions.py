"""Whether the bot can use a channel."""

import discord

from bot.chat.replies import Interaction
from campaign.refusal import Refused
from campaign.text import listed, strong

NO_CHANNEL = 10003
#: What the invite link asks for.
INVITED_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
)


def require(interaction: Interaction) -> None:
    """Refuse to begin a battle where its posts could not be sent, naming what is missing."""
    granted = interaction.app_permissions
    needs = {"View Channel": granted.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needs["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        needs["Send Messages"] = granted.send_messages
    needs["Attach Files"] = granted.attach_files
    if missing := [strong(name) for name, allowed in needs.items() if not allowed]:
        raise Refused(
            f"Sitrep cannot post a battle here without {listed(missing)}.",
            "Ask an admin to allow that for Sitrep in this channel, or use another.",
        )


async def is_deleted(client: discord.Client, channel: int) -> bool:
    """Return whether Discord says that a channel is gone. An archived thread is not cached."""
    try:
        if client.get_channel(channel) is None:
            await client.fetch_channel(channel)
    except discord.HTTPException as error:
        return error.code == NO_CHANNEL
    return False
