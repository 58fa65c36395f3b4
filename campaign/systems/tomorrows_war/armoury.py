"""The support weapons that every scenario knows, and who turns up with them."""

from campaign.systems.tomorrows_war.forces import Weapon
from campaign.systems.tomorrows_war.populace import Band

SAW = Weapon(name="SAW", weight="light", ap=1)
GPMG = Weapon(name="GPMG", weight="medium", ap=2, suppresses=True)
RPG = Weapon(name="RPG", weight="medium", ap=2)

STOCK_WEAPONS = (
    SAW,
    Weapon(name="grenade launcher", weight="light", ap=1),
    Weapon(name="LMG", weight="light", ap=1, suppresses=True),
    GPMG,
    Weapon(name="AGL", weight="medium", ap=2, suppresses=True),
    RPG,
    Weapon(name="HMG", weight="heavy", ap=3, suppresses=True),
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
