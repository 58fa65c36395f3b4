import re

import pytest

from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    FIRST_MAN,
    LOSES,
    WINS,
    Skirmish,
    fails,
    line,
    team,
    volley,
)

NO_ANSWER = {"return": "no"}
STILL = volley("4D8", "5D8")


def covered_move(red):
    """Return a game in which 2 is on Overwatch, 1 has declared a move, and 3 is out of sight."""
    blue = [team(10, 30), team(20, 30), team(44, 46)]
    game = Skirmish(blue, red, line("high-wall", 38, 48, 43))
    game.order("2", "overwatch")
    game.order("1", "move", to="south 2", **NO_ANSWER)
    return game


@pytest.mark.rule("overwatch.declare")
def test_overwatch_replaces_the_activation_and_lasts_one_turn():
    game = Skirmish([team(10, 30), team(20, 30)], [team(10, 10)])
    game.order("1", "overwatch")
    assert "is on Overwatch" in game.refusal(unit="1", action="fire")

    game.next_turn()
    assert game.choices("unit") == ["1", "2", "pass"]


@pytest.mark.rule("overwatch.declare")
def test_overwatch_is_for_trained_units_with_the_initiative_before_anyone_activates():
    blue = [team(10, 30, quality=6), team(20, 30), team(30, 30)]
    game = Skirmish(blue, [team(10, 10)])
    assert "not trained" in game.refusal(unit="1", action="overwatch")

    game.order("2", "hold")
    assert "before any unit activated" in game.refusal(unit="3", action="overwatch")

    game.end_phase()
    assert "needs the initiative" in game.refusal(unit="11", action="overwatch")


@pytest.mark.rule("overwatch.interrupt", "ex.overwatch-win")
def test_overwatch_that_wins_can_pin_a_reactor_which_then_only_returns_fire():
    game = covered_move([team(10, 10)])
    game.react("11")

    pinning = (volley("4D8", "5D8", hits=1), FIRST_MAN, fails("3D10"))
    game.default("interrupt", WINS, *pinning, volley("3D6", "4D8"))

    assert (game.shots, game.at("1")) == (["2>11", "11>2"], (10, 32))
    assert game.unit("2").turn.overwatch


@pytest.mark.rule("overwatch.interrupt")
def test_a_reactor_that_weathers_overwatch_completes_its_reaction_with_a_die_fewer():
    game = covered_move([team(10, 10)])
    game.react("11")

    game.interrupt("2", WINS, STILL, STILL, WINS, volley("3D8", "3D8"))

    assert game.shots == ["2>11", "11>2", "11>1"]


@pytest.mark.rule("overwatch.interrupt", "react.test")
@pytest.mark.parametrize(
    ("reactor", "watcher", "wins"), [(5, 4, True), (6, 4, False), (3, 1, True)]
)
def test_overwatch_tests_at_plus_one_and_wins_ties(reactor, watcher, wins):
    game = covered_move([team(10, 10)])
    game.react("11", **NO_ANSWER)
    reaction = (WINS, volley("4D8", "4D8"))

    dice = (STILL, *reaction) if wins else (*reaction, STILL)
    game.interrupt("2", f"D8: {reactor} {watcher}", *dice)

    assert game.shots == (["2>11", "11>1"] if wins else ["11>1", "2>11"])


@pytest.mark.rule("overwatch.interrupt", "ex.overwatch-lose")
def test_overwatch_that_loses_fires_last_and_falls_off():
    blue = [team(10, 30), team(20, 30), team(30, 30)]
    game = Skirmish(blue, [team(10, 10), team(30, 10), team(44, 2)])
    game.order("2", "overwatch")
    game.order("1", "move", to="south 2", **NO_ANSWER)
    game.react("11", **NO_ANSWER)
    game.interrupt("2", WINS, STILL, WINS, volley("4D8", "4D8"))

    game.order("3", "move-fire", to="south 2", target="12")
    game.react("12")
    second_volley = volley("3D8", "4D8")
    game.interrupt("2", LOSES, WINS, volley("4D8", "4D8"), STILL, second_volley, second_volley)

    assert game.shots == ["12>3", "3>12", "2>12", "12>2"]
    assert not game.unit("2").turn.overwatch


@pytest.mark.rule("overwatch.interrupt")
def test_overwatch_takes_the_nearest_reactor_first_and_loses_a_die_each_time():
    game = covered_move([team(30, 10), team(10, 10)])
    game.react("11+12", **NO_ANSWER)

    interrupts = (WINS, STILL, WINS, volley("3D8", "4D8"))
    game.default("interrupt", *interrupts, WINS, WINS, *[volley("4D8", "4D8")] * 2)

    assert game.shots == ["2>12", "2>11", "12>1", "11>1"]


