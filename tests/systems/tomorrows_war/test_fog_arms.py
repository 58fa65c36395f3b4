"""The Fog of War cards about vehicles, support, machines and the Grid."""

import pytest

from tests.systems.tomorrows_war.fortune import (
    MISS,
    NO_ANSWER,
    NORTH,
    SOUTH,
    extras,
    next_turn_brings,
    opens_with,
    told,
)
from tests.systems.tomorrows_war.on_call import (
    CREW_STEADY,
    DESIGNS,
    GOOD_RUN,
    OFFICER,
    STEADY,
    battle,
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
    BLUE,
    FAILS,
    FIRST_MAN,
    PASSES,
    RED,
    area,
    gunner,
    stands,
    team,
    volley,
)

FAR_OFF = team(40, 46)
TANK = vehicle(*SOUTH, "Gunner")
GUNNER = design("Gunner", weapons=["medium cannon", "mounted MG"], seats=4)
MORTARS, JET = {"kind": "light-mortars"}, {"kind": "light-pgm", "terms": ["priority"]}
BOMBS, BOMB = shelled("3D8", "4D8"), shelled("8D10", "5D8")
ROBOT = {"robot": True}
SUITS = team(*SOUTH, traits=["powered-armour"], tech=2)
HOUSES = [area("building", 8, 12, 12, 16, name="Mill"), area("building", 8, 2, 12, 6, name="Barn")]


def drawing(card, *dice, support=(), ours=None, **more):
    """Return a game in which Blue, with some support, has drawn a card as turn 1 began."""
    side = {"support": list(support), **(ours or {})}
    return opens_with(card, *dice, blue_side=side, vehicles=[*DESIGNS, GUNNER], **more)


def red_holds(card, *support, blue=None, **more):
    game = supported(
        *support, blue=blue or [controller(*SOUTH, "forward-observer")], fog_of_war=True, **more
    )
    game.battle.sides[RED].hand.append(card)
    return game


def actions(game, unit="1"):
    return game.choices("action", unit=unit)


@pytest.mark.rule("card.fire")
def test_tinderbox_turns_everyone_4_inches_out_of_a_building_in_sight_for_good():
    hut = area("building", 20, 28, 24, 32, name="Hut")
    game = drawing("tinderbox", features=[*HOUSES, hut])
    assert game.choices("target") == ["Mill", "Hut"]
    game.default("pick-for-card")
    while game.asking == "retreat":
        game.default("retreat")

    x, y = game.unit("11").at
    assert max(8 - x, x - 12, 12 - y, y - 16) >= 3.95
    game.end_phase()
    assert game.refusal(unit="11", action="move", to="K15")


@pytest.mark.rule("card.fire")
def test_with_aircraft_tinderbox_falls_on_any_building():
    assert "Barn" in drawing("tinderbox", features=HOUSES, support=[JET]).choices("target")


@pytest.mark.rule("card.fire")
def test_a_unit_that_tinderbox_turns_out_as_it_sets_off_does_not_make_its_move():
    game = battle(area("building", 8, 28, 12, 32), fog_of_war=True)
    game.battle.deck.top = ["tinderbox"]
    game.order("1", "move", to="north 6", **NO_ANSWER)
    game.react("11", "D8: 5 1")
    assert game.unit("1").at[1] >= 35.95


@pytest.mark.rule("card.hunted")
def test_stalked_gives_the_enemy_two_hidden_d10_snipers_within_24_inches():
    woods = [
        area("woods", x, 28, x + 2, 32, name=name)
        for x, name in ((20, "Near"), (32, "Far"), (35, "Out"))
    ]
    game = drawing("stalked", features=woods)
    assert (game.referee.waiting_on, game.choices("target")) == ((RED,), ["Far", "Near"])
    game.default("pick-for-card")

    snipers = game.battle.units[-1]
    assert [(f.side, f.quality, f.morale) for f in snipers.figures] == [(RED, 10, 10)] * 2
    assert ("stealthy" in snipers.traits, snipers.prone) == (True, True)
    assert (snipers.id in game.known_to(BLUE), "Far" in told(game, BLUE)) == (False, False)
    game.end_phase()
    assert "fire" in actions(game, snipers.id)


@pytest.mark.rule("card.recall")
def test_the_enemy_picks_what_is_wanted_elsewhere_and_on_1_or_2_it_goes_at_once():
    blue = [TANK, {"aboard": "Alpha", "figures": ["A"]}]
    game = drawing("wanted-elsewhere", blue=blue, support=[MORTARS])
    assert (game.referee.waiting_on, game.choices("target")) == ((RED,), ["1", "Light Mortars"])
    game.answer("pick-for-card", "D6: 2", target="1")
    assert [unit.id for unit in game.battle.force(BLUE)] == ["2"]


