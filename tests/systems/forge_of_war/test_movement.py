"""Moving, and what terrain does to it."""

import pytest

from tests.systems.forge_of_war.field import Field, d10, misses, squad, vehicle
from tests.trial import area, line

FAR = [squad(5, 5)]
WOOD = area("woods", 0, 30, 50, 39)


def farthest(field, action="move-fire", **draft):
    """Return the most whole inches that unit 1 is offered to the north."""
    return max(map(float, field.choices("distance", unit="1", action=action, to="north", **draft)))


@pytest.mark.rule("move", "vehicles")
@pytest.mark.parametrize(
    ("unit", "inches"),
    [
        (squad(20, 50), 6),
        (squad(20, 50, markers=3), 6),
        (squad(20, 50, type="cavalry"), 12),
        (squad(20, 50, type="monstrous"), 6),
        (vehicle(20, 50, type="armour"), 8),
        (vehicle(20, 50), 12),
    ],
)
def test_two_moves_go_by_the_type(unit, inches):
    assert farthest(Field([unit], FAR), "move") == 2 * inches


@pytest.mark.rule("move")
def test_a_unit_keeps_two_inches_from_the_enemy():
    field = Field([squad(20, 40)], [squad(20, 30)])

    assert "too near" in field.refusal(unit="1", action="move", to="north 6.5")
    field.order("1", "move", to="north 6")
    assert field.at("1") == (20, 34)


@pytest.mark.rule("difficult")
def test_a_careful_move_that_touches_difficult_ground_is_halved():
    assert farthest(Field([squad(20, 40)], FAR, WOOD)) == 3
    assert farthest(Field([squad(20, 40)], FAR, WOOD), "move") == 6
    assert farthest(Field([squad(20, 45)], FAR, WOOD), "move") == 9


@pytest.mark.rule("difficult")
@pytest.mark.parametrize(("far", "hits"), [(6, 1), (12, 2)])
def test_pushing_through_costs_a_hit_for_each_move(far, hits):
    field = Field([squad(20, 40, 5)], FAR, WOOD)

    field.order("1", "move", mode="push", to=f"north {far}")
    assert field.choices("markers") == [str(n) for n in range(hits, -1, -1)]
    field.default("hits")

    assert (field.at("1"), field.state("1")) == ((20, 40 - far), (5, hits))


@pytest.mark.rule("difficult")
def test_a_road_is_full_speed():
    road = {"name": "Lane", "kind": "road", "line": [(20, 50), (20, 20)]}

    assert farthest(Field([squad(20, 40)], FAR, WOOD, road)) == 6


@pytest.mark.rule("obstacles")
@pytest.mark.parametrize("kind", ["wall", "fence", "foliage"])
def test_an_obstacle_costs_two_inches_or_a_marker(kind):
    field = Field([squad(20, 40, 5)], FAR, line(kind, 0, 50, 38))

    assert (farthest(field), farthest(field, "move")) == (4, 10)
    field.order("1", "move", mode="push", to="north 6")
    assert (field.asking, field.state("1")) == ("activate", (5, 1))


@pytest.mark.rule("obstacles")
def test_a_unit_at_its_cap_cannot_force_an_obstacle():
    field = Field([squad(20, 40, 5, markers=3)], FAR, line("wall", 0, 50, 38))

    assert farthest(field, mode="push") == 4


@pytest.mark.rule("obstacles")
def test_an_obstacle_is_paid_for_once_over_two_activations():
    assert farthest(Field([squad(20, 38)], FAR, line("foliage", 0, 50, 38))) == 6


@pytest.mark.rule("impassable")
def test_a_river_is_crossed_only_by_its_bridge():
    river = line("river", 0, 60, 37)
    bridge = {"name": "Bridge", "kind": "bridge", "line": [(20, 39), (20, 35)]}

    assert farthest(Field([squad(20, 40)], FAR, river)) == 2
    assert farthest(Field([squad(20, 40)], FAR, river, bridge)) == 6


@pytest.mark.rule("impassable", "dismount")
def test_cavalry_must_dismount_to_enter_a_building():
    field = Field([squad(20, 40, 4, type="cavalry")], FAR, area("building", 10, 30, 30, 39))

    assert "no room" in field.refusal(unit="1", action="move", to="north 3")
    assert "no room" in field.refusal(unit="1", action="move", to="north 1")
    field.order("1", "dismount", then="move", to="north 3")
    assert field.at("1") == (20, 37)
    field.next_turn()
    assert "mount" not in field.choices("action", unit="1")


@pytest.mark.rule("impassable")
def test_armour_takes_a_marker_for_each_move_through_a_building():
    field = Field([vehicle(20, 42, type="armour")], FAR, area("building", 0, 28, 50, 39))

    field.order("1", "move", mode="push", to="north 16")

    assert (field.at("1"), field.unit("1").markers) == ((20, 26), 2)


