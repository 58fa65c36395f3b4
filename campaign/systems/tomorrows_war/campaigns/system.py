"""Tomorrow's War campaigns, as the referee uses them."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.referee.game import Game
from campaign.referee.menu import Draft
from campaign.referee.step import Ask
from campaign.referee.terms import Terms
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.campaigns import changes, files, raising, soundness, state
from campaign.systems.tomorrows_war.campaigns.menus import MENUS, editing
from campaign.systems.tomorrows_war.campaigns.packs import packs
from campaign.systems.tomorrows_war.campaigns.roster import LOST
from campaign.systems.tomorrows_war.campaigns.state import Campaign, Play
from campaign.systems.tomorrows_war.campaigns.steps import AnyStep, beginning
from campaign.text import counted, strong

_STAGES = {"planning": "Orders", "fighting": "Battle", "reckoning": "After action"}


class Campaigns:
    """See `campaign.referee.system.Campaigns`."""

    id = "tomorrows-war-campaign"
    noun = "campaign"
    game: type[Game[Campaign, AnyStep]] = Game[Campaign, AnyStep]
    menus: Mapping[str, Ask[Campaign, Any]] = MENUS
    largest_file = files.LARGEST_FILE

    def packs(self) -> Mapping[str, str]:
        return {name: pack.title for name, pack in packs().items()}

    def begin(self, terms: Terms) -> Game[Campaign, AnyStep]:
        return self._game(raising.new_campaign(terms))

    def restore(self, file: bytes) -> Game[Campaign, AnyStep] | None:
        return self._game(files.restore(file)) if files.is_archive(file) else None

    def export(self, view: Campaign) -> Mapping[str, bytes]:
        return files.export(view)

    def take_roster(self, play: Play, side: int, file: bytes) -> None:
        campaign = play.state
        if side not in campaign.platoons:
            raise Refused("An insurgency has no roster.", "Use /campaign edit to change it.")
        if campaign.troops_away:
            raise Refused("The troops are away at the battle.", "Import it once the result is in.")
        platoon, told = files.read_roster(file, campaign.platoons[side], campaign.turn - 1)
        editing.log_edit(play, side, told)
        changes.make(campaign, 1 if side else 0, changes.Change(platoon, told), {})
        editing.ask_again(play)
        if campaign.rewind and campaign.operation is None:  # The last result is now closed.
            play.unwind_to("next-turn")
            play.disturbed = True
        campaign.rewind = None

    def concede(self, play: Play, side: int) -> None:
        beginning.close(play, side)

    def view(self, campaign: Campaign, side: int | None) -> Campaign:
        return state.view(campaign, side)

    def names(self, campaign: Campaign) -> tuple[str, tuple[str, ...]]:
        return campaign.name, campaign.names

    def turn(self, view: Campaign) -> int:
        return view.turn - (view.operation is None)

    def heading(self, campaign: Campaign) -> str:
        if campaign.operation:
            return f"Campaign turn {campaign.turn} · {_STAGES[campaign.operation.stage]}"
        if campaign.complete or campaign.over:
            return "The campaign's end"
        return f"Before campaign turn {campaign.turn}"

    def briefing(self, view: Campaign) -> Sequence[str]:
        length = f"lasts {counted(view.length, 'turn')}" if view.length else "is open-ended"
        lines = [f"{view.setting} The campaign {length}, with a battle in each turn.".strip()]
        for side, name in enumerate(view.names):
            platoon = view.platoons.get(side)
            size = platoon and sum(soldier.status not in LOST for soldier in platoon.soldiers)
            force = f"a platoon of {size}" if platoon else "an insurgency"
            lines.append(f"{strong(name)} is {force}.")
        return lines

    def advise(self, decision: Ask[Campaign, Any], view: Campaign, side: int) -> Draft:
        return {}  # The freshest teams, with the Momentum kept for its points.

    def faults(self, campaign: Campaign) -> Sequence[str]:
        return list(soundness.faults(campaign))

    def _game(self, campaign: Campaign) -> Game[Campaign, AnyStep]:
        return self.game(
            system=self.id,
            title=campaign.name,
            sides=campaign.names,
            state=campaign,
            stack=[beginning.NextTurn()],
        )
