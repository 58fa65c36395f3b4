"""The edits that are not to a force: the terms, the score, the last result and the venue."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.campaigns.changes.editor import Editor
from campaign.systems.tomorrows_war.campaigns.state import LONGEST, Campaign, Play, Side
from campaign.systems.tomorrows_war.campaigns.steps.beginning import VENUES
from campaign.systems.tomorrows_war.campaigns.steps.orders import IssueOrders
from campaign.systems.tomorrows_war.campaigns.steps.recording import Record
from campaign.systems.tomorrows_war.campaigns.troops import COMMANDS

#: The Leadership Rating Table, by the roll of a D6. The book leaves it out, so it is a house value.
_RATINGS = (-1, -1, 1, 1, 1, 2)
_ROLLED = "Leadership ratings are rolled for."
BEING_CORRECTED = Refused("The last result is being corrected.", "Settle that first.")


@dataclass(frozen=True)
class Revision:
    """How to say what is changed, and how to change it. With nothing to say, nothing is."""

    told: str
    make: Callable[[Play], object]
    points: int = 0


def options(view: Campaign, side: Side) -> Iterator[Option[Callable[[Form], Revision]]]:
    """Yield the revisions that a side can make just now."""
    yield Option("campaign", "The campaign", partial(_terms, view), "Its name, setting and length")
    yield Option("score", "The score", partial(_score, view, side), "Add or take away points")
    too_late = Refused(
        "Only a result recorded from a real table can be corrected, before the next turn begins.",
        "Change the score, a soldier or a team instead.",
    )
    too_late = BEING_CORRECTED if view.correcting else too_late
    correctable = view.rewind is not None and view.operation is None and not view.correcting
    ask = partial(_result, view, side)
    yield Option(
        "result", "The last result", ask, "Keeps the dice", barred=None if correctable else too_late
    )
    if view.operation and view.operation.stage == "planning":
        yield Option("venue", "Where this turn is fought", partial(_venue, view))
    rolled = any(edit.side == side and edit.text == _ROLLED for edit in view.amendments)
    if side in view.platoons and not (view.history or view.operation or rolled):
        note = "On a 6 a leader's rating is rolled for, for better or worse"
        yield Option(
            "leaders",
            "Roll for leaders",
            lambda _: Revision(_ROLLED, partial(_roll_leaders, side)),
            note,
        )


def _terms(view: Campaign, form: Form) -> Revision:
    terms = view.model_copy()
    edit = Editor(form, terms, names_only=False)
    edit.name([])
    edit.note("setting", "Setting", longest=100)
    lengths = {
        *range(max(1, view.turn - (not view.operation)), min(LONGEST, view.turn + 20)),
        view.length,
    }
    choices: list[Option[int | None]] = [Option(NONE, "Open-ended", None)]
    choices += [Option(str(n), str(n), n) for n in sorted(filter(None, lengths))]
    edit.one("length", "Turns", choices)

    def make(play: Play) -> None:
        campaign = play.state
        campaign.name, campaign.setting, campaign.length = terms.name, terms.setting, terms.length

    return Revision(edit.told("The campaign"), make)


def _score(view: Campaign, side: int, form: Form) -> Revision:
    question = Question("points", "Points", "How many points to add, or with a minus take away?")
    points = form.whole_number(question, (-15, -5, -1, 1, 5, 15), -999, 999)
    told = f"Its score goes from {view.score[side]} to {view.score[side] + points}."
    return Revision(told if points else "", lambda play: None, points)


def _result(view: Campaign, side: Side, form: Form) -> Revision:
    def make(play: Play) -> None:
        play.unwind_to("next-turn")
        play.then(Record(side=side, earlier=view.rewind.answers if view.rewind else {}))
        play.state.correcting = play.disturbed = True

    return Revision(f"The result of turn {view.turn - 1} is opened for correction.", make)


def _venue(view: Campaign, form: Form) -> Revision:
    other = next(option for option in VENUES if option.value != view.current.venue)

    def make(play: Play) -> None:
        play.state.current.venue = other.value
        play.unwind_to("next-turn")
        play.then(IssueOrders())
        play.disturbed = True

    return Revision(f"This turn is now fought {other.label.replace('On', 'on', 1)}.", make)


def _roll_leaders(side: int, play: Play) -> None:
    platoon = play.state.platoons[side]
    for leader in (s for s in platoon.soldiers if COMMANDS.get(s.role, 0) > 1):
        roll = play.dice().roll(6)
        if roll == 6:
            second = play.dice().roll(6)
            leader.rating = _RATINGS[second - 1]
            play.tell("leader", f"{leader.name} is a {leader.rating:+d} leader (6, then {second}).")
        else:
            play.tell("leader", f"{leader.name} stays as he is ({roll}).", brief="")
