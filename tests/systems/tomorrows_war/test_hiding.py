import pytest

from campaign.systems.tomorrows_war import views
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    CIVILIAN,
    FAILS,
    PASSES,
    RED,
    WINS,
    Skirmish,
    area,
    gunner,
    line,
    team,
    volley,
)

NO_ANSWER = {"return": "no"}
STEALTHY = {"hidden": True, "traits": ["stealthy"]}
#: A Spotting Check between D8 troops.
SPOTS, MISSES = "D8: 7 2", "D8: 2 7"
SCREEN = line("high-wall", 0, 40, 20)


def lurking(blue, ambush="hold", *others, **ratings):
    """Return a game in which unit 11 is hidden at (10, 10)."""
    red = [team(10, 10, hidden=True, ambush=ambush, **ratings), *others]
    return Skirmish(blue, red)


@pytest.mark.rule("hide.enter")
def test_a_hidden_unit_is_on_no_board_but_its_own():
    game = lurking([team(10, 30)])
    assert [game.known_to(side) for side in (BLUE, None, RED)] == [["1"], ["1"], ["1", "11"]]
    assert "No enemy is in view" in game.refusal(unit="1", action="fire", target="11")


@pytest.mark.rule("hide.enter", "turn.setup")
def test_a_unit_may_deploy_hidden_only_in_or_behind_terrain():
    zone = {"zone": ["A1", "AV12"], "may_hide": True}
    wood = area("woods", 20, 4, 26, 10)
    game = Skirmish([team(10, 40)], [team(10, 10)], wood, scrub=False, red_side=zone)
    assert "no use for ambush" in game.refusal(ambush="early")

    game.answer("deploy", to="Woods", ambush="early")

    assert game.known_to(BLUE) == ["1"]
    assert "Kite" not in game.heard_by(BLUE)


@pytest.mark.rule("hide.enter")
@pytest.mark.parametrize(
    ("traits", "dice", "hides"),
    [([], [PASSES], True), ([], [FAILS], False), (["stealthy"], [], True)],
)
def test_going_into_hiding_takes_a_check_unless_the_unit_is_stealthy(traits, dice, hides):
    game = Skirmish([team(10, 30, traits=traits)], [team(10, 10)], SCREEN)
    game.order("1", "hide", *dice)
    assert ("1" not in game.known_to(RED), game.unit("1").turn.activated) == (hides, True)


@pytest.mark.rule("hide.enter")
def test_no_one_hides_in_sight_of_the_enemy():
    game = Skirmish([team(10, 30, traits=["stealthy"])], [team(10, 10)])
    assert "cannot hide in sight of 11 Kite" in game.refusal(unit="1", action="hide")


@pytest.mark.rule("hide.enter")
def test_a_hidden_unit_shows_itself_by_moving():
    game = Skirmish([team(10, 30, hidden=True)], [team(10, 10)], SCREEN)
    game.order("1", "move", to="east 2")
    assert "1" in game.known_to(RED)


@pytest.mark.rule("hide.spot")
@pytest.mark.parametrize(
    ("dice", "found"), [("D8: 4 3", True), ("D8: 5 5", False), ("D8: 3 1", False)]
)
def test_spotting_takes_a_four_and_the_higher_roll(dice, found):
    game = lurking([team(10, 18)])
    game.order("1", "hold", dice)
    assert ("11" in game.known_to(BLUE), "Kite" in game.heard_by(BLUE)) == (found, found)


@pytest.mark.rule("hide.spot")
def test_spotting_needs_sight_and_the_troops_own_optimum_range():
    too_far = lurking([team(10, 18.1, gunner("SAW"), size=1)])
    walled_off = Skirmish([team(10, 23)], [team(10, 17, hidden=True)], SCREEN)
    for game in (too_far, walled_off):
        game.order("1", "hold")
        assert game.facts("spotting", "found") == []


