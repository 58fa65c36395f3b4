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

_Count = Annotated[int, Field(ge=0, le=10**9)]
_Hex = Annotated[str, Field(pattern=r"^(?:[0-9a-fA-F]{2})*$")]


class Era(Frozen):
    """A seed that a game had, until it was restored from a backup or moved to another host."""

    seed_hash: _Hex
    #: None if it stayed with the other host.
    seed: _Hex | None
    #: How many dice each stream had given by then.
    until: dict[str, int]


class DiceRecord(Frozen):
    """Every die of a game, with what it takes to work each out again."""

    format: Literal[1] = 1
    title: str
    seed_hash: _Hex
    seed: _Hex
    #: Each is its stream, its number in that stream, its sides and its face.
    dice: list[tuple[str, _Count, Annotated[int, Field(ge=1, le=1_000_000)], _Count]]
    earlier: Annotated[list[Era], Field(max_length=1000)] = []

    @property
    def unchecked(self) -> int:
        """How many of the dice came from a seed that is not here."""
        return sum(self._seed_of(stream, number) is None for stream, number, _, _ in self.dice)

    def faults(self) -> Iterator[str]:
        """Yield whatever shows that the dice were not those that the hash promised."""
        for era in (*self.earlier, Era(seed=self.seed, seed_hash=self.seed_hash, until={})):
            if era.seed is not None and seed_hash(bytes.fromhex(era.seed)) != era.seed_hash.lower():
                yield "The seed does not match the hash that was posted at the start."
        rolled: Counter[str] = Counter()
        for stream, number, sides, face in sorted(self.dice):
            if number != rolled[stream]:
                yield f"Die {rolled[stream]} of stream {stream} is missing or repeated."
            rolled[stream] = number + 1
            seed = self._seed_of(stream, number)
            due = face if seed is None else die(bytes.fromhex(seed), stream, number, sides)
            if face != due:
                yield f"Die {number} of stream {stream} shows {face}, where the seed gives {due}."

    def _seed_of(self, stream: str, number: int) -> str | None:
        return next((e.seed for e in self.earlier if number < e.until.get(stream, 0)), self.seed)


def read_record(file: bytes) -> DiceRecord:
    """Return the record in a file, even one that an editor has saved again."""
    try:
        if len(file) > LARGEST_RECORD:
            raise Refused("That file is too large for a record of dice.", "Check that it is one.")
        data = json.loads(file)
        is_an_export = isinstance(data, dict) and data.get("sitrep") == "battle"
        return DiceRecord.model_validate(data.get("dice") if is_an_export else data)
    except (ValueError, RecursionError) as error:
        raise Refused(
            "That is not a record of dice.", "Use the file that /battle verify gives."
        ) from error
