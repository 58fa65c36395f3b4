"""An order as it is being put together."""

from dataclasses import dataclass, replace
from typing import Self

from campaign.kit import actions
from campaign.referee.menu import Form
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.orders import AnyStep


@dataclass(frozen=True)
class Sketch(actions.Sketch[Battle, Unit]):
    """The steps chosen so far, and the unit as it will be after them."""

    #: The key of its action, once that has been chosen.
    action: str = ""
    #: It is about to uncover hidden markers, so there may be targets by the time that it fires.
    expectant: bool = False

    def after(self, *steps: AnyStep, **changes: object) -> Self:
        """Return it with some more steps, and with what they will change about the unit."""
        unit = self.unit.but(**changes) if changes else self.unit
        view = self.view.with_unit(unit) if changes else self.view
        return replace(self, view=view, unit=unit, steps=(*self.steps, *steps))


@dataclass(frozen=True)
class Asking(Case):
    """A unit whose order is being asked for."""

    form: Form


@dataclass(frozen=True)
class Action(actions.Action[Sketch, Sketch]):
    """Something that a unit can be told to do."""

    #: It is for a unit that is not on the table, and for no other.
    from_reserve: bool = False
    #: See `Order.activates`.
    activates: bool = True
    #: The pace of its move, if its note is to start with how far that goes.
    pace: str = ""
