"""A turn that is planned ahead, which only its own side knows."""

from typing import Literal

from campaign.model import Frozen, Model
from campaign.referee.scene import Arrow
from campaign.table.grid import Point

Fallback = Literal["cover", "fire", "nothing"]


class Planned(Frozen):
    """One activation. It is kept as its answers, and put to the menu again when its time comes."""

    unit: str
    draft: dict[str, str]
    summary: str
    arrows: tuple[Arrow, ...] = ()
    ends_at: Point
    fallback: Fallback = "nothing"

    @property
    def overwatch(self) -> bool:
        return self.draft["action"] == "overwatch"


class Expected(Frozen):
    """How things stood when a plan was sealed. Any difference is a surprise."""

    enemies: tuple[str, ...]
    fighters: int


class Plan(Model):
    """The activations that are still to come, in order."""

    orders: list[Planned] = []
    #: Once `sent` orders are done their side is asked for more. Once `sealed` ones are, it passes.
    status: Literal["drafting", "sent", "sealed"] = "drafting"
    #: Set if the plan is to stop on a surprise.
    expected: Expected | None = None

    def order_for(self, unit: str) -> Planned | None:
        return next((order for order in self.orders if order.unit == unit), None)
