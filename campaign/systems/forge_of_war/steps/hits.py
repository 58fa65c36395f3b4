"""Hits on troops, which are taken as markers or as losses."""

from collections.abc import Mapping
from typing import Literal

from pydantic import JsonValue

from campaign.kit import placing
from campaign.kit.asking import Habits, UnitMoment
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Pace, Play
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules import damage
from campaign.text import counted, listed, strong


class TakeHits(UnitMoment[Battle, tuple[int, str]]):
    """Troops take each hit as a marker or as a wound, and say who falls first."""

    kind: Literal["hits"] = "hits"
    subject = "hits"
    hits: int
    by: str | None = None

    def asks(self, public: Battle, own: Battle, side: int, pace: Pace) -> bool:
        """Who falls first is not worth a question by itself, unless the side wants it."""
        matters = bool(own.unit(self.unit).room) or self.kind in own.sides[side].insists
        return matters and super().asks(public, own, side, pace)

    def prompt(self, view: Battle, side: int) -> str:
        unit = view.unit(self.unit)
        return (
            f"{unit.label} takes {counted(self.hits, 'hit')}. Each is a loss, or else a D-marker: "
            f"-1 to all its rolls until it rallies. It carries {unit.markers} of {unit.cap}."
        )

    def menu(self, form: Form, view: Battle, side: int) -> tuple[int, str]:
        unit = view.unit(self.unit)
        most = min(self.hits, unit.room)
        life = sum(figure.wounds - figure.hurt for figure in unit.figures)
        if self.hits - most >= life:
            return 0, "basic"
        options = [self._option(unit, n) for n in range(most, -1, -1)]
        usual = self._usual(unit, view.stance(unit, "hits"))
        question = Question("markers", "Hits", "How does it take them?", str(usual))
        markers = form.one(question, options)
        form.say(f"{unit.label} takes {form.answers[-1].label}.")
        return markers, self._ask_who(form, view, unit) if markers < self.hits else "basic"

    def habits(self, view: Battle, order: tuple[int, str]) -> Habits:
        unit = view.unit(self.unit)
        ways = (way for way in ("markers", "figures") if self._usual(unit, way) == order[0])
        return [(self.unit, "hits", next(ways, "one"))]

    def apply(self, play: Play[Battle], orders: Mapping[int, tuple[int, str]]) -> None:
        battle, (markers, first) = play.state, orders[self.side]
        unit = battle.unit(self.unit)
        unit.markers += markers
        before = unit.alive
        _wound(unit, self.hits - markers, first)
        if unit.alive:
            report(play, unit, markers, self.hits - markers, before - unit.alive)
        else:
            play.tell("destroyed", f"{strong(unit.label)} is wiped out.", unit=unit.id)
            remove(battle, unit, self.by)

    def _usual(self, unit: Unit, way: JsonValue) -> int:
        wanted = {"markers": self.hits, "one": max(0, 1 - unit.markers)}.get(str(way), 0)
        return min(wanted, self.hits, unit.room)

    def _option(self, unit: Unit, markers: int) -> Option[int]:
        after, wounds = unit.model_copy(deep=True), self.hits - markers
        _wound(after, wounds, "basic")
        kills = unit.alive - after.alive == wounds
        lost = counted(wounds, "loss", "losses") if kills else counted(wounds, "wound")
        label = listed([counted(markers, "marker")] * bool(markers) + [lost] * bool(wounds))
        carried = unit.markers + markers
        shaken = f", at -{carried} to its rolls" * bool(carried)
        return Option(
            str(markers), label, markers, f"{counted(after.alive, 'figure')} left{shaken}"
        )

    def _ask_who(self, form: Form, view: Battle, unit: Unit) -> str:
        kinds = {
            figure.weapon if figure.role == "special" and figure.weapon else figure.role: figure
            for figure in unit.figures
            if figure.alive
        }
        options = [
            Option(key, "Basic weapons" if f.role == "basic" else f.name, key)
            for key, f in kinds.items()
        ]
        wanted = (view.stance(unit, "losses"), "basic", "special", "leader")
        usual = next(key for role in wanted for key, f in kinds.items() if f.role == role)
        question = Question("losses", "First to fall", "Who falls first?", usual, preset=True)
        return form.one(question, options)


def _wound(unit: Unit, wounds: int, first: str) -> None:
    for _ in range(wounds):
        if figure := damage.next_to_fall(unit, first):
            figure.hurt += 1


def report(play: Play[Battle], unit: Unit, markers: int, wounds: int, fallen: int) -> None:
    """Tell what a unit has just taken."""
    parts = {
        f"takes {counted(markers, 'marker')} ({unit.markers} of {unit.cap})": markers,
        f"loses {counted(fallen, 'figure')} ({unit.alive} left)": fallen,
        f"takes {counted(wounds, 'wound')}": wounds and not fallen,
    }
    text = f"{unit.label} {listed(part for part, count in parts.items() if count)}."
    play.tell("losses", text, to=play.state.audience(unit), unit=unit.id)


def remove(battle: Battle, unit: Unit, by: str | None) -> None:
    """Take a unit off the table, to the credit of any enemy that did it."""
    placing.take_off(battle, unit, "destroyed")
    if by and (victor := battle.unit(by)).side != unit.side:
        victor.triumphant = True
