"""The turn: reserves, initiative, first aid, reinforcements, stress, the two phases and its end."""

from typing import Literal

from campaign.referee.event import Audience
from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import (
    airlift,
    crowds,
    custody,
    initiative,
    irregulars,
    networking,
    neutralizing,
    recall,
    recruiting,
    scoring,
    spotting,
    stress,
    tidying,
)
from campaign.systems.tomorrows_war.rules import missions, victory
from campaign.systems.tomorrows_war.rules.checks import TARGET, check, quality_check
from campaign.systems.tomorrows_war.steps import claims, duties, powers, tasks, volunteers
from campaign.systems.tomorrows_war.steps.aid import CallMedic, FirstAid
from campaign.systems.tomorrows_war.steps.duties import Overture
from campaign.systems.tomorrows_war.steps.fog import DrawCard
from campaign.systems.tomorrows_war.steps.merge import Merge
from campaign.systems.tomorrows_war.steps.phase import StartPhase
from campaign.systems.tomorrows_war.this_turn import ThisTurn
from campaign.table import places
from campaign.text import strong

#: In a battle of variable length, the die that must pass a check for play to go on after a turn.
_GOING_ON = {5: 6, 6: 8, 7: 10}


class StartTurn(Step):
    """Clears the last turn away and settles the initiative."""

    kind: Literal["start-turn"] = "start-turn"

    def run(self, play: Play) -> None:
        battle = play.state
        battle.turn += 1
        battle.phase, battle.visited, battle.under_way = "start", False, False
        for unit in battle.units:
            unit.turn, unit.shaken = ThisTurn(recovering=unit.shaken), False
            unit.regrouping = max(0, unit.regrouping - 1)
        for mob in battle.mobs:
            mob.activated = False
        battle.craters = []
        battle.befog(cloud for cloud in battle.clouds if cloud.until >= battle.turn)
        for unit in recruiting.call_up(play):
            _bring_on(play, unit)
        initiative.settle(play)
        for index, side in enumerate(battle.sides):
            side.score_before = side.score
            if side.mission:
                far = missions.sites(battle, index, far=True)
                side.mission.secured = tuple(
                    s.name for s in far if missions.holds(battle, index, s)
                )
        # The insurgents place their bands first, while they are still at the table.
        start = (
            volunteers.CallVolunteers(),
            CallMedic(),
            FirstAid(),
            Overture(),
            Reinforce(),
            Brace(),
            Merge(),
        )
        play.then(*start, StartPhase(phase="action"), StartPhase(phase="end"), EndTurn())


class Reinforce(Step):
    """Brings on the units that are due this turn."""

    kind: Literal["reinforce"] = "reinforce"

    def run(self, play: Play) -> None:
        for unit in list(play.state.units):
            if (
                unit.post
                and not unit.aboard
                and unit.position is None
                and unit.arrives <= play.state.turn
            ):
                if unit.arrives_on and not _turns_up(play, unit, unit.arrives_on):
                    continue
                (airlift.arrive if unit.entry else _bring_on)(play, unit)


class Brace(Step):
    """Stress is tested, any cards that open a turn are drawn, and abilities are used."""

    kind: Literal["brace"] = "brace"

    def run(self, play: Play) -> None:
        battle = play.state
        tidying.tidy(play)
        stress.reckon(play)
        duties.take_posts(play)
        opening = (
            s for s, side in enumerate(battle.sides) if side.opening_card and battle.turn == 1
        )
        draws = [DrawCard(side=side, why="to open the battle") for side in opening]
        play.then(*draws, *_thickening_fog(play), *powers.due(battle))


class EndTurn(Step):
    """Whatever takes a whole turn is done, ground held earns its points, and play may end."""

    kind: Literal["end-turn"] = "end-turn"

    def run(self, play: Play) -> None:
        battle = play.state
        for unit in battle.on_table:
            if unit.fighters and not unit.hidden:
                custody.hand_over(play, unit)
        neutralizing.neutralize(play)
        tasks.reckon(play)
        irregulars.take_control(play)
        crowds.drift(play)
        networking.jam(play)
        recall.reconsider(play)
        for unit in battle.units:
            _count_the_rounds(play, unit)
            marks.lapse(unit, "turn")
        initiative.await_relief(play)
        scoring.score_the_turn(play)
        spotting.melt_away(play)
        if battle.turn >= battle.turns or victory.clincher(battle, "at-once") or _ends_early(play):
            claims.end_battle(play)
        else:
            play.then(StartTurn())


def _turns_up(play: Play, unit: Unit, needed: int) -> bool:
    """Roll for a reinforcement. The enemy hears nothing of one that would come on hidden."""
    to: Audience = unit.side if unit.hidden else "all"
    roll = play.dice(to).roll(6)
    comes = roll >= needed
    result = f"is on its way: {strong(roll)}" if comes else f"is delayed: {roll}"
    play.tell("arrival-roll", f"{unit.label} {result} (D6, needing {needed}).", to=to)
    unit.arrives = play.state.turn + (not comes)
    return comes


def _bring_on(play: Play, unit: Unit) -> None:
    battle, post, why = play.state, unit.post or (0, 0), ""
    if recruiting.watchful(battle, unit.side):
        clear = places.nearest(recruiting.arrival_ground(battle, unit), post) or post
        post, why = clear, ", clear of Eyes on the Prize" * (clear != post)
    elif not battle.table.holds(post) or 0 in post:
        post = places.nearest(battle.ground.standing_room, post) or post
    custody.stand(battle, unit, post)
    text = f"{strong(unit.label)} arrives at {places.describe(battle.table, unit.at)}{why}."
    play.tell("arrival", text, to=unit.side if unit.hidden else "all", unit=unit.id)


def _thickening_fog(play: Play) -> list[Step]:
    """By the optional rule, the side with the initiative draws if its best unit fails a check."""
    battle = play.state
    units = [unit for unit in battle.fighting(battle.active) if not unit.hidden]
    if not (battle.thick_fog and units):
        return []
    roll = quality_check(max(units, key=lambda unit: unit.quality), play.dice())
    play.tell("fog-check", f"The check against the Fog of War: {roll}.", brief="")
    return [] if roll.passed else [DrawCard(side=battle.active, why="for failing its check")]


def _count_the_rounds(play: Play, unit: Unit) -> None:
    if "trigger-happy" in unit.marks and unit.fighters:
        to = views.audience(play.state, unit)
        roll = quality_check(unit, play.dice(to))
        result = "has rounds to spare" if roll.passed else strong("is short of ammunition")
        play.tell("card-effect", f"Trigger Happy: {unit.label} {result}, {roll}.", to=to)
        if not roll.passed:
            marks.add(unit, "empty-pouches")


def _ends_early(play: Play) -> bool:
    battle = play.state
    if not (battle.variable_length and battle.turn in _GOING_ON):
        return False
    roll = check(_GOING_ON[battle.turn], play.dice())
    result = "goes on" if roll.passed else strong("is over")
    play.tell(
        "length", f"The battle {result}: {roll}, needing {TARGET} to go on.", passed=roll.passed
    )
    return not roll.passed
