"""Hidden movement, scouts and snipers."""

import pytest

from campaign.systems.fast_and_dirty.special import hiding
from tests.systems.fast_and_dirty.field import (
    BLUE_STARTS,
    Field,
    d6,
    killed,
    mistakes,
    squad,
    vehicle,
)
from tests.trial import BLUE, RED, area, line

RIDGE = line("high-wall", 10, 50, 30)
HIDING = {"hiding": True}
SPOTS = {"hidden": True, "decoys": [(24, 26), (36, 26)]}


def lurking(blue=None, *features, options=None, red=None, asked=False, **keys):
    """Red's markers A, B and C are in a row, behind a wall. Standing orders turn them over."""
    red = red or [squad(30, 26, **SPOTS)]
    field = Field(
        blue or [squad(30, 40)],
        red,
        *(features or [RIDGE]),
        options=HIDING | (options or {}),
        **keys,
    )
    field.battle.sides[RED].delegated = ("spotted",) * (not asked)
    return field


def markers(field):
    return {marker.label: marker.at for marker in field.battle.view(None).hidden_markers}


def in_the_open(**keys):
    return lurking([squad(30, 40, **keys.pop("blue", {}))], red=[squad(30, 26)], **keys)


@pytest.mark.rule("hidden")
def test_a_unit_out_of_sight_hides_on_its_quality_and_becomes_three_markers():
    field = in_the_open()

    field.order("1", "hide", d6(4), to="south 6", **{"marker-2": "east 6", "marker-3": "stay"})

    assert sorted(markers(field).values()) == [(30, 40), (30, 46), (36, 40)]
    assert "1" not in field.known_to(RED)
    assert len(field.view(RED).scene().markers) == 3


@pytest.mark.rule("hidden")
@pytest.mark.parametrize(("unhidden", "at"), [("move", (30, 46)), ("stay", (30, 40))])
def test_one_that_fails_to_hide_acts_openly(unhidden, at):
    field = in_the_open()

    field.order("1", "hide", d6(3), to="south 6", unhidden=unhidden)

    assert (markers(field), field.at("1"), field.unit("1").hidden) == ({}, at, False)


@pytest.mark.rule("hidden", "t-stealth", "night")
@pytest.mark.parametrize(
    "keys",
    [
        {"blue": {"traits": ["Stealth"]}},
        {"options": {"night": True}, "dice": (d6(1, 1), BLUE_STARTS)},
    ],
)
def test_stealth_and_night_need_no_roll(keys):
    field = in_the_open(**keys)

    field.order("1", "hide", to="south 2")

    assert field.unit("1").hidden


@pytest.mark.rule("hidden", "t-obvious-target")
def test_who_cannot_hide():
    blue = [squad(30, 40), squad(30, 20), vehicle(25, 40), squad(35, 40, traits=["Obvious Target"])]
    field = lurking(blue, red=[squad(30, 26)])

    assert ["hide" in field.actions(unit) for unit in "1234"] == [True, False, False, False]


@pytest.mark.rule("hidden")
def test_the_enemy_cannot_tell_at_which_marker_a_unit_is_kept():
    other = [squad(24, 26, hidden=True, decoys=[(30, 26), (36, 26)])]

    first, second = lurking(), lurking(red=other)

    assert first.battle.view(BLUE).model_dump() == second.battle.view(BLUE).model_dump()


@pytest.mark.rule("hidden")
def test_markers_move_six_inches_and_keep_within_twelve_of_another():
    field = lurking()
    field.turn_to("11")
    order = {"unit": "11", "marker": "stay", "action": "creep"}
    assert '6"' in field.refusal(**order, to="north 7")
    assert '12"' in field.refusal(**order, to="east 6", **{"marker-a": "west 1"})

    field.answer("activate", **order, to="north 6", **{"marker-a": "north 1", "marker-c": "stay"})

    assert markers(field) == {"A": (24, 25), "B": (30, 20), "C": (36, 26)}
    assert "Kite" not in field.heard_by(BLUE)


@pytest.mark.rule("hidden")
def test_a_unit_comes_out_at_whichever_marker_its_side_picks():
    field = lurking()

    field.order("11", "move", marker="C", to="north 3")

    assert (field.at("11"), markers(field)) == ((36, 23), {})
    assert "11" in field.known_to(BLUE)


def peeping(unit=None, **keys):
    """A gap in the wall shows marker B to a unit that moves east past it."""
    walls = [line("high-wall", 10, 29, 30, name="West"), line("high-wall", 31, 50, 30, name="East")]
    return lurking([unit or squad(24, 40)], *walls, **keys)


@pytest.mark.rule("hidden")
def test_a_marker_seen_in_passing_is_a_dummy_unless_it_is_the_last():
    field = peeping()

    field.order("1", "rush", to="east 12")

    assert (list(markers(field)), field.unit("11").hidden) == (["A", "C"], True)
    assert field.at("1") == (36, 40)


