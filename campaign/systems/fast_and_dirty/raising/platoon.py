"""A platoon as it is being rolled up."""

from collections import Counter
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

    @property
    def riflemen(self) -> int:
        return self.size - len(self.support)

    def arm(self, weapon: str) -> None:
        """Give a rifleman a support weapon, unless he is the last."""
        self.support += [weapon] * (self.riflemen > 1)

    def spares(self, figures: int) -> bool:
        """Return whether it could do without some riflemen."""
        return self.riflemen > figures and self.size - figures >= _SMALLEST

    def give_up(self, figures: int) -> None:
        self.size -= figures * self.spares(figures)

    def add_gunner(self, weapon: str) -> None:
        """Swap two riflemen for one man with a support weapon."""
        self.size -= 1
        self.support.append(weapon)

    def go_militia(self) -> None:
        """Trade a level of Quality for one of Resolve, and the trait Agile."""
        self.train(-1, 1)
        self.learn("Agile")

    def go_assault(self) -> None:
        self.weapon = "SMG"
        self.learn("Assault Troops")

    def learn(self, *traits: str) -> None:
        self.traits = list(dict.fromkeys([*self.traits, *traits]))

    def trade_support(self, figures: int) -> None:
        """Hand in a support weapon for some more riflemen."""
        self.support.pop()
        self.size += figures

    @property
    def keys(self) -> Keys:
        own = {key: value for key, value in vars(self).items() if value and key != "more"}
        return own | self.more

    def __str__(self) -> str:
        known = "unknown_resolve" not in self.more
        ratings = self.quality.capitalize() + f", {self.resolve.capitalize()}" * known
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
    #: Those that it has gained since, which are not basic squads.
    bonus: list[Squad] = field(default_factory=list)
    #: The troopers who go with its leader, if any do, and the single figures, its leader first.
    staff: Squad | None = None
    characters: list[Squad] = field(default_factory=list)
    heavy_weapons: list[str] = field(default_factory=list)
    #: The traits that all of it has, its gun teams too.
    shared_traits: list[str] = field(default_factory=list)
    #: The keys of each of its batteries, and any other keys of its side.
    artillery: list[Keys] = field(default_factory=list)
    side: Keys = field(default_factory=dict)
    #: How many of each thing its player has still to hand out.
    unspent: Counter[str] = field(default_factory=Counter)
    #: The most squads that are suggested for a change which is open to any number.
    varied: int = len(SQUADS)
    #: Each die, and what it was for.
    rolls: list[tuple[str, int]] = field(default_factory=list)

    def roll(self, what: str, table: Sequence[T]) -> T:
        """Roll on a table that has an entry for each face."""
        face = self.dice.roll(D6)
        self.rolls.append((what, face))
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
        return [*self.squads, *self.bonus, *([self.staff] if self.staff else [])]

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

    def working(self, start: int = 0) -> str:
        """Return its dice from some place on, with what they were for."""
        faces: dict[str, str] = {}
        for what, face in self.rolls[start:]:
            faces[what] = f"{faces.get(what, what)} {face}"
        return f"Rolled: {'; '.join(faces.values())}." * bool(faces)

    def roster(self) -> Iterator[tuple[str, str]]:
        """Yield a heading and a line for each part of it."""
        yield from ((squad.name, str(squad)) for squad in self.everyone)
        rest = {
            "Heavy weapons": self.heavy_weapons,
            "Artillery": [battery["weapon"] for battery in self.artillery],
            "The force": [key.replace("_", " ") for key in self.side],
            "Still to hand out": [f"{n} × {what}" for what, n in self.unspent.items() if n],
        }
        yield from ((heading, listed(items)) for heading, items in rest.items() if items)
