"""What the advanced rules' questions and changes of order have in common."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar, Generic

from campaign.kit.asking import Moment
from campaign.referee import step
from campaign.referee.menu import Draft
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.orders import Order
from campaign.systems.fast_and_dirty.steps.assaulting import Assault
from campaign.systems.fast_and_dirty.steps.firing import Fire
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.table.paths import Path


class UnitMoment(Moment[Battle, step.Order], Generic[step.Order]):
    """A question about one unit. To wait for a hidden one would give it away."""

    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}}

    unit: str

    def waits(self, public: Battle, side: int) -> bool:
        return public.find(self.unit) is not None and super().waits(public, side)


def balked(order: Order) -> Order:
    """Return what is left of an order for a unit that will not move. An assault becomes fire."""
    still, travel = order.standing_still(), order.travel
    if not isinstance(travel, Assault):
        return still
    return replace(still, steps=(*still.steps, Fire(unit=travel.unit, target=travel.target)))


def only_moving(unit: Unit, way: Path | None) -> Order:
    """Return an order to go some way, if there is one, and do nothing else."""
    return Order("move", (Move(unit=unit.id, path=way),) if way else ())
