"""Fits the English table: sums of its rows predict a transformer's vectors of short texts."""

import numpy as np
import teacher
import wordfreq
from algebra import lengths, linear_map, principal_axes, ridge, unit
from english_text import SYMBOLS, frequencies, word_groups
from scipy import sparse
from sources import debian_descriptions
from table import DIMENSIONS, Table
from tokens import counts, split

GROUPS = 150_000
# Sentences on software teach the technical senses of "rust" and "shell". At full weight they would drown the others.
SENTENCES, SENTENCE_WEIGHT = 50_000, 0.5
# How many of the commonest words the slow teacher reads.
MPNET_WORDS = 80_000
# The weight of each further teacher, beside 1 for the fitted table.
MPNET_WEIGHT, CONTEXT_WEIGHT = 0.7, 0.5
# 0 leaves the main axes dominant, and 0.5 makes all axes equal.
WHITENING = 0.25


def fit() -> Table:
    """The table of every English word."""
    share_of = frequencies() | SYMBOLS
    spellings = list(share_of)
    alone = teacher.embed(teacher.MINILM, spellings)
    words = alone[: len(frequencies())]
    texts = word_groups(words - words.mean(0), GROUPS) + debian_descriptions()[:SENTENCES]

    # "café" and "cafe" are one token, which takes the commoner spelling's vector.
    first, total = {}, {}
    for index, (spelling, tokens) in enumerate(zip(spellings, split(spellings), strict=True)):
        if len(tokens) == 1:
            first.setdefault(tokens[0], index)
            total[tokens[0]] = total.get(tokens[0], 0) + share_of[spelling]
    tokens, shares = list(first), np.array(list(total.values()), "f")
    spellings = [spellings[index] for index in first.values()]

    fitted = _fit_to_texts(alone[list(first.values())], shares, texts, counts(texts, tokens))
    common = wordfreq.top_n_list("en", MPNET_WORDS)
    mpnet = dict(zip(common, teacher.embed(teacher.MPNET, common), strict=True))
    views = [
        fitted,
        MPNET_WEIGHT * _second_view(mpnet, spellings, fitted, shares),
        CONTEXT_WEIGHT * _second_view(teacher.context_vectors(spellings), spellings, fitted, shares),
    ]
    return Table(tokens, _reduce(np.hstack(views), shares), shares, np.ones(len(tokens), bool))


def _importance(shares: np.ndarray) -> np.ndarray:
    """Smooth inverse frequency (Arora, Liang and Ma, 2017), as a column."""
    return (1e-4 / (1e-4 + shares))[:, None]


def _main_part(vectors: np.ndarray, shares: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The mean and the main axes of vectors of single words."""
    weights = np.sqrt(shares) * _importance(shares)[:, 0]
    mean = weights @ vectors / weights.sum()
    return mean, principal_axes(vectors - mean, weights, count)[0]


def _fit_to_texts(alone: np.ndarray, shares: np.ndarray, texts: list[str], members: sparse.csr_matrix) -> np.ndarray:
    """Starts from each word's vector alone, and corrects it by what the word adds in company."""
    mean, axes = _main_part(alone, shares, 2 * DIMENSIONS)
    prior = (alone - mean) @ axes * _importance(shares)
    targets = teacher.embed(teacher.MINILM, texts)
    targets = (targets - targets[:GROUPS].mean(0)) @ axes
    # Only a sum's direction matters, so each sum is first scaled to meet its target.
    sums = members @ prior
    scales = ((targets * sums).sum(1) / ((sums**2).sum(1) + 1e-9)).clip(0.05, 1)
    row_weights = np.where(np.arange(len(texts)) < GROUPS, 1, SENTENCE_WEIGHT).astype("f")
    return ridge(sparse.diags(row_weights * scales) @ members, row_weights[:, None] * targets, prior, pull=0.3, steps=8)


def _second_view(known: dict, spellings: list[str], fitted: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Another teacher's directions at the fitted lengths. Words it lacks are predicted from the fitted table."""
    has = np.array([spelling in known for spelling in spellings])
    vectors = unit(np.array([known[spelling] for spelling in spellings if spelling in known]))
    mean, axes = _main_part(vectors, shares[has], 3 * DIMENSIONS // 2)
    vectors = unit((vectors - mean) @ axes) * lengths(fitted[has])
    view = fitted @ linear_map(fitted[has], vectors)
    view[has] = vectors
    return view


def _reduce(vectors: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Removes what all texts have in common, and keeps the main axes, partly whitened."""
    weights, importance = shares**0.7, _importance(shares)
    vectors -= importance * (weights @ vectors) / (weights @ importance)
    axes, variances = principal_axes(vectors, weights, DIMENSIONS)
    # A random rotation spreads the variance evenly, so that one codebook suits all dimensions.
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(DIMENSIONS, DIMENSIONS)))[0].astype("f")
    vectors = vectors @ (axes * variances**-WHITENING @ rotation)
    return vectors / np.maximum(lengths(vectors), np.quantile(lengths(vectors), 0.995))
