"""Moves and shots in words."""

from campaign.referee.scene import Arrow
from campaign.systems.platoon_scale.battle import COVERS, Battle
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.orders import MoveOrder
from campaign.systems.platoon_scale.rules import shooting
from campaign.systems.platoon_scale.rules.dice import D10
from campaign.systems.platoon_scale.rules.targeting import Prospect
from campaign.table.grid import Point
from campaign.text import counted, inches


def going(unit: Unit, move: MoveOrder) -> str:
    """Return the verb for a move."""
    if move.action in ("charge", "crawl"):
        return f"{move.action}s"
    if unit.armored:
        return "flies" if unit.flies else "races" if unit.go.ran else "drives"
    return "runs" if unit.go.ran else "moves"


def line_of_fire(unit: Unit, at: Point) -> Arrow:
    """Return the arrow for a unit's fire at a point."""
    return Arrow(kind="fire", side=unit.side, points=(unit.at, at))


def odds(view: Battle, prospect: Prospect) -> str:
    """Return a shot's range, dice and likely result, in a line that fits under a choice."""
    unit, target = prospect.laid.unit, prospect.target
    volley, hit = shooting.attacks(unit, prospect.shot), shooting.hit_from(view, unit.at, target)
    wanted = sorted({min(D10, max(2, attack.need.total)) for attack in volley})
    needs = "/".join(f"{need}+" if need < D10 else "10 only" for need in wanted)
    dice = f"{counted(len(volley), 'die', 'dice')} at {needs}"
    where = [inches(unit.gap_to(target)), COVERS[hit.cover or 0]]
    where += ["flank" if hit.flank else "front"] * target.armored
    left = sum(figure.wounds - figure.hurt for figure in target.living)
    harm = f"{prospect.harm:.1f} {'damaging hits' if target.armored else 'wounds'}"
    overkill = not target.armored and prospect.harm > left
    result = "likely to wipe it out" if overkill else f"{harm} on average"
    risk = "; with a blast" * prospect.shot.blast + "; may hit friends" * prospect.risky
    return f"{', '.join(where)}: {dice}, {result if prospect.harm else 'cannot hurt it'}{risk}"
