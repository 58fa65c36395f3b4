"""Advanced force generation: nine points of priority, shared among six categories."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from campaign.dice.stream import Dice
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.house import Suit
from campaign.systems.fast_and_dirty.raising.platoon import SQUADS, SUPPORT, Platoon, Squad, stepped
from campaign.systems.fast_and_dirty.ratings import LEADERSHIPS

CATEGORIES = ("manpower", "firepower", "gear", "support", "training", "aggression")
POINTS, TOP = 9, 3


def _row(*spans: tuple[int, Any]) -> list[Any]:
    """Return an entry for each face, given the highest face of each span."""
    return [next(entry for highest, entry in spans if face <= highest) for face in range(1, 7)]


_LOW_TECH, _CARBINE, _RIFLE = "low-tech rifle", "assault carbine", "assault rifle"
# Each table has a row for each priority, from Low to Top.
_PLATOON_SIZE = (
    _row((1, 2), (6, 3)),
    _row((4, 3), (6, 4)),
    _row((2, 3), (6, 4)),
    _row((5, 4), (6, 5)),
)
_STRENGTH = [_row((2, least), (4, least + 2), (6, least + 4)) for least in (4, 6, 8, 8)]
_WEAPONS = (
    _row((1, "SMG"), (5, _LOW_TECH), (6, _CARBINE)),
    _row((2, _LOW_TECH), (4, _CARBINE), (6, _RIFLE)),
    _row((2, _CARBINE), (4, _RIFLE), (6, "high-tech rifle")),
    _row((2, _RIFLE), (4, "high-tech rifle"), (6, "gauss rifle")),
)
_ARMOUR = (
    _row((3, "none"), (6, "light")),
    _row((1, "none"), (5, "light"), (6, "improved")),
    _row((2, "light"), (5, "improved"), (6, "heavy")),
    _row((2, "improved"), (6, "heavy")),
)
_QUALITY = (
    _row((2, "rabble"), (6, "conscript")),
    _row((1, "rabble"), (4, "conscript"), (6, "regular")),
    _row((2, "conscript"), (5, "regular"), (6, "elite")),
    _row((1, "conscript"), (5, "regular"), (6, "elite")),
)
_RESOLVE = (
    _row((1, "reluctant"), (4, "uncertain"), (6, "steady")),
    _row((1, "uncertain"), (5, "steady"), (6, "determined")),
    _row((3, "steady"), (6, "determined")),
    _row((1, "steady"), (6, "determined")),
)
_HEAVY = (
    *("light autocannon", "light beam", "light cannon"),
    *("light chain gun", "heavy machine gun", "light rail gun"),
)
_NATURES = _row((2, "Villain"), (4, "Hero"), (6, "Legend"))
_APTITUDES = _row((2, "marginal"), (4, "competent"), (6, "expert"))
_GIFTS = (
    *(("Aerial", "Swift"), ("Agile", "Infiltration"), ("Elusive", "Stealth")),
    *(("Fanatic", "Self Repairing"), ("Shock Troops", "Tough"), ("Regenerate", "Terrifying")),
)
_FLAWS = ("Aggressive", "Berserk", "Shaky", "Slow", "Slow Firing", "Relentless")
_SUITS: Sequence[Suit] = ("none", "light", "improved", "heavy")
_EXPERIENCE = ("inexperienced", "experienced", "veteran")
#: The specialists that are taken, in order, unless the player names others.
SPECIALISTS = ("Sharpshooter", "Motivator", "Trigger Happy", "Brawler", "Lucky")


def _up_armour(squad: Squad) -> None:
    if squad.armour != _SUITS[-1] and squad.give_up(2):
        squad.armour = stepped(_SUITS, squad.armour, 1)


def _add_a_saw(squad: Squad) -> None:
    if squad.size - len(squad.support) > 2 and squad.give_up(1):
        squad.arm("SAW")


#: Each change that is open to a platoon, with the category that needs a point for it.
CHANGES: Mapping[str, tuple[str, Callable[[Squad], object] | None]] = {
    "assault troops": ("aggression", Squad.go_assault),
    "human wave": ("manpower", lambda squad: squad.trade_support(3)),
    "improved armour": ("gear", _up_armour),
    "independent leader": ("support", None),
    "local militia": ("training", Squad.go_militia),
    "more support": ("firepower", _add_a_saw),
}


@dataclass(frozen=True, kw_only=True)
class Choices:
    """The points given to each category, and what else a player picks."""

    priorities: Mapping[str, int]
    changes: Sequence[str] = ()
    #: The most squads that take each change.
    varied: int = len(SQUADS)
    #: What its picks of traits and of specialists are spent on, in order.
    traits: Sequence[str] = ()
    specialists: Sequence[str] = SPECIALISTS
    #: Strength, Resolve and heavy weapons are rolled one by one.
    separately: bool = False
    heroes: bool = False
    psionics: bool = False
    not_like_us: bool = False


def raised(dice: Dice, choices: Choices) -> Platoon:
    """Roll up a platoon."""
    given = choices.priorities
    if (spent := sum(given.values())) != POINTS:
        raise Refused(f"The priorities come to {spent} points.", f"Share out {POINTS}.")
    for change in choices.changes:
        if not given[category := CHANGES[change][0]]:
            raise Refused(f"The change {change} needs a point in {category}.", "Give it one.")
    rolling = _Rolling(Platoon(dice), choices)
    rolling.muster()
    rolling.equip()
    rolling.train()
    rolling.change()
    rolling.promote()
    rolling.embellish()
    return rolling.platoon


@dataclass(frozen=True)
class _Rolling:
    platoon: Platoon
    choices: Choices

    def level(self, category: str) -> int:
        return self.choices.priorities[category]

    def quantity(self, what: str, category: str) -> int:
        """Take a Quantity Test."""
        return self.platoon.count(what, 2 + self.level(category))

    def for_each(self, what: str, table: Sequence[Any], count: int) -> list[Any]:
        """Roll once for them all, or for each if the player has said so."""
        if self.choices.separately or not count:
            return [self.platoon.roll(what, table) for _ in range(count)]
        return [self.platoon.roll(what, table)] * count

    def shared(self, items: Sequence[str]) -> list[tuple[Squad, str]]:
        """Deal some things out among the squads."""
        return list(zip(cycle(self.platoon.squads), items, strict=False))

    def muster(self) -> None:
        platoon, manpower, firepower = self.platoon, self.level("manpower"), self.level("firepower")
        count = platoon.roll("squads", _PLATOON_SIZE[manpower])
        sizes = self.for_each("strength", _STRENGTH[manpower], count)
        weapon = platoon.roll("basic weapon", _WEAPONS[firepower])
        platoon.squads = [Squad(*each, weapon) for each in zip(SQUADS, sizes, strict=False)]
        for squad in platoon.squads:
            squad.arm(platoon.roll("support", SUPPORT))
        extras = ["rifle grenades"] * self.quantity("rifle grenades", "firepower")
        for squad, extra in self.shared([*extras, *["plasma rifle"] * (firepower == TOP)]):
            squad.arm(extra)

    def equip(self) -> None:
        platoon, gear = self.platoon, self.level("gear")
        armour = platoon.roll("armour", _ARMOUR[gear])
        platoon.appoint(3 + max(0, self.level("manpower") - 1), platoon.squads[0].weapon, armour)
        for squad in platoon.squads:
            squad.armour = armour
            if gear >= TOP - 1 and platoon.count("jet packs", 1, 5 if gear == TOP else 6):
                squad.traits.append("Jump Packs")
        guns = self.quantity("heavy weapons", "support")
        platoon.heavy_weapons = self.for_each("their type", _HEAVY, guns)
        platoon.artillery = [
            {"name": f"Mortars {letter}", "weapon": "light mortar", "quality": "regular"}
            for letter in "ABCDE"[: self.quantity("artillery", "support")]
        ]

    def train(self) -> None:
        platoon, choices = self.platoon, self.choices
        for squad in platoon.squads:
            squad.quality = platoon.roll("Quality", _QUALITY[self.level("training")])
        for squad, trait in self.spend("traits", choices.traits):
            squad.traits += [trait] * (trait not in squad.traits)
        for squad, specialist in self.spend("specialists", choices.specialists):
            squad.personalities.append(specialist)
        table = _RESOLVE[self.level("aggression")]
        resolves = self.for_each("Resolve", table, len(platoon.squads))
        for squad, resolve in zip(platoon.squads, resolves, strict=True):
            squad.resolve = resolve
        for squad in platoon.troops[: self.quantity("Hardened", "aggression")]:
            squad.traits += ["Hardened"] * ("Hardened" not in squad.traits)

    def spend(self, what: str, wanted: Sequence[str]) -> list[tuple[Squad, str]]:
        picks = self.quantity(what, "training")
        if (left := picks - len(wanted)) > 0:
            self.platoon.unspent.append(f"{left} of the {what}")
        return self.shared(wanted[:picks])

    def change(self) -> None:
        for change in dict.fromkeys(self.choices.changes):
            if work := CHANGES[change][1]:
                for squad in self.platoon.squads[: self.choices.varied]:
                    work(squad)
            else:
                self.platoon.disband_staff()

    def promote(self) -> None:
        squads, leader = self.platoon.squads, self.platoon.characters[0]
        rise = self.quantity("leadership", "training")
        leader.more["leadership"] = stepped(LEADERSHIPS, "novice", rise)
        each, over = divmod(self.quantity("squad leaders", "training"), len(squads))
        for place, squad in enumerate(squads):
            squad.more["squad_leader"] = stepped(
                _EXPERIENCE, "inexperienced", each + (place < over)
            )

    def embellish(self) -> None:
        platoon, choices, like = self.platoon, self.choices, self.platoon.squads[0]
        for letter in "ABC"[: choices.heroes and platoon.count("heroes", 3)]:
            hero = Squad(f"Champion {letter}", 1, like.weapon, armour=like.armour)
            hero.traits = ["Agile", platoon.roll("their nature", _NATURES)]
            hero.more["leadership"] = "experienced"
            platoon.characters.append(hero)
        if choices.psionics and platoon.count("psionic", 1):
            platoon.characters[0].more["aptitude"] = platoon.roll("Aptitude", _APTITUDES)
        if choices.not_like_us:
            alien = [*platoon.roll("gifts", _GIFTS), platoon.roll("flaw", _FLAWS)]
            platoon.shared_traits = alien
            for squad in platoon.everyone:
                squad.traits = list(dict.fromkeys([*squad.traits, *alien]))
