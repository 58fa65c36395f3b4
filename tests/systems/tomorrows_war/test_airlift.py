"""Coming down from the sky: dropships, VTOLs under fire, ropes, hot drops and parasails."""

import pytest

from campaign.systems.tomorrows_war.rules import damage
from tests.systems.tomorrows_war.fortune import NORTH, SOUTH, told
from tests.systems.tomorrows_war.on_call import (
    OFFICER,
    battle,
    design,
    no_call,
    struck,
    vehicle,
)
from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    PASSES,
    RED,
    area,
    fails,
    gunner,
    stands,
    team,
    volley,
)

ZONE = (30, 30)
#: The die that sends something due east.
EAST = "D12: 3"
DESIGNS = [
    {"name": "Gnat", "size": "light", "mobility": "vtol", "front": "2D8", "crew": 2, "seats": 16},
    design("Wasp", mobility="vtol", crew=2, seats=8, weapons=["mounted MG"]),
    design("Ship", mobility="dropship", crew=2, seats=8, weapons=["mounted MG"]),
    design("Swift", mobility="dropship", crew=2, seats=8, traits=["agile"]),
    design("Barge", mobility="dropship", crew=2, seats=8, traits=["lumbering"]),
]
#: Four riflemen at a Gnat, a die down as it is in the air.
RIFLES = "3D8"


def flying_in(kind="Gnat", entry="land", *, teams=1, features=(), carrier=None, **more):
    """Return a game in turn 1. In turn 2, unit 2 brings units 3, 4... to the zone."""
    craft = vehicle(*ZONE, kind, entry=entry, arrives=2, **(carrier or {}))
    riders = [{"aboard": "Bravo", "figures": list("ABCD")}] * teams
    blue = [team(*SOUTH, OFFICER), craft, *riders]
    return battle(*features, blue=blue, vehicles=DESIGNS, **more)


def unopposed(*args, **more):
    game = flying_in(*args, **more)
    game.instruct("stance", RED, topic="aircraft", order="no")
    return game


def hit_for(face):
    """Script one hit from rifles on a Gnat, and its damage roll."""
    return f"{volley(RIFLES, '2D8', hits=1)}; D8: {face}"


def on_the_ground(game):
    return [unit.id for unit in game.battle.force(0) if not unit.hull and unit.id != "1"]


def dropship(defence, kind="Ship", **more):
    return flying_in(kind, theirs={"air_defence": defence, "air_defence_tech": 1}, **more)


@pytest.mark.rule("air.dropship")
def test_with_no_air_defence_a_dropship_lands_and_then_fights_as_a_vehicle():
    game = dropship("none")
    game.next_turn()
    assert game.at("2") == ZONE
    assert "move" not in game.choices("action", unit="2")

    game.unopposed("2", "unload")
    game.fire("2", "11", stands("4D10"), volley("3D8", "4D8"))
    assert on_the_ground(game) == ["3"]


#: By the roll from 1: Deviates, Hit, Crash-lands, destroyed (X), Safe.
LANDINGS = {"light": "DHSSSS", "medium": "DHCSSS", "heavy": "DHCXSS", "overwhelming": "DHCXXS"}
OUTCOMES = {
    "D": ("deviates", [EAST]),
    "H": ("hit", [EAST, "D6: 1; D8: 1", stands("3D10")]),
    "C": ("crash-lands", [EAST, "D8: 4 4 4 4 4 4"]),
    "X": ("destroyed", []),
    "S": ("safe", []),
}


@pytest.mark.rule("air.dropship")
@pytest.mark.parametrize(("defence", "column"), LANDINGS.items())
def test_the_dropship_landing_table(defence, column):
    for face, code in enumerate(column, 1):
        game, (result, dice) = dropship(defence), OUTCOMES[code]
        game.next_turn(f"D6: {face}", *dice)
        assert game.facts("air", "landing") == [result]


