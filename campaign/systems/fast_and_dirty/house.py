"""What a scenario chooses for the whole battle: its advanced rules, and its house values."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from campaign.systems.fast_and_dirty.ratings import Mobility
from campaign.systems.fast_and_dirty.special import keys
from campaign.systems.fast_and_dirty.weapons import Rating

Suit = Literal[
    "none",
    "improvised",
    "light",
    "scout",
    "improved",
    "heavy",
    "battle dress",
    "bio-mech",
    "breach",
    "storm suit",
    "light power",
    "heavy power",
]
Chassis = Literal["APC", "IFV", "light tank", "medium tank", "MBT"]
Speed = Annotated[int, Field(ge=1, le=60)]

SUITS: Mapping[Suit, int] = {
    "none": 0,
    "improvised": 0,
    "light": 1,
    "scout": 1,
    "improved": 2,
    "heavy": 3,
    "battle dress": 4,
    "bio-mech": 4,
    "breach": 4,
    "storm suit": 4,
    "light power": 4,
    "heavy power": 5,
}
POWERED: tuple[Suit, ...] = ("light power", "heavy power")
CHASSIS: Mapping[Chassis, int] = {"APC": 5, "IFV": 6, "light tank": 7, "medium tank": 8, "MBT": 9}
#: Cautious and Standard. At Standard speed a warp vehicle goes anywhere.
SPEEDS: Mapping[Mobility, tuple[int, int]] = {
    "fly": (14, 20),
    "hover": (10, 16),
    "track": (12, 18),
    "walk": (6, 12),
    "wheel": (18, 24),
    "warp": (10, 10),
}


class Options(keys.OptionKeys):
    """The advanced and optional rules that are in play."""

    seize: bool = False
    #: One card a unit, or two; `expanded_cards` adds all of the special cards.
    cards: Annotated[int, Field(ge=0, le=2)] = 0
    plasma_cooler: bool = False
    expanded_cards: bool = False
    lull: bool = False
    opportunity: bool = False
    losing_heart: bool = False
    last_stand: bool = False
    variable_move: bool = False
    bogging: bool = False
    formations: bool = False
    damage: Literal["rolled", "passive", "squad"] = "rolled"
    scatter: bool = False
    pinning: bool = False
    crossfire: bool = False
    wounded: bool = False
    disruption: bool = False
    response: bool = False
    comms: bool = False
    platoons: bool = False
    whole_platoons: bool = False
    atmosphere: Literal["standard", "hostile", "vacuum"] = "standard"
    gravity: Literal["standard", "low", "high"] = "standard"
    night: bool = False


class House(keys.HouseKeys):
    """The values that the book lacks. Each table holds only what a scenario has changed."""

    speeds: dict[Mobility, tuple[Speed, Speed]] = {}
    body_armour: dict[Suit, Rating] = {}
    front_armour: dict[Chassis, Rating] = {}
    #: How much thinner a stock vehicle's armour is at the side, and at the rear and underneath.
    side_loss: Rating = 1
    rear_loss: Rating = 2
    #: The inches within which a fighting vehicle bolsters troops.
    afv_near: Rating = 6
    grenade_anti_tank: Rating = 3
    shock_dice: Rating = 3
    close_in_damage: Rating = 2
    close_in_effect: Rating = 0
    zombies_rush: bool = False
    #: Those whom a unit infects get up and join it. Otherwise they are only counted.
    infected_rise: bool = True
    #: The inches in one level of a feature's height.
    level_height: Rating = 3
    #: By how much jamming must beat a force's comms to cut them.
    jamming_margin: Annotated[int, Field(ge=-4, le=4)] = 1

    def speed(self, mobility: Mobility) -> tuple[int, int]:
        return self.speeds.get(mobility, SPEEDS[mobility])

    def suit(self, suit: Suit) -> int:
        return self.body_armour.get(suit, SUITS[suit])

    def front(self, chassis: Chassis) -> int:
        return self.front_armour.get(chassis, CHASSIS[chassis])
