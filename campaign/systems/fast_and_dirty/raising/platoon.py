"""A platoon as it is being rolled up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from campaign.dice.stream import Dice
from campaign.systems.fast_and_dirty.house import Suit
from campaign.systems.fast_and_dirty.ratings import D6, QUALITIES, RESOLVES, Quality, Resolve
from campaign.text import listed

T = TypeVar("T")
Keys = dict[str, Any]

SQUADS = ("Able", "Baker", "Charlie", "Dog", "Easy")
SUPPORT = ("flame thrower", "SAW", "SAW", "SAW", "grenade launcher", "grenade launcher")
#: The least that is left of a squad, whatever it gives up.
_SMALLEST = 2


def stepped(ladder: Sequence[T], rung: T, steps: int) -> T:
    """Return the rating that is so many above another, or as near to that as there is."""
    return ladder[max(0, min(len(ladder) - 1, ladder.index(rung) + steps))]


@dataclass
class Squad:
    """A squad, or a single figure."""

    name: str
    size: int
    weapon: str
    quality: Quality = "regular"
    resolve: Resolve = "steady"
    armour: Suit = "light"
    support: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    personalities: list[str] = field(default_factory=list)
    #: Its other keys, as a scenario file gives them.
    more: Keys = field(default_factory=dict)

    def train(self, quality: int = 0, resolve: int = 0) -> None:
        self.quality = stepped(QUALITIES, self.quality, quality)
        self.resolve = stepped(RESOLVES, self.resolve, resolve)

    def arm(self, weapon: str) -> None:
        """Give a rifleman a support weapon, unless he is the last."""
        self.support += [weapon] * (len(self.support) + 1 < self.size)

    def give_up(self, figures: int) -> bool:
        """Lose some riflemen, if it can spare them."""
        spared = self.size - figures >= max(_SMALLEST, len(self.support) + 1)
        self.size -= figures * spared
        return spared

    def go_militia(self) -> None:
        """Trade a level of Quality for one of Resolve, and the trait Agile."""
        if self.quality != "rabble":
            self.train(-1, 1)
            self.traits.append("Agile")

    def go_assault(self) -> None:
        self.weapon = "SMG"
        self.traits.append("Assault Troops")

    def trade_support(self, figures: int) -> None:
        """Hand in a support weapon for some more riflemen."""
        if self.support:
            self.support.pop()
            self.size += figures

    @property
    def keys(self) -> Keys:
        own = {key: value for key, value in vars(self).items() if value and key != "more"}
        return own | self.more

    def __str__(self) -> str:
        ratings = f"{self.quality.capitalize()}, {self.resolve.capitalize()}"
        suit = f"{'no' if self.armour == 'none' else self.armour} armour"
        more = (
            key.replace("_", " ") + f" {value}" * (value is not True)
            for key, value in self.more.items()
        )
        kit = [suit, self.weapon, *self.support, *self.traits, *self.personalities, *more]
        return f"{self.size} {ratings}, {', '.join(kit)}"


@dataclass
class Platoon:
    """What has been rolled, and the dice that it took."""

    dice: Dice
    squads: list[Squad] = field(default_factory=list)
    #: The troopers who go with its leader, if any do, and the single figures, its leader first.
    staff: Squad | None = None
    characters: list[Squad] = field(default_factory=list)
    heavy_weapons: list[str] = field(default_factory=list)
    #: The traits that all of it has, its gun teams too.
    shared_traits: list[str] = field(default_factory=list)
    #: The keys of each of its batteries, and any other keys of its side.
    artillery: list[Keys] = field(default_factory=list)
    side: Keys = field(default_factory=dict)
    #: What its player has still to choose.
    unspent: list[str] = field(default_factory=list)
    _rolled: dict[str, list[int]] = field(default_factory=dict)

    def roll(self, what: str, table: Sequence[T]) -> T:
        """Roll on a table that has an entry for each face."""
        face = self.dice.roll(D6)
        self._rolled.setdefault(what, []).append(face)
        return table[face - 1]

    def count(self, what: str, dice: int, needs: int = 5) -> int:
        """Return how many of some dice show a number or more."""
        return sum(self.roll(what, range(1, D6 + 1)) >= needs for _ in range(dice))

    def appoint(self, troopers: int, weapon: str, armour: Suit) -> None:
        """Give it a Novice leader, and some troopers to go with him."""
        self.staff = Squad("Command", troopers, weapon, armour=armour)
        keys = {"leadership": "novice", "joins": self.staff.name}
        self.characters = [Squad("Lieutenant", 1, weapon, armour=armour, more=keys)]

    def disband_staff(self) -> None:
        """Leave its leader on his own, and give each squad one more trooper."""
        self.staff = None
        del self.characters[0].more["joins"]
        for squad in self.squads:
            squad.size += 1

    @property
    def troops(self) -> list[Squad]:
        """Its squads, with the command squad."""
        return [*self.squads, *([self.staff] if self.staff else [])]

    @property
    def everyone(self) -> list[Squad]:
        return [*self.troops, *self.characters]

    @property
    def keys(self) -> Keys:
        """Its side's keys in a scenario file."""
        like = self.squads[0]
        crews = {"quality": "regular", "armour": like.armour, "traits": self.shared_traits}
        teams = [
            {"name": f"Gun Team {'ABCDE'[n]}", "heavy": weapon, **crews}
            for n, weapon in enumerate(self.heavy_weapons)
        ]
        units = [*(squad.keys for squad in self.everyone), *teams]
        return {"units": units, "artillery": self.artillery, **self.side}

    @property
    def working(self) -> str:
        rolls = (f"{what} {' '.join(map(str, faces))}" for what, faces in self._rolled.items())
        return f"Rolled: {'; '.join(rolls)}."

    def roster(self) -> Iterator[tuple[str, str]]:
        """Yield a heading and a line for each part of it."""
        yield from ((squad.name, str(squad)) for squad in self.everyone)
        rest = {
            "Heavy weapons": self.heavy_weapons,
            "Artillery": [battery["weapon"] for battery in self.artillery],
            "The force": [key.replace("_", " ") for key in self.side],
            "Still to choose": self.unspent,
        }
        yield from ((heading, listed(items)) for heading, items in rest.items() if items)
