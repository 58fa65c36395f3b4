"""Reminders, deadlines and pausing, by a clock that the tests move."""

import pytest

from bot.services.lobby import Opening
from bot.services.sitting import TERMINAL, Caller
from campaign import new_game, shipped_scenarios
from tests.chat.server import labels

HOUR = 3600


def reminders(server):
    return [post for post in server.posts if "is waiting on you" in post.content]


def told(server, words):
    return sum(words in post.content for post in server.posts)


async def test_a_player_is_reminded_after_a_day_and_three_times_at_most(battle):
    await battle.use(battle.first, "notify", every="2h")
    await battle.wait(1.75)
    assert not reminders(battle)

    await battle.wait(9)

    assert len(reminders(battle)) == 3
    assert battle.pinged()[-1] == [battle.first.id]
    assert labels(reminders(battle)[0]) == ["Your move"]


async def test_the_usual_interval_is_a_day_and_a_restart_does_not_reset_it(battle):
    await battle.wait(12)
    await battle.restart()
    await battle.wait(11.75)
    assert not reminders(battle)

    await battle.wait(0.25)

    assert len(reminders(battle)) == 1


async def test_after_downtime_a_reminder_fires_once(battle):
    battle.now += 100 * HOUR
    await battle.restart()

    await battle.wait(1)

    assert len(reminders(battle)) == 1


async def test_reminders_wait_for_the_end_of_the_quiet_hours(battle):
    # The clock starts at 08:00 UTC, which is 17:00 in Tokyo.
    reply = await battle.use(battle.first, "notify", every="1h", quiet="5pm-8pm", zone="tokyo")
    assert "17:00 to 20:00, Asia/Tokyo" in reply.content.replace("\\", "")
    await battle.wait(2.75)
    assert not reminders(battle)

    await battle.wait(0.25)

    assert len(reminders(battle)) == 1


async def test_reminders_can_be_turned_off(battle):
    await battle.use(battle.first, "notify", every="1h", where="none")

    await battle.wait(2)

    assert not reminders(battle)


@pytest.mark.parametrize("closed", [False, True])
async def test_a_reminder_goes_by_direct_message_or_else_to_the_channel(battle, closed):
    await battle.use(battle.first, "notify", every="1h", where="dm")
    if closed:
        battle.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)

    await battle.wait(1)

    direct = battle.first.user.dm_channel.history()
    assert (len(direct), len(reminders(battle))) == ((0, 1) if closed else (1, 0))


@pytest.mark.parametrize(
    ("options", "fix"),
    [({"every": "soon"}, "12h or 2d"), ({"quiet": "late"}, "22-7"), ({"zone": "Narnia"}, "Europe")],
)
async def test_a_bad_setting_is_refused_with_an_example(server, options, fix):
    assert fix in (await server.use(server.first, "notify", **options)).content
    assert "every **24 hours**" in (await server.use(server.first, "notify")).content


async def test_a_deadline_warns_and_then_takes_the_defaults_for_the_visit(server):
    await server.begin(pace="post", deadline="4h")
    due = int(server.now + 4 * HOUR)
    assert f"Due <t:{due}:R>" in server.posts[-1].content
    await server.use(server.first, "activate", unit="2", action="hold")

    await server.wait(3)
    assert f"<t:{due}:f>" in server.posts[-1].content
    assert server.pinged()[-1] == [server.first.id]
    await server.restart()
    await server.wait(1)

    assert "**Rangers** has missed the deadline" in server.posts[-2].content
    assert "2 Bravo holds" in server.posts[-1].content
    assert server.to_move() is server.second


async def test_when_both_sides_plan_a_missed_deadline_costs_one_turn_only(server):
    await server.begin("cold-harbour", pace="post", deadline="4h")
    while "Waiting on **Charter Guard** and" not in server.posts[-1].content:
        await server.use(server.to_move(), "order", first="ok")
    await server.use(server.first, "pass")

    await server.wait(4)

    assert told(server, "**Salvagers** has missed the deadline") == 1
    assert "Turn 2" in server.posts[-1].content
    assert "Waiting on **Charter Guard** and **Salvagers**" in server.posts[-1].content


async def test_a_deadline_runs_from_when_its_prompt_arrives(server, monkeypatch):
    monkeypatch.setattr("bot.chat.delivery.RETRY_AFTER", ())
    await server.begin(deadline="2h")
    server.env.inject_error("POST", "/channels/*/messages")
    await server.use(server.first, "pass")
    await server.wait(5)

    await server.use(server.onlooker, "board")
    await server.wait(1.75)

    assert not told(server, "missed")
    await server.wait(0.25)
    assert told(server, "**Border Guard** has missed") == 1


async def test_nobody_loses_a_turn_to_an_outage(server):
    await server.begin(deadline="4h")
    await server.wait(3.5)
    server.now += 48 * HOUR
    await server.restart()

    await server.wait(0.75)

    assert told(server, "The deadline in") == 2
    assert not told(server, "missed")
    await server.wait(0.25)
    assert told(server, "missed") == 1


async def test_two_missed_deadlines_in_a_row_pause_the_game(server):
    await server.begin(deadline="1h")
    await server.wait(1)
    while server.to_move() is server.second:
        await server.use(server.second, "pass")

    await server.wait(3)

    assert told(server, "has missed the deadline") == 1
    assert "two deadlines in a row, so the battle is paused" in server.posts[-1].content


async def test_a_pause_stops_the_clock_and_resuming_starts_it_afresh(server):
    await server.begin(deadline="2h")
    await server.wait(1)
    await server.use(server.first, "battle pause")
    await server.wait(4)
    assert "Paused" in (await server.use(server.first, "games")).content

    await server.use(server.second, "battle resume")
    await server.wait(1.75)

    assert not told(server, "missed")
    await server.wait(0.25)
    assert told(server, "missed") == 1


async def test_no_one_is_reminded_of_a_battle_in_the_terminal(server):
    services, who = server.services, Caller(TERMINAL, -1, 1)
    await services.lobby.open(
        who, new_game(shipped_scenarios()["mill-crossing"]), Opening(who.user)
    )
    await services.notifying.choose(who.user, "1h", None, None, None)
    while post := await services.posts.next_for(who.channel):
        await services.posts.sent(post)

    await server.wait(1)

    assert await services.posts.backlog() == []
