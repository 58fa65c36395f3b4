import pytest

from campaign import registry
from campaign.referee.event import Event
from campaign.referee.hints import MOST_AT_ONCE, Hint, teach
from campaign.referee.manual_search import find
from campaign.text import strong

FIRE = Hint("fire", "fire", "Dice are matched.", "fire")
COVER = Hint("cover", "fire", "Cover helps.", terms=("in cover",))
SEALING = Hint("sealing", "turn", "Seal it.", paces=("post",))


def event(kind, text="", audience="all", heading="Turn 1"):
    return Event(kind=kind, audience=audience, heading=heading, text=text, brief=text)


def taught(events, hints, given=(), pace="live"):
    events, keys = teach(events, hints, given, pace)
    return [event.hints for event in events], keys


def test_a_hint_follows_the_first_event_of_its_kind_and_names_its_rule():
    events = [event("move"), event("fire"), event("fire")]

    assert taught(events, [FIRE]) == ([(), ("Dice are matched. (/rule fire)",), ()], ["fire"])


def test_a_hint_that_has_been_given_is_not_given_again():
    assert taught([event("fire")], [FIRE], given=["fire"]) == ([()], [])


def test_a_hint_may_wait_for_a_term_in_the_text_or_the_heading():
    events = [event("fire", "in the open"), event("fire", f"in {strong('cover')}")]

    assert taught(events, [COVER])[0] == [(), ("Cover helps.",)]
    assert taught([event("fire", heading="All in cover")], [COVER])[1] == ["cover"]


def test_a_hint_may_be_for_one_pace():
    assert taught([event("turn")], [SEALING])[1] == []
    assert taught([event("turn")], [SEALING], pace="post")[1] == ["sealing"]


def test_a_secret_neither_brings_a_hint_nor_uses_one_up():
    secrets = [event("fire", audience=0), event("fire", audience="referee")]

    assert taught(secrets, [FIRE]) == ([(), ()], [])


def test_hints_that_are_crowded_out_come_the_next_time():
    many = [Hint(str(n), "fire", "More.") for n in range(MOST_AT_ONCE + 1)]

    first = taught([event("fire")], many)[1]

    assert first == ["0", "1", "2"]
    assert taught([event("fire")], many, given=first)[1] == ["3"]


@pytest.mark.parametrize("system", registry.SYSTEMS.values(), ids=registry.SYSTEMS)
def test_each_hint_is_one_short_line_that_points_to_a_real_rule(system):
    assert len({hint.key for hint in system.hints}) == len(system.hints) >= 10
    for hint in system.hints:
        assert len(hint.line) <= 160
        assert "\n" not in hint.line
        assert not hint.rule or find(system.manual(), hint.rule), hint.rule


def test_only_the_first_scenario_of_each_system_gives_hints():
    teaching = {name for name, chosen in registry.shipped_scenarios().items() if chosen.hints}

    assert teaching == set(map(registry.first_scenario, registry.SYSTEMS))
    assert all(registry.new_game(registry.find_scenario(name)).game.hints for name in teaching)
