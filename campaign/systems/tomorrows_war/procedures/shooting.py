"""Firing: the checks before, the dice, the casualties and the checks after."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from campaign.dice import matching
from campaign.dice.pool import Pool, shown
from campaign.referee.scene import Arrow
from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Play, Side
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.orders import Volley
from campaign.systems.tomorrows_war.procedures import custody
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.rules import aiming, casualties, cover, fire, morale
from campaign.systems.tomorrows_war.rules.checks import TARGET, quality_check
from campaign.systems.tomorrows_war.rules.fire import Shot
from campaign.systems.tomorrows_war.rules.odds import average
from campaign.text import counted, inches, strong

#: A unit with a shot still to make stops returning fire while it has this many dice for it.
DICE_KEPT_BACK = 2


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
    if not unit.fighters:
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
    by: Side | None = None,
    melee: bool = False,
) -> Struck:
    """Roll an attack against a defence, and knock down whoever is hit."""
    dice = play.dice()
    fired, defended = attack.roll(dice), defence.roll(dice)
    hits = fire.hits(fired, defended)
    if by:
        by.hits += hits
        by.expected_hits += average(matching.odds(attack.sides, defence.sides, TARGET))
    if melee:
        hit = casualties.pick(target.fighters, hits, dice)
    else:
        hit = casualties.victims(target, hits, defended, dice)
    for figure in hit:
        figure.down += 1
    custody.pass_on_weapons(target)
    result = _result(target, hits, hit)
    play.tell(
        "melee" if melee else "fire",
        f"Firepower {attack.explained()}: {shown(fired, TARGET)}\n"
        f"Defense {defence.explained()}: {shown(defended, TARGET)} → {result}",
        brief=f"{headline}: {result}",
        target=target.id,
        firepower=list(attack.sides),
        defense=list(defence.sides),
        hits=hits,
    )
    return Struck(fired, hit)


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
    check_morale(play, target, morale.before_the_dice(shot), firer.at)
    _try_for_cover(play, shot)
    attack = fire.firepower(shot)
    faces, hit = strike(
        play,
        target,
        attack,
        fire.defense(shot, attack.size),
        headline,
        by=play.state.sides[firer.side],
    )
    after = morale.CASUALTIES if hit else morale.suppression(shot, faces)
    check_morale(play, target, after, firer.at)
    if any(figure.role == "civilian" for figure in hit):
        check_morale(play, firer, morale.CIVILIAN_HIT, target.at)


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
    return result if target.fighters else f"{result} {target.label} is {strong('wiped out')}."
