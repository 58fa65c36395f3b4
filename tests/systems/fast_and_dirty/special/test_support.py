"""Artillery, smoke, drop troops and sentry guns."""

import pytest

from tests.systems.fast_and_dirty.field import (
    BLUE_STARTS,
    Field,
    d6,
    killed,
    saved,
    squad,
    team,
    vehicle,
)
from tests.trial import BLUE, RED, area, line

WALL = line("high-wall", 20, 40, 33)
MISS = d6(1, 1)


def with_guns(blue=None, red=None, *features, weapon="light mortar", battery=None, **keys):
    guns = {"artillery": [{"name": "Guns", "weapon": weapon, **(battery or {})}]}
    return Field(blue or [squad(30, 45)], red or [squad(30, 25)], *features, sides=(guns,), **keys)


def call(field, *dice, unit="1", **draft):
    rest = {} if field.unit(unit).vehicle else {"then": "nothing"}
    field.order(unit, "call", *dice, **{"strike": "11", **rest, **draft})


@pytest.mark.rule("artillery")
def test_a_call_that_is_heard_and_accurate_strikes_as_a_blast():
    field = with_guns([squad(30, 45), squad(40, 45)])

    call(field, d6(4, 4, 1), d6(4, 4), d6(3, 3), killed(2))

    assert field.tests == [("timing", 4, 2), ("accuracy", 4, 2)]
    assert (field.fit("11"), field.unit("11").marker) == (4, "under-fire")
    assert "call" not in field.actions("2")


@pytest.mark.rule("artillery")
@pytest.mark.parametrize(("dice", "later"), [((4, 1, 1), True), ((1, 1, 1), False)])
def test_one_success_is_garbled_and_none_loses_the_battery(dice, later):
    field = with_guns()

    call(field, d6(*dice))
    field.next_turn()

    assert ("call" in field.actions()) == later


@pytest.mark.rule("artillery")
@pytest.mark.parametrize(("accuracy", "scatter", "x"), [((4, 3), (5,), 35), ((3, 3), (5, 4), 39)])
def test_each_failed_die_scatters_a_strike_by_a_d6(accuracy, scatter, x):
    field = with_guns()

    call(field, d6(4, 4, 4), d6(*accuracy), d6(*scatter), "D12: 3")

    assert field.facts("fall", "at") == [[x, 25]]


@pytest.mark.rule("artillery")
def test_the_impact_point_must_be_in_sight_unless_the_battery_needs_none():
    def strikes(**battery):
        return with_guns(None, None, WALL, battery=battery).choices(
            "strike", unit="1", action="call"
        )

    assert "11" not in strikes()
    assert "11" in strikes(unobserved=True)


@pytest.mark.rule("artillery")
def test_only_a_leader_calls_and_he_does_not_fire_with_his_squad():
    field = with_guns([squad(30, 38), team(40, 45)])
    assert "call" not in field.actions("2")

    call(field, d6(4, 1, 1), d6(1, 1), then="fire", target="11")

    assert field.facts("shot", "effect") == [2]


@pytest.mark.rule("artillery")
@pytest.mark.parametrize(
    ("weapon", "dice", "armour"),
    [("heavy cannon", [], []), ("light rail gun", [2, 1, 1, 1, 1], [3])],
)
def test_a_vehicle_is_harmed_only_by_a_weapon_with_no_blast(weapon, dice, armour):
    field = with_guns(red=[vehicle(30, 25)], weapon=weapon)

    call(field, d6(4, 4, 4), d6(4, 4), d6(*dice))

    assert field.facts("penetration", "armour") == armour


@pytest.mark.rule("artillery", "v-energy-screen")
@pytest.mark.parametrize(("dice", "armour"), [([5], []), ([4, 1, 1, 1], [3])])
def test_an_energy_screen_deflects_a_strike_on_five_or_more(dice, armour):
    field = with_guns(red=[vehicle(30, 25, traits=["energy screen"])], weapon="light rail gun")

    call(field, d6(4, 4, 4), d6(4, 4), d6(2, 1), d6(*dice))

    assert field.facts("penetration", "armour") == armour


