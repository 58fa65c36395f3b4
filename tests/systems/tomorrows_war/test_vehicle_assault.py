import pytest

from campaign.systems.tomorrows_war.rules.assault import swarming_pools
from tests.systems.tomorrows_war.motors import (
    CANNON,
    MG,
    STAYS,
    battle,
    can,
    dice,
    hull,
    riding,
    stance,
    wrecks,
)
from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    FIRST_MAN,
    PASSES,
    fails,
    gunner,
    stands,
    team,
    volley,
)

DARES, STEADY = "D8: 5", stands("4D10")
#: A team of four against an ordinary hull, in the first round and in the second.
FIRST_ROUND, SECOND_ROUND = volley("2D8", "3D8"), volley("3D8", "3D8")
RAKED = (STEADY, volley("3D8", "3D8"))


def charged(*checks, blue=None, red=None, others=()):
    """Return a game in which unit 1 has gone for the hull of unit 11, with a Tactical move."""
    game = battle([blue or team(10, 28), team(40, 44)], [red or hull(10, 20), *others])
    game.order("1", "charge", *checks, target="11")
    return game


def answered(game, *script):
    """Have the vehicle answer the charge as it would by default."""
    game.default("receive-charge", *script)
    return game


def swarmed(*script, blue=None, red=None, others=()):
    """Return a game in which the vehicle has failed its check, and one round has been fought."""
    game = battle([blue or team(10, 28), team(40, 44)], [red or hull(10, 20), *others])
    game.unopposed("1", "charge", DARES, FAILS, *(script or [FIRST_ROUND]), target="11")
    return game


@pytest.mark.rule("veh.assault")
def test_infantry_need_a_five_to_rush_armour():
    game = charged(PASSES)
    assert (game.at("1"), can(game, "1", "move")) == ((10, 28), False)


@pytest.mark.rule("veh.assault")
@pytest.mark.parametrize(
    ("weapons", "answers", "default"),
    [
        ([CANNON, MG], ["fire", "stand", "flee"], "fire"),
        ([CANNON], ["stand", "flee"], "flee"),
    ],
)
def test_a_vehicle_that_passes_its_check_machine_guns_the_attackers_or_else_drives_off(
    weapons, answers, default
):
    game = charged(DARES, PASSES, red=hull(10, 20, *weapons))
    assert game.choices("reaction") == answers
    assert game.page(**game.decision.default).order[0] == default


@pytest.mark.rule("veh.assault")
def test_a_vehicle_that_fails_its_check_neither_fires_nor_moves():
    game = swarmed(red=hull(10, 20, CANNON, MG))
    assert (game.at("11"), game.shots) == ((10, 20), [])


@pytest.mark.rule("veh.assault")
def test_a_vehicle_evades_with_a_tactical_move():
    game = answered(charged(DARES, PASSES))
    assert (game.at("11"), game.facts("fire", "hits")) == ((10, 10), [])


@pytest.mark.rule("veh.assault")
def test_defensive_fire_is_ordinary_fire_from_one_machine_gun():
    game = answered(charged(DARES, PASSES, red=hull(10, 20, CANNON, MG, MG)), *RAKED, FIRST_ROUND)
    assert game.facts("fire", "target") == ["1", "11"]


@pytest.mark.rule("veh.assault", "veh.riders")
@pytest.mark.parametrize(("ride", "pool"), [("closed", "3D8"), ("ports", "5D8"), ("open", "5D8")])
def test_half_of_the_passengers_join_in_defensive_fire(ride, pool):
    game = charged(DARES, PASSES, red=hull(10, 20, MG, seats=4, ride=ride), others=[riding("Kite")])
    answered(game, STEADY, volley(pool, "3D8" if ride == "closed" else "4D8"), FIRST_ROUND)
    assert game.shots == ["11>1"]


@pytest.mark.rule("veh.assault")
def test_attackers_who_are_pinned_by_defensive_fire_never_get_there():
    game = charged(DARES, PASSES, red=hull(10, 20, MG))
    answered(game, STEADY, volley("3D8", "3D8", hits=1), FIRST_MAN, fails("3D10"))
    assert (game.at("1"), game.unit("1").clings_to) == ((10, 28), None)


