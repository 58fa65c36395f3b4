"""Irregulars: who commands them, what they may do in a turn, and how their nerve goes."""

from itertools import product

import pytest

from campaign.systems.tomorrows_war.rules import aiming, morale, odds
from tests.systems.tomorrows_war.insurgents import (
    LEADER,
    card,
    led,
    preview,
    seen_by,
    told,
    uprising,
)
from tests.systems.tomorrows_war.motors import battle, hull
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FAILS,
    FIRST_MAN,
    LAST_MAN,
    LOSES,
    MEDIC,
    PASSES,
    RED,
    WINS,
    Skirmish,
    area,
    fails,
    gunner,
    line,
    stands,
    team,
    volley,
)

IRREGULAR = {"traits": ["irregular"]}
#: A team's fire at four Irregulars who fail to get In Cover.
MISS, HIT = f"{FAILS}; {volley('4D8', '4D8')}", f"{FAILS}; {volley('4D8', '4D8', hits=1)}"
KILLS = [{"kind": "casualty", "fate": "dead", "points": 1, "side": "Blue"}]


def facing(red, *features, **rules):
    """Return a game in which three Blue teams can shoot at unit 11."""
    return uprising([team(10, 30), team(4, 30), team(16, 30)], [red], *features, **rules)


def figures(game, unit):
    return [figure.name for figure in game.unit(unit).fighters]


# Initiative


@pytest.mark.rule("irr.initiative")
@pytest.mark.parametrize("named", [None, "Red"])
def test_regulars_always_have_the_initiative_over_irregulars_with_no_roll(named):
    game = facing(led(10, 10), initiative=named, keeps_initiative=False)
    assert game.battle.initiative == BLUE

    game.next_turn()
    assert (game.battle.turn, game.battle.initiative) == (2, BLUE)


@pytest.mark.rule("irr.initiative")
def test_a_mixed_force_rolls_for_the_initiative():
    red = [team(10, 10), led(20, 10, **IRREGULAR)]
    # One die for Blue's one unit; one for Red's two, and one more for having more units.
    dice = ["D8: 1", "D8: 4 1"]
    game = Skirmish([team(10, 30)], red, initiative=None, keeps_initiative=False, dice=dice)

    assert game.battle.initiative == RED


@pytest.mark.rule("irr.initiative")
def test_irregulars_against_their_own_kind_use_the_standard_rules():
    game = uprising([team(10, 30), team(20, 30)], [team(10, 10)], blue_side=IRREGULAR)
    game.order("2", "overwatch")

    # No check to act or for having no leader, In Cover for keeping still, and Pinned.
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, fails("3D10"))

    assert game.facts("morale", "result") == ["is Pinned"]


# Command


@pytest.mark.rule("irr.command")
def test_a_unit_with_a_leader_acts_with_no_check():
    game = facing(led(10, 10))
    game.end_phase()
    game.order("11", "move", to="east 3")

    assert game.at("11") == (13, 10)


@pytest.mark.rule("irr.command")
@pytest.mark.parametrize(("check", "ends_at"), [(PASSES, (13, 10)), (FAILS, (10, 10))])
def test_a_leaderless_unit_needs_a_four_to_act(check, ends_at):
    game = facing(team(10, 10))
    game.end_phase()
    game.order("11", "move", check, to="east 3")

    assert game.at("11") == ends_at
    assert "11 Kite has" in game.refusal(unit="11", action="move", to="east 3")


@pytest.mark.rule("irr.command")
@pytest.mark.parametrize(
    "order",
    [
        {"action": "move", "to": "east 3"},
        {"action": "fire", "target": "1"},
        {"action": "charge", "target": "1"},
        {"action": "hold"},
    ],
)
def test_the_order_of_a_leaderless_unit_gives_its_chance_of_being_followed(order):
    game = facing(team(10, 20))
    game.end_phase()

    assert "must first pass a check: 62%" in preview(game, unit="11", **order)


