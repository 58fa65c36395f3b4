import pytest

from tests.systems.tomorrows_war.skirmish import (
    CIVILIAN,
    FAILS,
    FIRST_MAN,
    LOSES,
    PASSES,
    RED,
    WINS,
    Skirmish,
    area,
    fails,
    gunner,
    stands,
    team,
    volley,
)

FIRST_BLOW_WINS = (volley("4D8", "4D8", hits=4), "D6: 2 2 2 2")


def charge(*dice, blue=None, red=None, others=(), features=()):
    """Return a game in which unit 1 has charged unit 11 from 8" away, which is a Tactical move."""
    red = [red or team(10, 20), *others]
    game = Skirmish([blue or team(10, 28)], red, *features, reserve=True)
    game.order("1", "charge", *dice, target="11")
    return game


def melee(*dice, **sides):
    game = charge(PASSES, FAILS, **sides)
    game.answer("receive-charge", *dice, reaction="stand")
    return game


@pytest.mark.rule("assault.charge")
@pytest.mark.parametrize(("gap", "in_reach"), [(12, True), (13.1, False)])
def test_a_charge_needs_an_enemy_within_a_rapid_move(gap, in_reach):
    game = Skirmish([team(10, 12 + gap)], [team(10, 10)])
    assert ("charge" in game.choices("action", unit="1")) is in_reach


@pytest.mark.rule("assault.charge")
def test_a_unit_that_fails_its_check_stays_put_and_loses_its_activation():
    game = charge(FAILS)
    assert (game.at("1"), game.battle.phase) == ((10, 28), "end")


@pytest.mark.rule("assault.charge")
def test_only_a_defender_that_passes_its_check_may_fire():
    assert charge(PASSES, PASSES).choices("reaction") == ["fire", "stand", "flee"]
    assert charge(PASSES, FAILS).choices("reaction") == ["stand", "flee"]


@pytest.mark.rule("assault.charge")
@pytest.mark.parametrize(("start", "firepower"), [(28, "4D8"), (32, "5D8")])
def test_defensive_fire_costs_each_side_a_die_and_a_long_charge_is_a_run(start, firepower):
    game = charge(PASSES, PASSES, blue=team(10, start))
    game.answer("receive-charge", volley(firepower, "3D8"), *FIRST_BLOW_WINS, reaction="fire")
    assert (game.shots, game.at("1")) == (["11>1"], (10, 22.5))


@pytest.mark.rule("assault.charge")
def test_a_pinned_charger_goes_back_to_where_it_began_and_the_defender_is_spent():
    game = charge(PASSES, PASSES)
    pinning = (volley("4D8", "3D8", hits=1), FIRST_MAN, fails("3D10"))

    game.answer("receive-charge", *pinning, reaction="fire")

    assert game.at("1") == (10, 28)
    assert game.choices("unit") == ["12", "pass"]


@pytest.mark.rule("assault.charge")
def test_other_units_may_react_to_a_charge_and_it_defends_with_a_die_fewer():
    game = charge(PASSES, FAILS, others=[team(30, 20)])
    game.answer("receive-charge", reaction="stand")

    game.react("12", WINS, volley("4D8", "3D8", hits=1), FIRST_MAN, fails("3D10"))

    assert (game.shots, game.at("1")) == (["12>1"], (10, 28))


@pytest.mark.rule("assault.charge")
def test_a_charger_that_is_wiped_out_on_the_way_lies_where_it_was_hit():
    blue = [team(10, 32), team(40, 44, arrives=5)]
    game = Skirmish(blue, [team(10, 20), team(18.5, 24)], reserve=True)
    game.order("1", "charge", PASSES, FAILS, target="11")
    game.answer("receive-charge", reaction="stand")

    game.react("12", LOSES, volley("5D8", "3D8", hits=4))

    assert game.at("1") == (10, 22.5)


@pytest.mark.rule("assault.charge")
@pytest.mark.parametrize(("check", "pinned"), [(PASSES, False), (FAILS, True)])
def test_a_defender_may_flee_a_rapid_move_and_is_pinned_if_it_failed_its_check(check, pinned):
    game = charge(PASSES, check)
    game.answer("receive-charge", reaction="flee", to="K9")
    assert (game.at("11"), game.unit("11").turn.pinned) == ((10, 8), pinned)
    assert game.at("1") == (10, 22.5)


