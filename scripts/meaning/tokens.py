"""Splits text with Penchant's own tokenizer, so that a pack is fitted to the tokens it will be given."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sources import ROOT, run

KEYS: dict[str, int] = {}
"""The key of every token that `split` has returned."""


def split(texts: Sequence[str]) -> list[list[str]]:
    """The tokens of each text."""
    lines = "".join(text.replace("\n", " ").replace("\r", " ") + "\n" for text in texts)
    output = run("cargo", "run", "--quiet", "--example", "tokens", input=lines, cwd=ROOT)
    found = []
    for line in output.split("\n")[:-1]:
        fields = line.split(" ") if line else []
        KEYS.update(zip(fields[1::2], map(int, fields[::2]), strict=True))
        found.append(fields[1::2])
    return found


def counts(texts: Sequence[str], vocabulary: list[str]) -> sparse.csr_matrix:
    """How often each token of the vocabulary (columns) stands in each text (rows)."""
    column = {token: index for index, token in enumerate(vocabulary)}
    rows = [[column[token] for token in tokens if token in column] for tokens in split(texts)]
    columns = np.array([index for row in rows for index in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)])
    matrix = sparse.csr_matrix((np.ones(len(columns), "f"), columns, starts), (len(texts), len(vocabulary)))
    matrix.sum_duplicates()
    return matrix
