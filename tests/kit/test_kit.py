"""The kit, by way of the smallest system that can be built from it."""

from random import Random

import pytest

from campaign import Refused, SeededChance
from campaign.players.random_player import RandomPlayer
from campaign.referee.referee import Referee
from campaign.referee.scenario import validated
from campaign.referee.skirmish import arena
from campaign.text import plain
from tests.kit.tag import Scenario, Tag
from tests.trial import BLUE, RED, Trial, area, line, two_sides

TAG = Tag()
HIT, MISS = "D6: 6 6 1 1", "D6: 1 1 1 1"


def at(x, y, **more):
    return {"at": (x, y), **more}


def plan(blue, red, *features, sides=(), **keys):
    table = {"width": 36, "depth": 36, "features": list(features)}
    usual = {"system": "tag", "title": "Trial", "turns": 2, "table": table}
    return validated(Scenario, usual | {"sides": two_sides(blue, red, *sides)} | keys)


def game(*args, pace="live", **keys):
    return Trial(TAG, plan(*args, **keys), pace=pace)


def test_a_move_goes_round_slow_ground_if_that_is_cheaper():
    trial = game([at(10, 30)], [at(30, 4)], area("woods", 9.5, 26, 10.5, 29))
    page = trial.page(unit="1", action="move", to="north 5")

    assert len(page.arrows[0].points) > 2


def test_slow_ground_that_cannot_be_gone_round_shortens_a_move():
    trial = game([at(10, 30)], [at(30, 4)], area("woods", 0, 20, 36, 28))

    assert trial.choices("distance", unit="1", action="move", to="north") == ["1", "2", "3", "4"]
    assert "too slow" in trial.refusal(unit="1", action="move", to="north 5")
    assert trial.view(BLUE).reach("1")[0].area.bounds[1] == pytest.approx(26, abs=0.3)


def test_a_river_is_crossed_only_by_its_bridge():
    river = line("river", 0, 36, 27, width=2)
    bridged = game([at(10, 30)], [at(30, 4)], river, area("bridge", 9, 25, 11, 29))

    assert bridged.page(unit="1", action="move", to="north 6").order
    assert game([at(10, 30)], [at(30, 4)], river).refusal(unit="1", action="move", to="north 6")


def test_a_direction_that_is_blocked_is_refused_as_such():
    trial = game([at(10, 34.9)], [at(30, 4)], line("river", 0, 36, 33.5, width=2.6))

    assert "cannot go that way" in trial.refusal(unit="1", action="move", to="north")


def test_a_unit_keeps_its_distance_from_the_enemy():
    trial = game([at(10, 30)], [at(10, 24)])

    assert "too near 11 Kite" in trial.refusal(unit="1", action="move", to="north 3.5")
    assert trial.page(unit="1", action="move", to="north 3").order


@pytest.mark.parametrize(
    ("features", "seen"),
    [
        ([area("woods", 5, 15, 15, 20)], False),
        ([area("woods", 5, 5, 15, 20)], True),
        ([area("hill", 5, 15, 15, 20)], False),
        ([area("hill", 5, 15, 15, 20), area("hill", 5, 28, 15, 32, name="Knoll")], True),
        ([area("woods", 5, 15, 15, 20), area("hill", 5, 28, 15, 32)], False),
        ([area("building", 5, 15, 15, 20), area("hill", 5, 28, 15, 32, level=2)], True),
    ],
)
def test_sight_is_blocked_by_what_neither_end_is_in_or_above(features, seen):
    ground = game([at(10, 30)], [at(10, 10)], *features).battle.ground

    assert [ground.sees((10, 30), (10, 10))[0], ground.sees((10, 10), (10, 30))[0]] == [seen] * 2


