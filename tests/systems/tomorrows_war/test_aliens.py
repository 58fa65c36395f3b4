"""A swarm, built from the ordinary rules and a few attributes."""

import pytest

from tests.systems.tomorrows_war.fortune import told
from tests.systems.tomorrows_war.insurgents import uprising
from tests.systems.tomorrows_war.skirmish import FAILS, LAST_MAN, fails, stands, team, volley
from tests.systems.tomorrows_war.specialists import attacks, foe, having, off

BEAST = ["irregular", "no-firearms", "natural-weapons", "intimidating"]
RATINGS = {"quality": 10, "morale": 8, "confidence": "high"}
BROOD = foe(*BEAST, "hive-bound", armour="light", **RATINGS)
DUCKS = "D10: 1"


def queen(at=(30, 14)):
    traits = (*BEAST, "hive-mind", "monstrous", "harder-to-kill")
    return foe(*traits, at=at, size=1, armour="hard", **RATINGS)


@pytest.mark.rule("alien.design")
def test_a_swarm_never_has_the_initiative_and_has_nothing_to_fire():
    game = uprising([having()], [BROOD], initiative="Red")
    assert (game.battle.initiative, attacks(game, "11", "1")) == (0, [])


@pytest.mark.rule("alien.design", "attr.intimidating", "attr.claws")
def test_a_swarms_charge_can_suppress_its_prey_and_each_beast_has_two_dice():
    game = uprising([having(at=off(8))], [BROOD, queen()])
    game.end_phase()
    game.order("11", "charge", "D10: 4", fails("4D10"), "D6: 3", target="1")
    game.answer("receive-charge", volley("8D10", "4D6", 4), "D6: 2 2 2 2", reaction="stand")
    assert game.battle.find("1") is None


@pytest.mark.rule("alien.design")
def test_a_monster_counts_as_two_of_its_kind_in_a_melee():
    game = uprising([having(at=off(7)), team(40, 40)], [queen(at=(10, 14))])
    game.end_phase()
    game.order("11", "charge", "D10: 4", stands("4D10"), FAILS, target="1")
    game.answer("receive-charge", volley("4D10", "4D8", 4), "D6: 2 2 2 2", reaction="stand")
    assert game.battle.find("1") is None


@pytest.mark.rule("alien.design")
def test_while_the_hive_mind_lives_its_brood_is_led_and_has_morale_d12():
    game = uprising([having()], [BROOD, queen()])
    game.fire("1", "11", DUCKS, volley("4D8", "5D10", 1), LAST_MAN, stands("3D12"))
    game.end_phase()
    game.order("11", "hold")
    assert game.facts("rouse", "passed") == []


@pytest.mark.rule("alien.design")
def test_without_it_the_brood_is_leaderless_and_has_morale_d8():
    game = uprising([team(30, 30), having()], [BROOD, queen()])
    game.fire("1", "12", DUCKS, volley("4D8", "3D10", 1), "D8: 3")
    assert "11 Kite has lost its Hive Mind" in told(game)

    game.fire("2", "11", stands("4D8"), DUCKS, volley("4D8", "5D10"))
    game.order("11", "hold", "D10: 3")
    assert game.facts("rouse", "passed") == [False]