@pytest.mark.rule("hide.spot")
@pytest.mark.parametrize(
    ("spotter", "hidden", "lead"),
    [
        ({}, {}, 0),
        ({"traits": ["stealthy"]}, {}, 1),
        ({"sensors_tech": 3}, {}, 2),
        ({}, {"traits": ["stealthy"]}, -1),
        ({}, {"traits": ["camouflaged"]}, -1),
        ({}, {"stealth_tech": 2, "traits": ["camouflaged", "stealthy"]}, -3),
    ],
)
def test_spotting_modifiers_add_up(spotter, hidden, lead):
    for margin, found in ((0, False), (1, True)):
        game = lurking([team(10, 18, **spotter)], **hidden)
        game.order("1", "hold", f"D8: {4 - lead + margin} 4")
        assert game.facts("spotting", "found") == [found]


@pytest.mark.rule("hide.spot")
def test_a_running_unit_is_worse_at_spotting():
    game = lurking([team(10, 26)])
    game.order("1", "move", "D8: 5 4", to="north 9")
    assert game.facts("spotting", "found") == [False]


@pytest.mark.rule("hide.spot")
def test_only_the_spotter_may_engage_and_only_while_it_keeps_sight():
    blue = [team(10, 18), team(30, 18)]
    red = [team(10, 10, hidden=True, ambush="hold")]
    game = Skirmish(blue, red, line("high-wall", 11.5, 16, 16))
    game.order("1", "hold", SPOTS)
    game.answer("open-fire", target="none")
    assert "has not spotted 11 Kite" in game.refusal(unit="2", action="fire", target="11")

    game.next_turn()
    game.unopposed("1", "move", to="east 4")
    assert "11" not in game.known_to(BLUE)


@pytest.mark.rule("hide.spot", "act.declare")
def test_anyone_in_sight_may_react_to_a_unit_that_searches_and_fires():
    game = lurking([team(10, 18)], "hold", team(30, 10))
    game.order("1", "hold", SPOTS)
    game.answer("open-fire", target="11")
    assert game.choices("unit") == ["11", "12"]


@pytest.mark.rule("hide.spot")
def test_a_unit_searches_once_in_an_activation():
    game = lurking([team(10, 17)], "hold", team(16, 17, hidden=True, ambush="hold"))
    game.order("1", "hold", SPOTS, MISSES)
    game.answer("open-fire", target="11")

    game.react("none", volley("5D8", "5D8"))

    assert game.known_to(BLUE) == ["1", "11"]


def test_a_mover_halts_on_meeting_a_hidden_enemy_which_is_revealed():
    game = lurking([team(10, 18)])
    game.order("1", "move", to="north 10")
    assert (game.at("1"), game.known_to(BLUE)) == ((10, 13), ["1", "11"])


def test_a_unit_that_starts_in_contact_with_a_hidden_enemy_sees_it_and_can_walk_away():
    game = lurking([team(10, 12.5)])
    assert game.known_to(BLUE) == ["1", "11"]
    game.unopposed("1", "move", to="south 6")
    assert game.at("1") == (10, 18.5)


def test_hidden_civilians_show_themselves_to_be_collected():
    blue = [team(10, 30), team(16, 30, CIVILIAN, size=1, hidden=True)]
    game = Skirmish(blue, [team(10, 10)])
    game.order("1", "collect")
    assert "collects 2 Bravo" in game.decision.prompt


def test_hidden_civilians_can_be_captured_once_they_are_spotted():
    red = [team(10, 10, CIVILIAN, size=1, hidden=True), team(40, 4)]
    game = Skirmish([team(10, 17)], red)
    game.order("1", "hold", SPOTS)
    game.next_turn()
    game.unopposed("1", "capture")
    assert len(game.unit("1").prisoners) == 1


@pytest.mark.rule("hide.ambush", "ex.ambush")
def test_by_default_an_ambush_is_sprung_just_before_it_could_be_spotted_and_fires_first():
    game = lurking([team(10, 22)], "early", quality=6)

    game.order("1", "move", "D6: 5", volley("4D6", "4D8"), volley("4D8", "5D6"), to="north 6")

    assert (game.shots, game.facts("test", "won")) == (["11>1", "1>11"], [])
    assert '(8.5")' in game.heard_by(None)