@pytest.mark.rule("irr.command")
def test_a_leaderless_unit_that_fails_its_check_can_only_answer_fire():
    game = facing(team(10, 10))
    game.order("2", "move", to="west 2")
    game.react("11", FAILS)
    assert game.shots == []

    game.order("3", "move", to="east 2")
    assert game.asking == "activate"

    game.order("1", "fire", target="11")
    game.react("11", WINS, volley("4D8", "5D8"), stands("4D10"), MISS)
    assert game.shots == ["11>1", "1>11"]


@pytest.mark.rule("irr.command")
def test_a_target_that_fails_its_check_to_move_fires_instead():
    game = facing(team(10, 10))
    game.order("1", "fire", target="11")
    game.react("11", FAILS, reaction="move", to="east 3")
    game.interrupt("none", WINS, volley("4D8", "5D8"), stands("4D10"), MISS)

    assert (game.at("11"), game.shots) == ((10, 10), ["11>1", "1>11"])


@pytest.mark.rule("irr.command")
def test_a_target_that_fires_instead_of_moving_does_so_where_it_can_see_the_enemy():
    game = uprising([team(10, 30), team(40, 40)], [team(10, 10)], line("high-wall", 6, 12, 27))
    game.order("1", "move-fire", to="east 5", target="11")
    game.react("11", FAILS, reaction="move", to="west 3")
    game.interrupt("none", WINS, volley("4D8", "4D8"), stands("4D10"), MISS)

    assert game.shots == ["11>1", "1>11"]


@pytest.mark.rule("irr.command")
def test_a_hidden_unit_fails_its_check_in_secret():
    game = facing(team(10, 4, hidden=True))
    game.end_phase()
    game.order("11", "move", FAILS, to="east 3")

    assert (told(game, BLUE), game.dice.streams) == ("", {"side1"})
    assert "will not act" in told(game, RED)


@pytest.mark.rule("irr.command")
def test_a_lone_leader_who_joins_a_unit_ends_its_need_to_check():
    game = uprising([team(10, 30)], [team(10, 10), led(14, 10, size=1)])
    game.end_phase()
    game.order("12", "join", target="11")
    game.next_turn()
    game.end_phase()

    game.order("11", "move", to="west 3")
    assert game.at("11") == (7, 10)


def mentored(x, *features, control=None, **rules):
    """Return a game in which Alpha, at (10, 30), is the Control unit of Bravo."""
    blue = [control or team(10, 30), team(x, 30, control="Alpha", **IRREGULAR), team(40, 44)]
    return Skirmish(blue, [team(10, 10)], *features, reserve=True, **rules)


@pytest.mark.rule("irr.command")
@pytest.mark.parametrize(("x", "checks"), [(16, []), (16.5, [PASSES])])
def test_a_control_unit_within_six_inches_stands_in_for_a_leader(x, checks):
    game = mentored(x)
    assert ("supervised by 1 Alpha" in card(game, "2")) == (not checks)

    game.fire("2", "11", *checks, volley("4D8", "5D8"))


@pytest.mark.rule("irr.command")
def test_a_control_unit_out_of_sight_does_not_supervise():
    game = mentored(15, {"name": "Wall", "kind": "high-wall", "line": [(12.5, 27), (12.5, 33)]})

    game.fire("2", "11", PASSES, volley("4D8", "5D8"))


@pytest.mark.rule("irr.command", "irr.morale")
def test_losing_touch_with_the_control_unit_is_one_morale_check():
    game = mentored(16)
    game.unopposed("1", "move", fails("4D10"), to="west 2")
    assert game.facts("morale", "result") == ["is Shaken"]

    game.unopposed("3", "move", to="west 2")
    game.next_turn()


@pytest.mark.rule("irr.command")
def test_losing_the_control_unit_costs_a_morale_die():
    game = mentored(16, control=team(10, 30, size=1))
    game.end_phase()
    game.fire("11", "1", volley("4D8", "2D8", hits=1), stands("4D8"))

    assert "2 Bravo has lost its Control unit" in told(game)


@pytest.mark.rule("irr.command")
def test_a_control_unit_that_merges_is_not_lost():
    blue = [team(10, 30, size=1), team(14, 30, control="Alpha", **IRREGULAR), team(10, 32)]
    game = Skirmish(blue, [team(10, 10)], reserve=True)
    game.answer("merge", merge="1 into 3")

    assert "Control" not in told(game)
    assert "supervised by 3 Charlie" in card(game, "2")


