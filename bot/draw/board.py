"""The board as a picture, made to be read on a phone."""

import io

from PIL.Image import Image

from bot.draw import frame, paint, palette
from bot.draw.arrows import draw_arrow
from bot.draw.crowds import draw_extent
from bot.draw.layout import Layout, lay_out
from bot.draw.markers import draw_ring
from bot.draw.overlays import draw_overlays, washes
from bot.draw.placer import Placed
from bot.draw.rulers import map_corner, rulers
from bot.draw.terrain import terrain
from bot.draw.tokens import draw_tokens
from bot.draw.viewport import PICTURE_WIDTH
from campaign.referee.scene import Scene

#: Hard compression is several times slower, so it is kept for pictures of more bytes than this.
_HEAVY = 200_000
_QUICK, _HARD = 3, 8
#: A name whose leader line would be shorter than this needs none.
_NEAR = 20


def draw_board(scene: Scene) -> bytes:
    """Return a scene as a PNG. The same scene gives the same bytes, from any thread."""
    layout = lay_out(scene)
    heading = frame.heading(scene.title, scene.caption)
    margins = rulers(layout.view)
    key = frame.key(scene, layout.view)
    left, top = map_corner(layout.view)
    tints = washes(scene.overlays)

    picture = palette.blank((PICTURE_WIDTH, heading.height + margins.height + key.height), tints)
    picture.paste(heading, (0, 0))
    picture.paste(margins, (0, heading.height))
    picture.paste(palette.indexed(_draw_map(scene, layout), tints), (left, heading.height + top))
    picture.paste(key, (0, heading.height + margins.height))

    png = _encoded(picture, _QUICK)
    return png if len(png) <= _HEAVY else _encoded(picture, _HARD)


def _encoded(picture: Image, compression: int) -> bytes:
    saved = io.BytesIO()
    picture.save(saved, "PNG", compress_level=compression)
    return saved.getvalue()


def _draw_map(scene: Scene, layout: Layout) -> Image:
    picture = terrain(scene.table, layout.view).convert("RGB")
    draw_overlays(picture, scene.overlays, layout.view)
    for pin in layout.pins:
        if pin.marker.kind == "crowd":
            extent = pin.marker.radius * layout.view.scale
            draw_extent(picture, layout.view.pixel(pin.marker.at), extent)
        if pin.under:
            draw_ring(picture, pin.marker, pin.centre, pin.under)
    for track in layout.tracks:
        draw_arrow(picture, track)
    for placed in layout.labels:
        _draw_leader(picture, placed)
    for pin in layout.pins:
        if not pin.under:
            paint.stamp(picture, pin.sprite, pin.centre)
    draw_tokens(picture, layout.pieces, layout.view)
    for placed in layout.labels:
        paint.stamp(picture, placed.sprite, placed.centre)
    return picture


def _draw_leader(picture: Image, placed: Placed) -> None:
    """Tie a label to its token or marker, or point to its terrain if that is some way off."""
    label, leader = placed.label, placed.leader
    if label.reach:
        tie = leader.buffer(2 if placed.on_leader else 3.5, quad_segs=2)
        paint.edged(picture, tie, label.colour, palette.PAPER, 1.5)
    elif placed.on_leader and leader.length > _NEAR:
        line = leader.buffer(1.4, quad_segs=2) | paint.disc(paint.along(leader, [0])[0], 4)
        paint.edged(picture, line, label.colour, palette.PAPER, 1.5)
