import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.text import counted, inches, listed, plain, quoted, spans, strong, tidy


def test_emphasis_splits_into_runs_and_never_nests():
    line = f"{strong(5)} to {strong(strong('3') + '!')}"
    assert list(spans(line)) == [("5", True), (" to ", False), ("3!", True)]
    assert plain(line) == "5 to 3!"


def test_tidy_text_is_one_line_without_hidden_characters():
    assert tidy(" Old\n\tMi\u200bll\xa0\u202e\x00\ud800 ") == "Old Mill"
    assert tidy("Cafe\u200b\u0301") == "Café"


@pytest.mark.parametrize("text", ["👨\u200d🎨", "\u0645\u06cc\u200c\u0631\u0648\u0645"])
def test_tidying_keeps_the_joiners_that_emoji_and_persian_need(text):
    assert tidy(text) == text


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("ae \n\x02\x03\u0301\u200b\u200d"))
def test_no_one_can_type_emphasis(typed):
    text = tidy(strong(typed))
    assert plain(text) == text == tidy(text)


def test_a_long_quotation_is_cut_short():
    assert quoted("abcde", 5) == "“abcde”"
    assert quoted("abcdef", 5) == "“abcd…”"


def test_lists_read_as_sentences():
    assert [listed("abc"[:n], "or") for n in range(4)] == ["", "a", "a or b", "a, b or c"]


def test_only_one_is_singular():
    assert [counted(n, "hit") for n in range(3)] == ["0 hits", "1 hit", "2 hits"]
    assert counted(2, "die", "dice") == "2 dice"


def test_distances_are_given_to_a_tenth_of_an_inch():
    assert [inches(d) for d in (6, 5.98, 4.54)] == ['6"', '6"', '4.5"']
