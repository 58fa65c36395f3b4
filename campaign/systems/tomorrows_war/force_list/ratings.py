"""Dice, levels, armour and attributes, as the keys of a side or a unit."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from campaign import names
from campaign.referee.reading.problems import unknown
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.designs import SUPPORT
from campaign.systems.tomorrows_war.force_list import attributes
from campaign.systems.tomorrows_war.force_list.lines import LONGEST_LINE, plain
from campaign.systems.tomorrows_war.support import AirDefence
from campaign.text import quoted

Keys = dict[str, Any]

DICE = re.compile(r"\b1?d ?(\d{1,3}) ?/ ?(?:1?d)? ?(\d{1,3})\b", re.I)
#: What a unit is `aboard` if it is to stay out of the vehicles under its heading.
ON_FOOT = "on foot"
#: The keys that a side has and a unit does not, and what each is called.
OF_A_SIDE = {
    "initiative_die": "Initiative Level",
    "grid": "Grid",
    "support": "list of support",
    "air_defence": "level of air defence",
}

_OWN_LEVEL = 0
_QUALITY = r"(?:troop ?quality|tq|quality)"
_TECH = r"(?:tech(?: ?level)?|tl)"
_LABELS = {
    "dice": rf"{_QUALITY} ?(?:/|&|and) ?morale",
    "weapons_tech": rf"weapons? {_TECH}",
    "armour_tech": rf"armou?r {_TECH}",
    "stealth_tech": rf"stealth {_TECH}",
    "sensors_tech": rf"sensors? {_TECH}",
    "supply": r"supply(?: ?quality)?(?: ?level)?",
    "quality": _QUALITY,
    "morale": "morale",
    "confidence": r"confidence(?: ?level)?",
    "initiative_die": r"initiative(?: ?level| die)?",
    "tech": r"(?:overall ?)?tech(?: ?level)?|tl(?= ?:)",
    "armour": r"(?:body ?)?armou?r(?= ?[:=])",
    "grid": r"(?:on (?:the )?)?grid",
    "operations": r"(?:major|normal) operations",
    "support": r"(?:on[- ]call|off[- ](?:board|table))(?: support)?(?= ?:)",
    "air_defence": r"air defen[cs]e(?= ?:)",
    "aboard": r"aboard(?= ?:)",
    "traits": r"(?:(?:typical|unit|special) ){0,2}(?:attributes?(?: & notes)?|traits?)(?= ?:)",
}
#: A label needs its colon, unless a value plainly follows.
LABEL = re.compile(
    rf"\b(?:{'|'.join(f'(?P<{key}>{words})' for key, words in _LABELS.items())})"
    r"(?: ?[:=?]+| ?-? ?(?=(?:1?d ?\d+|\d|low|high|confident|poor|normal|abundant|yes|no)\b))",
    re.I,
)
_DIE = {f"D{sides}": sides for sides in (6, 8, 10, 12)}
_LEVEL = {"1": 1, "2": 2, "3": 3}
#: What each is called, its usual values, and other words for them.
_SCALES: Mapping[str, tuple[str, Mapping[str, object], Mapping[str, object]]] = {
    "quality": ("Troop Quality", _DIE, {}),
    "morale": ("Morale", _DIE, {}),
    "initiative_die": ("Initiative Level", _DIE, {}),
    "confidence": (
        "Confidence Level",
        {"Low": "low", "Confident": "confident", "High": "high"},
        {"Average": "confident", "Normal": "confident"},
    ),
    "supply": (
        "Supply Quality",
        {"Poor": "poor", "Normal": "normal", "Abundant": "abundant"},
        {"Low": "poor", "Average": "normal", "High": "abundant"},
    ),
    "air_defence": ("level of air defence", {x.title(): x for x in get_args(AirDefence)}, {}),
    **{key: ("Tech Level", _LEVEL, {}) for key in _LABELS if key.endswith("tech")},
}
_ARMOURS = {
    "hard": r"\b2 ?d\b|hard|carapace|heavy",
    "light": r"\b1 ?d\b|light|\blt\b|normal|flak|soft",
    "none": r"\b0 ?d\b|\bno(?:ne)?\b|n/a|unarmou?red",
}
_POWERED = re.compile(r"power|\b[3-9] ?d\b", re.I)
_WORN = re.compile(
    r"(?:(?:tl ?\d|no|light|lt\.?|hard|heavy|carapace|standard|early|recon|advanced|power(?:ed)?"
    r"|body) ){1,4}armou?r(?: \dd| tl ?\d)?|unarmou?red",
    re.I,
)
_OF_ARMOUR = re.compile(r"armou?r|\b\dd\b|^tl ?\d|^to |^(?:hard|light|carapace)$", re.I)
_BACKWARDS = re.compile(r"(\w+) (confidence|supply|morale|quality)|(tl) ?(\d)", re.I)
_ABOARD = re.compile(r"(?:aboard|(?:mounted|rides?|riding) in) (?:the |an? )?(.+)", re.I)
_STEALTH = re.compile(r"stealthy? tl ?(\d)|tl ?(\d) stealthy?", re.I)
_ON_CALL = re.compile(r"(.+) on[- ]call", re.I)
_SUPPORT = {names.fold(kind).removesuffix("s"): kind for kind in SUPPORT}
#: Those that add up.
_LISTS = ("traits", "support")
_CALLED = {"armour": "armour", "grid": "Grid", "aboard": "vehicle that it rides in"}


@dataclass
class Rated:
    """What some words say of a force's ratings."""

    keys: Keys = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    #: The clauses that are no rating at all.
    rest: list[str] = field(default_factory=list)


