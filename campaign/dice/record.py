"""The record of a finished game's dice, and checking it against the hash posted at its start."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from campaign.dice.stream import die, seed_hash
from campaign.model import Frozen
from campaign.refusal import Refused

LARGEST_RECORD = 20_000_000

_Hex = Annotated[str, Field(pattern=r"^(?:[0-9a-fA-F]{2})*$")]


class DiceRecord(Frozen):
    """Every die of a game, with what it takes to work each out again."""

    format: Literal[1] = 1
    title: str
    seed_hash: _Hex
    seed: _Hex
    #: Each is its stream, its number in that stream, its sides and its face.
    dice: list[tuple[str, int, Annotated[int, Field(ge=1, le=1_000_000)], int]]

    def faults(self) -> Iterator[str]:
        """Yield whatever shows that the dice were not those that the hash promised."""
        seed = bytes.fromhex(self.seed)
        if seed_hash(seed) != self.seed_hash.lower():
            yield "The seed does not match the hash that was posted at the start."
        rolled: Counter[str] = Counter()
        for stream, number, sides, face in sorted(self.dice):
            if number != rolled[stream]:
                yield f"Die {rolled[stream]} of stream {stream} is missing or repeated."
            rolled[stream] = number + 1
            if face != (due := die(seed, stream, number, sides)):
                yield f"Die {number} of stream {stream} shows {face}, where the seed gives {due}."


def read_record(file: bytes) -> DiceRecord:
    """Return the record in a file, even one that an editor has saved again."""
    try:
        if len(file) > LARGEST_RECORD:
            raise Refused("That file is too large for a record of dice.", "Check that it is one.")
        return DiceRecord.model_validate(json.loads(file))
    except (ValueError, RecursionError) as error:
        raise Refused(
            "That is not a record of dice.", "Use the file that /battle verify gives."
        ) from error
