"""Non-combatants, who run from the enemy unless someone takes them in hand."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar, Literal

from campaign.kit import placing
from campaign.kit.topics import Topics, topic
from campaign.referee.menu import Option, Question
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Choice, Journey, Meeting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule, trait
from campaign.systems.fast_and_dirty.menus.routes import Route
from campaign.systems.fast_and_dirty.menus.sketch import Asking, Sketch
from campaign.systems.fast_and_dirty.orders import Deed, Order
from campaign.systems.fast_and_dirty.rules import movement, sight
from campaign.systems.fast_and_dirty.rules.movement import RETIRE, RUSH, Stride
from campaign.systems.fast_and_dirty.steps import testing
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.table import grid, places
from campaign.table.paths import SLACK, Path

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

NON_COMBATANT = "Non-combatant"
_HERDED, _CONTROL = "herded", "control"
#: The inches between footprints within which a unit can take control of a group.
_NEAR = 4
_SPARED = "its standing orders spare non-combatants, until /stance changes them"


def _flight(battle: Battle, unit: Unit) -> Path | None:
    seen = sight.enemies_in_sight(battle, unit)
    if not seen or movement.stuck(battle, unit):
        return None
    limits = (far := movement.allowance(battle, unit, RUSH), far / 2, far / 4)
    ways = (movement.away(Stride(battle, unit, RUSH, limit), seen[0].at) for limit in limits)
    return next(filter(None, ways), None)


def _flee(play: Play[Battle], case: Case, order: Order) -> Order:
    if order.travel or not (way := _flight(case.battle, case.unit)):
        return order
    return replace(order, steps=(Move(unit=case.unit.id, path=way, pace=RUSH),))


def _toward_danger(journey: Journey) -> bool:
    battle, unit = journey.battle, journey.unit
    free = _HERDED in unit.moods or journey.pace == RETIRE
    return (
        not free
        and bool(sight.enemies_in_sight(battle, unit))
        and not movement.heads_away(battle, unit, journey.path)
    )


def _not_moving_out(choice: Choice) -> bool:
    return choice.action not in ("rush", "leave")


def _spared(meeting: Meeting) -> bool:
    return meeting.target.civilian and meeting.battle.stance(meeting.unit, "civilians") == "spare"


def _groups(battle: Battle, unit: Unit) -> Iterator[Unit]:
    for group in battle.on_table:
        free = group.civilian and _HERDED not in group.done and not group.hidden
        if free and unit.gap_to(group) <= _NEAR + SLACK and not movement.stuck(battle, group):
            yield group


def _stride(battle: Battle, group: Unit, side: int) -> Stride:
    """The group goes as one of the force that has it in hand."""
    return Stride(battle, group.but(side=side, moods=(_HERDED,)), RUSH)


class Herd(Deed):
    """A unit tries to take control of a group, which then moves at once."""

    kind: Literal["herd"] = "herd"
    bold: ClassVar[bool] = True

    group: str
    path: Path

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.able(self.unit)
        group = (
            unit
            and unit.fit
            and next((g for g in _groups(battle, unit) if g.id == self.group), None)
        )
        if not (unit and group):
            return
        if testing.passes(play, unit, _CONTROL, (f"takes {group.label} in hand", "is not heeded")):
            group.goes, group.done = 0, (*group.done, _HERDED)
            play.then(Move(unit=group.id, path=self.path, pace=RUSH))


def _refuges(stride: Stride) -> list[Option[Path]]:
    """Return the places on offer to a group, and its longest move in each direction."""
    ways = dict(Route(stride).named)
    for name, bearing in grid.COMPASS.items():
        ways |= {name.capitalize(): way for _, way in stride.along(bearing)}
    table = stride.battle.table
    return [Option(name, name, way, places.describe(table, way[-1])) for name, way in ways.items()]


def _ask_herd(asking: Asking, sketch: Sketch) -> Sketch:
    view, unit, form = sketch.view, sketch.unit, asking.form
    if not unit.position or unit.hidden or unit.civilian or sketch.action == "watch":
        return sketch
    groups = [group for group in _groups(view, unit) if _stride(view, group, unit.side).can_move]
    if not groups:
        return sketch
    options: list[Option[Unit | None]] = [Option("none", "Leave them be", None)]
    options += [
        Option(group.id, group.label, group, "A Quality test", group.names) for group in groups
    ]
    if not (group := form.one(Question("herd", "Control", "Whom does it take in hand?"), options)):
        return sketch
    stride = _stride(view, group, unit.side)
    question = Question("send", group.label, f"Where does {group.label} go?")
    path = form.place(
        question, form.once(_refuges, stride), Route(stride).typed, places.HOW_TO_TYPE
    )
    where = places.describe(view.table, path[-1])
    form.say(f"It tries to send {group.label} to {where}.", *placing.trail(group, path))
    return sketch.after(Herd(unit=unit.id, group=group.id, path=path))


def muster(plan: "Scenario", battle: Battle) -> None:
    """Make the non-combatants unarmed Rabble."""
    for unit in (unit for unit in battle.units if NON_COMBATANT in unit.traits):
        unit.quality, unit.weapons = "rabble", {}
        unit.civilian = battle.civilians = True
        for figure in unit.figures:
            figure.name, figure.weapon, figure.leader = "civilian", None, False


RULES = (
    trait(
        NON_COMBATANT,
        "It is unarmed Rabble, and fire at it is at +2. It can only Move Out, and rushes away from "
        "any enemy that it sees. It holds no ground, and has no kill dice.",
        points.KILL_DICE.add(lambda case: -len(case.unit.fit)),
        points.INCOMING.add(2, why="target a non-combatant"),
        points.CANNOT_CHOOSE.holds(_not_moving_out, "are non-combatants, who can only Move Out"),
        points.CANNOT_GO.holds(_toward_danger, "will only rush away from an enemy in sight"),
        points.OBEYS.change(_flee),
    ),
    rule(
        "Crowd control",
        points.RIDER.change(_ask_herd),
        points.SPARES.holds(_spared, _SPARED),
        points.CANNOT_ASSAULT.holds(_spared, _SPARED),
        when=lambda battle: battle.civilians,
    ),
)
TOPICS: Topics = {
    "civilians": topic(
        "Non-combatants", ("spare", "Spare them"), ("attack", "They are targets like any other")
    ).only(lambda view, side: view.civilians),
}
