"""Infantry and their carriers."""

from collections.abc import Sequence

from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.elements import TROOPS, Element, Stand, gap
from campaign.systems.dirtside.forces import TETHER, Unit
from campaign.systems.dirtside.rules.chits import Effect
from campaign.table import grid
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.paths import SLACK


def lost_on(effect: Effect, *, crashed: bool) -> int | None:
    """Return the least roll of a D6 on which a passenger is lost. At 1 there is no need to roll."""
    if effect.boom or crashed:
        return 1
    return 3 if effect.destroyed else 6 if effect.damaged else None


def doorstep(view: Battle, unit: Unit, carrier: Element, teams: Sequence[Element]) -> Point:
    """Return where teams that leave a carrier stand: with the troops on foot, or else behind it."""
    if afoot := [team for team in unit.on_foot if team.position]:
        return afoot[0].at
    room, stand = view.room(unit), Stand(TROOPS, teams)
    room.taken += [vehicle.disc for vehicle in unit.vehicles]
    far = carrier.radius + stand.radius + 0.1
    around = (0, 180, 45, -45, 90, -90, 135, -135)
    spots = [grid.rounded(grid.heading(carrier.at, carrier.facing + turn, far)) for turn in around]
    free = [at for at in spots if room.fits(stand, at)]
    post = view.ground.post
    best = max(free, key=lambda at: (not post(at).within, post(at).cover), default=None)
    return best or room.nearest(stand, carrier.at)


def alighting(view: Battle, unit: Unit, halves: int) -> list[Element]:
    """Return the teams that can get out in so many half moves. A VTOL aloft drops one in each."""
    teams: list[Element] = []
    for carrier in unit.vehicles:
        aboard = unit.aboard_of(carrier)
        if aboard and carrier.altitude != "high":
            spot = Disc(doorstep(view, unit, carrier, aboard), aboard[0].radius)
            reach = TETHER if unit.on_foot else view.house.landing
            if gap(spot, carrier.disc) <= reach + SLACK:
                teams += aboard[:halves] if carrier.flying else aboard
    return teams


def set_down(view: Battle, unit: Unit, teams: Sequence[Element]) -> None:
    """Put some of a unit's passengers on the ground, by the carrier nearest to its middle."""
    carriers = [e for e in unit.figures if e.position and e.id in {t.carrier for t in teams}]
    middle = min(carriers, key=lambda carrier: gap(carrier.disc, Disc(unit.at, 0)))
    at = doorstep(view, unit, middle, teams)
    for team in teams:
        team.position, team.carrier = at, None
    unit.take_station()


def seating(unit: Unit) -> dict[str, str]:
    """Return the carrier that each team on foot could get into now."""
    troops = unit.troops
    carriers = [v for v in unit.vehicles if v.factor and not v.flying and free_seats(unit, v)]
    reach = troops.lead.factor / 2 + SLACK if troops else 0
    if not troops or not any(gap(troops.disc, carrier.disc) <= reach for carrier in carriers):
        return {}
    seats = [carrier.id for carrier in carriers for _ in range(free_seats(unit, carrier))]
    return {team.id: seat for team, seat in zip(troops.elements, seats, strict=False)}


def free_seats(unit: Unit, vehicle: Element) -> int:
    """Return how many more teams a vehicle has room for."""
    return (vehicle.design.seats if vehicle.design else 0) - len(unit.aboard_of(vehicle))


def take_aboard(unit: Unit) -> int:
    """Put as many teams as can get there into their carriers, and return how many."""
    seats = seating(unit)
    for team in unit.on_foot:
        if team.id in seats:
            team.position, team.carrier = None, seats[team.id]
    unit.take_station()
    return len(seats)


def strayed(unit: Unit) -> bool:
    """Return whether a unit's troops and its vehicles are too far apart to be one unit."""
    troops, vehicles = unit.troops, [vehicle for vehicle in unit.vehicles if vehicle.factor]
    return bool(troops and vehicles) and all(
        troops is not None and gap(troops.disc, vehicle.disc) > TETHER + SLACK
        for vehicle in vehicles
    )
