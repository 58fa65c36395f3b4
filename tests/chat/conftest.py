import logging

import pytest

from tests.chat.server import open_server


@pytest.fixture
async def server(tmp_path, caplog):
    async with open_server(tmp_path / "sitrep.db") as server:
        yield server
    faults = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert server.expects_a_fault or not faults, faults[0].exc_text


@pytest.fixture
async def battle(server):
    """Mill Crossing has begun, and the first player, with the Rangers, has the initiative."""
    await server.begin()
    assert server.to_move() is server.first
    return server
