"""Calling for guns, what their salvos do, and what answers them."""

import pytest

from campaign.systems.tomorrows_war.rules import blasts, structures
from campaign.text import plain
from tests.systems.tomorrows_war.fortune import NORTH, SOUTH, told
from tests.systems.tomorrows_war.motors import dice
from tests.systems.tomorrows_war.on_call import (
    CREW_STEADY,
    GOOD_RUN,
    OFFICER,
    STEADY,
    THICKET,
    call,
    controller,
    design,
    no_call,
    shelled,
    struck,
    supported,
    vehicle,
)
from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    FIRST_MAN,
    PASSES,
    RED,
    WINS,
    area,
    fails,
    gunner,
    roll,
    stands,
    team,
    volley,
)

#: Light mortars on a team that is keeping still.
BOMBS = shelled("3D8", "4D8")
TWO_OFFICERS = [team(*SOUTH, OFFICER), team(20, 30, OFFICER)]


def mortar_team(x, y, **more):
    return team(x, y, gunner("light mortar"), size=2, traits=["weapon-team"], **more)


@pytest.mark.parametrize(("traits", "first"), [([], "fire"), (["forward-observer"], "call")])
def test_an_observer_is_offered_the_call_first(traits, first):
    game = supported("light-mortars", blue=[team(*SOUTH, OFFICER, traits=traits)])

    assert game.choices("action", unit="1")[0] == first


@pytest.mark.rule("arty.call", "attr.fo")
@pytest.mark.parametrize(
    ("leads", "traits", "terms", "needs"),
    [
        ("platoon", [], [], 4),
        ("squad", [], [], 5),
        ("team", [], [], 5),
        (None, ["forward-observer"], [], 3),
        ("team", ["special-forces"], [], 3),
        ("platoon", [], ["borrowed"], 5),
        ("squad", [], ["borrowed", "bad-radio"], 7),
    ],
)
def test_a_fire_mission_takes_a_check_with_the_spotters_modifiers(leads, traits, terms, needs):
    for face, salvo in ((needs - 1, []), (needs, [BOMBS])):
        spotter = team(*SOUTH, {"leads": leads}, traits=traits)
        game = supported({"kind": "light-mortars", "terms": terms}, blue=[spotter])
        call(game, f"D8: {face}", *salvo)
        assert struck(game) == ["11"] * len(salvo)


@pytest.mark.rule("arty.call")
@pytest.mark.parametrize(
    "unit", [team(*SOUTH), team(*SOUTH, OFFICER, traits=["irregular"])], ids=["unled", "irregular"]
)
def test_only_a_regular_leader_or_an_observer_can_call_for_guns(unit):
    game = supported("light-mortars", blue=[unit, team(40, 46)])
    assert "only a Regular leader or a Forward Observer" in no_call(game)


@pytest.mark.rule("arty.call")
def test_a_spotter_must_see_his_target():
    assert "no target" in no_call(supported("light-mortars", features=[THICKET]))


@pytest.mark.rule("arty.call")
def test_each_battery_is_asked_once_a_turn_even_in_vain():
    game = supported("light-mortars", "heavy-mortars", blue=TWO_OFFICERS)
    call(game, FAILS, support="Light Mortars")
    assert "twice in a turn" in no_call(game, "2", support="Light Mortars")
    call(game, FAILS, unit="2", support="Heavy Mortars")

    game.next_turn()
    call(game, PASSES, BOMBS, support="Light Mortars")


@pytest.mark.rule("arty.call")
def test_the_rest_of_a_spotters_unit_fires_without_him_and_none_of_it_moves():
    game = supported("light-mortars")
    call(game, volley("3D8", "4D8"), PASSES, BOMBS, fires="11")
    assert "-1 On the Radio" in told(game)

    game.order("11", "fire", target="1")
    assert game.refusal(unit="1", action="move", to="south 2")


@pytest.mark.rule("arty.call")
def test_a_spotters_unit_may_go_on_overwatch_before_any_other_has_activated():
    game = supported("light-mortars", "heavy-mortars", blue=TWO_OFFICERS)
    call(game, FAILS, support="Light Mortars", fires="overwatch")
    assert game.unit("1").turn.overwatch
    assert no_call(game, "2", support="Heavy Mortars", fires="overwatch")