@pytest.mark.rule("vattr.grenades")
@pytest.mark.parametrize(("weapons", "fire"), [([], ()), ([MG], RAKED)])
def test_anti_personnel_grenades_add_an_attack_of_3d8_to_defensive_fire(weapons, fire):
    tank = hull(10, 20, *weapons, traits=["anti-personnel-grenades"], unit={"quality": 8})
    game = answered(charged(DARES, PASSES, red=tank), *fire, volley("3D8", "3D8"), FIRST_ROUND)
    assert game.facts("fire", "target") == ["1"] * (1 + len(weapons)) + ["11"]


@pytest.mark.rule("veh.assault")
@pytest.mark.parametrize(
    ("attackers", "pool"),
    [
        (team(10, 28, size=5), "2D8"),
        (team(10, 28, gunner("SAW"), size=5), "3D8"),
        (team(10, 28, size=5, supply="abundant"), "3D8"),
        (team(10, 28, supply="poor"), "1D8"),
        (team(10, 28, traits=["smgs"]), "2D8"),
        (team(10, 28, gunner("petrol bombs")), "3D8"),
        (team(10, 28, gunner("sticky bomb")), "3D8"),
        (team(10, 28, gunner("AT grenades")), "4D8"),
        (team(10, 28, gunner("limpet mine")), "5D8"),
        (team(10, 28, gunner("satchel charge")), "6D8"),
    ],
)
def test_the_attack_is_half_the_usual_firepower_and_the_whole_of_any_charge(attackers, pool):
    assert swarmed(volley(pool, "3D8"), blue=attackers).unit("1").clings_to == "11"


@pytest.mark.rule("veh.assault")
def test_hits_are_rolled_as_a_light_guns():
    game = swarmed(volley("2D8", "3D8", hits=2), "D10: 4", *STAYS)
    assert game.facts("damage", "result") == ["Immobilized"]


@pytest.mark.rule("veh.assault")
def test_a_soft_skin_is_charged_as_infantry_are_and_its_crew_fights_on_foot():
    melee = (volley("4D8", "4D8", hits=4), "D6: 2 2 2 2")
    game = charged(PASSES, FAILS, *melee, red=hull(10, 20, size="soft"))
    assert wrecks(game) == {"11": "abandoned"}


@pytest.mark.rule("veh.assault")
def test_a_soft_skins_passengers_fight_too():
    riders = (volley("4D8", "3D8", hits=3), "D6: 2 2 2")
    crew = (volley("4D8", "4D8", hits=4), "D6: 2 2 2 2")
    lorry, others = hull(10, 20, size="soft", seats=4), [riding("Kite", size=3)]
    game = charged(PASSES, FAILS, *riders, *crew, red=lorry, others=others)
    assert game.facts("melee", "target") == ["12", "11"]


def stopped():
    """Return a game in which a hull with no weapons has been swarmed and immobilized."""
    return swarmed(volley("2D8", "3D8", hits=1), "D8: 4", *STAYS)


@pytest.mark.rule("veh.assault")
def test_each_turn_opens_with_a_check_and_another_round_with_a_die_more():
    game = stopped()
    game.next_turn(PASSES, SECOND_ROUND)
    assert not can(game, "1", "move")
    game.next_turn(PASSES, volley("4D8", "3D8"))
    assert game.unit("1").clings_to == "11"


@pytest.mark.rule("veh.assault")
def test_attackers_who_fail_the_check_run_off():
    game = stopped()
    game.next_turn(FAILS)
    assert game.unit("1").clings_to is None
    assert 6 < game.unit("1").at[1] - 22.75 <= 12


@pytest.mark.rule("veh.assault")
def test_attackers_can_be_told_to_let_go():
    game = stopped()
    stance(game, "1", "clings", "no")
    game.next_turn()
    assert can(game, "1", "move")


@pytest.mark.rule("veh.assault")
def test_a_swarmed_vehicle_fires_only_in_its_own_defence():
    game = swarmed(red=hull(10, 20, CANNON, MG))

    game.next_turn(PASSES, *RAKED, SECOND_ROUND)
    game.end_phase()

    assert "close quarters" in game.refusal(unit="11", action="fire", target="2")


@pytest.mark.rule("veh.assault")
def test_attackers_whose_nerve_fails_under_its_fire_give_up_the_assault():
    game = swarmed(red=hull(10, 20, MG))
    game.next_turn(PASSES, STEADY, volley("3D8", "3D8", hits=1), FIRST_MAN, fails("3D10"))
    assert (game.unit("1").clings_to, dice(game, "11", "2")) == (None, ["2D8 v 3D8"])
    assert 6 < game.unit("1").at[1] - 22.75 <= 12


