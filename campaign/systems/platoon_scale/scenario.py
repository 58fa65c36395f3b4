"""A scenario file for this system."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import Field

from campaign import names
from campaign.kit import naming, scenario, skirmish
from campaign.kit.stock import StockForce, read_stock
from campaign.model import Frozen
from campaign.referee.layout import Name
from campaign.refusal import Refused
from campaign.systems.platoon_scale import muster
from campaign.systems.platoon_scale.battle import Battle
from campaign.systems.platoon_scale.forces import Soldier, Unit
from campaign.systems.platoon_scale.profiles import (
    POWERS,
    PROFILES,
    VEHICLES,
    WEAPONS,
    Design,
    House,
    Piercing,
    Power,
    PowerProfile,
    Profile,
    Weapon,
    WeaponProfile,
)
from campaign.systems.platoon_scale.rules.terrain import NATURES
from campaign.text import quoted

T = TypeVar("T")
Own = Annotated[dict[Name, T], Field(max_length=40)]
Move = Annotated[float, Field(ge=0, le=36)]

MOST_FIGURES = 20
UNARMED = "none"


class Squad(Frozen):
    """Some figures that are all alike."""

    profile: Name = "trooper"
    count: Annotated[int, Field(ge=1, le=MOST_FIGURES)] = 1
    #: What each is called, if not by its profile.
    name: Name | None = None
    weapon: Name = "blaster"
    #: The AP of a grenade or a claw, for use on a vehicle in close combat.
    close_ap: Piercing = 0
    power: Name | None = None


class UnitSpec(scenario.UnitSpec):
    """A unit: either some figures, or one vehicle."""

    figures: Annotated[list[Squad], Field(max_length=8)] = []
    vehicle: Name | None = None
    #: Its standard and its maximum move, if they are not the usual ones.
    move: tuple[Move, Move] | None = None


class SideSpec(scenario.SideSpec):
    """One force."""

    fire_support: bool = False
    units: Annotated[list[UnitSpec], Field(max_length=scenario.MOST_UNITS)] = []


class Scenario(scenario.Scenario):
    """A battle at platoon scale."""

    natures = NATURES

    turns: Annotated[int, Field(ge=1, le=100)] = 6
    sides: tuple[SideSpec, SideSpec]
    house: House = House()
    #: Its own kinds of soldier, vehicle, weapon and power. One with a stock name replaces that.
    profiles: Own[Profile] = {}
    vehicles: Own[Design] = {}
    weapons: Own[WeaponProfile] = {}
    powers: Own[PowerProfile] = {}
    #: Dangerous features, each with what it adds to the saves that it causes.
    hazards: Own[Annotated[int, Field(ge=-3, le=10)]] = {}
    #: The features that have ladders, and so take no stunt to cross on foot.
    ladders: Annotated[list[Name], Field(max_length=40)] = []

    @classmethod
    def stock(cls) -> Mapping[str, StockForce]:
        return read_stock(__package__)

    def piece(self, spec: UnitSpec, **common: Any) -> Unit:
        if spec.vehicle:
            name, design = _entry(spec.vehicle, VEHICLES, self.vehicles)
            arms = [self._weapon(weapon) for weapon in (*design.turret, *design.hull)]
            unit = muster.vehicle(name, design, arms, **common)
        else:
            figures = [self._soldier(squad) for squad in spec.figures for _ in range(squad.count)]
            unit = Unit(**common, figures=figures)
        unit.radius, unit.speed = self.house.token_radius, spec.move or unit.speed
        return unit

    def battle(self, **common: Any) -> Battle:
        spell = naming.speller(self.table.features)
        hazards = {spell(name): ap for name, ap in self.hazards.items()}
        ladders = tuple(map(spell, self.ladders))
        natures = []
        for feature, nature in zip(self.table.features, common.pop("natures"), strict=True):
            if feature.name in ladders:
                gaits = {"vehicle": nature.going_for("vehicle")}
                nature = nature.model_copy(update={"going": "open", "gaits": gaits})
            natures.append(
                nature.model_copy(update={"dangerous": True}) if feature.name in hazards else nature
            )
        strikes = [self.house.strikes * side.fire_support for side in self.sides]
        own = {"house": self.house, "hazards": hazards, "ladders": ladders, "strikes": strikes}
        return Battle(**common, **own, natures=tuple(natures))

    def own_mistakes(self) -> Iterator[Refused]:
        features = dict.fromkeys(feature.name for feature in self.table.features)
        yield from _unknown("hazards", list(self.hazards), "a feature", features)
        yield from _unknown("ladders", self.ladders, "a feature", features)
        weapons = {**WEAPONS, **self.weapons}
        for name, design in self.vehicles.items():
            yield from _unknown(quoted(name), [*design.turret, *design.hull], "a weapon", weapons)
        for unit in self.units:
            where, squads = quoted(unit.name), unit.figures
            if bool(squads) == bool(unit.vehicle):
                yield Refused(f"{where} needs either figures or a vehicle.", "Give just one.")
            if sum(squad.count for squad in squads) > MOST_FIGURES:
                yield Refused(f"{where} has over {MOST_FIGURES} figures.", "Split it in two.")
            if unit.move and unit.move[0] > unit.move[1]:
                yield Refused(f"The move of {where} is backward.", "Put the standard move first.")
            yield from _unknown(where, [unit.vehicle], "a vehicle", {**VEHICLES, **self.vehicles})
            yield from _unknown(
                where, [s.profile for s in squads], "a profile", {**PROFILES, **self.profiles}
            )
            yield from _unknown(
                where, [s.weapon for s in squads], "a weapon", {**weapons, UNARMED: None}
            )
            yield from _unknown(
                where, [s.power for s in squads], "a power", {**POWERS, **self.powers}
            )

    def _weapon(self, typed: str) -> Weapon:
        name, arms = _entry(typed, WEAPONS, self.weapons)
        return Weapon(name=name, **arms.model_dump())

    def _soldier(self, squad: Squad) -> Soldier:
        name, profile = _entry(squad.profile, PROFILES, self.profiles)
        weapon = None if names.fold(squad.weapon) == UNARMED else self._weapon(squad.weapon)
        figure = muster.soldier(name, profile, weapon)
        figure.name, figure.close_ap = squad.name or figure.name, squad.close_ap
        if squad.power:
            name, spell = _entry(squad.power, POWERS, self.powers)
            figure.power = Power(name=name, **spell.model_dump())
        return figure


class ChooseForces(skirmish.ChooseForces):
    """Each side picks a stock force."""

    model = Scenario


def _entry(typed: str, stock: Mapping[str, T], own: Mapping[str, T]) -> tuple[str, T]:
    return next(
        item for item in (*own.items(), *stock.items()) if names.fold(item[0]) == names.fold(typed)
    )


def _unknown(
    where: str, given: Sequence[str | None], what: str, known: Mapping[str, object]
) -> Iterator[Refused]:
    folded = set(map(names.fold, known))
    strange = dict.fromkeys(name for name in given if name and names.fold(name) not in folded)
    return naming.unknown_names(where, strange, what, list(known))
