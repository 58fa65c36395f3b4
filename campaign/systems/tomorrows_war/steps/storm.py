"""A band's charge as it comes on at its Hot Spot."""

from typing import Literal

from campaign.systems.tomorrows_war import views, wording
from campaign.systems.tomorrows_war.battle import Play, Step
from campaign.systems.tomorrows_war.orders import Action, Chain
from campaign.systems.tomorrows_war.procedures import irregulars
from campaign.systems.tomorrows_war.rules import movement
from campaign.systems.tomorrows_war.steps.assault import ReceiveCharge, launch
from campaign.systems.tomorrows_war.steps.chain import Finish
from campaign.table import paths


class Storm(Step):
    """A band that has come on beside the unit at its Hot Spot charges it."""

    kind: Literal["storm"] = "storm"
    unit: str

    def run(self, play: Play) -> None:
        battle, unit = play.state, play.state.unit(self.unit)
        enemy, unit.turn.storms = battle.able(unit.turn.storms or ""), None
        reach = movement.Reach(views.view(battle, unit.side), unit)
        path = enemy and unit.fighters and reach.to_contact(enemy)
        if not (enemy and path and irregulars.rouse(play, unit)):
            return
        action = Action(unit=unit.id, path=path, charges=enemy.id)
        unit.turn.activated = unit.turn.reacted = True
        play.tell("action", wording.action(battle, action), unit=unit.id)
        if assault := launch(play, unit, enemy, path):
            battle.chain = Chain(action=action, path=path, end=paths.length(path), assault=assault)
            play.then(ReceiveCharge(), Finish())