@pytest.mark.rule("arty.call")
def test_a_spotter_is_still_on_the_radio_when_his_unit_fires_later_in_the_turn():
    game = supported("light-mortars")
    assert dice(game) == ["4D8 v 5D8"]

    call(game, FAILS, fires="overwatch")

    assert dice(game) == ["3D8 v 4D8"]  # Basic Defense is no more than the Firepower.


@pytest.mark.rule("arty.call")
def test_a_spotter_who_is_pinned_by_a_reaction_makes_no_call():
    game = supported("light-mortars")
    game.order("1", "call", target="11", **{"return": "no"})
    game.react("11", WINS, volley("4D8", "5D8", hits=1), "D8: 8", fails("3D10"))
    assert not game.facts("call", "passed")


@pytest.mark.rule("arty.call")
def test_a_hidden_spotter_stays_hidden_and_unnamed():
    game = supported("light-mortars", blue=[team(*SOUTH, OFFICER, hidden=True)])
    call(game, PASSES, BOMBS)
    assert "Blue asks for Light Mortars" in told(game, RED)
    assert ("Alpha" in told(game, RED), "1" in game.known_to(RED)) == (False, False)


@pytest.mark.rule("arty.call", "air.request")
def test_guns_and_aircraft_do_not_strike_in_the_same_turn():
    def game():
        jet = {"kind": "light-pgm", "terms": ["priority"]}
        return supported("light-mortars", jet, blue=[controller(), team(20, 30, OFFICER)])

    air_first, guns_first = game(), game()
    call(air_first, PASSES, GOOD_RUN, shelled("8D10", "5D8"), support="Light PGM")
    call(guns_first, PASSES, BOMBS, unit="2", support="Light Mortars")

    assert "share the sky" in no_call(air_first, "2", support="Light Mortars")
    assert "share the sky" in no_call(guns_first, support="Light PGM")


@pytest.mark.rule("arty.call", "wpn.mortar")
def test_a_mortar_team_on_the_table_is_called_like_a_battery_and_spends_its_turn():
    game = supported(blue=[team(*SOUTH, OFFICER), mortar_team(10, 40), team(40, 46)])
    call(game, PASSES, BOMBS)
    assert "already activated" in game.refusal(unit="2", action="hold")


@pytest.mark.rule("arty.call", "wpn.mortar")
def test_a_mortar_team_cannot_answer_within_18_inches_or_once_it_has_moved():
    near = supported(blue=[team(*SOUTH, OFFICER), mortar_team(16, 30)])
    moved = supported(blue=[team(*SOUTH, OFFICER), mortar_team(10, 40)])
    moved.unopposed("2", "move", to="east 2")
    assert ("no target" in no_call(near), "cannot fire just now" in no_call(moved)) == (True, True)


@pytest.mark.rule("arty.salvo")
@pytest.mark.parametrize(
    ("kind", "dice", "radius"),
    [
        ("light-mortars", 3, 3),
        ("medium-mortars", 4, 4),
        ("heavy-mortars", 6, 6),
        ("light-artillery", 8, 6),
        ("heavy-artillery", 10, 8),
        ("anti-tank-artillery", 10, 8),
        ("missile-salvo", 12, 10),
    ],
)
def test_a_salvo_strikes_each_unit_within_its_radius(kind, dice, radius):
    red = [team(20, 14), team(20 + radius, 14), team(19.5 - radius, 14)]
    game = supported(kind, red=red)
    call(game, PASSES, *[shelled(f"{dice}D8", f"{min(dice, 4) + 1}D8")] * 2)
    assert struck(game) == ["11", "12"]


@pytest.mark.rule("arty.salvo")
def test_a_salvo_rolls_its_gunners_dice_and_calls_for_morale_before_and_after():
    game = supported({"kind": "medium-mortars", "quality": "D10"})
    call(game, PASSES, STEADY, volley("4D10", "5D8", hits=1), FIRST_MAN, stands("3D10"))
    assert len(game.unit("11").fighters) == 3