@pytest.mark.rule("air.dropship")
@pytest.mark.parametrize(
    ("kind", "tech", "face"), [("Swift", 1, 5), ("Ship", 3, 4), ("Barge", 3, 5)]
)
def test_a_dropship_lands_better_for_being_agile_or_more_advanced(kind, tech, face):
    for rolled, result in ((face - 1, "destroyed"), (face, "safe")):
        game = dropship("overwhelming", kind, carrier={"tech": tech})
        game.next_turn(f"D6: {rolled}")
        assert game.facts("air", "landing") == [result]


@pytest.mark.rule("air.dropship")
def test_a_dropship_that_is_hit_drifts_6_inches_and_loses_a_d6_of_passengers():
    game = dropship("light")
    game.next_turn("D6: 2", EAST, "D6: 2; D8: 1 8", stands("2D10"))
    assert (game.at("2"), len(game.unit("3").fighters)) == ((36, 30), 2)


@pytest.mark.rule("air.dropship")
def test_a_dropship_that_drifts_into_a_building_crash_lands_and_everyone_checks():
    game = dropship("light", features=[area("building", 35, 28, 39, 32)])
    game.next_turn("D6: 1", EAST, "D8: 4 4; D8: 4 4 4 3", stands("3D10"))
    assert (game.unit("2").hull, len(game.unit("3").fighters)) == (None, 3)


@pytest.mark.rule("air.dropship")
def test_a_dropship_that_drifts_on_to_troops_strikes_them_with_10d8():
    game = dropship("light", red=[team(36, 30)])
    game.next_turn("D6: 1", EAST, volley("10D8", "5D8"))
    assert struck(game) == ["11"]


@pytest.mark.rule("air.dropship")
def test_no_one_survives_a_dropship_that_is_destroyed():
    game = dropship("heavy")
    game.next_turn("D6: 4")
    assert game.fates == ["dead"] * 6


@pytest.mark.rule("air.vtol", "air.ground-fire")
def test_a_vtol_is_fired_on_as_it_lands_and_as_it_leaves_in_the_next_turn():
    game = flying_in()
    game.next_turn(volley(RIFLES, "2D8"))
    assert (on_the_ground(game), "-1 target Flying" in told(game)) == (["3"], True)

    game.next_turn(volley(RIFLES, "2D8"))
    assert (game.battle.find("2"), game.fates) == (None, ["left"] * 2)


@pytest.mark.rule("air.vtol")
def test_a_vtol_that_is_due_at_the_start_comes_down_in_turn_1():
    blue = [
        team(*SOUTH),
        vehicle(*ZONE, "Gnat", entry="land"),
        {"aboard": "Bravo", "figures": ["A"]},
    ]
    game = battle(blue=blue, vehicles=DESIGNS, dice=[volley(RIFLES, "2D8")])
    assert (game.at("2"), on_the_ground(game)) == (ZONE, ["3"])


@pytest.mark.rule("air.vtol")
@pytest.mark.parametrize("face", [3, 5, 7, 8])
def test_a_vtol_lands_its_troops_unhurt_on_any_result_but_a_crash(face):
    game = flying_in()
    game.next_turn(hit_for(face))
    assert len(game.unit("3").fighters) == 4
    assert game.unit("3").at == pytest.approx(ZONE, abs=4)


@pytest.mark.rule("air.vtol")
def test_a_vtol_that_crashes_as_it_lands_makes_everyone_check_on_the_zone():
    game = flying_in(theirs={"ambient_fire": 4})
    game.next_turn(volley("4D8", "2D8", hits=1), "D8: 8", "D8: 4 4; D8: 4 4 4 3", stands("3D10"))
    assert (game.battle.wrecks[0].position, len(game.unit("3").fighters)) == (ZONE, 3)


@pytest.mark.rule("air.vtol")
@pytest.mark.parametrize(("face", "wrecks"), [(7, 0), (8, 1)])
def test_on_the_ground_a_vtol_cannot_fire_and_only_a_crash_harms_it(face, wrecks):
    game = unopposed("Wasp", red=[team(*NORTH, gunner("AT rocket"), size=1)])
    game.next_turn()
    assert game.refusal(unit="2", action="fire", target="11")
    game.end_phase()
    game.fire("11", "2", volley("3D8", "5D10", hits=1), f"D8: {face}")
    assert len(game.battle.wrecks) == wrecks


