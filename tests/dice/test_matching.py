from collections import Counter
from itertools import permutations, product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.dice.matching import odds, unmatched

FACES = st.lists(st.integers(1, 12), max_size=5)


def test_a_defence_die_stops_one_success_that_it_equals_or_beats():
    assert unmatched([8, 6, 4, 3], [6, 3, 2], 4) == 2


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(FACES, FACES, st.integers(1, 8))
def test_no_arrangement_of_the_defence_does_better(attack, defence, target):
    best = min(
        sum(hit >= target and held < hit for hit, held in zip(attack, order, strict=False))
        for order in permutations(defence + [0] * (len(attack) - len(defence)))
    )
    assert unmatched(attack, defence, target) == best


@pytest.mark.parametrize(
    ("attack", "defence", "target"),
    [
        ((), (6,), 4),
        ((6, 8), (), 4),
        ((6, 10), (8, 6), 4),
        ((6, 6), (8,), 0),
        ((6, 12), (6,), 7),
        ((6,), (6,), 9),
    ],
)
def test_the_odds_agree_with_counting_every_roll(attack, defence, target):
    rolls = list(product(*(range(1, sides + 1) for sides in attack + defence)))
    counts = Counter(unmatched(r[: len(attack)], r[len(attack) :], target) for r in rolls)
    expected = [counts[through] / len(rolls) for through in range(len(attack) + 1)]
    assert odds(attack, defence, target) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("attack", "defence"),
    [((10,) * 8, (8,) * 6), ((6,) * 3, (12,) * 5), ((8, 8, 8, 12, 6), (10, 6, 6, 8))],
)
def test_the_odds_agree_with_icepool(attack, defence):
    hits, saves = (icepool.Pool([icepool.d(n) for n in dice]) for dice in (attack, defence))
    through = hits.keep_outcomes(range(4, 13)).max_pair_drop("<=", saves).size()
    expected = [float(through.probability(count)) for count in range(len(attack) + 1)]
    assert odds(attack, defence, 4) == pytest.approx(expected)


def test_the_odds_of_large_pools_add_up_to_one():
    assert sum(odds((12,) * 30, (10,) * 30, 4)) == pytest.approx(1)
