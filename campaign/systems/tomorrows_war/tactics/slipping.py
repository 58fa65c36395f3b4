"""Where a unit that is out of contact might slip away to."""

from itertools import islice

import numpy as np

from campaign.systems.tomorrows_war.rules import movement, standing
from campaign.systems.tomorrows_war.rules.irregulars import Shadows
from campaign.systems.tomorrows_war.steps.choice import Situation
from campaign.systems.tomorrows_war.steps.slipping import SLIP
from campaign.systems.tomorrows_war.tactics import travel, weights
from campaign.systems.tomorrows_war.tactics.appraisal import Appraisal
from campaign.table import grid
from campaign.table.grid import Point


def boltholes(appraisal: Appraisal) -> list[Point]:
    """Return the covered squares that do most for a unit's goals, of those it can reach unseen."""
    view, unit = appraisal.view, appraisal.unit
    if view.phase != "end" or "out-of-contact" not in unit.traits or standing.cannot_move(unit):
        return []
    squares = travel.network(view.ground, unit).covered
    gains = appraisal.progress(squares) - appraisal.progress(unit.at)
    better = np.argsort(-gains.round(6), kind="stable")[: (gains > weights.FIDGET).sum()]
    if not len(better):
        return []
    shadows = Shadows(view, unit)
    reached = (
        at
        for at in map(grid.rounded, squares[better])
        if shadows.hold(at)
        and movement.has_room(view, unit, at)
        and not movement.off_limits(view, unit, at)
    )
    found = list(islice(reached, weights.MOST_BOLTHOLES))
    return [] if found and SLIP.barred(Situation(view, unit)) else found