@pytest.mark.parametrize(("wall", "grade"), [(11.9, 1), (12.3, 0), (9, 0), (29, 0)])
def test_a_wall_is_cover_only_just_in_front_of_the_target(wall, grade):
    ground = game([at(10, 30)], [at(10, 10)], line("wall", 0, 36, wall)).battle.ground

    assert ground.cover((10, 30), (10, 10), 1)[0] == grade


def test_a_hidden_unit_is_absent_until_someone_walks_into_it():
    trial = game([at(10, 30)], [at(10, 24, hidden=True), at(30, 4)])
    assert trial.known_to(BLUE) == trial.known_to(None) == ["1", "12"]

    trial.answer("act", unit="1", action="move", to="north 6")

    assert (trial.unit("1").at, trial.known_to(BLUE)) == ((10, 27), ["1", "11", "12"])


def test_passengers_get_out_of_a_wreck():
    trial = game([at(10, 30)], [at(10, 10, seats=4), {"aboard": "kite"}])

    trial.answer("act", HIT, unit="1", action="fire", target="11")
    trial.answer("duck", duck="no")

    assert trial.unit("12").at == pytest.approx((10, 7.9))
    assert [wreck.name for wreck in trial.view(None).scene().wrecks] == ["Kite"]


def test_an_answer_can_be_made_a_standing_order():
    trial = game([at(10, 30), at(20, 30)], [at(10, 10)])
    trial.answer("act", HIT, unit="1", action="fire")
    trial.referee.answer(trial.decision.id, {"duck": "yes"}, trial.dice, always=True)

    trial.answer("act", HIT, unit="2", action="fire")

    assert (trial.asking, trial.unit("11").alive) == ("act", 2)
    assert "When hit: duck" in trial.view(RED).card("11").details
    assert "When hit: duck" not in trial.view(BLUE).card("11").details


@pytest.mark.parametrize(("insists", "asked"), [("none", "act"), ("duck", "duck")])
def test_at_the_auto_pace_only_a_side_that_insists_is_waited_for(insists, asked):
    trial = game([at(10, 30)], [at(10, 10)], pace="auto")
    trial.instruct("stance", RED, topic="ask", order=insists)

    trial.answer("act", HIT, unit="1", action="fire")

    assert trial.asking == asked


def test_a_sealed_plan_is_secret_and_unfolds_between_the_enemys_orders():
    trial = game([at(10, 30), at(20, 30)], [at(10, 10), at(20, 10)], pace="post")
    before = trial.view(RED).scene()
    trial.answer("planning", unit="2", action="fire", target="12")
    trial.answer("planning", unit="1", action="move", to="north 4")
    assert (trial.view(RED).scene(), trial.heard_by(RED)) == (before, "")
    assert trial.view(BLUE).scene().arrows[0].label == "(2)"

    trial.answer("planning", HIT, unit="pass")
    trial.answer("duck", duck="no")
    assert trial.unit("1").at == (10, 30)
    trial.answer("act", HIT, unit="11", action="fire", target="2")

    assert (trial.unit("1").at, trial.unit("2").alive) == ((10, 26), 2)
    assert (trial.asking, trial.referee.waiting_on) == ("act", (RED,))


@pytest.mark.parametrize(("fallback", "dice"), [("fire", [MISS]), ("nothing", [])])
def test_an_order_that_has_become_impossible_takes_its_fallback(fallback, dice):
    trial = game([at(10, 30), at(20, 30)], [at(10, 10, size=1), at(20, 10)], pace="post")
    trial.answer("planning", unit="1", action="fire", target="11")
    trial.answer("planning", unit="2", action="fire", target="11", fallback=fallback)
    trial.answer("planning", HIT, unit="pass")
    trial.answer("duck", duck="no")

    trial.answer("act", *dice, unit="12", action="hold")

    assert trial.shots == ["2>12"] * len(dice)
    excuse = "2 Bravo cannot follow its order. The target that it was given is not open to it now."
    assert (excuse in trial.heard_by(BLUE)) == bool(dice)
    assert "cannot follow" not in trial.heard_by(RED)


