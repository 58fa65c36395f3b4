"""Tasks: whatever a scenario sets to be done at a place, by a test on three dice."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, Literal

from campaign import names
from campaign.kit import naming, placing, scoring
from campaign.kit.tactics import Candidate
from campaign.kit.victory import Award
from campaign.referee.menu import Form, Option, Question
from campaign.referee.scene import Scene
from campaign.referee.step import Play
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Setting, Trial
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule, trait
from campaign.systems.fast_and_dirty.menus.sketch import Action, Sketch
from campaign.systems.fast_and_dirty.orders import Deed
from campaign.systems.fast_and_dirty.ratings import KILL, TARGETS
from campaign.systems.fast_and_dirty.rules import damage, quality
from campaign.systems.fast_and_dirty.rules.quality import Test
from campaign.systems.fast_and_dirty.special import errands, pointing
from campaign.systems.fast_and_dirty.special.keys import SKILLS, Task
from campaign.systems.fast_and_dirty.steps import firing, losses, testing
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.table import grid
from campaign.table.paths import SLACK
from campaign.text import counted, inches, listed, quoted, strong

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

_TECH, _TASK = "Tech", "skill"
_BACKFIRES = {
    "nothing": "ends all attempts",
    "kills-one": "kills the one who tried",
    "kills-all": "kills the whole unit",
    "blast": "sets off a blast",
}


def _open_to(battle: Battle, unit: Unit) -> list[Task]:
    own = (task for task in battle.tasks if task.side in (None, battle.sides[unit.side].name))
    return [t for t in own if not unit.vehicle and (not t.needs_tech or battle.has(unit, _TECH))]


def _in_reach(battle: Battle, unit: Unit) -> list[Task]:
    return [t for t in _open_to(battle, unit) if math.dist(t.at, unit.at) <= t.within + SLACK]


def _test(battle: Battle, unit: Unit, task: Task) -> Test:
    target = SKILLS[unit.skill] if unit.skill else TARGETS[unit.quality]
    if (task.technical or task.needs_tech) and battle.has(unit, _TECH):
        target = min(target, SKILLS["expert"])
    return quality.prepared(Trial(battle, unit, _TASK), 3, target=target)


class Attempt(Deed):
    """One of a unit attempts a task."""

    kind: Literal["task"] = "task"
    bold: ClassVar[bool] = True

    task: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.able(self.unit)
        task = unit and next((t for t in _in_reach(battle, unit) if t.name == self.task), None)
        if not (unit and task):
            return
        test = testing.roll(play, unit, _TASK, _test(battle, unit, task))
        result = ("bungles it", "fails, and may try again", "succeeds")[min(2, test.successes)]
        testing.tell(play, unit, _TASK, test, result, task.name)
        if test.successes != 1:
            battle.tasks = tuple(other for other in battle.tasks if other.name != task.name)
            (_succeed if test.successes else _backfire)(play, unit, task)


def _succeed(play: Play[Battle], doer: Unit, task: Task) -> None:
    battle = play.state
    for unit in (unit for unit in battle.units if not unit.fate):
        if unit.name in task.disables:
            placing.take_off(battle, unit, "destroyed")
            play.tell("disabled", f"{unit.label} is {strong('put out of the battle')}.")
        elif unit.name in task.repairs and (hull := unit.hull):
            hull.immobilized = hull.disabled = hull.bogged = False
            play.tell(
                "repaired",
                f"{unit.label} is {strong('in running order')}.",
                to=battle.audience(unit),
            )
    scoring.award(
        play, [Award(side=doer.side, points=task.points, why=task.name)] * bool(task.points)
    )


def _backfire(play: Play[Battle], unit: Unit, task: Task) -> None:
    if task.backfire == "blast":
        firing.burst(play, task.at, play.state.booby_traps[task.name])
    elif task.backfire != "nothing":
        techs = [figure for figure in unit.fit if figure.personality == _TECH]
        first = (techs or damage.next_to_fall(play.state, unit))[:1]
        dead = unit.figures if task.backfire == "kills-all" else first
        losses.inflict(
            play, unit, [(figure, KILL) for figure in dead for _ in range(figure.wounds)]
        )


def _ask(form: Form, sketch: Sketch) -> Sketch:
    view, unit = sketch.view, sketch.unit
    options = [Option(task.name, task.name, task) for task in _in_reach(view, unit)]
    task = form.one(Question("task", "Task", "Which task?"), options)
    risk = f"With none, it {_BACKFIRES[task.backfire]}."
    form.say(
        f"{unit.label} attempts {task.name}: two successes on {_test(view, unit, task)}. {risk}"
    )
    return sketch.after(Attempt(unit=unit.id, task=task.name), busy=unit.busy + 1)


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    """Any unit attempts a task that it is at. The best fitted of a force goes to one."""
    view, unit = prospect.battle, prospect.unit
    for task in _open_to(view, unit) if unit.position else ():
        yield Candidate(15, {"action": "task"})
        able = (other for other in view.force(unit.side) if task in _open_to(view, other))
        free = [other for other in able if not (other.charges or other.team or other.sentry)]
        best = min(
            free, key=lambda o: (_test(view, o, task).needs, math.dist(o.at, task.at)), default=None
        )
        if best and best.id == unit.id:
            yield from errands.errand(prospect, 8, task.at)


def _drawn(case: Setting, scene: Scene) -> Scene:
    return pointing.signed(scene, ((task.at, "T", task.name, None) for task in case.battle.tasks))


def _notes(case: Setting) -> Iterator[str]:
    for task in case.battle.tasks:
        gains = [f"scores {counted(task.points, 'point')}"] * bool(task.points)
        gains += [f"puts {listed(task.disables)} out of the battle"] * bool(task.disables)
        gains += [f"repairs {listed(task.repairs)}"] * bool(task.repairs)
        who = f"{task.side or 'either side'}{', with a Tech' * task.needs_tech}"
        where = f"within {inches(task.within)} of {grid.reference(task.at)}"
        success = f" Success {listed(gains)}." * bool(gains)
        bungle = f"A bungle {_BACKFIRES[task.backfire]}."
        yield f"{task.name} is a task for {who}, {where}.{success} {bungle}"


def muster(plan: "Scenario", battle: Battle) -> None:
    """Look up the weapon of each task that ends in a blast."""
    blasts = (task for task in plan.tasks if task.backfire == "blast")
    battle.booby_traps = {task.name: plan.armoury[names.fold(task.weapon)] for task in blasts}


def check(plan: "Scenario") -> Iterator[Refused]:
    """Yield whatever a task names that the scenario does not have."""
    yield from naming.twins({"tasks": plan.tasks})
    for task in plan.tasks:
        where = f"the task {quoted(task.name)}"
        named = (
            ([task.side], "a side", plan.sides),
            (task.disables, "a unit", plan.units),
            (task.repairs, "a vehicle", [unit for unit in plan.units if unit.vehicle]),
            ([task.weapon], "a blast weapon", [w for w in plan.armoury.values() if w.blast]),
        )
        for given, what, known in named:
            yield from naming.unknown_names(where, given, what, [each.name for each in known])
        if not plan.table.holds(task.at):
            yield plan.table.off_the_table(f"The task {quoted(task.name)}")


def _duties(case: Case) -> list[Action]:
    return [_ATTEMPT] * bool(_open_to(case.battle, case.unit))


_ATTEMPT = Action(
    "task",
    "Attempt a task",
    "It takes one man",
    lambda sketch: "has no task in reach" * (not _in_reach(sketch.view, sketch.unit)),
    _ask,
)
RULES = (
    rule(
        "Tasks",
        points.DUTIES.gives(_duties),
        points.IDEAS.gives(_ideas),
        points.SCENE.change(_drawn),
        points.NOTES.gives(_notes),
        when=lambda battle: battle.tasks,
    ),
    trait(_TECH, "His unit attempts technical tasks as an Expert.", holder="figure"),
)
