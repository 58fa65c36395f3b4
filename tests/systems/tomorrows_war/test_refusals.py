import pytest

from tests.systems.tomorrows_war.skirmish import (
    Skirmish,
    area,
    line,
    team,
)


@pytest.fixture
def game():
    blue = [team(10, 30), team(10, 20), team(30, 40)]
    red = [team(10, 10), team(30, 10), team(20, 24, hidden=True, ambush="hold"), team(44, 30)]
    features = (line("high-wall", 17, 26, 17), area("river", 0, 36, 14, 38))
    return Skirmish(blue, red, *features)


@pytest.mark.parametrize(
    ("draft", "why"),
    [
        ({"action": "move", "to": "east 13"}, 'is 13" away, and 1 Alpha can go 12"'),
        ({"action": "move", "to": "Atlantis"}, "No place here is called"),
        ({"action": "move", "to": "west 11"}, "off the table"),
        ({"action": "move", "to": "south 7"}, "No one can stand at"),
        ({"action": "move", "to": "south 9"}, "has no way to"),
        ({"action": "move", "to": "north 10"}, "2 Bravo is in the way"),
        ({"action": "fire", "target": "11"}, "2 Bravo is in the line of fire"),
        ({"action": "fire", "target": "12"}, "no line of sight to 12 Lynx"),
        ({"action": "fire", "target": "2"}, "is not a choice for target"),
        ({"action": "charge"}, "has no enemy in reach"),
        ({"action": "dance"}, "is not a choice for action"),
        ({"action": "move"}, "The order is not finished"),
    ],
)
def test_an_impossible_order_is_refused_with_its_cause_and_changes_nothing(game, draft, why):
    assert why in game.refusal(unit="1", **draft)


def test_a_unit_activates_once_a_turn(game):
    game.order("1", "hold")
    assert "1 Alpha has already activated in turn 1" in game.refusal(unit="1", action="hold")


def test_a_player_cannot_order_the_enemy(game):
    assert "is not a choice for unit" in game.refusal(unit="11", action="hold")


@pytest.mark.parametrize(("hidden", "unknown"), [("13", "19"), ("Mole", "Vole")])
def test_a_hidden_enemy_is_refused_just_as_a_unit_that_does_not_exist(game, hidden, unknown):
    refusals = [game.refusal(unit="1", action="fire", target=name) for name in (hidden, unknown)]
    assert refusals[0].replace(hidden, unknown) == refusals[1]


def test_a_hidden_enemy_never_makes_a_move_illegal(game):
    assert game.page(unit="1", action="move", to="U25").order is not None
