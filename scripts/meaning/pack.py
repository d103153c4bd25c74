"""Squeezes a table into a pack's file."""

import struct

import numpy as np
import xxhash
from algebra import lengths, nearest, sums_by, unit
from layout import BUCKET, ENTRY, MARKER, SLOTS, VERSION, buckets_of
from table import Table
from tokens import KEYS
from topics import Tree

PIECE = 255
# Shorter vectors (those of "the" and "of") change no sum, and are stored as zero so that readers skip them.
NEGLIGIBLE = 0.13
# The shares of running text at which rarity is 0 and 1.
COMMONEST, RAREST = 0.05, 1e-7


def encode(table: Table, tree: Tree, row_count: int, bucket_count: int) -> bytes:
    """The file of a pack with that many rows and buckets. The rarest tokens are left out if they do not fit."""
    table = table.commonest(bucket_count * SLOTS)
    rows, row_of = _share_rows(table, row_count)
    codebook, codes = _quantise(rows)
    decoded = (codebook[codes] / 256).reshape(len(rows), -1).astype("f")[row_of]
    scales = (table.vectors * decoded).sum(1) / (decoded**2).sum(1)
    rarities = np.log(COMMONEST / table.shares) / np.log(COMMONEST / RAREST)

    entries = np.empty(len(table.tokens), ENTRY)
    entries["row"] = row_of
    entries["length"] = np.where(scales < NEGLIGIBLE, 0, np.rint(255 * scales.clip(0, 1)))
    entries["rarity"] = np.where(table.is_word, np.rint(254 * rarities.clip(0, 1)), PIECE)
    buckets = _fill_buckets([KEYS[token] for token in table.tokens], entries, bucket_count)

    labels = "".join(f"{key}\n{name}\n" for key, name in tree.names.items()).encode()
    sections = [array.tobytes() for array in (buckets, codebook, codes, _in_256ths(tree.anchors))] + [labels]
    body = b"".join(struct.pack("<I", len(section)) + section for section in sections)
    return MARKER + struct.pack("<IQ", VERSION, xxhash.xxh64_intdigest(body)) + body


def _in_256ths(numbers: np.ndarray) -> np.ndarray:
    return np.rint(numbers * 256).clip(-127, 127).astype(np.int8)


def _share_rows(table: Table, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Unit rows, and each token's row. Rows go to the tokens that would lose most by borrowing a commoner one's."""
    directions = unit(table.vectors)
    token_weights = table.shares**0.6 * lengths(table.vectors)[:, 0] ** 2
    similarities = np.zeros(min(len(directions), 3 * count), "f")
    for start in range(1000, len(similarities), 1000):
        batch = slice(start, min(start + 1000, len(similarities)))
        similarities[batch] = nearest(directions[batch], directions[:start])[0][:, 0]
    owners = np.argsort(-token_weights[: len(similarities)] * (1 - similarities) ** 2)[:count]
    row_of = nearest(directions, directions[np.sort(owners)])[1][:, 0]
    return unit(sums_by(row_of, directions, token_weights, count)), row_of


def _quantise(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A codebook of 256 groups of four numbers, by k-means, and each row as codes."""

    def closest(fours: np.ndarray) -> np.ndarray:
        offsets = (codebook**2).sum(1) / 2
        return np.concatenate([(part @ codebook.T - offsets).argmax(1) for part in np.array_split(fours, 200)])

    fours = rows.reshape(-1, 4)
    sample = np.random.default_rng(0).permutation(fours)[:100_000]
    codebook = sample[:256]
    for _ in range(40):
        codes = closest(sample)
        codebook = sums_by(codes, sample, (1 / np.bincount(codes)[codes]).astype("f"), 256)
    return _in_256ths(codebook), closest(fours).astype(np.uint8).reshape(len(rows), -1)


def _fill_buckets(keys: list[int], entries: np.ndarray, count: int) -> np.ndarray:
    """Gives each token, commonest first, a slot in its first bucket or else in its second."""
    members = [{} for _ in range(count)]
    for index, key in enumerate(keys):
        for bucket_index in buckets_of(key, count):
            bucket = members[bucket_index]
            if len(bucket) < SLOTS:
                bucket.setdefault(key & 0xFFFF, index)
                break
    buckets = np.zeros(count, BUCKET)
    for bucket, held in zip(buckets, members, strict=True):
        # Spare slots repeat the others, so that a reader needs no notion of an empty slot.
        bucket["checks"] = np.resize(list(held), SLOTS)
        bucket["entries"] = np.resize(entries[list(held.values())], SLOTS)
    return buckets
