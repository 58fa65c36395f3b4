"""A support weapon, from its stats or from its name alone."""

import re

from campaign.refusal import Refused
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.force_list.lines import LONGEST_LINE, plain
from campaign.systems.tomorrows_war.force_list.naming import capitalised, shortened
from campaign.systems.tomorrows_war.force_list.ratings import Keys, unrefereed
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.text import quoted

MOST_AP = 10
SMALL_ARM = re.compile(
    r"rifle|carbine|pistol|shotgun|revolver|sidearm|sub-? ?machine|\b(?:a?cr|smg|pdw)s?\b", re.I
)

_GUN = r"(?:machine[- ]?gun(?:ner)?|mg)"
#: The first that fits is the one.
_STOCK_NAMES = {
    "flamethrower": r"flame(?:[- ]?[a-z]{1,10})?",
    "light mortar": "mortar",
    "heavy sniper rifle": r"(?:heavy|hvy\.?) sniper rifle|anti[- ]?materi[ae]l rifle",
    "SAW": r"[a-z]{0,2}saw|squad automatic weapon",
    "HMG": rf"hmg|(?:heavy|hvy\.?) {_GUN}",
    "GPMG": rf"gpmg|mmg|(?:medium|med\.?|general[- ]purpose) {_GUN}",
    "LMG": rf"lmg|(?<!sub[- ]){_GUN}",
    "AGL": r"agl|auto(?:matic)?[- ]grenade launcher",
    "RPG": r"[a-z]{0,2}rpg|(?:rocket|missile) launcher|rocket[- ]propelled grenade",
    "grenade launcher": r"u?gl|grenade[- ]?launcher",
}
#: The rest are known by their own names alone, and are tried first.
_PATTERNS = {
    **{
        weapon.name: re.sub(r"[- ]", "[- ]?", weapon.name)
        for weapon in sorted(STOCK_WEAPONS, key=lambda weapon: -len(weapon.name))
        if weapon.name not in _STOCK_NAMES
    },
    **_STOCK_NAMES,
}
_KINDS = {
    "slug": "tst",
    "ballistic": "abw",
    "gauss": "gws|gauss",
    "laser": "lws|laser",
    "energy": "ews|energy",
}
_STOCK = {weapon.name: weapon for weapon in STOCK_WEAPONS}
_WEIGHTS = {"light": "lt|light", "medium": "med|medium", "heavy": "hvy|hv|heavy"}
_GUNS = {weight[0]: weight for weight in _WEIGHTS}
_WEIGHT = "|".join(_WEIGHTS.values())
_AP = re.compile(r"(?<![a-z])ap ?[:=·]? ?(\d+)d?", re.I)
_AT = re.compile(r"(?<![a-z])at ?[:=·]? ?(\d+)d?(?: ?\(? ?([lmh])\b ?\)?)?", re.I)
_TECH = re.compile(r"\btl ?:? ?(\d)", re.I)
_WORDS = re.compile(
    rf"\b(?:{_WEIGHT}|support|weapon|suppress\w*|intimidating|{'|'.join(_KINDS.values())})\b", re.I
)
_BY_WEIGHT = re.compile(rf"(?:tl ?\d,? )?(?:{_WEIGHT})\.? support(?: weapon)?", re.I)
_NO_NUMBER = re.compile(r"\bap ?:(?! ?\d)", re.I)
#: Where stats begin that have no bracket to show it.
STATS_START = re.compile(rf"\b(?:(?:tl ?\d|{_WEIGHT})[., ]*+){{0,2}}ap ?[:=·]? ?\d", re.I)


def read_weapon(text: str) -> Keys:
    """Return a weapon's keys, for "Med. AP:2", "Autogun (Med. AP:2)" or "GPMG"."""
    words = plain(text) if len(text) <= LONGEST_LINE else ""
    name, _, stats = bracketed(words).partition("(")
    if are_stats(name.strip()):
        name, stats = "", name
    if are_stats(stats := stats.strip(" )")):
        return with_stats(name.strip(" ,"), stats, [])
    if not stats and (weapon := stock_weapon(name)):
        return weapon.model_dump(exclude_defaults=True)
    raise Refused(
        f"{quoted(text)} is not a support weapon.",
        "Give its weight and dice, such as Med. AP:2, or a name such as SAW.",
    )


