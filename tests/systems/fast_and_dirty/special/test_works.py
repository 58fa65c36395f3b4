"""Fortifications, mines, demolitions and tasks."""

import pytest

from tests.systems.fast_and_dirty.field import (
    BLUE_STARTS,
    SYSTEM,
    Field,
    d6,
    killed,
    mistakes,
    saved,
    squad,
    team,
    vehicle,
)
from tests.trial import BLUE, RED, area, line

BUNKER = area("bunker", 28, 28, 32, 32)
DEPOT = area("building", 28, 28, 32, 32, name="Depot")
FAR = [squad(5, 5, weapon="none")]


def dug_in(fort, blue=None, **keys):
    return Field(
        blue or [squad(30, 40)], [squad(30, 30)], area("field", 28, 28, 32, 32, fort=fort), **keys
    )


@pytest.mark.rule("forts")
@pytest.mark.parametrize(
    ("fort", "bonus"),
    [
        ("foxholes", 1),
        ("sandbags", 2),
        ("trenches", 3),
        ("light bunker", 4),
        ("medium bunker", 4),
        ("heavy bunker", 4),
    ],
)
def test_a_fortification_is_hard_cover_and_adds_to_armour(fort, bonus):
    field = dug_in(fort)

    assert field.fire(d6(6, 1), saved(1)) == (8, 1)
    assert field.facts("damage", "armour") == [1 + bonus]


@pytest.mark.rule("forts")
@pytest.mark.parametrize(("die", "left"), [(5, 6), (6, 5)])
def test_a_six_for_damage_ignores_the_fortification(die, left):
    field = dug_in("light bunker")

    field.fire(d6(3, 1), d6(die, 6))

    assert field.fit("11") == left


@pytest.mark.rule("forts")
@pytest.mark.parametrize(("y", "armour"), [(31.5, 3), (28.5, 1)])
def test_sandbags_count_only_against_fire_that_crosses_them(y, armour):
    field = Field(
        [squad(30, 40)], [squad(30, 30)], line("sandbags", 25, 35, y), options={"forts": True}
    )

    field.fire(d6(3, 1), saved(1))

    assert field.facts("damage", "armour") == [armour]


@pytest.mark.rule("forts")
def test_quiet_troops_in_trenches_cannot_be_fired_at_from_over_twelve_inches():
    field = dug_in("trenches", [squad(30, 43), squad(42, 30)])
    assert (field.targets("1"), field.targets("2")) == ([], ["11"])

    field.effect("11", "2")

    assert field.targets("1") == ["11"]


@pytest.mark.rule("forts")
@pytest.mark.parametrize(("fort", "far"), [("foxholes", 6), ("trenches", 3), ("light bunker", 4)])
def test_leaving_trenches_costs_three_inches_and_a_bunker_is_left_by_one(fort, far):
    assert dug_in(fort).reach(unit="11") == far


@pytest.mark.rule("forts")
@pytest.mark.parametrize(
    ("fort", "dice", "successes"),
    [("trenches", (4, 1), 2), ("light bunker", (4, 1), 2), ("foxholes", (4, 4, 1), 2)],
)
def test_trenches_and_bunkers_pass_one_die_for_morale(fort, dice, successes):
    field = dug_in(fort)
    field.set("11", "shaken")

    field.order("11", "hold", d6(*dice))

    assert field.tests == [("morale", 4, successes)]


@pytest.mark.rule("forts")
@pytest.mark.parametrize(
    ("fort", "house", "die", "falls"),
    [
        ("light bunker", {}, 1, False),
        ("medium bunker", {}, 3, False),
        ("medium bunker", {}, 4, True),
        ("heavy bunker", {}, 5, False),
        ("heavy bunker", {"heavy_bunker_armour": 10}, 5, True),
    ],
)
def test_a_bunker_falls_to_any_hit_that_reaches_its_armour_value(fort, house, die, falls):
    field = dug_in(fort, [team(30, 45, "light rail gun")], house=house)

    field.order("1", "breach", d6(3), d6(die), *[d6(1, 1, 1, 1, 1, 1)] * falls)

    assert field.facts("bunker", "destroyed") == [falls]


@pytest.mark.rule("forts")
def test_those_in_a_destroyed_bunker_are_wounded_on_three_killed_on_five_and_pinned():
    field = Field(
        [team(30, 45, "light rail gun")],
        [squad(30, 30)],
        BUNKER,
        options={"forts": True, "wounded": True},
    )

    field.order("1", "breach", d6(3), d6(2), d6(1, 2, 3, 4, 5, 6))

    assert field.states("11") == (2, 2, 2)
    assert field.unit("11").marker == "pinned"
    assert field.battle.table.feature("Bunker").kind == "rubble"


