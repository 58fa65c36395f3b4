"""What the tests of fire support, the Grid and robots share. See `skirmish` for the usual table."""

from tests.systems.tomorrows_war.fortune import NORTH, SOUTH
from tests.systems.tomorrows_war.skirmish import Skirmish, area, stands, team, volley

#: A leader who calls for guns at no penalty.
OFFICER = {"leads": "platoon"}
#: Between units 1 and 11, and too thick to see through.
THICKET = area("dense-woods", 6, 20, 14, 24, name="Thicket")
#: A team of four checks its Morale, and a crew of three.
STEADY, CREW_STEADY = stands("4D10"), stands("3D10")
#: A pilot's roll against no air defence.
GOOD_RUN = "D8: 8"


def design(name, size="medium", **more):
    """Return a vehicle whose four faces each have their own dice."""
    plates = {"front": "5D10", "side": "4D8", "rear": "2D8", "deck": "3D6"}
    return {"name": name, "size": size, **plates, **more}


DESIGNS = [
    design("Tank", weapons=["medium cannon"]),
    design("Laser Tank", weapons=["medium laser cannon"]),
    design("Drone Tank", weapons=["medium cannon"], crew=0, tech=2),
    design("Bus", seats=4, ride="on-top"),
    {"name": "Lorry", "size": "soft"},
]


def vehicle(x, y, kind="Tank", **more):
    return {"at": (x, y), "vehicle": kind, **more}


def controller(x=SOUTH[0], y=SOUTH[1], *traits, **more):
    """Return a team that calls for aircraft at no penalty."""
    return team(x, y, traits=["air-controller", *traits], **{"sensors_tech": 2, **more})


def battle(*features, blue=None, red=None, ours=None, theirs=None, vehicles=(), **rules):
    """Return a game in which Blue has `ours` behind it, and Red `theirs`."""
    blue, red = blue or [team(*SOUTH, OFFICER)], red or [team(*NORTH)]
    rules = {"reserve": True, "vehicles": [*DESIGNS, *vehicles], **rules}
    return Skirmish(blue, red, *features, blue_side=ours, red_side=theirs, **rules)


def supported(*kinds, features=(), ours=None, **more):
    """Return a game in which Blue has some support: each a kind, or a whole entry."""
    support = [{"kind": kind} if isinstance(kind, str) else kind for kind in kinds]
    return battle(*features, ours={"support": support, **(ours or {})}, **more)


def call(game, *dice, unit="1", **draft):
    """Have a unit call for fire on unit 11, unless told otherwise."""
    aim = {} if draft.get("shells") == "smoke" else {"target": "11"}
    game.unopposed(unit, "call", *dice, **aim | draft)


def no_call(game, unit="1", **draft):
    """Return why a call is refused."""
    return game.refusal(unit=unit, action="call", **{"target": "11", **draft})


def shelled(firepower, defense):
    """Script a blast that leaves a team of four steady and unhurt."""
    return f"{STEADY}; {volley(firepower, defense)}"


def struck(game):
    """Return the units that the last order's fire was rolled against."""
    return [e.facts["target"] for e in game.events if e.kind == "fire" and "target" in e.facts]
