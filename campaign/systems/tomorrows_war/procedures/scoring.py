"""Keeping the score, and ending the battle."""

from collections.abc import Iterable
from typing import Literal

from campaign.kit.scoring import Verdict
from campaign.kit.victory import announced
from campaign.referee.step import Outcome
from campaign.systems.tomorrows_war.battle import Award, Battle, Play
from campaign.systems.tomorrows_war.fog import deck
from campaign.systems.tomorrows_war.objectives import Sudden
from campaign.systems.tomorrows_war.procedures import (
    first_aid,
    irregulars,
    rescue,
    tempers,
    tidying,
)
from campaign.systems.tomorrows_war.report import report
from campaign.systems.tomorrows_war.rules import assessment, casualties, debrief, victory
from campaign.systems.tomorrows_war.rules.checks import check
from campaign.text import counted, strong


def award(play: Play, awards: Iterable[Award] = ()) -> None:
    """Hand out some points and any for new milestones, and bring both scores up to date."""
    battle = play.state
    rescue.make_contact(play)
    for won in [*victory.milestones(battle), *awards]:
        battle.awards.append(won)
        battle.sides[won.side].successes += won.points > 0
        if won.points > 0:
            tempers.outshine(battle, won.side)
        for text in announced(won, battle.sides[won.side].name, over=battle.phase == "over"):
            play.tell("points", text)
    battle.dates = victory.diary(battle)
    for index, side in enumerate(battle.sides):
        side.score = sum(victory.ledger(battle, index).values())


def score_the_turn(play: Play) -> None:
    """Hand out the points that fall due as a turn ends."""
    battle = play.state
    award(play, victory.judgement(battle, final=False))
    battle.judged += victory.expiring(battle)


def spent_sides(battle: Battle) -> list[int]:
    """Return the sides with no one left to fight, on the table or on the way."""
    coming = {s for s, side in enumerate(battle.sides) if any(r.called for r in side.reserves)}
    coming |= {battle.uprising.side} if battle.uprising and battle.uprising.hot_spots else set()
    return sorted({0, 1} - coming - {unit.side for unit in battle.units if unit.fighters})


def close(play: Play) -> None:
    """Stop the fighting, unless it has stopped: learn the fate of the fallen, and count points."""
    battle = play.state
    if battle.phase == "over":
        return
    withdrawn = {gone.figure.side for gone in battle.gone if gone.fate == "left"}
    battle.spent = tuple(spent_sides(battle))
    battle.beaten = tuple(side for side in battle.spent if side not in withdrawn)
    battle.phase, battle.chain = "over", None
    tidying.tidy(play)
    deck.show_hands(play)
    for unit in battle.on_table:
        unit.hidden, unit.spotted_by = False, ()
    _account_for_the_fallen(play)
    judged = victory.judgement(battle, final=True)
    # A side that is wiped out early has not kept the enemy from anything.
    early = battle.beaten if battle.turn < battle.turns else ()
    award(play, (won for won in judged if won.side not in early))


def finish(play: Play, verdict: Verdict | None = None) -> None:
    """End the battle, and name the winner."""
    battle = play.state
    verdict = verdict or _outright(battle, "at-once")
    close(play)
    verdict = verdict or _outright(battle, "at-once") or _by_force(battle)
    verdict = verdict or _outright(battle, "at-the-end")
    if battle.scored_by == "objectives":
        winner, text = verdict or _on_points(battle)
    else:
        winner, text = _campaign_verdict(battle, verdict)
    hits = sum(side.hits for side in battle.sides)
    play.outcome = Outcome(winner=winner, text="\n".join([text, *report(battle)]), hits=hits)


def concede(play: Play, side: int) -> None:
    """End the battle with a side giving up."""
    loser, winner = (play.state.sides[index].name for index in (side, 1 - side))
    finish(play, (1 - side, f"{loser} conceded: victory to {strong(winner)}."))


def _outright(battle: Battle, when: Sudden) -> Verdict | None:
    won = victory.clincher(battle, when)
    if won is None:
        return None
    return won.side, f"An outright victory to {strong(battle.sides[won.side].name)}, for {won.why}."


def _by_force(battle: Battle) -> Verdict | None:
    counts = battle.house_rules.wipe_out_loses and battle.scored_by != "missions"
    if not (counts and len(battle.beaten) == 1):
        return None
    winner = 1 - battle.beaten[0]
    names = [side.name for side in battle.sides]
    return winner, f"{names[1 - winner]} can fight no more: victory to {strong(names[winner])}."


def _on_points(battle: Battle) -> Verdict:
    lead, needed = battle.sides[0].score - battle.sides[1].score, battle.winning_margin
    if margin := victory.margin(lead, needed):
        winner = int(lead < 0)
        name = strong(battle.sides[winner].name)
        return winner, f"A {margin} victory to {name}, by {counted(abs(lead), 'point')}."
    return None, f"{strong('A draw')}: it takes a lead of {counted(needed, 'point')} to win."


def _campaign_verdict(battle: Battle, decreed: Verdict | None) -> Verdict:
    """Draw up the result that the campaign will take, and score the battle by it."""
    decrees: dict[int | None, Literal[0, 1, "draw"]] = {0: 0, 1: 1, None: "draw"}
    decree = decreed and decrees[decreed[0]]
    losers = [1 - decree] if isinstance(decree, int) else list(battle.spent)
    battle.debriefing = debrief.result(battle, decree, losers)
    for side, points in zip(battle.sides, assessment.totals(battle.debriefing), strict=True):
        side.score = points
    verdict = assessment.verdict(battle.debriefing)
    return decreed or (verdict.winner, verdict.told([side.name for side in battle.sides]))


def _account_for_the_fallen(play: Play) -> None:
    battle = play.state
    for unit in battle.present:
        irregulars.carry_off(play, unit)
    for unit in battle.present:
        if any(figure.down for figure in unit.figures):
            carer = casualties.carer(battle, unit)
            first_aid.treat(play, unit, advanced=bool(carer and casualties.has_medic(carer)))
    for gone in battle.gone:
        if gone.fate == "abandoned" and battle.scored_by != "objectives":
            gone.fate = "straggler"  # A campaign has its own table for him.
        elif gone.fate == "abandoned":
            roll = check(6, play.dice())
            gone.fate = "captured" if roll.passed else "straggler"
            result = "falls into enemy hands" if roll.passed else "is not found by the enemy"
            play.tell("abandoned", f"{gone.figure.name}, left behind, {result}: {roll}.")
