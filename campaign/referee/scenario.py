"""Reading a scenario from the bytes of a TOML file, or saying plainly why it cannot be read."""

import codecs
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from campaign import names
from campaign.model import Frozen
from campaign.referee.layout import Name, Prose
from campaign.refusal import Refused
from campaign.text import counted, listed, quoted

LARGEST_FILE = 1_000_000
_MOST_PROBLEMS = 5

#: Part of a model's JSON schema, which says what keys and words may stand where.
Schema = Mapping[str, Any]

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_FENCE = re.compile(r"\A(\s*+)```\w*(.*)```\s*+\Z", re.DOTALL)
_ENDS_A_VALUE = r"(?=[^\S\n]*+(?:[,\]}#\n]|\Z))"
#: Comments and strings, which are kept as they are, and what editors make of quotes and spaces.
_TOKEN = re.compile(
    "|".join(
        (
            r"#.*",
            r'"""(?:[^"\\]|\\[\s\S]?|"(?!""))*+(?:"{3,5}|\Z)',
            r"'{3}[\s\S]*?(?:'{3,5}|\Z)",
            r'["“”]{3}(?P<long>[\s\S]*?)(?:["“”]{3}|\Z)',
            rf'"(?:[^"\\\n]|\\.)*+"{_ENDS_A_VALUE}',
            rf'["“”„](?P<short>[^"“”„\n]*+)["“”]{_ENDS_A_VALUE}',
            r'"(?:[^"\\\n]|\\.)*+"?',
            r"'[^'\n]*+'?",
            r"(?P<space>[^\S\n\t ]|[\u200b\ufeff\x1a])",
            r"(?P<endless>(?<![\w-])[\w-]{100}|(?:\.[^\n.,=\[\]{}#]{1,100}+){8})",
        )
    )
)
_STRAIGHT = str.maketrans("“”", '""')
_POSITION = re.compile(r"at line (\d+)")
#: By a word in what the TOML reader says.
_SYNTAX = {
    "overwrite|twice|Duplicate|redefine|immutable": (
        "A key or a heading is given twice.",
        "Remove one. A heading that repeats, such as [[sides]], takes double brackets.",
    ),
    "Invalid value": (
        "A value cannot be read.",
        "Put text in quotes, write true and false in lower case, and close every list with ].",
    ),
    "Unclosed array": ("A list is broken.", "Put commas between its entries, and ] at its end."),
    "inline table|initial character": (
        "An entry in { } or a heading is broken.",
        "Keep it on one line, with commas only between its keys, and close its brackets.",
    ),
    "Unescaped|hex value|Escaped": ("Some text has a backslash in it.", "Remove or double it."),
    "string|character|Expected \"'": (
        "Some text has no closing quote.",
        'Close it on the same line, or put """ at both ends.',
    ),
    "": ("It is not TOML.", 'Write each line as key = "value", a [heading] or a # comment.'),
}
#: By the start of pydantic's name for the error.
_TYPES = {
    ("int",): ("a whole number", "Write one such as 3."),
    ("float", "finite"): ("a number", "Write one such as 1.5."),
    ("bool",): ("true or false", "Write one of them, without quotes."),
    ("string",): ("text", "Put it in quotes."),
    ("list", "tuple"): ("a list", "Put it in [ ], or give its heading double brackets."),
    ("",): ("a group of keys", "Write it as { key = value }, or under a heading."),
}


class Scenario(Frozen):
    """What every system's scenarios have."""

    system: str
    title: Name
    #: One line for a list of scenarios.
    summary: Prose = ""
    briefing: Prose = ""

    def problems(self) -> Iterator[Refused]:
        """Yield the mistakes that show only once everything is set out on the table."""
        yield from ()


def parse(file: bytes, models: Mapping[str, type[Scenario]]) -> Scenario:
    """Return the scenario in a file, using the model of the system that it names."""
    if len(file) > LARGEST_FILE:
        raise Refused("The scenario file is over 1 MB.", "Check that it is the right file.")
    data = _toml(_decoded(file))
    system = _system(data, list(models))
    schema = _schema(models[system])
    data = _respelt(data, schema, schema) | {"system": system}
    try:
        scenario = models[system].model_validate(data)
    except ValidationError as error:
        raise _refusal(_explained(error.errors(), data, schema)) from error
    if problems := list(islice(scenario.problems(), _MOST_PROBLEMS + 1)):
        raise _refusal(iter(problems))
    return scenario


