import gc
import os

import pytest

from tests.command_line import QUICK_START

# Many tests start `sitrep`, and each would otherwise compile all of its source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    """Spare the garbage collector from going over all that has been imported, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def quick_workers():
    """Start the bot's worker process with Sitrep already imported."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("bot.services.worker.START_METHOD", QUICK_START)
        yield
