import json

import pytest

from campaign.dice.stream import SeededChance
from campaign.referee import game
from campaign.referee.referee import Referee
from campaign.refusal import Refused
from tests.referee.auction import SYSTEMS, auction


@pytest.fixture
def chance():
    return SeededChance(b"seed")


@pytest.fixture
def referee(chance):
    referee = auction()
    referee.start(chance)
    return referee


def bid(referee, side, amount, chance):
    return referee.answer(referee.view(side).decision.id, {"bid": str(amount)}, chance)


def reloaded(referee, **changes):
    return Referee.load(json.dumps(json.loads(referee.dump()) | changes).encode(), SYSTEMS)


def test_a_secret_event_has_its_own_audience_and_dice(chance):
    (tip,) = auction().start(chance)
    assert [tip.known_to(side) for side in (None, 0, 1)] == [False, False, True]
    assert (tip.heading, [draw.stream for draw in chance.draws]) == ("Lot 1", ["side1"])


def test_answers_stay_sealed_until_all_are_in(referee, chance):
    asked = referee.view(0).decision
    assert bid(referee, 1, 3, chance) == []
    assert (referee.waiting_on, referee.view(1).decision) == ((0,), None)
    assert referee.view(0).decision == asked
    assert referee.game.state.bids == []
    (told,) = bid(referee, 0, 1, chance)
    assert told.text == "{0: 1, 1: 3}"


def test_a_decision_is_answered_once_and_its_id_never_returns(referee, chance):
    ids = []
    for side in (0, 1, 1, 0):
        ids.append(referee.view(side).decision.id)
        bid(referee, side, 1, chance)
        for stale in ids:
            with pytest.raises(Refused, match="already been made"):
                referee.answer(stale, {"bid": "2"}, chance)
    assert len(set(ids)) == 4


@pytest.mark.parametrize("draft", [{}, {"bid": "9"}, {"bid": "1", "tip": "2"}])
def test_a_refusal_changes_nothing(referee, chance, draft):
    bid(referee, 0, 1, chance)
    before = (referee.dump(), dict(chance.counters))
    with pytest.raises(Refused):
        referee.answer(referee.view(1).decision.id, draft, chance)
    assert (referee.dump(), chance.counters) == before


def test_a_side_with_no_choice_is_not_asked(chance):
    referee = auction(limits=(0, 3))
    referee.start(chance)
    assert referee.waiting_on == (1,)
    (told,) = bid(referee, 1, 2, chance)
    assert (told.text, told.facts) == ("{0: 0, 1: 2}", {"asked": [1]})


def test_a_game_with_no_choices_runs_to_its_end(chance):
    referee = auction(limits=(0, 0))
    referee.start(chance)
    assert (referee.view().outcome.text, referee.waiting_on) == ("Sold.", ())


def test_saving_and_loading_between_any_two_answers_changes_nothing():
    def played(between):
        referee, chance = auction(), SeededChance(b"seed")
        events = list(referee.start(chance))
        for amount, side in enumerate((1, 0, 0, 1)):
            referee = between(referee)
            events += bid(referee, side, amount, chance)
        return events, referee.dump()

    assert played(reloaded) == played(lambda referee: referee)


def test_a_newer_format_is_refused(referee):
    with pytest.raises(Refused, match="newer Sitrep"):
        reloaded(referee, format=game.FORMAT + 1)


def test_an_older_format_gets_only_the_upgrades_that_it_lacks(referee, monkeypatch):
    upgrades = [lambda raw, n=n: raw.update(title=f"{raw['title']} {n}") for n in (2, 3)]
    monkeypatch.setattr(game, "UPGRADES", upgrades)
    monkeypatch.setattr(game, "FORMAT", 3)
    games = [reloaded(referee, format=n).game for n in (1, 2, 3)]
    assert [(g.title, g.format) for g in games] == [("Sale 2 3", 3), ("Sale 3", 3), ("Sale", 3)]


def test_an_unknown_key_in_a_snapshot_is_never_silently_lost(referee):
    with pytest.raises(Refused, match="cannot be read") as refusal:
        reloaded(referee, weather="rain")
    assert "weather" in str(refusal.value.__cause__)


@pytest.mark.parametrize("junk", [b"", b"[]", b"{}", b'{"format": 1, "system": "chess"}'])
def test_what_is_not_a_snapshot_is_refused(junk):
    with pytest.raises(Refused, match="cannot be read"):
        Referee.load(junk, SYSTEMS)


def test_conceding_ends_the_game_and_lays_its_secrets_open(referee, chance):
    assert referee.view().cards == []
    referee.concede(0, chance)
    view = referee.view()
    assert (view.outcome.winner, view.waiting_on, len(view.cards)) == (1, (), 2)
    with pytest.raises(Refused, match="is over"):
        referee.concede(1, chance)


def test_a_decision_is_shown_only_to_its_side_and_from_its_view(referee):
    assert referee.view().decision is None
    assert [referee.view(s).decision.prompt for s in (0, 1)] == ["You have 10.", "You have 20."]
    assert referee.view(0).decision.default == {"bid": "0"}


def test_a_shortcut_answers_only_the_decisions_that_have_it(referee):
    decision = referee.view(0).decision
    assert decision.shortcut("pass", {}) == {"bid": "0"}
    with pytest.raises(Refused, match="Use /pass or /order"):
        decision.shortcut("fire", {})


@pytest.mark.parametrize("typed", ["Bob", "Zed"])
def test_a_hidden_unit_gets_the_same_answer_as_no_unit(referee, typed):
    assert referee.view(0).card("buyer").name == "Ann Buyer"
    with pytest.raises(Refused, match=r"not a unit that you know of. Choose 1 Ann Buyer\.$"):
        referee.view(0).card(typed)


def test_the_scene_says_who_is_to_act_and_picks_out_a_unit(referee):
    scene = referee.view(0).scene(focus="1")
    assert scene.caption == "Lot 1  ·  Ann and Bob to act"
    assert [token.active for token in scene.tokens] == [True]