def unknown(typed: str, what: str, choices: Sequence[str], most: int = 30) -> tuple[str, str]:
    """Return the cause and the fix for a word that is none of some choices."""
    near = names.matches(typed[:100], choices, lambda choice: [choice])
    shown = near or choices
    either = listed([*shown[:most], "another"] if len(shown) > most else shown, "or")
    return (
        f"{quoted(typed)} is not {what}.",
        f"Did you mean {either}?" if near else f"Use {either}.",
    )


def _decoded(file: bytes) -> str:
    """Return the text of a file, however an editor saved it."""
    unmarked = "utf-16-be" if file[:1] == b"\0" else "utf-16-le" if file[1:2] == b"\0" else "utf-8"
    encoding = next((name for mark, name in _MARKS.items() if file.startswith(mark)), unmarked)
    try:
        text = file.decode(encoding)
    except UnicodeDecodeError:
        # Western text has few accents in a row. Any other code page could only be guessed at.
        western = not re.search(rb"[\xc0-\xff]{4}|[\x80-\x9f\xa1-\xff]{6}", file)
        text = file.decode("cp1252" if western else "ascii", errors="replace")
    if "\0" in text or "\ufffd" in text or text.startswith(("{\\rtf", "%PDF")):
        raise Refused(
            "The scenario file is not plain text in an encoding that Sitrep can read.",
            "Save it from a text editor as UTF-8.",
        )
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return _FENCE.sub(r"\1\2", text)


def _toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(_TOKEN.sub(_straightened, text))
    except RecursionError as error:
        raise Refused("The scenario has too many brackets open.", "Close each list.") from error
    except tomllib.TOMLDecodeError as error:
        cause, fix = next(v for words, v in _SYNTAX.items() if re.search(words, str(error)))
        place = "at its end"
        if found := _POSITION.search(str(error)):
            line = text.split("\n")[int(found[1]) - 1]
            place = f"at line {found[1]}, {quoted(line, 60)}"
        raise Refused(f"The scenario cannot be read {place}. {cause}", fix) from error


def _straightened(token: re.Match[str]) -> str:
    if token["endless"]:
        # The TOML reader takes minutes over a long enough dotted key, and fails on a long number.
        line = token.string.count("\n", 0, token.start()) + 1
        raise Refused(
            f"The scenario cannot be read at line {line}. A key or a number is far too long.",
            "Shorten it, or put it in quotes if it is text.",
        )
    if token["long"] is not None:
        return f'"""{token["long"]}{token[0][-3:].translate(_STRAIGHT)}'
    if token["short"] is not None:
        return f'"{token["short"]}"'
    return " " if token["space"] else token[0]


def _system(data: Mapping[str, Any], systems: Sequence[str]) -> str:
    given = next((value for key, value in data.items() if key.lower() == "system"), "")
    system = _spelt(given, systems) if isinstance(given, str) else None
    if system is not None and system in systems:
        return system
    named = f"names the unknown system {quoted(str(given))}" if given else "names no system"
    choices = listed((f'system = "{name}"' for name in systems), "or")
    raise Refused(f"The scenario {named if data else 'is empty'}.", f"Start it with {choices}.")


@cache
def _schema(model: type[Scenario]) -> Schema:
    return model.model_json_schema()


def _resolved(schema: Schema, root: Schema, tag: object = None) -> Schema:
    """See through an optional value, a reference, or a choice of models that a tag settles."""
    schema = schema.get("anyOf", [schema])[0]
    tagged = schema.get("discriminator", {}).get("mapping", {})
    reference = tagged.get(str(tag)) if tagged else schema.get("$ref")
    return dict(root["$defs"][reference.rpartition("/")[2]]) if reference else schema


def _inner(schema: Schema, key: int | str) -> Schema:
    if isinstance(key, str):
        return dict(schema.get("properties", {}).get(key, {}))
    return dict(next(iter(schema.get("prefixItems", [])[key:]), schema.get("items", {})))


