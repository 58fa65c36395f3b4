"""Writes a picture in the palette as a PNG. Pillow's writer cannot be given a compressor."""

import struct
import zlib

import numpy as np

from bot.draw import packing
from bot.draw.blends import Pixels

#: Harder compression is several times slower, so it is kept for pictures of more bytes than this.
_HEAVY = 245_000
_HARDER = (4, 8)
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def encoded(pixels: Pixels, colours: Pixels) -> bytes:
    """Return a PNG of some rows of pixels, and of the colours that they stand for."""
    height, width = pixels.shape
    # A row starts with the number of its filter, and 0 is none.
    rows = np.zeros((height, 1 + width), np.uint8)
    rows[:, 1:] = pixels
    packed = packing.quickly(rows.ravel().data)
    for level in _HARDER:
        if len(packed) > _HEAVY:
            packed = zlib.compress(rows.data, level)
    header = struct.pack(">IIBBxxx", width, height, _BITS, _INDEXED)
    chunks = {b"IHDR": header, b"PLTE": colours.tobytes(), b"IDAT": packed, b"IEND": b""}
    return b"".join([_SIGNATURE, *(_chunk(*each) for each in chunks.items())])


def _chunk(kind: bytes, body: bytes) -> bytes:
    return len(body).to_bytes(4) + kind + body + zlib.crc32(body, zlib.crc32(kind)).to_bytes(4)
