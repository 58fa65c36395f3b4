"""A battle at the keyboard, with one person or two taking turns at it."""

import re
import zlib
from pathlib import Path
from typing import Any

from bot.draw.board import draw_board
from bot.services import Services, narration
from bot.services.panel import Panel, fingerprint
from bot.services.sitting import TERMINAL, Caller
from bot.store.database import open_database
from bot.terminal.keyboard import Keyboard
from bot.terminal.screen import Screen
from campaign import registry
from campaign.referee.menu import NONE, Field, Page
from campaign.referee.scenario import Scenario
from campaign.referee.scene import Scene
from campaign.referee.typed import ACCEPT
from campaign.refusal import Refused
from campaign.text import strong, tidy

_PLAYER = 1
_NUMBERS = re.compile(r"[0-9]{1,4}([ +,]+[0-9]{1,4})*")

_HELP = f"""\
Type a {strong("number")} from the menu, or press Enter for the default.
Or type an order, with Tab to complete it: {strong("alpha move birch wood")}. End it with \
{strong("ok")} to skip the confirmation.
A place is a square (M14), a feature (Mill), a direction (NE 4) or waypoints (M14 > Mill).
Other words: back, pass, board [UNIT], unit [UNIT], firstaid, log, rules, concede, quit."""


async def play_in_terminal(
    path: Path, scenario: Scenario | None, *, afresh: bool, seed: int | None
) -> None:
    """Go on with a scenario's saved battle, or the newest of any, or else begin one."""
    async with open_database(path) as db:
        services = Services(db) if seed is None else Services(db, str(seed).encode)
        saved = await services.lobby.running_in(TERMINAL)
        chosen = scenario or next(iter(registry.shipped_scenarios().values()))
        # Each scenario has a channel of its own, numbered so that it can be no real one.
        channel = -1 - zlib.crc32(chosen.model_dump_json().encode())
        if saved and scenario is None and not afresh:
            channel = saved[0]
        session = Session(services, Caller(TERMINAL, channel, _PLAYER), path.with_suffix(".png"))
        await session.open(chosen, saved=channel in saved, afresh=afresh)
        await session.run()


class Session:
    """Shows each decision as a numbered menu, and takes the answer."""

    def __init__(self, services: Services, who: Caller, picture: Path) -> None:
        self._services, self._orders, self._who = services, services.orders, who
        self._picture = picture
        self._screen, self._keyboard = Screen(), Keyboard()

    async def open(self, scenario: Scenario, *, saved: bool, afresh: bool) -> None:
        if saved and not afresh:
            title = (await self._services.reports.view(self._who)).title
            self._screen.say(f"Going on with {strong(title)}. To start again, use --new.")
        else:
            if saved:
                await self._services.lobby.concede(self._who)
                await self._print_posts()
            await self._services.lobby.new(self._who, scenario, opponent=_PLAYER)
        self._screen.say(f"The board is also drawn to {self._picture}. Type help for help.", "")

    async def run(self) -> None:
        panel: Panel | None = await self._orders.panel(self._who)
        shown = None
        while panel:
            await self._print_posts()
            decision, page = panel.view.decision, panel.page
            if decision is None or page is None:
                self._draw(panel.scene(), as_text=False)
                return
            if decision.id != shown:
                shown = decision.id
                secrets = [event for event in panel.news if event.audience != "all"]
                self._screen.say(*narration.account(secrets), "")
                self._draw(panel.scene())
                self._screen.say(
                    "", f"{strong(panel.view.sides[decision.side])}. {decision.prompt}"
                )
            self._print_menu(page)
            panel = await self._next(panel, decision.id, page)
        self._screen.say("The battle is saved. Run the same command to go on with it.")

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
            case "rules", None:
                for title, text in next(iter(registry.SYSTEMS.values())).primer.items():
                    self._screen.say(strong(title), text, "")
            case "board" | "map", unit:
                self._draw(await reports.board(who, unit))
            case "unit" | "units", unit:
                self._screen.say(*await reports.units(who, unit))
            case "firstaid", None:
                self._screen.say(*await reports.wounded(who))
            case "log", None:
                self._screen.say(*narration.account((await reports.log(who))[1]))
            case _:
                return False
        return True

    async def _act(self, panel: Panel, decision: str, page: Page[Any], line: str) -> Panel:
        orders, who = self._orders, self._who
        match line.casefold().removeprefix("/"):
            case "back":
                return await (orders.panel(who) if panel.revising else orders.back(who, decision))
            case "pass":
                return await orders.shortcut(who, "pass", {}, at_once=True)
            case "concede":
                await self._services.lobby.concede(who)
                return Panel(panel.game, await self._services.reports.view(who), ())
        numbers = [int(n) for n in re.findall("[0-9]+", line)] if _NUMBERS.fullmatch(line) else []
        if field := page.field:
            if numbers or not line or panel.revising:
                text = _chosen(field, numbers) if numbers else line or field.default
                return await orders.answer(who, decision, field.key, text)
        elif numbers and numbers != [1]:
            setting = _entries(page.settings, numbers[:1], first=2)[0]
            return await orders.open_field(who, decision, setting.field.key)
        elif numbers or line.casefold() in ("", "y", "yes", "confirm"):
            line = ACCEPT
        return await self._type(decision, line)

    async def _type(self, decision: str, line: str) -> Panel:
        rest, _, last = line.rpartition(" ")
        accepted = last.casefold() == ACCEPT
        panel = await self._orders.add_line(self._who, decision, rest if accepted else line)
        if accepted and panel.page and panel.page.field is None and not panel.notice:
            return await self._orders.confirm(self._who, decision, fingerprint(panel.page.draft))
        return panel

    def _print_menu(self, page: Page[Any]) -> None:
        self._screen.say(*page.summary)
        if field := page.field:
            how = " Give several numbers, or none." if field.kind == "several" else ""
            how = f" Or type {field.typing}." if field.typing else how
            self._screen.say(strong(field.prompt) + how)
            entries = [
                (option.label + (" (default)" if option.key == field.default else ""), option.note)
                for option in field.options
            ]
        else:
            changes = [(f"Change {s.field.title}", f"now: {s.label}") for s in page.settings]
            entries = [("Confirm (default)", ""), *changes]
        for number, (label, note) in enumerate(entries, 1):
            self._screen.entry(number, label, note)

    async def _print_posts(self) -> None:
        posts = self._services.posts
        while post := await posts.next_for(self._who.channel):
            tellers = {"briefing": narration.briefing, "result": narration.result}
            teller = tellers.get(post.entry.kind)
            self._screen.say("", *(teller(post) if teller else narration.account(post.events)))
            await posts.sent(post)

    def _draw(self, scene: Scene, *, as_text: bool = True) -> None:
        if as_text:
            self._screen.map(scene)
        try:
            self._picture.write_bytes(draw_board(scene))
        except OSError as error:
            self._screen.say(f"{self._picture} cannot be written: {error.strerror}.", style="red")


def _chosen(field: Field, numbers: list[int]) -> str:
    """Return the answer that some menu numbers stand for."""
    if len(numbers) > 1 and field.kind != "several":
        raise Refused("This question takes one answer.", "Type one number, or a name.")
    return "+".join(option.key for option in _entries(field.options, numbers, first=1)) or NONE


def _entries(items: Any, numbers: list[int], first: int) -> list[Any]:
    last = first + len(items) - 1
    if wrong := [number for number in numbers if not first <= number <= last]:
        raise Refused(
            f"{wrong[0]} is not on the menu.", f"Type a number from 1 to {last}, or help."
        )
    return [items[number - first] for number in numbers]
