"""Civilians on the battlefield: in the way, dispersed, swayed, mixed in and hostile."""

import pytest

from tests.systems.tomorrows_war.insurgents import (
    SUPPORTER,
    led,
    preview,
    seen_by,
    told,
    uprising,
)
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FAILS,
    RED,
    area,
    stands,
    team,
    volley,
)

MISS = f"{FAILS}; {volley('4D8', '4D8')}"


def feat(deed, side):
    return [{"kind": "feat", "deed": deed, "points": 2, "side": side}]


def crowd(x, y, *features, blue=None, red=None, steered_by=None, **rules):
    """Return a game with one mob, and by default Alpha at (10, 30) facing Kite at (10, 10)."""
    mobs = [{"name": "Crowd", "at": (x, y), "steered_by": steered_by}]
    blue, red = blue or [team(10, 30), team(44, 44)], red or [led(10, 10)]
    return uprising(blue, red, *features, mobs=mobs, **rules)


def mob_at(game):
    return pytest.approx(game.battle.mobs[0].at, abs=0.3)


@pytest.mark.rule("civ.mob")
def test_at_the_end_of_a_turn_a_mob_drifts_three_inches_toward_the_nearest_gunfire():
    game = crowd(30, 30)
    game.fire("1", "11", MISS)
    game.end_phase()
    game.fire("11", "1", volley("4D8", "5D8"))
    game.next_turn()
    assert mob_at(game) == (27, 30)

    game.next_turn()
    assert mob_at(game) == (27, 30)


@pytest.mark.rule("civ.mob")
@pytest.mark.parametrize(("x", "ends"), [(17.5, 16), (15, 15)])
def test_a_drifting_mob_stops_six_inches_from_a_unit(x, ends):
    game = crowd(x, 30)
    game.fire("1", "11", MISS)
    game.next_turn()

    assert mob_at(game) == (ends, 30)


@pytest.mark.rule("civ.mob")
def test_a_hidden_unit_does_not_stop_a_mob():
    game = crowd(30, 30, red=[led(10, 10), led(25, 33, hidden=True, ambush="hold")])
    game.fire("1", "11", MISS)
    game.next_turn()

    assert mob_at(game) == (27, 30)


@pytest.mark.rule("civ.mob")
def test_regulars_cannot_fire_through_a_mob():
    assert "Crowd is in the line of fire" in crowd(11, 20).refusal(unit="1", target="11")


@pytest.mark.rule("civ.mob")
def test_no_one_can_stand_on_a_mob_or_walk_through_it():
    game = crowd(10, 26)
    assert "Crowd is in the way" in game.refusal(unit="1", action="move", to="north 4")
    assert game.refusal(unit="1", action="move", to="north 12")


@pytest.mark.rule("civ.mob")
@pytest.mark.parametrize(("dice", "score"), [(["D8: 3"], 0), (["D8: 2", stands("4D10")], 2)])
def test_fire_within_two_inches_of_a_mob_hits_a_civilian_on_a_one_or_two(dice, score):
    game = crowd(13, 20, objectives=feat("civilian", "Red"))
    assert "a 1 or 2 hits Crowd" in preview(game, unit="1", action="fire", target="11")

    game.fire("1", "11", MISS, *dice)
    assert game.scores == (0, score)


@pytest.mark.rule("civ.mob")
def test_a_reaction_warns_of_a_mob_near_its_line_too():
    game = crowd(13, 20)
    game.order("1", "fire", target="11")

    assert "a 1 or 2 hits Crowd" in preview(game, unit="11")


@pytest.mark.rule("civ.mob")
def test_fire_farther_from_a_mob_or_over_its_heads_is_safe():
    crowd(13.5, 20).fire("1", "11", MISS)
    crowd(10, 20, area("hill", 6, 28, 14, 34)).fire("1", "11", MISS)


@pytest.mark.rule("civ.mob")
def test_irregulars_fire_through_a_mob_at_the_same_risk():
    game = crowd(10, 20)
    game.end_phase()
    game.fire("11", "1", volley("4D8", "5D8"), "D8: 1", stands("4D10"))

    assert game.facts("stray", "hit") == [True]


@pytest.mark.rule("civ.disperse")
@pytest.mark.parametrize(("level", "face", "goes"), [(4, 5, True), (4, 4, False), (2, 3, True)])
def test_a_roll_over_the_insurgency_level_disperses_a_mob(level, face, goes):
    game = crowd(16, 30, insurgency_level=level, objectives=feat("dispersed", "Blue"))
    game.order("1", "disperse", f"D8: {face}")

    assert (not game.battle.mobs, game.scores) == (goes, (2 * goes, 0))
    assert f"{face} (D8), needing more than {level}" in told(game)


