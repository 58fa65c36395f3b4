"""Autocomplete. It offers only what the caller may know of and may choose."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from typing import Any

from discord.app_commands import Choice

from bot import logs
from bot.chat import markup
from bot.chat.crowding import queueing
from bot.chat.replies import Interaction
from campaign import names
from campaign.referee.typed import Suggestion
from campaign.refusal import Refused

Suggester = Callable[[Interaction, str], Awaitable[Iterable[Suggestion]]]

_BEFORE_NOTE = " · "


def completer(suggest: Suggester) -> Callable[..., Coroutine[Any, Any, list[Choice[str]]]]:
    """Turn a source of suggestions into an autocomplete callback. A refusal offers nothing."""

    async def complete(interaction: Interaction, current: str) -> list[Choice[str]]:
        logs.interaction.set(interaction.id)
        try:
            with queueing(interaction.user.id, "suggestions"):
                found = await suggest(interaction, meant(current))
        except Refused:
            return []
        usable = (s for s in found if markup.size(s.text) <= markup.OPTION)
        return [Choice(name=_name(s), value=s.text) for s in usable][: markup.CHOICES]

    return complete


def meant(value: str) -> str:
    """Return an option's value. Discord sends a suggestion's whole name once it has been edited."""
    return value.partition(_BEFORE_NOTE)[0]


def matching(typed: str, suggestions: Sequence[Suggestion]) -> Sequence[Suggestion]:
    """Return the suggestions that a half-typed name may become."""
    return names.completions(typed, suggestions, lambda s: (s.text, s.label))


def _name(suggestion: Suggestion) -> str:
    parts = filter(None, (suggestion.label, suggestion.note))
    return markup.clipped(_BEFORE_NOTE.join(parts), markup.OPTION)
