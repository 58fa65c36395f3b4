"""A roll's inputs, typed as a list of answers."""

from dataclasses import dataclass
from typing import Annotated

import pytest

from campaign.referee.inputs import Choice, Flag, Number, Typed, read_pool
from campaign.referee.roll_answers import placed, suggest
from campaign.referee.rolls import Roll
from campaign.refusal import Refused


@dataclass(frozen=True, kw_only=True)
class Throw(Roll):
    name, title = "throw", "Throw"

    thrower: Annotated[
        object, Typed("Who", lambda t: read_pool(t.split(":")[-1].strip(" ,")), True)
    ]
    range: Annotated[int, Number("Inches", 1, 24)] = 1
    target_cover: Annotated[int, Choice("Its cover", {"soft": 1, "hard": 2})] = 0
    running: Annotated[bool, Flag("It ran")] = False

    def make(self, tray):
        raise NotImplementedError


def offered(typed, *others):
    return [s.text for s in suggest(Throw, others, typed, {"Hawks": "3d6"})]


def test_named_answers_go_where_they_say_and_the_rest_fill_the_gaps_in_order():
    given = placed(Throw, ["Target Cover = hard; running", "Kites: 2d6", "7"])

    assert given == {
        "target_cover": "hard",
        "running": "yes",
        "thrower": "Kites: 2d6",
        "range": "7",
    }


@pytest.mark.parametrize(
    ("answers", "told"),
    [
        (["range:"], r"range needs a value after it. Inches \(1 to 24\)."),
        (["range: 1", "range: 2"], "range is given twice."),
        (["a;b;c;d;e"], "one thing too many. This roll takes thrower, range, target cover and"),
    ],
)
def test_answers_that_do_not_fit_are_refused(answers, told):
    with pytest.raises(Refused, match=told):
        placed(Throw, answers)


def test_with_nothing_typed_each_open_input_is_listed():
    assert offered("", "2d6") == ["range:", "target cover:", "running: yes"]


def test_a_value_is_offered_to_each_input_that_can_take_it():
    assert offered("12") == ["range: 12"]
    assert offered("99") == []
    assert offered("2d6") == ["thrower: 2d6"]
    assert offered("ha") == ["thrower: Hawks", "target cover: hard"]


def test_the_name_of_an_input_leads_to_its_values():
    covers = ["target cover: soft", "target cover: hard"]

    assert offered("cover") == offered("target cover:") == covers
    assert offered("range: 3") == ["range: 3"]