def test_a_plan_can_be_reordered_and_sent_in_part():
    trial = game([at(10, 30), at(20, 30), at(30, 30)], [at(10, 10)], pace="post")
    trial.answer("planning", unit="1", action="hold")
    trial.answer("planning", unit="2", action="fire")
    trial.answer("planning", unit="change", planned="2", change="1")

    trial.answer("planning", MISS, unit="send")
    trial.answer("act", unit="pass")

    assert (trial.referee.waiting_on, trial.choices("unit")) == ((BLUE,), ["3", "pass"])


def both_planning():
    return game([at(10, 30), at(20, 30)], [at(10, 10), at(20, 10)], pace="post", both_plan=True)


def test_two_sides_plan_at_once_and_neither_sees_the_other_at_work():
    trial = both_planning()
    before = trial.view(BLUE).decision.id, trial.referee.brief(BLUE)

    trial.answer("planning", by=RED, unit="12", action="move", to="south 2")

    assert trial.referee.waiting_on == (BLUE, RED)
    assert (trial.view(BLUE).decision.id, trial.referee.brief(BLUE)) == before
    assert trial.heard_by(BLUE) == ""


@pytest.mark.parametrize("first", [BLUE, RED])
def test_two_sealed_plans_are_interleaved_whichever_was_sealed_first(first):
    trial = both_planning()
    for side, unit, target in [(RED, 12, 1), (BLUE, 2, 11), (BLUE, 1, 12), (RED, 11, 2)]:
        trial.answer("planning", by=side, unit=str(unit), action="fire", target=str(target))
    trial.answer("planning", by=first, unit="pass")
    assert (trial.referee.waiting_on, trial.shots) == ((1 - first,), [])

    trial.answer("planning", MISS, MISS, HIT, HIT, unit="pass")

    assert trial.shots == ["2>11", "12>1", "1>12", "11>2"]
    # Standing orders answered both hits, and both sides now plan the next turn.
    assert (trial.asking, trial.battle.turn, trial.referee.waiting_on) == ("planning", 2, (0, 1))


def test_a_side_that_sends_part_of_its_plan_is_asked_for_the_rest():
    trial = both_planning()
    trial.answer("planning", by=BLUE, unit="1", action="fire", target="11")
    trial.answer("planning", by=BLUE, unit="send")
    trial.answer("planning", unit="11", action="fire", target="1")

    trial.answer("planning", MISS, MISS, unit="pass")

    assert trial.shots == ["1>11", "11>1"]
    assert (trial.asking, trial.choices("unit")) == ("act", ["2", "pass"])


def test_undoing_a_planned_order_leaves_the_other_side_its_decision():
    trial = both_planning()
    earlier = Referee.load(trial.referee.dump(), {TAG.id: TAG})
    ids = [decision.id for decision in earlier.game.decisions]
    trial.answer("planning", by=RED, unit="11", action="hold")

    trial.referee.take_back(earlier, RED, SeededChance(b"undo"), public=False)

    assert trial.view(BLUE).decision.id == ids[BLUE]
    assert trial.view(RED).decision.id != ids[RED]


def test_objectives_are_scored_and_decide_the_battle():
    goals = [
        {"kind": "hold", "name": "Flag", "at": (10, 26), "points": 2, "scored": "each-turn"},
        {"kind": "casualty", "points": 1},
    ]
    trial = game([at(10, 30)], [at(10, 10)], objectives=goals)
    trial.answer("act", unit="1", action="move", to="toward flag")
    trial.answer("act", HIT, unit="11", action="fire")
    trial.answer("duck", duck="no")
    assert trial.scores == (2, 2)

    trial.answer("act", unit="pass")
    trial.answer("act", unit="pass")

    assert plain(trial.outcome.text).splitlines()[:3] == [
        "Victory to Blue, by 2 points.",
        "Blue: 4 points (holding Flag: 4).",
        "Lost: Alpha (2 of 4).",
    ]


