"""The queues' back-off and limits, over real connections, with their waits made short."""

import asyncio
import sqlite3

import discord
import pytest

from bot.bench.stand_in import TOKEN, open_stand_in
from bot.chat import delivery
from bot.chat.delivery import TURNS, Delivery
from bot.services import open_services
from bot.store import games, outbox, revisions
from bot.store.revisions import Cause
from campaign import registry

HOUR = 3600
PLAYER = 77_000


class Office:
    """The bot's delivery alone, with posts put straight into its outbox."""

    def __init__(self, stand_in, services, client):
        self.discord = stand_in
        self.services = services
        self.client = client
        self.delivery = Delivery(client, services.posts)
        self.snapshot = registry.new_game(registry.shipped_scenarios()["mill-crossing"]).dump()

    async def queue(self, *channels, kind="note", **terms):
        async with self.services.db.writing() as db:
            for channel in channels:
                game = await games.in_channel(db, channel, "battle")
                number = game.id if game else await self._new_game(db, channel)
                await outbox.add(db, number, kind, **terms)

    async def sends(self, *channels):
        """Wake some channels, and wait until each has sent all it can."""
        for channel in channels:
            self.delivery.wake(channel)
        await asyncio.gather(*self.delivery._senders.values())

    def attempts(self, channel=None):
        posts = (request for request in self.discord.requests if request.route == "post")
        return [request for request in posts if channel in (None, request.channel)]

    def told(self, channel):
        return [post.content for post in self.discord.posts(channel)]

    async def _new_game(self, db, channel):
        game = await games.create(db, 1, channel, "battle", channel.to_bytes(32), None)
        await revisions.keep(db, game, 0, self.snapshot, Cause("start"))
        return game


@pytest.fixture
async def office(tmp_path, monkeypatch):
    async with open_stand_in() as stand_in, open_services(tmp_path / "sitrep.db") as services:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{stand_in.url}/api")
        monkeypatch.setattr(delivery, "LAST_CALL", 0)
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(TOKEN)
            office = Office(stand_in, services, client)
            yield office
            await office.delivery.stop()


@pytest.mark.parametrize(
    ("status", "code", "delays"), [(503, 0, "RETRY_AFTER"), (403, 50001, "KNOCK_AFTER")]
)
async def test_retries_follow_their_schedule_and_then_wait_for_a_person(
    office, monkeypatch, status, code, delays
):
    monkeypatch.setattr(delivery, delays, (0.01, 0.02, 0.04))
    monkeypatch.setattr(delivery, "UNHURRIED", 0)
    fault = office.discord.fail("post", status, code)
    await office.queue(1, text="Hello")

    office.delivery.wake(1)
    await office.discord.until(lambda: fault.hits == 4)
    await office.sends()

    assert not office.delivery._waiting
    fault.clear()
    await office.sends(1)
    assert office.told(1) == ["Hello"]


def test_the_waits_only_grow_and_outlast_a_long_outage():
    for delays in (delivery.RETRY_AFTER, delivery.KNOCK_AFTER):
        assert list(delays) == sorted(delays)
        assert sum(delays) > 24 * HOUR


async def test_a_deleted_channel_is_not_tried_again(office):
    office.discord.fail("post", 404, 10003)
    await office.queue(1, text="Hello")

    await office.sends(1)

    assert len(office.attempts()) == 1
    assert not office.delivery._waiting


async def test_a_restart_tries_dead_channels_one_at_a_time_and_people_go_first(office, monkeypatch):
    monkeypatch.setattr(delivery, "UNHURRIED", HOUR)
    office.discord.fail("post", 404, 10003, only_if=lambda request: request.channel > 2)
    await office.queue(1, *range(3, 300), 2, text="Hello")

    await office.delivery.resume()
    await office.discord.until(lambda: office.told(2))
    await office.sends(1)

    assert [request.channel for request in office.attempts()] == [2, 1]


