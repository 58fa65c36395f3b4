"""A roll's inputs typed as a list of answers, such as "Alpha", "range: 12" and "moving".

An answer that names no input goes to the first that is still open.
"""

import re
from collections.abc import Iterator, Sequence

from campaign import names
from campaign.referee.inputs import Choice, Flag, Input, Number, Typed, explained
from campaign.referee.rolls import Roll, Saved, read_input
from campaign.referee.typed import Suggestion
from campaign.refusal import Refused
from campaign.text import listed, quoted

_NAMED = re.compile(r"([^:=]+)[:=](.*)")


def placed(roll: type[Roll], answers: Sequence[str]) -> dict[str, str]:
    """Return some answers by the inputs that they are for. A semicolon parts two answers."""
    given, bare = {}, []
    for answer in filter(None, (part.strip() for text in answers for part in text.split(";"))):
        key, value = _split(roll, answer)
        if key is None:
            bare.append(answer)
        elif not value:
            about = explained(roll.inputs()[key])
            raise Refused(f"{_title(key)} needs a value after it.", f"{about}.")
        elif key in given:
            raise Refused(f"{_title(key)} is given twice.", "Leave one out.")
        else:
            given[key] = value
    open_ = [key for key in roll.inputs() if key not in given]
    if len(bare) > len(open_):
        takes = listed(map(_title, roll.inputs()))
        raise Refused(f"{quoted(bare[-1])} is one thing too many.", f"This roll takes {takes}.")
    return given | dict(zip(open_, bare, strict=False))


def suggest(roll: type[Roll], others: Sequence[str], typed: str, saved: Saved) -> list[Suggestion]:
    """Return what a half-typed answer could be for, among the inputs that others leave open."""
    given, (named, value) = placed(roll, others), _split(roll, typed)
    inputs = {key: kind for key, kind in roll.inputs().items() if key not in given}
    if named:
        inputs = {key: kind for key, kind in inputs.items() if key == named}
    begun = [] if named else names.completions(typed, list(inputs), lambda key: [_title(key)])
    # A bare number may also be read as a unit of so many, but is seldom meant as one.
    likeliest = sorted(inputs.items(), key=lambda input_: not isinstance(input_[1], Number))
    found = [s for key, kind in likeliest for s in _fitting(key, kind, value, saved) if value]
    for key in begun if value else inputs:
        kind = inputs[key]
        examples = list(_fitting(key, kind, "", saved))
        # With nothing typed, one line for each input leaves room to list them all.
        if examples and (typed or isinstance(kind, Flag)):
            found += examples
        else:
            found.append(Suggestion(f"{_title(key)}:", f"{_title(key)}:", explained(kind)))
    return list(dict.fromkeys(found))


def _split(roll: type[Roll], answer: str) -> tuple[str | None, str]:
    """Return the input that an answer names, if any, and its value. A flag's name means yes."""
    named = _NAMED.fullmatch(answer)
    if named and (key := roll.input_named(named[1])):
        return key, named[2].strip()
    if (key := roll.input_named(answer)) and isinstance(roll.inputs()[key], Flag):
        return key, "yes"
    return None, answer


def _fitting(key: str, kind: Input, typed: str, saved: Saved) -> Iterator[Suggestion]:
    """Yield the values of one input that some text is, or may become."""
    known = dict.fromkeys(kind.options, kind.about) if isinstance(kind, Choice) else {}
    known |= {"yes": kind.about} if isinstance(kind, Flag) else {}
    known |= saved if isinstance(kind, Typed) and kind.takes_a_unit else {}
    values = names.completions(typed, list(known), lambda name: [name])
    if typed and not values and _reads(kind, typed, saved):
        values = [typed]
    for value in values:
        text = f"{_title(key)}: {value}"
        yield Suggestion(text, text, known.get(value, kind.about))


def _reads(kind: Input, typed: str, saved: Saved) -> bool:
    try:
        read_input(kind, typed, saved)
    except Refused:
        return False
    return True


def _title(key: str) -> str:
    return key.replace("_", " ")
