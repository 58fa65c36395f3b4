"""Dirtside II, as the referee sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import Field

from campaign.kit import skirmish, system
from campaign.kit.amending import Status, setting
from campaign.referee.game import Game
from campaign.referee.menu import Option
from campaign.referee.scene import Overlay, Scene
from campaign.referee.skirmish import Arena
from campaign.systems.dirtside import board
from campaign.systems.dirtside.battle import ACTIVATIONS, OPENING, Battle
from campaign.systems.dirtside.elements import gap
from campaign.systems.dirtside.forces import CONFIDENCE, Unit
from campaign.systems.dirtside.hints import HINTS
from campaign.systems.dirtside.house import House
from campaign.systems.dirtside.menus.shots import ShowOdds
from campaign.systems.dirtside.primer import PRIMER
from campaign.systems.dirtside.rolls import ROLLS
from campaign.systems.dirtside.rules.movement import Drive
from campaign.systems.dirtside.scenario import ChooseForces, Scenario
from campaign.systems.dirtside.steps import drills
from campaign.systems.dirtside.steps.activation import Activate, Planning
from campaign.systems.dirtside.steps.air import Climb
from campaign.systems.dirtside.steps.assaulting import (
    Charge,
    Contact,
    FightOn,
    Round,
    StandFast,
)
from campaign.systems.dirtside.steps.drills import Begin, End, Flee, Hold, Load, Rally, Unload
from campaign.systems.dirtside.steps.firing import Fire
from campaign.systems.dirtside.steps.following import FollowThrough
from campaign.systems.dirtside.steps.moving import Move, PressOn
from campaign.systems.dirtside.steps.rushing import Balk, Rush
from campaign.systems.dirtside.steps.setup import Deploy, Emplace, PlaceObjectives, SetUp
from campaign.systems.dirtside.steps.turn import CarryOn, Declaration, FirstOrSecond
from campaign.systems.dirtside.steps.watching import LastChance, Opportunity, PopUp, Snap
from campaign.systems.dirtside.tactics import ADVISERS
from campaign.table import grid
from campaign.table.paths import SLACK
from campaign.text import inches, listed, strong

_SettingUp = ChooseForces | SetUp | PlaceObjectives | Deploy | Emplace
_Turn = CarryOn | FirstOrSecond | Declaration | Planning | Activate | Begin | End
_Moving = Move | PressOn | Climb | drills.Turn | Load | Unload | Flee
_Drills = Hold | drills.Recover | Rally | drills.Regroup | drills.Sensors
_Firing = Fire | Opportunity | Snap | LastChance | PopUp
_Assault = Charge | Balk | Rush | Contact | StandFast | Round | FightOn | FollowThrough
Steps = Annotated[
    _SettingUp | _Turn | _Moving | _Drills | _Firing | _Assault, Field(discriminator="kind")
]

#: The objective markers that each side has in a quick game.
_QUICK_MARKERS = 3


def _mark(name: str, unit: Unit) -> None:
    """Give a marker to the first of a unit's vehicles that lacks it."""
    for vehicle in [vehicle for vehicle in unit.vehicles if not getattr(vehicle, name)][:1]:
        setattr(vehicle, name, True)


def _face(bearing: float, unit: Unit) -> None:
    for vehicle in unit.vehicles:
        vehicle.facing = bearing


_STATUSES: Sequence[Status] = (
    *(
        Option(f"confidence-{level}", name, setting("confidence", level))
        for level, name in enumerate(CONFIDENCE)
    ),
    Option("activated", "done for the turn", setting("activated", True)),
    Option("under-fire", "Under Fire", setting("under_fire", True)),
    Option("panicked", "in a panic", setting("panicked", True)),
    Option("damaged", "given a DMG marker", partial(_mark, "damaged")),
    Option("immobile", "given an IMM marker", partial(_mark, "immobile")),
    Option("systems-down", "given a Systems Down marker", partial(_mark, "systems_down")),
    *(Option(way, f"facing {way}", partial(_face, at)) for way, at in grid.COMPASS.items()),
)


