"""The after-action sequence, which is the same for every battle and for any dice."""

from campaign.systems.tomorrows_war.campaigns.after_action import (
    casualties,
    development,
    insurgency,
    pools,
)
from campaign.systems.tomorrows_war.campaigns.after_action.desk import Desk, Roller
from campaign.systems.tomorrows_war.campaigns.roster import Insurgency
from campaign.systems.tomorrows_war.campaigns.state import Campaign, Reckoning, TurnRecord
from campaign.systems.tomorrows_war.result import Result
from campaign.systems.tomorrows_war.rules import assessment


def reckon(campaign: Campaign, result: Result, title: str, roller: Roller) -> TurnRecord:
    """Apply a battle's result to both forces, and close the turn."""
    operation, verdict = campaign.current, assessment.verdict(result)
    rolls: dict[str, int] = {}
    sides = []
    for side, force in enumerate(campaign.forces):
        desk, tally, prisoners = Desk(campaign.turn, roller, rolls), result.sides[side], 0
        if isinstance(force, Insurgency):
            insurgency.build(desk, force, lost=verdict.winner == 1 - side)
        else:
            prisoners = casualties.settle(desk, force, tally, title)
            development.develop(desk, force, tally)
            pools.refill(desk, force)
            development.mourn_point_men(desk, force)
        reckoning = Reckoning(
            mission=operation.orders[side].mission,
            items=assessment.ledger(result, side),
            prisoners=prisoners,
            aftermath=tuple(desk.lines),
        )
        campaign.add_points(side, reckoning.points)
        sides.append(reckoning)
    record = TurnRecord.model_validate(
        {"turn": campaign.turn, "title": title, "venue": operation.venue, "result": result}
        | {"sides": sides, "rolls": rolls, **verdict._asdict()}
    )
    campaign.history.append(record)
    campaign.operation = None
    return record
