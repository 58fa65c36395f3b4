"""A unit's fire. Every shot is declared, and then each is resolved."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from campaign.referee.step import Play, Step
from campaign.systems.dirtside import wording
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.elements import gap
from campaign.systems.dirtside.forces import Unit
from campaign.systems.dirtside.rules import aiming, defences, dice, nerve, shots
from campaign.systems.dirtside.rules.aiming import Aim, Sighted
from campaign.systems.dirtside.rules.shots import Shot
from campaign.systems.dirtside.steps.attack import Attack
from campaign.table.paths import SLACK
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
        battle = play.state
        if unit := battle.able(self.unit):
            aim = Aim(battle, unit, intends=self.intends)
            if volley := aim.volley(self.target, self.picks):
                resolve(play, unit, volley, "fires at")


def resolve(play: Play[Battle], unit: Unit, volley: Sequence[Sighted], verb: str) -> None:
    """Fire a volley, tell it, and have its targets take their tests."""
    attack, declared = Attack(play, unit), [option.shot for option in volley]
    for shot in declared:
        shot.firer.acted = True
        attack.aim_at(shot.firer, shot.target)
    for shot in _through_the_ads(attack, _effective(attack, declared)):
        fire(attack, shot)
    enemies = listed(dict.fromkeys(option.enemy.label for option in volley))
    attack.tell("shot", f"{strong(unit.label)} {verb} {enemies}")
    attack.settle()


def fire(attack: Attack, shot: Shot) -> None:
    """Resolve one shot, in a line."""
    lead = wording.aimed(shot)
    if not shot.target.alive or shot.harmless:
        attack.lines.append(f"{lead}: {'keeps heads down' if shot.target.alive else 'wasted'}.")
        return
    said, hits = [], shot.weapon.barrels
    if shot.rolls_to_hit and (die := shots.aim(shot)):
        contest = dice.contest(attack.play.dice(), die, shots.guard(shot), hits)
        hits = contest.wins
        said.append(f"{contest}{'.' if hits else ' → miss.'}")
    fired = False
    for _ in range(hits):
        effect, account = attack.strike(shot.firer, shot.target, shots.draw(shot))
        said.append(account)
        fired |= not effect.misfire
        if effect.misfire or not shot.target.alive:
            break
    attack.lines.append(f"{lead}: {' '.join(said)}")
    if fired and shot.rolls_to_hit:
        _splash(attack, shot)


def _splash(attack: Attack, shot: Shot) -> None:
    battle, splash = attack.battle, shot.weapon.kind.splash.get(shot.band or 0)
    if splash is None or shot.target.flying:
        return
    origin, burst = shot.firer.at, shot.target.disc
    near = [
        (unit, element)
        for unit, element in battle.exposed()
        if element is not shot.target and not element.flying
        if gap(element.disc, burst) <= splash.inches + SLACK
    ]
    for unit, element in near:
        face = attack.play.dice().roll(6)
        lead = f"Splash on {element.id} ({splash.needs}+ on a D6):"
        if face < splash.needs:
            attack.lines.append(f"{lead} {face} → miss.")
            continue
        struck = aiming.face(battle.house, shot.firer, origin, element)
        stray = replace(shot, target=element, face=struck, posture=aiming.posture(unit))
        attack.aim_at(shot.firer, element)
        effect, account = attack.strike(shot.firer, element, shots.draw(stray))
        attack.lines.append(f"{lead} {strong(face)}. {account}")
        if effect.misfire:
            return


def _effective(attack: Attack, declared: list[Shot]) -> list[Shot]:
    """Roll for the infantry's small arms, and return the shots that are really made."""
    unit = attack.attacker
    rifles = [
        shot
        for shot in declared
        if shot.firer.team and shot.weapon.kind.method == "small arms" and not shot.harmless
    ]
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
