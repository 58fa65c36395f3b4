from PIL import Image

from bot.draw.cache import LAYERS, PictureCache
from bot.draw.scenery import scenery
from bot.draw.viewport import Viewport
from campaign.table.terrain import Table
from tests.draw.scenes import VALLEY, scene


def squares(capacity):
    cache, drawn = PictureCache(capacity), []

    @cache.keep
    def square(name, side=10, mode="P"):
        drawn.append(name)
        return Image.new(mode, (side, side))

    return cache, square, drawn


def test_the_picture_unused_for_longest_makes_room():
    cache, square, drawn = squares(250)
    for name in "abacab":
        square(name)
    assert drawn == ["a", "b", "c", "b"]
    assert cache.size == 200


def test_a_picture_in_full_colour_counts_four_bytes_to_the_pixel():
    cache, square, _ = squares(1000)
    square("a", mode="RGB")
    assert cache.size == 400


def test_a_picture_too_large_to_keep_is_still_returned():
    cache, square, _ = squares(250)
    assert square("a", side=20).size == (20, 20)
    assert cache.size == 0


def test_a_table_loaded_afresh_finds_its_scenery_and_a_changed_one_does_not():
    shown = scene(*VALLEY[:2])
    view = Viewport.of(shown)
    kept = scenery(shown.table, view)

    assert scenery(Table.model_validate_json(shown.table.model_dump_json()), view) is kept
    assert scenery(scene(*VALLEY[:1]).table, view) is not kept


def test_two_hundred_busy_tables_fit_in_the_cache():
    shown = scene(*VALLEY)
    assert 200 * scenery(shown.table, Viewport.of(shown)).weight < LAYERS.capacity
