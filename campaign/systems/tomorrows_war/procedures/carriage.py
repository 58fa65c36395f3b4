"""Getting into and out of vehicles."""

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Errand
from campaign.systems.tomorrows_war.procedures import custody, moving, nerve
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.rules import morale
from campaign.systems.tomorrows_war.vehicles import Wreck
from campaign.table import places
from campaign.table.terrain import Edge
from campaign.text import strong


def seats_left(battle: Battle, vehicle: Unit) -> int:
    """Return how many more figures a vehicle can carry."""
    taken = sum(len(unit.figures) for unit in battle.passengers(vehicle))
    return vehicle.hull.seats - taken if vehicle.hull else 0


def can_board(battle: Battle, unit: Unit, vehicle: Unit) -> bool:
    """Return whether a unit has room in a friendly vehicle that is still. A gun is towed."""
    unfit = unit.vehicle or unit.hidden or marks.has(unit, "riding") or marks.total(unit, "dumb")
    ready = not (vehicle.turn.moved or vehicle.hidden or marks.total(vehicle, "airborne"))
    fits = vehicle.side == unit.side and seats_left(battle, vehicle) >= len(unit.figures)
    return ready and fits and not unfit and "just-dismounted" not in unit.marks


def board(play: Play, unit: Unit, errand: Errand) -> None:
    """Put a unit in a vehicle, if it has got there and the vehicle has waited."""
    vehicle = play.state.able(errand.target)
    if vehicle and unit.touches(vehicle) and can_board(play.state, unit, vehicle):
        unit.aboard, unit.position, unit.post, unit.turn.setback = vehicle.id, None, None, None
        vehicle.turn.rooted = True
        play.tell("board", f"{unit.label} is aboard {vehicle.label}.", unit=unit.id)


def unload(play: Play, unit: Unit, vehicle: Unit) -> None:
    """Put a passenger down behind its vehicle, which can then go nowhere this turn."""
    reveal(play, vehicle)
    custody.set_down(play.state, unit, vehicle)
    vehicle.turn.rooted, unit.hidden = True, False
    marks.give(unit, "just-dismounted")
    if unit.hull:
        unit.facing = moving.toward_the_threat(play.state, unit, unit.at)
    where = places.describe(play.state.table, unit.at)
    play.tell(
        "unload", f"{strong(unit.label)} gets out of {vehicle.label}, at {where}.", unit=unit.id
    )


def abandoned_by(battle: Battle, unit: Unit) -> Wreck | None:
    """Return the vehicle or gun that a crew has left, and could go back to."""
    if unit.hull or unit.prisoners:
        return None
    left = (wreck for wreck in battle.wrecks if wreck.id == unit.id and wreck.state == "abandoned")
    manned = (wreck for wreck in left if min(2, wreck.crew) <= len(unit.fighters) <= wreck.crew)
    return next((wreck for wreck in manned if wreck.turn < battle.turn), None)


def remount(play: Play, unit: Unit, errand: Errand) -> None:
    """Have a crew get back in, if it has the nerve."""
    battle = play.state
    wreck = abandoned_by(battle, unit)
    if not (wreck and unit.touches(wreck)):
        return
    _, faces, told = nerve.roll_morale(play, unit, 0)
    dares = morale.stands(faces)
    verdict = f"{unit.label} {strong('gets back in') if dares else 'will not get back in'}."
    play.tell("remount", f"Morale {told} → {verdict}", brief=verdict, passed=dares)
    if dares:
        battle.wrecks.remove(wreck)
        unit.hull, unit.facing, unit.marks = wreck.hull, wreck.facing, (*unit.marks, *wreck.marks)
        unit.name, unit.strength = wreck.name, max(wreck.crew, len(unit.soldiers))
        marks.remove(unit, "pistols")
        custody.stand(battle, unit, wreck.at)


def leave(play: Play, unit: Unit, edge: Edge | None) -> None:
    """Take a unit out of the battle, with its passengers and whoever is in their care."""
    battle = play.state
    play.tell("leave", f"{unit.label} is off the table.", unit=unit.id)
    for leaver in (*battle.passengers(unit), unit):
        custody.pass_on_control(battle, leaver, None)
        custody.send_off(battle, leaver, leaver.fighters, "left", edge)
        custody.deliver(battle, leaver, list(leaver.figures), edge)
