"""An action from its declaration to its aftermath. Reactions come between the two."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from pydantic import JsonValue

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.systems.tomorrows_war import marks, views, wording
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Action, Chain
from campaign.systems.tomorrows_war.pickers.targets import HOLD_FIRE, ask_volley, targets
from campaign.systems.tomorrows_war.procedures import (
    arriving,
    irregulars,
    moving,
    recall,
    sapping,
    spotting,
    tidying,
)
from campaign.systems.tomorrows_war.procedures.shooting import return_fire
from campaign.systems.tomorrows_war.rules import aiming, hiding
from campaign.systems.tomorrows_war.steps.asking import Moment
from campaign.systems.tomorrows_war.steps.assault import CloseIn, ReceiveCharge, launch
from campaign.systems.tomorrows_war.steps.exchange import declared_shot, make_the_move
from campaign.systems.tomorrows_war.steps.interrupt import fire_late
from campaign.systems.tomorrows_war.steps.press_on import PressOn
from campaign.systems.tomorrows_war.steps.react import React
from campaign.systems.tomorrows_war.steps.retreat import Retreat
from campaign.table import paths, places
from campaign.table.paths import Path


class Declare(Step):
    """A unit announces what it will do."""

    kind: Literal["declare"] = "declare"
    action: Action
    reactors: tuple[str, ...] | None = None

    def told(self, battle: Battle) -> str:
        return wording.action(battle, self.action)

    def run(self, play: Play) -> None:
        battle, action = play.state, self.action
        unit = battle.unit(action.unit)
        unit.turn.activated = battle.under_way = True
        if not irregulars.rouse(play, unit):
            return
        if "recalled" in unit.marks:
            recall.withdraw(play, unit)
            return
        unit.turn.trade, unit.turn.faces = action.trade, action.faces
        for mark in action.wears:
            marks.give(unit, mark)
        quiet = len(action.path) > 1 and not (action.fires_first or action.charges)
        crept: Path = ()
        if quiet and unit.hidden and "stealthy" in unit.traits:
            crept, action = _sneak(play, unit, action)
            shaken = unit.turn.setback is not None or not unit.fighters
            unseen = views.audience(battle, unit) != "all"
            if shaken or (unseen and not (action.volley or action.errand)):
                search = Search(unit=unit.id, path=crept, may_fire=not shaken, unanswered=True)
                play.then(Aftermath(), search)
                return
        ambush = _takes_by_surprise(battle, unit, action)
        if action.volley or action.errand or not crept:
            spotting.reveal(play, unit)
        if action.meets:
            spotting.reveal(play, battle.unit(action.meets))
        play.tell("action", wording.declaration(battle, action), unit=unit.id)
        self._begin(play, unit, action, crept)
        if ambush:
            battle.running.ambush = True
            if spotting.spring_ambush(play, unit, battle.unit(action.targets[0])):
                declared_shot(play)

    def _begin(self, play: Play, unit: Unit, action: Action, crept: Path) -> None:
        battle, path, assault = play.state, action.path, None
        if action.charges:
            assault = launch(play, unit, battle.unit(action.charges), path)
            if assault is None:
                return
        elif action.does and action.does.kind == "plant" and not sapping.steels_itself(play, unit):
            return
        elif not crept:
            path = moving.keep_pace(play, unit, path)
            moving.set_off(unit, path)
        end = moving.clear_run(battle, unit, path)
        battle.chain = Chain(
            action=action, path=path, end=end, reactors=self.reactors, assault=assault, crept=crept
        )
        play.then(*([ReceiveCharge()] if assault else []), React(), PressOn(), Finish())


class Finish(Step):
    """The actor completes as much of its action as it still can."""

    kind: Literal["finish-action"] = "finish-action"

    def run(self, play: Play) -> None:
        battle, chain, action = play.state, play.state.running, play.state.running.action
        unit = battle.find(action.unit)
        if unit is None:
            play.then(Aftermath())
        elif chain.assault:
            reached = paths.between(chain.path, 0, chain.end)
            chain.assault.path = reached
            play.then(CloseIn(), Aftermath(), Search(unit=unit.id, path=reached, may_fire=False))
        else:
            if action.fires_first:
                declared_shot(play)
            went = self._arrive(play, unit)
            declared_shot(play)
            self._answer_its_target(play, unit)
            may_fire = not (action.volley or chain.stopped)
            if not chain.stopped and unit.fighters and unit.position:
                arriving.do_errand(play, unit, action)
            elif action.does and action.does.kind == "call":
                play.tell("no-shot", f"{unit.label} does not make its call.", unit=unit.id)
            search = Search(unit=unit.id, path=(*chain.crept[:-1], *went), may_fire=may_fire)
            play.then(Aftermath(), *([search] if action.searches else []))

    def _arrive(self, play: Play, unit: Unit) -> Path:
        chain = play.state.running
        if len(chain.path) == 1:
            return (unit.at,)
        went = make_the_move(play)
        play.tell(
            "move", _arrival(play.state, unit, went), arrows=wording.trail(unit, went), unit=unit.id
        )
        moving.take_risks(play, unit, went)
        return went

    def _answer_its_target(self, play: Play, unit: Unit) -> None:
        """Fire back at a declared target whose own fire has cost the actor its shot."""
        chain = play.state.running
        for target in chain.unengaged:
            enemy = play.state.able(target)
            if enemy and target in chain.attackers and chain.action.returns_fire:
                return_fire(play, unit, enemy, has_a_shot_to_make=False)


class Aftermath(Step):
    """The last interrupts, and then the moves that morale has forced."""

    kind: Literal["aftermath"] = "aftermath"

    def run(self, play: Play) -> None:
        battle = play.state
        for unit in battle.units:
            unit.turn.charging = False
        if battle.chain:
            fire_late(play)
        battle.chain = None
        for unit in battle.units:
            unit.turn.trade, unit.turn.bested = None, ()
            marks.remove(unit, "popped-up")
        tidying.tidy(play)
        play.then(*(Retreat(unit=u.id) for u in battle.on_table if u.turn.setback and u.fighters))


class Search(Step):
    """A unit looks for hidden enemies, and may fire on any that it finds."""

    kind: Literal["search"] = "search"
    unit: str
    path: Path
    may_fire: bool
    #: The enemy has had no chance to react to this activation, so anyone may react to its fire.
    unanswered: bool = False

    def run(self, play: Play) -> None:
        unit = play.state.able(self.unit)
        found = spotting.search(play, unit, self.path) if unit else []
        found = [foe for foe in found if unit and not aiming.cannot_fire(play.state, unit, foe)]
        if found and self.may_fire:
            ids = tuple(enemy.id for enemy in found)
            play.then(OpenFire(unit=self.unit, found=ids, unanswered=self.unanswered))


class OpenFire(Moment[Declare | None]):
    """A unit that has just spotted an enemy may fire at it."""

    kind: Literal["open-fire"] = "open-fire"
    subject = "spotted enemies"
    unit: str
    found: tuple[str, ...]
    unanswered: bool = False

    shortcuts = {"fire": {}, "pass": {"target": NONE}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [public.active]

    def waits(self, public: Battle, side: int) -> bool:
        return True  # It is this side's phase, so the wait tells no one anything.

    def prompt(self, view: Battle, side: int) -> str:
        return f"{view.unit(self.unit).label} has spotted {wording.labels(view, self.found)}."

    def menu(self, form: Form, view: Battle, side: int) -> Declare | None:
        unit = view.unit(self.unit)
        form.focus = unit.id
        form.one(Question("unit", "Unit", ""), [Option(unit.id, unit.label, unit, "", unit.names)])
        found = [option for option in targets(view, unit) if option.key in self.found]
        options: list[Option[Unit | None]] = [*found, HOLD_FIRE]
        default = None if view.stance(unit).spotted == "yes" else NONE
        target = form.one(Question("target", "Target", "Does it open fire?", default), options)
        if target is None:
            form.say(f"{unit.label} holds its fire.")
            return None
        volley = ask_volley(form, view, unit, target)
        action = Action(unit=unit.id, path=(unit.at,), volley=volley, searches=False)
        return Declare(action=action, reactors=None if self.unanswered else tuple(action.targets))

    def concerns(self, view: Battle, side: int) -> Iterable[Unit]:
        return [view.unit(self.unit)]

    def habits(
        self, view: Battle, side: int, order: Declare | None
    ) -> Iterable[tuple[Unit, str, JsonValue]]:
        return [(view.unit(self.unit), "spotted", "yes" if order else "no")]

    def apply(self, play: Play, orders: Mapping[int, Declare | None]) -> None:
        play.then(*filter(None, orders.values()))


def _arrival(battle: Battle, unit: Unit, went: Path) -> str:
    """Return where the actor's move has ended, unless that goes without saying."""
    chain = battle.running
    where, goal = (places.describe(battle.table, at) for at in (unit.at, chain.action.path[-1]))
    bailing = unit.turn.setback is not None and unit.turn.setback.bailing
    if bailing or any(figure.fled for figure in unit.figures):
        return ""
    if where != goal and not unit.fighters:
        return f"The fallen of {unit.label} lie at {where}."
    if where != goal:
        why = ': each round of fire after the first cost it 1"' * (
            chain.slowed and not chain.stopped
        )
        verb = "gets no farther than" if paths.length(went) > paths.SLACK else "stays at"
        return f"{unit.label} {verb} {where}{why}."
    return f"{unit.label} reaches {where}." if chain.reactions and unit.fighters else ""