@pytest.mark.rule("forts", "v-targeting")
def test_advanced_targeting_adds_two_against_a_bunker():
    field = dug_in(
        "medium bunker", [vehicle(30, 45, "light rail gun", traits=["Advanced Targeting"])]
    )

    field.order("1", "breach", d6(1), d6(1))

    assert field.facts("shot", "effect") == [3]


@pytest.mark.rule("forts")
def test_a_bunker_is_assaulted_as_a_vehicle_is():
    blue = [squad(30, 40, 2, anti_tank_grenades=True), squad(36, 36)]
    field = Field(blue, FAR, BUNKER, options={"forts": True})
    assert "storm" not in field.actions("2")

    field.order("1", "storm", d6(4), d6(3), d6(4))

    assert field.tests == [("nerve", 4, 1)]
    assert field.facts("bunker", "destroyed") == [False, True]


def mined(unit, real=1, dice=(BLUE_STARTS,), **keys):
    fields = [{"markers": [(30, 32), (40, 20), (50, 20)], "real": real, **keys}]
    return Field([unit], FAR, sides=(None, {"minefields": fields}), dice=dice)


@pytest.mark.rule("mines")
def test_a_five_gets_a_unit_through_a_minefield_and_tells_nothing():
    field = mined(squad(30, 40))

    field.order("1", "move", d6(5), to="north 6")

    assert field.at("1") == (30, 34)
    assert not any(mine.real for mine in field.battle.view(BLUE).mines)


@pytest.mark.rule("mines")
def test_a_move_that_stays_over_four_inches_off_or_goes_away_meets_nothing():
    near, inside = mined(squad(30, 40)), mined(squad(30, 35))

    near.order("1", "move", to="north 2.5")
    inside.order("1", "move", to="south 4")

    assert near.facts("mine", "result") == inside.facts("mine", "result") == []


@pytest.mark.rule("mines")
def test_a_dummy_is_removed():
    field = mined(squad(30, 40), real=2)

    field.order("1", "move", d6(4), to="north 6")

    assert [mine.label for mine in field.battle.mines] == ["#2", "#3"]
    assert field.at("1") == (30, 34)


@pytest.mark.rule("mines")
def test_a_real_minefield_makes_a_d3_of_hits_and_stays():
    field = mined(squad(30, 40))

    field.order("1", "move", d6(4), "D3: 2", killed(2), to="north 6")

    assert (field.fit("1"), field.facts("damage", "power")) == (4, [2])
    assert [mine.real for mine in field.battle.view(BLUE).mines] == [True, False, False]


@pytest.mark.rule("mines")
def test_an_anti_vehicle_mine_meets_the_bottom_armour_and_spares_troops():
    keys = {"kind": "anti-vehicle", "heavy": True}
    tank, troops = mined(vehicle(30, 40, bottom=8), **keys), mined(squad(30, 40), **keys)

    tank.order("1", "move", d6(1), "D3: 1", d6(2, 2), to="north 6")
    troops.order("1", "move", d6(1), to="north 6")

    assert (tank.facts("penetration", "power"), tank.facts("penetration", "armour")) == ([5], [8])
    assert troops.facts("mine", "result") == ["quiet"]


@pytest.mark.rule("mines")
def test_which_marker_is_real_is_rolled_in_secret_and_shown_only_to_its_side():
    fields = [mined(squad(30, 40), None, (f"D3: {real}", BLUE_STARTS)) for real in (1, 3)]

    assert [mine.real for mine in fields[1].battle.view(RED).mines] == [False, False, True]
    assert fields[0].battle.view(BLUE).model_dump() == fields[1].battle.view(BLUE).model_dump()
    assert fields[0].view(RED).scene().markers != fields[1].view(RED).scene().markers


def unlaid(**keys):
    return Field([squad(30, 40)], FAR, sides=(None, {"minefields": [keys]}), dice=())


