"""The special rules, as the rest of the system finds them."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from campaign.kit.topics import Topics
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.hooks import Rule
from campaign.systems.fast_and_dirty.raising import rules as raising
from campaign.systems.fast_and_dirty.special import (
    artillery,
    bunkers,
    calling,
    civilians,
    creeping,
    demolition,
    drops,
    duties,
    errands,
    excuses,
    forts,
    hiding,
    laying,
    lurking,
    mines,
    psionics,
    scouts,
    sentries,
    smoke,
    snipers,
    tasks,
    vetting,
)

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

RULES: Sequence[Rule] = (
    *(*forts.RULES, *bunkers.RULES, *demolition.RULES, *tasks.RULES),
    *(*artillery.RULES, *calling.RULES, *scouts.RULES, *smoke.RULES, *mines.RULES),
    *(*laying.RULES, *errands.RULES),
    *(*lurking.RULES, *hiding.RULES, *creeping.RULES, *drops.RULES, *civilians.RULES),
    *(*psionics.RULES, *sentries.RULES, *snipers.RULES, *duties.RULES),
    # These come after Recon, whose coherency Close Order overrides, and after every other question.
    *(*raising.RULES, *excuses.RULES),
)
TOPICS: Topics = {
    **hiding.TOPICS,
    **lurking.TOPICS,
    **drops.TOPICS,
    **civilians.TOPICS,
    **psionics.TOPICS,
    **sentries.TOPICS,
}
#: Each yields what is wrong with a scenario; each finishes a battle that has been mustered.
CHECKS: Sequence[Callable[["Scenario"], Iterable[Refused]]] = (
    *(vetting.check, artillery.check, demolition.check, mines.check, tasks.check, raising.check),
    *(raising.check_choice, laying.check),
)
MUSTERS: Sequence[Callable[["Scenario", Battle], None]] = (
    *(artillery.muster, civilians.muster, drops.muster, forts.muster, lurking.muster),
    *(mines.muster, psionics.muster, sentries.muster, tasks.muster, raising.muster),
    laying.muster,
)
