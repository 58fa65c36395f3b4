import pytest

from campaign.systems.tomorrows_war.rules import damage
from tests.systems.tomorrows_war.motors import (
    CANNON,
    MG,
    STAYS,
    battle,
    can,
    can_go,
    dice,
    hit,
    hull,
    reacts_at,
    riding,
    shelled,
    wrecks,
)
from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    LOSES,
    PASSES,
    area,
    fails,
    gunner,
    roll,
    stands,
    team,
    volley,
)

SUPPRESSED, OPTICS, HALF_FP, HALF_MOVE = (
    "Vehicle Suppressed",
    "Optics Damaged",
    "Weapons Damaged",
    "Half Speed",
)
GUN_OUT, STOPPED, KILL, BREW_UP, BLOWN_UP = (
    "Main Gun Out",
    "Immobilized",
    "Vehicle Kill",
    "Brew Up",
    "Catastrophic Kill",
)
PING, ONE_HALVED, ONE_OUT, CREW = "Ping", "Weapon Damaged", "Weapon Out", "Crew Hit"
#: A light gun's column against a medium vehicle, to 11. The last three have a casualty check.
GLANCING = [
    *[SUPPRESSED] * 3,
    OPTICS,
    HALF_FP,
    HALF_MOVE,
    GUN_OUT,
    STOPPED,
    HALF_MOVE,
    GUN_OUT,
    STOPPED,
]
EVEN = [SUPPRESSED, HALF_FP, HALF_MOVE, STOPPED, GUN_OUT, KILL, KILL, *[BREW_UP] * 4, BLOWN_UP]
OVERMATCHED = [HALF_FP, HALF_MOVE, STOPPED, GUN_OUT, KILL, KILL, *[BREW_UP] * 4, BLOWN_UP, BLOWN_UP]
SHATTERED = [HALF_MOVE, STOPPED, GUN_OUT, KILL, KILL, KILL, BREW_UP, BREW_UP, *[BLOWN_UP] * 4]
HUGE = [PING, OPTICS, HALF_MOVE, ONE_HALVED, CREW, ONE_HALVED, HALF_MOVE, ONE_OUT, STOPPED]
UNHURT = roll("4D8", 4)
MEDIUM, HEAVY = (hull(10, 10, CANNON, MG, size=s, front="3D8") for s in ("medium", "heavy"))


def crewed(**unit):
    return hull(10, 10, CANNON, MG, size="medium", front="3D8", unit=unit)


@pytest.mark.rule("veh.damage", "veh.gigantic")
@pytest.mark.parametrize(
    ("table", "column", "results"),
    [
        ("soft", "small arms", [*[SUPPRESSED] * 4, *GLANCING[4:], KILL]),
        ("soft", "light", [*EVEN[:9], *[BLOWN_UP] * 3]),
        ("soft", "medium", SHATTERED),
        ("soft", "heavy", SHATTERED),
        ("light", "light", EVEN),
        ("light", "medium", OVERMATCHED),
        ("light", "heavy", [*OVERMATCHED[1:], BLOWN_UP]),
        ("medium", "light", [*GLANCING, KILL]),
        ("medium", "medium", EVEN),
        ("medium", "heavy", OVERMATCHED),
        ("heavy", "light", [*GLANCING, GUN_OUT]),
        ("heavy", "medium", [*GLANCING, KILL]),
        ("heavy", "heavy", EVEN),
        ("gigantic", "light", [PING, PING, *HUGE, CREW]),
        ("gigantic", "medium", [PING, *HUGE, KILL, BREW_UP]),
        ("gigantic", "heavy", [*HUGE, KILL, BREW_UP, BLOWN_UP]),
    ],
)
def test_the_damage_tables(table, column, results):
    found = [damage.result(table, column, roll) for roll in range(-1, 15)]
    assert [result.name for result in found] == [results[0]] * 2 + results + [results[-1]] * 2


@pytest.mark.rule("veh.damage", "ex.vehicle-hit")
def test_two_unmatched_dice_roll_a_d10_for_damage():
    game = shelled("D8: 3 4 6 8", "D8: 2 3 5", "D10: 9", roll("4D6", 4))
    assert (game.facts("damage", "result"), wrecks(game)) == ([BREW_UP], {"11": "burning"})


