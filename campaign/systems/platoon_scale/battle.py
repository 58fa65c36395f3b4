"""The state of a battle."""

from fractions import Fraction

from campaign.kit import battle
from campaign.referee import step
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.profiles import House
from campaign.systems.platoon_scale.rules.dice import Throw
from campaign.systems.platoon_scale.topics import TOPICS

INITIATIVE, MOVEMENT, SHOOTING, COMBAT, END = "initiative", "movement", "shooting", "combat", "end"
COVERS = ("no cover", "light cover", "heavy cover", "super-heavy cover")


class Battle(battle.Battle[Unit]):
    """A battle at platoon scale."""

    topics = TOPICS
    covers = COVERS

    house: House = House()
    #: What dangerous features add to the saves that they cause, by name.
    hazards: dict[str, int] = {}
    ladders: tuple[str, ...] = ()
    #: The calls for fire support that each side has left.
    strikes: list[int] = [0, 0]
    #: The side with the initiative, and the one whose Valorous Actions come first in this phase.
    first: int = 0
    valorous_first: int = 0
    #: The parts of this turn that have been played.
    played: list[str] = []
    #: The enemies that have come into contact, in the order that they did.
    contacts: list[tuple[str, str]] = []
    #: The dice in hand, and the saves or penetration tests that are waiting to be told together.
    throw: Throw | None = None
    untold: list[Throw] = []

    @property
    def thrown(self) -> Throw:
        assert self.throw is not None
        return self.throw

    def foes(self, unit: Unit) -> list[Unit]:
        """Return the enemies that a unit is in combat with."""
        if unit.flies or unit.position is None:
            return []
        return [enemy for enemy in self.enemies(unit) if unit.touches(enemy) and not enemy.flies]

    def share_left(self, side: int) -> Fraction:
        own = [unit for unit in self.units if unit.side == side]
        return 1 - Fraction(sum(u.lost for u in own), sum(len(u.figures) for u in own))

    def winner_with_no_objectives(self) -> tuple[int, str] | None:
        shares = [self.share_left(side) for side in (0, 1)]
        if shares[0] == shares[1]:
            return None
        most, least = float(max(shares)), float(min(shares))
        return int(shares[1] > shares[0]), f"with {most:.0%} of its models left to {least:.0%}"


Play = step.Play[Battle]
