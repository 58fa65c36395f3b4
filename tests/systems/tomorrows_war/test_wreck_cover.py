"""Cover that the battle itself makes."""

import pytest

from campaign.systems.tomorrows_war.rules import cover
from campaign.systems.tomorrows_war.vehicles import Wreck
from tests.systems.tomorrows_war.motors import battle, dice, hull
from tests.systems.tomorrows_war.skirmish import FIRST_MAN, area, fails, team, volley


def littered(x, y, size="light", **rules):
    """Return a game with 1 at (10, 30), 11 at (10, 10) and a wreck."""
    game = battle([team(10, 30), hull(44, 44, size=size)], [team(10, 10)], **rules)
    wreck = Wreck(id="9", name="Mule", side=0, hull=game.unit("2").hull, position=(x, y))
    game.battle.wrecks.append(wreck)
    return game


@pytest.mark.rule("def.cover", "def.exposed")
@pytest.mark.parametrize(
    ("at", "size", "grade", "exposed"),
    [
        ((10, 13), "light", 1, False),
        ((10, 20), "light", 1, True),
        ((10, 27), "light", 0, True),
        ((13, 10), "light", 0, False),
        ((10, 13), "gun", 0, True),
    ],
)
def test_a_wrecked_vehicle_is_solid_cover_for_all_but_the_firer_who_is_behind_it(
    at, size, grade, exposed
):
    game = littered(*at, size, scrub=False)
    shelter = cover.shelter(game.battle.ground, game.unit("1"), game.unit("11"))

    assert (shelter.grade, shelter.exposed) == (grade, exposed)


@pytest.mark.rule("def.cover")
def test_an_armoured_vehicle_in_between_does_not_lessen_better_cover():
    bunker = area("building", 8, 8, 12, 12, cover=3)
    game = battle([team(10, 30)], [team(10, 10), hull(10, 15)], bunker)

    assert dice(game) == [f"4D8 v {4 + 1 + 3}D8"]  # Four figures, In Cover, Fortified.


@pytest.mark.rule("def.cover")
def test_a_unit_is_offered_the_far_side_of_a_wreck():
    game = littered(10, 25)
    game.unopposed("1", "move", to="Behind the wrecked Mule")
    game.end_phase()

    game.fire("11", "1", volley("4D8", "5D8"))

    assert "+1 Solid Cover" in game.heard_by(None)


@pytest.mark.rule("morale.pinned")
def test_a_pinned_unit_makes_for_a_wreck():
    game = littered(13, 11)
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, fails("3D10"))

    assert cover.shelter(game.battle.ground, game.unit("1"), game.unit("11")).grade == 1
