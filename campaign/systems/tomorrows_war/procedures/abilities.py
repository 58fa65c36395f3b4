"""Once-a-battle abilities that come up in the middle of a roll. Standing orders use them."""

from collections.abc import Callable
from typing import Literal

from campaign.dice.pool import Pool
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.stance import Stance
from campaign.text import strong

Faces = tuple[int, ...]

SELFLESS_ACT = "selfless-act"


def spend(battle: Battle, unit: Unit, mark: str) -> None:
    """Use up an ability, for the unit and for every element split from it."""
    for element in battle.units:
        if element.family == unit.family:
            marks.remove(element, mark)


def uses(play: Play, unit: Unit, mark: str) -> bool:
    """Use up a unit's ability, if it has it and its orders allow. Return whether it did."""
    willing = marks.has(unit, mark) and play.state.stance(unit).powers == "use"
    if willing:
        spend(play.state, unit, mark)
    return willing


def spend_for_the_force(battle: Battle, side: int, power: str) -> bool:
    """Use up an ability of a whole side. Return whether it had it."""
    force = battle.sides[side]
    had = power in force.powers
    force.powers = tuple(other for other in force.powers if other != power)
    return had


def boosted(play: Play, unit: Unit, pool: Pool, roll: Literal["fire", "defense", "morale"]) -> Pool:
    """Return a pool with a leader's extra die, if there is one and it is wanted for this roll."""
    battle = play.state
    if not (unit.marks or battle.sides[unit.side].powers):
        return pool
    stance = battle.stance(unit)
    if stance.extra != roll or _saved(stance, stance.powers, "extra"):
        return pool
    if marks.has(unit, "command-die") and unit.leader:
        spend(battle, unit, "command-die")
        return pool.plus(1, marks.MARKS["command-die"].name)
    if pool.size > 1 and spend_for_the_force(battle, unit.side, "leadership-2"):
        return pool.plus(1, marks.MARKS["leadership-2"].name)
    return pool


def roll_with_a_second_chance(
    play: Play, unit: Unit | None, pool: Pool, mark: str, helps: Callable[[Faces, Faces], bool]
) -> tuple[Faces, str]:
    """Roll a pool, and its lowest die again if a unit may. Return the faces, and a note if so.

    Of equal faces, the biggest die is taken. `helps` is given the faces as they fell, and as they
    would be at best.
    """
    dice = play.dice()
    rolled = [(dice.roll(sides), sides) for sides in pool.sides] or [(0, 0)]
    (face, sides), *rest = sorted(rolled, key=lambda die: (die[0], -die[1]))

    def with_lowest(value: int) -> Faces:
        return tuple(sorted(filter(None, [value, *(other for other, _ in rest)]), reverse=True))

    if unit and mark in unit.marks and helps(with_lowest(face), with_lowest(sides)):  # noqa: SIM102
        if uses(play, unit, mark):
            again = dice.roll(sides)
            return with_lowest(again), f" ({marks.MARKS[mark].name}: a {face} re-rolled to {again})"
    return with_lowest(face), ""


def make_the_speech(play: Play, side: int) -> None:
    """Raise the Morale of every unit that an insurgency has on the table."""
    battle = play.state
    spend_for_the_force(battle, side, "leadership-3")
    for unit in battle.force(side):
        marks.add(unit, "leadership-3")
    text = f"A battle cry goes up from {battle.sides[side].name}: Morale is a die higher."
    play.tell("ability", f"{strong(marks.MARKS['leadership-3'].name)}. {text}")


def softened(play: Play, target: Unit, hits: int) -> int:
    """Return the hits that a volley is left with, after any Selfless Act."""
    force = play.state.sides[target.side]
    if SELFLESS_ACT not in force.hand:
        return hits
    stance = play.state.stance(target)
    felled = min(hits, len(target.fighters) + len(target.supporters))
    if not 1 < stance.selfless <= felled or _saved(stance, stance.cards, "selfless"):
        return hits
    force.hand.remove(SELFLESS_ACT)
    text = f"one figure of {target.label} takes all {hits} hits."
    play.tell("card", f"{force.name} plays {strong('Selfless Act')}: {text}", card=SELFLESS_ACT)
    return 1


def _saved(stance: Stance, general: str, topic: str) -> bool:
    """Return whether a general order saves something, with no order on its own topic to say no."""
    return general == "keep" and topic not in stance.model_fields_set
