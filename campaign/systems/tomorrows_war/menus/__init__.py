"""The menus that are open at any time, outside the sequence of play."""

from collections.abc import Mapping
from typing import Any

from campaign.systems.tomorrows_war.menus import amend, odds, stance
from campaign.systems.tomorrows_war.steps.asking import Ask

MENUS: Mapping[str, Ask[Any]] = {
    "stance": stance.SetStance(),
    "odds": odds.WeighShot(),
    "move": amend.MoveUnit(),
    "add": amend.AddUnit(),
    "remove": amend.RemoveUnit(),
    "status": amend.SetStatus(),
    "score": amend.SetScore(),
    "skip": amend.Skip(),
    "end": amend.EndBattle(),
}
