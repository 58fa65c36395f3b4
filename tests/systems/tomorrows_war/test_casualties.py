import pytest

from tests.systems.tomorrows_war.motors import battle, hull, riding
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    CIVILIAN,
    FAILS,
    FIRST_MAN,
    LAST_MAN,
    MEDIC,
    PASSES,
    WINS,
    Skirmish,
    gunner,
    stands,
    team,
    volley,
)

DEAD, SERIOUS, LIGHT, UNHURT = "D6: 1", "D6: 3", "D6: 4", "D6: 6"
POST = {"aid_posts": [{"name": "Aid Post", "at": (10, 36)}]}


def shot(*figures, hits=1, friends=(), red=None, rules=None, **ratings):
    """Return a game in which Red has hit the first men of unit 1, a team of four, in turn 1."""
    blue = [team(10, 30, *figures, **ratings), *friends]
    game = Skirmish(blue, [red or team(10, 10)], reserve=True, **(rules or {}))
    if game.asking == "merge":
        game.default("merge")
    game.end_phase()
    die, morale = ratings.get("quality", 8), ratings.get("morale", 10)
    who = [f"D8: {2 * man + 1}" for man in range(hits)]
    after = [*who, stands(f"{4 - hits}D{morale}")] if hits < 4 else []
    game.fire("11", "1", volley("4D8", f"5D{die}", hits), *after)
    return game


def wounded(first_aid, *figures, **more):
    """Return the start of turn 2, with the first man of unit 1 treated."""
    game = shot(*figures, **more)
    game.next_turn(first_aid)
    return game


def wounds(game, unit="1"):
    return ["down" if figure.down else figure.wound for figure in game.unit(unit).figures]


@pytest.mark.rule("cas.who", "ex.who")
def test_five_figures_share_a_d10_to_see_who_is_hit():
    game = Skirmish([team(10, 30)], [team(10, 10, size=5)])
    game.fire("1", "11", volley("4D8", "5D8", hits=2), "D10: 4 7", stands("3D10"))
    assert wounds(game, "11") == ["none", "down", "none", "down", "none"]


@pytest.mark.rule("cas.who", "ex.overkill")
def test_hits_beyond_the_number_of_figures_are_ignored():
    game = Skirmish([team(10, 30, size=6)], [team(10, 10)], reserve=True)
    game.fire("1", "11", volley("6D8", "5D8", hits=6))
    assert [figure.down for figure in game.unit("11").figures] == [1, 1, 1, 1]


@pytest.mark.rule("cas.who")
def test_a_comrade_takes_up_a_fallen_gunners_weapon():
    game = shot(gunner("SAW"))
    game.next_turn(DEAD, PASSES)
    game.fire("1", "11", volley("4D8", "5D8"))
    assert "+1 SAW" in game.heard_by(None)


@pytest.mark.rule("cas.first-aid", "cas.advanced")
@pytest.mark.parametrize(
    ("face", "standard", "advanced"),
    [
        (2, "serious", "serious"),
        (3, "serious", "light"),
        (4, "light", "light"),
        (5, "light", "none"),
        (6, "none", "none"),
    ],
)
def test_first_aid_comes_next_turn_and_a_medic_improves_it(face, standard, advanced):
    assert wounds(wounded(f"D6: {face}"))[0] == standard
    assert wounds(wounded(f"D6: {face}", {}, MEDIC))[0] == advanced


@pytest.mark.rule("cas.advanced")
def test_training_gives_advanced_first_aid_but_a_fallen_medic_does_not():
    assert wounds(wounded("D6: 5", traits=["advanced-first-aid"]))[0] == "none"
    assert wounds(wounded("D6: 5", MEDIC))[0] == "light"


@pytest.mark.rule("cas.first-aid", "cas.advanced", "ex.aid-dead")
@pytest.mark.parametrize("carer", [{}, MEDIC])
@pytest.mark.parametrize(("check", "acts"), [(PASSES, True), (FAILS, False)])
def test_a_death_calls_for_a_check_without_which_the_unit_may_only_react(carer, check, acts):
    game = shot({}, {}, carer, hits=2, friends=[team(30, 30)])
    game.next_turn(DEAD, UNHURT, check)

    assert (game.fates, wounds(game)) == (["dead"], ["none"] * 3)
    assert ("1" in game.choices("unit")) is acts


