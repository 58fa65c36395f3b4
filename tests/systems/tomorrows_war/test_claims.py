import pytest

from tests.systems.tomorrows_war.skirmish import BLUE, RED, Skirmish, team

DASH = {"kind": "claim", "name": "Dash", "rule": "Cross the road in style.", "points": 5}


def ended(*claims, pace="live"):
    game = Skirmish([team(10, 30)], [team(10, 10)], objectives=list(claims), turns=1, pace=pace)
    if pace == "post":
        game.seal()
    game.end_phase()
    game.answer("activate", unit="pass")
    return game


@pytest.mark.parametrize("pace", ["live", "post", "auto"])
def test_the_side_at_the_table_claims_first_and_only_what_is_agreed_counts(pace):
    game = ended(DASH | {"times": 3}, pace=pace)
    waits = []
    for question, draft in (
        ("make-claims", {"claims": "Dash", "times": "1"}),
        ("agree-claims", {"action": "none"}),
        ("make-claims", {"claims": "Dash", "times": "2"}),
        ("agree-claims", {"action": "all"}),
    ):
        assert "Cross the road in style." in game.decision.prompt
        waits += game.referee.waiting_on
        game.answer(question, **draft)
    assert waits == [RED, BLUE, BLUE, RED]
    assert (game.scores, game.outcome.winner) == ((10, 0), BLUE)
    assert "Dash, as agreed" in game.outcome.text


def test_an_absent_player_claims_nothing_and_agrees_to_nothing():
    game = ended(DASH)
    game.answer("make-claims", claims="Dash")
    game.default("agree-claims")
    game.default("make-claims")
    assert (game.scores, game.outcome.winner) == ((0, 0), None)


def test_a_penalty_is_claimed_by_the_other_side():
    game = ended(DASH | {"side": "Blue", "points": -5})
    assert game.referee.waiting_on == (RED,)
    game.answer("make-claims", claims="Dash")
    game.answer("agree-claims", action="all")
    assert (game.scores, game.outcome.winner) == ((-5, 0), RED)


def test_some_claims_may_be_agreed_and_others_not():
    game = ended(DASH | {"side": "Red"}, DASH | {"side": "Red", "name": "Flair", "points": 2})
    game.answer("make-claims", claims="Dash+Flair")
    game.answer("agree-claims", action="some", claims="Flair")
    assert game.scores == (0, 2)


def test_a_rule_with_no_points_is_never_asked_about():
    assert ended(DASH | {"points": 0}).outcome


def test_conceding_during_the_claims_scores_nothing_twice():
    game = ended(DASH, {"kind": "hold", "name": "Well", "at": (10, 30), "points": 2})
    game.referee.concede(BLUE, game.dice)
    assert (game.scores, game.outcome.winner) == ((2, 0), RED)
