"""Events and posts as lines of text, for any front end to lay out."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from bot.services.posts import Post
from bot.services.timers import HOUR
from campaign import registry
from campaign.referee.event import Event
from campaign.referee.scenario import Scenario
from campaign.referee.step import Pace
from campaign.referee.view import View
from campaign.text import counted, listed, strong

PACES: Mapping[Pace, str] = {
    "post": "Orders are planned and sealed, so a turn takes about one visit from each side",
    "auto": "Each order resolves at once, and standing orders make every reaction",
    "live": "Each order resolves at once, and every choice is asked",
}


class Line(NamedTuple):
    """One line of a report. A front end sets a hint apart."""

    text: str
    hint: bool = False


def told(event: Event, *, brief: bool = False) -> str:
    """Return one event, marked if it is a secret. Some have nothing to say."""
    text = event.brief if brief else event.text
    return f"(Secret) {text}" if text and event.audience != "all" else text


def account(events: Sequence[Event], *, brief: bool = False) -> list[str]:
    """Return what happened, under a heading each time that the turn or the side changes."""
    return [line.text for line in report(events, brief=brief) if not line.hint]


def report(events: Sequence[Event], *, brief: bool = False) -> Iterator[Line]:
    """Yield the account of some events. What a hint explains is told in full, just before it."""
    spoken = [event for event in events if told(event, brief=brief and not event.hints)]
    shown = None
    for event, heading in zip(spoken, _headings(spoken), strict=True):
        if heading != shown:
            shown = heading
            yield Line(strong(heading))
        yield from map(Line, told(event, brief=brief and not event.hints).splitlines())
        yield from (Line(f"Hint: {hint}", hint=True) for hint in event.hints)


def briefing(post: Post) -> list[str]:
    """Return what a game is about and how it is won."""
    label = "Pace" if post.view.has_board else "Pace of its battles"
    terms = f"{label}: {strong(post.view.pace)}. {PACES[post.view.pace]}."
    if post.deadline:
        terms += f" Each answer is due within {counted(post.deadline // HOUR, 'hour')}."
    return [_headline(post.view), *post.view.briefing, terms]


def preview(scenario: Scenario, view: View) -> list[str]:
    """Return what a scenario is, who is in view at its start, and what in it is not refereed."""
    lines = [_headline(view), *view.briefing]
    for index, name in enumerate(view.sides):
        units = listed(card.label for card in view.cards if card.side == index)
        lines.append(f"In view for {strong(name)}: {units or 'nothing'}.")
    return [*lines, *(f"Note: {note}" for note in scenario.notes)]


def result(post: Post) -> list[str]:
    """Return how a game ended."""
    verdict = post.view.outcome.text if post.view.outcome else "It was called off."
    return f"{post.view.noun.capitalize()} over: {post.view.title}.\n{verdict}".splitlines()


def _headline(view: View) -> str:
    system = registry.system_of(view.rules).title
    return f"{strong(view.title)} · {system}{'' if view.has_board else ' campaign'}"


def _headings(events: Sequence[Event]) -> Iterator[str]:
    """Yield each event's heading. Where the sides act by turns, the turn alone heads them all."""
    for turn, part in groupby(events, lambda event: event.turn):
        headings = [event.heading for event in part]
        changes = [heading for heading, _ in groupby(headings)]
        by_turns = len(set(changes)) < len(changes)
        yield from [turn] * len(headings) if by_turns else headings
