"""A small battle of Fast and Dirty. Blue (1, 2, ...) is in the south, and starts the first turn."""

import pytest
from pydantic import ValidationError

from campaign import registry
from campaign.systems.fast_and_dirty.scenario import Scenario
from tests.scripted import Scripted
from tests.trial import Trial, two_sides

SYSTEM = registry.SYSTEMS["fast-and-dirty"]
BLUE_STARTS = "D6: 5 2"


def squad(x, y, size=6, **keys):
    """Return Steady Conscripts in light armour (1), with assault rifles (×5, Damage 2)."""
    return {"at": (x, y), "size": size, **keys}


def team(x, y, heavy="light machine gun", **keys):
    return {"at": (x, y), "heavy": heavy, **keys}


def vehicle(x, y, *guns, traits=(), unit=None, **keys):
    """Return a tracked APC (armour 5/4/3) with a Conscript crew. `unit` has its other keys."""
    weapons = [{"weapon": gun} if isinstance(gun, str) else gun for gun in guns]
    return {"at": (x, y), "vehicle": {"weapons": weapons, **keys}, "traits": traits, **(unit or {})}


def d6(*faces):
    return f"D6: {' '.join(map(str, faces))}"


def saved(hits):
    """Return Damage rolls that do nothing."""
    return d6(*[1, 6] * hits)


def killed(hits):
    return d6(*[6, 1] * hits)


def scenario(blue, red, *features, sides=(), **keys):
    table = {"width": 60, "depth": 60, "features": features}
    return Scenario.model_validate(
        {"system": SYSTEM.id, "title": "Trial", "turns": 4, "table": table}
        | {"sides": two_sides(blue, red, *sides)}
        | keys
    )


def rolled(name, dice, **given):
    """Return one of the dice referee's rolls, made with some real dice."""
    return registry.rolls(SYSTEM.id)[name].read(given).rolled(Scripted(), dice)


def mistakes(blue, red=None, **keys):
    """Return why a scenario is refused."""
    with pytest.raises(ValidationError) as refused:
        scenario(blue, red or [squad(30, 5)], **keys)
    return refused.value.errors()[0]["msg"]


class Field(Trial):
    """Each side has an unarmed Spare walled off in a corner, so that no turn ends by accident."""

    def __init__(self, blue, red, *features, pace="live", spares=True, dice=(BLUE_STARTS,), **keys):
        spare = [
            [{"name": "Spare", **squad(58, y, 1, weapon="none", armour="improved")}] * spares
            for y in (58, 2)
        ]
        corners = ([(55, 60), (55, 55), (60, 55)], [(55, 0), (55, 5), (60, 5)]) * spares
        screens = [
            {"name": f"Screen {n}", "kind": "high-wall", "line": line}
            for n, line in enumerate(corners)
        ]
        plan = scenario([*blue, *spare[0]], [*red, *spare[1]], *features, *screens, **keys)
        assert not [*plan.mistakes(), *plan.problems()]
        super().__init__(SYSTEM, plan, dice, pace)
        if self.asking == "initiative":
            self.default("initiative")

    def turn_to(self, unit):
        """Make it the go of a unit's side, whoever has just had one."""
        side = self.unit(unit).side
        if self.referee.waiting_on != (side,):
            self.battle.up = side
            self.instruct("skip", None, what="action")

    def order(self, unit, action, *dice, **draft):
        """Activate a unit, out of turn if need be."""
        self.turn_to(unit)
        self.answer("activate", *dice, unit=unit, action=action, **draft)

    def fire(self, *dice, unit="1", target="11", action="fire", **draft):
        """Fire, and return the Fire Effect and the hits of the first shot."""
        self.order(unit, action, *dice, target=target, **draft)
        return self.facts("shot", "effect")[0], self.facts("shot", "hits")[0]

    def effect(self, unit="1", target="11", action="fire", **draft):
        """Fire with nothing but 1s, and return what the first shot added to its die."""
        self.turn_to(unit)
        self.with_ones(unit=unit, action=action, target=target, **draft)
        return self.facts("shot", "effect")[0] - 1

    def with_ones(self, **draft):
        """Answer, with every die a 1."""
        self.events = list(self.referee.answer(self.decision.id, draft, _Ones()))
        self._reload()

    def hit(self, *dice, **draft):
        """Have 1 Alpha, six rifles at close range, hit 11 Kite once in the open."""
        self.fire(d6(1, 1), *dice, **draft)

    def clash(self, unit="1", **draft):
        """Assault with every die a 1, and return what each side added to its die."""
        self.turn_to(unit)
        self.with_ones(unit=unit, action=draft.pop("action", "assault"), **draft)
        return [total - 1 for total in self.totals]

    def states(self, unit):
        """Return how many of a unit are fit, wounded and untreated, and dead."""
        figures = self.unit(unit).figures
        return tuple(
            sum(getattr(f, state) for f in figures) for state in ("fit", "untreated", "dead")
        )

    def actions(self, unit="1"):
        self.turn_to(unit)
        return self.choices("action", unit=unit)

    def targets(self, unit="1"):
        return (
            sorted(self.choices("target", unit=unit, action="fire"))
            if "fire" in self.actions(unit)
            else []
        )

    def reach(self, action="move", unit="1", way="north", **draft):
        """Return the most whole inches that a unit is offered in some direction."""
        self.turn_to(unit)
        decision, order = self.decision, {"unit": unit, "action": action, **draft}
        tries = ((far, order | {"to": f"{way} {far}"}) for far in range(25, 0, -1))
        return next((far for far, to in tries if decision.page(to, forgiving=True).arrows), 0)

    def set(self, unit, status):
        self.instruct("status", None, unit=unit, status=status)

    def kill(self, unit, figures):
        """Take the last so many fit figures from a unit."""
        for figure in self.unit(unit).fit[-figures:]:
            figure.hurt = figure.wounds + 1
        self.instruct("skip", None, what="action")

    def wound(self, unit, figures):
        for _ in range(figures):
            self.set(unit, "wounded")

    def next_turn(self, *dice):
        """Refresh every unit, with Blue to start."""
        self.instruct("skip", None, *(dice or [BLUE_STARTS]), what="turn")
        if self.asking == "initiative":
            self.default("initiative")

    def fit(self, unit):
        return len(self.unit(unit).fit)

    @property
    def tests(self):
        """What each Quality test was for, what its dice needed, and its successes."""
        return list(
            zip(
                *(self.facts("test", name) for name in ("purpose", "needs", "successes")),
                strict=True,
            )
        )

    @property
    def totals(self):
        """Each side's total in an assault."""
        return self.facts("assault-roll", "total")

    @property
    def kill_dice(self):
        return list(
            zip(self.facts("kill-dice", "dice"), self.facts("kill-dice", "needs"), strict=True)
        )


class _Ones:
    def stream(self, name):
        return self

    def token(self, name):
        return Scripted().token(name)

    def roll(self, sides):
        return 1
