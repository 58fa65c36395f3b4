"""Checks and tests that are rolled by themselves."""

from dataclasses import dataclass
from typing import Annotated

from campaign.dice.pool import Pool, Reason, shown
from campaign.referee.inputs import Flag, Number, Typed, accounted
from campaign.referee.rolls import Roll
from campaign.referee.tray import Tray
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rolls.attacks import failure
from campaign.systems.tomorrows_war.rolls.hulls import Combatant, read_combatant
from campaign.systems.tomorrows_war.rolls.troops import (
    Troops,
    read_pool_or_troops,
    read_ratings,
    read_tester,
)
from campaign.systems.tomorrows_war.rules import casualties, checks, initiative, morale
from campaign.systems.tomorrows_war.rules.checks import TARGET
from campaign.text import counted, listed, strong

_WOUNDS = {"dead": "dead", "serious": "seriously wounded", "light": "lightly wounded"}
_ROLLERS = ("roller", "enemy")


def read_die(text: str) -> int:
    """Return the sides of a Troop Quality die."""
    return read_ratings(text)[0]


def _read_racer(text: str) -> Combatant:
    racer = read_combatant(text, read_tester)
    if racer.quality is None:
        raise Refused("It has no Troop Quality.", "Add one, as in D8 running, or Boar Tank, D8.")
    return racer


def reaction_test(tray: Tray, actor: Unit, reactor: Unit, modifier: int = 0) -> bool:
    """Roll a Reaction Test, and return whether the reacting unit wins it.

    A tie goes to the side with the initiative, which is the only one that can be on Overwatch.
    """
    if actor.turn.overwatch and reactor.turn.overwatch:
        raise Refused("Only the side with the initiative has Overwatch.", "Take it off the other.")
    dice = tray.dice("the Reaction Test")
    acts = checks.reaction_roll(actor, dice, reacting=actor.turn.overwatch)
    reacts = checks.reaction_roll(reactor, dice, Reason(modifier, "modifier"), reacting=True)
    wins = not acts.beats(reacts) if reactor.turn.overwatch else reacts.beats(acts)
    first = reactor if wins else actor
    rolls = f"{actor.name} rolls {acts}, and {reactor.name} {reacts}"
    tray.say(f"{rolls} → {strong(first.name)} goes first.")
    if unlucky := [
        unit.name for unit, roll in ((actor, acts), (reactor, reacts)) if roll.face == 1
    ]:
        tray.say(f"{strong('Fog of War')}: a natural 1 draws a card for {listed(unlucky)}.")
    tray.facts["fog_of_war"] = len(unlucky)
    return wins


@dataclass(frozen=True, kw_only=True)
class Reaction(Roll):
    """Roll a Reaction Test, to see who goes first."""

    name, title = "reaction", "Reaction Test"

    actor: Annotated[
        Combatant, Typed("The unit that acts: D8, or D8 running, or a vehicle", _read_racer, True)
    ]
    reactor: Annotated[
        Combatant, Typed("The unit that reacts: D6, or D8 overwatch", _read_racer, True)
    ]
    modifier: Annotated[int, Number("Added to the reactor's die", -10, 10)] = 0

    def make(self, tray: Tray) -> None:
        units = self.actor.unit("Actor", None), self.reactor.unit("Reactor", None)
        tray.facts["first"] = "reactor" if reaction_test(tray, *units, self.modifier) else "actor"


@dataclass(frozen=True, kw_only=True)
class Check(Roll):
    """Roll a Troop Quality Check, alone or opposed."""

    name, title = "check", "Troop Quality Check"

    quality: Annotated[int, Typed("The die: D8", read_die)]
    against: Annotated[int | None, Typed("The enemy's die, if it is opposed", read_die)] = None
    modifier: Annotated[int, Number("Added to the die", -10, 10)] = 0

    def make(self, tray: Tray) -> None:
        dice = tray.dice("the check")
        own = checks.check(self.quality, dice, Reason(self.modifier, "modifier"))
        other = checks.check(self.against, dice) if self.against else None
        tray.facts["passed"] = passed = own.beats(other) if other else own.passed
        rolls = f"{own} against {other}" if other else own
        tray.say(f"{rolls} → {strong('passed' if passed else 'failed')}.")