@pytest.mark.rule("arty.salvo")
@pytest.mark.parametrize(
    ("kind", "dice", "gun"),
    [
        ("medium-mortars", 2, "light"),
        ("heavy-mortars", 2, "medium"),
        ("light-artillery", 2, "medium"),
        ("heavy-artillery", 2, "heavy"),
        ("anti-tank-artillery", 3, "heavy"),
        ("missile-salvo", 4, "heavy"),
    ],
)
def test_armour_meets_a_salvos_at_rating_with_its_side(kind, dice, gun):
    game = supported(kind, red=[vehicle(*NORTH, confidence="high")])
    hurt = [CREW_STEADY] * 2 * (gun == "heavy")
    call(game, PASSES, volley(f"{dice}D8", "4D8", hits=1), "D8: 1", *hurt)
    assert f"Damage from a {gun} gun" in told(game)


@pytest.mark.rule("arty.salvo")
def test_light_mortars_strike_a_soft_skin_but_only_unnerve_armour():
    game = supported("light-mortars", red=[vehicle(*NORTH), vehicle(13, 14, "Lorry")])
    call(game, PASSES, CREW_STEADY, CREW_STEADY, volley("3D8", "1D6"))
    assert struck(game) == ["12"]
    assert "11 Kite is unharmed by Light Mortars" in told(game)


@pytest.mark.rule("arty.salvo")
def test_those_riding_on_top_of_armour_are_struck_as_infantry():
    riders = {"aboard": "Kite", "figures": list("ABCD")}
    game = supported("light-mortars", red=[vehicle(*NORTH, "Bus"), riders])
    call(game, PASSES, CREW_STEADY, volley("3D8", "3D8"))
    assert struck(game) == ["12"]


@pytest.mark.rule("arty.salvo")
def test_a_salvo_gains_a_die_in_woods():
    game = supported("light-mortars", features=[area("woods", 8, 10, 12, 15)])
    call(game, PASSES, shelled("4D8", "6D8"))
    assert "+1 splinters" in told(game)


@pytest.mark.rule("arty.salvo", "bldg.destroy")
def test_a_salvo_can_bring_a_building_down_on_those_in_it():
    game = supported("heavy-mortars", features=[area("building", 8, 12, 12, 16)])
    call(game, PASSES, roll("6D8", 1), roll("6D8"), shelled("7D8", "6D8"))
    assert game.battle.table.feature("Building").kind == "rubble"


@pytest.mark.rule("air.danger")
@pytest.mark.parametrize(("check", "spared"), [((5, 4), True), ((5, 5), False), ((3, 1), False)])
def test_a_friend_within_4_inches_is_spared_only_if_the_caller_beats_a_d10(check, spared):
    blue = [team(*SOUTH, OFFICER, quality=12), team(14, 14), team(5.5, 14)]
    game = supported("light-mortars", blue=blue)
    hit = [] if spared else [stands("4D8"), volley("3D8", "4D8")]
    call(game, "D12: 4", f"D12: {check[0]}; D10: {check[1]}", BOMBS, *hit)
    assert struck(game) == (["11"] if spared else ["11", "2"])


@pytest.mark.rule("air.danger")
@pytest.mark.parametrize(("turns", "morale"), [(1, "3D8"), (2, "3D10")])
def test_friendly_fire_lowers_morale_until_the_end_of_the_next_turn(turns, morale):
    game = supported("light-mortars", blue=[team(*SOUTH, OFFICER), team(14, 14)])
    assert "Danger Close" in "".join(game.page(unit="1", action="call", target="11").summary)
    call(game, PASSES, "D8: 1; D10: 1", BOMBS, stands("4D8"), volley("3D8", "4D8"))
    for _ in range(turns):
        game.next_turn()
    game.end_phase()
    game.fire("11", "2", volley("5D8", "5D8", hits=1), FIRST_MAN, stands(morale))


@pytest.mark.rule("arty.counter")
@pytest.mark.parametrize(("terms", "defense"), [([], "12D8"), (["flat"], "11D8")])
def test_c_ram_adds_its_tech_level_in_defense_dice_beyond_the_cap(terms, defense):
    red = [team(*NORTH, size=10)]
    game = supported({"kind": "missile-salvo", "terms": terms}, red=red, theirs={"c_ram": 2})
    call(game, PASSES, stands("10D10"), volley("12D8", defense))


