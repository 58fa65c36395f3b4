"""What earlier versions stored must open whole. A set that has been released is never changed."""

import gzip
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest

from bot.chat.posts import post_message
from bot.services import open_services, upkeep, verifying
from bot.services.library import Wish
from bot.services.lobby import Opening
from bot.services.sitting import Caller, sit
from bot.store.backups import Shelf
from campaign import registry
from campaign.dice.record import read_record
from campaign.referee.step import Ask
from campaign.referee.terms import Terms
from tests.frozen.playing import CAMPAIGN, FINISHED, GUILD, PLAYERS, deliver, play_on
from tests.frozen.surface import surface
from tests.referee.files import assert_plays_to_the_end

SETS = sorted(file.parent for file in Path(__file__).parent.glob("*/sitrep.db.gz"))
WHO = Caller(GUILD, FINISHED, PLAYERS[0])

each_set = pytest.mark.parametrize("frozen", SETS, ids=lambda folder: folder.name)


def thawed(frozen, tmp_path, name="sitrep.db"):
    path = tmp_path / frozen.name / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.decompress((frozen / f"{name}.gz").read_bytes()))
    return path


async def running(services):
    async with services.db.reading() as db:
        rows = await db.execute_fetchall("SELECT channel, id FROM games WHERE status = 'running'")
        return [await sit(db, Caller(GUILD, channel, 0, game)) for channel, game in rows]


def questions(annotation):
    if isinstance(annotation, type):
        return {annotation.model_fields["kind"].default} if issubclass(annotation, Ask) else set()
    return set().union(*map(questions, get_args(annotation)))


@each_set
def test_no_command_option_setting_or_scenario_key_has_gone(frozen):
    promised = (frozen / "surface.txt").read_text(encoding="utf-8").splitlines()

    assert {"/battle new pace", "sitrep simulate --json", "setting SITREP_DB"} <= set(promised)
    assert set(promised) - set(surface()) == set()


async def test_some_frozen_game_is_waiting_at_each_kind_of_decision(tmp_path):
    found = set()
    for frozen in SETS:
        async with open_services(thawed(frozen, tmp_path)) as services:
            games = (sitting.referee.game for sitting in await running(services))
            found |= {(game.system, game.stack[-1].kind) for game in games}

    for name, rules in {**registry.SYSTEMS, **registry.CAMPAIGNS}.items():
        kinds = questions(rules.game.model_fields["stack"].annotation)
        assert kinds
        assert {(name, kind) for kind in kinds} - found == set(), "Run `make freeze`."


@each_set
async def test_every_running_game_is_played_on_and_its_posts_are_made(frozen, tmp_path):
    async with open_services(thawed(frozen, tmp_path)) as services:
        for channel in {sitting.game.channel for sitting in await running(services)}:
            assert await play_on(services, channel, 4)
            assert all(post_message(post).content for post in await deliver(services, channel))


@each_set
async def test_the_finished_battle_the_rolls_and_the_library_are_all_there(frozen, tmp_path):
    async with open_services(thawed(frozen, tmp_path)) as services:
        _, log = await services.reports.log(WHO)
        aid = await services.rolling.follow_up(WHO, 1, 1, {}, "1 6")

        assert "conceded" in (await services.reports.view(WHO)).outcome.text
        assert len(log) > 20
        assert verifying.verdict(await services.verifying.record(WHO))[0]
        assert (aid.label, aid.result.facts) == ("Kept", {"wounds": ["dead", "none"]})
        assert list(await services.rolling.units(WHO)) == ["Alpha"]
        assert (await services.library.choose(WHO, Wish("ours"))).game.title == "Market Day"


@each_set
async def test_every_export_is_taken(frozen, tmp_path):
    database = tmp_path / "new.db"
    upkeep.import_channel(thawed(frozen, tmp_path, "moved.db"), Shelf.beside(database), None, None)
    dice = read_record((frozen / "dice.json").read_bytes())
    campaigns = [replace(WHO, channel=channel, kind="campaign") for channel in (8, 9)]

    async with open_services(database) as services:
        take, rival = services.campaigning.take_file, Opening(PLAYERS[1])
        await services.archives.take(WHO, (frozen / "battle.json").read_bytes())
        await take(campaigns[0], (frozen / "campaign.json").read_bytes(), rival)
        await services.campaigning.new(campaigns[1], Terms(), rival)
        await take(campaigns[1], (frozen / "roster.csv").read_bytes(), Opening(None))

        assert [await play_on(services, channel, 3) for channel in (CAMPAIGN, 8, 9)] == [3, 3, 3]
        assert (await services.reports.view(campaigns[0])).turn == 2
        assert (await services.verifying.record(WHO)).dice == sorted(dice.dice)
    assert verifying.verdict(dice)[0]
    assert_plays_to_the_end((frozen / "scenario.toml").read_bytes())
