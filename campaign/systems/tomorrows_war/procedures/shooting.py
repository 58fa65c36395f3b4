"""Firing: the checks before, the dice, the casualties and the checks after."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from campaign.dice import matching
from campaign.dice.pool import Pool, shown
from campaign.referee.scene import Arrow
from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.orders import Volley
from campaign.systems.tomorrows_war.populace import Mob
from campaign.systems.tomorrows_war.procedures import abilities, custody, irregulars
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.rules import aiming, casualties, cover, fire, morale, sight
from campaign.systems.tomorrows_war.rules.checks import TARGET, quality_check
from campaign.systems.tomorrows_war.rules.fire import Shot
from campaign.systems.tomorrows_war.rules.odds import average
from campaign.text import counted, inches, strong

#: A unit with a shot still to make stops returning fire while it has this many dice for it.
DICE_KEPT_BACK = 2
#: The highest roll on which fire hits someone near its line.
_STRAYS_ON = 2


class Struck(NamedTuple):
    """What came of an attack."""

    faces: tuple[int, ...]
    hit: list[Figure]


def shoot(
    play: Play,
    firer: Unit,
    volley: Volley,
    verb: str = "fires at",
    *,
    defensive: bool = False,
    only: Sequence[str] | None = None,
    dice_used: int = 0,
) -> int:
    """Fire each part of a volley that can still be fired, and return the dice that it took.

    A split volley can be fired at `only` some targets, and the rest later with its `dice_used`.
    """
    battle = play.state
    used = dice_used
    for aim in (aim for aim in volley.aims if only is None or aim.target in only):
        target, figures = battle.find(aim.target), aiming.figures_for(firer, volley, aim)
        if not target or not figures or aiming.cannot_fire(battle, firer, target):
            continue
        shot = replace(
            aiming.shot_at(battle, firer, target, defensive=defensive),
            figures=figures,
            suppress=volley.suppress,
            dice_used=used,
        )
        if dice := fire.firepower(shot).size:
            _attack(play, shot, verb)
            used += dice
    firer.turn.volleys += used > 0 and not dice_used
    return used - dice_used


def return_fire(
    play: Play, unit: Unit, enemy: Unit, *, has_a_shot_to_make: bool, first: bool = False
) -> None:
    """Fire back, or `first` having won the test, if the unit can and has the dice to spare."""
    if not unit.fighters or unit.unsupervised:
        return
    dice = fire.firepower(aiming.shot_at(play.state, unit, enemy)).size
    if dice > max(play.state.stance(unit).reserve, DICE_KEPT_BACK * has_a_shot_to_make):
        shoot(play, unit, Volley.at(enemy.id), "fires first at" if first else "returns fire at")


def strike(
    play: Play,
    target: Unit,
    attack: Pool,
    defence: Pool,
    headline: str,
    *,
    by: Unit | None = None,
    melee: bool = False,
) -> Struck:
    """Roll an attack against a defence, and knock down whoever is hit."""
    battle, dice = play.state, play.dice()
    attack = abilities.boosted(play, by, attack, "fire") if by else attack
    defence = abilities.boosted(play, target, defence, "defense")
    fired, luck = abilities.roll_with_a_second_chance(
        play, by, attack, "firepower-1", lambda faces, _: min(faces) < TARGET
    )
    defended, reprieve = abilities.roll_with_a_second_chance(
        play, target, defence, "defense-1", lambda a, b: fire.hits(fired, b) < fire.hits(fired, a)
    )
    hits = fire.hits(fired, defended)
    if by:
        force = battle.sides[by.side]
        force.hits += hits
        force.expected_hits += average(matching.odds(attack.sides, defence.sides, TARGET))
        _note_the_deeds(battle, by, target, hits)
    felled = abilities.softened(play, target, hits) if by and not melee else hits
    if melee:
        hit = casualties.pick(target.fighters, felled, dice)
    else:
        unarmed_first = battle.stance(target).shield == "unarmed"
        hit = casualties.victims(target, felled, defended, dice, unarmed_first=unarmed_first)
    result = _result(target, hits, hit)
    play.tell(
        "melee" if melee else "fire",
        f"Firepower {attack.explained()}: {shown(fired, TARGET)}{luck}\n"
        f"Defense {defence.explained()}: {shown(defended, TARGET)}{reprieve} → {result}",
        brief=f"{headline}: {result}",
        target=target.id,
        firepower=list(attack.sides),
        defense=list(defence.sides),
        hits=hits,
    )
    knock_down(play, target, hit)
    return Struck(fired, hit)


def knock_down(play: Play, unit: Unit, hit: Sequence[Figure]) -> None:
    """Put figures down to await first aid. The unarmed of a mixed mob are simply lost."""
    for figure in hit:
        figure.down += 1
    irregulars.salvage_weapons(play, unit, hit)
    custody.pass_on_weapons(unit)
    unarmed = [figure for figure in hit if figure.role == "supporter"]
    for figure in unarmed:
        figure.wound, figure.down = "dead", 0
    custody.send_off(play.state, unit, unarmed, "dead")


def _attack(play: Play, shot: Shot, verb: str) -> None:
    firer, target = shot.firer, shot.target
    reveal(play, firer)
    reveal(play, target)
    headline = f"{firer.label} {verb} {target.label}"
    play.tell(
        "shot",
        f"{headline} ({inches(shot.range)}{', suppressing' if shot.suppressive else ''}).",
        brief="",
        arrows=[Arrow(kind="fire", side=firer.side, points=(firer.at, target.at))],
        unit=firer.id,
        target=target.id,
    )
    firer.turn.fired = True
    check_morale(play, target, morale.before_the_dice(shot), firer.at, firer)
    civilians = 0
    if target.fighters:
        _try_for_cover(play, shot)
        attack = fire.firepower(shot)
        defence = fire.defense(shot, attack.size)
        faces, hit = strike(play, target, attack, defence, headline, by=firer)
        after = morale.CASUALTIES if hit else morale.suppression(shot, faces)
        check_morale(play, target, after, firer.at, firer)
        civilians = sum(figure.role in ("civilian", "supporter") for figure in hit)
    for helper, _ in shot.helpers:
        helper.turn.volleys, helper.turn.fired = helper.turn.volleys + 1, True
    civilians += sum(
        _strays(play, firer, near) for near in sight.at_risk(play.state, firer, target)
    )
    for _ in range(civilians):
        play.state.credit(firer.side, "civilian")
    if civilians:
        check_morale(play, firer, morale.CIVILIAN_HIT, target.at)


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


def _note_the_deeds(battle: Battle, attacker: Unit, target: Unit, hits: int) -> None:
    target.endure("fire")
    battle.record(target, "engaged")
    if hits:
        battle.record(attacker, "hurt")


def _try_for_cover(play: Play, shot: Shot) -> None:
    unit = shot.target
    if cover.may_try_cover(unit, exposed=shot.shelter.exposed):
        roll = quality_check(unit, play.dice())
        unit.turn.tried_cover, unit.prone = True, roll.passed
        result = "gets" if roll.passed else "fails to get"
        play.tell("cover", f"{unit.label} {result} In Cover: {roll}.", brief="", unit=unit.id)


def _result(target: Unit, hits: int, hit: Sequence[Figure]) -> str:
    if not hit:
        return "no hits."
    result = f"{strong(counted(hits, 'hit'))}, {wording.are(hit)} down."
    left = any(figure not in hit for figure in target.fighters)
    return result if left else f"{result} {target.label} is {strong('wiped out')}."
