"""What a player makes of a platoon that has been rolled by priorities."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.house import Suit
from campaign.systems.fast_and_dirty.raising.picking import ask_squad, ask_squads, key
from campaign.systems.fast_and_dirty.raising.platoon import Platoon, Squad, stepped
from campaign.systems.fast_and_dirty.raising.priority import (
    GRENADES,
    HARDENED,
    PLASMA,
    PROMOTION,
    SPECIALIST,
    TRAIT,
)

_SUITS: Sequence[Suit] = ("none", "light", "improved", "heavy")
_EXPERIENCE = ("inexperienced", "experienced", "veteran")
#: Those that count in any battle come first.
_SPECIALISTS = (
    *("Sharpshooter", "Motivator", "Trigger Happy", "Brawler", "Lucky", "Knife Fighter"),
    *("Forward Observer", "Comms", "Medic", "Tech", "Intruder"),
)


class Change(NamedTuple):
    """The category that needs a point for a change, what it does to a squad, and to which."""

    category: str
    note: str
    make: Callable[[Squad], object] | None
    suits: Callable[[Squad], object] = lambda squad: True


def _up_armour(squad: Squad) -> None:
    squad.give_up(2)
    squad.armour = stepped(_SUITS, squad.armour, 1)


CHANGES: Mapping[str, Change] = {
    "assault troops": Change("aggression", "SMGs and the trait", Squad.go_assault),
    "human wave": Change(
        "manpower", "Three men for the support weapon", lambda squad: squad.trade_support(3)
    ),
    "improved armour": Change(
        "gear",
        "Two riflemen for better armour",
        _up_armour,
        lambda squad: squad.armour != _SUITS[-1] and squad.spares(2),
    ),
    "independent leader": Change("support", "No command squad, and a man more in each", None),
    "local militia": Change(
        "training",
        "Less Quality, more Resolve, and Agile",
        Squad.go_militia,
        lambda squad: squad.quality != "rabble",
    ),
    "more support": Change(
        "firepower", "Two riflemen for a SAW", lambda s: s.add_gunner("SAW"), lambda s: s.spares(2)
    ),
}


def customize(
    form: Form, platoon: Platoon, priorities: Mapping[str, int], traits: Sequence[str]
) -> None:
    """Ask for any changes, and who has all that was rolled, given the traits on offer."""
    _change(form, platoon, priorities)
    weapons = [*_spent(platoon, GRENADES), *_spent(platoon, PLASMA)]
    for turn, (weapon, what) in enumerate(weapons):
        for squad in ask_squad(form, what, [s for s in platoon.squads if s.riflemen > 1], turn):
            squad.arm(weapon)
    for turn, trait in enumerate(_picks(form, platoon, TRAIT, traits)):
        lacking = [squad for squad in platoon.troops if trait not in squad.traits]
        for squad in ask_squad(form, f"{trait} {turn + 1}", lacking, turn):
            squad.learn(trait)
    for turn, specialist in enumerate(_picks(form, platoon, SPECIALIST, _SPECIALISTS)):
        free = (squad for squad in platoon.troops if len(squad.personalities) < squad.size)
        lacking = [squad for squad in free if specialist not in squad.personalities]
        for squad in ask_squad(form, f"{specialist} {turn + 1}", lacking, turn):
            squad.personalities.append(specialist)
    for squad in ask_squads(form, HARDENED, platoon.troops, platoon.unspent.pop(HARDENED)):
        squad.learn(HARDENED)
    for turn, (_, what) in enumerate(_spent(platoon, PROMOTION)):
        junior = [s for s in platoon.squads if s.more["squad_leader"] != _EXPERIENCE[-1]]
        for squad in ask_squad(form, what, junior, turn):
            squad.more["squad_leader"] = stepped(_EXPERIENCE, squad.more["squad_leader"], 1)


def _change(form: Form, platoon: Platoon, priorities: Mapping[str, int]) -> None:
    def barred(name: str, category: str) -> Refused | None:
        cause = f"The change {name} needs a point in {category}."
        return None if priorities[category] else Refused(cause, "Leave it out.")

    options = [
        Option(key(name), name.capitalize(), name, c.note, (), barred(name, c.category))
        for name, c in CHANGES.items()
    ]
    for name in form.several(Question("changes", "Changes", "Any changes?"), options):
        if make := CHANGES[name].make:
            among = [squad for squad in platoon.squads if CHANGES[name].suits(squad)]
            for squad in ask_squads(form, name, among, platoon.varied, exactly=False):
                make(squad)
        else:
            platoon.disband_staff()
            form.say(f"{CHANGES[name].note}.")


def _spent(platoon: Platoon, thing: str) -> list[tuple[str, str]]:
    """Return each of some things that are to be handed out, with a name of its own."""
    return [(thing, f"{thing} {n + 1}") for n in range(platoon.unspent.pop(thing))]


def _picks(form: Form, platoon: Platoon, sort: str, among: Sequence[str]) -> Iterator[str]:
    options = [*(Option(name, name, name) for name in among), Option(NONE, "None", "")]
    for turn, (_, what) in enumerate(_spent(platoon, sort)):
        usual = among[turn % len(among)]
        if name := form.one(
            Question(key(what), what.capitalize(), f"Which {sort}?", usual), options
        ):
            yield name
        else:
            platoon.unspent[sort] += 1
