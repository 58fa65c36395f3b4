"""What all of a campaign's questions have in common."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic

from campaign.referee import step
from campaign.referee.menu import Draft
from campaign.referee.step import Order
from campaign.systems.tomorrows_war.campaigns.state import Campaign


class Ask(step.Ask[Campaign, Order], Generic[Order]):
    """A question that is always asked. Each has a default, which /pass takes."""

    shortcuts: ClassVar[Mapping[str, Draft]] = {"pass": {}}

    def waits(self, public: Campaign, side: int) -> bool:
        return True


class AskEither(Ask[Order], Generic[Order]):
    """A question that whoever comes first answers for both sides."""

    either: ClassVar[bool] = True

    def sides(self, public: Campaign) -> Sequence[int]:
        return [0, 1]
