"""Building the insurgency."""

from collections.abc import Sequence

from campaign.systems.tomorrows_war.campaigns.after_action.desk import Desk
from campaign.systems.tomorrows_war.campaigns.roster import Insurgency
from campaign.systems.tomorrows_war.marks.improvements import DISILLUSIONMENT, RANKS, SPECIAL
from campaign.systems.tomorrows_war.marks.mark import Mark

#: By the roll of a D10.
_TABLE: dict[int, Sequence[Mark]] = {
    1: [DISILLUSIONMENT],
    6: RANKS["supplies"],
    7: RANKS["troops"],
    8: RANKS["tactics"],
    10: RANKS["leadership"],
}
_SPECIAL = 9


def build(desk: Desk, insurgency: Insurgency, *, lost: bool) -> None:
    """Roll for an insurgency that has got a draw or better."""
    name = insurgency.name
    if lost:
        desk.say(f"Having lost, {name} does not grow.")
        return
    roll, shown = desk.roll("insurgency", f"Building {name}", 1, 10)
    open_ = _TABLE.get(roll, ())
    if roll == _SPECIAL:
        which, more = desk.roll("insurgency-special", "Which special development", 1, len(SPECIAL))
        open_, shown = [SPECIAL[which - 1]], f"{shown}, {more}"
    gained = next((mark for mark in open_ if mark.id not in insurgency.improvements), None)
    if gained is None:
        desk.say(f"{name} gains nothing new ({shown}).")
        return
    insurgency.improvements.append(gained.id)
    verb = "suffers" if gained is DISILLUSIONMENT else "gains"
    desk.say(f"{name} {verb} {gained.name} ({shown}). {gained.text}")
