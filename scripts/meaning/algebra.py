"""The few pieces of linear algebra that fitting needs. Vectors are rows of float32 matrices."""

import numpy as np
import torch
from scipy import sparse


def lengths(vectors: np.ndarray) -> np.ndarray:
    """Each row's length, as a column."""
    return np.linalg.norm(vectors, axis=-1, keepdims=True)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each row at length 1. Zero rows stay zero."""
    return vectors / (lengths(vectors) + 1e-9)


def principal_axes(vectors: np.ndarray, weights: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The `count` axes (columns) along which the weighted rows spread most, and the variance along each."""
    variances, axes = np.linalg.eigh((vectors.T * (weights / weights.sum())) @ vectors)
    return axes[:, ::-1][:, :count].copy(), variances[::-1][:count]


def linear_map(inputs: np.ndarray, outputs: np.ndarray) -> np.ndarray:
    """The matrix that best turns `inputs` into `outputs`, lightly regularised."""
    return np.linalg.solve(inputs.T @ inputs + np.eye(inputs.shape[1], dtype="f"), inputs.T @ outputs)


def ridge(counts: sparse.csr_matrix, targets: np.ndarray, prior: np.ndarray, pull: float, steps: int) -> np.ndarray:
    """The table that minimises |counts @ table - targets|² + pull |table - prior|², by conjugate gradients."""
    transposed = counts.T.tocsr()
    diagonal = np.asarray(transposed.power(2).sum(1)) + pull
    table, residual = prior.copy(), transposed @ (targets - counts @ prior)
    direction, previous = 0, 1
    for _ in range(steps):
        scaled = residual / diagonal
        progress = np.vdot(residual, scaled)
        direction, previous = scaled + progress / previous * direction, progress
        effect = transposed @ (counts @ direction) + pull * direction
        step = progress / np.vdot(direction, effect)
        table += step * direction
        residual -= step * effect
    return table


def nearest(queries: np.ndarray, candidates: np.ndarray, count: int = 1) -> tuple[np.ndarray, np.ndarray]:
    """For each query, the largest dot products with `candidates` and their indices, largest first.

    Sorting costs more than multiplying, so candidates are dealt into 256 piles and each offers only its best.
    """
    piles = 256
    padded = np.pad(candidates, ((0, -len(candidates) % piles), (0, 0)))
    matrix = torch.from_numpy(padded).bfloat16()
    products, indices = [], []
    for batch in torch.from_numpy(queries).bfloat16().split(256):
        scores = (batch @ matrix.T).view(len(batch), -1, piles)
        best, pile = scores.amax(1).topk(count)
        depth = scores.gather(2, pile[:, None].expand(-1, scores.shape[1], -1)).argmax(1)
        products.append(best.float())
        indices.append((depth * piles + pile).clamp(max=len(candidates) - 1))
    return torch.cat(products).numpy(), torch.cat(indices).numpy()


def sums_by(groups: np.ndarray, vectors: np.ndarray, weights: np.ndarray, count: int) -> np.ndarray:
    """The weighted sum of the rows in each of `count` groups."""
    return sparse.csr_matrix((weights, (groups, np.arange(len(groups)))), (count, len(groups))) @ vectors
