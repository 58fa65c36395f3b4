from functools import cache

import pytest

from campaign.systems.tomorrows_war.campaigns import issuing

_generate = cache(issuing.generate)


@pytest.fixture(autouse=True)
def _tables_are_generated_once(monkeypatch):
    """Most of these tests roll the same table."""
    monkeypatch.setattr(issuing, "generate", _generate)
