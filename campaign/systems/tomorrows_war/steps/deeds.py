"""The actions that no one may react to."""

from typing import Literal

from campaign.systems.tomorrows_war import marks, views, wording
from campaign.systems.tomorrows_war.battle import Play, Step
from campaign.systems.tomorrows_war.forces import Ambush
from campaign.systems.tomorrows_war.procedures import custody, irregulars, moving, recall
from campaign.systems.tomorrows_war.rules import hiding, net
from campaign.systems.tomorrows_war.rules.checks import check, quality
from campaign.systems.tomorrows_war.steps.chain import Search
from campaign.table import grid
from campaign.text import strong


class GoOnOverwatch(Step):
    """A unit gives up its activation to cover the others."""

    kind: Literal["go-on-overwatch"] = "go-on-overwatch"
    unit: str

    def run(self, play: Play) -> None:
        unit = play.state.unit(self.unit)
        if "recalled" in unit.marks:
            unit.turn.activated = True
            recall.withdraw(play, unit)
            return
        unit.turn.activated = unit.turn.overwatch = True
        to = views.audience(play.state, unit)
        play.tell("overwatch", f"{unit.label} goes on Overwatch.", to=to, unit=unit.id)


class HoldPosition(Step):
    """A unit stays where it is, and looks about it."""

    kind: Literal["hold-position"] = "hold-position"
    unit: str
    ambush: Ambush = "early"

    def run(self, play: Play) -> None:
        unit = play.state.unit(self.unit)
        unit.turn.activated = play.state.under_way = True
        unit.ambush = self.ambush
        if not irregulars.rouse(play, unit):
            return
        to = views.audience(play.state, unit)
        if "recalled" in unit.marks:
            recall.withdraw(play, unit)
            return
        threat = moving.face(play.state, unit, (unit.at,))
        if unit.hull and not unit.vehicle and threat is not None and not unit.turn.fired:
            moving.traverse(unit, grid.heading(unit.at, threat, 1))
        play.tell("hold", f"{unit.label} holds its position.", to=to, unit=unit.id)
        play.then(Search(unit=unit.id, path=(unit.at,), may_fire=True, unanswered=True))


class Hide(Step):
    """A unit that no enemy can see tries to go to ground."""

    kind: Literal["hide"] = "hide"
    unit: str
    ambush: Ambush

    def run(self, play: Play) -> None:
        unit = play.state.unit(self.unit)
        unit.turn.activated = play.state.under_way = True
        if not irregulars.rouse(play, unit):
            return
        easy = "stealthy" in unit.traits and not hiding.watchers(play.state, unit)
        drones = net.drones(play.state, 1 - unit.side)
        notes = marks.notes(unit, "quality") + ("drones: die down",) * drones
        roll = None if easy else check(quality(unit, -drones), play.dice(), notes=notes)
        hides, unit.ambush = roll is None or roll.passed, self.ambush
        if hides:
            unit.hidden, unit.spotted_by = True, ()
        result = strong("goes into hiding") if hides else "fails to hide"
        play.tell("hide", f"{unit.label} {result}{f': {roll}' if roll else ''}.", unit=unit.id)


class Split(Step):
    """A unit divides. One element can then be activated, and the other is done for the turn."""

    kind: Literal["split"] = "split"
    unit: str
    figures: tuple[str, ...]
    name: str
    element_acts: bool

    def run(self, play: Play) -> None:
        unit = play.state.unit(self.unit)
        if not irregulars.rouse(play, unit):
            return
        figures = [figure for figure in unit.figures if figure.id in self.figures]
        element = custody.detach(play.state, unit, figures, self.name)
        (unit if self.element_acts else element).turn.activated = element.robotic == unit.robotic
        text = f"{unit.label} splits: {wording.are(figures)} now {element.label}."
        play.tell("split", text, unit=element.id)
