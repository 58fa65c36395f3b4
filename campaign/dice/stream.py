"""Where dice come from. Every die follows from one secret seed, so all of them can be checked."""

import hashlib
import hmac
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol


class Dice(Protocol):
    """Something to roll."""

    def roll(self, sides: int) -> int: ...


class Chance(Protocol):
    """A game's dice, in separate streams so that a secret roll never shifts a public one."""

    def stream(self, name: str) -> Dice: ...

    def token(self, name: str) -> str:
        """Return an opaque id that this game has never used."""
        ...


@dataclass(frozen=True)
class Draw:
    """One die, as it is recorded."""

    stream: str
    number: int
    sides: int
    value: int


def seed_hash(seed: bytes) -> str:
    """Return the hash that is published before play, which binds the host to the seed."""
    return hashlib.sha256(seed).hexdigest()


def die(seed: bytes, stream: str, number: int, sides: int) -> int:
    """Return die `number` of a stream, counted from 0.

    The die is HMAC-SHA256 of "stream:number:attempt", read as a big-endian integer, modulo the
    sides, plus one. The few digests that would favour low faces are skipped by another attempt.
    """
    fair = 2**256 - 2**256 % sides
    attempt = 0
    while (value := int.from_bytes(_digest(seed, f"{stream}:{number}:{attempt}"))) >= fair:
        attempt += 1
    return value % sides + 1


class SeededChance:
    """The dice of one game. Its owner saves `counters` and `draws` along with the game."""

    def __init__(self, seed: bytes, counters: Mapping[str, int] | None = None) -> None:
        self._seed = seed
        self.counters = dict(counters or {})
        self.draws: list[Draw] = []

    def stream(self, name: str) -> Dice:
        return _Stream(self, name)

    def token(self, name: str) -> str:
        key = f"id/{name}"
        return _digest(self._seed, f"{key}:{self._advance(key)}")[:6].hex()

    def draw(self, stream: str, sides: int) -> int:
        number = self._advance(stream)
        value = die(self._seed, stream, number, sides)
        self.draws.append(Draw(stream, number, sides, value))
        return value

    def _advance(self, key: str) -> int:
        number = self.counters.get(key, 0)
        self.counters[key] = number + 1
        return number


@dataclass(frozen=True)
class _Stream:
    chance: SeededChance
    name: str

    def roll(self, sides: int) -> int:
        return self.chance.draw(self.name, sides)


def _digest(seed: bytes, message: str) -> bytes:
    return hmac.digest(seed, message.encode(), "sha256")
