"""Random battles that field a little of everything in the arms rules."""

from itertools import takewhile
from random import Random

from campaign.systems.tomorrows_war import motor_pool
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.designs import SUPPORT
from campaign.systems.tomorrows_war.marks import troops
from campaign.systems.tomorrows_war.scenario import Scenario
from tests.systems.tomorrows_war.skirmish import area, line

_ONE_OF = [
    [mark.id for mark in troops.DRUGS],
    [mark.id for mark in troops.GEAR if "powered" in mark.adds],
    ["mounted", "cavalry"],
]
_ATTRIBUTES = [
    mark.id
    for mark in (*troops.GEAR, *troops.SMALL_ARMS, *troops.TRAINING, *troops.NATURE)
    if not any(mark.id in group for group in _ONE_OF)
]
_CARRIED = [weapon.name for weapon in takewhile(lambda w: w.name != "car bomb", STOCK_WEAPONS)]
_FEATURES = [
    area("building", 8, 15, 13, 20, name="Mill"),
    area("building", 22, 16, 26, 21, name="Barn", strength="weak"),
    area("bunker", 30, 12, 33, 15, going="impassable"),
    area("woods", 15, 20, 21, 24),
    area("rough", 1, 12, 5, 18),
    line("wall", 14, 22, 13),
    line("river", 27, 36, 22, width=2),
]


def medley(seed):
    """Return a small battle between two forces that are picked by a seed."""
    pick = Random(seed)
    sides = [_side(pick, "Blue", "south", 30), _side(pick, "Red", "north", 6)]
    table = {"width": 36, "depth": 36, "features": _FEATURES}
    goals = [{"kind": "knockout", "points": 2}, {"kind": "demolish", "name": "Barn", "points": 2}]
    world = {key: pick.random() < 0.3 for key in ("night", "bad_air", "odd_gravity")}
    keys = {"system": "tomorrows-war", "title": "Medley", "turns": 4, "fog_of_war": True, **world}
    return Scenario.model_validate(keys | {"table": table, "sides": sides, "objectives": goals})


def _side(pick, name, edge, y):
    units = []
    for number, x in enumerate((3, 9, 15, 21, 27, 33)):
        unit = {"name": f"{name} {'ABCDEF'[number]}", "at": (x, y)}
        make = _team if number < 2 else pick.choice([_team, _machine, _vehicle, _vehicle])
        units += make(pick, unit, units)
    return {
        "name": name,
        "edge": edge,
        "units": units,
        "tech": (tech := pick.randint(2, 3)),
        "confidence": pick.choice(["low", "confident", "confident", "high"]),
        "grid": pick.choice([None, 1, 2, 3]),
        "drones": pick.choice([None, None, "uav", "distributed" if tech == 3 else None]),
        "air_defence": pick.choice(["none", "light", "heavy"]),
        "ambient_fire": pick.choice([0, 0, 4]),
        "counter_battery": pick.choice([None, 2]),
        "support": [{"kind": kind} for kind in pick.sample(list(SUPPORT), 2)],
    }


def _team(pick, unit, others):
    figures = [{"name": "Leader", "leads": "team"}, {"name": "Rifleman"}]
    figures += [{"name": f"Gunner {n}", "weapon": pick.choice(_CARRIED)} for n in range(2)]
    extras = [{"robot": True}, {"role": "animal"}, {"role": "medic", "robot": True}, {}]
    figures.append({"name": "Last", **pick.choice(extras)})
    traits = pick.sample(_ATTRIBUTES, 3) + [
        pick.choice(group) for group in _ONE_OF if pick.random() < 0.3
    ]
    traits += pick.choice([[], [], ["weapon-team"], ["stealthy"], ["irregular", "shrinks"]])
    drop = {"entry": "parasail", "arrives": pick.randint(0, 2)} if pick.random() < 0.1 else {}
    return [unit | {"figures": figures, "traits": traits, **drop}]


def _machine(pick, unit, others):
    figures = [{"name": "Bot", "weapon": "SAW"}] * pick.randint(1, 2)
    duty = {"traits": [pick.choice(troops.MACHINES).id], "operator": others[0]["name"]}
    return [unit | duty | {"figures": figures, "beat": [(18, 10), (18, 27)]}]


def _vehicle(pick, unit, others):
    design = pick.choice(motor_pool.DESIGNS)
    unit |= {"vehicle": design.name}
    if design.mobility in ("vtol", "dropship"):
        ways = ["land", "rope"] if design.mobility == "vtol" else ["land"]
        unit |= {"entry": pick.choice(ways), "arrives": pick.randint(1, 2)}
    riders = {"name": f"{unit['name']} Riders", "aboard": unit["name"], "figures": ["A", "B", "C"]}
    return [unit, *[riders] * (design.seats >= 3)]