@pytest.mark.rule("air.vtol")
def test_infantry_board_a_landed_vtol_and_leave_with_it():
    blue = [team(*SOUTH), vehicle(*ZONE, "Gnat", entry="land", arrives=2), team(30, 35)]
    game = battle(blue=blue, vehicles=DESIGNS)
    game.instruct("stance", RED, topic="aircraft", order="no")
    game.next_turn()
    game.unopposed("3", "board", target="2")
    game.next_turn()
    assert game.fates == ["left"] * 6


@pytest.mark.rule("air.vtol")
def test_a_squad_goes_down_the_ropes_each_turn_and_can_then_only_return_fire():
    game = unopposed("Gnat", "rope", teams=4)
    game.next_turn()
    assert on_the_ground(game) == ["3", "4", "5"]
    assert all(game.unit(u).at == pytest.approx(ZONE, abs=4) for u in on_the_ground(game))
    assert game.choices("unit") == ["1", "pass"]

    game.next_turn()
    assert (on_the_ground(game), game.battle.find("2")) == (["3", "4", "5", "6"], None)


@pytest.mark.rule("air.vtol", "arty.call")
@pytest.mark.parametrize(
    ("kind", "entry", "barred"), [("Gnat", "rope", True), ("Ship", "land", False)]
)
def test_no_guns_fire_in_the_turn_of_a_vtol_operation(kind, entry, barred):
    game = flying_in(kind, entry, ours={"support": [{"kind": "light-mortars"}]})
    game.next_turn(*[volley(RIFLES, "2D8")] * barred)
    assert ("call" not in game.choices("action", unit="1")) is barred
    assert not barred or "share the sky" in no_call(game)


@pytest.mark.rule("air.ground-fire")
@pytest.mark.parametrize(
    ("dice", "down"),
    [
        ([hit_for(3)], False),
        ([hit_for(1), fails("2D10")], False),
        ([hit_for(1), stands("2D10")], True),
    ],
)
def test_a_vtol_that_jinks_or_fails_its_check_for_a_ping_drops_no_one_that_turn(dice, down):
    game = flying_in("Gnat", "rope")
    game.next_turn(*dice)
    assert on_the_ground(game) == ["3"] * down


@pytest.mark.rule("air.ground-fire")
def test_a_vtol_that_withdraws_comes_back_only_on_a_morale_check():
    game = flying_in("Gnat", "rope")
    game.next_turn(hit_for(5))
    game.next_turn(fails("2D10"))
    assert (game.unit("2").position, on_the_ground(game)) == (None, [])

    game.next_turn(stands("2D10"), volley(RIFLES, "2D8"))
    assert on_the_ground(game) == ["3"]


@pytest.mark.rule("air.ground-fire")
def test_a_hovering_vtol_that_is_forced_down_lands_in_a_random_quarter_with_a_check_for_each():
    game = flying_in("Gnat", "rope")
    game.next_turn(hit_for(8), "D4: 2", "D8: 4 4; D8: 4 4 4 4")
    assert game.battle.wrecks[0].position == (12, 36)


@pytest.mark.rule("air.ground-fire")
def test_a_hovering_vtol_that_crashes_does_so_off_the_table_with_all_aboard():
    game = flying_in("Gnat", "rope", theirs={"ambient_fire": 8})
    game.next_turn(volley("8D8", "2D8", hits=1), "D8: 8")
    assert (game.battle.wrecks[0].position, game.fates) == (None, ["dead"] * 6)