@pytest.mark.rule("hidden")
def test_a_standing_order_puts_the_unit_at_the_marker_that_is_seen():
    field = peeping()
    field.instruct("stance", RED, unit="11", topic="spotted", order="there")

    field.order("1", "move", to="east 6")

    assert (markers(field), field.at("11"), field.unit("11").hidden) == ({}, (30, 26), False)


@pytest.mark.rule("hidden")
@pytest.mark.parametrize(("answer", "left"), [("dummy", "AC"), ("there", "")])
def test_at_the_live_pace_its_side_says_what_a_marker_is_while_the_mover_waits(answer, left):
    field = peeping(asked=True)
    field.order("1", "rush", to="east 12")
    assert (field.referee.waiting_on, field.unit("1").at[0] < 31) == ((RED,), True)

    field.answer("spotted", spotted=answer)

    assert ("".join(markers(field)), field.at("1")) == (left, (36, 40))


@pytest.mark.rule("hidden")
def test_the_wait_does_not_tell_whether_a_marker_is_its_units_last():
    other = squad(14, 20, hidden=True, decoys=[(14, 24), (18, 20)])
    field = lurking(
        [squad(30, 34, traits=["Detection"])], red=[squad(30, 26, **SPOTS), other], asked=True
    )
    field.order("1", "hold")
    field.answer("spotted", spotted="dummy")
    field.answer("spotted", spotted="dummy")

    assert (field.asking, field.choices("spotted")) == ("spotted", ["there"])
    assert "11" not in field.known_to(BLUE)


@pytest.mark.rule("hidden")
def test_a_marker_that_is_found_between_activations_is_settled_before_the_next():
    field = peeping(asked=True)

    field.instruct("move", None, unit="1", to="east 6")
    field.answer("spotted", spotted="dummy")

    assert (field.asking, list(markers(field))) == ("activate", ["A", "C"])


@pytest.mark.rule("hidden")
@pytest.mark.parametrize("fallback", ["adapt", "nothing"])
def test_by_post_a_unit_is_told_that_the_marker_it_was_to_come_out_at_has_gone(fallback):
    field = peeping(pace="post")
    order = {"unit": "11", "marker": "B", "action": "move", "to": "north 3", "fallback": fallback}
    field.answer("planning", by=RED, **order)
    field.answer("planning", by=RED, unit="pass")
    field.answer("planning", by=BLUE, unit="1", action="move", to="east 6")

    field.answer("planning", BLUE_STARTS, by=BLUE, unit="pass")

    assert field.unit("11").hidden == (fallback == "nothing")
    assert ["no longer open" in field.heard_by(side) for side in (BLUE, RED)] == [False, True]


@pytest.mark.rule("hidden")
def test_a_marker_that_moves_into_sight_is_turned_over_there():
    field = peeping(squad(30, 40), red=[squad(24, 26, hidden=True, decoys=[(18, 26), (20, 22)])])

    field.order("11", "creep", to="east 6", **{"marker-a": "stay", "marker-b": "stay"})

    assert list(markers(field)) == ["A", "B"]


@pytest.mark.rule("hidden")
@pytest.mark.parametrize(("y", "left"), [(33, 3), (32, 2)])
def test_a_marker_in_woods_is_found_only_from_inside_them_and_within_six_inches(y, left):
    woods = area("woods", 10, 20, 50, 34)

    assert len(markers(lurking([squad(30, y)], woods, pace="auto"))) == left
    assert len(markers(lurking([squad(30, 31)], area("woods", 10, 20, 50, 28)))) == 3


@pytest.mark.rule("hidden")
@pytest.mark.parametrize(
    ("status", "far", "left"), [("unmarked", 1, 3), ("unmarked", 2, 2), ("under-fire", 12, 3)]
)
def test_a_vehicle_finds_markers_only_within_eighteen_inches_or_six_under_fire(status, far, left):
    field = peeping(vehicle(30, 46))
    field.set("1", status)

    field.instruct("move", None, unit="1", to=f"north {far}")

    assert len(markers(field)) == left


@pytest.mark.rule("hidden", "blast")
def test_a_blast_turns_over_the_marker_that_it_touches():
    guns = {"artillery": [{"name": "Guns", "weapon": "light mortar", "unobserved": True}]}
    field = lurking(sides=(guns,))

    field.order("1", "call", d6(4, 4, 4), d6(4, 4), strike="marker B", then="nothing")

    assert (list(markers(field)), field.fit("11")) == (["A", "C"], 6)


