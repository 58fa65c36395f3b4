"""Fire at a vehicle or from one, and the damage table by itself."""

from dataclasses import dataclass, replace
from typing import Annotated, get_args

from campaign.dice.pool import Pool, Reason
from campaign.referee.inputs import Choice, Number, Typed, is_pool, read_pool
from campaign.referee.rolls import Roll
from campaign.referee.tray import Tray
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rolls import attacks, wrecks
from campaign.systems.tomorrows_war.rolls.hulls import (
    EXAMPLE,
    Combatant,
    Vehicle,
    read_combatant,
    read_vehicle,
)
from campaign.systems.tomorrows_war.rolls.troops import Troops
from campaign.systems.tomorrows_war.rolls.wrecks import Victim
from campaign.systems.tomorrows_war.rules import alarms, armour, damage, gunnery, morale
from campaign.systems.tomorrows_war.rules.damage import Column
from campaign.systems.tomorrows_war.rules.morale import Trigger
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table import grid
from campaign.text import strong

#: The bearing from which each side is fired on, for a target that faces north.
_BEARINGS = {"front": 0, "side": 90, "rear": 180}
_GUN = Choice("The class of gun that fired", {column: column for column in get_args(Column)})
#: The range of a shot if none is given: beyond Optimum Range, and too far for flame.
_FAR = 200


def _read_firer(text: str) -> Pool | Combatant:
    return read_pool(text) if is_pool(text) else read_combatant(text)


