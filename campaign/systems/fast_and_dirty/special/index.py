"""The special rules, as the rest of the system finds them."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from campaign.kit.topics import Topics
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.hooks import Rule

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

RULES: Sequence[Rule] = ()
TOPICS: Topics = {}
#: Each yields what is wrong with a scenario; each finishes a battle that has been mustered.
CHECKS: Sequence[Callable[["Scenario"], Iterable[Refused]]] = ()
MUSTERS: Sequence[Callable[["Scenario", Battle], None]] = ()
