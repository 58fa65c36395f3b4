from campaign.dice.stream import SeededChance
from campaign.referee.referee import Referee
from tests.hinting import suited
from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    FIRST_MAN,
    LOSES,
    WINS,
    Skirmish,
    fails,
    stands,
    team,
    volley,
)


def teaching(blue, red, **more):
    game = Skirmish(blue, red, **more)
    game.referee.game.hints = True
    return game


def shown(game):
    return [hint for event in game.events for hint in event.hints]


def test_the_first_turn_explains_itself_and_by_post_the_sealing():
    game = Skirmish([team(10, 30)], [team(10, 10)])

    assert suited(game) == {"initiative", "activation"}
    assert suited(game, pace="post") == {"initiative", "activation", "sealing"}


def test_a_run_and_the_reaction_to_it_are_explained():
    game = Skirmish([team(10, 30)], [team(10, 10)], reserve=True)
    game.order("1", "move", to="south 8", **{"return": "no"})
    assert suited(game) == {"reaction", "rapid-move"}

    game.react("11", LOSES, volley("5D8", "4D8"))
    assert suited(game) == {"reaction-test", "firepower"}


def test_a_close_volley_explains_range_cover_casualties_and_morale():
    game = Skirmish([team(10, 17), team(30, 30)], [team(10, 10)])
    game.fire("1", "11", volley("5D8", "5D8", hits=1), FIRST_MAN, stands("3D10"))
    assert suited(game) >= {"firepower", "optimum-range", "cover", "casualties", "morale"}
    assert "pinned" not in suited(game)

    game.next_turn("D6: 6")
    assert "first-aid" in suited(game)


def test_a_unit_that_is_pinned_and_then_pulls_back_has_both_explained():
    game = Skirmish([team(10, 30), team(20, 30), team(30, 30)], [team(10, 10)])
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, fails("3D10"))
    assert "pinned" in suited(game)

    game.fire("2", "11", volley("4D8", "4D6", hits=1), fails("3D10"))
    assert "pull-back" in suited(game)


def test_a_team_cut_down_in_the_open_has_exposed_and_wiped_out_explained():
    game = Skirmish([team(10, 30), team(30, 30)], [team(10, 10, size=1), team(40, 9)], scrub=False)
    game.fire("1", "11", FAILS, volley("5D8", "1D8", hits=1))

    assert suited(game) >= {"exposed", "wiped-out"}


def test_a_second_volley_and_standing_orders_are_explained():
    game = Skirmish([team(10, 30), team(20, 30), team(30, 30)], [team(10, 10)], pace="auto")
    game.order("1", "fire", WINS, volley("4D8", "5D8"), volley("4D8", "5D8"), target="11")
    assert "standing-orders" in suited(game)

    game.order("2", "fire", WINS, volley("3D8", "4D8"), volley("4D8", "5D8"), target="11")
    assert "earlier-fire" in suited(game)


def test_the_first_points_are_explained():
    flag = {"kind": "hold", "name": "Flag", "at": (10, 30), "points": 1, "scored": "each-turn"}
    game = Skirmish([team(10, 30)], [team(10, 10)], objectives=[flag])
    game.next_turn()

    assert "points" in suited(game)


def test_overwatch_a_charge_and_the_end_phase_are_explained():
    game = Skirmish([team(10, 17), team(30, 30)], [team(10, 10), team(40, 10)])
    game.order("2", "overwatch")
    assert suited(game) == {"overwatch"}

    game.unopposed("1", "charge", FAILS, target="11")
    assert "assault" in suited(game)

    game.order("12", "move", to="north 1")
    assert "end-phase" in suited(game)


def test_a_hint_is_given_once_though_the_game_is_saved_and_the_order_undone():
    game = teaching([team(10, 30), team(20, 30), team(30, 30)], [team(10, 10)])
    earlier = Referee.load(game.referee.dump(), {game.referee.system.id: game.referee.system})
    game.order("1", "overwatch")
    assert "(/rule overwatch)" in shown(game)[0]

    game.order("2", "overwatch")
    assert not shown(game)

    game.referee.take_back(earlier, None, SeededChance(b"undo"), public=True)
    game.order("1", "overwatch")
    assert not shown(game)
