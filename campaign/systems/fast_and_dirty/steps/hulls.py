"""Hits on vehicles."""

from campaign.kit import placing
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Case
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.ratings import KILL, total
from campaign.systems.fast_and_dirty.rules import damage, guns
from campaign.systems.fast_and_dirty.steps import losses
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.systems.fast_and_dirty.wording import working
from campaign.table import grid
from campaign.text import listed, strong

#: Troops within so many inches of a vehicle that is knocked out are Under Fire.
_NEAR_A_WRECK = 4
_RESULTS = {
    "kill": "is knocked out",
    "system": "is out of action",
    "shaken": "is shaken, but still running",
}


def hit(play: Play[Battle], attack: Attack, hits: int) -> None:
    """Roll for each hit on a vehicle, until it is knocked out."""
    unit, power = attack.unit, damage.power(attack)
    arc, armour = damage.plate(attack)
    for _ in range(hits):
        if unit.fate:
            return
        [die] = d6(play)
        sums = f"{working(strong(die), power)} = {die + total(power)}"
        rolled = f"Anti-tank {sums} against {arc} armour {armour}"
        pierces = die + total(power) >= armour
        rest, result = _pierced(play, attack) if pierces else _glanced(play, unit)
        play.tell(
            "penetration",
            f"{rolled}: {rest} → {unit.label} {strong(result)}.",
            brief=f"{unit.label} {result}." * (result != "is unharmed"),
            unit=unit.id,
            power=total(power),
            armour=armour,
        )
        if result == _RESULTS["kill"]:
            knock_out(play, attack)


def _pierced(play: Play[Battle], attack: Attack) -> tuple[str, str]:
    unit, faces = attack.unit, d6(play, 2)
    assert unit.hull is not None
    result = points.PENETRATED(play, attack, damage.penetration(*faces))
    unit.shaken = "penetrated"
    unit.hull.disabled |= result == "system"
    return f"it penetrates. A kill unless a die is a 1: {faces[0]} {faces[1]}", _RESULTS[result]


def _glanced(play: Play[Battle], unit: Unit) -> tuple[str, str]:
    assert unit.hull is not None
    [face] = d6(play)
    if face == 1:
        unit.hull.immobilized, unit.shaken = True, unit.shaken or "immobilized"
    return f"it fails. Immobilized on a 1: {face}", "is immobilized" if face == 1 else "is unharmed"


def knock_out(play: Play[Battle], attack: Attack) -> None:
    """Wreck a vehicle. Its passengers get out on the far side, unless it fell to an assault."""
    battle, unit = play.state, attack.unit
    for passenger in battle.passengers(unit):
        if attack.by_hand:
            for figure in passenger.figures:
                figure.hurt, figure.state = figure.wounds + KILL - 1, ""
            losses.report(play, passenger, passenger.figures)
            continue
        placing.set_down(
            battle, passenger, grid.heading(unit.at, grid.bearing(attack.origin, unit.at), 3)
        )
        passenger.done += (guns.UPROOTED,)
        bail_out(play, passenger)
    near = [u for u in battle.on_table if not u.vehicle and u.is_within(_NEAR_A_WRECK, unit)]
    if seen := listed(other.label for other in near if not (other.hidden or other.marker)):
        play.tell("wreck", f"The wreck leaves {seen} Under Fire.", brief="")
    for other in near:
        losses.mark(other)
    points.WRECKED(play, Case(battle, unit))
    unit.figures[0].hurt = KILL
    placing.take_off(battle, unit, "destroyed")


def bail_out(play: Play[Battle], unit: Unit, what: str = "scrambles from the wreck") -> None:
    """Roll for troops whose transport, or whose building, has been destroyed around them."""
    wounds_on = 5 if unit.powered else 3 if play.state.options.wounded else 4
    losses.mark(unit)
    losses.by_chance(play, unit, wounds_on, 6 if unit.powered else 5, what)
