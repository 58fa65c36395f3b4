"""Firing: the checks before, the dice, the casualties and the checks after."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from campaign.dice.pool import Reason
from campaign.referee.scene import Arrow
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Aim, Volley
from campaign.systems.tomorrows_war.populace import Mob
from campaign.systems.tomorrows_war.procedures import (
    attacks,
    bombarding,
    crewing,
    hindrances,
    missiles,
    moving,
)
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.procedures.wounding import knock_down
from campaign.systems.tomorrows_war.rules import (
    aiming,
    armour,
    casualties,
    gunnery,
    morale,
    sight,
    standing,
)
from campaign.systems.tomorrows_war.rules.checks import quality_check
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.text import inches, strong

#: A unit with a shot still to make stops returning fire while it has this many dice for it.
DICE_KEPT_BACK = 2
#: The highest roll on which fire hits someone near its line.
_STRAYS_ON = 2


def shoot(
    play: Play,
    firer: Unit,
    volley: Volley,
    verb: str = "fires at",
    *,
    defensive: bool = False,
    only: Sequence[str] | None = None,
    dice_used: int = 0,
    luck: tuple[Reason, ...] = (),
    surprise: tuple[Reason, ...] = (),
    unseen: bool = False,
) -> int:
    """Fire each part of a volley that can still be fired, and return the dice that it took.

    A split volley can be fired at `only` some targets, and the rest later with its `dice_used`.
    Fire that is `unseen` does not give the firer away.
    """
    battle = play.state
    used = dice_used
    for aim in (aim for aim in volley.aims if only is None or aim.target in only):
        target, figures = battle.find(aim.target), aiming.figures_for(firer, volley, aim)
        if (
            not target
            or not figures
            or aiming.cannot_fire(battle, firer, target, defensive=defensive)
        ):
            continue
        shot = aiming.aimed(battle, firer, target, volley, aim)
        shot = replace(shot, defensive=defensive, dice_used=used, luck=luck, surprise=surprise)
        if dice := gunnery.dice(shot):
            if not (used or hindrances.manages_to_fire(play, firer)):
                return 0
            if _gets_it_off(play, shot):
                _open_fire(play, missiles.readied(play, shot), verb, unseen=unseen)
            used += dice
    firer.turn.volleys += used > 0 and not dice_used
    return used - dice_used


def return_fire(
    play: Play, unit: Unit, enemy: Unit, *, has_a_shot_to_make: bool, first: bool = False
) -> None:
    """Fire back, or `first` having won the test, if the unit can and has the dice to spare."""
    if not unit.fighters or (unit.unsupervised and not _has_begun_a_round(play, unit, enemy)):
        return
    if enemy.position is None or standing.keeps_jamming(play.state, unit):
        return
    dice = gunnery.dice(aiming.shot_at(play.state, unit, enemy))
    if dice > max(play.state.stance(unit).reserve, DICE_KEPT_BACK * has_a_shot_to_make):
        shoot(play, unit, Volley.at(enemy.id), "fires first at" if first else "returns fire at")


def no_shot(play: Play, firer: Unit, target_id: str) -> None:
    """Say that a declared shot has come to nothing, and why."""
    target = play.state.find(target_id)
    there = firer.position and target and target.position
    refusal = aiming.cannot_fire(play.state, firer, target) if there and target else None
    why = refusal.cause.replace(f"{firer.label} ", "it ", 1) if refusal else ""
    text = f"{firer.label} has no shot{f': {why[0].lower()}{why[1:]}' if why else '.'}"
    play.tell("no-shot", text, unit=firer.id)


def _has_begun_a_round(play: Play, unit: Unit, enemy: Unit) -> bool:
    """Return whether a unit is the actor, and has yet to fire on an enemy whom it declared."""
    chain = play.state.chain
    begun = chain is not None and chain.action.unit == unit.id and enemy.id in chain.unengaged
    return begun and not unit.turn.fired


def _gets_it_off(play: Play, shot: Shot) -> bool:
    """Take any checks that could waste a shot."""
    firer, target = shot.firer, shot.target
    by_grid = shot.synchronized or not sight.sees(play.state.ground, firer, target)
    if by_grid and not hindrances.link_holds(play, firer):
        return False
    return hindrances.finds(play, firer, target)


def _open_fire(play: Play, shot: Shot, verb: str, *, unseen: bool) -> None:
    """Make each of a shot's attacks, for as long as its target is there to be hit."""
    battle, firer, target = play.state, shot.firer, shot.target
    if not unseen:
        reveal(play, firer)
    reveal(play, target)
    if marks.has(firer, "jamming"):
        marks.remove(firer, "jamming")
        play.tell("grid", f"{firer.label} {strong('gives up jamming')} to fire.", unit=firer.id)
    crewing.come_under_fire(play, target)
    firer.turn.fired = True
    mounted, parts = target.vehicle, gunnery.parts(shot)
    burst = attacks.Burst(play, firer, parts, battle.front(target.side) if unseen else firer.at)
    for part in parts:
        victim = battle.find(part.target.id)
        there = victim and (victim.hull if part.at_hull else victim.fighters)
        if there and firer.fighters and mounted == target.vehicle:
            headline = _announce(play, part, verb, unseen=unseen)
            burst.make(part, headline, partial(_fire_back, play, part))
    burst.finish()
    _note_the_shot(shot, parts)
    crewing.after_fire(play, target)
    in_mobs = sum(
        _strays(play, firer, near) for near in sight.at_risk(battle, firer, target) if not unseen
    )
    attacks.answer_for(play, firer, burst.hit, target.at, in_mobs)
    if any(weapon.kind == "mortar" for part in parts for weapon in part.weapons):
        bombarding.answer_a_mortar(play, firer)