@pytest.mark.rule("irr.command")
def test_a_control_unit_that_marches_off_is_out_of_touch_but_not_lost():
    exits = [{"kind": "exit", "edge": "west", "points": 1}]
    game = mentored(10, control=team(5, 30), objectives=exits)
    game.unopposed("1", "leave", stands("4D10"), to="west")

    assert "lost its Control" not in told(game)


@pytest.mark.rule("irr.command")
@pytest.mark.parametrize(("moves", "checks"), [(False, []), (True, [PASSES])])
def test_regulars_take_control_by_spending_a_whole_turn_in_cohesion(moves, checks):
    blue = [team(7, 34 if moves else 30), team(10, 30, **IRREGULAR)]
    game = Skirmish(blue, [team(10, 10)], reserve=True)
    if moves:
        game.unopposed("1", "move", to="north 4")
    game.next_turn()

    game.fire("2", "11", *checks, volley("4D8", "5D8"))


@pytest.mark.rule("irr.command")
def test_an_irregular_leader_cannot_join_regulars():
    game = Skirmish([team(10, 30), led(14, 30, size=1, **IRREGULAR)], [team(10, 10)])

    assert "is not a lone leader near a friend" in game.refusal(unit="2", action="join")


# One reaction


@pytest.mark.rule("irr.react")
def test_irregulars_react_once_a_turn_and_then_have_no_end_phase():
    game = facing(led(10, 10))
    game.order("2", "move", to="west 2", **{"return": "no"})
    game.react("11")
    game.interrupt("none", WINS, volley("4D8", "4D8"))

    game.order("1", "fire", MISS, target="11")
    assert (game.shots, game.asking) == (["1>11"], "activate")

    game.end_phase()
    assert "has no End Phase" in game.refusal(unit="11", action="hold")


@pytest.mark.rule("irr.react")
def test_irregulars_do_not_fire_back_at_a_unit_that_reacts_to_them():
    game = Skirmish([led(10, 30, **IRREGULAR), team(40, 44)], [team(10, 10)])
    game.order("1", "move", to="east 2")
    game.react("11")
    game.interrupt("none", LOSES, volley("4D8", "4D8"))

    assert game.shots == ["11>1"]


@pytest.mark.rule("irr.react", "irr.command")
def test_supervised_irregulars_fire_back_as_regulars_do():
    game = mentored(16)
    game.order("2", "move", to="west 1")
    game.react("11")
    game.interrupt("none", LOSES, volley("4D8", "5D8"), volley("4D8", "4D8"))

    assert game.shots == ["2>11", "11>2"]


@pytest.mark.rule("irr.react")
def test_irregulars_never_go_on_overwatch():
    assert "not trained for Overwatch" in mentored(16).refusal(unit="2", action="overwatch")


@pytest.mark.rule("irr.react")
def test_opportunity_fire_from_irregulars_is_at_one_unit_only():
    game = Skirmish([team(10, 30), led(30, 30, **IRREGULAR)], [team(10, 10), team(20, 10)])
    game.order("1", "move", to="east 2")
    game.react("11+12")

    assert game.asking == "interrupt"
    assert game.refusal(unit="2", target="11+12")
    assert len(game.page(unit="2").order) == 1


@pytest.mark.rule("irr.react")
@pytest.mark.parametrize(("stray", "hit"), [(["D8: 3"], 0), (["D8: 2", LAST_MAN], 1)])
def test_irregulars_fire_past_their_friends_and_hit_one_on_a_one_or_two(stray, hit):
    game = uprising([team(10, 30)], [led(10, 10), led(11.5, 15)])
    game.end_phase()
    assert "a 1 or 2 hits 12 Lynx" in preview(game, unit="11", action="fire", target="1")

    game.fire("11", "1", volley("4D8", "5D8"), *stray, *[stands("3D10")] * hit)

    assert len(game.unit("12").fighters) == 4 - hit


# Leaders and gunners who are hit


