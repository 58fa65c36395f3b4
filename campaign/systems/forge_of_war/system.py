"""Forge of War, as the referee sees it."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from campaign.kit import system
from campaign.kit.amending import Status, setting
from campaign.kit.deploying import Deploy, SetUp
from campaign.kit.reach import Reach
from campaign.referee.game import Game
from campaign.referee.menu import Option
from campaign.systems.forge_of_war.battle import ACTIVATIONS, Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.hints import HINTS
from campaign.systems.forge_of_war.menus.shots import ShowOdds
from campaign.systems.forge_of_war.primer import PRIMER
from campaign.systems.forge_of_war.rolls import ROLLS
from campaign.systems.forge_of_war.rules.movement import Stride
from campaign.systems.forge_of_war.scenario import ChooseForces, Scenario
from campaign.systems.forge_of_war.steps.activation import Activate, Planning
from campaign.systems.forge_of_war.steps.drills import DRILLS, Drill
from campaign.systems.forge_of_war.steps.failing import DefaultAction, Withdraw
from campaign.systems.forge_of_war.steps.firing import Fire
from campaign.systems.forge_of_war.steps.hits import TakeHits
from campaign.systems.forge_of_war.steps.hulls import TakeDamage
from campaign.systems.forge_of_war.steps.melee import Blows, Contact, Round, StandUp
from campaign.systems.forge_of_war.steps.moving import CoveringFire, Leave, Move, Reaction
from campaign.systems.forge_of_war.steps.suffering import Suffer
from campaign.systems.forge_of_war.steps.transport import BailOut, Board, Stricken, Unload
from campaign.systems.forge_of_war.steps.turn import CarryOn, FirstOrSecond
from campaign.systems.forge_of_war.tactics import ADVISERS
from campaign.text import counted, listed

_Turn = ChooseForces | SetUp | Deploy | CarryOn | FirstOrSecond | Planning | Activate
_Moving = Move | CoveringFire | Reaction | Leave | DefaultAction | Withdraw | Drill | Board | Unload
_Fighting = Fire | Contact | Round | Blows | StandUp
_Hurting = Suffer | TakeHits | TakeDamage | Stricken | BailOut
Steps = Annotated[_Turn | _Moving | _Fighting | _Hurting, Field(discriminator="kind")]


_STATUSES: Sequence[Status] = (
    *(
        Option(f"markers-{n}", f"carrying {counted(n, 'marker')}", setting("markers", n))
        for n in range(6)
    ),
    Option("tried", "done for the turn", setting("tried", True)),
    Option("blown", "in plain view", setting("concealed", False)),
    Option("covering", "giving covering fire", DRILLS["cover"].make),
)


class ForgeOfWar(system.System[Battle]):
    """Squads and vehicles that must roll to act, and can trade their nerve for their lives."""

    id, title = "forge-of-war", "Forge of War"
    game = Game[Battle, Steps]
    scenario = Scenario
    primer = PRIMER
    hints = HINTS
    rolls = ROLLS
    scenarios = ("slag-town", "bitter-wells")
    phases = {ACTIVATIONS: ""}
    odds = ShowOdds()
    statuses = _STATUSES
    advisers = ADVISERS

    def moves(self, view: Battle, unit: Unit) -> Sequence[Reach]:
        return [Stride(view, unit, moves) for moves in (1, 2)]

    def notes(self, view: Battle) -> Iterator[str]:
        unused = [name.replace("_", " ") for name, used in view.options if not used]
        if unused:
            yield f"It is played without the optional rules for {listed(unused)}."

    def own_faults(self, state: Battle) -> Iterator[str]:
        for unit in state.units:
            if unit.markers < 0 or any(f.hurt > f.wounds for f in unit.figures):
                yield f"{unit.label} has lost more than it had"
            if unit.hiding and unit.covering is not None:
                yield f"{unit.label} is giving covering fire from Hiding"