def _announce(play: Play, part: Shot, verb: str, *, unseen: bool) -> str:
    firer, target = part.firer, part.target
    whom = wording.victim(play.state, part)
    means = f" with its {part.weapon.name}" if part.weapon else ""
    headline = f"Silenced fire strikes {whom}" if unseen else f"{firer.label} {verb} {whom}{means}"
    how = (
        ", suppressing"
        if part.suppressive and not part.at_hull
        else ", synchronized" * part.synchronized
    )
    if unseen:
        play.tell("shot", f"{headline}.", brief="", target=target.id, unit="")
        return headline
    arrow = Arrow(kind="fire", side=firer.side, points=(firer.at, target.at))
    text = f"{headline} ({inches(part.range)}{how})."
    play.tell("shot", text, brief="", arrows=[arrow], unit=firer.id, target=target.id)
    return headline


def _fire_back(play: Play, part: Shot) -> None:
    """Have a vehicle turn a machine gun on whoever is steering a missile at it."""
    vehicle = part.target
    weapons = armour.hull_of(vehicle).weapons
    for index in [index for index in gunnery.mounts(vehicle) if weapons[index].machine_gun][:1]:
        aim = Aim(target=part.firer.id, mounts=(index,))
        shoot(play, vehicle, Volley(aims=(aim,), suppress=True), "fires back at")


def _note_the_shot(shot: Shot, parts: Sequence[Shot]) -> None:
    firer = shot.firer
    passengers = {unit.id: unit for part in parts for unit in part.passengers}
    for helper in (*(unit for unit, _ in shot.helpers), *passengers.values()):
        helper.turn.volleys, helper.turn.fired = helper.turn.volleys + 1, True
    if shot.synchronized:
        firer.turn.tried += ("sync",)
        firer.turn.outdrawn = True
    if firer.hull and not firer.vehicle:
        moving.traverse(firer, shot.target.at)


def _strays(play: Play, firer: Unit, near: Unit | Mob) -> bool:
    """Roll for someone near the line of fire. Return whether a civilian is hit."""
    roll = quality_check(firer, play.dice())
    strays = roll.face <= _STRAYS_ON
    hit = casualties.pick(near.fighters, strays, play.dice()) if isinstance(near, Unit) else []
    victim = f"{wording.are(hit)} {strong('down')}" if hit else strong("a civilian is hit")
    text = f"The fire passes close to {near.label}, {roll}: {victim if strays else 'no harm'}."
    play.tell("stray", text, brief=text * strays, hit=strays)
    if hit and isinstance(near, Unit):
        knock_down(play, near, hit)
        check_morale(play, near, morale.CASUALTIES, play.state.front(near.side))
    return strays and isinstance(near, Mob)