@pytest.mark.rule("arty.counter")
@pytest.mark.parametrize(
    ("x", "traits", "defense"), [(14, [], "7D8"), (14.5, [], "4D8"), (30, ["local-c-ram"], "7D8")]
)
def test_a_vehicles_c_ram_covers_4_inches_or_if_local_the_whole_force(x, traits, defense):
    guard = design("Guard", traits=["c-ram-3", *traits])
    game = supported("light-mortars", red=[team(*NORTH), vehicle(x, 14, "Guard")], vehicles=[guard])
    call(game, PASSES, shelled("3D8", defense))


@pytest.mark.rule("arty.counter")
def test_c_ram_from_off_the_table_fails_with_the_grid_and_never_stops_aircraft():
    jet = {"kind": "light-pgm", "terms": ["priority"]}
    down = supported("light-mortars", theirs={"c_ram": 2, "grid": 1})
    down.battle.sides[RED].backing.outage = "failed"
    call(down, PASSES, BOMBS)
    call(
        supported(jet, blue=[controller()], theirs={"c_ram": 2}),
        PASSES,
        GOOD_RUN,
        shelled("8D10", "5D8"),
    )


@pytest.mark.rule("arty.counter")
@pytest.mark.parametrize(
    ("battery", "needs"), [({}, 4), ({"tech": 3}, 5), ({"tech": 1}, 3), ({"terms": ["flat"]}, 5)]
)
def test_counter_battery_fire_silences_a_battery_that_has_fired_on_a_check(battery, needs):
    for face in (needs - 1, needs):
        game = supported({"kind": "light-mortars", **battery}, theirs={"counter_battery": 2})
        call(game, PASSES, BOMBS, f"D8: {face}")
        game.next_turn()
        assert ("call" in game.choices("action", unit="1")) is (face < needs)


@pytest.mark.rule("arty.counter")
def test_counter_battery_fire_puts_heavy_artillery_on_a_mortar_team_on_the_table():
    blue = [team(*SOUTH, OFFICER), mortar_team(10, 40), team(18, 40)]
    game = supported(blue=blue, theirs={"counter_battery": 1})
    on_the_team = f"{stands('2D10')}; {volley('10D8', '3D8')}"
    call(game, PASSES, BOMBS, on_the_team, shelled("10D8", "5D8"))
    assert struck(game) == ["11", "2", "3"]


@pytest.mark.rule("arty.counter")
def test_a_mortar_team_that_fires_for_itself_draws_counter_battery_fire_too():
    game = supported(blue=[mortar_team(10, 40)], theirs={"counter_battery": 1})
    game.fire("1", "11", STEADY, volley("7D8", "5D8"), stands("2D10"), volley("10D8", "3D8"))
    assert struck(game) == ["11", "1"]


@pytest.mark.rule("gear.smoke")
@pytest.mark.parametrize(
    ("kind", "turns"), [("heavy-mortars", 2), ("light-artillery", 2), ("heavy-artillery", 3)]
)
def test_smoke_from_big_guns_blocks_sight_for_two_or_three_turns(kind, turns):
    game = supported(kind, red=[team(10, 6)], theirs={"counter_battery": 3})
    call(game, PASSES, shells="smoke", to="K19")
    for _ in range(turns - 1):
        game.next_turn()
        assert "line of sight" in game.refusal(unit="1", action="fire", target="11")
    game.next_turn()
    game.fire("1", "11", volley("4D8", "5D8"))


@pytest.mark.rule("gear.smoke")
def test_smoke_from_light_mortars_screens_one_unit_for_the_turn():
    game = supported("light-mortars", blue=[team(*SOUTH, OFFICER), team(20, 30)])
    call(game, PASSES, shells="smoke", screens="2")
    game.fire("2", "11", volley("3D8", "4D8"))
    game.fire("11", "2", volley("4D8", "6D8"))

    game.next_turn()
    game.fire("2", "11", volley("4D8", "5D8"))


@pytest.mark.rule("arty.counter")
@pytest.mark.parametrize(("weapon", "defense"), [("light mortar", "7D8"), ("HMG", "5D8")])
def test_c_ram_counts_against_a_mortar_that_is_fired_from_the_table(weapon, defense):
    game = supported(blue=[team(10, 40, {"weapon": weapon}, size=1)], theirs={"c_ram": 2})
    game.fire("1", "11", stands("4D10"), volley("4D8", defense))
    assert struck(game) == ["11"]


