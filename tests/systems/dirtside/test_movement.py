"""Going, formations, and getting in and out of carriers."""

import pytest

from tests.systems.dirtside.field import Field, carriers, foot, ground, hulk, tanks
from tests.trial import area

rule = pytest.mark.rule
FAR = [hulk(60.5, 10.5)]
ROAD = {"name": "Road", "kind": "road", "line": [(10.5, 70), (10.5, 0)], "width": 2}


def mover(mobility, y=68.5, **design):
    if mobility in ("line", "militia", "powered", "cavalry"):
        return foot(10.5, y, troops=mobility)
    return tanks(10.5, y, mobility=mobility, **design)


@rule("movement")
@pytest.mark.parametrize(
    ("mobility", "far"),
    [
        ("line", 2),
        ("cavalry", 4),
        ("powered", 6),
        ("low wheeled", 5),
        ("high wheeled", 10),
        ("slow tracked", 8),
        ("fast tracked", 12),
        ("slow GEV", 12),
        ("fast GEV", 15),
        ("grav", 15),
    ],
)
def test_how_far_each_gets_over_open_ground_when_it_means_to_fire(mobility, far):
    assert Field([mover(mobility)], FAR).goes(action="move-fire") == far


@rule("movement", "travel-mode")
def test_the_books_tank_goes_along_a_road_and_over_open_ground_into_the_rough():
    road = ROAD | {"line": [(10.5, 70), (10.5, 64.5)]}
    field = Field([mover("slow tracked")], FAR, road, ground("rough", 0, 0, 70, 62.5))

    assert field.goes() == 4 + 2 + 2


@rule("terrain", "movement")
@pytest.mark.parametrize(
    ("mobility", "terrain", "far"),
    [
        ("fast GEV", "water", 30),
        ("slow tracked", "rough", 4),
        ("low wheeled", "cultivated", 3),
        ("high wheeled", "swamp", 3),
        ("high wheeled", "scrub", 5),
        ("fast tracked", "light-woods", 4),
        ("fast tracked", "hills", 6),
        ("slow GEV", "urban", 4),
        ("slow GEV", "swamp", 12),
        ("grav", "mountains", 5),
        ("powered", "water", 3),
        ("powered", "rough", 6),
        ("cavalry", "dense-woods", 2),
        ("line", "stream", 1),
    ],
)
def test_going_by_mobility_type(mobility, terrain, far):
    field = Field([mover(mobility)], FAR, ground(terrain, 0, 0, 40, 70))

    assert field.goes() == far


@rule("terrain")
@pytest.mark.parametrize(
    ("mobility", "terrain"),
    [
        ("line", "water"),
        ("fast tracked", "swamp"),
        ("low wheeled", "stream"),
        ("fast GEV", "mountains"),
    ],
)
def test_impassable_ground_cannot_be_entered(mobility, terrain):
    field = Field([mover(mobility)], FAR, ground(terrain, 0, 66, 60, 67.8))

    assert "no room" in field.barred("1", "move", to="north 1.5")


@rule("terrain")
def test_fords_bridges_and_amphibious_vehicles_get_across():
    stream, lake = ground("stream", 0, 66, 60, 68), ground("water", 0, 60, 60, 68)
    ford, bridge = area("ford", 9, 66, 12, 68), area("bridge", 9, 59.5, 12, 68.5)

    assert Field([mover("low wheeled")], FAR, stream, ford).goes(to="K65") == 4
    assert Field([mover("fast tracked")], FAR, lake, bridge).goes(to="K57") == 12
    assert Field([mover("fast tracked", amphibious=True)], FAR, lake).goes() == 0.5 + 5.75


@rule("terrain", "woods")
def test_a_hovercraft_can_enter_only_the_edge_of_a_wood():
    field = Field([mover("fast GEV")], FAR, area("woods", 0, 50, 40, 60))

    assert "no room" in field.barred("1", "move", to="K59")
    field.order("1", "move", to="Woods")
    assert 59 < field.unit("1").at[1] < 60


@rule("travel-mode")
def test_a_road_doubles_a_move_only_for_those_who_do_not_fire_and_are_not_under_fire():
    field = Field([mover("fast tracked")], FAR, ROAD)

    assert (field.goes(), field.goes(action="move-fire")) == (24, 12)
    field.mark("1", "under-fire")
    assert field.goes() == 12


@rule("urban-roads")
@pytest.mark.parametrize(("road", "far"), [(ROAD, 6), (ROAD | {"terrain": "highway"}, 24)])
def test_only_a_highway_is_a_road_in_a_town(road, far):
    assert Field([mover("fast tracked")], FAR, ground("urban", 0, 0, 40, 70), road).goes() == far


