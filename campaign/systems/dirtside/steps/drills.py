"""The start and the end of an activation, and what a unit does besides moving and fighting."""

from itertools import count
from typing import Literal

from campaign.kit import placing
from campaign.referee.step import Play, Step
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.elements import Element
from campaign.systems.dirtside.forces import CONFIDENCE, CONFIDENT, Unit
from campaign.systems.dirtside.rules import movement, nerve, regrouping, transport
from campaign.systems.dirtside.rules.nerve import Threat
from campaign.systems.dirtside.steps import air, firing, morale, scouting, watching
from campaign.table import grid, places
from campaign.text import counted, listed, strong

#: As facings: the way that it went, and toward the nearest enemy.
AHEAD, ENEMY = "ahead", "enemy"
#: Units that are split off are numbered above any that a scenario can have.
_FIRST_DETACHMENT = 81
_REPAIR = 6


class _Drill(Step[Battle]):
    """Something that a unit does, if it is still there."""

    unit: str

    def run(self, play: Play[Battle]) -> None:
        if unit := play.state.able(self.unit):
            self.do(play, unit)

    def do(self, play: Play[Battle], unit: Unit) -> None:
        raise NotImplementedError


class Begin(_Drill):
    """A unit is activated: it shows itself, drops its stances, and tries its repairs."""

    kind: Literal["begin"] = "begin"

    def do(self, play: Play[Battle], unit: Unit) -> None:
        scouting.reveal(play, unit)
        unit.rest()
        unit.activated, unit.recovering = True, unit.under_fire
        unit.evading = unit.turret_down = False
        for vehicle in unit.vehicles:
            if vehicle.systems_down and not unit.panicked:
                _repair(play, vehicle)
        air.run_the_gauntlet(play, unit)


def _repair(play: Play[Battle], vehicle: Element) -> None:
    backups = bool(vehicle.design and vehicle.design.backups)
    needs, face = play.state.house.backup_repair if backups else _REPAIR, play.dice().roll(6)
    vehicle.systems_down = face < needs
    result = "still down" if vehicle.systems_down else strong("systems restored")
    text = (
        f"{vehicle.id} repairs ({needs}+ on a D6{', with backups' * backups}): {face} → {result}."
    )
    play.tell("repair", text, brief="" if vehicle.systems_down else f"{vehicle.id}: {result}.")


class End(_Drill):
    """An activation is over. An old Under Fire marker comes off, and strayed troops split away."""

    kind: Literal["end"] = "end"

    def do(self, play: Play[Battle], unit: Unit) -> None:
        battle = play.state
        unit.under_fire &= not unit.recovering
        unit.advancing = unit.advanced
        unit.rest()
        if transport.strayed(unit):
            number = next(str(n) for n in count(_FIRST_DETACHMENT) if not battle.find(str(n)))
            battle.units.append(troops := regrouping.split(unit, number))
            for part in filter(morale.leaderless, (unit, troops)):
                morale.appoint(play, part)
            text = (
                f"The troops of {unit.label} are now a unit of their own: {strong(troops.label)}."
            )
            play.tell("split", text, unit=unit.id)


class Hold(_Drill):
    """A unit stays where it is."""

    kind: Literal["hold"] = "hold"

    def do(self, play: Play[Battle], unit: Unit) -> None:
        play.tell("hold", f"{strong(unit.label)} stays put.", unit=unit.id)


class Recover(_Drill):
    """A unit that has panicked pulls itself together."""

    kind: Literal["recover"] = "recover"

    def do(self, play: Play[Battle], unit: Unit) -> None:
        unit.panicked = False
        play.tell("hold", f"{strong(unit.label)} gets over its panic.", unit=unit.id)


class Turn(_Drill):
    """A unit's vehicles face some way, and may go turret down."""

    kind: Literal["turn"] = "turn"
    facing: str = AHEAD
    turret_down: bool = False

    def do(self, play: Play[Battle], unit: Unit) -> None:
        if unit.panicked or unit.balked:
            return
        turn(play.state, unit, self.facing)
        if self.turret_down and on_a_crest(play.state, unit):
            unit.turret_down = True
            play.tell("stance-taken", f"{unit.label} goes turret down.", unit=unit.id)


def on_a_crest(view: Battle, unit: Unit) -> bool:
    """Return whether a unit has a vehicle that could go turret down."""
    return any(view.ground.post(v.at).level and v.factor and not v.flying for v in unit.vehicles)


def turn(view: Battle, unit: Unit, facing: str) -> None:
    """Turn a unit's vehicles on the spot, which counts as moving."""
    for vehicle in unit.vehicles if facing != AHEAD else ():
        enemy = movement.nearest_enemy(view, unit.side, vehicle.at) or view.front(unit.side)
        if vehicle.factor:
            vehicle.facing = grid.COMPASS.get(facing, round(grid.bearing(vehicle.at, enemy), 1))
            vehicle.moved = True