@pytest.mark.rule(
    "artillery", "t-recon", "personality", "personality-forward-observer", "personality-comms"
)
@pytest.mark.parametrize(
    ("keys", "dice", "test"),
    [
        ({"traits": ["Recon"]}, (1, 1), ("timing", 4, 1)),
        ({"personalities": ["Forward Observer"]}, (3, 1, 1), ("timing", 3, 1)),
        ({"personalities": ["Comms"]}, (3, 1, 1), ("timing", 3, 1)),
    ],
)
def test_who_is_better_at_calling(keys, dice, test):
    field = with_guns([squad(30, 45, **keys)])

    call(field, d6(*dice))

    assert field.tests == [test]


@pytest.mark.rule("artillery")
def test_a_battery_with_a_crew_of_its_own_tests_their_quality_for_accuracy():
    field = with_guns(battery={"quality": "regular"})

    call(field, d6(4, 4, 1), d6(3, 3), MISS)

    assert field.tests[1] == ("accuracy", 3, 2)


@pytest.mark.rule("v-forward-observer", "v-command-vehicle")
@pytest.mark.parametrize("trait", ["Forward Observer", "Command Vehicle"])
def test_only_some_vehicles_call_for_fire(trait):
    field = with_guns([vehicle(30, 45, traits=[trait]), vehicle(40, 45)])
    assert "call" not in field.actions("2")

    call(field, d6(4, 4, 1), d6(4, 4), MISS)

    assert field.unit("11").marker == "under-fire"


def mortars(weapon, *features):
    blue = [squad(45, 30), team(30, 45, weapon)]
    return Field(blue, [squad(30, 25)], WALL, *features, options={"artillery": True})


@pytest.mark.rule("artillery")
def test_a_mortar_on_the_table_answers_a_call_and_is_never_lost():
    field = mortars("heavy mortar")
    assert "lob" not in field.actions("2")
    call(field, d6(1, 1, 1))
    field.next_turn()

    call(field, d6(4, 4, 1), d6(4, 4), MISS, saved(1))

    assert (field.unit("11").marker, field.unit("2").goes) == ("under-fire", 0)


@pytest.mark.rule("artillery", "morale")
def test_a_mortar_that_is_called_tests_morale_as_in_any_activation():
    field = mortars("heavy mortar")
    field.set("2", "shaken")

    call(field, d6(4, 4, 1), d6(1, 1, 1))

    assert (field.unit("2").fate, field.unit("11").marker) == ("fled", "")


@pytest.mark.rule("artillery")
def test_by_post_a_caller_is_told_that_its_target_has_gone_out_of_sight():
    red = [squad(41, 30, weapon="none")]
    field = with_guns([squad(41, 45)], red, WALL, pace="post", dice=[d6(2, 5)])
    field.answer("planning", by=BLUE, unit="1", action="call", strike="11", then="nothing")
    field.answer("planning", by=BLUE, unit="pass")
    field.answer("planning", by=RED, unit="11", action="move", to="west 6")

    field.answer("planning", BLUE_STARTS, by=RED, unit="pass")

    assert "is out of sight" in field.heard_by(BLUE)
    assert "nothing worth a strike" in field.heard_by(BLUE)
    assert "strike" not in field.heard_by(RED)


@pytest.mark.rule("artillery")
def test_a_light_mortar_needs_no_call_but_cannot_fire_from_woods():
    assert "lob" not in mortars("light mortar", area("woods", 28, 43, 32, 47)).actions("2")
    field = mortars("light mortar")

    field.order("2", "lob", d6(4, 4), MISS, strike="11")

    assert (field.tests, field.unit("11").marker) == ([("accuracy", 4, 2)], "under-fire")


@pytest.mark.rule("artillery", "lull")
@pytest.mark.parametrize(("die", "back"), [(4, False), (5, True)])
def test_a_lull_restores_contact_on_a_five(die, back):
    field = with_guns(options={"lull": True}, pace="auto")
    call(field, d6(1, 1, 1))

    field.next_turn(d6(1, 1))
    field.default("lull", d6(die), BLUE_STARTS)
    field.default("initiative")

    assert ("call" in field.actions()) == back


