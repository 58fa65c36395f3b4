"""The Reaction Tests of a chain, and each reaction in its turn."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Literal

from campaign.systems.tomorrows_war import views, wording
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Chain, Reaction, Volley
from campaign.systems.tomorrows_war.procedures import moving, sniping
from campaign.systems.tomorrows_war.procedures.racing import race
from campaign.systems.tomorrows_war.procedures.shooting import no_shot, return_fire, shoot
from campaign.systems.tomorrows_war.rules import aiming, reactions, sight, speed, standing
from campaign.systems.tomorrows_war.steps.assault import CloseIn, ReceiveCharge, launch
from campaign.systems.tomorrows_war.steps.fog import owed_draws
from campaign.table import paths


def declared_shot(play: Play, *, sparing: Sequence[str] = ()) -> None:
    """Make what is left of the shot that the actor declared, except at the targets spared."""
    chain = play.state.running
    actor, volley = play.state.able(chain.action.unit), chain.action.volley
    due = [target for target in chain.unengaged if target not in sparing]
    if not (actor and volley and due) or chain.stopped:
        return
    chain.engaged += due
    point = _shooting_point(play.state)
    with moving.passing(actor, chain.path, point), _stopped_if_shaken(chain, actor, point):
        dice = shoot(play, actor, volley, only=due, dice_used=chain.dice_used)
        if not dice:
            no_shot(play, actor, due[0])
    chain.dice_used += dice


def fire_unseen(play: Play, unit: Unit, reaction: Reaction) -> None:
    """Resolve silenced fire from hiding, which comes before any test and cannot be interrupted."""
    chain = play.state.running
    actor, point = play.state.able(chain.action.unit), min(reaction.point, chain.end)
    unit.turn.reacted = True
    if actor is None:
        return
    on_their_feet, busy = len(actor.fighters), bool(chain.unengaged)
    with moving.passing(actor, chain.path, point), _stopped_if_shaken(chain, actor, point):
        sniping.snipe(play, unit, actor, answers=chain.action.answers_fire, busy=busy)
    if len(actor.fighters) < on_their_feet:
        chain.hit_at = point if chain.hit_at is None else min(point, chain.hit_at)


def make_the_move(play: Play) -> paths.Path:
    """Take the actor as far along its path as it is going to get."""
    chain = play.state.running
    actor = play.state.unit(chain.action.unit)
    went = moving.travel(play, actor, paths.between(chain.path, 0, chain.end))
    chain.path, chain.end = (actor.at,), 0
    return went


def tests(battle: Battle) -> list[Step]:
    """Return the rounds of tests. In the End Phase Overwatch has its own, before the targets'."""
    chain = battle.running
    tested = [reaction for reaction in chain.reactions if not reaction.sprung]
    watchers = tuple(r.unit for r in tested if _is_overwatch(battle, r))
    others = tuple(r.unit for r in tested if r.unit not in watchers)
    rounds = (others, watchers) if chain.ambush else (watchers, others)
    return [Tests(units=units) for units in rounds if units] or [Tests(units=())]


class Tests(Step):
    """Some tests are rolled, the nearest first. Then the losers are resolved, then the winners."""

    kind: Literal["reaction-tests"] = "reaction-tests"
    units: tuple[str, ...]

    def run(self, play: Play) -> None:
        battle, chain = play.state, play.state.running
        due = [chain.reaction(unit) for unit in self.units]
        if chain.ambush and any(_is_overwatch(battle, reaction) for reaction in due):
            declared_shot(play)
        actor = battle.able(chain.action.unit)
        waiting = [r for r in due if not r.broken and battle.able(r.unit)]
        for reaction in waiting:
            surprised = chain.fired and reaction.unit in chain.action.targets
            if actor and not surprised:
                reaction.won = race(play, actor, battle.unit(reaction.unit))
        late = [r for r in waiting if _is_overwatch(battle, r) and not r.won]
        chain.late += [(reaction.unit, chain.action.unit) for reaction in late]
        if actor:
            _slow_down(battle, actor)
        in_order = sorted(waiting, key=lambda reaction: reaction.won)
        play.then(*owed_draws(battle), *(Resolve(unit=r.unit) for r in in_order if r not in late))


class Resolve(Step):
    """One unit's reaction."""

    kind: Literal["resolve-reaction"] = "resolve-reaction"
    unit: str

    def run(self, play: Play) -> None:
        battle, chain = play.state, play.state.running
        reaction = chain.reaction(self.unit)
        if _comes_after_the_shot(chain, reaction):
            declared_shot(play, sparing=[r.unit for r in chain.reactions if r.won and not r.sprung])
        unit = battle.able(self.unit)
        if unit is None or reaction.broken:
            return
        unit.turn.charging = False  # Until it has passed the check to go in.
        if reaction.fires:
            _fire(play, unit, reaction)
        elif unit.turn.setback is None and reaction.kind == "move":
            _move(play, unit, reaction)
        elif unit.turn.setback is None:
            _charge(play, unit, reaction)


