"""How a scenario file describes a unit, and the unit that comes of it."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from campaign import names
from campaign.kit import scenario
from campaign.kit.ground import AIR
from campaign.model import Frozen
from campaign.referee.layout import Name
from campaign.systems.fast_and_dirty.figures import Character, Figure, Hull, Mount
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.house import Chassis, House, Suit
from campaign.systems.fast_and_dirty.ratings import (
    Arc,
    Branch,
    Control,
    Leadership,
    Mobility,
    Mounting,
    Quality,
    Resolve,
)
from campaign.systems.fast_and_dirty.special.keys import UnitKeys
from campaign.systems.fast_and_dirty.special.state import UnitState
from campaign.systems.fast_and_dirty.weapons import Rating, Weapon

MOST_FIGURES = 24
#: As a weapon, it leaves a figure with nothing to fire.
UNARMED = "none"
Names = Annotated[tuple[Name, ...], Field(max_length=12)]
_EXPERIENCE = {"inexperienced": -1, "experienced": 0, "veteran": 1}
_BEARINGS = {"front": 0, "right": 90, "rear": 180, "left": 270}
_ARCS: Mapping[Mounting, int] = {"hull": 90, "sponson": 180}
_AS_GIVEN = {"quality", "resolve", "anti_tank_grenades", "bunched", "alien", "platoon", "commander"}


class MountSpec(Frozen):
    """One of a vehicle's weapons."""

    weapon: Name
    mount: Mounting = "turret"
    #: The way that the middle of its arc points, and the degrees in that arc.
    facing: Literal["front", "right", "rear", "left"] = "front"
    arc: Literal[45, 90, 180, 270, 360] | None = None


class VehicleSpec(Frozen):
    """What makes a unit a vehicle. Any facing's armour can differ from its class's."""

    mobility: Mobility = "track"
    control: Control = "improved"
    armour: Chassis = "APC"
    front: Rating | None = None
    side: Rating | None = None
    rear: Rating | None = None
    bottom: Rating | None = None
    weapons: Annotated[tuple[MountSpec, ...], Field(max_length=6)] = ()
    seats: Annotated[int, Field(ge=0, le=2 * MOST_FIGURES)] = 0
    open_topped: bool = False

    def hull(self, house: House, spelt: Mapping[str, str]) -> Hull:
        front = house.front(self.armour) if self.front is None else self.front
        losses: dict[Arc, int] = {
            "front": 0,
            "side": house.side_loss,
            "rear": house.rear_loss,
            "bottom": house.rear_loss,
        }
        armour = {
            arc: max(0, front - loss) if (own := getattr(self, arc)) is None else own
            for arc, loss in losses.items()
        }
        mounts = [
            Mount(
                weapon=spelt[gun.weapon],
                mounting=gun.mount,
                bearing=_BEARINGS[gun.facing],
                arc=gun.arc or _ARCS.get(gun.mount, 360),
            )
            for gun in self.weapons
        ]
        same = self.model_dump(include={"mobility", "control", "seats", "open_topped"})
        return Hull(armour=armour, mounts=mounts, **same)


