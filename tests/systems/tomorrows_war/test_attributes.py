"""What troops are by training and by nature."""

import pytest

from campaign.systems.tomorrows_war.rules import aiming, odds
from tests.systems.tomorrows_war.fortune import LEADER, MISS, NO_ANSWER, duel, told
from tests.systems.tomorrows_war.insurgents import led, uprising
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FAILS,
    LAST_MAN,
    MEDIC,
    PASSES,
    area,
    fails,
    gunner,
    line,
    stands,
    team,
    volley,
)
from tests.systems.tomorrows_war.specialists import (
    MISSES,
    SPOTS,
    dice,
    foe,
    hand_to_hand,
    having,
    off,
    versus,
    wounds,
)

ONE_HIT = (volley("4D8", "5D8", hits=1), LAST_MAN)
WIPED_OUT = "D6: 2 2 2 2"
LURKER = {"hidden": True, "ambush": "hold"}


def bloodied(red):
    """Return a game in which the last man of unit 11 is down."""
    game = versus(red=red)
    game.fire("1", "11", *ONE_HIT, stands("3D10"))
    return game


@pytest.mark.rule("attr.trauma", "attr.lifesaving", "attr.medic")
@pytest.mark.parametrize(
    "red", [foe("active-trauma-treatment"), foe("advanced-first-aid"), foe(figures=[MEDIC])]
)
@pytest.mark.parametrize(("face", "wound"), [(2, "serious"), (3, "light"), (5, "none")])
def test_trauma_gear_training_or_a_medic_gives_advanced_first_aid(red, face, wound):
    game = bloodied(red)
    game.next_turn(f"D6: {face}")
    assert wounds(game, "11")[-1] == wound


@pytest.mark.rule("attr.trauma", "attr.lifesaving")
@pytest.mark.parametrize(
    ("trait", "rolls", "left"),
    [
        ("active-trauma-treatment", ["D6: 5 3"], ["none", "light"]),
        ("advanced-first-aid", [], ["down"] * 2),
    ],
)
def test_only_trauma_gear_treats_a_unit_with_no_one_left_standing(trait, rolls, left):
    game = versus(red=foe(trait, size=2))
    game.fire("1", "11", volley("4D8", "3D8", hits=2))
    game.next_turn(*rolls)
    assert wounds(game, "11") == left


def searched(inches, *traits, rolls=(), features=()):
    """Return whether unit 1 finds a hidden enemy by holding its position."""
    game = versus(having(*traits, at=off(inches)), foe(**LURKER), *features)
    game.order("1", "hold", *rolls)
    return "11" in game.known_to(BLUE)


@pytest.mark.rule("attr.sensors")
def test_advanced_sensors_spot_on_a_bigger_die_at_twice_the_range():
    assert searched(16, "advanced-sensors", rolls=["D10: 7; D8: 2"])
    assert not searched(16.5, "advanced-sensors")


@pytest.mark.rule("attr.senses")
def test_augmented_senses_spot_at_plus_one():
    assert searched(8, "augmented-senses", rolls=["D8: 3 2"])
    assert not searched(8, rolls=["D8: 3 2"])


@pytest.mark.rule("attr.pointman")
def test_a_pointman_spots_at_the_range_of_the_next_troop_quality():
    assert searched(10, "pointman", rolls=[SPOTS])
    assert not searched(10.5, "pointman")


@pytest.mark.rule("attr.pointman", "attr.scout")
@pytest.mark.parametrize(
    ("trait", "looks", "nerve"), [("pointman", [], []), ("indigenous-scout", [MISSES], [PASSES])]
)
def test_an_ambush_of_a_pointman_or_a_scout_is_sprung_on_a_smaller_die(trait, looks, nerve):
    game = versus(having(trait, at=off(16)), foe(hidden=True))
    game.order(
        "1", "move", *looks, "D6: 4", volley("4D8", "4D8"), *nerve, to="north 3", **NO_ANSWER
    )
    assert game.facts("ambush", "passed") == [True]


