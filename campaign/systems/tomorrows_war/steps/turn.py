"""The turn: initiative, first aid, reinforcements, merges, the two phases, and its end."""

from typing import Literal

from campaign.dice.pool import Pool, shown
from campaign.referee.event import Audience
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import ThisTurn
from campaign.systems.tomorrows_war.procedures import custody, scoring
from campaign.systems.tomorrows_war.rules import initiative, victory
from campaign.systems.tomorrows_war.rules.checks import TARGET
from campaign.systems.tomorrows_war.steps.aid import CallMedic, FirstAid
from campaign.systems.tomorrows_war.steps.merge import Merge
from campaign.systems.tomorrows_war.steps.phase import StartPhase
from campaign.table import places
from campaign.text import strong


class StartTurn(Step):
    """Clears the last turn away and settles the initiative."""

    kind: Literal["start-turn"] = "start-turn"

    def run(self, play: Play) -> None:
        battle = play.state
        battle.turn += 1
        battle.phase, battle.visited = "start", False
        for unit in battle.units:
            unit.turn = ThisTurn()
            unit.regrouping = max(0, unit.regrouping - 1)
        if battle.initiative is None or (battle.turn > 1 and not battle.keeps_initiative):
            _roll_initiative(play)
        holder = battle.sides[battle.active].name
        last = " This is the last turn." if battle.turn == battle.turns else ""
        play.tell("initiative", f"Initiative to {strong(holder)}.{last}", side=battle.active)
        for side in battle.sides:
            side.score_before = side.score
        phases = (StartPhase(phase="action"), StartPhase(phase="end"))
        play.then(CallMedic(), FirstAid(), Reinforce(), Merge(), *phases, EndTurn())


class Reinforce(Step):
    """Brings on the units that are due this turn."""

    kind: Literal["reinforce"] = "reinforce"

    def run(self, play: Play) -> None:
        battle = play.state
        for unit in battle.units:
            if unit.post and unit.position is None and unit.arrives <= battle.turn:
                custody.stand(battle, unit, unit.post)
                text = f"{strong(unit.label)} arrives at {places.describe(battle.table, unit.at)}."
                play.tell("arrival", text, to=unit.side if unit.hidden else "all", unit=unit.id)


class EndTurn(Step):
    """Units at the rear hand over their burdens, and ground held earns its points."""

    kind: Literal["end-turn"] = "end-turn"

    def run(self, play: Play) -> None:
        battle = play.state
        for unit in battle.on_table:
            if unit.fighters and not unit.hidden:
                custody.hand_over(play, unit)
        scoring.award(play, victory.held(battle, "each-turn"))
        if battle.turn >= battle.turns:
            scoring.finish(play)
        else:
            play.then(StartTurn())


def _roll_initiative(play: Play) -> None:
    """Roll off, again if the first turn is tied. The pools would count any hidden units."""
    battle = play.state
    to: Audience = "referee" if any(unit.hidden for unit in battle.on_table) else "all"
    winner = None
    while winner is None:
        successes = []
        for index, side in enumerate(battle.sides):
            pool = _pool(battle, index)
            faces = pool.roll(play.dice(to))
            successes.append(sum(face >= TARGET for face in faces))
            text = f"Initiative roll for {side.name}, {pool.explained()}: {shown(faces, TARGET)}"
            play.tell("initiative-roll", text, brief="", to=to, dice=list(pool.sides))
        winner = initiative.winner((successes[0], successes[1]), battle.initiative)
    battle.initiative = winner


def _pool(battle: Battle, index: int) -> Pool:
    side, units = battle.sides[index], battle.fighting(index)
    ratings = [figure.rating for unit in units for figure in unit.fighters]
    return initiative.initiative_pool(
        side.initiative_die,
        units=len(units),
        enemy_units=len(battle.fighting(1 - index)),
        held=battle.initiative == index,
        earned=side.score - side.score_before,
        leaders=sum((rating > 0) - (rating < 0) for rating in ratings),
        bonus=side.initiative_bonus,
    )