@pytest.mark.rule("veh.damage")
@pytest.mark.parametrize(("hits", "die"), [(1, 8), (2, 10), (3, 12), (4, 12)])
def test_the_damage_die_grows_with_each_hit_after_the_first(hits, die):
    game = shelled(volley("4D8", "3D8", hits), f"D{die}: 1", target=MEDIUM)
    assert game.facts("damage", "result") == [SUPPRESSED]


@pytest.mark.rule("veh.damage")
def test_a_suppressed_vehicle_reacts_and_fires_on_smaller_dice_for_the_turn():
    game = shelled(*hit(1), target=MEDIUM)
    assert (reacts_at(game, "11"), dice(game, "11", "1")[0]) == ((6, -1), "4D6 v 3D8")
    game.next_turn()
    assert (reacts_at(game, "11"), dice(game, "11", "1")[0]) == ((8, -1), "4D8 v 3D8")


@pytest.mark.rule("veh.damage", "veh.bail")
def test_damaged_optics_cost_one_on_reactions_and_call_for_a_bail_out_check_alone():
    game = shelled(*hit(4, stands("4D10")), target=HEAVY)
    game.next_turn()
    assert reacts_at(game, "11") == (8, -2)


@pytest.mark.rule("veh.damage")
def test_damaged_weapons_fire_half_their_dice_and_a_second_such_hit_knocks_out_the_main_gun():
    game = battle([hull(10, 30, CANNON), hull(14, 30, CANNON), team(30, 30)], [MEDIUM])

    game.fire("1", "11", *hit(2, *STAYS))
    assert dice(game, "11", "3") == ["2D8 v 3D8", "1D8 v 2D8"]
    game.fire("2", "11", *hit(2, *STAYS))
    assert dice(game, "11", "3") == ["1D8 v 2D8"]


@pytest.mark.rule("veh.damage", "veh.fire")
def test_with_its_main_gun_out_a_vehicle_still_fires_only_one_other_weapon():
    tank = hull(10, 10, CANNON, MG, MG)
    game = battle([hull(10, 30, CANNON), team(20, 30), team(30, 30)], [tank])

    game.fire("1", "11", *hit(4, *STAYS))
    game.end_phase()

    assert dice(game, "11", "2") == ["3D8 v 4D8"]
    assert "split" not in game.choices("mode", unit="11", action="fire", target="2")


@pytest.mark.rule("veh.damage")
def test_a_mobility_hit_halves_both_speeds_and_a_second_immobilizes():
    game = battle([hull(10, 30)], [hull(10, 5, CANNON)])
    game.end_phase()
    game.fire("11", "1", *hit(2, *STAYS))
    game.next_turn()
    assert (can_go(game, "north 10"), can_go(game, "north 10.5")) == (True, False)

    game.unopposed("1", "move", to="north 5.5")
    game.fire("11", "1", *hit(2, *STAYS, armour="4D8"))
    game.next_turn()

    assert "Immobilized" in game.refusal(unit="1", action="move", to="north 1")
    assert not can(game, "1", "pivot")


@pytest.mark.rule("veh.damage")
def test_a_result_that_is_in_effect_already_is_a_casualty_check_and_nothing_more():
    game = shelled(*hit(3, *STAYS))
    game.fire("2", "11", *hit(3, UNHURT))
    assert game.facts("damage", "result") == ["Immobilized again"]


@pytest.mark.rule("veh.damage", "veh.crew", "veh.morale")
def test_some_results_add_a_casualty_check_and_one_morale_check_covers_both():
    script = (volley("4D8", "3D8", hits=2), "D10: 9", "D8: 4 3 8 8", stands("3D10"), stands("3D10"))
    game = shelled(*script, target=HEAVY)
    assert [figure.down for figure in game.unit("11").figures] == [0, 1, 0, 0]


def carrier(*traits):
    return {"target": hull(10, 10, seats=4, traits=traits), "others": [riding("Kite", quality=10)]}


@pytest.mark.rule("veh.damage", "veh.crew", "veh.morale")
def test_a_kill_leaves_a_wreck_and_everyone_aboard_checks_and_gets_out():
    checks = ("D8: 3 4 4 4", "D10: 3 3 4 4", stands("3D10"), stands("2D10"))
    game = shelled(*hit(5, *checks), **carrier())
    for _ in range(game.asking == "retreat"):
        game.default("retreat")

    crew, riders = game.unit("11"), game.unit("12")
    assert (wrecks(game), crew.hull, riders.aboard) == ({"11": "wrecked"}, None, None)
    assert (len(crew.fighters), len(riders.fighters)) == (3, 2)


