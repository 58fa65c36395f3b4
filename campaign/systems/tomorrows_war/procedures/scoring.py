"""Keeping the score, and ending the battle."""

from collections.abc import Iterable
from typing import Literal

from campaign.referee.step import Outcome
from campaign.systems.tomorrows_war.battle import Award, Battle, Play
from campaign.systems.tomorrows_war.fog import deck
from campaign.systems.tomorrows_war.procedures import first_aid, irregulars
from campaign.systems.tomorrows_war.report import report
from campaign.systems.tomorrows_war.rules import assessment, casualties, debrief, victory
from campaign.systems.tomorrows_war.rules.checks import check
from campaign.text import counted, strong

#: The winner, or None for a draw, and how to say so.
Verdict = tuple[int | None, str]


def award(play: Play, awards: Iterable[Award] = ()) -> None:
    """Hand out points, and bring both scores up to date."""
    battle = play.state
    for won in list(awards):
        battle.awards.append(won)
        battle.sides[won.side].successes += won.points > 0
        name = battle.sides[won.side].name
        play.tell("points", f"{strong(counted(won.points, 'point'))} to {name} for {won.why}.")
    for index, side in enumerate(battle.sides):
        side.score = sum(victory.ledger(battle, index).values())


def spent_sides(battle: Battle) -> list[int]:
    """Return the sides with no one left to fight, on the table or on the way."""
    coming = {s for s, side in enumerate(battle.sides) if any(r.called for r in side.reserves)}
    coming |= {battle.uprising.side} if battle.uprising and battle.uprising.hot_spots else set()
    return sorted({0, 1} - coming - {unit.side for unit in battle.units if unit.fighters})


def finish(play: Play, verdict: Verdict | None = None) -> None:
    """End the battle: learn the fate of the fallen, count the points and name the winner."""
    battle = play.state
    withdrawn = {gone.figure.side for gone in battle.gone if gone.fate == "left"}
    spent = spent_sides(battle)
    beaten = [side for side in spent if side not in withdrawn]
    battle.phase, battle.chain = "over", None
    irregulars.clear_away(play)
    deck.show_hands(play)
    for unit in battle.on_table:
        unit.hidden, unit.spotted_by = False, ()
    _account_for_the_fallen(play)
    award(play, [*victory.newly_reached(battle), *victory.held(battle, "at-the-end")])
    if battle.scored_by == "objectives":
        winner, text = verdict or _verdict(battle, beaten)
    else:
        winner, text = _campaign_verdict(battle, verdict, spent, beaten)
    hits = sum(side.hits for side in battle.sides)
    play.outcome = Outcome(winner=winner, text="\n".join([text, *report(battle)]), hits=hits)


def concede(play: Play, side: int) -> None:
    """End the battle with a side giving up."""
    loser, winner = (play.state.sides[index].name for index in (side, 1 - side))
    finish(play, (1 - side, f"{loser} conceded: victory to {strong(winner)}."))


def _verdict(battle: Battle, beaten: list[int]) -> Verdict:
    names = [side.name for side in battle.sides]
    lead = battle.sides[0].score - battle.sides[1].score
    if len(beaten) == 1:
        winner = 1 - beaten[0]
        return winner, f"{names[beaten[0]]} can fight no more: victory to {strong(names[winner])}."
    if margin := victory.margin(lead):
        winner = int(lead < 0)
        return winner, f"A {margin} victory to {strong(names[winner])}, by {abs(lead)} points."
    return None, f"{strong('A draw')}: it takes a lead of 5 points to win."


def _campaign_verdict(
    battle: Battle, decreed: Verdict | None, spent: list[int], beaten: list[int]
) -> Verdict:
    """Draw up the result that the campaign will take, and score the battle by it."""
    if decreed is None and len(beaten) == 1 and battle.scored_by != "missions":
        decreed = _verdict(battle, beaten)
    decrees: dict[int | None, Literal[0, 1, "draw"]] = {0: 0, 1: 1, None: "draw"}
    decree = decreed and decrees[decreed[0]]
    losers = [1 - decree] if isinstance(decree, int) else spent
    battle.debriefing = debrief.result(battle, decree, losers)
    for side, points in zip(battle.sides, assessment.totals(battle.debriefing), strict=True):
        side.score = points
    verdict = assessment.verdict(battle.debriefing)
    return decreed or (verdict.winner, verdict.told([side.name for side in battle.sides]))


def _account_for_the_fallen(play: Play) -> None:
    battle = play.state
    for unit in battle.on_table:
        irregulars.carry_off(play, unit)
    for unit in battle.on_table:
        if any(figure.down for figure in unit.figures):
            carer = casualties.carer(battle, unit)
            first_aid.treat(play, unit, advanced=bool(carer and casualties.has_medic(carer)))
    for gone in battle.gone:
        if gone.fate == "abandoned":
            roll = check(6, play.dice())
            gone.fate = "captured" if roll.passed else "straggler"
            result = "falls into enemy hands" if roll.passed else "is not found by the enemy"
            play.tell("abandoned", f"{gone.figure.name}, left behind, {result}: {roll}.")
