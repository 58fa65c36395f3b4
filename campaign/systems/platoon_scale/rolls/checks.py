"""Tests and tables that are rolled by themselves."""

from dataclasses import dataclass
from typing import Annotated

from campaign.referee.inputs import Choice, Flag, Number
from campaign.referee.rolls import Roll
from campaign.referee.tray import Tray
from campaign.refusal import Refused
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.rolls.attacks import a_unit
from campaign.systems.platoon_scale.rules import armor, morale, support, terrain
from campaign.systems.platoon_scale.rules.dice import D10, Die, Tally, shown, successes
from campaign.text import counted, inches, strong

_QUALITY = Number("The unit's Quality", 2, 10)
_SORTS = ("difficult", "dangerous")


@dataclass(frozen=True, kw_only=True)
class Suppression(Roll):
    """A suppression test, for a unit that has been shot at or has fought."""

    name, title = "suppression", "Suppression test"
    unit: Annotated[Unit, a_unit("Who is left, and how many are lost: 3 marines, lost 4")]
    suppressive: Annotated[bool, Flag("A suppressive weapon fired at it")] = False

    def make(self, tray: Tray) -> None:
        dice = morale.roll_test(tray.dice("the test"), self.unit, suppressive=self.suppressive)
        tray.say(morale.test_told(self.unit, dice))
        tray.facts["result"] = morale.result(self.unit, successes(dice)).word


@dataclass(frozen=True, kw_only=True)
class Initiative(Roll):
    """Who goes first in this turn."""

    name, title = "initiative", "Initiative"
    shaken: Annotated[int, Number("Your units that are shaken or worse", 0, 40)] = 0
    enemy_shaken: Annotated[int, Number("Enemy units that are shaken or worse", 0, 40)] = 0

    def make(self, tray: Tray) -> None:
        sides, penalties = ("Roller", "Enemy"), (self.shaken, self.enemy_shaken)
        winner, rolls = morale.roll_off(tray.dice("initiative"), sides, penalties)
        tray.facts["winner"] = who = sides[winner].lower()
        tray.say(f"{rolls}. The {strong(who)} has the initiative.")


@dataclass(frozen=True, kw_only=True)
class Strike(Roll):
    """A call for fire support, and how far it goes wide."""

    name, title = "strike", "Fire support"
    quality: Annotated[int, _QUALITY]

    def make(self, tray: Tray) -> None:
        die = Die.rolled(tray.dice("the Quality test"), Tally("Quality", self.quality))
        hour = 0 if die.passes else tray.dice("the direction").roll(support.CLOCK)
        where = f"{inches(die.face)} wide, at {hour} o'clock" if hour else "on target"
        tray.say(f"{shown([die])} → {strong(where)}.")
        tray.facts |= {"inches": die.face * bool(hour), "hour": hour or None}


@dataclass(frozen=True, kw_only=True)
class Stunt(Roll):
    """A climb or a jump."""

    name, title = "stunt", "Stunt"
    quality: Annotated[int, _QUALITY]

    def make(self, tray: Tray) -> None:
        dice = terrain.roll_stunt(tray.dice("the stunt"), Tally("Quality", self.quality))
        tray.say(f"{shown(dice)} → {strong(terrain.STUNTS[successes(dice)])}.")
        tray.facts["successes"] = successes(dice)


@dataclass(frozen=True, kw_only=True)
class Terrain(Roll):
    """A vehicle enters difficult or dangerous terrain, or troops stop in dangerous terrain."""

    name, title = "terrain", "Terrain"
    unit: Annotated[Unit, a_unit("Who is in it: 5 marines, or buggy, immobilized, battered 1")]
    ground: Annotated[str, Choice("What it is in", {sort: sort for sort in _SORTS})]

    def make(self, tray: Tray) -> None:
        tray.facts |= {"saves": 0, "result": None, "damage": None}
        if self.ground == "dangerous" and not self.unit.hull:
            dice = [Die.rolled(tray.dice("footing"), terrain.FOOTING) for _ in self.unit.living]
            tray.facts["saves"] = caught = len(dice) - successes(dice)
            tray.say(f"{shown(dice)} → {strong(counted(caught, 'figure'))} must save.")
            return
        if self.ground not in terrain.risks(self.unit):
            raise Refused(f"That takes no roll in {self.ground} terrain.", "Just move it.")
        mishap, rolled = terrain.roll_for(tray.dice("the terrain"), self.unit, self.ground)
        tray.say(f"{rolled} → {strong(mishap)}.")
        tray.facts["result"] = mishap
        if mishap == "damaged":
            face = tray.dice("the damage").roll(D10)
            tray.facts["damage"] = done = armor.terrain_damage(face)
            tray.say(f"Damage: {face} → {strong(armor.WORDS[done])}.")


@dataclass(frozen=True, kw_only=True)
class Power(Roll):
    """A hero casts a power, and another may resist it."""

    name, title = "power", "Power"
    difficulty: Annotated[int, Number("The power's difficulty", 2, 10)]
    grit: Annotated[int, Number("Grit spent to cast it", 1, 10)]
    resist: Annotated[int, Number("Grit spent to resist it", 0, 10)] = 0

    def make(self, tray: Tray) -> None:
        cast = support.roll_power(tray.dice("casting"), self.difficulty, self.grit)
        resisted = support.roll_power(tray.dice("resisting"), self.difficulty, self.resist)
        tray.facts["cast"] = holds = support.takes_hold(cast, resisted)
        tray.say(f"Casting. {shown(cast)}.", *[f"Resisting. {shown(resisted)}."] * bool(resisted))
        tray.say(strong("It takes effect." if holds else "It fails."))
