"""Whose go it is. A hidden marker counts as a unit, or the count would say which are dummies."""

from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.forces import Unit

#: The planned action of a unit that is held back for opportunity fire.
WATCH = "watch"


def strength(view: Battle, side: int) -> int:
    """Return how many units a side has on the table."""
    return len(view.shown(side)) + sum(blip.side == side for blip in view.blips)


def chooser(view: Battle) -> int | None:
    """Return the side that says who starts a turn, or None if a die must be rolled."""
    first, second = (strength(view, side) for side in (0, 1))
    return None if first == second or view.options.random_start else int(second < first)


def unactivated(view: Battle, side: int) -> int:
    """Return how many of a side's units have yet to be activated."""
    return strength(view, side) - sum(unit.activated for unit in view.shown(side))


def finished(view: Battle, side: int) -> bool:
    """Return whether a side will activate no more units in this turn."""
    return side in view.done or not unactivated(view, side)


def may_pass(view: Battle, side: int) -> bool:
    """Return whether a side may make the enemy activate twice running."""
    return not finished(view, 1 - side) and unactivated(view, side) < unactivated(view, 1 - side)


def keeps_watch(view: Battle, unit: Unit) -> bool:
    """Return whether a plan that has been let go holds a unit back."""
    plan = view.sides[unit.side].plan
    order = plan.order_for(unit.id)
    return bool(order and plan.status != "drafting" and order.draft.get("action") == WATCH)


def spare(view: Battle, unit: Unit) -> bool:
    """Return whether its side has no other use for a unit's activation."""
    plan = view.sides[unit.side].plan
    unplanned = plan.status == "sealed" and not plan.order_for(unit.id)
    if unit.side in view.done:
        return True
    return (unplanned or keeps_watch(view, unit)) and not wanted(view, unit)


def wanted(view: Battle, unit: Unit) -> bool:
    """Return whether another unit is still to join it, or to assault with it, by the plan."""
    ready = {other.id for other in view.force(unit.side) if not other.activated}
    drafts = (order.draft for order in view.sides[unit.side].plan.orders if order.unit in ready)
    return any(
        (draft.get("action"), draft.get("target")) == ("regroup", unit.id)
        or draft.get(f"{unit.id}.joins") == "yes"
        for draft in drafts
    )
