"""The Grid: what it shows, its contests, jamming, and losing it."""

import pytest

from tests.systems.tomorrows_war.fortune import MISS, NORTH, SOUTH, opens_with, told
from tests.systems.tomorrows_war.on_call import DESIGNS, OFFICER, THICKET, battle, no_call, vehicle
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FAILS,
    PASSES,
    RED,
    area,
    team,
    volley,
)

#: Red's team is behind the thicket, and could slip away to the copse behind it.
SLIPPERY = [team(*NORTH, traits=["out-of-contact"])]
COPSE = area("woods", 8, 2, 12, 6, name="Copse")


def slipping(ours=None, theirs=None, red=SLIPPERY):
    game = battle(THICKET, COPSE, red=red, ours=ours, theirs=theirs)
    game.end_phase()
    return game


def can_slip(game):
    return "slip" in game.choices("action", unit="11")


@pytest.mark.rule("grid.aware")
def test_a_grid_stops_the_enemys_out_of_contact_movement_unless_he_has_one_too():
    games = (slipping(), slipping({"grid": 1}), slipping({"grid": 3}, {"grid": 1}))
    assert list(map(can_slip, games)) == [True, False, True]


@pytest.mark.rule("grid.check")
@pytest.mark.parametrize(
    ("attacker", "defender", "dice", "wins"),
    [
        (1, 3, "D6: 4; D10: 3", True),
        (3, 1, "D10: 3; D6: 4", False),
        (2, 2, "D8: 6 5", True),
        (2, 2, "D8: 5 6", False),
        (2, 2, "D8: 5 5", False),
        (2, 2, "D8: 3 1", False),
        (3, 2, "D10: 5; D8: 5", True),
        (3, 2, "D10: 1; D8: 3", True),
        (1, 2, "D6: 3; D8: 1", False),
    ],
)
def test_a_grid_quality_check_goes_to_the_best_roll_then_the_tech_level_then_the_defender(
    attacker, defender, dice, wins
):
    game = slipping({"grid": defender}, {"grid": attacker})
    game.order("11", "slip", dice, to="Copse")
    assert (game.at("11") != NORTH) is wins


@pytest.mark.rule("grid.aware")
def test_a_unit_that_cannot_elude_the_grid_may_still_make_a_normal_move():
    game = slipping({"grid": 2}, {"grid": 2})
    game.order("11", "slip", "D8: 1 8", to="Copse")
    assert not can_slip(game)
    game.unopposed("11", "move", to="north 6")
    assert game.at("11") == (10, 8)


@pytest.mark.rule("grid.irregular")
def test_irregulars_on_their_own_are_not_masked_by_their_sides_grid():
    red = [team(*NORTH, OFFICER, traits=["irregular", "out-of-contact"])]
    assert not can_slip(slipping({"grid": 1}, {"grid": 3}, red))


def after_spotting(ours, second=None):
    """Have unit 1 spot a hidden enemy, which unit 2 can see from afar."""
    blue = [team(10, 21), second or team(30, 30)]
    game = battle(blue=blue, red=[team(*NORTH, hidden=True, ambush="hold")], ours=ours)
    game.order("1", "hold", "D8: 8 1")
    game.answer("open-fire", target="none")
    return game


@pytest.mark.rule("grid.aware")
def test_what_one_unit_on_a_grid_spots_they_all_have():
    assert "has not spotted" in after_spotting({}).refusal(unit="2", action="fire", target="11")
    game = after_spotting({"grid": 1})
    game.fire("2", "11", MISS)
    assert game.shots == ["2>11"]


@pytest.mark.rule("grid.aware")
def test_a_hidden_unit_is_told_too_without_the_enemy_knowing():
    game = after_spotting({"grid": 1}, team(30, 30, hidden=True))
    assert game.page(unit="2", action="fire", target="11").order
    assert game.view(RED)._state.unit("11").spotted_by == ("1",)


@pytest.mark.rule("grid.irregular")
@pytest.mark.parametrize(("at", "linked"), [((14, 21), True), ((30, 30), False)])
def test_irregulars_are_on_the_grid_only_while_regulars_lead_them(at, linked):
    game = after_spotting({"grid": 1}, team(*at, OFFICER, traits=["irregular"], control="Alpha"))
    assert ("fire" in game.choices("action", unit="2")) is linked


def jamming(grid=2, *friends, jammer=None, red=None, **ratings):
    jammer = jammer or team(*SOUTH, traits=["ecm"], **ratings)
    game = battle(blue=[jammer, *friends], red=red, theirs={"grid": grid})
    game.order("1", "jam")
    return game


def is_down(game):
    return game.battle.sides[RED].backing.outage is not None


@pytest.mark.rule("grid.jam", "ex.jam")
@pytest.mark.parametrize(
    ("tech", "sensors", "grid", "die"), [(1, 2, 3, "D6"), (2, 3, 2, "D10"), (3, 2, 3, "D6")]
)
def test_the_check_for_a_way_in_is_shifted_by_sensors_against_the_grid(tech, sensors, grid, die):
    game = jamming(grid, tech=tech, sensors_tech=sensors)
    game.next_turn(f"{die}: 3")
    assert ("finds no way into the Grid" in told(game), is_down(game)) == (True, False)


