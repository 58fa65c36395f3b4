"""Vehicle properties that change how a vehicle moves, fires or is hit."""

from functools import partial

import shapely

from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Hits, Journey, Shot
from campaign.systems.fast_and_dirty.hooks import trait
from campaign.systems.fast_and_dirty.traits.hardiness import saves

prop = partial(trait, holder="vehicle")
_SYSTEMS = 3


def _swimming(shot: Shot) -> bool:
    return bool(shapely.contains_xy(shot.battle.ground.water(), *shot.unit.at))


def _awash(shot: Shot) -> bool:
    mount = shot.gun.mount
    return _swimming(shot) and mount is not None and mount.mounting not in ("turret", "external")


def _swim(journey: Journey, cost: float) -> float:
    if len(journey.path) < 2:
        return cost
    return cost + float(
        shapely.intersection(
            shapely.linestrings(journey.path), journey.battle.ground.water()
        ).length
    )


def _incoming(hits: Hits) -> bool:
    """A charge that is placed by hand is not a shot, and nor is a mine."""
    return not hits.attack.by_hand and hits.attack.arc != "bottom"


def _system_hit(play: Play[Battle], attack: Attack, result: str) -> str:
    hull = attack.unit.hull
    if result != "system" or hull is None:
        return result
    hull.system_hits += 1
    return "kill" if hull.system_hits >= _SYSTEMS else "shaken"


TRAITS = (
    prop(
        "Advanced Targeting",
        "It has +2 Fire Effect against vehicles and structures.",
        points.FIRE_EFFECT.add(
            2, lambda shot: shot.target.vehicle and not shot.battle.has(shot.target, "ECM")
        ),
    ),
    prop("ECM", "Advanced Targeting gains nothing against it."),
    prop("Stealth", "Fire at it counts as one range band farther.", points.FARTHER.add(1)),
    prop("Night Vision", 'It fires as by day at targets within 20".'),
    prop(
        "Weapons Control",
        "It can fire one more weapon than its fire control allows.",
        points.MORE_GUNS.add(1),
    ),
    prop("Stabilizer", "It fires at Standard speed as it does at Cautious.", points.STEADY.holds()),
    prop("Supercharged", 'Both of its speeds are 4" more.', points.RATE.add(4)),
    prop("Under Powered", 'Both of its speeds are 4" less.', points.RATE.add(-4)),
    prop(
        "Amphibious",
        """It swims at half its Cautious speed. In the water it fires at -3, and only from turrets \
and external mounts.""",
        points.COST.change(_swim),
        points.FIRE_EFFECT.add(-3, _swimming, "in the water"),
        points.CANNOT_SHOOT.holds(_awash, "that weapon is under water"),
    ),
    prop("Urban Warfare", "Its armour is the same all round as at the front."),
    prop(
        "Fragile",
        "Any hit that penetrates knocks it out.",
        points.PENETRATED.change(lambda play, attack, _: "kill"),
    ),
    prop(
        "Energy Screen",
        "Each hit by fire is cancelled on 5+.",
        *saves("Energy Screen", 5, _incoming),
    ),
    prop(
        "Reactive Armour",
        "Each hit by a missile is cancelled on 4+.",
        *saves("Reactive Armour", 4, lambda hits: "missile" in hits.attack.weapon.tags),
    ),
    prop(
        "Cybertank",
        "It never tests morale. It ignores two System Kills, and a third ends it.",
        points.UNBREAKABLE.holds(),
        points.NEED_NOT_TEST.holds(),
        points.PENETRATED.change(_system_hit),
    ),
    prop("Command Vehicle", "It is its side's HQ, and can call for artillery."),
)
