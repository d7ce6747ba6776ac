"""Telling evidence from repetition: a row says no more for being given twice."""

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import CHUNK, chunks, ratio


def merge_repeats(X: Array, y: Array, weights: Array) -> tuple[Array, Array, Array]:
    """Keep the first of each set of identical rows, with the weight of them all."""
    keys = _keys(X) + _keys(y.reshape(len(y), -1))
    if len(np.unique(keys)) == len(keys):  # the usual case needs no sort of whole rows
        return X, y, weights
    # Rows are compared as bytes; adding zero turns -0.0 into 0.0.
    table = np.add(np.column_stack([X, y]), 0.0, order="C")
    records = table.view((np.void, table[0].nbytes))[:, 0]
    _, firsts, groups = np.unique(records, return_index=True, return_inverse=True)
    totals = np.bincount(groups, weights)
    order = np.argsort(firsts)
    return X[firsts[order]], y[firsts[order]], totals[order]


def distinct_columns(standardised: Array) -> Array:
    """Return the columns that vary and are no earlier one in another unit.

    If none varies, return the first.
    """
    lengths = np.linalg.norm(standardised, axis=0)
    unit = ratio(standardised, lengths)
    originals = np.empty(len(lengths), dtype=int)
    for part in chunks(len(lengths), len(lengths), 16 * CHUNK):
        same = np.abs(unit[:, part].T @ unit) > 1 - 1e-12
        originals[part] = same.argmax(axis=1)
    distinct = (originals == np.arange(len(lengths))) & (lengths > 0)
    return np.flatnonzero(distinct) if distinct.any() else np.array([0])


def count_distinct(rows: Array, counted: Array, resolution: Array) -> Array:
    """Count the different rows of each ``(series, row, column)`` table.

    A row closer than the resolution to its neighbour counts in proportion to the
    distance. So rounding cannot change the count, as it would a test of equality.
    """
    order = np.argsort(np.where(counted, _keys(rows), np.inf), axis=1)
    in_order = (np.arange(len(rows))[:, None], order)
    distances = np.abs(np.diff(rows[in_order], axis=1)) @ np.ones(rows.shape[-1])
    novelty = np.where(distances >= resolution, 1.0, distances / resolution)
    is_new = counted[in_order][:, 1:] & (distances > 0)
    return 1 + novelty.sum(axis=1, keepdims=True, where=is_new)


def _keys(rows: Array) -> Array:
    """Give each row a number that equal rows share, and different rows seldom do."""
    # A matrix product might round two equal rows differently.
    irregular = 2 + np.sin(np.arange(1, rows.shape[-1] + 1))
    return (rows * irregular).sum(axis=-1)
