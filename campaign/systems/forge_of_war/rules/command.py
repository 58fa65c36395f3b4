"""Command Values: activating, Command Tests and rallying."""

from dataclasses import dataclass

from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.country import COVERS, FORTIFIED
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules import sight
from campaign.systems.forge_of_war.rules.values import D10, Test, Value, chance_to_pass
from campaign.table.paths import SLACK

_COMMAND_RANGE = 12
#: A unit whose CV is under this flees if it rolls a 10 to react.
_STEADY = 5


@dataclass(frozen=True)
class Situation:
    """What around a unit bears on its Command Value."""

    cover: int = 0
    commanded: bool = False
    no_enemy: bool = False
    terrified: bool = False


def situation(battle: Battle, unit: Unit) -> Situation:
    """Return a unit's situation. A passenger shares its vehicle's, but for the cover."""
    here = unit.imagined(battle.whereabouts(unit))
    commanders = (
        other.imagined(battle.whereabouts(other))
        for other in battle.units
        if other.commander and other.side == unit.side and (other.position or battle.carrier(other))
        if not other.hidden or unit.hidden
    )
    enemies = sight.enemies_in_sight(battle, here)
    return Situation(
        cover=0 if unit.aboard else sight.cover_from(battle, here, enemies),
        commanded=any(
            here.range_to(chief) <= _COMMAND_RANGE + SLACK and sight.sees(battle, here, chief)
            for chief in commanders
        ),
        no_enemy=not (battle.foes(unit) or enemies),
        terrified=any(
            enemy.terrifying and here.gap_to(enemy) <= 2 * enemy.full_move + SLACK
            for enemy in battle.known_enemies(unit)
        ),
    )


def activation(unit: Unit, around: Situation) -> Value:
    """Return what a unit needs to activate, or to pass any Command Test."""
    value = _morale(unit, around).plus(-unit.halved, "half strength")
    return value.plus(min(around.cover, FORTIFIED), COVERS[around.cover])


def chance_to_act(battle: Battle, unit: Unit) -> float:
    """Return the chance that a unit activates. To fight on, it may need no roll."""
    if battle.foes(unit) and not unit.shattered:
        return 1
    return chance_to_pass(activation(unit, situation(battle, unit)))


def rally(unit: Unit, around: Situation) -> Value:
    """Return what a unit rolls against to rally."""
    return (
        _morale(unit, around).plus(unit.triumphant, "enemy wiped out").plus(unit.hiding, "Hiding")
    )


def permanent_markers(unit: Unit) -> int:
    """Return how many markers a unit's losses keep it from ever removing."""
    return unit.halved + (4 * unit.alive <= len(unit.figures))


def removable(unit: Unit) -> int:
    """Return the most markers that a rally could take off a unit."""
    return max(0, unit.markers - permanent_markers(unit))


def rallied(unit: Unit, test: Test) -> int | None:
    """Return how many markers a rally removes, or None if it is a failed activation."""
    if not (test.passed or test.face == 1):
        return None
    return min(removable(unit), max(test.needs.total - test.face, int(test.face == 1)))


def panics(test: Test) -> bool:
    """Return whether a Reaction Test puts a unit to flight."""
    return test.face == D10 and test.needs.total < _STEADY


def bail_out_hits(test: Test) -> int:
    """Return the hits that passengers take in trying to get out."""
    return 0 if test.passed else max(1, test.face - test.needs.total)


def _morale(unit: Unit, around: Situation) -> Value:
    return (
        Value.of("CV", unit.cv, unit)
        .plus(-around.terrified, "Terrifying enemy")
        .plus(around.commanded, "Force Commander")
        .plus(around.no_enemy, "no enemy in sight")
    )
