"""Skirmishes in which Red is Irregular, and ways of looking at them."""

from collections.abc import Sequence
from typing import Any

from campaign.text import plain
from tests.systems.tomorrows_war.skirmish import Skirmish, Spec, team

LEADER = {"leads": "team"}
SUPPORTER = {"role": "supporter"}


def led(x: float, y: float, *special: Spec, **more: Any) -> Spec:
    """Return a team whose first man leads it."""
    return team(x, y, LEADER, *special, **more)


def uprising(
    blue: Sequence[Spec],
    red: Sequence[Spec],
    *features: Spec,
    traits: Sequence[str] = (),
    red_side: Spec | None = None,
    reserve: bool = True,
    **rules: Any,
) -> Skirmish:
    side = {"traits": ["irregular", *traits], **(red_side or {})}
    return Skirmish(blue, red, *features, red_side=side, reserve=reserve, **rules)


def told(game: Skirmish, side: int | None = None) -> str:
    return plain(game.heard_by(side))


def preview(game: Skirmish, **draft: str) -> str:
    return plain("\n".join(game.page(**draft).summary))


def card(game: Skirmish, unit: str) -> str:
    """Return all that a unit's own side can read about it."""
    [found] = (c for c in game.view(game.unit(unit).side).cards if c.key == unit)
    return plain("\n".join([found.summary, *found.details, *found.wounded]))


def seen_by(game: Skirmish, side: int) -> tuple[object, ...]:
    """Return what a side has just been told, what it can look up and who is being waited on."""
    view = game.view(side)
    return told(game, side), list(view.cards), view.waiting_on, game.asking
