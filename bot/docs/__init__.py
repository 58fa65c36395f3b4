"""Writing the docs that are made from the source: `python -m bot.docs FOLDER`."""

from pathlib import Path

from bot.docs.commands import reference
from campaign.referee.manual_markdown import markdown
from campaign.referee.reading.schema import published_schema
from campaign.registry import SYSTEMS


def pages() -> dict[str, str]:
    """Return the command reference and every rules page and scenario schema, by file name."""
    schemas = {f"{n}.schema.json": published_schema(s.scenario) for n, s in SYSTEMS.items()}
    manuals = [system.manual() for system in SYSTEMS.values()]
    rules = {page.file: markdown(page) for manual in manuals for page in manual.pages}
    appendices = {file: text for manual in manuals for file, text in manual.appendices.items()}
    return {"commands.md": reference()} | rules | appendices | schemas


def write(folder: Path) -> None:
    """Write them into a folder."""
    for file, text in pages().items():
        (folder / file).write_text(text, encoding="utf-8", newline="\n")
