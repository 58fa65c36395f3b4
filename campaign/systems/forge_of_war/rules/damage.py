"""Armour, and what hits do to troops and to vehicles."""

from collections.abc import Iterable
from typing import Literal, Self, get_args

from campaign.model import Frozen
from campaign.systems.forge_of_war.forces import Figure, Role, Unit
from campaign.table import grid
from campaign.table.grid import Point
from campaign.text import counted, listed

Arc = Literal["front", "side", "rear", "top"]


class Harm(Frozen):
    """What is coming to one unit."""

    #: Each is a marker or a wound, as its owner likes.
    hits: int = 0
    #: Markers that it must take. Those beyond its cap are wounds, or moderate damage.
    light: int = 0
    #: A sniper's markers, which take no notice of the cap.
    sniped: int = 0
    moderate: int = 0
    destroyed: int = 0

    def __add__(self, other: Self) -> Self:
        return type(self)(**{name: count + getattr(other, name) for name, count in self})

    def __bool__(self) -> bool:
        return any(count for _, count in self)

    def __str__(self) -> str:
        parts = {
            counted(self.hits, "hit"): self.hits,
            counted(self.sniped, "sniper's marker"): self.sniped,
            f"{self.light} light damage": self.light,
            f"{self.moderate} moderate damage": self.moderate,
        }
        told = listed(part for part, count in parts.items() if count)
        return "a killing hit" if self.destroyed else told or "no effect"


#: What a hit does to a vehicle, by how far under its number it was rolled.
_BY_MARGIN = (Harm(light=1), Harm(light=2), Harm(moderate=1), Harm(moderate=2), Harm(destroyed=1))


def harm(target: Unit, margins: Iterable[int]) -> Harm:
    """Return what some hits come to."""
    if not target.vehicle:
        return Harm(hits=len(list(margins)))
    return sum((_BY_MARGIN[min(margin, len(_BY_MARGIN) - 1)] for margin in margins), Harm())


def arc(target: Unit, source: Point) -> Arc:
    """Return which way a unit is struck from a point. The line between two arcs is the side."""
    off = round(abs(grid.turn(target.facing, grid.bearing(target.at, source))), 1)
    return "front" if off < 45 else "rear" if off > 135 else "side"


def armour(target: Unit, struck: Arc) -> tuple[int, str]:
    """Return a unit's AV, and what to call it."""
    profile = target.profile
    if target.vehicle:
        slope = {"front": 1, "rear": -1}.get(struck, 0) * profile.av_modifier
        return max(0, profile.av + slope), f"{struck} AV"
    if target.hiding:
        return profile.av + 2, "AV when Hiding"
    return (profile.av + 1, "AV when Cautious") if target.cautious else (profile.av, "AV")


def next_to_fall(unit: Unit, first: str = "basic") -> Figure | None:
    """Return who takes a unit's next wound: one who is hurt already, or else by role or weapon."""
    roles = get_args(Role)
    return min(
        (figure for figure in reversed(unit.figures) if figure.alive),
        key=lambda f: (not f.hurt, first not in (f.role, f.weapon), roles.index(f.role)),
        default=None,
    )
