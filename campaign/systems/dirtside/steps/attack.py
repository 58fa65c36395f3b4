"""One attack: the chits that it draws, what they do, and the tests that follow."""

from campaign.kit import placing
from campaign.referee.scene import Arrow
from campaign.referee.step import Play
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.elements import Element
from campaign.systems.dirtside.forces import Unit
from campaign.systems.dirtside.rules import chits, nerve, transport
from campaign.systems.dirtside.rules.chits import Draw, Effect
from campaign.systems.dirtside.rules.nerve import Threat
from campaign.systems.dirtside.steps import morale
from campaign.text import listed, strong

_AIR_ATTACK = Threat(0, "air attack")


class Attack:
    """It is kept while an attack is resolved, and is then told as one event."""

    def __init__(self, play: Play[Battle], attacker: Unit) -> None:
        self.play, self.battle, self.attacker = play, play.state, attacker
        self.lines: list[str] = []
        #: By unit: the elements that it has had destroyed or damaged.
        self.casualties: dict[str, set[str]] = {}
        self._results: dict[str, str] = {}
        self._pinned: set[str] = set()
        self._strafed: set[str] = set()
        #: The carriers whose passengers have orders to get out.
        self._leaving: dict[str, Element] = {}
        self._arrows: dict[str, Arrow] = {}
        units = self.battle.on_table
        self._owners = {element.id: unit for unit in units for element in unit.figures}
        self._present = {unit.id: unit.alive for unit in units}

    def owner(self, element: Element) -> Unit:
        return self._owners[element.id]

    def aim_at(self, firer: Element, target: Element, *, pins: bool = True) -> None:
        """Note that a unit is under attack. Fire that `pins` always puts infantry Under Fire."""
        unit = self.owner(target)
        self.casualties.setdefault(unit.id, set())
        if pins and target.team:
            self._pinned.add(unit.id)
        if firer.flying and unit.dismounted:
            self._strafed.add(unit.id)
        if unit.side != self.attacker.side:
            points = (firer.position or self.attacker.at, target.at)
            self._arrows.setdefault(unit.id, Arrow(kind="fire", side=1 - unit.side, points=points))

    def strike(self, firer: Element, target: Element, draw: Draw) -> tuple[Effect, str]:
        """Draw the chits of one hit and apply them. Return their effect, and the account of it."""
        drawn = chits.drawn(self.play.dice(), self.battle.house.pot, draw.chits)
        effect = chits.effect(draw, drawn)
        result = effect.words(vehicle=bool(target.design))
        if effect.misfire and firer.design:
            firer.systems_down = True
            result += f", {firer.id} has its systems down"
            self._results[firer.id] = "systems down"
        elif effect.destroyed or effect.harms:
            self._results[target.id] = result
        said = strong(result) if effect.destroyed or effect.harms or effect.misfire else result
        after = self._suffer(target, effect)
        return effect, " ".join([f"{chits.told(draw, drawn)} → {said}.", *after])

    def tell(self, kind: str, heading: str) -> None:
        """Give the account: a heading, and then a line for each shot."""
        results = listed(f"{element} {strong(result)}" for element, result in self._results.items())
        self.play.tell(
            kind,
            "\n".join([f"{heading}.", *self.lines]),
            brief=f"{heading}: {results or 'no harm done'}.",
            arrows=list(self._arrows.values()),
            unit=self.attacker.id,
            target=next(iter(self._arrows), None),
        )

    def mark(self) -> list[Unit]:
        """Take off the units that have no one left, and return the others that were attacked."""
        self._dismount()
        survivors = []
        for unit in map(self.battle.unit, self.casualties):
            if not unit.alive:
                placing.take_off(self.battle, unit, "destroyed")
                self.play.tell("destroyed", f"{strong(unit.label)} is wiped out.", unit=unit.id)
                continue
            unit.take_station()
            if self.casualties[unit.id] or unit.id in self._pinned:
                morale.put_under_fire(unit)
            survivors.append(unit)
        return survivors

    def settle(self) -> None:
        """Place markers, and have each unit that was attacked take its tests."""
        play, survivors = self.play, self.mark()
        for unit in survivors:
            morale.attacked(play, unit, self.attacker)
            count = len(self.casualties[unit.id])
            threats = [*nerve.of_casualties(unit, self._present[unit.id], count)] if count else []
            threats += [nerve.LEADER_LOST] * morale.leaderless(unit)
            threats += [_AIR_ATTACK] * (unit.id in self._strafed)
            unit.blooded |= bool(count)
            if threat := nerve.worst(threats):
                morale.confidence_test(play, unit, threat)
        morale.mourn(play)
        for unit in filter(morale.leaderless, survivors):
            morale.succeed(play, unit)

    def _suffer(self, target: Element, effect: Effect) -> list[str]:
        unit, said = self.owner(target), []
        target.damaged |= effect.damaged
        target.immobile |= effect.immobilised
        target.systems_down |= effect.systems_down
        if effect.destroyed:
            target.hurt, target.fell = target.wounds, self.battle.turn
        if effect.damaged or not target.alive:
            self.casualties[unit.id].add(target.id)
        if (needs := transport.lost_on(effect, crashed=effect.crashed)) and unit.aboard_of(target):
            said.append(self._passengers(unit, target, needs))
        if target.alive and (effect.immobilised or effect.systems_down):
            said += self._bail_out(unit, target)
        if not target.alive and unit.aboard_of(target):
            said.append(f"{self._set_down(target)}.")
        order = self.battle.stance(unit, "passengers")
        if (effect.immobilised and order != "sit") or (effect.damaged and order == "out"):
            self._leaving[target.id] = target
        return said

    def _dismount(self) -> None:
        """Those who leave a carrier that is still whole must sit out the rest of the attack."""
        for carrier in (each for each in self._leaving.values() if each.alive and not each.flying):
            unit = self.owner(carrier)
            if any(t.carrier == carrier.id for t in transport.alighting(self.battle, unit, 1)):
                self.play.tell(
                    "unload", f"{self._set_down(carrier)} of {carrier.id}.", unit=unit.id
                )

    def _set_down(self, carrier: Element) -> str:
        unit = self.owner(carrier)
        transport.set_down(self.battle, unit, teams := unit.aboard_of(carrier))
        return f"{listed(team.id for team in teams)} {'get' if teams[1:] else 'gets'} out"

    def _passengers(self, unit: Unit, carrier: Element, needs: int) -> str:
        teams = unit.aboard_of(carrier)
        faces = [self.play.dice().roll(6) if needs > 1 else 1 for _ in teams]
        lost = [team for team, face in zip(teams, faces, strict=True) if face >= needs]
        for team in lost:
            team.hurt = team.wounds
            self.casualties[unit.id].add(team.id)
            self._results[team.id] = "lost"
        result = strong(f"{listed(team.id for team in lost)} lost") if lost else "all safe"
        rolled = f" (lost on {needs}+ on a D6): {' '.join(map(str, faces))} →" if needs > 1 else ":"
        return f"Passengers{rolled} {result}."

    def _bail_out(self, unit: Unit, vehicle: Element) -> list[str]:
        needs = self.battle.house.bail_out
        if not needs or unit.cybertank or vehicle.flying:
            return []
        face = self.play.dice().roll(6)
        if face <= needs:
            vehicle.hurt, vehicle.fell = vehicle.wounds, self.battle.turn
            self._results[vehicle.id] = "abandoned"
            self.casualties[unit.id].add(vehicle.id)
        result = "stays" if vehicle.alive else strong("bails out")
        return [f"The crew (leaves on {needs} or less on a D6): {face} → {result}."]
