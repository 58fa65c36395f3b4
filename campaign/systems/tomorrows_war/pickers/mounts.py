"""Asking which of a vehicle's weapons fire at what."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.referee.menu import Form, Option, Question
from campaign.systems.tomorrows_war import vehicles
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Aim, Volley
from campaign.systems.tomorrows_war.rules import aiming, armour, gunnery
from campaign.systems.tomorrows_war.rules.riders import PASSENGERS, SEATS
from campaign.systems.tomorrows_war.rules.shot import Shot

_WEAPONS = Question("weapons", "Weapons", "With what?", preset=True)


def able(shot: Shot) -> list[Option[int]]:
    """Return each of a hull's weapons that has dice for a shot, and its passengers if they have."""
    weapons = armour.hull_of(shot.firer).weapons
    options = [
        *(Option(str(n + 1), weapons[n].name, n, str(weapons[n])) for n in range(len(weapons))),
        Option(PASSENGERS.name, PASSENGERS.name, SEATS),
    ]
    return [option for option in options if gunnery.dice(replace(shot, mounts=(option.value,)))]


def most_targets(shot: Shot) -> int:
    """Return how many targets a hull can share its fire between."""
    carries = shot.passengers and armour.hull_of(shot.firer).ride != "closed"
    return gunnery.most_weapons(shot.firer) + bool(carries)


def ask_split(form: Form, view: Battle, firer: Unit, enemies: Sequence[Unit]) -> Volley:
    """Ask for the weapons that fire at each of some targets, the main gun first."""
    aims: list[Aim] = []
    fired: list[tuple[int, Unit]] = []
    for enemy in enemies:
        options = able(aiming.shot_at(view, firer, enemy))
        options = [option for option in options if _may_add(firer, fired, option.value, enemy)]
        if not options:
            form.say(f"Nothing is left to fire at {enemy.label}.")
            continue
        with form.group(enemy.id, enemy.label):
            chosen = form.several(_WEAPONS, options, least=1)
        taken = []
        for mount in chosen:
            if _may_add(firer, fired, mount, enemy):
                fired.append((mount, enemy))
                taken.append(mount)
            else:
                form.say(f"Its {armour.hull_of(firer).weapons[mount].name} cannot fire as well.")
        aims.append(Aim(target=enemy.id, mounts=tuple(taken)))
    return Volley(aims=tuple(aims))


def _may_add(firer: Unit, fired: Sequence[tuple[int, Unit]], mount: int, enemy: Unit) -> bool:
    """Return whether one more weapon can join those that have their targets."""
    if any(mount == other for other, _ in fired):
        return False
    guns = [(other, target) for other, target in fired if other != SEATS]
    if mount == SEATS or len(guns) >= gunnery.most_weapons(firer):
        return mount == SEATS
    if armour.hull_of(firer).size != "gigantic":
        return mount == 0 or all(other == 0 for other, _ in guns)
    arcs = [vehicles.arc(firer.facing, firer.at, u.at) for u in (enemy, *(t for _, t in guns))]
    return arcs.count(arcs[0]) <= gunnery.TOGETHER
