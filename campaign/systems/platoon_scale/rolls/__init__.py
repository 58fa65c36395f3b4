"""The dice referee: the rules' rolls, for a game that is played somewhere else."""

from campaign.referee.rolls import Rollbook
from campaign.systems.platoon_scale.rolls import troops
from campaign.systems.platoon_scale.rolls.attacks import Combat, Fire, Penetration, Ram
from campaign.systems.platoon_scale.rolls.checks import (
    Initiative,
    Power,
    Strike,
    Stunt,
    Suppression,
    Terrain,
)

ROLLS = Rollbook(
    rolls=(Fire, Combat, Suppression, Initiative, Penetration, Ram, Strike, Stunt, Terrain, Power),
    describe=troops.describe,
    example=troops.EXAMPLE,
)
