import pytest

from tests.systems.tomorrows_war.skirmish import (
    FIRST_MAN,
    LOSES,
    WINS,
    Skirmish,
    fails,
    gunner,
    line,
    stands,
    team,
    volley,
)

NO_ANSWER = {"return": "no"}
#: Out of the sight of a unit at (10, 30) lies everything just north of this wall.
SCREEN = line("high-wall", 12, 20, 13)


def duel(*features, **red):
    return Skirmish([team(10, 30)], [team(10, 10, **red)], *features, reserve=True)


@pytest.mark.rule("act.declare")
def test_the_whole_action_is_declared_before_any_of_it_happens():
    game = duel()

    game.order("1", "move-fire", to="north 4", target="11")

    assert game.at("1") == (10, 30)
    assert 'moves 4"' in game.decision.prompt
    assert "then fires at 11 Kite" in game.decision.prompt
    assert "gives up its End Phase" in game.decision.prompt


@pytest.mark.rule("act.declare")
@pytest.mark.parametrize(("action", "firepower"), [("move-fire", "5D8"), ("fire-move", "4D8")])
def test_a_unit_fires_from_whichever_end_of_its_move_it_declared(action, firepower):
    game = Skirmish([team(10, 22)], [team(10, 10)], reserve=True)

    game.unopposed("1", action, volley(firepower, "5D8"), to="north 4", target="11")

    assert (game.shots, game.at("1")) == (["1>11"], (10, 18))


@pytest.mark.rule("act.declare")
@pytest.mark.parametrize("action", ["hold", "overwatch"])
def test_no_one_may_react_to_searching_or_to_going_on_overwatch(action):
    game = duel()
    game.order("1", action)
    assert (game.asking, game.battle.phase) == ("activate", "end")


@pytest.mark.rule("react.declare")
def test_every_unit_that_sees_any_of_the_move_may_react_and_no_other():
    red = [team(10, 10), team(30, 10), team(46, 22)]
    game = Skirmish([team(24, 30)], red, line("high-wall", 22, 48, 26))

    game.order("1", "move", to="west 12")

    assert game.choices("unit") == ["12", "11"]


@pytest.mark.rule("react.declare")
def test_a_target_that_does_not_react_only_defends_and_keeps_its_end_phase():
    game = duel()
    game.fire("1", "11", volley("4D8", "5D8"))

    assert game.shots == ["1>11"]
    assert game.choices("unit") == ["11", "12", "pass"]


@pytest.mark.rule("react.test", "fire.round")
@pytest.mark.parametrize(
    ("actor", "reactor", "shots"),
    [
        (4, 5, ["11>1", "1>11"]),
        (1, 4, ["11>1", "1>11"]),
        (5, 4, ["1>11", "11>1"]),
        (6, 6, ["1>11", "11>1"]),
        (1, 3, ["1>11", "11>1"]),
    ],
)
def test_the_reactor_fires_first_only_with_a_four_and_the_higher_roll(actor, reactor, shots):
    game = duel()
    game.order("1", "fire", target="11")

    game.react("11", f"D8: {actor} {reactor}", volley("4D8", "5D8"), volley("4D8", "5D8"))

    assert game.shots == shots


@pytest.mark.rule("react.test", "move.rapid")
def test_a_running_actor_tests_at_minus_one():
    game = duel()
    game.order("1", "move", to="east 7", **NO_ANSWER)
    game.react("11", "D8: 5 5", volley("5D8", "4D8"))
    assert game.facts("test", "won") == [True]


@pytest.mark.rule("react.test", "react.move")
def test_a_reactor_that_runs_tests_at_minus_one():
    game = duel()
    game.order("1", "move", to="east 2")
    game.react("11", "D8: 4 5", reaction="move", to="east 12")
    assert (game.facts("test", "won"), game.at("11")) == ([False], (22, 10))


@pytest.mark.rule("react.move", "ex.react-move-win")
def test_a_target_that_wins_and_moves_out_of_sight_is_not_fired_at():
    game = duel(SCREEN)
    game.order("1", "fire", target="11")

    game.react("11", WINS, reaction="move", to="east 5")

    assert (game.shots, game.at("11")) == ([], (15, 10))


