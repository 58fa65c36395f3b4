"""Characters, Command Response, comms, platoons and personalities."""

import pytest

from tests.systems.fast_and_dirty.field import (
    BLUE_STARTS,
    Field,
    d6,
    mistakes,
    saved,
    squad,
    team,
    vehicle,
)
from tests.trial import BLUE, area

rule = pytest.mark.rule
FAR, NEAR = [squad(5, 2)], [squad(30, 30, weapon="none")]


def leader(rating="inspiring", **keys):
    return {"leadership": rating, "joins": "Alpha", **keys}


@rule("characters")
@pytest.mark.parametrize(("branch", "bonus"), [("infantry", 2), ("gunnery", 0)])
def test_a_leader_of_its_branch_adds_his_rating_to_fire_and_assaults(branch, bonus):
    blue = [squad(30, 40, 5), leader(branch=branch)]
    assert Field(blue, NEAR).effect() == 2 + bonus
    assert Field(blue, NEAR).clash() == [1 + bonus, 0]


@rule("characters")
def test_gunnery_and_cavalry_leaders_help_guns_and_vehicles():
    assert Field([team(30, 40), leader(branch="gunnery")], NEAR).effect() == 3 + 2
    assert (
        Field(
            [vehicle(30, 40, "light machine gun"), leader("heroic", branch="cavalry")], NEAR
        ).effect()
        == 3 + 3
    )


@rule("characters")
def test_he_adds_to_its_strength_and_rerolls_as_many_failed_dice_as_his_rating():
    game = Field([squad(30, 40), leader("experienced")], FAR)
    for figure in game.unit("1").figures[1:4]:
        figure.hurt = 2
    game.order("1", "hold")
    game.unit("1").figures[4].hurt = 2
    game.next_turn()
    game.order("1", "hold", d6(4, 2, 1), d6(4))
    assert game.tests == [("morale", 4, 2)]


@rule("characters")
def test_he_rerolls_nothing_once_the_unit_is_steady():
    game = Field([squad(30, 40), leader("experienced")], FAR)
    for figure in game.unit("1").figures[1:5]:
        figure.hurt = 2
    game.order("1", "hold", d6(4, 4, 1))
    assert game.tests == [("morale", 4, 2)]


@rule("characters")
def test_a_character_who_joins_has_acted_and_can_leave_again_next_turn():
    game = Field([squad(30, 40), {"at": (30, 46), "leadership": "heroic"}], NEAR)
    game.order("2", "join", host="1")
    assert (game.battle.find("2"), game.fit("1")) == (None, 7)
    assert game.effect() == 2
    game.next_turn()
    game.order("1", "move", detach="2", to="east 6")
    assert (game.fit("1"), game.fit("2"), game.unit("2").spent) == (6, 1, False)


def test_a_unit_that_a_referee_adds_does_not_copy_a_character():
    game = Field([squad(30, 40), leader()], FAR)
    game.instruct("add", None, unit="1", to="K50")
    assert (len(game.unit("1").characters), game.unit("201").characters) == (1, [])


@rule("t-bestow")
def test_a_character_bestows_a_trait_while_he_is_with_a_unit():
    game = Field([squad(30, 50), leader(traits=["bestow"], bestows="swift")], FAR)
    assert (game.reach(), game.reach(detach="2")) == (8, 6)


def responding(*more, red=NEAR, features=(), sides=(), options=None, **keys):
    options = {"response": True} if options is None else options
    return Field([squad(30, 40, **keys), *more], red, *features, sides=sides, options=options)


def needs(game, **draft):
    """Order a move in the open, with a 6 for any test, and return what that test needed."""
    game.order("1", "move", d6(6), to="east 2", **draft)
    [(_, number, _)] = game.tests
    return number


@rule("response")
def test_near_the_enemy_a_unit_that_fails_stays_put_but_still_fires():
    game = responding()
    game.order("1", "move-fire", d6(3), to="east 2", target="11")
    assert game.tests == [("Command Response", 4, 0)]
    game.default("balk", d6(1, 1), saved(1))
    assert (game.at("1"), game.shots) == ((30, 40), ["1>11"])


