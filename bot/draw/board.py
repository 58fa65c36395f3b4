"""The board as a picture, made to be read on a phone."""

import numpy as np

from bot.draw import frame, palette, png
from bot.draw.arrows import draw_arrow
from bot.draw.canvas import Canvas
from bot.draw.circles import draw_zones
from bot.draw.crowds import draw_extent
from bot.draw.flames import draw_blazes
from bot.draw.layout import Layout, lay_out
from bot.draw.markers import draw_ring
from bot.draw.overlays import draw_overlays, washes
from bot.draw.rulers import map_area
from bot.draw.ties import draw_ties
from bot.draw.tokens import draw_tokens
from campaign.referee.scene import Scene


def draw_board(scene: Scene) -> bytes:
    """Return a scene as a PNG. The same scene gives the same bytes, from any thread."""
    layout = lay_out(scene)
    tints = washes(scene.overlays)
    heading = frame.heading(scene.title, scene.caption)
    key = frame.key(scene, layout.view, layout.scenery.least_height)
    picture = np.vstack([heading.pixels, layout.scenery.backdrop(), key.pixels])
    ground = picture[heading.height :][map_area(layout.view)]
    canvas = Canvas(ground, tints)
    _draw_map(canvas, scene, layout)
    ground[:] = canvas.pixels
    return png.encoded(picture, palette.colours(tints))


def _draw_map(canvas: Canvas, scene: Scene, layout: Layout) -> None:
    draw_blazes(canvas, layout.blazes)
    draw_zones(canvas, layout.zones)
    draw_overlays(canvas, scene.overlays, layout.view)
    for pin in layout.pins:
        if pin.marker.kind == "crowd":
            extent = pin.marker.radius * layout.view.scale
            draw_extent(canvas, layout.view.pixel(pin.marker.at), extent)
        if pin.under:
            draw_ring(canvas, pin.marker, pin.centre, pin.under)
    wrecks = {hulk.centre for hulk in layout.hulks}
    draw_ties(canvas, [placed for placed in layout.labels if placed.label.anchor in wrecks])
    for hulk in layout.hulks:
        canvas.stamp(hulk.sprite, hulk.centre)
    for track in layout.tracks:
        draw_arrow(canvas, track)
    draw_ties(canvas, [placed for placed in layout.labels if placed.label.anchor not in wrecks])
    for pin in layout.pins:
        if not pin.under:
            canvas.stamp(pin.sprite, pin.centre)
    draw_tokens(canvas, layout.pieces, layout.view)
    for placed in layout.labels:
        canvas.stamp(placed.sprite, placed.centre)
