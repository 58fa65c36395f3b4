"""Changes to a whole force. Each is made to the force given, and returns its account."""

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.campaigns.assets import ASSETS
from campaign.systems.tomorrows_war.campaigns.changes.editor import DICE, YES_OR_NO, Editor, words
from campaign.systems.tomorrows_war.campaigns.roster import (
    Insurgency,
    Platoon,
)
from campaign.systems.tomorrows_war.campaigns.state import Campaign
from campaign.systems.tomorrows_war.forces import Armour, Confidence, Supply

_LONGEST_NOTE = 100


def price(form: Form, view: Campaign, platoon: Platoon) -> str:
    """Set what an asset costs, or take it off the list."""
    options = [
        Option(
            a.id,
            a.name,
            a,
            f"Costs {platoon.assets[a.id]}" if a.id in platoon.assets else "Not available",
        )
        for a in ASSETS.values()
    ]
    asset = form.one(Question("asset", "Asset", "Which asset?"), options)
    prices: list[Option[int | None]] = [Option(NONE, "Not available", None)]
    prices += [Option(str(n), str(n), n) for n in range(13)]
    cost = form.one(Question("cost", "Cost", "What does it cost?", str(asset.cost)), prices)
    platoon.assets.pop(asset.id, None)
    platoon.assets |= {} if cost is None else {asset.id: cost}
    platoon.assets = {key: platoon.assets[key] for key in ASSETS if key in platoon.assets}
    return f"{asset.name} {'is not available' if cost is None else f'costs {cost}'}."


def edit(form: Form, view: Campaign, force: Platoon | Insurgency) -> str:
    """Change a force's name and ratings."""
    name, was = force.name, force.model_copy()
    editor = Editor(form, force, names_only=view.troops_away)
    editor.name([other for other in view.names if other != name])
    editor.one("quality", "Troop Quality", DICE)
    editor.one("morale", "Morale", DICE)
    editor.one("confidence", "Confidence", words(Confidence))
    editor.one("supply", "Supply Quality", words(Supply))
    editor.one("armour", "Armour", words(Armour))
    editor.one("tech", "Tech Level", [Option(str(n), str(n), n) for n in (1, 2, 3)])
    editor.note("internal", "Internal assets", longest=_LONGEST_NOTE)
    if isinstance(force, Insurgency):
        editor.one("level", "Insurgency Level", [Option(str(n), str(n), n) for n in range(1, 7)])
        editor.marks("improvements", "an improvement", list(marks.IMPROVEMENTS))
        return editor.told(name)
    editor.one("interpreter", "Interpreter", YES_OR_NO)
    editor.one("scout", "Local scout", YES_OR_NO)
    for soldier in force.soldiers:  # Those with dice of their own keep them.
        soldier.quality = force.quality if soldier.quality == was.quality else soldier.quality
        soldier.morale = force.morale if soldier.morale == was.morale else soldier.morale
    return editor.told(name)
