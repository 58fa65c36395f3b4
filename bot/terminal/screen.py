"""Writing to the terminal."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from bot.draw.text_map import text_map
from bot.services import narration
from bot.services.posts import Post
from campaign.referee.scene import Scene
from campaign.text import spans

_MAP_STYLES = {
    "title": "bold",
    "ruler": "dim",
    "ground": "bright_black",
    "field": "yellow",
    "hill": "dark_goldenrod",
    "rough": "grey58",
    "water": "deep_sky_blue1",
    "road": "grey66",
    "woods": "green",
    "building": "indian_red",
    "marker": "bold yellow",
    "active": "bold black on yellow",
    "side-0": "bold white on blue",
    "side-1": "bold white on red",
    "side-0-spent": "bold blue",
    "side-1-spent": "bold red",
}


class Screen:
    """The game's text and map, in colour where the terminal has it."""

    def __init__(self) -> None:
        self._console = Console(highlight=False)

    def say(self, *lines: str, style: str = "") -> None:
        for line in lines:
            self._print(((text, "bold" if bold else style) for text, bold in spans(line)))

    def post(self, post: Post) -> None:
        """Write what a channel would be told."""
        self.say("")
        match post.entry.kind:
            case "briefing":
                self.say(*narration.briefing(post))
            case "result":
                self.say(*narration.result(post))
            case "report":
                for line in narration.report(post.events):
                    self.say(line.text, style="cyan" if line.hint else "")
            case "note" if post.entry.about is None:
                self.say(post.entry.text)

    def entry(self, number: int, label: str, note: str) -> None:
        """Write one line of a numbered menu."""
        self._print([(f"{number:3}) ", "cyan"), (label, ""), (f"  {note}" if note else "", "dim")])

    def map(self, scene: Scene) -> None:
        for line in text_map(scene, max(40, self._console.width)):
            self._print((cell.text, _MAP_STYLES.get(cell.style, "")) for cell in line)

    def _print(self, runs: Iterable[tuple[str, str]]) -> None:
        line = Text.assemble(*runs)
        line.rstrip()
        self._console.print(line, soft_wrap=not self._console.is_terminal)
