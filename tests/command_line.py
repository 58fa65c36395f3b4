"""Running `sitrep` as a person would, in a process of its own.

Importing Sitrep takes longer than most commands do. So it is imported once, by a server that
forks each process. `tests/process` and `from_cold` start it afresh.
"""

import gc
import multiprocessing
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli import main

ROOT = Path(__file__).parent.parent
QUICK_START = "forkserver" if "forkserver" in multiprocessing.get_all_start_methods() else "spawn"

multiprocessing.set_forkserver_preload(
    [__name__, "bot.chat.doctor", "bot.terminal.campaigning", "bot.terminal.session"]
)


def sitrep(folder, *arguments, typed="", **settings):
    """Run a command, and return its exit status and what it printed."""
    with TemporaryDirectory() as scratch:
        streams = stdin, stdout, stderr = [Path(scratch, name) for name in ("in", "out", "err")]
        stdin.write_text(typed, encoding="utf-8")
        given = (folder, list(map(str, arguments)), _environment(settings), streams)
        process = multiprocessing.get_context(QUICK_START).Process(target=_run, args=given)
        process.start()
        process.join()
        printed = (file.read_text(encoding="utf-8") for file in (stdout, stderr))
        return subprocess.CompletedProcess(arguments, process.exitcode, *printed)


def from_cold(folder, *arguments):
    """Run a command by `python -m bot`, with nothing imported beforehand."""
    return subprocess.run(
        [sys.executable, "-m", "bot", *arguments],
        cwd=folder,
        env=_environment({}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def _environment(settings):
    """Return this process's environment, with no settings of Sitrep's but these."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD_", "SITREP_"))}
    return inherited | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | settings


def _run(folder, arguments, environment, streams):
    gc.freeze()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["sitrep", *arguments]
    sys.stdin, sys.stdout, sys.stderr = (
        file.open(mode, encoding="utf-8") for file, mode in zip(streams, "rww", strict=True)
    )
    main()
