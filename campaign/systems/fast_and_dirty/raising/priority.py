"""Advanced force generation: nine points of priority, shared among six categories."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.dice.stream import Dice
from campaign.refusal import Refused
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
#: The optional tables. With the first, strength, Resolve and heavy weapons are rolled one by one.
EXTRAS = ("separate rolls", "heroic characters", "psionics", "not like us")
#: What the dice leave for a player to hand out.
GRENADES, PLASMA, HARDENED = "rifle grenades", "plasma rifle", "Hardened"
TRAIT, SPECIALIST, PROMOTION = "trait", "specialist", "promotion"


def rolled(dice: Dice, priorities: Mapping[str, int], extras: Sequence[str]) -> Platoon:
    """Roll up a platoon, given the points for each category and some optional tables."""
    if (spent := sum(priorities.values())) != POINTS:
        raise Refused(f"The priorities come to {spent} points.", f"Share out {POINTS}.")
    rolling = _Rolling(Platoon(dice), priorities, extras)
    rolling.muster()
    rolling.equip()
    rolling.train()
    rolling.embellish()
    return rolling.platoon


@dataclass(frozen=True)
class _Rolling:
    platoon: Platoon
    levels: Mapping[str, int]
    extras: Sequence[str]

    def quantity(self, what: str, category: str) -> int:
        """Take a Quantity Test."""
        return self.platoon.count(what, 2 + self.levels[category])

    def for_each(self, what: str, table: Sequence[Any], count: int) -> list[Any]:
        """Roll once for them all, or for each if the player has said so."""
        if "separate rolls" in self.extras or not count:
            return [self.platoon.roll(what, table) for _ in range(count)]
        return [self.platoon.roll(what, table)] * count

    def muster(self) -> None:
        platoon = self.platoon
        manpower, firepower = self.levels["manpower"], self.levels["firepower"]
        count = platoon.roll("squads", _PLATOON_SIZE[manpower])
        sizes = self.for_each("strength", _STRENGTH[manpower], count)
        weapon = platoon.roll("basic weapon", _WEAPONS[firepower])
        platoon.squads = [Squad(*each, weapon) for each in zip(SQUADS, sizes, strict=False)]
        for squad in platoon.squads:
            squad.arm(platoon.roll("support", SUPPORT))
        platoon.unspent[GRENADES] = self.quantity(GRENADES, "firepower")
        platoon.unspent[PLASMA] = int(firepower == TOP)

    def equip(self) -> None:
        platoon, gear = self.platoon, self.levels["gear"]
        armour = platoon.roll("armour", _ARMOUR[gear])
        platoon.appoint(3 + max(0, self.levels["manpower"] - 1), platoon.squads[0].weapon, armour)
        for squad in platoon.squads:
            squad.armour = armour
            if gear >= TOP - 1 and platoon.count("jet packs", 1, 5 if gear == TOP else 6):
                squad.learn("Jump Packs")
        guns = self.quantity("heavy weapons", "support")
        platoon.heavy_weapons = self.for_each("their type", _HEAVY, guns)
        platoon.artillery = [
            {"name": f"Mortars {letter}", "weapon": "light mortar", "quality": "regular"}
            for letter in "ABCDE"[: self.quantity("artillery", "support")]
        ]

    def train(self) -> None:
        platoon, unspent = self.platoon, self.platoon.unspent
        for squad in platoon.squads:
            squad.quality = platoon.roll("Quality", _QUALITY[self.levels["training"]])
            squad.more["squad_leader"] = "inexperienced"
        unspent[TRAIT] = self.quantity("traits", "training")
        unspent[SPECIALIST] = self.quantity("specialists", "training")
        table = _RESOLVE[self.levels["aggression"]]
        resolves = self.for_each("Resolve", table, len(platoon.squads))
        for squad, resolve in zip(platoon.squads, resolves, strict=True):
            squad.resolve = resolve
        unspent[HARDENED] = self.quantity(HARDENED, "aggression")
        rise = self.quantity("leadership", "training")
        platoon.characters[0].more["leadership"] = stepped(LEADERSHIPS, "novice", rise)
        unspent[PROMOTION] = self.quantity("squad leaders", "training")

    def embellish(self) -> None:
        platoon, extras, like = self.platoon, self.extras, self.platoon.squads[0]
        for letter in "ABC"[: "heroic characters" in extras and platoon.count("heroes", 3)]:
            hero = Squad(f"Champion {letter}", 1, like.weapon, armour=like.armour)
            hero.learn("Agile", platoon.roll("their nature", _NATURES))
            hero.more["leadership"] = "experienced"
            platoon.characters.append(hero)
        if "psionics" in extras and platoon.count("psionic", 1):
            platoon.characters[0].more["aptitude"] = platoon.roll("Aptitude", _APTITUDES)
        if "not like us" in extras:
            platoon.shared_traits = [*platoon.roll("gifts", _GIFTS), platoon.roll("flaw", _FLAWS)]
            for squad in platoon.everyone:
                squad.learn(*platoon.shared_traits)
