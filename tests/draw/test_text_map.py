import pytest
from rich.cells import cell_len

from bot.draw.text_map import text_map
from bot.draw.text_signs import GLYPHS
from bot.terminal.screen import _MAP_STYLES
from tests.draw.scenes import (
    KINDS,
    VALLEY,
    armour,
    battle,
    block,
    jumble,
    line,
    scene,
    unit,
    uprising,
)


def plain_map(shown):
    return "\n".join("".join(cell.text for cell in cells).rstrip() for cells in text_map(shown))


def rows(text):
    """The lines of the map itself, without their numbers."""
    return [row[4:] for row in text.splitlines() if row[:4].strip().isdigit()]


def test_terrain_and_units_fall_on_their_squares():
    small = scene(
        block("Mill", "building", 1, 0, 2, 2),
        line("Long Wall", "wall", 0.2, (4, 1.5), (8, 1.5)),
        width=8,
        depth=3,
        tokens=(unit(1, 0, 1.5, 2.5), unit(11, 1, 6.5, 0.5)),
    )
    assert rows(plain_map(small)) == [
        ". ####. . .<11>",
        ". ####. ========",
        ".[1]. . . . . .",
    ]


def test_every_kind_has_characters_of_its_own():
    assert len({GLYPHS[kind].text for kind in KINDS}) == len(KINDS)


def test_the_key_names_every_feature_and_gives_each_units_state():
    text = plain_map(battle())
    assert all(feature.name in text for feature in VALLEY)
    assert "<11> Team O15 (3/5, Pinned)" in text
    assert "[4] Sniper AF31 (1/1, hidden)" in text


def test_units_on_one_square_are_all_written():
    pile = scene(tokens=tuple(unit(n, 0, 9.5, 9.5) for n in range(6)))
    assert all(f"[{n}]" in "\n".join(rows(plain_map(pile))) for n in range(6))


@pytest.mark.parametrize("width", [40, 80, 160])
def test_lines_fit_the_terminal_and_use_only_known_styles(width):
    for shown in (battle(), armour(), uprising(), *map(jumble, range(4))):
        for cells in text_map(shown, width):
            assert cell_len("".join(cell.text for cell in cells)) <= width
            assert {cell.style for cell in cells} <= {"text", "wall", *_MAP_STYLES}


def test_entry_points_and_crowds_are_numbered_on_the_map_and_named_in_the_key():
    text = plain_map(uprising())
    assert rows(text)[1].startswith(". . !1. ")
    assert "%91" in rows(text)[19]
    assert "!1 Hot Spot C2 (Border Guard)" in text
    assert "%92 Mob AC29 (hostile, steered by Border Guard)" in text


def test_vehicles_wrecks_smoke_blasts_and_fires_are_on_the_map_and_in_the_key():
    text = plain_map(armour())
    grid = "\n".join(rows(text))
    assert all(sign in grid for sign in ("[2 NE]", "[a]", "<x>", "<f>", "ss", "XX", "ff", "#,"))
    assert "[2 NE] Carrier M26 (3/3, hover, facing NE, carries units 5 & 6)" in text
    assert "<x> Lancer T20 (wrecked)" in text
    assert 'XX Mortars Y34 (blast, 4" radius)' in text
    assert "ff Depot Y15 (burning)" in text
