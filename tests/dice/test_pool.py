from campaign.dice.pool import Pool, Reason, shown
from campaign.dice.stream import SeededChance
from campaign.text import strong

FOUR = Pool.of(8, 4, "figures")


def test_a_pool_shows_its_working_without_the_reasons_that_add_nothing():
    reasons = [Reason(2, "GPMG"), Reason(0, "range"), Reason(-1, "running")]
    assert (FOUR + reasons).explained() == "5D8 (4 figures, +2 GPMG, -1 running)"


def test_a_cap_is_a_reason_and_applies_before_what_follows():
    assert FOUR.capped(3).plus(-1, "x").explained() == "2D8 (4 figures, -1 cap of 3, -1 x)"
    assert FOUR.capped(4) == FOUR


def test_a_floor_makes_up_the_whole_shortfall():
    assert FOUR.plus(-6, "pinned").at_least(1).size == 1
    assert FOUR.at_least(4) == FOUR


def test_a_pool_below_zero_rolls_nothing():
    pool, chance = FOUR.plus(-6, "pinned"), SeededChance(b"seed")
    assert (pool.size, str(pool), pool.roll(chance.stream("all"))) == (0, "no dice", ())
    assert chance.draws == []


def test_odd_dice_stand_in_for_some_and_never_add_to_the_pool():
    mixed = Pool(8, FOUR.reasons, odd_dice=(10, 6))
    assert str(mixed) == "2D8+1D10+1D6"
    assert mixed.plus(-3, "pinned").sides == (10,)


def test_each_die_is_rolled_once_and_read_highest_first():
    chance = SeededChance(b"seed")
    faces = Pool(8, FOUR.reasons, odd_dice=(12,)).roll(chance.stream("all"))
    assert [draw.sides for draw in chance.draws] == [8, 8, 8, 12]
    assert list(faces) == sorted((draw.value for draw in chance.draws), reverse=True)


def test_successes_are_shown_in_bold():
    assert shown((6, 4, 3, 1), 4) == f"{strong('6 4')} 3 1"
    assert (shown((5,), 4), shown((3,), 4), shown((), 4)) == (strong(5), "3", "")