@pytest.mark.rule("mines")
def test_a_player_lays_his_markers_anywhere_and_picks_the_kind_and_the_real_one_in_secret():
    fields = [unlaid(), unlaid()]
    spots = {"marker1": "AX20", "marker2": "J20", "marker3": "AD20"}

    fields[0].answer("lay-mines", BLUE_STARTS, **spots, real="1", kind="anti-vehicle")
    fields[1].answer("lay-mines", "D3: 1", BLUE_STARTS, **spots)

    assert [(m.at, m.kind) for field in fields for m in field.battle.mines if m.real] == [
        ((49.5, 19.5), "anti-vehicle"),
        ((9.5, 19.5), "anti-personnel"),
    ]
    assert fields[0].battle.view(BLUE).model_dump() == fields[1].battle.view(BLUE).model_dump()
    assert fields[0].heard_by(BLUE) == fields[1].heard_by(BLUE)


@pytest.mark.rule("mines")
def test_a_scenario_may_keep_them_to_a_zone_and_fix_their_kind():
    field = unlaid(zone=("A1", "AD10"), kind="anti-vehicle")
    assert "not between A1 and AD10" in field.refusal(marker1="J20")

    field.default("lay-mines", "D3: 1", BLUE_STARTS)

    assert [(m.at[1] < 10, m.kind) for m in field.battle.mines] == [(True, "anti-vehicle")] * 3


@pytest.mark.parametrize(("traits", "meets"), [([], False), (["Mine Clearing"], True)])
def test_the_computer_keeps_clear_of_a_marker_unless_it_can_clear_it(traits, meets):
    goal = {"kind": "hold", "name": "Flag", "at": (30, 10), "points": 5}
    sides = (None, {"minefields": [{"markers": [(30, 30), (5, 50), (50, 50)], "real": 1}]})
    field = Field([vehicle(30, 42, traits=traits)], FAR, sides=sides, objectives=[goal])
    view, step = field.battle.view(BLUE), field.referee.game.stack[-1].model_copy()
    view.unit("2").goes = 0

    page = field.page(**SYSTEM.advisers["activate"](step, view, BLUE))

    assert page.arrows
    assert any("minefield" in line for line in page.summary) == meets


@pytest.mark.rule("mines", "t-engineer")
def test_engineers_add_two_to_get_by():
    field = mined(squad(30, 40, traits=["Engineer"]))

    field.order("1", "move", d6(3), to="north 6")

    assert field.facts("mine", "result") == ["passed"]


@pytest.mark.rule("v-mine-clearing")
def test_a_mine_clearer_removes_a_real_minefield_with_no_roll():
    field = mined(vehicle(30, 40, traits=["Mine Clearing"]), kind="anti-vehicle")

    field.order("1", "move", to="north 10")

    assert [mine.label for mine in field.battle.mines] == ["#2", "#3"]


@pytest.mark.rule("t-engineer")
@pytest.mark.parametrize(("traits", "left"), [(["Engineer"], False), ([], True)])
def test_engineers_clear_the_wire_that_they_touch(traits, left):
    field = Field([squad(30, 40, traits=traits)], FAR, line("fence", 0, 50, 37, wire=True))

    field.order("1", "move", to="north 5")

    assert any(feature.name == "Fence" for feature in field.battle.table.features) == left


def sappers(size=6, red=FAR, **keys):
    unit = squad(30, 33.5, size, charges=1, **keys)
    return Field([unit], red, DEPOT, demolitions=[{"name": "Depot", "points": 5}])


def rig(field, *faces):
    field.order("1", "demolish", d6(*faces) if faces else "D6:", then="nothing")
    return [charge.state for charge in field.battle.charges]


def rigged_and_clear(**keys):
    field = sappers(**keys)
    rig(field, 4, 4)
    field.next_turn()
    assert "demolish" not in field.actions()
    field.order("1", "move", to="south 4")
    field.next_turn()
    return field


@pytest.mark.rule("demolition")
@pytest.mark.parametrize(
    ("dice", "states"), [((4, 4), ["rigged"]), ((4, 3), ["begun"]), ((3, 3), [])]
)
def test_rigging_takes_two_successes(dice, states):
    assert rig(sappers(), *dice) == states


@pytest.mark.rule("demolition")
@pytest.mark.parametrize(
    ("order", "states"),
    [({"action": "hold"}, ["rigged"]), ({"action": "move", "to": "east 1"}, [])],
)
def test_under_fire_it_rolls_one_die_and_must_stay_to_finish(order, states):
    field = sappers()
    field.set("1", "under-fire")
    assert rig(field, 6) == ["begun"]
    field.next_turn()

    field.order("1", **order)

    assert [charge.state for charge in field.battle.charges] == states


