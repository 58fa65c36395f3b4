"""Profiles, and the stock troops."""

from collections.abc import Mapping
from typing import Any, Literal

from campaign.model import Frozen

Training = Literal["elite", "veteran", "professional", "militia", "horde"]
#: `armour` is built to fight, and any other `vehicle` to carry or to scout.
Type = Literal["infantry", "cavalry", "monstrous", "armour", "vehicle"]

#: The most markers that a unit can choose to carry.
CAPS: Mapping[Training, int] = {
    "elite": 5,
    "veteran": 4,
    "professional": 3,
    "militia": 2,
    "horde": 1,
}
#: The inches in one move.
MOVES: Mapping[Type, int] = {
    "infantry": 6,
    "cavalry": 12,
    "monstrous": 6,
    "armour": 8,
    "vehicle": 12,
}


class Profile(Frozen):
    """What a unit's figures are like."""

    type: Type = "infantry"
    training: Training
    cv: int
    sv: int
    fv: int
    av: int
    #: The dice that each figure rolls in close combat.
    attacks: int = 1
    #: With None, these go by its type.
    wounds: int | None = None
    move: int | None = None
    #: A vehicle's AV is this much more at the front, and less at the rear.
    av_modifier: int = 1
    seats: int = 0
    turret: tuple[str, ...] = ()

    @property
    def vehicle(self) -> bool:
        return self.type in ("armour", "vehicle")


def _troops(training: Training, cv: int, sv: int, fv: int, av: int, **keys: Any) -> Profile:
    return Profile(training=training, cv=cv, sv=sv, fv=fv, av=av, **keys)


_APC_GUNS = ("heavy flame thrower", "heavy machine gun", "heavy machine gun")

TROOPS: Mapping[str, Profile] = {
    "line infantry": _troops("professional", 7, 7, 6, 1),
    "special assault": _troops("elite", 10, 7, 8, 3),
    "special field": _troops("elite", 9, 7, 7, 2),
    "special recon": _troops("elite", 9, 8, 7, 2),
    "commandos": _troops("veteran", 8, 7, 7, 2),
    "armoured assault": _troops("veteran", 8, 7, 8, 4),
    "garrison": _troops("militia", 6, 5, 5, 1),
    "citizens": _troops("militia", 5, 4, 4, 0),
    "rioters": _troops("horde", 3, 2, 4, 0),
    "insurgents": _troops("professional", 8, 6, 6, 0),
    "human brutes": _troops("veteran", 7, 5, 8, 1),
    "marines": _troops("veteran", 8, 7, 8, 4),
    "assault marines": _troops("elite", 9, 8, 8, 5),
    "marine leader": _troops("elite", 10, 8, 8, 4),
    "brutes": _troops("professional", 7, 5, 8, 1),
    "brute leader": _troops("veteran", 8, 5, 8, 2),
    "brute general": _troops("elite", 9, 5, 9, 3),
    "minions": _troops("militia", 6, 5, 4, 0),
    "tech troopers": _troops("professional", 8, 7, 5, 2),
    "tech elites": _troops("veteran", 8, 8, 5, 3),
    "battle suits": _troops("elite", 9, 9, 6, 4),
    "small hivers": _troops("horde", 5, 4, 5, 1),
    "large hivers": _troops("horde", 5, 4, 7, 2),
    "hive leader": _troops("horde", 7, 4, 8, 3),
    "hive monster": _troops("horde", 6, 3, 9, 4, type="monstrous"),
    "APC": _troops(
        "professional", 7, 6, 0, 7, type="vehicle", wounds=1, seats=10, turret=_APC_GUNS
    ),
}
