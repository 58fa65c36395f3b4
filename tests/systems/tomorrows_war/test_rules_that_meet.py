"""Small situations in which one rule bears on another."""

from dataclasses import replace

import pytest

from campaign.systems.tomorrows_war.rules import aiming, fire, movement, reactions, refuge
from campaign.systems.tomorrows_war.scenario import Scenario
from campaign.systems.tomorrows_war.this_turn import Setback
from tests.systems.tomorrows_war import motors, on_call
from tests.systems.tomorrows_war.insurgents import led, told
from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    FIRST_MAN,
    LAST_MAN,
    PASSES,
    WINS,
    Skirmish,
    area,
    fails,
    stands,
    team,
    volley,
)
from tests.trial import two_sides

IRREGULAR = {"traits": ["irregular"]}


@pytest.mark.rule("def.cover")
@pytest.mark.parametrize(
    ("at", "size", "grade"),
    [((10, 20), "light", 1), ((13, 20), "light", 0), ((10, 13), "light", 0), ((10, 20), "soft", 0)],
)
def test_fire_over_an_armoured_vehicle_meets_solid_cover_unless_it_is_the_firers_own(
    at, size, grade
):
    game = motors.battle([team(10, 30), motors.hull(*at, size=size)], [led(10, 10, **IRREGULAR)])
    firer, target = game.unit("11"), game.unit("1")
    [opening] = aiming.openings(game.battle, firer, target, (target.at,))

    assert aiming.shot_at(game.battle, firer, target).shelter.grade == grade
    assert opening.shot.shelter.grade == grade


@pytest.mark.rule("morale.pinned", "morale.pull-back")
@pytest.mark.parametrize(("flanker", "stays"), [((22, 12), True), ((44, 12), False)])
def test_a_pinned_unit_does_not_make_for_cover_that_is_toward_another_enemy(flanker, stays):
    house = area("building", 13, 15, 16, 18)
    game = Skirmish([team(10, 35), team(*flanker)], [team(10, 20)], house, reserve=True)
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, fails("3D10"))

    assert (game.at("11") == (10, 20)) == stays


@pytest.mark.rule("irr.morale")
def test_a_recovering_unit_may_not_leave_one_enemy_to_close_on_another():
    game = Skirmish([team(10, 30), team(10, 8)], [led(10, 20, **IRREGULAR)], reserve=True)
    game.unit("11").turn.recovering = True

    assert movement.off_limits(game.battle, game.unit("11"), (10, 15))
    assert not movement.off_limits(game.battle, game.unit("11"), (15, 20))


@pytest.mark.rule("fire.round", "irr.react")
def test_irregulars_who_are_shaken_in_a_round_of_fire_that_they_began_still_fire_back():
    game = Skirmish([team(10, 35)], [led(10, 20, **IRREGULAR)], reserve=True)
    game.end_phase()
    game.order("11", "fire", target="1")
    shaken = (FAILS, volley("4D8", "4D8", hits=1), "D8: 8", fails("3D10"))
    game.react("1", WINS, *shaken, volley("3D8", "4D8"))

    assert game.shots == ["1>11", "11>1"]


@pytest.mark.rule("morale.trigger", "dep.hit")
def test_a_unit_whose_fire_hits_a_prisoner_checks_morale_but_has_hurt_no_civilian():
    game = Skirmish([team(10, 35)], [team(10, 20, size=5)], reserve=True)
    prisoner = game.unit("11").figures[-1]
    prisoner.side, prisoner.captive = 0, True
    game.fire("1", "11", volley("4D8", "5D8", hits=1), stands("4D10"), stands("4D10"))

    assert "its prisoner Man 5 is down" in told(game)
    assert "Morale for hitting a prisoner" in told(game)
    assert not game.battle.sides[0].feats


@pytest.mark.rule("stress.regain")
def test_an_air_strike_is_support_for_the_unit_that_called_it_and_for_no_other():
    bomb = {"kind": "light-pgm", "terms": ["priority"]}
    game = on_call.supported(bomb, blue=[on_call.controller(), team(30, 40)])
    on_call.call(game, "D8: 8", on_call.GOOD_RUN, on_call.shelled("8D10", "5D8"))

    assert [game.unit(unit).supported for unit in "12"] == [True, False]


