"""A unit in words."""

from campaign.kit import topics
from campaign.kit.battle import AnyBattle
from campaign.kit.pieces import Piece
from campaign.referee.system import Card
from campaign.table import grid, places
from campaign.text import counted, listed

_FATES = {
    "destroyed": "Destroyed",
    "fled": "Fled",
    "left": "Left the table",
    "removed": "Removed by the referee",
}


def summary(view: AnyBattle, unit: Piece) -> str:
    """Return a unit's strength, place and status in one line."""
    if unit.fate:
        return _FATES[unit.fate]
    strength = unit.makeup
    if unit.aboard:
        return "; ".join([strength, f"aboard {view.unit(unit.aboard).label}", *unit.status])
    if unit.position is None:
        due = f"arrives on turn {unit.arrives}" if unit.arrives > view.turn else "ready to come on"
        return f"{strength}; {due if unit.arrives else 'to deploy'}"
    return "; ".join([f"{strength} at {places.describe(view.table, unit.at)}", *status(unit)])


def status(unit: Piece) -> tuple[str, ...]:
    """Return what is affecting a unit."""
    return (*unit.status, *["Hidden"] * unit.hidden)


def card(view: AnyBattle, unit: Piece) -> Card:
    """Return everything that a view shows of a unit."""
    details = list(unit.details())
    if unit.vehicle and unit.position:
        details.append(f"Facing {grid.compass(unit.facing)}")
    if unit.seats:
        aboard = listed(passenger.label for passenger in view.passengers(unit))
        details.append(f"{counted(unit.seats, 'seat')}: {aboard or 'empty'}")
    hurt = (f for f in unit.figures if f.hurt and f.alive and not (unit.vehicle or unit.fate))
    return Card(
        key=unit.id,
        name=unit.name,
        side=unit.side,
        summary=summary(view, unit),
        details=(*details, *topics.in_words(view.topics, unit.standing)),
        wounded=tuple(f"{f.name}: {f.wounds - f.hurt} of {f.wounds} wounds left" for f in hurt),
    )