@pytest.mark.rule("react.move", "ex.react-move-lose")
def test_a_target_that_loses_is_fired_at_before_it_moves():
    game = duel(SCREEN)
    game.order("1", "fire", target="11")

    shot = (volley("4D8", "4D8", hits=1), FIRST_MAN, stands("3D10"))
    game.react("11", LOSES, *shot, reaction="move", to="east 5")

    assert (game.shots, game.at("11")) == (["1>11"], (15, 10))


@pytest.mark.rule("react.move")
def test_a_target_pinned_before_its_move_does_not_make_it():
    game = duel()
    game.order("1", "fire", target="11")

    shot = (volley("4D8", "4D8", hits=1), FIRST_MAN, fails("3D10"))
    game.react("11", LOSES, *shot, reaction="move", to="east 5")

    assert game.at("11") == (10, 10)


@pytest.mark.rule("react.move", "fire.diminish")
def test_a_unit_makes_one_reaction_move_a_turn_and_it_costs_a_die():
    game = Skirmish([team(10, 30), team(20, 30)], [team(10, 10)])
    game.order("1", "fire", target="11")
    game.react("11", reaction="move", to="east 2")
    game.interrupt("none", WINS, volley("4D8", "4D8"))

    game.order("2", "move", to="east 2", **NO_ANSWER)
    assert "move" not in game.choices("reaction", unit="11")
    game.react("11", WINS, volley("3D8", "3D8"))
    assert game.shots == ["11>2"]


@pytest.mark.rule("react.fire", "fire.round", "ex.react-fire-win")
def test_an_actor_wiped_out_by_the_winner_never_fires():
    game = Skirmish([team(10, 30, gunner("SAW"), size=2), team(40, 46, arrives=5)], [team(10, 10)])
    game.order("1", "fire", target="11")

    game.react("11", WINS, volley("4D8", "3D8", hits=2))

    assert game.shots == ["11>1"]


@pytest.mark.rule("react.fire", "ex.react-fire-lose")
def test_a_loser_has_no_shot_at_a_mover_that_ends_unseen_and_may_then_only_return_fire():
    blue = [team(10, 30), team(4, 30), team(30, 44)]
    game = Skirmish(blue, [team(10, 10)], line("high-wall", 12, 20, 27))
    game.order("1", "move", to="east 6")
    game.react("11")
    game.interrupt("none", LOSES)
    assert (game.shots, game.at("1")) == ([], (16, 30))

    game.order("3", "move", to="east 6")
    assert game.asking == "activate"

    game.order("2", "fire", target="11")
    assert game.choices("reaction", unit="11") == ["fire", "suppress"]
    game.react("11", WINS, volley("3D8", "4D8"), volley("4D8", "5D8"))
    assert game.shots == ["11>2", "2>11"]


@pytest.mark.rule("react.fire", "fire.round")
@pytest.mark.parametrize(("test", "shots"), [(WINS, ["11>1", "1>11"]), (LOSES, ["1>11", "11>1"])])
def test_a_mover_fights_a_round_of_fire_with_the_unit_that_reacts(test, shots):
    game = duel()
    game.order("1", "move", to="east 4")
    at_mover, at_reactor = volley("4D8", "4D8"), volley("4D8", "5D8")

    game.react("11", test, *([at_mover, at_reactor] if test == WINS else [at_reactor, at_mover]))

    assert game.shots == shots


@pytest.mark.rule("react.fire", "fire.suppress")
def test_reaction_fire_may_be_suppressive_and_so_stop_a_mover():
    game = duel(size=6)
    game.order("1", "move", to="east 6", **NO_ANSWER)

    game.react("11", WINS, "D8: 4 1 1 1", "D8: 8 1 1 1", fails("4D10"), reaction="suppress")

    assert (game.facts("morale", "result"), game.at("1")) == (["is Suppressed"], (10, 30))


@pytest.mark.rule("react.chain", "fire.diminish", "ex.react-wasted")
def test_fire_declared_in_vain_still_costs_a_die():
    blue = [team(10, 30, size=1), team(40, 40)]
    game = Skirmish(blue, [team(10, 10), team(20, 10)])
    game.order("1", "move", to="north 2")
    game.react("11+12")
    game.interrupt("none", WINS, WINS, volley("4D8", "1D8", hits=1))
    assert game.shots == ["11>1"]

    game.order("2", "move", to="north 2", **NO_ANSWER)
    game.react("12", WINS, volley("3D8", "3D8"))
    assert game.shots == ["12>2"]


