"""The quick game: a generated table with three objectives, and forces that the players bring."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from campaign.kit.skirmish import briefing, flags, keys
from campaign.referee import scenario
from campaign.referee.menu import Form, Option, Question
from campaign.referee.skirmish import Arena
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import force_list, marks, muster
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.ground import ground_of
from campaign.systems.tomorrows_war.scenario import Scenario
from campaign.systems.tomorrows_war.steps import landing
from campaign.systems.tomorrows_war.steps.asking import Ask
from campaign.text import counted, listed, strong

MOST_UNITS = 12

_SYSTEM = "tomorrows-war"
_USUAL_FORCE, _STAND_IN = "line-infantry", "1 x Rifleman"


class Skirmish(Scenario):
    """A scenario whose units only stand in for those that the players will choose."""


class Force(NamedTuple):
    """A list that has been read and found fit for a quick game."""

    text: str
    title: str
    units: Sequence[Unit]
    support: Sequence[str]
    notes: Sequence[str]


def skirmish(arena: Arena) -> Skirmish:
    """Return the quick game on a table. Its objectives are as far from one edge as the other."""
    ground, size = arena.ground, arena.size
    data = Skirmish.expanded(keys(_SYSTEM, size, ground.name, [_STAND_IN] * 2)).data
    data["table"]["features"] = ground.features
    table = Skirmish.model_validate(data).table
    room = ground_of(table.table(), tuple(f.effect for f in table.features)).standing_room
    goals = [*flags(size, room), {"kind": "casualty", "fate": "lost", "points": 1}]
    return Skirmish.model_validate(data | {"briefing": briefing(arena), "objectives": goals})


def begin(plan: Skirmish) -> tuple[Battle, list[Any]]:
    """Return a quick game's battle, with no units yet, and the steps that start it."""
    battle = muster.muster(plan)
    battle.units, battle.muster = [], 0
    return battle, [ChooseForces(), *muster.opening(plan)]


class ChooseForces(Ask[Force]):
    """Each side picks a stock force or brings its own, without seeing the other's."""

    kind: Literal["choose-forces"] = "choose-forces"
    shortcuts = {"pass": {"force": _USUAL_FORCE}}

    def sides(self, public: Battle) -> Sequence[int]:
        return (0, 1)

    def prompt(self, view: Battle, side: int) -> str:
        return "Choose your force. Stock infantry match one another, and so do combined arms."

    def menu(self, form: Form, view: Battle, side: int) -> Force:
        options = [Option(key, f.title, f.text, f.summary) for key, f in force_list.stock().items()]
        options.sort(key=lambda o: (o.key != _USUAL_FORCE, force_list.stock()[o.key].combined_arms))
        question = Question("force", "Force", "Which force?")
        typing = "a list, with lines such as 2 x Riflemen w/Rifle"
        force = form.document(question, options, lambda text: _read(view, text), typing)
        form.summary += [_described(unit, force.units) for unit in force.units]
        form.summary += [f"On call: {listed(force.support)}."] if force.support else []
        form.summary += [f"Note: {note}" for note in force.notes]
        return force

    def apply(self, play: Play, orders: Mapping[int, Force]) -> None:
        battle = play.state
        forces = _mustered(battle, [orders[0].text, orders[1].text])
        battle.units, battle.muster = forces.units, forces.muster
        battle.initiative, battle.keeps_initiative = forces.initiative, forces.keeps_initiative
        for index, side in enumerate(battle.sides):
            raised, force = forces.sides[index], orders[index]
            side.initiative_die, side.backing = raised.initiative_die, raised.backing
            figures = counted(sum(len(unit.figures) for unit in force.units), "figure")
            size = f"{figures} in {counted(len(force.units), 'unit')}"
            play.tell("force", f"{side.name} fields {strong(force.title or 'its own')}: {size}.")
        play.then(*landing.steps_for(battle.units))


def _read(view: Battle, text: str) -> Force:
    reading = force_list.read_force(text)
    if len(reading.keys["units"]) > MOST_UNITS:
        raise Refused(f"A quick game has up to {MOST_UNITS} units a side.", "Leave some out.")
    battle = _mustered(view, [text, _STAND_IN])
    support = [support.name for support in battle.sides[0].backing.support]
    return Force(text, reading.title, battle.units[:-1], support, reading.notes)


def _described(unit: Unit, force: Sequence[Unit]) -> str:
    kit = [weapon.name for weapon in unit.hull.weapons] if unit.hull else []
    kit += [figure.weapon.name for figure in unit.figures if figure.weapon]
    kit += [] if unit.armour == "none" or unit.hull else [f"{unit.armour} armour"]
    parts = [unit.hull.name if unit.hull else counted(len(unit.figures), "figure")]
    parts += [f"D{unit.quality}/D{unit.morale}"]
    parts += [m.name for m in marks.of(unit) if m.id in marks.ATTRIBUTES and not unit.hull]
    parts += [f"with {listed(kit)}"] if kit else []
    parts += [f"aboard {other.name}" for other in force if other.id == unit.aboard]
    return f"{strong(unit.name)}: {', '.join(part for part in parts if part != unit.name)}."


def _mustered(battle: Battle, forces: Sequence[str]) -> Battle:
    """Return two forces as they would be in a battle on a bare table of the same size."""
    data = keys(_SYSTEM, round(battle.table.width), battle.title, forces)
    return muster.muster(scenario.validated(Scenario, data, "That force cannot be fielded."))