@rule("response")
def test_a_unit_that_fails_may_take_better_cover_and_fire_or_else_rush_away():
    def balking():
        game = responding(features=[area("rubble", 33, 38, 37, 42)])
        game.order("1", "rush", d6(3), to="north 2")
        return game

    game = balking()
    game.instruct("stance", BLUE, topic="balk", order="cover")
    game.default("balk", d6(1, 1), saved(1))
    assert (game.unit("1").at[0] > 33, game.shots) == (True, ["1>11"])
    game = balking()
    game.answer("balk", to="Rush away")
    assert (game.at("1"), game.shots) == ((30, 52), [])


@rule("response", "t-gung-ho")
@pytest.mark.parametrize(("traits", "tests"), [(["gung ho"], 0), ([], 1)])
def test_being_under_fire_does_not_make_gung_ho_troops_test_to_assault(traits, tests):
    game = responding(red=[squad(30, 29, weapon="none")], traits=["swift", *traits])
    game.set("1", "under-fire")
    game.clash()
    assert len(game.tests) == tests


@rule("response")
def test_far_from_the_enemy_only_a_unit_under_fire_tests():
    game = responding(red=[squad(30, 29.5)])
    game.order("1", "move", to="east 2")
    game.next_turn()
    game.set("1", "under-fire")
    assert needs(game) == 4


@rule("response")
@pytest.mark.parametrize(
    "order", [{"action": "move", "to": "Rubble"}, {"action": "rush", "to": "south 8"}]
)
def test_a_move_to_better_cover_or_a_rush_away_cannot_be_refused(order):
    game = responding(features=[area("rubble", 33, 38, 37, 42)])
    game.answer("activate", unit="1", **order)
    assert game.unit("1").at != (30, 40)


@rule("response", "t-dependent", "personality", "night")
def test_what_modifies_command_response():
    assert needs(responding(leader())) == 3
    assert needs(responding(leader(), traits=["dependent"])) == 2
    assert needs(responding(personalities=["comms"])) == 3
    assert needs(responding(options={"response": True, "night": True})) == 5
    assert (
        needs(responding(options={"response": True, "night": True}, traits=["night vision"])) == 4
    )
    game = responding(
        quality="elite", traits=["dependent"], options={"response": True, "wounded": True}
    )
    game.unit("1").figures[0].hurt, game.unit("1").bled = 1, 1
    assert needs(game, wounded="carry") == 2 + 4


@rule("t-hq", "v-command-vehicle")
@pytest.mark.parametrize(
    "hq", [squad(10, 55, 1, traits=["HQ"]), vehicle(10, 55, traits=["command vehicle"])]
)
def test_once_a_turn_headquarters_rerolls_a_failed_response(hq):
    game = responding(squad(34, 38), hq)
    game.order("1", "move", d6(1, 4), to="west 2")
    game.order("2", "move", d6(1), to="east 2")
    assert game.asking == "balk"
    assert (game.at("1"), game.at("2")) == ((28, 40), (34, 38))


@rule("comms")
@pytest.mark.parametrize(
    ("sides", "y", "number"),
    [([{"comms": 0}], 16, 4), ([{"comms": 0}], 30, 5), ([{"comms": 2}, {"jamming": 3}], 16, 4)],
)
def test_without_comms_every_unit_within_twenty_four_inches_tests(sides, y, number):
    assert needs(responding(red=[squad(30, y)], sides=sides, options={"comms": True})) == number


@rule("comms")
@pytest.mark.parametrize(
    ("sides", "y"), [([{"comms": 0}], 15), ([{"comms": 2}, {"jamming": 2}], 16)]
)
def test_farther_off_or_with_comms_as_good_as_the_jamming_it_does_not(sides, y):
    game = responding(red=[squad(30, y)], sides=sides, options={"comms": True})
    game.order("1", "move", to="east 2")
    assert game.at("1") == (32, 40)


@rule("comms", "t-hq", "t-uplink")
def test_neither_headquarters_nor_an_uplink_helps_a_unit_with_no_comms():
    game = responding(
        squad(10, 55, 1, traits=["HQ"]),
        traits=["uplink"],
        sides=[{"comms": 0}],
        options={"comms": True},
    )
    game.order("1", "move", d6(1), to="east 2")
    assert (game.asking, game.at("1")) == ("balk", (30, 40))


@rule("comms", "t-hq")
def test_a_jammed_headquarters_helps_no_one():
    game = responding(squad(10, 55, 1, traits=["HQ"]))
    game.unit("2").jammed = True
    game.order("1", "move", d6(1), to="east 2")
    assert game.asking == "balk"


