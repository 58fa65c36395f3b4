"""The `sitrep` command."""

import io
import sys

import typer

from bot.cli import dice, hosting, playing, scenarios
from campaign.refusal import Refused
from campaign.text import plain

app = typer.Typer(
    help="Sitrep referees science-fiction miniature wargames played by post.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (playing, scenarios, dice, hosting):
    app.add_typer(commands.app)


def main() -> None:
    """Run the command line. Bad input exits 2 with one plain message."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has every character.
    try:
        app(prog_name="sitrep")
    except Refused as refusal:
        print(plain(str(refusal)), file=sys.stderr)
        sys.exit(2)
