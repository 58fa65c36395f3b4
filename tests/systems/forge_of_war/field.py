"""A small battle of Forge of War. Blue (1, 2, ...) is in the south, and starts the first turn."""

from campaign.registry import SYSTEMS
from campaign.systems.forge_of_war.scenario import Scenario
from tests.trial import Trial, two_sides

SYSTEM = SYSTEMS["forge-of-war"]
BLUE_STARTS = "D10: 9 2"
#: A weapon with one die and no Weapon Value, as in the book's examples.
CARBINE = {"name": "carbine", "range": 24}


def squad(x, y, size=1, weapon="carbine", **keys):
    """Return line infantry: professional, CV7 SV7 FV6 AV1."""
    return {"at": (x, y), "size": size, "weapon": weapon, **keys}


def vehicle(x, y, **keys):
    """Return a vehicle with a line crew, of AV 7(1)."""
    return {"at": (x, y), "type": "vehicle", **keys}


def d10(*faces):
    return f"D10: {' '.join(map(str, faces))}"


def misses(count):
    return d10(*[10] * count)


def scenario(blue, red, *features, reaction=False, **keys):
    table = {"width": 60, "depth": 60, "features": features}
    return Scenario.model_validate(
        {"system": SYSTEM.id, "title": "Trial", "turns": 4, "table": table}
        | {"sides": two_sides(blue, red), "weapons": [CARBINE], "options": {"reaction": reaction}}
        | keys
    )


class Field(Trial):
    """Each side has a far-off unit in reserve, so that no test ends a turn by accident."""

    def __init__(self, blue, red, *features, pace="live", reserves=True, **keys):
        spare = [[{"name": "Spare", **squad(58, y, weapon="none")}] * reserves for y in (58, 2)]
        screens = [
            {"name": f"Screen {n}", "kind": "high-wall", "line": line}
            for n, line in enumerate(
                ([(55, 60), (55, 55), (60, 55)], [(55, 0), (55, 5), (60, 5)]) * reserves
            )
        ]
        plan = scenario([*blue, *spare[0]], [*red, *spare[1]], *features, *screens, **keys)
        assert not [*plan.mistakes(), *plan.problems()]
        super().__init__(SYSTEM, plan, [BLUE_STARTS], pace)
        if self.asking == "initiative":
            self.default("initiative")

    def order(self, unit, action, *dice, **draft):
        """Give an order that is rolled for with a 1, and then takes these dice."""
        self.answer("activate", d10(1), *dice, unit=unit, action=action, **draft)

    def fail(self, unit, *dice, action="hold", **draft):
        self.answer("activate", d10(10), *dice, unit=unit, action=action, **draft)

    def hand_over(self):
        """Have the reserve of the side with the initiative fail to activate."""
        self.fail("Spare")

    def fire(self, dice, unit="1", target="11", **draft):
        """Miss with so many dice, and return each weapon's dice and the number that they need."""
        self.order(unit, draft.pop("action", "fire"), misses(dice), target=target, **draft)
        return self.attacks

    def next_turn(self):
        """Refresh every unit, with Blue to start."""
        self.instruct("skip", None, BLUE_STARTS, what="turn")
        self.default("initiative")

    def needs(self, unit, action="hold"):
        """Return the number that a unit's roll turns out to need."""
        self.order(unit, action)
        return self.facts("activation", "needs")[0]

    @property
    def attacks(self):
        return [tuple(attack) for shot in self.facts("shot", "attacks") for attack in shot]

    @property
    def blows(self):
        """Who struck, with how many dice, needing what."""
        struck = zip(self.facts("blows", "unit"), self.facts("blows", "attack"), strict=True)
        return [(unit, *attack) for unit, attack in struck]

    def state(self, unit):
        """Return a unit's living figures and its markers."""
        return self.unit(unit).alive, self.unit(unit).markers

    def wound(self, unit, times):
        for _ in range(times):
            self.instruct("status", None, unit=unit, status="wounded")
