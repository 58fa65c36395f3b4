"""A scenario file."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, ClassVar

from pydantic import Field

from campaign import names
from campaign.kit import naming, scenario, skirmish
from campaign.kit.ground import Nature
from campaign.kit.stock import StockForce, armoury, read_stock
from campaign.refusal import Refused
from campaign.systems.forge_of_war.battle import Battle, Options
from campaign.systems.forge_of_war.country import NATURES, is_barrier
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.specs import UnitSpec
from campaign.systems.forge_of_war.troops import TROOPS
from campaign.systems.forge_of_war.weapons import WEAPONS, Weapon
from campaign.table.terrain import Kind
from campaign.text import counted, quoted

_FOR_VEHICLES = {"turret", "hull", "av_modifier", "seats", "picture"}
_FOR_TROOPS = {"size", "weapon", "specials", "leader", "on_foot"}


class SideSpec(scenario.SideSpec):
    """One force."""

    units: Annotated[list[UnitSpec], Field(max_length=scenario.MOST_UNITS)] = []


class Scenario(scenario.Scenario):
    """A battle by the Forge of War rules."""

    natures: ClassVar[Mapping[Kind, Nature]] = NATURES

    sides: tuple[SideSpec, SideSpec]
    options: Options = Options()
    #: New weapons, and changes to any stock weapon of the same name.
    weapons: Annotated[list[Weapon], Field(max_length=40)] = []

    @classmethod
    def stock(cls) -> Mapping[str, StockForce]:
        return read_stock(__name__.rpartition(".")[0])

    @cached_property
    def armoury(self) -> dict[str, Weapon]:
        """Every weapon, by its folded name."""
        return armoury(WEAPONS, ((weapon.name, weapon) for weapon in self.weapons))

    def piece(self, spec: UnitSpec, **common: Any) -> Unit:
        return spec.unit(self.armoury, **common)

    def battle(self, **common: Any) -> Battle:
        natures = []
        for spec, nature in zip(self.table.features, common.pop("natures"), strict=True):
            gaits = nature.gaits | ({"armour": spec.vehicles} if spec.vehicles else {})
            hedge = is_barrier(spec.feature()) and not spec.going
            going = "obstacle" if hedge else nature.going
            natures.append(nature.model_copy(update={"gaits": gaits, "going": going}))
        return Battle(**common, natures=tuple(natures), options=self.options)

    def own_mistakes(self) -> Iterator[Refused]:
        yield from naming.twins({"weapons": self.weapons})
        weapons = [weapon.name for weapon in self.armoury.values()]
        for spec in self.units:
            where = quoted(spec.name)
            if not spec.known:
                yield from naming.unknown_names(where, [spec.troops], "a troop type", list(TROOPS))
                continue
            unknown = (name for name in spec.arms if names.fold(name) not in self.armoury)
            yield from naming.unknown_names(where, dict.fromkeys(unknown), "a weapon", weapons)
            yield from (Refused(f"{where} {cause}.", fix) for cause, fix in _misfits(spec))
        for side in self.sides:
            if sum(unit.commander for unit in side.units) > 1:
                yield Refused(f"{side.name} has more than one Force Commander.", "Keep one.")


def _misfits(spec: UnitSpec) -> Iterator[tuple[str, str]]:
    profile = spec.profile
    for key in sorted(spec.model_fields_set & (_FOR_TROOPS if profile.vehicle else _FOR_VEHICLES)):
        what = "is a vehicle" if profile.vehicle else "is not a vehicle"
        yield f"{what}, so has no use for {key}", "Leave that out, or change its type."
    if len(spec.specials) > spec.size:
        yield f"has more specials than its {counted(spec.size, 'figure')}", "Raise its size."
    if spec.aboard and profile.type in ("cavalry", "monstrous"):
        yield "is not infantry, so cannot ride in a vehicle", "Leave out aboard."
    if spec.aboard and spec.hidden:
        yield "is a passenger, and is hidden if its vehicle is", "Say that of the vehicle instead."


class ChooseForces(skirmish.ChooseForces):
    """Each side picks a stock force for a quick game."""

    model: ClassVar[type[scenario.Scenario]] = Scenario
