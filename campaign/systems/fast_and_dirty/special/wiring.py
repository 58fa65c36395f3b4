"""What the special rules add to the system: steps, advisers, pages and the like."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from campaign.kit.amending import Status
from campaign.referee.menu import Draft
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.raising.quick import ChooseForces, Customize
from campaign.systems.fast_and_dirty.rolls.book import ROLLS
from campaign.systems.fast_and_dirty.special import (
    artillery,
    bunkers,
    civilians,
    creeping,
    demolition,
    drops,
    excuses,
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
)

__all__ = ["ADVISERS", "PAGES", "ROLLS", "SCENARIOS", "STATUSES", "Steps"]

_Fire = artillery.Call | artillery.Lob | smoke.LaySmoke | sentries.Sweep | snipers.Snipe
_Works = bunkers.Breach | bunkers.Storm | bunkers.Sap | demolition.Rig | demolition.Detonate
_Ground = mines.Encounter | mines.CutWire | drops.Drop | tasks.Attempt | civilians.Herd
_Unseen = lurking.Hide | lurking.Creep | lurking.Emerge | creeping.Trace | scouts.Scout
_SetUp = ChooseForces | Customize | laying.LayMines
#: The union of their steps.
Steps = (
    _SetUp | _Fire | _Works | _Ground | _Unseen | hiding.Spotted | psionics.Invoke | excuses.Excuse
)
ADVISERS: Mapping[str, Callable[[Any, Battle, int], Draft]] = {}
STATUSES: Sequence[Status] = ()
#: The ids of the scenarios that follow the first, and the files of the manual's later pages.
SCENARIOS: Sequence[str] = ("signal-hill",)
PAGES: Sequence[str] = ("manual-special.toml",)