@pytest.mark.rule("react.chain")
def test_tests_are_rolled_nearest_first_then_losers_fire_and_then_winners():
    red = [team(40, 10), team(30, 10), team(20, 10), team(10, 10)]
    game = Skirmish([team(10, 30)], red)
    game.order("1", "move", to="south 2", **NO_ANSWER)

    game.react("11+12+13+14", WINS, LOSES, WINS, LOSES, *[volley("4D8", "4D8")] * 4)

    assert game.facts("test", "unit") == ["14", "13", "12", "11"]
    assert game.shots == ["13>1", "11>1", "14>1", "12>1"]


@pytest.mark.rule("react.chain", "fire.diminish")
def test_each_round_of_fire_after_the_first_costs_the_actor_a_die_and_an_inch():
    game = Skirmish([team(10, 30)], [team(10, 10), team(20, 10), team(30, 10)])
    game.order("1", "move", to="south 6")

    incoming = volley("4D8", "4D8")
    answers = (volley("4D8", "5D8"), volley("3D8", "4D8"), volley("2D8", "3D8"))
    rounds = [dice for answer in answers for dice in (incoming, answer)]
    game.react("11+12+13", WINS, WINS, WINS, *rounds)

    assert game.at("1") == (10, 34)


@pytest.mark.rule("react.chain")
def test_an_actor_keeps_its_last_two_dice_for_its_declared_target():
    game = Skirmish([team(10, 30, size=3)], [team(10, 10), team(20, 10), team(30, 10)])
    game.order("1", "fire", target="11")

    incoming = volley("4D8", "4D8")
    dice = (incoming, volley("3D8", "4D8"), incoming, volley("2D8", "3D8"))
    game.react("12+13", WINS, WINS, *dice)

    assert game.shots == ["12>1", "1>12", "13>1", "1>11"]


@pytest.mark.rule("react.chain", "morale.pinned")
@pytest.mark.parametrize("answers", ["yes", "no"])
def test_a_pinned_mover_stops_where_it_was_hit_and_may_only_return_fire(answers):
    game = Skirmish([team(10, 22)], [team(10, 10)], reserve=True)
    game.order("1", "move-fire", to="north 6", target="11", **{"return": answers})

    # By default the reactor waits for the first point within its Optimum Range.
    pinning = (volley("5D8", "4D8", hits=1), FIRST_MAN, fails("3D10"))
    game.default("react", WINS, *pinning, *([volley("3D6", "4D8")] if answers == "yes" else []))

    assert game.at("1") == (10, 18)
    assert ("returns fire" in game.heard_by(None)) is (answers == "yes")


@pytest.mark.rule("react.declare")
def test_the_reactor_chooses_the_point_on_the_path():
    game = Skirmish([team(10, 22)], [team(10, 10)], reserve=True)
    game.order("1", "move", to="north 6", **NO_ANSWER)
    assert game.choices("point", unit="11") == ["K23", "K19"]

    game.react("11", WINS, volley("4D8", "4D8", hits=1), FIRST_MAN, fails("3D10"), point="K23")

    assert game.at("1") == (10, 22)


@pytest.mark.rule("react.chain")
@pytest.mark.parametrize(("draft", "ends"), [(None, (16, 30)), ({"action": "halt"}, (10, 30))])
def test_a_mover_that_stands_its_casualties_presses_on_unless_told_to_halt(draft, ends):
    game = duel()
    game.order("1", "move", to="east 6", **NO_ANSWER)
    game.react("11", WINS, volley("4D8", "4D8", hits=1), FIRST_MAN, stands("3D10"))

    game.answer("press-on", **(draft or game.decision.default))

    assert game.at("1") == ends