@pytest.mark.rule("hide.ambush", "ex.ambush-spotted")
def test_an_ambusher_that_waits_and_is_spotted_takes_an_ordinary_test():
    game = lurking([team(10, 22)], "close", quality=6)

    dice = ("D8: 7; D6: 2", "D8: 7; D6: 2", volley("5D8", "5D6"), volley("5D6", "4D8"))
    game.order("1", "move", *dice, to="north 6")

    assert (game.facts("spotting", "found"), game.shots) == ([True], ["1>11", "11>1"])


@pytest.mark.rule("hide.ambush")
def test_an_ambusher_that_is_not_spotted_may_wait_for_optimum_range():
    game = lurking([team(10, 22)], "close")
    game.order(
        "1", "move", MISSES, PASSES, volley("5D8", "4D8"), volley("5D8", "5D8"), to="north 6"
    )
    assert game.shots == ["11>1", "1>11"]


@pytest.mark.rule("hide.ambush")
def test_a_fumbled_ambush_is_an_ordinary_reaction():
    game = lurking([team(10, 26)], "early")
    game.order("1", "move", FAILS, WINS, volley("4D8", "4D8"), volley("4D8", "5D8"), to="north 2")
    assert game.facts("test", "won") == [True]


@pytest.mark.rule("hide.ambush")
@pytest.mark.parametrize("die", [6, 8, 10, 12])
def test_ambush_range_is_twice_the_troop_quality(die):
    game = lurking([team(10, 14.5 + 2 * die)], "early", quality=die)
    game.order("1", "move", to="north 4")
    assert game.known_to(BLUE) == ["1"]

    game.next_turn()
    exchange = (volley(f"4D{die}", "4D8"), volley("4D8", f"5D{die}"))
    game.order("1", "move", f"D{die}: 4", *exchange, to="north 0.5")
    assert game.shots == ["11>1", "1>11"]


@pytest.mark.rule("hide.ambush", "overwatch.interrupt")
@pytest.mark.parametrize("ambush", [[PASSES], [FAILS]])
def test_overwatch_always_fires_after_an_ambush(ambush):
    game = lurking([team(10, 26), team(30, 26)], "early")
    game.order("2", "overwatch")
    game.order("1", "move", *ambush, to="north 2")

    test = [WINS] * (ambush == [FAILS])
    game.default(
        "interrupt", *test, volley("4D8", "4D8"), *[volley("4D8", "5D8")] * 2, volley("3D8", "4D8")
    )

    assert game.shots == ["11>1", "1>11", "2>11", "11>2"]


@pytest.mark.rule("hide.ambush")
def test_a_hidden_unit_may_spring_an_ambush_in_its_own_activation():
    game = Skirmish([team(10, 24, hidden=True)], [team(10, 10)])
    game.order("1", "fire", PASSES, volley("4D8", "5D8"), target="11")
    game.react("11", volley("4D8", "5D8"))
    assert game.facts("test", "won") == []


def test_a_hidden_unit_joins_in_when_its_side_is_asked_anyway():
    game = lurking([team(10, 24)], "hold", team(30, 10))
    game.order("1", "move", to="east 2", **NO_ANSWER)
    assert game.choices("unit") == ["11", "12"]

    game.react("11", PASSES, volley("4D8", "4D8"))
    assert game.shots == ["11>1"]


def test_holding_changes_an_ambush_order_in_secret():
    game = lurking([team(10, 24)], "early", team(40, 4))
    game.end_phase()
    game.order("11", "hold", ambush="hold")
    assert game.heard_by(BLUE) == ""

    game.next_turn()
    game.order("1", "move", to="east 2")
    assert "11" not in [reaction.unit for reaction in game.page().order]


@pytest.mark.rule("hide.stealthy")
def test_a_stealthy_unit_moves_unseen_beyond_optimum_range():
    game = Skirmish([team(10, 30, **STEALTHY)], [team(10, 10)])
    game.order("1", "move", to="north 11")
    assert (game.at("1"), game.known_to(RED), game.heard_by(RED)) == ((10, 19), ["11"], "")


