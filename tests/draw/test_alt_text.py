from dataclasses import replace

from bot.draw.alt_text import alt_text
from campaign.referee.scene import Banner
from campaign.table.grid import reference
from tests.draw.scenes import armour, battle, crush, jumble, scene, unit, uprising


def test_a_small_battle_is_described_in_full():
    text = alt_text(battle())
    assert text.startswith("Mill Crossing. Turn 3 of 6, Rangers to act. Rangers (3 VP, initiative)")
    assert "1 Alpha at N30, 2 fit, 1 wounded, 1 down, active;" in text
    assert "11 Team at O15 in Mill, 3 fit, 1 down, 1 out, Pinned;" in text
    assert "Objective at O15 in Mill, held by Border Guard." in text
    assert text.endswith("Fire from N30 to O15: 2 hits.")


def test_a_large_battle_loses_detail_before_it_loses_a_unit():
    text = alt_text(crush())
    assert "Team" not in text
    assert all(f" {each.label} at {reference(each.at)}" in text for each in crush().tokens)


def test_too_many_units_are_left_out_of_both_sides_alike_and_counted():
    text = alt_text(scene(tokens=tuple(unit(n, n // 100, n % 36, n // 36) for n in range(200))))
    rangers, guard = (part.count(" at ") for part in text.split("Border Guard"))
    assert len(text) <= 1024
    assert abs(rangers - guard) <= 1
    assert text.endswith(f"{200 - rangers - guard} more not listed.")


def test_a_close_up_describes_only_the_units_in_it():
    text = alt_text(battle(window=(10, 10, 20, 20)))
    assert "Close-up, K11 to T20." in text
    assert "11 Team" in text
    assert "Alpha" not in text


def test_no_description_is_longer_than_discord_allows():
    wordy = replace(crush(), title="W" * 2000, sides=(Banner("W" * 2000, "W" * 2000),) * 20)
    assert all(0 < len(alt_text(each)) <= 1024 for each in [wordy, *map(jumble, range(20))])


def test_entry_points_and_crowds_are_described_however_many_units_there_are():
    for shown in (uprising(), uprising(tokens=crush().tokens * 2)):
        text = alt_text(shown)
        assert "Hot Spot for Border Guard: 1 at C2; 2 at V5; 3 at AJ22; 4 at I19; 5 at AB15" in text
        assert "Crowd 91 (Market crowd) at T20" in text
        assert "Crowd 92 (Mob) at AC29, hostile, steered by Border Guard." in text


def test_vehicles_wrecks_smoke_blasts_and_fires_are_described():
    text = alt_text(armour(tokens=(*armour().tokens[1:4], unit(7, 0, 8, 25))))
    assert "2 Carrier at M26, hover, facing NE, carries units 5 & 6, 3 fit;" in text
    assert "4 Truck at E27, unarmed wheeled, facing E" in text
    assert "in Barn (rubble)" in text
    assert "Abandoned Jeep (Rangers) at O34." in text
    assert 'Smoke (Grenades) within 3" of E18.' in text
    assert 'Blast (Mortars) within 4" of Y34.' in text
    assert "On fire: Copse and Depot." in text
