import pytest

from bot.services import open_services

SEED = b"s" * 32


@pytest.fixture
async def services(tmp_path):
    async with open_services(tmp_path / "sitrep.db", lambda: SEED) as services:
        yield services
