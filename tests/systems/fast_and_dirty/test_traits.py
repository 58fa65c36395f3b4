"""Troop traits, each against the same plain squad of six Conscripts."""

import pytest

from tests.systems.fast_and_dirty.field import (
    BLUE_STARTS,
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

rule = pytest.mark.rule
FAR = [squad(5, 2)]
UNARMED = {"weapon": "none"}


def pair(blue=(), red=(), *features, y=31, ours=None, theirs=None, **keys):
    """Return two squads within a charge, each with some traits."""
    first, second = (
        squad(30, 40, traits=blue) | (ours or {}),
        squad(30, y, traits=red) | (theirs or {}),
    )
    return Field([first], [second], *features, **keys)


def blanks(count):
    return d6(*[1] * count)


@rule("t-assault-troops", "t-shock-troops", "t-weak", "t-no-grenades")
@pytest.mark.parametrize(
    ("trait", "bonus"),
    [("assault troops", 2), ("shock troops", 1), ("weak", -1), ("no grenades", -2)],
)
def test_what_a_trait_adds_to_an_assault(trait, bonus):
    assert pair([trait], [trait], theirs=UNARMED).clash() == [1 + bonus, bonus]


@rule("t-bug-hunter")
@pytest.mark.parametrize("alien", [True, False])
def test_bug_hunters_add_one_against_aliens(alien):
    aliens = UNARMED | {"alien": alien}
    assert pair(["bug hunter"], theirs=aliens).effect() == 2 + alien
    assert pair(["bug hunter"], theirs=aliens).clash() == [1 + alien, 0]


@rule("t-frenzied")
def test_each_frenzied_figure_has_another_kill_die():
    game = pair(["frenzied"], theirs=UNARMED)
    game.order("1", "assault", d6(4, 1, 4, 1), blanks(18))
    assert game.kill_dice == [(12, 3), (6, 5)]


@rule("t-slick")
def test_only_ten_count_against_five_slick_figures():
    game = pair([], ["slick"], ours={"size": 14}, theirs=UNARMED | {"size": 5})
    game.order("1", "assault", d6(1, 1, 6, 1), blanks(15))
    assert (game.totals, game.kill_dice) == ([1 + 1 + 5, 6], [(10, 3), (5, 5)])


@rule("t-tank-hunter")
def test_tank_hunters_add_one_to_nerve_and_two_to_penetration():
    game = Field([squad(30, 36, 1, traits=["tank hunter"])], [vehicle(30, 28, armour="MBT")])
    game.order("1", "assault", d6(3), d6(3, 2))
    assert (game.tests, game.facts("penetration", "power")) == ([("nerve", 3, 1)], [3 + 2])


@rule("t-infect")
@pytest.mark.parametrize(("rise", "size"), [(True, 7), (False, 6)])
def test_the_slain_are_infected_on_five_or_more(rise, size):
    game = pair(["infect"], theirs=UNARMED, house={"infected_rise": rise})
    game.order("1", "assault", d6(4, 1, 4, 1), d6(3, 3, 1, 1, 1, 1), blanks(6), d6(5, 4))
    assert (game.facts("infect", "infected"), game.fit("1")) == ([1], size)


@rule("t-inflexible")
def test_inflexible_troops_do_not_move_and_fire():
    assert {"fire", "move", "move-fire", "fire-move"}.intersection(
        pair(["inflexible"]).actions()
    ) == {"fire", "move"}


@rule("t-slow-firing")
def test_slow_firing_troops_roll_one_die_if_they_move():
    assert pair(["slow firing"]).fire(d6(1), saved(1), action="move-fire", to="east 1") == (3, 1)
    assert pair(["slow firing"]).fire(d6(1, 2), saved(1)) == (4, 1)


@rule("t-obvious-target")
def test_an_obvious_target_is_open_to_fire_whatever_the_priority():
    red = [squad(30, 33), squad(36, 30), squad(20, 28, traits=["obvious target"])]
    assert Field([squad(30, 40, quality="rabble")], red).targets() == ["11", "13"]


@rule("t-goon")
def test_goons_fire_worse_never_rush_and_only_return_fire_at_long_range():
    assert pair(["goon"]).effect() == 2 - 1
    game = pair([], ["goon"], y=20)
    assert {"fire", "rush"}.isdisjoint(game.actions("11"))
    game.fire(d6(3, 1), saved(1))
    assert (game.facts("damage", "armour"), game.targets("11")) == ([0], ["1"])


@rule("t-zombie")
def test_zombies_are_relentless_fanatics_who_fire_badly_and_do_not_rush():
    game = pair(["zombie"])
    game.kill("1", 3)
    game.set("1", "pinned")
    assert "rush" not in game.actions()
    assert game.effect() == 1 - 2
    assert pair(["zombie"], y=24).targets() == []
    assert "rush" in pair(["zombie"], house={"zombies_rush": True}).actions()


@rule("t-primitive")
def test_primitives_roll_one_die_and_may_be_pinned_by_their_first_taste_of_fire():
    game = pair([], ["primitive"])
    assert game.fire(d6(1), saved(1), unit="11", target="1") == (3, 1)
    game.fire(d6(1, 1), d6(3))
    assert game.unit("11").marker == "pinned"
    game.next_turn()
    game.fire(d6(1, 1))
    assert game.tests == []


@rule("t-holy", "t-unholy", "t-tough")
@pytest.mark.parametrize(
    ("weapon", "armour", "power", "defence"),
    [
        ("holy weapon", "holy armour", 3, 3),
        ("holy weapon", "unholy armour", 2, 1),
        ("unholy weapon", "unholy armour", 3, 3),
        ("unholy weapon", "holy armour", 2, 1),
        ("brave", "tough", 2, 2),
    ],
)
def test_what_traits_add_to_damage_and_armour(weapon, armour, power, defence):
    game = pair([weapon], [armour])
    game.hit(saved(1))
    assert (game.facts("damage", "power"), game.facts("damage", "armour")) == ([power], [defence])


@rule("t-save")
def test_a_save_cancels_a_hit_on_five_or_more():
    game = pair([], ["save"])
    game.fire(d6(4, 1), d6(5, 4), killed(1))
    assert game.fit("11") == 5


@rule("t-save", "powered")
def test_powered_troops_with_a_save_roll_only_once_in_an_assault():
    game = pair([], ["save"], theirs=UNARMED | {"armour": "light power", "size": 2})
    game.order("1", "assault", d6(1, 1, 1, 1), d6(3, 1, 1, 1, 1, 1), blanks(4), d6(4))
    assert game.fit("11") == 1


@rule("t-huge")
def test_a_huge_figure_has_no_cover_and_fires_a_heavy_weapon_on_the_move():
    game = Field(
        [team(30, 40, crew=1, traits=["huge"])], [squad(30, 28)], area("rubble", 20, 38, 40, 42)
    )
    assert game.effect(action="move-fire", to="east 1") == 3 - 2
    assert game.fire(d6(4, 1), saved(1), unit="11", target="1") == (3, 1)


@rule("t-huge")
def test_it_rolls_four_kill_dice_and_a_winner_that_leaves_it_standing_falls_back():
    game = pair([], ["huge"], ours={"size": 2}, theirs=UNARMED | {"size": 1})
    game.order("1", "assault", d6(4, 1, 5), blanks(6))
    assert (game.kill_dice, game.at("11"), game.at("1")) == (
        [(2, 3), (4, 5)],
        (30, 31),
        (30, 38.85),
    )


def broken(trait, *more, lost=3, **keys):
    game = Field([squad(30, 40, traits=[trait], **keys), *more], FAR)
    game.kill("1", lost)
    return game


@rule("t-brave", "t-shaky")
@pytest.mark.parametrize(
    ("trait", "dice", "successes"), [("brave", (4, 1), 2), ("shaky", (4, 4), 2)]
)
def test_the_brave_and_the_shaky_roll_two_dice_for_morale(trait, dice, successes):
    game = broken(trait)
    game.order("1", "hold", d6(*dice))
    assert game.tests == [("morale", 4, successes)]


@rule("t-fanatic", "t-droid", "t-grizzled", "t-gene-troopers")
@pytest.mark.parametrize(
    ("trait", "lost"), [("fanatic", 5), ("droid", 5), ("grizzled", 4), ("gene troopers", 5)]
)
def test_some_troops_do_not_test_when_others_would(trait, lost):
    game = broken(trait, lost=lost)
    game.order("1", "hold")
    assert game.tests == []


@rule("t-grizzled", "t-gene-troopers")
@pytest.mark.parametrize("trait", ["grizzled", "gene troopers"])
def test_the_grizzled_and_gene_troopers_do_test_in_the_end(trait):
    game = broken(trait, lost=5)
    game.set("1", "under-fire")
    game.order("1", "hold", d6(1, 1, 1))
    assert game.unit("1").fate == "fled"


@rule("t-droid", "t-hero")
def test_a_scenario_is_held_to_who_can_have_a_trait():
    assert "never Elite" in mistakes([squad(30, 40, quality="elite", traits=["droid"])])
    assert "more than one figure" in mistakes([squad(30, 40, traits=["hero"])])
    assert "Brave" in mistakes([squad(30, 40, traits=["brav"])])


@rule("t-terrifying", "t-fearless")
@pytest.mark.parametrize(
    ("traits", "y", "tests"), [([], 32, 1), ([], 31.5, 0), (["fearless"], 32, 0)]
)
def test_terror_within_eight_inches_forces_a_test_on_all_but_the_fearless(traits, y, tests):
    game = pair(traits, ["terrifying"], y=y)
    game.order("1", "hold", *[d6(4, 4, 4)] * tests)
    assert len(game.tests) == tests


@rule("t-relentless")
def test_the_relentless_ignore_markers_and_have_no_cover():
    game = pair([], ["relentless"], area("rubble", 20, 29, 40, 33))
    assert game.fire(d6(4, 1), saved(2)) == (6, 2)
    assert game.effect("11", "1") == 2


@rule("t-hardened")
def test_the_hardened_ignore_fire_until_their_first_casualty():
    game = pair([], ["hardened"], y=25)
    game.hit(saved(1))
    assert game.reach(unit="11") == 6
    game.next_turn()
    game.hit(killed(1))
    assert game.reach(unit="11") == 4


@rule("t-gung-ho")
@pytest.mark.parametrize(("traits", "reaches"), [(["gung ho"], True), ([], False)])
def test_gung_ho_troops_charge_their_full_distance_under_fire(traits, reaches):
    game = pair(traits, y=29)
    game.set("1", "under-fire")
    assert ("assault" in game.actions(), game.reach()) == (reaches, 4)


@rule("t-aggressive")
def test_under_fire_aggressive_troops_move_only_forward_and_need_no_response_test():
    game = pair(["aggressive"], options={"response": True})
    game.set("1", "under-fire")
    assert "only toward the enemy" in game.refusal(unit="1", action="move", to="south 2")
    game.order("1", "move", to="north 2")
    assert game.at("1") == (30, 38)


@rule("t-cautious")
@pytest.mark.parametrize(("die", "y"), [((3, 1, 1), 40), ((4,), 43)])
def test_under_fire_cautious_troops_test_to_leave_cover_and_fire_if_they_stay(die, y):
    game = pair(["cautious"], [], area("foliage", 28, 39, 32, 41))
    game.set("1", "under-fire")
    game.order("1", "move", d6(*die), to="south 3")
    assert game.at("1") == (30, y)


@rule("t-cautious")
@pytest.mark.parametrize(("under_fire", "cover_ends"), [(False, 41), (True, 46)])
def test_cautious_troops_need_no_test_unless_under_fire_and_leaving_cover(under_fire, cover_ends):
    game = pair(["cautious"], [], area("foliage", 28, 39, 32, cover_ends))
    if under_fire:
        game.set("1", "under-fire")
    game.order("1", "move", to="south 3")
    assert game.at("1") == (30, 43)


@rule("t-timid")
def test_timid_troops_that_fail_to_assault_fire_instead():
    game = pair(["timid"])
    game.order("1", "assault", d6(3), d6(1, 1), saved(1))
    assert (game.at("1"), game.shots) == ((30, 40), ["1>11"])


@rule("t-hesitant")
def test_far_from_the_enemy_hesitant_troops_may_only_take_cover():
    game = pair(["hesitant"], [], area("foliage", 33, 38, 37, 42), y=24.5)
    game.order("1", "fire", d6(3))
    assert (game.shots, game.at("1")) == ([], (33.7, 40))
    assert pair(["hesitant"], y=25).effect() == 2


@rule("t-hivemind")
@pytest.mark.parametrize(("x", "tests"), [(42, 0), (43, 1)])
def test_a_hivemind_is_fanatic_within_twelve_inches_of_its_controller(x, tests):
    game = broken("hivemind", squad(x, 40, 1, traits=["mind controller"]))
    game.set("1", "under-fire")
    assert game.reach() == 6 - 2 * tests
    game.order("1", "hold", *[d6(4, 4, 4)] * tests)


@rule("t-tech-reverence")
def test_reverent_troops_are_brave_near_a_vehicle_and_shaken_by_its_loss():
    game = broken("tech reverence", vehicle(42, 40))
    game.order("1", "hold", d6(4, 1))
    assert game.tests == [("morale", 4, 2)]
    game = Field(
        [team(30, 45, "light autocannon")],
        [vehicle(30, 25), squad(41, 25, traits=["tech reverence"])],
    )
    game.fire(d6(3), d6(3, 2, 2))
    game.order("12", "hold", d6(4, 4, 4))
    assert game.tests == [("morale", 4, 3)]


@rule("t-berserk")
def test_in_reach_of_an_enemy_berserkers_charge_whatever_their_state_and_order():
    game = pair(["berserk"], theirs=UNARMED | {"size": 3}, y=29)
    game.kill("1", 3)
    game.set("1", "pinned")
    assert game.clash(action="hold") == [1 + 2, 0]
    assert game.tests == []


@rule("t-combat-drugs")
def test_drugs_give_one_swift_berserk_charge_and_then_take_their_toll():
    game = pair(["combat drugs"], ["terrifying"], theirs=UNARMED, y=27)
    assert "assault" not in game.actions()
    game.order("1", "drugs", d6(1, 1, 3, 1), blanks(12), d6(6, 5, 5, 5, 5, 5))
    assert (game.totals, game.fit("1")) == ([1 + 1 + 2, 3], 5)
    game.next_turn()
    assert "drugs" not in game.actions()


@rule("t-swift", "t-slow", "t-agile", "t-flyer")
@pytest.mark.parametrize(
    ("trait", "features", "far"),
    [
        ("swift", [], 16),
        ("slow", [], 8),
        ("agile", [area("rough", 0, 20, 54, 49)], 12),
        ("flyer", [area("cliff", 0, 44, 54, 48)], 12),
    ],
)
def test_how_far_some_troops_rush(trait, features, far):
    assert Field([squad(30, 50, traits=[trait])], FAR, *features).reach("rush") == far


@rule("t-flyer", "t-bestow")
@pytest.mark.parametrize(("obstacle", "on_foot"), [("wall", 5), ("high-wall", 3)])
def test_flyers_pay_nothing_for_an_obstacle_even_if_the_trait_is_lent(obstacle, on_foot):
    def reach(*blue):
        return Field(blue, FAR, line(obstacle, 0, 54, 48.5)).reach()

    lender = {"leadership": "novice", "joins": "Alpha", "traits": ["bestow"], "bestows": "flyer"}
    assert reach(squad(30, 50)) == on_foot
    assert reach(squad(30, 50, traits=["flyer"])) == reach(squad(30, 50), lender) == 6


@rule("t-flyer")
def test_flyers_have_no_cover_and_cannot_be_assaulted():
    game = pair([], ["flyer"], area("rubble", 20, 29, 40, 33))
    assert "assault" not in game.actions()
    assert game.fire(d6(4, 1), saved(2)) == (6, 2)


@rule("t-air-mobile")
@pytest.mark.parametrize(("riders", "landed"), [({}, False), ({"heavy": "light mortar"}, True)])
def test_air_mobile_troops_get_out_in_the_air_unless_they_have_a_heavy_weapon(riders, landed):
    blue = [
        vehicle(30, 40, mobility="fly", seats=9),
        {"aboard": "Alpha", "traits": ["air mobile"], **riders},
    ]
    game = Field(blue, FAR)
    game.order("1", "unload", then="nothing")
    assert ("Landed" in game.unit("1").status) == landed


@rule("t-elusive")
def test_elusive_troops_slip_out_of_sight_once_a_turn_and_the_firer_picks_again():
    red = [squad(30, 30, traits=["elusive"]), squad(40, 30)]
    game = Field([squad(30, 40)], red, area("dense-woods", 27, 20, 33, 29))
    game.order("1", "fire", target="11")
    game.default("evade", d6(1, 1), saved(1))
    assert (game.at("11"), game.shots) == ((30, 26), ["1>12"])


@rule("t-elusive")
def test_in_the_open_they_fall_back_only_if_told_to():
    game = Field([squad(30, 40), squad(34, 39)], [squad(30, 27, traits=["elusive"])])
    game.order("1", "fire")
    game.default("evade", d6(1, 1), saved(1))
    assert game.at("11") == (30, 27)
    game.order("2", "fire")
    game.answer("evade", d6(6, 1), saved(1), to="Straight back")
    assert game.facts("shot", "effect") == [6 + 2 - 2 - 1]
    assert game.unit("11").range_to(game.unit("2")) == pytest.approx(12.65 + 4, abs=0.05)


@rule("t-elusive")
def test_they_do_so_only_once_a_turn_even_after_an_assault_of_their_own():
    game = Field([squad(30, 40), squad(34, 39)], [squad(30, 27, traits=["elusive"])], pace="auto")
    game.instruct("stance", RED, topic="elusive", order="always")
    game.unit("11").pace = "charge"
    assert game.effect() == 2 - 2
    game.effect("2")
    assert game.at("11") == (30, 23)


@rule("t-infiltration", "t-goon")
def test_infiltrators_who_never_rush_make_a_move():
    game = Field([squad(30, 50, traits=["infiltration", "goon"])], FAR, dice=())
    assert 'can go 6"' in game.refusal(to="north 7")


@rule("t-infiltration")
def test_infiltrators_rush_before_the_first_initiative():
    game = Field([squad(30, 50, traits=["infiltration"])], FAR, dice=())
    game.answer("infiltrate", BLUE_STARTS, to="north 12")
    assert (game.at("1"), game.unit("1").spent, game.asking) == ((30, 38), False, "initiative")


def hero(trait="hero", **keys):
    return {"size": 1, "traits": [trait], **keys}


@rule("t-hero")
def test_a_hero_fires_apart_and_at_close_range_picks_his_man():
    game = Field(
        [squad(30, 40, 2), hero(leadership="novice", joins="Alpha")],
        [squad(30, 31, support=["SAW"])],
    )
    game.instruct("stance", BLUE, topic="hero", order="support")
    game.order("1", "fire", d6(1, 1), d6(3), killed(1), target="11")
    assert game.shots == ["1>11", "2>11"]
    assert "SAW" not in [figure.weapon for figure in game.unit("11").fit]


@rule("t-hero")
def test_a_hero_is_shock_troops_and_only_another_hero_fires_at_him_unhindered():
    assert pair(theirs=hero()).effect() == 2 - 2
    assert pair(ours=hero(), theirs=hero()).effect() == 0
    assert pair(ours=hero(), theirs=UNARMED | {"size": 1}).clash() == [1 + 1, 0]


@rule("t-villain")
@pytest.mark.parametrize(("die", "fit"), [(5, 1), (4, 0)])
def test_a_villain_lies_where_he_fell_and_gets_up_on_five_or_more(die, fit):
    game = Field([squad(30, 40), squad(34, 40)], [squad(30, 31) | hero("villain")])
    game.hit(killed(1))
    assert (game.unit("11").fate, game.targets("2")) == (None, [])
    game.next_turn(d6(die), BLUE_STARTS)
    assert (game.fit("11"), bool(game.unit("11").position)) == (fit, bool(fit))


@rule("t-legend")
def test_a_legend_always_rolls_a_six():
    assert pair(ours=hero("legend")).fire(saved(2)) == (6, 2)
    game = pair(ours=hero("legend"), theirs=UNARMED | {"size": 1})
    game.order("1", "assault", d6(5), blanks(2))
    assert game.totals == [6 + 1 + 1, 5]


@rule("t-villain")
def test_a_fallen_villain_takes_no_go_and_holds_no_ones_fire_priority():
    blue = [squad(30, 40), squad(34, 40, quality="rabble")]
    game = Field(blue, [squad(30, 31) | hero("villain"), squad(40, 26)])
    game.hit(killed(1))
    assert "11" not in game.choices("unit")
    assert game.targets("2") == ["12"]


@rule("t-hesitant")
def test_hesitant_troops_that_are_told_to_hold_do_so():
    game = pair(["hesitant"], [], area("foliage", 33, 38, 37, 42), y=20)
    game.order("1", "hold")
    assert (game.tests, game.at("1")) == ([], (30, 40))


@rule("t-berserk")
def test_berserkers_cannot_be_held_back_and_a_leader_still_gets_away():
    blue = [squad(30, 40, traits=["berserk"]), {"leadership": "novice", "joins": "Alpha"}]
    game = Field(blue, [squad(30, 31, **UNARMED)], options={"opportunity": True})
    assert "watch" not in game.actions()
    assert game.clash(action="hold", detach="2") == [1 + 2, 0]
    assert game.fit("2") == 1


@rule("t-relentless", "crossfire")
def test_the_relentless_are_not_tested_for_a_crossfire():
    red = [squad(30, 25, traits=["relentless"])]
    game = Field([squad(30, 40, 2), squad(30, 15, 2)], red, options={"crossfire": True})
    game.fire(d6(1, 1))
    game.fire(d6(1, 1), unit="2")
    assert game.tests == []


@rule("t-flyer", "t-bestow")
def test_troops_who_are_lent_flight_are_not_slowed_by_the_ground():
    lender = {"leadership": "novice", "joins": "Alpha", "traits": ["bestow"], "bestows": "flyer"}
    assert Field([squad(30, 50), lender], FAR, area("rough", 0, 20, 54, 49)).reach() == 6


@rule("t-droid")
def test_droids_neither_fear_terror_nor_fire_as_if_broken():
    game = pair(["droid"], ["terrifying"], y=33)
    game.kill("1", 3)
    assert (game.effect(), game.tests) == (1, [])


@rule("t-berserk", "response")
def test_berserkers_are_warned_of_and_need_no_command_response():
    game = pair(["berserk"], theirs=UNARMED, options={"response": True})
    assert "it will assault 11 Kite" in " ".join(game.page(unit="1", action="hold").summary)
    assert (game.clash(), game.tests) == ([1 + 2, 0], [])


@rule("t-save")
def test_a_save_also_cancels_a_kill_in_an_assault():
    game = pair([], ["save"], theirs=UNARMED)
    game.order("1", "assault", d6(4, 1, 4, 1), d6(3, 3, 1, 1, 1, 1), blanks(6), d6(5, 4))
    assert game.fit("11") == 5


@rule("t-hardened")
def test_the_hardened_are_no_longer_so_even_if_their_casualty_recovers():
    game = pair([], ["hardened"], y=25, options={"wounded": True})
    game.hit(d6(1, 1))
    game.order("11", "aid", d6(6), then="nothing")
    game.unit("11").figures[-1].hurt, game.unit("11").figures[-1].state = 0, ""
    game.next_turn()
    game.hit(saved(1))
    assert game.reach(unit="11") == 4


@rule("t-hivemind")
def test_a_hit_can_fall_on_the_leader_who_is_the_controller():
    game = pair([], ["mind controller"])
    game.hit(killed(1), d6(1))
    assert not game.battle.has(game.unit("11"), "Fanatic")


@rule("t-timid")
def test_timid_troops_that_pass_go_in_and_need_no_test_to_move():
    game, walker = pair(["timid"], theirs=UNARMED), pair(["timid"])
    game.order("1", "assault", d6(4), d6(2, 1, 3, 1), blanks(12))
    walker.order("1", "move", to="north 2")
    assert (game.totals, walker.tests) == ([3, 3], [])


@rule("t-hesitant")
def test_hesitant_troops_act_if_they_pass_and_keep_any_cover_that_they_have_if_they_fail():
    wall = area("rubble", 33, 38, 37, 42)
    bold, shy = (pair(["hesitant"], [], area("foliage", 28, 38, 32, 42), wall, y=20) for _ in "ab")
    bold.order("1", "move", d6(4), to="north 5")
    shy.order("1", "move", d6(3), to="north 5")
    assert (bold.at("1"), shy.at("1")) == ((30, 35), (30, 40))


@rule("t-hero")
def test_beyond_close_range_a_heros_hit_falls_at_random():
    game = Field([squad(30, 45) | hero()], [squad(30, 25, support=["SAW"])])
    game.instruct("stance", BLUE, topic="hero", order="support")
    game.order("1", "fire", d6(5), killed(1), "D6: 2", target="11")
    assert "SAW" in [figure.weapon for figure in game.unit("11").fit]


@rule("t-berserk", "weapon-teams")
def test_a_berserk_weapons_team_does_not_charge():
    gun = {"at": (30, 40), "heavy": "light machine gun", "traits": ["berserk"]}
    game = Field([gun], [squad(30, 33)])
    game.order("1", "hold")
    assert (game.totals, game.at("1")) == ([], (30, 40))