@pytest.mark.rule("irr.gunner")
@pytest.mark.parametrize(("check", "firepower"), [(PASSES, "4D8"), (FAILS, "3D8")])
def test_a_fallen_gunners_weapon_is_kept_only_on_a_quality_check(check, firepower):
    game = facing(team(10, 10, gunner("SAW"), LEADER))
    game.fire("1", "11", HIT, FIRST_MAN, check, stands("3D10"))
    game.end_phase()

    assert f"Firepower {firepower}" in preview(game, unit="11", action="fire", target="1")


@pytest.mark.rule("irr.gunner")
def test_one_survivor_picks_up_only_one_weapon():
    game = facing(team(10, 10, gunner("SAW"), gunner("SAW"), LEADER, size=3))
    game.fire("1", "11", FAILS, volley("4D8", "3D8", hits=2), "D6: 1 3", PASSES, stands("1D10"))

    assert told(game).count("picks up") == 1


@pytest.mark.rule("irr.gunner")
def test_no_one_takes_over_from_a_dead_leader():
    game = facing(led(10, 10))
    game.fire("1", "11", HIT, FIRST_MAN, stands("3D10"))
    game.next_turn("D6: 1", PASSES)
    assert "No leader" in card(game, "11")

    game.end_phase()
    game.order("11", "hold", FAILS)


# Morale


@pytest.mark.rule("irr.morale")
def test_a_leaderless_unit_checks_morale_whenever_it_is_fired_on():
    game = facing(team(10, 10))
    game.fire("1", "11", stands("4D10"), MISS)
    game.fire("2", "11", stands("4D10"), volley("4D8", "4D8", hits=1), LAST_MAN, stands("3D10"))

    assert game.facts("morale", "result") == ["stands", "stands"]


@pytest.mark.rule("irr.morale")
@pytest.mark.parametrize(("faces", "result"), [("4 4 4 3", "stands"), ("4 4 3 3", "is Shaken")])
def test_irregulars_are_shaken_unless_most_dice_succeed(faces, result):
    game = facing(team(10, 10))
    game.fire("1", "11", f"D10: {faces}", MISS)  # Being Shaken leaves its Defense dice alone.

    assert game.facts("morale", "result") == [result]


@pytest.mark.rule("irr.morale")
def test_each_failure_costs_a_morale_die_and_below_d6_the_unit_is_gone():
    game = facing(team(10, 10))
    game.fire("1", "11", fails("4D10"), MISS)
    game.fire("2", "11", fails("4D8"), volley("4D8", "4D8"))
    game.fire("3", "11", fails("4D6"))

    assert (game.battle.find("11"), game.fates) == (None, ["fled"] * 4)


@pytest.mark.rule("irr.morale")
def test_a_plan_to_fire_at_a_unit_that_has_broken_says_what_became_of_it():
    game = facing(team(10, 10, morale=6), pace="post")
    game.plan("1", "fire", target="11")
    game.plan("2", "fire", target="11")
    game.seal()
    game.react("none", fails("4D6"))

    assert "Its target is no longer to be seen" in told(game, BLUE)


@pytest.mark.rule("irr.morale", "attr.caveman")
@pytest.mark.parametrize("traits", [[], ["cavemen-casevac"]])
def test_the_fallen_of_a_unit_that_breaks_are_still_casualties(traits):
    game = facing(led(10, 10, morale=6), traits=traits, objectives=KILLS)
    game.fire("1", "11", HIT, LAST_MAN, fails("3D6"), "D6: 1")

    assert (game.fates, game.scores) == (["dead", "fled", "fled", "fled"], (1, 0))


@pytest.mark.rule("irr.morale")
def test_a_shaken_unit_goes_to_cover_that_is_no_nearer_the_enemy():
    woods = area("woods", 6, 2, 14, 6), area("building", 13, 12, 16, 15)
    game = facing(team(10, 10), *woods)
    game.fire("1", "11", fails("4D10"), MISS)
    if game.asking == "retreat":
        game.default("retreat")

    assert game.unit("11").at[1] <= 6


def recovering(*others):
    game = uprising([team(10, 20), team(40, 40)], [led(10, 10), *others])
    game.fire("1", "11", HIT, LAST_MAN, fails("3D10"))
    game.next_turn("D6: 6")
    return game


