"""What a Fog of War card is, and the ways that cards reach units."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from campaign.dice.stream import Dice
from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures.spotting import reveal


@dataclass(frozen=True)
class Dealt:
    """A card in play: whose it is, and the unit or feature that has been picked for it."""

    play: Play
    side: int
    pick: str = ""

    @property
    def battle(self) -> Battle:
        return self.play.state

    @property
    def dice(self) -> Dice:
        return self.play.dice()

    def say(self, text: str, about: Unit | None = None) -> None:
        """Tell what the card does. Only its own side hears what happens to a hidden unit."""
        to = views.audience(self.battle, about) if about else "all"
        self.play.tell("card-effect", text, to=to)

    def any_unit(
        self, *, openly: bool = False, only: Callable[[Unit], object] = lambda unit: True
    ) -> Unit | None:
        """Return one of the side's units at random. The die is secret, as it would count them."""
        units = list(filter(only, self.battle.fighting(self.side)))
        if not units:
            self.play.tell("card-effect", "You have nothing for it to fall on.", to=self.side)
            return None
        unit = units[self.play.dice(self.side).roll(len(units)) - 1] if units[1:] else units[0]
        if openly:
            reveal(self.play, unit)
        return unit

    def mark(self, unit: Unit | None, mark: str, roll: int | None = None) -> None:
        """Mark a unit and say so, with any roll that chose the mark."""
        if unit:
            marks.add(unit, mark)
            text, rolled = marks.MARKS[mark].text, f", on a {roll}" if roll else ""
            self.say(f"{unit.label}{rolled}: {text[0].lower()}{text[1:]}", unit)


Effect = Callable[[Dealt], None]


@dataclass(frozen=True)
class Card:
    """Its id is saved for good."""

    id: str
    title: str
    text: str
    copies: int
    effect: Effect
    #: It does its drawer harm.
    bad: bool = False
    #: Whom or what a player picks for it.
    picks: (
        Literal["own unit", "open position", "cover", "stealthy enemy", "building", "lair", "asset"]
        | None
    ) = None
    #: A `chosen` card is kept until it is played. The others play by themselves: at their
    #: `moment`, or `later` as the battle ends.
    held: Literal["chosen", "moment", "later"] | None = None
    #: Whether it would do anything, given a side's view.
    helps: Callable[[Battle, int], bool] = lambda view, side: True


def mark_force(battle: Battle, side: int, mark: str) -> None:
    """Mark all of a side's units, and if it lasts, those that join it later."""
    for unit in battle.units:
        if unit.side == side:
            marks.add(unit, mark)
    if marks.MARKS[mark].lasts == "battle":
        battle.sides[side].marks += (mark,)


def clear_force(battle: Battle, side: int, *cleared: str) -> None:
    """Take some marks from all of a side's units, now and to come."""
    for unit in battle.units:
        if unit.side == side:
            marks.remove(unit, *cleared)
    force = battle.sides[side]
    force.marks = tuple(mark for mark in force.marks if mark not in cleared)
