"""What it takes to get a unit moving, and what can stop it."""

import pytest

from tests.systems.dirtside.field import (
    HOLDS,
    Field,
    carriers,
    chits,
    foot,
    hulk,
    tanks,
)
from tests.trial import RED, area

rule = pytest.mark.rule
FAR = [hulk(60.5, 10.5)]
ROAD = {"name": "Road", "kind": "road", "line": [(10.5, 70), (10.5, 0)], "width": 2}
BALKS = "D8: 1"


def pinned(unit):
    field = Field([unit], FAR)
    field.mark("1", "under-fire")
    return field


def lifter(mode, *, mounted):
    return carriers(10.5, 60.5, unit={"mode": mode, "mounted": mounted}, mobility="transport VTOL")


@rule("under-fire", "transport")
@pytest.mark.parametrize(("face", "riders", "y"), [(3, 0, 0), (4, 2, 4)])
def test_troops_under_fire_test_once_at_plus_1_to_get_in_and_drive_off(face, riders, y):
    field = pinned(carriers(10.5, 60.5, unit={"mounted": False}))
    start = field.element("1a").at[1]

    field.order("1", "load", f"D8: {face}", when="before", to="north 4")

    assert field.tests("reaction") == [("1", 1)]
    assert (len(field.unit("1").riders), start - field.element("1a").at[1]) == (riders, y)


@rule("under-fire", "reaction-test")
def test_a_carrier_that_will_not_move_keeps_its_troops_aboard_and_does_not_turn():
    field = pinned(carriers(10.5, 60.5))

    field.order("1", "unload", BALKS, when="after", to="north 4", facing="east")

    assert (len(field.unit("1").riders), field.element("1a").facing) == (2, 0)


@rule("under-fire", "vtol")
def test_a_vtol_under_fire_must_test_to_take_off():
    field = pinned(lifter("landed", mounted=True))

    field.order("1", "move", BALKS, to="north 4")

    assert field.unit("1").altitude == "landed"


@rule("confidence-effects")
@pytest.mark.parametrize(("gap", "tests"), [(0, []), (4, [("1", 1)])])
def test_shaken_infantry_test_to_cross_the_open_between_two_covers(gap, tests):
    woods = area("woods", 0, 50, 20, 60), area("woods", 0, 60 + gap, 20, 70, name="Other")
    field = Field([foot(10.5, 59.5, confidence="shaken", troops="powered")], FAR, *woods)

    field.order("1", "move", *[HOLDS] * len(tests), to="south 5.5")

    assert field.tests("reaction") == tests


@rule("confidence-effects", "hidden-units")
def test_to_go_toward_a_hidden_marker_is_to_advance():
    red = [foot(10.5, 40.5, hidden=True)]
    field = Field([foot(10.5, 60.5, confidence="shaken")], red, area("hill", 0, 50, 30, 52))

    field.order("1", "move", BALKS, to="south-west 0.1 > north-west 1.5")

    assert field.tests("reaction") == [("1", 1)]


@rule("confidence-effects", "opportunity-fire")
def test_a_broken_unit_in_the_open_cannot_fire_on_a_mover_instead_of_withdrawing():
    red = [tanks(10.5, 40.5, unit={"confidence": "broken"})]
    field = Field([hulk(10.5, 60.5)], red, area("woods", 5, 25, 15, 30), watchful=True)

    field.order("1", "move", to="east 3")

    assert (field.asking, field.decision.side) == ("activate", RED)


@rule("opportunity-fire", "transport")
def test_troops_can_be_fired_on_as_they_get_out():
    field = Field([carriers(10.5, 60.5)], [tanks(10.5, 40.5)], watchful=True)

    field.order("1", "unload", when="here")

    assert (field.asking, field.decision.side) == ("opportunity", RED)
    assert "puts down troops" in field.decision.prompt


@rule("evasion")
def test_no_one_evades_if_a_vehicle_stays_behind_or_troops_are_put_down():
    field = Field([carriers(10.5, 60.5, 3, mobility="fast GEV")], FAR)
    draft = {"to": "north 12", "evade": "yes"}

    behind = field.barred("1", "move", formation="each", **{"1a.place": "stay"}, **draft)
    unloading = field.barred("1", "unload", when="after", pace="travel", **draft)

    assert "no use for evade" in behind
    assert "no use for evade" in unloading


