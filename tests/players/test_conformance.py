"""What every rule system must do, beyond the random games of each scenario beside this."""

import json
import tomllib
from itertools import islice
from random import Random

import jsonschema
import pytest

from campaign import Refused, SeededChance, load_game, new_game, shipped_scenarios
from campaign.players.random_player import RandomPlayer
from campaign.players.simulation import play_out
from campaign.referee.menu import by_default
from campaign.referee.reading.schema import published_schema
from campaign.referee.skirmish import arena
from campaign.registry import SYSTEMS
from campaign.table import grid

RANDOM = ("random", "random")
MENUS = {"stance", "odds", "move", "add", "remove", "status", "score", "skip", "end"}
systems = pytest.mark.parametrize("system", SYSTEMS.values(), ids=list(SYSTEMS))


def last_scenario(system):
    """Scenarios are in the order to learn them in, so this one has the most rules in it."""
    return shipped_scenarios()[list(system.shipped())[-1]]


def shown_to(referee, side):
    """Return all that a side, or the public, is shown of a game."""
    view = referee.view(side)
    page = view.decision and view.decision.page({}, choose=by_default)
    asked = page and (view.decision.id, view.decision.prompt, page.draft, page.summary)
    return view.scene(), view.cards, view.briefing, view.waiting_on, asked


def under_way(system, moves, pace="live"):
    *_, last = islice(play_out(last_scenario(system), "under way", RANDOM, pace=pace), moves)
    return load_game(last.referee.dump())


@systems
def test_it_has_its_menus_help_rolls_and_scenarios(system):
    assert set(system.menus) == MENUS
    assert all(system.primer.values())
    assert system.rolls.describe(system.rolls.example)
    assert system.manual().entries
    assert len(system.shipped()) >= 2
    assert {shipped_scenarios()[name].system for name in system.shipped()} == {system.id}


@systems
def test_its_scenarios_meet_its_published_schema(system):
    validator = jsonschema.Draft202012Validator(json.loads(published_schema(system.scenario)))

    for file in system.shipped().values():
        assert list(validator.iter_errors(tomllib.loads(file.decode()))) == []


@systems
def test_a_quick_game_is_played_to_its_end(system):
    *_, last = play_out(system.skirmish(arena(None, 24, 1)), "quick", RANDOM, reload=True)

    assert last.referee.game.outcome


@systems
@pytest.mark.parametrize("side", [0, 1])
def test_standing_orders_are_secret(system, side):
    referee, player = under_way(system, 6), RandomPlayer(Random(side))
    before, saved = [shown_to(referee, other) for other in (1 - side, None)], referee.dump()

    for _ in range(12):
        order = player.decide(referee.view(side).menu("stance"))
        events = referee.instruct("stance", side, order, SeededChance(b"stance"))
        assert {event.audience for event in events} == {side}

    assert referee.dump() != saved
    assert [shown_to(referee, other) for other in (1 - side, None)] == before


@systems
def test_what_a_side_plans_is_secret_until_it_is_carried_out(system):
    """The computer is sent no more than a person is shown, so its brief is compared too."""
    compared, before = 0, None
    for move in islice(play_out(last_scenario(system), "plans", RANDOM, pace="post"), 60):
        referee = move.referee
        planning = move.side in referee.waiting_on and referee.game.stack[-1].kind == "planning"
        enemy = 1 - move.side
        now = planning and (shown_to(referee, enemy), shown_to(referee, None), referee.brief(enemy))
        if before and now and not any(event.known_to(None) for event in move.events):
            assert now == before
            compared += 1
        before = now

    assert compared >= 2


@systems
def test_the_odds_and_a_close_up_can_be_had_of_any_unit(system):
    view = under_way(system, 12).view(0)
    tokens = view.scene().tokens

    for token in tokens:
        assert view.close_up(token.label).window
    odds = view.menu("odds")
    units = [option.key for option in odds.page({}).field.options]

    assert units
    assert all(odds.page({"unit": unit}, choose=by_default).summary for unit in units)


@pytest.mark.slow
@systems
@pytest.mark.parametrize(("seed", "pace"), list(enumerate(["live", "post", "auto"])))
def test_a_referee_may_correct_it_at_any_moment(system, seed, pace):
    referee, chance = new_game(last_scenario(system), pace), SeededChance(bytes(seed))
    random, corrections = Random(seed), 0
    player = RandomPlayer(random)
    referee.start(chance)
    while referee.waiting_on:
        if random.random() < 0.15 or (referee.view().turn and not corrections):
            corrections += correct(referee, random, chance)
        else:
            decision = referee.view(referee.waiting_on[0]).decision
            referee.answer(decision.id, player.decide(decision), chance)
        assert system.faults(referee.game.state) == []

    assert referee.game.outcome
    assert corrections


def correct(referee, random, chance):
    """Make a correction at random. Return whether it was allowed."""
    view = referee.view()
    menu = view.menu(random.choice(["move", "move", "add", "remove", "status", "status", "skip"]))
    table, tokens = view.scene().table, view.scene().tokens
    square = grid.reference((random.randrange(table.width), random.randrange(table.depth)))
    try:
        if menu.id in ("move", "add") and tokens:
            given = {"unit": random.choice(tokens).label, "to": square}
            order = menu.page(given, choose=by_default).draft
        else:
            order = {"what": "action"} if menu.id == "skip" else RandomPlayer(random).decide(menu)
        menu.page(order)
    except Refused:
        return False
    referee.instruct(menu.id, None, order, chance)
    return True


@systems
def test_an_order_can_be_undone_and_the_game_conceded(system):
    earlier, referee, chance = under_way(system, 5), under_way(system, 9), SeededChance(b"undo")
    then = earlier.view().scene()

    referee.take_back(earlier, None, chance, public=True)
    assert referee.view().scene() == then

    referee.concede(0, chance)
    assert referee.game.outcome.winner == 1
