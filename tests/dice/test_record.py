"""Checking a record of dice."""

import pytest

from campaign import Refused, SeededChance
from campaign.dice.record import DiceRecord, read_record
from campaign.dice.stream import seed_hash

SEED = b"the seed"


@pytest.fixture
def record():
    chance = SeededChance(SEED)
    for stream in ("all", "side0", "all", "all"):
        chance.stream(stream).roll(8)
    dice = [(d.stream, d.number, d.sides, d.value) for d in chance.draws]
    return DiceRecord(title="T", seed_hash=seed_hash(SEED), seed=SEED.hex(), dice=dice)


def faults(record, **changes):
    return " ".join(record.model_copy(update=changes).faults())


def test_an_honest_record_has_no_faults(record):
    assert faults(record) == ""


def test_a_changed_die_a_dropped_die_and_another_seed_are_each_found(record):
    (stream, number, sides, face), *rest = record.dice

    assert "Die 0 of stream all shows" in faults(
        record, dice=[(stream, number, sides, face % 8 + 1), *rest]
    )
    assert "Die 0 of stream all is missing" in faults(record, dice=rest)
    assert "does not match the hash" in faults(record, seed=b"another".hex())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_reads_the_same_however_it_was_saved(record, encoding):
    assert (
        read_record(record.model_dump_json(indent=2).replace("\n", "\r\n").encode(encoding))
        == record
    )


@pytest.mark.parametrize("junk", [b"", b"[]", b"\xff\xfe\xfd", b'{"seed": "xyz"}', b"[" * 100_000])
def test_anything_else_is_refused(junk):
    with pytest.raises(Refused, match="not a record of dice"):
        read_record(junk)
