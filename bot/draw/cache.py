"""A cache for pictures, limited by the memory they take and not by their number."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec, Protocol, TypeVar, cast

from PIL.Image import Image

from campaign.table.terrain import Table

MEGABYTE = 2**20


class Weighed(Protocol):
    """Something that knows about how many bytes it takes."""

    @property
    def weight(self) -> int: ...


Picture = Image | Weighed

P = ParamSpec("P")
Kept = TypeVar("Kept", bound=Picture)


class PictureCache:
    """Keeps the pictures last used. Threads share them, so nobody may draw on one."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.size = 0
        self._pictures: OrderedDict[Hashable, Picture] = OrderedDict()
        self._lock = threading.Lock()

    def keep(self, draw: Callable[P, Kept]) -> Callable[P, Kept]:
        """Decorate a function whose picture depends only on its hashable arguments."""

        @wraps(draw)
        def cached(*args: P.args, **kwargs: P.kwargs) -> Kept:
            key = (draw, *map(_key, args), *kwargs.items())
            with self._lock:
                if (picture := self._pictures.get(key)) is not None:
                    self._pictures.move_to_end(key)
                    return cast(Kept, picture)
            # Drawn outside the lock: two threads may do the same work, but neither waits.
            drawn = draw(*args, **kwargs)
            self._store(key, drawn)
            return drawn

        return cached

    def _store(self, key: Hashable, picture: Picture) -> None:
        with self._lock:
            if key not in self._pictures:
                self._pictures[key] = picture
                self.size += _weight(picture)
            while self.size > self.capacity:
                self.size -= _weight(self._pictures.popitem(last=False)[1])


def _key(argument: Hashable) -> Hashable:
    """Stand a digest in for a table, which takes as much memory as its picture."""
    if type(argument) is Table:
        return hashlib.sha256(argument.model_dump_json().encode()).digest()
    return argument


def _weight(picture: Picture) -> int:
    if isinstance(picture, Image):
        return picture.width * picture.height * (1 if picture.mode in ("L", "P") else 4)
    return picture.weight


#: The scenery of whole tables, at about a fifth of a megabyte each.
LAYERS = PictureCache(48 * MEGABYTE)
#: Tokens, words and other small things, at about two kilobytes each.
DECALS = PictureCache(8 * MEGABYTE)
#: The same in full colour, as the parts that decals and sheets are made of.
SPRITES = PictureCache(4 * MEGABYTE)
