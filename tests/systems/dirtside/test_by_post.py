"""Both sides seal their activations, and the referee plays them in turn."""

import pytest

from campaign.players.simulation import simulate
from campaign.registry import shipped_scenarios
from tests.systems.dirtside.field import HOLDS, Field, carriers, chits, foot, hulk, tanks
from tests.trial import BLUE, RED, area

KILL = ("D8: 8 1", chits("R3 R3 R3"))
MISS = "D8: 1 1"
#: With equal numbers, Blue chooses, and so goes first.
BLUE_FIRST, RED_FIRST = "D6: 1", "D6: 6"


def by_post(blue, red, *features, **keys):
    return Field(blue, red, *features, pace="post", watchful=True, **keys)


def plan(field, unit, action, **draft):
    field.answer("planning", by=field.unit(unit).side, unit=unit, action=action, **draft)


def seal(field, *dice):
    field.answer("planning", by=BLUE, unit="pass")
    field.answer("planning", *dice, by=RED, unit="pass")


@pytest.mark.rule("alternation")
def test_the_two_plans_are_played_alternately_each_in_its_own_order():
    field = by_post([foot(10, 60), foot(20, 60)], [foot(10, 10), foot(20, 10)])
    for unit in ("2", "1", "11", "12"):
        plan(field, unit, "move", to="east 1")

    seal(field, BLUE_FIRST)

    assert field.facts("move", "unit") == ["2", "11", "1", "12"]
    assert (field.view(None).turn, field.referee.waiting_on) == (2, (BLUE, RED))


def test_a_move_and_fire_takes_four_answers():
    field = by_post([tanks(10.5, 60.5, 3)], [tanks(10.5, 20.5, 3)])
    draft = {}

    while question := field.page(**draft).field:
        draft[question.key] = question.options[0].key

    assert draft == {"unit": "1", "action": "move-fire", "to": "Toward 11 Kite", "target": "any"}


def test_a_unit_whose_target_has_died_fires_at_the_next_best():
    field = by_post([tanks(10.5, 60.5), tanks(14.5, 60.5)], [hulk(10.5, 40.5), hulk(14.5, 40.5)])
    plan(field, "1", "fire", target="11")
    plan(field, "2", "move-fire", to="north 1", target="11")

    seal(field, BLUE_FIRST, *KILL, MISS)

    assert (field.shots, field.at("2")) == (["1>11", "2>12"], (14.5, 59.5))
    assert "cannot follow" in field.heard_by(BLUE)
    assert "cannot follow" not in field.heard_by(RED)


def test_a_unit_that_has_been_slowed_gets_as_near_as_it_can():
    field = by_post([tanks(10.5, 60.5)], [tanks(10.5, 40.5)])
    plan(field, "1", "move", to="east 10")
    plan(field, "11", "fire", target="1")

    seal(field, RED_FIRST, "D8: 8 1", chits("R3 G1 G1"), HOLDS, HOLDS)

    assert field.at("1") == (16.5, 60.5)


@pytest.mark.parametrize(("fallback", "shots"), [("fire", ["11>1", "1>11"]), ("nothing", ["11>1"])])
def test_an_order_may_fall_back_on_firing_or_on_nothing(fallback, shots):
    field = by_post([tanks(10.5, 60.5)], [tanks(10.5, 40.5)])
    plan(field, "1", "move", to="east 10", fallback=fallback)
    plan(field, "11", "fire", target="1")

    seal(field, RED_FIRST, "D8: 8 1", chits("M G1 G1"), *[MISS] * (fallback == "fire"))

    assert field.shots == shots


def test_a_unit_that_has_broken_since_withdraws_instead():
    blue = tanks(10.5, 60.5, unit={"confidence": "shaken"})
    field = by_post([blue], [tanks(10.5, 40.5)], area("woods", 5, 63, 15, 70))
    plan(field, "1", "move", to="north 10")
    plan(field, "11", "fire", target="1")

    seal(field, RED_FIRST, "D8: 8 1", chits("R3 G1 G1"), "D8: 4", "D4: 1; D8: 1")

    assert 63 < field.unit("1").at[1] < 64


def test_a_marker_that_is_no_longer_on_offer_is_not_mistaken_for_one_with_a_like_name():
    wells = [("West Well", 10.5), ("East Well", 40.5)]
    markers = [{"name": name, "at": (x, 50.5), "value": 1} for name, x in wells]
    field = Field([tanks(10.5, 50.5)], [hulk(60.5, 10.5)], sides=[{"markers": markers}])

    assert "cannot get to “West Well”" in field.barred("1", "move", to="Toward West Well")


