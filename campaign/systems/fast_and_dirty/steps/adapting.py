"""What a unit does when its planned order has become impossible, or it was given none."""

from collections.abc import Iterator

from campaign.kit.plans import Planned
from campaign.referee.menu import Draft
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.menus.routes import toward
from campaign.systems.fast_and_dirty.menus.shots import ANY
from campaign.table import grid

#: The slower actions that get a unit some of the way, if the one that it was given will not do.
_SLOWER = ("move-fire", "move")


def adaptations(planned: Planned) -> Iterator[Draft]:
    """Yield the nearest things to a planned order, the nearest first."""
    draft = planned.draft
    action, targets = (
        draft.get("action", ""),
        [draft["target"], ANY] if "target" in draft else [ANY],
    )
    if "target" in draft:
        yield draft | {"target": ANY}
        yield {key: text for key, text in draft.items() if key != "target"}
    if "then" in draft:
        rest = {
            key: text
            for key, text in draft.items()
            if key not in ("then", "target", "to", "distance")
        }
        yield rest | {"then": "fire", "target": ANY}
        yield rest
    if action == "unload" or not any(arrow.kind == "plan" for arrow in planned.arrows):
        return
    rest = {
        key: text
        for key, text in draft.items()
        if key not in ("to", "distance", "target", "vehicle")
    }
    rest["to"] = toward(grid.reference(planned.ends_at))
    silent = action in ("move", "rush") and "target" not in draft
    for verb in dict.fromkeys([action, *(_SLOWER[1:] if silent else _SLOWER)]):
        yield from (rest | {"action": verb, "target": target} for target in targets)
        yield rest | {"action": verb}


def own_devices(unit: Unit) -> Iterator[Draft]:
    """Yield what a unit does with no order. One that is in hiding keeps quiet."""
    if not unit.hidden:
        yield {"action": "fire"}
    yield {"action": "hold"}