@pytest.mark.rule("demolition", "t-engineer")
def test_an_engineer_rolls_one_die_fewer_and_adds_a_success():
    assert rig(sappers(traits=["Engineer"]), 4) == ["rigged"]


@pytest.mark.rule("demolition", "actions")
def test_the_man_who_rigs_does_not_fire_with_the_rest():
    field = sappers(red=[squad(40, 40)])

    field.order("1", "demolish", d6(1, 1), d6(1, 1), target="11")

    assert field.facts("shot", "effect") == [2]


@pytest.mark.rule("demolition")
def test_two_successes_destroy_the_target_and_score():
    field = rigged_and_clear()

    rig(field, 4, 4, 1)

    assert field.battle.table.feature("Depot").kind == "rubble"
    assert field.scores == (5, 0)


@pytest.mark.rule("demolition")
@pytest.mark.parametrize(
    ("dice", "turn_end", "score"), [((4, 1, 1), [4], 5), ((4, 1, 1), [3], 0), ((1, 1, 1), [], 0)]
)
def test_a_badly_damaged_target_falls_on_a_four_as_a_turn_ends(dice, turn_end, score):
    field = rigged_and_clear()
    assert rig(field, *dice) == []

    field.answer("activate", unit="pass")
    field.answer("activate", d6(*turn_end), BLUE_STARTS, unit="pass")

    assert field.scores == (score, 0)


@pytest.mark.rule("demolition", "forts")
def test_a_target_that_is_shot_down_scores_and_cannot_be_demolished_again():
    targets, forts = [{"name": "Bunker", "points": 5}], {"forts": True}
    field = Field([team(30, 45, "light rail gun")], FAR, BUNKER, options=forts, demolitions=targets)

    field.order("1", "breach", d6(3), d6(2))

    assert (field.scores, field.battle.demolitions) == ((5, 0), ())


@pytest.mark.rule("demolition", "forts")
def test_those_who_live_through_a_demolished_bunker_are_pinned():
    blue, red = [squad(30, 33.5, 1, charges=1)], [squad(30, 30, 2)]
    field = Field(blue, red, BUNKER, options={"forts": True}, demolitions=[{"name": "Bunker"}])
    rig(field, 4, 4)
    field.next_turn()

    rig(field, 4, 4, 4, 1, 1)

    assert field.unit("11").marker == "pinned"


@pytest.mark.rule("demolition")
@pytest.mark.parametrize(("house", "can"), [({}, False), ({"rigging_reach": 2}, True)])
def test_a_scenario_sets_how_near_a_unit_rigs_from(house, can):
    field = Field(
        [squad(30, 35, charges=1)], FAR, DEPOT, demolitions=[{"name": "Depot"}], house=house
    )

    assert ("demolish" in field.actions()) == can


@pytest.mark.rule("demolition")
def test_a_last_man_can_set_off_his_charge_and_die():
    field = sappers(1)
    rig(field, 4, 4)
    field.next_turn()

    rig(field, 4, 4, 4)

    assert (field.unit("1").fate, field.scores) == ("destroyed", (5, 0))


def at_work(unit=None, red=FAR, **task):
    return Field(
        [squad(30, 40, **(unit or {}))], red, tasks=[{"name": "Hack", "at": (30, 39), **task}]
    )


@pytest.mark.rule("tasks")
def test_two_successes_do_a_task():
    field = at_work(points=3, disables=["Kite"])

    field.order("1", "task", d6(4, 4, 1), then="nothing")

    assert (field.scores, field.unit("11").fate, field.battle.tasks) == ((3, 0), "destroyed", ())


@pytest.mark.rule("tasks")
@pytest.mark.parametrize(
    ("backfire", "dice", "left", "again"),
    [
        ("kills-all", [4, 1, 1], 6, True),
        ("nothing", [1, 1, 1], 6, False),
        ("kills-one", [1, 1, 1], 5, False),
        ("kills-all", [1, 1, 1], 0, False),
        ("blast", [1, 1, 1, 1, 1, 6, 1], 5, False),
    ],
)
def test_one_success_may_be_tried_again_and_none_backfires(backfire, dice, left, again):
    field = at_work(backfire=backfire)

    field.order("1", "task", d6(*dice), then="nothing")

    assert (field.fit("1"), bool(field.battle.tasks)) == (left, again)


