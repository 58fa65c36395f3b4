"""The sequence of play, as the steps that a saved game may hold."""

from typing import Annotated

from pydantic import Field

from campaign.systems.tomorrows_war.steps import (
    activation,
    aid,
    assault,
    care,
    chain,
    deeds,
    deploy,
    exchange,
    following,
    interrupt,
    merge,
    phase,
    planning,
    react,
    retreat,
    turn,
)

AnyStep = Annotated[
    deploy.SetUp
    | deploy.Deploy
    | turn.StartTurn
    | aid.CallMedic
    | aid.FirstAid
    | turn.Reinforce
    | merge.Merge
    | phase.StartPhase
    | phase.NextActivation
    | planning.Planning
    | following.FollowPlan
    | activation.Activate
    | deeds.GoOnOverwatch
    | deeds.HoldPosition
    | deeds.Hide
    | deeds.Split
    | care.Tend
    | care.CarryOn
    | chain.Declare
    | assault.ReceiveCharge
    | react.React
    | interrupt.Interrupt
    | exchange.Tests
    | exchange.Resolve
    | chain.PressOn
    | chain.Finish
    | assault.CloseIn
    | chain.Aftermath
    | retreat.Retreat
    | chain.Search
    | chain.OpenFire
    | turn.EndTurn,
    Field(discriminator="kind"),
]
