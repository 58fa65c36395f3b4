"""Shooting and fighting. Heroes' points are left to the players."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from campaign.referee.inputs import Choice, Flag, Number, Typed
from campaign.referee.odds import Odds
from campaign.referee.rolls import Roll
from campaign.referee.tray import Tray
from campaign.refusal import Refused
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.orders import Shot
from campaign.systems.platoon_scale.profiles import House
from campaign.systems.platoon_scale.rolls.troops import EXAMPLE, read_unit
from campaign.systems.platoon_scale.rules import armor, combat, odds, saves, shooting
from campaign.systems.platoon_scale.rules.dice import Die, shown
from campaign.systems.platoon_scale.rules.saves import Hit
from campaign.text import counted, strong

_COVER = Choice("The target's cover", {"none": 0, "light": 1, "heavy": 2, "super-heavy": 3})
#: Whether each arc is a flank.
_ARC = Choice("Where a vehicle is struck", {"front": False, "side": True, "rear": True})


def a_unit(about: str) -> Typed:
    """Return an input that is a unit."""
    return Typed(about, read_unit, takes_a_unit=True)


def _a_vehicle(text: str) -> Unit:
    if not (unit := read_unit(text)).armored:
        raise Refused("That is not a vehicle.", "Name one, such as buggy or heavy tank.")
    return unit


def _suffer(tray: Tray, unit: Unit, hits: Sequence[Hit]) -> None:
    """Roll a unit's saves or its penetration tests."""
    tray.facts |= {"hits": len(hits), "casualties": 0, "damage": []}
    (_penetrate if unit.armored else _save)(tray, unit, saves.in_order(hits))


def _penetrate(tray: Tray, vehicle: Unit, hits: Sequence[Hit]) -> None:
    results = []
    for hit in hits:
        if vehicle.alive:
            die = armor.roll_against(tray.dice("a penetration test"), vehicle, hit)
            results.append(armor.damage(die.face, die.need))
            armor.mark(vehicle, results[-1])
            tray.say(armor.test_told(die))
    tray.facts["damage"] = [done for done in results if done != "none"]
    tray.facts["casualties"] = vehicle.lost


def _save(tray: Tray, unit: Unit, hits: Sequence[Hit]) -> None:
    dice, wounded, standing = [], [], unit.alive
    for hit in hits:
        if (place := saves.victim(unit, hit)) is not None:
            figure = unit.figures[place]
            dice.append(Die.rolled(tray.dice("a save"), saves.needed(unit, figure, hit)))
            if not dice[-1].passes:
                figure.hurt += 1
                wounded.append(place)
    if dice:
        tray.say(f"Saves. {shown(dice)} → {saves.toll(unit, wounded)}.")
    tray.facts["casualties"] = standing - unit.alive


@dataclass(frozen=True, kw_only=True)
class Fire(Roll):
    """One unit shoots at another: its dice to hit, then saves or penetration."""

    name, title = "fire", "Fire"
    firer: Annotated[Unit, a_unit(f"Who fires: {EXAMPLE}")]
    target: Annotated[Unit, a_unit("At whom: 8 scavengers, or buggy")]
    cover: Annotated[int, _COVER] = 0
    aimed: Annotated[bool, Flag("The firer has not moved")] = False
    blast: Annotated[bool, Flag("Missiles are fired as a blast")] = False
    arc: Annotated[bool, _ARC] = False

    def make(self, tray: Tray) -> None:
        unit, target, shot, plain = self._set_up()
        volley = shooting.attacks(unit, shot)
        dice = [Die.rolled(tray.dice("to hit"), attack.need, attack.name) for attack in volley]
        landed = [attack for attack, die in zip(volley, dice, strict=True) if die.passes]
        tray.say(f"{shown(dice)} → {strong(counted(len(landed), 'hit'))}.")
        hits = []
        for attack in landed:
            hit = plain.model_copy(update={"ap": attack.ap})
            hits += saves.each(target, hit) if attack.blast else [hit]
        _suffer(tray, target, hits)
        threats = [plain.model_copy(update={"ap": attack.ap}) for attack in volley]
        if target.alive and armor.must_test(target, threats, House()):
            suppressive = "yes" if any(attack.weapon.suppressive for attack in volley) else "no"
            tray.offer("Suppression test", "suppression", "unit", suppressive=suppressive)

    def odds(self) -> Odds:
        return odds.of_a_shot(*self._set_up())

    def _set_up(self) -> tuple[Unit, Unit, Shot, Hit]:
        unit, target = self.firer.supposing(moved=not self.aimed), self.target.model_copy(deep=True)
        shot = Shot(unit="", target="", guns=tuple(shooting.guns(unit)), blast=self.blast)
        return unit, target, shot, Hit(cover=self.cover, flank=self.arc)


