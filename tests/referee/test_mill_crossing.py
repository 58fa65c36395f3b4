"""The scenario to learn on favours neither side."""

from shapely.affinity import rotate

from campaign import new_game, shipped_scenarios

SCENARIO = shipped_scenarios()["mill-crossing"]
BATTLE = new_game(SCENARIO).game.state
TABLE = BATTLE.table


def are_twins(first, second):
    turned = rotate(first, 180, origin=(TABLE.width / 2, TABLE.depth / 2))
    return turned.hausdorff_distance(second) < 0.01


def test_the_sides_have_the_same_force_in_opposite_places():
    own = {"id": True, "name": True, "side": True}
    first, second = ([unit for unit in BATTLE.units if unit.side == side] for side in (0, 1))
    for unit, twin in zip(first, second, strict=True):
        apart = own | {"post": True, "figures": {"__all__": own | {"origin": True}}}
        assert unit.model_dump(exclude=apart) == twin.model_dump(exclude=apart)
        assert twin.post == (TABLE.width - unit.post[0], TABLE.depth - unit.post[1])


def test_neither_side_has_an_advantage_of_its_own():
    first, second = (side.model_dump(exclude={"name", "edge"}) for side in BATTLE.sides)
    assert first == second
    assert {side.edge for side in BATTLE.sides} == {"north", "south"}
    assert (SCENARIO.initiative, SCENARIO.deploys_first) == (None, None)


def test_a_half_turn_leaves_the_table_unchanged():
    natures = [
        (feature.shape, (feature.kind, feature.level, feature.height, effect))
        for feature, effect in zip(TABLE.features, BATTLE.effects, strict=True)
    ]
    for shape, nature in natures:
        assert any(like == nature and are_twins(shape, other) for other, like in natures), nature


def test_a_half_turn_leaves_the_objectives_unchanged():
    assert all(objective.side is None for objective in BATTLE.objectives)
    sites = [goal for goal in BATTLE.objectives if goal.kind != "casualty"]
    for site in sites:
        (twin,) = (other for other in sites if are_twins(site.shape(TABLE), other.shape(TABLE)))
        assert twin.model_dump(exclude={"name"}) == site.model_dump(exclude={"name"})
