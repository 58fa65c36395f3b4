"""A line of figures: how many, who they are and what they carry."""

import re
from dataclasses import dataclass, field

from campaign import names
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.force_list import attributes, ratings, weapons
from campaign.systems.tomorrows_war.force_list.naming import capitalised, singular
from campaign.systems.tomorrows_war.force_list.ratings import Keys, unrefereed
from campaign.text import quoted

WITH = re.compile(r"\bw ?/ ?|\b(?:armed )?with\b", re.I)
VEHICLE = re.compile(
    r"\b(?:apc|ifv|mbt|afv|tank(?! hunter)|truck|car|jeep|vehicle|carrier|walker|mech|gunship"
    r"|helicopter|vtol|dropship|drone|suit)s?\b",
    re.I,
)
_ROBOT = re.compile(r"\b(?:(?:an)?droid|robot|bot|s?agp|amu)s?\b", re.I)

_COUNT = re.compile(r"(\d+)(?: ?[xX]\.? |[xX]| x(?=[A-Z\"])| (?=[^\W\d]|\"))")
_COUNT_AFTER = re.compile(r" \(?x ?(\d+)\)?(?=$|:| w ?/| with | \()", re.I)
_NAME = re.compile(r'"([^"]+)"|(?<!\w)\'([^\']+)\'(?!\w)')
_LAST_NAME = re.compile(r'"([^"]+)"$')
_BRACKET = re.compile(r"\(([^()]*+)\)?")
_ITEM = re.compile(r"((?:\([^()]*+\)?|(?! and | or )[^(&+,])++)(?: and | or )?", re.I)
_BONUS = re.compile(r"(?<![^ (,])([+-]\d+)(?![^ ),])")
_MOOD = re.compile(r"\b(?:(positive)|negative)\b", re.I)
_MORE_FIGURES = re.compile(r"(?:^| )\d+ ?x? (.+)", re.I)
_SOME_OF_THEM = re.compile(
    r"[(,] ?(?:\d+|one|two|three|some) ?x? ?(?:w ?/|with\b|has\b|have\b)", re.I
)
_INITIALS = re.compile(r"\b[A-Z]{3,4}s?\b")
_LEADER = r"[ -]?(?:leader|ldr|commander)"
#: A post outweighs a rank, and the first that fits is the one.
_LEADS = (
    (rf"\b(?:asst|assistant|deputy)\b.*{_LEADER}|team{_LEADER}|\bf?tl\b(?! ?\d)", "team"),
    (rf"(?:squad|section){_LEADER}|\bsl\b", "squad"),
    (rf"(?:platoon|company){_LEADER}", "platoon"),
    (r"\b(?:2?lt(?!\.? (?:inf|mach|mg))|lieutenant|capt|cpt|captain|major|officer)s?\b", "platoon"),
    (r"\b(?:[sm]?sgt|serge?ant|sergent)s?\b", "squad"),
    (r"\b(?:l?cpl|corporal|caporal|nco|leader|ldr|commander|chief|chef)s?\b", "team"),
)
_ROLES = {
    "medic": r"\b(?:medic|medical|corpsm[ae]n|doc|lifesaver|amu)s?\b",
    "civilian": r"\b(?:civilian|vip|hostage|refugee|dependent|non-?combatant)s?\b",
    "supporter": r"\b(?:supporter|unarmed)s?\b",
}
_GUNNER = re.compile(r"gunner|grenadier", re.I)
_HELPER = re.compile(r"\b(?:assistant|asst|loader|crew|bearer|spotter|ammo)", re.I)
_SPECIALIST = re.compile(r"\b(?:sniper|marksm[ae]n|dmr|fo|j?tac|observer|controller)s?\b", re.I)
_SOLDIER = re.compile(
    r"\b(?:\w{3,}m[ae]n|m[ae]n|rifle|trooper|soldier|private|pvt|pfc|marine|guard|scout|fighter"
    r"|militia|infantry|insurgent|rebel|ranger|commando|engineer|sapper|specialist|operator|tech"
    r"|technician|recruit|conscript|volunteer|veteran|figure|crew|runner|driver|pilot)s?\b",
    re.I,
)


