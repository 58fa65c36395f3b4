"""Dumb bots, smart bots, robot medics and drones."""

import pytest

from tests.systems.tomorrows_war.fortune import (
    NO_ANSWER,
    NORTH,
    SNAP,
    SOUTH,
    opens_with,
    told,
)
from tests.systems.tomorrows_war.on_call import (
    OFFICER,
    THICKET,
    battle,
    call,
    no_call,
    shelled,
    struck,
    supported,
)
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FIRST_MAN,
    PASSES,
    RED,
    area,
    fails,
    gunner,
    stands,
    team,
    volley,
)
from tests.systems.tomorrows_war.specialists import attacks

ROBOT = {"robot": True}
FAR_OFF = team(40, 46)


def bots(x, y, *traits, size=1, tech=2, **more):
    """Return a unit of robots, whose guns are no better than anyone's."""
    return team(x, y, *[ROBOT] * size, size=size, traits=traits, tech=tech, weapons_tech=1, **more)


def controlled(*machines, operator, **more):
    game = battle(blue=[operator, *machines, FAR_OFF], **more)
    game.instruct("stance", BLUE, topic="bots", order="controlled")
    game.next_turn()
    return game


@pytest.mark.rule("bot.dumb", "bot.combat")
@pytest.mark.parametrize(("tech", "die"), [(1, 6), (2, 8), (3, 10)])
def test_a_sentry_is_on_overwatch_at_minus_1_with_the_die_of_its_tech_level(tech, die):
    game = battle(red=[bots(*NORTH, "sentry-bot", tech=tech, quality=12)])
    game.order("1", "move", to="south 2", **NO_ANSWER)
    game.default("react", f"D8: 2; D{die}: 4", volley(f"2D{die}", "2D8"))
    assert "+1 Overwatch, -1 On Duty" in told(game)


@pytest.mark.rule("bot.dumb")
def test_a_scenario_can_put_a_bot_under_control_from_the_first_turn():
    operator = team(30, 46, name="Handlers", traits=["technician"])
    bot = bots(*SOUTH, "sentry-bot", operator="Handlers", controlled=True)
    assert "is worked by 1 Handlers" in told(battle(blue=[operator, bot, FAR_OFF]))


@pytest.mark.rule("bot.dumb")
def test_a_bot_on_duty_takes_no_orders_and_a_sentry_stays_put():
    game = battle(blue=[bots(*SOUTH, "sentry-bot"), FAR_OFF])
    assert "on duty" in game.refusal(unit="1", action="hold")
    game.next_turn()
    assert game.at("1") == SOUTH


@pytest.mark.rule("bot.dumb")
@pytest.mark.parametrize(("traits", "found"), [([], True), (["stealthy"], False)])
def test_a_sentry_finds_the_hidden_in_its_sight_with_no_check_unless_they_are_stealthy(
    traits, found
):
    red = [team(10, 5, hidden=True, traits=traits)]
    game = battle(blue=[bots(*SOUTH, "sentry-bot"), FAR_OFF], red=red)
    assert ("11" in game.known_to(0)) == found


@pytest.mark.rule("bot.dumb")
def test_a_sentry_reacts_only_with_fire():
    game = battle(red=[bots(*NORTH, "sentry-bot")])
    game.order("1", "move", to="north 5")
    assert game.refusal(unit="11", reaction="move", to="north 2")
    assert game.refusal(unit="11", reaction="charge")


@pytest.mark.rule("bot.dumb")
def test_a_dumb_bot_never_checks_its_morale():
    game = battle(
        blue=[team(*SOUTH, gunner("HMG"), size=1)], red=[bots(*NORTH, "sentry-bot", size=2)]
    )
    game.fire("1", "11", volley("5D8", "3D8", hits=1), "D6: 1", "D6: 1")
    assert (game.fates, "Morale" in told(game)) == (["dead"], False)