def test_an_order_to_fire_is_put_off_until_its_target_comes_into_sight():
    hill = area("hill", 0, 42, 13, 44)
    field = by_post([tanks(12.5, 60.5), foot(30, 66)], [hulk(10.5, 40.5), foot(60, 10)], hill)
    plan(field, "1", "fire", target="11")
    plan(field, "2", "move", to="east 1")
    plan(field, "11", "move", to="east 6")

    seal(field, BLUE_FIRST, MISS)

    assert [e.facts["unit"] for e in field.events if e.kind in ("move", "shot")] == ["2", "11", "1"]


@pytest.mark.rule("opportunity-fire")
@pytest.mark.parametrize(("action", "fired"), [("watch", "opportunity fire"), ("hold", None)])
def test_a_unit_that_keeps_watch_fires_on_a_mover_and_one_with_another_order_does_not(
    action, fired
):
    field = by_post([tanks(10.5, 60.5)], [hulk(10.5, 40.5)])
    plan(field, "1", action)
    plan(field, "11", "move", to="east 6")

    seal(field, RED_FIRST, *[MISS] * bool(fired))

    assert ("opportunity fire" in field.log) == bool(fired)


@pytest.mark.parametrize(("fallback", "shots"), [("best", ["1"]), ("nothing", [])])
def test_a_watcher_fires_last_if_no_one_has_moved(fallback, shots):
    red = [hulk(10.5, 40.5), foot(60, 10)]
    field = by_post([tanks(10.5, 60.5), foot(30, 66)], red, reserves=False)
    plan(field, "1", "watch", fallback=fallback)
    for unit in ("2", "11", "12"):
        plan(field, unit, "hold")

    seal(field, RED_FIRST, *[MISS] * len(shots))

    acts = [event.facts["unit"] for event in field.events if event.kind in ("hold", "shot")]
    assert acts == ["11", "2", "12", *shots]


def test_orders_that_are_sent_and_cannot_be_followed_leave_their_side_to_be_asked():
    field = by_post([tanks(10.5, 68.5)], [hulk(10.5, 2.5)])
    plan(field, "1", "fire", target="11")
    field.answer("planning", by=BLUE, unit="send")
    field.answer("planning", BLUE_FIRST, by=RED, unit="pass")

    field.default("first-or-second")

    assert (field.asking, field.decision.side) == ("activate", BLUE)


@pytest.mark.slow
def test_the_computer_plans_a_win_over_a_random_player():
    totals = simulate(shipped_scenarios()["cinder-flats"], 1, 0, ("random", "computer"), "post")

    assert totals.wins == [0, 1]


def test_the_roll_for_who_starts_comes_before_the_standing_order_that_it_calls_on():
    field = by_post([foot(10, 60)], [foot(10, 10)])

    seal(field, RED_FIRST)

    told = [event.kind for event in field.events if event.known_to(None)]
    assert told[1:4] == ["initiative", "stand-in", "start"]


def test_a_side_that_will_choose_who_starts_is_reminded_as_it_plans():
    field = by_post([foot(10, 60)], [foot(10, 10), foot(20, 10)])

    assert ["will go first" in field.view(s).decision.prompt for s in (BLUE, RED)] == [True, False]


def test_a_side_is_told_why_an_order_was_never_followed():
    field = by_post([tanks(10.5, 68.5)], [hulk(10.5, 2.5)])
    plan(field, "1", "fire", target="11")

    seal(field, BLUE_FIRST)

    assert "1 Alpha cannot follow its order. 11 Kite is out of range" in field.heard_by(BLUE)
    assert "cannot follow" not in field.heard_by(RED)


def test_a_move_toward_a_unit_that_has_died_ends_just_where_it_was_to():
    field = by_post([tanks(10.5, 60.5), tanks(20.2, 40.3)], [hulk(10.5, 40.5), foot(60, 10)])
    plan(field, "1", "fire", target="11")
    plan(field, "2", "move-fire", to="Toward 11 Kite", target="any")
    end = field.battle.sides[BLUE].plan.order_for("2").ends_at

    seal(field, BLUE_FIRST, *KILL)

    assert "“11 Kite” is not on the table" in field.heard_by(BLUE)
    assert field.at("2") == end


