"""Making figures and vehicles from their profiles."""

from collections.abc import Sequence
from typing import Any

from campaign.systems.platoon_scale.forces import Hull, Soldier, Unit
from campaign.systems.platoon_scale.profiles import Design, Profile, Weapon

_DRIVING = (8, 16)


def soldier(name: str, profile: Profile, weapon: Weapon | None) -> Soldier:
    """Return a figure. One with a special weapon is known by it."""
    hero = bool(profile.valor or profile.grit or profile.luck)
    name = f"{weapon.name} gunner" if weapon and weapon.special and not hero else name
    weapons = (weapon,) if weapon else ()
    return Soldier(
        name=name[0].upper() + name[1:], hero=hero, weapons=weapons, **profile.model_dump()
    )


def vehicle(kind: str, design: Design, weapons: Sequence[Weapon], **common: Any) -> Unit:
    """Return a vehicle or a mech, given its turret weapons and then those in its hull."""
    mech = design.mobility == "mech"
    stats = design.model_dump(include={"fight", "shoot", "quality", "armor", "close_ap"})
    figure = Soldier(
        name=kind.capitalize(), wounds=design.wounds if mech else 1, weapons=tuple(weapons), **stats
    )
    turrets = tuple(
        0.0 if n < len(design.turret) and not mech else None for n in range(len(weapons))
    )
    hull = Hull(mobility=design.mobility, flank=design.flank, seats=design.seats, turrets=turrets)
    unit = Unit(**common, figures=[figure], hull=hull)
    unit.speed = unit.speed if mech else _DRIVING
    return unit