@rule("t-uplink")
def test_an_uplink_ignores_command_response_and_distant_priority():
    game = responding(traits=["uplink"])
    game.order("1", "move", to="east 2")
    assert game.at("1") == (32, 40)
    red = [squad(30, 29), squad(36, 28), squad(22, 27)]
    assert responding(red=red, traits=["uplink"]).targets() == ["11", "12", "13"]
    assert len(responding(red=[squad(30, 31), *red[1:]], traits=["uplink"]).targets()) == 2


def platoon(gap, options=None, **keys):
    """A Conscript commander's order distance is 5 + 5 × 3 inches."""
    blue = [squad(5 + gap, 50, platoon="Red", **keys), squad(5, 50, platoon="Red", commander=True)]
    return Field(blue, FAR, options={"platoons": True, **(options or {})})


@rule("platoon")
def test_a_unit_beyond_its_order_distance_tests_and_on_a_one_comes_back():
    platoon(20).order("1", "move", to="north 2")
    assert needs(platoon(21)) == 4
    game = platoon(24)
    game.order("1", "hold", d6(1))
    assert game.at("1") == (23, 50)


@rule("platoon", "last-stand")
@pytest.mark.parametrize(("action", "tests"), [("hold", 1), ("last-stand", 0)])
def test_a_last_stand_takes_no_test_of_command_response(action, tests):
    game = platoon(24, options={"last_stand": True})
    for order in (action, "hold"):
        game.order("1", order, *[d6(6)] * tests)
        assert game.tests == [("Command Response", 4, 1)] * tests
        game.next_turn()


@rule("platoon")
def test_a_platoon_of_vehicles_has_ten_inches_more():
    blue = [vehicle(x, 50, unit={"platoon": "Red", "commander": x == 5}) for x in (35, 5)]
    game = Field(blue, FAR, options={"platoons": True})
    game.order("1", "move", to="east 1")
    game.next_turn()
    assert needs(game) == 4


@rule("platoon", "t-infiltration", "powered")
@pytest.mark.parametrize(
    ("keys", "far"),
    [({"traits": ["infiltration"]}, 5 + 5 * 4), ({"armour": "light power"}, 5 + 5 * 6)],
)
def test_order_distance_goes_by_the_commanders_coherency(keys, far):
    blue = [squad(5 + far, 50, platoon="Red"), squad(5, 50, platoon="Red", commander=True, **keys)]
    game = Field(blue, FAR, options={"platoons": True}, dice=[BLUE_STARTS] * ("armour" in keys))
    if game.asking == "infiltrate":
        game.answer("infiltrate", BLUE_STARTS, action="stay")
        game.default("initiative")
    game.order("1", "move", to="east 1")
    game.next_turn()
    assert needs(game) == 4


@rule("platoon")
def test_a_platoon_needs_a_commander():
    assert "needs one commander" in mistakes(
        [squad(5, 50, platoon="Red")], options={"platoons": True}
    )


@rule("t-command-squad")
def test_a_command_squad_activates_a_subordinate_along_with_it():
    game = Field(
        [squad(30, 50, traits=["command squad"], partners=["Bravo"]), squad(10, 50), squad(20, 50)],
        FAR,
    )
    assert game.choices("with", unit="1") == ["none", "2"]
    game.order("1", "hold", **{"with": "2"})
    assert (game.referee.waiting_on, game.choices("unit")) == ((BLUE,), ["2", "pass"])
    game.answer("activate", unit="2", action="hold")
    assert game.referee.waiting_on != (BLUE,)


@rule("t-mechanized")
def test_a_mechanized_squad_and_its_transport_act_together_within_twelve_inches():
    def pair(gap):
        return Field(
            [
                squad(30, 50, traits=["mechanized"], partners=["Bravo"]),
                vehicle(30 + gap, 50, seats=6),
            ],
            FAR,
        )

    assert "no use for with" in pair(13).refusal(unit="1", action="hold", **{"with": "2"})
    game = pair(12)
    game.order("2", "hold", **{"with": "1"})
    assert game.choices("unit") == ["1", "pass"]


def having(*personalities, **keys):
    return Field([squad(30, 40, personalities=personalities, **keys)], NEAR)


