"""A message before it is sent: its text, its controls and its picture."""

import asyncio
import io
import logging
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

import discord
from discord import ButtonStyle, ui

from bot.chat import markup
from bot.draw.alt_text import alt_text
from bot.draw.board import draw_board
from bot.draw.sheet import draw_sheet, sheet_alt_text
from campaign.referee.scene import Scene
from campaign.referee.sheet import Sheet

log = logging.getLogger(__name__)

#: Each thread keeps its own geometry and its own heap, so more would only cost memory.
_DRAWING = ThreadPoolExecutor(2, "drawing")

Verb = Literal[
    "move",
    "board",
    "log",
    "join",
    "solo",
    "bring",
    "admit",
    "decline",
    "concede",
    "help",
    "field",
    "pick",
    "clear",
    "type",
    "typed",
    "back",
    "resume",
    "confirm",
    "always",
    "agree",
    "refuse",
    "sheet",
    "leaf",
    "finish",
    "follow",
    "followed",
    "reveal",
    "library",
    "abandon",
    "erase",
]
Row = Sequence[ui.Item[Any]]


class Control(NamedTuple):
    """What a button, menu or form stands for. All of it is in its id, so it outlives a restart."""

    verb: str
    game: int
    args: tuple[str, ...]

    @classmethod
    def parse(cls, custom_id: str) -> Self | None:
        verb, _, rest = custom_id.partition(":")
        game, *args = rest.split(":")
        return cls(verb, int(game), tuple(args)) if game.isdecimal() else None


def control_id(verb: Verb, game: int, *args: object) -> str:
    """Return the id of a control."""
    return ":".join(map(str, (verb, game, *args)))


def button(
    label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary
) -> ui.Button[Any]:
    """Return a button. Secondary ones only show things or go back."""
    return ui.Button(label=markup.clipped(label, markup.BUTTON), custom_id=custom_id, style=style)


@dataclass(frozen=True)
class Message:
    """Its content is rendered already, and within the limit."""

    content: str
    rows: Sequence[Row] = ()
    scene: Scene | Sheet | None = None
    #: Files to attach, by name, in place of a picture.
    documents: Mapping[str, bytes] = field(default_factory=dict)

    def view(self) -> ui.View:
        view = ui.View(timeout=None)
        for number, row in enumerate(row for row in self.rows if row):
            for item in row:
                item.row = number
                view.add_item(item)
        view.stop()  # Clicks are routed by id, so discord.py need not remember the view.
        return view

    async def files(self) -> list[discord.File]:
        """Draw the picture. If that fails, the text still goes."""
        if self.scene is None:
            return [discord.File(io.BytesIO(data), name) for name, data in self.documents.items()]
        try:
            return [await asyncio.get_running_loop().run_in_executor(_DRAWING, _drawn, self.scene)]
        except Exception:
            log.exception("The picture could not be drawn")
            return []


def saying(*lines: str, rows: Sequence[Row] = (), scene: Scene | Sheet | None = None) -> Message:
    """Return a message of some lines of the game's text."""
    return Message(markup.fitted(markup.rendered(lines)), rows, scene)


def _drawn(picture: Scene | Sheet) -> discord.File:
    if isinstance(picture, Sheet):
        return discord.File(
            io.BytesIO(draw_sheet(picture)),
            "chart.png" if picture.bars else "log.png",
            description=sheet_alt_text(picture),
        )
    return discord.File(io.BytesIO(draw_board(picture)), "board.png", description=alt_text(picture))
