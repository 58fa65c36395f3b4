"""The campaign turn, as the steps that a saved campaign may hold."""

from typing import Annotated

from pydantic import Field

from campaign.systems.tomorrows_war.campaigns.steps import beginning, closing, orders, recording

AnyStep = Annotated[
    beginning.NextTurn
    | beginning.BeginTurn
    | orders.IssueOrders
    | orders.Launch
    | orders.Fight
    | recording.AwaitTable
    | recording.Record
    | recording.ConfirmResult
    | closing.RollByHand,
    Field(discriminator="kind"),
]