@pytest.mark.rule("dismount")
def test_one_dismounted_rider_in_four_holds_the_mounts():
    riders = squad(20, 40, 9, type="cavalry", on_foot={"sv": 5})
    field = Field([riders], [squad(20, 30, av=0)])

    assert field.fire(7, action="dismount", then="fire") == [(7, 5)]
    field.next_turn()
    assert farthest(field) == 6
    assert field.fire(9, action="mount", then="fire") == [(9, 7)]


@pytest.mark.rule("cohesion")
def test_losses_never_break_a_token_and_a_horde_stands_closer():
    field = Field([squad(20, 40, 20), squad(30, 40, 20, troops="rioters")], FAR)
    field.wound("1", 8)

    field.order("1", "move", to="north 6")

    assert field.state("1") == (12, 0)
    assert field.unit("2").radius < field.unit("1").radius


@pytest.mark.rule("jump")
def test_a_jump_clears_terrain_once_and_a_walk_may_follow():
    field = Field([squad(20, 41, jump=True)], FAR, WOOD)

    assert "jump" not in field.choices("then", unit="1", action="jump", to="north 12")
    field.order("1", "jump", to="north 12", then="move", **{"then.to": "north 6"})

    assert (field.at("1"), field.state("1")) == ((20, 23), (1, 0))


@pytest.mark.rule("jump")
def test_landing_in_difficult_ground_is_a_hit_and_a_jump_is_no_charge():
    field = Field([squad(20, 41, 2, jump=True)], [squad(30, 41)], WOOD)

    assert "too near" in field.refusal(unit="1", action="jump", to="east 8")
    field.order("1", "jump", to="north 8")
    field.answer("hits", markers="0")

    assert field.state("1") == (1, 0)


@pytest.mark.rule("jump")
def test_a_hover_vehicle_jumps_a_river():
    field = Field([vehicle(20, 41, jump=True), vehicle(30, 41)], FAR, line("river", 0, 60, 37))

    assert "jump" not in field.choices("action", unit="2")
    field.order("1", "jump", to="north 12")
    assert field.at("1") == (20, 29)


@pytest.mark.rule("jump", "elevation")
def test_a_jump_from_upstairs_takes_no_stairs():
    field = Field([squad(20, 40, jump=True)], FAR, area("building", 18, 38, 22, 42, height=2))
    field.order("1", "climb")
    field.next_turn()

    field.order("1", "jump", to="north 4")

    assert (field.unit("1").moved, field.unit("1").floor) == (4, 0)


@pytest.mark.rule("elevation")
def test_each_floor_takes_three_inches():
    tower = area("building", 10, 30, 30, 45, height=4)
    field = Field([squad(20, 40)], FAR, tower)

    assert field.choices("floor", unit="1", action="climb") == ["2", "1"]
    assert field.choices("floor", unit="1", action="move", to="north 3") == ["0", "1", "2"]
    field.order("1", "climb", floor="1")
    field.next_turn()
    assert farthest(field, mode="push") == 3


@pytest.mark.rule("elevation")
@pytest.mark.parametrize(("friend", "clear"), [(35, True), (34, False)])
def test_from_upstairs_fire_passes_over_friends_three_inches_short(friend, clear):
    tower = area("building", 18, 38, 22, 42, height=2)
    field = Field([squad(20, 40), squad(20, friend)], [squad(20, 30)], tower)

    assert "fire" not in field.choices("action", unit="1")
    assert ("fire" in field.choices("then", unit="1", action="climb")) == clear
    if clear:
        field.order("1", "climb", misses(1), then="fire")
        assert field.attacks == [(1, 7 - 1 - 1)]


def test_a_unit_leaves_by_an_exit():
    goal = {"kind": "exit", "edge": "north", "points": 1, "side": "Blue"}
    field = Field([squad(20, 10, 3)], FAR, objectives=[goal])

    field.answer("activate", d10(1), unit="1", action="leave")

    assert (field.unit("1").fate, field.scores) == ("left", (3, 0))


@pytest.mark.rule("impassable")
def test_armour_goes_round_a_building_unless_it_pushes_through():
    field = Field([vehicle(20, 42, type="armour")], FAR, area("building", 18, 34, 22, 38))

    field.order("1", "move", to="north 12")

    assert (field.at("1"), field.unit("1").markers) == ((20, 30), 0)


@pytest.mark.rule("difficult", "vehicle-damage")
@pytest.mark.parametrize(("action", "draft"), [("move", {"mode": "push"}), ("jump", {})])
def test_the_ground_does_light_damage_to_a_vehicle_which_past_its_cap_is_moderate(action, draft):
    field = Field([vehicle(20, 41, jump=True, markers=3, wounds=1)], FAR, WOOD)

    field.order("1", action, to="north 8", **draft)

    assert field.choices("lose") == ["wound", "mobility"]


@pytest.mark.rule("obstacles")
def test_a_hedge_is_paid_for_once_by_a_unit_that_turns_in_it():
    field = Field([squad(20.5, 40.5, 5)], FAR, line("foliage", 0, 50, 38.5))

    field.order("1", "move", mode="push", to="U39 > V37")

    assert field.state("1") == (5, 1)
