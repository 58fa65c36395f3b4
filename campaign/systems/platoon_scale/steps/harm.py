"""Hits on anything: saves for infantry, penetration for vehicles, and what a wreck does."""

from collections.abc import Sequence
from typing import Literal

from campaign.kit import placing
from campaign.kit.battle import Blast
from campaign.systems.platoon_scale.battle import Play
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.rules import armor, movement, saves, shooting, terrain
from campaign.systems.platoon_scale.rules.armor import Damage
from campaign.systems.platoon_scale.rules.dice import D10, Die, Throw
from campaign.systems.platoon_scale.rules.saves import Hit
from campaign.systems.platoon_scale.steps import saving, valor
from campaign.systems.platoon_scale.steps.asking import Next, Step
from campaign.systems.platoon_scale.steps.morale import Suppression
from campaign.table.discs import Disc
from campaign.text import counted, listed, strong

_MISHAPS = {"clear": "it gets through", "damaged": "seriously damaged"}


def strike(unit: Unit, hits: Sequence[Hit], by: str = "") -> list[Next]:
    """Return the steps in which a unit suffers some hits."""
    if not unit.armored:
        return saving.take(unit, hits, by)
    tests = (PenetrationTest(unit=unit.id, hit=hit, by=by) for hit in saves.in_order(hits))
    return [*tests, NoDamage(unit=unit.id)]


class PenetrationTest(Step):
    """One Armor Penetration test."""

    kind: Literal["penetration-test"] = "penetration-test"
    unit: str
    hit: Hit
    by: str

    def run(self, play: Play) -> None:
        battle, vehicle = play.state, play.state.able(self.unit)
        if vehicle is None:
            return
        attacker = battle.able(self.by)
        die = armor.roll_against(play.dice(), vehicle, self.hit)
        battle.throw = Throw(unit=self.by or self.unit, purpose="penetration", dice=[die])
        hostile = attacker if attacker and attacker.side != vehicle.side else None
        play.then(*valor.offer(hostile), PenetrationResult(unit=self.unit))


class PenetrationResult(Step):
    """A penetration test takes effect: the one in hand, or a ram's that was rolled earlier."""

    kind: Literal["penetration-result"] = "penetration-result"
    unit: str
    die: Die | None = None

    def run(self, play: Play) -> None:
        battle, vehicle = play.state, play.state.unit(self.unit)
        die = self.die or battle.thrown.dice[0]
        done = armor.damage(die.face, die.need, die.shift)
        if done == "none":
            battle.untold.append(Throw(unit=vehicle.id, purpose="penetration", dice=[die]))
            return
        NoDamage(unit=vehicle.id).run(play)
        brief = f"{vehicle.label}: {strong(armor.WORDS[done])}."
        text = f"{vehicle.label} is hit. {armor.test_told(die)}"
        play.tell("penetration", text, brief=brief, unit=vehicle.id, result=done)
        damage(play, vehicle, done)


class NoDamage(Step):
    """Tells together of the penetration tests that have done nothing to a vehicle."""

    kind: Literal["no-damage"] = "no-damage"
    unit: str

    def run(self, play: Play) -> None:
        battle, vehicle = play.state, play.state.unit(self.unit)
        dice = [throw.dice[0] for throw in battle.untold if throw.unit == vehicle.id]
        battle.untold = []
        if dice:
            stopped = f"{vehicle.label} stops {counted(len(dice), 'hit')}."
            text = f"{stopped} {armor.failures_told(dice)}"
            play.tell("penetration", text, brief=stopped, unit=vehicle.id, result="none")


def damage(play: Play, vehicle: Unit, done: Damage) -> None:
    """Damage a vehicle. If it is lost, its passengers are thrown out, and it may explode."""
    battle = play.state
    armor.mark(vehicle, done)
    if vehicle.alive:
        return
    steps: list[Next] = []
    if done == "explodes":
        battle.blasts.append(Blast(name=vehicle.name, at=vehicle.at, radius=armor.EXPLOSION))
        for unit in shooting.caught(battle, Disc(vehicle.at, armor.EXPLOSION)):
            if not unit.vehicle:
                steps += strike(unit, saves.each(unit, shooting.hit_from(battle, vehicle.at, unit)))
    passengers = battle.passengers(vehicle)
    placing.take_off(battle, vehicle, "destroyed")
    for unit in passengers:
        placing.stand(battle, unit, movement.entry(battle, unit, unit.at))
        unit.go.done = unit.go.moved = unit.go.shot = True
        steps += strike(unit, saves.each(unit, Hit(), battle.house.passenger_saves))
        steps += [Suppression(unit=unit.id)] * battle.house.passengers_test
    if passengers:
        play.tell("bail", f"Thrown from the wreck: {listed(unit.label for unit in passengers)}.")
    play.then(*steps)


def risk(play: Play, vehicle: Unit, sort: str) -> terrain.Mishap:
    """Roll for a vehicle in difficult or dangerous terrain, and leave it stuck if it is."""
    dice, hull = play.dice(), vehicle.hull
    assert hull is not None
    mishap, rolled = terrain.roll_for(dice, vehicle, sort)
    hull.stuck |= mishap == "stuck"
    if mishap in ("immobilized", "damaged"):
        armor.mark(vehicle, "immobilized")
    result = (
        "no further harm"
        if mishap == "clear" and hull.immobilized
        else _MISHAPS.get(mishap, mishap)
    )
    text = f"{vehicle.label} in {sort} terrain: {rolled} → {strong(result)}."
    play.tell("terrain", text, brief=text * (mishap != "clear"), unit=vehicle.id, result=mishap)
    return mishap


class Stranded(Step):
    """A vehicle that is immobilized in dangerous terrain rolls again in each turn."""

    kind: Literal["stranded"] = "stranded"
    unit: str

    def run(self, play: Play) -> None:
        vehicle = play.state.able(self.unit)
        if vehicle and risk(play, vehicle, "dangerous") == "damaged":
            play.then(TerrainDamage(unit=self.unit))


class TerrainDamage(Step):
    """A vehicle rolls for the serious damage that dangerous terrain has done it."""

    kind: Literal["terrain-damage"] = "terrain-damage"
    unit: str

    def run(self, play: Play) -> None:
        if vehicle := play.state.able(self.unit):
            done = armor.terrain_damage(face := play.dice().roll(D10))
            text = f"{vehicle.label} rolls {face} for damage → {strong(armor.WORDS[done])}."
            play.tell("terrain-damage", text, unit=vehicle.id, result=done)
            damage(play, vehicle, done)
