"""TOML as editors, word processors and chat programs leave it."""

import re
import tomllib
from typing import Any

from campaign.referee.reading.decoding import decoded
from campaign.refusal import Refused
from campaign.text import quoted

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
    "Expected newline": (
        "Something follows its value.",
        'Give a number with no unit such as ", and start a comment with #.',
    ),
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


def read_toml(file: bytes) -> dict[str, Any]:
    """Return the data in a file, or refuse with the line that is wrong."""
    text = decoded(file)
    if text is None or "\ufffd" in text:
        raise Refused(
            "The scenario file is not plain text in an encoding that Sitrep can read.",
            "Save it from a text editor as UTF-8.",
        )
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
