from PIL import Image

from bot.draw.cache import PictureCache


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
