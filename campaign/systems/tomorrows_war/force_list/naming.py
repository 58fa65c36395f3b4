"""Names that are short, readable and distinct."""

import re
from collections import Counter
from collections.abc import Sequence

from campaign import names

LONGEST_NAME = 32

_INITIALS = re.compile(r"[A-Z]{1,3}|[A-Z0-9][^a-zAEIOUY]*")


def singular(label: str) -> str:
    """Return "Rifleman" for "Riflemen", and "Scout" for "Scouts"."""
    label = re.sub(r"(?<=m)e(?=n$)", "a", re.sub(r"(?<=M)E(?=N$)", "A", label))
    label = re.sub(r"(?<=[a-z]{3})ies$", "y", label, flags=re.I)
    return re.sub(r"(?<=[^\Wsu])s$", "", label, flags=re.I)


def capitalised(label: str) -> str:
    """Mend a label that is all in one case. A short word in capitals may be initials."""
    if not (label.islower() or label.isupper()):
        return label
    return " ".join(w if _INITIALS.fullmatch(w) else w.capitalize() for w in label.split())


def shortened(name: str, room: int = LONGEST_NAME) -> str:
    """Drop words from the front, since the last are those that tell names apart."""
    words = name.split()
    while len(" ".join(words)) > room and any(c.isalpha() for c in "".join(words[1:])):
        del words[0]
    short = " ".join(words)[:room].strip()
    return short if names.fold(short) else "Unnamed"


def distinct(wanted: Sequence[str]) -> list[str]:
    """Return the names, with numbers on those that would be alike."""
    short = [shortened(name) for name in wanted]
    uses = Counter(map(names.fold, short))
    taken = {key for key, count in uses.items() if count == 1}
    last = Counter[str]()
    given = []
    for name in short:
        key, stem = names.fold(name), shortened(name, LONGEST_NAME - 6)
        while uses[key] > 1:
            last[key] += 1
            numbered = any(char.isdigit() for char in stem[-2:])
            name = f"{stem} ({last[key]})" if numbered else f"{stem} {last[key]}"
            if names.fold(name) not in taken:
                break
        taken.add(names.fold(name))
        given.append(name)
    return given
