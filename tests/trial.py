"""A small battle of any system, played through its menus with scripted dice."""

from collections.abc import Sequence
from typing import Any

import pytest

from campaign.referee.event import Event
from campaign.referee.menu import ASK, Page
from campaign.referee.referee import Referee
from campaign.referee.view import Asked, View
from campaign.refusal import Refused
from tests.scripted import Scripted, scripted

Spec = dict[str, Any]

BLUE, RED = 0, 1
_NAMES = (("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Fox"), ("Kite", "Lynx", "Mole", "Newt"))


def area(kind: str, west: float, north: float, east: float, south: float, **more: Any) -> Spec:
    outline = [(west, north), (east, north), (east, south), (west, south)]
    return {"name": kind.title(), "kind": kind, "outline": outline, **more}


def line(kind: str, west: float, east: float, y: float, **more: Any) -> Spec:
    return {"name": kind.title(), "kind": kind, "line": [(west, y), (east, y)], **more}


def two_sides(blue: Sequence[Spec], red: Sequence[Spec], *more: Spec | None) -> list[Spec]:
    """Return Blue (units 1, 2, ...) in the south and Red (11, 12, ...) in the north."""
    keys = [*more, None, None]
    return [
        {"name": name, "edge": edge, **(keys[side] or {})}
        | {"units": [{"name": _NAMES[side][i]} | unit for i, unit in enumerate(units)]}
        for side, (name, edge, units) in enumerate((("Blue", "south", blue), ("Red", "north", red)))
    ]


class Trial:
    """A battle under way. It is saved, loaded and checked for soundness after every answer.

    `events` holds what came of the last order.
    """

    def __init__(self, system, scenario, dice: Sequence[str] = (), pace: str = "live") -> None:
        self.referee = Referee(system, system.begin(scenario).model_copy(update={"pace": pace}))
        with scripted(*dice) as self.dice:
            self.events: list[Event] = list(self.referee.start(self.dice))

    def answer(self, question: str, *dice: str, by: int | None = None, **draft: str) -> None:
        """Answer for the first side that is waited on, or for the one that is named."""
        self.events = []
        with scripted(*dice) as self.dice:
            self._answer(question, draft, by)

    def instruct(self, menu: str, side: int | None, /, *dice: str, **draft: str) -> None:
        with scripted(*dice) as self.dice:
            self.events = list(self.referee.instruct(menu, side, draft, self.dice))
        self._reload()

    def default(self, question: str, *dice: str) -> None:
        """Answer as for an absent player."""
        self.answer(question, *dice, **self.decision.default)

    def refusal(self, **draft: str) -> str:
        """Return why an answer is refused, having checked that it changes nothing."""
        before = self.referee.dump()
        with pytest.raises(Refused) as refused:
            self.referee.answer(self.decision.id, draft, Scripted())
        assert self.referee.dump() == before
        return str(refused.value)

    # Looking at the game.

    @property
    def battle(self):
        return self.referee.game.state

    @property
    def outcome(self):
        return self.referee.game.outcome

    @property
    def asking(self) -> str | None:
        return None if self.outcome else self.referee.game.stack[-1].kind

    @property
    def decision(self) -> Asked:
        return self.view(self.referee.waiting_on[0]).decision

    def view(self, side: int | None) -> View:
        return self.referee.view(side)

    def page(self, **draft: str) -> Page[Any]:
        return self.decision.page(draft)

    def choices(self, key: str, **draft: str) -> list[str]:
        """Return what the menu offers for a field, after some answers."""
        field = self.page(**draft, **{key: ASK}).field
        assert field is not None
        assert field.key.endswith(key)
        return [option.key for option in field.options]

    def unit(self, unit_id: str):
        return self.battle.unit(unit_id)

    def at(self, unit_id: str) -> Any:
        """Return where a unit is, to within a twentieth of an inch."""
        return pytest.approx(self.unit(unit_id).at, abs=0.05)

    def known_to(self, side: int | None) -> list[str]:
        return [card.key for card in self.view(side).cards]

    def heard_by(self, side: int | None) -> str:
        return "\n".join(event.text for event in self.events if event.known_to(side))

    def facts(self, kind: str, name: str) -> list[Any]:
        return [event.facts[name] for event in self.events if event.kind == kind]

    @property
    def shots(self) -> list[str]:
        """Who fired at whom, in order: "1>11"."""
        return [f"{e.facts['unit']}>{e.facts['target']}" for e in self.events if e.kind == "shot"]

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(side.score for side in self.battle.sides)

    def _answer(self, question: str, draft: dict[str, str], by: int | None = None) -> None:
        assert self.asking == question
        decision = self.decision if by is None else self.view(by).decision
        self.events += self.referee.answer(decision.id, draft, self.dice)
        self._reload()
        assert self.outcome or self.decision.prompt

    def _reload(self) -> None:
        system = self.referee.system
        self.referee = Referee.load(self.referee.dump(), {system.id: system})
        assert not system.faults(self.battle)
