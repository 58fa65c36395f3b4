"""Stock forces for a quick game: the infantry of about equal strength, and combined arms too."""

from collections.abc import Mapping
from functools import cache
from importlib import resources
from types import MappingProxyType
from typing import NamedTuple


class StockForce(NamedTuple):
    """A force that is ready to play. Its text is a force list."""

    title: str
    summary: str
    text: str

    @property
    def combined_arms(self) -> bool:
        return self.summary.startswith("Combined arms")


@cache
def stock() -> Mapping[str, StockForce]:
    """Return the stock forces by id. A file's first line is its summary, and the rest its list."""
    forces = {}
    files = (resources.files(__package__) / "lists").iterdir()
    for file in sorted((f for f in files if f.name.endswith(".txt")), key=lambda f: f.name):
        summary, text = file.read_text(encoding="utf-8").split("\n\n", 1)
        title = text.partition("\n")[0].removeprefix("# ")
        forces[file.name.removesuffix(".txt")] = StockForce(title, summary, text)
    return MappingProxyType(forces)
