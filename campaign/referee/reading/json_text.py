"""JSON that a program wrote, and that a person may have opened, changed and saved again."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from campaign.referee.reading.decoding import decoded
from campaign.refusal import Refused
from campaign.text import quoted, tidy

MOST_VALUES = 500_000
LONGEST_TEXT = 4000
#: Past this many errors, even listing them is slow.
_MOST_ERRORS = 10_000
_DEEPEST = 30

_OPENING = re.compile(
    rb"""[\s\xef\xbb\xbf\xfe\xff]*+(?:(?:```|//|\#).*\n\s*+)*+(?:\{\s*(?:["'}/]|\w+\s*:|\Z)|\[\s*[\[\]{"])"""
)
_AGAIN = "Correct it, or use the file as it was exported."
#: By the start of pydantic's name for the error.
_TYPES = {
    ("int", "finite"): "a whole number",
    ("bool",): "true or false",
    ("string_pattern",): "an id of small letters, digits and hyphens",
    ("string",): "text",
    ("list", "tuple"): "a list",
    ("",): "a group of keys",
}


def looks_like_json(file: bytes) -> bool:
    """Return whether a file begins as JSON does, in any encoding."""
    return bool(_OPENING.match(file[:1000].replace(b"\0", b"")))


def read_json(file: bytes) -> Any:
    """Return the data in a file, with no control characters left in its keys or its text."""
    text = decoded(file)
    if text is None:
        raise Refused(
            "The file is not plain text in an encoding that Sitrep can read.",
            "Save it from a text editor as UTF-8.",
        )
    if not text.strip():
        raise Refused("The file is empty.", "Check that it is the right one.")
    if text.count(",") + text.count("[") + text.count("{") > MOST_VALUES:
        raise Refused(
            f"The file has over {MOST_VALUES:,} values.", "Check that it is the right one."
        )
    try:
        return _cleaned(json.loads(text.rstrip("\x1a"), object_pairs_hook=_group, strict=False), 0)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()):
            raise Refused("The file stops short of its end.", "Use a complete copy.") from error
        near = text[max(error.pos - error.colno + 1, error.pos - 30) : error.pos + 30]
        raise Refused(
            f"The file is not sound JSON at line {error.lineno}, "
            f"{quoted(near.partition(chr(10))[0], 60)}.",
            "Check the commas, quotes and brackets there, or use the file as it was exported.",
        ) from error
    except RecursionError as error:
        raise Refused("The file has too many brackets open.", _AGAIN) from error
    except ValueError as error:
        raise Refused("The file has a number that is far too long.", _AGAIN) from error


def misfits(error: ValidationError, data: Any) -> Iterator[Refused]:
    """Yield where some data does not fit its model, and why, once for each place."""
    if error.error_count() > _MOST_ERRORS:
        yield Refused("It is damaged in thousands of places.", "Use the file as it was exported.")
        return
    told = set()
    errors = error.errors(include_url=False)
    # A key that is misspelt is missing as well, so unknown keys come first.
    for found in sorted(errors, key=lambda found: found["type"] != "extra_forbidden"):
        path = found["loc"]
        key = path[-1] if found["type"] in ("extra_forbidden", "missing") else None
        place = _place(path if key is None else path[:-1], data)
        if (place, key) not in told:
            told.add((place, key))
            cause, fix = _worded(found)
            yield Refused(f"In {place}: {cause}" if place else cause, fix)


def _group(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    group = {_line(key): value for key, value in pairs}
    if len(group) < len(pairs):
        [(key, _)] = Counter(_line(key) for key, _ in pairs).most_common(1)
        raise Refused(f"The key {quoted(key)} is given twice in one group.", "Remove one.")
    return group


def _cleaned(data: Any, depth: int) -> Any:
    if depth > _DEEPEST:
        raise RecursionError
    if isinstance(data, dict):
        return {key: _cleaned(value, depth + 1) for key, value in data.items()}
    if isinstance(data, list):
        return [_cleaned(value, depth + 1) for value in data]
    return _line(data) if isinstance(data, str) else data


def _line(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Refused(f"The text {quoted(text[:100])} is far too long.", _AGAIN)
    return text if text.isprintable() else tidy(text)


def _place(path: Sequence[int | str], data: Any) -> str:
    """Return where a path leads, calling entries by their names and skipping pydantic's labels."""
    parts = []
    for key in path:
        if isinstance(data, list) and isinstance(key, int) and key < len(data):
            data = data[key]
            name = data.get("name") if isinstance(data, dict) else None
            parts.append(quoted(name) if isinstance(name, str) and name else f"entry {key + 1}")
        elif isinstance(data, dict) and isinstance(key, str) and key in data:
            data = data[key]
            parts.append(key if key.isidentifier() and len(key) < 40 else quoted(key))
    return " › ".join(parts)


def _worded(error: ErrorDetails) -> tuple[str, str]:
    """Return the cause of an error and its fix."""
    kind, given, limits = error["type"], error["input"], error.get("ctx", {})
    if isinstance(flaw := limits.get("error"), Refused):
        return flaw.cause, flaw.fix
    if kind == "extra_forbidden":
        return f"{quoted(str(error['loc'][-1]))} is not a key here.", "Correct or remove it."
    if kind == "missing" and isinstance(key := error["loc"][-1], str):
        return f"The key {quoted(key)} is missing.", "Put it back."
    if kind in ("missing", "too_short"):
        return "The list has too few entries.", _AGAIN
    if kind == "too_long":
        return "The list has too many entries.", f"Give it at most {limits['max_length']}."
    if kind.startswith("union_tag"):
        return f"Its {limits['discriminator'].strip(chr(39))} is missing or unknown.", _AGAIN
    shown = quoted(given if isinstance(given, str) else json.dumps(given)[:100])
    if kind == "literal_error" and isinstance(given, str) and given != given.strip():
        return f"{shown} has a space before or after it.", "Remove that."
    if kind == "literal_error" and isinstance(given, str) and "'" not in limits["expected"]:
        return f"{shown} is text, not a number.", f"Use {limits['expected']}, without quotes."
    if kind == "literal_error":
        return f"{shown} is not a choice here.", f"Use {limits['expected'].replace(chr(39), '')}."
    if kind == "greater_than_equal":
        return f"{shown} is out of range.", f"Use {limits['ge']} or more."
    if kind == "less_than_equal":
        return f"{shown} is out of range.", f"Use {limits['le']} or less."
    if kind == "string_too_long":
        return f"{shown} is too long.", f"Use at most {limits['max_length']} characters."
    wanted = next(words for starts, words in _TYPES.items() if kind.startswith(starts))
    return f"{shown} is not {wanted}.", _AGAIN
