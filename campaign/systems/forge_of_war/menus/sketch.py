"""An order as it is being put together."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from campaign.referee.menu import Form
from campaign.referee.step import Ask, Step
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit

ACTIONS = 2


@dataclass(frozen=True)
class Sketch:
    """The actions chosen so far, and the unit as it will be after them."""

    view: Battle
    unit: Unit
    #: It is being planned, so there may be targets by the time that it is carried out.
    ahead: bool = False
    left: int = ACTIONS
    steps: tuple[Step[Battle] | Ask[Battle, Any], ...] = ()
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
class Action:
    """Something that a unit can spend an action on."""

    key: str
    label: str
    note: str
    #: Returns why the unit cannot, to follow its name, or else nothing.
    objection: Callable[[Sketch], str]
    ask: Callable[[Form, Sketch], Sketch]
    #: The key of the answer that it takes, if another action might want the same.
    field: str = ""
    aliases: tuple[str, ...] = ()


def first_of(*objections: tuple[object, str]) -> str:
    """Return the first of some objections that applies."""
    return next((words for applies, words in objections if applies), "")
