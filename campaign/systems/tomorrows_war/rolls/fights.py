"""Whole fights between two units: a Round of Fire, and a close assault."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Annotated, Literal, get_args

from campaign.referee.inputs import Choice, Flag, Number, Typed
from campaign.referee.rolls import Roll
from campaign.referee.tray import Tray
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rolls import attacks
from campaign.systems.tomorrows_war.rolls.attacks import Fighter
from campaign.systems.tomorrows_war.rolls.checks import reaction_test
from campaign.systems.tomorrows_war.rolls.troops import EXAMPLE, Troops, read_troops
from campaign.systems.tomorrows_war.rules import assault, checks, fire, morale
from campaign.systems.tomorrows_war.rules.checks import LOWEST_DIE
from campaign.text import counted, strong

Flight = Literal["never", "if rattled", "always"]

_UNIT = Typed(f"A saved unit, or one such as {EXAMPLE}", read_troops, True)


@dataclass(frozen=True, kw_only=True)
class _Fight(Roll):
    attacker: Annotated[Troops, _UNIT]
    defender: Annotated[Troops, _UNIT]

    def make(self, tray: Tray) -> None:
        ours = Fighter(self.attacker, self.attacker.unit("Attacker", self.defender))
        theirs = Fighter(self.defender, self.defender.unit("Defender", self.attacker))
        if ours.unit.name == theirs.unit.name:
            theirs.unit.name += " (defending)"
        tray.say(*(f"{strong(unit.name)}: {troops}" for troops, unit in (ours, theirs)))
        self.fight(tray, ours, theirs)
        units = {"attacker": ours.unit, "defender": theirs.unit}
        tray.facts["figures_left"] = {who: len(unit.fighters) for who, unit in units.items()}
        attacks.offer_first_aid(tray, *units.values())

    @abstractmethod
    def fight(self, tray: Tray, attacker: Fighter, defender: Fighter) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Exchange(_Fight):
    """Run a Round of Fire: Reaction Test, fire, Morale and return fire."""

    name, title = "exchange", "Round of Fire"

    range: Annotated[int | None, Number("In inches, rounded up", 0, 200)] = None

    def fight(self, tray: Tray, attacker: Fighter, defender: Fighter) -> None:
        outdrawn = reaction_test(tray, attacker.unit, defender.unit)
        tray.facts["first"] = "defender" if outdrawn else "attacker"
        first, second = (defender, attacker) if outdrawn else (attacker, defender)
        _shoot(tray, first, second, self.range, "fires")
        _shoot(tray, second, first, self.range, "returns fire")


@dataclass(frozen=True, kw_only=True)
class Assault(_Fight):
    """Run a close assault: both checks, defensive fire and the melee."""

    name, title = "assault", "Close Assault"

    flees: Annotated[
        Flight, Choice("When the defender flees", {w: w for w in get_args(Flight)})
    ] = "never"
    in_contact: Annotated[bool, Flag("Go straight to the melee")] = False

    def fight(self, tray: Tray, attacker: Fighter, defender: Fighter) -> None:
        if attacker.unit.heads_down and not self.in_contact:
            raise Refused("A Pinned unit cannot charge.", "It can next turn.")
        tray.facts["winner"] = None
        if self.in_contact or _charge(tray, attacker, defender, self.flees):
            _melee(tray, attacker.unit, defender.unit)


def _shoot(tray: Tray, firer: Fighter, target: Fighter, inches: int | None, verb: str) -> None:
    unit, enemy = firer.unit, target.unit
    if not (unit.fighters and enemy.fighters):
        return
    shot = replace(attacks.shot_at(firer, target, inches), defensive=enemy.turn.charging)
    attack = fire.firepower(shot)
    if fire.too_shaken_to_fire(unit) or not attack.size:
        why = "is too shaken to fire" if attack.size else "has no Firepower left"
        tray.say(f"{unit.name} {why}.")
        return
    tray.say(f"{strong(unit.name)} {verb}{', suppressing' * shot.suppressive}.")
    attacks.check_morale(tray, enemy, morale.before_the_dice(shot))
    if enemy.fighters:
        shot = replace(shot, target=attacks.shot_at(firer, target, inches).target)
        struck = attacks.strike(tray, attack, fire.defense(shot, attack.size), len(enemy.fighters))
        attacks.knock_down(tray, enemy, struck.casualties)
        after = morale.CASUALTIES if struck.casualties else morale.suppression(shot, struck.fired)
        attacks.check_morale(tray, enemy, after)


def _charge(tray: Tray, attacker: Fighter, defender: Fighter, flees: Flight) -> bool:
    """Roll the two checks and any defensive fire. Return whether the charge gets home."""
    charger, unit = attacker.unit, defender.unit
    roll = checks.quality_check(charger, tray.dice(f"the check of {charger.name}"))
    tray.say(f"{charger.name} {'goes in' if roll.passed else strong('will not charge')}: {roll}.")
    if not roll.passed:
        return False
    attacks.check_morale(tray, unit, morale.dread(charger, unit))
    if not unit.fighters:
        return False
    roll = checks.quality_check(unit, tray.dice(f"the check of {unit.name}"))
    tray.say(f"{unit.name} {'keeps its head' if roll.passed else 'is rattled'}: {roll}.")
    if not unit.dependents and (flees == "always" or (flees == "if rattled" and not roll.passed)):
        shock = "" if roll.passed else f", and {attacks.pin(unit)}"
        tray.say(f"{unit.name} {strong('flees')} up to a Rapid move{shock}.")
        return False
    nerve = charger.heads_down, charger.marks
    if roll.passed:
        charger.turn.charging, charger.prone = True, False
        _shoot(tray, defender, attacker, int(assault.LAST_RUSH), "fires")
    if charger.fighters and (charger.heads_down, charger.marks) != nerve:
        tray.say(f"The charge {strong('is broken')}.")
        return False
    return bool(charger.fighters)


def _melee(tray: Tray, charger: Unit, defender: Unit) -> None:
    """Trade blows until one side is wiped out, or its Morale has dropped below D6."""
    began = {unit.name: unit.fighters for unit in (charger, defender)}
    wavering = dict.fromkeys(began, 0)
    striker, struck = charger, defender
    while True:
        tray.say(f"{strong(striker.name)} strikes.")
        pools = assault.melee_pools(striker, struck)
        down = attacks.strike(tray, *pools, len(struck.fighters)).casualties
        attacks.knock_down(tray, struck, down)
        if not struck.fighters:
            _overrun(tray, struck, sum(bool(figure.down) for figure in began[struck.name]))
            break
        if down and _surrenders(tray, struck, wavering):
            break
        striker, struck = struck, striker
    tray.say(f"{strong(striker.name)} wins, with {counted(len(striker.fighters), 'figure')} left.")
    tray.facts["winner"] = "attacker" if striker is charger else "defender"


def _surrenders(tray: Tray, unit: Unit, wavering: dict[str, int]) -> bool:
    pool, faces, told = attacks.roll_morale(tray, unit, "casualties", -wavering[unit.name])
    stands = morale.stands(faces)
    surrenders = not stands and pool.die == LOWEST_DIE
    wavering[unit.name] += not stands
    result = "fights on" if stands else strong("surrenders") if surrenders else "wavers"
    tray.say(f"{told} → {unit.name} {result}.")
    if not surrenders:
        attacks.shrink(tray, unit, faces, cornered=True)
    return surrenders


def _overrun(tray: Tray, unit: Unit, fallen: int) -> None:
    dice = tray.dice(f"the fate of {unit.name}, {fallen}D6")
    faces = [dice.roll(6) for _ in range(fallen)]
    fates = f"{faces.count(1)} taken prisoner, {fallen - faces.count(1)} out of the battle"
    tray.say(f"Their fate, D6 each: {' '.join(map(str, faces))} → {fates}.")
    unit.figures = []