@pytest.mark.rule("cas.first-aid", "ex.aid-serious")
def test_a_serious_wound_leaves_a_unit_only_reactions_for_a_turn_and_a_man_short():
    game = wounded(SERIOUS)
    assert "may only react this turn" in game.refusal(unit="1", action="fire")

    game.end_phase()
    game.order("11", "fire", target="1")
    game.react("1", WINS, volley("3D8", "4D8"), volley("4D8", "4D8"))

    game.next_turn()
    game.unopposed("1", "move", FAILS, to="east 9")
    assert game.at("1") == (16, 30)


@pytest.mark.rule("cas.first-aid", "ex.aid-light")
def test_a_lightly_wounded_man_fights_on_but_slows_his_unit():
    game = wounded(LIGHT)
    game.unopposed("1", "move-fire", FAILS, volley("4D8", "5D8"), to="east 9", target="11")
    assert game.at("1") == (16, 30)


@pytest.mark.rule("cas.first-aid")
def test_everyone_still_down_at_the_end_gets_first_aid():
    game = shot(rules={"turns": 1})
    game.next_turn(DEAD)
    assert game.fates == ["dead"]


@pytest.mark.rule("cas.penalty")
@pytest.mark.parametrize(("dice", "inches"), [([], 6), ([PASSES], 9)])
def test_a_unit_with_wounded_checks_only_when_it_tries_to_run(dice, inches):
    game = wounded(LIGHT)
    game.unopposed("1", "move", *dice, to=f"east {inches}")
    assert game.at("1") == (10 + inches, 30)


@pytest.mark.rule("cas.penalty")
def test_the_dead_slow_no_one():
    game = shot()
    game.next_turn(DEAD, PASSES)
    game.unopposed("1", "move", to="east 9")
    assert game.at("1") == (19, 30)


@pytest.mark.rule("cas.wiped-out")
def test_a_wiped_out_unit_has_no_first_aid_until_a_friend_reaches_it():
    game = shot(hits=4, friends=[team(18, 30)])
    game.next_turn()
    assert "wiped out" in game.refusal(unit="1")

    game.unopposed("2", "move", to="Beside 1 Alpha")
    assert "no one left to fight" in game.refusal(unit="11", action="fire", target="1")
    game.next_turn(UNHURT, UNHURT, UNHURT, LIGHT)

    assert game.choices("unit") == ["1", "2", "pass"]


@pytest.mark.rule("cas.wiped-out")
def test_a_friend_may_take_a_wiped_out_unit_along():
    game = shot(hits=4, friends=[team(18, 30)])
    game.next_turn()
    game.unopposed("2", "collect")
    assert wounds(game, "2") == ["none"] * 4 + ["down"] * 4


@pytest.mark.rule("cas.wiped-out", "dep.penalty")
def test_an_enemy_that_reaches_a_wiped_out_unit_takes_it_prisoner():
    game = shot(hits=4, friends=[team(40, 40)], red=team(10, 21))
    game.next_turn()
    game.end_phase()

    game.order("11", "capture")

    assert (len(game.unit("11").prisoners), game.facts("prisoners", "count")) == (4, [4])
    assert game.known_to(BLUE) == ["2", "11", "12"]


@pytest.mark.rule("cas.medic")
def test_by_default_a_medic_within_a_rapid_move_is_called_and_stays():
    game = shot(friends=[team(22, 30, MEDIC, size=1)])
    game.next_turn()

    game.default("call-medic", "D6: 5")

    assert wounds(game) == ["none"] * 5


@pytest.mark.rule("cas.medic")
def test_a_medic_need_not_be_called():
    game = shot(friends=[team(22, 30, MEDIC, size=1)])
    game.next_turn()
    game.answer("call-medic", "D6: 5", unit="none")
    assert wounds(game)[0] == "light"


@pytest.mark.rule("cas.medic")
def test_a_medic_beyond_a_rapid_move_cannot_be_called():
    assert wounds(wounded("D6: 5", friends=[team(22.5, 30, MEDIC, size=1)]))[0] == "light"


@pytest.mark.rule("cas.medic", "cas.wiped-out")
def test_a_wiped_out_unit_has_no_one_to_call_a_medic():
    game = shot(hits=4, friends=[team(20, 30, MEDIC, size=1)])
    game.next_turn()
    assert (game.asking, wounds(game)) == ("activate", ["down"] * 4)


