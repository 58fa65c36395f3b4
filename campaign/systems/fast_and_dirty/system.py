"""Fast and Dirty, as the referee sees it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from campaign.kit import system
from campaign.kit.amending import Status, setting
from campaign.kit.deploying import Deploy, SetUp
from campaign.kit.reach import Reach
from campaign.referee.game import Game
from campaign.referee.manual import Manual
from campaign.referee.menu import Option
from campaign.referee.scene import Overlay, Scene, Token
from campaign.systems.fast_and_dirty import assembly, manual, points, tactics
from campaign.systems.fast_and_dirty.assembly import WholeBattle
from campaign.systems.fast_and_dirty.battle import ACTIVATIONS, CLOSING, OPENING, Battle
from campaign.systems.fast_and_dirty.cases import Setting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hints import HINTS
from campaign.systems.fast_and_dirty.menus.odds import ShowOdds
from campaign.systems.fast_and_dirty.primer import PRIMER
from campaign.systems.fast_and_dirty.rolls.book import ROLLS
from campaign.systems.fast_and_dirty.rules import movement
from campaign.systems.fast_and_dirty.rules.movement import MOVE, RUSH, Stride
from campaign.systems.fast_and_dirty.scenario import Scenario
from campaign.systems.fast_and_dirty.special import wiring
from campaign.systems.fast_and_dirty.steps import losses
from campaign.systems.fast_and_dirty.steps.acting import Finish, Hold
from campaign.systems.fast_and_dirty.steps.activation import Activate, Planning
from campaign.systems.fast_and_dirty.steps.assaulting import Assault, Disengage, Melee
from campaign.systems.fast_and_dirty.steps.choosing import TakeLosses
from campaign.systems.fast_and_dirty.steps.firing import Fire
from campaign.systems.fast_and_dirty.steps.moving import Land, Leave, Move
from campaign.systems.fast_and_dirty.steps.retreating import GiveGround, Waver
from campaign.systems.fast_and_dirty.steps.transport import Board, Unload
from campaign.systems.fast_and_dirty.steps.turn import CarryOn, FirstOrSecond
from campaign.text import listed

_Turn = SetUp | Deploy | CarryOn | FirstOrSecond | Planning | Activate | Hold | Finish
_Deeds = Move | Land | Leave | Board | Unload | Fire | Assault | Melee | Disengage
_Moments = Waver | GiveGround | TakeLosses
Steps = Annotated[
    _Turn | _Deeds | _Moments | assembly.Steps | wiring.Steps, Field(discriminator="kind")
]


_STATUSES: Sequence[Status] = (
    Option("under-fire", "Under Fire", setting("marker", "under-fire")),
    Option("pinned", "Pinned", partial(losses.mark, marker="pinned")),
    Option("unmarked", "rid of its marker", setting("marker", "")),
    Option("shaken", "due to test morale", setting("shaken", "the referee")),
    Option("done", "done for the turn", setting("goes", 0)),
)


class FastAndDirty(system.System[Battle]):
    """Squads and vehicles that take turns, and that any fire at all will slow down."""

    id, title = "fast-and-dirty", "Fast and Dirty"
    game: Any = Game[WholeBattle, Steps]
    scenario = Scenario
    primer = PRIMER
    hints = HINTS
    care = "With the rules for wounded, a squad treats them as its action when it activates."
    rolls = ROLLS
    scenarios = ("cold-harbour", "signal-hill")
    phases = dict.fromkeys((OPENING, ACTIVATIONS, CLOSING), "")
    odds = ShowOdds()
    statuses = _STATUSES
    advisers = tactics.ADVISERS

    def manual(self) -> Manual:
        return manual.read(self.title, ("manual.toml", "manual-special.toml"))

    def moves(self, view: Battle, unit: Unit) -> Sequence[Reach]:
        paces = (MOVE,) if unit.burdened else (MOVE, RUSH)
        return [] if movement.stuck(view, unit) else [Stride(view, unit, pace) for pace in paces]

    def reach(self, view: Battle, unit: str) -> tuple[Overlay, ...]:
        """The key has the book's words for the two paces."""
        piece = view.able(unit)
        paces = ("Cautious", "Standard") if piece and piece.vehicle else ("Move", "Rush")
        return tuple(
            replace(each, label=f"{paces[each.kind == 'run']} {each.label.split()[-1]}")
            for each in super().reach(view, unit)
        )

    def scene(self, view: Battle, side: int | None) -> Scene:
        scene = super().scene(view, side)
        tokens = tuple(_with_its_wounded(view, token) for token in scene.tokens)
        return points.SCENE(Setting(view), replace(scene, tokens=tokens))

    def notes(self, view: Battle) -> Iterator[str]:
        for head, chosen in (
            ("Advanced rules", view.options),
            ("House values changed", view.house),
        ):
            changed = chosen.model_dump(exclude_defaults=True)
            said = (_in_words(key, value) for key, value in changed.items())
            if changed:
                yield f"{head}: {listed(said)}."
        yield from points.NOTES(Setting(view))

    def own_faults(self, state: Battle) -> Iterator[str]:
        for unit in state.units:
            if unit.vehicle and unit.marker == "pinned":
                yield f"{unit.label} is a vehicle, and is Pinned"
            if unit.goes < 0:
                yield f"{unit.label} has activated too often"


def _in_words(key: str, value: object) -> str:
    plain = value is True or isinstance(value, dict)
    return key.replace("_", " ") + ("" if plain else f" ({value})")


def _with_its_wounded(view: Battle, token: Token) -> Token:
    unit = view.find(token.label)
    if unit is None or unit.vehicle or not view.options.wounded:
        return token
    return replace(token, pips=tuple(figure.pip for figure in unit.figures if not figure.dead))
