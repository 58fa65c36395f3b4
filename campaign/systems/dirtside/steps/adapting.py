"""What a unit tries when its planned order has become impossible."""

from collections.abc import Iterator

from campaign.kit.plans import Planned, without
from campaign.referee.menu import Draft
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.menus.places import toward
from campaign.systems.dirtside.menus.shots import ANY
from campaign.systems.dirtside.rules.aiming import HOLD


def next_best(view: Battle, planned: Planned) -> Iterator[Draft]:
    """Yield an order with another target, then with a shorter move, and then with less in it."""
    draft, onward = planned.draft, toward(planned.ends_at)
    action = draft["action"]
    if action == "assault" and not view.able(draft["target"]):
        yield {"action": action}
    if action in ("assault", "regroup"):
        yield from [{"action": "move-fire", "to": onward}] * bool(planned.arrows)
        return
    ways, named = [draft], draft.get("target", ANY) not in (ANY, HOLD)
    if "to" in draft:
        ways.append(without(draft, "distance") | {"to": onward})
    for way in ways:
        yield from [way] * (way is not draft)
        yield from [way | {"target": ANY}] * named
    if action == "load":
        yield {"action": action, "when": "here"}
    if "to" in draft and action != "move":
        for simpler in ("move-fire", "move"):
            yield from (without(way, "target") | {"action": simpler} for way in ways)