@pytest.mark.rule("assault.charge", "morale.pull-back")
def test_a_pinned_defender_that_is_pinned_again_by_fleeing_must_regroup():
    game = Skirmish([team(10, 28), team(30, 28)], [team(10, 20)], reserve=True)
    game.fire("2", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, fails("3D10"))
    game.order("1", "charge", PASSES, "D6: 3")

    game.answer("receive-charge", "D6: 4", reaction="flee", to="K9")

    assert "Regrouping" in game.view(None).card("11").summary


@pytest.mark.rule("assault.charge", "dep.penalty")
def test_a_unit_with_dependents_cannot_flee():
    assert charge(PASSES, PASSES, red=team(10, 20, CIVILIAN)).choices("reaction") == [
        "fire",
        "stand",
    ]


@pytest.mark.parametrize(
    ("check", "defenders", "answer"),
    [(PASSES, 3, "fire"), (PASSES, 2, "flee"), (FAILS, 4, "stand"), (FAILS, 3, "flee")],
)
def test_by_default_a_defender_flees_only_when_outnumbered(check, defenders, answer):
    game = charge(PASSES, check, red=team(10, 20, size=defenders))
    assert game.decision.default["reaction"] == answer


@pytest.mark.rule("assault.charge", "react.declare")
def test_a_unit_may_react_by_charging_but_never_does_by_default():
    game = Skirmish([team(10, 28), team(40, 44, arrives=5)], [team(10, 20, size=10)], reserve=True)
    game.order("1", "move", to="east 6")
    assert [reaction.kind for reaction in game.page().order] == ["fire"]

    game.react("11", WINS, PASSES, FAILS, reaction="charge")
    game.answer("receive-charge", volley("10D8", "4D8", hits=4), "D6: 2 2 2 2", reaction="stand")

    assert (game.at("11"), game.fates) == ((10, 25.5), ["straggler"] * 4)


@pytest.mark.rule("assault.charge", "react.test")
def test_an_actor_that_wins_the_test_makes_its_shot_before_it_is_charged():
    game = Skirmish([team(10, 28)], [team(10, 20), team(30, 20)], reserve=True)
    game.order("1", "fire", target="12")

    game.react("11", LOSES, volley("4D8", "5D8"), PASSES, PASSES, reaction="charge")

    assert (game.shots, game.asking) == (["1>12"], "receive-charge")


@pytest.mark.rule("assault.charge", "turn.end-phase")
def test_a_charge_in_the_end_phase_still_meets_defensive_fire():
    game = Skirmish([team(10, 28)], [team(10, 20)], reserve=True)
    game.end_phase()
    game.order("11", "charge", PASSES, PASSES)

    game.default("receive-charge", volley("4D8", "3D8", hits=4))

    assert (game.shots, game.at("11")) == (["1>11"], (10, 23.5))


@pytest.mark.rule("assault.melee")
def test_the_charger_strikes_first_and_only_armour_protects():
    blue = team(10, 28, gunner("SAW"))
    red = team(10, 20, armour="light")
    bunker = area("bunker", 6, 16, 14, 21)

    first, second = volley("5D8", "5D8", hits=1), volley("3D8", "3D8")
    last = (volley("5D8", "4D8", hits=3), "D6: 2 2 2 2")
    game = melee(
        first, FIRST_MAN, stands("3D10"), second, *last, blue=blue, red=red, features=[bunker]
    )

    assert game.facts("blow", "unit") == ["1", "11", "1"]


@pytest.mark.rule("assault.melee", "assault.pow")
def test_each_figure_of_a_unit_wiped_out_is_taken_alive_on_a_one():
    game = melee(volley("4D8", "4D8", hits=4), "D6: 1 2 6 1")
    assert (len(game.unit("1").prisoners), game.fates) == (2, ["straggler"] * 2)


@pytest.mark.rule("assault.melee", "assault.pow")
def test_each_failed_check_lowers_morale_until_below_d6_the_unit_surrenders():
    first = (volley("4D8", "4D8", hits=1), FIRST_MAN, fails("3D8"), volley("3D8", "3D8"))
    second = (volley("4D8", "3D8", hits=1), "D6: 1", fails("2D6"))

    game = melee(*first, *second, red=team(10, 20, morale=8))

    assert len(game.unit("1").prisoners) == 4
    assert "11" not in game.known_to(RED)


