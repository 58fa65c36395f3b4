"""All that stays the same from one picture of a table to the next, packed small."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bot.draw.blends import Pixels
from bot.draw.cache import LAYERS
from bot.draw.labels import Label
from bot.draw.names import levels, terrain_names, thin_features
from bot.draw.packing import pack, unpack
from bot.draw.rulers import map_area, rulers
from bot.draw.terrain import patches, terrain
from bot.draw.viewport import PICTURE_WIDTH, Viewport
from campaign.table.terrain import Table


@dataclass(frozen=True)
class Scenery:
    """A table as seen through one viewport. It holds no geometry, so threads can share it."""

    packed: bytes
    rows: int
    names: tuple[Label, ...]
    #: Boxes that cover the walls and the like.
    thin: NDArray[np.float32]
    #: The least height noted after a name, or 0 if none is.
    least_height: int

    @property
    def weight(self) -> int:
        return len(self.packed) + self.thin.nbytes + sum(name.weight for name in self.names)

    def backdrop(self) -> Pixels:
        """Return the map with nothing on it yet, among its rulers."""
        unpacked = unpack(self.packed, self.rows * PICTURE_WIDTH)
        return np.frombuffer(unpacked, np.uint8).reshape(self.rows, PICTURE_WIDTH)


@LAYERS.keep
def scenery(table: Table, view: Viewport) -> Scenery:
    """Draw a table's terrain, and find the places where each feature's name could go."""
    shown = patches(table, view)
    backdrop = rulers(view).pixels
    backdrop[map_area(view)] = terrain(shown, view).pixels
    return Scenery(
        packed=pack(backdrop.tobytes()),
        rows=len(backdrop),
        names=terrain_names(shown, view),
        thin=np.array(thin_features(shown, view), np.float32),
        least_height=min(filter(None, (levels(patch.feature) for patch in shown)), default=0),
    )