def test_carriers_do_not_take_over_a_move_that_was_meant_for_their_dead_troops():
    field = by_post(
        [carriers(10.5, 60.5, teams=["rifle"], unit={"mounted": False})], [foot(60, 10)]
    )
    plan(field, "1", "move", who="troops", to="north 2")
    start = field.element("1a").at
    field.element("1b").hurt = 1

    seal(field, BLUE_FIRST)

    assert field.element("1a").at == start
    assert "has no troops that can move" in field.heard_by(BLUE)


@pytest.mark.rule("opportunity-fire", "regroup")
def test_a_unit_that_is_to_be_joined_does_not_spend_its_activation_on_a_mover():
    blue = [tanks(x, 60.5, 2, {"leader": 1}) for x in (10.5, 18.5)]
    field = by_post(blue, [hulk(10.5, 40.5), foot(60, 10)])
    field.mark("1", "wounded")
    field.mark("2", "wounded")
    plan(field, "1", "regroup")
    plan(field, "11", "move", to="east 6")

    seal(field, RED_FIRST)

    assert (field.shots, field.unit("2").alive) == ([], 2)


@pytest.mark.rule("under-fire")
def test_a_unit_with_no_order_sheds_its_marker_though_its_side_is_done_first():
    field = by_post([foot(10, 60)], [foot(10, 10)])
    field.mark("1", "under-fire")
    plan(field, "11", "hold")

    seal(field, BLUE_FIRST)

    assert field.status("1") == []


def test_a_unit_that_is_turret_down_is_not_offered_a_watch_that_it_could_not_keep():
    field = by_post([tanks(10.5, 60.5)], [foot(60, 10)], area("hill", 5, 55, 15, 65))
    plan(field, "1", "hold", crest="turret")

    seal(field, BLUE_FIRST)

    assert "until it is activated" in field.refusal(unit="1", action="watch")


def test_an_assault_on_a_unit_that_has_died_goes_in_on_another():
    red = [hulk(10.5, 57.5), foot(13.5, 60.5)]
    field = by_post([tanks(10.5, 36.5), foot(10.5, 60.5)], red)
    field.mark("12", "activated")
    plan(field, "1", "fire", target="11")
    plan(field, "2", "assault", target="11")

    seal(field, BLUE_FIRST, *KILL, "D8: 1")

    assert "will not charge" in field.log


@pytest.mark.parametrize(
    ("red", "features", "why"),
    [
        (hulk(10.5, 10.5), [], 'is out of range, at 49"'),
        (hulk(10.5, 40.5), [area("hill", 0, 48, 30, 50)], "is out of sight"),
        (hulk(10.5, 40.5, {"mode": "high"}, mobility="attack VTOL"), [], "is flying high"),
        (foot(10.5, 40.5), [], "is in sight, but no weapon"),
    ],
)
def test_a_side_is_told_just_why_its_target_gave_no_shot(red, features, why):
    field = by_post([tanks(10.5, 60.5)], [red], *features)
    plan(field, "1", "move-fire", to="north 1", target="11")
    plan(field, "11", "hold")

    seal(field, BLUE_FIRST)

    assert f"cannot follow its order. 11 Kite {why}" in field.heard_by(BLUE)


def test_a_unit_that_has_routed_since_is_told_that_it_cannot_pick_a_target():
    field = by_post([tanks(10.5, 40.5, unit={"confidence": "broken"})], [hulk(10.5, 20.5)])
    plan(field, "1", "withdraw", target="11")
    field.mark("1", "confidence-0")

    seal(field, BLUE_FIRST)

    assert "cannot follow its order. It is Routed, so cannot pick" in field.heard_by(BLUE)


def test_a_side_is_told_when_its_order_no_longer_takes_a_target():
    field = by_post([carriers(10.5, 60.5)], [foot(60.5, 10.5)])
    plan(field, "1", "unload", when="here", target="any")
    for team in field.unit("1").riders:
        team.profile = team.profile.model_copy(update={"role": "specialist"})

    seal(field, BLUE_FIRST)

    assert "1 Alpha cannot follow its order. It has nothing to fire." in field.heard_by(BLUE)


@pytest.mark.rule("pass")
def test_a_plan_with_nothing_to_do_yet_passes_and_fires_when_it_has_a_shot():
    red = [foot(50, 10), foot(60, 10), hulk(10.5, 40.5)]
    field = by_post([tanks(12.5, 60.5)], red, area("hill", 0, 42, 13, 44))
    field.stance(BLUE, "opportunity", "never")
    plan(field, "1", "fire", target="13")
    plan(field, "13", "move", to="east 6")

    seal(field, MISS)

    assert "passed up by Blue" in field.log
    assert field.shots == ["1>13"]
