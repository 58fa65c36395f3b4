"""Orders that concern a mob: dispersing it, swaying it, and moving one that is hostile."""

from typing import Literal

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Action, Sway
from campaign.systems.tomorrows_war.pickers.places import Planner
from campaign.systems.tomorrows_war.populace import Mob
from campaign.systems.tomorrows_war.procedures import crowds, spotting
from campaign.systems.tomorrows_war.rules import movement, standing
from campaign.systems.tomorrows_war.rules.checks import quality
from campaign.systems.tomorrows_war.rules.crowds import (
    EARSHOT,
    TAUNTING,
    dispersal,
    reach_of,
    within,
)
from campaign.systems.tomorrows_war.rules.movement import RAPID
from campaign.systems.tomorrows_war.steps.choice import Choice, Situation, declare
from campaign.table import paths, places
from campaign.table.paths import Path
from campaign.text import inches


class Disperse(Step):
    """A unit spends its whole turn on a mob."""

    kind: Literal["disperse"] = "disperse"
    unit: str
    mob: str

    def run(self, play: Play) -> None:
        battle = play.state
        unit, mob = battle.unit(self.unit), crowds.find(battle, self.mob)
        unit.turn.activated = unit.turn.outdrawn = battle.under_way = True
        spotting.reveal(play, unit)
        if mob:
            crowds.disperse(play, unit, mob)


class SteerMob(Step):
    """A hostile mob moves, and may taunt a unit."""

    kind: Literal["steer-mob"] = "steer-mob"
    mob: str
    path: Path
    taunts: str | None

    def run(self, play: Play) -> None:
        battle = play.state
        mob = next(mob for mob in battle.mobs if mob.name == self.mob)
        mob.activated = battle.under_way = True
        if len(self.path) > 1:
            crowds.move(play, mob, self.path, mob.steered_by)
        if self.taunts:
            unit = battle.unit(self.taunts)
            unit.endure("taunts")
            play.tell("taunt", f"{mob.name} taunts {unit.label}.", unit=unit.id)


def idle_mobs(view: Battle, side: int) -> list[Mob]:
    """Return the hostile mobs that a side has yet to move in this turn."""
    return [mob for mob in view.mobs if mob.steered_by == side and not mob.activated]


def ask_hostile(view: Battle, side: int, mob: Mob, form: Form) -> Step:
    """Ask where a hostile mob goes, and whom it taunts."""
    reach = reach_of(view, mob, side, RAPID)
    actions = [Option("move", "Move", True, 'Up to 12"')] if reach.can_move else []
    actions.append(Option("hold", "Stay", False))
    path: Path = (mob.at,)
    if form.one(Question("action", "Action", f"What does {mob.name} do?"), actions):
        path = Planner(reach).ask(form, Question("to", "Place", "Where to?"), ask_route=False).path
    arrows = [Arrow(kind="plan", side=side, points=path)] if len(path) > 1 else []
    where = places.describe(view.table, path[-1])
    form.say(f"{mob.name} {'moves to' if arrows else 'stays at'} {where}.", *arrows)
    there = mob.model_copy(update={"at": path[-1]})
    near: list[Option[Unit | None]] = [
        Option(unit.id, unit.label, unit, "", unit.names)
        for unit in view.fighting(1 - side)
        if view.uses_stress and not (unit.irregular or unit.hidden)
        if within(there, unit, TAUNTING)
    ]
    question = Question("target", "Taunts", "Whom does it taunt?", preset=True)
    victim = form.one(question, [*near, Option(NONE, "No one", None)])
    if victim:
        form.say(f"It taunts {victim.label}, which adds to its stress.")
    return SteerMob(mob=mob.name, path=path, taunts=victim.id if victim else None)


def _within_earshot(now: Situation) -> list[Option[Mob]]:
    view, unit = now.view, now.unit
    near = [mob for mob in view.mobs if within(mob, unit, EARSHOT)]
    bonus = sum(reason.dice for reason in dispersal(view, unit)) if near else 0
    chance = (quality(unit) - view.insurgency_level + bonus) / quality(unit)
    return [Option(m.name, m.name, m, f"{max(0, min(1, chance)):.0%} to succeed") for m in near]


def _no_dispersing(now: Situation) -> Refused | None:
    unit = now.unit
    return (
        now.unless(not unit.irregular, "is Irregular, and only Regulars disperse mobs")
        or now.unless(_within_earshot(now), f"has no mob within {inches(EARSHOT)}")
        or now.unless(not (unit.turn.moved or unit.turn.fired), "has moved or fired this turn")
    )


def _disperse(form: Form, now: Situation) -> Step:
    options = _within_earshot(now)
    mob = form.one(Question("target", "Mob", "Which mob?"), options)
    form.say(f"{now.unit.label} tries to disperse {mob.name}: {options[0].note}.")
    return Disperse(unit=now.unit.id, mob=mob.name)


def _audiences(now: Situation) -> list[Option[tuple[Mob, Path]]]:
    unit = now.unit
    if not (unit.irregular and unit.leader):
        return []
    ways = ((mob, now.reach.to_contact(mob)) for mob in now.view.mobs)
    return [
        Option(mob.name, mob.name, (mob, way), _how_far(way))
        for mob, way in ways
        if way and (len(way) == 1 or not standing.cannot_move(unit))
        if _sways(now, mob, way)
    ]


def _how_far(way: Path) -> str:
    return f"{inches(paths.length(way))} away" if len(way) > 1 else "In contact"


def _sways(now: Situation, mob: Mob, way: Path) -> list[Option[movement.Reach | None]]:
    """Return what can be done with a mob: arming it takes someone to hand the weapons out."""
    unit = now.unit
    units = [unit.imagined(way[-1]) if u.id == unit.id else u for u in now.view.units]
    reach = reach_of(now.view.model_copy(update={"units": units}), mob, unit.side)
    found: list[Option[movement.Reach | None]] = []
    if len(unit.fighters) > 1:
        found.append(Option("arm", "Arm it", None, "It becomes a unit of yours"))
    if reach.can_move:
        found.append(Option("steer", "Steer it", reach, 'It moves up to 6"'))
    return found


def _sway(form: Form, now: Situation) -> Step:
    view, unit = now.view, now.unit
    mob, way = form.one(Question("target", "Mob", "Which mob?"), _audiences(now))
    reach = form.one(Question("mode", "Aim", "What is it to do?"), _sways(now, mob, way))
    question = Question("to", "Place", "Where to?")
    path = Planner(reach).ask(form, question, ask_route=False).path if reach else ()
    action = Action(unit=unit.id, path=way, sways=Sway(mob=mob.name, path=path))
    form.say(wording.action(view, action), *wording.plan(unit, way), *wording.plan(unit, path))
    level = view.insurgency_level + marks.total(unit, "persuasion")
    form.say(f"It needs less than {level} on a D6: {max(0, level - 1) / 6:.0%}.")
    return declare(form, now, action)


CHOICES = (
    Choice(
        "sway",
        "Sway a mob",
        "Arm it, or steer it",
        lambda now: now.unless(_audiences(now), "has no popular leader in reach of a mob"),
        _sway,
    ),
    Choice(
        "disperse", "Disperse a mob", "It does nothing else this turn", _no_dispersing, _disperse
    ),
)
