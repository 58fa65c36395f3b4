"""The weapons that every scenario knows, and who turns up with them."""

from collections.abc import Sequence

from campaign.systems.tomorrows_war.populace import Band
from campaign.systems.tomorrows_war.weapons import Size, Technology, Weapon

SAW = Weapon(name="SAW", weight="light", ap=1)
GPMG = Weapon(name="GPMG", weight="medium", ap=2, suppresses=True)
RPG = Weapon(name="RPG", weight="medium", ap=2, at=2, kind="rocket")

_CANNON: Sequence[tuple[str, int, int, Size, Technology]] = (
    ("autocannon", 4, 1, "light", "slug"),
    ("medium cannon", 4, 4, "medium", "slug"),
    ("heavy cannon", 6, 5, "heavy", "slug"),
    ("light laser cannon", 4, 2, "light", "laser"),
    ("medium laser cannon", 4, 3, "medium", "laser"),
    ("heavy laser cannon", 5, 4, "heavy", "laser"),
    ("light rail gun", 2, 2, "light", "gauss"),
    ("medium rail gun", 2, 4, "medium", "gauss"),
    ("heavy rail gun", 3, 5, "heavy", "gauss"),
    ("light energy cannon", 4, 3, "light", "energy"),
    ("medium energy cannon", 5, 4, "medium", "energy"),
    ("heavy energy cannon", 6, 5, "heavy", "energy"),
)
STOCK_WEAPONS = (
    SAW,
    Weapon(name="grenade launcher", weight="light", ap=1, grenades=True),
    Weapon(name="LMG", weight="light", ap=1, suppresses=True),
    GPMG,
    Weapon(name="AGL", weight="medium", ap=2, suppresses=True, tripod=True),
    RPG,
    Weapon(name="HMG", weight="heavy", ap=3, suppresses=True),
    Weapon(name="AT rocket", weight="medium", ap=2, at=3, gun="medium", kind="rocket"),
    Weapon(
        name="wire-guided missile", weight="heavy", ap=3, at=3, gun="heavy", kind="wire-missile"
    ),
    Weapon(name="ATGM", weight="heavy", ap=4, at=4, gun="heavy", kind="missile"),
    Weapon(name="heavy sniper rifle", weight="medium", ap=2, at=1, intimidating=True),
    Weapon(name="flamethrower", weight="medium", ap=6, kind="flame"),
    Weapon(name="light mortar", weight="light", ap=3, kind="mortar"),
    Weapon(name="medium mortar", weight="medium", ap=4, at=2, kind="mortar"),
    Weapon(name="smart gun", weight="medium", ap=2, kind="ballistic"),
    Weapon(name="support laser", weight="medium", ap=2, at=1, kind="laser"),
    Weapon(name="support gauss gun", weight="medium", ap=2, at=1, kind="gauss"),
    Weapon(name="plasma gun", weight="medium", ap=2, at=2, gun="medium", kind="energy"),
    # Charges. Those with no radius are of use only to infantry who are on a vehicle's back.
    Weapon(name="petrol bombs", weight="light", ap=0, at=1, kind="charge"),
    Weapon(name="AT grenades", weight="light", ap=0, at=2, kind="charge"),
    Weapon(
        name="improvised sticky bomb",
        weight="light",
        ap=0,
        at=2,
        kind="charge",
        blast=0.1,
        assault=1,
    ),
    Weapon(name="sticky bomb", weight="light", ap=0, at=3, kind="charge", blast=3, assault=1),
    Weapon(
        name="limpet mine",
        weight="light",
        ap=0,
        at=4,
        gun="medium",
        kind="charge",
        blast=4,
        assault=3,
    ),
    Weapon(name="satchel charge", weight="light", ap=0, at=4, gun="medium", kind="charge", blast=4),
    Weapon(name="suicide vest", weight="light", ap=0, at=6, gun="medium", kind="suicide", blast=6),
    # For vehicles and guns.
    Weapon(name="car bomb", weight="heavy", ap=0, at=8, gun="heavy", kind="suicide", blast=8),
    Weapon(name="truck bomb", weight="heavy", ap=0, at=10, gun="heavy", kind="suicide", blast=8),
    Weapon(name="mounted MG", weight="medium", ap=3, suppresses=True),
    Weapon(name="mounted HMG", weight="heavy", ap=4, at=1, suppresses=True),
    Weapon(name="mounted flamer", weight="heavy", ap=10, kind="flame"),
    Weapon(name="power claw", weight="heavy", ap=4, at=3, gun="medium", kind="melee"),
    *(
        Weapon(
            name=name,
            weight="heavy",
            ap=ap,
            at=at,
            gun=gun,
            kind=kind,
            suppresses=name == "autocannon",
            intimidating=True,
            cannon=True,
        )
        for name, ap, at, gun, kind in _CANNON
    ),
)

#: The reinforcement table of a scenario that gives none, by the total of 2D6 from 2.
VOLUNTEERS = (
    Band(dice=(6,)),
    Band(dice=(3,), weapons=(SAW,)),
    Band(dice=(6,), again=True),
    Band(dice=(3,), weapons=(RPG,)),
    Band(riflemen=2, weapons=(RPG,)),
    Band(dice=(6,), riflemen=2, weapons=(RPG,)),
    Band(dice=(6,), again=True),
    Band(dice=(6,), weapons=(SAW,), leader=True),
    Band(dice=(6,), weapons=(RPG,), leader=True),
    Band(dice=(6,), weapons=(GPMG,)),
    Band(dice=(6, 6), leader=True, again=True),
)


def armed_mob(roll: int) -> Band:
    """Return what a mob becomes, for a D6 plus the armed figures who are with the leader."""
    extra = min(roll, 10) - 5
    return Band(dice=(6,), riflemen=extra if extra > 1 else 0, weapons=(RPG,) if extra > 0 else ())
