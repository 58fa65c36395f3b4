"""An order as it is being put together."""

from dataclasses import dataclass, replace
from typing import Any, Self

from campaign.kit import actions
from campaign.referee.step import Ask, Step
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit

ACTIONS = 2


@dataclass(frozen=True)
class Sketch(actions.Sketch[Battle, Unit]):
    """The actions chosen so far, and the unit as it will be after them."""

    left: int = ACTIONS
    #: The keys of the actions that it has taken.
    taken: tuple[str, ...] = ()

    def after(
        self, *steps: Step[Battle] | Ask[Battle, Any], actions: int = 1, unit: Unit | None = None
    ) -> Self:
        """Return it with some more steps, which use up actions and may change the unit."""
        view = self.view.with_unit(unit) if unit else self.view
        left, steps = self.left - actions, (*self.steps, *steps)
        return replace(self, view=view, unit=unit or self.unit, left=left, steps=steps)


@dataclass(frozen=True)
class Action(actions.Action[Sketch, Sketch]):
    """Something that a unit can spend an action on."""

    #: The key of the answer that it takes, if another action might want the same.
    field: str = ""
