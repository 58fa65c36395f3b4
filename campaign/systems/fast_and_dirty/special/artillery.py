"""Indirect fire: whether a call is heard, where the strike falls, and what it does."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar, Literal

from campaign import names
from campaign.kit import naming
from campaign.referee.step import Play
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Aiming, Attack, Case, Setting, Trial
from campaign.systems.fast_and_dirty.country import COVERS
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule, trait
from campaign.systems.fast_and_dirty.orders import Deed, Order
from campaign.systems.fast_and_dirty.ratings import BASE_RANGES, TARGETS
from campaign.systems.fast_and_dirty.rules import aiming, guns, quality, shooting, sight
from campaign.systems.fast_and_dirty.rules.quality import Test
from campaign.systems.fast_and_dirty.special import pointing
from campaign.systems.fast_and_dirty.special.pointing import Drift
from campaign.systems.fast_and_dirty.special.state import Battery
from campaign.systems.fast_and_dirty.steps import acting, firing, hits, testing
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.systems.fast_and_dirty.weapons import Weapon
from campaign.table import places
from campaign.table.grid import Point
from campaign.table.terrain import Kind
from campaign.text import listed, quoted, strong

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

OBSERVER = "Forward Observer"
TIMING, ACCURACY = "timing", "accuracy"
#: The successes that bring a strike, and the roll that restores contact in a lull.
HEARD, _RESTORED = 2, 5
_ROOFED: tuple[Kind, ...] = ("light-woods", "woods", "dense-woods", "building", "bunker")


def mortar(battle: Battle, unit: Unit) -> Weapon | None:
    """Return the mortar that a unit could fire indirectly from where it is, if any."""
    if not (battle.options.artillery and unit.position):
        return None
    unit = unit.but(pace="", moved=0)
    found = next(
        (g.weapon for g in guns.guns(battle, unit) if "mortar" in g.weapon.name.lower()), None
    )
    if not found or aiming.cannot_fire(battle, unit):
        return None
    return None if any(f.kind in _ROOFED for f, _ in battle.ground.at(unit.at)) else found


def in_range(battle: Battle, unit: Unit, weapon: Weapon, at: Point) -> bool:
    """Return whether a mortar on the table reaches a point."""
    multiplier = points.MULTIPLIER(Aiming(battle, unit, unit.imagined(at), weapon), weapon.range)
    return bool(aiming.band(BASE_RANGES[unit.quality], multiplier, math.dist(unit.at, at)))


def timing(play: Play[Battle], unit: Unit, *, can_be_lost: bool) -> int:
    """Roll and tell whether a call gets through, and return its successes."""
    test = testing.roll(play, unit, TIMING, 3)
    results = (
        "loses contact for good" if can_be_lost else "is not heard",
        "is not heard",
        "is heard",
    )
    testing.tell(play, unit, TIMING, test, results[min(HEARD, test.successes)])
    return test.successes


def accuracy(play: Play[Battle], unit: Unit, test: Test, why: str = "") -> Drift:
    """Roll and tell a test for accuracy, and return how far the strike is off."""
    test = testing.roll(play, unit, ACCURACY, test)
    failures = test.size - test.successes
    testing.tell(play, unit, ACCURACY, test, "is off target" if failures else "is on target", why)
    return pointing.drift(play, failures)


def _fall(play: Play[Battle], side: int, weapon: Weapon, aimed: Point, drift: Drift) -> None:
    battle, at = play.state, drift.carries(aimed)
    where = f"on {places.describe(battle.table, at)}" if battle.table.holds(at) else "off the table"
    text = f"The {weapon.name} strike falls {strong(where)}{f', {drift}' * bool(drift.inches)}."
    play.tell("fall", text, at=list(at))
    if not battle.table.holds(at):
        return
    under = [u for u in battle.on_table if math.dist(u.at, at) <= weapon.blast + u.radius]
    under = [unit for unit in under if not (unit.hidden or (weapon.blast and unit.vehicle))]
    attacks = [Attack(battle, u, weapon, at, arc="rear" if u.vehicle else None) for u in under]
    hostile = [attack for attack in attacks if attack.unit.side != side]
    if attacks and not weapon.blast:
        _strike_one(play, attacks[0])
    elif weapon.blast and not (hostile and points.INTERCEPTED(play, hostile[0], False)):
        firing.burst(play, at, weapon)


def _strike_one(play: Play[Battle], attack: Attack) -> None:
    """A weapon with no blast hits only what it lands on: a vehicle on top, as thin as its rear."""
    unit, weapon = attack.unit, attack.weapon
    if unit.vehicle and weapon.anti_tank is None:
        return
    cover = sight.cover(play.state, attack.origin, unit)
    rating, count, told = firing.roll_effect(play, shooting.strike(weapon, cover))
    text = f"It strikes {unit.label} ({COVERS[cover]}): {told}"
    play.tell("strike", text, unit=unit.id, effect=rating, hits=count)
    hits.suffer(play, replace(attack, effect=rating), count)


class Call(Deed):
    """A unit calls for a strike, from a battery by its name or from a mortar by its number."""

    kind: Literal["call"] = "call"

    source: str
    at: Point

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        if not (unit := battle.able(self.unit)):
            return
        battery = next((b for b in on_call(battle, unit.side) if b.name == self.source), None)
        crew = None if battery else battle.able(self.source)
        weapon = battery.weapon if battery else crew and mortar(battle, crew)
        if not weapon or (crew and crew.spent):
            return
        name = crew.label if crew else self.source
        where = places.describe(battle.table, self.at)
        play.tell(
            "call", f"{strong(unit.label)} calls on {name} for a strike on {where}.", unit=unit.id
        )
        heard = timing(play, unit, can_be_lost=bool(battery))
        if battery:
            battery.called, battery.lost = battle.turn, not heard
        elif crew:
            crew.done += (TIMING,)
        if heard < HEARD:
            return
        if crew:
            shell = Lob(unit=crew.id, at=self.at, caller=unit.id)
            acting.activate(play, crew, Order("lob", (shell,), reflex=True))
            return
        own = battery and battery.quality
        test = Test(2, TARGETS[own]) if own else quality.prepared(Trial(battle, unit, ACCURACY), 2)
        _fall(
            play,
            unit.side,
            weapon,
            self.at,
            accuracy(play, unit, test, f"by {name}'s crew" * bool(own)),
        )


class Lob(Deed):
    """A mortar on the table fires indirectly. Its accuracy is that of any unit that called it."""

    kind: Literal["lob"] = "lob"
    shoots: ClassVar[bool] = True

    at: Point
    caller: str = ""

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.able(self.unit)
        if unit and not unit.pace and (weapon := mortar(battle, unit)):
            unit.fired, where = True, places.describe(battle.table, self.at)
            play.tell("call", f"{strong(unit.label)} fires indirectly on {where}.", unit=unit.id)
            spotter = battle.able(self.caller) or unit
            test = quality.prepared(Trial(battle, spotter, ACCURACY), 2)
            _fall(play, unit.side, weapon, self.at, accuracy(play, spotter, test))


def on_call(battle: Battle, side: int) -> list[Battery]:
    """Return the batteries that a side could call now."""
    return [
        b for b in battle.batteries if b.side == side and not b.lost and b.called != battle.turn
    ]


def _restore_contact(play: Play[Battle], case: Case) -> None:
    battle, side = case.battle, case.unit.side
    for battery in battle.batteries if case.unit is battle.force(side)[0] else ():
        if battery.side == side and battery.lost:
            [face] = d6(play)
            battery.lost = face < _RESTORED
            result = strong("still lost" if battery.lost else "restored")
            play.tell(
                "contact", f"Contact with {battery.name} needs {_RESTORED}+: {face} → {result}."
            )


def calling(trial: Trial) -> bool:
    """Return whether a test is part of a call for fire."""
    return trial.purpose in (TIMING, ACCURACY)


def _notes(case: Setting) -> Iterator[str]:
    for side, force in enumerate(case.battle.sides):
        own = [b for b in case.battle.batteries if b.side == side]
        said = (f"{b.name} ({b.weapon.name}{', out of contact' * b.lost})" for b in own)
        yield from [f"{force.name} can call on {listed(said)}."] * bool(own)


def muster(plan: "Scenario", battle: Battle) -> None:
    """Give each side its batteries."""
    battle.batteries = [
        Battery(
            side=side, weapon=plan.armoury[names.fold(b.weapon)], **b.model_dump(exclude={"weapon"})
        )
        for side, force in enumerate(plan.sides)
        for b in force.artillery
    ]


def check(plan: "Scenario") -> Iterator[Refused]:
    """Yield each battery that has no heavy weapon, or no name of its own."""
    heavy = [weapon.name for weapon in plan.armoury.values() if weapon.kind == "heavy"]
    spell = naming.speller(plan.armoury.values())
    for side in plan.sides:
        yield from naming.twins({f"batteries of {side.name}": side.artillery})
        for battery in side.artillery:
            where = quoted(battery.name)
            yield from naming.unknown_names(where, [spell(battery.weapon)], "a heavy weapon", heavy)
            if battery.name.isdigit():
                yield Refused(f"{where} would be mistaken for a unit.", "Put a letter in its name.")


RULES = (
    rule(
        "Comms",
        points.TEST_BONUS.add(
            1, lambda trial: calling(trial) and trial.battle.has(trial.unit, "Comms")
        ),
    ),
    rule(
        "Artillery",
        points.LULL.does(_restore_contact),
        points.NOTES.gives(_notes),
        when=lambda battle: battle.batteries,
    ),
    trait(
        OBSERVER,
        "His unit counts as one Quality higher when it calls for fire.",
        points.TEST_TARGET.change(
            lambda t, target: target - (calling(t) and target > TARGETS["elite"])
        ),
        holder="figure",
    ),
    trait(OBSERVER, "It can call for indirect fire as its action.", holder="vehicle"),
)