@pytest.mark.rule("react.chain", "act.declare")
def test_an_actor_that_fires_and_then_moves_has_fired_before_a_loser_can_pin_it():
    game = Skirmish([team(10, 30)], [team(10, 10), team(20, 10)], reserve=True)
    game.order("1", "fire-move", target="11", to="east 4", **NO_ANSWER)

    pinning = (volley("4D8", "4D8", hits=1), FIRST_MAN, fails("3D10"))
    game.react("12", LOSES, volley("4D8", "5D8"), *pinning)

    assert (game.shots, game.at("1")) == (["1>11", "12>1"], (14, 30))


@pytest.mark.rule("react.chain", "fire.split")
def test_a_split_volley_reaches_the_target_that_won_only_after_it_has_fired():
    game = Skirmish([team(10, 30)], [team(10, 10), team(20, 10)], reserve=True)
    game.order("1", "fire", target="11", mode="split")

    half, incoming = volley("2D8", "3D8"), volley("4D8", "5D8")
    game.react("11+12", LOSES, WINS, half, incoming, incoming, half)

    assert game.shots == ["1>11", "11>1", "12>1", "1>12"]
    assert game.unit("1").turn.volleys == 1


@pytest.mark.rule("react.opportunity")
def test_a_unit_may_give_up_its_activation_to_fire_on_a_reactor():
    game = Skirmish([team(10, 30), team(20, 30)], [team(10, 10), team(40, 4)])
    game.order("1", "move", to="south 2", **NO_ANSWER)
    game.react("11")
    assert game.page().order == []

    exchange = (volley("4D8", "5D8"), volley("4D8", "5D8"))
    game.interrupt("2", WINS, *exchange, WINS, volley("3D8", "3D8"))

    assert game.shots == ["2>11", "11>2", "11>1"]
    assert game.battle.phase == "end"


@pytest.mark.rule("react.opportunity")
def test_a_unit_that_has_activated_has_no_opportunity_fire():
    game = Skirmish([team(10, 30), team(20, 30)], [team(10, 10)])
    game.order("2", "hold")
    game.order("1", "move", to="south 2", **NO_ANSWER)
    game.react("11", WINS, volley("4D8", "4D8"))
    assert game.shots == ["11>1"]


def reactions_by_default(game):
    return {reaction.unit: reaction for reaction in game.page().order}


def test_by_default_the_target_fires_back_and_others_need_an_even_chance():
    red = [team(10, 10, size=1), team(20, 10, size=1), team(30, 10, size=10, quality=12)]
    game = Skirmish([team(10, 30)], red)

    game.order("1", "fire", target="11")

    kinds = {unit: reaction.kind for unit, reaction in reactions_by_default(game).items()}
    assert kinds == {"11": "fire", "13": "fire"}


def test_by_default_a_reactor_fires_as_a_mover_comes_into_view():
    game = Skirmish([team(16, 30)], [team(10, 10, size=10)], line("high-wall", 12, 20, 28))

    game.order("1", "move", to="west 6")

    assert reactions_by_default(game)["11"].point == 4


def spent_target(*features):
    """Return a game in which a lone rifleman has no dice left, and Blue has a unit to come."""
    game = Skirmish([team(4, 30), team(10, 19)], [team(10, 10, size=1)], *features)
    game.order("1", "move", to="south 2", **NO_ANSWER)
    game.react("11")
    game.interrupt("none", WINS, volley("1D8", "1D8"))
    return game


def test_by_default_a_target_with_no_dice_moves_out_of_sight():
    game = spent_target(SCREEN)
    game.order("2", "fire", target="11")

    game.default("react", WINS)

    assert game.shots == []
    assert game.unit("11").at[0] > 12


def test_by_default_a_target_hides_from_where_the_actor_is_going():
    game = spent_target(line("high-wall", 6, 9, 13), line("high-wall", 10, 14, 8, name="Far Wall"))
    game.order("2", "move-fire", to="east 6", target="11")

    (reaction,) = game.page().order

    assert reaction.path[-1][1] < 8  # The near wall hides it from the actor's start, not its end.


def test_by_default_a_target_with_no_dice_and_nowhere_safer_stays_put():
    game = spent_target()
    game.order("2", "fire", target="11")
    assert game.page().order == []


def test_an_order_to_fire_that_names_no_unit_goes_to_those_with_a_shot():
    game = Skirmish([team(10, 30)], [team(10, 10), team(10, 20)])
    game.order("1", "move", to="south 2")
    assert [reaction.unit for reaction in game.page(reaction="fire").order] == ["12"]


