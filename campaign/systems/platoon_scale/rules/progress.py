"""How far a move has got, and where it stops if it is cut short."""

from typing import Any

from campaign.model import Frozen
from campaign.systems.platoon_scale.battle import Battle
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.orders import MoveOrder
from campaign.systems.platoon_scale.rules import movement
from campaign.table import paths, places
from campaign.table.paths import SLACK, Path


class Journey(Frozen):
    """An order, and how far it has got."""

    move: MoveOrder
    #: The whole way, which may have been cut short, and the inches of it that are behind the unit.
    path: Path
    gone: float = 0
    #: How it faced as it set out, and whether being pinned has been allowed for.
    facing: float
    pinned: bool
    #: The inches that it may spend and still shoot, standing up included; the most that it may
    #: spend on its path; and those that it spent to stand up.
    walk: float
    limit: float
    rising: float
    #: The watchers and the sorts of ground that are done with, and the watchers biding their time.
    passed: tuple[str, ...] = ()
    biding: tuple[str, ...] = ()
    cut: bool = False

    def but(self, **changes: Any) -> "Journey":
        return self.model_copy(update=changes)

    def past(self, what: str) -> "Journey":
        return self.but(passed=(*self.passed, what))

    def has_more(self, mark: float) -> bool:
        return paths.length(self.path) > mark + SLACK

    def goal(self, battle: Battle) -> str:
        other = None if self.cut else battle.find(self.move.other)
        return other.label if other else places.describe(battle.table, self.path[-1])

    def setting_out(self, unit: Unit) -> Unit:
        return unit.model_copy(update={"facing": self.facing})

    def stopped(self, battle: Battle, mark: float) -> "Journey":
        """Return it cut short at some distance, or at the last place before that to halt in."""
        if not self.has_more(mark):
            return self
        unit = battle.unit(self.move.unit)
        marks = [mark, *(m for m in reversed(paths.strides(self.path)) if m < mark)]
        halts = (m for m in marks if movement.can_halt(battle, unit, paths.point_at(self.path, m)))
        end = max(self.gone, next(halts, 0))
        return self.but(path=paths.between(self.path, 0, end), cut=True)

    def halved(self, battle: Battle, unit: Unit) -> "Journey":
        """Return it with half of the movement that was left. A walk never becomes a run."""
        start = self.setting_out(unit)
        spent = movement.cost(battle, start, paths.between(self.path, 0, self.gone))
        walk = (self.walk - self.rising + spent) / 2
        limit = (self.limit + spent) / 2 if unit.go.ran else walk
        short = self.stopped(battle, movement.within(battle, start, self.path, limit))
        over = movement.cost(battle, start, short.path, self.move.face) > limit + SLACK
        return short.but(pinned=True, walk=walk + self.rising, cut=short.cut or over)