@pytest.mark.rule("irr.morale")
def test_a_shaken_unit_spends_the_next_turn_unable_to_attack_or_advance():
    game = recovering()
    game.order("1", "fire", target="11")
    assert game.refusal(unit="11", reaction="fire")
    game.react("none", MISS)
    game.end_phase()

    for order in ({"action": "fire"}, {"action": "charge"}, {"action": "move", "to": "south 2"}):
        assert "recovering from being Shaken" in game.refusal(unit="11", **order)
    game.order("11", "move", to="north 2")


@pytest.mark.rule("irr.morale")
def test_after_that_it_fights_again_but_its_morale_stays_lower():
    game = recovering()
    game.next_turn()
    game.fire("1", "11", HIT, LAST_MAN, stands("3D8"))
    game.end_phase()

    game.fire("11", "1", volley("3D8", "4D8"))


@pytest.mark.rule("irr.morale")
def test_merging_does_not_cut_a_recovery_short():
    game = uprising([team(10, 30), team(40, 40)], [led(10, 10, size=2), led(12.5, 10)])
    game.fire("1", "11", FAILS, volley("4D8", "2D8", hits=1), "D6: 6", fails("1D10"))
    game.end_phase()
    game.answer("activate", "D6: 1", PASSES, unit="pass")
    game.answer("merge", merge="11 into 12")
    game.end_phase()

    assert "recovering" in game.refusal(unit="12", action="fire")


@pytest.mark.rule("irr.morale")
def test_irregulars_who_break_in_a_melee_are_captured():
    game = uprising([team(10, 15), team(40, 40)], [led(10, 10, morale=6)])
    game.order("1", "charge", PASSES, FAILS, target="11")
    dice = volley("4D8", "4D8", hits=1), LAST_MAN, fails("3D6")
    game.answer("receive-charge", *dice, reaction="stand")

    assert len(game.unit("1").prisoners) == 4


# Shrinking


@pytest.mark.rule("irr.shrink")
@pytest.mark.parametrize(("traits", "left"), [(["shrinks"], 3), ([], 4)])
def test_a_one_is_a_deserter_even_from_a_unit_that_stands(traits, left):
    game = facing(team(10, 10), traits=traits)
    game.fire("1", "11", "D10: 4 4 4 1", FAILS, volley("4D8", f"{left}D8"))

    assert (game.facts("morale", "result"), len(figures(game, "11"))) == (["stands"], left)


@pytest.mark.rule("irr.shrink")
@pytest.mark.parametrize(
    ("faces", "left"), [("1 1 2 2", ["Man 1", "Man 2"]), ("1 1 1 1", ["Man 2"])]
)
def test_gunners_desert_last_and_leaders_never(faces, left):
    game = facing(team(10, 10, gunner("SAW"), LEADER, size=5), traits=["shrinks"])
    game.fire("1", "11", HIT, "D10: 10", f"D10: {faces}")

    assert figures(game, "11") == left


@pytest.mark.rule("irr.shrink")
def test_a_unit_can_melt_away_before_a_shot_and_no_one_scores():
    game = facing(team(10, 10, size=2), traits=["shrinks"], objectives=KILLS)
    game.fire("1", "11", "D10: 1 1")

    assert (game.battle.find("11"), game.scores) == (None, (0, 0))


@pytest.mark.rule("irr.shrink", "irr.morale")
@pytest.mark.parametrize(("morale", "shrinks"), list(product([6, 10], [False, True])))
def test_the_odds_allow_for_breaking_deserting_and_getting_in_cover(morale, shrinks):
    red = team(10, 10, size=2, morale=morale)
    game = uprising([team(10, 30, size=1)], [red], traits=["shrinks"] * shrinks)

    def gets_through(defenders):
        return sum(((shot - 1) / 8) ** defenders for shot in range(4, 9)) / 8

    # One rifle meets one Defense die, and a second on the 5 in 8 that the target is In Cover.
    rolls = list(product(range(1, morale + 1), repeat=2))
    gone = sum((morale == 6 and min(r) < 4) or (shrinks and max(r) == 1) for r in rolls)
    expected = (1 - gone / len(rolls)) * (5 / 8 * gets_through(2) + 3 / 8 * gets_through(1))
    shot = aiming.shot_at(game.battle, game.unit("1"), game.unit("11"))
    assert odds.hit_chances(game.battle, shot) == pytest.approx([1 - expected, expected])
    assert f"{expected:.0%} to hit" in preview(game, unit="1", action="fire", target="11")


