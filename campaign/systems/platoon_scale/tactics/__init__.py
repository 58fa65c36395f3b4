"""The computer opponent. It sees only its own side's view."""

from collections.abc import Callable, Mapping
from typing import Any

from campaign.referee.menu import Draft
from campaign.systems.platoon_scale.battle import Battle
from campaign.systems.platoon_scale.tactics import orders, reactions

ADVISERS: Mapping[str, Callable[[Any, Battle, int], Draft]] = {
    "planning": orders.plan,
    "move": orders.move,
    "fire": orders.fire,
    "reckless": reactions.reckless,
    "hunker": reactions.hunker,
    "combat-valor": reactions.combat_valor,
    "rally": reactions.rally,
    "valorous": reactions.valorous,
}
