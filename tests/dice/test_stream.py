import hashlib
from collections import Counter

import pytest

from campaign.dice import stream
from campaign.dice.stream import Draw, SeededChance, die, seed_hash

SEED = b"a secret seed"


def rolls(chance, name, count=20):
    return [chance.stream(name).roll(12) for _ in range(count)]


def hmac_by_rfc_2104(key, message):
    inner, outer = (bytes(byte ^ pad for byte in key.ljust(64, b"\0")) for pad in (0x36, 0x5C))
    return hashlib.sha256(outer + hashlib.sha256(inner + message).digest()).hexdigest()


@pytest.mark.parametrize("sides", [1, 6, 8, 10, 12, 100])
def test_anyone_with_the_seed_can_work_out_a_die(sides):
    for number in range(20):
        digest = hmac_by_rfc_2104(SEED, b"all:%d:0" % number)
        assert die(SEED, "all", number, sides) == int(digest, 16) % sides + 1


def test_the_published_hash_is_the_seeds_sha256():
    assert seed_hash(b"abc").startswith("ba7816bf8f01cfea414140de5dae2223")


def test_a_digest_that_would_favour_low_faces_is_skipped(monkeypatch):
    # 2**256 leaves 4 over when divided by 6, so the top four digests are unfair.
    digests = {"all:0:0": 2**256 - 4, "all:0:1": 2**256 - 1, "all:0:2": 2**256 - 5}
    monkeypatch.setattr(stream, "_digest", lambda _, message: digests[message].to_bytes(32))
    assert die(SEED, "all", 0, 6) == 6


def test_faces_come_up_evenly():
    counts = Counter(die(SEED, "all", number, 10) for number in range(10_000))
    assert sorted(counts) == list(range(1, 11))
    # Chi-squared with nine degrees of freedom is above this one time in a thousand.
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 27.9


def test_secret_rolls_and_tokens_never_shift_the_public_dice():
    busy = SeededChance(SEED)
    secret = rolls(busy, "side0")
    busy.token("all")
    assert rolls(busy, "all") == rolls(SeededChance(SEED), "all") != secret


def test_another_seed_gives_other_dice():
    assert rolls(SeededChance(SEED), "all") != rolls(SeededChance(b"another"), "all")


def test_saved_counters_carry_on_where_the_dice_left_off():
    before = SeededChance(SEED)
    first = rolls(before, "all", 5)
    rest = rolls(SeededChance(SEED, before.counters), "all", 15)
    assert first + rest == rolls(SeededChance(SEED), "all")
    assert before.counters == {"all": 5}


def test_every_die_is_recorded_and_no_token_is():
    chance = SeededChance(SEED)
    chance.token("side0")
    first, second = rolls(chance, "all", 2)
    assert chance.draws == [Draw("all", 0, 12, first), Draw("all", 1, 12, second)]


def test_a_token_is_never_used_again_even_after_loading():
    chance, tokens = SeededChance(SEED), set()
    for _ in range(1000):
        tokens |= {chance.token("side0"), chance.token("side1")}
        chance = SeededChance(SEED, chance.counters)
    assert len(tokens) == 2000