# Cavemen CASEVAC


@pytest.mark.rule("attr.caveman")
@pytest.mark.parametrize(("face", "left", "score"), [(6, 4, 0), (5, 3, 1), (1, 3, 1)])
def test_with_cavemen_casevac_all_but_a_six_are_lost_even_with_a_medic(face, left, score):
    game = facing(led(10, 10, MEDIC), traits=["cavemen-casevac"], objectives=KILLS)
    game.fire("1", "11", HIT, LAST_MAN, stands("3D10"))
    assert "No first aid" in card(game, "11")

    game.next_turn(f"D6: {face}")
    assert (len(game.unit("11").figures), game.scores) == (left, (score, 0))
    game.end_phase()
    game.order("11", "move", to="north 8")  # It has no one to tend or to carry.


@pytest.mark.rule("attr.caveman")
def test_a_wiped_out_unit_with_cavemen_casevac_needs_no_friend():
    game = facing(led(10, 10, size=2), traits=["cavemen-casevac"])
    game.fire("1", "11", FAILS, volley("4D8", "2D8", hits=2))
    game.next_turn("D6: 6 2")

    assert (figures(game, "11"), game.fates) == (["Man 1"], ["dead"])


# Out of Contact Movement


def behind_the_wall(red=None, blue=(), traits=("out-of-contact",), ends=(0, 48)):
    """Return an End Phase with a high wall across the table, and woods at each end behind it."""
    features = (
        line("high-wall", *ends, 20),
        area("woods", 36, 8, 42, 12, name="Copse"),
        area("woods", 2, 8, 6, 12, name="Spinney"),
    )
    game = uprising([team(24, 40), *blue], [red or led(10, 16)], *features, traits=traits)
    game.end_phase()
    return game


@pytest.mark.rule("irr.contact")
def test_a_unit_out_of_contact_goes_any_distance_unseen_and_draws_no_reaction():
    game = behind_the_wall()
    game.order("11", "slip", to="AS17")

    assert (game.at("11"), game.asking) == ((44.5, 16.5), "activate")
    assert "already activated" in game.refusal(unit="11", action="hold")


@pytest.mark.rule("irr.contact")
def test_it_may_not_cross_or_end_in_the_enemys_sight():
    walls = line("high-wall", 0, 20, 20), line("high-wall", 28, 48, 20, name="Other Wall")
    woods = area("woods", 2, 8, 6, 12, name="Spinney")
    game = uprising([team(24, 40)], [led(10, 16)], *walls, woods, traits=["out-of-contact"])
    game.end_phase()

    for square in ("AS17", "Y10"):
        assert "unseen" in game.refusal(unit="11", action="slip", to=square)


@pytest.mark.rule("irr.contact")
@pytest.mark.parametrize(
    ("changes", "why"),
    [({"traits": ()}, "has no Out of Contact Movement"), ({"ends": (30, 48)}, "is in sight")],
)
def test_only_an_unseen_unit_that_the_scenario_names_can_slip_away(changes, why):
    assert why in behind_the_wall(**changes).refusal(unit="11", action="slip")


@pytest.mark.rule("irr.contact")
def test_the_side_with_the_initiative_cannot_slip_away():
    blue = [team(10, 30, traits=["out-of-contact"])]
    game = Skirmish(blue, [team(10, 10)], line("high-wall", 0, 48, 20))

    assert "only in the End Phase" in game.refusal(unit="1", action="slip")


@pytest.mark.rule("irr.contact", "irr.command")
def test_a_leaderless_unit_must_pass_its_check_to_slip_away():
    game = behind_the_wall(team(10, 16))
    game.order("11", "slip", FAILS, to="AS17")

    assert game.at("11") == (10, 16)


@pytest.mark.rule("irr.contact")
def test_a_hidden_unit_slips_away_in_secret():
    game = behind_the_wall(led(10, 16, hidden=True))
    before = seen_by(game, BLUE)[1:]
    game.order("11", "slip", to="AS17")

    assert (game.at("11"), seen_by(game, BLUE)) == ((44.5, 16.5), ("", *before))


