"""A close assault, from the charge to the last round. It is fought out in one go."""

from collections.abc import Mapping, Sequence
from typing import Literal

from campaign.kit import placing
from campaign.kit.asking import Habits, Moment
from campaign.model import Frozen
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Play, Step
from campaign.systems.dirtside.battle import Battle, Victor
from campaign.systems.dirtside.forces import BROKEN, ROUTED, Unit
from campaign.systems.dirtside.rules import assault, nerve, withdrawal
from campaign.systems.dirtside.steps import firing, morale, scouting
from campaign.systems.dirtside.steps.attack import Attack
from campaign.systems.dirtside.steps.morale import leaderless
from campaign.systems.dirtside.steps.rushing import Balk, Rush
from campaign.table import places
from campaign.table.grid import Point
from campaign.text import listed, strong


class Melee(Frozen):
    """How an assault stands."""

    attackers: tuple[str, ...]
    defender: str
    round: int = 0
    #: By unit: the elements that it brought, and those of them that have been hit.
    present: dict[str, int] = {}
    hit: dict[str, tuple[str, ...]] = {}
    #: One of the attackers has fallen back.
    deserted: bool = False

    def charging(self, battle: Battle) -> list[Unit]:
        return [unit for unit in map(battle.able, self.attackers) if unit]


class Charge(Step[Battle]):
    """Each attacker tests its nerve."""

    kind: Literal["charge"] = "charge"
    melee: Melee

    def run(self, play: Play[Battle]) -> None:
        battle, target, keen = play.state, self.melee.defender, []
        units = [u for u in self.melee.charging(battle) if not assault.unfit(battle, u)]
        for unit in units:
            threat = nerve.of_charging(unit)
            if morale.reaction_test(play, unit, threat, "charges", "will not charge"):
                keen.append(unit.id)
        melee = self.melee.model_copy(update={"attackers": tuple(keen)})
        play.then(*(Balk(side=u.side, unit=u.id, target=target) for u in units if u.id not in keen))
        if keen and len(keen) < len(units):
            play.then(FightOn(side=units[0].side, melee=melee))
        elif keen:
            _close(play, melee)


def _close(play: Play[Battle], melee: Melee) -> None:
    rushes = (Rush(unit=unit, target=melee.defender) for unit in melee.attackers)
    play.then(*rushes, Contact(melee=melee))


class Contact(Step[Battle]):
    """The charge gets home, and the defender tests to stand."""

    kind: Literal["contact"] = "contact"
    melee: Melee

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        if (defender := battle.able(self.melee.defender)) is None:
            return
        fit = (u for u in self.melee.charging(battle) if not u.panicked and u.confidence > BROKEN)
        units = [unit for unit in fit if assault.home(battle, unit, defender)]
        if not units:
            play.tell("assault", f"The charge at {defender.label} does not get home.")
            return
        names = strong(listed(unit.label for unit in units))
        play.tell("assault", f"Close assault by {names} on {strong(defender.label)}.")
        present = {unit.id: unit.alive for unit in (*units, defender)}
        melee = Melee(attackers=tuple(u.id for u in units), defender=defender.id, present=present)
        if self._stands(play, defender, units):
            play.then(StandFast(side=defender.side, melee=melee))
        else:
            _carry(play, melee)

    def _stands(self, play: Play[Battle], defender: Unit, units: Sequence[Unit]) -> bool:
        defender.activated = True
        if defender.on_foot:
            morale.put_under_fire(defender)
        morale.attacked(play, defender, units[0])
        if defender.dismounted and defender.confidence == BROKEN:
            defender.confidence = ROUTED
            play.tell("rout", f"{defender.label} is Broken, and so is {strong('Routed')} at once.")
        powered = any(e.team and e.team.troops == "powered" for u in units for e in u.on_foot)
        return morale.confidence_test(play, defender, nerve.of_being_charged(powered=powered))


class Round(Step[Battle]):
    """Both sides draw their chits at once. Then the defender tests, and then each attacker."""

    kind: Literal["round"] = "round"
    melee: Melee

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        units, defender = self.melee.charging(battle), battle.unit(self.melee.defender)
        position = assault.position(defender, units[0])
        melee = self._exchange(play, units, defender)
        units = melee.charging(battle)
        unopposed = not units and not leaderless(defender)
        held = bool(defender.alive) and (unopposed or self._holds(play, melee, defender))
        tested = [unit for unit in units if held or leaderless(unit)]
        beaten = [unit for unit in tested if not self._holds(play, melee, unit) and held]
        beaten += [unit for unit in units if held and not unit.on_foot and unit not in beaten]
        morale.mourn(play)
        for unit in filter(leaderless, (defender, *units)):
            morale.succeed(play, unit)
        for unit in beaten:
            _fall_back(play, unit, position)
        left = tuple(unit.id for unit in units if unit not in beaten)
        deserted = melee.deserted or bool(beaten)
        melee = melee.model_copy(update={"attackers": left, "deserted": deserted})
        if held and assault.involved(battle, defender, melee.charging(battle)):
            play.then(FightOn(side=1 - defender.side, melee=melee))
        elif left:
            _carry(play, melee, position)

    def _exchange(self, play: Play[Battle], units: list[Unit], defender: Unit) -> Melee:
        battle, number, hit = play.state, self.melee.round + 1, dict(self.melee.hit)
        sides = [
            (Attack(play, own[0]), own, list(assault.blows(battle, own, foes, covered=covered)))
            for own, foes, covered in ((units, [defender], number == 1), ([defender], units, False))
        ]
        for attack, own, blows in sides:
            for shot in blows:
                attack.aim_at(shot.firer, shot.target, pins=False)
                firing.fire(attack, shot)
            attack.tell("blows", f"Round {number}: {strong(listed(unit.label for unit in own))}")
        for attack, _, _ in sides:
            for unit in attack.mark():
                hit[unit.id] = tuple(sorted({*hit.get(unit.id, ()), *attack.casualties[unit.id]}))
                unit.blooded |= bool(hit[unit.id])
                unit.attacker = attack.attacker.id
        return self.melee.model_copy(update={"round": number, "hit": hit})

    def _holds(self, play: Play[Battle], melee: Melee, unit: Unit) -> bool:
        present, casualties = melee.present[unit.id], len(melee.hit.get(unit.id, ()))
        deserted = melee.deserted and unit.id != melee.defender
        threat = nerve.of_melee(
            present, casualties, leader_lost=leaderless(unit), deserted=deserted
        )
        return morale.confidence_test(play, unit, threat)


