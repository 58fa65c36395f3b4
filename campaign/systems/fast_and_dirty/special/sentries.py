"""Sentry guns, which fire as each turn ends, and point defence systems."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal

from campaign.kit.topics import Topics, topic
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Case, Setting, Shot
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.orders import Deed
from campaign.systems.fast_and_dirty.rules import sight
from campaign.systems.fast_and_dirty.rules.aiming import Aim
from campaign.systems.fast_and_dirty.special.keys import Intelligence, Sensors
from campaign.systems.fast_and_dirty.steps.firing import Fire
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.text import strong

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

#: These are house values.
SENSORS: Mapping[Intelligence, Sensors] = {
    "antiquated": Sensors(range=12, priority=1, intercepts=6),
    "modern": Sensors(range=18, priority=2, intercepts=5),
    "enhanced": Sensors(range=24, priority=3, intercepts=4),
    "advanced": Sensors(range=30, priority=4, intercepts=3),
}


def _sensors(battle: Battle, unit: Unit) -> Sensors:
    assert unit.sentry is not None
    return battle.house.sentries.get(unit.sentry, SENSORS[unit.sentry])


def _automatic(case: Case) -> bool:
    return case.unit.sentry is not None


def _ignored(shot: Shot) -> bool:
    """It heeds only so many of the nearest enemies, and fires only as a turn ends."""
    battle, unit, target = shot.battle, shot.unit, shot.target
    if not unit.sentry:
        return False
    sensors = _sensors(battle, unit)
    heeded = [enemy.id for enemy in sight.enemies_in_sight(battle, unit)[: sensors.priority]]
    allowed = target.id in heeded or points.OBVIOUS(Case(battle, target))
    return shot.occasion != "order" or not (allowed and unit.is_within(sensors.range, target))


class Sweep(Deed):
    """A sentry gun picks its target."""

    kind: Literal["sweep"] = "sweep"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        if not (unit := battle.able(self.unit)):
            return
        order, targets = battle.stance(unit, "sentry"), Aim(battle, unit).targets
        if targets and order != "hold":
            target = min(targets, key=unit.range_to) if order == "nearest" else targets[0]
            play.then(Fire(unit=unit.id, target=target.id))


def _open_fire(play: Play[Battle], case: Setting) -> None:
    play.then(*(Sweep(unit=unit.id) for unit in case.battle.on_table if unit.sentry))


def _unmoved(play: Play[Battle], case: Setting) -> None:
    for unit in (unit for unit in case.battle.on_table if unit.sentry):
        unit.marker, unit.shaken = "", ""


def _intercept(play: Play[Battle], attack: Attack, stopped: bool) -> bool:
    battle, side = play.state, attack.unit.side
    if attack.attacker and attack.attacker.side == side:
        return stopped
    for unit in (unit for unit in battle.force(side) if unit.point_defence):
        sensors = _sensors(battle, unit)
        if not stopped and unit.is_within(sensors.range, attack.unit):
            [face] = d6(play)
            stopped = face >= sensors.intercepts
            result = strong("shoots it down" if stopped else "misses")
            head = f"{unit.label} tracks the round, and needs {sensors.intercepts}+"
            play.tell("intercept", f"{head}: {face} → {result}.", stopped=stopped)
    return stopped


def muster(plan: "Scenario", battle: Battle) -> None:
    """Leave each gun as one figure, with no crew."""
    for unit in (unit for unit in battle.units if unit.sentry):
        unit.figures, unit.radius = unit.figures[:1], 0.75
        unit.figures[0].name = "the gun"


RULES = (
    rule(
        "Sentry gun",
        points.INERT.holds(_automatic),
        points.ROOTED.holds(_automatic, "is bolted down"),
        points.NEED_NOT_TEST.holds(_automatic),
        points.MARKER.becomes("", _automatic),
        points.PICKS_FREELY.holds(_automatic),
        points.CANNOT_FIRE.holds(lambda case: case.unit.point_defence, "fires only at shells"),
        points.CANNOT_SHOOT.holds(_ignored, "its sensors do not pick it out"),
        points.LOOK_ROUND.does(_unmoved),
        points.TURN_ENDS.does(_open_fire),
        points.INTERCEPTED.change(_intercept),
    ),
)
TOPICS: Topics = {
    "sentry": topic(
        "Sentry guns",
        ("nearest", "Fire at the nearest target"),
        ("best", "Fire at the best target", "Of those that its AI allows"),
        ("hold", "Hold fire"),
    ).only(lambda view, side: any(unit.sentry for unit in view.force(side))),
}