class Sensors(_Drill):
    """A unit's air defence vehicles switch their sensors, as their combat action."""

    kind: Literal["sensors"] = "sensors"
    active: bool

    def do(self, play: Play[Battle], unit: Unit) -> None:
        if switched := listed(vehicle.id for vehicle in switch(unit, active=self.active)):
            state = strong("active" if self.active else "off")
            play.tell("sensors", f"{unit.label} has the sensors of {switched} {state}.")


def switch(unit: Unit, *, active: bool) -> list[Element]:
    """Switch the sensors of each ADS that can, and return those that did."""
    fitted = (v for v in unit.vehicles if v.design and v.design.ads and not v.systems_down)
    changing = [vehicle for vehicle in fitted if vehicle.sensors != active and not unit.panicked]
    for vehicle in changing:
        vehicle.sensors, vehicle.acted = active, True
    return changing


class Unload(_Drill):
    """A unit's passengers get out, in one half of a move or in two."""

    kind: Literal["unload"] = "unload"
    halves: int = 1

    def do(self, play: Play[Battle], unit: Unit) -> None:
        if unit.panicked or unit.aborted or unit.balked:
            return
        if teams := unload(play.state, unit, self.halves):
            where = places.describe(play.state.table, teams[0].at)
            text = f"{strong(unit.label)} puts down {counted(len(teams), 'team')} at {where}."
            play.tell("unload", text, unit=unit.id)
            scouting.take_objectives(play, unit)
            scouting.look(play)
            firing.set_off_charges(play, unit, ())
            if play.state.able(unit.id):
                watching.expose(play, unit, "puts down troops")


def unload(view: Battle, unit: Unit, halves: int) -> list[Element]:
    """Put down the teams that can get out, and return them."""
    teams = transport.alighting(view, unit, halves)
    for carrier in unit.vehicles:
        dropped = sum(team.carrier == carrier.id for team in teams)
        carrier.used += (dropped if carrier.flying else bool(dropped)) * carrier.factor / 2
    if teams:
        transport.set_down(view, unit, teams)
    for team in teams:
        team.used += team.factor / 2
    return teams


class Load(_Drill):
    """A unit's troops get into its carriers, in half a move."""

    kind: Literal["load"] = "load"

    def do(self, play: Play[Battle], unit: Unit) -> None:
        if not (unit.panicked or unit.aborted) and morale.dares(play, unit):
            teams = load(unit)
            taken = f"takes {counted(teams, 'team')} aboard" if teams else "cannot reach its troops"
            play.tell("load", f"{strong(unit.label)} {taken}.", unit=unit.id)


def load(unit: Unit) -> int:
    """Take aboard the teams that can get in, and return how many."""
    seats = transport.seating(unit)
    for carrier in (vehicle for vehicle in unit.vehicles if vehicle.id in seats.values()):
        carrier.used += carrier.factor / 2
    return transport.take_aboard(unit)


class Rally(_Drill):
    """The command unit tries to raise a unit's confidence."""

    kind: Literal["rally"] = "rally"

    def do(self, play: Play[Battle], unit: Unit) -> None:
        if commander := play.state.commander(unit.side):
            threat = Threat(commander.leadership, "commander")
            test = nerve.take(play.dice(), unit.quality, unit.leadership, threat)
            unit.confidence = min(CONFIDENT, unit.confidence + test.passed)
            level = CONFIDENCE[unit.confidence]
            result = strong(level) if test.passed else f"stays {level}"
            text = f"{strong(unit.label)} rallies: {test} → {result}."
            play.tell("rally", text, brief=f"{unit.label} rallies: {result}.", unit=unit.id)


class Regroup(_Drill):
    """A unit becomes part of another, whose activation that uses up."""

    kind: Literal["regroup"] = "regroup"
    host: str

    def do(self, play: Play[Battle], unit: Unit) -> None:
        battle, host = play.state, play.state.able(self.host)
        if host is None or unit.panicked or not regrouping.in_touch(unit, host):
            play.tell("regroup", f"{unit.label} does not get to regroup.", unit=unit.id)
            return
        unit.under_fire &= not unit.recovering
        regrouping.merge(host, unit)
        battle.units = [other for other in battle.units if other is not unit]
        now = f"{host.rating}, {CONFIDENCE[host.confidence]}"
        play.tell("regroup", f"{unit.label} joins {strong(host.label)}: {now}.", unit=host.id)


class Flee(_Drill):
    """A Routed unit leaves if it has reached its baseline, or surrenders if it is cut off."""

    kind: Literal["flee"] = "flee"
    cut_off: bool = False

    def do(self, play: Play[Battle], unit: Unit) -> None:
        battle, edge = play.state, play.state.sides[unit.side].edge
        if self.cut_off or placing.at_edge(battle, unit, edge, unit.at):
            placing.take_off(battle, unit, "fled")
            fate = "is cut off, and surrenders" if self.cut_off else "flees the field"
            play.tell("fled", f"{strong(unit.label)} {fate}.", unit=unit.id)
