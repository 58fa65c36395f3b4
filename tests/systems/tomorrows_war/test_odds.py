"""The odds that players are shown, and the report of how their dice fell."""

from itertools import product

import pytest

from campaign.systems.tomorrows_war.rules import aiming, odds
from campaign.text import plain
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FIRST_MAN,
    Skirmish,
    gunner,
    stands,
    team,
    volley,
)


def chances(game):
    return odds.hit_chances(
        game.battle, aiming.shot_at(game.battle, game.unit("1"), game.unit("11"))
    )


def gets_through(die, defence):
    """Count out the chance that one Firepower die succeeds and is higher than every Defense die."""
    rolls = list(product(range(1, die + 1), *(range(1, sides + 1) for sides in defence)))
    return sum(shot >= 4 and shot > max(rest) for shot, *rest in rolls) / len(rolls)


def test_one_rifle_against_one_man_in_cover():
    game = Skirmish([team(24, 40, size=1)], [team(24, 20, size=1)])

    assert chances(game)[1] == pytest.approx(gets_through(8, [8, 8]))


def test_the_odds_allow_for_a_check_to_get_in_cover():
    blue, red = [team(24, 40, size=1, supply="poor")], [team(24, 20, size=1)]
    game = Skirmish(blue, red, scrub=False)

    ducks = 5 / 8
    expected = ducks * gets_through(8, [8, 8]) + (1 - ducks) * gets_through(8, [8])
    assert chances(game)[1] == pytest.approx(expected)


def test_the_odds_allow_for_a_target_being_pinned_before_the_dice():
    game = Skirmish([team(24, 40, size=1)], [team(24, 20, size=1, confidence="low")])

    holds = 7 / 10
    expected = holds * gets_through(8, [8, 8]) + (1 - holds) * gets_through(8, [6, 6])
    assert chances(game)[1] == pytest.approx(expected)


def test_anyone_can_weigh_a_shot_from_here_or_from_a_place_in_reach():
    game = Skirmish([team(24, 40, gunner("RPG"))], [team(24, 20)])
    menu = game.view(None).menu("odds")

    here = plain(menu.page({"unit": "1"}).summary[0])
    there = plain(menu.page({"unit": "1", "to": "N 12"}).summary[0])

    assert "Firepower 6D8 (4 figures, +2 RPG)" in here
    assert "5D8 (4 figures, +1 RPG on the move, +1 Optimum Range, -1 running)" in there


def test_the_report_gives_hits_against_expected_hits_and_losses_by_name():
    game = Skirmish([team(24, 40, size=1)], [team(24, 20)], turns=1)
    game.fire("1", "11", volley("1D8", "2D8", hits=1), FIRST_MAN, stands("3D10"))

    game.next_turn("D6: 1")

    assert game.battle.sides[BLUE].expected_hits == pytest.approx(gets_through(8, [8, 8]))
    assert "Scored 1 hit, where 0.3 were expected." in game.outcome.text
    assert "Killed: Man 1." in game.outcome.text
