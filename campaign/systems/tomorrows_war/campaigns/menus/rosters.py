"""Taking a roster from a spreadsheet, and guarding against the wrong one."""

from campaign import names
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.campaigns import changes, files
from campaign.systems.tomorrows_war.campaigns.menus.editing import log_edit
from campaign.systems.tomorrows_war.campaigns.menus.revisions import BEING_CORRECTED
from campaign.systems.tomorrows_war.campaigns.roster import LOST, Platoon
from campaign.systems.tomorrows_war.campaigns.state import Campaign, Play


def take(play: Play, side: int, file: bytes, *, wholesale: bool) -> None:
    """Give a side's platoon a roster. That closes the last result to correction."""
    campaign = play.state
    if side not in campaign.platoons:
        raise Refused("An insurgency has no roster.", "Use /campaign edit to change it.")
    if campaign.troops_away:
        raise Refused("The troops are away at the battle.", "Import it once the result is in.")
    if campaign.correcting:
        raise BEING_CORRECTED
    platoon, told = files.read_roster(file, campaign.platoons[side], campaign.turn - 1)
    if platoon == campaign.platoons[side]:
        raise Refused(f"That is the roster of {platoon.name} as it is.", "Nothing has changed.")
    if not wholesale:
        _make_sure(campaign, side, platoon)
    log_edit(play, side, told)
    changes.make(campaign, 1 if side else 0, changes.Change(platoon, told), {})
    campaign.rewind = None


def _make_sure(campaign: Campaign, side: int, new: Platoon) -> None:
    old, serving = campaign.platoons[side], _serving(new)
    meant = "If that is meant, import it again with wholesale."
    for other in (platoon for platoon in campaign.platoons.values() if platoon is not old):
        if 2 * len(serving & _serving(other) - _serving(old)) > len(serving):
            raise Refused(f"That looks like the roster of {other.name}, not {old.name}.", meant)
    veterans = _serving(old, least_battles=1)
    if 2 * len(veterans - serving) > len(veterans):
        raise Refused(f"That roster leaves out most of the veterans of {old.name}.", meant)


def _serving(platoon: Platoon, least_battles: int = 0) -> set[str]:
    soldiers = (s for s in platoon.soldiers if s.status not in LOST and s.battles >= least_battles)
    return {names.fold(soldier.name) for soldier in soldiers}
