"""Which tasks are still to be done, and who can work on them."""

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.objectives import Task
from campaign.systems.tomorrows_war.rules import tallies, victory


def open_to(battle: Battle, unit: Unit) -> list[Task]:
    """Return the unfinished tasks that a unit could do, given time and the right place."""
    finished = {title for side in battle.sides for title in side.finished}
    found = {
        task.title: task
        for task in reversed(battle.objectives)
        if isinstance(task, Task) and unit.side in victory.scorers(battle, task)
        if task.title not in finished and battle.turn <= (task.until_turn or battle.turns)
        if any(tallies.concerns(task, figure) for figure in unit.fighters)
    }
    return list(reversed(found.values()))


def at_hand(battle: Battle, unit: Unit) -> list[Task]:
    """Return the tasks that a unit is in place for, and that no friend is working on."""
    taken = {friend.turn.task for friend in battle.fighting(unit.side) if friend.id != unit.id}
    return [
        task
        for task in open_to(battle, unit)
        if task.stage(battle.turn) and task.title not in taken and tallies.is_at(battle, task, unit)
    ]


def distracted(unit: Unit) -> bool:
    """Return whether a unit has done something that leaves no whole turn for a task."""
    return unit.turn.moved or unit.turn.fired


def turns_to_go(battle: Battle, task: Task, side: int) -> int:
    """Return the turns of work that a side has still to put in, if no check is failed."""
    return max(1, task.turns - battle.sides[side].work.get(task.title, 0))
