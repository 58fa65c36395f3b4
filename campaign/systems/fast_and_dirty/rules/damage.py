"""What a hit does: Damage against a figure's armour, or anti-tank against a vehicle's."""

from collections.abc import Mapping, Sequence

from campaign.dice.pool import Reason
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Case, Hit, Hits
from campaign.systems.fast_and_dirty.forces import Figure, Unit
from campaign.systems.fast_and_dirty.ratings import D6, KILL, Arc, total
from campaign.systems.fast_and_dirty.rules import sight

#: For each standing order, the `worth` of those whom it puts at the head of the usual order.
FIRST_TO_FALL: Mapping[str, tuple[int, ...]] = {"basic": (), "support": (1,), "leader": (3, 4)}
_FACES = range(1, D6 + 1)


def at_least(needs: int) -> float:
    """Return the chance that a die shows a number or more."""
    return max(0, min(D6, D6 + 1 - needs)) / D6


def power(attack: Attack) -> list[Reason]:
    """Return what is added to the attacker's die."""
    weapon = attack.weapon
    own = (weapon.anti_tank or 0) if attack.unit.vehicle else weapon.damage
    return [Reason(own, weapon.name), *points.DAMAGE(Hit(attack.battle, attack.unit, attack))]


def armour(attack: Attack, die: int = 0) -> list[Reason]:
    """Return what is added to the die of troops, given the attacker's."""
    hit = Hit(attack.battle, attack.unit, attack, die)
    return [Reason(attack.unit.armour, "armour"), *points.ARMOUR(hit)]


def severity(attack: Attack, margin: int) -> int:
    """Return what a hit does to a figure, given how far the attacker's total is the higher."""
    hit = Hit(attack.battle, attack.unit, attack, margin=margin)
    return points.SEVERITY(hit, KILL) if margin >= 0 else 0


def plate(attack: Attack) -> tuple[Arc, int]:
    """Return the facing of a vehicle that an attack meets, and the armour there."""
    assert attack.unit.hull is not None
    arc = attack.arc or sight.arc(attack.unit, attack.origin)
    return arc, attack.unit.hull.armour[arc]


def chance(attack: Attack) -> float:
    """Return the chance that one hit gets past any save, and fells a figure or penetrates."""
    return points.UNSAVED(Hits(attack.battle, attack.unit, attack, 1), 1.0) * _beats_armour(attack)


def _beats_armour(attack: Attack) -> float:
    strength = total(power(attack))
    if attack.unit.vehicle:
        return at_least(plate(attack)[1] - strength)
    usual, lucky = (total(armour(attack, die)) for die in (1, D6))
    least = int(not severity(attack, 0))
    beaten = (die + strength - (lucky if die == D6 else usual) - least for die in _FACES)
    return sum(max(0, min(D6, faces)) for faces in beaten) / D6**2


def penetration(first: int, second: int) -> str:
    """Return what the two dice for a penetrating hit come to."""
    return ("kill", "system", "shaken")[(first == 1) + (second == 1)]


def exposed(unit: Unit) -> list[Figure]:
    """Return the figures that fire can hit: the fit, or with none of those whoever is left."""
    return unit.fit or [figure for figure in unit.figures if figure.alive]


def expendable(unit: Unit, among: Sequence[Figure]) -> list[Figure]:
    """Return those of some figures that can fall next. The last to go has a basic weapon."""
    rifles = [figure for figure in unit.fit if unit.carries(figure) == "basic"]
    gunners = any(figure.fit and unit.carries(figure) == "support" for figure in among)
    spared = rifles[0] if gunners and len(rifles) == 1 else None
    return [figure for figure in among if figure is not spared]


def worth(unit: Unit, figure: Figure) -> int:
    """Return a figure's place in the usual order of losses, from 0 for a rifleman."""
    if figure.character or figure.leader:
        return 4 if figure.character else 3
    return 2 if figure.personality else int(unit.carries(figure) != "basic")


def next_to_fall(battle: Battle, unit: Unit) -> list[Figure]:
    """Return those that a unit can give up, in the order that its side has set."""
    first = FIRST_TO_FALL[battle.stance(unit, "losses")]
    return sorted(
        expendable(unit, unit.fit),
        key=lambda figure: (worth(unit, figure) not in first, worth(unit, figure), -figure.hurt),
    )


def sort_of(battle: Battle, unit: Unit, figure: Figure) -> object:
    """Return all that makes the loss of one figure differ from that of another."""
    leads = figure.leader and bool(unit.experience or points.MINDS_ITS_LEADER(Case(battle, unit)))
    return figure.weapon, figure.personality, figure.character, figure.hurt, leads
