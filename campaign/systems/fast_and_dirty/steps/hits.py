"""Rolling for the hits that a unit has taken."""

from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Hits
from campaign.systems.fast_and_dirty.ratings import total
from campaign.systems.fast_and_dirty.rules import damage
from campaign.systems.fast_and_dirty.steps import hulls, losses
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.table import grid
from campaign.text import listed, strong


def suffer(play: Play[Battle], attack: Attack, hits: int) -> None:
    """Resolve an attack's hits, if it has any, and leave its target Under Fire."""
    battle, unit = play.state, attack.unit
    if hits:
        hits = points.HITS_LEFT(play, Hits(battle, unit, attack, hits), hits)
    if hits and unit.vehicle:
        hulls.hit(play, attack, hits)
    elif hits:
        rolled = points.DAMAGE_ROLLED(play, Hits(battle, unit, attack, hits), None)
        _allocate(play, attack, roll_damage(play, attack, hits) if rolled is None else rolled)
    if unit.position is None:
        return
    if attack.marks:
        losses.mark(unit)
    points.FIRED_ON(play, attack)
    if attack.marks and attack.attacker:
        unit.fired_from += (round(grid.bearing(unit.at, attack.origin), 1),)
        unit.fired_on_by += (attack.attacker.id,)


def roll_damage(
    play: Play[Battle], attack: Attack, hits: int, defence: int | None = None
) -> list[int]:
    """Return how bad each hit on troops is. The defender's die may be taken as given."""
    power, usual, results, pairs = damage.power(attack), damage.armour(attack), [], []
    for _ in range(hits):
        [die] = d6(play)
        ours = die + total(power)
        theirs = (defence or d6(play)[0]) + total(armour := damage.armour(attack, die))
        results.append(damage.severity(attack, ours - theirs))
        pair = strong(f"{ours} v {theirs}") if results[-1] else f"{ours} v {theirs}"
        missed = listed(reason.why for reason in usual if reason not in armour)
        pairs.append(pair + f" (a {die} gets past the {missed})" * bool(missed))
    unhurt = not any(results)
    play.tell(
        "damage",
        f"Damage {sides(attack, defence)}: {', '.join(pairs)}{' → no one is hurt' * unhurt}.",
        brief=f"{attack.unit.label}: no one is hurt." * unhurt,
        unit=attack.unit.id,
        power=total(power),
        armour=total(usual),
    )
    return results


def sides(attack: Attack, defence: int | None = None) -> str:
    """Return what each side of a Damage roll has."""
    power, armour = (
        ", ".join(map(str, side)) for side in (damage.power(attack), damage.armour(attack))
    )
    return f"D6 {power} against {defence or 'D6'} {armour}"


def _allocate(play: Play[Battle], attack: Attack, results: list[int]) -> None:
    """No figure is hit twice until all have been. Only the hits that tell need be placed."""
    unit, struck = attack.unit, []
    figures = damage.exposed(unit)
    chosen = None if attack.victim is None else unit.figures[attack.victim]
    for start in range(0, len(results), len(figures)):
        left = list(figures)
        for place, severity in enumerate(results[start : start + len(figures)]):
            if chosen and not place:
                figure = chosen
            elif severity:
                figure = losses.at_random(play, unit, left)
            else:
                continue
            left = [other for other in left if other is not figure]
            if severity and not figure.dead:
                losses.hurt(play, unit, figure, severity, attack)
                struck.append(figure)
    losses.report(play, unit, struck)