@pytest.mark.rule("artillery", "scout")
def test_a_scout_spots_for_artillery_while_the_rest_stay_idle():
    field = with_guns([squad(30, 38)], None, WALL, options={"scouts": True})

    field.order(
        "1", "scout", d6(4, 4, 1), d6(4, 4), MISS, scout="north 6", then="call", strike="11"
    )

    assert (field.unit("11").marker, field.shots) == ("under-fire", [])


def smoky(unit=None, **options):
    blue = [unit or squad(30, 40, support=["grenade launcher"]), squad(45, 40)]
    return Field(blue, [squad(30, 30)], options={"smoke": True, **options})


@pytest.mark.rule("smoke")
def test_smoke_stops_fire_and_charges_until_its_squad_next_activates():
    field = smoky()

    field.order("1", "smoke", moving="after", screen="north 5 > east 2", to="north 2")
    assert field.at("1") == (30, 38)
    assert (field.targets("11"), "assault" in field.actions("11")) == (["2"], False)
    assert field.view(None).scene().circles

    field.next_turn()
    assert (field.targets("11"), field.targets("1")) == (["2"], ["11"])
    assert "smoke" not in field.actions()
    field.order("1", "hold")
    assert field.targets("11") == ["1", "2"]


@pytest.mark.rule("smoke")
@pytest.mark.parametrize(
    ("screen", "said"), [("north 11 > east 1", 'within 10"'), ("west 7 > east 13", '12" apart')]
)
def test_a_screen_is_twelve_inches_long_and_within_ten(screen, said):
    assert said in smoky().refusal(unit="1", action="smoke", moving="stay", screen=screen)


@pytest.mark.rule("smoke", "atmosphere")
def test_smoke_needs_a_launcher_and_air():
    suited = squad(30, 40, support=["grenade launcher"], armour="improved")
    airless = Field(
        [suited], [squad(5, 5, armour="improved")], options={"smoke": True, "atmosphere": "vacuum"}
    )

    assert ["smoke" in smoky().actions(unit) for unit in "12"] == [True, False]
    assert "smoke" not in airless.actions()


@pytest.mark.rule("v-smoke")
def test_a_vehicle_lays_smoke_wherever_it_can_see():
    field = Field(
        [vehicle(30, 55, traits=["Smoke"])],
        [squad(30, 20), squad(5, 5)],
        line("high-wall", 0, 24, 50),
    )
    order = {"unit": "1", "action": "smoke", "moving": "stay"}
    assert "in sight" in field.refusal(**order, screen="C40 > H40")

    field.answer("activate", **order, screen="AA30 > AK30")

    assert field.battle.screens[0].ends == ((26.5, 29.5), (36.5, 29.5))


def overhead(*features, red=None, pace="live", **keys):
    return Field(
        [{"size": 4, "drop": True, **keys}],
        [squad(10, 10)],
        *features,
        sides=(None, red),
        pace=pace,
    )


@pytest.mark.rule("drop")
def test_a_perfect_drop_lands_on_its_point_under_anti_air_fire_and_does_no_more():
    field = overhead()
    assert "1" not in field.known_to(RED)
    assert field.view(BLUE).cards[0].summary.endswith("ready to come on")

    field.order("1", "drop", d6(4, 4, 4), d6(5, 4), zone="AE31")

    assert field.at("1") == (30.5, 30.5)
    assert (field.fit("1"), field.unit("1").marker, field.unit("1").goes) == (3, "under-fire", 0)


@pytest.mark.rule("drop")
@pytest.mark.parametrize(
    ("red", "dice"),
    [({"anti_air": "moderate"}, 3), ({"anti_air": "heavy", "anti_air_units": 2}, 8)],
)
def test_each_anti_air_unit_rolls_by_its_density(red, dice):
    field = overhead(red=red)

    field.order("1", "drop", d6(4, 4, 4), d6(*[1] * dice), zone="AE31")

    assert field.facts("anti-air", "dice") == [dice]


