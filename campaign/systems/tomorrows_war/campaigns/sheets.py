"""The Regular Platoon Log and the Insurgency Log."""

from collections.abc import Mapping

from campaign.referee.sheet import Band, Row, Sheet, Tone
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.campaigns import wording
from campaign.systems.tomorrows_war.campaigns.assets import ASSETS
from campaign.systems.tomorrows_war.campaigns.packs import scenario_for
from campaign.systems.tomorrows_war.campaigns.roster import (
    LOST,
    Insurgency,
    Platoon,
    Soldier,
    Status,
    Team,
)
from campaign.systems.tomorrows_war.campaigns.state import Campaign
from campaign.systems.tomorrows_war.marks import improvements
from campaign.text import listed

STATUSES: Mapping[Status, str] = {
    "fit": "Fit for duty",
    "recuperating": "Recuperating",
    "hospital": "In hospital",
    "missing": "Missing",
    "dead": "Killed",
    "captured": "Prisoner",
    "discharged": "Sent home",
}
_Boxes = tuple[tuple[str, str], ...]


def log_of(view: Campaign, side: int) -> Sheet:
    """Return a side's log."""
    force = view.forces[side]
    if isinstance(force, Insurgency):
        return _insurgency_log(view, side, force)
    return _platoon_log(view, side, force)


def _head(view: Campaign, side: int, internal: list[str], available: str) -> _Boxes:
    force = view.forces[side]
    armour = [] if force.armour == "none" else [f"{force.armour} armour"]
    kit = [f"Tech Level {force.tech}", *armour, *internal, force.internal]
    boxes = {
        "Campaign": view.name,
        "No. of turns": str(view.length or "Open-ended"),
        "Turn no.": str(view.turn - (view.complete or view.over)),
        "Setting": view.setting or "None given",
        "Force": force.name,
        "Troop Quality": f"D{force.quality}",
        "Morale": f"D{force.morale}",
        "Confidence": force.confidence.capitalize(),
        "Supply Quality": force.supply.capitalize(),
        "Internal assets": ", ".join(filter(None, kit)),
        "Available assets": available,
    }
    return tuple(boxes.items())


def _foot(view: Campaign, side: int, returning: str, replacing: str) -> _Boxes:
    points = ("Victory Points", str(view.score[side]))
    return points, ("Return to Duty Pool", returning), ("Replacement Pool", replacing)


def _platoon_log(view: Campaign, side: int, platoon: Platoon) -> Sheet:
    def pool(soldiers: list[Soldier]) -> str:
        return f"{len(soldiers)}: {listed(s.name for s in soldiers)}" if soldiers else "Empty"

    locals_ = ["interpreter"] * platoon.interpreter + ["local scout"] * platoon.scout
    prices = wording.price_list((ASSETS[a].name, cost) for a, cost in platoon.assets.items())
    returning = pool([soldier for soldier in platoon.soldiers if soldier.status == "recuperating"])
    replacing = pool([soldier for soldier in platoon.soldiers if soldier.awaits_replacement])
    return Sheet(
        "Regular Platoon Log",
        platoon.name,
        side,
        _head(view, side, locals_, prices or "None"),
        columns=("Role", "Name", "Ret. to duty", "Replace?"),
        bands=tuple(_team(platoon, team) for team in platoon.teams),
        foot=_foot(view, side, returning, replacing),
    )


def _team(platoon: Platoon, team: Team) -> Band:
    notes = {
        "Player": team.player,
        "Advancements": wording.named(team.developments),
        "Fatigue": wording.named(team.fatigue),
    }
    return Band(
        " · ".join(filter(None, [team.name, team.squad])),
        tuple(_soldier(platoon, soldier) for soldier in platoon.members(team)),
        tuple((label, text) for label, text in notes.items() if text),
        "warning" if team.fatigue else "plain",
    )


def _soldier(platoon: Platoon, soldier: Soldier) -> Row:
    own_dice = (soldier.quality, soldier.morale) != (platoon.quality, platoon.morale)
    name = soldier.name + f" (D{soldier.quality}/D{soldier.morale})" * own_dice
    status = STATUSES[soldier.status] * (soldier.status != "fit")
    tone: Tone = "lost" if soldier.status in LOST else "warning" if status else "plain"
    pools = ("", status) if soldier.awaits_replacement else (status, "")
    return Row((wording.role(soldier), name, *pools), tone)


def _insurgency_log(view: Campaign, side: int, insurgency: Insurgency) -> Sheet:
    kinds = {
        mark.id: area.capitalize() for area, ranks in improvements.RANKS.items() for mark in ranks
    }
    kinds[improvements.DISILLUSIONMENT.id] = "Setback"
    rows = tuple(
        Row((mark.name, kind, mark.text), "warning" if kind == "Setback" else "good")
        for mark in map(marks.MARKS.__getitem__, insurgency.improvements)
        for kind in [kinds.get(mark.id, "Special")]
    )
    internal = ["a Tier 1 cell", "four local cells"]
    available = f"Five Hot Spots, at Insurgency Level {insurgency.level}"
    if scenario_for(view.pack, view.turn - view.complete):
        internal, available = ["the cells that each scenario gives"], "As each scenario gives"
    return Sheet(
        "Insurgency Log",
        insurgency.name,
        side,
        _head(view, side, internal, available),
        columns=("Advancement", "Type", "Description"),
        bands=(Band("", rows),),
        foot=_foot(view, side, "Not kept for Irregulars", "Not kept for Irregulars"),
    )
