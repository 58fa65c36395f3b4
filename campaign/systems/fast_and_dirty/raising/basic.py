"""The Basic Force tables: a quick platoon, with a variation, an enhancement and a limitation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from campaign.dice.stream import Dice
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.house import Suit
from campaign.systems.fast_and_dirty.raising.platoon import SQUADS, SUPPORT, Platoon, Squad
from campaign.systems.fast_and_dirty.ratings import Quality, Resolve

#: These two are house tables.
PLATOON_SIZE, SQUAD_STRENGTH = (3, 3, 3, 4, 4, 4), (6, 6, 8, 8, 10, 10)
QUALITY: Sequence[Quality] = ("rabble", "conscript", "conscript", "conscript", "regular", "regular")
RESOLVE: Sequence[Resolve] = ("uncertain", "steady", "steady", "steady", "steady", "determined")
_ARMOUR: Sequence[Suit] = ("none", "light", "light", "light", "light", "improved")
_WEAPONS = ("low-tech rifle",) * 2 + ("assault carbine",) * 2 + ("assault rifle",) * 2
_LEADERS = ("inexperienced",) * 2 + ("experienced",) * 2 + ("veteran",) * 2
_HEAVY = ("light autocannon",) * 2 + ("light chain gun",) * 2 + ("heavy machine gun",) * 2
_ARTILLERY = ("light mortar",) * 2 + ("light cannon",) * 2 + ("medium cannon",) * 2


@dataclass(frozen=True)
class Change:
    """Something that a player may choose for a platoon. `make` is given it and some squads."""

    note: str
    make: Callable[[Platoon, Sequence[Squad]], object]
    #: The limitations that cannot be taken with it.
    rules_out: tuple[str, ...] = ()


def _each(
    note: str,
    work: Callable[[Squad], object],
    whom: Callable[[Platoon], Sequence[Squad]] | None = None,
    *rules_out: str,
) -> Change:
    """Return a change to some squads. With no `whom`, it is to as many as the player likes."""
    return Change(note, lambda p, some: [work(s) for s in (whom(p) if whom else some)], rules_out)


def _basic(platoon: Platoon) -> Sequence[Squad]:
    return platoon.squads


def _all(platoon: Platoon) -> Sequence[Squad]:
    return platoon.troops


def _first(count: int, has: Callable[[Squad], object]) -> Callable[[Platoon], Sequence[Squad]]:
    """Return what picks so many squads, out of those to which a change makes a difference."""
    return lambda platoon: [squad for squad in platoon.squads if has(squad)][:count]


def _trait(name: str) -> Callable[[Squad], object]:
    return lambda squad: squad.traits.append(name)


def _set(**values: object) -> Callable[[Squad], object]:
    return lambda squad: vars(squad).update(values)


def _improve_command(platoon: Platoon, _: Sequence[Squad]) -> None:
    assert platoon.staff is not None
    platoon.staff.size += 2
    platoon.staff.armour = platoon.characters[0].armour = "heavy"


def _more_support(platoon: Platoon, squads: Sequence[Squad]) -> None:
    for squad in squads:
        if squad.give_up(1):
            squad.arm(platoon.roll("more support", SUPPORT))


def _firepower(platoon: Platoon, _: Sequence[Squad]) -> None:
    weapon = platoon.roll("fire-power", SUPPORT)
    for squad in platoon.squads:
        squad.arm(weapon)


def _recon(platoon: Platoon, _: Sequence[Squad]) -> None:
    scouts = Squad("Recon", 5, platoon.squads[-1].weapon, traits=["Recon"])
    platoon.squads.append(scouts)
    _rate(platoon, [scouts])


def _shotguns(squad: Squad) -> None:
    squad.arm("assault shotgun")
    squad.arm("assault shotgun")


def _reinforce(squad: Squad) -> None:
    squad.size += 2


def _gauss(squad: Squad) -> None:
    squad.weapon, squad.support = "gauss rifle", []


VARIATIONS: Mapping[str, Change] = {
    "none": Change("The platoon as it is rolled", lambda platoon, squads: None),
    "assault troops": _each("SMGs and the trait, for all", Squad.go_assault, _all),
    "energy weapons": _each(
        "A plasma rifle for the support weapon", lambda s: _set(support=["plasma rifle"])(s)
    ),
    "heavy rifles": _each("One squad has only gauss rifles", _gauss, _first(1, bool)),
    "human wave": _each("Two men for the support weapon", lambda s: s.trade_support(2), _basic),
    "improved command": Change("Two more men and heavy armour for it", _improve_command),
    "local militia": _each("Less Quality, more Resolve, and Agile", Squad.go_militia),
    "lone leader": Change(
        "No command squad, and a man more in each", lambda p, _: p.disband_staff()
    ),
    "more support": Change("Two riflemen for another support weapon", _more_support),
}
ENHANCEMENTS: Mapping[str, Change] = {
    "fire-power": Change("Another support weapon in each squad", _firepower, ("under gunned",)),
    "heavy troopers": _each(
        "Heavy armour for two squads", _set(armour="heavy"), _first(2, bool), "militia"
    ),
    "improved intel": Change(
        "+1 for the initiative, until it rolls a 1", lambda p, _: p.side.update(improved_intel=True)
    ),
    "longer range": _each("Basic weapons +×1", _trait("Longer Range"), _all, "shorter range"),
    "manpower": _each("Two more men in each squad", _reinforce, _basic, "under strength"),
    "recon": Change("A Recon squad of five", _recon),
    "urban assault": _each("Two shotguns in each squad", _shotguns, _all),
    "veterans": _each(
        "One squad's Quality rises", lambda s: s.train(1), _first(1, bool), "inexperienced"
    ),
}
LIMITATIONS: Mapping[str, Change] = {
    "inflexible": _each('Coherency is 2"', _trait("Inflexible"), _all),
    "inexperienced": _each(
        "Two squads' Quality falls",
        lambda s: s.train(-1),
        _first(2, lambda s: s.quality != "rabble"),
    ),
    "militia": _each(
        "One squad is Rabble with no armour",
        _set(quality="rabble", armour="none"),
        lambda platoon: platoon.squads[-1:],
    ),
    "no grenades": _each("-2 in an assault", _trait("No Grenades"), _all),
    "shorter range": _each("Basic weapons -×1", _trait("Shorter Range"), _all),
    "under gunned": _each(
        "Two squads lose a support weapon",
        lambda s: s.trade_support(0),
        _first(2, lambda s: s.support),
    ),
    "under strength": _each("A man fewer in each squad", lambda s: s.give_up(1), _basic),
    "war weary": _each("Two squads' Resolve falls", lambda s: s.train(0, -1), _first(2, bool)),
}


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What a player picks, and which of the optional tables are used."""

    variation: str = "none"
    enhancement: str = "manpower"
    limitation: str = "war weary"
    #: The most squads that take a variation which is open to any number.
    varied: int = len(SQUADS)
    #: Given in place of a roll on the two house tables.
    squads: int = 0
    strength: int = 0
    squad_leaders: bool = False
    unknown_resolve: bool = False
    heavy_weapon: bool = False
    batteries: int = 0


