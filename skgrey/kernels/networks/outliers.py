"""Finding target values that stand far from the rest, and that no input explains."""

from math import ceil

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import ratio
from skgrey.kernels.networks.relevance import RelevanceNetwork
from skgrey.kernels.networks.table import Options, Swarms, Table

#: Fewer rows cannot say what is usual.
MIN_ROWS = 12
#: At each end, at most this share of the rows is suspected, and at most this many.
MAX_SHARE = 0.05
MAX_SUSPECTS = 10
#: A suspect lies beyond the others by at least this share of their range, if they are
#: evenly spread.
MIN_GAP = 0.3
#: A row with more than this many times the median weight is meant to be fitted.
HEAVY = 5.0
#: The chance that well-behaved noise has any row set aside.
FALSE_ALARM = 0.02
PILOT = Swarms(n_swarms=1, n_hidden=30)


def find_outliers(table: Table) -> Array:
    """Mark the isolated rows that a network fitted to the others cannot predict."""
    outlying = np.zeros(len(table.y), dtype=bool)
    suspects = _suspects(table)
    if suspects.any():
        # A generator of its own leaves the search as it would be without suspects.
        network = RelevanceNetwork(
            table.take(~suspects), Options(), PILOT, np.random.default_rng(0)
        )
        pilot = network.machine(network.unsearched())
        tails = pilot.tail(table.X[suspects], table.y[suspects])
        outlying[suspects] = tails.min(axis=1) < FALSE_ALARM / len(outlying)
    return outlying


def _suspects(table: Table) -> Array:
    if len(table.y) < MIN_ROWS:
        return np.zeros(len(table.y), dtype=bool)
    suspects = (_isolated_above(table.y) | _isolated_above(-table.y)).any(axis=1)
    suspects &= table.weights <= HEAVY * np.median(table.weights)
    others = table.X[~suspects]
    if len(others) < MIN_ROWS - 2:
        return np.zeros_like(suspects)
    # An input that varies in the suspects alone may be what explains them.
    untested = np.ptp(others, axis=0) == 0
    return suspects & (table.X[:, untested] == others[0, untested]).all(axis=1)


def _isolated_above(y: Array) -> Array:
    """Mark each column's few highest values, if a wide gap parts them from the rest."""
    most = min(ceil(MAX_SHARE * len(y)), MAX_SUSPECTS)
    ordered = np.sort(y, axis=0)
    below = ordered[-most - 1 : -1]
    above = ordered[-most:]
    ranges = below - ordered[most]  # the lowest may be outliers too
    # Where values crowd together, as zeros do, wide gaps in the tail are usual.
    evenness = np.minimum(ratio(_even_range(ordered[most:-most]), ranges), 1)
    isolated = (above - below) * evenness**2 > MIN_GAP * ranges
    return y >= np.where(isolated, above, np.inf).min(axis=0)


def _even_range(y: Array) -> Array:
    """Return about the range of bell-shaped values, and far less for crowded ones."""
    above_lowest = (y - y.min(axis=0)).mean(axis=0)
    from_median = np.abs(y - np.median(y, axis=0)).mean(axis=0)
    return np.minimum(2 * above_lowest, 6 * from_median)
