"""Moving, and whatever interrupts it."""

from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from campaign.kit import placing
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Journey, Setting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.orders import AnyStep, Deed, Travel
from campaign.systems.fast_and_dirty.rules import movement
from campaign.systems.fast_and_dirty.rules.movement import RETIRE, SCOOT, STAND_OFF
from campaign.table import paths, places
from campaign.table.paths import SLACK, Path
from campaign.table.terrain import Edge
from campaign.text import inches, strong

_VERBS = {
    "rush": "rushes",
    "charge": "charges",
    RETIRE: "falls back",
    SCOOT: "redeploys",
    "leap": "leaps",
    "bound": "bounds",
}


class Stop(NamedTuple):
    """Something that happens so many inches along a move. It does so once for each key."""

    mark: float
    key: str
    steps: Sequence[AnyStep]


def verb(unit: Unit, pace: str) -> str:
    """Return how a move at some pace is told."""
    return "speeds" if unit.vehicle and pace == "rush" else _VERBS.get(pace, "moves")


class Move(Travel):
    """A unit goes along a path, as far as the next thing that happens on it."""

    kind: Literal["move"] = "move"

    #: The way that it faces at the end, if that is not the way that it was going.
    facing: float | None = None
    #: The inches that it has gone, and the keys of the stops that it has made.
    gone: float = 0
    stopped: tuple[str, ...] = ()

    def run(self, play: Play[Battle]) -> None:
        battle, path = play.state, self.path
        unit = battle.able(self.unit)
        if not unit or paths.length((unit.at, paths.point_at(path, self.gone))) > paths.STRIDE:
            return
        if why := (movement.rooted if self.pace == RETIRE else movement.stuck)(battle, unit):
            play.tell("halt", f"{unit.label} {why}, and goes no farther.", to=battle.audience(unit))
            return
        if not self.stopped:
            path = points.SETS_OFF(play, Journey(battle, unit, self.pace, path), path)
        stop = self._next_stop(battle, unit, path)
        made = self._go(
            play, unit, paths.between(path, self.gone, stop.mark if stop else paths.length(path))
        )
        if stop:
            so_far = {"path": path, "gone": self.gone + made, "stopped": (*self.stopped, stop.key)}
            play.then(*stop.steps, self.model_copy(update=so_far))
        elif self.facing is not None:
            unit.facing = self.facing
        points.LOOK_ROUND(play, Setting(battle))

    def _next_stop(self, battle: Battle, unit: Unit, path: Path) -> Stop | None:
        """One that leaves no track can be caught only where it appears."""
        if self.pace == SCOOT or (unit.hull and unit.hull.mobility == "warp"):
            ends = points.STOPS(Journey(battle, unit, self.pace, path[-1:]))
            stops = [stop._replace(mark=paths.length(path)) for stop in ends]
        else:
            stops = points.STOPS(Journey(battle, unit, self.pace, path))
        ahead = (s for s in stops if s.key not in self.stopped and s.mark >= self.gone - SLACK)
        return min(ahead, key=lambda stop: stop.mark, default=None)

    def _go(self, play: Play[Battle], unit: Unit, path: Path) -> float:
        battle = play.state
        if len(path) < 2 or len(path := placing.travel(play, unit, path, STAND_OFF)) < 2:
            return 0
        unit.stirred = True
        if unit.hull:
            unit.hull.landed = unit.hull.touched_down = False
        did = "goes on" if self.gone else verb(unit, self.pace)
        far, where = inches(paths.length(path)), places.describe(battle.table, unit.at)
        play.tell(
            "move",
            f"{unit.label} {did} {far} to {where}.",
            to=battle.audience(unit),
            arrows=placing.trail(unit, path),
            unit=unit.id,
        )
        return paths.length(path)


class Land(Deed):
    """An aircraft lands, or takes off again."""

    kind: Literal["land"] = "land"

    landed: bool

    def run(self, play: Play[Battle]) -> None:
        unit = play.state.able(self.unit)
        if unit and unit.hull and unit.hull.landed != self.landed:
            unit.hull.landed = self.landed
            play.tell(
                "land", f"{unit.label} {'lands' if self.landed else 'takes off'}.", unit=unit.id
            )


class Leave(Deed):
    """A unit that has reached an edge leaves by it."""

    kind: Literal["leave"] = "leave"
    travels: ClassVar[bool] = True

    edge: Edge

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        if (unit := battle.able(self.unit)) and placing.at_edge(battle, unit, self.edge, unit.at):
            placing.take_off(battle, unit, "left", self.edge)
            play.tell(
                "leave", f"{strong(unit.label)} leaves by the {self.edge} edge.", unit=unit.id
            )
