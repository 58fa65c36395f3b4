"""Spending a turn on a task. The work counts as the turn ends."""

from typing import Literal

from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.battle import Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.objectives import Task
from campaign.systems.tomorrows_war.pickers import targets
from campaign.systems.tomorrows_war.procedures import irregulars, spotting
from campaign.systems.tomorrows_war.rules import tasks
from campaign.systems.tomorrows_war.rules.checks import quality_check
from campaign.systems.tomorrows_war.steps.choice import Choice, Situation
from campaign.text import counted, strong


class Work(Step):
    """A unit sets to work, in the open. It may then neither move nor fire."""

    kind: Literal["work"] = "work"
    unit: str
    task: str

    def run(self, play: Play) -> None:
        unit = play.state.unit(self.unit)
        unit.turn.activated = play.state.under_way = True
        if irregulars.rouse(play, unit):
            spotting.reveal(play, unit)
            unit.turn.task = self.task
            play.tell("work", f"{unit.label} spends the turn on {self.task}.", unit=unit.id)


def reckon(play: Play) -> None:
    """Count the turn's work. The side with the initiative began first, and so finishes first."""
    battle = play.state
    for unit in sorted(battle.on_table, key=lambda unit: unit.side != battle.initiative):
        if title := unit.turn.task:
            task = next((t for t in tasks.at_hand(battle, unit) if t.title == title), None)
            if task and not tasks.distracted(unit):
                _advance(play, unit, task)
            else:
                play.tell("task", f"{unit.label} loses its turn's work on {title}.", unit=unit.id)


def _advance(play: Play, unit: Unit, task: Task) -> None:
    force = play.state.sides[unit.side]
    spent = min(task.turns, force.work.get(task.title, 0) + 1)
    force.work = {**force.work, task.title: spent}
    if spent < task.turns:
        text = f"{unit.label} gets on with {task.title}: {spent} of {task.turns} turns done."
    elif (roll := quality_check(unit, play.dice()) if task.check else None) and not roll.passed:
        text = f"{unit.label} fails to finish {task.title}, which needs another turn: {roll}."
    else:
        force.finished += (task.title,)
        text = f"{unit.label} {strong('finishes')} {task.title}{f': {roll}' if roll else ''}."
    play.tell("task", text, unit=unit.id)


def _no_work(now: Situation) -> Refused | None:
    return now.unless(tasks.at_hand(now.view, now.unit), "is at no task that it can do") or (
        now.unless(not tasks.distracted(now.unit), "has moved or fired, and needs a whole turn")
    )


def _work(form: Form, now: Situation) -> Step:
    view, unit = now.view, now.unit

    def to_go(task: Task) -> str:
        turns = counted(tasks.turns_to_go(view, task, unit.side), "turn")
        return f"{turns} to go{', then a Troop Quality Check' * task.check}"

    options = [
        Option(task.title, task.title, task, to_go(task), (task.name, task.job))
        for task in tasks.at_hand(view, unit)
    ]
    task = form.one(Question("target", "Task", "Which task?"), options)
    form.say(f"{unit.label} spends the turn on {task.title} ({to_go(task)}).")
    form.say("It cannot fire, even in reply. If it is driven off, the turn's work is lost.")
    targets.warn_if_leaderless(form, unit)
    return Work(unit=unit.id, task=task.title)


WORK = Choice("task", "Work on a task", "Takes the whole turn", _no_work, _work, ("work",))