@pytest.mark.rule("bot.dumb")
@pytest.mark.parametrize(("move", "follows"), [(3, False), (10, True)])
def test_an_escort_keeps_within_6_inches_of_its_charge(move, follows):
    blue = [team(20, 30), bots(17, 30, "escort-bot", operator="Alpha")]
    game = battle(THICKET, blue=blue, red=[team(10, 22)])
    game.unopposed("1", "move", to=f"east {move}")
    assert game.unit("1").range_to(game.unit("2")) <= 6
    assert (game.at("2") != (17, 30)) is follows


@pytest.mark.rule("bot.dumb")
def test_a_patrol_walks_its_beat_and_back():
    blue = [bots(20, 40, "patrol-bot", beat=[(26, 40), (20, 40)]), FAR_OFF]
    game = battle(THICKET, blue=blue, red=[team(10, 22)])
    for x in (26, 20, 26):
        game.next_turn()
        assert game.at("1") == (x, 40)


@pytest.mark.rule("bot.dumb")
def test_a_patrol_that_sees_an_enemy_engages_it_and_makes_for_cover():
    blue = [bots(*SOUTH, "patrol-bot", beat=[(30, 30)]), FAR_OFF]
    game = battle(area("building", 8, 33, 12, 37), blue=blue)
    game.answer("activate", unit="pass")
    game.react("none", volley("2D8", "3D8"))
    assert (game.shots, game.unit("1").at[1] > 33) == (["1>11"], True)


@pytest.mark.rule("bot.dumb")
def test_a_controlled_bot_acts_on_its_operators_die_while_he_neither_moves_nor_fires():
    operator = team(*SOUTH, quality=12, traits=["technician"])
    game = controlled(bots(20, 30, "sentry-bot", operator="Alpha"), operator=operator)
    game.fire("2", "11", volley("2D12", "3D8"))
    assert game.refusal(unit="1", action="move", to="south 2")
    game.fire("1", "11", volley("3D12", "4D8"))


@pytest.mark.rule("bot.dumb")
def test_whoever_works_a_bot_still_counts_in_his_units_defense():
    operator = team(*SOUTH, traits=["technician"])
    game = controlled(bots(20, 30, "sentry-bot", operator="Alpha"), operator=operator)
    assert attacks(game, "11", "1") == ["4D8 v 5D8"]


@pytest.mark.rule("bot.dumb", "grid.fires")
@pytest.mark.parametrize(
    ("traits", "ours", "dice"),
    [
        (["technician"], {}, [12, 12, None]),
        ([], {}, [None, None, None]),
        ([], {"grid": 1}, [12, 6, 6]),
    ],
)
def test_a_technician_works_two_bots_anyone_on_a_grid_one_and_far_off_operators_the_rest(
    traits, ours, dice
):
    machines = [bots(x, 30, "sentry-bot", operator="Alpha") for x in (15, 20, 25)]
    game = controlled(*machines, operator=team(*SOUTH, quality=12, traits=traits), ours=ours)
    assert [game.unit(u).quality if u in game.choices("unit") else None for u in "234"] == dice


@pytest.mark.rule("bot.smart")
@pytest.mark.parametrize(("quality", "die"), [(6, 8), (10, 10), (12, 10)])
def test_a_smart_bot_is_activated_like_anyone_on_a_d8_or_a_d10(quality, die):
    game = battle(blue=[bots(*SOUTH, quality=quality)])
    game.fire("1", "11", volley(f"2D{die}", "3D8"))
    assert game.shots == ["1>11"]


@pytest.mark.rule("bot.smart")
def test_smart_bots_check_morale_on_d10_whatever_the_cards_say_and_can_be_pinned():
    game = opens_with("word-from-home", "D6: 1", blue=[bots(*SOUTH, size=4, morale=6)])
    game.end_phase()
    game.fire("11", "1", volley("4D8", "5D8", hits=1), FIRST_MAN, "D6: 1", fails("3D10"))
    assert game.unit("1").turn.pinned


@pytest.mark.rule("bot.combat")
def test_bots_are_always_in_optimum_range_and_lose_nothing_by_running():
    game = battle(blue=[bots(*SOUTH, size=4)])
    game.order("1", "fire-move", target="11", to="south 10")
    game.react("11", "D8: 5 5", volley("5D8", "5D8"), SNAP)
    assert (game.at("1"), "running" in told(game)) == ((10, 40), False)


