"""Calling down a strike, and casting a power."""

from collections.abc import Iterable, Mapping
from typing import Literal

from pydantic import JsonValue

from campaign.kit.battle import Blast
from campaign.referee.menu import Form, Option
from campaign.systems.platoon_scale import wording
from campaign.systems.platoon_scale.battle import Battle, Play
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.profiles import Power
from campaign.systems.platoon_scale.rules import armor, morale, points, saves, shooting, support
from campaign.systems.platoon_scale.rules.dice import Die, shown, successes
from campaign.systems.platoon_scale.steps import harm, valor, volley
from campaign.systems.platoon_scale.steps.asking import NO, Moment, Next, Step
from campaign.systems.platoon_scale.steps.morale import Suppression
from campaign.table import places
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.text import counted, inches, listed, strong


def call(play: Play, unit: Unit, mark: Point) -> None:
    """Have a unit call for fire support."""
    battle = play.state
    battle.strikes[unit.side] -= 1
    where = places.describe(battle.table, mark)
    aimed_at = next((f"{u.label}, at {where}" for u in battle.on_table if u.at == mark), where)
    text = f"{strong(unit.label)} calls a strike on {aimed_at}."
    play.tell("call", text, arrows=[wording.line_of_fire(unit, mark)])
    under = shooting.caught(battle, Disc(mark, battle.house.strike_radius))
    enemies = (other for other in under if other.side != unit.side)
    questions = (step for enemy in enemies for step in volley.offer_hunker(battle, enemy, unit))
    play.then(*questions, ConfirmStrike(unit=unit.id, mark=mark))


class ConfirmStrike(Step):
    """The caller takes its Quality test."""

    kind: Literal["confirm-strike"] = "confirm-strike"
    unit: str
    mark: Point

    def run(self, play: Play) -> None:
        unit = play.state.unit(self.unit)
        die = Die.rolled(play.dice(), morale.quality(unit))
        valor.throw(play, unit, "test", [die], StrikeLands(mark=self.mark))


class StrikeLands(Step):
    """A strike lands: on its mark if the caller has passed its test, or else wide."""

    kind: Literal["strike-lands"] = "strike-lands"
    mark: Point

    def run(self, play: Play) -> None:
        battle, house, [die] = play.state, play.state.house, play.state.thrown.dice
        at, where = self.mark, "on target"
        if not die.passes:
            hour = play.dice().roll(support.CLOCK)
            at = support.deviated(battle.unit(battle.thrown.unit).at, at, die.face, hour, house)
            where = f"{inches(die.face)} wide, at {hour} o'clock"
        battle.blasts.append(Blast(name="Strike", at=at, radius=house.strike_radius))
        caught = shooting.caught(battle, Disc(at, house.strike_radius))
        result = f"{strong(where)}, catching {listed(unit.label for unit in caught) or 'no one'}."
        play.tell(
            "strike",
            f"The caller tests. {shown([die])} → the strike lands {result}",
            brief=f"The strike lands {result}",
        )
        steps: list[Next] = []
        tests: list[Next] = []
        for unit in caught:
            overhead = shooting.hit_from(battle, at, unit, house.strike_ap)
            hit = overhead.model_copy(update={"flank": house.strike_hits == "flank"})
            steps += harm.strike(unit, saves.each(unit, hit))
            if armor.must_test(unit, [hit], house):
                tests.append(Suppression(unit=unit.id, suppressive=house.strike_suppressive))
        play.then(*steps, *tests)


class Cast(Step):
    """A hero rolls a die for each point of Grit that it puts into a power."""

    kind: Literal["cast"] = "cast"
    unit: str
    target: str
    grit: int

    def run(self, play: Play) -> None:
        unit, target = play.state.unit(self.unit), play.state.unit(self.target)
        hero = support.caster(unit, target)
        assert hero is not None
        assert hero.power is not None
        hero.grit -= self.grit
        dice = support.roll_power(play.dice(), hero.power.difficulty, self.grit)
        text = f"{hero.name} of {unit.label} casts {strong(hero.power.name)} at {target.label}."
        play.tell("cast", text, unit=unit.id, target=target.id)
        valor.throw(play, unit, "test", dice, CastResult(target=target.id, power=hero.power))


class CastResult(Step):
    """A power with a success goes on to its target."""

    kind: Literal["cast-result"] = "cast-result"
    target: str
    power: Power

    def run(self, play: Play) -> None:
        throw, target = play.state.thrown, play.state.unit(self.target)
        passed = counted(successes(throw.dice), "success", "successes")
        play.tell(
            "casting",
            f"{shown(throw.dice)} → {passed if successes(throw.dice) else 'the power fails'}.",
            brief="",
        )
        if successes(throw.dice):
            play.then(
                Resist(
                    side=target.side,
                    unit=target.id,
                    by=throw.unit,
                    power=self.power,
                    cast=throw.dice,
                )
            )


class Resist(Moment[int]):
    """A hero whose unit a power is cast at may spend Grit to cancel its successes."""

    kind: Literal["resist"] = "resist"
    subject = "resisting powers"
    by: str
    power: Power
    cast: list[Die]

    def prompt(self, view: Battle, side: int) -> str:
        passed = counted(successes(self.cast), "success", "successes")
        caster, unit = view.unit(self.by), view.unit(self.unit)
        return f"{caster.label} casts {self.power.name} at {unit.label}, with {passed}."

    def menu(self, form: Form, view: Battle, side: int) -> int:
        unit, note = view.unit(self.unit), f"Each {self.power.difficulty}+ cancels a success"
        options = [Option(NO, "Do not resist", 0)]
        enough = range(successes(self.cast), unit.grit + 1)
        options += [Option(str(n), f"Spend {n} Grit", n, note) for n in enough]
        usual = view.stance(unit, "resist") == "yes" and unit.grit
        return self.choose(form, view, "Resist it?", options, usual)

    def habits(self, view: Battle, order: int) -> Iterable[tuple[str, str, JsonValue]]:
        return [(self.unit, "resist", "yes" if order else NO)]

    def apply(self, play: Play, orders: Mapping[int, int]) -> None:
        unit, grit = play.state.unit(self.unit), orders[self.side]
        points.spend(unit, "grit", grit)
        dice = support.roll_power(play.dice(), self.power.difficulty, grit)
        valor.throw(
            play, unit, "test", dice, PowerEffect(by=self.by, power=self.power, cast=self.cast)
        )


class PowerEffect(Step):
    """A power takes effect, unless all its successes have been cancelled."""

    kind: Literal["power-effect"] = "power-effect"
    by: str
    power: Power
    cast: list[Die]

    def run(self, play: Play) -> None:
        battle, dice = play.state, play.state.thrown.dice
        unit, holds = battle.unit(battle.thrown.unit), support.takes_hold(self.cast, dice)
        result = strong(counted(self.power.hits, "hit") if holds else "no effect")
        resisted = f"{unit.label} tries to resist. {shown(dice)}" if dice else "It is not resisted"
        brief = f"{self.power.name.capitalize()} on {unit.label}: {result}."
        play.tell("power", f"{resisted} → {result}.", brief=brief, holds=holds)
        if holds:
            hit = shooting.hit_from(battle, battle.unit(self.by).at, unit, self.power.ap)
            play.then(*harm.strike(unit, [hit] * self.power.hits, self.by))
