"""The sequence of play, as the steps that a saved game may hold."""

from typing import Annotated

from pydantic import Field

from campaign.systems.tomorrows_war.steps import (
    activation,
    aid,
    assault,
    care,
    chain,
    claims,
    deeds,
    deploy,
    drills,
    duties,
    exchange,
    extras,
    fog,
    following,
    hot_spots,
    interrupt,
    landing,
    merge,
    mobs,
    phase,
    planning,
    powers,
    prelude,
    press_on,
    react,
    reconnoitre,
    retreat,
    slipping,
    storm,
    tasks,
    turn,
    volunteers,
)

AnyStep = Annotated[
    reconnoitre.Reconnoitre
    | reconnoitre.NameObjectives
    | reconnoitre.SuggestHotSpots
    | reconnoitre.PlaceHotSpots
    | reconnoitre.ChooseEdge
    | landing.PickLandingZones
    | deploy.SetUp
    | deploy.Deploy
    | prelude.Prelude
    | prelude.Peek
    | prelude.StackDeck
    | prelude.Creep
    | turn.StartTurn
    | volunteers.CallVolunteers
    | volunteers.Misdirect
    | hot_spots.Arrive
    | aid.CallMedic
    | aid.FirstAid
    | duties.Overture
    | turn.Reinforce
    | turn.Brace
    | powers.UsePower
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
    | drills.Drill
    | tasks.Work
    | mobs.Disperse
    | mobs.SteerMob
    | slipping.SlipAway
    | storm.Storm
    | extras.SendFor
    | care.Tend
    | care.CarryOn
    | chain.Declare
    | assault.ReceiveCharge
    | react.React
    | interrupt.Interrupt
    | exchange.Tests
    | fog.DrawCard
    | fog.TakeCard
    | fog.PlayCard
    | fog.PickForCard
    | fog.AfterCards
    | exchange.Resolve
    | press_on.PressOn
    | chain.Finish
    | assault.CloseIn
    | chain.Aftermath
    | retreat.Retreat
    | chain.Search
    | chain.OpenFire
    | turn.EndTurn
    | claims.MakeClaims
    | claims.AgreeClaims
    | claims.Conclude,
    Field(discriminator="kind"),
]