@pytest.mark.rule("card.recall")
def test_a_vehicle_that_is_recalled_at_once_leaves_in_the_middle_of_its_action():
    game = battle(
        blue=[vehicle(*SOUTH), FAR_OFF], red=[team(*NORTH, gunner("RPG"))], fog_of_war=True
    )
    game.battle.deck.top = ["wanted-elsewhere"]
    game.order("1", "move-fire", to="south 2", target="11")
    game.react("11")
    game.interrupt("none", "D8: 1 5", "D6: 1")
    assert (game.battle.find("1"), game.shots, game.asking) == (None, [], "activate")


@pytest.mark.rule("card.recall")
@pytest.mark.parametrize(
    ("action", "more"), [("move", {"to": "south 2"}), ("hold", {}), ("overwatch", {})]
)
def test_on_3_or_4_a_vehicle_leaves_when_it_is_next_activated(action, more):
    game = drawing("wanted-elsewhere", "D6: 4", blue=[TANK, FAR_OFF])
    assert game.battle.find("1")
    game.order("1", action, **more)
    assert game.fates == ["left"] * 3


@pytest.mark.rule("card.recall")
def test_on_3_or_4_a_battery_fires_one_more_mission():
    game = drawing("wanted-elsewhere", "D6: 3", blue=[team(*SOUTH, OFFICER)], support=[MORTARS])
    call(game, PASSES, BOMBS)
    game.next_turn()
    assert "again in this battle" in no_call(game)


@pytest.mark.rule("card.recall")
@pytest.mark.parametrize("force", [{"blue": [TANK, FAR_OFF]}, {"support": [MORTARS]}])
def test_on_5_or_6_it_is_rolled_for_again_as_the_next_turn_ends(force):
    game = drawing("wanted-elsewhere", "D6: 5", **force)
    game.next_turn()
    game.next_turn("D6: 6")
    game.next_turn("D6: 1")
    assert "must leave at once" in told(game)


@pytest.mark.rule("card.bidder")
@pytest.mark.parametrize(
    ("face", "moves", "dice"),
    [
        (1, False, None),
        (2, False, "43"),
        (3, False, "43"),
        (4, True, "4"),
        (5, True, "4"),
        (6, True, "3"),
    ],
)
def test_a_breakdown_stops_a_vehicle_its_drive_its_machine_guns_or_its_main_gun(face, moves, dice):
    game = drawing(
        "breakdown",
        f"D6: {face}",
        blue=[TANK, FAR_OFF],
        red=[team(10, 10, size=1, confidence="high")],
    )
    assert ("move" in actions(game), "fire" in actions(game)) == (moves, bool(dice))
    if dice:
        summary = " ".join(game.page(unit="1", action="fire", target="11").summary)
        assert ("cannon" in summary, "MG" in summary) == ("4" in dice, "3" in dice)


@pytest.mark.rule("card.bidder")
def test_a_vehicle_that_breaks_down_as_it_sets_off_goes_nowhere():
    game = battle(
        blue=[vehicle(*SOUTH)], red=[team(*NORTH, gunner("RPG"), size=1)], fog_of_war=True
    )
    game.battle.deck.top = ["breakdown"]
    game.order("1", "move", to="south 5", **NO_ANSWER)
    game.react("11", "D8: 1 5", "D6: 2", volley("2D8", "5D10"))
    assert game.at("1") == SOUTH


@pytest.mark.rule("card.smack")
def test_field_repair_waits_for_a_breakdown_and_mends_no_battle_damage():
    game = drawing("field-repair", blue=[TANK])
    game.unit("1").marks += ("main-gun-out",)
    assert not extras(game)

    next_turn_brings(game, "breakdown", "D6: 1")
    assert "Blue plays Field Repair" in told(game)
    assert ("move" in actions(game), "main-gun-out" in game.unit("1").marks) == (True, True)


@pytest.mark.rule("card.stack")
def test_empty_sky_stops_calls_for_aircraft_until_the_next_turn_is_over():
    game = drawing("empty-sky", blue=[controller()], support=[JET])
    for _ in range(2):
        assert "away until turn 3" in no_call(game)
        game.next_turn()
    call(game, PASSES, GOOD_RUN, BOMB)