@pytest.mark.rule("t-detection")
@pytest.mark.parametrize(("y", "left"), [(39, "ABC"), (38, "AC"), (34, "")])
def test_detection_turns_over_every_marker_within_twelve_inches(y, left):
    field = lurking([squad(30, y, traits=["Detection"])])

    field.order("1", "hold")

    assert "".join(markers(field)) == left
    assert field.unit("11").hidden == bool(left)


@pytest.mark.rule("t-detection", "hidden")
def test_a_unit_that_stays_in_hiding_detects_nothing():
    field = lurking([squad(30, 38, traits=["Detection"], hidden=True)])

    field.order("1", "hold")

    assert len(markers(field)) == 6


@pytest.mark.rule("t-detection", "scout")
@pytest.mark.parametrize(
    ("traits", "order"),
    [(["Detection"], {"action": "fire"}), ([], {"action": "scout", "scout": "north 8"})],
)
def test_a_squad_can_fire_at_what_it_has_just_uncovered(traits, order):
    red = [squad(30, 29, hidden=True, decoys=[(29, 27.5), (32, 28.5)])]
    woods = area("light-woods", 20, 20, 40, 31)
    field = lurking([squad(30, 38, traits=traits)], woods, red=red, options={"scouts": True})

    field.with_ones(unit="1", target="any", **order)

    assert field.shots == ["1>11"]


@pytest.mark.rule("hidden", "morale")
def test_a_unit_that_wavers_as_it_comes_out_falls_back_from_the_marker_that_was_picked():
    field = lurking()
    field.unit("11").shaken = "Terror"

    field.order("11", "move", d6(4, 1, 1), marker="C", to="east 3")

    assert (markers(field)["B"], markers(field)["C"] != (36, 26)) == ((30, 26), True)


@pytest.mark.rule("personality-intruder")
@pytest.mark.parametrize(
    ("die", "left", "again"), [(4, "BC", True), (3, "ABC", True), (1, "ABC", False)]
)
def test_an_intruder_traces_a_marker_and_is_shut_out_on_a_one(die, left, again):
    field = lurking([squad(30, 40, personalities=["Intruder"])])

    field.order("1", "trace", d6(die), trace="A", then="nothing")
    field.next_turn()

    assert ("".join(markers(field)), "trace" in field.actions()) == (left, again)


def at_night():
    return lurking(options={"night": True}, dice=(d6(1), d6(2), BLUE_STARTS))


@pytest.mark.rule("night", "hidden")
def test_night_gives_each_side_a_d6_of_dummy_markers():
    assert sorted(marker.side for marker in at_night().battle.hidden_markers) == [BLUE, *[RED] * 5]


@pytest.mark.rule("night", "hidden")
def test_at_night_a_unit_may_not_be_where_it_meant_to_come_out():
    field = at_night()
    first, second, last = [m for m in field.battle.hidden_markers if m.unit == "11"]

    field.order("11", "move", d6(3), marker=first.label, to="north 3")
    assert field.unit("11").hidden
    field.next_turn()
    field.order("11", "move", d6(3), marker=second.label, to="north 3")

    assert (field.unit("11").hidden, field.at("11")) == (False, last.at)


@pytest.mark.rule("lull", "hidden")
def test_in_a_lull_a_unit_out_of_sight_may_hide_with_no_roll():
    field = lurking(
        [squad(30, 45), squad(20, 45)], red=[squad(30, 20)], options={"lull": True}, pace="auto"
    )
    field.instruct("stance", BLUE, unit="1", topic="lull-hiding", order="yes")

    field.next_turn(d6(1, 1), BLUE_STARTS)

    assert [field.unit(unit).hidden for unit in "12"] == [True, False]


@pytest.mark.rule("hidden")
def test_by_post_a_unit_that_has_been_found_moves_as_its_first_marker_would_have():
    field = peeping(pace="post")
    field.instruct("stance", RED, unit="11", topic="spotted", order="there")
    field.answer("planning", by=RED, unit="11", action="creep", to="east 5")
    field.answer("planning", by=RED, unit="pass")
    field.answer("planning", by=BLUE, unit="1", action="move", to="east 6")

    field.answer("planning", BLUE_STARTS, by=BLUE, unit="pass")

    assert field.unit("11").at == pytest.approx((35, 26), abs=0.8)


def scouting(**keys):
    return lurking([squad(30, 38, **keys)], options={"scouts": True})


@pytest.mark.rule("scout")
def test_a_regular_scout_goes_twelve_inches_finds_markers_and_comes_back():
    field = scouting(quality="regular")
    assert '12"' in field.refusal(unit="1", action="scout", scout="north 13")

    field.order("1", "scout", scout="north 12", then="nothing")
    assert (markers(field), field.unit("1").scouts) == ({}, ((30, 26),))

    field.next_turn()
    field.order("1", "hold")
    assert field.unit("1").scouts == ()