def clash(enhancement: str, limitation: str) -> Refused | None:
    """Return why a limitation cannot go with an enhancement, if it cannot."""
    cause = f"The limitation {limitation} would undo the enhancement {enhancement}."
    barred = limitation in ENHANCEMENTS[enhancement].rules_out
    return Refused(cause, "Choose another limitation.") if barred else None


def raised(dice: Dice, choices: Choices) -> Platoon:
    """Roll up a platoon."""
    if refusal := clash(choices.enhancement, choices.limitation):
        raise refusal
    platoon = Platoon(dice)
    count = choices.squads or platoon.roll("squads", PLATOON_SIZE)
    size = choices.strength or platoon.roll("strength", SQUAD_STRENGTH)
    squads = platoon.squads = [Squad(name, size, "") for name in SQUADS[:count]]
    _rate(platoon, squads, resolve=not choices.unknown_resolve)
    weapon = platoon.roll("basic weapon", _WEAPONS)
    for squad in squads:
        squad.weapon = weapon
        squad.arm(platoon.roll("support", SUPPORT))
    platoon.appoint(3, weapon, "light")
    VARIATIONS[choices.variation].make(platoon, squads[: choices.varied])
    ENHANCEMENTS[choices.enhancement].make(platoon, ())
    LIMITATIONS[choices.limitation].make(platoon, ())
    for squad in squads if choices.squad_leaders else ():
        squad.more["squad_leader"] = platoon.roll("squad leaders", _LEADERS)
    if choices.heavy_weapon:
        platoon.heavy_weapons.append(platoon.roll("heavy weapon", _HEAVY))
    platoon.artillery = [
        {"name": f"Battery {letter}", "weapon": platoon.roll("artillery", _ARTILLERY)}
        for letter in "AB"[: choices.batteries]
    ]
    return platoon


def _rate(platoon: Platoon, squads: Sequence[Squad], *, resolve: bool = True) -> None:
    for squad in squads:
        squad.quality = platoon.roll("Quality", QUALITY)
    for squad in squads:
        if resolve:
            squad.resolve = platoon.roll("Resolve", RESOLVE)
        else:
            squad.more["unknown_resolve"] = True
    for squad in squads:
        squad.armour = platoon.roll("armour", _ARMOUR)