@pytest.mark.rule("card.bug-out")
def test_guns_on_the_move_takes_only_the_artillery_that_is_off_the_table():
    mortar = team(10, 40, gunner("light mortar"), size=2, traits=["weapon-team"])
    blue = [controller(*SOUTH, "forward-observer"), mortar]
    game = drawing("guns-on-the-move", blue=blue, support=[MORTARS, JET])
    assert game.choices("support", unit="1", action="call") == ["Light PGM", "Bravo"]


@pytest.mark.rule("card.golden")
def test_one_in_a_million_brews_up_the_next_anti_tank_target_and_sways_morale_for_the_turn():
    blue = [team(*SOUTH, gunner("RPG"), size=1), team(30, 30), team(20, 30)]
    game = drawing("one-in-a-million", blue=blue, red=[vehicle(*NORTH), team(30, 14)])
    game.fire("3", "12", MISS)
    game.fire("1", "11", "D6: 4 4 4")
    assert (game.battle.wrecks[0].state, game.battle.sides[BLUE].hand) == ("burning", [])
    while game.asking == "retreat":
        game.default("retreat")

    game.fire("2", "12", volley("4D8", "5D8", hits=1), FIRST_MAN, stands("3D8"))
    game.fire("12", "2", volley("3D8", "4D8", hits=1), FIRST_MAN, stands("3D12"))


@pytest.mark.rule("card.grid-down")
@pytest.mark.parametrize(
    ("ours", "theirs", "down"), [(1, 1, [BLUE]), (None, 1, [RED]), (None, None, [])]
)
def test_a_blackout_takes_the_drawers_grid_or_failing_that_the_enemys(ours, theirs, down):
    game = drawing("blackout", ours={"grid": ours}, red_side={"grid": theirs})
    game.next_turn()
    assert [side for side in (BLUE, RED) if game.battle.sides[side].backing.outage] == down


@pytest.mark.rule("card.grid-up")
def test_back_online_is_held_until_the_grid_is_down():
    game = drawing("back-online", ours={"grid": 1}, support=[MORTARS])
    assert not extras(game)
    next_turn_brings(game, "blackout")
    assert "Blue plays Back Online" in told(game)
    call(game, "D8: 2", BOMBS)


@pytest.mark.rule("card.flares")
@pytest.mark.parametrize(("dice", "hit"), [([FAILS], []), ([PASSES, "D8: 2", BOMBS], ["11"])])
def test_under_sunspots_a_call_by_way_of_the_grid_takes_a_check_first(dice, hit):
    game = drawing("sunspots", ours={"grid": 1}, support=[MORTARS])
    call(game, *dice)
    assert struck(game) == hit


@pytest.mark.rule("card.flares")
def test_sunspots_tell_on_the_enemys_grid_too():
    red = [team(*NORTH, traits=["beam-rifles"])]
    game = drawing("sunspots", blue=[TANK], red=red, red_side={"grid": 1})
    game.end_phase()
    game.fire("11", "1", FAILS)
    assert (game.shots, "loses its link" in told(game)) == ([], True)


@pytest.mark.rule("card.dust")
def test_grey_dust_stops_each_robot_that_fails_a_check_on_its_tech_level():
    blue = [team(*SOUTH, ROBOT, ROBOT, tech=2), team(20, 30, ROBOT, size=1, tech=3)]
    game = drawing("grey-dust", "D8: 3 4; D10: 3", blue=blue)
    assert [len(unit.fighters) for unit in game.battle.force(BLUE)] == [3]


@pytest.mark.rule("card.dust")
@pytest.mark.parametrize(("face", "left"), [(3, None), (4, "distributed")])
def test_grey_dust_tests_distributed_drones_too(face, left):
    game = drawing("grey-dust", f"D10: {face}", ours={"drones": "distributed", "tech": 3})
    assert game.battle.sides[BLUE].backing.drones == left
    assert f"drones {'last' if left else 'die'}" in told(game)


@pytest.mark.rule("card.bug")
def test_a_glitch_shuts_down_one_robot_or_one_vehicles_intelligence():
    blue = [team(*SOUTH, ROBOT, tech=2), vehicle(20, 30, "Drone Tank"), FAR_OFF]
    robot, tank = (
        drawing("glitch", "D2: 1", blue=blue),
        drawing("glitch", "D2: 2", blue=blue),
    )
    assert [len(unit.fighters) for unit in robot.battle.force(BLUE)] == [3, 1, 4]
    assert ([unit.id for unit in tank.battle.force(BLUE)], len(tank.battle.wrecks)) == (
        ["1", "3"],
        1,
    )