@rule("walkers")
@pytest.mark.parametrize(
    ("mobility", "terrain", "action", "far"),
    [
        ("combat walker", "rough", "move-fire", 12),
        ("combat walker", "rough", "move", 24),
        ("combat walker", "swamp", "move", 6),
        ("combat walker", "urban", "move", 4),
        ("combat walker", "water", "move", 6),
        ("transport walker", "hills", "move", 8),
        ("infantry walker", "light-woods", "move", 6),
    ],
)
def test_a_walkers_going(mobility, terrain, action, far):
    assert Field([mover(mobility)], FAR, ground(terrain, 0, 0, 40, 70)).goes(action=action) == far


@rule("walkers")
def test_a_walker_cannot_fire_while_it_wades():
    field = Field([mover("combat walker")], [hulk(10.5, 50.5)], ground("water", 0, 60, 40, 66))

    field.order("1", "move-fire", to="north 4")

    assert (field.at("1"), field.shots) == ((10.5, 64.5), [])


@rule("boats")
@pytest.mark.parametrize(
    ("design", "far"),
    [
        ({"mobility": "gunboat"}, 12),
        ({"mobility": "landing craft"}, 8),
        ({"mobility": "assault boat"}, 15),
        ({"mobility": "gunboat", "hydrofoil": True}, 24),
    ],
)
def test_a_boat_keeps_to_the_water(design, far):
    field = Field([tanks(10.5, 68.5, **design)], FAR, ground("water", 5, 0, 14, 70))

    assert field.goes() == far
    assert "no room" in field.barred("1", "move", to="east 5")


@rule("boats", "transport")
def test_a_boat_lands_troops_only_near_the_bank():
    boats = [carriers(x, 60.5, mobility="landing craft") for x in (19.5, 10.5)]
    field = Field(boats, FAR, ground("water", 0, 0, 20, 70))

    field.order("1", "unload", when="here")

    assert field.element("1b").at[0] > 20
    assert "cannot put troops down" in field.barred("2", "unload", when="here")


@rule("evasion")
def test_an_evading_unit_has_a_d8_and_no_fire_until_its_next_activation():
    field = Field([tanks(10.5, 60.5, 2, mobility="fast GEV")], [tanks(10.5, 28.5)], watchful=True)
    field.mark("11", "activated")
    field.order("1", "move", to="north 12", evade="yes")
    field.next_turn()

    field.order("11", "move-fire", "D8: 1 1 1", to="east 1")

    assert "(evading)" in field.log
    field.fire("D8: 1 1 1 1")
    assert field.status("1") == []


@rule("evasion")
@pytest.mark.parametrize(
    ("mobility", "to", "features"),
    [
        ("fast GEV", "north 11", []),
        ("slow GEV", "north 12", []),
        ("grav", "north 12", [ground("hills", 0, 60, 70, 61)]),
    ],
)
def test_evading_takes_a_fast_vehicle_a_long_move_and_good_going(mobility, to, features):
    field = Field([mover(mobility)], FAR, *features)

    assert "no use for evade" in field.barred("1", "move", to=to, evade="yes")


@rule("activation", "integrity")
def test_one_order_moves_a_platoon_in_its_formation():
    field = Field([tanks(10.5, 60.5, 3)], FAR)

    field.order("1", "move", to="east 10")

    assert [field.spot(f"1{e}") for e in "abc"] == [(18.5, 60.5), (20.5, 60.5), (22.5, 60.5)]
    assert [token.hull.facing for token in field.view(None).scene().tokens[:3]] == [90] * 3


def test_a_platoon_can_change_formation_and_shares_the_edge_of_a_wood():
    wood = {"name": "Copse", "kind": "woods", "circles": [((10.5, 50), 4)]}
    column, hiding = (Field([tanks(10.5, 60.5, 3)], FAR, wood) for _ in range(2))

    column.order("1", "move", to="east 8", formation="column")
    hiding.order("1", "move", to="Copse")

    assert sorted(round(column.element(f"1{e}").at[0], 1) for e in "abc") == [14.5, 16.5, 18.5]
    posts = [hiding.battle.ground.post(hiding.element(f"1{e}").at) for e in "abc"]
    assert [(post.cover, post.within) for post in posts] == [(1, False)] * 3


@rule("integrity", "activation")
def test_a_token_left_over_3_inches_behind_disorganises_its_unit_until_it_closes_up():
    field = Field([tanks(10.5, 60.5, 3)], FAR)

    field.order("1", "move", to="north 10", formation="each", **{"1a.place": "stay"})
    assert field.status("1") == ["Disorganised"]
    field.next_turn()
    assert "each" not in field.choices("formation", unit="1", action="move", to="north 12")
    field.order("1", "move", to="north 12")

    assert field.status("1") == []
    assert field.element("1b").at[1] > 38.5 + 3


