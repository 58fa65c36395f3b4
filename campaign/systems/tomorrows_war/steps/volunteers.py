"""Rolling for the bands that join the insurgents, and for their Hot Spots."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from campaign.referee.menu import Form
from campaign.referee.step import Pace
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.populace import Band, HotSpot, Uprising
from campaign.systems.tomorrows_war.procedures import recruiting
from campaign.systems.tomorrows_war.procedures.neutralizing import uprising_of
from campaign.systems.tomorrows_war.rules.checks import check
from campaign.systems.tomorrows_war.steps.asking import Moment
from campaign.systems.tomorrows_war.steps.hot_spots import FREE_PICK, Arrive, ask_spot
from campaign.text import strong

#: However often the table says to roll again.
_MOST_BANDS = 6


class CallVolunteers(Step):
    """From turn 2, the Insurgency Level decides whether more come, and the table who they are."""

    kind: Literal["call-volunteers"] = "call-volunteers"

    def run(self, play: Play) -> None:
        battle, uprising = play.state, play.state.uprising
        if uprising is None or not uprising.hot_spots or battle.turn == 1:
            return
        if not uprising.automatic:
            roll, level = play.dice().roll(6), battle.insurgency_level
            result = strong("More are coming") if roll <= level else "No one comes"
            working = f"{roll} (D6) against Insurgency Level {level}"
            text = f"{result} for {battle.sides[uprising.side].name}: {working}."
            play.tell("insurgency", text, passed=roll <= level)
            if roll > level:
                return
        misdirected = [
            Misdirect(unit=unit.id)
            for band in _bands(play, uprising)
            if (unit := _send(play, uprising, band)) and _is_misdirected(play, uprising, unit)
        ]
        play.then(*misdirected, Arrive())


class Misdirect(Moment[int]):
    """The Regulars pick the Hot Spot at which a band comes on."""

    kind: Literal["misdirect"] = "misdirect"
    subject = "misdirection"
    unit: str

    def sides(self, public: Battle) -> Sequence[int]:
        return [1 - uprising_of(public).side]

    def attends(self, public: Battle, side: int, pace: Pace) -> bool:
        return pace == "auto"

    def prompt(self, view: Battle, side: int) -> str:
        return "Misdirection: you pick where the enemy's reinforcements come on."

    def menu(self, form: Form, view: Battle, side: int) -> int:
        def nearness(spot: HotSpot) -> float:
            return -min((math.dist(spot.at, unit.at) for unit in view.fighting(side)), default=0)

        spot = ask_spot(form, view, sorted(uprising_of(view).hot_spots, key=nearness))
        form.say(f"They come on at {spot.label}.")
        return spot.number

    def apply(self, play: Play, orders: Mapping[int, int]) -> None:
        [uprising_of(play.state).arriving[self.unit]] = orders.values()


def _bands(play: Play, uprising: Uprising) -> Iterator[Band]:
    dice = play.dice(uprising.side)
    for _ in range(_MOST_BANDS):
        total = dice.roll(6) + dice.roll(6)
        band = uprising.table[total - 2]
        text = f"Reinforcement table: {total} (2D6){', and roll again' * band.again}."
        play.tell("volunteers", text, brief="", to=uprising.side)
        yield band
        if not band.again:
            return


def _send(play: Play, uprising: Uprising, band: Band) -> Unit | None:
    """Roll a band's Hot Spot, and return it if it has one to come to."""
    battle, number = play.state, play.dice().roll(6)
    if number != FREE_PICK and all(spot.number != number for spot in uprising.hot_spots):
        play.tell("lost", f"A band {strong('is lost')}: it rolls Hot Spot {number}, which is gone.")
        return None
    dice = play.dice(uprising.side)
    unit = recruiting.raise_band(battle, uprising.recruit, band, dice, uprising.recruit.name)
    recruiting.enlist(battle, unit)
    uprising.arriving[unit.id] = number
    return unit


def _is_misdirected(play: Play, uprising: Uprising, unit: Unit) -> bool:
    wily = (u for u in play.state.fighting(1 - uprising.side) if not u.hidden)
    if uprising.arriving[unit.id] != FREE_PICK or not any(
        marks.has(u, "misdirection") for u in wily
    ):
        return False
    roll = check(6, play.dice())
    result = "works" if roll.passed else "fools no one"
    play.tell("ability", f"{strong('Misdirection')} {result}: {roll}.")
    return roll.passed
