"""Between two turns: where the next is fought, and the rolls that open it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Outcome
from campaign.systems.tomorrows_war.campaigns import wording
from campaign.systems.tomorrows_war.campaigns.packs import scenario_for
from campaign.systems.tomorrows_war.campaigns.state import (
    Campaign,
    Operation,
    Orders,
    Play,
    Step,
    Venue,
)
from campaign.systems.tomorrows_war.campaigns.steps.asking import AskEither
from campaign.systems.tomorrows_war.campaigns.steps.orders import IssueOrders
from campaign.systems.tomorrows_war.missions import BRIEFS
from campaign.table.generator import THEMES
from campaign.text import counted, strong

VENUES: tuple[Option[Venue], ...] = (
    Option("board", "On Sitrep's board", "board", "Sitrep referees the battle here"),
    Option("table", "On our table", "table", "You play with miniatures, and record the result"),
)
_ENDINGS = (
    Option("close", "Close the campaign", True, "The higher score wins"),
    Option("more", "Play on", False, "It becomes open-ended"),
)


@dataclass(frozen=True)
class Plan:
    """Where a turn is fought."""

    venue: Venue
    theme: str | None


class NextTurn(Step):
    """Lies at the bottom of the stack, and opens one turn after another."""

    kind: Literal["next-turn"] = "next-turn"

    def run(self, play: Play) -> None:
        play.then(BeginTurn(), self)


class BeginTurn(AskEither[Plan | None]):
    """Either side begins the next turn, or after the last one closes the campaign."""

    kind: Literal["begin-turn"] = "begin-turn"

    def prompt(self, view: Campaign, side: int) -> str:
        if view.complete:
            return f"The last turn has been played. {wording.standing(view)}"
        first = " Your force is ready: Logs shows it, and Edit changes it."
        return f"Turn {view.turn} can begin." + ("" if view.history else first)

    def menu(self, form: Form, view: Campaign, side: int) -> Plan | None:
        if view.complete and form.one(Question("end", "Next", "What now?", preset=True), _ENDINGS):
            form.say("The campaign ends.")
            return None
        usual = view.history[-1].venue if view.history else None
        venue = form.one(Question("where", "Where", "Where is it fought?", usual, True), VENUES)
        form.say(f"It is fought {form.answers[-1].label.replace('On', 'on', 1)}.")
        if venue == "table" or scenario_for(view.pack, view.turn):
            return Plan(venue, None)
        themes: list[Option[str | None]] = [Option("any", "Any", None)]
        themes += [Option(key, theme.title.capitalize(), key) for key, theme in THEMES.items()]
        question = Question("ground", "Ground", "In what kind of country?", preset=True)
        return Plan(venue, form.one(question, themes))

    def apply(self, play: Play, orders: Mapping[int, Plan | None]) -> None:
        campaign, [plan] = play.state, orders.values()
        if plan is None:
            close(play)
            return
        campaign.length = None if campaign.complete else campaign.length
        blank = (Orders(), Orders())
        campaign.operation = Operation(venue=plan.venue, theme=plan.theme, orders=blank)
        where = "on a real table" if plan.venue == "table" else "here"
        play.tell("turn", f"Turn {campaign.turn} begins. It will be fought {where}.")
        for side in campaign.platoons:
            _brief(play, side)
        play.then(IssueOrders())


def close(play: Play, conceder: int | None = None) -> None:
    """End a campaign: on points, or with a side giving up."""
    campaign = play.state
    campaign.over, campaign.operation, campaign.rewind = True, None, None
    lead = campaign.score[0] - campaign.score[1]
    winner = None if lead == 0 else int(lead < 0)
    if conceder is not None:
        winner = 1 - conceder
        text = f"{campaign.names[conceder]} conceded: victory to {strong(campaign.names[winner])}."
    elif winner is None:
        text = f"{strong('A draw')}."
    else:
        text = f"Victory to {strong(campaign.names[winner])}, by {counted(abs(lead), 'point')}."
    played = f"{counted(len(campaign.history), 'turn')} played. {wording.standing(campaign)}"
    play.outcome = Outcome(winner=winner, text=f"{text}\n{played}")


def _brief(play: Play, side: int) -> None:
    """Roll a platoon's mission, its Momentum, and whether its officer and medic come."""
    campaign, dice, orders = play.state, play.dice(side), play.state.current.orders[side]
    mission = None if scenario_for(campaign.pack, campaign.turn) else list(BRIEFS)[dice.roll(6) - 1]
    orders.mission, orders.momentum = mission, dice.roll(6) + dice.roll(6)
    orders.command_roll = dice.roll(6)
    rolls = [f"Mission: {BRIEFS[mission].title}."] if mission else []
    rolls.append(f"Momentum, 2D6: {orders.momentum}. Officer and medic, D6: {orders.command_roll}.")
    play.tell("briefing", " ".join(rolls), brief="", to=side)