class _Resolve(Moment[Battle, str]):
    """Whether one side of an assault keeps at it."""

    melee: Melee

    def units(self, view: Battle) -> list[Unit]:
        raise NotImplementedError

    def ask(self, form: Form, view: Battle, topic: str, on: str, off: str) -> str:
        units = self.units(view)
        question = Question("fight", "Assault", "What now?", view.stance(units[0], topic))
        chosen = form.one(question, [Option("on", on, "on"), Option("off", off, "off")])
        form.say(f"{listed(unit.label for unit in units)}: {form.answers[-1].label.lower()}.")
        return chosen


class StandFast(_Resolve):
    """A defender that has passed its test may still give way."""

    kind: Literal["stand-fast"] = "stand-fast"
    subject = "standing to an assault"

    def units(self, view: Battle) -> list[Unit]:
        return [view.unit(self.melee.defender)]

    def prompt(self, view: Battle, side: int) -> str:
        attackers = listed(unit.label for unit in self.melee.charging(view))
        return f"{self.units(view)[0].label} is being assaulted by {attackers}."

    def menu(self, form: Form, view: Battle, side: int) -> str:
        return self.ask(form, view, "assaulted", "Stand and fight", "Fall back")

    def habits(self, view: Battle, order: str) -> Habits:
        return [(self.melee.defender, "assaulted", order)]

    def apply(self, play: Play[Battle], orders: Mapping[int, str]) -> None:
        if orders[self.side] == "on":
            play.then(Round(melee=self.melee))
        else:
            _carry(play, self.melee)


class FightOn(_Resolve):
    """The attackers may break off after a round, or when some of them will not charge."""

    kind: Literal["fight-on"] = "fight-on"
    subject = "breaking off an assault"

    def units(self, view: Battle) -> list[Unit]:
        return self.melee.charging(view)

    def prompt(self, view: Battle, side: int) -> str:
        defender = view.unit(self.melee.defender).label
        return f"{defender} holds on." if self.melee.round else f"Not all will charge {defender}."

    def menu(self, form: Form, view: Battle, side: int) -> str:
        return self.ask(form, view, "assaulting", "Fight on", "Break off")

    def habits(self, view: Battle, order: str) -> Habits:
        return [(unit, "assaulting", order) for unit in self.melee.attackers]

    def apply(self, play: Play[Battle], orders: Mapping[int, str]) -> None:
        defender, on = play.state.unit(self.melee.defender), orders[self.side] == "on"
        if on and self.melee.round:
            play.then(StandFast(side=defender.side, melee=self.melee))
        elif on:
            _close(play, self.melee)
        else:
            play.tell("assault", f"The assault on {defender.label} is broken off.")
            for unit in self.units(play.state):
                if self.melee.round:
                    _fall_back(play, unit, assault.position(defender, unit))
                else:
                    play.then(Balk(side=self.side, unit=unit.id, target=defender.id))


def _fall_back(play: Play[Battle], unit: Unit, enemy: Point) -> None:
    battle, start = play.state, unit.at
    ways, room = withdrawal.fall_back(battle, unit, enemy), battle.room(unit)
    room.taken += [stand.disc for stand in unit.stands if all(stand != s for s, _ in ways)]
    for stand, way in ways:
        room.put(stand, way[-1])
    unit.take_station()
    morale.put_under_fire(unit)
    where = places.describe(battle.table, unit.at)
    doing = f"falls back to {where}" if ways else "is beaten, but cannot move"
    trail = placing.trail(unit, (start, unit.at)) if ways else []
    play.tell("fall-back", f"{strong(unit.label)} {doing}.", arrows=trail, unit=unit.id)
    scouting.look(play)


def _carry(play: Play[Battle], melee: Melee, position: Point | None = None) -> None:
    """The defender is gone or gives way, and the attackers take its place."""
    battle, units = play.state, melee.charging(play.state)
    defender = battle.able(melee.defender)
    position = position or assault.position(battle.unit(melee.defender), units[0])
    if defender:
        _fall_back(play, defender, units[0].at)
    for unit in units:
        start = unit.at
        if troops := unit.troops:
            room = battle.room(unit)
            room.taken += [vehicle.disc for vehicle in unit.vehicles]
            room.put(troops, position)
            unit.take_station()
        trail = placing.trail(unit, (start, unit.at)) if unit.at != start else []
        play.tell("occupy", f"{unit.label} takes the position.", arrows=trail, unit=unit.id)
        scouting.take_objectives(play, unit)
    scouting.look(play)
    for unit in units:
        firing.set_off_charges(play, unit, ())
    battle.victors = [Victor(unit=unit.id, destroyed=not defender) for unit in units]