@pytest.mark.rule("overwatch.interrupt")
def test_a_unit_that_has_fallen_off_overwatch_interrupts_no_one_else():
    game = covered_move([team(10, 10), team(30, 10)])
    game.react("11+12", **NO_ANSWER)

    game.default("interrupt", LOSES, WINS, WINS, *[volley("4D8", "4D8")] * 2, STILL)

    assert game.shots == ["11>1", "12>1", "2>11"]
    assert not game.unit("2").turn.overwatch


@pytest.mark.rule("overwatch.interrupt", "react.move")
def test_a_reactor_that_beats_overwatch_can_move_out_of_its_sight():
    blue = [team(4, 30), team(10, 30)]
    game = Skirmish(blue, [team(10, 10)], line("high-wall", 12, 20, 13))
    game.order("2", "overwatch")
    game.order("1", "move", to="south 2")
    game.react("11", reaction="move", to="east 5")

    game.interrupt("2", LOSES, WINS)

    assert (game.shots, game.at("11")) == ([], (15, 10))


@pytest.mark.rule("overwatch.interrupt", "assault.charge")
def test_a_reactor_that_charges_defends_against_overwatch_with_a_die_fewer():
    game = covered_move([team(10, 22)])
    game.react("11", reaction="charge", **NO_ANSWER)

    game.interrupt("2", WINS, volley("4D8", "3D8"), WINS, FAILS)

    assert game.shots == ["2>11"]
    assert not game.unit("11").turn.charging


def watching_the_end_phase():
    game = Skirmish([team(10, 30), team(20, 30)], [team(10, 10), team(40, 4)])
    game.order("2", "overwatch")
    game.end_phase()
    return game


@pytest.mark.rule("overwatch.interrupt", "turn.end-phase")
def test_overwatch_interrupts_an_end_phase_move_by_default():
    game = watching_the_end_phase()
    game.order("11", "move", to="south 4")

    game.default("react", WINS, volley("4D8", "4D8"), STILL)

    assert game.shots == ["2>11", "11>2"]


@pytest.mark.rule("overwatch.interrupt", "turn.end-phase")
def test_overwatch_that_loses_in_the_end_phase_fires_after_the_action_is_complete():
    game = watching_the_end_phase()
    game.order("11", "fire", target="1")

    game.react("2", LOSES, STILL, STILL, volley("3D8", "4D8"))

    assert game.shots == ["11>1", "2>11", "11>2"]
    assert not game.unit("2").turn.overwatch


@pytest.mark.rule("overwatch.interrupt", "turn.end-phase")
def test_overwatch_that_wins_in_the_end_phase_fires_before_the_target_takes_its_test():
    game = watching_the_end_phase()
    game.order("11", "fire", target="1", **NO_ANSWER)

    game.react("1+2", WINS, STILL, LOSES, STILL, STILL)

    assert game.shots == ["2>11", "11>1", "1>11"]


@pytest.mark.rule("overwatch.interrupt", "hide.ambush")
def test_overwatch_fires_after_an_end_phase_ambush_even_one_that_is_fumbled():
    game = Skirmish([team(10, 24), team(20, 24)], [team(10, 10, hidden=True)], reserve=True)
    game.order("2", "overwatch")
    game.end_phase()
    game.order("11", "fire", FAILS, target="1", **NO_ANSWER)

    game.react("2", STILL, WINS, STILL)

    assert game.shots == ["11>1", "2>11"]


@pytest.mark.rule("overwatch.interrupt", "react.fire")
def test_a_reactor_that_loses_to_overwatch_may_then_only_return_fire():
    blue = [team(10, 30), team(20, 30), team(30, 30)]
    game = Skirmish(blue, [team(10, 10)], reserve=True)
    game.order("2", "overwatch")
    game.order("1", "move", to="south 2", **NO_ANSWER)
    game.react("11", **NO_ANSWER)
    game.interrupt("2", WINS, STILL, WINS, volley("4D8", "4D8"))

    game.order("3", "move", to="south 2")

    assert (game.asking, game.at("3")) == ("activate", (30, 32))


@pytest.mark.rule("overwatch.interrupt", "react.move")
def test_a_reactor_that_overwatch_pins_on_the_move_stops_where_it_came_into_sight():
    blue = [team(40, 10), team(10, 30), team(44, 46)]
    game = Skirmish(blue, [team(10, 10)], line("high-wall", 4, 12, 13), reserve=True)
    game.order("2", "overwatch")
    game.order("1", "move", to="south 2")
    game.react("11", reaction="move", to="east 6", **NO_ANSWER)

    game.interrupt("2", WINS, volley("4D8", "4D8", hits=1), FIRST_MAN, fails("3D10"))

    assert "11 Kite loses its reaction" in game.heard_by(None)
    assert re.search(r"gets only to Scrub \([MN]11\)", game.heard_by(None))
