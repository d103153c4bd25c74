"""Writes the words of meaning/glossary.toml into finished packs. Run by itself, it does so for the two in meaning/."""

import struct
import tomllib

import numpy as np
import xxhash
from layout import BUCKET, HEADER, buckets_of
from sources import ROOT
from tokens import KEYS, split

# As for an ordinary word of a subject.
LENGTH, RARITY = 220, 180


def add_to(pack: bytes) -> bytes:
    """The pack with each word on the row of its synonym. A new word takes the slot of its bucket's rarest."""
    data = bytearray(pack)
    (size,) = struct.unpack_from("<I", data, HEADER)
    buckets = np.frombuffer(data, BUCKET, size // BUCKET.itemsize, HEADER + 4)

    def slot(word: str) -> tuple[int, int, bool]:
        [[token]] = split([word])
        bucket_indexes = buckets_of(KEYS[token], len(buckets))
        for bucket_index in bucket_indexes:
            if len(found := np.flatnonzero(buckets["checks"][bucket_index] == KEYS[token] & 0xFFFF)):
                return bucket_index, found[0], True
        return bucket_indexes[0], -1, False

    for synonym, words in tomllib.loads((ROOT / "meaning/glossary.toml").read_text()).items():
        bucket_index, index, is_known = slot(synonym)
        assert is_known, f"the pack does not know {synonym}"
        row = buckets["entries"][bucket_index, index]["row"]
        for word in words:
            bucket_index, index, _ = slot(word)
            buckets["checks"][bucket_index, index] = KEYS[word] & 0xFFFF
            buckets["entries"][bucket_index, index] = (row, LENGTH, RARITY)
    struct.pack_into("<Q", data, HEADER - 8, xxhash.xxh64_intdigest(data[HEADER:]))
    return bytes(data)


if __name__ == "__main__":
    for path in (ROOT / "meaning").glob("*.bin"):
        path.write_bytes(add_to(path.read_bytes()))
