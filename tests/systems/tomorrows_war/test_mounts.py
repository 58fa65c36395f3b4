"""Mounted Troops and Cavalry."""

import pytest

from tests.systems.tomorrows_war.fortune import duel
from tests.systems.tomorrows_war.skirmish import (
    CIVILIAN,
    FAILS,
    LAST_MAN,
    PASSES,
    RED,
    stands,
    team,
    volley,
)
from tests.systems.tomorrows_war.specialists import (
    attacks,
    dice,
    foe,
    hand_to_hand,
    having,
    off,
    versus,
    wounds,
)

#: Foot fire a die more at riders, who are never In Cover.
AT_RIDERS = ("5D8", "4D8")
RIDER, MOUNT = "D6: 4", "D6: 3"
WIPED_OUT = "D6: 2 2 2 2"


def riding(game, unit="11"):
    return "riding" in game.unit(unit).marks


@pytest.mark.rule("mount.rules", "attr.mounted", "attr.cavalry")
@pytest.mark.parametrize("kind", ["mounted", "cavalry"])
@pytest.mark.parametrize(("inches", "rapid"), [(8, False), (9, True), (16, True)])
def test_riders_go_eight_inches_or_gallop_sixteen(kind, inches, rapid):
    game = versus(having(kind))
    assert game.refusal(unit="1", action="move", to="east 17")

    game.unopposed("1", "move", to=f"east {inches}")
    assert (game.at("1"), game.unit("1").turn.rapid) == ((10 + inches, 30), rapid)


@pytest.mark.rule("mount.rules", "attr.mounted", "attr.cavalry")
def test_riders_fire_on_a_smaller_die_and_only_cavalry_keep_their_optimum_range():
    assert dice(having("mounted", at=off(3), quality=10)) == "4D8 v 5D8"
    assert dice(having("cavalry", at=off(10), quality=10)) == "5D8 v 5D8"


@pytest.mark.rule("mount.rules")
def test_riders_are_never_in_cover_and_only_foot_fire_a_die_more_at_them():
    assert dice(red=foe("cavalry")) == "5D8 v 4D8"
    assert dice(having("cavalry"), foe("mounted")) == "4D6 v 4D8"


@pytest.mark.rule("mount.rules", "attr.mounted")
@pytest.mark.parametrize(
    ("confidence", "rolls", "stays"),
    [("confident", [PASSES], True), ("confident", [FAILS], False), ("high", [], True)],
)
def test_mounted_troops_under_fire_check_to_stay_up_unless_highly_confident(
    confidence, rolls, stays
):
    game = versus(red=foe("mounted", confidence=confidence))
    game.fire("1", "11", volley(*AT_RIDERS), *rolls)
    assert riding(game) is stays


@pytest.mark.rule("mount.rules")
def test_those_of_low_confidence_dismount_and_are_pinned_but_cavalry_never_check():
    for kind, stays in (("mounted", False), ("cavalry", True)):
        game = versus(red=foe(kind, confidence="low"))
        game.fire("1", "11", stands("4D10"), volley(*AT_RIDERS))
        assert (riding(game), game.unit("11").turn.pinned) == (stays, not stays)


@pytest.mark.rule("mount.rules")
def test_only_the_fire_that_dismounts_them_has_the_extra_die():
    game = duel(blue=[having(), team(20, 30)], red=[foe("cavalry")])
    game.instruct("stance", RED, unit="11", topic="saddle", order="dismount")
    game.fire("1", "11", volley(*AT_RIDERS))
    assert attacks(game, "2") == ["4D8 v 5D8"]


@pytest.mark.rule("mount.rules")
def test_riders_may_dismount_and_still_act():
    game = versus(having("mounted", at=off(8)))
    game.order("1", "dismount")
    game.fire("1", "11", volley("5D8", "5D8"))
    assert not riding(game, "1")


def hit(*rolls):
    game = versus(red=foe("cavalry"))
    game.fire("1", "11", volley(*AT_RIDERS, hits=1), LAST_MAN, *rolls)
    return game


@pytest.mark.rule("mount.rules")
@pytest.mark.parametrize(
    ("struck", "seat", "wound"),
    [(RIDER, PASSES, "light"), (RIDER, FAILS, "serious"), (MOUNT, FAILS, "serious")],
)
def test_a_rider_who_is_thrown_takes_first_aid_at_minus_one(struck, seat, wound):
    game = hit(struck, seat, stands("3D10"))
    game.next_turn("D6: 4")
    assert wounds(game, "11")[-1] == wound


@pytest.mark.rule("mount.rules")
def test_half_of_hits_fall_on_a_mount_and_leave_the_unit_at_a_walking_pace():
    game = hit(MOUNT, PASSES)
    assert wounds(game, "11") == ["none"] * 4

    game.end_phase()
    assert game.refusal(unit="11", action="move", to="east 13")


@pytest.mark.rule("mount.rules", "attr.cavalry")
def test_cavalry_gallop_on_in_spite_of_their_casualties():
    game = hit(RIDER, PASSES, stands("3D10"))
    game.end_phase()
    game.unopposed("11", "move", to="east 16")
    assert game.at("11") == (26, 14)


@pytest.mark.rule("mount.rules")
def test_dependents_hold_even_cavalry_to_a_tactical_move():
    game = versus(having("cavalry", figures=[{}, CIVILIAN]))
    assert game.refusal(unit="1", action="move", to="east 9")


@pytest.mark.rule("mount.rules", "attr.mounted")
def test_mounted_troops_cannot_charge_and_when_charged_can_only_get_down_and_fight():
    assert "charge" not in versus(having("mounted", at=off(8))).choices("action", unit="1")

    game = versus(having(at=off(8)), foe("mounted"))
    blows = (volley("4D8", "4D8"), volley("4D8", "4D8", hits=4), WIPED_OUT)
    game.unopposed("1", "charge", PASSES, *blows, target="11")
    assert (game.shots, riding(game), game.battle.find("1")) == ([], False, None)


@pytest.mark.rule("mount.rules", "attr.cavalry")
def test_cavalry_charge_on_a_bigger_die_and_have_a_die_more_for_each_rider():
    blow = (volley("8D8", "4D8", hits=4), WIPED_OUT)
    game = hand_to_hand(having("cavalry", at=off(8)), None, *blow, checks=("D10: 4", FAILS))
    assert game.battle.find("11") is None


@pytest.mark.rule("mount.rules", "attr.cavalry")
def test_cavalry_meet_a_charge_on_a_bigger_die():
    game = versus(having(at=off(8)), foe("cavalry"))
    game.order("1", "charge", PASSES, "D10: 4", target="11")
    assert game.choices("reaction") == ["fire", "stand", "flee"]
