"""Rolls and odds on the command line, whose arguments are the inputs that each roll declares."""

import json
import secrets
from collections.abc import Iterator, Sequence

from campaign import registry
from campaign.dice.stream import SeededChance
from campaign.referee.inputs import Choice, Flag
from campaign.referee.rolls import Roll
from campaign.refusal import Refused
from campaign.text import listed, quoted


def rolled(roll: Roll, by_hand: str | None, seed: int | None, *, as_json: bool) -> str:
    """Make a roll, and return what to print."""
    chance = SeededChance(secrets.token_bytes(32) if seed is None else str(seed).encode())
    result = roll.rolled(chance.stream("roll"), by_hand)
    if as_json:
        return json.dumps({**result.facts, "by_hand": result.by_hand})
    return "\n".join([result.title + ", rolled by hand" * result.by_hand, *result.lines])


def weighed(roll: Roll, *, as_json: bool) -> str:
    """Return the odds of a roll."""
    odds = roll.odds()
    if as_json:
        return json.dumps({odds.noun: dict(enumerate(odds.chances)), "average": odds.average})
    return "\n".join(odds.lines())


def read_roll(kind: type[Roll], words: Sequence[str]) -> Roll:
    """Return the roll in some `--input value` pairs. Bare words fill the inputs in order."""
    inputs, given, bare, left = kind.inputs(), {}, [], list(words)
    while left:
        word = left.pop(0)
        if not word.startswith("--"):
            bare.append(word)
            continue
        flag, equals, value = word.partition("=")
        key = flag[2:].replace("-", "_")
        if not equals and isinstance(inputs.get(key), Flag):
            value = left.pop(0) if left[:1] in (["yes"], ["no"]) else "yes"
        elif not equals and key in inputs and not left:
            raise Refused(f"{flag} needs a value.", f"{inputs[key].about}.")
        elif not equals and left:
            value = left.pop(0)
        given[key] = value
    bare = [" ".join(bare)] if bare and len(inputs) == 1 else bare
    open_ = [key for key in inputs if key not in given]
    if len(bare) > len(open_):
        raise Refused(f"{quoted(bare[-1])} is one thing too many.", "Leave it out.")
    return kind.read(given | dict(zip(open_, bare, strict=False)))


def usage(command: str, name: str | None, system: str | None) -> Iterator[str]:
    """Yield the help for one roll, or a list of them all."""
    yield f"Usage: sitrep {command} {name or 'ROLL'} [VALUE ...] [--INPUT VALUE ...] [OPTIONS]\n"
    if name is None:
        yield from (f"  {n:12}{r.purpose()}" for n, r in registry.rolls(system).items())
    else:
        roll = registry.find_roll(name, system)
        yield f"{roll.purpose()} Bare values fill the inputs in order.\n"
        for key, kind in roll.inputs().items():
            choices = f": {listed(kind.options, 'or')}" if isinstance(kind, Choice) else ""
            yield f"  --{key.replace('_', '-'):18}{kind.about}{choices}"
    yield "\nOptions:\n  --system NAME       Whose rules\n  --json              Print JSON"
    if command == "roll":
        yield "  --dice 10,9,4       Dice rolled by hand, in order"
        yield "  --seed N            The same seed rolls the same dice"
