"""What is wrong with a file, in plain words: the place, the cause and the fix."""

import json
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from pydantic_core import ErrorDetails

from campaign import names
from campaign.referee.reading.spelling import Schema, inner, resolved, spelt
from campaign.refusal import Refused
from campaign.text import counted, listed, quoted

MOST_PROBLEMS = 5
#: By the start of pydantic's name for the error.
_TYPES = {
    ("int",): ("a whole number", "Write one such as 3."),
    ("float", "finite"): ("a number", "Write one such as 1.5."),
    ("bool",): ("true or false", "Write one of them, without quotes."),
    ("string",): ("text", "Put it in quotes."),
    ("",): ("a group of keys", "Write it as { key = value }, or under a heading."),
}


def unknown(typed: str, what: str, choices: Sequence[str], most: int = 30) -> tuple[str, str]:
    """Return the cause and the fix for a word that is none of some choices."""
    near = names.matches(typed[:100], choices, lambda choice: [choice])
    shown = near or choices
    either = listed([*shown[:most], "another"] if len(shown) > most else shown, "or")
    return (
        f"{quoted(typed)} is not {what}.",
        f"Did you mean {either}?" if near else f"Use {either}.",
    )


def refusal(problems: Iterator[Refused], lead: str, most: int = MOST_PROBLEMS) -> Refused:
    """Return the first problem, with the next few on lines of their own."""
    first, *others = islice(problems, most)
    lines = [first.fix, *map(str, others), *(["There is more."] if next(problems, None) else [])]
    return Refused(f"{lead} {first.cause}", "\n".join(lines))


def explained(errors: Sequence[ErrorDetails], data: Any, root: Schema) -> Iterator[Refused]:
    """Yield pydantic's errors in plain words, less those that only follow from another."""
    # A key that is misspelt or misplaced is missing as well, so unknown keys come first.
    told: set[tuple[int | str, ...]] = set()
    for error in sorted(errors, key=lambda error: error["type"] != "extra_forbidden"):
        path = error["loc"]
        # A list that is too short has an error for each entry that it lacks. The first will do.
        lacking = error["type"] == "missing" and isinstance(path[-1], int)
        if path in told or (lacking and path[-1] != len(error["input"])):
            continue
        of_a_key = error["type"] in ("extra_forbidden", "missing")
        place, schema = _followed(path[:-1] if of_a_key else path, data, root)
        if error["type"] == "extra_forbidden":
            key, keys = str(path[-1]), list(schema["properties"])
            meant = names.matches(key[:100], keys, lambda name: [name])
            cause, fix = unknown(key, "a key here", keys)
            if spelt(key, keys) != key:
                cause, fix = f"{quoted(key)} is given twice.", "Remove one."
            elif not meant and (home := _home(key, root, at_the_top=len(path) == 1)):
                fix = home
            elif not meant and (meant := _lacking(path[:-1], errors)):
                fix = f"Did you mean {listed(meant, 'or')}?"
            told |= {(*path[:-1], name) for name in meant} | {(key,)}
        else:
            cause, fix = _worded(error, schema, root)
        told |= {path[:length] for length in range(len(path))}
        yield Refused(f"In {place}: {cause}" if place else cause, fix)


def _home(key: str, root: Schema, *, at_the_top: bool) -> str | None:
    """Return where a key belongs, if it is at the top and should not be, or the reverse."""
    if key in root["properties"]:
        return "Move it to the top of the file, above the first [heading]."
    homes = []
    for name in root["properties"] if at_the_top else ():
        part = resolved(inner(root, name), root)
        group = resolved(inner(part, 0), root) if part.get("type") == "array" else part
        if own := resolved(inner(group, key), root):
            repeats = "properties" in resolved(inner(own, 0), root)
            heading = f"[{name}]" if group is part else f"[[{name}]]"
            homes.append(f"Write [[{name}.{key}]]." if repeats else f"Put it under {heading}.")
    return homes[0] if len(homes) == 1 else None


def _lacking(group: Sequence[int | str], errors: Sequence[ErrorDetails]) -> list[str]:
    """Return the key that a group lacks, if it lacks just one and has just one that is unknown."""
    own = [error for error in errors if error["loc"][:-1] == group]
    missing = [str(error["loc"][-1]) for error in own if error["type"] == "missing"]
    strays = sum(error["type"] == "extra_forbidden" for error in own)
    return missing if len(missing) == strays == 1 else []


def _followed(path: Sequence[int | str], data: Any, root: Schema) -> tuple[str, Schema]:
    """Return where a path leads, calling entries by their names, and what belongs there."""
    parts, schema = [], root
    for key in path:
        if "discriminator" in schema:
            schema = resolved(schema, root, key)
            continue
        schema = resolved(inner(schema, key), root)
        if isinstance(key, int):
            data = data[key] if isinstance(data, list) and key < len(data) else None
            name = data.get("name") if isinstance(data, dict) else None
            parts.append(quoted(name) if isinstance(name, str) and name else f"entry {key + 1}")
        else:
            data = data.get(key) if isinstance(data, dict) else None
            parts.append(key)
    return " › ".join(parts), schema


def _worded(error: ErrorDetails, schema: Schema, root: Schema) -> tuple[str, str]:
    """Return the cause of an error and its fix."""
    kind, given, limits = error["type"], error["input"], error.get("ctx", {})
    if isinstance(flaw := limits.get("error"), Refused):
        return flaw.cause, flaw.fix
    if kind == "missing" and isinstance(key := error["loc"][-1], str):
        words = resolved(inner(schema, key), root).get("enum")
        choices = f": {listed(map(str, words), 'or')}" if words else ""
        return f"The key {quoted(key)} is missing.", f"Add it{choices}."
    if kind in ("missing", "too_short", "too_long"):
        least, most = schema.get("minItems", 0), schema.get("maxItems")
        span = f"exactly {most}" if least == most else f"{least} to {most}"
        return f"The list has {counted(len(given), 'entry', 'entries')}.", f"Give it {span}."
    if kind.startswith("union_tag") and isinstance(given, dict):
        key, tags = schema["discriminator"]["propertyName"], schema["discriminator"]["mapping"]
        if key in given:
            return unknown(str(given[key]), f"a {key} here", list(tags))
        return f"The key {quoted(key)} is missing.", f"Add it: {listed(tags, 'or')}."
    if kind == "literal_error":
        words = schema.get("enum", [schema.get("const")])
        return unknown(str(given), "a choice here", [str(word) for word in words])
    if kind.startswith(("greater_than", "less_than")):
        span = f"{schema['minimum']:g} to {schema['maximum']:g}"
        return f"{quoted(str(given))} is out of range.", f"Use a number from {span}."
    if kind == "string_too_long":
        return f"{quoted(given)} is too long.", f"Use at most {limits['max_length']} characters."
    shown = "This" if isinstance(given, dict | list) else quoted(str(given))
    if kind.startswith(("list", "tuple")):
        if examples := schema.get("examples"):
            return f"{shown} is not a list.", f"Write one such as {json.dumps(examples[0])}."
        headed = ", or give its heading double brackets" * isinstance(given, dict)
        return f"{shown} is not a list.", f"Put it in [ ]{headed}."
    wanted, fix = next(words for starts, words in _TYPES.items() if kind.startswith(starts))
    return f"{shown} is not {wanted}.", fix
