"""Fire missions and air strikes: the request, the run in, and the blast on one unit at a time."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, get_args

from campaign.dice.pool import Reason
from campaign.referee.inputs import Choice, Flag, Number, Typed
from campaign.referee.rolls import Roll
from campaign.referee.tray import Tray
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.designs import SUPPORT, SupportSpec
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rolls import attacks, wrecks
from campaign.systems.tomorrows_war.rolls.checks import read_die
from campaign.systems.tomorrows_war.rolls.hulls import Combatant, Vehicle, read_combatant
from campaign.systems.tomorrows_war.rolls.troops import Troops, read_tester
from campaign.systems.tomorrows_war.rolls.wrecks import Victim
from campaign.systems.tomorrows_war.rules import blasts, morale, requests
from campaign.systems.tomorrows_war.rules.blasts import Fall
from campaign.systems.tomorrows_war.rules.checks import check, quality_check
from campaign.systems.tomorrows_war.rules.morale import Trigger
from campaign.systems.tomorrows_war.support import AirDefence, Backing, Support
from campaign.text import plain, strong


def _kinds(*, flying: bool) -> Mapping[str, str]:
    kinds = (kind for kind, (mission, _) in SUPPORT.items() if (mission != "artillery") == flying)
    return {kind.replace("-", " "): kind for kind in kinds}


_TARGET = Typed("One unit under it: infantry, or a vehicle", read_combatant, True)
_CALLER = Typed("To roll the request: D8, or D8 forward observer", read_tester, True)
_GRID = Flag("The caller is on a Grid")
_ASKING = Number("Added to the request", -10, 10)
_DICE = Number("Firepower dice to add or take away", -10, 10)


@dataclass(frozen=True, kw_only=True)
class Artillery(Roll):
    """Ask for a fire mission, or roll its salvo against a unit."""

    name, title = "artillery", "Fire Mission"

    kind: Annotated[str, Choice("What is firing", _kinds(flying=False))]
    target: Annotated[Combatant | None, _TARGET] = None
    caller: Annotated[Troops | None, _CALLER] = None
    grid: Annotated[bool, _GRID] = False
    request_modifier: Annotated[int, _ASKING] = 0
    quality: Annotated[int, Typed("The gunners' die, if not D8", read_die)] = 8
    woods: Annotated[bool, Flag("The target is in average or dense woods")] = False
    c_ram: Annotated[int, Number("The target's Defense dice from C-RAM", 0, 3)] = 0
    modifier: Annotated[int, _DICE] = 0

    def make(self, tray: Tray) -> None:
        if not (self.target or self.caller):
            raise Refused("There is nothing to roll.", "Give a target, a caller or both.")
        support = _announce(tray, kind=self.kind, quality=self.quality)
        if self.caller and not _ask(tray, support, self.caller, self.grid, self.request_modifier):
            return
        if self.target:
            blow = _Blow(support, Reason(self.modifier, "modifier"), self.woods, self.c_ram)
            blow.fall_on(tray, self.target)
        same = {"kind": self.kind, "quality": self.quality, "modifier": self.modifier}
        tray.offer(_next(self.target), self.name, "target", slot=2, **same, c_ram=self.c_ram)


@dataclass(frozen=True, kw_only=True)
class AirStrike(Roll):
    """Ask for an air strike, fly it through the air defence, or roll it against a unit."""

    name, title = "airstrike", "Air Strike"

    kind: Annotated[str, Choice("What kind of strike", _kinds(flying=True))]
    target: Annotated[Combatant | None, _TARGET] = None
    caller: Annotated[Troops | None, replace(_CALLER, about="To roll the request: D8")] = None
    grid: Annotated[bool, _GRID] = False
    priority: Annotated[bool, Flag("The caller has priority")] = False
    request_modifier: Annotated[int, _ASKING] = 0
    pilot: Annotated[int, Typed("The pilot's die, if not D8", read_die)] = 8
    air_defence: Annotated[
        AirDefence, Choice("What it flies through", {x: x for x in get_args(AirDefence)})
    ] = "none"
    pilot_modifier: Annotated[int, Number("Added to the pilot's die", -10, 10)] = 0
    strength: Annotated[
        str | None, Choice("If the pilot has rolled", {"full": "good", "half": "half"})
    ] = None
    modifier: Annotated[int, _DICE] = 0

    def make(self, tray: Tray) -> None:
        terms = ["priority"] * self.priority
        support = _announce(tray, kind=self.kind, quality=self.pilot, terms=terms)
        tray.facts["run"] = self.strength
        same = {"kind": self.kind, "pilot": self.pilot, "modifier": self.modifier}
        if self.caller and not _ask(tray, support, self.caller, self.grid, self.request_modifier):
            return
        if self.caller and not requests.comes_at_once(support, linked=self.grid):
            defence = {"air_defence": self.air_defence, "pilot_modifier": self.pilot_modifier}
            tray.offer("Fly the strike", self.name, "target", slot=2, **same, **defence)
            return
        run = self.strength or self._run_in(tray, support)
        if run not in ("good", "half"):
            return
        support.blast = blasts.halved(support.blast) if run == "half" else support.blast
        if self.target:
            _Blow(support, Reason(self.modifier, "modifier")).fall_on(tray, self.target)
        strength = "half" if run == "half" else "full"
        tray.offer(_next(self.target), self.name, "target", slot=2, **same, strength=strength)

    def _run_in(self, tray: Tray, support: Support) -> str:
        enemy, luck = Backing(air_defence=self.air_defence), Reason(self.pilot_modifier, "modifier")
        evasion = requests.evasion(support, enemy, umbrella=False)
        roll = check(support.quality, tray.dice("the pilot's roll"), *evasion, luck)
        run = requests.run(self.air_defence, roll.total)
        against = "no" if self.air_defence == "none" else self.air_defence
        tray.say(
            f"Against {against} air defence, it {strong(requests.RUNS[run])}: {plain(str(roll))}."
        )
        tray.facts["run"] = run
        return run


def _announce(tray: Tray, **keys: object) -> Support:
    """Say what is coming. Its facts are those of a strike that never arrives, until it does."""
    support = SupportSpec.model_validate(keys).support()
    tray.say(f"{strong(support.name)}: {wording.blast(support)}.")
    tray.facts["granted"] = None
    wrecks.sum_up(tray, None, None)
    return support


def _next(target: Combatant | None) -> str:
    return "Another unit under it" if target else "A unit under it"


def _ask(tray: Tray, support: Support, caller: Troops, linked: bool, modifier: int) -> bool:
    """Roll the request, and return whether it is granted."""
    unit = caller.unit("Caller", Troops(tech=2))
    modifiers = [*requests.modifiers(unit, support, linked=linked), Reason(modifier, "modifier")]
    roll = quality_check(unit, tray.dice("the request"), *modifiers)
    gone = requests.called_away(support, roll.face, linked=linked)
    granted = roll.passed and not gone
    if not granted:
        result = "All aircraft are sent elsewhere for good" if gone else "There is no answer"
    elif requests.comes_at_once(support, linked=linked):
        result = "It is on its way"
    else:
        result = "It will strike as the next turn begins"
    tray.say(f"{unit.name} asks for it: {roll}. {strong(result)}.")
    tray.facts["granted"] = granted
    return granted


@dataclass(frozen=True)
class _Blow:
    """A salvo or a strike, as it arrives."""

    support: Support
    luck: Reason
    splinters: bool = False
    c_ram: int = 0

    @property
    def fall(self) -> Fall:
        return blasts.fall_of(self.support)

    def fall_on(self, tray: Tray, target: Combatant) -> None:
        victim = Victim.of(target) if isinstance(target, Vehicle) else None
        unit = victim.unit if victim else target.unit("Target", None)
        unit.turn.moved = True  # Only its players can know if it is In Cover.
        if self.support.mission == "interface" and not unit.vehicle:
            result = strong(attacks.pin(unit))
            marks.give(unit, "dismayed")
            lasting = ", and its Morale is a die lower this turn" * bool(unit.fighters)
            tray.say(f"{unit.name} {result}{lasting}.")
        stoic = unit.vehicle and marks.confidence(unit) == "high"
        fears = unit.vehicle if self.fall.rakes else self.fall.unnerves and not stoic
        if fears and target.quality:
            attacks.check_morale(tray, unit, Trigger(self.support.name))
        if unit.fighters and not unit.vehicle:
            self._on_figures(tray, target, unit)
        if victim and unit.fighters:
            self._on_a_hull(tray, victim)
        wrecks.sum_up(tray, unit, victim)

    def _on_a_hull(self, tray: Tray, victim: Victim) -> None:
        blast = self.support.blast
        attack, defence = blasts.against_a_hull(blast, victim.unit, self.fall, [self.luck])
        if attack.size:
            wrecks.pierce(tray, victim, (attack, defence.plus(self.c_ram, "C-RAM")), blast.gun)
        elif victim.unit.vehicle:
            tray.say(f"It cannot harm {victim.unit.name}.")

    def _on_figures(self, tray: Tray, target: Combatant, unit: Unit) -> None:
        blast, fall = self.support.blast, self.fall
        attack, defence = blasts.against_figures(
            blast, unit, fall, target.shelter, splinters=self.splinters, luck=[self.luck]
        )
        if not attack.size:
            tray.say(f"It cannot harm {unit.name}.")
            return
        defence = defence.plus(self.c_ram, "C-RAM")
        down = attacks.strike(tray, attack, defence, len(unit.fighters)).casualties
        attacks.knock_down(tray, unit, down)
        if down:
            attacks.check_morale(tray, unit, replace(morale.CASUALTIES, shift=-fall.rakes))
        elif fall.rakes:
            attacks.check_morale(tray, unit, Trigger(blast.name))
