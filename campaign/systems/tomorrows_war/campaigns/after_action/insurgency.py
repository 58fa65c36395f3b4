"""Building the insurgency."""

from campaign.systems.tomorrows_war.campaigns.after_action import tables
from campaign.systems.tomorrows_war.campaigns.after_action.desk import Desk
from campaign.systems.tomorrows_war.campaigns.roster import Insurgency
from campaign.systems.tomorrows_war.marks.improvements import DISILLUSIONMENT


def build(desk: Desk, insurgency: Insurgency, *, lost: bool) -> None:
    """Roll for an insurgency that has got a draw or better."""
    name = insurgency.name
    if lost:
        desk.say(f"{name} lost, and so does not roll to improve.")
        return
    roll, shown = desk.roll("insurgency", f"Building {name}", 1, 10)
    open_ = tables.INSURGENCY.ranks.get(roll, ())
    if table := tables.INSURGENCY.draws.get(roll):
        which, more = desk.roll("insurgency-special", "Which special development", 1, len(table))
        open_, shown = [table[which - 1]], f"{shown}, {more}"
    gained = next((mark for mark in open_ if mark.id not in insurgency.improvements), None)
    if gained is None:
        desk.say(f"{name} gains nothing new ({shown}).")
        return
    insurgency.improvements.append(gained.id)
    verb = "suffers" if gained is DISILLUSIONMENT else "gains"
    desk.say(f"{name} {verb} {gained.name} ({shown}). {gained.text}")
