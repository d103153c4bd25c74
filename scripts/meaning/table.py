"""A token table at full precision, before it is squeezed into a pack."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from algebra import lengths, sums_by, unit
from tokens import counts, split

DIMENSIONS = 128
PIECE_BYTES = range(4, 15)  # as in src/meaning/mod.rs


@dataclass
class Table:
    tokens: list[str]
    vectors: np.ndarray
    """A vector's length, at most 1, is its token's importance."""
    shares: np.ndarray
    """Each token's share of running text. For a piece, that of the unknown words it is expected to read."""
    is_word: np.ndarray

    def embed(self, texts: list[str]) -> np.ndarray:
        """A unit vector for each text."""
        return unit(counts(texts, self.tokens) @ self.vectors)

    def commonest(self, count: int) -> "Table":
        """The `count` tokens with the largest shares, in that order."""
        order = np.argsort(-self.shares, kind="stable")[:count]
        return Table([self.tokens[i] for i in order], self.vectors[order], self.shares[order], self.is_word[order])

    def with_pieces(self, count: int) -> "Table":
        """Adds the `count` starts of words ("phospho", "neuro") that say most about the words they start."""
        words, members = set(self.tokens), defaultdict(list)
        for index, token in enumerate(self.tokens):
            for end in range(4, len(token)):
                if token[:end] not in words and len(token[:end].encode()) in PIECE_BYTES:
                    members[token[:end]].append(index)
        # A piece is redundant when one more letter leaves it the same words.
        pieces = list({tuple(group): piece for piece, group in members.items() if len(group) >= 2}.values())
        sizes = np.array([len(members[piece]) for piece in pieces], "f")
        indices = np.concatenate([members[piece] for piece in pieces])
        groups = np.repeat(np.arange(len(pieces)), sizes.astype(int))
        means = sums_by(groups, self.vectors[indices], 1 / sizes[groups], len(pieces))
        best = np.argsort(-(lengths(means)[:, 0] ** 2) * np.sqrt(sizes - 1))[:count]
        pieces = [pieces[index] for index in best]
        split(pieces)  # to learn their keys
        return Table(
            self.tokens + pieces,
            np.vstack([self.vectors, means[best]]),
            np.concatenate([self.shares, sizes[best] * np.quantile(self.shares, 0.1).astype("f")]),
            np.concatenate([self.is_word, np.zeros(len(pieces), bool)]),
        )
