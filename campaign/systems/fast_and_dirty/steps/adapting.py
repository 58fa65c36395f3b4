"""What a unit does when its planned order has become impossible, or it was given none."""

from collections.abc import Iterator

from campaign.kit.plans import Planned, without
from campaign.referee.menu import Draft
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.menus.routes import toward
from campaign.systems.fast_and_dirty.menus.shots import ANY

#: The slower actions that get a unit some of the way, if the one that it was given will not do.
_SLOWER = ("move-fire", "move")


def adaptations(unit: Unit, planned: Planned) -> Iterator[Draft]:
    """Yield the nearest things to a planned order, the nearest first."""
    draft = planned.draft
    action = draft.get("action", "")
    if "target" in draft:
        yield draft | {"target": ANY}
        if "assault" not in f"{action} {draft.get('then')}":
            yield without(draft, "target")
    if "then" in draft:
        rest = without(draft, "then", "target", "to", "distance")
        yield rest | {"then": "fire", "target": ANY}
        yield rest
    if action == "unload" or not any(arrow.kind == "plan" for arrow in planned.arrows):
        return
    rest = without(draft, "to", "distance", "target", "vehicle")
    rest["to"] = toward(planned.ends_at)
    silent = "target" not in draft and (action == "move" or unit.hidden)
    targets = [draft["target"], ANY] if "target" in draft else [ANY] * (not silent)
    for verb in dict.fromkeys([action, *_SLOWER[silent:]]):
        yield from (rest | {"action": verb, "target": target} for target in targets)
        yield rest | {"action": verb}


def own_devices(unit: Unit) -> Iterator[Draft]:
    """Yield what a unit does with no order. One that is in hiding keeps quiet."""
    if not unit.hidden:
        yield {"action": "fire"}
    yield {"action": "hold"}
