"""What infantry cost in points."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from campaign import names
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.forces import Figure, Unit
from campaign.systems.fast_and_dirty.ratings import Quality, Resolve

#: A Steady Conscript in light armour, with an assault rifle.
BASE = 4
ARMOUR = {
    "battle dress": 3,
    "bio-mech": 5,
    "breach": 3.5,
    "heavy power": 9,
    "heavy": 2,
    "improved": 1,
    "improvised": -0.5,
    "light power": 6,
    "light": 0,
    "none": -1,
    "scout": 0.5,
    "storm suit": 3,
}
WEAPONS = {
    "AMAW": 3,
    "assault rifle": 0,
    "assault shotgun": 1,
    "beam rifle": 5,
    "combat blade": 1,
    "flame thrower": 3,
    "fusion gun": 3,
    "grenade launcher": 3,
    "laser rifle": 0.5,
    "marksman's weapon": 1,
    "missile rack": 6,
    "multi-gun": 4,
    "plasma rifle": 4,
    "rapid fire SAW": 4,
    "rifle grenades": 1,
    "SAW": 3,
    "SMG": -0.5,
}
#: These are worked out from another edition's prices.
BORROWED = {
    "unarmed": -1,
    "low-tech rifle": -0.25,
    "assault carbine": -0.25,
    "high-tech rifle": 0.25,
    "gauss rifle": 1,
    "blaster": 1,
}
PERSONALITIES = {
    "Brawler": 1,
    "Comms": 2,
    "Forward Observer": 1,
    "Intruder": 2,
    "Knife Fighter": 1,
    "Lucky": 1,
    "Medic": 2,
    "Motivator": 2,
    "Sharpshooter": 3,
    "Tech": 1,
    "Trigger Happy": 1,
}
#: A figure's price is multiplied by the sum of these two.
BY_QUALITY: Mapping[Quality, float] = {"rabble": 0.7, "conscript": 1, "regular": 1.3, "elite": 1.6}
BY_RESOLVE: Mapping[Resolve, float] = {
    "reluctant": -0.5,
    "uncertain": -0.3,
    "steady": 0,
    "determined": 0.3,
}


@dataclass(frozen=True)
class Line:
    """What each of some figures costs: its kit, with the price of each item, and a multiplier."""

    kit: tuple[tuple[str, float], ...]
    factor: float

    @property
    def each(self) -> float:
        return round((BASE + sum(price for _, price in self.kit)) * self.factor, 3)

    def __str__(self) -> str:
        kit = "".join(f", {price:+g} {name}" for name, price in self.kit if price)
        return f"({BASE}{kit}) × {self.factor:g} = {self.each:g}"


def bill(unit: Unit, house: Mapping[str, float]) -> Counter[Line]:
    """Return how many of a unit's figures cost what, given the prices that a scenario sets."""
    sorts = {
        "a vehicle": unit.vehicle,
        "a heavy weapon": unit.crew,
        "a character": unit.character,
        "a psionic": unit.aptitude,
    }
    if sort := next((sort for sort, applies in sorts.items() if applies), None):
        fix = "In a scenario, give the unit its own cost."
        raise Refused(f"There is no price for {sort}, such as {unit.name}.", fix)
    lists = (ARMOUR, WEAPONS, BORROWED, PERSONALITIES, house)
    prices = {names.fold(name): price for each in lists for name, price in each.items()}
    factor = round(BY_QUALITY[unit.quality] + BY_RESOLVE[unit.resolve], 1)

    def priced(name: str) -> tuple[str, float]:
        if names.fold(name) not in prices:
            fix = "In a scenario, set one in house.prices, or give the unit its own cost."
            raise Refused(f"There is no price for {name}, which {unit.name} has.", fix)
        return f"{name} armour" if name in ARMOUR else name, prices[names.fold(name)]

    return Counter(Line(tuple(map(priced, _kit(unit, f))), factor) for f in unit.figures)


def cost(lines: Mapping[Line, int]) -> float:
    """Return what a bill comes to."""
    return round(sum(line.each * count for line, count in lines.items()), 2)


def _kit(unit: Unit, figure: Figure) -> list[str]:
    grenades = ["anti-tank grenades"] * unit.anti_tank_grenades
    own = filter(None, [figure.weapon or "unarmed", figure.personality])
    return [unit.suit, *own, *unit.traits, *grenades]
