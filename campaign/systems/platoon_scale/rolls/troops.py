"""A unit as it is typed: "Alpha: sergeant, 3 troopers, trooper with SAW, pinned"."""

import re
from collections.abc import Mapping

from campaign import names
from campaign.kit.typed import name_and_phrases
from campaign.refusal import Refused
from campaign.systems.platoon_scale import muster
from campaign.systems.platoon_scale.forces import Hull, Soldier, Unit
from campaign.systems.platoon_scale.profiles import PROFILES, VEHICLES, WEAPONS, Weapon
from campaign.systems.platoon_scale.scenario import MOST_FIGURES
from campaign.text import listed, quoted

EXAMPLE = "sergeant, 3 troopers, trooper with SAW"
_FIX = f"Give figures or a vehicle, and any state: “{EXAMPLE}, pinned, A7”."
_FIGURES = re.compile(r"([0-9]{1,3})? *(.*?)(?: *\bwith (.+))?", re.IGNORECASE)
_STAT = re.compile(r"([fsqa]) ?([0-9]{1,2})\+?", re.IGNORECASE)
_STATE = re.compile(
    r"(pinned|suppressed|prone|immobilized)"
    r"|(hunker|reckless|lost|flank|breached|sights hit|battered|close ap) ([0-9]{1,2})",
    re.IGNORECASE,
)
_STATS = {"f": "fight", "s": "shoot", "q": "quality", "a": "armor"}
_DEEPEST = 3


def read_unit(text: str) -> Unit:
    """Return the unit that some text describes."""
    name, parts = name_and_phrases(text)
    unit = _mustered([p for p in parts if not (_STAT.fullmatch(p) or _STATE.fullmatch(p))])
    unit.name = name[:32]
    for part in parts:
        if stat := _STAT.fullmatch(part):
            for figure in unit.figures:
                setattr(figure, _STATS[stat[1].lower()], int(stat[2]))
        elif state := _STATE.fullmatch(part):
            _set_state(unit, (state[1] or state[2]).lower(), int(state[3] or 0))
    return unit


def describe(text: str) -> str:
    """Return a typed unit tidied, once it is known to be sound."""
    read_unit(text)
    return ", ".join(name_and_phrases(text)[1])


def _mustered(parts: list[str]) -> Unit:
    common = {"id": "", "name": "", "side": 0}
    if len(parts) == 1 and not _meant(parts[0], PROFILES) and (kinds := _meant(parts[0], VEHICLES)):
        design = VEHICLES[kinds[0]]
        arms = [_weapon(name) for name in (*design.turret, *design.hull)]
        return muster.vehicle(kinds[0], design, arms, **common)
    figures = [figure for part in parts for figure in _figures(part)]
    if not 0 < len(figures) <= MOST_FIGURES:
        raise Refused(f"A unit has 1 to {MOST_FIGURES} figures.", _FIX)
    return Unit.model_validate(common | {"figures": figures})


def _figures(part: str) -> list[Soldier]:
    found = _FIGURES.fullmatch(part)
    kinds = _meant(found[2] or "trooper", PROFILES) if found else []
    if not found or len(kinds) != 1:
        raise Refused(f"{quoted(part)} is not a profile. There are {listed(PROFILES)}.", _FIX)
    weapon = _weapon(found[3] or "blaster")
    return [muster.soldier(kinds[0], PROFILES[kinds[0]], weapon) for _ in range(int(found[1] or 1))]


def _weapon(text: str) -> Weapon:
    if len(found := _meant(text, WEAPONS)) != 1:
        raise Refused(f"{quoted(text)} is not a weapon.", f"Use {listed(WEAPONS, 'or')}.")
    return Weapon(name=found[0], **WEAPONS[found[0]].model_dump())


def _meant(text: str, known: Mapping[str, object]) -> list[str]:
    return names.matches(text, list(known), lambda name: (name, f"{name}s"))


def _set_state(unit: Unit, state: str, by: int) -> None:
    if state in ("hunker", "reckless") and not 1 <= by <= _DEEPEST:
        raise Refused(f"“{state} {by}” is too much or too little.", "Give 1, 2 or 3.")
    if state == "lost":
        unit.figures += [unit.figures[-1].model_copy(update={"hurt": 99}) for _ in range(by)]
    elif state in ("hunker", "reckless"):
        setattr(unit.go, state, by)
    elif state == "close ap":
        for figure in unit.figures:
            figure.close_ap = by
    elif (field := state.replace(" ", "_")) in Hull.model_fields:
        if unit.hull is None:
            raise Refused(f"{quoted(state)} is for vehicles.", "Leave it out.")
        setattr(unit.hull, field, True if state == "immobilized" else by)
    unit.pinned_until |= state == "pinned"
    unit.suppressed_until |= state == "suppressed"
    unit.prone |= state == "prone"