@rule("personality")
def test_the_personalities_that_add_to_fire_and_assaults():
    assert having("trigger happy").effect() == 2 + 1
    game = having("sharpshooter")
    game.hit(saved(1))
    assert game.facts("damage", "power") == [2 + 1]
    assert having("knife fighter").clash() == [1 + 1, 0]
    game = having("brawler")
    game.order("1", "assault", d6(4, 1, 4, 1), d6(*[1] * 13))
    assert game.kill_dice == [(7, 3), (6, 5)]


@rule("personality")
def test_a_personality_is_no_help_once_he_has_fallen():
    game = having("trigger happy", size=7)
    game.unit("1").figures[1].hurt = 2
    assert game.effect() == 2


@rule("personality")
def test_a_motivator_rerolls_a_die_and_a_lucky_trooper_averts_one_rout():
    game = having("motivator")
    game.kill("1", 3)
    game.order("1", "hold", d6(4, 1, 1), d6(4))
    assert game.tests == [("morale", 4, 2)]
    game = having("lucky")
    game.kill("1", 3)
    game.order("1", "hold", d6(1, 1, 1), d6(4, 4, 1))
    game.next_turn()
    game.order("1", "hold", d6(1, 1, 1))
    assert game.unit("1").fate == "fled"


@rule("personality", "comms")
def test_an_intruder_jams_a_unit_until_it_has_acted_and_is_shut_out_on_a_one():
    game = having("intruder")
    game.order("1", "jam", d6(4), jam="11", then="nothing")
    game.order("11", "move", d6(4), to="east 2")
    assert game.tests == [("Command Response", 5, 0)]
    game.default("balk")
    assert not game.unit("11").jammed
    game.next_turn()
    game.order("1", "jam", d6(1), jam="11", then="nothing")
    game.next_turn()
    assert "jam" not in game.actions()


@rule("personality")
def test_luck_can_be_spent_once_on_fire_effect_or_on_an_assault():
    game = having("lucky")
    assert game.fire(d6(3, 1), d6(1, 6), saved(2), luck="now") == (6 + 2, 2)
    game.next_turn()
    assert "no use for luck" in game.refusal(unit="1", action="hold", luck="now")
    assert having("lucky").fire(d6(3, 1), saved(1)) == (3 + 2, 1)
    game = having("lucky")
    game.instruct("stance", BLUE, topic="lucky", order="poor")
    game.order("1", "assault", d6(1, 2), d6(5, 1), d6(4, 1), d6(*[1] * 12))
    assert game.totals == [5 + 1, 4]


@rule("platoon")
@pytest.mark.parametrize("first", ["hold", "watch"])
def test_whole_platoons_take_turns(first):
    blue = [squad(x, 50, platoon=name) for x, name in ((10, "A"), (15, "B"), (20, "A"), (25, "A"))]
    game = Field(blue, FAR, options={"whole_platoons": True, "opportunity": True})
    game.answer("activate", unit="3", action=first)
    assert game.choices("unit") == ["1", "4", "pass"]
    for unit in "41":
        game.answer("activate", unit=unit, action="hold")
    assert game.choices("unit")[0] == "11"


@rule("characters", "seize")
def test_a_character_who_leaves_in_a_free_activation_still_acts_only_once():
    game = Field([squad(30, 40), leader()], FAR, options={"seize": True}, dice=[d6(6, 1)])
    game.answer("activate", unit="1", action="hold", detach="2")
    game.answer("activate", unit="2", action="hold")
    assert game.unit("2").spent


@rule("characters")
def test_a_character_who_has_just_joined_does_not_add_his_rifle():
    game = Field([squad(30, 40, 5), {"at": (30, 46), "leadership": "novice"}], NEAR)
    game.order("2", "join", host="1")
    assert game.effect() == 5 // 3


@rule("response")
def test_a_hit_can_fall_on_the_squad_leader():
    game = responding()
    game.hit(d6(6, 1), d6(1))
    assert game.unit("11").leaderless


@rule("platoon")
def test_a_platoon_that_has_lost_its_commander_tests_wherever_it_is():
    game = platoon(5)
    game.kill("2", 6)
    assert needs(game) == 4


@rule("characters", "weapon-teams")
def test_a_gunnery_leader_helps_a_squad_whose_gun_joins_its_fire():
    blue = [squad(30, 40, heavy="light machine gun"), leader(branch="gunnery")]
    led, alone = Field(blue, NEAR), Field([blue[0], leader(branch="cavalry")], NEAR)
    assert led.effect() - alone.effect() == 2
