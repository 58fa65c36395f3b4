"""The menus of a campaign that are open at any time."""

from collections.abc import Mapping
from typing import Any

from campaign.systems.tomorrows_war.campaigns.menus import editing, logs
from campaign.systems.tomorrows_war.campaigns.steps.asking import Ask

MENUS: Mapping[str, Ask[Any]] = {
    "log": logs.ReadLog(),
    "edit": editing.Edit(),
    "end": editing.EndCampaign(),
}
