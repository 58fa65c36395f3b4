"""The dice referee: the rules' rolls, for a game that is played somewhere else."""

from campaign.referee.rolls import Rollbook
from campaign.systems.tomorrows_war.rolls import hulls, troops
from campaign.systems.tomorrows_war.rolls.checks import (
    Check,
    FirstAid,
    Initiative,
    Morale,
    Reaction,
)
from campaign.systems.tomorrows_war.rolls.fights import Assault, Exchange
from campaign.systems.tomorrows_war.rolls.shots import Fire
from campaign.systems.tomorrows_war.rolls.strikes import AirStrike, Artillery
from campaign.systems.tomorrows_war.rolls.tables import Table
from campaign.systems.tomorrows_war.rolls.vehicles import VehicleDamage, VehicleFire

ROLLS = Rollbook(
    rolls=(
        *(Fire, Exchange, Reaction, Check, Initiative, Morale, FirstAid, Assault),
        *(VehicleFire, VehicleDamage, Artillery, AirStrike, Table),
    ),
    describe=lambda text: str(hulls.read_combatant(text)),
    example=troops.EXAMPLE,
)
