"""Rolls and odds on the command line, whose arguments are the inputs that each roll declares."""

import json
import re
import secrets
import textwrap
from collections.abc import Iterator, Mapping, Sequence

from campaign import registry
from campaign.dice.stream import SeededChance
from campaign.referee.inputs import Flag, explained
from campaign.referee.plain_dice import PlainDice
from campaign.referee.rolls import Roll
from campaign.refusal import Refused
from campaign.text import plain, quoted

#: A roll's name has no digit in it, and dice always have one or a per cent sign.
_DICE = re.compile(r"[0-9%]")


def rolled(roll: Roll, by_hand: str | None, seed: int | None, *, as_json: bool) -> str:
    """Make a roll, and return what to print."""
    chance = SeededChance(secrets.token_bytes(32) if seed is None else str(seed).encode())
    result = roll.rolled(chance.stream("roll"), by_hand)
    if as_json:
        text = [plain(line) for line in result.lines]
        about = {"roll": roll.name, "by_hand": result.by_hand, "text": text}
        return json.dumps(result.facts | about)
    return "\n".join([result.title + ", rolled by hand" * result.by_hand, *result.lines])


def weighed(roll: Roll, *, as_json: bool) -> str:
    """Return the odds of a roll."""
    odds = roll.odds()
    if as_json:
        key, chances = odds.noun.replace(" ", "_"), dict(enumerate(odds.chances))
        return json.dumps({"counts": key, key: chances, "average": odds.average})
    return "\n".join(odds.lines())


def to_roll(words: Sequence[str], system: str | None) -> Roll:
    """Return the roll that the first word names. Dice with no name before them are plain dice."""
    if words and _DICE.search(words[0]):
        return _read(PlainDice, words)
    return _read(registry.find_roll("".join(words[:1]), system), words[1:])


def to_weigh(words: Sequence[str], system: str | None) -> Roll:
    """Return the roll whose odds are wanted. With no name before its inputs, it is a shot."""
    if words and not (_DICE.search(words[0]) or words[0].startswith("--")):
        return _read(registry.find_odds(words[0], system), words[1:])
    return _read(registry.find_odds("", system), words)


def _read(kind: type[Roll], words: Sequence[str]) -> Roll:
    """Return the roll in some `--input value` pairs. Bare words fill the inputs in order."""
    inputs, given, bare, left = kind.inputs(), {}, [], list(words)
    while left:
        word = left.pop(0)
        if not word.startswith("--"):
            bare.append(word)
            continue
        flag, equals, value = word.partition("=")
        key = kind.input_named(flag[2:]) or flag[2:]
        if not equals and isinstance(inputs.get(key), Flag):
            value = left.pop(0) if left[:1] in (["yes"], ["no"]) else "yes"
        elif not equals and key in inputs and not left:
            raise Refused(f"{flag} needs a value.", f"{explained(inputs[key])}.")
        elif not equals and left:
            value = left.pop(0)
        given[key] = value
    bare = [" ".join(bare)] if bare and len(inputs) == 1 else bare
    open_ = [key for key in inputs if key not in given]
    if len(bare) > len(open_):
        raise Refused(f"{quoted(bare[-1])} is one thing too many.", "Leave it out.")
    return kind.read(given | dict(zip(open_, bare, strict=False)))


def usage(
    command: str, name: str | None, system: str | None, options: Mapping[str, str]
) -> Iterator[str]:
    """Yield the help for one roll, or a list of them all, and then for the command's options."""
    yield f"Usage: sitrep {command} {name or 'ROLL'} [VALUE ...] [--INPUT VALUE ...] [OPTIONS]\n"
    if name is None:
        yield f"Rolls. For the inputs of one, use sitrep {command} ROLL --help."
        rolls = [r for r in registry.rolls(system).values() if command == "roll" or r.has_odds()]
        yield from _columns({roll.name: roll.purpose() for roll in rolls})
    else:
        roll = (registry.find_roll if command == "roll" else registry.find_odds)(name, system)
        yield f"{roll.purpose()}\n\nInputs. Bare values fill them in order."
        inputs = {
            f"--{key.replace('_', '-')}": explained(kind) + ". Required" * (key in roll.required())
            for key, kind in roll.inputs().items()
        }
        yield from _columns(inputs)
    yield "\nOptions:"
    yield from _columns(options)


def _columns(entries: Mapping[str, str]) -> Iterator[str]:
    for name, about in entries.items():
        yield textwrap.fill(about, 80, initial_indent=f"  {name:19} ", subsequent_indent=" " * 22)