@pytest.mark.rule("irr.contact")
def test_a_hidden_enemy_changes_nothing_about_where_a_unit_can_slip_to():
    games = behind_the_wall(), behind_the_wall(blue=[team(24, 4, hidden=True)])

    assert len({tuple(game.choices("to", unit="11", action="slip")) for game in games}) == 1
    games[1].order("11", "slip", to="AS17")


@pytest.mark.rule("irr.morale")
def test_a_unit_that_has_just_been_shaken_neither_moves_nor_charges_in_its_end_phase():
    game = uprising([team(10, 20)], [led(10, 10)])
    game.fire("1", "11", FAILS, volley("4D8", "4D8", hits=1), LAST_MAN, fails("3D10"))

    assert "has just been Shaken" in game.refusal(unit="11", action="move", to="south 2")
    assert "has just been Shaken" in game.refusal(unit="11", action="charge", target="1")
    assert "fire" in game.choices("action", unit="11")


@pytest.mark.rule("irr.command")
def test_a_control_unit_that_boards_a_vehicle_is_out_of_touch_but_not_lost():
    blue = [team(10, 30), team(16, 30, control="Alpha", **IRREGULAR), hull(6, 30, seats=4)]
    game = battle(blue, [team(10, 10)])
    game.unopposed("1", "board", stands("4D10"), target="3")

    assert game.unit("1").aboard == "3"
    assert (game.unit("2").control, game.unit("2").marks) == ("1", ())


@pytest.mark.rule("unit.merge", "leader.join")
@pytest.mark.parametrize(("figure", "joins"), [(LEADER, True), (MEDIC, False)])
def test_the_only_regular_who_can_join_irregulars_is_a_leader(figure, joins):
    game = Skirmish([team(14, 30, figure, size=1), team(10, 30, **IRREGULAR)], [team(10, 10)])

    assert ("join" in game.choices("action", unit="1")) is joins


@pytest.mark.rule("irr.morale", "assault.melee")
def test_irregulars_who_are_shaken_in_a_melee_stay_so_after_winning_it():
    game = uprising([team(10, 15), team(40, 40)], [led(10, 10)])
    game.order("1", "charge", PASSES, FAILS, target="11")
    struck = volley("4D8", "4D8", hits=1), LAST_MAN, fails("3D10")
    strikes_back = volley("3D8", "3D8", hits=3), "D8: 1 3 5", stands("1D10")
    to_the_end = volley("1D8", "1D8"), volley("3D8", "1D8", hits=1), "D6: 2 2 2 2"
    game.answer("receive-charge", *struck, *strikes_back, *to_the_end, reaction="stand")

    assert morale.morale_pool(game.battle, game.unit("11")).die == 8
    assert "Shaken" in card(game, "11")


@pytest.mark.rule("irr.morale")
def test_a_unit_that_is_recovering_cannot_react_with_a_charge():
    game = recovering()
    game.order("1", "move", to="north 2")

    assert game.refusal(unit="11", reaction="charge")
    assert game.page(unit="11", reaction="move", to="north 2").order


@pytest.mark.rule("irr.react", "fire.round")
def test_irregulars_who_have_fired_on_their_activation_cannot_answer_fire_in_the_end_phase():
    game = Skirmish([led(10, 30, **IRREGULAR), team(44, 44)], [team(10, 10)], reserve=True)
    game.fire("1", "11", volley("4D8", "5D8"))
    game.end_phase()
    game.order("11", "fire", target="1")

    assert game.choices("reaction", unit="1") == ["move"]


@pytest.mark.rule("irr.command")
@pytest.mark.parametrize(
    ("action", "details"), [("hold", {}), ("hide", {}), ("split", {"figures": "11.4"})]
)
def test_a_leaderless_unit_that_fails_its_check_does_not_search_hide_or_split(action, details):
    game = uprising([team(10, 30)], [team(10, 10)], line("high-wall", 0, 40, 20))
    game.end_phase()
    game.order("11", action, FAILS, **details)

    assert [event.kind for event in game.events if event.text] == ["rouse"]
