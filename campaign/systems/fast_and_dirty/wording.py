"""Dice and odds, in few words."""

from collections.abc import Iterable, Sequence

from campaign.dice.pool import Reason
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Shot
from campaign.systems.fast_and_dirty.country import COVERS
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.rules import assault, shooting, sight
from campaign.table.grid import Point
from campaign.text import counted, inches, listed, strong

#: Fewer losses than this would be told as 0.0.
_SLIGHT = 0.05


def best_of(faces: Sequence[int], kept: int) -> str:
    """Return the total of the best of some dice, and what they all show."""
    ranked = sorted(faces, reverse=True)
    if len(ranked) < 2:
        return "".join(map(strong, ranked))
    shown = [str(face) for face in ranked]
    best = f"best {f'{kept} ' * (kept > 1)}of {' '.join(shown)}"
    return f"{strong(sum(ranked[:kept]))} ({'+'.join(shown) if kept == len(shown) else best})"


def working(dice: str, reasons: Iterable[Reason | str]) -> str:
    """Return some dice and what is added to them."""
    return ", ".join(filter(None, [dice, *map(str, reasons)]))


def prospect(shots: Sequence[Shot], aim: Point | None = None) -> str:
    """Return the range, the cover and the likely result of some fire at one target."""
    if not shots:
        return "no shot"
    first, harms = shots[0], [shooting.likely_harm(shot) for shot in shots]
    battle, target = first.battle, first.target
    cover = COVERS[sight.cover(battle, first.unit.at, target)]
    lie = f"{inches(first.range)}, {first.band} range, {cover}"
    if target.vehicle:
        spared = 1.0
        for harm in harms:
            spared *= 1 - harm
        return f"{lie}, {sight.arc(target, first.unit.at)}: about {1 - spared:.0%} to penetrate"
    friends = listed(dict.fromkeys(u.label for s in shots for u in shooting.endangered(s, aim)))
    warning = f"; the blast reaches {friends}" * bool(friends)
    losses = min(sum(harms), len(target.fit))
    likely = f"about {losses:.1f} losses" if losses >= _SLIGHT else "losses unlikely"
    return f"{lie}: {likely}{warning}"


def matchup(battle: Battle, unit: Unit, enemy: Unit) -> str:
    """Return how an assault looks, before any free shot."""
    if enemy.vehicle:
        return f"a test of nerve, then {counted(len(assault.charges_carried(battle, unit)), 'hit')}"
    ours = assault.score(battle, unit, enemy, charging=True)
    theirs = assault.score(battle, enemy, unit, charging=False)
    return f"likely scores {ours.mean:.0f} to {theirs.mean:.0f}, before the defender's free shot"
