"""What the special rules add to the system: steps, advisers, pages and the like."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from campaign.kit import scenario, skirmish
from campaign.kit.amending import Status
from campaign.referee.menu import Draft
from campaign.referee.rolls import Rollbook
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.scenario import Scenario


class ChooseForces(skirmish.ChooseForces):
    """Each side picks a stock force for a quick game."""

    model: ClassVar[type[scenario.Scenario]] = Scenario


#: The union of their steps.
Steps = ChooseForces
ADVISERS: Mapping[str, Callable[[Any, Battle, int], Draft]] = {}
STATUSES: Sequence[Status] = ()
#: The ids of the scenarios that follow the first, and the files of the manual's later pages.
SCENARIOS: Sequence[str] = ()
PAGES: Sequence[str] = ()
ROLLS = Rollbook((), str, "squad")