@pytest.mark.rule("attr.scout")
def test_a_scout_looks_at_any_range_on_his_own_d8_or_into_thickets_on_a_d6():
    game = versus(having("indigenous-scout", at=off(30), quality=12), foe(**LURKER))
    game.order("1", "hold", SPOTS)
    assert "11" in game.known_to(BLUE)

    thicket = area("dense-woods", 5, 8, 15, 14.5)
    assert searched(30, "indigenous-scout", rolls=["D6: 6; D8: 2"], features=[thicket])


@pytest.mark.rule("attr.scout")
@pytest.mark.parametrize(("nerve", "stays"), [(PASSES, True), (FAILS, False)])
def test_a_scout_checks_his_nerve_the_first_time_that_he_is_under_fire(nerve, stays):
    game = duel(blue=[having(), team(20, 30)], red=[foe("indigenous-scout", quality=10)])
    game.fire("1", "11", volley("4D8", "5D10"), nerve)
    game.fire("2", "11", volley("4D8", "5D10"))
    assert ("indigenous-scout" in game.unit("11").marks) is stays


@pytest.mark.rule("attr.animosity")
@pytest.mark.parametrize(
    ("morale", "rolls", "snipes"),
    [
        ("D10: 1 1 9", ["D6: 3", volley("2D6", "3D8"), volley("2D8", "3D6")], True),
        ("D10: 1 1 9", ["D6: 4"], False),
        ("D10: 1 2 9", [], False),
    ],
)
def test_a_touchy_unit_that_fails_with_two_ones_may_trade_two_dice_with_a_friend(
    morale, rolls, snipes
):
    game = duel(red=[foe("animosity"), team(22, 14)])
    game.fire("1", "11", *ONE_HIT, morale, *rolls)
    assert ("12 Lynx snipes at 11 Kite" in told(game)) is snipes


@pytest.mark.rule("attr.animosity")
def test_points_for_an_objective_slight_a_touchy_unit_but_points_for_casualties_do_not():
    blue = [having(), team(22, 30, traits=["animosity"])]
    game = duel(
        blue=blue, objectives=[{"kind": "reach", "name": "Flag", "at": (4, 30), "points": 3}]
    )
    game.unopposed("1", "move", to="west 6")
    game.order("2", "hold", FAILS, volley("2D8", "2D8"), volley("2D8", "3D8"))
    assert "2 Bravo snipes at 1 Alpha" in told(game)

    game = duel(blue=blue, objectives=[{"kind": "casualty", "fate": "dead", "points": 3}])
    game.fire("1", "11", *ONE_HIT, stands("3D10"))
    game.next_turn("D6: 1", PASSES)
    assert game.scores[BLUE] == 3


@pytest.mark.rule("attr.cannibal")
def test_cannibals_who_fail_a_check_eat_their_fallen_before_first_aid():
    game = bloodied(foe("cannibal"))
    game.next_turn(FAILS, PASSES)
    assert game.fates == ["dead"]

    game = bloodied(foe("cannibal"))
    game.next_turn(PASSES, "D6: 6")
    assert wounds(game, "11") == ["none"] * 4


@pytest.mark.rule("attr.hungry")
@pytest.mark.parametrize(("check", "prisoners"), [(PASSES, 2), (FAILS, 0)])
def test_hungry_victors_eat_their_prisoners_unless_they_pass_a_check(check, prisoners):
    blow = (volley("4D8", "4D8", hits=4), "D6: 1 1 2 2", check)
    game = hand_to_hand(having("hungry", at=off(8)), None, *blow)
    assert (len(game.unit("1").prisoners), game.fates.count("dead")) == (prisoners, 2 - prisoners)


@pytest.mark.rule("attr.hungry")
@pytest.mark.parametrize(("check", "eaten"), [(PASSES, 0), (FAILS, 2)])
def test_they_check_too_on_coming_up_to_untended_wounded(check, eaten):
    game = duel(blue=[team(20, 30), having("hungry", at=off(8))], red=[foe(size=2)])
    game.fire("1", "11", volley("4D8", "3D8", hits=2))
    game.unopposed("2", "move", check, to="north 5.5")
    assert game.fates == ["dead"] * eaten


@pytest.mark.rule("attr.despised")
@pytest.mark.parametrize(("face", "goes"), [(5, False), (6, True)])
def test_the_despised_disperse_a_mob_at_minus_one(face, goes):
    game = versus(having("despised"), mobs=[{"name": "Crowd", "at": (16, 30)}], insurgency_level=4)
    game.order("1", "disperse", f"D8: {face}")
    assert game.facts("disperse", "passed") == [goes]


