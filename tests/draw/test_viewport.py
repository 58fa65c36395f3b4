import pytest

from bot.draw.lettering import measure
from bot.draw.rulers import block, named
from bot.draw.viewport import Viewport
from campaign.table.grid import column_name
from tests.draw.scenes import scene


def test_a_window_is_cut_to_the_table():
    assert Viewport.of(scene(window=(-4, 30, 8, 42))) == Viewport(0, 30, 8, 36)


@pytest.mark.parametrize("window", [None, (40, 40, 50, 50), (5, 5, 5, 9), (9, 9, 3, 3)])
def test_a_window_on_nothing_shows_the_whole_table(window):
    assert Viewport.of(scene(window=window)) == Viewport(0, 0, 36, 36)


def test_large_grid_references_never_touch_on_any_table():
    for inches in range(12, 145):
        view = Viewport(0, 0, inches, inches)
        step = block(view)
        widths = [measure(column_name(index), 30) for index in named(view.columns, step)]
        assert max(widths) < step * view.scale, inches


def test_a_close_up_names_every_square():
    view = Viewport(24, 10, 40, 26)
    assert named(view.columns, block(view)) == list(range(24, 40))
