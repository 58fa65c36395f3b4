from campaign.systems.tomorrows_war.rules import victory
from tests.systems.tomorrows_war.skirmish import BLUE, FAILS, PASSES, Skirmish, team, volley

TASK = {"kind": "task", "job": "Search", "name": "Well", "at": (10, 30), "points": 3}


def site(blue=None, red=None, pace="live", **keys):
    blue, red = blue or [team(10, 30), team(30, 40)], red or [team(10, 10)]
    return Skirmish(blue, red, objectives=[TASK | keys], pace=pace)


def marker(game):
    [found] = game.view(None).scene().markers
    return found.name, found.side


def test_a_task_takes_its_turns_and_is_done_once():
    game = site(turns=2, side="Blue")
    game.order("1", "task")
    assert "Working" in game.view(None).scene().tokens[0].status
    game.next_turn()
    assert "1 of 2 turns done" in game.heard_by(None)
    assert (game.scores, marker(game)) == ((0, 0), ("Search 1/2", None))

    game.next_turn()
    game.order("1", "task")
    game.next_turn()
    assert victory.ledger(game.battle, BLUE) == {"finishing the task Search at Well": 3}
    assert marker(game) == ("Search done", BLUE)
    assert "task" not in game.choices("action", unit="1")


def test_a_failed_check_costs_another_turn():
    game = site(check=True)
    for roll, points in ((FAILS, 0), (PASSES, 3)):
        game.order("1", "task")
        game.next_turn(roll)
        assert game.scores == (points, 0)


def test_only_the_right_unit_in_the_right_place_at_the_right_time_may_work():
    assert "is at no task" in site().refusal(unit="2", action="task")
    for keys in ({"units": ["Bravo"]}, {"side": "Red"}, {"from_turn": 2}):
        assert "is at no task" in site(**keys).refusal(unit="1", action="task")


def test_two_units_cannot_hurry_one_task():
    game = site([team(10, 31), team(10, 29)], turns=2)
    game.order("1", "task")
    assert "is at no task" in game.refusal(unit="2", action="task")


def test_a_unit_at_work_does_not_fire_back():
    game = site()
    game.order("1", "task")
    game.end_phase()
    game.order("11", "fire", volley("4D8", "5D8"), target="1")
    assert (game.shots, game.scores) == (["11>1"], (3, 0))


def test_a_unit_that_is_wiped_out_loses_the_turns_work():
    game = site([team(10, 30, size=1), team(30, 40)])
    game.order("1", "task")
    game.end_phase()
    game.order("11", "fire", volley("4D8", "2D8", hits=1), target="1")
    assert "loses its turn's work" in game.heard_by(None)
    assert game.scores == (0, 0)


def test_a_hidden_unit_shows_itself_by_working():
    game = site([team(10, 30, hidden=True)])
    game.order("1", "task")
    assert "1" in game.known_to(None)


def test_a_task_can_be_planned_in_secret_and_may_win_the_battle():
    game = site(pace="post", wins="at-once")
    game.plan("1", "task")
    assert not game.heard_by(None)
    game.seal()
    game.next_turn()
    assert game.outcome.winner == BLUE