@pytest.mark.rule("assault.pow")
def test_the_winner_takes_custody_of_the_losers_dependents():
    game = charge(PASSES, FAILS, *FIRST_BLOW_WINS, red=team(10, 20, CIVILIAN, size=5))
    assert [figure.role for figure in game.unit("1").prisoners] == ["civilian"]


def with_prisoners(*others):
    game = Skirmish([team(10, 28), team(40, 44, arrives=5)], [team(10, 20), *others], reserve=True)
    game.order("1", "charge", PASSES, FAILS, target="11")
    taken = (volley("4D8", "4D8", hits=4), "D6: 1 1 2 2")
    game.answer("receive-charge", *([] if others else taken), reaction="stand")
    if others:
        game.react("none", *taken)
    return game


@pytest.mark.rule("assault.pow", "dep.penalty")
def test_prisoners_are_dependents_until_they_are_released():
    game = with_prisoners()
    game.next_turn()
    assert "with Dependents" in game.refusal(unit="1", action="move", to="east 7")

    game.order("1", "care", care="release")
    game.unopposed("1", "move", to="east 7")

    assert (game.unit("1").quality, game.fates[-2:]) == (8, ["released"] * 2)


@pytest.mark.rule("assault.pow")
def test_rescued_prisoners_become_dependents_and_never_fight_again():
    game = with_prisoners(team(18, 22.5))
    game.order("12", "charge", PASSES, FAILS, *FIRST_BLOW_WINS)

    rescuers = game.unit("12")
    assert (len(rescuers.fighters), len(rescuers.dependents), rescuers.prisoners) == (4, 2, [])


@pytest.mark.rule("assault.charge")
def test_a_charger_who_is_seen_only_at_the_last_moment_still_meets_defensive_fire():
    hedge = area("foliage", 0, 22.6, 48, 23.9)
    game = charge(PASSES, PASSES, features=[hedge], blue=team(10, 27))

    game.answer("receive-charge", volley("4D8", "3D8"), *FIRST_BLOW_WINS, reaction="fire")

    assert game.shots == ["11>1"]


@pytest.mark.rule("assault.charge")
def test_a_defender_that_fails_a_check_to_move_at_all_has_not_fled():
    game = charge(PASSES, PASSES, red=team(10, 20, traits=["poor-initiative"]))
    game.answer("receive-charge", FAILS, *FIRST_BLOW_WINS, reaction="flee", to="nearest")

    assert game.facts("melee", "hits") == [4]


@pytest.mark.rule("assault.charge")
@pytest.mark.parametrize(("check", "may_stop_short"), [(PASSES, False), (FAILS, True)])
def test_a_steady_defender_flees_a_whole_rapid_move_and_a_rattled_one_up_to_that(
    check, may_stop_short
):
    game = charge(PASSES, check, features=[area("woods", 4, 13, 16, 16)])

    places = game.choices("to", reaction="flee")

    assert any("Woods" in place for place in places) is may_stop_short


@pytest.mark.rule("assault.charge", "cas.penalty")
def test_a_charge_is_off_if_its_casualties_hold_the_unit_to_a_tactical_move():
    game = Skirmish([team(10, 32)], [team(10, 20)], reserve=True)
    game.unit("1").figures[0].wound = "light"
    game.order("1", "charge", PASSES, FAILS, target="11")

    assert (game.at("1"), game.battle.phase) == ((10, 32), "end")


@pytest.mark.rule("assault.melee")
def test_robots_take_no_morale_check_in_a_melee():
    robots = team(10, 20, *[{"robot": True}] * 4)
    blow, no_escape = volley("4D8", "4D8", hits=1), "D6: 1"
    reply = volley("3D8", "3D8", hits=3), "D8: 1 3 5", stands("1D10")
    last = volley("1D8", "1D8"), volley("3D8", "1D8", hits=1), "D6: 2 2 2 2"

    game = melee(blow, FIRST_MAN, no_escape, *reply, *last, red=robots)

    assert game.facts("morale", "dice") == [[10]]