@pytest.mark.rule("veh.assault")
@pytest.mark.parametrize(
    ("script", "rides"), [((DARES, PASSES, SECOND_ROUND), True), ((PASSES,), False)]
)
def test_a_vehicle_breaks_off_as_the_turn_begins_and_the_attackers_need_a_five_to_stick(
    script, rides
):
    game = swarmed()
    game.next_turn(*script)
    assert (game.at("11"), game.unit("1").touches(game.unit("11"))) == ((10, 10), rides)


@pytest.mark.rule("veh.assault")
def test_a_swarmed_vehicle_may_also_drive_off_in_its_activation_at_tactical_speed():
    game = swarmed(red=hull(10, 20, MG))
    game.next_turn(PASSES, *RAKED, SECOND_ROUND)
    game.end_phase()

    assert 'can go 10"' in game.refusal(unit="11", action="move", to="north 11")
    game.unopposed("11", "move", PASSES, to="north 10")

    assert game.unit("1").clings_to is None
    assert "swarmed" not in game.unit("11").marks


@pytest.mark.rule("veh.assault", "veh.bail")
def test_a_crew_that_bails_out_is_fought_hand_to_hand_in_the_next_turn():
    game = swarmed(volley("2D8", "3D8", hits=1), "D8: 4", fails("4D10"))
    game.default("retreat")
    game.next_turn(volley("4D8", "4D6", hits=4), "D6: 2 2 2 2")
    assert game.battle.find("11") is None


def scrubbing(friend):
    game = swarmed(blue=team(10, 28, armour="light"), others=[friend])
    game.end_phase()
    return game


@pytest.mark.rule("veh.assault")
def test_friends_can_fire_at_the_attackers_who_have_only_their_armour():
    game = scrubbing(team(30, 23))
    game.fire("12", "1", volley("4D8", "5D8"))
    assert game.facts("fire", "target") == ["1"]


@pytest.mark.rule("veh.assault")
@pytest.mark.parametrize(
    ("draft", "script", "attacked"),
    [
        ({}, (volley("3D8", "4D8"),), ["1"]),
        ({"mode": "normal"}, (volley("6D8", "5D8"), volley("2D8", "3D8")), ["1", "11"]),
    ],
)
def test_friends_hold_back_whatever_could_harm_the_vehicle_unless_told(draft, script, attacked):
    game = scrubbing(team(30, 23, gunner("RPG")))
    game.fire("12", "1", *script, **draft)
    assert game.facts("fire", "target") == attacked


@pytest.mark.rule("veh.assault")
def test_defensive_fire_is_from_one_machine_gun_only():
    game = answered(charged(DARES, PASSES, red=hull(10, 20, MG, MG)), *RAKED, FIRST_ROUND)
    assert game.shots == ["11>1"]


@pytest.mark.rule("veh.assault")
def test_an_autocannon_is_a_main_gun_and_cannot_beat_off_infantry():
    game = charged(DARES, PASSES, red=hull(10, 20, "autocannon"))
    assert game.choices("reaction") == ["stand", "flee"]


@pytest.mark.rule("veh.assault")
def test_infantry_let_go_of_a_vehicle_that_they_have_destroyed():
    game = swarmed(volley("2D8", "3D8", hits=1), "D8: 6", "D8: 4 4 4 4")
    assert game.unit("1").clings_to is None


@pytest.mark.rule("veh.assault", "attr.cavalry", "gear.drugs")
@pytest.mark.parametrize(("trait", "pool"), [("cavalry", "2D8"), ("performance-drugs", "3D8")])
def test_what_tells_in_a_melee_tells_against_armour_too(trait, pool):
    game = battle([team(10, 28, size=5, traits=[trait])], [hull(10, 20)])
    attack, _ = swarming_pools(game.unit("1"), game.unit("11"))
    assert str(attack) == pool


@pytest.mark.rule("veh.assault", "veh.riders")
def test_defensive_fire_is_one_attack_though_a_passenger_has_a_flamethrower():
    torch = riding("Kite", gunner("flamethrower"), size=1)
    game = charged(DARES, PASSES, red=hull(10, 20, MG, seats=4, ride="open"), others=[torch])
    answered(game, *RAKED, FIRST_ROUND)
    assert game.shots == ["11>1"]
