"""Writing the docs' rules pages from each system's manual: `python -m bot.docs FOLDER`."""

from pathlib import Path

import typer

from campaign.referee.manual_markdown import markdown
from campaign.registry import SYSTEMS


def pages() -> dict[str, str]:
    """Return every rules page, by the name of its file."""
    manuals = (system.manual() for system in SYSTEMS.values())
    return {page.file: markdown(page) for manual in manuals for page in manual.pages}


def write(folder: Path) -> None:
    """Write the rules pages into a folder."""
    for file, text in pages().items():
        (folder / file).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    typer.run(write)