def read_ratings(text: str) -> Keys:
    """Return the keys for ratings such as "D8/D10" or "TQ D8, Confidence: High".

    Whatever a force list would only note is refused.
    """
    found = rated(plain(text)) if len(text) <= LONGEST_LINE else Rated()
    fix = "Write Troop Quality and Morale, such as D8/D10."
    if found.rest or found.notes or not found.keys:
        raise Refused(f"{quoted(text)} cannot be read as ratings.", fix)
    return settled(found.keys)


def rated(text: str) -> Rated:
    """Read any number of ratings, with their labels or without."""
    found = Rated()
    labels = list(LABEL.finditer(text))
    starts = [*(label.start() for label in labels), len(text)]
    for clause in _clauses(text[: starts[0]]):
        _bare(clause, found)
    for label, end in zip(labels, starts[1:], strict=True):
        for clause in _labelled(str(label.lastgroup), _clauses(text[label.end() : end]), found):
            _bare(clause, found)
    return found


def is_rating(text: str) -> bool:
    """Whether some words are a rating or an attribute even without a label."""
    found = Rated()
    _bare(text, found)
    return not found.rest


def merge(keys: Keys, more: Keys) -> None:
    """Add ratings to those of the same heading. Lists add up, and nothing else may change."""
    for key, value in more.items():
        if key not in _LISTS and keys.get(key, value) != value:
            what = _SCALES[key][0] if key in _SCALES else _CALLED[key]
            raise Refused(f"The {what} is given twice.", "Remove one, or put it under a heading.")
    keys.update(_added(keys, more))


def overlaid(under: Keys, over: Keys) -> Keys:
    """Return one set of ratings on top of another, with the traits and support of both.

    Powered armour is a trait, but it gives way to whatever else is worn.
    """
    if suits(under) and ("armour" in over or suits(over)):
        under = under | {"traits": [t for t in under["traits"] if t not in suits(under)]}
    return _added(under, over)


def suits(keys: Keys) -> list[str]:
    """Return the kinds of powered armour among some ratings."""
    return [trait for trait in keys.get("traits", ()) if trait.endswith("powered-armour")]


def _added(under: Keys, over: Keys) -> Keys:
    if not over:
        return dict(under)
    both = {key: [*under.get(key, ()), *over.get(key, ())] for key in _LISTS}
    once = {key: [x for n, x in enumerate(xs) if x not in xs[:n]] for key, xs in both.items() if xs}
    return under | over | once


def settled(keys: Keys) -> Keys:
    """Return a side's ratings, in which a Grid with no Tech Level has the side's own."""
    return keys | {"grid": keys.get("tech", 2)} if keys.get("grid") == _OWN_LEVEL else keys


def unrefereed(words: str) -> str:
    """Return the note for words that change nothing in the game."""
    if words.lower() == "medic":
        return "A medic counts only as a figure, such as 1 x Medic."
    return f"{quoted(words)} is not refereed."


def _clauses(text: str) -> list[str]:
    text = re.sub(r"(?<=[a-z]) ?\((tl ?\d)\)?", r" \1", text, flags=re.I)  # It is that thing's TL.
    parts = (part.strip(" ./:-") for part in re.split(r"[,()]| and |\. (?=\w{4})", text))
    return [part for part in parts if part]


def _labelled(key: str, clauses: list[str], found: Rated) -> list[str]:
    """Read a label's value, and return the clauses that come after it."""
    if key == "traits":
        return clauses
    if key in ("grid", "operations"):
        return _grid(clauses, found, always=key == "grid")
    if not clauses:
        raise Refused("A rating has no value.", "Write it on the same line, such as Morale: D8.")
    value, *rest = clauses
    if key == "support":
        merge(found.keys, {"support": [_support(clause) for clause in clauses]})
        return []
    if key == "aboard":
        merge(found.keys, {"aboard": value.strip('"')})
        return rest
    if value.lower().startswith("varies"):
        found.notes.append("A rating that varies is not set. Give it under each unit's heading.")
        return [clause for clause in rest if clause.lower() != "see below"]
    if key == "armour":
        _armour(" ".join([value, *filter(_OF_ARMOUR.search, rest)]), found)
        return [clause for clause in rest if not _OF_ARMOUR.search(clause)]
    if names.fold(value) == "na":
        return rest
    if key == "dice" or (key == "quality" and "/" in value):
        quality, _, morale = value.partition("/")
        if not morale:
            raise Refused("It needs two dice.", "Write Troop Quality and Morale, such as D8/D10.")
        _scaled("quality", quality, found)
        key, value = "morale", morale
    return [*_clauses(_scaled(key, value, found)), *rest]


