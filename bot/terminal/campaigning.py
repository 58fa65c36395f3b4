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
from campaign.text import listed, strong, tidy

#: The terminal has one campaign at a time, in a channel that can be no real one.
_CHANNEL = -(2**33)
_HELP = f"""\
In a campaign: {strong("logs")} [force SIDE | soldier NAME | fallen | history TURN | score | \
orders], edit [SIDE], export [FOLDER], import ROSTER.csv [side: SIDE], end campaign."""
_WHEN_OVER = "The campaign is over. Type logs, export or quit."


async def campaign_in_terminal(
    path: Path, start: Terms | bytes, setup: Setup, *, afresh: bool
) -> None:
    """Go on with the saved campaign, even one that is over, or else begin one."""
    if isinstance(start, bytes) and registry.restore_campaign(start) is None:
        raise Refused("That is not an exported campaign.", "Give the campaign.json of an export.")
    async with services_for(path, setup) as services:
        who = Caller(TERMINAL, _CHANNEL, PLAYER, kind="any")
        session = CampaignSession(services, who, path.with_suffix(".png"))
        await session.begin(start, setup.opening, afresh=afresh)
        await session.run()


class CampaignSession(Session):
    """Adds the log, edits and files to what can be typed."""

    async def begin(self, start: Terms | bytes, opening: Opening, *, afresh: bool) -> None:
        campaigning, who = self._services.campaigning, replace(self._who, kind="campaign")
        saved = await campaigning.saved(who)
        if saved and not afresh and isinstance(start, bytes):
            raise Refused("A campaign is saved here already.", "Add --new to take its place.")
        if saved and not afresh:
            self._screen.say(f"Going on with {strong(saved.title)}. To start again, use --new.")
        else:
            if saved and not saved.outcome:
                await self._services.agreements.end_campaign(who)
                await self._print_posts()
            if isinstance(start, bytes):
                await campaigning.take_file(who, start, opening)
            else:
                await campaigning.new(who, start, opening)
        self._screen.say(f"Pictures are drawn to {self._picture}. Type help for help.", "")

    async def _afterwards(self, panel: Panel) -> None:
        """Leave a finished campaign open to be read."""
        self._screen.say("", _WHEN_OVER)
        while (line := await self._keyboard.read(panel)) is not None:
            if tidy(line).casefold() in ("quit", "q"):
                break
            try:
                if not await self._look(tidy(line)):
                    self._screen.say(_WHEN_OVER)
            except Refused as refusal:
                self._screen.say(str(refusal), style="red")

    async def _look(self, line: str) -> bool:
        word, _, rest = line.partition(" ")
        match word.casefold().removeprefix("/"):
            case "log" if not (await self._services.reports.view(self._who)).has_board:
                await self._show_the_log(rest)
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
                await self._import(who, rest, str(panel.view.side))
            case "undo" | "concede" if not panel.view.has_board:
                raise Refused(
                    "That is for a battle.", "Type edit to mend a mistake, or end campaign."
                )
            case "end" if rest.casefold() == "campaign":
                await services.agreements.end_campaign(who)
            case _:
                return await super()._act(panel, decision, page, line)
        return await self._current()

    async def _import(self, who: Caller, words: str, usual_side: str) -> None:
        careful = words.removesuffix(" wholesale")
        name, _, side = careful.partition(" side: ")
        file = read_file(Path(name.strip("\"'")), registry.largest_import())
        own = Opening(None, side or usual_side)
        await self._services.campaigning.take_file(who, file, own, wholesale=careful != words)

    async def _show_the_log(self, words: str) -> None:
        campaigning = self._services.campaigning
        page, _, which = words.partition(" ")
        leaf = await campaigning.leaf(self._who, {"page": page} if page else {})
        if which:
            key = leaf.page.answers[-1].field.key if leaf.page.answers[1:] else "side"
            leaf = await campaigning.leaf(self._who, {"page": page, key: which})
        self._screen.say(*leaf.sheet.lines())
        self._save(draw_sheet(leaf.sheet))
