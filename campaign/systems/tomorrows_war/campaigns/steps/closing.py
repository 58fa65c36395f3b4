"""Closing a turn, with Sitrep's dice or real ones, and closing it again after a correction."""

from collections.abc import Mapping
from typing import Literal

from campaign.referee.menu import Form, Option, Question
from campaign.systems.tomorrows_war.campaigns import after_action, wording
from campaign.systems.tomorrows_war.campaigns.after_action.desk import Roll, rolling
from campaign.systems.tomorrows_war.campaigns.packs import scenario_for
from campaign.systems.tomorrows_war.campaigns.state import PRISONER, Campaign, Play, Rewind
from campaign.systems.tomorrows_war.campaigns.steps.asking import AskEither
from campaign.systems.tomorrows_war.missions import BRIEFS
from campaign.systems.tomorrows_war.result import Result
from campaign.text import counted, strong

DICE = (
    Option("bot", "Sitrep's", False, "It rolls everything after the battle"),
    Option("ours", "Our own", True, "You roll real dice, and enter each total"),
)
_REST = Option("rest", "Let Sitrep roll the rest", 0)


def close_the_turn(
    play: Play, result: Result, title: str, kept: Mapping[str, int], *, by_hand: bool = False
) -> None:
    """Run the after-action sequence and tell of it. Only the rolls that are not `kept` are made."""
    campaign = play.state
    after = campaign.model_copy(deep=True)
    record = after_action.reckon(after, result, title, rolling(play.dice(), kept))
    campaign.current.stage = "reckoning"
    which = "The dice" if record.rolls.keys() <= kept.keys() else "Some of the dice"
    dice = f" {which} were rolled by hand." * by_hand
    play.tell("result", f"{strong(title)}. {wording.verdict(campaign.names, record)}{dice}")
    for name, side in zip(campaign.names, record.sides, strict=True):
        mission = f" Its mission was {BRIEFS[side.mission].title}." if side.mission else ""
        prisoners = counted(side.prisoners, "prisoner")
        lost = f", after {prisoners} at {PRISONER} each" if side.prisoners else ""
        play.tell("points", f"{strong(name)}: {counted(side.points, 'point')}{lost}.{mission}")
        for line in side.aftermath:
            play.tell("aftermath", line)
    play.tell("standing", wording.standing(after))
    if after.complete:
        text = "That was the last turn. Either side can close the campaign, or play on."
        play.tell("standing", text, brief="")
    for field in ("forces", "score", "history", "operation"):
        setattr(campaign, field, getattr(after, field))


def close_a_recorded_turn(
    play: Play, result: Result, answers: dict[str, str], kept: Mapping[str, int], *, by_hand: bool
) -> None:
    """Close a turn from a real table, keeping what it would take to correct it."""
    campaign = play.state
    before = campaign.model_copy(deep=True)
    close_the_turn(play, result, title_of(campaign), kept, by_hand=by_hand)
    campaign.rewind = Rewind(forces=before.forces, operation=before.current, answers=answers)


def title_of(campaign: Campaign) -> str:
    """Return what a battle on a real table is called."""
    scenario = scenario_for(campaign.pack, campaign.turn)
    return scenario.title if scenario else f"Battle {campaign.turn}"


def rewound(campaign: Campaign) -> Campaign:
    """Return a copy of a campaign as it was when its last result was being recorded."""
    past = campaign.model_copy(deep=True)
    if past.rewind is None:
        raise ValueError("the last turn cannot be corrected")
    past.forces, past.operation = past.rewind.forces, past.rewind.operation
    for side, reckoning in enumerate(past.history.pop().sides):
        past.add_points(side, -reckoning.points)
    return past


class _Enough(Exception):
    """Ends a trial run at the roll that is left to Sitrep."""


class RollByHand(AskEither[dict[str, int]]):
    """Someone enters each roll of the after-action sequence, which a trial run asks for in turn."""

    kind: Literal["roll-by-hand"] = "roll-by-hand"
    result: Result
    answers: dict[str, str]

    def prompt(self, view: Campaign, side: int) -> str:
        return "The result stands. Roll your own dice for what follows, and enter each total."

    def menu(self, form: Form, view: Campaign, side: int) -> dict[str, int]:
        entered: dict[str, int] = {}

        def ask(roll: Roll) -> int:
            totals = range(roll.count, roll.count * roll.sides + 1)
            question = Question(
                roll.key, roll.dice, f"{roll.purpose}: roll {roll.dice}.", _REST.key
            )
            total = form.one(question, [*(Option(str(n), str(n), n) for n in totals), _REST])
            if not total:
                raise _Enough
            entered[roll.key] = total
            return total

        try:
            record = after_action.reckon(
                view.model_copy(deep=True), self.result, title_of(view), ask
            )
        except _Enough:
            form.say("Sitrep rolls the rest.")
        else:
            form.summary += [line for reckoning in record.sides for line in reckoning.aftermath]
            form.say("That is every roll.")
        return entered

    def apply(self, play: Play, orders: Mapping[int, dict[str, int]]) -> None:
        [rolls] = orders.values()
        close_a_recorded_turn(play, self.result, self.answers, rolls, by_hand=bool(rolls))
