import pytest

from tests.systems.tomorrows_war.skirmish import (
    Skirmish,
    area,
    line,
    team,
)


def can_fire(firer, target, *features, blue=(), red=()):
    game = Skirmish([firer, *blue], [target, *red], *features)
    return "fire" in game.choices("action", unit="1") and "11" in game.choices(
        "target", unit="1", action="fire"
    )


@pytest.mark.rule("los.sight")
def test_a_unit_sees_all_round_and_across_the_whole_table():
    game = Skirmish([team(3, 24)], [team(3, 2), team(3, 47), team(47, 24)])
    assert game.choices("target", unit="1", action="fire") == ["11", "12", "13"]


@pytest.mark.rule("los.sight", "ex.los-half")
def test_a_unit_with_its_centre_behind_a_tall_wall_neither_fires_nor_is_fired_at():
    wall = line("high-wall", 9.7, 20, 12)
    game = Skirmish([team(10, 30)], [team(10, 10)], wall)
    assert "no line of sight to 11 Kite" in game.refusal(unit="1", action="fire", target="11")

    game.order("1", "move", to="south 2")
    assert game.battle.phase == "end"
    assert "no line of sight to 1 Alpha" in game.refusal(unit="11", action="fire", target="1")


@pytest.mark.rule("los.sight")
def test_any_part_of_a_lone_figure_is_enough():
    wall = line("high-wall", 9.7, 20, 12)
    assert can_fire(team(10, 30), team(10, 10, size=1), wall)
    assert can_fire(team(10, 10, size=1), team(10, 30), wall)


@pytest.mark.rule("los.sight", "terrain.building")
@pytest.mark.parametrize(("y", "seen"), [(17, True), (10, False)])
def test_sight_enters_a_building_but_does_not_cross_it(y, seen):
    house = area("building", 7, 15, 13, 22)
    assert can_fire(team(10, 30), team(10, y), house) is seen
    assert can_fire(team(10, y), team(10, 30), house) is seen


@pytest.mark.rule("los.sight")
def test_a_hill_blocks_sight_and_a_unit_on_it_sees_over_a_building():
    hill, house = area("hill", 5, 27, 15, 33), area("building", 7, 15, 13, 20)
    assert not can_fire(team(10, 40), team(10, 23), hill)
    assert can_fire(team(10, 30), team(10, 10), hill, house)


@pytest.mark.rule("los.fire")
@pytest.mark.parametrize(
    ("friend", "clear"),
    [((10, 20), False), ((11.9, 20), False), ((12.1, 20), True), ((10, 33), True)],
)
def test_a_friend_within_two_inches_of_the_line_blocks_it(friend, clear):
    assert can_fire(team(10, 30), team(10, 10), blue=[team(*friend)]) is clear


@pytest.mark.rule("los.fire")
@pytest.mark.parametrize(("x", "clear"), [(10.5, False), (11.5, True)])
def test_no_one_fires_directly_through_an_enemy(x, clear):
    assert can_fire(team(10, 30), team(10, 10), red=[team(x, 20)]) is clear


@pytest.mark.rule("los.fire", "ex.lof")
@pytest.mark.parametrize(("storeys", "clear"), [(2, True), (1, False)])
def test_fire_passes_over_a_friend_only_to_a_target_on_another_level(storeys, clear):
    house = area("building", 7, 7, 13, 12, height=storeys)
    assert can_fire(team(10, 30), team(10, 10), house, blue=[team(10, 26)]) is clear


@pytest.mark.rule("los.fire")
def test_a_unit_cannot_react_with_fire_through_a_friend():
    game = Skirmish([team(10, 30)], [team(10, 10), team(10, 20)])
    game.order("1", "move", to="south 2")
    assert game.choices("reaction", unit="11") == ["move"]
