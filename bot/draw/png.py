"""Writes a picture in the palette as a PNG. Pillow's own writer takes half as long again."""

import struct
import zlib

import numpy as np

from bot.draw.blends import Pixels

#: Hard compression is several times slower, so it is kept for pictures of more bytes than this.
_HEAVY = 240_000
_QUICK, _HARD = 1, 7
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def encoded(pixels: Pixels, colours: Pixels) -> bytes:
    """Return a PNG of some rows of pixels, and of the colours that they stand for."""
    height, width = pixels.shape
    # A row starts with the number of its filter, and 0 is none.
    rows = np.zeros((height, 1 + width), np.uint8)
    rows[:, 1:] = pixels
    packed = zlib.compress(rows.data, _QUICK)
    if len(packed) > _HEAVY:
        packed = zlib.compress(rows.data, _HARD)
    header = struct.pack(">IIBBxxx", width, height, _BITS, _INDEXED)
    chunks = {b"IHDR": header, b"PLTE": colours.tobytes(), b"IDAT": packed, b"IEND": b""}
    return b"".join([_SIGNATURE, *(_chunk(*each) for each in chunks.items())])


def _chunk(kind: bytes, body: bytes) -> bytes:
    return len(body).to_bytes(4) + kind + body + zlib.crc32(body, zlib.crc32(kind)).to_bytes(4)
