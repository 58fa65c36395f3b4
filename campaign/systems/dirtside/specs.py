"""How a scenario file describes a unit, and the unit that comes of it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from campaign import names
from campaign.kit import scenario
from campaign.systems.dirtside.designs import Arm, Design, Role, Team, Troops
from campaign.systems.dirtside.elements import Altitude, Element
from campaign.systems.dirtside.forces import CONFIDENCE, MOST_ELEMENTS, Unit
from campaign.systems.dirtside.house import House
from campaign.systems.dirtside.weapons import read_weapon
from campaign.text import counted

Entries = Annotated[tuple[Annotated[str, Field(max_length=40)], ...], Field(max_length=12)]

ROLES: Mapping[str, Role] = {names.fold(role): role for role in get_args(Role)}
_COUNTED = re.compile(r"\s*([0-9]{1,2})\s+(.+)")
_MOST_VEHICLES = 8


def written_out(entries: Sequence[str]) -> list[str]:
    """Return the name of each thing in a list such as "3 rifle" and "APSW"."""
    found = [(entry, _COUNTED.fullmatch(entry)) for entry in entries]
    return [m[2] if m else entry for entry, m in found for _ in range(int(m[1]) if m else 1)]


def known_as(name: str, known: Mapping[str, object]) -> str:
    """Return the key of a name, which may be in the plural."""
    key = names.fold(name)
    return key if key in known else key.removesuffix("s")


class UnitSpec(scenario.UnitSpec):
    """A platoon: its vehicles, its teams, or both."""

    #: Each entry is a design or a kind of team, with perhaps a number before it.
    vehicles: Entries = ()
    teams: Entries = ()
    troops: Troops = "line"
    iavr: bool = True
    #: What its GMS teams carry.
    missile: Arm = "basic GMS/L"
    #: Its teams start in its vehicles, as far as there are seats.
    mounted: bool = True
    #: With "drawn", that and its leadership are drawn from the command markers.
    quality: Literal["green", "regular", "veteran", "drawn"] = "regular"
    leadership: Annotated[int, Field(ge=1, le=3)] = 2
    #: Which element leads it, counting its vehicles first. Left out, that is drawn in secret.
    leader: Annotated[int, Field(ge=1, le=MOST_ELEMENTS)] | None = None
    confidence: Literal["confident", "steady", "shaken", "broken", "routed"] = "confident"
    #: It may panic at first contact, as green troops do.
    panics: bool = False
    commander: bool = False
    cybertank: bool = False
    hidden: bool = False
    dug_in: bool = False
    sensors: bool = False
    mode: Altitude = "low"

    def unit(self, designs: Mapping[str, Design], house: House, **common: Any) -> Unit:
        """Return the unit, given the designs that there are by their folded names."""
        figures = [self._vehicle(design, house) for design in self._designs(designs)]
        for name in written_out(self.teams):
            role = ROLES[known_as(name, ROLES)]
            rifles = role != "assault" or house.assault_teams_shoot
            team = Team(
                **self.model_dump(include={"troops", "iavr", "missile"}), role=role, rifles=rifles
            )
            figures.append(Element(name=team.name, profile=team, radius=house.troops_radius))
        rating = {"quality": self.quality, "leadership": self.leadership}
        if self.cybertank or self.quality == "drawn":
            rating = {"quality": "veteran", "leadership": 1, "undrawn": not self.cybertank}
        unit = Unit(
            **common,
            **rating,
            **self.model_dump(include={"commander", "cybertank", "hidden", "panics"}),
            figures=figures,
            radius=figures[0].radius,
            confidence=CONFIDENCE.index(self.confidence.capitalize()),
            digs_in=self.dug_in,
        )
        unit.letter()
        seats = [v.id for v in unit.vehicles if v.design for _ in range(v.design.seats)]
        for element, seat in zip(unit.on_foot, seats * self.mounted, strict=False):
            element.carrier = seat
        if self.leader:
            figures[self.leader - 1].leader = True
        return unit

    def misfits(self, designs: Mapping[str, Design]) -> Iterator[tuple[str, str]]:
        """Yield what is wrong with it, each with the fix, once its names are known to be good."""
        vehicles, teams = self._designs(designs), len(written_out(self.teams))
        size = len(vehicles) + teams
        if not 0 < size <= MOST_ELEMENTS or len(vehicles) > _MOST_VEHICLES:
            most = f"1 to {MOST_ELEMENTS}, with at most {_MOST_VEHICLES} vehicles"
            yield f"has {counted(size, 'element')}", f"List vehicles or teams: {most}."
        if self.leader and self.leader > size:
            yield f"has no element {self.leader} to lead it", "Count its vehicles, then its teams."
        if len({design.flies for design in vehicles}) > 1:
            yield "mixes VTOLs with other vehicles", "Make two units of it."
        if self.cybertank and (len(vehicles), teams) != (1, 0):
            yield "is a cybertank, which is a unit by itself", "Give it one vehicle and no teams."
        if self.cybertank and (self.confidence != "confident" or self.panics):
            yield "is a cybertank, which never loses its nerve", "Leave out confidence and panics."
        if self.mode != "low" and not any(design.flies for design in vehicles):
            yield "has a mode, but no VTOL", "Leave the mode out."
        if self.aboard:
            yield "cannot ride in another unit", "List its teams in the unit that carries them."
        if self.arrives and (self.hidden or self.dug_in):
            yield "arrives later, so cannot be hidden or dug in", "Leave one or the other out."
        if self.sensors and (self.hidden or not any(design.ads for design in vehicles)):
            yield "cannot start with sensors active", "It needs an ADS, and must not be hidden."
        if read_weapon(self.missile).system != "GMS":
            yield "has a gun for a missile", "Give one such as enhanced GMS/L."

    def _designs(self, designs: Mapping[str, Design]) -> list[Design]:
        return [designs[known_as(name, designs)] for name in written_out(self.vehicles)]

    def _vehicle(self, design: Design, house: House) -> Element:
        return Element(
            name=design.name,
            profile=design,
            radius=house.vehicle_radius,
            sensors=self.sensors and design.ads is not None,
            altitude=self.mode if design.flies else None,
        )
