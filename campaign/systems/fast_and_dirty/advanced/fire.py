"""Quicker damage, shells that scatter, and the several ways to be Pinned."""

from campaign.dice.pool import Reason
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Casualty, Hits, Shot
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.ratings import KILL, applying, total
from campaign.systems.fast_and_dirty.rules import damage, morale
from campaign.systems.fast_and_dirty.steps import hits, losses, testing
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.table import grid, places
from campaign.table.paths import Path
from campaign.text import counted, inches, strong

_PASSIVE_DIE = 3
_SCATTER = {"base": 0, "close": 0, "medium": 2, "long": 4}
_CLOCK = 12
_DISRUPTED = "disrupted"
#: Fire from two bearings that are so many degrees apart, or more, comes from opposite sides.
_OPPOSITE = 135


def _passive(play: Play[Battle], taken: Hits, _: list[int] | None) -> list[int] | None:
    return hits.roll_damage(play, taken.attack, taken.count, _PASSIVE_DIE)


def _for_the_squad(play: Play[Battle], taken: Hits, _: list[int] | None) -> list[int] | None:
    attack, (first, second) = taken.attack, d6(play, 2)
    ours, theirs = first + total(damage.power(attack)), second + total(damage.armour(attack, first))
    saved = min(taken.count, max(0, theirs - ours))
    text = (
        f"Damage {hits.sides(attack)}: {ours} v {theirs} → {strong(counted(saved, 'hit'))} saved."
    )
    play.tell("damage", text, brief="")
    left = taken.count - saved
    return [damage.severity(attack, 1)] * (left - left // 2) + [KILL] * (left // 2)


def _scatter(play: Play[Battle], shot: Shot, _: Path) -> Path:
    [face], hour = d6(play), play.dice().roll(_CLOCK)
    far = face + _SCATTER[shot.band]
    at = grid.rounded(grid.heading(shot.target.at, hour * 360 / _CLOCK, far))
    lands = play.state.table.holds(at)
    where = f"to {places.describe(play.state.table, at)}" if lands else "off the table"
    play.tell("scatter", f"It scatters {inches(far)} at {hour} o'clock, {where}.")
    return (at,) if lands else ()


def tolerance(battle: Battle, unit: Unit) -> list[Reason]:
    """Return the Fire Effect that troops can stand without being Pinned."""
    return applying(
        (True, 10 + 2 * unit.grade, unit.quality),
        (unit.powered, 2, "powered armour"),
        (battle.options.night, -2, "night"),
    )


def pinnable(battle: Battle, unit: Unit) -> bool:
    """Return whether being Pinned would be anything new to a unit."""
    felt = morale.marker(battle, unit.but(marker="pinned"))
    return unit.marker != "pinned" and not unit.vehicle and bool(felt)


def pin(play: Play[Battle], unit: Unit, why: str) -> None:
    """Pin some troops, and say why."""
    if pinnable(play.state, unit):
        losses.mark(unit, "pinned")
        play.tell("pinned", f"{unit.label} is {strong('Pinned')}: {why}.", unit=unit.id)


def _weight_of_fire(play: Play[Battle], attack: Attack) -> None:
    most = total(tolerance(attack.battle, attack.unit))
    if attack.marks and attack.effect > most:
        pin(play, attack.unit, f"Fire Effect {attack.effect} is over its tolerance of {most}")


def _crossfire(play: Play[Battle], attack: Attack) -> None:
    unit = attack.unit
    bearing = grid.bearing(unit.at, attack.origin)
    opposed = any(abs(grid.turn(other, bearing)) >= _OPPOSITE for other in unit.fired_from)
    shaken = opposed and attack.marks and attack.attacker and pinnable(attack.battle, unit)
    if shaken and not testing.passes(play, unit, "crossfire", ("stands it", "is Pinned")):
        losses.mark(unit, "pinned")


def _leader_killed(play: Play[Battle], casualty: Casualty) -> None:
    figure, attack = casualty.figure, casualty.attack
    if figure.leader and figure.dead and attack and attack.marks:
        casualty.unit.done += (_DISRUPTED,)


def _disrupt(play: Play[Battle], attack: Attack) -> None:
    """It is Pinned by that attack, and by any more in the same turn."""
    if attack.marks and _DISRUPTED in attack.unit.done:
        pin(play, attack.unit, "its leader has been killed")


RULES = (
    rule(
        "Passive damage",
        points.DAMAGE_ROLLED.change(_passive),
        when=lambda b: b.options.damage == "passive",
    ),
    rule(
        "Squad damage",
        points.DAMAGE_ROLLED.change(_for_the_squad),
        when=lambda b: b.options.damage == "squad",
    ),
    rule("Scatter", points.STRAYS.change(_scatter), when=lambda b: b.options.scatter),
    rule("Pinning", points.FIRED_ON.does(_weight_of_fire), when=lambda b: b.options.pinning),
    rule("Crossfire", points.FIRED_ON.does(_crossfire), when=lambda b: b.options.crossfire),
    rule(
        "Command disruption",
        points.FELLED.does(_leader_killed),
        points.FIRED_ON.does(_disrupt),
        points.MINDS_ITS_LEADER.holds(),
        when=lambda b: b.options.disruption,
    ),
    rule(
        "powered armour",
        points.ASSAULT.add(3, lambda fight: fight.unit.powered),
        points.KILL_DICE.add(lambda case: len(case.unit.fit) * case.unit.powered),
        points.PARRIES.holds(lambda case: case.unit.powered),
    ),
)
