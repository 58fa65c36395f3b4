"""What figures are worth, in this scenario and at this stage of the battle."""

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.objectives import Casualty, Escort, Hold
from campaign.systems.tomorrows_war.rules import victory
from campaign.systems.tomorrows_war.rules.casualties import STANDARD
from campaign.systems.tomorrows_war.tactics import weights


def turns_left(view: Battle) -> int:
    """Return how many turns will follow this one."""
    return view.turns - view.turn


def winning(view: Battle, side: int) -> bool:
    """Return whether a side's lead is enough for a victory."""
    lead = view.sides[side].score - view.sides[1 - side].score
    return lead > 0 and victory.margin(lead) is not None


def bounty(view: Battle, side: int, fate: str) -> int:
    """Return a side's points for each enemy who meets a fate."""
    return sum(
        goal.points
        for goal in view.objectives
        if isinstance(goal, Casualty) and goal.fate == fate and side in victory.scorers(view, goal)
    )


def escorted(view: Battle, unit: Unit, side: int) -> int:
    """Return a side's points for bringing home those of its civilians who are in a unit."""
    civilians = sum(f.role == "civilian" and f.side == side for f in unit.figures)
    return civilians * sum(
        goal.points
        for goal in view.objectives
        if isinstance(goal, Escort) and side in victory.scorers(view, goal)
    )


def strength(view: Battle) -> float:
    """Return what one figure's part in the rest of the fighting is worth."""
    share = min(1, turns_left(view) / weights.LONG_FIGHT)
    return weights.LAST_STRENGTH + share * (weights.STRENGTH - weights.LAST_STRENGTH)


def hit(view: Battle, unit: Unit) -> float:
    """Return what one hit on a unit is worth to its enemy."""
    civilians = weights.ESCORT_AT_RISK * escorted(view, unit, unit.side)
    left = sum(len(other.fighters) for other in view.fighting(unit.side))
    last_stand = 0 if view.sides[unit.side].in_hiding else weights.LAST_STAND / max(2, left)
    return strength(view) + _wound(view, 1 - unit.side) + civilians + last_stand


def overrun(view: Battle, unit: Unit) -> float:
    """Return what each figure that a unit loses in a melee is worth to its enemy."""
    return max(hit(view, unit), strength(view) + bounty(view, 1 - unit.side, "serious"))


def prisoners(view: Battle, unit: Unit) -> float:
    """Return what its enemy gains by taking over those in a unit who cannot fight."""
    captor = 1 - unit.side
    worth = float(escorted(view, unit, unit.side) + escorted(view, unit, captor))
    for figure in unit.figures:
        if figure.side == captor:
            worth += bounty(view, unit.side, "captured")
        elif figure.down:
            worth += bounty(view, captor, "captured") - _wound(view, captor)
            worth += weights.RECOVERY * strength(view)
        elif not figure.fights:
            worth += bounty(view, captor, "captured") - bounty(view, captor, figure.wound)
    return worth


def cleared(view: Battle, without: Battle, side: int) -> float:
    """Return what a side gains at its sites from the removal of some of the enemy."""
    return (1 - weights.CONTESTED) * sum(
        site.points
        for site in view.objectives
        if isinstance(site, Hold) and side in victory.scorers(view, site)
        if victory.present(view, site, 1 - side) and not victory.present(without, site, 1 - side)
    )


def first_aid(view: Battle, unit: Unit) -> float:
    """Return what it is worth to reach a wiped-out friend, whose fallen may then get up."""
    down = sum(figure.down > 0 for figure in unit.soldiers) if turns_left(view) else 0
    return down * weights.RECOVERY * (strength(view) + bounty(view, 1 - unit.side, "captured"))


def ambush(view: Battle) -> float:
    """Return what it is worth to stay in hiding."""
    return weights.AMBUSH * max(0, 1 - view.turn / (weights.PATIENCE * view.turns))


def _wound(view: Battle, side: int) -> float:
    """Return the points that a side expects from an enemy's First Aid Check."""
    return sum(bounty(view, side, wound) for wound in STANDARD) / len(STANDARD)
