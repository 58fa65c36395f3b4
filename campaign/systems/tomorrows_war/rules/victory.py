"""Victory Points as this system counts them, and the margin of victory."""

from campaign.kit.victory import Pursuit as Pursuit
from campaign.kit.victory import Scorer
from campaign.kit.victory import expiring as expiring
from campaign.kit.victory import pursuits as pursuits
from campaign.kit.victory import scorers as scorers
from campaign.systems.tomorrows_war.aims import described as described
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.house_rules import USUAL_MARGIN
from campaign.systems.tomorrows_war.objectives import Escort, Exit
from campaign.systems.tomorrows_war.rules import tallies
from campaign.systems.tomorrows_war.rules.tallies import fates as fates
from campaign.systems.tomorrows_war.rules.tallies import holder as holder
from campaign.systems.tomorrows_war.rules.tallies import present as present
from campaign.table.terrain import Edge

#: The least difference in points for each, the greatest first. Anything less is indecisive.
MARGINS = ((15, "total"), (10, "decisive"), (USUAL_MARGIN, "marginal"))

_SCORER = Scorer(tallies.count)
dates, diary, ledger = _SCORER.dates, _SCORER.diary, _SCORER.ledger
milestones, judgement, clincher = _SCORER.milestones, _SCORER.judgement, _SCORER.clincher


def margin(difference: int, needed: int = USUAL_MARGIN) -> str | None:
    """Return the kind of victory that a difference in points is, if it is one."""
    kind = next((name for least, name in MARGINS if abs(difference) >= least), "marginal")
    return kind if abs(difference) >= needed else None


def ways_off(battle: Battle, unit: Unit) -> list[Edge]:
    """Return the edges by which the objectives let a unit leave."""
    civilians = [f for f in unit.figures if f.role == "civilian" and f.side == unit.side]
    edges: list[Edge] = []
    for goal in (goal for goal in battle.objectives if unit.side in scorers(battle, goal)):
        if isinstance(goal, Exit):
            edges.append(goal.edge)
        elif isinstance(goal, Escort) and any(tallies.concerns(goal, f) for f in civilians):
            edges += goal.edges
    return edges