@pytest.mark.rule("veh.damage", "vattr.lifesaver")
@pytest.mark.parametrize(
    ("face", "traits", "crew", "riders"),
    [(7, [], "4D6", "4D8"), (7, ["lifesaver"], "4D8", "4D8"), (5, ["lifesaver"], "4D10", "4D10")],
)
def test_a_brew_up_is_survived_on_a_smaller_die_and_a_lifesavers_crew_has_a_bigger(
    face, traits, crew, riders
):
    game = shelled(*hit(face, roll(crew, 4), roll(riders, 4)), **carrier(*traits))
    assert len(game.unit("11").fighters) == len(game.unit("12").fighters) == 4


@pytest.mark.rule("veh.damage")
def test_no_one_survives_a_catastrophic_kill():
    game = shelled(volley("4D8", "3D8", hits=3), "D12: 11", **carrier())
    assert (game.fates, wrecks(game)) == (["dead"] * 8, {"11": "burning"})


@pytest.mark.rule("vattr.deathtrap")
def test_damage_to_a_deathtrap_is_rolled_at_plus_two():
    game = shelled(*hit(3, UNHURT), target=hull(10, 10, traits=["deathtrap"]))
    assert game.facts("damage", "result") == [KILL]


# The crew.


def depleted(down, *weapons, crew=4, red=None, **design):
    """Return a game in turn 2, in which so many of the crew of unit 1 are seriously wounded."""
    tank = hull(10, 30, *(weapons or (CANNON, MG)), crew=crew, **design)
    game = battle([tank], red or [team(10, 10)])
    for figure in game.unit("1").figures[crew - down :]:
        figure.wound = "serious"
    return game


@pytest.mark.rule("veh.crew")
def test_each_crew_casualty_costs_every_weapon_a_die_and_any_cost_one_on_reactions():
    game = depleted(2, crew=6)
    assert (dice(game), reacts_at(game, "1")) == (["2D8 v 3D8", "1D8 v 2D8"], (8, -2))


@pytest.mark.rule("veh.crew")
def test_the_main_gun_is_silent_until_first_aid_has_been_given():
    game = battle([hull(10, 30, CANNON), team(30, 30)], [HEAVY])
    script = (volley("4D8", "3D8", hits=2), "D10: 9", "D8: 4 3 8 8", stands("3D10"), stands("3D10"))

    game.fire("1", "11", *script)
    assert dice(game, "11", "2") == ["2D8 v 3D8"]
    game.next_turn("D6: 2")

    assert dice(game, "11", "2") == ["3D8 v 4D8", "2D8 v 3D8"]
    game.end_phase()
    assert can(game, "11", "fire")


@pytest.mark.rule("veh.crew", "ex.vehicle-crew")
@pytest.mark.parametrize(
    ("to_fire", "shots"),
    [((FAILS,), ["12>1"]), ((PASSES, stands("4D10"), volley("4D8", "5D8")), ["12>1", "1>11"])],
)
def test_a_crew_at_half_strength_checks_to_move_to_react_and_to_fire(to_fire, shots):
    red = [team(10, 10), team(20, 10, gunner("RPG"))]
    game = depleted(2, "heavy cannon", red=red)
    game.order("1", "move-fire", PASSES, to="north 3", target="11")

    game.react("12", "D8: 1 8", volley("2D8", "3D8"), FAILS, *to_fire)

    assert (game.at("1"), game.shots) == ((10, 27), shots)


@pytest.mark.rule("veh.crew")
def test_a_crew_at_half_strength_that_fails_its_check_goes_nowhere():
    game = depleted(2)
    game.unopposed("1", "move", FAILS, to="north 3")
    assert game.at("1") == (10, 30)


@pytest.mark.rule("veh.crew")
def test_a_crew_at_half_strength_that_fails_its_check_does_not_react():
    game = depleted(2, red=[hull(10, 10, CANNON)])
    game.end_phase()
    game.order("11", "fire", target="1")
    game.react("1", FAILS, volley("4D8", "3D8"))
    assert game.shots == ["11>1"]


@pytest.mark.rule("veh.crew", "veh.fire")
def test_a_crew_at_half_strength_fires_one_weapon_of_its_choice():
    game = depleted(2)
    assert dice(game) == ["2D8 v 3D8"]
    game.fire("1", "11", PASSES, stands("4D10"), volley("1D8", "2D8"), mode="only-2")
    assert game.shots == ["1>11"]


