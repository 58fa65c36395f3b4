"""The state of a battle."""

from functools import cached_property
from typing import ClassVar

from campaign.kit import battle
from campaign.kit.ground import ground_of
from campaign.kit.topics import Topics
from campaign.model import Frozen
from campaign.systems.forge_of_war.country import COVERS, Country, country_of
from campaign.systems.forge_of_war.forces import POWER_ARMOUR, Unit
from campaign.systems.forge_of_war.topics import TOPICS

#: The only phase of a turn.
ACTIVATIONS = "activations"


class Options(Frozen):
    """Which of the optional rules are in play."""

    covering_fire: bool = True
    stance: bool = True
    reaction: bool = True


class Battle(battle.Battle[Unit]):
    """Everything on and off the table. The side that is `active` has the initiative."""

    topics: ClassVar[Topics] = TOPICS
    covers: ClassVar[tuple[str, ...]] = COVERS

    options: Options = Options()
    #: The sides that have left the rest of this turn to their units' own devices.
    passed: tuple[int, ...] = ()
    #: A roll has failed, so the initiative passes once its consequences are over.
    yielding: bool = False

    @cached_property
    def ground(self) -> Country:
        return country_of(ground_of(self.table, self.natures))

    def untried(self, side: int) -> list[Unit]:
        """Return a side's units that have yet to be tried in this turn, passengers included."""
        own = (unit for unit in self.units if unit.side == side and not unit.tried)
        return [unit for unit in own if unit.position or self.carrier(unit)]

    def carrier(self, unit: Unit) -> Unit | None:
        """Return the vehicle that a unit is in, if that or its wreck is on the table."""
        vehicle = self.find(unit.aboard) if unit.aboard else None
        at = vehicle and (vehicle.position or vehicle.wreck)
        return vehicle.imagined(at) if vehicle and at else None

    def trapped(self, unit: Unit) -> bool:
        """Return whether a unit can get out of its transport only by bailing out."""
        vehicle = self.carrier(unit)
        return bool(vehicle and (vehicle.fate or vehicle.immobilized))

    def known_enemies(self, unit: Unit) -> list[Unit]:
        return [enemy for enemy in self.enemies(unit) if not enemy.hidden]

    def foes(self, unit: Unit) -> list[Unit]:
        """Return the enemies that a unit is locked with, the first engaged first."""
        found = filter(None, map(self.able, unit.engaged)) if unit.position else ()
        return [foe for foe in found if unit.touches(foe) and unit.id in foe.engaged]

    def free(self, unit_id: str) -> Unit | None:
        """Return a unit, if it is on the table and not in close combat."""
        unit = self.able(unit_id)
        return unit if unit and not self.foes(unit) else None

    def takes_stances(self, unit: Unit) -> bool:
        return self.options.stance and unit.infantry and unit.profile.av <= POWER_ARMOUR
