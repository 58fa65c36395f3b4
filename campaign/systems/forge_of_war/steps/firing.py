"""Resolving one shoot action. All of its dice are rolled before any hit is taken."""

from collections import defaultdict
from dataclasses import replace
from typing import Literal

from campaign.kit import placing
from campaign.kit.battle import Blast
from campaign.referee.scene import Arrow
from campaign.referee.step import Play, Step
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules import aiming, damage, shooting, sight
from campaign.systems.forge_of_war.rules.aiming import Aim
from campaign.systems.forge_of_war.rules.damage import Harm
from campaign.systems.forge_of_war.rules.shooting import CLOCK, Shot
from campaign.systems.forge_of_war.rules.values import D10, Attack
from campaign.systems.forge_of_war.steps.suffering import suffering
from campaign.systems.forge_of_war.wording import dice_and_damage
from campaign.table import grid
from campaign.text import counted, inches, strong


class Fire(Step[Battle]):
    """A unit fires. With no target named, it takes the best that there is."""

    kind: Literal["fire"] = "fire"
    unit: str
    target: str | None = None
    #: A second target, if it splits its fire between a vehicle and troops.
    split: str | None = None
    spotter: str | None = None
    #: The inches that it will move afterwards.
    moving: float = 0
    why: Literal["order", "covering", "reaction"] = "order"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        if not (unit := battle.free(self.unit)):
            return
        covering = unit.covering if self.why == "covering" else None
        aim = Aim(battle, unit, self.moving, covering, self.why == "reaction")
        if not (shots := self.shots(aim)):
            text = f"{unit.label} has no shot."
            play.tell("no-shot", text, brief="", to=battle.audience(unit), unit=unit.id)
            return
        placing.reveal(play, unit)
        if not all(sight.screen(battle, unit.at, shot.target).shared for shot in shots):
            unit.concealed = False
        unit.hiding = False
        if self.why == "covering":
            unit.covering, unit.gave_cover = None, True
        volley = _Volley(play, aim, self.spotter)
        verb = "fires" if self.why == "order" else f"gives {self.why} fire"
        for target in {shot.target.id: shot.target for shot in shots}.values():
            volley.fire(target, [s for s in shots if s.target is target], verb)
        play.then(*suffering(volley.harms, unit.id))

    def shots(self, aim: Aim) -> list[Shot]:
        """Return what it would fire as things stand."""
        if self.target is None:
            return next((shots for _, shots in replace(aim, unplanned=True).targets()), [])
        targets = [t for name in (self.target, self.split) if name and (t := aim.battle.able(name))]
        if len(targets) == 2:
            return aim.split(*targets)
        return aim.shots(targets[0]) if targets else []


class _Volley:
    """Rolls a unit's weapons, and adds up what each unit has coming."""

    def __init__(self, play: Play[Battle], aim: Aim, spotter: str | None) -> None:
        self.play, self.aim, self.spotter = play, aim, spotter
        self.harms: dict[str, Harm] = defaultdict(Harm)
        self._lines: list[str] = []
        self._attacks: list[Attack] = []

    def fire(self, target: Unit, shots: list[Shot], verb: str) -> None:
        unit, self._lines, self._attacks = self.aim.unit, [], []
        for shot in shots:
            if shot.weapon.blast:
                for _ in range(shot.count):
                    self._shell(replace(shot, count=1))
            elif shot.weapon.flame:
                self._flame(shot)
            else:
                self._roll(shooting.attack(shot), target)
                self.harms[target.id] += Harm(sniped=shooting.sniped(shot))
            if shot.weapon.backfires:
                self._backfire(shot)
        head = f"{strong(unit.label)} {verb} at {target.label} ({inches(unit.range_to(target))})"
        head += f": {strong(self.harms[target.id])}."
        self.play.tell(
            "shot",
            "\n".join([head, *self._lines]),
            brief=head,
            arrows=[Arrow(kind="fire", side=unit.side, points=(unit.at, target.at))],
            unit=unit.id,
            target=target.id,
            attacks=[[attack.dice, attack.needs.total] for attack in self._attacks],
        )

    def _roll(self, attack: Attack, target: Unit) -> None:
        struck = attack.roll(self.play.dice())
        self.harms[target.id] += damage.harm(target, struck.margins)
        self._attacks.append(attack)
        self._lines.append(dice_and_damage(struck, target))

    def _flame(self, shot: Shot) -> None:
        if shot.target.vehicle:
            self._roll(shooting.attack(shot), shot.target)
        for unit, centred in aiming.scorched(self.play.state, shot):
            placing.reveal(self.play, unit)
            hits = shooting.burnt(replace(shot, target=unit), centred=centred)
            self.harms[unit.id] += Harm(hits=hits)
            how = "engulfs" if centred else "catches the edge of"
            self._lines.append(
                f"{shooting.named(shot)} {how} {unit.label}: {counted(hits, 'hit')}."
            )

    def _backfire(self, shot: Shot) -> None:
        faces = [self.play.dice().roll(D10) for _ in range(shot.count)]
        burns, firer = faces.count(1), shot.firer
        self.harms[firer.id] += Harm(light=burns) if firer.vehicle else Harm(hits=burns)
        result = strong(f"{counted(burns, 'hit')} on {firer.label}") if burns else "safe"
        self._lines.append(f"Backfire on a 1: {' '.join(map(str, faces))} → {result}.")

    def _shell(self, shot: Shot) -> None:
        battle, dice, weapon = self.play.state, self.play.dice(), shot.weapon
        spotters = self.aim.spotters(shot.target)
        spotter = next((unit for unit in spotters if unit.id == self.spotter), spotters[0])
        faces = [dice.roll(D10) for _ in range(shooting.deviation_dice(weapon, shot.range))]
        values = shot.firer.profile.sv, spotter.profile.sv
        at, fall = shot.target.at, "on target"
        if miss := shooting.deviation(sum(faces), *values):
            hour = dice.roll(CLOCK)
            at = grid.rounded(grid.heading(at, hour * 360 / CLOCK, miss))
            fall = f"{inches(miss)} off, at {hour} o'clock"
        rolled = f"{'+'.join(map(str, faces))} less SV {min(values)}"
        self._lines.append(
            f"{shooting.named(shot)}, spotted by {spotter.label}: {rolled} → {fall}."
        )
        blast = Blast(name=shooting.named(shot), at=at, radius=weapon.blast)
        battle.blasts += [blast] * battle.table.holds(at)
        for unit, centred in placing.under(battle, blast):
            cover = sight.screen(battle, at, unit).cover
            burst = shooting.burst(
                replace(shot, target=unit, cover=cover, arc="top"), centred=centred
            )
            if burst.dice:
                placing.reveal(self.play, unit)
                self._roll(burst, unit)