@pytest.mark.rule("veh.crew", "veh.bail")
def test_the_last_of_a_crew_bails_out_and_the_vehicle_counts_as_destroyed():
    script = (volley("4D8", "3D8", hits=2), "D10: 9", "D8: 1 1 1 8", stands("1D10"))
    game = shelled(*script, target=HEAVY)
    assert (wrecks(game), game.unit("11").quality) == ({"11": "wrecked"}, 6)


@pytest.mark.rule("veh.crew")
def test_a_vehicle_that_was_built_for_one_man_is_not_short_handed():
    game = depleted(0, crew=1)
    game.unopposed("1", "move", to="north 3")
    assert (game.at("1"), wrecks(game)) == ((10, 27), {})


@pytest.mark.rule("vattr.ai")
@pytest.mark.parametrize(("survival", "wrecked"), [(4, {}), (3, {"11": "wrecked"})])
def test_an_ai_never_bails_out_and_makes_a_survival_roll_for_a_casualty_check(survival, wrecked):
    """It is at +1 for its Tech Level, and -1 for an anti-tank weapon."""
    robot = hull(10, 10, CANNON, size="heavy", front="2D8", crew=0, tech=2)
    nerve = [stands("1D10")] * (not wrecked)
    game = shelled(volley("4D8", "3D8", hits=2), "D10: 9", f"D6: {survival}", *nerve, target=robot)
    assert wrecks(game) == wrecked


@pytest.mark.rule("vattr.backup")
def test_a_back_up_ai_takes_over_from_a_crew_that_cannot_go_on():
    tank = hull(10, 10, CANNON, size="heavy", front="1D8", tech=3, traits=["back-up-ai"])
    script = (volley("4D8", "3D8", hits=2), "D10: 9", roll("4D8"), stands("1D10"))

    game = shelled(*script, target=tank)

    assert (wrecks(game), dice(game, "11", "1")) == ({}, ["6D10 v 3D8"])
    assert reacts_at(game, "11") == (10, 0)


# Morale.


@pytest.mark.rule("veh.morale")
@pytest.mark.parametrize(("confidence", "checks"), [("low", 1), ("confident", 0), ("high", 0)])
def test_only_a_crew_of_low_confidence_checks_for_being_shelled(confidence, checks):
    script = [stands("4D10")] * checks
    game = shelled(*script, volley("4D8", "3D8"), target=crewed(confidence=confidence))
    assert len(game.facts("morale", "unit")) == checks


@pytest.mark.rule("veh.morale")
@pytest.mark.parametrize(
    ("fate", "confidence", "x", "checks"),
    [
        (hit(3, *STAYS), "low", 22, True),
        (hit(3, *STAYS), "confident", 22, False),
        (hit(5, UNHURT), "confident", 22, True),
        (hit(5, UNHURT), "confident", 22.5, False),
        (hit(5, UNHURT), "high", 22, False),
    ],
)
def test_a_crew_checks_for_a_friend_within_twelve_inches(fate, confidence, x, checks):
    friend = hull(x, 10, unit={"confidence": confidence})
    game = shelled(*fate, *[stands("4D10")] * checks, others=[friend])
    assert ("12" in game.facts("morale", "unit")) is checks


@pytest.mark.rule("veh.morale")
def test_a_crew_does_not_check_for_a_friend_that_it_cannot_see():
    red = [hull(10, 10), hull(20, 10)]
    game = battle([hull(10, 30, CANNON)], red, area("building", 14, 5, 16, 15))
    game.fire("1", "11", *hit(5, UNHURT))
    assert game.facts("morale", "unit") == []


@pytest.mark.rule("veh.morale")
def test_a_pinned_vehicle_stays_where_it_is_and_only_answers_fire_at_its_full_dice():
    game = shelled(*hit(2, stands("4D10"), fails("4D10")), guns=3)
    assert (game.at("11"), game.unit("11").turn.pinned) == ((10, 10), True)

    game.order("2", "move", to="south 1")
    assert game.asking == "activate"
    game.order("3", "fire", target="11")
    assert game.choices("reaction", unit="11") == ["fire"]
    assert dice(game, "11", "3")[0] == "4D8 v 3D8"
    game.react("none", volley("4D8", "3D8"))
    assert not can(game, "11", "fire")