@pytest.mark.rule("react.move", "move.rapid")
@pytest.mark.parametrize(("traits", "runs"), [((), False), (("shoot-and-scoot",), True)])
def test_a_unit_that_has_fired_cannot_then_react_with_a_rapid_move(traits, runs):
    game = Skirmish([team(10, 30), team(20, 30)], [team(10, 10)])
    game.unit("11").marks = traits
    game.order("1", "move", to="south 2", **NO_ANSWER)
    assert game.page(unit="11", reaction="move", to="east 7").order
    game.react("11")
    game.interrupt("none", WINS, volley("4D8", "4D8"))
    game.order("2", "move", to="south 2")

    assert game.page(unit="11", reaction="move", to="east 6").order
    if runs:
        game.react("11", WINS, reaction="move", to="east 7")
    else:
        assert 'can go 6"' in game.refusal(unit="11", reaction="move", to="east 7")


@pytest.mark.parametrize(
    ("dice", "why"),
    [("D8: 6 6", "A tie goes"), ("D8: 1 3", "With no 4 or more, it goes"), (LOSES, "")],
)
def test_a_test_that_neither_die_wins_says_why_it_went_as_it_did(dice, why):
    game = duel()
    game.order("1", "fire", target="11")
    game.react("11", dice, volley("4D8", "5D8"), volley("4D8", "5D8"))

    [test] = (event.text for event in game.events if event.kind == "test")
    assert test.partition(". ")[2] == (why and f"{why} to the side with the initiative.")


def test_a_shot_that_comes_to_nothing_says_why():
    game = duel(SCREEN)
    game.order("1", "fire", target="11")
    game.react("11", WINS, reaction="move", to="east 5")

    assert "1 Alpha has no shot: it has no line of sight to 11 Kite." in game.heard_by(None)


def test_naming_a_unit_that_cannot_react_or_interrupt_says_why():
    game = Skirmish([team(10, 30), team(20, 30)], [team(10, 10)], reserve=True)
    game.order("1", "move", to="south 2")
    assert "12 Reserve cannot react: no sight." in game.refusal(unit="12")

    game.react("11")
    assert "1 Alpha has already activated" in game.refusal(unit="1")


@pytest.mark.rule("fire.round", "react.chain")
def test_a_target_that_loses_answers_where_it_was_shot_from_though_the_firer_moves_out_of_sight():
    game = Skirmish([team(10, 30)], [team(10, 10)], line("high-wall", 12, 20, 27), reserve=True)
    game.order("1", "fire-move", target="11", to="east 5")

    game.react("11", LOSES, volley("4D8", "5D8"), volley("4D8", "4D8"))

    assert (game.shots, game.at("1")) == (["1>11", "11>1"], (15, 30))


@pytest.mark.rule("react.fire", "react.chain")
def test_a_loser_whose_fire_is_masked_at_the_end_of_the_move_draws_no_fire():
    game = Skirmish([team(10, 30)], [team(10, 10), team(13.9, 20, size=1)], reserve=True)
    game.order("1", "move", to="east 4")

    game.react("11", LOSES)

    assert (game.shots, game.unit("11").turn.volleys) == ([], 1)


@pytest.mark.rule("assault.charge", "react.test")
def test_a_charge_that_loses_its_test_misses_an_enemy_who_ends_out_of_reach():
    game = Skirmish([team(10, 22)], [team(10, 10)], reserve=True)
    game.order("1", "move", to="south 6")

    game.react("11", LOSES, reaction="charge")

    assert (game.at("1"), game.at("11")) == ((10, 28), (10, 10))
    assert "no one within reach" in game.heard_by(None)


@pytest.mark.rule("react.chain")
def test_a_mover_that_is_slowed_by_rounds_of_fire_is_told_why_it_fell_short():
    game = Skirmish([team(10, 30)], [team(10, 10), team(20, 10)], reserve=True)
    game.order("1", "move", to="south 6", **NO_ANSWER)

    game.react("11+12", WINS, WINS, *[volley("4D8", "4D8")] * 2)

    assert "(K36): each round of fire after the first" in game.heard_by(None)