@pytest.mark.rule("attr.despised")
def test_the_despised_find_a_mob_harder_to_sway_too():
    mobs = [{"name": "Crowd", "at": (14, 14)}]
    game = uprising([having()], [led(10, 14)], traits=["despised"], mobs=mobs, insurgency_level=4)
    game.end_phase()
    preview = "\n".join(game.page(unit="11", action="sway", mode="arm").summary)
    assert "less than 3 on a D6: 33%" in preview
    game.unopposed("11", "sway", "D6: 3", mode="arm")
    assert game.facts("sway", "passed") == [False]


@pytest.mark.rule("attr.elusive")
@pytest.mark.parametrize(
    ("check", "fires"), [("D8: 5 4", True), ("D8: 5 5", False), ("D8: 3 1", False)]
)
def test_an_elusive_target_must_be_beaten_in_an_opposed_check(check, fires):
    game = versus(red=foe("elusive"))
    game.fire("1", "11", check, *[MISS] * fires)
    assert game.shots == ["1>11"] * fires


@pytest.mark.rule("attr.elusive")
def test_the_odds_of_a_shot_allow_for_an_elusive_target():
    def chance(*traits):
        game = versus(red=foe(*traits))
        shot = aiming.shot_at(game.battle, game.unit("1"), game.unit("11"))
        return odds.chance_of_a_hit(game.battle, shot)

    assert chance("elusive") == pytest.approx(chance() * (3 + 4 + 5 + 6 + 7) / 64)


@pytest.mark.rule("attr.hard")
@pytest.mark.parametrize(
    ("trait", "die"), [("hard-to-kill", 6), ("harder-to-kill", 8), ("hardest-to-kill", 10)]
)
def test_a_survival_roll_of_four_leaves_a_figure_unhurt_with_no_morale_check(trait, die):
    game = versus(red=foe(trait))
    game.fire("1", "11", *ONE_HIT, f"D{die}: 4")
    assert wounds(game, "11")[-1] == "none"

    game = versus(red=foe(trait))
    game.fire("1", "11", *ONE_HIT, f"D{die}: 3", stands("3D10"))
    assert wounds(game, "11")[-1] == "down"


@pytest.mark.rule("attr.hard")
@pytest.mark.parametrize(("trait", "rolls"), [("harder-to-kill", ["D6: 3"]), ("hard-to-kill", [])])
def test_a_weapon_of_three_dice_makes_the_survival_die_smaller_and_a_d6_nothing(trait, rolls):
    game = versus(having(figures=[gunner("HMG")]), foe(trait))
    game.fire("1", "11", stands("4D10"), volley("7D8", "5D8", 1), LAST_MAN, *rolls, stands("3D10"))
    assert wounds(game, "11")[-1] == "down"


def heroes(*features):
    """Return a game in which unit 11 has Low Confidence, and unit 12 is Inspiring."""
    red = [foe(confidence="low"), team(30, 14, traits=["inspiring"])]
    return duel(*features, blue=[having(), team(30, 30)], red=red)


@pytest.mark.rule("attr.inspiring")
def test_friends_in_sight_of_an_inspiring_unit_have_a_level_more_of_confidence():
    game = heroes()
    game.fire("1", "11", MISS)
    assert game.facts("morale", "result") == []

    game = heroes(area("building", 18, 10, 22, 18))
    game.fire("1", "11", stands("4D10"), MISS)
    assert game.facts("morale", "result") == ["stands"]


@pytest.mark.rule("attr.inspiring")
@pytest.mark.parametrize(("check", "pinned"), [(PASSES, False), (FAILS, True)])
def test_below_half_strength_it_inspires_no_one_and_its_friends_may_be_pinned(check, pinned):
    game = heroes()
    game.fire("2", "12", volley("4D8", "5D8", hits=3), "D8: 1 3 5", stands("1D10"), check)
    assert game.unit("11").turn.pinned is pinned
    assert "inspired" not in game.unit("11").marks


