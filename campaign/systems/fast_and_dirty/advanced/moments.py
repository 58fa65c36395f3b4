"""What the advanced rules' dice, questions and changes of order have in common."""

from dataclasses import replace

from campaign.kit import placing
from campaign.referee.menu import Form
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Choice
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.orders import AnyStep, Deed, Order
from campaign.systems.fast_and_dirty.ratings import D6
from campaign.systems.fast_and_dirty.steps.assaulting import Assault
from campaign.systems.fast_and_dirty.steps.firing import Fire
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.table import places
from campaign.table.paths import Path


class Preliminary(Deed):
    """Something that is settled along with an order, and stands if the unit does otherwise."""


def own_dice(play: Play[Battle], unit: Unit, count: int = 1) -> list[int]:
    """Roll dice that concern only one unit. They are as secret as it is."""
    dice = play.dice(play.state.audience(unit))
    return [dice.roll(D6) for _ in range(count)]


def say_move(form: Form, view: Battle, unit: Unit, verb: str, way: Path) -> None:
    """Say and draw a move that is no part of an order."""
    where = places.describe(view.table, way[-1])
    form.say(f"{unit.label} {verb} to {where}.", *placing.trail(unit, way, planned=True))


def can_rush(battle: Battle, unit: Unit) -> bool:
    """Return whether a unit is of a sort that ever rushes."""
    return not (unit.burdened or points.CANNOT_CHOOSE(Choice(battle, unit, "rush")))


def balked(unit: Unit, order: Order, *first: AnyStep) -> Order:
    """Return what is left of an order for a unit that will not make its move. It still fires."""
    still, travel = order.standing_still(), order.travel
    target = travel.target if isinstance(travel, Assault) else None
    fire = still.fire or [Fire(unit=unit.id, target=target)] * (not unit.hidden)
    rest = (step for step in still.steps if step not in fire)
    return replace(still, steps=(*rest, *first, *fire))


def overruled(order: Order, action: str, *steps: AnyStep) -> Order:
    """Return what a unit does in place of its order."""
    return Order(action, (*(s for s in order.steps if isinstance(s, Preliminary)), *steps))


def only_moving(unit: Unit, order: Order, way: Path | None) -> Order:
    """Return an order to go some way and do nothing else. A unit in hiding stays as it is."""
    moves = [Move(unit=unit.id, path=way)] if way and not unit.hidden else []
    return overruled(order, "move", *moves)
