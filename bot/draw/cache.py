"""A cache for pictures, limited by the memory they take and not by their number."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from PIL.Image import Image

P = ParamSpec("P")

MEGABYTE = 2**20


class PictureCache:
    """Keeps the pictures last used. Threads share them, so nobody may draw on one."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.size = 0
        self._pictures: OrderedDict[Hashable, Image] = OrderedDict()
        self._lock = threading.Lock()

    def keep(self, draw: Callable[P, Image]) -> Callable[P, Image]:
        """Decorate a function whose picture depends only on its hashable arguments."""

        @wraps(draw)
        def cached(*args: P.args, **kwargs: P.kwargs) -> Image:
            key = (draw, args, tuple(kwargs.items()))
            with self._lock:
                if (picture := self._pictures.get(key)) is not None:
                    self._pictures.move_to_end(key)
                    return picture
            # Drawn outside the lock: two threads may do the same work, but neither waits.
            picture = draw(*args, **kwargs)
            self._store(key, picture)
            return picture

        return cached

    def _store(self, key: Hashable, picture: Image) -> None:
        with self._lock:
            if key not in self._pictures:
                self._pictures[key] = picture
                self.size += _weight(picture)
            while self.size > self.capacity:
                self.size -= _weight(self._pictures.popitem(last=False)[1])


def _weight(picture: Image) -> int:
    return picture.width * picture.height * (1 if picture.mode in ("L", "P") else 4)


#: Whole tables and their rulers, at a little over a megabyte each.
LAYERS = PictureCache(48 * MEGABYTE)
#: Tokens, words and other small things.
SPRITES = PictureCache(24 * MEGABYTE)
