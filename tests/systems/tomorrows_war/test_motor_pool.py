"""The stock vehicles, against the book's tables of classes and guns."""

import pytest

from campaign.systems.tomorrows_war import motor_pool
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS

ARMOURY = {weapon.name.casefold(): weapon for weapon in STOCK_WEAPONS}
TYPICAL_DEFENSE = {"soft": (1, 6), "light": (3, 8), "medium": (3, 10), "heavy": (4, 12)}
#: The AP and the AT of each kind of gun: light, medium and heavy.
GUNS = {
    ("autocannon", "medium cannon", "heavy cannon"): ((4, 1), (4, 4), (6, 5)),
    ("light laser cannon", "medium laser cannon", "heavy laser cannon"): ((4, 2), (4, 3), (5, 4)),
    ("light rail gun", "medium rail gun", "heavy rail gun"): ((2, 2), (2, 4), (3, 5)),
    ("light energy cannon", "medium energy cannon", "heavy energy cannon"): (
        *((4, 3), (5, 4), (6, 5)),
    ),
}
#: An aircraft has the armour of the class below its own.
LIGHTER = {"medium": "light", "heavy": "medium"}
LEAST_TECH = {"skimmer": 2, "flyer": 2, "lander": 3}


@pytest.mark.parametrize("design", motor_pool.DESIGNS, ids=lambda design: design.name)
def test_a_design_has_its_classs_armour_in_front_and_no_more_elsewhere(design):
    hull = design.hull(ARMOURY)
    front, *others = hull.armour
    flies = hull.mobility in ("vtol", "dropship")

    assert front == TYPICAL_DEFENSE.get(LIGHTER[hull.size] if flies else hull.size, front)
    assert all(dice <= front[0] and die <= front[1] for dice, die in others)
    assert design.tech >= LEAST_TECH.get(hull.mobility, 1)


@pytest.mark.parametrize(("guns", "dice"), GUNS.items())
def test_the_guns_have_the_books_typical_dice(guns, dice):
    found = [(ARMOURY[name].ap, ARMOURY[name].at, ARMOURY[name].gun) for name in guns]

    assert found == [(*d, size) for d, size in zip(dice, ("light", "medium", "heavy"), strict=True)]