@rule("integrity")
def test_an_immobilised_vehicle_is_left_behind_without_disorder():
    field = Field([tanks(10.5, 60.5, 3)], FAR)
    field.mark("1", "immobile")

    field.order("1", "move", to="north 10")

    assert (field.spot("1a"), field.status("1")) == ((8.5, 60.5), [])
    assert field.element("1c").at[1] == pytest.approx(50.5)


@rule("transport")
def test_unloading_takes_half_the_move_of_the_carrier_and_of_the_troops():
    first, second = (Field([carriers(10.5, 60.5)], FAR) for _ in range(2))

    assert first.reach(action="unload", when="after") == 6
    assert second.reach(action="unload", when="before", who="troops") == 1
    first.order("1", "unload", when="after", to="north 6")
    assert (first.spot("1a"), len(first.unit("1").on_foot)) == ((10.5, 54.5), 2)


@rule("transport", "moving-fire")
def test_a_carrier_that_moves_and_unloads_has_used_over_half_its_move():
    field = Field([carriers(10.5, 60.5, weapons=["HKP/3"])], [hulk(10.5, 36.5)])

    field.order("1", "unload", "D6: 1", "D8: 1", when="after", to="north 1")

    assert "moving" in field.log


@rule("transport")
def test_troops_get_in_and_the_carrier_has_half_a_move_left():
    field = Field([carriers(10.5, 60.5, teams=["3 rifle"], unit={"mounted": False})], FAR)

    assert field.reach(action="load", when="before", who="vehicles") == 6
    field.order("1", "load", when="here")

    assert (len(field.unit("1").riders), len(field.unit("1").on_foot)) == (2, 1)


@rule("transport")
def test_a_carrier_may_come_half_its_move_to_fetch_its_troops():
    field = Field([carriers(10.5, 60.5, unit={"mounted": False})], FAR)
    field.order("1", "move", who="vehicles", to="north 7")
    field.next_turn()

    field.order("1", "load")

    assert len(field.unit("1").riders) == 2


@rule("transport", "vtol")
@pytest.mark.parametrize(
    ("draft", "out"),
    [({"when": "after", "to": "north 5"}, 1), ({"when": "here"}, 2), ({"when": "land"}, 3)],
)
def test_a_hovering_vtol_puts_down_one_team_in_each_half_move(draft, out):
    lifter = carriers(10.5, 60.5, teams=["3 rifle"], mobility="transport VTOL", seats=3)
    field = Field([lifter], FAR)

    field.order("1", "unload", **draft)

    assert len(field.unit("1").on_foot) == out


@rule("split-unit")
def test_troops_over_10_inches_from_their_carriers_are_a_unit_until_they_rejoin():
    keys = {"mounted": False, "quality": "veteran", "confidence": "steady", "leader": 2}
    field = Field([carriers(10.5, 60.5, unit=keys)], FAR)
    field.order("1", "move", who="vehicles", to="north 11")
    assert field.battle.find("81") is None
    field.next_turn()

    field.order("1", "move", to="north 1", who="vehicles")
    troops = field.unit("81")
    assert (troops.alive, troops.rating, field.status("81")) == (2, "Veteran 2", ["Steady"])

    field.next_turn()
    field.mark("81", "Shaken")
    field.order("1", "regroup")
    assert (field.unit("81").alive, field.status("81")) == (3, ["Shaken"])


@rule("regroup")
def test_the_books_two_remnants_become_one_unit():
    veterans = tanks(10.5, 60.5, 3, {"quality": "veteran", "confidence": "broken", "leader": 1})
    regulars = tanks(10.5, 68.5, 4, {"leadership": 3, "confidence": "steady", "leader": 1})
    field = Field([veterans, regulars], FAR, area("hill", 5, 58, 16, 62))
    assert "no unit to join" in field.barred("1", "regroup")
    field.mark("1", "wounded")
    field.mark("2", "wounded")

    field.order("1", "regroup")

    unit = field.unit("2")
    assert (unit.alive, unit.rating, unit.status[0]) == (5, "Regular 2", "Shaken")
    assert unit.activated
    assert "1" not in field.known_to(None)


@rule("regroup")
def test_a_unit_that_has_been_activated_cannot_be_joined():
    field = Field([tanks(x, 60.5, 2, {"leader": 1}) for x in (10.5, 16.5)], FAR)
    field.mark("1", "wounded")
    field.mark("2", "wounded", "activated")

    assert "no unit to join" in field.barred("1", "regroup")


