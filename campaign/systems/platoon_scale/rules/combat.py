"""Close combat."""

from collections import Counter
from typing import Literal

from campaign.dice.stream import Dice
from campaign.model import Frozen
from campaign.systems.platoon_scale.battle import COMBAT, Battle
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.rules import morale
from campaign.systems.platoon_scale.rules.dice import D10, Tally
from campaign.text import counted, strong

Kind = Literal["melee", "ram", "run-down", "assault"]


class Score(Frozen):
    """One unit's combat score."""

    unit: str
    total: int
    working: str

    def raised(self, points: int) -> "Score":
        return Score(unit=self.unit, total=self.total + points, working=self.working)


def skill(unit: Unit) -> Tally:
    """Return a unit's Fighting Skill: that of most of its figures, and the higher of equals."""
    counts = Counter(figure.fight for figure in unit.living)
    usual = max(counts, key=lambda fight: (counts[fight], fight))
    hero = max((f.fight for f in unit.living if f.hero and unit.go.valorous == COMBAT), default=0)
    less, why = morale.penalty(unit)
    fight = Tally("hero's Fight", hero) if hero > usual else Tally("Fight", usual)
    return fight.plus(-less, why).plus(unit.go.reckless, "reckless")


def pool(unit: Unit, enemy: Unit) -> Tally:
    """Return how many dice a unit picks its best from."""
    doubled = unit.alive >= 2 * enemy.alive
    dice = Tally("dice", 1).plus(2 * doubled, "for twice the figures")
    dice = dice.plus(int(not doubled and unit.alive > enemy.alive), "for more figures")
    return dice.plus(len(enemy.go.fought), "as the enemy has fought already")


def roll_score(dice: Dice, unit: Unit, enemy: Unit, *, one_die: bool = False) -> Score:
    """Roll a unit's combat score."""
    count, fight = Tally("dice", 1) if one_die else pool(unit, enemy), skill(unit)
    faces = sorted((dice.roll(D10) for _ in range(count.total)), reverse=True)
    rolled = " ".join([strong(faces[0]), *map(str, faces[1:])])
    if count.changes:
        extra = (f"+{counted(n, 'die', 'dice')} {why}" for n, why in count.changes)
        rolled = f"best of {rolled} ({', '.join(extra)})"
    total = faces[0] + fight.total
    return Score(unit=unit.id, total=total, working=f"{rolled} + {fight} = {strong(total)}")


def edge(unit: Unit, enemy: Unit) -> float:
    """Return by how much a unit's combat score beats an enemy's on average."""

    def mean(one: Unit, other: Unit) -> float:
        dice = pool(one, other).total
        return sum(1 - (face / D10) ** dice for face in range(D10)) + skill(one).total

    return mean(unit, enemy) - mean(enemy, unit)


def matched(one: Unit, other: Unit) -> tuple[Kind, Unit, Unit] | None:
    """Return how two units in contact fight, with the attacker first, or None if they do not."""
    if not (one.armored or other.armored):
        return "melee", one, other
    for driver, victim in ((one, other), (other, one)):
        if driver.armored and victim.id in driver.go.charged:
            return "ram" if victim.armored else "run-down", driver, victim
    troops, vehicle = (other, one) if one.armored else (one, other)
    return None if troops.armored or troops.broken else ("assault", troops, vehicle)


def pending(battle: Battle) -> list[tuple[Unit, Unit]]:
    """Return the pairs that have yet to fight, in the order that they came into contact."""
    pairs = [
        (unit, foe)
        for unit in battle.force(battle.first)
        for foe in battle.foes(unit)
        if foe.id not in unit.go.fought and matched(unit, foe)
    ]
    order = {frozenset(ids): n for n, ids in enumerate(battle.contacts)}
    return sorted(pairs, key=lambda pair: order.get(frozenset(u.id for u in pair), -1))