@dataclass
class Figures:
    """What one line gives. It has no figure if it is of something that is not refereed."""

    figure: Keys = field(default_factory=dict)
    #: The ratings that it gives to its whole unit.
    ratings: Keys = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def counted_off(text: str) -> tuple[int | None, str]:
    """Return the count at either end of a line, and the rest of it."""
    if found := _COUNT.match(text) or _COUNT_AFTER.search(text):
        return int(found[1]), (text[: found.start()] + text[found.end() :]).strip()
    return None, text


def is_person(label: str) -> bool:
    """Whether a label has a word for some kind of figure, or a name in quotes alone."""
    kinds = (_SOLDIER, _GUNNER, _HELPER, _SPECIALIST, _ROBOT)
    known = any(kind.search(label) for kind in kinds) or _leads(label) or _role(label)
    return bool(known or _NAME.fullmatch(label))


def is_one_person(label: str, *, sure: bool) -> bool:
    """Whether a label with no count is a figure. Unless `sure`, "Border Guard" is not."""
    if _leads(label) or _NAME.search(label) or re.match(r"(?:pvt|pfc|private|doc)\b", label, re.I):
        return "'s " not in label
    last = label.rpartition(" ")[2]
    if singular(last) != last or last.lower() in ("militia", "infantry", "crew"):
        return False
    if _role(last) or _GUNNER.search(last) or last.lower() == "rifleman":
        return True
    return is_person(last if sure else label) and (sure or label == last)


def read_figures(text: str, count: int) -> Figures:
    """Read a line that has had its count taken off."""
    found, whole = Figures(), text
    text = weapons.bracketed(_without_ratings(text, found))
    who, gear, *_ = [*WITH.split(text, maxsplit=1), ""]
    given = _NAME.search(who) or _LAST_NAME.search(gear)
    name = (given[1] or given[2]) if given else ""
    who, gear = _NAME.sub(" ", who), _LAST_NAME.sub("", gear)
    label = " ".join(_BRACKET.sub(" ", who).split()).strip(" ,:-)")
    if _is_machine(label, armed=bool(gear or name) or "(" in who, notes=found.notes):
        return Figures(notes=found.notes)
    if re.search(r"\bd(?:6|8|10|12)\b", label, re.I):
        raise Refused("A figure has two dice.", "Write Troop Quality and Morale, such as (D8/D10).")
    for more in filter(None, map(_MORE_FIGURES.search, _BRACKET.sub("", text).split(","))):
        if is_person(more[1]) and not weapons.SMALL_ARM.fullmatch(singular(more[1])):
            raise Refused("It has more than one kind of figure.", "Give each its own line.")
    if count > 1 and _SOME_OF_THEM.search(whole):
        raise Refused("Its figures are not all armed alike.", "Give each kind its own line.")
    remarks = [remark.strip() for remark in _BRACKET.findall(text)]
    posts = [remark for remark in remarks if _is_post(remark)]
    described = " ".join([label, *posts])
    role, leads = _role(described), _leads(described) or _leads(name)
    weapon = _weapon(label, who, gear, found.notes)
    for remark in remarks:
        if remark not in posts:
            _remark(remark, found)
    if role in ("civilian", "supporter") and (weapon or weapons.SMALL_ARM.search(gear)):
        found.notes.append(f"{quoted(label)} is a {role}, and so is unarmed.")
        weapon = None
    if skills := attributes.of_a_specialist(described):
        ratings.merge(found.ratings, {"traits": skills})
    if label and not is_person(label) and (not (gear or weapon) or _INITIALS.search(label)):
        found.notes.append(f"{quoted(label)} is read as a {role or 'soldier'} on foot.")
    elif weapon and not (gear or is_person(label)):
        found.notes.append(f"{quoted(label)} is read as a soldier who carries it.")
    label = re.split(r"[,:]| - ", label)[0]
    kind = singular(label) if count > 1 or is_person(label.rpartition(" ")[2]) else label
    called = name if names.fold(name) else capitalised(kind) if names.fold(kind) else "Soldier"
    leads = leads or ("team" if found.figure.get("rating") else None)
    keys: Keys = {"name": called, "role": role, "weapon": weapon, "leads": leads}
    keys |= {"robot": (robot := _ROBOT.search(label)) and not is_person(label[robot.end() :])}
    found.figure = {key: value for key, value in keys.items() if value} | found.figure
    return found


