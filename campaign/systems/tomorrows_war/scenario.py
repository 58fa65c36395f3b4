"""How a scenario file describes a battle."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field, ValidationInfo, field_validator

from campaign import names
from campaign.kit.naming import respelt, speller
from campaign.referee import scenario
from campaign.referee.layout import Name, TableSpec
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import listing, motor_pool
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.designs import Design, WeaponSpec
from campaign.systems.tomorrows_war.house_rules import USUAL_MARGIN, HouseRules
from campaign.systems.tomorrows_war.objectives import Objective
from campaign.systems.tomorrows_war.populace import USUAL_LEVEL
from campaign.systems.tomorrows_war.specs import (
    CREW,
    FigureSpec,
    MobSpec,
    SideSpec,
    Terrain,
    UnitSpec,
)
from campaign.systems.tomorrows_war.vehicles import Hull
from campaign.systems.tomorrows_war.vetting import layout, motors, references
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.text import listed


class Scenario(scenario.Scenario):
    """A whole scenario."""

    turns: Annotated[int, Field(ge=1, le=100)]
    table: TableSpec[Terrain]
    weapons: Annotated[list[WeaponSpec], Field(max_length=100)] = []
    vehicles: Annotated[list[Design], Field(max_length=60)] = []
    sides: tuple[SideSpec, SideSpec]
    #: The side with the initiative in the first turn. With none named, it is rolled for.
    initiative: Name | None = None
    keeps_initiative: bool = False
    initiative_turns: Annotated[int, Field(ge=1, le=100)] = 1
    #: The side that deploys first. With none named, both deploy at once.
    deploys_first: Name | None = None
    mixed_dice: bool = False
    fog_of_war: bool = False
    #: The optional rule by which any turn may begin with a card.
    thick_fog: bool = False
    #: The background Stress Level. With none given, there is no Combat Stress.
    stress: Annotated[int, Field(ge=0, le=10)] | None = None
    variable_length: bool = False
    night: bool = False
    #: The air is deadly or there is none, and the gravity is not what the troops are used to.
    bad_air: bool = False
    odd_gravity: bool = False
    insurgency_level: Annotated[int, Field(ge=1, le=6)] = USUAL_LEVEL
    #: The lead in points that wins.
    winning_margin: Annotated[int, Field(ge=1, le=100)] = USUAL_MARGIN
    house: HouseRules = HouseRules()
    mobs: Annotated[list[MobSpec], Field(max_length=12)] = []
    objectives: Annotated[list[Objective], Field(max_length=60)] = []

    @cached_property
    def armoury(self) -> dict[str, Weapon]:
        own = (Weapon(**spec.model_dump()) for spec in self.weapons)
        return {weapon.name.casefold(): weapon for weapon in (*STOCK_WEAPONS, *own)}

    @property
    def designs(self) -> dict[str, Design]:
        return {names.fold(design.name): design for design in (*motor_pool.DESIGNS, *self.vehicles)}

    def design_of(self, unit: UnitSpec) -> Design | None:
        return self.designs[names.fold(unit.vehicle)] if unit.vehicle else None

    def hull_of(self, unit: UnitSpec) -> Hull | None:
        design = self.design_of(unit)
        return design.hull(self.armoury) if design else None

    def people(self, unit: UnitSpec) -> Sequence[FigureSpec]:
        """Return a unit's figures, making up a crew for a vehicle that lists none."""
        design = self.design_of(unit)
        if design is None or [figure.name for figure in unit.figures] != [CREW]:
            return unit.figures
        if not design.crew:
            return [FigureSpec(name="Remote link" if unit.operator else "AI", robot=True)]
        jobs = ["Commander", "Gunner", "Loader" if design.size == "gun" else "Driver"]
        jobs += [f"Crewman {number}" for number in range(4, design.crew + 1)]
        jobs = ["Driver"] if design.crew == 1 else jobs[: design.crew]
        return [FigureSpec(name=job, leads=None if n else "team") for n, job in enumerate(jobs)]

    @property
    def units(self) -> list[UnitSpec]:
        return _units(self.sides)

    @classmethod
    def expanded(cls, data: dict[str, Any]) -> scenario.Expansion:
        return listing.expanded(data)

    def mistakes(self) -> Iterator[Refused]:
        yield from references.mistakes(self)
        yield from motors.mistakes(self)

    def problems(self) -> Iterator[Refused]:
        yield from references.unescorted(self)
        if not any(motors.mistakes(self)):  # Nothing can be measured of an unknown vehicle.
            yield from motors.problems(self)
            yield from layout.problems(self)

    def cautions(self) -> Iterator[str]:
        if self._most_points() < self.winning_margin:
            yield (
                f"It takes a lead of {self.winning_margin} to win, and the objectives are worth "
                "less. Add points, or set winning_margin, or only wiping out the enemy will do."
            )
        fixed = (side for side in self.sides if side.zone is None)
        if known := [unit.name for unit in _units(fixed) if unit.hidden and not unit.or_at]:
            yield (
                f"The hiding place of {listed(known)} is always the same, so it is no secret from "
                "you or from anyone who has played that side. Add or_at, and the referee draws one."
            )

    def _most_points(self) -> float:
        """Return what the objectives are worth together. One that can score again has no limit."""
        for goal in self.objectives:
            once = goal.milestone or (goal.kind == "hold" and goal.scored != "each-turn")
            if goal.wins or not once:
                return math.inf
        return sum(max(abs(stage.points) for stage in goal.stages) for goal in self.objectives)

    # A name is respelt as its owner spells it. One that has no owner is left to `mistakes`.

    @field_validator("initiative", "deploys_first")
    @classmethod
    def _respell_a_side(cls, name: str | None, info: ValidationInfo) -> str | None:
        return name and speller(info.data.get("sides", ()))(name)

    @field_validator("house")
    @classmethod
    def _respell_the_rules(cls, rules: HouseRules, info: ValidationInfo) -> HouseRules:
        unit = speller(_units(info.data.get("sides", ())))
        return rules.model_copy(update={"never_surrender": tuple(map(unit, rules.never_surrender))})

    @field_validator("mobs")
    @classmethod
    def _respell_the_mobs(cls, mobs: list[MobSpec], info: ValidationInfo) -> list[MobSpec]:
        side = speller(info.data.get("sides", ()))
        return [
            m.model_copy(update={"steered_by": m.steered_by and side(m.steered_by)}) for m in mobs
        ]

    @field_validator("objectives")
    @classmethod
    def _respell_the_goals(cls, goals: list[Objective], info: ValidationInfo) -> list[Objective]:
        return respelt(goals, info.data.get("table"), info.data.get("sides", ()))


def _units(sides: Iterable[SideSpec]) -> list[UnitSpec]:
    return [unit for side in sides for unit in side.units]
