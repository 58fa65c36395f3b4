"""Editing a campaign. Every edit is told to everyone, and kept in the log."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.campaigns import changes
from campaign.systems.tomorrows_war.campaigns.changes import Change, Editor
from campaign.systems.tomorrows_war.campaigns.roster import Platoon
from campaign.systems.tomorrows_war.campaigns.state import LONGEST, Amendment, Campaign, Play, Side
from campaign.systems.tomorrows_war.campaigns.steps.asking import Ask
from campaign.systems.tomorrows_war.campaigns.steps.beginning import VENUES, close
from campaign.systems.tomorrows_war.campaigns.steps.orders import IssueOrders
from campaign.systems.tomorrows_war.campaigns.steps.recording import Record
from campaign.systems.tomorrows_war.campaigns.troops import COMMANDS
from campaign.text import strong

#: The Leadership Rating Table, by the roll of a D6. The book leaves it out, so it is a house value.
_RATINGS = (-1, -1, 1, 1, 1, 2)
_ROLLED = "Leadership ratings are rolled for."


@dataclass(frozen=True)
class Revision:
    """How to say what is changed, and how to change it. With nothing to say, nothing is."""

    told: str
    make: Callable[[Play], object]
    points: int = 0


_Asker = Callable[[Form], Change | Revision]


class Edit(Ask[Revision]):
    """A side changes its own force, or the campaign's terms."""

    shortcuts = {"edit": {}}

    def prompt(self, view: Campaign, side: int) -> str:
        return f"Edit {strong(view.names[side])}. Each change is posted in the channel."

    def menu(self, form: Form, view: Campaign, side: int) -> Revision:
        for key in ("soldier", "team"):
            if form.given(key) and not form.given("what"):
                form.imply("what", key)
        options: list[Option[_Asker]] = [*changes.options(view, side), *_others(view, side)]
        edit = form.one(changes.WHAT, options)(form)
        form.say(edit.told or "Nothing is changed yet.")
        if isinstance(edit, Revision):
            return edit
        answers = {a.field.key: a.text for a in form.answers if a.source != "preset"}
        return Revision(edit.told, partial(_change_force, side, edit, answers))

    def apply(self, play: Play, orders: Mapping[int, Revision]) -> None:
        for side, revision in orders.items():
            if revision.told:
                log_edit(play, side, revision.told, revision.points)
                revision.make(play)


class EndCampaign(Ask[None]):
    """Ends a campaign on points."""

    def prompt(self, view: Campaign, side: int) -> str:
        return "The end of the campaign."

    def menu(self, form: Form, view: Campaign, side: int) -> None:
        return None

    def apply(self, play: Play, orders: Mapping[int, None]) -> None:
        close(play)


def log_edit(play: Play, side: int, told: str, points: int = 0) -> None:
    """Tell everyone of an edit, and keep it."""
    campaign = play.state
    play.tell("edit", f"{strong('Edited')} by {campaign.names[side]}. {told}")
    campaign.amendments.append(
        Amendment(turn=campaign.turn, side=_side(side), text=told[:600], points=points)
    )
    campaign.add_points(side, points)


def ask_again(play: Play) -> None:
    """Have orders that are being given start afresh, as the force that they name has changed."""
    operation = play.state.operation
    play.disturbed = operation is not None and operation.stage == "planning"


def _side(side: int) -> Side:
    return 1 if side else 0


def _change_force(side: int, change: Change, answers: dict[str, str], play: Play) -> None:
    changes.make(play.state, _side(side), change, answers)
    ask_again(play)


def _others(view: Campaign, side: int) -> Iterator[Option[_Asker]]:
    yield Option("campaign", "The campaign", partial(_terms, view), "Its name, setting and length")
    yield Option("score", "The score", partial(_score, view, side), "Add or take away points")
    too_late = Refused(
        "Only a result recorded from a real table can be corrected, before the next turn begins.",
        "Change the score, a soldier or a team instead.",
    )
    correctable = view.rewind is not None and view.operation is None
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
    options: list[Option[int | None]] = [Option(NONE, "Open-ended", None)]
    options += [Option(str(n), str(n), n) for n in sorted(filter(None, lengths))]
    edit.one("length", "Turns", options)

    def make(play: Play) -> None:
        campaign = play.state
        campaign.name, campaign.setting, campaign.length = terms.name, terms.setting, terms.length
        play.disturbed = campaign.operation is None

    return Revision(edit.told("The campaign"), make)


def _score(view: Campaign, side: int, form: Form) -> Revision:
    question = Question("points", "Points", "How many points to add, or with a minus take away?")
    points = form.whole_number(question, (-15, -5, -1, 1, 5, 15), -999, 999)
    told = f"Its score goes from {view.score[side]} to {view.score[side] + points}."
    return Revision(told if points else "", lambda play: None, points)


def _result(view: Campaign, side: int, form: Form) -> Revision:
    def make(play: Play) -> None:
        play.unwind_to("next-turn")
        play.then(Record(earlier=view.rewind.answers if view.rewind else {}, corrector=_side(side)))
        play.disturbed = True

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
    platoon: Platoon = play.state.platoons[side]
    for leader in (s for s in platoon.soldiers if COMMANDS.get(s.post, 0) > 1):
        roll = play.dice().roll(6)
        if roll == 6:
            second = play.dice().roll(6)
            leader.rating = _RATINGS[second - 1]
            play.tell("leader", f"{leader.name} is a {leader.rating:+d} leader (6, then {second}).")
        else:
            play.tell("leader", f"{leader.name} stays as he is ({roll}).", brief="")