@pytest.mark.rule("bot.combat")
@pytest.mark.parametrize(
    ("firer", "dice", "target", "needs"),
    [
        (team(*SOUTH, tech=2), "5D8", {}, 4),
        (team(*SOUTH, tech=1), "4D8", {}, 3),
        (team(*SOUTH, tech=3), "6D8", {}, 5),
        (team(*SOUTH, gunner("SAW"), tech=2), "6D8", {}, 4),
        (team(*SOUTH, gunner("RPG"), tech=2), "7D8", {}, 5),
        (team(*SOUTH, tech=2), "5D8", {"traits": ["technician"]}, 3),
    ],
)
def test_a_bot_that_is_hit_survives_on_4_and_its_loss_tests_the_people_with_it(
    firer, dice, target, needs
):
    for face, lost in ((needs, False), (needs - 1, True)):
        game = battle(blue=[firer], red=[team(*NORTH, ROBOT, tech=2, **target)])
        hit = [volley(dice, "5D8", hits=1), FIRST_MAN, f"D6: {face}"]
        game.fire("1", "11", *hit, *[stands("3D10")] * lost)
        assert (game.fates, game.unit("11").casualties) == (["dead"] * lost, [])


@pytest.mark.rule("bot.combat")
def test_a_bot_adds_a_die_to_firepower_and_defense_but_none_to_morale():
    game = battle(red=[team(*NORTH, ROBOT, tech=2, weapons_tech=1)])
    game.fire("1", "11", volley("4D8", "5D8", hits=1), "D8: 8", stands("2D10"))
    game.fire("11", "1", volley("3D8", "4D8"))


@pytest.mark.rule("bot.combat")
def test_a_bot_does_not_fall_off_overwatch():
    game = battle(red=[bots(*NORTH, "sentry-bot", size=3)])
    game.order("1", "move", to="south 2", **NO_ANSWER)
    game.react("11", "D8: 7 2", SNAP)
    assert (game.facts("test", "won"), game.unit("11").turn.overwatch) == ([False], True)


@pytest.mark.rule("bot.combat")
def test_a_unit_leaves_its_bot_on_overwatch_and_is_still_activated():
    game = battle(blue=[team(*SOUTH, ROBOT, tech=2)])
    game.order("1", "split", figures="Man 1")
    game.order("1b", "overwatch")
    game.unopposed("1", "move", to="south 4")
    assert (game.unit("1b").turn.overwatch, game.at("1")) == (True, (10, 34))


def with_a_robot_medic():
    return battle(blue=[team(10, 40, {"role": "medic", **ROBOT}, size=6, tech=2, weapons_tech=1)])


@pytest.mark.rule("bot.medic")
def test_a_robot_medic_has_no_gun_and_gives_advanced_first_aid():
    game = with_a_robot_medic()
    game.fire("1", "11", volley("5D8", "5D8"))
    game.unit("1").figures[-1].down = 1
    game.next_turn("D6: 3")
    assert game.unit("1").figures[-1].wound == "light"


@pytest.mark.rule("bot.medic")
def test_a_robot_medic_carries_three_casualties_to_the_rear_by_itself():
    game = with_a_robot_medic()
    for figure in game.unit("1").figures[2:]:
        figure.wound = "serious"
    game.order("1", "care", care="escort")
    assert [len(game.unit(unit).figures) for unit in ("1", "1b")] == [2, 4]

    game.unopposed("1b", "move", to="south 7")
    game.next_turn()
    assert (game.fates, len(game.unit("1b").fighters)) == (["evacuated"] * 3, 1)


@pytest.mark.rule("bot.drone")
@pytest.mark.parametrize(("kind", "defense"), [("small-drone", "3D8"), ("tiny-drone", "4D8")])
def test_a_drone_has_extra_defense_but_any_hit_destroys_it(kind, defense):
    game = battle(red=[bots(*NORTH, kind)])
    game.fire("1", "11", volley("4D8", defense, hits=1))
    assert game.fates == ["dead"]


