"""Who is asked what at each pace. Standing orders answer for everyone else."""

from collections.abc import Iterable
from typing import ClassVar, Generic

from pydantic import JsonValue

from campaign.kit.topics import Standing
from campaign.referee import step
from campaign.referee.step import Order, Pace
from campaign.systems.tomorrows_war import topics, views
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit


class Ask(step.Ask[Battle, Order], Generic[Order]):
    """A question that a side is always asked, if it has a choice."""


class Moment(Ask[Order], Generic[Order]):
    """A question that comes up in the middle of things, which standing orders can answer."""

    habitual: ClassVar[bool] = True
    #: What a player who has said "from now on" is no longer asked about.
    subject: ClassVar[str]
    kind: str

    def asks(self, public: Battle, own: Battle, side: int, pace: Pace) -> bool:
        delegated = self.kind in own.sides[side].delegated
        # "Ask me" is an order about reactions, so only there does it outrank "never ask".
        if delegated and self.kind != "react":
            return False
        insist = {unit.id for unit in own.force(side) if own.stance(unit).react == "ask"}
        if insist and any(unit.id in insist for unit in self.concerns(own, side)):
            return self.waits(own, side)
        if delegated:
            return False
        return (pace == "live" or self.attends(public, side, pace)) and self.waits(public, side)

    def attends(self, public: Battle, side: int, pace: Pace) -> bool:
        """Return whether a side is at the table anyway, so that asking it costs no wait.

        The turn opens with the side that has the initiative. By post it then seals its orders and
        goes, and the rest of the turn is the other side's visit.
        """
        if pace == "post" and public.phase != "start":
            return side != public.initiative
        return side == public.active

    def concerns(self, view: Battle, side: int) -> Iterable[Unit]:
        """Return the units whose own order to "ask me" would have this asked."""
        return ()

    def habits(
        self, view: Battle, side: int, order: Order
    ) -> Iterable[tuple[Unit, str, JsonValue]]:
        """Return the standing orders that would give this answer: a unit, a field and its value."""
        return ()

    def remember(self, play: Play, side: int, order: Order) -> None:
        battle = play.state
        view = views.view(battle, side)
        learned: dict[str, Standing] = {}
        for known, field, value in self.habits(view, side, order):
            learned.setdefault(known.id, {})[field] = value
        for unit in map(battle.unit, learned):
            unit.standing = {**unit.standing, **learned[unit.id]}
        force = battle.sides[side]
        force.delegated = tuple(sorted({*force.delegated, self.kind}))
        text = f"Standing orders will answer {self.subject} from now on. /stance changes them."
        play.tell("stance", text, to=side)
        for unit_id, standing in learned.items():
            orders = "; ".join(topics.in_words(view, standing))
            play.tell("stance", f"{view.unit(unit_id).label}. {orders}.", to=side)