def bracketed(text: str) -> str:
    """Return text whose stats start with a bracket and have none inside them."""
    if _NO_NUMBER.search(text):
        raise Refused("Its AP is not a number of dice.", "Write one such as AP:2.")
    text = _AT.sub(lambda at: re.sub(r" ?\( ?(\w) ?\)?", r"\1", at[0]), text)
    start = STATS_START.search(text)
    before = text[: start.start()] if start else "("
    if before.rfind("(") > before.rfind(")"):
        return text
    return f"{before}({text[len(before) :]}"


def are_stats(remark: str) -> bool:
    """Whether the words in a bracket give a weapon's dice or its weight."""
    weighed = _AT.search(remark) and re.search(rf"\b(?:{_WEIGHT})\b", remark, re.I)
    return bool(_AP.search(remark) or weighed or _BY_WEIGHT.fullmatch(remark))


def stock_weapon(name: str) -> Weapon | None:
    """Return the stock weapon that a name is a kind of."""
    for stock, words in _PATTERNS.items():
        if re.search(rf"\b(?:{words})s?(?![a-z])", name, re.I):
            return _STOCK[stock]
    return None


def with_stats(name: str, stats: str, notes: list[str]) -> Keys:
    """Return the keys of a weapon. Its weight and its dice each stand in for the other."""
    stock, dice, weights = stock_weapon(name), _AP.findall(stats), list(_WEIGHTS)
    weight = next((w for w in weights if re.search(rf"\b(?:{_WEIGHTS[w]})\b", stats, re.I)), None)
    ap = int(dice[0]) if dice else weights.index(weight or "light") + 1
    if ap > MOST_AP:
        raise Refused(f"AP:{ap} is out of range.", f"Use a number from 0 to {MOST_AP}.")
    name = shortened(capitalised(name) or "Support weapon")
    if not weight:
        weight = stock.weight if stock else weights[min(max(ap, 1), 3) - 1]
        notes.append(f"{quoted(name)} has no Lt., Med. or Hvy., so it counts as {weight}.")
    rest = _WORDS.sub("", _TECH.sub("", _AT.sub("", _AP.sub("", stats)))).strip(" .,/:")
    if len(dice) > 1:
        notes.append(f"{quoted(name)} has several AP values, and only the first is used.")
    elif re.search(r"\w\w", rest):
        notes.append(unrefereed(rest))
    effects = {
        "suppresses": (stock and stock.suppresses) or re.search(r"suppress(?!ed)", stats, re.I),
        "intimidating": (stock and stock.intimidating) or "intimidating" in stats.lower(),
    }
    keys = {"name": name, "weight": weight, "ap": ap} | {k: True for k in effects if effects[k]}
    return keys | _workings(stock, stats)


def _workings(stock: Weapon | None, stats: str) -> Keys:
    """Return a weapon's AT rating, Tech Level and kind. What is not given is its stock kind's."""
    usual = {"at", "gun", "kind", "blast", "grenades", "tripod", "cannon"}
    keys = stock.model_dump(include=usual, exclude_defaults=True) if stock else {}
    if piercing := _AT.search(stats):
        if int(piercing[1]) > MOST_AP:
            raise Refused(f"AT:{piercing[1]} is out of range.", f"Use one from 0 to {MOST_AP}.")
        keys["at"] = int(piercing[1])
        keys |= {"gun": _GUNS[piercing[2].lower()]} if piercing[2] else {}
    if level := _TECH.search(stats):
        if level[1] not in "123":
            raise Refused(f"There is no Tech Level {level[1]}.", "Use TL1, TL2 or TL3.")
        keys["tech"] = int(level[1])
    kinds = (kind for kind, words in _KINDS.items() if re.search(rf"\b(?:{words})\b", stats, re.I))
    return keys | ({"kind": kind} if (kind := next(kinds, None)) else {})