@dataclass(frozen=True, kw_only=True)
class Combat(Roll):
    """Close combat: a melee, a vehicle running troops down, or troops attacking a vehicle."""

    name, title = "combat", "Close combat"
    attacker: Annotated[Unit, a_unit("Who attacks: 8 brutes, reckless 2; or 4 marines, close AP 4")]
    defender: Annotated[Unit, a_unit("Who is attacked")]
    fought: Annotated[int, Number("Fights that the defender has had this turn", 0, 9)] = 0
    arc: Annotated[bool, _ARC] = False

    def make(self, tray: Tray) -> None:
        one = self.attacker.model_copy(deep=True)
        other = self.defender.model_copy(deep=True).supposing(fought=("",) * self.fought)
        if one.armored and other.armored:
            raise Refused("Both are vehicles.", "Use the ram roll.")
        tray.facts["winner"] = None
        if other.armored:
            _suffer(tray, other, [Hit(ap=armor.close_ap(f), flank=self.arc) for f in one.living])
            return
        lead = self._lead(tray, one, other)
        while not (lead or one.armored):
            lead = self._lead(tray, one, other)
        if one.armored and lead <= 0:
            tray.say(strong("The defender gets out of the way."))
            _suffer(tray, other, [])
            return
        tray.facts["winner"] = winner = "attacker" if lead > 0 else "defender"
        tray.say(f"The {winner} wins: {strong(counted(abs(lead), 'hit'))}.")
        _suffer(tray, other if lead > 0 else one, [Hit()] * abs(lead))

    def _lead(self, tray: Tray, one: Unit, other: Unit) -> int:
        first = combat.roll_score(
            tray.dice("the attacker's score"), one, other, one_die=one.armored
        )
        second = combat.roll_score(
            tray.dice("the defender's score"), other, one, one_die=one.armored
        )
        tray.say(f"Attacker: {first.working}.", f"Defender: {second.working}.")
        return first.total - second.total


@dataclass(frozen=True, kw_only=True)
class Penetration(Roll):
    """One hit on a vehicle."""

    name, title = "penetration", "Armor Penetration"
    vehicle: Annotated[
        Unit, Typed("What is hit: heavy tank, or buggy, A10, flank 8, breached 1", _a_vehicle, True)
    ]
    ap: Annotated[int, Number("The weapon's AP", 0, 20)]
    cover: Annotated[int, _COVER] = 0
    arc: Annotated[bool, _ARC] = False

    def make(self, tray: Tray) -> None:
        hit = Hit(ap=self.ap, cover=self.cover, flank=self.arc)
        _suffer(tray, self.vehicle.model_copy(deep=True), [hit])


@dataclass(frozen=True, kw_only=True)
class Ram(Roll):
    """One vehicle rams another, and both may be damaged."""

    name, title = "ram", "Ram"
    rammer: Annotated[Unit, Typed("The vehicle that rams", _a_vehicle, True)]
    rammed: Annotated[Unit, Typed("The vehicle that is rammed", _a_vehicle, True)]
    arc: Annotated[bool, _ARC] = False

    def make(self, tray: Tray) -> None:
        blows = (
            ("rammed", self.rammer, self.rammed, self.arc),
            ("rammer", self.rammed, self.rammer, False),
        )
        for who, by, struck, flank in blows:
            hit = Hit(ap=combat.skill(by).total, flank=flank)
            die = armor.roll_against(tray.dice(f"the blow to the {who}"), struck, hit, "Fight")
            tray.say(f"The {who}. {armor.test_told(die)}")
            tray.facts[who] = armor.damage(die.face, die.need)
