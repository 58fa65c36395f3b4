"""Suppression tests, rallying and flight."""

from collections.abc import Iterable, Mapping
from typing import Literal

from pydantic import JsonValue

from campaign.kit import placing
from campaign.referee.menu import Form, Option
from campaign.systems.platoon_scale.battle import MOVEMENT, Battle, Play
from campaign.systems.platoon_scale.forces import Morale, Unit
from campaign.systems.platoon_scale.rules import morale, movement, points, shooting
from campaign.systems.platoon_scale.rules.dice import Throw, successes
from campaign.systems.platoon_scale.rules.points import Nudge
from campaign.systems.platoon_scale.steps import saving, valor
from campaign.systems.platoon_scale.steps.asking import NO, Moment, Step
from campaign.table import paths, places
from campaign.table.paths import SLACK
from campaign.text import inches, listed, strong


class Suppression(Step):
    """A unit that has been shot at or has fought takes its test, unless it is already broken."""

    kind: Literal["suppression"] = "suppression"
    unit: str
    suppressive: bool = False

    def run(self, play: Play) -> None:
        if (unit := play.state.able(self.unit)) and not unit.broken:
            dice = morale.roll_test(play.dice(), unit, suppressive=self.suppressive)
            play.state.throw = Throw(unit=unit.id, purpose="suppression", dice=dice)
            play.then(
                *[Grit(side=unit.side, unit=unit.id)] * bool(unit.grit + unit.valor),
                SuppressionResult(),
            )


class Grit(Moment[Nudge | None]):
    """A unit may spend Grit, and then Valor, on the dice of its suppression test."""

    kind: Literal["grit"] = "grit"
    subject = "points on suppression tests"

    def prompt(self, view: Battle, side: int) -> str:
        unit = view.unit(self.unit)
        test = morale.test_told(unit, view.thrown.dice)
        left = f"It has {unit.grit} Grit and {unit.valor} Valor, and each shifts a die by 1."
        return f"{unit.label} tests for suppression. {test} {left}"

    def menu(self, form: Form, view: Battle, side: int) -> Nudge | None:
        unit, now = view.unit(self.unit), self._result(view, None)
        ways = points.raises(view.thrown.dice, unit.grit + unit.valor)
        options: list[Option[Nudge | None]] = [
            Option(NO, "Keep the points", None, f"It is {now.word}")
        ]
        options += [
            Option(
                str(w.cost), f"Spend {_price(unit, w)}", w, f"It is {self._result(view, w).word}"
            )
            for w in ways
        ]
        dreaded = view.stance(unit, "grit")
        enough = [w for w in ways if self._result(view, w) < dreaded <= now]
        enough += ways[: bool(dreaded) and now == Morale.BROKEN]
        return self.choose(form, view, "Spend points?", options, enough and enough[0].cost)

    def minor(self, public: Battle) -> bool:
        return self._result(public, None) < Morale.PINNED

    def habits(self, view: Battle, order: Nudge | None) -> Iterable[tuple[str, str, JsonValue]]:
        now = self._result(view, None)
        dreaded = max(now, Morale.PINNED) if order else max(now + 1, Morale.SUPPRESSED)
        return [(self.unit, "grit", int(dreaded) % len(Morale))]

    def apply(self, play: Play, orders: Mapping[int, Nudge | None]) -> None:
        if way := orders[self.side]:
            unit = play.state.unit(self.unit)
            play.tell("grit", f"{unit.label} spends {_price(unit, way)} on its test.", brief="")
            points.spend(unit, "valor", max(0, way.cost - unit.grit))
            points.spend(unit, "grit", way.cost)
            valor.shift(play.state.thrown, way)

    def _result(self, view: Battle, way: Nudge | None) -> Morale:
        passed = successes(view.thrown.dice) + (len(way.shifts) if way else 0)
        return morale.result(view.unit(self.unit), passed)


def _price(unit: Unit, way: Nudge) -> str:
    grit = min(unit.grit, way.cost)
    return listed(f"{n} {what}" for n, what in ((grit, "Grit"), (way.cost - grit, "Valor")) if n)


class SuppressionResult(Step):
    """A test takes effect. A hero may rally the unit before it flees."""

    kind: Literal["suppression-result"] = "suppression-result"

    def run(self, play: Play) -> None:
        battle, dice = play.state, play.state.thrown.dice
        unit = battle.unit(battle.thrown.unit)
        state = morale.result(unit, successes(dice))
        morale.suffer(unit, state, battle.turn)
        still = f" It is still {unit.morale.word}." * (unit.morale > state)
        text = f"{unit.label} tests for suppression. {morale.test_told(unit, dice)}{still}"
        brief = f"{unit.label} is {strong(unit.morale.word)}." * bool(state)
        play.tell("suppression", text, brief=brief, unit=unit.id, result=state.word)
        if state:
            play.then(*rallies(battle, [unit], fresh=True), Flee(unit=unit.id))


