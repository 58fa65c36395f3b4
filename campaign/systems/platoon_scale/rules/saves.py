"""Armor saves, and who takes them."""

from collections import Counter
from collections.abc import Iterable

from campaign.model import Frozen
from campaign.systems.platoon_scale.battle import COVERS
from campaign.systems.platoon_scale.forces import Soldier, Unit
from campaign.systems.platoon_scale.rules.dice import Tally
from campaign.text import listed, strong

LUCK = Tally("Luck", 6)
#: The grades of figure in the order that they take hits, by standing order.
LINES = {"troops": (0, 1, 2), "weapons": (1, 0, 2), "heroes": (2, 0, 1)}


class Hit(Frozen):
    """One hit that has yet to be saved, or to be tested against a hull."""

    ap: int = 0
    #: The grade of cover, for a hit from a distance. Lying prone helps only against those.
    cover: int | None = None
    #: The figure that it is on, if that is not for its unit to choose.
    figure: int | None = None
    flank: bool = False


def each(unit: Unit, hit: Hit, times: int = 1) -> list[Hit]:
    """Return a hit on every figure of a unit."""
    if unit.armored:
        return [hit] * times
    standing = (n for n, figure in enumerate(unit.figures) if figure.alive)
    return [hit.model_copy(update={"figure": n}) for n in standing for _ in range(times)]


def in_order(hits: Iterable[Hit]) -> list[Hit]:
    """Return hits as they are resolved: those on every figure, and then the highest AP first.

    A blast that came later would lose its hits on those who had already fallen.
    """
    return sorted(hits, key=lambda hit: (hit.figure is None, -hit.ap))


def in_line(unit: Unit, line: str = "troops") -> list[int]:
    """Return a unit's figures in the order that they take hits."""
    standing = (n for n, figure in enumerate(unit.figures) if figure.alive)
    return sorted(standing, key=lambda n: (LINES[line].index(unit.figures[n].grade), -n))


def victim(unit: Unit, hit: Hit, line: str = "troops") -> int | None:
    """Return the figure that takes a hit, or None if no one is left to."""
    return next((n for n in in_line(unit, line) if hit.figure in (None, n)), None)


def needed(unit: Unit, figure: Soldier, hit: Hit) -> Tally:
    """Return the save that a figure needs."""
    need = Tally("Armor", figure.armor).plus(hit.ap, "AP" if hit.ap > 0 else "mild hazard")
    if hit.cover is not None:
        need = need.plus(-hit.cover, COVERS[hit.cover])
        need = need.plus(-(unit.prone and unit.go.bonus == "cover"), "prone")
    need = need.plus(-unit.go.hunker, "hunkered").plus(unit.go.reckless, "reckless")
    return need.plus(2 * unit.hull.breached if unit.hull else 0, "breached")


def toll(unit: Unit, wounded: Iterable[int]) -> str:
    """Return in words what has become of the figures that have just been wounded."""
    figures = [unit.figures[n] for n in dict.fromkeys(wounded)]
    fallen = Counter(figure.name for figure in figures if not figure.alive)
    names = listed(name if n == 1 else f"{n} × {name}" for name, n in fallen.items())
    said = [f"{strong(f'{fallen.total()} down')} ({names})"] if fallen else []
    said += [f"{f.name} wounded, {f.wounds - f.hurt} left" for f in figures if f.alive]
    return "; ".join(said) or ("no damage" if unit.hull else "no one is hurt")
