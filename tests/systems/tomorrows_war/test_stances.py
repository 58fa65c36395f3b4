"""Standing orders."""

import pytest

from campaign.systems.tomorrows_war.stance import Stance
from campaign.systems.tomorrows_war.topics import TOPICS
from campaign.text import plain
from tests.scripted import scripted
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FAILS,
    FIRST_MAN,
    LOSES,
    MEDIC,
    PASSES,
    RED,
    WINS,
    Skirmish,
    area,
    fails,
    stands,
    team,
    volley,
)

MISS = volley("4D8", "5D8")


def facing(*features, red=None, **more):
    blue = [team(24, 40, armour="hard"), team(40, 40)]
    return Skirmish(blue, red or [team(24, 20)], *features, reserve=True, **more)


def offered(game):
    """Return what a side is offered as its reaction."""
    return plain(" ".join(game.decision.page({}).summary))


def test_every_field_of_a_stance_can_be_set_to_every_value_from_the_menu():
    game = facing()
    details = {"within": {"inches": "9"}, "ambush": {"inches": "9"}, "only": {"target": "1"}}
    details["evade"] = {"to": "none"}
    for topic, about in TOPICS.items():
        for choice in about.choices:
            more = details.get(choice.key, {}) if topic == "react" else {}
            game.instruct("stance", RED, unit="11", topic=topic, order=choice.key, **more)
            assert getattr(game.battle.stance(game.unit("11")), topic) == choice.value

    assert set(Stance.model_fields) - set(TOPICS) == {"inches", "target", "place"}


@pytest.mark.parametrize(
    ("order", "move", "does"),
    [
        ({"order": "judgement"}, "N 2", "does not react: its odds are under even"),
        ({"order": "at-will"}, "N 2", "fires at 1 Alpha"),
        ({"order": "within", "inches": "15"}, "N 4", 'its order is “Fire within 15"”'),
        ({"order": "within", "inches": "15"}, "N 6", 'at Y36, 15"'),
        ({"order": "only", "target": "2"}, "N 2", "its order is “Fire only at 2 Bravo”"),
        ({"order": "only", "target": "1"}, "N 2", "fires at 1 Alpha"),
        ({"order": "only", "target": "running"}, "N 6", "does not react"),
        ({"order": "only", "target": "running"}, "N 9", "fires at 1 Alpha"),
        ({"order": "return"}, "N 9", "its order is “Return fire only”"),
        ({"order": "evade", "to": "Y17"}, "N 2", "to Scrub (Y17)"),
    ],
)
def test_a_standing_order_decides_the_reaction_that_is_offered(order, move, does):
    game = facing()
    game.instruct("stance", RED, unit="11", **order)

    game.order("1", "move", to=move)

    assert does in offered(game)


@pytest.mark.parametrize(
    ("order", "does"),
    [
        ({"order": "return"}, "fires at 1 Alpha"),
        ({"order": "hold"}, "its order is “Hold”"),
        ({"order": "evade", "to": "none"}, "to Building"),
        ({"topic": "reserve", "order": "3"}, "fires at 1 Alpha"),
        ({"topic": "reserve", "order": "4"}, "it is keeping 4 dice in reserve"),
    ],
)
def test_a_standing_order_decides_what_a_target_does(order, does):
    game = facing(area("building", 26, 16, 30, 20))
    game.instruct("stance", RED, unit="11", **order)

    game.order("1", "fire", target="11")

    assert does in offered(game)


def test_a_units_own_order_outranks_its_forces_until_it_is_cleared():
    game = facing(red=[team(24, 20), team(30, 20)])
    game.instruct("stance", RED, order="hold")
    game.instruct("stance", RED, unit="12", order="at-will")
    game.order("1", "move", to="N 2")
    assert game.decision.default["unit"] == "12"

    game.instruct("stance", RED, unit="12", topic="reset")

    assert game.decision.default["unit"] == "none"