@pytest.mark.rule("civ.disperse", "attr.interpreter")
@pytest.mark.parametrize(
    ("side", "needs", "chance"),
    [
        ({"civilians": "hostile"}, 6, "38%"),
        ({"civilians": "friendly"}, 4, "62%"),
        ({"traits": ["interpreter"]}, 4, "62%"),
        ({"civilians": "friendly", "traits": ["interpreter"]}, 3, "75%"),
    ],
)
def test_the_mood_of_the_people_and_an_interpreter_are_worth_one_each(side, needs, chance):
    for face in (needs - 1, needs):
        game = crowd(16, 30, blue_side=side)
        assert f"{chance} to succeed" in preview(game, unit="1", action="disperse")
        game.order("1", "disperse", f"D8: {face}")
        assert game.facts("disperse", "passed") == [face == needs]


@pytest.mark.rule("civ.disperse")
@pytest.mark.parametrize(
    ("blue_hits", "red_hits", "chance"),
    [(True, False, "38%"), (False, True, "62%"), (True, True, "38%"), (False, False, "50%")],
)
def test_hurting_civilians_costs_one_and_gives_a_blameless_enemy_one(blue_hits, red_hits, chance):
    def stray(hits):
        return f"D8: 1; {stands('4D10')}" if hits else "D8: 8"

    game = crowd(13, 26)
    game.fire("1", "11", MISS, stray(blue_hits))
    game.end_phase()
    game.fire("11", "1", volley("4D8", "5D8"), stray(red_hits))
    game.next_turn()

    assert f"{chance} to succeed" in preview(game, unit="1", action="disperse")


@pytest.mark.rule("civ.disperse")
def test_only_regulars_within_six_inches_can_try_and_they_do_nothing_else():
    assert 'no mob within 6"' in crowd(16.5, 30).refusal(unit="1", action="disperse")

    game = crowd(15, 27, red=[led(18, 23)])
    game.order("1", "disperse", "D8: 1")
    assert "already activated" in game.refusal(unit="1", action="hold")
    game.end_phase()
    assert "only Regulars" in game.refusal(unit="11", action="disperse")


def agitator(size=4, **rules):
    """Return an End Phase in which Kite is in contact with a mob."""
    game = crowd(13, 10, red=[led(10.5, 10, size=size)], **rules)
    game.end_phase()
    return game


@pytest.mark.rule("civ.convert")
@pytest.mark.parametrize(("face", "ends"), [(3, (19, 10)), (4, (13, 10))])
def test_a_leader_steers_a_mob_six_inches_on_a_roll_under_the_level(face, ends):
    game = agitator(objectives=feat("swayed", "Red"))
    order = {"mode": "steer", "to": "east 6"}
    assert "less than 4 on a D6: 50%" in preview(game, unit="11", action="sway", **order)
    assert game.refusal(unit="11", action="sway", mode="steer", to="east 7")

    game.order("11", "sway", f"D6: {face}", **order)
    assert (mob_at(game), game.scores) == (ends, (0, 2 * (face < 4)))
    assert game.battle.mobs[0].steered_by is None


@pytest.mark.rule("civ.convert")
@pytest.mark.parametrize(
    ("size", "face", "riflemen", "rpgs"),
    [
        (2, 4, 3, 0),
        (2, 5, 3, 1),
        (2, 6, 5, 1),
        (4, 5, 6, 1),
        (4, 6, 7, 1),
        (5, 6, 8, 1),
        (9, 6, 8, 1),
    ],
)
def test_the_more_men_are_with_the_leader_the_bigger_the_unit_that_he_arms(
    size, face, riflemen, rpgs
):
    game = agitator(size)
    game.order("11", "sway", "D6: 1", f"D6: {face}", "D6: 3", mode="arm")

    weapons = [figure.weapon and figure.weapon.name for figure in game.unit("13").figures]
    assert (weapons.count(None), weapons.count("RPG")) == (riflemen, rpgs)
    assert (game.battle.mobs, game.unit("13").irregular) == ([], True)
    assert "already activated" in game.refusal(unit="13", action="hold")


@pytest.mark.rule("civ.convert")
def test_a_leader_on_his_own_has_no_one_to_hand_out_weapons():
    assert agitator(size=1).refusal(unit="11", action="sway", mode="arm")


@pytest.mark.rule("civ.convert")
def test_a_leader_walks_into_contact_first():
    game = crowd(18, 10)
    game.end_phase()
    game.order("11", "sway", "D6: 6", mode="arm")

    assert game.unit("11").touches(game.battle.mobs[0])
    assert game.facts("sway", "passed") == [False]


@pytest.mark.rule("civ.convert")
def test_only_an_irregular_leader_can_sway_a_mob():
    game = crowd(13, 20, blue=[led(13, 23)], red=[team(13, 17)])
    assert "no popular leader" in game.refusal(unit="1", action="sway")
    game.end_phase()
    assert "no popular leader" in game.refusal(unit="11", action="sway")


@pytest.mark.rule("civ.convert")
def test_the_names_of_an_armed_mob_do_not_count_the_units_in_hiding():
    seen = []
    for more in (0, 1):
        red = [led(10.5, 10), led(30, 4, size=1, hidden=True)]
        blue = [team(10, 30), *[team(44, 44, hidden=True)] * more, team(40, 44, hidden=True)]
        game = crowd(13, 10, red=red, blue=blue)
        game.end_phase()
        game.order("11", "sway", "D6: 1 1 3", mode="arm")
        seen.append(seen_by(game, RED))

    assert seen[0] == seen[1]


