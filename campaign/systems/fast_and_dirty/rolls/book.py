"""All of the rolls."""

from campaign.referee.rolls import Rollbook
from campaign.systems.fast_and_dirty.rolls import combat, forces
from campaign.systems.fast_and_dirty.rolls.typed import EXAMPLE, read_troops

ROLLS = Rollbook(
    rolls=(
        *(combat.Fire, combat.Assault, combat.Morale, combat.QualityTest, combat.Artillery),
        *(forces.Points, forces.BasicForce, forces.PriorityForce),
    ),
    describe=lambda text: read_troops(text).words,
    example=EXAMPLE,
)
