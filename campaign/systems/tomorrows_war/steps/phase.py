"""A side's phase: one activation after another, until it passes or has none left."""

from typing import Literal

from campaign.kit.plans import Planned
from campaign.referee.event import STANDING_ORDERS
from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.plans import Plan
from campaign.systems.tomorrows_war.procedures import irregulars, rescue, scoring, spotting, tidying
from campaign.systems.tomorrows_war.rules import missions, standing, victory
from campaign.systems.tomorrows_war.steps import duties
from campaign.systems.tomorrows_war.steps.activation import Activate
from campaign.systems.tomorrows_war.steps.chain import Aftermath
from campaign.systems.tomorrows_war.steps.claims import end_battle
from campaign.systems.tomorrows_war.steps.drills import Drill
from campaign.systems.tomorrows_war.steps.fog import helpful_card
from campaign.systems.tomorrows_war.steps.following import FollowPlan
from campaign.systems.tomorrows_war.steps.planning import Planning
from campaign.systems.tomorrows_war.steps.storm import Storm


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
            if standing.can_watch(unit) and not standing.cannot_activate(battle, unit)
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
            if rounds := duties.next_rounds(battle):
                play.then(rounds, self)
            return
        irregulars.supervise(play)
        tidying.tidy(play)
        if business := _unfinished(battle):
            play.then(business, self)
            return
        for index, side in enumerate(battle.sides):
            side.mission = side.mission and missions.progress(battle, index, side.mission)
        spotting.lose_track(battle)
        spotting.reveal_contacts(play)
        for unit in battle.on_table:
            rescue.run_for_cover(play, unit)
        scoring.award(play)
        plan = battle.sides[battle.active].plan
        if scoring.spent_sides(battle) or victory.clincher(battle, "at-once"):
            end_battle(play)
        elif plan.status != "drafting":
            play.then(FollowPlan(), self)
        elif plan.orders or (play.pace == "post" and battle.phase == "action"):
            play.then(Planning(), self)
        else:
            play.then(Activate(), self)


def _unfinished(battle: Battle) -> Step | None:
    """Return whatever must be settled before the next activation."""
    if any(unit.turn.setback and unit.fighters for unit in battle.on_table):
        return Aftermath()
    frenzied = (u for u in battle.on_table if "frenzied" in u.marks and u.fighters)
    if rager := next((unit for unit in frenzied if "rampage" not in unit.turn.tried), None):
        return Drill(unit=rager.id, drill="rampage")
    storms = (Storm(unit=unit.id) for unit in battle.on_table if unit.turn.storms)
    return next(storms, None) or helpful_card(battle)
