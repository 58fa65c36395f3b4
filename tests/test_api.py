"""The public Python API, used as docs/contributing.md promises that it can be."""

import textwrap

import pytest

import campaign
from campaign import (
    Refused,
    SeededChance,
    load_game,
    new_game,
    parse_scenario,
    plain,
    shipped_scenarios,
)


def begun(dice):
    referee = new_game(shipped_scenarios()["mill-crossing"], pace="auto")
    return referee, referee.start(dice)


def test_the_example_in_the_docstring_plays_a_move():
    names = {name: getattr(campaign, name) for name in campaign.__all__}

    exec(textwrap.dedent(campaign.__doc__.partition(":\n")[2]), names)

    assert names["referee"].waiting_on


def test_an_order_is_built_a_field_at_a_time_and_told():
    dice = SeededChance(b"api")
    referee, events = begun(dice)
    view = referee.view(referee.waiting_on[0])
    decision, draft = view.decision, {}

    while field := decision.page(draft).field:
        assert field.prompt
        assert all(option.label for option in field.options)
        draft[field.key] = field.options[0].key
    events = [*events, *referee.answer(decision.id, draft, dice)]

    story = "\n".join(plain(event.text) for event in events if event.known_to(None))
    assert (view.title, view.sides[0], view.turn) == ("Mill Crossing", "Rangers", 1)
    assert decision.prompt
    assert "Rangers" in story
    assert story.replace("\n", "").isprintable()


def test_a_game_saved_with_its_dice_counters_ends_as_it_would_have():
    def ending(resumed):
        dice = SeededChance(b"api")
        referee, _ = begun(dice)
        while referee.waiting_on:
            if resumed:
                referee, dice = load_game(referee.dump()), SeededChance(b"api", dice.counters)
            decision = referee.view(referee.waiting_on[0]).decision
            referee.answer(decision.id, decision.default, dice)
        outcome = referee.view().outcome
        return outcome.winner, outcome.text, referee.dump()

    assert ending(resumed=True) == ending(resumed=False)


def test_a_refusal_has_a_cause_and_a_fix():
    with pytest.raises(Refused) as refusal:
        parse_scenario(b"title = ")

    assert str(refusal.value) == f"{refusal.value.cause} {refusal.value.fix}"
