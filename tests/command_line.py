"""Running `sitrep` as a person would."""

import os
import subprocess
import sys
from pathlib import Path

COMMAND = [sys.executable, "-m", "bot"]
ROOT = Path(__file__).parent.parent


def environment(**settings):
    """Return this process's environment, with no settings of Sitrep's but these."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "SITREP_"))}
    return inherited | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | settings


def sitrep(folder, *arguments, typed="", **settings):
    return subprocess.run(
        [*COMMAND, *arguments],
        input=typed,
        cwd=folder,
        env=environment(**settings),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
