"""How a scenario file describes a unit, and the unit that comes of it."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field

from campaign import names
from campaign.kit import scenario
from campaign.model import Frozen
from campaign.referee.layout import Name
from campaign.referee.scene import Outline
from campaign.systems.forge_of_war.forces import Figure, Hull, Mount, Unit
from campaign.systems.forge_of_war.troops import TROOPS, Profile, Training, Type
from campaign.systems.forge_of_war.weapons import Weapon

MOST_FIGURES = 40
#: As a weapon, it leaves a figure with nothing to fire.
UNARMED = "none"

Rating = Annotated[int, Field(ge=1, le=10)]
Amount = Annotated[int, Field(ge=0, le=12)]
Weapons = Annotated[tuple[Name, ...], Field(max_length=8)]

_TROOPS = {names.fold(name): profile for name, profile in TROOPS.items()}
#: What any vehicle has, unless its troops are themselves a vehicle or it says otherwise.
_A_VEHICLE = {"fv": 0, "av": 7}


class Values(Frozen):
    """Changes to a stock profile."""

    training: Training | None = None
    cv: Rating | None = None
    sv: Rating | None = None
    fv: Annotated[int, Field(ge=0, le=10)] | None = None
    av: Amount | None = None
    attacks: Annotated[int, Field(ge=1, le=6)] | None = None
    move: Annotated[int, Field(ge=1, le=24)] | None = None

    def applied_to(self, profile: Profile) -> Profile:
        changes = {key: getattr(self, key, None) for key in Profile.model_fields}
        return profile.model_copy(update={k: v for k, v in changes.items() if v is not None})


class Leader(Frozen):
    """One more figure, who lends the unit his Command Value."""

    name: Name = "Leader"
    cv: Rating
    wounds: Annotated[int, Field(ge=1, le=12)] = 1
    weapon: Name | None = None


class UnitSpec(scenario.UnitSpec, Values):
    """A unit of stock troops, with any of their values changed."""

    troops: Name = "line infantry"
    type: Type | None = None
    size: Annotated[int, Field(ge=1, le=MOST_FIGURES)] = 5
    wounds: Amount | None = None
    weapon: Name = "assault rifle"
    #: Each is carried by one of its figures, in place of the basic weapon.
    specials: Weapons = ()
    leader: Leader | None = None
    melee_value: Amount = 0
    grenades: bool = False
    #: Jump packs, or for a vehicle grav or hover.
    jump: bool = False
    terrifying: bool = False
    commander: bool = False
    #: The enemy is not shown it until it moves, fires or is seen.
    hidden: bool = False
    markers: Annotated[int, Field(ge=0, le=5)] = 0
    #: How cavalry differ when they have dismounted.
    on_foot: Values = Values()
    #: A vehicle's weapons, its armour by facing, its room for passengers, and how it is drawn.
    turret: Weapons | None = None
    hull: Weapons = ()
    av_modifier: Annotated[int, Field(ge=0, le=4)] | None = None
    seats: Annotated[int, Field(ge=0, le=MOST_FIGURES)] | None = None
    picture: Outline | None = None

    @property
    def known(self) -> bool:
        return names.fold(self.troops) in _TROOPS

    @property
    def profile(self) -> Profile:
        stock = _TROOPS[names.fold(self.troops)]
        if self.type in ("armour", "vehicle") and not stock.vehicle:
            stock = stock.model_copy(update=_A_VEHICLE)
        return self.applied_to(stock)

    @property
    def arms(self) -> Iterator[str]:
        """The names of its weapons, as they were typed."""
        if self.profile.vehicle:
            given = [*self.profile.turret, *self.hull]
        else:
            basic = [self.weapon] * (self.size > len(self.specials))
            led = [self.leader.weapon or self.weapon] if self.leader else []
            given = [*basic, *self.specials, *led]
        return (name for name in given if names.fold(name) != UNARMED)

    def unit(self, armoury: Mapping[str, Weapon], **common: Any) -> Unit:
        """Return the unit, given the weapons that there are by their folded names."""
        profile, weapons = self.profile, {name: armoury[names.fold(name)] for name in self.arms}
        spelt = {name: weapon.name for name, weapon in weapons.items()}
        figures = [Figure(name=self.name)] if profile.vehicle else self._figures(profile, spelt)
        afoot = profile.model_copy(update={"type": "infantry", "move": None})
        traits = {"melee_value", "grenades", "jump", "terrifying", "commander", "hidden", "markers"}
        return Unit(
            **common,
            **self.model_dump(include=traits),
            figures=figures,
            radius=_radius(profile, len(figures)),
            profile=profile,
            other_profile=self.on_foot.applied_to(afoot) if profile.type == "cavalry" else None,
            weapons={weapon.name: weapon for weapon in weapons.values()},
            hull=self._hull(profile, spelt) if profile.vehicle else None,
        )

    def _figures(self, profile: Profile, spelt: Mapping[str, str]) -> list[Figure]:
        wounds, basic = profile.wounds or 1, spelt.get(self.weapon)
        figures = [
            Figure(name="Trooper", wounds=wounds, weapon=basic)
            for _ in range(self.size - len(self.specials))
        ]
        for weapon in map(spelt.get, self.specials):
            name = f"The {weapon or 'unarmed figure'}"
            figures.append(Figure(name=name, wounds=wounds, role="special", weapon=weapon))
        if leader := self.leader:
            keys = leader.model_dump() | {"weapon": spelt.get(leader.weapon or self.weapon)}
            figures.append(Figure(**keys, role="leader"))
        return figures

    def _hull(self, profile: Profile, spelt: Mapping[str, str]) -> Hull:
        usual: Outline = "tracked" if profile.type == "armour" else "wheeled"
        mounts = [
            Mount(weapon=spelt[name], turret=turret)
            for turret, held in ((True, profile.turret), (False, self.hull))
            for name in held
            if name in spelt
        ]
        outline = self.picture or ("hover" if self.jump else "walker" if profile.fv else usual)
        return Hull(outline=outline, mounts=mounts, wounds=profile.wounds or 0)


def _radius(profile: Profile, figures: int) -> float:
    """A horde keeps closer order than other troops, so takes up less ground."""
    if profile.vehicle:
        return 1.25
    spread = figures / 2 if profile.training == "horde" else figures
    return 1.0 if spread <= 10 else 1.5
