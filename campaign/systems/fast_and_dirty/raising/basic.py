"""The Basic Force tables: a quick platoon, with a variation, an enhancement and a limitation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from campaign.dice.stream import Dice
from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.house import House, Suit
from campaign.systems.fast_and_dirty.raising.picking import ask_squads
from campaign.systems.fast_and_dirty.raising.platoon import SQUADS, SUPPORT, Platoon, Squad
from campaign.systems.fast_and_dirty.ratings import Quality, Resolve

CLOSE_ORDER = "Close Order"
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
    #: The squads that it could be made to.
    among: Callable[[Platoon], Sequence[Squad]] = lambda platoon: platoon.squads
    #: How many of those the player picks. With None it is made to them all.
    picked: int | None = None
    #: The limitations that cannot be taken with it.
    rules_out: tuple[str, ...] = ()


#: As `Change.picked`, as many as the player likes.
_ANY = 0


def _each(work: Callable[[Squad], object]) -> Callable[[Platoon, Sequence[Squad]], object]:
    return lambda platoon, squads: [work(squad) for squad in squads]


def _set(**values: object) -> Callable[[Platoon, Sequence[Squad]], object]:
    return _each(lambda squad: vars(squad).update(values))


def _everyone(platoon: Platoon) -> Sequence[Squad]:
    return platoon.everyone


def _those(that: Callable[[Squad], object]) -> Callable[[Platoon], Sequence[Squad]]:
    return lambda platoon: [squad for squad in platoon.squads if that(squad)]


def _for_all(note: str, trait: str, *rules_out: str) -> Change:
    return Change(note, _each(lambda squad: squad.learn(trait)), _everyone, None, rules_out)


def _improve_command(platoon: Platoon, _: Sequence[Squad]) -> None:
    assert platoon.staff is not None
    platoon.staff.size += 2
    platoon.staff.armour = platoon.characters[0].armour = "heavy"


def _more_support(platoon: Platoon, squads: Sequence[Squad]) -> None:
    for squad in squads:
        squad.add_gunner(platoon.roll("more support", SUPPORT))


def _firepower(platoon: Platoon, squads: Sequence[Squad]) -> None:
    weapon = platoon.roll("fire-power", SUPPORT)
    for squad in squads:
        squad.arm(weapon)


def _recon(platoon: Platoon, _: Sequence[Squad]) -> None:
    leader = platoon.characters[0]
    platoon.bonus = [Squad("Recon", 5, leader.weapon, traits=["Recon", *leader.traits])]
    _rate(platoon, platoon.bonus)


def _shotguns(squad: Squad) -> None:
    squad.arm("assault shotgun")
    squad.arm("assault shotgun")


def _reinforce(squad: Squad) -> None:
    squad.size += 2


def _gauss(squad: Squad) -> None:
    squad.weapon, squad.support = "gauss rifle", []


def _plasma(squad: Squad) -> None:
    squad.support = ["plasma rifle"]


_TRAINED, _GUNNED = _those(lambda s: s.quality != "rabble"), _those(lambda s: s.support)
_NOTHING = Change("The platoon as it is", lambda platoon, squads: None)
VARIATIONS: Mapping[str, Change] = {
    "none": _NOTHING,
    "assault troops": Change("SMGs and the trait, for all", _each(Squad.go_assault), _everyone),
    "energy weapons": Change("A plasma rifle for the support weapon", _each(_plasma), picked=_ANY),
    "heavy rifles": Change("One squad has only gauss rifles", _each(_gauss), picked=1),
    "human wave": Change(
        "Two men for the support weapon", _each(lambda s: s.trade_support(2)), _GUNNED, _ANY
    ),
    "improved command": Change("Two more men and heavy armour for it", _improve_command),
    "local militia": Change(
        "Less Quality, more Resolve, and Agile", _each(Squad.go_militia), _TRAINED, _ANY
    ),
    "lone leader": Change(
        "No command squad, and a man more in each", lambda p, _: p.disband_staff()
    ),
    "more support": Change(
        "Two riflemen for another support weapon",
        _more_support,
        _those(lambda squad: squad.spares(2)),
        _ANY,
    ),
}
ENHANCEMENTS: Mapping[str, Change] = {
    "fire-power": Change(
        "Another support weapon in each squad", _firepower, rules_out=("under gunned",)
    ),
    "heavy troopers": Change(
        "Heavy armour for two squads", _set(armour="heavy"), picked=2, rules_out=("militia",)
    ),
    "improved intel": Change(
        "+1 for the initiative, until it rolls a 1", lambda p, _: p.side.update(improved_intel=True)
    ),
    "longer range": _for_all("Basic weapons +×1", "Longer Range", "shorter range"),
    "manpower": Change(
        "Two more men in each squad", _each(_reinforce), rules_out=("under strength",)
    ),
    "recon": Change("A Recon squad of five", _recon),
    "urban assault": Change("Two shotguns in each squad", _each(_shotguns), lambda p: p.troops),
    "veterans": Change(
        "One squad's Quality rises",
        _each(lambda squad: squad.train(1)),
        picked=1,
        rules_out=("inexperienced",),
    ),
}
LIMITATIONS: Mapping[str, Change] = {
    "inflexible": _for_all('Coherency is 2"', CLOSE_ORDER),
    "inexperienced": Change("Two squads' Quality falls", _each(lambda s: s.train(-1)), _TRAINED, 2),
    "militia": Change(
        "One squad is Rabble with no armour",
        _set(quality="rabble", armour="none"),
        lambda platoon: platoon.squads[::-1],
        1,
    ),
    "no grenades": _for_all("-2 in an assault", "No Grenades"),
    "shorter range": _for_all("Basic weapons -×1", "Shorter Range"),
    "under gunned": Change(
        "Two squads lose a support weapon", _each(lambda s: s.trade_support(0)), _GUNNED, 2
    ),
    "under strength": Change("A man fewer in each squad", _each(lambda s: s.give_up(1))),
    "war weary": Change("Two squads' Resolve falls", _each(lambda s: s.train(0, -1)), picked=2),
}
#: The optional tables.
EXTRAS = ("heavy weapon", "artillery", "squad leaders", "unknown resolve")


def rolled(dice: Dice, house: House, extras: Sequence[str]) -> Platoon:
    """Roll up a platoon, with some optional tables. It has a battery for each "artillery"."""
    platoon = Platoon(dice)
    count = _house_roll(platoon, "squads", house.platoon_size)
    size = _house_roll(platoon, "strength", house.squad_strength)
    squads = platoon.squads = [Squad(name, size, "") for name in SQUADS[:count]]
    _rate(platoon, squads, resolve="unknown resolve" not in extras)
    weapon = platoon.roll("basic weapon", _WEAPONS)
    for squad in squads:
        squad.weapon = weapon
        squad.arm(platoon.roll("support", SUPPORT))
    platoon.appoint(3, weapon, "light")
    for squad in squads if "squad leaders" in extras else ():
        squad.more["squad_leader"] = platoon.roll("squad leaders", _LEADERS)
    if "heavy weapon" in extras:
        platoon.heavy_weapons.append(platoon.roll("heavy weapon", _HEAVY))
    platoon.artillery = [
        {"name": f"Battery {letter}", "weapon": platoon.roll("artillery", _ARTILLERY)}
        for letter in "AB"[: extras.count("artillery")]
    ]
    return platoon


def customize(form: Form, platoon: Platoon) -> None:
    """Ask for a variation, an enhancement and a limitation, and make them."""
    _ask(form, platoon, "variation", VARIATIONS)
    enhancement = _ask(form, platoon, "enhancement", ENHANCEMENTS)
    _ask(form, platoon, "limitation", LIMITATIONS, enhancement)


def _ask(
    form: Form, platoon: Platoon, sort: str, changes: Mapping[str, Change], beside: str = ""
) -> str:
    def barred(name: str) -> Refused | None:
        if beside and name in ENHANCEMENTS[beside].rules_out:
            cause = f"The limitation {name} would undo the enhancement {beside}."
        elif not changes[name].among(platoon):
            cause = f"No squad of this platoon can take the {sort} {name}."
        else:
            return None
        return Refused(cause, f"Choose another {sort}.")

    options = [Option(n, n.capitalize(), n, c.note, (), barred(n)) for n, c in changes.items()]
    name = form.one(Question(sort, sort.capitalize(), f"Which {sort}?"), options)
    change = changes[name]
    squads = change.among(platoon)
    if change.picked is not None:
        count = change.picked or platoon.varied
        squads = ask_squads(form, name, squads, count, exactly=change.picked != _ANY)
    elif change is not _NOTHING:
        form.say(f"{name.capitalize()}. {change.note}.")
    change.make(platoon, squads)
    return name


def _house_roll(platoon: Platoon, what: str, table: Sequence[int]) -> int:
    """No die is rolled on a table whose entries are all the same."""
    return platoon.roll(what, table) if len(set(table)) > 1 else table[0]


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
