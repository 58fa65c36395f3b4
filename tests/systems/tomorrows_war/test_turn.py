import pytest

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war.rules import checks, initiative
from tests.scripted import scripted
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FIRST_MAN,
    RED,
    WINS,
    Skirmish,
    roll,
    stands,
    team,
    volley,
)

FAR_APART = ([team(10, 40)], [team(10, 10)])


@pytest.mark.rule("dice.check")
@pytest.mark.parametrize(
    ("face", "modifier", "passed"), [(3, 0, False), (4, 0, True), (3, 1, True), (4, -1, False)]
)
def test_a_check_is_passed_on_a_modified_four(face, modifier, passed):
    with scripted(f"D8: {face}") as dice:
        assert checks.check(8, dice, Reason(modifier, "test")).passed is passed


@pytest.mark.rule("dice.check")
@pytest.mark.parametrize(
    ("ours", "theirs", "wins"), [(5, 4, True), (4, 1, True), (5, 5, False), (3, 1, False)]
)
def test_an_opposed_check_needs_a_four_and_the_higher_roll(ours, theirs, wins):
    assert checks.Check(8, ours).beats(checks.Check(8, theirs)) is wins


@pytest.mark.rule("dice.shift")
def test_a_die_shifts_one_type_at_a_time_between_d6_and_d12():
    assert [checks.shifted(die, +1) for die in (6, 8, 10, 12)] == [8, 10, 12, 12]
    assert [checks.shifted(die, -1) for die in (6, 8, 10, 12)] == [6, 6, 8, 10]


@pytest.mark.rule("turn.setup")
def test_the_side_that_the_scenario_names_deploys_first_and_is_seen():
    game = Skirmish(
        *FAR_APART,
        blue_side={"zone": ["A37", "AV48"]},
        red_side={"zone": ["A1", "AV12"]},
        deploys_first="Red",
    )
    assert game.referee.waiting_on == (RED,)
    assert "outside your zone" in game.refusal(to="E20")

    game.answer("deploy", to="E5")
    assert game.referee.waiting_on == (BLUE,)
    assert game.known_to(BLUE) == ["1", "11"]

    game.default("deploy")
    assert (game.at("11"), game.at("1")) == ((4.5, 4.5), (10, 40))
    assert (game.battle.turn, game.asking, game.referee.waiting_on) == (1, "activate", (BLUE,))


@pytest.mark.rule("turn.setup")
def test_sides_that_deploy_together_see_nothing_until_both_are_done():
    game = Skirmish(
        *FAR_APART, blue_side={"zone": ["A37", "AV48"]}, red_side={"zone": ["A1", "AV12"]}
    )
    game.answer("deploy", to="E40")
    assert (game.events, game.known_to(RED)) == ([], ["11"])

    game.default("deploy")
    assert game.known_to(RED) == ["1", "11"]


@pytest.mark.rule("turn.sequence")
def test_the_initiative_acts_then_the_other_side_then_a_new_turn_begins():
    game = Skirmish(*FAR_APART)
    headings = [game.view(None).heading]
    for unit in ("1", "11"):
        game.order(unit, "hold")
        headings.append(game.view(None).heading)

    assert headings == ["Turn 1 · Blue", "Turn 1 · Red, End Phase", "Turn 2 · Blue"]


@pytest.mark.rule("turn.sequence")
def test_a_turn_starts_with_initiative_then_first_aid_then_reinforcements_then_merges():
    red = [team(10, 10), team(12, 10, size=1, arrives=2)]
    game = Skirmish([team(10, 40)], red, keeps_initiative=False)
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, stands("3D10"))

    game.next_turn(roll("2D8"), roll("1D8"), "D6: 6")

    assert [e.kind for e in game.events][-3:] == ["initiative", "first-aid", "arrival"]
    assert game.asking == "merge"


@pytest.mark.rule("turn.sequence")
def test_the_battle_ends_with_its_last_turn():
    game = Skirmish(*FAR_APART, turns=2)
    game.next_turn()
    assert game.outcome is None

    game.next_turn()
    assert game.outcome.winner is None


@pytest.mark.rule("turn.reinforce")
def test_reinforcements_arrive_at_the_start_of_their_turn_and_can_act():
    game = Skirmish([team(10, 40), team(20, 46, arrives=3)], [team(10, 10)])
    game.next_turn()
    assert game.choices("unit") == ["1", "pass"]
    assert game.known_to(RED) == ["1", "11"]

    game.next_turn()
    assert game.at("2") == (20, 46)
    assert game.choices("unit") == ["1", "2", "pass"]


@pytest.mark.rule("turn.end-phase")
def test_only_units_that_did_not_react_act_in_the_end_phase():
    game = Skirmish([team(10, 40)], [team(10, 10), team(20, 10)])
    game.order("1", "move", to="north 2", **{"return": "no"})
    game.react("11", WINS, volley("4D8", "4D8"))

    assert game.choices("unit") == ["12", "pass"]
    assert "has no End Phase" in game.refusal(unit="11")