def _sneak(play: Play, unit: Unit, action: Action) -> tuple[Path, Action]:
    """Move a Stealthy unit while it is unseen. Return the way it went and what is left to do."""
    battle = play.state
    path = moving.keep_pace(play, unit, action.path)
    moving.set_off(unit, path)
    path = paths.between(path, 0, moving.clear_run(battle, unit, path))
    seen_at = spotting.sneak(play, unit, path)
    unseen = path if seen_at is None else paths.between(path, 0, seen_at)
    if len(unseen) > 1:
        text = f"{unit.label} {wording.moves(battle, unit, unseen)}, unseen."
        play.tell("move", text, to=unit.side, arrows=wording.trail(unit, unseen), unit=unit.id)
        moving.take_risks(play, unit, moving.travel(play, unit, unseen))
    arrived = seen_at is None or seen_at >= paths.length(path) - paths.SLACK
    rest = path[-1:] if arrived else paths.between(path, seen_at or 0, paths.length(path))
    return unseen, action.model_copy(update={"path": (unit.at, *rest[1:])})


def _takes_by_surprise(battle: Battle, unit: Unit, action: Action) -> bool:
    """Return whether an action opens with fire from hiding, at an enemy within ambush range."""
    if not action.volley or (len(action.path) > 1 and not action.fires_first):
        return False
    target = battle.unit(action.targets[0])
    return hiding.can_ambush(unit, target, target.at)