@pytest.mark.rule("hide.stealthy")
def test_a_failed_check_against_a_stealthy_mover_tells_the_spotter_nothing():
    game = Skirmish([team(10, 22, **STEALTHY)], [team(10, 10)])
    game.order("1", "move", "D8: 5 4", to="north 6")
    assert (game.at("1"), game.heard_by(RED), game.dice.streams) == ((10, 16), "", {"side0"})


@pytest.mark.rule("hide.stealthy")
@pytest.mark.parametrize("inches", [6, 4])
def test_only_a_unit_that_spots_a_stealthy_mover_may_react_even_at_its_last_step(inches):
    game = Skirmish([team(10, 22, **STEALTHY)], [team(10, 10), team(30, 10)])
    game.order("1", "move", SPOTS, to=f"north {inches}", **NO_ANSWER)
    assert (game.at("1"), game.choices("unit")) == ((10, 18), ["11"])

    game.react("11", WINS, volley("5D8", "4D8"))
    assert game.at("1") == (10, 22 - inches)


@pytest.mark.rule("hide.stealthy", "hide.ambush")
def test_a_stealthy_unit_can_creep_up_and_ambush():
    game = Skirmish([team(10, 30, **STEALTHY)], [team(10, 10)])
    game.unopposed("1", "move-fire", PASSES, volley("4D8", "5D8"), to="north 6", target="11")
    assert (game.shots, game.known_to(RED)) == (["1>11"], ["1", "11"])


@pytest.mark.rule("hide.stealthy", "hide.spot")
def test_a_stealthy_unit_searches_only_the_ground_that_it_covered():
    blue = [team(10, 28, **STEALTHY)]
    game = Skirmish(blue, [team(10, 10, hidden=True)])
    game.unit("1").figures[0].wound = "light"

    game.order("1", "move", FAILS, to="north 12")

    assert (game.at("1"), game.facts("spotting", "found")) == ((10, 22), [])


def test_what_a_hidden_unit_has_spotted_stays_its_own_secret():
    game = Skirmish([team(10, 17, **STEALTHY)], [team(10, 10, hidden=True, ambush="hold")])
    game.end_phase()
    game.order("11", "hold", SPOTS)
    assert game.heard_by(BLUE) == ""
    game.answer("open-fire", target="none")
    assert (game.known_to(RED), game.known_to(None)) == (["1", "11"], [])
    game.next_turn()

    game.order("1", "move", MISSES, to="south 4")

    assert game.heard_by(None) == ""


@pytest.mark.rule("hide.spot")
def test_neither_side_hears_of_a_search_that_one_hidden_unit_fails_against_another():
    game = Skirmish([team(10, 17, hidden=True)], [team(10, 10, hidden=True, ambush="hold")])
    game.order("1", "hold", MISSES)

    assert ("11" in game.heard_by(BLUE), game.heard_by(RED)) == (False, "")


@pytest.mark.rule("hide.stealthy", "hide.spot")
def test_a_stealthy_unit_that_has_been_spotted_can_be_reacted_to_from_its_first_step():
    game = Skirmish([team(10, 17, **STEALTHY)], [team(10, 10)])
    game.end_phase()
    game.order("11", "hold", SPOTS)
    game.answer("open-fire", target="none")

    game.order("1", "move", to="south 4")

    assert (game.asking, game.at("1")) == ("react", (10, 17))


@pytest.mark.rule("hide.stealthy")
def test_the_way_that_a_stealthy_mover_came_is_no_part_of_the_enemys_view():
    game = Skirmish([team(10, 22, **STEALTHY)], [team(10, 10)])
    game.order("1", "move", SPOTS, to="north 6")

    crept = [views.view(game.battle, side).running.crept[:1] for side in (BLUE, RED, None)]
    assert crept == [((10, 22),), (), ()]


@pytest.mark.rule("hide.spot")
def test_by_default_a_unit_opens_fire_on_what_it_has_spotted():
    game = lurking([team(10, 17)])
    game.order("1", "hold", SPOTS)

    game.default("open-fire")

    assert game.battle.running.action.targets == ["11"]