@pytest.mark.rule("cas.medic")
def test_a_medic_treats_one_unit_a_turn_by_default_the_worst_hit():
    blue = [team(10, 30), team(20, 30), team(15, 36, MEDIC, size=1)]
    game = Skirmish(blue, [team(10, 10), team(20, 10)], reserve=True)
    game.end_phase()
    game.fire("11", "1", volley("4D8", "5D8", 1), FIRST_MAN, stands("3D10"))
    game.fire("12", "2", volley("4D8", "5D8", 2), FIRST_MAN, LAST_MAN, stands("2D10"))
    game.next_turn()

    game.default("call-medic", "D6: 5 5 5")

    assert (wounds(game)[0], wounds(game, "2")) == ("light", ["none"] * 5)


@pytest.mark.rule("cas.evac")
def test_the_walking_wounded_may_leave_at_once_and_lift_the_penalty():
    game = wounded(LIGHT)
    game.order("1", "care", care="send-back")
    game.unopposed("1", "move", to="east 9")
    assert (game.fates, game.at("1")) == (["evacuated"], (19, 30))


@pytest.mark.rule("cas.evac", "cas.who")
def test_a_wounded_gunner_who_goes_back_leaves_his_weapon():
    game = wounded(LIGHT, gunner("SAW"))
    gunners = [figure for figure in game.unit("1").figures if figure.weapon]
    gunners[0].wound = "light"

    game.order("1", "care", care="send-back")
    game.fire("1", "11", volley("3D8", "4D8"))

    assert "+1 SAW" in game.heard_by(None)


@pytest.mark.rule("cas.evac")
def test_one_man_escorts_each_serious_casualty_to_an_aid_post_and_may_come_back():
    game = wounded(SERIOUS, rules={"blue_side": POST})
    game.order("1", "care", care="escort")
    assert (wounds(game), sorted(wounds(game, "1b"))) == (["none"] * 2, ["none", "serious"])
    game.next_turn()
    game.default("merge")

    game.unopposed("1b", "move", to="K35")
    game.next_turn()

    assert (game.fates, wounds(game, "1b")) == (["evacuated"], ["none"])


@pytest.mark.rule("cas.evac")
def test_by_default_a_unit_keeps_its_wounded_and_hands_them_over_at_its_own_edge():
    game = wounded(SERIOUS, rules={"turns": 9})
    for _ in range(3):
        game.next_turn()
        assert game.fates == []
        game.unopposed("1", "move", to="south 5.5")
    game.next_turn()

    assert game.fates == ["evacuated"]


@pytest.mark.rule("cas.evac")
def test_handing_over_at_an_aid_post_lifts_the_penalty():
    post = {"aid_posts": [{"name": "Aid Post", "at": (10, 32)}]}
    game = wounded(SERIOUS, rules={"blue_side": post})
    game.order("1", "care", care="hand-over")
    assert (game.fates, game.unit("1").casualties) == (["evacuated"], [])


@pytest.mark.rule("cas.abandon")
@pytest.mark.parametrize(("die", "fate"), [("D6: 4", "captured"), ("D6: 3", "straggler")])
def test_abandoning_wounded_lowers_both_dice_and_they_may_be_captured(die, fate):
    game = wounded(SERIOUS, rules={"turns": 2})
    game.order("1", "care", care="abandon")
    assert (game.unit("1").quality, game.unit("1").morale) == (6, 8)

    game.next_turn(die)

    assert game.fates == [fate]


@pytest.mark.rule("cas.abandon")
@pytest.mark.parametrize("ratings", [{"quality": 6}, {"morale": 6}])
def test_a_unit_that_abandons_its_wounded_and_drops_below_d6_is_removed(ratings):
    game = wounded(SERIOUS, friends=[team(30, 30)], **ratings)
    game.order("1", "care", care="abandon")
    assert "1" not in game.known_to(BLUE)


@pytest.mark.rule("dep.penalty")
def test_a_unit_with_dependents_loses_a_die_and_cannot_run():
    game = Skirmish([team(10, 30, CIVILIAN, CIVILIAN, size=6)], [team(10, 10)])
    assert "with Dependents" in game.refusal(unit="1", action="move", to="east 7")
    game.fire("1", "11", volley("3D8", "4D8"))
    assert game.shots == ["1>11"]


@pytest.mark.rule("dep.penalty", "cas.abandon")
def test_abandoning_civilians_is_like_abandoning_wounded():
    game = Skirmish([team(10, 30, CIVILIAN, size=5)], [team(10, 10)])
    game.order("1", "care", care="abandon")
    game.fire("1", "11", volley("4D6", "5D8"))
    assert game.fates == ["abandoned"]


