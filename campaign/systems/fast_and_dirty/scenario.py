"""A scenario file."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar

from pydantic import Field

from campaign import names
from campaign.kit import scenario
from campaign.kit.ground import Nature
from campaign.kit.stock import StockForce, armoury, read_stock
from campaign.referee.layout import TableSpec
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import assembly, vetting
from campaign.systems.fast_and_dirty.battle import Battle, Net
from campaign.systems.fast_and_dirty.country import NATURES, by_gait
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.house import House, Options
from campaign.systems.fast_and_dirty.special import index, keys
from campaign.systems.fast_and_dirty.special.state import BattleState
from campaign.systems.fast_and_dirty.specs import UnitSpec
from campaign.systems.fast_and_dirty.weapons import WEAPONS, Weapon
from campaign.table.terrain import Kind


class Terrain(scenario.Terrain, keys.FeatureKeys):
    """A feature, which may differ from others of its kind."""

    very_difficult: bool = False
    swamp: bool = False
    #: A building whose doors are barred, and how many doors and windows it can be fired from.
    barred: bool = False
    openings: Annotated[int, Field(ge=1, le=24)] | None = None


class SideSpec(scenario.SideSpec, keys.SideKeys):
    """One force."""

    units: Annotated[list[UnitSpec], Field(max_length=scenario.MOST_UNITS)] = []
    comms: Annotated[int, Field(ge=0, le=4)] = 2
    jamming: Annotated[int, Field(ge=0, le=5)] = 0
    #: So many of its structures count as units, for losing heart.
    structures: Annotated[int, Field(ge=0, le=20)] = 0


class Scenario(scenario.Scenario, keys.ScenarioKeys):
    """A battle by the Fast and Dirty rules."""

    natures: ClassVar[Mapping[Kind, Nature]] = NATURES

    table: TableSpec[Terrain]  # type: ignore[assignment]
    sides: tuple[SideSpec, SideSpec]
    options: Options = Options()
    house: House = House()
    #: New weapons, and changes to any stock weapon of the same name.
    weapons: Annotated[list[Weapon], Field(max_length=60)] = []

    @classmethod
    def stock(cls) -> Mapping[str, StockForce]:
        return read_stock(__name__.rpartition(".")[0])

    @property
    def quick(self) -> bool:
        return super().quick or self.choose_forces

    @cached_property
    def armoury(self) -> dict[str, Weapon]:
        """Every weapon, by its folded name."""
        return armoury(WEAPONS, ((weapon.name, weapon) for weapon in self.weapons))

    def piece(self, spec: UnitSpec, **common: Any) -> Unit:
        traits = {names.fold(rule.name): rule.name for rule in assembly.RULES.rules if rule.holder}
        return spec.unit(self.armoury, traits, self.house, **common)

    def battle(self, **common: Any) -> Battle:
        features, bogging = self.table.features, self.options.bogging
        natures = tuple(
            by_gait(
                nature,
                f.kind,
                mire=f.very_difficult,
                swamp=f.swamp,
                barred=f.barred,
                bogging=bogging,
            )
            for f, nature in zip(features, common.pop("natures"), strict=True)
        )
        same = keys.ScenarioKeys.model_fields.keys() & BattleState.model_fields.keys()
        first, second = (Net(comms=side.comms, jamming=side.jamming) for side in self.sides)
        battle = assembly.WholeBattle(
            **common,
            **self.model_dump(include=same),
            natures=natures,
            options=self.options,
            house=self.house,
            nets=(first, second),
            structures=(self.sides[0].structures, self.sides[1].structures),
            openings={f.name: f.openings for f in features if f.openings},
        )
        for muster in assembly.MUSTERS:
            muster(self, battle)
        return battle

    def own_mistakes(self) -> Iterator[Refused]:
        found = list(vetting.mistakes(self, assembly.RULES))
        yield from found
        for check in () if found else index.CHECKS:
            yield from check(self)
