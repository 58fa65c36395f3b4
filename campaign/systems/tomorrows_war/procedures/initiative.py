"""Settling who has the initiative."""

from campaign.dice.pool import Pool, shown
from campaign.referee.event import Audience
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import initiative
from campaign.systems.tomorrows_war.rules.checks import TARGET
from campaign.text import strong

#: The least roll of a D6 on which headquarters stops meddling.
_RELIEVED = 5


def settle(play: Play) -> None:
    """Give the initiative to the side that keeps it, is handed it by a card, or wins the roll."""
    battle = play.state
    free = [
        index for index, side in enumerate(battle.sides) if not (side.forfeits or side.meddled_with)
    ]
    fixed = battle.keeps_initiative or battle.turn <= battle.initiative_turns
    if battle.initiative is None or not fixed:
        battle.initiative = free[0] if len(free) == 1 else _roll(play)
    for side in battle.sides:
        side.forfeits = False
    holder = battle.sides[battle.active].name
    last = " This is the last turn." if battle.turn == battle.turns else ""
    play.tell("initiative", f"Initiative to {strong(holder)}.{last}", side=battle.active)


def await_relief(play: Play) -> None:
    """Roll, as a turn ends, for each side that a Back-Seat Commander is holding up."""
    for side in play.state.sides:
        if side.meddled_with:
            roll = play.dice().roll(6)
            side.meddled_with = roll < _RELIEVED
            result = "loses interest in" if roll >= _RELIEVED else "goes on meddling with"
            play.tell("card-effect", f"The Back-Seat Commander {result} {side.name} ({roll}).")


def _roll(play: Play) -> int:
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
    for side in battle.sides:
        side.jammed = 0
    return winner


def _counted(battle: Battle, side: int) -> list[Unit]:
    return [unit for unit in battle.present if unit.side == side and unit.fighters]


def _pool(battle: Battle, index: int) -> Pool:
    side, units = battle.sides[index], _counted(battle, index)
    ratings = [figure.rating for unit in units for figure in unit.fighters]
    return initiative.initiative_pool(
        side.initiative_die,
        units=sum(not unit.armoured for unit in units),
        armoured=sum(unit.armoured for unit in units),
        enemy_units=len(_counted(battle, 1 - index)),
        held=battle.initiative == index,
        earned=side.score - side.score_before,
        leaders=sum((rating > 0) - (rating < 0) for rating in ratings),
        bonus=side.initiative_bonus,
        jammed=side.jammed,
    )
