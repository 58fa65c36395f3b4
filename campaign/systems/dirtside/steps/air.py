"""VTOLs: changing height, and coming under air defence."""

from typing import Literal

from campaign.referee.step import Play, Step
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.elements import ALTITUDES, Altitude, Element
from campaign.systems.dirtside.forces import CONFIDENCE, Unit
from campaign.systems.dirtside.rules import defences, dice
from campaign.systems.dirtside.rules.nerve import Threat
from campaign.systems.dirtside.steps import morale
from campaign.systems.dirtside.steps.attack import Attack
from campaign.systems.dirtside.weapons import Grade
from campaign.text import strong

CLIMBS: dict[Altitude, str] = {"landed": "lands", "low": "flies low", "high": "flies high"}


def halves(unit: Unit, altitude: Altitude) -> int:
    """Return the half moves that a change of mode takes."""
    return abs(ALTITUDES.index(altitude) - ALTITUDES.index(unit.altitude or altitude))


def climb(unit: Unit, altitude: Altitude) -> None:
    """Change the mode of a unit's VTOLs."""
    cost = halves(unit, altitude) / 2
    for vehicle in (vehicle for vehicle in unit.vehicles if vehicle.factor):
        vehicle.used += cost * vehicle.factor
        vehicle.altitude, vehicle.moved = altitude, True


class Climb(Step[Battle]):
    """A unit's VTOLs take off, land, or change their height."""

    kind: Literal["climb"] = "climb"
    unit: str
    altitude: Altitude
    #: It is withdrawing, so needs no test.
    forced: bool = False

    def run(self, play: Play[Battle]) -> None:
        unit = play.state.able(self.unit)
        if unit is None or unit.aborted or unit.panicked:
            return
        if self.forced or morale.dares(play, unit):
            climb(unit, self.altitude)
            play.tell("climb", f"{unit.label} {CLIMBS[self.altitude]}.", unit=unit.id)
            run_the_gauntlet(play, unit)


def run_the_gauntlet(play: Play[Battle], unit: Unit) -> None:
    """Have each ADS that can engage a unit's VTOLs do so, until they are driven off."""
    battle = play.state
    while battle.able(unit.id) and not unit.aborted:
        if (found := next(defences.flak(battle, unit), None)) is None:
            return
        unit.engaged_by += (found[0].id,)
        if _driven_off(play, unit, *found) and unit.alive:
            _abort(play, unit)


def _driven_off(
    play: Play[Battle], unit: Unit, battery: Element, grade: Grade, flier: Element
) -> bool:
    battle, threat = play.state, Threat(play.state.house.air_defence_threat, f"ADS {battery.id}")
    if not morale.reaction_test(play, unit, threat, "flies on", "turns away"):
        return True
    owner = next(other for other in battle.on_table if other.element(battery.id))
    attack = Attack(play, owner)
    attack.aim_at(battery, flier)
    contest = dice.contest(play.dice(), dice.graded(grade, "ADS"), defences.jinking(unit, flier))
    close = contest.faces[0] >= contest.best
    result = f" → {'a near miss' if close else 'miss'}."
    if contest.wins:
        result = f". {attack.strike(battery, flier, defences.flak_draw(battle, grade, flier))[1]}"
    attack.lines.append(f"{battery.id} ADS at {flier.id}: {contest}{result}")
    attack.tell("shot", f"{strong(owner.label)} engages {unit.label}")
    attack.settle()
    return close


def _abort(play: Play[Battle], unit: Unit) -> None:
    unit.aborted, unit.popped_up = True, False
    morale.shake(unit)
    for vehicle in unit.vehicles:
        vehicle.altitude = "low" if vehicle.flying else vehicle.altitude
    level = strong(CONFIDENCE[unit.confidence])
    play.tell("abort", f"{unit.label} aborts and hugs the ground. It is {level}.", unit=unit.id)
