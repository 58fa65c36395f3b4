"""The stock weapons. A scenario can change any of them, or add its own."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from campaign.model import Frozen
from campaign.referee.layout import Name
from campaign.text import counted, inches

Dice = Annotated[int, Field(ge=0, le=12)]


class Weapon(Frozen):
    """A ranged weapon."""

    name: Name
    range: Annotated[int, Field(ge=1, le=200)] = 24
    #: Its Weapon Value, and what is added to that against vehicles.
    wv: Annotated[int, Field(ge=0, le=12)] = 0
    piercing: Annotated[int, Field(ge=0, le=12)] = 0
    #: Its Weight of Fire, and that against hordes and vehicles where it differs.
    dice: Dice = 1
    horde_dice: Dice | None = None
    vehicle_dice: Dice | None = None
    #: It has a die more within 12", and beyond that none in a turn in which it moves.
    rapid: bool = False
    #: It must be set up after a move, and takes a crew of two unless it is a sniper's.
    heavy: bool = False
    #: When a unit splits its fire, it goes at the vehicle.
    anti_tank: bool = False
    #: The radius of its burst, in inches. A weapon that has one fires indirectly.
    blast: Annotated[float, Field(ge=0, le=12)] = 0
    accurate: bool = False
    #: The most figures in a unit that it hits without a roll, if it throws flame.
    flame: Annotated[int, Field(ge=0, le=40)] = 0
    backfires: bool = False
    sniper: bool = False
    pistol: bool = False

    def __str__(self) -> str:
        dice = "no roll" if self.flame else counted(self.dice, "die", "dice")
        notes = {
            f'{self.dice + 1} within 12"': self.rapid,
            "heavy": self.heavy,
            "indirect": self.blast,
            "backfires": self.backfires,
        }
        values = [inches(self.range), f"WV{self.wv}", dice]
        return ", ".join([*values, *(note for note, applies in notes.items() if applies)])


def _shell(name: str, troops: int, horde: int, **keys: Any) -> Weapon:
    return Weapon(name=name, dice=troops, horde_dice=horde, vehicle_dice=1, **keys)


WEAPONS: Mapping[str, Weapon] = {
    weapon.name: weapon
    for weapon in (
        Weapon(name="assault rifle", range=24, wv=1, rapid=True),
        Weapon(name="advanced rifle", range=24, wv=2, rapid=True),
        Weapon(name="plasma rifle", range=24, wv=6, rapid=True, backfires=True),
        Weapon(name="pistol", range=12, wv=2, pistol=True),
        Weapon(name="SMG", range=12, wv=1, dice=2),
        Weapon(name="shotgun", range=12, wv=0, dice=2),
        Weapon(name="man-stopper shotgun", range=12, wv=1, dice=2),
        Weapon(name="sniper rifle", range=36, wv=2, heavy=True, sniper=True),
        Weapon(name="light support weapon", range=36, wv=1, dice=3),
        Weapon(name="heavy machine gun", range=36, wv=2, dice=3, heavy=True),
        Weapon(name="minigun", range=24, wv=4, dice=4, heavy=True),
        Weapon(name="flame thrower", range=12, wv=1, flame=6),
        Weapon(name="heavy flame thrower", range=12, wv=2, flame=6),
        _shell("HE rocket", 2, 3, range=24, wv=0),
        Weapon(name="HEAP rocket", range=24, wv=4, anti_tank=True),
        _shell("HE missile", 2, 3, range=48, wv=1, heavy=True),
        Weapon(name="HEAP missile", range=48, wv=6, heavy=True, anti_tank=True),
        Weapon(name="40mm cannon", range=48, wv=4, dice=2, heavy=True, anti_tank=True),
        Weapon(name="laser cannon", range=48, wv=6, heavy=True, anti_tank=True),
        _shell("tank cannon", 4, 6, range=72, wv=6, piercing=2, anti_tank=True),
        _shell("light mortar", 3, 4, range=24, wv=1, heavy=True, blast=2),
        _shell("heavy mortar", 3, 4, range=48, wv=1, heavy=True, blast=3),
        _shell("howitzer", 6, 8, range=120, wv=7, piercing=2, blast=4),
    )
}
