"""Where the computer does better than the usual standing orders."""

from campaign.referee.menu import NONE, Draft
from campaign.systems.platoon_scale.battle import COMBAT, SHOOTING, Battle
from campaign.systems.platoon_scale.forces import Morale
from campaign.systems.platoon_scale.rules import combat, targeting
from campaign.systems.platoon_scale.steps.fighting import CombatValor, Reckless
from campaign.systems.platoon_scale.steps.morale import Rally, ralliers
from campaign.systems.platoon_scale.steps.valorous import Valorous, able
from campaign.systems.platoon_scale.steps.volley import Hunker

#: A shot that is worth less than this is gladly given up for a better save.
_POOR_SHOT = 0.7


def hunker(step: Hunker, view: Battle, side: int) -> Draft:
    """Hunker down when there is little to shoot at."""
    shots = targeting.prospects(view, view.unit(step.unit))
    return {"action": "0" if shots and shots[0].worth > _POOR_SHOT else "3"}


def reckless(step: Reckless, view: Battle, side: int) -> Draft:
    """Be reckless in armor so poor that there is little save to lose."""
    return {"action": "3" if view.unit(step.unit).living[-1].armor >= 7 else "1"}


def combat_valor(step: CombatValor, view: Battle, side: int) -> Draft:
    """Spend whatever turns a lost fight."""
    unit, (first, second) = view.unit(step.unit), step.scores
    behind = (second.total - first.total) * (1 if first.unit == unit.id else -1)
    return {"action": str(behind)} if 0 < behind <= unit.valor else {}


def rally(step: Rally, view: Battle, side: int) -> Draft:
    """Rally whatever is broken, or suppressed when it is about to act."""
    unit = view.unit(step.unit)
    heroes, worst = ralliers(view, unit), Morale.BROKEN if step.fresh else Morale.SUPPRESSED
    return {"action": heroes[0].id} if heroes and unit.morale >= worst else {}


def valorous(step: Valorous, view: Battle, side: int) -> Draft:
    """Put a hero forward in a fight if it is the better fighter. In the last turn, spend freely."""
    units = able(view, side)
    if view.phase == COMBAT:
        units = [u for u in units if combat.skill(u.supposing(valorous=COMBAT)) != combat.skill(u)]
    elif view.turn < view.turns or view.phase != SHOOTING:
        units = []
    return {"unit": "+".join(unit.id for unit in units) or NONE}
