"""A battle at the keyboard, against the computer or with two people taking turns at it."""

import zlib
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bot.draw.board import draw_board
from bot.files import read_file, write_file
from bot.services import Services, narration, open_services
from bot.services.lobby import Opening
from bot.services.orders import STANCE
from bot.services.panel import Panel, fingerprint
from bot.services.sitting import TERMINAL, Caller
from bot.store.games import COMPUTER
from bot.terminal import numbered
from bot.terminal.keyboard import Keyboard
from bot.terminal.screen import Screen
from campaign import registry
from campaign.referee.manual_answers import answer, contents
from campaign.referee.menu import Page
from campaign.referee.reading.decoding import decoded
from campaign.referee.scenario import LARGEST_FILE, Scenario
from campaign.referee.scene import Scene
from campaign.referee.step import Pace
from campaign.referee.typed import ACCEPT
from campaign.referee.view import Asked
from campaign.refusal import Refused
from campaign.text import strong, tidy

PLAYER = 1

_HELP = f"""\
Type a {strong("number")} from the menu, or press Enter for the default.
Or type an order, with Tab to complete it: {strong("alpha move birch wood")}. End it with \
{strong("ok")} to skip the confirmation.
A place is a square (M14), a feature (Mill), a direction (NE 4) or waypoints (M14 > Mill).
To act: back, pass, undo, stance (standing orders), always (do this from now on), concede, quit.
To look: board [UNIT], unit [UNIT], odds [UNIT [TARGET]], wounded, log.
To learn: rules [SYSTEM] for the gist, and rule [NAME] for any one rule."""


@dataclass(frozen=True)
class Setup:
    """How a new game is to be played."""

    #: People play both sides, rather than one against the computer.
    both: bool
    side: str | None
    pace: Pace | None
    seed: int | None

    @property
    def opening(self) -> Opening:
        return Opening(PLAYER if self.both else COMPUTER, self.side, self.pace)


def services_for(path: Path, setup: Setup) -> AbstractAsyncContextManager[Services]:
    """Open the services, with the dice of any new game fixed if that was asked for."""
    return (
        open_services(path) if setup.seed is None else open_services(path, str(setup.seed).encode)
    )


async def play_in_terminal(
    path: Path, scenario: Scenario | None, setup: Setup, *, afresh: bool
) -> None:
    """Go on with a scenario's saved battle, or the newest of any, or else begin one."""
    async with services_for(path, setup) as services:
        saved = await services.lobby.running_in(TERMINAL)
        chosen = scenario or registry.find_scenario(registry.first_scenario())
        # Each scenario has a channel of its own, numbered so that it can be no real one.
        channel = -1 - zlib.crc32(chosen.model_dump_json().encode())
        if saved and scenario is None and not afresh:
            channel = saved[0]
        session = Session(services, Caller(TERMINAL, channel, PLAYER), path.with_suffix(".png"))
        await session.open(chosen, setup, saved=channel in saved, afresh=afresh)
        await session.run()


