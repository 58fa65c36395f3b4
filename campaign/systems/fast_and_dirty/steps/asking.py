"""Questions in the middle of things."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Generic

from pydantic import JsonValue

from campaign.kit.asking import Moment
from campaign.referee.menu import Draft
from campaign.referee.step import Order
from campaign.systems.fast_and_dirty.battle import Battle

#: See `Moment.habits`.
Habits = Iterable[tuple[str | None, str, JsonValue]]


class UnitMoment(Moment[Battle, Order], Generic[Order]):
    """A question about one unit. To wait for a hidden one would give it away."""

    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}}

    unit: str

    def waits(self, public: Battle, side: int) -> bool:
        return public.find(self.unit) is not None and super().waits(public, side)
