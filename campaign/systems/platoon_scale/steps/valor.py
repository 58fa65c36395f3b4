"""Spending a hero's points on dice that have been rolled."""

from collections.abc import Iterable, Mapping
from typing import Literal

from pydantic import JsonValue

from campaign.referee.menu import Form, Option
from campaign.systems.platoon_scale.battle import Battle, Play
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.rules import armor, points
from campaign.systems.platoon_scale.rules.dice import Die, Purpose, Throw, shown, successes
from campaign.systems.platoon_scale.rules.points import Nudge
from campaign.systems.platoon_scale.steps.asking import NO, Moment, Next
from campaign.text import counted


class Valor(Moment[Nudge | None]):
    """A unit may shift its own dice, or an enemy's save, by one for each point of Valor."""

    kind: Literal["valor"] = "valor"
    subject = "Valor on dice"

    def prompt(self, view: Battle, side: int) -> str:
        throw, unit = view.thrown, view.unit(self.unit)
        who, dice = view.unit(throw.unit), shown(throw.dice)
        if throw.purpose == "save":
            saves = "saves" if successes(throw.dice) else "fails to save"
            rolled = f"{who.figures[throw.figure].name} of {who.label} {saves}. {dice}."
        elif throw.purpose == "penetration":
            rolled = f"{who.label} hits the vehicle. {armor.test_told(throw.dice[0])}"
        else:
            rolled = (
                f"{who.label} rolls {'to hit' if throw.purpose == 'hit' else 'a test'}. {dice}."
            )
        return f"{rolled} {unit.label} has {unit.valor} Valor, and each shifts a die by 1."

    def menu(self, form: Form, view: Battle, side: int) -> Nudge | None:
        unit = view.unit(self.unit)
        ways = points.nudges(view.thrown, unit)
        options: list[Option[Nudge | None]] = [Option(NO, "Keep the Valor", None)]
        options += [
            Option(str(w.cost), f"Spend {w.cost} Valor", w, self._gain(view, w)) for w in ways
        ]
        stance = view.stance(unit, "valor")
        spends = stance == "any" or (stance != "never" and self._is_fatal(view))
        return self.choose(form, view, "Spend Valor?", options, spends and ways and ways[0].cost)

    def minor(self, public: Battle) -> bool:
        return public.thrown.purpose in ("hit", "save") and not self._is_fatal(public)

    def habits(self, view: Battle, order: Nudge | None) -> Iterable[tuple[str, str, JsonValue]]:
        if self._is_fatal(view):
            return [(self.unit, "valor", "life" if order else "never")]
        return [(self.unit, "valor", "any" if order else "life")]

    def apply(self, play: Play, orders: Mapping[int, Nudge | None]) -> None:
        if way := orders[self.side]:
            unit, gain = play.state.unit(self.unit), self._gain(play.state, way)
            points.spend(unit, "valor", way.cost)
            shift(play.state.thrown, way)
            play.tell("valor", f"{unit.label} spends {way.cost} Valor: {gain.lower()}.", brief="")

    def _is_fatal(self, view: Battle) -> bool:
        throw = view.thrown
        figure = view.unit(throw.unit).figures[throw.figure]
        own = throw.purpose == "save" and throw.unit == self.unit
        return own and figure.hero and figure.hurt + 1 == figure.wounds

    def _gain(self, view: Battle, way: Nudge) -> str:
        throw = view.thrown
        if throw.purpose == "penetration":
            die = throw.dice[0]
            return armor.WORDS[armor.damage(die.face, die.need, way.cost)].capitalize()
        if throw.purpose == "save":
            return "The save is made" if throw.unit == self.unit else "The enemy's save fails"
        if throw.purpose == "hit":
            return counted(len(way.shifts), "more hit")
        return counted(len(way.shifts), "more success", "more successes")


def shift(throw: Throw, way: Nudge) -> None:
    """Alter some dice."""
    for place, by in way.shifts.items():
        throw.dice[place].shift += by


def offer(unit: Unit | None) -> list[Valor]:
    """Return the question for a unit, if it has any Valor."""
    return [Valor(side=unit.side, unit=unit.id)] if unit and unit.valor else []


def throw(play: Play, unit: Unit, purpose: Purpose, dice: list[Die], then: Next) -> None:
    """Lay down a unit's dice, let its heroes alter them, and go on to the step that reads them."""
    play.state.throw = Throw(unit=unit.id, purpose=purpose, dice=dice)
    play.then(*offer(unit if dice else None), then)