def _is_overwatch(battle: Battle, reaction: Reaction) -> bool:
    """Return whether a reaction interrupts an End Phase action against someone else."""
    return battle.phase == "end" and reaction.unit not in battle.running.action.targets


def _slow_down(battle: Battle, actor: Unit) -> None:
    """Take an inch from the actor's move for each round of fire after the first."""
    chain = battle.running
    late = {unit for unit, _ in chain.late}
    rounds = sum(_exchanges(battle, actor, r) for r in chain.reactions if r.unit not in late)
    allowed = speed.speeds(actor)[actor.turn.rapid] - actor.turn.inches - max(0, rounds - 1)
    if allowed + paths.SLACK < chain.end:
        chain.end, chain.slowed = max(0, allowed + paths.SLACK), True


def _comes_after_the_shot(chain: Chain, reaction: Reaction) -> bool:
    """Return whether the actor has won the right to make its declared shot before a reaction."""
    action = chain.action
    first = reaction.unit in action.targets or action.fires_first or reaction.kind == "charge"
    return first and not reaction.won


@contextmanager
def _stopped_if_shaken(chain: Chain, actor: Unit, point: float) -> Iterator[None]:
    """End the action at a point if what happens there breaks the actor's nerve or wipes it out.

    A vehicle that is slowed or stopped there may still fire.
    """
    setback, pace = actor.turn.setback, speed.speeds(actor).rapid
    yield
    if not actor.fighters or actor.turn.setback is not setback:
        chain.stopped, chain.end = True, min(chain.end, point)
    elif speed.speeds(actor).rapid < pace:
        chain.end = min(chain.end, max(point, speed.speeds(actor)[actor.turn.rapid]))


def _fire(play: Play, unit: Unit, reaction: Reaction) -> None:
    battle, chain = play.state, play.state.running
    actor, point = battle.able(chain.action.unit), _meeting_point(battle, reaction)
    with moving.passing(actor, chain.path, point) if actor else nullcontext():
        fired = actor and _trade_fire(play, unit, actor, reaction, point)
        if unit.fighters and not fired:
            no_shot(play, unit, chain.action.unit)
            unit.turn.volleys += 1


def _trade_fire(play: Play, unit: Unit, actor: Unit, reaction: Reaction, point: float) -> bool:
    """Fight a round of fire. Against its declared target, the actor's half is its declared shot."""
    battle, chain = play.state, play.state.running
    if aiming.cannot_fire(battle, unit, actor):
        return False
    if not reaction.won:
        _answer(play, actor, unit, point)
    on_their_feet = len(actor.fighters)
    volley = Volley.at(actor.id, suppress=reaction.kind == "suppress")
    with _stopped_if_shaken(chain, actor, point):
        fired = bool(unit.fighters and shoot(play, unit, volley))
    if not fired:
        return False
    chain.attackers.append(unit.id)
    if len(actor.fighters) < on_their_feet:
        chain.hit_at = point if chain.hit_at is None else min(point, chain.hit_at)
    if reaction.won:
        _answer(play, actor, unit, point)
    return True


def _answer(play: Play, actor: Unit, reactor: Unit, point: float) -> None:
    """Have the actor fire on a reactor that is not its declared target, if its orders allow."""
    chain, action = play.state.running, play.state.running.action
    if actor.fighters and action.answers_fire and reactor.id not in action.targets:
        pending = bool(chain.unengaged) and not chain.stopped
        with _stopped_if_shaken(chain, actor, point):
            first = not chain.reaction(reactor.id).won
            return_fire(play, actor, reactor, has_a_shot_to_make=pending, first=first)


def _move(play: Play, unit: Unit, reaction: Reaction) -> None:
    """Make as much of a reaction move as the unit still has the speed for."""
    if pace := speed.speeds(unit)[unit.turn.rapid]:
        whole = paths.length(reaction.path) <= pace + paths.SLACK
        way = reaction.path if whole else paths.between(reaction.path, 0, pace)
        moving.dash(play, unit, way, "gets to")
    else:
        play.tell("move", f"{unit.label} can no longer move.", unit=unit.id)


def _charge(play: Play, unit: Unit, reaction: Reaction) -> None:
    """Charge the actor, which stops it wherever it is caught."""
    battle, chain = play.state, play.state.running
    actor, point = battle.able(chain.action.unit), _meeting_point(battle, reaction)
    path = None
    if actor:
        with moving.passing(actor, chain.path, point):
            path = reactions.reach(views.view(battle, unit.side), unit).to_contact(actor)
    if not (actor and path) or standing.cannot_charge(unit, actor):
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