class Dirtside(system.System[Battle]):
    """Platoons of armour and infantry, activated in turn, over objectives of secret worth."""

    id, title = "dirtside", "Dirtside II"
    game = Game[Battle, Steps]
    scenario = Scenario
    primer = PRIMER
    hints = HINTS
    rolls = ROLLS
    scenarios = ("cinder-flats", "sluice-line")
    phases = {OPENING: "", ACTIVATIONS: ""}
    odds = ShowOdds()
    statuses = _STATUSES
    advisers = ADVISERS

    def skirmish(self, arena: Arena) -> Scenario:
        stand_ins = [*Scenario.stock()][:1] * 2
        data = Scenario.expanded(
            skirmish.keys(self.id, arena.size, arena.ground.name, stand_ins)
        ).data
        data["table"]["features"] = arena.ground.features
        data["sides"] = [side | {"markers": [{}] * _QUICK_MARKERS} for side in data["sides"]]
        plan = Scenario.model_validate(data | {"briefing": skirmish.briefing(arena)})
        plan._quick = True
        return plan

    def moves(self, view: Battle, unit: Unit) -> Sequence[Drive]:
        return [Drive(view, unit, 0.5), Drive(view, unit)]

    def reach(self, view: Battle, unit: str) -> tuple[Overlay, ...]:
        piece = view.able(unit)
        drives = [Drive(view, piece, 0.5), Drive(view, piece, travelling=True)] if piece else []
        if not (drives and drives[0].limit):
            return ()
        half, whole = (drive.area() for drive in drives)
        factor = inches(drives[0].guide.lead.factor)
        return Overlay("run", whole - half, f"Move {factor}"), Overlay("walk", half, "Half move")

    def scene(self, view: Battle, side: int | None) -> Scene:
        return board.dressed(super().scene(view, side), view)

    def close_up(self, view: Battle, side: int | None, unit: str) -> Scene:
        near = super().close_up(view, side, unit)
        lettered = board.dressed(near, view, lettered=True).tokens
        pairs = zip(near.tokens, lettered, strict=True)
        tokens = tuple(replace(named, active=token.label == unit) for token, named in pairs)
        whole = (0, 0, view.table.width, view.table.depth)
        return replace(near, tokens=tokens, window=near.window or whole)

    def notes(self, view: Battle) -> Iterator[str]:
        if view.markers:
            names = listed(f"{m.name} ({grid.reference(m.at)})" for m in view.markers)
            yield f"{strong('Objective markers')}: {names}."
            yield (
                "Each is worth 1 to 3 points, which only those who laid it or have taken it know. "
                "Move over one to take it. The higher total held at the end wins."
            )
            yield self._ending(view)
        if view.options.random_start:
            yield "A die says who starts each turn."
        changed = [
            key.replace("_", " ") for key, value in view.house if value != getattr(House(), key)
        ]
        if changed:
            yield f"It has its own values for {listed(changed)}."

    def own_faults(self, state: Battle) -> Iterator[str]:
        for unit in state.on_table:
            if len({element.id for element in unit.figures}) != len(unit.figures):
                yield f"{unit.label} has two elements with one letter"
            if any(not state.table.holds(disc.at) for disc in unit.footprints):
                yield f"part of {unit.label} is off the table"
            discs = unit.footprints
            if any(gap(a, b) < -2 * SLACK for n, a in enumerate(discs) for b in discs[:n]):
                yield f"{unit.label} has one token on top of another"

    def _ending(self, view: Battle) -> str:
        if view.defender is None:
            return (
                "A side that holds over half of them, with one in the enemy's third of the table, "
                "may declare the end."
            )
        defender, attacker = (view.sides[s].name for s in (view.defender, 1 - view.defender))
        return f"All are held at first by {defender}. {attacker} may declare the end at any time."
