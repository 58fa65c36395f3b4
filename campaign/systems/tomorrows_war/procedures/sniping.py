"""Silenced small arms, fired from hiding."""

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Aim, Volley
from campaign.systems.tomorrows_war.procedures import spotting
from campaign.systems.tomorrows_war.procedures.shooting import return_fire, shoot
from campaign.systems.tomorrows_war.rules import hiding


def snipe(
    play: Play, unit: Unit, target: Unit, *, answers: bool = True, busy: bool = False
) -> None:
    """Fire unseen. A target that `answers` can do so only if it spots the firer.

    One that is `busy` has a shot of its own still to make, and keeps dice for it.
    """
    riflemen = tuple(figure.id for figure in unit.fighters if figure.weapon is None)
    shoot(play, unit, Volley(aims=(Aim(target=target.id, figures=riflemen),)), unseen=True)
    if not (target.fighters and target.position):
        return
    near = target.range_to(unit) <= hiding.own_range(target) or marks.has(
        target, "advanced-sensors"
    )
    if near and spotting.try_to_spot(play, target, unit) and answers:
        return_fire(play, target, unit, has_a_shot_to_make=busy)
