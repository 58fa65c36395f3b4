"""A small battle of Dirtside II. Blue (1, 2, ...) is in the south, and has the first activation."""

import pytest

from campaign.registry import SYSTEMS
from campaign.systems.dirtside.scenario import Scenario
from campaign.text import plain
from tests.trial import BLUE, RED, Trial, area, two_sides

SYSTEM = SYSTEMS["dirtside"]
#: A regular unit passes any test that it can.
HOLDS = "D8: 8"
TANK = {"size": 3, "armour": 3, "weapons": ["HKP/3"], "fire_control": "enhanced", "apsw": False}

_COLOURS = {"R": (5, 20, 15, 10), "Y": (3, 10, 7, 5), "G": (3, 10, 7, 5)}
_POT = [f"{c}{v}" for c, counts in _COLOURS.items() for v, n in enumerate(counts) for _ in range(n)]
_POT += ["BOOM"] * 5 + ["M"] * 7 + ["T"] * 5 + ["F"] * 2


def chits(*draws):
    """Return the dice that draw some chits, such as "R3 G1 M", with the pot refilled for each."""
    dice = []
    for draw in draws:
        left = list(_POT)
        for chit in draw.split():
            dice.append(f"D{len(left)}: {left.index(chit) + 1}")
            left.remove(chit)
    return "; ".join(dice)


def tanks(x, y, count=1, unit=None, **design):
    """Return regular tanks, with an HKP/3 and enhanced fire control, led by the last."""
    return {"at": (x, y), "design": TANK | design, "count": count, "leader": count, **(unit or {})}


def hulk(x, y, unit=None, **design):
    """Return an unarmed cybertank, which takes no tests, to be shot at."""
    return tanks(x, y, 1, {"cybertank": True, **(unit or {})}, **{"weapons": []} | design)


def foot(x, y, *teams, **keys):
    """Return regular line infantry, led by the last team."""
    return {"at": (x, y), "teams": teams or ["rifle"], "leader": len(teams) or 1, **keys}


def carriers(x, y, count=1, teams=("rifle", "rifle"), unit=None, **design):
    """Return unarmed tracked carriers of armour 2, with teams aboard."""
    card = {"weapons": [], "armour": 2, "seats": 2} | design
    return tanks(x, y, count, {"teams": teams, **(unit or {})}, **card)


def ground(terrain, west, north, east, south, **more):
    kind = {"hills": "hill"}.get(terrain, "rough")
    return area(kind, west, north, east, south, terrain=terrain, name=terrain.title(), **more)


def scenario(blue, red, *features, sides=(), **keys):
    designs, forces = [], [[dict(unit) for unit in force] for force in (blue, red)]
    for unit in (unit for force in forces for unit in force if "design" in unit):
        designs.append({"name": f"Type {len(designs)}", **unit.pop("design")})
        unit["vehicles"] = [f"{unit.pop('count')} {designs[-1]['name']}"]
    table = {"width": 70, "depth": 70, "features": features}
    spares = [force.pop() if force[-1].get("name") == "Spare" else None for force in forces]
    both = two_sides(*forces, *sides)
    for side, spare in zip(both, spares, strict=True):
        side["units"] += filter(None, [spare])
    return Scenario.model_validate(
        {"system": SYSTEM.id, "title": "Trial", "turns": 4, "table": table, "deploy": False}
        | {"sides": both, "vehicles": designs}
        | keys
    )


class Field(Trial):
    """Each side has a unit in reserve, out of sight, so that no test ends a turn by accident.

    No one takes opportunity fire, or is asked to, unless the battle is `watchful`.
    """

    def __init__(self, blue, red, *features, pace="live", reserves=True, watchful=False, **keys):
        dice, starts = keys.pop("dice", []), keys.pop("starts", True)
        spares = [[{"name": "Spare", **foot(67, y, "specialist")}] * reserves for y in (67, 3)]
        woods = [area("woods", 64, y, 70, y + 6, name=f"Lair {y}") for y in (0, 64)] * reserves
        plan = scenario([*blue, *spares[0]], [*red, *spares[1]], *features, *woods, **keys)
        assert not [*plan.mistakes(), *plan.problems()]
        counts = [sum(not u.arrives for u in s.units) + len(s.dummies) for s in plan.sides]
        tied = starts and pace != "post" and counts[0] == counts[1]
        super().__init__(SYSTEM, plan, [*dice, *["D6: 1"] * tied], pace)
        if starts and self.asking == "first-or-second":
            self._start()
        for side in () if watchful else (BLUE, RED):
            self.stance(side, "opportunity", "never")
            self.stance(side, "prompts", "opportunity+declaration")

    def stance(self, side, topic, order, unit="all"):
        self.instruct("stance", side, unit=unit, topic=topic, order=order)

    def order(self, unit, action, *dice, **draft):
        """Activate a unit, whoever's go it was."""
        self.turn_to(unit)
        self.answer("activate", *dice, unit=unit, action=action, **draft)

    def turn_to(self, unit):
        if self.decision.side != self.unit(unit).side:
            self.battle.up = self.unit(unit).side
            self.instruct("skip", None, what="action")

    def fire(self, *dice, unit="1", **draft):
        self.order(unit, "fire", *dice, **draft)

    def barred(self, unit, action, **draft):
        """Return why a unit cannot be given an order."""
        self.turn_to(unit)
        return self.refusal(unit=unit, action=action, **draft)

    def reach(self, unit="1", action="move", way="north", **draft):
        """Return the most inches that the menu offers in a direction."""
        self.turn_to(unit)
        return max(map(float, self.choices("distance", unit=unit, action=action, to=way, **draft)))

    def goes(self, unit="1", action="move", to="run toward K1", **draft):
        """Return how far a unit gets toward a place."""
        self.turn_to(unit)
        page = self.decision.page({"unit": unit, "action": action, "to": to, **draft})
        [way] = (arrow.points for arrow in page.arrows if arrow.kind == "plan")
        return pytest.approx(abs(way[0][1] - way[-1][1]), abs=0.05)

    def mark(self, unit, *statuses):
        for status in statuses:
            self.instruct("status", None, unit=unit, status=status)

    def next_turn(self):
        tied = len(self.battle.force(BLUE)) == len(self.battle.force(RED))
        self.instruct("skip", None, *["D6: 1"] * tied, what="turn")
        self._start()

    def element(self, element_id):
        return next(e for u in self.battle.units for e in u.figures if e.id == element_id)

    def state(self, element_id):
        """Return "dead", or an element's markers."""
        element = self.element(element_id)
        return " ".join(element.markers) if element.alive else "dead"

    def spot(self, element_id):
        return pytest.approx(self.element(element_id).at, abs=0.06)

    def status(self, unit):
        return list(self.unit(unit).status)

    def tests(self, kind="confidence"):
        """Return who took each test of a kind in the last order, and at what threat."""
        return list(zip(self.facts(kind, "unit"), self.facts(kind, "threat"), strict=True))

    @property
    def log(self):
        return plain(self.heard_by(None))

    def _start(self):
        self.answer("first-or-second", start="first" if self.decision.side == BLUE else "second")
