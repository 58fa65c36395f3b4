"""Steps: the small pieces of a procedure, kept on a stack so that a game can stop anywhere."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, TypeVar

from pydantic import JsonValue

from campaign.dice.stream import Chance, Dice
from campaign.model import Frozen, Model
from campaign.referee.event import Audience, Event
from campaign.referee.menu import Draft, Form, by_default, walk
from campaign.referee.scene import Arrow

State = TypeVar("State")
Order = TypeVar("Order")

#: By `post`, turns are planned and sealed. At `auto`, standing orders make every reaction. At
#: `live`, every choice is asked.
Pace = Literal["post", "auto", "live"]
#: The side of someone who uses a menu from the public view.
NO_SIDE = -1


class Outcome(Frozen):
    """How a game ended."""

    #: None for a draw.
    winner: int | None
    text: str
    #: How many hits were scored in all.
    hits: int = 0


class Play(Generic[State]):
    """What a step works with: the true state, the dice, and a way to tell and to go on."""

    def __init__(
        self,
        state: State,
        stack: list[Any],
        chance: Chance,
        heading: Callable[[State], str],
        pace: Pace,
    ) -> None:
        self.state = state
        self.pace = pace
        self.events: list[Event] = []
        self.outcome: Outcome | None = None
        #: The sides that answered the last question themselves. Any others took its defaults.
        self.asked: tuple[int, ...] = ()
        #: So much has changed that the open question must be put again.
        self.disturbed = False
        self._stack = stack
        self._chance = chance
        self._heading = heading

    def dice(self, audience: Audience = "all") -> Dice:
        """Return the dice for a roll that this audience will see."""
        return self._chance.stream(audience if isinstance(audience, str) else f"side{audience}")

    def then(self, *steps: "Step[State] | Ask[State, Any] | Pause[State]") -> None:
        """Run these steps next, in this order."""
        self._stack.extend(reversed(steps))

    def unwind_to(self, kind: str | None) -> None:
        """Drop the steps that were to come before the next one of this kind, or with None all."""
        while self._stack and self._stack[-1].kind != kind:
            self._stack.pop()

    def tell(
        self,
        kind: str,
        text: str,
        *,
        brief: str | None = None,
        to: Audience = "all",
        arrows: Sequence[Arrow] = (),
        **facts: JsonValue,
    ) -> None:
        self.events.append(
            Event(
                kind=kind,
                audience=to,
                heading=self._heading(self.state),
                text=text,
                brief=text if brief is None else brief,
                arrows=tuple(arrows),
                facts=facts,
            )
        )


class Step(Model, Generic[State]):
    """Does one piece of a procedure. Each subclass has a `kind` tag, which is saved for good."""

    @abstractmethod
    def run(self, play: Play[State]) -> None: ...


class Pause(Model, Generic[State]):
    """Waits, asking no one anything, while another game is played. Its `kind` is saved for good."""

    @abstractmethod
    def engagement(self) -> Any:
        """Return that game, with no step run yet."""

    @abstractmethod
    def resume(self, play: Play[State], ended: Any) -> None:
        """Go on, given the state in which it ended."""


class Ask(Model, Generic[State, Order]):
    """Waits for an order from one side or several. Its `kind` tag is saved for good, too.

    Everything but `apply` is given a view, never the true state, and so cannot leak a secret.
    """

    #: The slash commands that answer it, each with the answers that its name implies.
    shortcuts: ClassVar[Mapping[str, Draft]] = {}

    #: What its confirming button says, where a tap from habit would do harm.
    confirm: ClassVar[str] = "Confirm"
    #: Standing orders can answer it, and an answer can be made into them.
    habitual: ClassVar[bool] = False
    #: Used outside the sequence of play, it changes so much that the open question is put again.
    disturbs: ClassVar[bool] = False
    #: The first side to answer it does so for all.
    either: ClassVar[bool] = False
    #: Each side's answer is carried out as it comes, and must change nothing that another's menu
    #: shows. The question is put to that side again for as long as it is among the `sides`.
    apart: ClassVar[bool] = False

    def sides(self, public: State) -> Sequence[int]:
        """Return the sides whose order is needed, when it is a step in the sequence of play."""
        return ()

    @abstractmethod
    def prompt(self, view: State, side: int) -> str: ...

    @abstractmethod
    def menu(self, form: Form, view: State, side: int) -> Order: ...

    @abstractmethod
    def apply(self, play: Play[State], orders: Mapping[int, Order]) -> None:
        """Carry out the orders, once all of them are in."""

    def remember(self, play: Play[State], side: int, order: Order) -> None:
        """Make standing orders of an answer, if it is habitual."""

    def take_back(self, now: State, earlier: State, side: int) -> None:
        """Restore all that a side's answers have changed, if they are carried out `apart`."""

    def waits(self, public: State, side: int) -> bool:
        """Return whether a side has a choice that the public knows of."""
        return walk(lambda form: self.menu(form, public, side), {}, choose=by_default).had_a_choice

    def asks(self, public: State, own: State, side: int, pace: Pace) -> bool:
        """Return whether to ask a side, or else to take its defaults.

        Everyone sees a wait, so the side's own view may decide it only where it has asked for that.
        """
        return self.waits(public, side)
