"""The quick game: a generated table with three objectives, and forces that the players bring."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from campaign import names
from campaign.referee import scenario
from campaign.referee.menu import Form, Option, Question
from campaign.referee.skirmish import SIDE_NAMES, SUMMARY, Arena
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import force_list, muster
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.force_list import Reading
from campaign.systems.tomorrows_war.ground import ground_of
from campaign.systems.tomorrows_war.scenario import Scenario
from campaign.systems.tomorrows_war.steps.asking import Ask
from campaign.table import places
from campaign.text import counted, listed, strong

MOST_UNITS = 12

_EDGES = ("south", "north")
#: The inches from its edge within which a side deploys.
_ZONE = 6
_USUAL_FORCE = "line-infantry"
_STAND_IN = {"units": [{"name": "Stand-in", "figures": ["A"]}]}


class Skirmish(Scenario):
    """A scenario whose units only stand in for those that the players will choose."""


def skirmish(arena: Arena) -> Skirmish:
    """Return the quick game on a table. Its objectives are as far from one edge as the other."""
    ground, size = arena.ground, arena.size
    keys = _keys(size, ground.name, [_STAND_IN, _STAND_IN])
    keys["table"]["features"] = ground.features
    table = Skirmish.model_validate(keys).table
    room = ground_of(table.table(), tuple(f.effect for f in table.features)).standing_room
    spots = {"West": size / 5, "Centre": size / 2, "East": size * 4 / 5}
    holds = [
        {
            "kind": "hold",
            "name": name,
            "at": places.nearest(room, (x, size / 2)),
            "within": 3,
            "points": 5,
        }
        for name, x in spots.items()
    ]
    losses = [{"kind": "casualty", "fate": f, "points": 1} for f in ("dead", "serious", "captured")]
    briefing = f"Take the middle ground. For this table again, use {arena}."
    return Skirmish.model_validate(keys | {"briefing": briefing, "objectives": [*holds, *losses]})


def begin(plan: Skirmish) -> tuple[Battle, list[Any]]:
    """Return a quick game's battle, with no units yet, and the steps that start it."""
    battle = muster.muster(plan)
    battle.units, battle.muster = [], 0
    return battle, [ChooseForces(), *muster.opening(plan)]


class ChooseForces(Ask[Reading]):
    """Each side picks a stock force or brings its own, without seeing the other's."""

    kind: Literal["choose-forces"] = "choose-forces"
    shortcuts = {"pass": {"force": _USUAL_FORCE}}

    def sides(self, public: Battle) -> Sequence[int]:
        return (0, 1)

    def prompt(self, view: Battle, side: int) -> str:
        return "Choose your force. The stock ones are about equal, with each other."

    def menu(self, form: Form, view: Battle, side: int) -> Reading:
        options = [Option(key, f.title, f.text, f.summary) for key, f in force_list.stock().items()]
        options.sort(key=lambda option: option.key != _USUAL_FORCE)
        question = Question("force", "Force", "Which force?")
        typing = "a list, with lines such as 2 x Riflemen w/Rifle"
        force = form.document(question, options, lambda text: _read(view, text), typing)
        form.summary += [*_described(view, force), *(f"Note: {note}" for note in force.notes)]
        return force

    def apply(self, play: Play, orders: Mapping[int, Reading]) -> None:
        battle = play.state
        forces = _mustered(battle, [orders[0].keys, orders[1].keys])
        battle.units, battle.muster = forces.units, forces.muster
        battle.initiative, battle.keeps_initiative = forces.initiative, forces.keeps_initiative
        for index, side in enumerate(battle.sides):
            side.initiative_die = forces.sides[index].initiative_die
            units = [unit for unit in battle.units if unit.side == index]
            size = counted(sum(len(unit.figures) for unit in units), "figure")
            title = orders[index].title or "a force of its own"
            play.tell(
                "force",
                f"{side.name} fields {strong(title)}: {size} in {counted(len(units), 'unit')}.",
            )


def _read(view: Battle, text: str) -> Reading:
    force = force_list.read_force(text)
    if len(force.keys["units"]) > MOST_UNITS:
        raise Refused(f"A quick game has up to {MOST_UNITS} units a side.", "Leave some out.")
    if not any(unit.fighters for unit in _mustered(view, [force.keys, _STAND_IN]).units[:-1]):
        raise Refused("No one in that force is armed.", "Give it at least one soldier.")
    return force


def _described(view: Battle, force: Reading) -> list[str]:
    lines = []
    for unit in _mustered(view, [force.keys, _STAND_IN]).units[:-1]:
        kit = [figure.weapon.name for figure in unit.figures if figure.weapon]
        kit += [] if unit.armour == "none" else [f"{unit.armour} armour"]
        rated = f"{counted(len(unit.figures), 'figure')}, D{unit.quality}/D{unit.morale}"
        lines.append(f"{strong(unit.name)}: {rated}{', with ' * bool(kit)}{listed(kit)}.")
    return lines


def _mustered(battle: Battle, forces: Sequence[Mapping[str, Any]]) -> Battle:
    """Return two forces as they would be in a battle on a bare table of the same size."""
    keys = _keys(round(battle.table.width), battle.title, forces)
    return muster.muster(scenario.validated(Scenario, keys, "That force cannot be fielded."))


def _keys(size: int, title: str, forces: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    sides, taken = [], set[str]()
    for index, force in enumerate(forces):
        near, far = (size - _ZONE + 0.5, size - 0.5) if index == 0 else (0.5, _ZONE - 0.5)
        units = []
        for number, unit in enumerate(force["units"], 1):
            name = unit["name"]
            while names.fold(name) in taken:
                name = (
                    f"{SIDE_NAMES[index]} {number} {name}"[:32]
                    if name != unit["name"]
                    else f"{SIDE_NAMES[index]} {name}"[:32]
                )
            taken.add(names.fold(name))
            x = int(size * number / (len(force["units"]) + 1)) + 0.5
            units.append({**unit, "name": name, "at": (x, size - 4.5 if index == 0 else 4.5)})
        zone = ((0.5, near), (size - 0.5, far))
        sides.append(
            {
                **force,
                "name": SIDE_NAMES[index],
                "edge": _EDGES[index],
                "zone": zone,
                "units": units,
            }
        )
    return {
        "system": "tomorrows-war",
        "title": title,
        "summary": SUMMARY,
        "turns": 3 + size // 12,
        "table": {"width": size, "depth": size},
        "sides": sides,
    }