@pytest.mark.rule("tasks", "personality", "personality-tech")
@pytest.mark.parametrize(
    ("unit", "technical", "needs"),
    [
        ({"skill": "marginal"}, False, 5),
        ({"skill": "master"}, False, 2),
        ({"personalities": ["Tech"]}, True, 3),
        ({"personalities": ["Tech"]}, False, 4),
    ],
)
def test_a_task_goes_by_skill_and_a_tech_is_an_expert(unit, technical, needs):
    field = at_work(unit, technical=technical)

    field.order("1", "task", d6(6, 1, 1), then="nothing")

    assert field.tests == [("skill", needs, 1)]


@pytest.mark.rule("tasks", "personality-tech")
def test_a_task_may_need_a_tech_and_repair_a_vehicle():
    assert "task" not in at_work(needs_tech=True).actions()
    field = at_work({"personalities": ["Tech"]}, [vehicle(5, 5)], needs_tech=True, repairs=["Kite"])
    field.unit("11").hull.immobilized = True

    field.order("1", "task", d6(3, 3, 1), then="nothing")

    assert not field.unit("11").immobilized


@pytest.mark.parametrize(
    ("unit", "keys", "said"),
    [
        ({"hidden": True}, {}, "Set the option hiding"),
        ({}, {"sides": [{"minefields": [{"real": 2}]}]}, "Leave out real"),
        ({}, {"choose_forces": True}, "is to choose its force"),
        ({"charges": 1}, {}, "nothing to demolish"),
        ({"drop": True}, {}, "Leave out at"),
        ({"aptitude": "expert"}, {}, "one figure"),
        ({"traits": ["Sniper"]}, {}, "one figure"),
        ({"sentry": "modern"}, {}, "stands alone"),
        ({}, {"demolitions": [{"name": "Dam"}]}, "Dam"),
        ({}, {"tasks": [{"name": "Hack", "at": (5, 5), "disables": ["Kyte"]}]}, "Kite"),
        ({}, {"sides": [{"artillery": [{"name": "Guns", "weapon": "SAW"}]}]}, "a heavy weapon"),
        (
            {},
            {"sides": [{"minefields": [{"markers": [(1, 1), (2, 2), (70, 3)]}]}]},
            "off the table",
        ),
    ],
)
def test_a_scenario_is_told_what_is_wrong(unit, keys, said):
    assert said in mistakes([squad(30, 40, **unit)], **keys)


@pytest.mark.rule("forts")
def test_a_rush_out_of_trenches_doubles_what_is_left_of_the_move():
    assert dug_in("trenches").reach("rush", unit="11") == 2 * (6 - 3)


@pytest.mark.rule("forts")
def test_a_vehicle_neither_climbs_out_of_trenches_nor_hides_in_them():
    trenches = area("field", 28, 28, 32, 32, fort="trenches")
    field = Field([team(30, 45, "light autocannon")], [vehicle(30, 30)], trenches)

    assert (field.targets("1"), field.reach(unit="11")) == (["11"], 12)


@pytest.mark.rule("mines")
@pytest.mark.parametrize(
    ("unit", "action"),
    [(vehicle(30, 38, mobility="fly"), "move"), (squad(30, 38, traits=["jump packs"]), "leap")],
)
def test_mines_are_nothing_to_those_who_pass_over_them_in_the_air(unit, action):
    field = mined(unit)

    field.order("1", action, to="north 12")

    assert field.at("1") == (30, 26)


@pytest.mark.rule("mines")
def test_a_leap_meets_the_mines_that_it_lands_among_and_a_turn_on_the_spot_meets_none():
    leaper, tank = mined(squad(30, 44, traits=["jump packs"])), mined(vehicle(30, 35))

    leaper.order("1", "leap", d6(5), to="north 11")
    tank.order("1", "turn", facing="east")

    assert ("minefield" in leaper.heard_by(None), "minefield" in tank.heard_by(None)) == (
        True,
        False,
    )


@pytest.mark.rule("demolition", "sentry")
def test_a_sentry_gun_is_destroyed_with_the_building_that_it_is_in():
    field = rigged_and_clear(red=[team(30, 29, sentry="antiquated", point_defence=True), *FAR])

    rig(field, 4, 4, 1)

    assert field.unit("11").fate == "destroyed"


@pytest.mark.rule("mines", "vehicle-move")
def test_a_warp_vehicle_meets_no_mines_between_where_it_goes_and_where_it_appears():
    field = mined(vehicle(34, 37, mobility="warp"))

    field.order("1", "move", to="north 10")

    assert field.at("1") == (34, 27)