@rule("mounted-fire")
def test_teams_in_an_armoured_carrier_can_only_keep_heads_down():
    blue = [carriers(10.5, 60.5), carriers(14.5, 60.5, armour=0)]
    field = Field(blue, [foot(12.5, 56.5)])

    field.fire()

    assert field.status("11") == ["Under Fire"]
    assert "no shot" in field.barred("2", "fire")


def remnants(*units):
    """Two units that have each lost an element."""
    field = Field(units, FAR)
    field.mark("1", "wounded")
    field.mark("2", "wounded")
    return field


@rule("regroup", "integrity")
def test_infantry_regroup_within_2_inches_and_then_share_a_token_and_a_leader():
    near, far = (
        remnants(foot(10.5, 60.5, "3 rifle", leader=1), foot(x, 60.5, "3 rifle", leader=1))
        for x in (16.5, 17.5)
    )
    assert "no unit to join" in far.barred("1", "regroup")

    near.order("1", "regroup")

    teams = near.unit("2").elements
    assert ({team.at for team in teams}, len(teams)) == ({(16.5, 60.5)}, 4)
    assert [team.id for team in teams if team.leader] == ["2a"]


@rule("transport", "split-unit")
def test_teams_that_get_out_join_those_of_their_unit_who_are_on_foot():
    field = Field([carriers(10.5, 60.5, teams=["3 rifle"])], FAR)
    troops = field.unit("1").troops.at

    field.order("1", "unload", when="after", who="vehicles", to="north 5")

    assert [team.at for team in field.unit("1").on_foot] == [troops] * 3


@rule("confidence-effects")
def test_a_routed_unit_that_cannot_move_surrenders():
    field = Field([tanks(10.5, 40.5, unit={"confidence": "routed"})], FAR)
    field.mark("1", "immobile")

    field.order("1", "withdraw")

    assert (field.unit("1").fate, "surrenders" in field.log) == ("fled", True)


@rule("terrain", "integrity")
@pytest.mark.parametrize("terrain", ["swamp", "mountains"])
def test_a_platoon_finds_its_way_round_ground_that_would_stop_or_slow_it(terrain):
    field = Field([tanks(10.5, 60.5, 3)], FAR, ground(terrain, 8, 54, 13, 58))

    field.order("1", "move", to="K52")

    assert (field.at("1"), field.status("1")) == ((10.5, 51.5), [])
    assert all(vehicle.at[1] < 58 for vehicle in field.unit("1").vehicles)


@rule("travel-mode")
def test_a_unit_takes_a_road_beside_it_to_a_place_that_it_could_not_reach_across_country():
    field = Field([tanks(12.5, 60.5)], FAR, ROAD)

    field.order("1", "move", to="M45")

    assert field.at("1") == (12.5, 44.5)


def test_a_platoon_that_turns_forms_line_across_its_new_way():
    field = Field([tanks(10.5, 60.5, 3)], FAR)

    field.order("1", "move", to="east 6", formation="line")

    assert sorted(v.at for v in field.unit("1").vehicles) == [(16.5, y) for y in (58.5, 60.5, 62.5)]


@rule("woods", "terrain")
def test_a_hovercraft_cannot_drive_through_a_wood_that_is_all_edge():
    hedge = area("woods", 0, 60, 70, 61.5)
    hover, tracked = (
        Field([mover(kind, 62.5)], FAR, hedge) for kind in ("fast GEV", "fast tracked")
    )

    tracked.order("1", "move", to="north 4")

    assert tracked.at("1") == (10.5, 58.5)
    assert "too slow or too long" in hover.barred("1", "move", to="north 4")


@rule("woods", "terrain")
def test_a_hovercraft_changes_its_place_in_a_woods_edge_by_driving_out_and_in_again():
    field = Field([mover("fast GEV", 59.5)], FAR, area("woods", 0, 50, 40, 60))

    [way] = (a.points for a in field.page(unit="1", action="move", to="east 6").arrows)

    assert [y > 60 for _, y in way] == [False, True, True, False]
    assert way[-1] == (16.5, 59.5)


@rule("split-unit")
def test_the_parts_of_a_unit_are_one_again_as_soon_as_they_are_within_10_inches():
    field = Field([carriers(10.5, 60.5, unit={"mounted": False, "leader": 2})], FAR)
    field.order("1", "move", who="vehicles", to="north 12")
    field.next_turn()

    field.order("81", "regroup")

    assert (field.battle.find("81"), field.unit("1").alive) == (None, 3)
