"""Keeping the score, and ending the battle."""

from collections.abc import Iterable, Iterator
from typing import Any

from campaign.kit import objectives, victory
from campaign.kit.battle import OVER, AnyBattle
from campaign.kit.objectives import Casualty, Headcount, Objective, Site, Sudden
from campaign.kit.pieces import Piece
from campaign.kit.victory import Award, Scorer
from campaign.referee.step import Outcome, Play
from campaign.text import counted, listed, strong

#: The winner, or None for a draw, and how to say so.
Verdict = tuple[int | None, str]


def present(battle: AnyBattle, site: Site, side: int) -> list[Piece]:
    """Return a side's units that count as being at a site."""
    return [u for u in battle.force(side) if u.holds_ground and site.covers(battle.table, u.at)]


def holder(battle: AnyBattle, site: Site) -> int | None:
    """Return the side that is alone at a site."""
    there = [side for side in (0, 1) if present(battle, site, side)]
    return there[0] if len(there) == 1 else None


def count(battle: AnyBattle, goal: Objective, side: int) -> int:
    """Return how many times over a side meets an objective."""
    own, enemy = ([u for u in battle.units if u.side == s] for s in (side, 1 - side))
    match goal:
        case objectives.Hold():
            return holder(battle, goal) == side
        case objectives.Reach():
            return bool(present(battle, goal, side))
        case objectives.Gather():
            return _heads(goal, present(battle, goal, side))
        case objectives.Exit():
            return _heads(goal, (u for u in own if u.fate == "left" and u.left_by == goal.edge))
        case objectives.Survive():
            seen = (unit for unit in own if battle.audience(unit) == "all")
            return _heads(goal, (unit for unit in seen if unit.fate in (None, "left")))
        case objectives.Casualty():
            return _heads(goal, (unit for unit in enemy if not unit.vehicle or goal.units))
        case objectives.Knockout():
            hulls = (u for u in enemy if u.vehicle and (not goal.units or u.name in goal.units))
            return sum(bool(u.lost) or (goal.immobilized and u.immobilized) for u in hulls)


def _heads(goal: Headcount, units: Iterable[Piece]) -> int:
    """A unit counts with half of its figures, or as a casualty with more than half."""
    fallen = isinstance(goal, Casualty)
    named = (unit for unit in units if not goal.units or unit.name in goal.units)
    heads = [(unit.lost if fallen else unit.alive, len(unit.figures)) for unit in named]
    if goal.per == "figure":
        return sum(part for part, _ in heads)
    return sum(2 * part >= whole + fallen for part, whole in heads)


SCORER = Scorer(count)


def award(play: Play[Any], awards: Iterable[Award] = ()) -> None:
    """Hand out some points and any for new milestones, and bring both scores up to date."""
    battle: AnyBattle = play.state
    for won in [*SCORER.milestones(battle), *awards]:
        battle.awards.append(won)
        for text in victory.announced(won, battle.sides[won.side].name, over=battle.phase == OVER):
            play.tell("points", text)
    battle.dates = SCORER.diary(battle)
    for index, side in enumerate(battle.sides):
        side.score = sum(SCORER.ledger(battle, index).values())


def score_the_turn(play: Play[Any]) -> None:
    """Hand out the points that fall due as a turn ends."""
    award(play, SCORER.judgement(play.state, final=False))
    play.state.judged += victory.expiring(play.state)


def is_decided(battle: AnyBattle) -> bool:
    """Return whether a side has no one left, on the table or on the way, or has won outright."""
    return bool(_spent(battle) or SCORER.clincher(battle, "at-once"))


def finish(play: Play[Any], verdict: Verdict | None = None) -> None:
    """End the battle, and name the winner."""
    battle: AnyBattle = play.state
    verdict = verdict or _outright(battle, "at-once")
    withdrawn = {unit.side for unit in battle.units if unit.fate == "left"}
    beaten = sorted(_spent(battle) - withdrawn)
    battle.phase, battle.active = OVER, None
    for unit in battle.units:
        unit.hidden = False
    due = [*SCORER.judgement(battle, final=True), *battle.last_awards()]
    award(play, (won for won in due if won.side not in beaten))
    verdict = verdict or _outright(battle, "at-once") or _by_force(battle, beaten)
    winner, text = verdict or _outright(battle, "at-the-end") or _on_points(battle)
    hits = sum(figure.hurt > 0 for unit in battle.units for figure in unit.figures)
    play.outcome = Outcome(winner=winner, text="\n".join([text, *_report(battle)]), hits=hits)


def concede(play: Play[Any], side: int) -> None:
    """End the battle with a side giving up."""
    loser, winner = (play.state.sides[index].name for index in (side, 1 - side))
    finish(play, (1 - side, f"{loser} conceded: victory to {strong(winner)}."))


def _spent(battle: AnyBattle) -> set[int]:
    return {0, 1} - {unit.side for unit in battle.units if unit.alive and not unit.fate}


def _outright(battle: AnyBattle, when: Sudden) -> Verdict | None:
    won = SCORER.clincher(battle, when)
    if won is None:
        return None
    return won.side, f"An outright victory to {strong(battle.sides[won.side].name)}, for {won.why}."


def _by_force(battle: AnyBattle, beaten: list[int]) -> Verdict | None:
    if len(beaten) != 1:
        return None
    loser, winner = (battle.sides[side].name for side in (beaten[0], 1 - beaten[0]))
    return 1 - beaten[0], f"{loser} can fight no more: victory to {strong(winner)}."


def _on_points(battle: AnyBattle) -> Verdict:
    lead, needed = battle.sides[0].score - battle.sides[1].score, battle.winning_margin
    if abs(lead) >= needed:
        name = strong(battle.sides[lead < 0].name)
        return int(lead < 0), f"Victory to {name}, by {counted(abs(lead), 'point')}."
    if not battle.objectives and (found := battle.winner_with_no_objectives()):
        return found[0], f"Victory to {strong(battle.sides[found[0]].name)}, {found[1]}."
    why = f": it takes a lead of {counted(needed, 'point')} to win" * (needed > 1)
    return None, f"{strong('A draw')}{why}."


def _report(battle: AnyBattle) -> Iterator[str]:
    for index, side in enumerate(battle.sides):
        yield victory.itemised(side.name, SCORER.ledger(battle, index))
        losses = [
            unit.name + f" ({unit.lost} of {len(unit.figures)})" * (unit.lost < len(unit.figures))
            for unit in battle.units
            if unit.side == index and unit.lost
        ]
        yield f"Lost: {listed(losses) or 'no one'}."