def ralliers(battle: Battle, unit: Unit) -> list[Unit]:
    """Return the units whose heroes could rally a unit, the nearest first."""
    heroes = (hero for hero in battle.force(unit.side) if hero.valor)
    near = (hero for hero in heroes if hero.gap_to(unit) <= morale.RALLY_REACH + SLACK)
    return sorted((h for h in near if h is unit or not h.broken), key=unit.range_to)


def rallies(battle: Battle, units: Iterable[Unit], *, fresh: bool = False) -> list["Rally"]:
    """Return the question for each of some units that could be rallied, the worst off first.

    One that is only shaken is asked about just once, when that is `fresh`.
    """
    least = Morale.SHAKEN if fresh else Morale.PINNED
    troubled = [unit for unit in units if unit.morale >= least and ralliers(battle, unit)]
    troubled.sort(key=lambda unit: -unit.morale)
    return [Rally(side=unit.side, unit=unit.id, fresh=fresh) for unit in troubled]


class Rally(Moment[str]):
    """A hero within 6" may spend a point of Valor to clear a unit's morale."""

    kind: Literal["rally"] = "rally"
    subject = "rallying"
    #: It has only just taken its test.
    fresh: bool = False

    def prompt(self, view: Battle, side: int) -> str:
        unit = view.unit(self.unit)
        return f"{unit.label} is {morale.explained(unit.morale)}. For 1 Valor, a hero ends that."

    def menu(self, form: Form, view: Battle, side: int) -> str:
        unit = view.unit(self.unit)
        heroes = ralliers(view, unit)
        options = [Option(NO, "Do not rally", "")]
        options += [
            Option(
                hero.id, f"Rally, by {_whose(hero, unit)}", hero.id, f"It has {hero.valor} Valor"
            )
            for hero in heroes
        ]
        wanted = 0 < view.stance(unit, "rally") <= unit.morale
        return self.choose(form, view, "Rally it?", options, wanted and heroes and heroes[0].id)

    def minor(self, public: Battle) -> bool:
        """A rally can wait, unless the unit is about to flee, fight, move or shoot."""
        unit = public.unit(self.unit)
        if self.fresh:
            urgent = unit.broken
        else:
            urgent = public.phase == MOVEMENT or shooting.entitled(public, unit)
        return unit.morale < Morale.PINNED or not (urgent or public.foes(unit))

    def habits(self, view: Battle, order: str) -> Iterable[tuple[str, str, JsonValue]]:
        now = view.unit(self.unit).morale
        from_when = max(now, Morale.PINNED) if order else Morale.BROKEN * (now < Morale.BROKEN)
        return [(self.unit, "rally", int(from_when))]

    def apply(self, play: Play, orders: Mapping[int, str]) -> None:
        if orders[self.side]:
            unit, hero = play.state.unit(self.unit), play.state.unit(orders[self.side])
            points.spend(hero, "valor", 1)
            unit.rally()
            text = f"{strong(unit.label)} is rallied by {_whose(hero, unit)}, for 1 Valor."
            play.tell("rally", text)


def _whose(hero: Unit, unit: Unit) -> str:
    return "its own hero" if hero.id == unit.id else f"the hero of {hero.label}"


class Flee(Step):
    """A broken unit makes its maximum move toward the nearest edge that it safely can."""

    kind: Literal["flee"] = "flee"
    unit: str

    def run(self, play: Play) -> None:
        battle, unit = play.state, play.state.able(self.unit)
        if not (unit and unit.broken):
            return
        who, found = strong(unit.label), movement.escape(battle, unit)
        if found is None:
            placing.take_off(battle, unit, "fled")
            play.tell("flight", f"{who} has no safe way to flee, and is lost.", unit=unit.id)
            return
        (edge, way), run = found, movement.Stride(battle, unit).limit
        unit.prone = unit.overwatch = False
        unit.go.done = unit.go.moved = unit.go.shot = True
        if movement.cost(battle, unit, way) <= run + SLACK:
            placing.take_off(battle, unit, "fled", edge)
            text = f"{who} flees off the {edge} edge."
        else:
            far = movement.within(battle, unit, way, run)
            way = placing.travel(play, unit, paths.between(way, 0, far))
            where = places.describe(battle.table, unit.at)
            text = f"{who} flees {inches(paths.length(way))} toward the {edge} edge, to {where}."
        play.tell("flight", text, arrows=placing.trail(unit, way), unit=unit.id)
        saving.brave_the_ground(play, unit)
