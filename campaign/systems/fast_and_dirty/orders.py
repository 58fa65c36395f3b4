"""An order that has been given, and the steps that it is made of."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from campaign.referee.step import Ask, Step
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case
from campaign.table import paths
from campaign.table.paths import Path

AnyStep = Step[Battle] | Ask[Battle, Any]


class Deed(Step[Battle]):
    """Something that one unit does. It may have gone by the time that the step is run."""

    #: It is left undone by a unit that must stay where it is; it is fire.
    travels: ClassVar[bool] = False
    shoots: ClassVar[bool] = False
    #: It is left undone by a unit that fails Command Response, although it goes nowhere.
    bold: ClassVar[bool] = False

    unit: str


class Travel(Deed):
    """A deed that takes a unit along a path."""

    travels: ClassVar[bool] = True

    path: Path
    pace: str = "move"


@dataclass(frozen=True)
class Order:
    """What a unit is to do, if its nerve holds."""

    action: str
    steps: tuple[AnyStep, ...] = ()
    #: How many of its figures have other work than firing.
    busy: int = 0
    #: It uses up the unit's activation. One that does not is carried out with no test.
    activates: bool = True
    #: It is taken in the enemy's go, so only morale can stop it.
    reflex: bool = False

    @property
    def travel(self) -> Travel | None:
        return next((step for step in self.steps if isinstance(step, Travel)), None)

    @property
    def pace(self) -> str:
        return self.travel.pace if self.travel else ""

    @property
    def distance(self) -> float:
        return paths.length(self.travel.path) if self.travel else 0

    @property
    def fire(self) -> tuple[AnyStep, ...]:
        return tuple(step for step in self.steps if isinstance(step, Deed) and step.shoots)

    def standing_still(self) -> Self:
        """Return it without whatever would take the unit anywhere."""
        kept = (step for step in self.steps if not (isinstance(step, Deed) and step.travels))
        return replace(self, steps=tuple(kept))


@dataclass(frozen=True)
class Activation(Case):
    """A unit, and the order that it has been given."""

    order: Order
