"""In random games, where a hidden unit is makes no difference until it is found or fires."""

from random import Random

import pytest

from campaign import SeededChance, new_game, shipped_scenarios
from campaign.players.random_player import RandomPlayer

RESCUERS, AMBUSHERS = 0, 1
HIDDEN = "11"


def deployed(place):
    referee, chance = new_game(shipped_scenarios()["downed-courier"]), SeededChance(b"secret")
    referee.start(chance)
    order = {f"{HIDDEN}.to": place, f"{HIDDEN}.ambush": "hold"}
    referee.answer(referee.view(AMBUSHERS).decision.id, order, chance)
    return referee, chance


def known(referee, side, events, order):
    """Return all that a side is shown: its news, board, units, the wait, and its order's menus."""
    view = referee.view(side)
    page = view.decision and view.decision.page(order)
    menus = page and [
        (answer.field.prompt, [(o.key, o.label, o.note) for o in answer.field.options])
        for answer in page.answers
    ]
    return (
        [event for event in events if event.known_to(side)],
        (view.scene(), view.cards, view.waiting_on),
        page and (view.decision.id, view.decision.prompt, menus, page.summary, page.arrows),
    )


def leaves_the_secret_alone(referee, side, player):
    """Return a random order that does not involve the hidden unit."""
    while True:
        order = player.decide(referee.view(side).decision)
        if not any(HIDDEN in text for pair in order.items() for text in pair):
            return order


@pytest.mark.parametrize("seed", range(4))
def test_the_enemy_and_the_public_are_shown_the_same(seed):
    games = [deployed("Ironwood"), deployed("Drying Shed")]
    player, compared, news = RandomPlayer(Random(seed)), 0, [[], []]

    while games[0][0].waiting_on:
        (first, _), (second, _) = games
        if any(card.key == HIDDEN for game in (first, second) for card in game.view(0).cards):
            break
        side = first.waiting_on[0]
        order = leaves_the_secret_alone(first, side, player)
        for onlooker in (RESCUERS, None):
            assert known(first, onlooker, news[0], order) == known(second, onlooker, news[1], order)
        if side == AMBUSHERS and not same_choices(first, second, order):
            break
        news = [game.answer(game.view(side).decision.id, order, dice) for game, dice in games]
        compared += 1

    assert compared >= 8


def same_choices(first, second, order):
    """The owner's menus may differ, since its own hidden unit takes up room."""
    pages = [g.view(AMBUSHERS).decision.page(order, forgiving=True) for g in (first, second)]
    return pages[0].order == pages[1].order
