"""Compression, which is half the cost of a board with zlib, and a fifth as much with ISA-L."""

import zlib
from importlib import import_module

# isal has the interface of zlib, but is not built for every machine.
try:
    _quickest = import_module("isal.isal_zlib")
except ImportError:
    _quickest = zlib

LIBRARY = "zlib" if _quickest is zlib else "ISA-L"

#: What never leaves memory needs no header or checksum.
_BARE = -zlib.MAX_WBITS


def quickly(raw: memoryview) -> bytes:
    """Return a zlib stream, in the least time."""
    return bytes(_quickest.compress(raw, 1))


def pack(raw: bytes) -> bytes:
    """Return bytes packed small. They are unpacked often, and the smaller the quicker that is."""
    return zlib.compress(raw, 6, _BARE)


def unpack(packed: bytes, size: int) -> bytes:
    """Return the bytes that were packed, given how many they were."""
    return bytes(_quickest.decompress(packed, _BARE, size))
