"""Close combat: who strikes first, and with what."""

from campaign.model import Frozen
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.country import COVERS, HARD
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules import damage, sight
from campaign.systems.forge_of_war.rules.damage import Arc
from campaign.systems.forge_of_war.rules.values import Attack, Value
from campaign.table.grid import Point

#: An FV this much above the enemy's outclasses it.
_OUTCLASSES = 2


class Defences(Frozen):
    """What a unit has between it and a charge. Only hard cover outlasts the first round."""

    cover: int = 0
    obstacle: bool = False

    def strike_first(self, attacker: Unit) -> bool:
        return bool(self.cover or self.obstacle) and not attacker.grenades


def defences(battle: Battle, start: Point, target: Unit) -> Defences:
    """Return what a unit has against a charge from a point. Cover that both are in is no help."""
    screen = sight.screen(battle, start, target)
    return Defences() if screen.shared else Defences(cover=screen.cover, obstacle=screen.obstacle)


def can_harm(unit: Unit, target: Unit) -> bool:
    """Return whether a unit has any attacks against another."""
    return unit.profile.fv > 0 and (not target.vehicle or unit.melee_value > 0)


def locks(unit: Unit, other: Unit) -> bool:
    """Return whether two units in contact are held there. A vehicle with no FV never is."""
    return all(each.profile.fv or not each.vehicle for each in (unit, other))


def attack(unit: Unit, target: Unit, arc: Arc = "side", charged: Defences | None = None) -> Attack:
    """Return a unit's blows. A target that has just been `charged` may have defences."""
    fighters, gap = unit.fighters, unit.profile.fv - target.profile.fv
    pistols = sum(unit.weapons[f.weapon].pistol for f in fighters if f.weapon)
    av, why = damage.armour(target, arc)
    value = (
        Value.of("FV", unit.profile.fv, unit)
        .plus(2 * pistols > len(fighters), "pistols")
        .plus(unit.melee_value, "melee weapons")
        .plus(gap >= _OUTCLASSES, "higher FV")
        .plus(-(gap <= -_OUTCLASSES), "lower FV")
        .plus(-av, why)
    )
    cover = charged.cover if charged else target.sheltered.get(unit.id, 0)
    if charged and target.hiding:
        value = value.plus(2, "target Hiding")
    if cover >= HARD:
        value = value.plus(-cover, COVERS[cover])
    elif charged and charged.obstacle:
        value = value.plus(-2, "obstacle")
    dice = len(fighters) * unit.profile.attacks * can_harm(unit, target)
    return Attack(f"{unit.label} strikes {target.label}", dice, value)
