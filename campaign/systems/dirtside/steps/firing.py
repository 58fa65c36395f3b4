"""A unit's fire. Every shot is declared, and then each is resolved."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from campaign.referee.step import Play, Step
from campaign.systems.dirtside import wording
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.elements import Element
from campaign.systems.dirtside.forces import Unit
from campaign.systems.dirtside.rules import aiming, defences, dice, nerve, shots
from campaign.systems.dirtside.rules.aiming import Aim, Sighted
from campaign.systems.dirtside.rules.chits import Effect
from campaign.systems.dirtside.rules.shots import Shot
from campaign.systems.dirtside.steps.attack import Attack
from campaign.text import counted, listed, strong


class Fire(Step[Battle]):
    """Each element that can fires: as it was told to, or at the target, or at the best it has."""

    kind: Literal["fire"] = "fire"
    unit: str
    target: str | None = None
    picks: dict[str, str] = {}
    #: The movement factors that its elements are about to use.
    intends: dict[str, float] = {}

    def run(self, play: Play[Battle]) -> None:
        if (unit := play.state.able(self.unit)) is None:
            return
        aim = Aim(play.state, unit, intends=self.intends)
        if volley := aim.volley(self.target, self.picks):
            resolve(play, unit, volley, "fires at")
        elif not aim.options:
            why = aiming.silenced(unit) or "has no shot"
            play.tell("no-shot", f"{unit.label} {why}, so does not fire.", to=unit.side)


def resolve(play: Play[Battle], unit: Unit, volley: Sequence[Sighted], verb: str) -> None:
    """Fire a volley, tell it, and have its targets take their tests."""
    attack, declared = Attack(play, unit), [option.shot for option in volley]
    for shot in declared:
        shot.firer.acted = True
        attack.aim_at(shot.firer, shot.target)
    aimed = [shot for shot in declared if not shot.harmless]
    for shot in _through_the_ads(attack, _effective(attack, aimed)):
        fire(attack, shot)
    if riders := listed(shot.firer.id for shot in declared if shot.harmless):
        attack.lines.append(f"{riders}, from on board: no chits, but the target is Under Fire.")
    enemies = listed(dict.fromkeys(option.enemy.label for option in volley))
    attack.tell("shot", f"{strong(unit.label)} {verb} {enemies}")
    attack.settle()


def fire(attack: Attack, shot: Shot) -> None:
    """Resolve one shot, in a line."""
    lead = wording.aimed(shot)
    if not shot.target.alive:
        attack.lines.append(f"{lead}: wasted, as it is already destroyed.")
        return
    said, hits, near = [], shot.weapon.barrels, aiming.splashed(attack.battle, shot)
    if shot.rolls_to_hit and (die := shots.aim(shot)):
        contest = dice.contest(attack.play.dice(), die, shots.guard(shot), hits)
        hits = contest.wins
        said.append(f"{contest}{'.' if hits else ' → miss.'}")
    for earlier in range(hits):
        effect, account = attack.strike(shot.firer, shot.target, shots.draw(shot))
        said.append(account)
        if effect.misfire:
            hits = earlier
        if effect.misfire or not shot.target.alive:
            break
    attack.lines.append(f"{lead}: {' '.join(said)}")
    for unit, element in near * hits:
        if element.alive and _splash(attack, shot, unit, element).misfire:
            break


def _splash(attack: Attack, shot: Shot, unit: Unit, element: Element) -> Effect:
    """Roll for an element that is near where a salvo has landed."""
    needs, face = shot.weapon.kind.splash[shot.band or 0].needs, attack.play.dice().roll(6)
    lead = f"Splash on {element.id} ({needs}+ on a D6):"
    if face < needs:
        attack.lines.append(f"{lead} {face} → miss.")
        return Effect()
    struck = aiming.face(attack.battle.house, shot.firer, shot.firer.at, element)
    stray = replace(shot, target=element, face=struck, posture=aiming.posture(unit))
    attack.aim_at(shot.firer, element)
    effect, account = attack.strike(shot.firer, element, shots.draw(stray))
    attack.lines.append(f"{lead} {strong(face)}. {account}")
    return effect


def _effective(attack: Attack, declared: list[Shot]) -> list[Shot]:
    """Roll for the infantry's small arms, and return the shots that are really made."""
    unit = attack.attacker
    rifles = [shot for shot in declared if shot.in_firefight]
    if not rifles:
        return declared
    rolled = nerve.fire_die(unit.quality, under_fire=unit.under_fire).roll(attack.play.dice())
    result = nerve.effectiveness(rolled.face, unit.leadership)
    count = nerve.firing(len(rifles), result)
    attack.lines.append(
        f"Firefight: {rolled} v leader {unit.leadership} → {strong(result)}, "
        f"{count} of {counted(len(rifles), 'team')}."
    )
    idle = sorted(rifles, key=lambda shot: shot.weapon.system != "APSW")[count:]
    return [shot for shot in declared if not any(shot is other for other in idle)]


def _through_the_ads(attack: Attack, declared: list[Shot]) -> list[Shot]:
    """Have each ADS engage the missiles that it can, and return the shots that are left."""
    battle = attack.battle
    for owner, battery, grade in defences.batteries(battle, 1 - attack.attacker.side):
        missiles = [
            shot
            for shot in declared
            if shot.weapon.kind.method == "missile"
            and defences.covers(
                battle, battery, attack.owner(shot.target), shot.target, defences.UMBRELLA
            )
        ]
        order = battle.stance(owner, "missiles")
        most = min(defences.most_missiles(grade), math.inf if order == "all" else int(order))
        engaged = missiles[: int(most)]
        for shot in engaged:
            die, guidance = defences.interception(grade, len(engaged)), shots.aim(shot)
            assert guidance is not None
            contest = dice.contest(attack.play.dice(), die, [guidance])
            result = strong("shot down") if contest.wins else "it gets through"
            missile = f"the missile of {shot.firer.id}"
            attack.lines.append(f"{battery.id} ADS at {missile}: {contest} → {result}.")
            if contest.wins:
                declared = [other for other in declared if other is not shot]
    return declared


def set_off_charges(play: Play[Battle], unit: Unit, spent: Sequence[str]) -> list[str]:
    """Fire any APFCs that a unit has come close to or brought close. Return which, and at whom."""
    due: dict[str, list[Shot]] = {}
    for shot in defences.charges(play.state, unit):
        if pairing(shot) not in spent:
            due.setdefault(shot.firer.id, []).append(shot)
    for vehicle, burst in due.items():
        owner = next((u for u in play.state.on_table if u.element(vehicle)), None)
        if owner and (burst := [shot for shot in burst if shot.target.alive]):
            attack = Attack(play, owner)
            for shot in burst:
                attack.aim_at(shot.firer, shot.target)
                fire(attack, shot)
            attack.tell("shot", f"The hull charges of {strong(owner.label)} go off")
            attack.settle()
    return [pairing(shot) for burst in due.values() for shot in burst]


def pairing(shot: Shot) -> str:
    """Return who fires a shot at whom, as a key."""
    return f"{shot.firer.id}>{shot.target.id}"
