"""The layout of a pack's file. docs/meaning.md describes it, and src/meaning reads it."""

import numpy as np

MARKER, VERSION = b"PENCHANT MEANING", 1
# The marker, the version and the checksum.
HEADER = len(MARKER) + 12
SLOTS = 8
ENTRY = np.dtype([("row", "<u2"), ("length", "u1"), ("rarity", "u1")])
BUCKET = np.dtype([("checks", "<u2", SLOTS), ("entries", ENTRY, SLOTS)])


def buckets_of(key: int, count: int) -> list[int]:
    """The two of `count` buckets in which a key may stand."""
    return [hashed * count >> 32 for hashed in (key, key * 0x9E3779B1 % 2**32)]
