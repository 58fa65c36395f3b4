"""What a player is shown in private: their own board, and the decision in front of them."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from campaign.referee.event import Event
from campaign.referee.menu import Page
from campaign.referee.scene import Scene
from campaign.referee.view import Asked, View
from campaign.text import listed, strong

#: More than these would hide the board.
_MOST_ARROWS = 16


def fingerprint(page: Page[Any]) -> str:
    """Return a short name for an order, so that Confirm carries out only the one that was shown."""
    shown = [(answer.field.key, answer.text) for answer in page.answers]
    return hashlib.sha256(json.dumps(shown).encode()).hexdigest()[:10]


def waiting_line(view: View) -> str:
    """Return who is holding the game up, or that it is over."""
    if view.waiting_on:
        sides = (strong(view.sides[side]) for side in view.waiting_on)
        return f"Waiting on {listed(sides, 'or' if view.either else 'and')}."
    if view.outcome:
        return f"The {view.noun} is over."
    return "Waiting on the battle." if view.paused else f"The {view.noun} has not begun."


@dataclass(frozen=True)
class Panel:
    """One side's view of a game, with an order perhaps half made."""

    game: int
    view: View
    #: What this side has been told since it last gave an order, and what came of that order.
    news: Sequence[Event]
    #: The question that the page belongs to. Both are None if there is nothing to decide.
    asked: Asked | None = None
    page: Page[Any] | None = None
    #: The page is open at a preset, so going back loses nothing.
    revising: bool = False
    #: The answer that the field being revised has now.
    chosen: str = ""
    notice: str = ""
    #: Lines to show in place of the news.
    preface: Sequence[str] = ()

    @property
    def fresh(self) -> bool:
        """Nothing has been chosen yet."""
        return not (self.page and (self.page.draft or self.revising))

    def scene(self) -> Scene | None:
        """Return the board, with the order's route and shots, or else what has just happened."""
        page = self.page
        if not self.view.has_board:
            return None
        past = dict.fromkeys(arrow for event in self.news for arrow in event.arrows if self.fresh)
        arrows = list(past)[-_MOST_ARROWS:]
        if page is None:
            return self.view.scene(arrows)
        scene = self.view.scene([*arrows, *page.arrows], page.focus)
        if page.focus and page.field and page.field.kind == "place":
            scene = replace(scene, overlays=self.view.reach(page.focus) or scene.overlays)
        return scene