@pytest.mark.rule("grid.jam")
@pytest.mark.parametrize(
    ("attack", "defence", "jams"), [(5, 4, True), (4, 3, True), (5, 5, False), (3, 1, False)]
)
def test_a_jamming_attack_on_foot_rolls_a_smaller_die_and_must_win_outright(attack, defence, jams):
    game = jamming(1, tech=3)
    game.next_turn("D12: 4", f"D8: {attack}; D6: {defence}")
    assert is_down(game) is jams


@pytest.mark.rule("grid.jam")
@pytest.mark.parametrize(("x", "die"), [(13, "D8"), (20, "D6")])
def test_an_ecm_vehicle_at_hand_restores_the_die(x, die):
    game = jamming(2, vehicle(x, 30, traits=["ecm"]), tech=2)
    game.next_turn(PASSES, f"{die}: 6; D8: 1")
    assert is_down(game)


@pytest.mark.rule("grid.jam")
def test_jamming_lasts_for_the_next_turn_and_must_be_done_again():
    game = jamming(1)
    game.next_turn(PASSES, "D6: 6 1")
    game.order("1", "jam")
    game.next_turn(PASSES, "D6: 6 1")
    assert is_down(game)

    game.order("1", "jam")
    game.next_turn(FAILS)
    assert (is_down(game), "is back" in told(game)) == (False, True)


@pytest.mark.rule("grid.jam")
def test_only_ecm_troops_jam_and_they_neither_move_nor_fire_that_turn():
    assert "no ECM" in battle(theirs={"grid": 1}).refusal(unit="1", action="jam")
    game = jamming(1)
    game.order("11", "fire", target="1")
    assert game.choices("unit") == ["1"]
    game.default("react", MISS)
    assert (game.shots, "jamming" in game.unit("1").marks) == (["11>1"], True)


@pytest.mark.rule("grid.jam")
def test_a_jammer_that_returns_fire_gives_up_the_attempt():
    game = jamming(1)
    game.order("11", "fire", target="1")
    game.react("1", "D8: 7 2", MISS, MISS)
    game.next_turn()
    assert game.battle.sides[1].backing.outage is None


def blacked_out(*blue, **ours):
    """Return a game in which Blue's Grid has failed as turn 1 began."""
    side = {"grid": 2, "support": [{"kind": "light-mortars"}], **ours}
    return opens_with("blackout", blue=blue, blue_side=side, vehicles=DESIGNS)


def state_of(game, unit="1"):
    confident = ", Confident," in game.view(BLUE).card(unit).details[0]
    return game.unit(unit).turn.pinned, confident


@pytest.mark.rule("grid.loss")
@pytest.mark.parametrize(
    ("tech", "quality", "pinned", "confident"),
    [(1, 8, False, True), (2, 8, True, True), (3, 8, True, False), (3, 10, False, True)],
)
def test_losing_the_grid_pins_trained_troops_of_level_2_and_shakes_those_of_level_3(
    tech, quality, pinned, confident
):
    game = blacked_out(team(*SOUTH, OFFICER, tech=tech, quality=quality))
    assert state_of(game) == (pinned, confident)
    assert "with the Grid down" in no_call(game)

    game.next_turn()
    assert state_of(game) == (False, confident)


@pytest.mark.rule("grid.loss")
def test_level_3_troops_of_low_confidence_fall_apart():
    game = blacked_out(
        team(*SOUTH, tech=3, confidence="low"),
        vehicle(30, 30, tech=3, confidence="low"),
        team(40, 46),
    )
    assert ([unit.id for unit in game.battle.force(BLUE)], set(game.fates)) == (["3"], {"fled"})


@pytest.mark.rule("grid.loss", "grid.jam")
def test_troops_are_pinned_only_in_the_first_turn_of_a_long_jamming():
    game = jamming(1, red=[team(*NORTH, tech=2)])
    for pinned in (True, False):
        game.next_turn(PASSES, "D6: 6 1")
        assert game.unit("11").turn.pinned is pinned
        game.order("1", "jam")


@pytest.mark.rule("attr.old-school")
def test_old_school_troops_keep_their_heads_but_still_cannot_call_for_fire():
    game = blacked_out(team(*SOUTH, OFFICER, tech=3, traits=["old-school"]))
    assert state_of(game) == (False, True)
    assert "with the Grid down" in no_call(game)


@pytest.mark.rule("grid.loss")
def test_a_savant_spares_the_force_all_but_the_loss_of_fire_beyond_sight():
    game = blacked_out(team(*SOUTH, OFFICER, tech=3), savant=True)
    assert state_of(game) == (False, True)
    game.unopposed("1", "call", FAILS, target="11")
    assert game.facts("call", "passed") == [False]


@pytest.mark.rule("grid.loss", "grid.irregular")
def test_irregulars_who_were_never_on_the_grid_do_not_miss_it():
    game = blacked_out(
        team(*SOUTH, OFFICER, tech=3, traits=["irregular"]), team(40, 46, quality=10)
    )
    assert state_of(game) == (False, True)
    game.fire("1", "11", volley("6D8", "5D8"))
