"""What a hero's points can do to dice that have been rolled."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.rules import armor
from campaign.systems.platoon_scale.rules.dice import Die, Throw, successes


class Nudge(NamedTuple):
    """A way to spend points: what is added to each die that it changes, by that die's place."""

    shifts: dict[int, int]

    @property
    def cost(self) -> int:
        return sum(map(abs, self.shifts.values()))


def raises(dice: Sequence[Die], points: int) -> list[Nudge]:
    """Return the cheapest ways to one more success, to two more and so on."""
    failed = (n for n, die in enumerate(dice) if not (die.passes or die.natural))
    short = sorted((dice[n].need - dice[n].face - dice[n].shift, n) for n in failed)
    ways = (Nudge({n: by for by, n in short[:count]}) for count in range(1, len(short) + 1))
    return [way for way in ways if way.cost <= points]


def nudges(throw: Throw, unit: Unit) -> list[Nudge]:
    """Return the ways in which a unit's Valor could change a result, the cheapest first."""
    die = throw.dice[0]
    if throw.purpose == "penetration":
        harm = [armor.damage(die.face, die.need, n) for n in range(unit.valor + 1)]
        better = (n for n in range(1, len(harm)) if harm[n] != harm[n - 1])
        return [Nudge({0: n}) for n in better]
    if throw.unit != unit.id:
        way = Nudge({0: die.need - die.face - 1})
        return [way] if die.passes and not die.natural and way.cost <= unit.valor else []
    if throw.purpose == "save":
        return [] if successes(throw.dice) else raises(throw.dice, unit.valor)[:1]
    return raises(throw.dice, unit.valor)


def spend(unit: Unit, what: Literal["valor", "grit"], points: int) -> None:
    """Take points from a unit's heroes, the first listed first."""
    for figure in unit.living:
        taken = min(points, getattr(figure, what))
        setattr(figure, what, getattr(figure, what) - taken)
        points -= taken
