"""The quick game: a generated table with three objectives, and a stock force for each side."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal

from shapely.geometry.base import BaseGeometry

from campaign.kit.battle import AnyBattle
from campaign.kit.scenario import Scenario
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.skirmish import SIDE_NAMES, SUMMARY, Arena
from campaign.referee.step import Ask, Play
from campaign.table import places
from campaign.text import counted, strong

#: The inches from its edge within which a side deploys.
_ZONE = 6


def keys(system: str, size: int, title: str, forces: Sequence[str]) -> dict[str, Any]:
    """Return the scenario of two forces on a bare table."""
    zones = [[[0, top], [size - 1, top + _ZONE - 1]] for top in (size - _ZONE, 0)]
    sides = zip(SIDE_NAMES, ("south", "north"), zones, forces, strict=True)
    return {
        "system": system,
        "title": title,
        "summary": SUMMARY,
        "turns": 3 + size // 12,
        "table": {"width": size, "depth": size},
        "sides": [dict(zip(("name", "edge", "zone", "force"), s, strict=True)) for s in sides],
    }


def flags(size: int, room: BaseGeometry) -> list[dict[str, Any]]:
    """Return three objectives to hold, as far from one edge as from the other."""
    spots = {"West Flag": size / 5, "Centre Flag": size / 2, "East Flag": size * 4 / 5}
    hold = {"kind": "hold", "within": 3, "points": 5}
    return [hold | {"name": n, "at": places.nearest(room, (x, size / 2))} for n, x in spots.items()]


def briefing(arena: Arena) -> str:
    """Return what the sides are told."""
    return f"Take the middle ground. For this table again, use {arena}."


def skirmish(system: str, model: type[Scenario], arena: Arena) -> Scenario:
    """Return the quick game on a table. Its units stand in for those that will be chosen."""
    data = model.expanded(
        keys(system, arena.size, arena.ground.name, [*model.stock()][:1] * 2)
    ).data
    data["table"]["features"] = arena.ground.features
    room = model.model_validate(data).muster().ground.open_to("foot")
    losses = [{"kind": "casualty", "per": "unit", "points": 2}, {"kind": "knockout", "points": 2}]
    goals = [*flags(arena.size, room), *losses]
    plan = model.model_validate(data | {"briefing": briefing(arena), "objectives": goals})
    plan._quick = True
    return plan


class ChooseForces(Ask[Any, str]):
    """Each side picks a stock force, without seeing the other's. A system names its `model`."""

    kind: Literal["choose-forces"] = "choose-forces"

    model: ClassVar[type[Scenario]]
    shortcuts: ClassVar[Mapping[str, Draft]] = {}

    def sides(self, public: AnyBattle) -> Sequence[int]:
        return (0, 1)

    def waits(self, public: AnyBattle, side: int) -> bool:
        return True

    def prompt(self, view: AnyBattle, side: int) -> str:
        return "Choose your force."

    def menu(self, form: Form, view: AnyBattle, side: int) -> str:
        options = [Option(key, f.title, key, f.summary) for key, f in self.model.stock().items()]
        chosen = form.one(Question("force", "Force", "Which force?"), options)
        units = (unit for unit in self._mustered(view, [chosen] * 2) if unit.side == side)
        form.summary += [f"{strong(unit.name)}: {next(unit.details())}" for unit in units]
        return chosen

    def apply(self, play: Play[Any], orders: Mapping[int, str]) -> None:
        battle: AnyBattle = play.state
        battle.units = self._mustered(battle, [orders[0], orders[1]])
        for index, side in enumerate(battle.sides):
            force = self.model.stock()[orders[index]]
            size = counted(len(force.units), "unit")
            play.tell("force", f"{side.name} fields {strong(force.title)}: {size}.")

    def _mustered(self, battle: AnyBattle, forces: Sequence[str]) -> list[Any]:
        data = self.model.expanded(keys("", battle.table.width, battle.title, forces)).data
        return self.model.model_validate(data).muster().units
