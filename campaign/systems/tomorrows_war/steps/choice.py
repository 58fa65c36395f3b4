"""What an action on an activated unit's menu is, and what it has to go on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from campaign.referee.menu import Form, Option
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.battle import Battle, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Action
from campaign.systems.tomorrows_war.pickers import targets
from campaign.systems.tomorrows_war.rules import movement, speed, standing, victory
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.steps.chain import Declare
from campaign.table import paths
from campaign.table.paths import Path
from campaign.table.terrain import Edge
from campaign.text import counted, inches

_OTHER_ACTION = "Choose another action."


class Situation:
    """A unit about to act, and what is within its reach."""

    def __init__(self, view: Battle, unit: Unit) -> None:
        self.view, self.unit = view, unit
        self.reach = Reach(view, unit)

    @cached_property
    def stuck(self) -> Refused | None:
        """Why it cannot move."""
        why = movement.off_limits(self.view, self.unit, self.unit.at) or "has no room to move"
        boxed_in = Refused(f"{self.unit.label} {why}.", _OTHER_ACTION)
        return standing.cannot_move(self.unit) or (
            None if self.reach.can_move or speed.manners(self.unit) else boxed_in
        )

    @cached_property
    def no_shot(self) -> Refused | None:
        """Why it cannot fire from where it is."""
        options = targets.targets(self.view, self.unit)
        if options:
            return options[0].barred if all(option.barred for option in options) else None
        return Refused("No enemy is in view.", _OTHER_ACTION)

    def contacts(self, wanted: Callable[[Unit], bool]) -> list[Option[tuple[Unit, Path]]]:
        """Return the units of some kind that it can get into contact with."""
        found = []
        for other in sorted(self.view.on_table, key=self.unit.range_to):
            path = other.id != self.unit.id and wanted(other) and self.reach.to_contact(other)
            if path and (len(path) == 1 or not standing.cannot_move(self.unit)):
                note = f"{inches(paths.length(path))} away; {counted(len(other.figures), 'figure')}"
                found.append(Option(other.id, other.label, (other, path), note, other.names))
        return found

    @cached_property
    def exits(self) -> list[Option[tuple[Edge, Path]]]:
        view, unit = self.view, self.unit
        open_ = victory.ways_off(view, unit)
        # Whatever its mission, so that leaving shows no more of it than it must.
        open_ += [side.edge for side in view.sides if view.scored_by == "missions"]
        edges = {edge: self.reach.path(movement.edge_point(view, unit, edge)) for edge in open_}
        return [Option(edge, f"The {edge} edge", (edge, way)) for edge, way in edges.items() if way]

    def unless(self, allowed: object, why: str) -> Refused | None:
        return None if allowed else Refused(f"{self.unit.label} {why}.", _OTHER_ACTION)


@dataclass(frozen=True)
class Choice:
    """One action on the menu."""

    key: str
    label: str
    note: str | Callable[[Situation], str]
    barred: Callable[[Situation], Refused | None]
    ask: Callable[[Form, Situation], Step]
    aliases: tuple[str, ...] = ()
    #: It needs no activation.
    free: bool = False
    #: It changes who is in which unit, so even by post it is done at once and not planned.
    at_once: bool = False

    def about(self, now: Situation) -> str:
        """Return its note, as it applies to one unit."""
        return self.note if isinstance(self.note, str) else self.note(now)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.key, self.label, *self.aliases)


def declare(form: Form, now: Situation, action: Action) -> Declare:
    """Ask how a unit meets any reaction to its action, and return the declaration."""
    enemy = 1 - now.unit.side
    targets.warn_if_leaderless(form, now.unit)
    watched = now.view.fighting(enemy) or now.view.sides[enemy].in_hiding
    if watched and not now.unit.unsupervised:
        stance = now.view.stance(now.unit)
        answers = targets.ask_return_fire(form, stance, "Does it fire back at units that react?")
        trade = targets.ask_trade(form, stance, now.unit)
        action = action.model_copy(update={"returns_fire": answers, "trade": trade})
    return Declare(action=action)