@dataclass(frozen=True, kw_only=True)
class Initiative(Roll):
    """Roll for the initiative, working out both pools."""

    name, title = "initiative", "Initiative"

    quality: Annotated[int, Typed("Your initiative die: D8", read_die)]
    units: Annotated[int, Number("Your units, less armoured vehicles", 0, 100)]
    enemy_quality: Annotated[int, Typed("Their initiative die", read_die)]
    enemy_units: Annotated[int, Number("Their units, less armoured vehicles", 0, 100)]
    armoured: Annotated[int, Number("Your armoured vehicles", 0, 100)] = 0
    enemy_armoured: Annotated[int, Number("Their armoured vehicles", 0, 100)] = 0
    held: Annotated[bool | None, Flag("You had it last turn. Leave it out on turn 1")] = None
    points: Annotated[int, Number("Your Victory Points last turn", 0, 60)] = 0
    enemy_points: Annotated[int, Number("Their Victory Points last turn", 0, 60)] = 0
    bonus: Annotated[int, Number("Your dice for leaders and the scenario", -10, 10)] = 0
    enemy_bonus: Annotated[int, Number("Their dice for leaders and the scenario", -10, 10)] = 0

    def make(self, tray: Tray) -> None:
        names = [f"The {who}" for who in _ROLLERS]
        holder = None if self.held is None else 1 - self.held
        successes = []
        for name, pool in zip(names, (self._pool(0, holder), self._pool(1, holder)), strict=True):
            faces = tray.roll(pool, f"the initiative of {name.lower()}")
            successes.append(sum(face >= TARGET for face in faces))
            tray.say(f"{name}, {pool.explained()}: {shown(faces, TARGET)}")
        winner = initiative.winner((successes[0], successes[1]), holder)
        tray.facts["successes"] = dict(zip(_ROLLERS, successes, strict=True))
        tray.facts["winner"] = None if winner is None else _ROLLERS[winner]
        verdict = (
            "a tie, so roll again" if winner is None else f"initiative to {names[winner].lower()}"
        )
        tray.say(f"{successes[0]} to {successes[1]}: {strong(verdict)}.")

    def _pool(self, side: int, holder: int | None) -> Pool:
        units, armour = (self.units, self.enemy_units), (self.armoured, self.enemy_armoured)
        pool = initiative.initiative_pool(
            (self.quality, self.enemy_quality)[side],
            units=units[side],
            armoured=armour[side],
            enemy_units=units[1 - side] + armour[1 - side],
            held=holder == side,
            earned=(self.points, self.enemy_points)[side],
        )
        return pool.plus((self.bonus, self.enemy_bonus)[side], "bonus").at_least(1)


@dataclass(frozen=True, kw_only=True)
class Morale(Roll):
    """Roll a Morale Check."""

    name, title = "morale", "Morale Check"

    pool: Annotated[
        Pool | Troops,
        Typed(
            "A Morale die for each figure on its feet, such as 4d10, or a unit",
            read_pool_or_troops,
            True,
        ),
    ]
    pinned: Annotated[bool, Flag("It is Pinned already")] = False
    irregular: Annotated[bool, Flag("It is Irregular")] = False
    suppression: Annotated[bool, Flag("Failing only Suppresses it")] = False

    def make(self, tray: Tray) -> None:
        pool, pinned, irregular = self.pool, self.pinned, self.irregular
        if isinstance(pool, Troops):
            pinned, irregular = pinned or pool.pinned, irregular or pool.irregular
            pool = morale.morale_dice(pool.unit("The unit", None), None)
        if not pool.size:
            raise Refused("With no one on his feet, there is no check.", "Give dice such as 4d10.")
        faces = tray.roll(pool, "Morale")
        tray.facts["stands"] = stands = morale.stands(faces)
        if stands or self.suppression:
            result = "stands" if stands else "is Suppressed"
        else:
            result = failure(pool.die, pinned=pinned, irregular=irregular)
        tray.say(f"{accounted(pool)}: {shown(faces, TARGET)} → the unit {strong(result)}.")
        if irregular and 1 in faces:
            tray.say(f"If it is one that shrinks, it loses {counted(faces.count(1), 'figure')}.")


@dataclass(frozen=True, kw_only=True)
class FirstAid(Roll):
    """Roll First Aid for those who are down."""

    name, title = "firstaid", "First Aid"

    casualties: Annotated[int, Number("How many are down", 1, 40)]
    medic: Annotated[bool, Flag("A medic gives Advanced First Aid")] = False

    def make(self, tray: Tray) -> None:
        table = casualties.ADVANCED if self.medic else casualties.STANDARD
        dice = tray.dice(f"First Aid, {self.casualties}D6")
        faces = [dice.roll(6) for _ in range(self.casualties)]
        wounds = [table[face - 1] for face in faces]
        tray.facts["wounds"] = list(wounds)
        results = (
            f"{f} {strong(_WOUNDS.get(w, 'unhurt'))}" for f, w in zip(faces, wounds, strict=True)
        )
        tray.say(f"{'With a medic, ' * self.medic}{self.casualties}D6: {', '.join(results)}.")
        if "serious" in wounds:
            tray.say("The unit tends its wounded, and may only react this turn.")
        elif "dead" in wounds:
            tray.say("The unit may only react this turn, unless it passes a Troop Quality Check.")
            tray.offer("Troop Quality Check", "check", "quality")
