"""A game on a real table: waiting for it, recording it, and agreeing on the record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from campaign.referee.menu import Form, Option, Question
from campaign.systems.tomorrows_war.campaigns import result_form, tabletop, wording
from campaign.systems.tomorrows_war.campaigns.changes import replay
from campaign.systems.tomorrows_war.campaigns.state import Amendment, Campaign, Play, Side
from campaign.systems.tomorrows_war.campaigns.steps import closing
from campaign.systems.tomorrows_war.campaigns.steps.asking import Ask, AskEither
from campaign.systems.tomorrows_war.missions import BRIEFS
from campaign.systems.tomorrows_war.result import Result
from campaign.text import strong

_RECORDS: Mapping[str, Mapping[str, str]] = {"pass": {}, "campaign record": {}}
_CORRECTION = Question("correction", "Correction", "Is it to be corrected?", preset=True)
_CORRECTIONS = (Option("propose", "Propose it", True), Option("drop", "Drop it", False))


class AwaitTable(AskEither[None]):
    """Each side has its sheet. Whoever calls it over lifts the secrecy, and records it."""

    kind: Literal["await-table"] = "await-table"
    shortcuts = {"campaign record": {}}
    confirm = "We have played it"

    def prompt(self, view: Campaign, side: int) -> str:
        parts = tabletop.sheet(view, side).items()
        return "\n".join(line for heading, lines in parts for line in (strong(heading), *lines))

    def menu(self, form: Form, view: Campaign, side: int) -> None:
        form.say("Logs has all of this as a picture, under Your orders.")
        form.say(f"{strong('Go on only after the game')}: that shows both sides' secret orders.")

    def apply(self, play: Play, orders: Mapping[int, None]) -> None:
        campaign, [side] = play.state, orders
        campaign.current.stage = "reckoning"
        play.tell("played", f"{campaign.names[side]} says that the battle has been fought.")
        for name, given in zip(campaign.names, campaign.current.orders, strict=True):
            if given.mission:
                play.tell("mission", f"The mission of {name} was {BRIEFS[given.mission].title}.")
        play.then(Record(side=side))


@dataclass(frozen=True)
class Entered:
    """A filled-in form."""

    result: Result
    answers: dict[str, str]
    by_hand: bool


class Record(Ask[Entered | None]):
    """One side fills in the result, or corrects the last. Two at once would lose one's answers."""

    kind: Literal["record"] = "record"
    side: int
    earlier: dict[str, str] = {}
    shortcuts = _RECORDS

    def sides(self, public: Campaign) -> Sequence[int]:
        return [self.side]

    def prompt(self, view: Campaign, side: int) -> str:
        what = "Correct the last result" if view.correcting else "Record the battle"
        return f"{what}, for both sides. Change whatever is not so. You can stop and come back."

    def menu(self, form: Form, view: Campaign, side: int) -> Entered | None:
        if view.correcting and not form.one(_CORRECTION, _CORRECTIONS):
            form.say("The last result stays as it was.")
            return None
        then = closing.rewound(view) if view.correcting else view
        result = result_form.ask_result(form, then, self.earlier)
        usual = "ours" if self.earlier.get("dice") == "ours" else None
        question = Question("dice", "Dice", "Whose dice decide what follows?", usual, preset=True)
        by_hand = not view.correcting and form.one(question, closing.DICE)
        form.summary += [*result_form.in_words(then, result), *wording.scored(then.names, result)]
        return Entered(result, {answer.field.key: answer.text for answer in form.answers}, by_hand)

    def apply(self, play: Play, orders: Mapping[int, Entered | None]) -> None:
        campaign, entered = play.state, orders[self.side]
        if entered is None or (
            campaign.correcting and entered.result == campaign.history[-1].result
        ):
            campaign.correcting = False
            play.tell("recorded", "The last result stays as it was.")
            return
        did = "proposes a correction" if campaign.correcting else "has recorded the battle"
        scores = "\n".join(wording.scored(campaign.names, entered.result))
        play.tell("recorded", f"{campaign.names[self.side]} {did}.\n{scores}")
        play.then(ConfirmResult(side=1 - self.side, **vars(entered)))


class ConfirmResult(Ask[bool]):
    """The other side agrees to a record, or takes it over to change it."""

    kind: Literal["confirm-result"] = "confirm-result"
    side: int
    result: Result
    answers: dict[str, str]
    by_hand: bool
    shortcuts = _RECORDS

    def sides(self, public: Campaign) -> Sequence[int]:
        return [self.side]

    def prompt(self, view: Campaign, side: int) -> str:
        then = closing.rewound(view) if view.correcting else view
        account = [
            *result_form.in_words(then, self.result),
            *wording.scored(view.names, self.result),
        ]
        return "\n".join([f"{view.names[1 - side]} has recorded this. Is it right?", *account])

    def menu(self, form: Form, view: Campaign, side: int) -> bool:
        options = [Option("agree", "It is right", True), Option("dispute", "It is wrong", False)]
        agrees = form.one(Question("record", "The record", "Is it right?", preset=True), options)
        form.say("You agree to it." if agrees else "You then get the form, to put it right.")
        return agrees

    def apply(self, play: Play, orders: Mapping[int, bool]) -> None:
        if not orders[self.side]:
            play.tell("disputed", f"{play.state.names[self.side]} disputes that.")
            play.then(Record(side=self.side, earlier=self.answers))
        elif play.state.correcting:
            self._correct(play)
        elif self.by_hand:
            play.tell("agreed", "The result is agreed. The dice that follow are rolled by hand.")
            play.then(closing.RollByHand(result=self.result, answers=self.answers))
        else:
            closing.close_a_recorded_turn(play, self.result, self.answers, {}, by_hand=False)

    def _correct(self, play: Play) -> None:
        campaign, past = play.state, closing.rewound(play.state)
        rolls, edits = campaign.history[-1].rolls, past.rewind.edits if past.rewind else []
        kept = {**(past.rewind.spare_rolls if past.rewind else {}), **rolls}
        for field in ("forces", "score", "history", "operation"):
            setattr(campaign, field, getattr(past, field))
        campaign.correcting = False
        text = f"The result of turn {campaign.turn} is corrected. Dice already rolled are kept."
        side: Side = 0 if self.side else 1
        campaign.amendments.append(Amendment(turn=campaign.turn, side=side, text=text))
        play.tell("edit", text)
        closing.close_a_recorded_turn(play, self.result, self.answers, kept, by_hand=False)
        if campaign.rewind:
            campaign.rewind.spare_rolls = kept
        replay(play, edits)