def test_a_side_with_no_one_left_loses_unless_more_are_coming():
    def after(*red):
        trial = game([at(10, 30)], [at(10, 10, size=1), *red])
        trial.answer("act", HIT, unit="1", action="fire")
        trial.answer("duck", duck="no")
        return trial

    assert after().outcome.winner == BLUE
    assert after({"arrives": 2}).unit("12").at == (18, 0)


def test_sides_deploy_in_their_zones_unseen():
    zones = [{"zone": ["A31", "AJ36"]}, {"zone": ["A1", "AJ6"]}]
    trial = game([{}, {}], [{}], sides=zones)
    assert "outside your zone" in trial.refusal(**{"1.to": "C20"})

    trial.answer("deploy", **{"1.to": "C33"})
    assert trial.known_to(RED) == ["11"]
    trial.default("deploy")

    assert [unit.at for unit in trial.battle.units] == [(2.5, 32.5), (22.5, 30.5), (17.5, 5.5)]


def test_a_referee_can_put_things_right_in_the_middle_of_an_action():
    trial = game([at(10, 30), at(20, 30)], [at(10, 10)])
    trial.answer("act", HIT, unit="1", action="fire")

    trial.instruct("move", None, unit="11", to="C3")
    trial.instruct("add", None, unit="11", to="G3", figures="2")
    trial.instruct("status", None, unit="11", status="wounded")
    trial.instruct("remove", None, unit="2")
    trial.instruct("score", None, side="red", points="7")

    assert [unit.alive for unit in trial.battle.force(RED)] == [3, 2]
    assert (trial.choices("unit"), trial.scores) == (["11", "201", "pass"], (0, 7))
    trial.instruct("skip", None, what="turn")
    assert trial.battle.turn == 2
    trial.instruct("end", None, winner="points")
    assert trial.outcome.winner == RED


@pytest.mark.parametrize(
    ("blue", "keys", "told"),
    [
        ([{}], {}, "has no place to start"),
        ([at(10, 10)], {}, "“Kite” is on top of “Alpha”"),
        ([at(50, 10)], {}, "“Alpha” is off the table"),
        ([at(5, 20)], {}, "where it cannot stand"),
        ([at(5, 30, seats=3), {"aboard": "Alpha"}], {}, "3 seats for 4 passengers"),
        ([{"aboard": "Alfa"}], {}, "“Alfa” is not a unit of its side"),
        ([at(5, 30, arrives=3)], {}, "the battle lasts 2 turns"),
        ([], {}, "Blue has no units"),
        ([], {"sides": [{"force": "tria"}]}, "Did you mean trio"),
        ([at(5, 30)], {"objectives": [{"kind": "hold", "name": "Mil", "points": 1}]}, "a feature"),
    ],
)
def test_a_scenario_that_cannot_be_played_is_refused(blue, keys, told):
    with pytest.raises(Refused, match=told):
        plan(blue, [at(10, 10)], line("river", 0, 36, 20, width=2), **keys)


@pytest.mark.parametrize("pace", ["live", "post", "auto"])
def test_a_quick_game_is_played_to_its_end(pace):
    referee = Referee(TAG, TAG.begin(TAG.skirmish(arena(None, 24, 3))))
    referee.game.pace, chance, player = pace, SeededChance(b"kit"), RandomPlayer(Random(1))
    referee.start(chance)
    while referee.waiting_on:
        view = referee.view(referee.waiting_on[0])
        draft = view.decision.advice() if view.side else player.decide(view.decision)
        referee.answer(view.decision.id, draft, chance)
        referee = Referee.load(referee.dump(), {"tag": TAG})
        assert TAG.faults(referee.game.state) == []

    assert referee.game.outcome
    assert referee.view().close_up("11").window or referee.game.state.unit("11").fate