@pytest.mark.rule("card.hal", "card.smack")
def test_a_suit_virus_locks_suits_on_a_1_and_takes_a_unit_off_the_grid_until_it_is_repaired():
    game = drawing(
        "suit-virus", "D8: 1 2 8 1", blue=[SUITS, FAR_OFF], ours={"grid": 1}, support=[MORTARS]
    )
    assert [figure.wound for figure in game.unit("1").casualties] == ["serious"] * 2
    assert "call" not in actions(game)

    next_turn_brings(game, "field-repair")
    assert "call" in actions(game)


@pytest.mark.rule("card.hal", "card.bug", "card.bidder")
@pytest.mark.parametrize("card", ["suit-virus", "glitch", "breakdown"])
def test_only_the_drawer_hears_that_a_card_had_nothing_to_fall_on(card):
    game = drawing(card)
    assert ["nothing for it" in told(game, side) for side in (BLUE, RED)] == [True, False]


@pytest.mark.rule("card.negative")
def test_request_denied_blocks_one_call_for_aircraft_and_none_for_guns():
    game = red_holds("request-denied", JET, MORTARS)
    call(game, PASSES, BOMBS, support="Light Mortars")
    game.next_turn()
    call(game, support="Light PGM")
    assert "Red plays Request Denied: the call is refused." in told(game)
    game.next_turn()
    call(game, PASSES, GOOD_RUN, BOMB, support="Light PGM")


@pytest.mark.rule("card.of-course")
@pytest.mark.parametrize(("support", "dice"), [(MORTARS, ("3D8", "4D8")), (JET, ("8D10", "5D8"))])
def test_own_position_brings_a_salvo_or_a_strike_down_on_its_caller(support, dice):
    game = red_holds("own-position", support, ours={"grid": 3})
    call(game, PASSES, stands("4D8"), volley(*dice))
    assert (struck(game), game.battle.sides[RED].hand) == (["1"], [])


@pytest.mark.rule("card.of-course")
def test_a_strike_that_comes_next_turn_follows_its_caller():
    game = red_holds("own-position", "light-pgm")
    call(game, PASSES, to="east 6")
    assert "Own Position" not in told(game, BLUE)
    game.next_turn(stands("4D8"), volley("8D10", "5D8"))
    assert struck(game) == ["1"]


@pytest.mark.rule("card.coords", "card.missile")
@pytest.mark.parametrize(
    ("card", "support", "dice", "hit"),
    [
        ("spoofed-guns", MORTARS, [stands("6D8"), volley("3D8", "4D8")], "2"),
        ("spoofed-guns", JET, [GOOD_RUN, BOMB], "11"),
        ("spoofed-pilot", JET, [stands("6D8"), volley("8D10", "7D8")], "2"),
        ("spoofed-pilot", MORTARS, [BOMBS], "11"),
    ],
)
def test_spoofing_turns_its_kind_of_fire_on_the_largest_unit_in_view(card, support, dice, hit):
    blue = [
        controller(*SOUTH, "forward-observer"),
        team(30, 30, size=6),
        team(40, 40, size=8, hidden=True),
    ]
    game = red_holds(card, support, blue=blue)
    call(game, PASSES, *dice)
    assert struck(game) == [hit]


@pytest.mark.rule("card.coords")
@pytest.mark.parametrize(("order", "hit"), [("caller", "1"), ("leader", "3")])
def test_the_holder_of_a_spoofed_card_says_whom_the_fire_falls_on(order, hit):
    blue = [controller(*SOUTH, "forward-observer"), team(30, 30, size=6)]
    game = red_holds("spoofed-guns", MORTARS, blue=[*blue, team(40, 40, {"leads": "squad"})])
    game.instruct("stance", RED, topic="spoofs", order=order)
    call(game, PASSES, stands("4D8"), volley("3D8", "4D8"))
    assert struck(game) == [hit]


@pytest.mark.rule("card.negative", "card.of-course", "card.missile")
@pytest.mark.parametrize("card", ["request-denied", "own-position", "spoofed-pilot"])
def test_a_side_that_is_keeping_its_cards_lets_the_call_through(card):
    game = red_holds(card, JET)
    game.instruct("stance", RED, topic="cards", order="keep")
    call(game, PASSES, GOOD_RUN, BOMB)
    assert game.battle.sides[RED].hand == [card]