@pytest.mark.rule("unit.ratings")
def test_irregulars_are_never_better_than_d10_though_their_leader_may_be():
    def problems(*figures, **ratings):
        return [str(problem) for problem in written(team(10, 20, *figures, **IRREGULAR, **ratings))]

    assert not problems({"leads": "team", "quality": 12}, quality=10)
    assert "cannot be D12" in problems(quality=12)[0]
    assert "cannot be D12" in problems({"quality": 12})[0]


def written(red):
    """Return the problems of a scenario that has one Red unit."""
    table = {"width": 48, "depth": 48}
    plan = {"system": "tomorrows-war", "title": "Trial", "turns": 5, "table": table}
    return Scenario.model_validate(plan | {"sides": two_sides([team(10, 35)], [red])}).problems()


@pytest.mark.rule("react.move")
def test_a_unit_that_may_only_return_fire_is_told_why_it_cannot_move():
    game = Skirmish([team(10, 35)], [team(10, 20)], reserve=True)
    game.unit("11").turn.outdrawn = True
    game.order("1", "fire", target="11")

    assert "11 Kite may only return fire" in game.refusal(unit="11", reaction="move")


@pytest.mark.rule("irr.shrink", "assault.melee")
def test_irregulars_who_fight_on_in_a_melee_still_shrink_on_a_one():
    red = led(10, 10, traits=["irregular", "shrinks"])
    game = Skirmish([team(10, 15), team(40, 40)], [red], reserve=True)
    game.order("1", "charge", PASSES, FAILS, target="11")
    struck = volley("4D8", "4D8", hits=1), LAST_MAN, "D10: 9 9 1"
    to_the_end = volley("2D8", "2D8"), volley("4D8", "2D8", hits=2), "D6: 2 2 2"
    game.answer("receive-charge", *struck, *to_the_end, reaction="stand")

    assert game.facts("shrink", "count") == [1]


@pytest.mark.rule("irr.morale", "assault.charge")
@pytest.mark.parametrize("recovering", [False, True])
def test_a_recovering_unit_does_not_charge_even_an_enemy_who_is_in_contact(recovering):
    game = Skirmish([team(10, 22.5)], [led(10, 20, **IRREGULAR)], reserve=True)
    game.unit("11").turn.recovering = recovering
    game.order("1", "fire", target="11")
    prospect = reactions.Prospect(game.battle, game.unit("11"))

    assert prospect.can_move
    assert (prospect.charge_point is None) == recovering


@pytest.mark.rule("camp.fatigue", "fire.split")
@pytest.mark.parametrize(("dice_used", "sides"), [(0, [6, 8]), (2, [8, 8])])
def test_degraded_firepower_shrinks_one_die_of_a_split_volley(dice_used, sides):
    game = Skirmish([team(10, 35, perks=["Degraded Firepower"])], [team(10, 20)])
    shot = aiming.shot_at(game.battle, game.unit("1"), game.unit("11"))
    part = replace(shot, figures=shot.figures[:2], dice_used=dice_used)

    assert sorted(fire.firepower(part).sides) == sides


@pytest.mark.rule("wpn.silenced", "morale.pull-back")
def test_the_way_that_a_unit_pulls_back_does_not_give_an_unseen_firer_away():
    sniper = team(25, 20, traits=["stealthy", "silenced"], hidden=True)
    game = Skirmish([sniper], [team(10, 20)], reserve=True)
    game.unit("11").turn.pinned = True
    game.order("1", "silent", volley("3D8", "4D6", hits=1), FIRST_MAN, fails("3D10"), target="11")

    x, y = game.unit("11").at
    assert x > 7
    assert y < 15


@pytest.mark.rule("veh.morale")
@pytest.mark.parametrize("screened", [False, True])
def test_a_vehicle_that_must_pull_back_stays_if_it_is_out_of_sight_already(screened):
    house = [area("building", 4, 18, 16, 22)] * screened
    game = motors.battle([team(10, 35)], [motors.hull(10, 12)], *house)
    setback = Setback(pull_back=True, threat=(10, 35))

    assert bool(refuge.after_setback(game.battle, game.unit("11"), setback)) != screened


@pytest.mark.rule("veh.assault")
def test_a_soft_skin_is_abandoned_even_if_its_crew_wins_the_melee():
    game = motors.battle([team(10, 25, size=1), team(40, 40)], [motors.hull(10, 20, size="soft")])
    crew_wins = volley("8D8", "1D8", hits=1), "D6: 2"
    game.order("1", "charge", PASSES, FAILS, volley("1D8", "1D8"), *crew_wins, target="11")

    assert motors.wrecks(game) == {"11": "abandoned"}
