"""Who is asked what at each pace. Standing orders answer for everyone else."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic

from pydantic import JsonValue

from campaign.kit import topics
from campaign.kit.battle import B
from campaign.referee.menu import Draft, Form, Question
from campaign.referee.step import Ask, Order, Pace, Play

#: Some standing orders. Each is a unit, or None for the whole force, a topic and a value.
Habits = Iterable[tuple[str | None, str, JsonValue]]


class Moment(Ask[B, Order], Generic[B, Order]):
    """A question for one side in the middle of things. Its standing orders set the defaults.

    Whether it is asked is judged from the public view, so it cannot be about a hidden unit.
    """

    habitual: ClassVar[bool] = True
    #: What it is about, as in "never ask me about hits".
    subject: ClassVar[str]
    kind: str
    side: int

    def sides(self, public: B) -> Sequence[int]:
        return [self.side]

    def asks(self, public: B, own: B, side: int, pace: Pace) -> bool:
        force = own.sides[side]
        attends = pace == "live" or side == public.at_table or self.kind in force.insists
        return attends and self.kind not in force.delegated and self.waits(public, side)

    def habits(self, view: B, order: Order) -> Habits:
        """Return the standing orders that give this answer."""
        return ()

    def remember(self, play: Play[B], side: int, order: Order) -> None:
        battle, force = play.state, play.state.sides[side]
        force.delegated = tuple(sorted({*force.delegated, self.kind}))
        force.insists = tuple(kind for kind in force.insists if kind != self.kind)
        text = f"Standing orders will answer {self.subject} from now on. /stance changes them."
        play.tell("stance", text, to=side)
        for unit_id, topic, value in self.habits(battle.view(side), order):
            holder = battle.unit(unit_id) if unit_id else force
            holder.standing = {**holder.standing, topic: value}
            name = battle.unit(unit_id).label if unit_id else "The whole force"
            said = next(topics.in_words(battle.topics, {topic: value}))
            play.tell("stance", f"{name}. {said}.", to=side)


class UnitMoment(Moment[B, Order], Generic[B, Order]):
    """A question about one unit. To wait for a hidden one would give it away."""

    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}}

    unit: str

    def waits(self, public: B, side: int) -> bool:
        return public.find(self.unit) is not None and super().waits(public, side)


class WhoStarts(Moment[B, str], Generic[B]):
    """A side says whether it goes "first" or "second" in a turn."""

    subject = "who starts a turn"
    shortcuts: ClassVar[Mapping[str, Draft]] = {"pass": {"start": "second"}}
    #: The topic of the standing order, whose choices are offered.
    topic: ClassVar[str] = "initiative"

    def prompt(self, view: B, side: int) -> str:
        return "You have won the roll for the initiative."

    def menu(self, form: Form, view: B, side: int) -> str:
        question = Question("start", "Start", "Who starts?", view.force_stance(side, self.topic))
        start = str(form.one(question, view.topics[self.topic].choices))
        form.say(f"You go {start}.")
        return start

    def habits(self, view: B, order: str) -> Habits:
        return [(None, self.topic, order)]