def _without_ratings(text: str, found: Figures) -> str:
    """Take a figure's dice and a leader's rating from wherever they stand."""
    if dice := ratings.DICE.search(text):
        found.figure |= ratings.rated(dice[0]).keys
    bonus, mood = _BONUS.search(text), _MOOD.search(text)
    if (bonus and _leads(text)) or mood:
        rating = int(bonus[1]) if bonus else 1
        if abs(rating) > 3:
            raise Refused(f"A leader cannot be rated {rating:+}.", "Use a number from -3 to +3.")
        found.figure["rating"] = -abs(rating) if mood and not mood[1] else rating
        text = _MOOD.sub("", _BONUS.sub("", text))
    return re.sub(r"(?:\btq(?:/morale)?:? ?)?\0", "", ratings.DICE.sub("\0", text), flags=re.I)


def _is_machine(label: str, *, armed: bool, notes: list[str]) -> bool:
    vehicle = VEHICLE.search(label)
    if vehicle and not is_person(label[vehicle.end() :]):
        notes.append(f"{quoted(label)} is left out: name a design, such as Badger IFV.")
        return True
    model = re.search(r"\d|\b[A-Z]{3,4}\b", label)
    if model and not (armed or is_person(label) or weapons.stock_weapon(label)):
        notes.append(f"{quoted(label)} is left out, as it seems to be a vehicle or equipment.")
        return True
    return False


def _is_post(remark: str) -> bool:
    brief = len(remark.split()) <= 3 and not weapons.are_stats(remark)
    brief = brief and not re.match(r"lt\b", remark, re.I)  # In a bracket, that is "light".
    return brief and bool(_leads(remark) or _role(remark) or attributes.of_a_specialist(remark))


def _leads(words: str) -> str | None:
    return next((leads for rank, leads in _LEADS if re.search(rank, words, re.I)), None)


def _role(words: str) -> str | None:
    return next((role for role, kind in _ROLES.items() if re.search(kind, words, re.I)), None)


def _remark(remark: str, found: Figures) -> None:
    """Read a bracket that is neither a post nor a weapon."""
    if weapons.are_stats(remark) or weapons.stock_weapon(remark):
        return
    rated = ratings.rated(remark)
    found.figure |= {key: rated.keys.pop(key) for key in ("quality", "morale") if key in rated.keys}
    if rated.keys == {"traits": ["weapon-team"]} or rated.keys.keys() == {"support"}:
        ratings.merge(found.ratings, rated.keys)
    elif rated.keys:
        found.notes.append(f"{quoted(remark)} is not refereed for a single figure.")
    found.notes += [*rated.notes, *map(unrefereed, rated.rest)]


def _weapon(label: str, who: str, gear: str, notes: list[str]) -> str | Keys | None:
    """Return the first support weapon that a figure carries, or is named after."""
    items = [item.strip() for item in _ITEM.findall(re.sub(r", ?\(", " (", gear)) if item.strip()]
    armed = [(item, weapon) for item in items if (weapon := _support(item, notes))]
    if not (armed or _HELPER.search(label)) and (weapon := _support(who, notes)):
        armed = [(who, weapon)]
    gunner = _GUNNER.search(label) and not _HELPER.search(label)
    if gunner and not (armed or items):
        notes.append(f"{quoted(label)} has no weapon named, and so has a rifle.")
    for place, item in enumerate(items):
        name = _BRACKET.sub("", item).strip(" )")
        small = weapons.SMALL_ARM.search(name)
        if armed and item == armed[0][0]:
            continue
        if item in dict(armed):
            notes.append(f"{quoted(name)} is left out: a figure has one support weapon.")
        elif not (small or armed) and (gunner or "launcher" in name.lower()):
            notes.append(
                f"{quoted(name)} has no stats such as (Lt. AP:1), so it counts as a rifle."
            )
        elif (place or VEHICLE.search(name)) and name and not small:
            stray = f"{quoted(name)} is left out: ratings go on a line of their own."
            notes.append(stray if ratings.rated(name).keys else unrefereed(name))
    return armed[0][1] if armed else None


def _support(item: str, notes: list[str]) -> str | Keys | None:
    name = " ".join(_BRACKET.sub(" ", item).replace('"', "").split()).strip(" ,:-)")
    name = re.sub(r"^an? ", "", name)
    if re.search(r"\b(?:no|without) [a-z]", name, re.I):
        return None
    remarks = [remark.strip() for remark in _BRACKET.findall(item)]
    if stats := next(filter(weapons.are_stats, remarks), None):
        return weapons.with_stats(name, stats, notes)
    stock = weapons.stock_weapon(item)
    return stock.name if stock else None
