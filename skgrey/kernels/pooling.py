"""How a series compares with the others of its pool, which all end at one time."""

import numpy as np
from scipy.sparse import csr_array

from skgrey._typing import Array
from skgrey.kernels.arrays import dot, join
from skgrey.kernels.changes import Changes
from skgrey.kernels.networks.adviser import Company, PoolMean


def company_of(seen: Changes, pools: Array) -> Company:
    """Compare the rows that have the same number in ``pools``."""
    _, pools, counts = np.unique(pools, return_inverse=True, return_counts=True)
    rows = np.arange(len(pools))
    averaging = csr_array((1 / counts[pools], (pools, rows)))

    def mean(values: Array) -> Array:
        return (averaging @ values)[pools]

    features = join(*_common_moves(seen, mean), *_standing(seen, mean))
    return Company(features, counts[pools, None] - 1.0, mean)


def _common_moves(seen: Changes, mean: PoolMean) -> tuple[Array, ...]:
    """Describe the changes that the pool has in common, and the row's share in them."""
    weights = seen.linear.weights
    own = np.arcsinh(seen.linear.changes / seen.stride)
    known = weights > 0
    n_known = mean(known * 1.0) + 0.01
    common = mean(own) / n_known
    rates = mean(np.arcsinh(20 * seen.exponential.changes)) / n_known
    sizes = mean(np.abs(own)) / n_known
    apart = known * (own - common)
    return (
        2 * seen.side * common,
        seen.side * rates[:, -4:],
        seen.side * apart[:, -6:],
        sizes[:, -4:],
        4 * mean(dot(1 / (1 + 100 * np.abs(own)), weights)),
        2 * seen.side * dot(common, weights),
        2 * dot(own * common, weights),
        2 * dot(np.abs(common), weights),
        2 * dot(np.abs(apart), weights),
        4 * mean(dot(apart[:, 1:] * apart[:, :-1], weights[:, 1:])),
        4 * mean(dot(apart[:, 2:] * apart[:, :-2], weights[:, 2:])),
    )


def _standing(seen: Changes, mean: PoolMean) -> tuple[Array, ...]:
    """Describe how far the row lies from the pool's centre, and how wide that is."""
    # The level of a series of zeros is a stand-in, and not in the pool's unit.
    all_zero = (seen.last == 0) & ~seen.linear.changes.any(axis=1, keepdims=True)
    stride = np.where(all_zero, 0, seen.stride * seen.level)
    typical = mean(stride) + 1e-300
    gap = seen.last - mean(seen.last)
    width = mean(np.abs(gap)) + typical
    return (
        seen.side * np.arcsinh(gap / (stride + typical / 100)) / 2,
        seen.side * np.arcsinh(gap / width),
        np.log(width / typical) / 2 - 1,
        np.log(stride / typical + 0.01) / 2,
        np.arcsinh(np.abs(mean(seen.last)) / width) - 1,
    )
