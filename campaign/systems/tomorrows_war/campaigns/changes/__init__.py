"""The changes that a player can make to a force, and making them again after a correction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from campaign.referee.menu import Form, Option, Question, by_default, walk
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.campaigns.changes import forces, soldiers, teams
from campaign.systems.tomorrows_war.campaigns.roster import Insurgency, Platoon
from campaign.systems.tomorrows_war.campaigns.state import Campaign, Play, Side


@dataclass(frozen=True)
class Change:
    """A side's force as an edit would leave it, and how to say what is different."""

    force: Platoon | Insurgency
    told: str


_Asker = Callable[[Form, Campaign, Any], str]
_CHANGES: Sequence[Option[_Asker]] = (
    Option("soldier", "A soldier", soldiers.edit, "Name, team, role, weapon, dice or status"),
    Option("team", "A team", teams.edit, "Name, squad, player, developments or fatigue"),
    Option("force", "The force", forces.edit, "Its name and ratings"),
    Option("assets", "Available assets", forces.price, "What there is, and its cost"),
    Option("add-soldier", "Add a soldier", soldiers.add),
    Option("remove-soldier", "Remove a soldier", soldiers.remove),
    Option("add-team", "Add a team", teams.add),
    Option("remove-team", "Remove a team", teams.remove),
)
#: Those that can be made while the troops are away, when they change only names.
_AT_ANY_TIME = ("soldier", "team", "force")
WHAT = Question("what", "Edit", "What is to be changed?")


def options(view: Campaign, side: int) -> list[Option[Callable[[Form], Change]]]:
    """Return the changes that can be made to a side's force just now."""

    def change(ask: _Asker, form: Form) -> Change:
        force = view.forces[side].model_copy(deep=True)
        return Change(force, ask(form, view, force))

    later = Refused("The troops are away at the battle.", "Change that once its result is in.")
    return [
        Option(
            o.key,
            o.label,
            partial(change, o.value),
            o.note,
            barred=later if view.troops_away and o.key not in _AT_ANY_TIME else None,
        )
        for o in _CHANGES
        if side in view.platoons or o.key == "force"
    ]


def make(campaign: Campaign, side: Side, change: Change, answers: dict[str, str]) -> None:
    """Put a changed force in place, and remember how in case the last result is corrected."""
    campaign.forces = (
        (change.force, campaign.forces[1]) if side == 0 else (campaign.forces[0], change.force)
    )
    if campaign.rewind:
        campaign.rewind.edits.append((side, answers))


def replay(play: Play, edits: Sequence[tuple[Side, dict[str, str]]]) -> None:
    """Make again the edits that followed a result which has now been corrected."""
    for side, answers in edits:
        try:
            make(play.state, side, _again(play.state, side, answers), answers)
        except Refused as refusal:
            play.tell("edit", f"An edit since then no longer fits, and is dropped: {refusal.cause}")


def _again(campaign: Campaign, side: Side, answers: dict[str, str]) -> Change:
    choices = options(campaign, side)
    page = walk(lambda form: form.one(WHAT, choices)(form), answers, choose=by_default)
    return cast(Change, page.order)