def _spelt(given: str, words: Sequence[object]) -> str:
    """Return the word that differs from a given one only in case, spacing or punctuation."""
    if given in words or len(given) > 100:
        return given
    return _spellings(tuple(words)).get(names.fold(given), given)


@cache
def _spellings(words: tuple[object, ...]) -> Mapping[str, str]:
    return {names.fold(word): word for word in words if isinstance(word, str)}


def _respelt(data: Any, schema: Schema, root: Schema) -> Any:
    """Return data with its keys and keywords as the model spells them."""
    schema = _resolved(schema, root)
    if isinstance(data, str):
        return _spelt(data, schema.get("enum", [schema.get("const")]))
    if isinstance(data, bool) and schema.get("type") in ("integer", "number"):
        return str(data).lower()  # Or it would pass for 0 or 1.
    if isinstance(data, list) and schema.get("type") == "array":
        return [_respelt(entry, _inner(schema, i), root) for i, entry in enumerate(data)]
    if not isinstance(data, dict) or not schema:
        return data
    if choice := schema.get("discriminator"):
        name = choice["propertyName"]
        data = _rekeyed(data, [name])
        schema = _resolved(schema, root, _spelt(str(data.get(name)), list(choice["mapping"])))
    data = _rekeyed(data, list(schema.get("properties", ())))
    return {key: _respelt(value, _inner(schema, key), root) for key, value in data.items()}


def _rekeyed(data: Mapping[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    """Respell the keys of a group. One that is there in two spellings is left to be refused."""
    respelt: dict[str, Any] = {}
    for given, value in data.items():
        key = _spelt(given, keys)
        respelt[given if key in data or key in respelt else key] = value
    return respelt


def _refusal(problems: Iterator[Refused]) -> Refused:
    """Return the first problem, with the next few on lines of their own."""
    first, *others = islice(problems, _MOST_PROBLEMS)
    lines = [first.fix, *map(str, others), *(["There is more."] if next(problems, None) else [])]
    return Refused(f"The scenario cannot be played. {first.cause}", "\n".join(lines))


def _explained(errors: Sequence[ErrorDetails], data: Any, root: Schema) -> Iterator[Refused]:
    """Yield pydantic's errors in plain words, less those that only follow from another."""
    # A key that is misspelt or misplaced is missing as well, so unknown keys come first.
    told: set[tuple[int | str, ...]] = set()
    for error in sorted(errors, key=lambda error: error["type"] != "extra_forbidden"):
        path = error["loc"]
        if path in told:
            continue
        of_a_key = error["type"] in ("extra_forbidden", "missing")
        place, schema = _followed(path[:-1] if of_a_key else path, data, root)
        if error["type"] == "extra_forbidden":
            key, keys = str(path[-1]), list(schema["properties"])
            meant = names.matches(key[:100], keys, lambda name: [name])
            told |= {(*path[:-1], name) for name in meant} | {(key,)}
            cause, fix = unknown(key, "a key here", keys)
            if key in root["properties"] and not meant:
                fix = "Move it to the top of the file, above the first [heading]."
            elif _spelt(key, keys) != key:
                cause, fix = f"{quoted(key)} is given twice.", "Remove one."
        else:
            cause, fix = _worded(error, schema, root)
        told |= {path[:length] for length in range(len(path))}
        yield Refused(f"In {place}: {cause}" if place else cause, fix)


def _followed(path: Sequence[int | str], data: Any, root: Schema) -> tuple[str, Schema]:
    """Return where a path leads, calling entries by their names, and what belongs there."""
    parts, schema = [], root
    for key in path:
        if "discriminator" in schema:
            schema = _resolved(schema, root, key)
            continue
        schema = _resolved(_inner(schema, key), root)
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
        words = _resolved(_inner(schema, key), root).get("enum")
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
    wanted, fix = next(words for starts, words in _TYPES.items() if kind.startswith(starts))
    shown = "This" if isinstance(given, dict | list) else quoted(str(given))
    return f"{shown} is not {wanted}.", fix
