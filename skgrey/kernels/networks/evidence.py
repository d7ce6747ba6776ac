"""Scoring the networks that the default swarms propose, by marginal likelihood."""

from typing import NamedTuple

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import CHUNK, chunks
from skgrey.kernels.networks.activations import Activation
from skgrey.kernels.networks.ridge import normalise
from skgrey.kernels.networks.space import Space, log_prior


class Rows(NamedTuple):
    """The rows that each swarm sees. Tables are ``(swarm, column, row)``."""

    #: Ends in a row of ones.
    inputs: Array
    #: The solo units and links, which no position changes.
    fixed: Array
    outputs: Array
    weights: Array
    #: The ``(swarm, target, bend)`` terms that make the outputs comparable.
    log_weights: Array


class Evidence:
    """Scores positions by minus the logarithm of marginal likelihood times prior.

    It factorises the covariance of the rows, since they are fewer than the units.
    """

    def __init__(self, space: Space, rows: Rows, activation: Activation) -> None:
        self._space = space
        self._activation = activation
        self._log_weights = rows.log_weights
        self._inputs = rows.inputs
        self._shares = (rows.weights / rows.weights.sum(axis=-1, keepdims=True)).mT
        # The noise is that of a typical row, however heavy a few others are.
        self._roots = np.sqrt(rows.weights / np.median(rows.weights, -1, keepdims=True))
        everyone = slice(None)
        self._fixed = self._centre(rows.fixed, everyone)
        self._outputs = self._centre(rows.outputs, everyone)

    def __call__(self, positions: Array) -> Array:
        """Score ``(swarm, particle, dimension)`` positions, a cacheful at a time."""
        n_swarms, n_particles, n_dimensions = positions.shape
        flat = positions.reshape(-1, n_dimensions)
        swarms = np.arange(n_swarms).repeat(n_particles)
        _, n_fixed, n_rows = self._fixed.shape
        size = n_rows * (n_rows + n_fixed + self._space.directions.shape[1])
        evidence = np.empty(len(flat))
        for part in chunks(len(flat), size, 2 * CHUNK):
            evidence[part] = self._log_evidence(flat[part], swarms[part])
        return -evidence.reshape(n_swarms, n_particles) - log_prior(positions)

    def _centre(self, columns: Array, swarms: Array | slice) -> Array:
        return (columns - columns @ self._shares[swarms]) * self._roots[swarms]

    def _log_evidence(self, positions: Array, swarms: Array) -> Array:
        weights, scales, noise = self._space.candidates(positions, swarms)
        joint = self._activation.units(weights, self._inputs[swarms])
        design = np.hstack([self._centre(joint, swarms), self._fixed[swarms]])
        design *= (scales / noise)[..., None]
        evidence = _log_evidence(design, self._outputs[swarms])
        log_weights = self._log_weights[swarms]
        _, by_target = normalise(evidence.reshape(log_weights.shape) + log_weights, -1)
        return by_target.mean(axis=-1)


def _log_evidence(design: Array, outputs: Array) -> Array:
    """Return each output's evidence if its covariance is a multiple of I + D'D."""
    n_networks, n_outputs, n_rows = outputs.shape
    size = n_rows + n_outputs
    # With the outputs as a border, one factorisation also whitens them.
    bordered = np.zeros((n_networks, size, size))
    np.matmul(design.mT, design, out=bordered[:, :n_rows, :n_rows])
    bordered[:, n_rows:, :n_rows] = outputs
    diagonal = np.einsum("nii->ni", bordered)
    # The jitter keeps the factorisation alive beside very heavy rows.
    diagonal[:, :n_rows] += 1 + 1e-13 * diagonal.sum(axis=1, keepdims=True)
    diagonal[:, n_rows:] = 1e300
    factor = np.linalg.cholesky(bordered)
    whitened = factor[:, n_rows:, :n_rows]
    misfit = np.log(np.vecdot(whitened, whitened) + 1e-300)
    volume = np.log(np.einsum("nii->ni", factor)[:, :n_rows]).sum(axis=1)
    return -(n_rows - 1) / 2 * misfit - volume[:, None]
