"""Settings, from a `.env` file as people really save it."""

from pathlib import Path

import pytest

from bot.settings import load_settings

TEXT = "# Sitrep\nDISCORD_TOKEN=abc.def\nSITREP_DB=data/é.db\nOTHER=1\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "SITREP_DB"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("=abc.def", ' = "abc.def" ').encode(),
    ],
)
def test_every_way_of_saving_the_file_reads_the_same(saved):
    Path(".env").write_bytes(saved)

    settings = load_settings()

    assert settings.discord_token.get_secret_value() == "abc.def"
    assert settings.sitrep_db == Path("data/é.db")
    assert "abc.def" not in repr(settings)


def test_the_environment_outranks_the_file(monkeypatch):
    Path(".env").write_text(TEXT, encoding="utf-8")
    monkeypatch.setenv("SITREP_DB", "other.db")

    assert load_settings().sitrep_db == Path("other.db")