def test_standing_orders_are_secret():
    game = facing()
    before = game.view(BLUE).cards, game.referee.brief(BLUE)

    game.instruct("stance", RED, unit="11", order="within", inches="7")
    game.instruct("stance", RED, topic="prompts", order="react")

    assert (game.view(BLUE).cards, game.referee.brief(BLUE)) == before
    assert game.heard_by(BLUE) == ""
    assert 'Reactions: fire within 7"' in game.view(RED).card("11").details


def test_only_its_owner_learns_why_a_unit_did_not_react():
    game = facing(pace="auto")
    game.instruct("stance", RED, order="within", inches="6")

    game.order("1", "move", to="N 2")

    assert "11 Kite does not react: its order is" in game.heard_by(RED)
    assert "13 Reserve" not in game.heard_by(BLUE)
    assert "react" not in game.heard_by(BLUE)
    assert "tanding" not in game.heard_by(BLUE)


def test_a_hidden_unit_ambushes_at_the_range_that_it_was_given():
    game = Skirmish([team(24, 40), team(40, 44)], [team(24, 20, hidden=True)])
    game.instruct("stance", RED, order="ambush", inches="15")

    game.order("1", "move", PASSES, to="N 6")

    assert game.battle.running.reactions[0].point == 5


def test_ask_me_is_asked_at_any_pace():
    game = facing(pace="auto")
    game.instruct("stance", RED, unit="11", order="ask")

    game.order("1", "move", to="N 2")

    assert (game.asking, game.referee.waiting_on) == ("react", (RED,))


def test_from_now_on_repeats_the_answer_without_asking_until_it_is_taken_back():
    game = Skirmish([team(x, 40) for x in (10, 24, 38)], [team(24, 20)], pace="live")
    game.order("1", "move", to="N 2")
    with scripted() as dice:
        game.referee.answer(game.decision.id, {"unit": "none"}, dice, always=True)

    game.order("2", "move", to="N 9")
    assert (game.asking, game.shots) == ("activate", [])
    game.instruct("stance", RED, topic="prompts", order="none")
    game.order("3", "move", to="N 2")

    assert game.asking == "react"


def test_an_activation_cannot_be_made_a_standing_order():
    game = facing()

    assert not game.decision.habitual


@pytest.mark.parametrize(
    ("order", "default"), [("judgement", "fire"), ("flee", "flee"), ("stand", "stand")]
)
def test_a_standing_order_answers_a_charge(order, default):
    game = facing(red=[team(24, 33)])
    game.instruct("stance", RED, topic="charged", order=order)

    game.order("1", "charge", PASSES, PASSES, target="11")

    assert game.decision.default["reaction"] == default


def test_a_unit_that_cannot_fire_on_a_charge_as_ordered_stands():
    game = facing(red=[team(24, 33)])
    game.instruct("stance", RED, topic="charged", order="fire")

    game.order("1", "charge", PASSES, FAILS, target="11")

    assert game.decision.default["reaction"] == "stand"


def test_a_standing_order_halts_a_mover_that_is_hit():
    game = Skirmish([team(24, 40)], [team(24, 20)], reserve=True)
    game.instruct("stance", BLUE, topic="hit", order="halt")
    game.instruct("stance", BLUE, topic="answers", order="no")
    game.order("1", "move", to="N 6")

    game.react("11", WINS, volley("4D8", "4D8", hits=1), FIRST_MAN, stands("3D10"))

    assert (game.asking, game.decision.default["action"]) == ("press-on", "halt")


def test_opportunity_fire_is_taken_only_on_a_standing_order():
    game = Skirmish([team(24, 40), team(40, 40)], [team(24, 20)], pace="auto", reserve=True)
    game.instruct("stance", BLUE, unit="2", topic="opportunity", order="yes")

    game.order("1", "fire", WINS, MISS, MISS, LOSES, MISS, volley("3D8", "4D8"), target="11")

    assert game.shots[0] == "2>11"


@pytest.mark.parametrize("pace", ["live", "post"])
def test_a_unit_goes_on_overwatch_each_turn_by_standing_order(pace):
    game = facing(pace=pace)
    game.instruct("stance", BLUE, unit="2", topic="watch", order="yes")
    while game.battle.turn == 1:
        game.default(game.asking)

    if pace == "post":
        game.seal()

    assert game.unit("2").turn.overwatch
    assert pace == "post" or "Your standing orders: Overwatch for 2 Bravo." in game.heard_by(BLUE)


