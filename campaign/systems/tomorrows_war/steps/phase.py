"""A side's phase: one activation after another, until it passes or has none left."""

from typing import Literal

from campaign.referee.event import STANDING_ORDERS
from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Play, Step
from campaign.systems.tomorrows_war.plans import Plan, Planned
from campaign.systems.tomorrows_war.procedures import scoring, spotting
from campaign.systems.tomorrows_war.rules import standing, victory
from campaign.systems.tomorrows_war.rules.checks import LOWEST_DIE
from campaign.systems.tomorrows_war.steps.activation import Activate
from campaign.systems.tomorrows_war.steps.following import FollowPlan
from campaign.systems.tomorrows_war.steps.planning import Planning


class StartPhase(Step):
    """The side with the initiative acts. Then, in the End Phase, the other side does."""

    kind: Literal["start-phase"] = "start-phase"
    phase: Literal["action", "end"]

    def run(self, play: Play) -> None:
        battle = play.state
        battle.phase, battle.under_way, battle.passed = self.phase, False, False
        watch = [
            Planned(
                unit=unit.id,
                draft={"action": "overwatch"},
                summary=f"{unit.label} goes on Overwatch, by its standing order.",
                ends_at=unit.at,
            )
            for unit in battle.fighting(battle.active)
            if self.phase == "action" and battle.stance(unit).watch == "yes"
            if unit.quality > LOWEST_DIE and not standing.cannot_activate(battle, unit)
        ]
        status: Literal["sent", "drafting"] = (
            "sent" if watch and play.pace != "post" else "drafting"
        )
        battle.sides[battle.active].plan = Plan(orders=watch, status=status)
        if status == "sent":
            watchers = wording.labels(battle, [order.unit for order in watch])
            text = f"Your standing orders: Overwatch for {watchers}."
            play.tell(STANDING_ORDERS, text, brief="", to=battle.active)
        play.then(NextActivation())


class NextActivation(Step):
    """Takes stock between activations, and ends the battle if a side has no one left."""

    kind: Literal["next-activation"] = "next-activation"

    def run(self, play: Play) -> None:
        battle = play.state
        if battle.passed:
            return
        spotting.lose_track(battle)
        spotting.reveal_contacts(play)
        scoring.award(play, victory.newly_reached(battle))
        plan = battle.sides[battle.active].plan
        if scoring.spent_sides(battle):
            scoring.finish(play)
        elif plan.status != "drafting":
            play.then(FollowPlan(), self)
        elif plan.orders or (play.pace == "post" and battle.phase == "action"):
            play.then(Planning(), self)
        else:
            play.then(Activate(), self)