@pytest.mark.rule("arty.counter")
def test_the_c_ram_of_a_hidden_vehicle_does_not_give_it_away():
    guard = design("Guard", traits=["c-ram-3", "local-c-ram", "stealth-hull"])
    game = supported("light-mortars", red=[team(*NORTH), vehicle(40, 8, "Guard")], vehicles=[guard])
    call(game, PASSES, BOMBS)
    assert "C-RAM" not in told(game)


@pytest.mark.rule("arty.salvo")
def test_each_roll_of_a_salvo_says_whom_it_is_against():
    game = supported("light-mortars")
    call(game, PASSES, BOMBS)
    assert f"Light Mortars on {game.unit('11').label}.\nFirepower" in told(game)


@pytest.mark.rule("arty.salvo", "stress.level")
def test_being_shelled_counts_as_being_fired_on():
    game = supported("heavy-mortars", red=[vehicle(*NORTH)])
    call(game, PASSES, CREW_STEADY, volley("2D8", "4D8"))
    assert game.unit("11").harried == ("fire",)


def test_a_call_says_its_chance_and_its_dice_before_it_is_confirmed():
    page = supported("light-mortars").page(unit="1", action="call", target="11")
    said = plain("\n".join(page.summary))
    assert '62% to be granted: 3D8 on infantry only, within 3".' in said
    assert "It could fire as well" in said


def test_a_caller_with_no_enemy_in_sight_is_told_why_it_is_offered_only_smoke():
    page = supported("light-mortars", features=[THICKET]).page(unit="1", action="call")
    assert "sees no enemy to fire on" in page.summary[0]


@pytest.mark.rule("arty.salvo", "civ.mob")
def test_a_mob_under_a_salvo_counts_against_the_side_that_called_it():
    game = supported("light-mortars", mobs=[{"name": "Crowd", "at": (13, 14)}])
    call(game, PASSES, BOMBS)
    assert game.battle.sides[0].feats == {"civilian": 1}


@pytest.mark.rule("arty.salvo", "bldg.destroy")
def test_a_salvo_that_cannot_harm_armour_gains_no_dice_against_it_from_falling_walls():
    game = supported("light-mortars", red=[vehicle(*NORTH)])
    blast, luck = game.battle.sides[0].backing.support[0].blast, [structures.blow(fell=True)]
    attack, _ = blasts.against_a_hull(blast, game.unit("11"), blasts.SHELLFIRE, luck)
    assert attack.size == 0


@pytest.mark.rule("gear.smoke", "arty.call")
def test_a_smoke_cloud_is_called_only_on_a_place_that_the_caller_sees():
    game = supported("heavy-mortars", features=[THICKET])
    assert "cannot see" in game.refusal(unit="1", action="call", shells="smoke", to="K10")


@pytest.mark.rule("arty.call", "irr.command")
def test_hidden_irregulars_with_no_leader_need_their_check_to_call():
    observers = team(*SOUTH, traits=["irregular", "forward-observer", "chameleon-suits"])
    game = supported("light-mortars", blue=[observers, team(40, 44)])
    call(game, FAILS)
    assert game.facts("call", "passed") == []


@pytest.mark.rule("irr.morale", "arty.salvo")
@pytest.mark.parametrize(("x", "checks"), [(16, 1), (16.5, 0)])
def test_irregulars_check_morale_for_a_salvo_that_falls_within_6_inches(x, checks):
    game = supported("light-mortars", red=[team(*NORTH), team(x, 14, traits=["irregular"])])
    call(game, PASSES, BOMBS, *[STEADY] * checks)
    assert game.facts("morale", "unit") == ["11", *["12"] * checks]


@pytest.mark.rule("arty.salvo", "gun.crewed")
def test_a_salvo_that_fells_a_whole_crew_still_strikes_its_gun():
    gun = {"name": "Gun", "size": "gun", "crew": 2}
    game = supported("medium-mortars", red=[vehicle(*NORTH, "Gun")], vehicles=[gun])
    crew = (stands("2D10"), volley("4D8", "3D8", hits=2))
    call(game, PASSES, *crew, volley("2D8", "4D8", hits=1), "D8: 2")
    assert [wreck.state for wreck in game.battle.wrecks] == ["wrecked"]