@pytest.mark.rule("card.grounded")
def test_a_gale_grounds_aircraft_and_a_uav_and_turns_back_a_strike_that_is_on_its_way():
    red = [team(*NORTH), team(30, 14, hidden=True, ambush="hold")]
    more = {"blue": [controller(), team(4, 30)], "red": red, "ours": {"drones": "uav"}}
    game = supported("light-pgm", **more, fog_of_war=True, dice=["D8: 1 1"])
    game.battle.deck.top = ["gale-warning"]
    call(game, PASSES)
    game.order("2", "move", to="south 2", **NO_ANSWER)
    game.react("11", "D8: 5 1", volley("4D8", "4D8"))

    game.next_turn()
    assert "Light PGM will not come" in told(game)
    assert "cannot fly in the gale" in no_call(game)


@pytest.mark.rule("card.grounded", "card.mist")
@pytest.mark.parametrize("card", ["gale-warning", "ground-mist"])
def test_advanced_sensors_see_through_the_weather(card):
    game = drawing(card, blue=[team(10, 22, traits=["advanced-sensors"])])
    game.fire("1", "11", volley("5D8", "5D8"))
    assert "Optimum Range" in told(game)


@pytest.mark.rule("card.mist")
@pytest.mark.parametrize(("traits", "free"), [([], False), (["advanced-sensors"], True)])
def test_mist_slows_and_blinds_a_vehicle_unless_it_has_advanced_sensors(traits, free):
    game = drawing("ground-mist", blue=[vehicle(10, 40, traits=traits)])
    assert ("fire" in actions(game)) is free
    assert free or game.refusal(unit="1", action="move", to="east 15")


@pytest.mark.rule("card.friendly")
def test_a_short_round_rolls_a_medium_guns_damage_on_a_vehicle_and_grounds_all_but_a_uav():
    blue = [vehicle(*SOUTH, traits=["air-controller", "forward-observer"])]
    game = drawing(
        "short-round", "D8: 1", blue=blue, support=[JET, MORTARS], ours={"drones": "uav"}
    )
    assert "Damage from a medium gun" in told(game)
    assert "Grounded for good: Light PGM." in told(game)
    assert "again in this battle" in no_call(game, support="Light PGM")
    assert game.page(unit="1", action="call", target="11", support="Light Mortars").order
    assert game.battle.sides[BLUE].backing.drones == "uav"


@pytest.mark.rule("card.incoming")
def test_stray_mortars_strike_a_soft_skin_and_c_ram_fires_at_them():
    dice = (CREW_STEADY, volley("6D6", "3D6"))
    game = drawing("stray-mortars", *dice, blue=[vehicle(*SOUTH, "Lorry")], ours={"c_ram": 2})
    assert struck(game) == ["1"]


@pytest.mark.rule("card.step")
def test_a_tripwire_is_2_dice_against_armour_and_unnerves_everyone_within_10_inches():
    blue = [TANK, team(20, 30), team(10, 40.5), vehicle(4, 30, confidence="high")]
    game = drawing("tripwire", "D4: 1", CREW_STEADY, volley("2D8", "4D8"), STEADY, blue=blue)
    assert game.facts("morale", "unit") == ["1", "2"]


@pytest.mark.rule("card.mad", "card.down", "card.field-book")
@pytest.mark.parametrize("card", ["trigger-happy", "nasty-fall", "local-wildlife"])
def test_cards_for_infantry_pass_vehicles_by(card):
    assert "nothing for it to fall on" in told(drawing(card, blue=[TANK]), BLUE)


@pytest.mark.rule("card.gas")
def test_masks_on_spares_robots_and_a_crew_that_is_shut_in():
    blue = [vehicle(*SOUTH), team(20, 30, ROBOT, size=1, tech=2, weapons_tech=1)]
    game = drawing("masks-on", blue=blue)
    game.fire("1", "11", STEADY, volley("4D8", "5D8"))
    game.fire("2", "11", volley("2D8", "3D8"))
    assert "Masks On" not in told(game)


@pytest.mark.rule("card.position")
def test_dead_ground_gives_a_vehicle_its_die_too():
    game = drawing("dead-ground", blue=[TANK], red=[team(*NORTH, gunner("RPG"), size=1)])
    game.end_phase()
    game.fire("11", "1", volley("2D8", "6D10"))
    assert "+1 Dead Ground" in told(game)


@pytest.mark.rule("card.of-course", "arty.counter")
def test_a_salvo_that_falls_on_its_own_side_draws_no_counter_battery_fire():
    game = red_holds("own-position", MORTARS, theirs={"counter_battery": 2})
    call(game, PASSES, stands("4D8"), volley("3D8", "4D8"))
    assert game.facts("counter-battery", "passed") == []