def pinned_twice(*features):
    blue = [hull(10, 40, CANNON), hull(14, 40, CANNON)]
    game = battle(blue, [hull(14, 20, size="medium", front="3D8")], *features)
    game.fire("1", "11", *hit(2, stands("4D10"), fails("4D10")))
    game.fire("2", "11", *hit(5, stands("4D10"), fails("4D10")))
    for _ in range(game.asking == "retreat"):
        game.default("retreat")
    return game


@pytest.mark.rule("veh.morale")
def test_a_vehicle_that_is_pinned_twice_backs_away_a_full_tactical_move():
    game = pinned_twice()
    assert (game.at("11"), game.unit("11").facing) == ((14, 10), 180)


@pytest.mark.rule("veh.morale")
def test_a_vehicle_that_pulls_back_goes_out_of_sight_if_it_can():
    game = pinned_twice(area("building", 16, 19, 26, 22))
    game.next_turn()
    assert "no line of sight" in game.refusal(unit="2", action="fire", target="11")


# Bailing out.


@pytest.mark.rule("veh.bail")
@pytest.mark.parametrize(
    ("confidence", "wrecked"), [("low", {"11": "abandoned"}), ("confident", {})]
)
def test_only_a_crew_of_low_confidence_checks_for_bailing_out_on_a_harmless_hit(
    confidence, wrecked
):
    low = confidence == "low"
    script = (*[stands("4D10")] * low, *hit(1, *[fails("4D10")] * low))
    assert wrecks(shelled(*script, target=crewed(confidence=confidence))) == wrecked


@pytest.mark.rule("veh.bail")
def test_a_crew_that_bails_out_loses_a_die_type_and_goes_to_the_side_away_from_the_fire():
    game = shelled(*hit(3, fails("4D10")), target=crewed(confidence="high"))
    game.default("retreat")

    crew = game.unit("11")
    assert (wrecks(game), crew.quality, crew.at[0]) == ({"11": "abandoned"}, 6, 10)
    assert 6 <= crew.at[1] < 10


@pytest.mark.rule("veh.bail")
def test_a_d6_crew_that_bails_out_is_gone():
    game = shelled(*hit(3, fails("4D10")), target=crewed(quality=6))
    assert (game.battle.find("11"), game.fates) == (None, ["fled"] * 4)


@pytest.mark.rule("vattr.haven")
def test_a_safe_haven_gives_a_bigger_die_for_the_bail_out_check_alone():
    game = shelled(
        *hit(3, stands("4D12"), stands("4D10")), target=hull(10, 10, traits=["safe-haven"])
    )
    assert game.facts("bail-out", "bails") == [False]


@pytest.mark.rule("veh.bail")
@pytest.mark.parametrize(("nerve", "back_in"), [(stands("4D10"), True), (fails("4D10"), False)])
def test_a_crew_may_remount_from_the_next_turn_on_a_morale_check_as_its_activation(nerve, back_in):
    game = battle([hull(10, 30, CANNON), team(40, 40)], [hull(10, 10, CANNON)])
    game.order("1", "unbutton", PASSES)
    game.end_phase()
    game.fire("11", "1", volley("4D8", "3D8", hits=1), "D6: 6", "D8: 1", fails("4D10"))
    game.default("retreat")
    game.next_turn()

    game.unopposed("1", "remount", nerve)

    assert (game.unit("1").vehicle, can(game, "1", "fire")) == (back_in, False)
    if back_in:
        assert (game.at("1"), wrecks(game), reacts_at(game, "1")) == ((10, 30), {}, (6, -1))
        assert dice(game) == ["2D6 v 3D8"]


@pytest.mark.rule("veh.bail")
def test_a_crew_cannot_remount_in_the_turn_that_it_bails_out_nor_a_vehicle_that_is_destroyed():
    game = shelled(*hit(3, fails("4D10")))
    game.default("retreat")
    game.end_phase()
    assert not can(game, "11", "remount")

    game = shelled(*hit(5, UNHURT))
    game.default("retreat")
    game.next_turn()
    game.end_phase()
    assert (can(game, "11", "move"), can(game, "11", "remount")) == (True, False)


@pytest.mark.rule("veh.bail", "veh.crew")
def test_a_crew_that_leaves_someone_behind_remounts_a_man_short():
    game = battle([hull(10, 30, CANNON), team(40, 40)], [hull(10, 10, CANNON)])
    game.end_phase()
    game.fire("11", "1", *hit(3, fails("4D10")))
    game.default("retreat")
    game.next_turn()

    game.order("1", "split", figures="1.4", acts="rest")
    game.unopposed("1", "remount", stands("3D10"))

    assert dice(game) == ["3D6 v 3D8"]


