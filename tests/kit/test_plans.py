"""Why a planned order cannot be followed."""

import pytest

from campaign.kit import plans
from campaign.referee.menu import Option, Question


def menu(form):
    return form.one(Question("action", "Action", "What does it do?"), [Option("hide", "Hide", 1)])


@pytest.mark.parametrize(("key", "noun"), [("target", "target"), ("to", "place")])
def test_an_answer_that_is_no_longer_asked_for_is_said_not_to_be_open(key, noun):
    why = plans.objection(menu, {"action": "hide", key: "11"}, ("action", key))

    assert why == f"The {noun} that it was given is not open to it now."


def test_there_is_no_objection_to_a_detail_that_is_no_longer_asked_for():
    assert plans.objection(menu, {"action": "hide", "facing": "east"}, ("action",)) == ""