@pytest.mark.rule("drop")
def test_three_failures_scatter_three_dice_and_land_pinned():
    field = overhead()

    field.order("1", "drop", d6(3, 3, 3), d6(1, 2, 4), "D12: 6", MISS, zone="AE31")

    assert (field.at("1"), field.unit("1").marker) == ((30.5, 37.5), "pinned")


@pytest.mark.rule("drop", "powered")
@pytest.mark.parametrize(("armour", "states"), [("light", (2, 1, 1)), ("light power", (3, 1, 0))])
def test_a_landing_in_woods_hurts_on_five_or_in_powered_armour_wounds_on_six(armour, states):
    woods = area("light-woods", 28, 33, 33, 37)
    field = Field(
        [{"size": 4, "drop": True, "armour": armour}],
        [squad(10, 10)],
        woods,
        options={"wounded": True},
    )

    field.order("1", "drop", d6(4, 4, 3), d6(4), "D12: 6", d6(1, 4, 5, 6), MISS, zone="AE31")

    assert field.states("1") == states


@pytest.mark.rule("drop")
@pytest.mark.parametrize(("zone", "said"), [("K16", "the enemy"), ("AE26", "difficult ground")])
def test_a_drop_point_is_six_inches_from_the_enemy_and_from_difficult_ground(zone, said):
    assert said in overhead(area("rough", 28, 30, 33, 35)).refusal(
        unit="1", action="drop", zone=zone
    )


@pytest.mark.rule("drop")
def test_by_post_drop_troops_wait_until_they_are_ordered_down():
    field = overhead(pace="post")
    field.answer("planning", by=BLUE, unit="1", action="hold")
    field.answer("planning", by=BLUE, unit="pass")
    field.answer("planning", BLUE_STARTS, by=RED, unit="pass")
    assert field.unit("1").position is None

    field.answer("planning", by=BLUE, unit="1", action="drop", zone="BC51")
    field.answer("planning", by=BLUE, unit="pass")
    field.answer("planning", d6(4, 4, 4), MISS, BLUE_STARTS, by=RED, unit="pass")

    assert field.at("1") == (54.5, 50.5)


def guarded(blue, ai="modern", **keys):
    return Field(blue, [team(30, 20, sentry=ai)], **keys)


def end_turn(field, *dice):
    for unit in field.battle.force(BLUE):
        unit.goes = 0
    field.turn_to("12")
    field.answer("activate", *dice, BLUE_STARTS, unit="pass")
    return field.shots


@pytest.mark.rule("sentry")
def test_a_sentry_gun_is_never_activated_and_fires_at_the_nearest_as_the_turn_ends():
    field = guarded([squad(30, 36), squad(40, 30)])
    field.turn_to("12")
    assert field.choices("unit") == ["12", "pass"]

    assert end_turn(field, d6(1), saved(1)) == ["11>2"]


@pytest.mark.rule("sentry")
@pytest.mark.parametrize(
    ("house", "shots"),
    [
        ({}, []),
        ({"sentries": {"antiquated": {"range": 13, "priority": 1, "intercepts": 6}}}, ["11>1"]),
    ],
)
def test_its_ai_limits_its_range(house, shots):
    field = guarded([squad(30, 33)], "antiquated", house=house)

    assert end_turn(field, *[d6(1), saved(1)] * len(shots)) == shots


@pytest.mark.rule("sentry")
@pytest.mark.parametrize(("ai", "shots"), [("antiquated", []), ("modern", ["11>2"])])
def test_its_ai_sets_its_fire_priority(ai, shots):
    field = guarded([vehicle(30, 25), squad(38, 20)], ai)

    assert end_turn(field, *[d6(1), saved(1)] * len(shots)) == shots


@pytest.mark.rule("sentry")
@pytest.mark.parametrize(("dice", "marker"), [([5], ""), ([4, 1, 1], "under-fire")])
def test_point_defence_shoots_down_a_shell(dice, marker):
    field = with_guns(red=[squad(30, 25), team(30, 15, sentry="modern", point_defence=True)])

    call(field, d6(4, 4, 4), d6(4, 4), d6(*dice))

    assert field.unit("11").marker == marker


