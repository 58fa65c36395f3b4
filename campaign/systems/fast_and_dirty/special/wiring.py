"""The steps that the special rules add to the system."""

from campaign.systems.fast_and_dirty.raising.quick import ChooseForces, Customize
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

_Fire = artillery.Call | artillery.Lob | smoke.LaySmoke | sentries.Sweep | snipers.Snipe
_Works = bunkers.Breach | bunkers.Storm | bunkers.Sap | demolition.Rig | demolition.Detonate
_Ground = mines.Encounter | mines.CutWire | drops.Drop | tasks.Attempt | civilians.Herd
_Unseen = lurking.Hide | lurking.Creep | lurking.Emerge | creeping.Trace | scouts.Scout
_SetUp = ChooseForces | Customize | laying.LayMines
Steps = (
    _SetUp | _Fire | _Works | _Ground | _Unseen | hiding.Spotted | psionics.Invoke | excuses.Excuse
)