class UnitSpec(scenario.UnitSpec, UnitKeys):
    """A squad, unless it has a `vehicle`, a `leadership`, or a `heavy` weapon and no `size`."""

    quality: Quality = "conscript"
    resolve: Resolve = "steady"
    size: Annotated[int, Field(ge=1, le=MOST_FIGURES)] | None = None
    armour: Suit = "light"
    weapon: Name = "assault rifle"
    #: Each is carried by one of its figures, in place of the basic weapon.
    support: Names = ()
    #: A heavy weapon, whose crew are extra to the squad's size.
    heavy: Name | None = None
    crew: Annotated[int, Field(ge=1, le=6)] = 2
    vehicle: VehicleSpec | None = None
    #: For a vehicle these are its properties.
    traits: Names = ()
    personalities: Names = ()
    #: The Resilience Points of each figure, if it has the trait.
    resilience: Annotated[int, Field(ge=2, le=12)] | None = None
    anti_tank_grenades: bool = False
    bunched: bool = False
    alien: bool = False
    squad_leader: Literal["inexperienced", "experienced", "veteran"] = "experienced"
    #: These make it a character, who may start with the unit that he `joins`.
    leadership: Leadership | None = None
    branch: Branch = "infantry"
    bestows: Name | None = None
    joins: Name | None = None
    platoon: Name | None = None
    commander: bool = False
    #: A Command Squad's subordinates, or a Mechanized squad's transport.
    partners: Annotated[tuple[Name, ...], Field(max_length=5)] = ()

    @property
    def troopers(self) -> int:
        """How many figures it has, apart from any crew."""
        return self.size or (0 if self.heavy else 1 if self.leadership else 6)

    @property
    def arms(self) -> Iterator[tuple[str, str]]:
        """The names of its weapons as they were typed, each with the kind that it must be."""
        if self.vehicle:
            yield from ((gun.weapon, "heavy") for gun in self.vehicle.weapons)
            return
        if self.troopers and names.fold(self.weapon) != UNARMED:
            yield self.weapon, "basic"
        yield from ((name, "support") for name in self.support)
        if self.heavy:
            yield self.heavy, "heavy"

    def unit(
        self, armoury: Mapping[str, Weapon], traits: Mapping[str, str], house: House, **common: Any
    ) -> Unit:
        """Return the unit, given the weapons and the traits that there are, by folded name."""
        weapons = {name: armoury[names.fold(name)] for name, _ in self.arms}
        spelt = {name: weapon.name for name, weapon in weapons.items()}
        hull = self.vehicle.hull(house, spelt) if self.vehicle else None
        figures = [Figure(name=self.name)] if hull else self._figures(spelt, traits)
        bestows = traits[names.fold(self.bestows)] if self.bestows else None
        same = _AS_GIVEN | (UnitKeys.model_fields.keys() & UnitState.model_fields.keys())
        return Unit(
            **common,
            **self.model_dump(include=same),
            figures=figures,
            radius=1.25 if hull or len(figures) > 10 else 1.0 if len(figures) > 1 else 0.75,
            suit=self.armour,
            armour=house.suit(self.armour),
            weapons={weapon.name: weapon for weapon in weapons.values()},
            hull=hull,
            footing="foot" if not hull else AIR if hull.mobility == "fly" else hull.mobility,
            traits=tuple(dict.fromkeys(traits[names.fold(name)] for name in self.traits)),
            experience=_EXPERIENCE[self.squad_leader],
            character=Character(leadership=self.leadership, branch=self.branch, bestows=bestows)
            if self.leadership
            else None,
        )

    def _figures(self, spelt: Mapping[str, str], traits: Mapping[str, str]) -> list[Figure]:
        """The squad leader comes first, and the personalities after him."""
        rifles = self.troopers - len(self.support)
        held = [("trooper", spelt.get(self.weapon))] * rifles
        held += [(_bearer(spelt[name]), spelt[name]) for name in self.support]
        held += [("crewman", spelt[self.heavy])] * self.crew if self.heavy else []
        figures = [Figure(name=name, weapon=arm, wounds=self.resilience or 1) for name, arm in held]
        if len(figures) == 1:
            figures[0].name = self.name
        elif rifles:
            figures[0].name, figures[0].leader = "squad leader", True
        for figure, name in zip([*figures[1:], figures[0]], self.personalities, strict=False):
            figure.personality = traits[names.fold(name)]
            figure.name += f" ({figure.personality})"
        return figures


def _bearer(weapon: str) -> str:
    """Return what to call the soldier who carries a support weapon."""
    *first, last = weapon.split()
    if "grenade" in weapon:
        return "rifle grenadier" if "rifle" in first else "grenadier"
    if last.endswith("gun"):
        return f"{weapon}ner"
    if first and last in ("rifle", "cannon"):
        return f"{' '.join(first)} gunner"
    return f"{weapon} {'gunner' if last.isupper() else 'operator'}"
