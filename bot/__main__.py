"""`python -m bot` is the same as `sitrep`."""

from bot.cli import main

main()
