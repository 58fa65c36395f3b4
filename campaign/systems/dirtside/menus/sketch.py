"""An order as it is being built: its steps so far, and the unit as they would leave it."""

from dataclasses import dataclass, field
from typing import Any

from campaign.referee.step import Step
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.forces import Unit
from campaign.table.grid import Point

Order = list[Step[Any]]


@dataclass
class Sketch:
    """Its unit is a copy, which the order's questions change as they go."""

    battle: Battle
    unit: Unit
    #: The order is for later in the turn, when the enemy may be somewhere else.
    planning: bool = False
    #: Where it must move toward, if it is following an assault through.
    onward: Point | None = None
    #: The part of a whole move that it has left.
    share: float = 1
    steps: Order = field(default_factory=list)

    def __post_init__(self) -> None:
        self.unit = self.unit.copied()

    @property
    def view(self) -> Battle:
        return self.battle.with_unit(self.unit)

    def branch(self, spending: float = 0) -> "Sketch":
        """Return another like it, with so much less of its move, to try something out on."""
        return Sketch(self.battle, self.unit, self.planning, self.onward, self.share - spending)


def activated(view: Battle, unit: Unit, *, planning: bool, onward: Point | None = None) -> Sketch:
    """Return the sketch of a unit as its activation begins."""
    sketch = Sketch(view, unit, planning, onward)
    sketch.unit.rest()
    sketch.unit.evading = sketch.unit.turret_down = False
    return sketch
