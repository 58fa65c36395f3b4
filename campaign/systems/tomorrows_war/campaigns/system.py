"""Tomorrow's War campaigns, as the referee uses them."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaign.referee.game import Game
from campaign.referee.menu import Draft
from campaign.referee.step import Ask
from campaign.referee.terms import Terms
from campaign.systems.tomorrows_war.campaigns import files, raising, soundness, state
from campaign.systems.tomorrows_war.campaigns.menus import MENUS, rosters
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

    def take_roster(self, play: Play, side: int, file: bytes, *, wholesale: bool) -> None:
        rosters.take(play, side, file, wholesale=wholesale)

    def dead(self, campaign: Campaign) -> set[str]:
        soldiers = (s for platoon in campaign.platoons.values() for s in platoon.soldiers)
        return {soldier.id for soldier in soldiers if soldier.status == "dead"}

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
        terms = f"The campaign {length}, with a battle in each turn. The higher score wins."
        lines = [f"{view.setting} {terms}".strip()]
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
