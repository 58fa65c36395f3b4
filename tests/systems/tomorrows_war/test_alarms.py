"""The Morale Checks of a unit at which several weapons are fired at once."""

import pytest

from tests.systems.tomorrows_war.motors import CANNON, MG, battle, hull
from tests.systems.tomorrows_war.skirmish import fails, gunner, stands, team, volley

pytestmark = pytest.mark.rule("morale.trigger")


def test_two_weapons_call_for_one_check_before_their_dice_and_one_for_all_their_casualties():
    game = battle([hull(10, 30, CANNON, MG)], [team(10, 10)])
    cannon = (volley("4D8", "5D8", hits=1), "D8: 1")
    machine_gun = ("D8: 8 1 1", "D8: 5 5 5 1", "D6: 6")
    game.fire("1", "11", stands("4D10"), *cannon, *machine_gun, fails("2D10"))
    assert game.facts("morale", "result") == ["stands", "is Pinned"]


def test_the_check_before_the_dice_is_the_worst_that_any_of_the_weapons_calls_for():
    game = battle([hull(10, 30, "light rail gun", MG)], [team(10, 10)])
    game.fire("1", "11", fails("4D10"), volley("2D8", "2D6"), volley("3D8", "4D6"))
    assert game.facts("morale", "result") == ["is Pinned"]


def test_flame_and_rifles_call_for_one_check_afterwards_whose_failure_is_a_pull_back():
    game = battle([team(10, 17, gunner("flamethrower"))], [team(10, 10)])
    rifles = (volley("4D8", "5D8", hits=1), "D8: 1")
    game.fire("1", "11", stands("4D10"), volley("6D8", "4D8"), *rifles, fails("3D10"))
    assert game.facts("morale", "result") == ["stands", "must Pull Back"]


def test_a_crew_of_low_confidence_checks_once_for_two_guns():
    nervous = hull(10, 10, unit={"confidence": "low"})
    game = battle([hull(10, 30, CANNON, "autocannon")], [nervous])
    game.fire("1", "11", stands("4D10"), volley("4D8", "3D8"), volley("1D8", "3D8"))
    assert game.facts("morale", "result") == ["stands"]
