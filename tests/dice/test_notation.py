"""Dice as people type them, and what they are told of the roll."""

import re

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from campaign.dice import notation
from campaign.dice.notation import MOST_DICE, MOST_SIDES
from campaign.dice.stream import SeededChance
from campaign.referee.plain_dice import PlainDice
from campaign.refusal import Refused
from campaign.text import plain


def roll(typed, faces=None):
    return PlainDice.read({"expression": typed}).rolled(SeededChance(b"").stream("all"), faces)


@pytest.mark.parametrize(
    ("typed", "faces", "told"),
    [
        ("2d6+3", "4 2", "2D6: 4 2\nTotal: 9 (6 on the dice, +3)"),
        ("d8", "7", "1D8: 7\nTotal: 7"),
        ("4D8 + 1D10", "1 2 3 8 10", "4D8: 1 2 3 8\n1D10: 10\nTotal: 24"),
        (" 2 d 6 − 1 ", "1 1", "2D6: 1 1\nTotal: 1 (2 on the dice, -1)"),
        ("d20-d4", "11 3", "1D20: 11\nless 1D4: 3\nTotal: 8"),
        ("d%", "0", "1D100: 100\nTotal: 100"),
        ("4d6kh3", "2 6 1 5", "4D6kh3: 6 5 2 (dropped 1)\nTotal: 13"),
        ("4d6dl1", "2 6 1 5", "4D6kh3: 6 5 2 (dropped 1)\nTotal: 13"),
        ("2d20kl", "15 4", "2D20kl1: 4 (dropped 15)\nTotal: 4"),
        ("3d10>=4", "3 4 0", "3D10: 10 4 3\n2 successes, needing 4+"),
        ("3d10 t4", "3 4 9", "3D10: 9 4 3\n2 successes, needing 4+"),
        ("3d8 4+", "3 4 1", "3D8: 4 3 1\n1 success, needing 4+"),
        ("3d8 ≥ 4", "3 4 1", "3D8: 4 3 1\n1 success, needing 4+"),
        ("2d6>4", "4 5", "2D6: 5 4\n1 success, needing over 4"),
        ("2d6<=2", "2 3", "2D6: 3 2\n1 success, needing 2 or less"),
        ("3d8+1>=4", "3 2 8", "3D8: 8 3 2\n2 successes, needing 4+ (+1 on each die)"),
        ("3d8>=4+1", "3 2 8", "3D8: 8 3 2\n2 successes, needing 4+ (1 rolled, +1)"),
        ("d8+d6 4+", "4 3", "1D8: 4\n1D6: 3\n1 success, needing 4+"),
    ],
)
def test_every_die_is_shown_and_so_is_where_a_modifier_went(typed, faces, told):
    assert plain("\n".join(roll(typed, faces).lines)) == told


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("201d6", "200 dice"),
        ("150d6+51d8", "200 dice"),
        ("9" * 60 + "d6", "200 dice"),
        ("d1001", "1,000 sides"),
        ("d1", "2 to 1,000"),
        ("0d6", "no dice at all"),
        ("2d6+999999", "100,000"),
        ("d6+" * 40 + "1", "100 characters"),
        ("+".join(["d6"] * 13), "12 lots"),
        ("4d6kh5", "4 dice to choose from"),
        ("2d6+banana", "“banana” makes no sense after “2d6+”"),
        ("3d6!", "“!” makes no sense after “3d6”"),
        ("2d6+", "missing after “2d6+”"),
        ("hello", "“hello” makes no sense as dice"),
        ("", "No dice"),
        ("7", "no dice"),
        ("3d6-d6>=4", "cannot be taken"),
    ],
)
def test_a_refusal_names_the_limit_or_points_at_the_place(typed, said):
    with pytest.raises(Refused, match=re.escape(said)):
        notation.parse(typed)


@seed(1)
@settings(max_examples=400, database=None, deadline=None)
@given(st.text(max_size=20) | st.text("0123456789dD+- khlt><=%٣²", max_size=14))
def test_any_text_is_rolled_within_the_limits_or_refused(typed):
    try:
        dice = roll(typed).facts["dice"]
    except Refused as refusal:
        assert refusal.cause  # noqa: PT017
    else:
        assert 1 <= len(dice) <= MOST_DICE
        assert all(1 <= face <= MOST_SIDES for face in dice)


@seed(2)
@settings(max_examples=150, database=None, deadline=None)
@given(
    st.lists(st.tuples(st.integers(1, 40), st.integers(2, 1000)), min_size=1, max_size=5),
    st.integers(-999, 999),
    st.sampled_from(["", " "]),
    st.sampled_from("dD"),
)
def test_a_total_is_the_dice_that_are_shown_and_the_modifier(lots, modifier, gap, letter):
    typed = f"{gap}+{gap}".join(f"{count}{letter}{sides}" for count, sides in lots)

    rolled = roll(f"{typed}{gap}{modifier:+d}")

    shown = [[int(f) for f in plain(line).partition(":")[2].split()] for line in rolled.lines[:-1]]
    assert [len(faces) for faces in shown] == [count for count, _ in lots]
    assert all(max(faces) <= sides for faces, (_, sides) in zip(shown, lots, strict=True))
    assert rolled.facts["total"] == sum(map(sum, shown)) + modifier
