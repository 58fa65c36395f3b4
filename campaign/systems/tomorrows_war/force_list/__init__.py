"""Forces typed as rulebooks print them, read into the keys of a scenario file.

From the bottom up: `lines`, then `attributes`, `ratings`, `weapons`, `figures`, `machines` and
`headings`, which each read part of a line, then `outline` (what stands under which heading),
`units`, `seating` and `reader`. The scenario models import this package, so it imports none
of them.
"""

from campaign.systems.tomorrows_war.force_list.ratings import read_ratings
from campaign.systems.tomorrows_war.force_list.reader import Reading, read_force, read_unit
from campaign.systems.tomorrows_war.force_list.shelf import StockForce, stock
from campaign.systems.tomorrows_war.force_list.weapons import read_weapon

__all__ = [
    "Reading",
    "StockForce",
    "read_force",
    "read_ratings",
    "read_unit",
    "read_weapon",
    "stock",
]
