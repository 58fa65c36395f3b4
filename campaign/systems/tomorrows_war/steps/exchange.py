"""The Reaction Tests of a chain, and each reaction in its turn."""

from typing import Literal

from campaign.systems.tomorrows_war import views, wording
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Reaction, Volley
from campaign.systems.tomorrows_war.procedures import moving
from campaign.systems.tomorrows_war.procedures.shooting import return_fire, shoot
from campaign.systems.tomorrows_war.rules import aiming, movement, sight
from campaign.systems.tomorrows_war.rules.checks import reaction_roll
from campaign.systems.tomorrows_war.steps.assault import CloseIn, ReceiveCharge, launch
from campaign.table import paths


def race(play: Play, first: Unit, second: Unit, *, interrupt: bool = False) -> bool:
    """Roll a Reaction Test, and return whether the second unit wins it.

    The second unit is the one that is reacting or interrupting. Ties go to the initiative.
    """
    dice = play.dice()
    theirs, ours = reaction_roll(first, dice), reaction_roll(second, dice, reacting=True)
    has_initiative = second.side == play.state.initiative
    won = not theirs.beats(ours) if has_initiative else ours.beats(theirs)
    falls_off = not won and second.turn.overwatch
    text = (
        f"{second.label} {'wins' if won else 'loses'} the test against {first.label}, "
        f"{ours} to {theirs}{', and falls off Overwatch' if falls_off else ''}."
    )
    play.tell("test", text, brief="", unit=second.id, won=won)
    if not won:
        second.turn.outdrawn, second.turn.overwatch = True, False
    elif interrupt:
        first.turn.outdrawn = True
    return won


def declared_shot(play: Play) -> None:
    """Make the shot that the actor declared, unless it has been made or lost."""
    chain = play.state.running
    actor, volley = play.state.able(chain.action.unit), chain.action.volley
    if actor and volley and not (chain.fired or chain.stopped):
        chain.fired = True
        with moving.passing(actor, chain.path, _shooting_point(play.state)):
            if not shoot(play, actor, volley):
                play.tell("no-shot", f"{actor.label} has no shot.", unit=actor.id)


def make_the_move(play: Play) -> paths.Path:
    """Take the actor as far along its path as it is going to get."""
    chain = play.state.running
    actor = play.state.unit(chain.action.unit)
    went = moving.travel(play, actor, paths.between(chain.path, 0, chain.end))
    chain.path, chain.end = (actor.at,), 0
    return went


class Tests(Step):
    """Every test is rolled, the nearest first. Then the losers are resolved, then the winners."""

    kind: Literal["tests"] = "tests"

    def run(self, play: Play) -> None:
        battle, chain = play.state, play.state.running
        actor = battle.able(chain.action.unit)
        waiting = [r for r in chain.reactions if not (r.sprung or r.broken) and battle.able(r.unit)]
        for reaction in waiting:
            surprised = chain.fired and reaction.unit in chain.action.targets
            if actor and not surprised:
                reaction.won = race(play, actor, battle.unit(reaction.unit))
        if actor:
            pace = movement.RAPID if actor.turn.rapid else movement.TACTICAL
            delay = max(0, sum(_exchanges(battle, actor, r) for r in chain.reactions) - 1)
            chain.end = max(0, min(chain.end, pace - actor.turn.inches - delay + paths.SLACK))
        play.then(*(Resolve(unit=r.unit) for r in sorted(waiting, key=lambda r: r.won)))


class Resolve(Step):
    """One unit's reaction."""

    kind: Literal["resolve"] = "resolve"
    unit: str

    def run(self, play: Play) -> None:
        battle, chain = play.state, play.state.running
        reaction = chain.reaction(self.unit)
        if self.unit in chain.action.targets and not reaction.won:
            declared_shot(play)
        unit = battle.able(self.unit)
        if unit is None or reaction.broken:
            return
        if reaction.fires:
            _fire(play, unit, reaction)
        elif unit.turn.setback is None and reaction.kind == "move":
            moving.dash(play, unit, reaction.path, "gets to")
        elif unit.turn.setback is None:
            _charge(play, unit, reaction)


def _fire(play: Play, unit: Unit, reaction: Reaction) -> None:
    battle, chain = play.state, play.state.running
    actor, point = battle.able(chain.action.unit), _meeting_point(battle, reaction)
    fired = False
    if actor:
        with moving.passing(actor, chain.path, point):
            fired = _trade_fire(play, unit, actor, reaction)
    if unit.fighters and not fired:
        unit.turn.volleys += 1
        play.tell("no-shot", f"{unit.label} has no shot.", unit=unit.id)


def _trade_fire(play: Play, unit: Unit, actor: Unit, reaction: Reaction) -> bool:
    """Fight a round of fire. Against its declared target, the actor's half is its declared shot."""
    battle, chain, action = play.state, play.state.running, play.state.running.action
    if aiming.cannot_fire(battle, unit, actor):
        return False
    answers = action.returns_fire and not action.charges and unit.id not in action.targets
    pending = action.volley is not None and not chain.fired
    if answers and not reaction.won:
        return_fire(play, actor, unit, has_a_shot_to_make=pending and not chain.stopped)
    standing, setback = len(actor.fighters), actor.turn.setback
    volley = Volley.at(actor.id, suppress=reaction.kind == "suppress")
    if not (unit.fighters and shoot(play, unit, volley)):
        return False
    chain.attackers.append(unit.id)
    point = _meeting_point(battle, reaction)
    if len(actor.fighters) < standing:
        chain.hit_at = point if chain.hit_at is None else min(point, chain.hit_at)
    if not actor.fighters or actor.turn.setback is not setback:
        chain.stopped, chain.end = True, min(chain.end, point)
    if answers and reaction.won:
        return_fire(play, actor, unit, has_a_shot_to_make=pending and not chain.stopped)
    return True


def _charge(play: Play, unit: Unit, reaction: Reaction) -> None:
    """Charge the actor, which stops it wherever it is caught."""
    battle, chain = play.state, play.state.running
    actor, point = battle.able(chain.action.unit), _meeting_point(battle, reaction)
    path = None
    if actor:
        with moving.passing(actor, chain.path, point):
            path = movement.Reach(views.view(battle, unit.side), unit).to_contact(actor)
    if not (actor and path):
        play.tell("charge", f"{unit.label} has no one within reach to charge.")
    elif assault := launch(play, unit, actor, path):
        chain.assault, chain.stopped, chain.end = assault, True, point
        went = make_the_move(play)
        play.tell("move", "", arrows=wording.trail(actor, went))
        play.then(ReceiveCharge(), CloseIn())


def _shooting_point(battle: Battle) -> float:
    return 0 if battle.running.action.fires_first else battle.running.end


def _meeting_point(battle: Battle, reaction: Reaction) -> float:
    """Return where on its path the actor meets a reaction. Only a winner gets its choice."""
    chain = battle.running
    if reaction.won:
        return min(reaction.point, chain.end)
    return _shooting_point(battle) if reaction.unit in chain.action.targets else chain.end


def _exchanges(battle: Battle, actor: Unit, reaction: Reaction) -> bool:
    """Return whether a reaction comes to a round of fire, which slows the actor."""
    unit = battle.able(reaction.unit)
    if reaction.sprung or not unit or not reaction.fires or reaction.broken:
        return reaction.sprung and reaction.fires
    with moving.passing(actor, battle.running.path, _meeting_point(battle, reaction)):
        return sight.has_line_of_fire(battle, unit, actor)
