"""The lines that tie labels to their tokens and markers, or point to their terrain."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely
from PIL.Image import Image
from shapely.geometry.base import BaseGeometry

from bot.draw import paint, palette
from bot.draw.canvas import Canvas
from bot.draw.decal import decal
from bot.draw.labels import CORE, Placed
from bot.draw.palette import Colour

#: A name whose leader line would be shorter than this needs none.
_NEAR = 20
_CASING = 1.5
#: Half the width of the tie to a label beside its token, and the room that its sprite leaves.
_STUB, _ROOM = 3.5, 6


def draw_ties(canvas: Canvas, labels: Sequence[Placed]) -> None:
    """Draw the line of each label that needs one."""
    lines: defaultdict[Colour, list[BaseGeometry]] = defaultdict(list)
    for placed in labels:
        label = placed.label
        if not placed.on_leader:
            if label.reach:
                _draw_stub(canvas, placed)
        elif label.reach:
            lines[label.colour].append(placed.leader.buffer(2, quad_segs=2))
        elif placed.leader.length > _NEAR:
            dot = shapely.get_point(placed.leader, 0).buffer(4, quad_segs=4)
            lines[label.colour] += [placed.leader.buffer(1.4, quad_segs=2), dot]
    for colour, shapes in lines.items():
        canvas.edged(np.array(shapes), colour, palette.PAPER, _CASING)


def _draw_stub(canvas: Canvas, placed: Placed) -> None:
    """Tie a label to what it is beside. There are only so many ways, so each is a decal."""
    (x, y), (left, top, right, bottom) = map(round, placed.label.anchor), placed.box
    across = round(min(max(x, left + CORE), right - CORE)) - x
    down = round(min(max(y, top + CORE), bottom - CORE)) - y
    canvas.stamp(decal(_stub, across, down, placed.label.colour), (x + across / 2, y + down / 2))


def _stub(across: int, down: int, colour: Colour) -> Image:
    picture = paint.sprite(abs(across) + 2 * _ROOM, abs(down) + 2 * _ROOM)
    x, y = _ROOM - min(across, 0), _ROOM - min(down, 0)
    line = shapely.LineString([(x, y), (x + across, y + down)])
    paint.edged(picture, line.buffer(_STUB, quad_segs=2), colour, palette.PAPER, _CASING)
    return picture
