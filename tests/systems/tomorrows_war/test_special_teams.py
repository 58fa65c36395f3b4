"""Snipers, marksmen and animals."""

import pytest

from tests.systems.tomorrows_war.fortune import LEADER, duel, told
from tests.systems.tomorrows_war.insurgents import led, uprising
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FIRST_MAN,
    RED,
    Skirmish,
    gunner,
    line,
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

DOG = {"role": "animal", "name": "Rex"}
#: Two figures, two dice as a Weapon Team and one for Optimum Range, at a team that keeps still.
AIMED = ("5D8", "5D8")


def snipers(inches=30, **more):
    return having("snipers", at=off(inches), size=2, **more)


def squad(**more):
    """Return riflemen with a SAW second, a GPMG third and their leader last."""
    return foe(figures=[{}, gunner("SAW"), gunner("GPMG"), LEADER], **more)


@pytest.mark.rule("team.sniper")
def test_snipers_are_a_weapon_team_and_always_in_optimum_range():
    assert dice(snipers(33)) == "5D8 v 5D8"
    assert dice(having("snipers", at=off(33), size=1)) == "2D8 v 3D8"


@pytest.mark.rule("team.sniper", "ex.sniper")
def test_three_hits_by_snipers_fell_the_leader_and_two_at_random():
    game = uprising([snipers()], [team(10, 14, {}, {}, LEADER, size=7)])
    game.fire("1", "11", "D8: 1", volley("5D8", "5D8", hits=3), "D6: 1 6", stands("4D10"))
    assert wounds(game, "11") == ["down", "none", "down", "none", "none", "none", "down"]


@pytest.mark.rule("team.sniper")
@pytest.mark.parametrize(("order", "victim"), [("leader", 3), ("gunner", 2)])
def test_a_standing_order_says_whether_the_leader_or_the_best_gunner_is_picked(order, victim):
    game = versus(snipers(), squad())
    game.instruct("stance", BLUE, unit="1", topic="picks", order=order)
    game.fire("1", "11", volley(*AIMED, hits=1), stands("3D10"))
    assert wounds(game, "11").index("down") == victim


@pytest.mark.rule("team.sniper", "fire.suppress")
def test_snipers_suppress_at_no_cost_like_any_weapon_team():
    game = versus(snipers())
    game.fire("1", "11", "D8: 4 1 1 1 1", "D8: 8 1 1 1 1", stands("4D10"))
    assert "Morale for suppression" in told(game)


@pytest.mark.rule("team.sniper")
def test_snipers_start_hidden_and_are_in_cover_even_in_the_open():
    game = Skirmish([snipers()], [foe()], scrub=False)
    assert game.known_to(RED) == ["11"]
    assert attacks(game, "11", "1") == ["5D8 v 3D8"]


@pytest.mark.rule("team.sniper")
@pytest.mark.parametrize(("inches", "hides"), [(17, True), (8, False)])
def test_snipers_who_keep_still_hide_again_unless_in_the_enemys_optimum_range(inches, hides):
    game = versus(snipers(inches))
    game.fire("1", "11", *["D8: 8"] * (inches <= 16), volley(*AIMED))
    assert "1" in game.known_to(RED)

    game.next_turn()
    assert ("1" not in game.known_to(RED)) is hides


@pytest.mark.rule("team.sniper")
def test_snipers_who_have_moved_stay_in_view():
    game = versus(snipers())
    game.unopposed("1", "fire-move", volley(*AIMED), target="11", to="east 2")
    game.next_turn()
    assert "1" in game.known_to(RED)


@pytest.mark.rule("team.sniper")
def test_a_heavy_sniper_rifle_intimidates_and_can_pierce_armour():
    heavy = snipers(figures=[gunner("heavy sniper rifle")])
    game = versus(heavy)
    game.fire("1", "11", stands("4D10"), volley("7D8", "5D8"))
    assert "Morale for heavy sniper rifle fire" in told(game)

    carrier = {"at": (10, 14), "vehicle": "Ox Carrier", "tech": 1, "facing": "south"}
    assert attacks(versus(heavy, carrier)) == ["3D8 v 3D8"]


@pytest.mark.rule("attr.dmr")
def test_a_marksman_picks_one_victim_only_within_optimum_range():
    game = versus(having("marksman", at=off(8)), squad())
    game.fire("1", "11", volley("5D8", "5D8", hits=2), "D6: 1", stands("2D10"))
    assert wounds(game, "11") == ["down", "none", "none", "down"]

    game = versus(having("marksman", at=off(9)), squad())
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, stands("3D10"))
    assert wounds(game, "11") == ["down", "none", "none", "none"]


def handler(at, **more):
    return team(*at, {}, DOG, size=2, **more)


@pytest.mark.rule("team.animal")
@pytest.mark.parametrize(("inches", "found"), [(8, True), (8.5, False)])
def test_an_animal_finds_anyone_hidden_within_eight_inches_even_out_of_sight(inches, found):
    lurker = foe("chameleon-suits", ambush="hold")
    game = versus(handler(off(inches), quality=6), lurker, line("high-wall", 0, 40, 18))
    assert ("11" in game.known_to(BLUE)) is found


@pytest.mark.rule("team.animal")
def test_an_animal_finds_an_ambush_on_the_way_with_no_roll():
    game = versus(handler(off(12)), foe(hidden=True, ambush="hold"))
    game.order("1", "move", to="north 5")
    assert "by its scent" in told(game, BLUE)


@pytest.mark.rule("team.animal")
@pytest.mark.parametrize(("inches", "slips"), [(8, False), (9, True)])
def test_no_one_moves_out_of_contact_within_eight_inches_of_an_animal(inches, slips):
    wall = line("high-wall", 0, 48, 18)
    game = uprising([handler(off(inches))], [led(10, 14)], wall, traits=["out-of-contact"])
    game.end_phase()
    assert ("slip" in game.choices("action", unit="11")) is slips


@pytest.mark.rule("team.animal")
def test_an_animal_fights_only_in_a_melee_where_it_adds_a_die():
    assert dice(handler(off(16))) == "1D8 v 2D8"

    game = hand_to_hand(handler(off(8)), foe(size=2), volley("3D8", "2D8", hits=2), "D6: 2 2")
    assert game.battle.find("11") is None


@pytest.mark.rule("team.animal")
def test_a_hit_on_the_animal_calls_for_a_morale_check_and_one_on_its_handler_removes_it():
    game = duel(red=[handler((10, 14))])
    game.fire("1", "11", volley("4D8", "3D8", hits=1), "D6: 6", stands("1D10"))
    assert wounds(game, "11") == ["none", "down"]

    game = duel(red=[handler((10, 14))])
    game.fire("1", "11", volley("4D8", "3D8", hits=1), "D6: 1", stands("1D10"))
    assert wounds(game, "11") == ["down"]


@pytest.mark.rule("team.sniper")
@pytest.mark.parametrize(("order", "hidden"), [("yes", True), ("no", False)])
def test_snipers_can_be_told_not_to_hide_again(order, hidden):
    game = versus(having("snipers", size=2, at=off(30)))
    game.fire("1", "11", volley("5D8", "5D8"))
    game.instruct("stance", 0, topic="rehides", order=order)
    game.next_turn()
    assert game.unit("1").hidden == hidden
