"""The Reaction Test, which settles who goes first."""

from dataclasses import replace

from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import abilities
from campaign.systems.tomorrows_war.rules.checks import TARGET, Check, reaction_roll


def race(play: Play, first: Unit, second: Unit, *, interrupt: bool = False) -> bool:
    """Roll a Reaction Test, and return whether the second unit wins it.

    The second unit is the one that is reacting or interrupting. Ties go to the initiative.
    """
    battle = play.state
    theirs, ours, won = _roll_off(play, first, second)
    winner, loser = (second, first) if won else (first, second)
    winner.turn.trade = winner.turn.trade or battle.stance(winner).trade
    winner.turn.bested += (loser.id,)
    first.turn.tests, second.turn.tests = first.turn.tests + 1, second.turn.tests + 1
    if battle.deck is not None:
        rolls = ((first, theirs), (second, ours))
        battle.fumbles += [(unit.side, unit.id) for unit, roll in rolls if roll.face == 1]
    falls_off = not won and second.turn.overwatch and not second.robotic
    text = (
        f"{second.label} {'wins' if won else 'loses'} the test against {first.label}, "
        f"{ours} to {theirs}{', and falls off Overwatch' if falls_off else ''}."
    )
    if not (ours.beats(theirs) or theirs.beats(ours)):
        how = "A tie" if ours.passed else f"With no {TARGET} or more, it"
        text += f" {how} goes to the side with the initiative."
    play.tell("test", text, brief="", unit=second.id, won=won)
    if not won and not (second.robotic and second.turn.overwatch):
        second.turn.outdrawn, second.turn.overwatch = True, False
    elif won and interrupt:
        first.turn.outdrawn = True
    return won


def _roll_off(play: Play, first: Unit, second: Unit) -> tuple[Check, Check, bool]:
    """Return both rolls and whether the second wins, once the loser has had any re-roll."""
    units, dice = (first, second), play.dice()
    rolls = [reaction_roll(unit, dice, reacting=unit is second) for unit in units]
    while True:
        theirs, ours = rolls
        won = not theirs.beats(ours) if second.side == play.state.initiative else ours.beats(theirs)
        loser = int(not won)
        if not abilities.uses(play, units[loser], "reaction-1"):
            return theirs, ours, won
        again = reaction_roll(units[loser], dice, reacting=not won)
        note = f"Reaction 1: a {rolls[loser].face} re-rolled"
        rolls[loser] = replace(again, notes=(*again.notes, note))