def _grid(clauses: list[str], found: Rated, *, always: bool) -> list[str]:
    answer = (names.words(clauses[0]) if clauses else ["no"])[:1]
    others = [clause for clause in clauses[1:] if not clause.lower().startswith("tl")]
    said = " ".join(clause for clause in clauses if clause not in others)
    levels = re.findall(r"(?:\btl ?|^)(\d)\b", said, re.I)
    if always and (answer == ["yes"] or re.match(r"(?:tl ?)?\d", said, re.I)):
        if levels and levels[-1] not in _LEVEL:
            raise Refused(*unknown(levels[-1], "a Tech Level", list(_LEVEL)))
        merge(found.keys, {"grid": int(levels[-1]) if levels else _OWN_LEVEL})
    elif answer and answer[0] not in ("no", "n", "na"):
        found.notes.append("A Grid that it only sometimes has is left out. Write On Grid? Yes.")
    return others


def _kind_of_support(words: str) -> str | None:
    return _SUPPORT.get(names.fold(words).removesuffix("s"))


def _support(words: str) -> Keys:
    if kind := _kind_of_support(words):
        return {"kind": kind}
    raise Refused(*unknown(words, "a kind of support", [k.replace("-", " ") for k in SUPPORT]))


def _scaled(key: str, value: str, found: Rated) -> str:
    """Read one value, or the first of a range, and return the words that are left."""
    what, usual, others = _SCALES[key]
    value = re.sub(r"\b(?:1?(d)|tl) ?(?=\d)", r"\1", value.strip(), flags=re.I)
    parts = re.fullmatch(r"(\w*)( ?(?:-|to ) ?\w+)?(.*)", value, re.I)
    word, span, rest = parts.groups() if parts else (value, None, "")
    known = {name.lower(): meant for name, meant in {**usual, **others}.items()}
    meant = known.get(word.lower(), known.get(f"d{word}"))
    if meant is None:
        article = "an" if key == "initiative_die" else "a"
        raise Refused(*unknown(word or value, f"{article} {what}", list(usual)))
    if span:
        found.notes.append(f"The {what} {quoted(word + span)} is a range, so {word} is used.")
    merge(found.keys, {key: meant})
    return rest


def _armour(value: str, found: Rated) -> None:
    worn, *span = re.split(r" to ", value, maxsplit=1)
    kind = next((kind for kind, words in _ARMOURS.items() if re.search(words, worn, re.I)), None)
    level = re.search(r"\btl ?(\d)", worn, re.I)
    if _POWERED.search(worn):
        kind = "none"
        merge(found.keys, {"traits": [_suit(worn, level[1] if level else "")]})
    elif dice := re.search(r"\b([012]) ?d\b", worn, re.I):
        kind = ("none", "light", "hard")[int(dice[1])]
    if not (kind or level):
        raise Refused(*unknown(value, "a kind of armour", ["None", "Light", "Hard"]))
    if level:
        _scaled("armour_tech", level[1], found)
    if not kind:
        found.notes.append(f"The armour {quoted(value)} is neither light nor hard, so it is none.")
    elif span:
        found.notes.append("The armour is a range, so the first is used.")
    merge(found.keys, {"armour": kind or "none"})


def _suit(worn: str, level: str) -> str:
    """Return the kind of powered armour that goes by a name, or else by a Tech Level."""
    named = re.search(r"early|recon|advanced", worn, re.I)
    kind = named[0].lower() if named else {"1": "early", "3": "advanced"}.get(level)
    return f"{kind}-powered-armour" if kind else "powered-armour"


def _bare(clause: str, found: Rated) -> None:
    if dice := DICE.search(clause):
        _scaled("quality", f"D{dice[1]}", found)
        _scaled("morale", f"D{dice[2]}", found)
        for other in _clauses(f"{clause[: dice.start()]},{clause[dice.end() :]}"):
            _bare(other, found)
    elif stealth := _STEALTH.fullmatch(clause):
        merge(found.keys, {"traits": ["stealthy"]})
        _scaled("stealth_tech", stealth[1] or stealth[2], found)
    elif (called := _ON_CALL.fullmatch(clause)) and _kind_of_support(called[1]):
        merge(found.keys, {"support": [_support(called[1])]})
    elif _WORN.fullmatch(clause):
        _armour(clause, found)
    elif trait := attributes.named(clause):
        merge(found.keys, {"traits": [trait]})
        if trait == "advanced-sensors" and (level := re.search(r"tl ?(\d)", clause, re.I)):
            _scaled("sensors_tech", level[1], found)
    elif vehicle := _ABOARD.fullmatch(clause):
        merge(found.keys, {"aboard": vehicle[1].strip('"')})
    elif clause.lower() in (ON_FOOT, "dismounted"):
        merge(found.keys, {"aboard": ON_FOOT})
    elif level := _BACKWARDS.fullmatch(clause):
        _scaled(level[2].lower() if level[2] else "tech", level[1] or level[4], found)
    elif clause.lower() == "confident":
        _scaled("confidence", clause, found)
    elif not re.fullmatch(r"regulars?|none|[012]d", clause, re.I):
        found.rest.append(clause)
