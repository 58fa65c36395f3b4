"""A campaign at the keyboard. Its battles are played as any other is."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from bot.draw.sheet import draw_sheet
from bot.files import read_file, write_file
from bot.services.lobby import Opening
from bot.services.orders import EDIT
from bot.services.panel import Panel
from bot.services.sitting import TERMINAL, Caller
from bot.terminal.session import PLAYER, Session, Setup, services_for
from campaign import registry
from campaign.referee.menu import Page
from campaign.referee.terms import Terms
from campaign.refusal import Refused
from campaign.text import listed, strong

#: The terminal has one campaign at a time, in a channel that can be no real one.
_CHANNEL = -(2**33)
_HELP = f"""\
In a campaign: {strong("logs")} [force SIDE | soldier NAME | fallen | history TURN | score | \
orders], edit, export [FOLDER], import ROSTER.csv, end campaign."""


async def campaign_in_terminal(
    path: Path, start: Terms | bytes, setup: Setup, *, afresh: bool
) -> None:
    """Go on with the saved campaign, or begin one from some terms or from an export."""
    async with services_for(path, setup) as services:
        who = Caller(TERMINAL, _CHANNEL, PLAYER, kind="any")
        session = CampaignSession(services, who, path.with_suffix(".png"))
        saved = _CHANNEL in await services.lobby.running_in(TERMINAL, "campaign")
        await session.begin(start, setup.opening, saved=saved, afresh=afresh)
        await session.run()


class CampaignSession(Session):
    """Adds the log, edits and files to what can be typed."""

    async def begin(
        self, start: Terms | bytes, opening: Opening, *, saved: bool, afresh: bool
    ) -> None:
        campaigning, who = self._services.campaigning, replace(self._who, kind="campaign")
        if isinstance(start, bytes):
            _require_an_export(start)
        if saved and not afresh and isinstance(start, bytes):
            raise Refused("A campaign is saved here already.", "Add --new to end it first.")
        if saved and not afresh:
            title = (await self._services.reports.view(who)).title
            self._screen.say(f"Going on with {strong(title)}. To start again, use --new.")
        else:
            if saved:
                await self._services.agreements.end_campaign(who)
                await self._print_posts()
            if isinstance(start, bytes):
                await campaigning.take_file(who, start, opening)
            else:
                await campaigning.new(who, start, opening)
        self._screen.say(f"Pictures are drawn to {self._picture}. Type help for help.", "")

    async def _look(self, line: str) -> bool:
        word, _, rest = line.partition(" ")
        match word.casefold().removeprefix("/"):
            case "logs" | "roster":
                await self._show_the_log(rest)
            case "export":
                files = await self._services.campaigning.export(self._who)
                for name, content in files.items():
                    write_file(Path(rest or ".") / name, content)
                self._screen.say(f"Wrote {listed(files)}.")
            case "help" | "?":
                await super()._look(line)
                self._screen.say(_HELP)
            case _:
                return await super()._look(line)
        return True

    async def _act(self, panel: Panel, decision: str, page: Page[Any], line: str) -> Panel:
        who, services = replace(self._who, kind="campaign"), self._services
        word, _, rest = line.partition(" ")
        match word.casefold().removeprefix("/"):
            case "edit":
                return await self._orders.panel(replace(who, side=rest or None), EDIT)
            case "import" if rest:
                file = read_file(Path(rest.strip("\"'")), registry.largest_import())
                await services.campaigning.take_file(who, file, Opening(None))
            case "end" if rest.casefold() == "campaign":
                await services.agreements.end_campaign(who)
            case _:
                return await super()._act(panel, decision, page, line)
        return await self._current()

    async def _show_the_log(self, words: str) -> None:
        campaigning = self._services.campaigning
        page, _, which = words.partition(" ")
        leaf = await campaigning.leaf(self._who, {"page": page} if page else {})
        if which:
            key = leaf.page.answers[-1].field.key if leaf.page.answers[1:] else "side"
            leaf = await campaigning.leaf(self._who, {"page": page, key: which})
        self._screen.say(*leaf.sheet.lines())
        self._save(draw_sheet(leaf.sheet))


def _require_an_export(file: bytes) -> None:
    """Refuse a file that is not a whole campaign, before anything is ended for it."""
    if registry.restore_campaign(file) is None:
        raise Refused("That is not an exported campaign.", "Give the campaign.json of an export.")