class Session:
    """Shows each decision as a numbered menu, and takes the answer."""

    def __init__(self, services: Services, who: Caller, picture: Path) -> None:
        self._services, self._orders, self._who = services, services.orders, who
        self._picture = picture
        self._screen, self._keyboard = Screen(), Keyboard()

    async def open(self, scenario: Scenario, setup: Setup, *, saved: bool, afresh: bool) -> None:
        if saved and not afresh:
            title = (await self._services.reports.view(self._who)).title
            self._screen.say(f"Going on with {strong(title)}. To start again, use --new.")
        else:
            if saved:
                await self._services.lobby.concede(self._who)
                await self._print_posts()
            await self._services.lobby.open(self._who, registry.new_game(scenario), setup.opening)
        self._screen.say(f"The board is also drawn to {self._picture}. Type help for help.", "")

    async def run(self) -> None:
        panel: Panel | None = await self._current()
        shown = None
        while panel:
            decision, page = panel.asked, panel.page
            if decision is None or page is None:
                await self._print_posts()
                await self._afterwards(panel)
                return
            if decision.id != shown:
                shown = decision.id
                await self._introduce(panel, decision)
            await self._print_posts()
            numbered.show(self._screen, page, decision.confirm)
            if decision.habitual and not page.field:
                instead = "pass to do nothing, or " * ("pass" in decision.shortcuts)
                self._screen.say(f"Or type {instead}always to do this from now on.", style="dim")
            panel = await self._next(panel, decision.id, page)
        self._screen.say("The game is saved. Run the same command to go on with it.")

    async def _introduce(self, panel: Panel, decision: Asked) -> None:
        """Show a new decision. The board comes first, or it would push the news off the screen."""
        self._draw(panel.scene(), as_text=decision.id != STANCE)
        await self._print_posts()
        self._screen.say(*narration.account([e for e in panel.news if e.audience != "all"]))
        self._screen.say("", f"{strong(panel.view.sides[decision.side])}. {decision.prompt}")

    async def _afterwards(self, panel: Panel) -> None:
        """Do whatever follows the end of the game."""
        self._draw(panel.scene(), as_text=False)

    async def _current(self) -> Panel:
        """Return the player's panel, once the computer has moved, even if that ends the battle."""
        await self._services.computer.play(self._who)
        view = await self._services.reports.view(self._who)
        return Panel(0, view, ()) if view.outcome else await self._orders.panel(self._who)

    async def _next(self, panel: Panel, decision: str, page: Page[Any]) -> Panel | None:
        """Read lines until one changes the panel. Return None if the player has left."""
        while (line := await self._keyboard.read(panel)) is not None:
            line = tidy(line)
            if line.casefold() in ("quit", "q"):
                break
            try:
                if not await self._look(line):
                    return await self._act(panel, decision, page, line)
            except Refused as refusal:
                self._screen.say(str(refusal), style="red")
        return None

    async def _look(self, line: str) -> bool:
        """Show what a line asks to see. Return False if it asks for no such thing."""
        reports, who = self._services.reports, self._who
        word, _, rest = line.partition(" ")
        match word.casefold().removeprefix("/"), rest or None:
            case "help" | "?", _:
                self._screen.say(_HELP)
            case "rules", system:
                for title, text in (await reports.system(who, system)).primer.items():
                    self._screen.say(strong(title), text, "")
            case "rule", name:
                manual = (await reports.system(who)).manual()
                self._screen.say(*(answer(manual, name) if name else contents(manual)))
            case "board" | "map", unit:
                self._draw(await reports.board(who, unit))
            case "unit" | "units", unit:
                self._screen.say(*await reports.units(who, unit))
            case "wounded" | "firstaid", None:
                self._screen.say(*await reports.wounded(who))
            case "odds", shot:
                named = dict(zip(("unit", "target"), (shot or "").split(maxsplit=1), strict=False))
                self._screen.say(*await reports.odds(who, named))
            case "log", None:
                self._screen.say(*narration.account((await reports.log(who))[1]))
            case _:
                return False
        return True

    async def _act(self, panel: Panel, decision: str, page: Page[Any], line: str) -> Panel:
        orders, who, fighter = self._orders, self._who, replace(self._who, kind="battle")
        match line.casefold().removeprefix("/"):
            case "back" if panel.fresh:
                return await self._current()
            case "back" if panel.revising:
                return await orders.panel(who, decision)
            case "back":
                return await orders.back(who, decision)
            case "pass":
                return await orders.shortcut(who, "pass", {}, at_once=True)
            case "stance":
                return await orders.panel(who, STANCE)
            case "always":
                return await orders.confirm(who, decision, fingerprint(page), always=True)
            case "undo":
                await self._services.agreements.undo(fighter)
                return await self._current()
            case "concede":
                await self._services.lobby.concede(fighter)
                return await self._current()
        numbers = numbered.numbers_in(line)
        if field := page.field:
            if field.kind == "document" and line.casefold().startswith("file "):
                return await orders.answer(who, decision, field.key, _text_of(line[5:]))
            if numbers or not line or panel.revising or (field.kind == "document" and ";" in line):
                text = numbered.answer(field, numbers) if numbers else line or field.default
                return await orders.answer(who, decision, field.key, text)
        elif numbers and numbers != [1]:
            return await orders.open_field(who, decision, numbered.setting(page, numbers[0]).key)
        elif numbers or line.casefold() in ("", "y", "yes", "confirm"):
            line = ACCEPT
        return await self._type(decision, line)

    async def _type(self, decision: str, line: str) -> Panel:
        rest, _, last = line.rpartition(" ")
        accepted = last.casefold() == ACCEPT
        panel = await self._orders.add_line(self._who, decision, rest if accepted else line)
        if accepted and panel.page and panel.page.field is None and not panel.notice:
            return await self._orders.confirm(self._who, decision, fingerprint(panel.page))
        return panel

    async def _print_posts(self) -> None:
        posts = self._services.posts
        while post := await posts.next_for(self._who.channel):
            self._screen.post(post)
            await posts.sent(post)

    def _draw(self, scene: Scene | None, *, as_text: bool = True) -> None:
        if scene and as_text:
            self._screen.map(scene)
        if scene:
            self._save(draw_board(scene))

    def _save(self, picture: bytes) -> None:
        try:
            write_file(self._picture, picture)
        except Refused as refusal:
            self._screen.say(refusal.cause, style="red")


def _text_of(path: str) -> str:
    text = decoded(read_file(Path(path.strip("\"' ")), LARGEST_FILE))
    if text is None:
        raise Refused(f"{path} cannot be read as text.", "Save it as plain text, in UTF-8.")
    return text
