"""Hits on vehicles."""

from campaign.kit import placing
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Case
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.ratings import KILL, total
from campaign.systems.fast_and_dirty.rules import damage
from campaign.systems.fast_and_dirty.steps import losses
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.table import grid
from campaign.text import strong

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
        rolled = f"D6 {die}, {', '.join(map(str, power))} against {arc} armour {armour}"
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
    return f"it penetrates, and rolls {faces[0]} {faces[1]}", _RESULTS[result]


def _glanced(play: Play[Battle], unit: Unit) -> tuple[str, str]:
    assert unit.hull is not None
    [face] = d6(play)
    if face == 1:
        unit.hull.immobilized, unit.shaken = True, unit.shaken or "immobilized"
    return f"it fails, and rolls {face}", "is immobilized" if face == 1 else "is unharmed"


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
        bail_out(play, passenger)
    for other in battle.on_table:
        if not other.vehicle and other.is_within(_NEAR_A_WRECK, unit):
            losses.mark(other)
    points.WRECKED(play, Case(battle, unit))
    unit.figures[0].hurt = KILL
    placing.take_off(battle, unit, "destroyed")


def bail_out(play: Play[Battle], unit: Unit, what: str = "scrambles from the wreck") -> None:
    """Roll for troops whose transport, or whose building, has been destroyed around them."""
    wounds_on = 5 if unit.powered else 3 if play.state.options.wounded else 4
    losses.mark(unit)
    losses.by_chance(play, unit, wounds_on, 6 if unit.powered else 5, what)
