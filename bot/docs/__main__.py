"""What `make docs` runs."""

import typer

from bot.docs import write

typer.run(write)
