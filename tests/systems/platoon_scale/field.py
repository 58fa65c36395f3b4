"""A small battle on a bare 48" table, in which Blue has won the first initiative."""

from itertools import zip_longest

from campaign.systems.platoon_scale.scenario import Scenario
from campaign.systems.platoon_scale.system import PlatoonScale
from campaign.text import plain
from tests.trial import Trial, two_sides

SYSTEM = PlatoonScale()
#: Initiative dice, and a suppression test that is passed.
BLUE_FIRST, RED_FIRST, STEADY = "9 1", "1 9", "10 10 10"


def squad(x, y, count=5, profile="trooper", *others, **more):
    """Return a unit of some other figures, and then some that are alike."""
    alike = [{"profile": profile, "count": count}] * bool(count)
    return {"at": (x, y), "figures": [*others, *alike], **more}


def armed(weapon, profile="trooper"):
    return {"profile": profile, "weapon": weapon}


def hero(profile="sergeant", **more):
    return {"profile": profile, **more}


def vehicle(x, y, kind="buggy", **more):
    return {"at": (x, y), "vehicle": kind, **more}


def scenario(blue, red, *features, sides=(), **keys):
    table = {"width": 48, "depth": 48, "features": features}
    data = {"system": SYSTEM.id, "title": "Trial", "table": table}
    both = [side | own for side, own in zip_longest(two_sides(blue, red), sides, fillvalue={})]
    return Scenario.model_validate(data | {"sides": both} | keys)


def _script(dice):
    """Faces are those of D10s, unless a part names its die."""
    parts = (part.strip() for text in dice for part in text.split(";"))
    return [part if ":" in part else f"D10: {part}" for part in parts if part]


class Field(Trial):
    """Standing orders answer everything in the middle of things, but what it is to be `asked`."""

    def __init__(self, blue, red, *features, asked=(), first=BLUE_FIRST, pace="live", **keys):
        super().__init__(SYSTEM, scenario(blue, red, *features, **keys), _script([first]), pace)
        delegated = tuple(kind for kind in SYSTEM.menus["stance"].subjects if kind not in asked)
        for side in self.battle.sides:
            side.delegated = delegated
        if self.asking in delegated:
            self.default(self.asking)

    def answer(self, question, *dice, **draft):
        super().answer(question, *_script(dice), **draft)

    def move(self, unit, to, *dice, action="move", **draft):
        self.answer("move", *dice, unit=unit, action=action, to=to, **draft)

    def act(self, unit, action, *dice, **draft):
        self.answer("move", *dice, unit=unit, action=action, **draft)

    def charge(self, unit, enemy, *dice, **draft):
        self.move(unit, enemy, *dice, action="charge", **draft)

    def fire(self, unit, target, *dice, **draft):
        self.answer("fire", *dice, unit=unit, target=target, **draft)

    def choose(self, question, action, *dice):
        self.answer(question, *dice, action=action)

    def skip(self, *dice):
        """Pass, in whichever phase it is."""
        self.answer(self.asking, *dice, unit="pass")

    def stand_still(self):
        """Pass through what is left of the Movement Phase."""
        while self.asking == "move":
            self.skip()
        return self

    def stance(self, side, topic, order, unit="all"):
        self.instruct("stance", side, unit=unit, topic=topic, order=order)

    def pips(self, unit):
        return self.unit(unit).alive

    def morale(self, unit):
        return self.unit(unit).morale.word

    @property
    def log(self):
        return plain(self.heard_by(None))

    @property
    def ready(self):
        return [key for key in self.choices("unit") if key not in ("pass", "all")]
