import io

import numpy as np
import pytest
import shapely
from PIL import Image

from bot.draw import packing, paint, palette, png, raster
from bot.draw.canvas import Canvas
from bot.draw.decal import Decal
from bot.draw.tokens import counter

SIZE = (200, 120)
FRAME = shapely.box(0, 0, *SIZE)
SHAPES = {
    "disc": paint.disc((60.3, 50.7), 30),
    "ring": paint.disc((100, 60), 50) - paint.disc((100, 60), 20),
    "over every edge": paint.star((100, 60), (150, 40), 12),
    "off the canvas": paint.disc((-50, 300), 20),
    "overlapping, wound both ways": np.array(
        [shapely.box(10, 10, 90, 90), shapely.box(50, 50, 190, 110, ccw=False)]
    ),
    "nested, with a stray line": shapely.GeometryCollection(
        [shapely.MultiPolygon([shapely.box(5, 5, 50, 50)]), shapely.LineString([(0, 0), (99, 99)])]
    ),
    "nothing": shapely.Polygon(),
}


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_covers_as_many_pixels_as_its_area(name):
    _, lengths, coverage = raster.runs(SHAPES[name], *SIZE)
    area = (shapely.union_all(SHAPES[name]) & FRAME).area
    assert (lengths * coverage).sum() / raster.FULL == pytest.approx(area, rel=0.005)


def test_paint_reaches_the_last_pixel_and_no_further():
    canvas = Canvas.blank(SIZE, palette.GROUND)
    canvas.fill(shapely.box(100, 60, 999, 999), palette.RIVER)
    expected = Image.new("RGB", SIZE, palette.GROUND)
    expected.paste(palette.RIVER, (100, 60, *SIZE))
    assert canvas.picture().convert("RGB") == expected


@pytest.mark.parametrize("centre", [(100, 60), (3, 5), (198, 117), (-90, 60), (100, 400)])
def test_a_decal_looks_as_its_sprite_would_in_full_colour_wherever_it_falls(centre):
    sprite = counter("12", 1, 30)
    canvas, expected = Canvas.blank(SIZE, palette.GROUND), Image.new("RGB", SIZE, palette.GROUND)
    canvas.stamp(Decal.of(sprite), centre)
    paint.stamp(expected, sprite, centre)

    errors = abs(np.array(canvas.picture().convert("RGB"), int) - np.array(expected))
    assert errors.max() < 40
    assert errors.mean() < 0.5


@pytest.mark.parametrize("library", ["zlib", "isal.isal_zlib"])
@pytest.mark.parametrize("side", [50, 600])
def test_pillow_reads_back_every_pixel_of_a_png(monkeypatch, library, side):
    monkeypatch.setattr(packing, "_quickest", pytest.importorskip(library))
    colours = palette.colours(frozenset())
    noise = np.random.default_rng(0).integers(len(colours), size=(side, side + 1), dtype=np.uint8)
    file = png.encoded(noise, colours)

    Image.open(io.BytesIO(file)).verify()
    assert (np.array(Image.open(io.BytesIO(file)).convert("RGB")) == colours[noise]).all()
    assert packing.unpack(packing.pack(noise.tobytes()), noise.size) == noise.tobytes()