def test_walking_wounded_are_sent_back_by_standing_order():
    game = Skirmish([team(24, 40)], [team(24, 20)], reserve=True)
    game.instruct("stance", RED, topic="walking", order="send-back")
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, stands("3D10"))

    game.next_turn("D6: 4")

    assert game.fates == ["evacuated"]
    assert "Your standing orders: 11 Kite sends" in game.heard_by(RED)


def from_now_on(game, *dice, **draft):
    with scripted(*dice) as chance:
        game.events = list(game.referee.answer(game.decision.id, draft, chance, always=True))


def test_from_now_on_says_what_it_has_ordered():
    game = facing()
    game.order("1", "move", to="N 2")

    from_now_on(game, unit="none")

    assert "11 Kite. Reactions: return fire only." in game.heard_by(RED)
    assert "return fire" not in game.heard_by(BLUE)


def test_from_now_on_keeps_a_range_that_gave_the_answer():
    game = facing()
    game.instruct("stance", RED, order="within", inches="8")
    game.order("1", "move", to="N 2")

    from_now_on(game)

    assert game.battle.stance(game.unit("11")).react == "within"


def test_from_now_on_holds_for_a_unit_that_is_asked_about_its_reactions():
    game = facing(red=[team(24, 33)])
    game.instruct("stance", RED, order="ask")
    game.instruct("stance", RED, topic="charged", order="flee")
    game.instruct("stance", RED, topic="prompts", order="receive-charge")

    game.order("1", "charge", PASSES, PASSES, target="11")

    assert "11 Kite flees" in game.heard_by(None)


def test_from_now_on_remembers_which_way_to_run():
    near = area("building", 26.5, 18, 30, 20, name="Shed")
    game = facing(near, area("building", 22, 13, 26, 16, name="Barn"))
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, fails("3D10"))

    from_now_on(game, to="Barn")

    assert game.battle.stance(game.unit("11")).pinned == "rear"


def test_a_standing_order_does_not_change_an_answer_that_is_sealed():
    game = Skirmish([team(10, 40), team(14, 40, MEDIC)], [team(10, 8), team(14, 8, MEDIC)])
    for unit in ("1", "11"):
        game.unit(unit).figures[-1].down = 1
    game.answer("activate", unit="pass")
    game.answer("activate", unit="pass")
    game.answer("call-medic")

    game.instruct("stance", BLUE, topic="medic", order="no")
    game.answer("call-medic", "D6: 6", "D6: 6", unit="none")

    assert "runs from 2 Bravo to 1 Alpha" in game.heard_by(None)


@pytest.mark.parametrize(
    ("order", "field", "value"),
    [("keep 2 dice", "reserve", 2), ("overwatch", "watch", "yes"), ("hold", "react", "hold")],
)
def test_an_order_needs_no_topic_if_its_words_leave_no_doubt(order, field, value):
    game = facing()

    game.instruct("stance", RED, order=order)

    assert game.battle.sides[RED].standing == {field: value}


def test_an_order_to_the_whole_force_names_the_units_that_have_their_own():
    game = facing()
    game.instruct("stance", RED, unit="11", order="at-will")

    game.instruct("stance", RED, order="hold")

    assert "does not change the order given to 11 Kite" in game.heard_by(RED)


@pytest.mark.rule("morale.pinned")
@pytest.mark.parametrize(("order", "place"), [("nearest", "Shed"), ("rear", "Barn")])
def test_a_pinned_unit_runs_the_way_that_its_standing_order_says(order, place):
    near = area("building", 26.5, 18, 30, 20, name="Shed")
    game = facing(near, area("building", 22, 13, 26, 16, name="Barn"))
    game.instruct("stance", RED, topic="pinned", order=order)
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, fails("3D10"))

    game.default("retreat")

    assert f"ducks away to {place}" in game.heard_by(None)