# Gigantic vehicles.

FORT = hull(10, 10, CANNON, "heavy cannon", size="gigantic", front="3D8")


def fort_hit(face, *then):
    return (volley("5D8", "3D8", hits=1), f"D8: {face}", *then)


@pytest.mark.rule("veh.gigantic")
@pytest.mark.parametrize(
    ("face", "then", "result"), [(1, (), PING), (3, (), OPTICS), (6, (UNHURT,), CREW)]
)
def test_the_lesser_hits_on_a_gigantic_vehicle_do_not_trouble_its_crew(face, then, result):
    assert shelled(*fort_hit(face, *then), target=FORT).facts("damage", "result") == [result]


@pytest.mark.rule("veh.gigantic")
def test_a_gigantic_vehicles_weapons_are_damaged_one_at_a_time():
    game = shelled(*fort_hit(5, "D2: 2", stands("4D10")), target=FORT)
    assert dice(game, "11", "1") == ["4D8 v 3D8", "2D8 v 3D8"]

    game.fire("2", "11", *fort_hit(5, "D2: 2", stands("4D10")))
    assert dice(game, "11", "1") == ["4D8 v 3D8"]


@pytest.mark.rule("vattr.ai", "bot.combat")
def test_an_ai_survives_at_plus_one_for_each_tech_level_and_minus_one_for_the_gun():
    robot = hull(10, 10, CANNON, size="heavy", front="1D8", crew=0, tech=3)
    game = shelled(volley("4D8", "3D8", hits=2), "D10: 9", "D6: 3", stands("1D10"), target=robot)
    assert wrecks(game) == {}


@pytest.mark.rule("vattr.ai")
def test_an_ai_has_no_roll_to_survive_the_loss_of_its_hull():
    game = shelled(*hit(5), target=hull(10, 10, CANNON, front="2D8", crew=0, tech=2))
    assert (wrecks(game), game.fates) == ({"11": "wrecked"}, ["dead"])


def bus(**design):
    return hull(10, 10, CANNON, MG, seats=4, unit={"name": "Bus"}, **design)


@pytest.mark.rule("veh.damage")
def test_a_result_that_is_in_effect_already_does_not_endanger_passengers():
    game = shelled(*hit(3, *STAYS), target=bus(), others=[riding("Bus")])
    game.fire("2", "11", *hit(3, UNHURT))
    assert game.facts("crew-check", "unit") == ["11"]


@pytest.mark.rule("veh.crew")
def test_a_passenger_who_falls_silences_the_main_gun_until_first_aid():
    glancing = (volley("4D8", "3D8", hits=2), "D10: 9", UNHURT, roll("4D8", 3))
    target = bus(size="heavy", front="3D8")
    game = shelled(*glancing, *STAYS, stands("3D10"), target=target, others=[riding("Bus")])
    assert dice(game, "11", "1") == ["1D8 v 3D8"]

    game.next_turn("D6: 6")
    assert dice(game, "11", "1") == ["4D8 v 3D8", "1D8 v 3D8"]


@pytest.mark.rule("veh.bail")
def test_a_crew_on_foot_is_not_called_by_the_name_of_its_vehicle():
    game = shelled(*hit(5, UNHURT), target=bus())
    assert (game.unit("11").label, game.battle.wrecks[0].name) == ("11 Bus crew", "Bus")


@pytest.mark.rule("veh.morale", "wpn.flame")
def test_a_vehicle_that_burns_out_unnerves_its_friends_as_any_that_is_destroyed():
    game = battle([team(10, 16, gunner("flamethrower"), size=1)], [hull(10, 10), hull(16, 10)])
    game.fire("1", "11", volley("5D8", "3D8"), "D6: 1", FAILS, fails("4D10"))
    assert game.unit("12").turn.pinned


@pytest.mark.rule("veh.damage", "react.move")
def test_a_vehicle_that_is_immobilized_before_its_reaction_move_goes_nowhere():
    game = battle([hull(10, 30, CANNON), team(40, 44)], [hull(10, 10, CANNON)])
    game.order("1", "fire", target="11")
    game.react("11", LOSES, *hit(3, *STAYS), reaction="move", to="east 8")
    assert game.at("11") == (10, 10)
