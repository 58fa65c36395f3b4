"""Hot Spots: shutting them, defending them, and coming on at them."""

import math
from collections.abc import Iterator

import shapely

from campaign.referee.menu import Draft, Field, by_default, walk
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import COHESION, Unit
from campaign.systems.tomorrows_war.rules.movement import RAPID
from campaign.systems.tomorrows_war.steps.hot_spots import Arrive
from campaign.systems.tomorrows_war.tactics import odds, stakes, weights
from campaign.systems.tomorrows_war.tactics.goals import Goal


def goals(view: Battle, unit: Unit) -> Iterator[Goal]:
    """Yield the Hot Spots that a Regular unit could neutralize, or that an insurgent must guard."""
    side = unit.side
    for spot in stakes.hot_spots(view):
        key, area = spot.label, shapely.Point(spot.at)
        if stakes.insurgent(view, side):
            gaps = (math.dist(e.at, spot.at) for e in view.fighting(1 - side) if not e.irregular)
            threat = max(0, 1 - min(gaps, default=math.inf) / (2 * RAPID))
            points = weights.PICKET * threat * stakes.hot_spot(view, 1 - side, spot)
            yield Goal(key, points, area, weights.PICKET_RANGE, shared=weights.HELP)
        elif not unit.irregular:
            points = stakes.hot_spot(view, side, spot)
            contact = unit.radius + spot.radius + COHESION
            yield Goal(key, points, area, contact, openly=True, after=1, vigil=True)


def arrive(view: Battle, side: int) -> Draft:
    """Have each band charge a guard that it should beat, or merge if that helps, or else hide."""

    def choose(field: Field) -> str:
        band, _, question = field.key.partition(".")
        if question != "action":
            return by_default(field)
        ways = (option.key for option in field.options)
        return max(ways, key=lambda way: _entrance(view, view.unit(band), *way.split()))

    return walk(lambda form: Arrive().menu(form, view, side), {}, choose=choose).draft


def _entrance(view: Battle, band: Unit, how: str, other: str = "") -> float:
    """Return what a way of coming on is worth, over coming on hidden."""
    if how == "charge":
        guard = view.unit(other)
        fight = odds.melee(band.imagined(guard.at), guard)
        won = fight.kills * stakes.overrun(view, guard) + fight.wins * stakes.in_the_way(
            view, guard
        )
        return won - fight.losses * stakes.overrun(view, band) - stakes.ambush(view)
    if how == "merge":
        host = view.unit(other)
        fits = len(host.fighters) + len(band.fighters) <= weights.FULL_BAND
        return 1 if fits and not (host.leader and band.leader) else -1
    return 0 if how == "hide" else -1
