"""The networks among which the read-out averages, once the swarms have finished."""

import numpy as np
from scipy.linalg import block_diag

from skgrey._typing import Array

#: More rows than this can use all the swarms' units at once.
FEW_ROWS = 200
#: Steered units fit noise too. So much log evidence is taken from them for each of
#: the first FEW_ROWS rows.
TOLL = 0.1
#: The size of all other columns' weights, beside those of steered units.
BESIDE_STEERED = 0.5


def rivals(
    scales: Array, log_weights: Array, n_hidden: int, n_steered: int, n_rows: int
) -> tuple[Array, Array]:
    """Return the ``(rival, column)`` sizes of output weights, and each one's log prior.

    ``scales`` holds each swarm's sizes for its own units, and then for the columns that
    all share. The result has all swarms' own units, the steered ones, and the shared.
    """
    # So a penalty means the same in every network.
    scales = scales / np.linalg.norm(scales, axis=1, keepdims=True)
    own, shared = np.split(scales, [n_hidden], axis=1)
    apart = np.hstack([block_diag(*own), np.zeros((len(own), n_steered)), shared])
    together = np.sqrt(np.square(apart).mean(axis=0, keepdims=True))
    typical = log_weights.mean(keepdims=True)
    sizes, priors = (apart, log_weights) if n_rows <= FEW_ROWS else (together, typical)
    if not n_steered:
        return sizes, priors

    with_steered = BESIDE_STEERED * together
    with_steered[:, own.size : own.size + n_steered] = 1 / np.sqrt(n_steered)
    toll = TOLL * min(n_rows, FEW_ROWS)
    return np.vstack([sizes, with_steered]), np.append(priors, typical - toll)
