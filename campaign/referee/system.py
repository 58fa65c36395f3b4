"""What a rule system supplies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from campaign.referee.event import Event
from campaign.referee.game import Game
from campaign.referee.hints import Hint
from campaign.referee.manual import Manual
from campaign.referee.menu import Draft
from campaign.referee.rolls import Rollbook
from campaign.referee.scenario import Scenario
from campaign.referee.scene import Overlay, Scene
from campaign.referee.skirmish import Arena
from campaign.referee.step import Ask, Play, State
from campaign.referee.terms import Terms


@dataclass(frozen=True)
class Card:
    """One unit, as a side knows it."""

    key: str
    name: str
    side: int
    #: One line: its strength, place and status.
    summary: str
    details: tuple[str, ...]
    #: A line for each of its wounded and prisoners.
    wounded: tuple[str, ...]

    @property
    def label(self) -> str:
        return f"{self.key} {self.name}"


class Rules(Protocol[State]):
    """Any kind of game. A view has the type of the state, less what its viewer does not know."""

    id: str
    #: What one game of it is called: "battle" or "campaign".
    noun: str

    @property
    def game(self) -> type[Game[State, Any]]: ...

    @property
    def menus(self) -> Mapping[str, Ask[State, Any]]:
        """The menus that are open at any time."""
        ...

    def concede(self, play: Play[State], side: int, /) -> None:
        """End the game, with a side giving up."""
        ...

    def view(self, state: State, side: int | None, /) -> State:
        """Return what a side knows, or with None what everyone knows."""
        ...

    def names(self, state: State, /) -> tuple[str, tuple[str, ...]]:
        """Return the game's title, and the name of each side."""
        ...

    def turn(self, view: State, /) -> int: ...

    def heading(self, state: State, /) -> str:
        """Return where the game stands, such as "Turn 3 · Rangers". Everyone may know it."""
        ...

    def briefing(self, view: State, /) -> Sequence[str]:
        """Return what the game is about and how it is won."""
        ...

    def advise(self, decision: Ask[State, Any], view: State, side: int, /) -> Draft:
        """Return a good answer to a decision, from its side's view. Presets may be left out."""
        ...

    def faults(self, state: State, /) -> Sequence[str]:
        """Return whatever is impossible about a state. A sound one has none."""
        ...


class Campaigns(Rules[State], Protocol[State]):
    """A system's campaigns. Its menus are `log`, whose order is a `Sheet`, `edit` and `end`."""

    #: The most bytes that a file to be imported may have.
    largest_file: int

    def packs(self) -> Mapping[str, str]:
        """Return the titles of its packs of scenarios, by id."""
        ...

    def begin(self, terms: Terms) -> Game[State, Any]:
        """Return a new campaign, with no step run yet."""
        ...

    def restore(self, file: bytes) -> Game[State, Any] | None:
        """Return the campaign in an export, or None if the file is not meant as one."""
        ...

    def export(self, view: State, /) -> Mapping[str, bytes]:
        """Return the files that hold a campaign, by name. They hold no secret."""
        ...

    def take_roster(self, play: Play[State], side: int, file: bytes, *, wholesale: bool) -> None:
        """Give a side the roster in a spreadsheet. Only `wholesale` may it lose most veterans."""
        ...

    def dead(self, state: State, /) -> set[str]:
        """Return the ids of those who have been killed."""
        ...


class System(Rules[State], Protocol[State]):
    """A set of rules for battles.

    Its menus are `stance` and `odds`, and the referee's `move`, `add`, `remove`, `status`, `score`,
    `skip` and `end`.
    """

    title: str
    campaigns: Campaigns[Any] | None
    #: What `/firstaid` says of when the wounded are seen to.
    care: str
    #: Its rolls for games that are played elsewhere.
    rolls: Rollbook

    @property
    def scenario(self) -> type[Scenario]: ...

    @property
    def primer(self) -> Mapping[str, str]:
        """The pages of its help, by title."""
        ...

    @property
    def hints(self) -> Sequence[Hint]:
        """What a scenario with `hints` teaches as it goes, the most pressing first."""
        ...

    def manual(self) -> Manual:
        """Return its rules in our own words."""
        ...

    def shipped(self) -> Mapping[str, bytes]:
        """Return the files of its own scenarios, by id."""
        ...

    def skirmish(self, arena: Arena) -> Scenario:
        """Return a quick game, which begins with each side choosing its force."""
        ...

    def begin(self, scenario: Any) -> Game[State, Any]:
        """Return a game of one of its scenarios, with no step run yet."""
        ...

    def scene(self, view: State, side: int | None) -> Scene: ...

    def close_up(self, view: State, side: int | None, unit: str) -> Scene:
        """Return the board around one unit, with its reach and what it can see."""
        ...

    def reach(self, view: State, unit: str) -> tuple[Overlay, ...]:
        """Return the ground that a unit could move to, or nothing if it is not on the table."""
        ...

    def cards(self, view: State) -> Sequence[Card]: ...

    def keep_standing_orders(self, now: State, earlier: State) -> None:
        """Copy standing orders into an earlier state that the game is going back to."""
        ...

    def clear_standing_orders(self, state: State, side: int) -> None: ...

    def probes(self, public: State, events: Sequence[Event]) -> bool:
        """Return whether an order may have taught its side a secret, even by finding nothing."""
        ...