@pytest.mark.rule("air.ground-fire")
@pytest.mark.parametrize("wins", [False, True])
def test_a_vtols_gunners_react_with_suppressing_fire_on_a_smaller_die(wins):
    game = flying_in("Wasp", red=[team(30, 14, gunner("RPG"), size=1)])
    fire = [volley("1D8", "5D10"), f"{stands('1D10')}; {volley('3D6', '2D8')}"]
    order = -1 if wins else 1
    game.next_turn(f"D8: {2 if wins else 7}; D6: 5", *fire[::order])
    assert (game.shots, "suppressing" in told(game)) == (["11>2", "2>11"][::order], True)


@pytest.mark.rule("air.ground-fire")
@pytest.mark.parametrize(("traits", "dice"), [([], "3D8"), (["air-defence-radar"], "4D8")])
def test_air_defence_radar_cancels_the_die_lost_for_firing_at_an_aircraft(traits, dice):
    game = flying_in(red=[vehicle(30, 14, traits=traits)])
    game.next_turn(volley(dice, "2D8"))
    assert struck(game) == ["2"]


def with_a_tank(defence):
    """Return a game in which unit 2, a dropship, will bring unit 3, a tank, in turn 2."""
    ship = vehicle(*ZONE, "Ship", entry="land", arrives=2)
    blue = [team(*SOUTH), ship, {"aboard": "Bravo", "vehicle": "Tank"}]
    return battle(
        blue=blue, vehicles=DESIGNS, theirs={"air_defence": defence, "air_defence_tech": 1}
    )


@pytest.mark.rule("air.dropship")
def test_a_dropship_unloads_a_vehicle_which_can_then_drive_off():
    game = with_a_tank("none")
    game.next_turn()
    game.order("2", "unload")
    start = game.unit("3").at
    game.unopposed("3", "move", to="east 10")
    assert (game.unit("3").vehicle, game.at("3")) == (True, (start[0] + 10, start[1]))


@pytest.mark.rule("air.dropship")
def test_a_vehicle_in_a_crash_landing_takes_one_hit_from_a_heavy_gun():
    game = with_a_tank("medium")
    crew_checks = ("D8: 8 8", "D8: 8 8 8")
    game.next_turn("D6: 3", EAST, *crew_checks, stands("3D10"), "D8: 3", *[stands("3D10")] * 2)
    assert game.facts("damage", "result") == ["Vehicle Kill", "Immobilized"]


@pytest.mark.rule("air.dropship")
def test_a_vehicle_is_lost_with_a_dropship_that_is_destroyed():
    game = with_a_tank("heavy")
    game.next_turn("D6: 4")
    assert (sorted(w.id for w in game.battle.wrecks), game.battle.find("3")) == (["2", "3"], None)


@pytest.mark.rule("air.ground-fire")
def test_ambient_fire_loses_no_die_and_takes_the_place_of_the_units_own():
    game = flying_in("Gnat", "rope", teams=4, theirs={"ambient_fire": 4})
    game.next_turn(volley("4D8", "2D8"))
    game.end_phase()
    assert game.refusal(unit="11", action="fire", target="2")


P, J, W, D, F, C = "Ping", "Jink", "Withdraw", "Weapons Damaged", "Forced Landing", "Crash"


@pytest.mark.rule("air.ground-fire")
@pytest.mark.parametrize(
    ("table", "column", "rows"),
    [
        ("light", "small arms", (P, P, J, J, W, W, D, F)),
        ("light", "light", (J, J, W, W, D, F, F, C)),
        ("light", "medium", (J, W, W, D, F, F, C, C)),
        ("light", "heavy", (J, W, W, D, F, F, C, C)),
        ("medium", "light", (P, J, J, W, W, D, F, F)),
        ("medium", "medium", (J, J, W, W, D, F, F, C)),
        ("medium", "heavy", (J, W, W, D, F, F, C, C)),
        ("heavy", "light", (P, P, J, J, W, W, D, F)),
        ("heavy", "medium", (P, J, J, W, W, D, F, F)),
        ("heavy", "heavy", (J, J, W, W, D, F, F, C)),
    ],
)
def test_the_vtol_damage_tables(table, column, rows):
    found = [damage.result(f"{table} vtol", column, roll).name for roll in (*range(1, 9), 12)]
    assert found == [*rows, rows[-1]]