def mixed(**rules):
    """Return a game in which Kite is three armed men and two unarmed."""
    red = [led(10, 10, SUPPORTER, SUPPORTER, size=5)]
    return uprising([team(10, 30, size=6), team(44, 44)], red, **rules)


@pytest.mark.rule("civ.mixed")
def test_the_unarmed_count_for_defense_but_not_for_firepower():
    game = mixed()
    game.fire("1", "11", FAILS, volley("6D8", "5D8"))
    game.end_phase()

    game.fire("11", "1", volley("3D8", "4D8"))


@pytest.mark.rule("civ.mixed")
def test_hits_fall_on_the_unarmed_first_and_count_as_civilians_not_as_kills():
    kills = {"kind": "casualty", "fate": "dead", "points": 1, "side": "Blue"}
    game = mixed(objectives=[kills, *feat("civilian", "Red")])
    game.fire("1", "11", FAILS, volley("6D8", "5D8", hits=2), stands("3D10"), stands("6D10"))

    assert (len(game.unit("11").fighters), len(game.unit("11").figures)) == (3, 3)
    assert game.scores == (0, 4)


@pytest.mark.rule("civ.mixed")
def test_a_standing_order_puts_the_hits_on_the_armed():
    game = mixed()
    game.instruct("stance", RED, topic="shield", order="armed")
    assert told(game, BLUE) == ""
    game.fire("1", "11", FAILS, volley("6D8", "5D8", hits=1), "D6: 6", stands("2D10"))

    assert (len(game.unit("11").fighters), len(game.unit("11").supporters)) == (2, 2)


@pytest.mark.rule("civ.mixed")
def test_the_unarmed_scatter_once_no_one_armed_is_left():
    game = mixed()
    game.instruct("stance", RED, topic="shield", order="armed")
    game.fire("1", "11", FAILS, volley("6D8", "5D8", hits=3))

    assert game.fates == ["fled", "fled"]


@pytest.mark.rule("civ.mixed")
def test_the_unarmed_do_not_slow_a_mob_as_dependents_would():
    game = mixed()
    game.end_phase()
    game.order("11", "move", to="east 12")

    assert game.at("11") == (22, 10)


def hecklers(x, y, **rules):
    game = crowd(x, y, steered_by="Red", **rules)
    assert "Crowd" not in game.choices("unit")
    game.end_phase()
    return game


@pytest.mark.rule("civ.hostile")
def test_a_hostile_mob_moves_once_in_its_sides_phase_and_can_block_fire():
    game = hecklers(22, 20)
    assert game.refusal(unit="Crowd", action="move", to="west 13")
    game.order("Crowd", "move", to="west 12")
    assert (mob_at(game), "Crowd" in game.choices("unit")) == ((10, 20), False)

    game.next_turn()
    assert "Crowd is in the line of fire" in game.refusal(unit="1", target="11")
    game.end_phase()
    assert "Crowd" in game.choices("unit")


@pytest.mark.rule("civ.hostile")
def test_a_hostile_mob_does_not_drift():
    game = crowd(30, 30, steered_by="Red")
    game.fire("1", "11", MISS)
    game.next_turn()

    assert mob_at(game) == (30, 30)


@pytest.mark.rule("civ.hostile", "stress.level")
def test_it_taunts_one_regular_unit_within_four_inches_which_adds_stress():
    game = hecklers(14, 30, blue=[team(10, 30), team(18, 30), team(14, 34.5)], stress=0)
    assert game.choices("target", unit="Crowd", action="hold") == ["1", "2", "none"]
    game.order("Crowd", "hold", target="2")
    game.next_turn(stands("4D8"))

    assert "Stress for 2 Bravo at Level 2 (0 before, +1 another turn, +1 taunted)" in told(game)


@pytest.mark.rule("civ.hostile")
@pytest.mark.parametrize(
    ("near", "rules"),
    [({"hidden": True}, {"stress": 0}), ({"traits": ["irregular"]}, {"stress": 0}), ({}, {})],
)
def test_it_taunts_no_one_hidden_or_irregular_and_no_one_without_combat_stress(near, rules):
    game = hecklers(14, 30, blue=[team(10, 30, **near), team(44, 44)], **rules)

    assert "taunt" not in preview(game, unit="Crowd", action="hold")


@pytest.mark.rule("civ.convert")
def test_a_mob_that_is_armed_has_the_ratings_of_the_insurgencys_bands_and_not_its_leaders():
    side = {"hot_spots": [(30, 5)], "quality": 6}
    game = crowd(13, 10, red=[led(10.5, 10, quality=10)], red_side=side)
    game.end_phase()
    game.order("11", "sway", "D6: 1", "D6: 1", "D6: 3", mode="arm")

    assert game.unit("13").quality == 6