@rule("evasion")
@pytest.mark.parametrize(("answer", "evading"), [("halt", False), ("on", True)])
def test_a_unit_that_halts_early_is_no_longer_evading(answer, evading):
    blue = tanks(10.5, 60.5, 2, mobility="fast GEV")
    field = Field([blue], [tanks(9.5, 40.5)], watchful=True)
    field.order("1", "move", to="north 12", evade="yes")
    field.answer("opportunity", "D8: 8 1 1", chits("R3 R3 R3"), HOLDS, fire="fire")

    field.answer("press-on", go=answer)

    assert field.unit("1").evading == evading


@rule("travel-mode", "transport")
def test_a_carrier_that_will_not_fire_has_its_half_move_at_the_easy_rate():
    field = Field([carriers(10.5, 60.5)], FAR, ROAD)

    far = [field.reach(action="unload", when="after", pace=pace) for pace in ("combat", "travel")]

    assert far == [6, 12]


@rule("vtol", "transport")
@pytest.mark.parametrize(
    ("mode", "action", "draft", "after"),
    [
        ("low", "load", {}, ("landed", 2)),
        ("landed", "load", {"when": "here", "mode": "low"}, ("low", 2)),
        ("landed", "unload", {"when": "here", "mode": "low"}, ("low", 0)),
    ],
)
def test_a_vtol_lands_or_takes_off_in_the_other_half_of_its_move(mode, action, draft, after):
    field = Field([lifter(mode, mounted=action == "unload")], FAR)
    assert "high" in field.barred("1", action, **draft | {"mode": "high"})

    field.order("1", action, **draft)

    assert (field.unit("1").altitude, len(field.unit("1").riders)) == after


@rule("panic")
def test_a_scenario_may_have_other_troops_panic():
    field = Field([tanks(10.5, 60.5)], [tanks(10.5, 40.5, unit={"panics": True})])

    field.fire("D8: 1 1", "D8: 4")

    assert field.status("11") == ["Panic"]


@rule("opportunity-fire")
def test_no_one_is_offered_a_shot_at_a_mover_that_a_last_chance_has_just_killed():
    red = [tanks(10.5, 40.5), tanks(10.5, 15.5)]
    field = Field([hulk(10.5, 60.5)], red, watchful=True)
    field.order("1", "move", to="north 3")

    field.answer("opportunity", "D10: 10; D8: 1", chits("R3 R3 R3"), fire="wait")

    assert (field.shots, field.asking) == (["11>1"], "activate")


@pytest.mark.rule("opportunity-fire")
def test_a_move_that_is_interrupted_is_still_told_along_the_way_of_its_guide():
    field = Field([tanks(30.5, 50.5, 3)], [tanks(30.5, 10.5)], watchful=True)

    field.order("1", "move", to="AE41")
    field.answer("opportunity", fire="hold")

    assert 'goes on 9" to AE41' in field.log


def test_a_place_on_offer_says_which_marker_it_reaches():
    markers = {"markers": [{"name": "Pump", "at": (30.5, 42.5), "value": 2}]}
    field = Field([tanks(30.5, 50.5)], [hulk(10, 10)], sides=(markers,))

    notes = {o.label: o.note for o in field.page(unit="1", action="move-fire").field.options}

    assert "Pump" not in notes["Toward Pump"]
    assert notes["Race toward Pump"].startswith('8" (worse aim): reaches Pump')


def test_a_platoons_makeup_names_what_is_in_it():
    field = Field([carriers(30, 50, 2, ("3 rifle",), name="APC")], [hulk(10, 10)])

    assert field.unit("1").makeup == "2 APCs and 3 teams"


@rule("panic", "opportunity-fire")
def test_a_unit_that_panics_under_opportunity_fire_goes_no_farther():
    field = Field(
        [tanks(10.5, 60.5, unit={"quality": "green"})], [tanks(10.5, 40.5)], watchful=True
    )
    field.order("1", "move", to="east 10")

    field.answer("opportunity", "D8: 1 1", "D6: 1", fire="fire")

    assert (field.at("1"), field.status("1")) == ((11.5, 60.5), ["Panic"])


@rule("confidence-effects", "opportunity-fire")
def test_a_unit_that_is_hit_as_it_withdraws_is_not_asked_whether_to_go_on():
    routed = hulk(10.5, 40.5, {"cybertank": False, "confidence": "routed"})
    field = Field([routed], [tanks(10.5, 20.5)], watchful=True)
    field.order("1", "withdraw")

    field.answer("opportunity", "D8: 8 1", chits("R2 G1 G1"), fire="fire")

    assert (field.at("1"), field.asking) == ((10.5, 46.5), "activate")
