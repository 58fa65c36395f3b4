"""Following an assault through, with a whole extra activation."""

import math
from collections.abc import Mapping
from typing import Literal

from campaign.kit.asking import Habits, Moment
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Play
from campaign.systems.dirtside.battle import Battle, Victor
from campaign.systems.dirtside.forces import Unit
from campaign.systems.dirtside.menus import orders
from campaign.systems.dirtside.menus.orders import Action
from campaign.systems.dirtside.menus.sketch import Order, activated
from campaign.systems.dirtside.rules import nerve
from campaign.systems.dirtside.steps import morale
from campaign.systems.dirtside.steps.activation import activate
from campaign.table.grid import Point

_STAY = "stay"


class FollowThrough(Moment[Battle, tuple[str, Order]]):
    """A unit that has won an assault may try for a whole extra activation."""

    kind: Literal["follow-through"] = "follow-through"
    subject = "following an assault through"
    victor: Victor

    def prompt(self, view: Battle, side: int) -> str:
        unit, threat = view.unit(self.victor.unit), self._threat
        needs = f"over {unit.leadership + threat.level} on a {nerve.quality_die(unit.quality)}"
        return f"{unit.label} has won. It can follow through if it rolls {needs}."

    def menu(self, form: Form, view: Battle, side: int) -> tuple[str, Order]:
        unit = view.unit(self.victor.unit)
        sketch = activated(view, unit, planning=False, onward=_nearest_objective(view, unit))
        stay: Option[Action | None] = Option(_STAY, "Occupy the position", None)
        onward = form.once(orders.action_options, sketch, ("move-fire", "move", "assault"))
        wanted = view.stance(unit, "follow")
        usual = next((o.key for o in onward if o.key == wanted and not o.barred), _STAY)
        form.focus = unit.id
        action = form.one(Question("action", "Action", "What does it do?", usual), [stay, *onward])
        if action is None:
            form.say(f"{unit.label} stays in the position.")
            return _STAY, []
        action.ask(form, sketch)
        return "move-fire", sketch.steps

    def habits(self, view: Battle, order: tuple[str, Order]) -> Habits:
        return [(self.victor.unit, "follow", order[0])]

    def apply(self, play: Play[Battle], orders: Mapping[int, tuple[str, Order]]) -> None:
        unit, (_, order) = play.state.unit(self.victor.unit), orders[self.side]
        if order and morale.reaction_test(play, unit, self._threat, "goes on", "stays put"):
            activate(play, unit, order)

    @property
    def _threat(self) -> nerve.Threat:
        return nerve.of_following(destroyed=self.victor.destroyed)


def _nearest_objective(view: Battle, unit: Unit) -> Point:
    """Return the nearest marker that its side has yet to take, or else the enemy's baseline."""
    wanted = (marker.at for marker in view.markers if marker.holder != unit.side)
    return min(wanted, key=lambda at: math.dist(at, unit.at), default=view.front(unit.side))
