import math
from itertools import combinations, product

import numpy as np
import pytest
import shapely

from bot.draw.layout import lay_out
from bot.draw.solids import Solids
from campaign.referee.scene import Arrow, Marker
from tests.draw.scenes import (
    CROWDS,
    HOT_SPOTS,
    VALLEY,
    armour,
    battle,
    crush,
    enlarged,
    jumble,
    scene,
    unit,
    uprising,
    vehicle,
    wreck,
)

SCENES = {
    "battle": battle(),
    "close-up": battle(window=(6, 10, 26, 22)),
    "crush": crush(),
    "armour": armour(),
    "armour in close-up": armour(window=(14, 14, 34, 36)),
    "uprising": uprising(),
    "uprising in close-up": uprising(window=(16, 10, 34, 32)),
    "crush in the corner of a large table": crush(144, 144),
    "pile": scene(tokens=tuple(unit(n, n % 2, 0.5, 0.5, status=("Pinned",)) for n in range(12))),
    **{f"jumble {seed}": jumble(seed) for seed in range(25)},
}


@pytest.mark.parametrize("name", SCENES)
def test_labels_stay_on_the_map_and_cover_no_label_token_or_marker(name):
    layout = lay_out(SCENES[name])
    labels = [shapely.box(*placed.box) for placed in layout.labels]
    things = [shapely.box(*each.box) for each in (*layout.pieces, *layout.pins)]

    assert all(shapely.box(0, 0, *layout.view.size).covers(label) for label in labels)
    assert not any((one & other).area for one, other in combinations(labels, 2))
    assert not any((label & thing).area > 0.01 for label in labels for thing in things)
    for placed, box in zip(layout.labels, labels, strict=True):
        assert box.area == placed.sprite.width * placed.sprite.height


@pytest.mark.parametrize("shown", [battle(), armour(), crush(), uprising(), enlarged(battle(), 4)])
def test_nothing_goes_unlabelled_where_there_is_room(shown):
    layout = lay_out(shown)
    assert layout.dropped == []
    assert {each.name for each in VALLEY} <= {placed.label.text for placed in layout.labels}


def test_terrain_names_give_way_before_any_units_strength():
    dropped = {label.text for label in lay_out(crush(144, 144)).dropped}
    assert dropped & {feature.name for feature in VALLEY}
    assert not any(text.endswith("strength") for text in dropped)


def test_no_tag_in_a_crush_is_led_under_another_unit():
    layout = lay_out(crush())
    tags = [placed for placed in layout.labels if placed.on_leader and placed.label.reach]
    assert tags
    for placed in tags:
        others = [piece for piece in layout.pieces if piece.centre != placed.label.anchor]
        assert not any(placed.leader.intersects(piece.outline) for piece in others)


def test_units_on_one_spot_are_eased_apart_until_each_can_be_read():
    layout = lay_out(scene(tokens=tuple(unit(n, n % 2, 18, 18) for n in range(5))))
    for one, other in combinations(layout.pieces, 2):
        assert math.dist(one.centre, other.centre) > 0.9 * (one.radius + other.radius)


def test_a_marker_under_a_unit_is_shown_beside_it():
    layout = lay_out(scene(tokens=(unit(1, 0, 9, 9, ()),), markers=(Marker("objective", (9, 9)),)))
    assert [placed.label.text for placed in layout.labels] == ["objective"]


@pytest.mark.parametrize("apart", [2, 12])
def test_an_exchange_of_fire_is_two_arrows_that_each_point_at_their_target(apart):
    ends = [(10, 10), (10 + apart, 10)]
    layout = lay_out(
        scene(
            tokens=(unit(1, 0, *ends[0]), unit(11, 1, *ends[1])),
            arrows=(
                Arrow(kind="fire", side=0, points=ends),
                Arrow(kind="fire", side=1, points=ends[::-1]),
            ),
        )
    )
    east, west = (track.line for track in layout.tracks)
    assert east.distance(west) > 10
    assert east.coords[0][0] < east.coords[-1][0]
    assert west.coords[0][0] > west.coords[-1][0]


def test_an_arrow_that_leaves_a_close_up_keeps_its_head_in_view():
    shot = Arrow(kind="fire", side=0, points=[(15, 15), (1, 15)])
    (track,) = lay_out(scene(arrows=(shot,), window=(10, 10, 22, 22))).tracks
    assert 0 <= track.head.bounds[0] < 5


def test_crowds_are_named_on_the_map_and_entry_points_are_not():
    layout = lay_out(scene(markers=(*HOT_SPOTS, *CROWDS)))
    assert [placed.label.text for placed in layout.labels] == ["Market crowd", "Mob"]


def test_an_entry_point_under_a_unit_shows_its_number_beside_it():
    layout = lay_out(scene(tokens=(unit(11, 1, *HOT_SPOTS[4].at, ()),), markers=HOT_SPOTS))
    (placed,) = layout.labels
    assert placed.sprite == layout.pins[4].sprite


def test_a_dozen_large_units_each_keep_their_pips_beside_them():
    pips = [each for each in lay_out(uprising()).labels if each.label.text.endswith("strength")]
    assert len(pips) == 16
    assert not any(placed.on_leader for placed in pips)


def test_every_way_to_write_a_name_is_the_size_that_it_was_placed_as():
    forms = [form for name in lay_out(battle()).scenery.names for form in name.forms]
    assert [form.sprite().size for form in forms] == [form.size for form in forms]


def test_the_quick_check_for_room_never_rules_out_a_free_place():
    solids, taken = Solids((120, 120)), shapely.box(41.5, 50, 77, 70.5)
    solids.add(taken.bounds)
    corners = np.array(list(product(range(90), repeat=2)))
    boxes = np.hstack([corners, corners + 30])
    free = shapely.area(shapely.intersection(taken, shapely.box(*boxes.T))) == 0

    for blocked in (solids.block(corners, (30, 30)), [solids.blocks(*box) for box in boxes]):
        assert any(blocked)
        assert not (free & blocked).any()


def test_an_objective_in_a_throng_gives_up_its_name_and_a_nameless_wreck_has_no_label():
    def texts(count):
        tanks = tuple(vehicle(n, n % 2, 13.5 + 1.7 * n, 20) for n in range(count))
        pump, hulk = Marker("objective", (16, 17), "Pump"), wreck("", 0, 30, 30)
        layout = lay_out(scene(tokens=tanks, markers=(pump,), wrecks=(hulk,)))
        return [each.label.text for each in layout.labels if "strength" not in each.label.text]

    assert (texts(3), texts(4)) == (["Pump"], [])
