"""Editing a campaign. Every edit is told to everyone, and kept in the log."""

from collections.abc import Callable, Mapping
from functools import partial

from campaign.referee.menu import Form, Option
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.campaigns import changes
from campaign.systems.tomorrows_war.campaigns.changes import Change
from campaign.systems.tomorrows_war.campaigns.menus import revisions
from campaign.systems.tomorrows_war.campaigns.menus.revisions import Revision
from campaign.systems.tomorrows_war.campaigns.state import Amendment, Campaign, Play, Side
from campaign.systems.tomorrows_war.campaigns.steps.asking import Ask
from campaign.systems.tomorrows_war.campaigns.steps.beginning import close
from campaign.text import strong

_Asker = Callable[[Form], Change | Revision]


class Edit(Ask[Revision]):
    """A side changes its own force, or the campaign's terms."""

    shortcuts = {"edit": {}}

    def prompt(self, view: Campaign, side: int) -> str:
        return f"Edit {strong(view.names[side])}. Each change is posted in the channel."

    def menu(self, form: Form, view: Campaign, side: int) -> Revision:
        _refuse_if_over(view)
        for key in ("soldier", "team"):
            if form.given(key) and not form.given("what"):
                form.imply("what", key)
        options: list[Option[_Asker]] = [
            *changes.options(view, side),
            *revisions.options(view, _side(side)),
        ]
        edit = form.one(changes.WHAT, options)(form)
        form.say(edit.told or "Nothing is changed yet.")
        if isinstance(edit, Revision):
            return edit
        if edit.told and view.troops_away:
            form.say("The battle in hand goes on as it was drawn up.")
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
        _refuse_if_over(view)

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


def _refuse_if_over(view: Campaign) -> None:
    if view.over:
        raise Refused("The campaign is over.", "Start another with /campaign new.")


def _side(side: int) -> Side:
    return 1 if side else 0


def _change_force(side: int, change: Change, answers: dict[str, str], play: Play) -> None:
    changes.make(play.state, _side(side), change, answers)
