"""The dice referee: the rules' rolls, for a game that is played somewhere else."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Annotated, get_args

from campaign.referee.inputs import Choice, Flag, Number, Typed
from campaign.referee.odds import Odds
from campaign.referee.rolls import Roll, Rollbook
from campaign.referee.tray import Tray
from campaign.refusal import Refused
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules import command, damage, melee, odds, shooting
from campaign.systems.forge_of_war.rules.command import Situation
from campaign.systems.forge_of_war.rules.damage import Arc, Harm
from campaign.systems.forge_of_war.rules.shooting import CLOCK, FAST, HASTY_COVER, POINT_BLANK, Shot
from campaign.systems.forge_of_war.rules.values import D10, Attack, Test
from campaign.systems.forge_of_war.typed import EXAMPLE, Troops, read_troops
from campaign.text import counted, inches, strong

_UNIT = Typed(f"A saved unit, or one such as {EXAMPLE}", read_troops, True)
_GRADES = {"none": 0, "soft": 1, "hard": 2, "fortified": 3, "bunker": 4}
_COVER = Choice("The cover that it is in", _GRADES)
_ARC = Choice("Where a vehicle is struck", {arc: arc for arc in get_args(Arc)})


def _strike(tray: Tray, attack: Attack, target: Unit) -> Harm:
    struck = attack.roll(tray.dice(f"{attack.name.strip()}, {attack.dice}D10"))
    tray.say(f"{struck}.".strip())
    return damage.harm(target, struck.margins)


def _sum_up(tray: Tray, target: Unit, harm: Harm) -> None:
    tray.say(f"{target.name}: {strong(harm)}.")
    tray.facts |= {
        "hits": harm.hits,
        "sniper_markers": harm.sniped,
        "light_damage": harm.light,
        "moderate_damage": harm.moderate,
        "destroyed": bool(harm.destroyed),
    }


@dataclass(frozen=True, kw_only=True)
class Fire(Roll):
    """Roll a unit's fire at troops or at a vehicle."""

    name, title = "fire", "Fire"

    firer: Annotated[Troops, _UNIT]
    target: Annotated[Troops, _UNIT]
    range: Annotated[int, Number("In inches, rounded up", 1, 200)] = 12
    cover: Annotated[int, Choice("The target's cover", _GRADES)] = 0
    moved: Annotated[int, Number("The inches that the firer moves this turn", 0, 48)] = 0
    fast: Annotated[bool, Flag('The target has moved over 6" this turn')] = False
    reacting: Annotated[bool, Flag("It follows a Reaction Test")] = False
    covering: Annotated[bool, Flag("It is covering fire, so any move is -2")] = False
    arc: Annotated[Arc, _ARC] = "side"

    def odds(self) -> Odds:
        return odds.of_fire(self._shots())

    def make(self, tray: Tray) -> None:
        shots, harm = self._shots(), Harm()
        firer, target = shots[0].firer, shots[0].target
        for shot in shots:
            if shot.weapon.blast:
                for _ in range(shot.count):
                    burst = shooting.burst(replace(shot, arc="top"), centred=True)
                    harm += _strike(tray, replace(burst, name="A shell on target"), target)
            elif shot.weapon.flame and not target.vehicle:
                hits = shooting.burnt(shot, centred=True)
                tray.say(f"{shooting.named(shot)}: {counted(hits, 'hit')}, with no roll.")
                harm += Harm(hits=hits)
            else:
                harm += _strike(tray, shooting.attack(shot), target)
                harm += Harm(sniped=shooting.sniped(shot))
            for _ in range(shot.count * shot.weapon.backfires):
                face = tray.dice("the backfire").roll(D10)
                result = strong(f"a hit on {firer.name}") if face == 1 else "safe"
                tray.say(f"Backfire on a 1: {face} → {result}.")
        _sum_up(tray, target, harm)

    def _shots(self) -> list[Shot]:
        firer, target = self.firer.unit("Firer"), self.target.unit("Target", 1)
        target.moved = (FAST + 1) * self.fast
        near = self.range <= POINT_BLANK
        shots = [
            Shot(firer, target, weapon, count, self.range, near, self.cover, self.arc, self.moved)
            for weapon, count in Counter(gun.weapon for gun in firer.guns).items()
        ]
        covering = HASTY_COVER * bool(self.moved) if self.covering else None
        shots = [replace(s, reacting=self.reacting, covering=covering) for s in shots]
        shots = [shot for shot in shots if shooting.dice_each(shot)]
        if firer.hiding or not shots:
            why = "is Hiding" if firer.hiding else "has no weapon with the range and the power"
            raise Refused(f"{firer.name} {why}.", "Change the unit, the range or the target.")
        return shots


