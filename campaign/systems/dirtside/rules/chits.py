"""Damage chits: drawing them from the pot, what they do, and the odds of that."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

from campaign.dice.stream import Dice
from campaign.systems.dirtside.house import Pot
from campaign.systems.dirtside.weapons import Validity
from campaign.text import listed, strong

#: A chit is its colour's initial and its value, such as "R2", or is one of these.
BOOM, MOBILITY, TARGET_DOWN, FIRER_DOWN = SPECIALS = ("BOOM", "M", "T", "F")
_COLOURS = {"R": "red", "Y": "yellow", "G": "green"}


class Draw(NamedTuple):
    """The chits that one hit draws, and what they are up against."""

    chits: int
    validity: Validity
    #: An armour value, or the points that destroy a team or a soft vehicle.
    against: int
    #: Equalling it only damages.
    armoured: bool
    specials: bool
    #: Which armour that is, and what has changed the colours that count.
    armour: str = ""
    why: str = ""
    #: The target is in flight, and crashes if it is stopped.
    aloft: bool = False

    def counts(self, chit: str) -> bool:
        return self.specials if chit in SPECIALS else chit[0] in self.validity.colours

    @property
    def colours(self) -> str:
        colours, scale = self.validity
        names = "all" if len(colours) == len(_COLOURS) else "+".join(_COLOURS[c] for c in colours)
        names += {2: " doubled", 0.5: " halved"}.get(scale, "")
        return f"{names}, {self.why}" if self.why else names

    @property
    def resistance(self) -> str:
        return f"{self.armour} {self.against}" if self.armoured else f"{self.against} to kill"


class Effect(NamedTuple):
    """What a draw does."""

    total: float = 0
    destroyed: bool = False
    damaged: bool = False
    boom: bool = False
    crashed: bool = False
    immobilised: bool = False
    systems_down: bool = False
    #: The shot was never fired.
    misfire: bool = False

    @property
    def harms(self) -> bool:
        return self.damaged or self.immobilised or self.systems_down

    def words(self, *, vehicle: bool) -> str:
        if self.misfire:
            return "misfire"
        if self.crashed:
            return "shot down"
        if self.destroyed:
            return "blown up" if self.boom else "knocked out" if vehicle else "destroyed"
        harms = {
            "damaged": self.damaged,
            "immobilised": self.immobilised,
            "systems down": self.systems_down,
        }
        return listed(harm for harm, done in harms.items() if done) or "no effect"


@cache
def contents(pot: Pot) -> tuple[str, ...]:
    """Return every chit, in the order in which a die picks among them."""
    colours = zip(_COLOURS, (pot.red, pot.yellow, pot.green), strict=True)
    counts = {f"{c}{value}": n for c, values in colours for value, n in enumerate(values)}
    counts |= zip(SPECIALS, (pot.boom, pot.mobility, pot.target_down, pot.firer_down), strict=True)
    return tuple(Counter(counts).elements())


def drawn(dice: Dice, pot: Pot, count: int) -> list[str]:
    """Draw from a full pot. Each chit is picked by a die with a side for each that is left."""
    left = list(contents(pot))
    return [left.pop(dice.roll(len(left)) - 1) for _ in range(count)]


def effect(draw: Draw, chits: Sequence[str]) -> Effect:
    """Return what some chits do."""
    valid = [chit for chit in chits if draw.counts(chit)]
    if FIRER_DOWN in valid:
        return Effect(misfire=True)
    total = draw.validity.scale * sum(int(chit[1]) for chit in valid if chit not in SPECIALS)
    enough = total > draw.against if draw.armoured else total >= draw.against
    if enough or BOOM in valid or (draw.aloft and MOBILITY in valid):
        return Effect(total, destroyed=True, boom=BOOM in valid, crashed=draw.aloft)
    return Effect(
        total,
        damaged=total == draw.against,
        immobilised=MOBILITY in valid,
        systems_down=TARGET_DOWN in valid,
    )


def told(draw: Draw, chits: Sequence[str]) -> str:
    """Return a draw with its working. The chits that count are in bold."""
    shown = " ".join(strong(chit) if draw.counts(chit) else chit for chit in chits)
    done = effect(draw, chits)
    if done.misfire or done.boom:
        return shown
    return f"{shown} ({draw.colours}) = {done.total:g} v {draw.resistance}"


class Chances(NamedTuple):
    """How likely a target is to be destroyed, to be only harmed, or to be spared by an F."""

    kill: float = 0
    harm: float = 0
    misfire: float = 0


@cache
def chances(pot: Pot, draw: Draw) -> Chances:
    """Return the exact odds of one draw."""
    kill = harm = misfire = 0.0
    for hand, chance in _hands(pot, draw):
        done = effect(draw, hand)
        kill, harm = kill + chance * done.destroyed, harm + chance * done.harms
        misfire += chance * done.misfire
    return Chances(kill, harm, misfire)


def _hands(pot: Pot, draw: Draw) -> Iterator[tuple[tuple[str, ...], float]]:
    """Yield each hand that could be drawn, taking chits that do the same as alike."""
    colour = draw.validity.colours[0]
    kinds = Counter(
        f"{colour}0" if not draw.counts(chit) else chit if chit in SPECIALS else colour + chit[1]
        for chit in contents(pot)
    )
    for hand in combinations_with_replacement(kinds, draw.chits):
        ways = prod(comb(kinds[kind], count) for kind, count in Counter(hand).items())
        yield hand, ways / comb(kinds.total(), draw.chits)