@pytest.mark.rule("attr.inspiring")
def test_at_half_strength_it_still_inspires_but_not_once_it_pulls_back():
    game = heroes()
    game.fire("2", "12", volley("4D8", "5D8", hits=2), "D8: 1 3", stands("2D10"))
    assert "inspired" in game.unit("11").marks

    red = [foe(confidence="low"), team(30, 14, traits=["inspiring"], confidence="low")]
    game = duel(blue=[team(30, 30), having()], red=red)
    game.fire("1", "12", fails("4D10"), volley("4D8", "5D6", 1), LAST_MAN, fails("3D10"), PASSES)
    assert "inspired" not in game.unit("11").marks


@pytest.mark.rule("attr.inspiring")
def test_an_inspiring_vehicle_fails_its_friends_by_being_destroyed():
    carrier = {"at": (30, 14), "vehicle": "Ox Carrier", "tech": 1, "traits": ["inspiring"]}
    torch = having(at=(30, 21), figures=[gunner("flamethrower")], size=1)
    game = duel(blue=[torch, having()], red=[foe(), carrier])
    game.fire("1", "12", volley("5D8", "3D8"), "D6: 1", FAILS, FAILS)
    assert game.unit("11").turn.pinned


@pytest.mark.rule("attr.intimidating")
def test_the_fire_of_an_intimidating_unit_can_suppress_before_its_dice():
    game = versus(having("intimidating"))
    game.fire("1", "11", fails("4D10"), volley("4D8", "5D6"))
    assert game.facts("morale", "result") == ["is Suppressed"]


@pytest.mark.rule("attr.hide", "attr.skeletal")
@pytest.mark.parametrize("trait", ["natural-armour", "skeletal-augmentation"])
def test_a_tough_body_is_a_die_on_top_of_any_armour_even_in_a_melee(trait):
    assert dice(red=foe(trait)) == "4D8 v 6D8"
    assert dice(red=foe(trait, armour="hard")) == "4D8 v 8D8"

    game = hand_to_hand(having(at=off(8)), foe(trait), volley("4D8", "5D8", hits=4), WIPED_OUT)
    assert game.battle.find("11") is None


@pytest.mark.rule("attr.poor-init")
@pytest.mark.parametrize(("check", "gets"), [(PASSES, 14), (FAILS, 10)])
def test_with_poor_initiative_a_unit_must_pass_a_check_to_move_but_can_still_fire(check, gets):
    game = versus(having("poor-initiative"))
    game.unopposed("1", "move-fire", check, MISS, to="east 4", target="11")
    assert (game.at("1"), game.shots) == ((gets, 30), ["1>11"])


@pytest.mark.rule("attr.poor-init")
@pytest.mark.parametrize(
    ("own", "leader", "features", "checks"),
    [
        ([LEADER], (40, 40), [], False),
        ([], (10, 38), [], False),
        ([], (10, 39), [], True),
        ([], (10, 38), [line("high-wall", 0, 40, 34)], True),
    ],
)
def test_its_own_leader_or_one_in_sight_within_eight_inches_spares_it_the_check(
    own, leader, features, checks
):
    game = duel(*features, blue=[having("poor-initiative", figures=own), led(*leader)])
    game.unopposed("1", "move", *[FAILS] * checks, to="east 4")
    assert game.at("1") == (10 if checks else 14, 30)


@pytest.mark.rule("attr.elusive", "wpn.silenced")
def test_a_hidden_firer_who_cannot_make_out_an_elusive_target_is_not_named():
    game = versus(having("chameleon-suits", "silenced"), foe("elusive"))
    game.order("1", "silent", "D8: 3 1", target="11")
    [check] = [event.text for event in game.events if event.kind == "elusive"]
    assert check.startswith("Someone")


@pytest.mark.rule("attr.animosity", "morale.trigger")
def test_a_friend_who_is_hit_by_sniping_checks_morale():
    game = duel(red=[foe("animosity"), team(22, 14)])
    sniping = ("D6: 1", volley("2D6", "3D8", hits=1), LAST_MAN, fails("3D10"), volley("2D6", "3D6"))
    game.fire("1", "11", *ONE_HIT, fails("3D10"), *sniping)
    assert game.unit("12").turn.pinned
