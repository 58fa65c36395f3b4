"""Night, deadly air and strange gravity."""

import pytest

from tests.systems.tomorrows_war.fortune import opens_with, told
from tests.systems.tomorrows_war.skirmish import FAILS, LAST_MAN, PASSES, stands, volley
from tests.systems.tomorrows_war.specialists import attacks, dice, foe, having, off, versus, wounds


@pytest.mark.rule("env.night", "ex.night")
@pytest.mark.parametrize(("inches", "firepower"), [(3, "6D6"), (3.5, "5D6"), (16, "5D6")])
def test_with_no_night_vision_a_unit_loses_a_die_and_half_its_optimum_range(inches, firepower):
    militia = having("no-night-vision", at=off(inches), size=6, quality=6)
    game = versus(militia, night=True)
    game.fire("1", "11", volley(firepower, "5D8"))
    assert "-1 No Night Vision" in told(game)


@pytest.mark.rule("env.night")
def test_everyone_else_sees_at_night_and_the_want_of_night_vision_is_nothing_by_day():
    assert dice(having(at=off(8)), night=True) == "5D8 v 5D8"
    assert dice(having("no-night-vision", at=off(8))) == "5D8 v 5D8"


@pytest.mark.rule("env.night", "attr.sensors")
def test_advanced_sensors_see_at_night():
    assert dice(having("no-night-vision", "advanced-sensors", at=off(8)), night=True) == "5D8 v 5D8"


@pytest.mark.rule("attr.sensors")
@pytest.mark.parametrize("weather", ["ground-mist", "gale-warning"])
def test_advanced_sensors_see_through_weather(weather):
    for gear, firepower in (([], "4D8"), (["advanced-sensors"], "5D8")):
        game = opens_with(weather, blue=[having(*gear, at=off(8))])
        assert attacks(game) == [f"{firepower} v 5D8"]


def holed(*traits, defence="5D8"):
    """Return a game in deadly air in which the last man of unit 11 is down."""
    game = versus(red=foe(*traits), bad_air=True)
    game.fire("1", "11", volley("4D8", defence, hits=1), LAST_MAN, stands("3D10"))
    return game


@pytest.mark.rule("env.vacuum")
def test_in_deadly_air_a_casualty_dies_unless_he_passes_a_check_before_first_aid():
    game = holed()
    game.next_turn(FAILS, PASSES)
    assert game.fates == ["dead"]

    game = holed()
    game.next_turn(PASSES, "D6: 6")
    assert wounds(game, "11") == ["none"] * 4
    assert "his suit holds, 4 (D8)" in told(game)


@pytest.mark.rule("env.vacuum")
@pytest.mark.parametrize(
    ("trait", "defence"), [("early-powered-armour", "8D8"), ("acclimatized", "5D8")]
)
def test_powered_armour_and_natives_need_no_check_for_the_air(trait, defence):
    game = holed(trait, defence=defence)
    game.next_turn("D6: 6")
    assert wounds(game, "11") == ["none"] * 4


@pytest.mark.rule("env.gravity")
@pytest.mark.parametrize(
    ("inches", "rolls", "gets"), [(12, [PASSES], 12), (12, [FAILS], 6), (6, [], 6)]
)
def test_in_strange_gravity_a_rapid_move_takes_a_check_or_is_tactical(inches, rolls, gets):
    game = versus(odd_gravity=True)
    game.unopposed("1", "move", *rolls, to=f"east {inches}")
    assert (game.at("1"), game.unit("1").turn.rapid) == ((10 + gets, 30), gets > 6)


@pytest.mark.rule("env.gravity")
@pytest.mark.parametrize(
    "unit",
    [having("powered-armour"), having("acclimatized"), {"at": (10, 30), "vehicle": "Ox Carrier"}],
)
def test_powered_armour_natives_and_vehicles_ignore_the_gravity(unit):
    game = versus(unit, odd_gravity=True)
    game.unopposed("1", "move", to="east 12")
    assert game.at("1") == (22, 30)