@pytest.mark.rule("sentry")
def test_point_defence_lets_its_own_sides_shells_by():
    blue = [squad(30, 45), team(40, 45, sentry="advanced", point_defence=True)]
    field = with_guns(blue)

    call(field, d6(4, 4, 4), d6(4, 4), MISS, strike="north 1")

    assert (field.facts("intercept", "stopped"), field.facts("strike", "unit")) == ([], ["1"])


@pytest.mark.rule("sentry", "forts")
def test_point_defence_guards_a_bunker_from_a_missile():
    red = [team(36, 30, sentry="modern", point_defence=True)]
    bunker = area("bunker", 28, 28, 32, 32)
    field = Field([team(30, 45, "missile launcher")], red, bunker, options={"forts": True})

    field.order("1", "breach", d6(6), d6(5))

    assert (field.facts("intercept", "stopped"), field.facts("bunker", "destroyed")) == ([True], [])


@pytest.mark.rule("drop")
@pytest.mark.parametrize("fallback", ["adapt", "nothing"])
def test_by_post_a_drop_point_that_the_enemy_has_neared_is_moved_or_given_up(fallback):
    red = [squad(10, 10, weapon="none")]
    field = Field([{"size": 4, "drop": True}], red, pace="post", dice=[d6(2, 5)])
    field.answer("planning", by=BLUE, unit="1", action="drop", zone="K21", fallback=fallback)
    field.answer("planning", by=BLUE, unit="pass")
    field.answer("planning", by=RED, unit="11", action="move", to="south 6")
    drop = [d6(4, 4, 4), MISS] * (fallback == "adapt")

    field.answer("planning", *drop, BLUE_STARTS, by=RED, unit="pass")

    assert field.unit("1").position == (pytest.approx((10.8, 23.2), abs=0.4) if drop else None)


@pytest.mark.rule("artillery", "tasks")
def test_a_lone_character_who_calls_for_fire_does_nothing_else():
    tasks = [{"name": "Hack", "at": (35, 45), "within": 6}]
    field = with_guns([squad(30, 45, 1, leadership="novice"), squad(40, 45)], tasks=tasks)

    assert "task" in field.choices("then", unit="2", action="call", strike="11")
    assert "no one left" in field.refusal(unit="1", action="call", strike="11", then="task")


@pytest.mark.rule("artillery", "pinning")
def test_a_pinned_mortar_cannot_fire_indirectly():
    field = mortars("light mortar")
    field.set("2", "pinned")

    assert "lob" not in field.actions("2")


@pytest.mark.rule("artillery")
def test_a_strike_with_no_blast_and_no_anti_tank_rating_does_nothing_to_a_vehicle():
    field = with_guns(red=[vehicle(30, 25)], weapon="light chain gun")

    call(field, d6(4, 4, 4), d6(4, 4))

    assert (field.facts("strike", "hits"), field.unit("11").marker) == ([], "")


@pytest.mark.rule("artillery")
def test_a_strike_comes_down_on_the_top_of_a_vehicle_whichever_way_it_faces():
    for facing in ("north", "east", "south"):
        red = [vehicle(30, 25, unit={"facing": facing})]
        field = with_guns(red=red, weapon="light rail gun")

        call(field, d6(4, 4, 4), d6(4, 4), d6(2, 1, 1, 1, 1))

        assert field.facts("penetration", "armour") == [3]


@pytest.mark.rule("sentry")
def test_a_sentry_gun_takes_the_nearest_although_another_is_the_easier_mark():
    field = guarded([squad(30, 34, armour="heavy"), squad(42, 30)])

    assert end_turn(field, d6(1), saved(1)) == ["11>1"]


@pytest.mark.rule("sentry")
@pytest.mark.parametrize(("target", "dice"), [(squad(30, 25), 4), (vehicle(30, 25), 6)])
def test_point_defence_shoots_down_a_missile_that_is_fired_straight_at_a_friend(target, dice):
    red = [target, team(36, 25, sentry="modern", point_defence=True)]
    field = Field([team(30, 45, "missile launcher")], red)

    field.order("1", "fire", d6(dice), d6(5), target="11")

    assert (field.facts("intercept", "stopped"), field.fit("11")) == ([True], target.get("size", 1))
