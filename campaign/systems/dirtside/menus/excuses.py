"""Why a planned order cannot be followed."""

import math
from collections.abc import Collection
from functools import partial

from campaign.kit import plans
from campaign.referee.menu import Draft, Form
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.elements import Element
from campaign.systems.dirtside.forces import ROUTED, Unit
from campaign.systems.dirtside.menus import orders, shots
from campaign.systems.dirtside.menus.sketch import activated
from campaign.systems.dirtside.rules import aiming
from campaign.text import inches

#: The answers that decide what else an order can do, though it can give way on them.
_BEARING = ("when", "pace", "mode", "sensors")


def why_not(view: Battle, unit: Unit, draft: Draft, essentials: Collection[str]) -> str:
    """Return what stands in the way of an order, as a sentence."""

    def menu(form: Form) -> object:
        return orders.ask_order(form, activated(view, unit, planning=False))

    enemy, action = view.able(draft.get("target", "")), draft["action"]
    fires = "target" in draft and action not in ("assault", "regroup")
    why = fires and _cannot_aim(view, unit)
    # Where fire is only a part of an order, its menu does not refuse a target, but asks for none.
    if why and plans.attempt(menu, plans.without(draft, "target"), essentials):
        return f"{unit.label} {why}."
    if fires and enemy:
        # A plan may name any target. If the order would still pass as one, only the shot is wrong.
        sketch = activated(view, unit, planning=True)
        if plans.attempt(partial(orders.ask_order, sketch=sketch), draft, essentials):
            firer = unit if action in ("fire", "fire-move") else sketch.unit
            return f"{enemy.label} {_no_shot(view, firer, enemy)}."
    return plans.objection(menu, draft, (*essentials, *_BEARING))


def _cannot_aim(view: Battle, unit: Unit) -> str:
    if unit.confidence == ROUTED:
        return "is Routed, so cannot pick a target"
    return shots.cannot_fire(activated(view, unit, planning=False), now=False)


def _no_shot(view: Battle, unit: Unit, enemy: Unit) -> str:
    targets = [stand.lead for stand in enemy.stands if stand.lead.altitude != "high"]
    if not targets:
        return "is flying high"
    pairs = ((stand.lead, target) for stand in unit.stands for target in targets)
    ranges = [math.dist(own.at, other.at) for own, other in pairs if _sees(view, unit, own, other)]
    if not ranges:
        return "is out of sight"
    reach = max((weapon.reach for element in unit.elements for weapon in element.arms), default=0)
    if min(ranges) > min(reach, view.house.sight):
        return f"is out of range, at {inches(min(ranges))}"
    return "is in sight, but no weapon that could harm it can be brought to bear"


def _sees(view: Battle, unit: Unit, own: Element, target: Element) -> bool:
    if aiming.rise(unit, own):
        return aiming.under_the_sky(view, target)
    return view.ground.clear(own.at, (target.at,), 0)[0]