async def test_refusals_are_held_below_what_would_get_the_host_banned(office, monkeypatch):
    assert 2 * TURNS * 600 / delivery.TURN < 10_000
    monkeypatch.setattr(delivery, "TURN", HOUR)
    fault = office.discord.fail("post", 403, 50013)
    channels = range(1, 100)
    await office.queue(*channels, text="Hello")

    for channel in channels:
        office.delivery.wake(channel)
    await office.discord.until(lambda: len(office.attempts()) >= TURNS)
    await asyncio.wait(office.delivery._senders.values(), timeout=0.3)

    assert fault.hits == TURNS


async def test_channels_that_hang_hold_up_no_other(office, monkeypatch):
    monkeypatch.setattr(delivery, "TURN", 0.05)
    office.discord.fail("post", how="hang", only_if=lambda request: request.channel != 99)
    channels = [*range(1, 2 * TURNS), 99]
    await office.queue(*channels, text="Hello")

    for channel in channels:
        office.delivery.wake(channel)

    await office.discord.until(lambda: office.told(99), patience=30)


async def test_a_request_that_hangs_is_given_up_and_sent_again(office, monkeypatch):
    monkeypatch.setattr(delivery, "PATIENCE", 0.2)
    monkeypatch.setattr(delivery, "RETRY_AFTER", (0,) * 100)
    office.discord.fail("post", how="hang", after_effect=True, times=1)
    await office.queue(1, text="One")
    await office.queue(1, text="Two")

    office.delivery.wake(1)
    await office.discord.until(lambda: "Two" in office.told(1))

    assert office.told(1) == ["One", "Two"]


async def test_giving_up_during_a_global_rate_limit_does_not_silence_the_bot(office, monkeypatch):
    monkeypatch.setattr(delivery, "PATIENCE", 0.2)
    monkeypatch.setattr(delivery, "RETRY_AFTER", (0,) * 100)
    office.discord.fail("post", 429, times=1, retry_after=HOUR, everywhere=True)
    await office.queue(1, text="Hello")

    office.delivery.wake(1)

    await office.discord.until(lambda: office.told(1), patience=15)


@pytest.mark.parametrize(("route", "code"), [("post", 50007), ("inbox", 40003)])
async def test_a_reminder_goes_to_the_channel_if_direct_messages_are_closed(office, route, code):
    office.discord.fail(route, 403, code, channel=PLAYER)
    await office.queue(1, kind="reminder", about=PLAYER, pings=[PLAYER], direct=True)

    await office.sends(1)

    [reminder] = office.discord.posts(1)
    assert (reminder.pings, reminder.labels) == ([PLAYER], ["Your move"])


async def test_a_plain_post_keeps_the_ping_and_the_hash_of_the_seed(office):
    office.discord.fail("post", 400, 200000, only_if=lambda r: "Mill" in r.body["content"])
    await office.queue(1, kind="briefing", pings=[PLAYER])

    await office.sends(1)

    [plain] = office.discord.posts(1)
    assert plain.pings == [PLAYER]
    assert "SHA-256" in plain.content


async def test_a_post_that_cannot_be_read_does_not_block_the_next(office):
    office.snapshot = b"{}"
    await office.queue(1, text="Hello", pings=[PLAYER])

    await office.sends(1)

    assert [post.pings for post in office.discord.posts(1)] == [[PLAYER]]
    assert await office.services.posts.backlog() == []


async def test_a_post_that_could_not_be_recorded_is_not_sent_again(office, monkeypatch):
    async def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    await office.queue(1, text="Hello")
    with monkeypatch.context() as full_disk:
        full_disk.setattr(outbox, "mark_sent", fail)
        await office.sends(1)
    office.discord.expire_nonces(1)

    await office.sends(1)

    assert office.told(1) == ["Hello"]
    assert await office.services.posts.backlog() == []


async def test_stopping_lets_a_post_on_its_way_be_recorded_and_begins_no_other(office, monkeypatch):
    monkeypatch.setattr(delivery, "LAST_CALL", 60)
    slow = office.discord.fail("post", how="delay", after_effect=True)
    await office.queue(1, text="One")
    await office.queue(1, text="Two")
    office.delivery.wake(1)
    await office.discord.until(lambda: slow.hits)

    slow.clear()
    await office.delivery.stop()

    assert office.told(1) == ["One"]
    assert (await office.services.posts.next_for(1)).entry.text == "Two"
