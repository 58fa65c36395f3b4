"""The text in a file, however an editor or a spreadsheet saved it."""

import codecs
import re

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_FENCE = re.compile(r"\A(\s*+)```\w*+(.*)```\s*+\Z", re.DOTALL)


def decoded(file: bytes) -> str | None:
    """Return the text of a file with plain line ends, or None if it is not readable as text."""
    unmarked = "utf-16-be" if file[:1] == b"\0" else "utf-16-le" if file[1:2] == b"\0" else "utf-8"
    encoding = next((name for mark, name in _MARKS.items() if file.startswith(mark)), unmarked)
    try:
        text = file.decode(encoding)
    except UnicodeDecodeError:
        # Western text has few accents in a row. Any other code page could only be guessed at.
        western = not re.search(rb"[\xc0-\xff]{4}|[\x80-\x9f\xa1-\xff]{6}", file)
        text = file.decode("cp1252" if western else "ascii", errors="replace")
        if "\ufffd" in text:
            return None
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        return None
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return _FENCE.sub(r"\1\2", text)
