"""Rolls for fire, assaults and tests."""

from dataclasses import dataclass, replace
from typing import Annotated, get_args

from campaign.referee.inputs import Choice, Flag, Number, Typed
from campaign.referee.odds import Odds
from campaign.referee.rolls import Roll
from campaign.referee.step import Play
from campaign.referee.tray import Tray
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Hits, Shot, Trial
from campaign.systems.fast_and_dirty.ratings import KILL, TARGETS, WOUND, applying
from campaign.systems.fast_and_dirty.rolls import odds
from campaign.systems.fast_and_dirty.rolls.bench import Bench, set_out
from campaign.systems.fast_and_dirty.rolls.typed import EXAMPLE, Troops, read_troops
from campaign.systems.fast_and_dirty.rules import aiming, assault, morale, quality, shooting
from campaign.systems.fast_and_dirty.rules.aiming import Aim
from campaign.systems.fast_and_dirty.rules.assault import NERVE
from campaign.systems.fast_and_dirty.rules.morale import MORALE
from campaign.systems.fast_and_dirty.rules.quality import Test
from campaign.systems.fast_and_dirty.rules.shooting import RANGING
from campaign.systems.fast_and_dirty.special import artillery
from campaign.systems.fast_and_dirty.special.keys import SKILLS, Fort
from campaign.systems.fast_and_dirty.steps import firing, hits, hulls, testing
from campaign.systems.fast_and_dirty.steps.assaulting import BEATEN, DRAWN, Melee
from campaign.text import counted, inches, strong

UNIT = Typed(f"A saved unit, or one such as {EXAMPLE}", read_troops, True)
_ARC = Choice("Where a vehicle is struck", {"front": 180, "side": 90, "rear": 0})
_FORT = Choice("The fortification that it is in", {fort: fort for fort in get_args(Fort)})


@dataclass(frozen=True, kw_only=True)
class Fire(Roll):
    """Roll a unit's fire at troops or at a vehicle, and the damage that it does."""

    name, title = "fire", "Fire"

    firer: Annotated[Troops, UNIT]
    target: Annotated[Troops, UNIT]
    range: Annotated[int, Number("In inches, rounded up", 1, 200)] = 12
    cover: Annotated[int, Choice("The target's cover", {"none": 0, "soft": 1, "hard": 2})] = 0
    fort: Annotated[Fort | None, _FORT] = None
    arc: Annotated[int, _ARC] = 180
    moved: Annotated[bool, Flag("The firer moves in this activation")] = False
    wounded: Annotated[bool, Flag("The rules for wounded are in use")] = False

    def odds(self) -> Odds:
        return odds.of_fire(self._shots())

    def make(self, tray: Tray) -> None:
        shots, bench, results = self._shots(), Bench(tray, "the Fire Effect"), []
        target = shots[0].target
        with bench.playing(shots[0].battle) as play:
            for shot in (shot for shot in shots if not target.fate):
                results += _fired(bench, play, shot)
        killed, wounded = results.count(KILL), results.count(WOUND)
        tray.facts |= {"casualties": killed + wounded, "killed": killed, "wounded": wounded}
        tray.facts["destroyed"] = bool(target.fate)
        if not target.vehicle:
            toll = f"{killed} killed" + f" and {wounded} wounded" * self.wounded
            tray.say(f"{target.name}: {strong(toll)}, and it is Under Fire.")

    def _shots(self) -> list[Shot]:
        firer, target = self.firer.unit("Firer"), self.target.unit("Target", 1)
        firer.pace, firer.moved, target.facing = "move" * self.moved, self.moved, self.arc
        battle = set_out([firer, target], self.range, self.cover, self.fort, wounded=self.wounded)
        fix = "Change the unit, the range or the target."
        if why := aiming.cannot_fire(battle, firer):
            raise Refused(f"{firer.name} {why}.", fix)
        aim = Aim(battle, firer)
        if not (shots := aim.volley(target)):
            raise Refused(f"{firer.name} cannot fire at that: {aim.objection(target)}.", fix)
        return shots


def _fired(bench: Bench, play: Play[Battle], shot: Shot) -> list[int]:
    """Return how bad each hit on troops is. Whom it falls on is left to the players."""
    bench.purpose = "the test to range in"
    on_target = ("is on target", "is off target")
    if shooting.bursts(shot) and not testing.passes(play, shot.unit, RANGING, on_target):
        return []
    bench.purpose = "the Fire Effect"
    rating, count, told = firing.roll_effect(play, odds.roll_of(shot))
    play.tell("shot", f"{shot.unit.label}, {shot.gun.weapon.name}: Fire Effect {told}")
    bench.purpose = "the damage"
    attack: Attack = replace(shooting.attack(shot), effect=rating)
    if count:
        count = points.HITS_LEFT(play, Hits(play.state, shot.target, attack, count), count)
    if count and shot.target.vehicle:
        hulls.hit(play, attack, count)
    return hits.roll_damage(play, attack, count) if count and not shot.target.vehicle else []