@dataclass(frozen=True, kw_only=True)
class VehicleFire(Roll):
    """Roll fire at a vehicle, with its damage, or from one."""

    name, title = "vehicle", "Vehicle Fire"

    firer: Annotated[
        Pool | Combatant, Typed("A pool, infantry, or such as Boar Tank, D8", _read_firer, True)
    ]
    target: Annotated[Combatant, Typed(f"Infantry, or such as {EXAMPLE}", read_combatant, True)]
    arc: Annotated[int, Choice("The side that is struck", _BEARINGS)] = 0
    gun: Annotated[Column | None, replace(_GUN, about="For a pool: its class of gun")] = None
    range: Annotated[int, Number("In inches, rounded up", 0, _FAR)] = _FAR
    modifier: Annotated[int, Number("Firepower dice to add or take away", -10, 10)] = 0
    defense_modifier: Annotated[int, Number("Defense dice to add or take away", -10, 10)] = 0

    def make(self, tray: Tray) -> None:
        victim = Victim.of(self.target) if isinstance(self.target, Vehicle) else None
        target = victim.unit if victim else self._placed(self.target, "Target")
        target.position = (0, 0)
        if isinstance(self.firer, Pool):
            self._fire_a_pool(tray, self.firer, victim)
        else:
            self._fire_a_unit(tray, self.firer, target, victim)
        wrecks.sum_up(tray, target, victim)

    def _fire_a_pool(self, tray: Tray, pool: Pool, victim: Victim | None) -> None:
        if victim is None:
            raise Refused("A pool can only be fired at a vehicle here.", "Use the fire roll.")
        if self.gun is None:
            raise Refused("A pool needs its gun.", "Give gun: light, medium, heavy or small arms.")
        attack = pool.plus(self.modifier, "modifier")
        if not attack.size:
            raise Refused("The Firepower has no dice.", "There is nothing to roll.")
        firer = self._placed(Troops(figures=1, quality=8, tech=victim.unit.tech.armour), "")
        gun = Weapon(name="gun", weight="heavy", ap=0, at=1)
        shot = replace(self._shot(firer, victim.unit), weapon=gun, at_hull=True)
        wrecks.pierce(tray, victim, (attack, self._defence(shot, attack)), self.gun)

    def _fire_a_unit(
        self, tray: Tray, described: Combatant, target: Unit, victim: Victim | None
    ) -> None:
        if described.quality is None and isinstance(described, Vehicle):
            raise Refused("The firer has no Troop Quality.", "Add one, as in Boar Tank, D8.")
        if self.gun:
            raise Refused("The gun is known from the firer's weapons.", "Give it only with a pool.")
        firer = self._placed(described, "Firer")
        if not (firer.hull or target.hull):
            raise Refused("Neither of them is a vehicle.", "Use the fire roll.")
        parts = gunnery.parts(self._shot(firer, target))
        if not parts:
            fix = "Check its weapons, and give the range for flame or a claw."
            raise Refused(f"{firer.name} has nothing that can harm {target.name} from there.", fix)
        mounted, known, owed = target.vehicle, not victim or victim.vehicle.quality, []
        for part in parts:
            if mounted == target.vehicle and (target.hull if part.at_hull else target.fighters):
                what = strong(part.weapon.name if part.weapon else "small arms")
                at = " at the crew" if target.hull and not (mounted or part.at_hull) else ""
                tray.say(f"{firer.name} fires its {what}{at}.")
                if part is parts[0] and (known or not part.at_hull):
                    attacks.check_morale(tray, target, alarms.before_the_dice(part, parts))
                owed.append(self._attack(tray, part, victim))
        attacks.check_morale(tray, target, alarms.gravest(owed))

    def _attack(self, tray: Tray, part: Shot, victim: Victim | None) -> Trigger | None:
        """Roll one attack, and return any cause that it gives for a Morale Check."""
        weapon, target, attack = part.weapon, part.target, gunnery.firepower(part)
        if victim and part.at_hull:
            if weapon and weapon.launched and marks.total(target, "point-defence"):
                tray.say("This stands only if Point Defence fails to shoot it down.")
            pools = attack, self._defence(part, attack)
            wrecks.pierce(tray, victim, pools, damage.column_of(part), *damage.modifiers(part))
        elif target.fighters:
            struck = attacks.strike(tray, attack, self._defence(part, attack), len(target.fighters))
            attacks.knock_down(tray, target, struck.casualties)
            return (
                morale.CASUALTIES if struck.casualties else morale.suppression(part, struck.fired)
            )
        return None

    def _placed(self, described: Combatant, name: str) -> Unit:
        """Return a unit that looks at the target from its arc. One with no Tech Level is TL2."""
        unit = described.unit(name, Troops(tech=2))
        unit.position, unit.facing = grid.heading((0, 0), self.arc, 10), (self.arc + 180) % 360
        return unit

    def _shot(self, firer: Unit, target: Unit) -> Shot:
        target.turn.moved = True  # Only its players can know if it is In Cover.
        luck = (Reason(self.modifier, "modifier"),) if self.modifier else ()
        figures = () if firer.vehicle else firer.fighters
        return Shot(firer, target, figures, self.range, self.target.shelter, luck=luck)

    def _defence(self, part: Shot, attack: Pool) -> Pool:
        pool = gunnery.defense(part, attack.size).plus(self.defense_modifier, "modifier")
        return pool.at_least(1)


@dataclass(frozen=True, kw_only=True)
class VehicleDamage(Roll):
    """Roll on a vehicle's damage table."""

    name, title = "damage", "Vehicle Damage"

    target: Annotated[Vehicle, Typed(f"A design, or such as {EXAMPLE}", read_vehicle, True)]
    gun: Annotated[Column, _GUN]
    hits: Annotated[int, Number("The successes that were not matched", 1, 30)] = 1
    modifier: Annotated[int, Number("Added to the die", -10, 10)] = 0

    def make(self, tray: Tray) -> None:
        victim = Victim.of(self.target)
        if self.gun == "small arms" and not armour.bite("light", victim.unit):
            raise Refused("Small arms cannot harm that vehicle.", "There is nothing to roll.")
        wrecks.penetrate(tray, victim, self.hits, self.gun, Reason(self.modifier, "modifier"))
        wrecks.sum_up(tray, victim.unit, victim)