@pytest.mark.rule("scout", "response")
def test_a_squad_that_fails_command_response_does_not_scout():
    field = Field(
        [squad(30, 40)], [squad(30, 31)], options={"scouts": True, "response": True}, pace="auto"
    )
    field.battle.sides[BLUE].delegated = ("balk",)

    field.order("1", "scout", d6(3), scout="east 3", then="nothing")

    assert (len(field.tests), field.unit("1").scouts) == (1, ())


@pytest.mark.rule("scout")
def test_the_rest_fire_without_the_scout():
    field = Field([squad(30, 40)], [squad(30, 30)], options={"scouts": True})

    assert field.effect(action="scout", scout="east 3") == 1


@pytest.mark.rule("t-recon", "scout")
def test_recon_has_an_inch_more_of_coherency_and_may_send_two_scouts_twice_that():
    field = scouting(traits=["Recon"])
    order = {"unit": "1", "action": "scout", "then": "nothing"}
    assert '12"' in field.refusal(**order, scout="south 13")
    assert '8"' in field.refusal(**order, scouts="2", scout="south 9")

    field.answer("activate", **order, scouts="2", scout="east 8", scout2="west 8")

    assert field.unit("1").scouts == ((38, 38), (22, 38))


def sniping():
    red = [squad(30, 32), squad(25, 32), squad(38, 30, support=["SAW"])]
    return Field([squad(30, 40, 1, traits=["Sniper"])], red)


@pytest.mark.rule("sniper")
def test_a_clear_shot_hits_any_figure_whatever_the_priority():
    field = sniping()
    assert field.targets() == ["11", "12"]

    field.order("1", "snipe", d6(4), killed(1), target="13", figure="SAW gunner")

    assert [figure.name for figure in field.unit("13").figures if figure.dead] == ["SAW gunner"]


@pytest.mark.rule("sniper")
def test_with_no_clear_shot_he_does_not_fire():
    field = sniping()

    field.order("1", "snipe", d6(3), target="13", figure="trooper")

    assert (field.shots, field.unit("13").marker) == ([], "")


@pytest.mark.rule("sniper", "t-elusive")
def test_an_elusive_target_can_slip_out_of_his_sights():
    woods = area("dense-woods", 25, 20, 35, 29.5)
    field = Field(
        [squad(30, 40, 1, traits=["Sniper"])],
        [squad(30, 30, traits=["Elusive"])],
        woods,
        pace="auto",
    )

    field.order("1", "snipe", target="11", figure="trooper")

    assert "lost his shot" in field.heard_by(BLUE)


@pytest.mark.rule("sniper")
def test_he_fires_one_die_from_a_halt_and_never_assaults():
    field = sniping()

    assert not {"assault", "move-fire", "fire-move"} & set(field.actions())
    assert field.fire(d6(2)) == (2, 0)


@pytest.mark.rule("sniper")
@pytest.mark.parametrize(
    ("order", "added"), [({"action": "hold"}, 0), ({"action": "move", "to": "south 1"}, 2)]
)
def test_fire_at_him_is_at_minus_two_unless_he_moved(order, added):
    field = sniping()
    field.order("1", **order)

    assert field.effect("11", "1") == added


@pytest.mark.rule("hidden", "transport")
def test_there_is_never_a_hidden_vehicle_to_board():
    hidden = vehicle(30, 44, seats=6, unit={"hidden": True})
    assert "is a vehicle, so has no use for hidden" in mistakes([hidden], options=HIDING)

    field = lurking([vehicle(30, 44, seats=6), squad(30, 50)])
    assert ["hide" in field.actions(unit) for unit in "12"] == [False, True]


@pytest.mark.rule("hidden", "transport")
def test_a_hidden_squad_comes_out_to_board_and_leaves_no_markers():
    field = lurking(red=[squad(30, 26, **SPOTS), vehicle(30, 22, seats=6)])

    field.order("11", "board")

    assert (field.unit("11").aboard, field.unit("11").hidden, markers(field)) == ("12", False, {})


@pytest.mark.rule("hidden")
def test_a_squad_in_hiding_uncovers_no_markers():
    field = lurking([squad(30, 40, hidden=True, decoys=[(24, 40), (36, 40)])])
    unit = field.unit("1")

    assert not hiding.finds(field.battle, unit, (30, 35))
    assert hiding.finds(field.battle, unit.but(hidden=False), (30, 35))


@pytest.mark.rule("night", "hidden")
def test_at_night_a_unit_that_is_not_where_it_meant_to_come_out_loses_its_order():
    field = at_night()
    first, *_ = [m for m in field.battle.hidden_markers if m.unit == "11"]

    field.order("11", "move", d6(3), marker=first.label, to="north 3")

    assert field.facts("move", "unit") == []
