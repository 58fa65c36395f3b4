from functools import partial

import pytest

from campaign.referee import typed
from campaign.referee.menu import Question, walk
from campaign.refusal import Refused
from tests.referee.orders import PACES, UNITS, paces, packing, patrol

PATROL = partial(walk, patrol)
MOVE = ["alpha", "move", "mill"]


def texts(suggestions):
    return [suggestion.text for suggestion in suggestions]


@pytest.mark.parametrize(
    ("menu", "answers", "order"),
    [
        (patrol, MOVE, ("alpha", "mill", "slow")),
        (patrol, [*MOVE, "OK"], ("alpha", "mill", "slow")),
        (patrol, [*MOVE, "fast"], ("alpha", "mill", "fast")),
        (patrol, [*MOVE, "Pace: fast"], ("alpha", "mill", "fast")),
        (patrol, [*MOVE, "to=m14"], ("alpha", "M14", "slow")),
        (patrol, ["alpine", "wait"], ("alpine", "wait")),
        (packing, ["rope + radio"], ["rope", "radio"]),
        (paces, ["alpine pace: fast"], ["slow", "fast"]),
        (paces, ["fast", "fast"], ["fast", "fast"]),
    ],
)
def test_answers_go_to_the_next_question_or_to_the_field_they_name(menu, answers, order):
    assert typed.read(partial(walk, menu), answers).order == order


def test_an_unfinished_order_carries_on_from_its_draft():
    page = typed.read(PATROL, ["move"], {"unit": "1"})
    assert page.field.key == "to"


def test_an_answer_too_many_is_refused():
    with pytest.raises(Refused, match="complete without “sing”"):
        typed.read(PATROL, [*MOVE, "sing"])


def test_a_barred_answer_to_a_question_that_was_not_put_is_given_its_reason():
    def preset(form):
        return form.several(Question("unit", "Who", "Who?", "1", preset=True), UNITS)

    def forced(form):
        return form.one(Question("unit", "Who", "Who?"), UNITS[1:]), packing(form)

    for menu in (preset, forced):
        with pytest.raises(Refused, match="Bravo is pinned"):
            typed.read_line(partial(walk, menu), "bravo rope", {})


def test_suggestions_finish_the_next_answer_and_leave_out_what_is_barred():
    assert texts(typed.suggest_next(PATROL({}), "")) == ["1", "2"]
    assert texts(typed.suggest_next(PATROL({}), "alpi")) == ["2"]
    assert texts(typed.suggest_next(PATROL({}), "bravo")) == []


def test_a_finished_order_suggests_accepting_it_or_changing_a_preset():
    suggested = texts(typed.suggest_next(typed.read(PATROL, MOVE), ""))
    assert suggested == ["ok", "pace=slow", "pace=fast"]
    paces_taken = [typed.read(PATROL, [*MOVE, text]).order[-1] for text in suggested]
    assert paces_taken == ["slow", "slow", "fast"]


def test_suggestions_for_several_keep_what_is_already_chosen():
    assert texts(typed.suggest_next(walk(packing, {}), "rope+fl")) == ["rope+flares"]
    assert "none" in texts(typed.suggest_next(walk(packing, {}), ""))


def test_a_named_field_has_suggestions_only_once_those_before_it_are_answered():
    moving = {"unit": "1", "do": "move"}
    assert typed.suggest_for(PATROL, {}, "to", "") == []
    assert texts(typed.suggest_for(PATROL, moving, "to", "mi")) == ["mill"]
    assert texts(typed.suggest_for(PATROL, moving, "to", "m14")) == ["m14"]
    assert typed.suggest_for(PATROL, moving, "to", "moon") == []


def test_suggestions_for_several_do_not_repeat_a_choice():
    assert texts(typed.suggest_next(walk(packing, {}), "rope+")) == ["rope+radio", "rope+flares"]


def test_the_only_unit_need_not_be_named_and_does_not_swallow_a_later_number():
    def march(form):
        form.one(Question("unit", "Unit", "Which?"), UNITS[1:2])
        pace = form.one(Question("pace", "Pace", "How fast?"), PACES)
        return pace, form.number(Question("far", "Distance", "How far?"), [], 1, 9)

    for answers in (["fast", "2"], ["2", "fast", "2"]):
        assert typed.read(partial(walk, march), answers).order == ("fast", 2)


@pytest.mark.parametrize(
    "line",
    ["alpha move mill fast", "1 Alpha, move to the mill, pace: fast", "alpah mvoe mill fast"],
)
def test_a_line_is_split_into_answers_with_or_without_commas(line):
    assert typed.read_line(PATROL, line, {}).order == ("alpha", "mill", "fast")


def test_a_line_is_refused_at_the_word_that_makes_no_sense():
    with pytest.raises(Refused, match="“dance” is not a choice for action"):
        typed.read_line(PATROL, "alpha dance mill", {})


def test_changing_an_earlier_answer_drops_the_later_ones_that_no_longer_fit():
    assert typed.read(PATROL, [*MOVE, "fast", "action: wait"]).order == ("alpha", "wait")