def dropping(*dice, entry="parasail", arrives=2, **ratings):
    return battle(
        blue=[team(*SOUTH), team(*ZONE, entry=entry, arrives=arrives, **ratings)], dice=dice
    )


@pytest.mark.rule("air.drop")
@pytest.mark.parametrize(
    "troops", [{}, {"entry": "hot-drop", "traits": ["powered-armour"]}], ids=["sail", "suits"]
)
def test_a_unit_that_drops_in_during_play_does_nothing_until_the_next_turn(troops):
    game = dropping(**troops)
    game.next_turn(PASSES)
    assert (game.at("2"), game.choices("unit")) == (ZONE, ["1", "pass"])

    game.next_turn()
    assert "move" in game.choices("action", unit="2")


@pytest.mark.rule("air.drop")
def test_a_unit_that_has_just_dropped_only_returns_fire_unless_it_must_pull_back():
    game = dropping(confidence="low")
    game.next_turn(PASSES)
    game.end_phase()
    game.order("11", "fire", target="2")
    assert game.refusal(unit="2", action="move", to="south 2")
    game.react("none", fails("4D10"), volley("4D8", "5D6", hits=1), "D8: 1", fails("3D10"))
    assert game.unit("2").at[1] > ZONE[1]


@pytest.mark.rule("air.drop")
@pytest.mark.parametrize(("tech", "die"), [(1, 12), (2, 10), (3, 8)])
def test_a_failed_check_scatters_a_drop_and_costs_it_the_next_turn_too(tech, die):
    game = dropping(tech=tech)
    game.next_turn(FAILS, f"D{die}: 7", EAST)
    assert game.at("2") == (37, 30)
    game.next_turn()
    assert game.choices("unit") == ["1", "pass"]

    game.next_turn()
    assert "2" in game.choices("unit")


@pytest.mark.rule("air.drop")
def test_a_drop_before_play_leaves_a_unit_free_to_act_unless_it_is_scattered():
    together, scattered = dropping(PASSES, arrives=0), dropping(FAILS, "D12: 1", EAST, arrives=0)
    assert ("2" in together.choices("unit"), "2" in scattered.choices("unit")) == (True, False)


@pytest.mark.rule("air.vtol")
def test_a_vtol_that_is_due_at_the_start_comes_in_turn_1_under_fire():
    blue = [team(*SOUTH), vehicle(*ZONE, "Gnat", entry="land")]
    game = battle(blue=blue, vehicles=DESIGNS, dice=[volley(RIFLES, "2D8")])
    assert (game.battle.turn, game.at("2")) == (1, ZONE)


@pytest.mark.rule("air.ground-fire")
def test_a_hidden_unit_with_no_shot_at_a_vtol_stays_hidden():
    wood = area("dense-woods", 6, 10, 14, 18)
    game = flying_in(red=[team(*NORTH, hidden=True)], features=[wood])
    game.instruct("stance", RED, topic="react", order="at-will")
    game.next_turn()
    assert game.unit("11").hidden


@pytest.mark.rule("air.drop", "hide.enter")
def test_the_enemy_hears_nothing_of_a_hidden_unit_that_drops():
    paras = team(*ZONE, entry="parasail", arrives=2, traits=["chameleon-suits"])
    game = battle(blue=[team(*SOUTH), paras])
    game.next_turn(FAILS, "D12: 2", EAST)
    assert [event.audience for event in game.events if event.kind == "arrival"] == [0]


@pytest.mark.rule("air.ground-fire")
def test_a_hovering_vtol_that_is_driven_off_between_squads_takes_the_rest_away():
    game = unopposed("Gnat", "rope", teams=4)
    game.next_turn()
    game.end_phase()
    game.fire("11", "2", hit_for(5))
    game.next_turn(fails("2D10"))
    assert (game.unit("2").position, on_the_ground(game)) == (None, ["3", "4", "5"])