@dataclass(frozen=True, kw_only=True)
class Melee(Roll):
    """Roll one unit's attacks in close combat."""

    name, title = "melee", "Close Combat"

    attacker: Annotated[Troops, _UNIT]
    defender: Annotated[Troops, _UNIT]
    charging: Annotated[bool, Flag("It is the first round, and the attacker charged")] = False
    cover: Annotated[int, Choice("The cover that it charged into", _GRADES)] = 0
    obstacle: Annotated[bool, Flag("It charged across an obstacle")] = False
    arc: Annotated[Arc, _ARC] = "side"

    def make(self, tray: Tray) -> None:
        unit, target = self.attacker.unit("Attacker"), self.defender.unit("Defender", 1)
        if not melee.can_harm(unit, target):
            raise Refused(
                f"{unit.name} cannot harm that.", "It needs an FV, and melee1 for a hull."
            )
        target.cautious = False
        defences = melee.Defences(cover=self.cover, obstacle=self.obstacle)
        charged = defences if self.charging or self.cover or self.obstacle else None
        attack = replace(melee.attack(unit, target, self.arc, charged), name=unit.name)
        harm = _strike(tray, attack, target)
        if melee.can_harm(target, unit):
            sides = {"attacker": self.defender.typed, "defender": self.attacker.typed}
            tray.offer("Strike back at once", "melee", slot=0, **sides)
        _sum_up(tray, target, harm)


@dataclass(frozen=True, kw_only=True)
class _Command(Roll):
    unit: Annotated[Troops, _UNIT]
    commander: Annotated[bool, Flag('The Force Commander is in sight, within 12"')] = False
    no_enemy: Annotated[bool, Flag("No enemy is in sight")] = False
    terrified: Annotated[bool, Flag("A Terrifying enemy is within two moves")] = False

    def situation(self, cover: int = 0) -> Situation:
        return Situation(cover, self.commander, self.no_enemy, self.terrified)


@dataclass(frozen=True, kw_only=True)
class Activation(_Command):
    """Roll to activate, or take a Command Test to react, disengage or bail out."""

    name, title = "activation", "Activation"

    cover: Annotated[int, _COVER] = 0

    def make(self, tray: Tray) -> None:
        unit = self.unit.unit("The unit")
        needs = command.activation(unit, self.situation(self.cover))
        test = Test(needs, tray.dice("the test").roll(D10))
        tray.say(f"{unit.name} {test} → {strong('passes' if test.passed else 'fails')}.")
        if not test.passed and unit.shattered:
            tray.say("If that was to activate, it withdraws.")
        if hits := command.bail_out_hits(test):
            tray.say(f"If that was to bail out, it takes {counted(hits, 'hit')}.")
        if command.panics(test):
            tray.say("If that was to react, it flees.")
        tray.facts["passed"] = test.passed
        if test.passed and unit.guns:
            tray.offer("Fire", "fire", "target", "range", firer=self.unit.typed)


@dataclass(frozen=True, kw_only=True)
class Rally(_Command):
    """Roll to remove markers."""

    name, title = "rally", "Rally"

    triumphant: Annotated[bool, Flag("It has just wiped out an enemy")] = False

    def make(self, tray: Tray) -> None:
        unit = self.unit.unit("The unit")
        if not command.removable(unit):
            raise Refused("It has no markers that it could remove.", "Add them: “, 2 markers”.")
        unit.triumphant = self.triumphant
        test = Test(command.rally(unit, self.situation()), tray.dice("the rally").roll(D10))
        removed = command.rallied(unit, test)
        result = "fails" if removed is None else f"sheds {counted(removed, 'marker')}"
        tray.say(f"{unit.name} {test} → {strong(result)}.")
        tray.facts |= {"passed": removed is not None, "removed": removed or 0}


@dataclass(frozen=True, kw_only=True)
class Deviation(Roll):
    """Roll for the fall of a shell."""

    name, title = "deviation", "Fall of Shot"

    sv: Annotated[int, Number("The lower SV of the firer and its spotter", 1, 10)]
    long: Annotated[bool, Flag("The weapon is Inaccurate, and at over half its range")] = False

    def make(self, tray: Tray) -> None:
        faces = [tray.dice("the fall of shot").roll(D10) for _ in range(2 if self.long else 1)]
        miss = shooting.deviation(sum(faces), self.sv, self.sv)
        hour = tray.dice("the direction").roll(CLOCK) if miss else None
        fall = f"{inches(miss)} off, at {hour} o'clock" if miss else "on target"
        tray.say(f"{'+'.join(map(str, faces))} less SV {self.sv} → {strong(fall)}.")
        tray.facts |= {"inches": miss, "hour": hour}
        tray.offer("Roll the blast", "fire", "firer", "target")


ROLLS = Rollbook(
    rolls=(Fire, Melee, Activation, Rally, Deviation),
    describe=lambda text: read_troops(text).words,
    example=EXAMPLE,
)