@pytest.mark.rule("turn.end-phase")
def test_no_one_reacts_to_an_end_phase_move_without_overwatch():
    game = Skirmish([team(10, 30)], [team(10, 10), team(30, 10)])
    game.end_phase()

    game.order("11", "move", to="south 6")

    assert (game.at("11"), game.asking) == ((10, 16), "activate")


@pytest.mark.rule("turn.end-phase")
def test_a_unit_shot_at_in_the_end_phase_fires_back_by_default_and_wins_ties():
    game = Skirmish([team(10, 30), team(20, 30)], [team(10, 10)])
    game.end_phase()
    game.order("11", "fire", target="1")
    assert game.choices("unit") == ["1"]

    game.default("react", "D8: 5 5", volley("4D8", "5D8"), volley("4D8", "5D8"))

    assert game.shots == ["1>11", "11>1"]


@pytest.mark.rule("turn.end-phase")
@pytest.mark.parametrize("moved", [False, True])
def test_a_unit_shot_at_in_the_end_phase_may_move_only_if_it_has_not(moved):
    game = Skirmish([team(10, 30)], [team(10, 10)])
    if moved:
        game.unopposed("1", "move", to="north 2")
    game.end_phase()
    game.order("11", "fire", target="1")

    assert ("move" in game.choices("reaction", unit="1")) is not moved


@pytest.mark.rule("init.dice", "ex.init-red")
def test_initiative_is_a_die_for_two_units_and_one_for_each_vehicle_plus_bonuses():
    pool = initiative.initiative_pool(8, units=6, armoured=3, enemy_units=16, held=True, leaders=1)
    assert str(pool) == "8D8"


@pytest.mark.rule("init.dice", "init.winner", "ex.init-blue")
def test_basic_initiative_is_capped_at_ten_before_bonuses():
    assert str(initiative.initiative_pool(6, units=10, armoured=6, enemy_units=9)) == "11D6"
    assert initiative.winner((7, 8), holder=0) == 1


@pytest.mark.rule("init.dice")
@pytest.mark.parametrize(
    ("factors", "dice"),
    [
        ({"units": 1}, 1),
        ({"units": 5}, 2),
        ({"units": 4, "earned": 8}, 4),
        ({"units": 4, "bonus": 3}, 5),
        ({"units": 6, "leaders": -1}, 2),
        ({"units": 2, "leaders": -3}, 1),
    ],
)
def test_initiative_dice_round_down_and_never_fall_below_one(factors, dice):
    assert initiative.initiative_pool(8, enemy_units=9, **factors).size == dice


@pytest.mark.rule("init.dice", "init.winner")
@pytest.mark.parametrize(("blue", "red", "winner"), [(1, 2, RED), (2, 2, BLUE), (0, 0, BLUE)])
def test_more_successes_take_the_initiative_and_the_holder_keeps_a_tie(blue, red, winner):
    leader = {"leads": "squad", "rating": 2}
    game = Skirmish(
        [team(10, 40, leader)],
        [team(10, 10), team(20, 10)],
        red_side={"initiative_die": "D6"},
        keeps_initiative=False,
    )

    # Blue: 1, +1 for holding it, +1 for its leader. Red: 1, +1 for having more units.
    game.next_turn(roll("3D8", blue), roll("2D6", red))

    assert game.referee.waiting_on == (winner,)


@pytest.mark.rule("init.dice")
def test_victory_points_add_initiative_dice_for_one_turn_only():
    well = {"kind": "reach", "name": "Well", "at": (10, 40), "points": 7}
    game = Skirmish(*FAR_APART, objectives=[well], keeps_initiative=False)

    game.next_turn(roll("4D8"), roll("1D8"))
    game.next_turn(roll("2D8"), roll("1D8"))

    assert game.facts("initiative-roll", "dice") == [[8, 8], [8]]


@pytest.mark.rule("init.winner")
def test_a_tie_for_the_first_initiative_is_rolled_again():
    game = Skirmish(*FAR_APART, initiative=None, dice=["D8: 4 8", "D8: 3 4"])
    assert game.referee.waiting_on == (RED,)


def test_initiative_is_rolled_in_secret_while_a_unit_is_hidden():
    game = Skirmish([team(10, 40)], [team(10, 10, hidden=True)], keeps_initiative=False)

    game.next_turn(roll("2D8"), roll("1D8"))

    assert game.dice.streams == {"referee"}
    assert "D8" not in game.heard_by(BLUE)


def test_an_absent_player_passes_with_no_overwatch():
    assert Skirmish(*FAR_APART).decision.default == {"unit": "pass"}