def escort_under_fire(defense, *after):
    blue = [team(10, 30, CIVILIAN, CIVILIAN, size=6)]
    game = Skirmish(blue, [team(10, 10, quality=6)], reserve=True)
    game.unopposed("1", "move", to="east 2")
    game.fire("11", "1", "D6: 2 3 5 6", defense, *after)
    return game


@pytest.mark.rule("dep.hit", "ex.dependents")
def test_when_most_defense_dice_fail_one_hit_falls_on_a_dependent():
    game = escort_under_fire("D8: 1 2 3 4", "D6: 1", FIRST_MAN, stands("3D10"), stands("4D10"))
    assert wounds(game) == ["down", "none", "down", "none", "none", "none"]


@pytest.mark.rule("dep.hit")
def test_when_half_the_defense_dice_succeed_the_soldiers_take_every_hit():
    game = escort_under_fire("D8: 1 2 4 4", FIRST_MAN, LAST_MAN, stands("2D10"))
    assert wounds(game) == ["none", "none", "down", "none", "none", "down"]


@pytest.mark.rule("dep.hit")
@pytest.mark.parametrize(("again", "left"), [([UNHURT], 4), ([DEAD, PASSES], 3)])
def test_a_casualty_who_is_hit_again_keeps_the_worse_result(again, left):
    game = wounded(SERIOUS)
    game.end_phase()
    game.fire("11", "1", volley("4D8", "4D8", hits=1), stands("3D10"))

    game.next_turn(*again)

    assert wounds(game) == ["serious", "none", "none", "none"][-left:]


@pytest.mark.rule("cas.who", "leader.morale")
@pytest.mark.parametrize(("first_aid", "leader"), [("D6: 2", "Man 2"), ("D6: 4", "Man 1")])
def test_the_next_man_takes_over_from_a_leader_who_cannot_go_on(first_aid, leader):
    game = Skirmish([team(24, 40)], [team(24, 20, {"leads": "squad"})], reserve=True)
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, stands("3D10"))

    game.next_turn(first_aid)

    assert (game.unit("11").leader.name, game.unit("11").leader.command) == (leader, 2)


@pytest.mark.rule("cas.abandon")
def test_casualties_are_never_abandoned_unasked():
    game = Skirmish([team(24, 40)], [team(24, 20)], reserve=True)
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, stands("3D10"))

    assert game.choices("care", unit="11", action="care") == ["abandon", "keep"]
    game.order("11", "care", care="keep")

    assert (len(game.unit("11").figures), game.events) == (4, [])


@pytest.mark.rule("cas.wiped-out")
@pytest.mark.parametrize("treated", [True, False])
def test_a_wiped_out_unit_on_a_working_grid_has_its_first_aid_alone(treated):
    game = shot(hits=4, friends=[team(40, 40)], rules={"blue_side": {"grid": 1}})
    if not treated:
        game.unit("1").marks = ("off-grid",)
    game.next_turn(*[UNHURT, UNHURT, UNHURT, LIGHT] * treated)

    assert wounds(game) == (["none", "none", "none", "light"] if treated else ["down"] * 4)


@pytest.mark.rule("dep.hit", "cas.first-aid")
def test_a_second_serious_wound_to_the_same_man_does_not_hold_his_unit_up_again():
    game = wounded(SERIOUS)
    game.end_phase()
    game.fire("11", "1", volley("4D8", "4D8", hits=1), stands("3D10"))
    assert "Man 1 is hit again" in game.heard_by(None)

    game.next_turn(SERIOUS)

    assert game.choices("unit") == ["1", "pass"]


@pytest.mark.rule("cas.medic", "cas.advanced")
@pytest.mark.parametrize(
    ("helper", "second"),
    [(team(12, 30, MEDIC), "serious"), (team(12, 30, traits=["advanced-first-aid"]), "light")],
)
def test_one_medic_treats_one_unit_a_turn_but_in_special_forces_everyone_is_a_medic(helper, second):
    game = Skirmish([team(10, 30, size=1), helper], [team(10, 10)], reserve=True)
    game.default("merge")
    game.unit("1").figures[0].down = game.unit("2").figures[3].down = 1

    game.next_turn("D6: 3", "D6: 3")

    assert (wounds(game, "2")[3], wounds(game)) == ("light", [second])


@pytest.mark.rule("cas.wiped-out")
def test_passengers_who_are_wiped_out_have_first_aid_from_the_crew():
    game = battle([hull(10, 30, seats=4), riding("Alpha", size=1)], [team(10, 10)])
    game.unit("2").figures[0].down = 1

    game.next_turn(LIGHT)

    assert wounds(game, "2") == ["light"]