@dataclass(frozen=True, kw_only=True)
class Assault(Roll):
    """Roll a close assault, once any free shot has been taken."""

    name, title = "assault", "Close Assault"

    attacker: Annotated[Troops, UNIT]
    defender: Annotated[Troops, UNIT]
    arc: Annotated[int, _ARC] = 180

    def make(self, tray: Tray) -> None:
        unit, target = self.attacker.unit("Attacker"), self.defender.unit("Defender", 1)
        battle, target.facing = set_out([unit, target], unit.radius + target.radius), self.arc
        if why := "it is a vehicle" * unit.vehicle or assault.objection(battle, unit, target):
            fix = "Troops assault troops, and need anti-tank grenades for a vehicle."
            raise Refused(f"{unit.name} cannot make that assault: {why}.", fix)
        before = {one.id: len(one.fit) for one in (unit, target)}
        with Bench(tray, "the assault").playing(battle) as play:
            if not target.vehicle or testing.passes(play, unit, NERVE, ("goes in", "hesitates")):
                Melee(unit=unit.id, target=target.id).run(play)
        sides, winner = {"attacker": unit, "defender": target}, None
        for facts in (event.facts for event in play.events if event.kind == "victor"):
            winner = next((name for name, one in sides.items() if one.id == facts["winner"]), None)
            beaten = (one for name, one in sides.items() if one.fit and name != winner)
            far = inches(BEATEN if winner else DRAWN)
            tray.say(*(f"{one.name} falls back {far}." for one in beaten if not facts["overrun"]))
        tray.facts |= {
            "winner": winner,
            "losses": {name: before[one.id] - len(one.fit) for name, one in sides.items()},
            "destroyed": target.vehicle and bool(target.fate),
        }


@dataclass(frozen=True, kw_only=True)
class Morale(Roll):
    """Roll a morale test."""

    name, title = "morale", "Morale"

    unit: Annotated[Troops, UNIT]
    vehicle_near: Annotated[bool, Flag("A friendly fighting vehicle is near")] = False
    fort: Annotated[Fort | None, _FORT] = None

    def make(self, tray: Tray) -> None:
        unit = self.unit.unit("The unit")
        battle = set_out([unit], fort=self.fort)
        test = morale.test(battle, unit)
        near = applying((self.vehicle_near and not unit.vehicle, 1, "a fighting vehicle near"))
        with Bench(tray, "the test").playing(battle) as play:
            test = testing.roll(play, unit, MORALE, replace(test, sure=(*test.sure, *near)))
            result = ("routs", "falls back", "stands firm")[min(2, test.successes)]
            testing.tell(play, unit, MORALE, test, result)
        tray.facts["successes"] = test.successes


@dataclass(frozen=True, kw_only=True)
class QualityTest(Roll):
    """Roll a test of Quality, Skill or Aptitude: for a task, a drop, a power or a charge."""

    name, title = "test", "Quality Test"

    rating: Annotated[int, Choice("The Quality, Skill or Aptitude", {**TARGETS, **SKILLS})]
    size: Annotated[int, Number("How many dice", 1, 6)] = 3

    def make(self, tray: Tray) -> None:
        faces = sorted((tray.dice("the test").roll(6) for _ in range(self.size)), reverse=True)
        test = Test(self.size, self.rating, faces=tuple(faces))
        tray.say(f"{test} → {strong(counted(test.successes, 'success', 'successes'))}.")
        tray.facts["successes"] = test.successes


@dataclass(frozen=True, kw_only=True)
class Artillery(Roll):
    """Roll a call for indirect fire: whether it comes, and where it falls."""

    name, title = "artillery", "Indirect Fire"

    caller: Annotated[Troops, UNIT]

    def make(self, tray: Tray) -> None:
        unit = self.caller.unit("The caller")
        with Bench(tray, "the call").playing(battle := set_out([unit])) as play:
            heard = artillery.timing(play, unit, can_be_lost=True)
            tray.facts |= {"successes": heard, "inches": None}
            if heard >= artillery.HEARD:
                test = quality.prepared(Trial(battle, unit, artillery.ACCURACY), 2)
                drift = artillery.accuracy(play, unit, test)
                tray.facts["inches"] = drift.inches
                if drift.inches:
                    play.tell("scatter", f"It falls {strong(drift)}.")
