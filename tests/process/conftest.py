import pytest
import pytest_asyncio

from bot.bench.harness import open_harness


def pytest_itemcollected(item):
    """Each test here waits for a real process to start."""
    item.add_marker(pytest.mark.slow)


@pytest.fixture
async def harness(tmp_path):
    """A stand-in for Discord, and a bot of the test's own that is yet to be started."""
    async with open_harness(tmp_path) as harness:
        yield harness


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_harness(tmp_path_factory):
    async with open_harness(tmp_path_factory.mktemp("bot")) as harness:
        await harness.start()
        yield harness


@pytest_asyncio.fixture(loop_scope="module")
async def bot(shared_harness):
    """A running bot, shared by a module that is marked `asyncio(loop_scope="module")`."""
    if not shared_harness.running:
        await shared_harness.start()
    yield shared_harness
    shared_harness.discord.mend()
