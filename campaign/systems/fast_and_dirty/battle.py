"""The state of a battle."""

from functools import cached_property
from typing import ClassVar, Self

from campaign.kit import battle
from campaign.kit.ground import ground_of
from campaign.model import Frozen
from campaign.systems.fast_and_dirty.country import COVERS, Country, country_of
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import Rulebook
from campaign.systems.fast_and_dirty.house import House, Options
from campaign.systems.fast_and_dirty.special.state import BattleState

#: A turn's phases: before the initiative, the activations, and what follows the last of them.
OPENING, ACTIVATIONS, CLOSING = "opening", "activations", "closing"


class Net(Frozen):
    """The ratings of a force's communications, and of its jamming gear. At 0 it has none."""

    comms: int = 2
    jamming: int = 0


class Battle(battle.Battle[Unit], BattleState):
    """Everything on and off the table. `assembly` gives it its rules and its topics."""

    covers: ClassVar[tuple[str, ...]] = COVERS
    rules: ClassVar[Rulebook]

    options: Options = Options()
    house: House = House()
    nets: tuple[Net, Net] = (Net(), Net())
    #: The doors and windows that can be fired from, for each building that has only so many.
    openings: dict[str, int] = {}

    #: The side whose go is next, and any that first has a free activation.
    up: int = 0
    seized: int | None = None
    #: The units of which one must be the next to activate, if a rule says so.
    called: tuple[str, ...] = ()
    #: The sides that have left the rest of this turn to their units' own devices.
    passed: tuple[int, ...] = ()
    #: The cards that have yet to be drawn in this turn, and whether a Reaction card is waiting.
    deck: tuple[str, ...] = ()
    reacting: bool = False
    #: The vehicle formations that were dispersed as this turn began.
    dispersed: tuple[str, ...] = ()
    #: The structures that each side counts as units, and the Resolve lost by losing heart.
    structures: tuple[int, int] = (0, 0)
    heart_lost: tuple[int, int] = (0, 0)

    @cached_property
    def ground(self) -> Country:
        return country_of(ground_of(self.table, self.natures))

    def has(self, unit: Unit, trait: str) -> bool:
        """Return whether a unit has a trait, as things stand."""
        return trait in self.rules.traits(self, unit)

    def known_enemies(self, unit: Unit) -> list[Unit]:
        """Return the enemies that are not in hiding, the nearest first."""
        return sorted((e for e in self.enemies(unit) if not e.hidden), key=unit.range_to)

    def friends(self, unit: Unit) -> list[Unit]:
        return [other for other in self.force(unit.side) if other.id != unit.id]

    def enemy_within(self, unit: Unit, inches: float) -> bool:
        return any(unit.is_within(inches, enemy) for enemy in self.known_enemies(unit)[:1])

    def view(self, side: int | None) -> Self:
        view, secrets = super().view(side), self.veiled(side)
        secrets |= {"deck": ()} if self.deck else {}
        return view.model_copy(update=secrets) if secrets else view
