"""Who can shoot at whom, and what it takes to hit."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaign.systems.platoon_scale.battle import Battle
from campaign.systems.platoon_scale.forces import Soldier, Unit
from campaign.systems.platoon_scale.orders import Gun, Shot
from campaign.systems.platoon_scale.profiles import Weapon
from campaign.systems.platoon_scale.rules import armor, morale, saves
from campaign.systems.platoon_scale.rules.dice import Tally, chance
from campaign.systems.platoon_scale.rules.saves import Hit
from campaign.table import grid
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.paths import SLACK

#: The degrees to either side that a vehicle's weapon covers, and that it may be turned for free.
ARC, FREE_TURN = 45, 90
#: A flier is higher than any feature.
_ALOFT = 20


class Attack(NamedTuple):
    """One die of a volley."""

    weapon: Weapon
    need: Tally
    #: The radius of its blast, if it is fired as one.
    blast: float

    @property
    def ap(self) -> int:
        return self.weapon.blast_ap if self.blast else self.weapon.ap

    @property
    def name(self) -> str:
        return f"{self.weapon.name} blast" if self.blast else self.weapon.name


def entitled(battle: Battle, unit: Unit) -> bool:
    """Return whether a unit still has its shot for this turn."""
    barred = unit.go.ran or unit.go.shot or unit.broken or unit.position is None
    return not (barred or battle.foes(unit))


def can_hunker(battle: Battle, unit: Unit) -> bool:
    """Return whether a unit could hunker down now."""
    barred = unit.armored or unit.go.hunker or unit.go.hunker_failed or not guns(unit)
    return entitled(battle, unit) and not barred


def sees(battle: Battle, unit: Unit, points: Sequence[Point], *, aloft: bool = False) -> list[bool]:
    """Flag the points that a unit can see, or with `aloft` at which it could see a flier."""
    rise = _ALOFT * (aloft or unit.flies)
    return battle.ground.sees(unit.at, points, rise).tolist() if points else []


def in_sight(battle: Battle, unit: Unit) -> list[Unit]:
    """Return the enemies that a unit can see."""
    enemies = battle.enemies(unit)
    seen = sees(battle, unit, [enemy.at for enemy in enemies])
    return [
        enemy
        for enemy, clear in zip(enemies, seen, strict=True)
        if clear or (enemy.flies and sees(battle, unit, [enemy.at], aloft=True)[0])
    ]


def cover(battle: Battle, source: Point, target: Unit) -> int:
    """Return the grade of a unit's cover against fire from a point."""
    reach = target.radius + battle.house.cover_reach - 1
    return 0 if target.flies else int(battle.ground.cover(source, [target.at], reach)[0])


def hit_from(battle: Battle, source: Point, target: Unit, ap: int = 0) -> Hit:
    """Return a hit on a unit from a distance."""
    flank = target.armored and armor.on_flank(target, source, battle.house)
    return Hit(ap=ap, cover=cover(battle, source, target), flank=flank)


def guns(unit: Unit) -> list[Gun]:
    """Return all the weapons that a unit has left."""
    figures = ((n, figure) for n, figure in enumerate(unit.figures) if figure.alive)
    return [(n, slot) for n, figure in figures for slot in range(len(figure.weapons))]


def weapon(unit: Unit, gun: Gun) -> Weapon:
    """Return one of a unit's weapons."""
    return unit.figures[gun[0]].weapons[gun[1]]


def reaches(unit: Unit, gun: Gun, target: Unit, *, traverse: bool = False) -> bool:
    """Return whether a weapon has the range and the arc, perhaps once its turret has turned."""
    if unit.gap_to(target) > weapon(unit, gun).range + SLACK:
        return False
    if not (unit.hull and unit.armored):
        return True
    turret = unit.hull.turrets[gun[1]]
    off = grid.turn(unit.facing + (turret or 0), grid.bearing(unit.at, target.at))
    return abs(off) <= ARC + FREE_TURN * (traverse and turret is not None) + armor.HAIR


def least_turn(pointing: float, unit: Unit, target: Unit, arc: float = ARC) -> float:
    """Return the free turn that brings a target within an arc, or as near to that as it can."""
    off = grid.turn(pointing, grid.bearing(unit.at, target.at))
    return round(min(FREE_TURN, max(0, abs(off) - arc)) * (1 if off > 0 else -1), 1)


def needed(unit: Unit, figure: Soldier, *, overwatch: bool = False) -> Tally:
    """Return what a figure needs to hit."""
    need = Tally("Shoot", figure.shoot).plus(-(not (unit.go.moved or overwatch)), "aimed")
    need = need.plus(*morale.penalty(unit)).plus(unit.go.hunker, "hunkered")
    need = need.plus(-(unit.prone and unit.go.bonus == "aim"), "prone")
    return need.plus(2 * unit.hull.sights_hit if unit.hull else 0, "sights hit")


def attacks(unit: Unit, shot: Shot) -> list[Attack]:
    """Return the dice of a volley, with those that are alike together."""
    found: dict[Attack, int] = {}
    for gun in shot.guns:
        if (figure := unit.figures[gun[0]]).alive:
            fired = weapon(unit, gun)
            need = needed(unit, figure, overwatch=shot.overwatch)
            attack = Attack(fired, need, fired.blast * shot.blast)
            found[attack] = found.get(attack, 0) + fired.attacks
    return [attack for attack, count in found.items() for _ in range(count)]


def caught(battle: Battle, area: Disc) -> list[Unit]:
    """Return the units whose centres are in a blast."""
    return [unit for unit in battle.on_table if area.holds(unit.at)]


def endangers(battle: Battle, unit: Unit, at: Point, radius: float) -> bool:
    """Return whether a blast would catch any of a unit's own side."""
    return any(other.side == unit.side for other in caught(battle, Disc(at, radius)))


def aim(battle: Battle, unit: Unit, target: Unit, fired: Iterable[Gun], mode: str = "") -> Shot:
    """Return a shot, with its missiles in some mode or else as the standing order has them."""
    fired, mode = tuple(fired), mode or battle.stance(unit, "missile")
    radius = max((weapon(unit, gun).blast for gun in fired), default=0)
    blast = bool(radius) and mode == "blast"
    if radius and mode == "usual" and not target.vehicle:
        blast = not endangers(battle, unit, target.at, radius)
    return Shot(unit=unit.id, target=target.id, guns=fired, blast=blast)


def chance_of_harm(target: Unit, hit: Hit) -> float:
    """Return the chance that a hit wounds the figure that is next in line, or damages a hull."""
    if target.armored:
        return armor.chance_of_damage(target, hit)
    figure = target.figures[saves.victim(target, hit) or 0]
    return 1 - chance(saves.needed(target, figure, hit).total)


def expected(unit: Unit, target: Unit, shot: Shot, plain: Hit) -> float:
    """Return the wounds or damage that a shot does on average, given a hit from it with no AP."""
    volley = attacks(unit, shot)
    pierce = {attack.ap for attack in volley}
    harm = {ap: chance_of_harm(target, plain.model_copy(update={"ap": ap})) for ap in pierce}
    return sum(chance(a.need.total) * harm[a.ap] * (target.alive if a.blast else 1) for a in volley)