@pytest.mark.rule("bot.drone")
def test_a_drone_flies_at_a_vehicles_pace_over_anything():
    game = battle(area("dense-woods", 12, 20, 28, 40), blue=[bots(*SOUTH, "small-drone")])
    assert game.refusal(unit="1", action="move", to="east 21")
    game.unopposed("1", "move", to="east 20")
    assert game.at("1") == (30, 30)


@pytest.mark.rule("bot.drone")
@pytest.mark.parametrize(
    ("kind", "dice", "caught"),
    [("small-drone", [volley("4D8", "5D8")] * 2, 2), ("tiny-drone", [volley("3D8", "4D8")], 1)],
)
def test_a_drone_blows_itself_up_only_when_ordered_to(kind, dice, caught):
    game = battle(blue=[bots(10, 16, kind), FAR_OFF], red=[team(*NORTH), team(13, 16)])
    game.next_turn()
    assert game.fates == []
    game.unopposed("1", "detonate", *dice, target="11")
    assert (struck(game), game.fates) == (["11", "12"][:caught], ["dead"])


@pytest.mark.rule("bot.drone")
def test_off_the_grid_only_its_own_unit_can_call_fire_on_what_a_drone_sees():
    blue = [
        team(*SOUTH, OFFICER),
        team(10, 34, OFFICER),
        bots(30, 14, "small-drone", operator="Alpha"),
    ]
    game = supported("light-mortars", blue=blue, features=[THICKET])
    assert "no target" in no_call(game, "2")
    call(game, PASSES, shelled("3D8", "4D8"))


def watched(kind, dice, **more):
    red = [team(*NORTH, hidden=True, **more.pop("hiders", {}))]
    return supported(
        "light-mortars", red=red, ours={"drones": kind, "tech": 3, **more}, dice=[dice]
    )


@pytest.mark.rule("bot.drone")
@pytest.mark.parametrize(
    ("kind", "dice", "hiders", "found"),
    [
        ("uav", "D8: 5 4", {}, True),
        ("uav", "D8: 5 5", {}, False),
        ("uav", "D8: 5 4", {"traits": ["stealthy"]}, False),
        ("distributed", "D10: 5; D6: 5", {}, True),
        ("distributed", "D10: 5; D6: 6", {}, False),
        ("distributed", "D10: 5; D8: 6", {"traits": ["chameleon-suits"]}, False),
    ],
)
def test_drones_overhead_look_for_each_hidden_unit_as_a_turn_begins(kind, dice, hiders, found):
    game = watched(kind, dice, hiders=hiders)
    assert ("11" in game.known_to(BLUE), "Kite" in told(game, BLUE)) == (found, found)


@pytest.mark.rule("bot.drone", "grid.aware")
def test_what_drones_find_can_be_shelled_and_on_a_grid_fired_on():
    alone, linked = watched("uav", "D8: 8 1"), watched("uav", "D8: 8 1", grid=1)
    assert "has not spotted" in alone.refusal(unit="1", action="fire", target="11")
    assert linked.page(unit="1", action="fire", target="11").order
    call(alone, PASSES, shelled("3D8", "4D8"))


@pytest.mark.rule("bot.drone")
def test_under_a_uav_no_one_slips_away_and_hiding_takes_a_smaller_die():
    red = [team(*NORTH, traits=["out-of-contact"])]
    game = battle(THICKET, area("woods", 8, 2, 12, 6), red=red, ours={"drones": "uav"})
    game.end_phase()
    assert "being tracked" in game.refusal(unit="11", action="slip")
    game.order("11", "hide", "D6: 3")
    assert "drones: die down" in told(game, RED)


@pytest.mark.rule("bot.dumb", "hide.enter")
@pytest.mark.parametrize(("his", "its"), [(["chameleon-suits"], []), ([], ["chameleon-suits"])])
def test_the_enemy_is_not_told_who_works_a_bot_if_either_is_hidden(his, its):
    operator = team(*SOUTH, traits=["technician", *his])
    game = controlled(bots(20, 30, "sentry-bot", *its, operator="Alpha"), operator=operator)
    assert [event.audience for event in game.events if event.kind == "bot"] == [BLUE]
