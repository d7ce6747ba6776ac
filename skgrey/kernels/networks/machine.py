"""A fitted extreme learning machine, and its predictive distribution."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.special import stdtr, stdtrit

from skgrey._typing import Array
from skgrey.kernels.arrays import ratio
from skgrey.kernels.networks.layer import Layer
from skgrey.kernels.networks.outputs import Outputs
from skgrey.kernels.networks.read_out import Prior, read_out
from skgrey.kernels.networks.ridge import normalise
from skgrey.kernels.networks.table import Table

#: The inputs' importance is measured on at most this many training rows.
IMPORTANCE_ROWS = 200
#: Gauss-Hermite quadrature: five weighted points stand for a normal variable.
POINTS, POINT_WEIGHTS = np.polynomial.hermite_e.hermegauss(5)
POINT_SHARES = POINT_WEIGHTS / POINT_WEIGHTS.sum()


class Machine:
    """A layer, read out for every form of the targets. Results are (row, target)."""

    def __init__(
        self,
        layer: Layer,
        outputs: Outputs,
        table: Table,
        priors: Sequence[Prior],
        alpha: float | None,
    ) -> None:
        self.layer = layer
        self._outputs = outputs
        roots = np.sqrt(table.weights)
        blocks = (
            np.vstack([design, outputs.apply(table.y[rows]).T]) * roots[rows]
            for rows, design in layer.designs(table.X)
        )
        self._read_out = read_out(
            blocks,
            least_misfit=outputs.least_misfit,
            total=table.weights.sum(),
            intercept=layer.intercept,
            alpha=alpha,
            priors=priors,
        )
        # With fewer degrees of freedom, Student's t has no variance.
        self._n_left = np.maximum(self._read_out.n_left, 2)
        evidence = outputs.by_target(self._read_out.log_evidence)
        self._bend_shares, _ = normalise(evidence + outputs.log_weights(table.y), 1)
        self._sample = table.sample(IMPORTANCE_ROWS, np.random.default_rng(0)).X.copy()

    @property
    def penalties(self) -> Array:
        """Each target's most likely penalty, under its most likely bend."""
        by_bend = self._outputs.by_target(self._read_out.penalty)
        return by_bend[np.arange(len(by_bend)), self._bend_shares.argmax(axis=1)]

    @cached_property
    def importances(self) -> Array:
        """Each input's share of the variance that the inputs add."""
        with np.errstate(all="ignore"):
            effects = self.layer.effects(self._sample, self._read_out.coef)
        total = effects @ self._bend_shares.ravel()
        return ratio(total, total.sum())

    def mean(self, X: Array) -> Array:
        designs = self.layer.designs(X)
        centre = np.vstack([design.T @ self._read_out.coef for _, design in designs])
        # Unbending the centre would give a median.
        noise = np.sqrt(self._read_out.noise) * (self._outputs.bends.curvature > 0)
        return self._expect(self._unbend(centre, noise, POINTS))

    def std(self, X: Array) -> Array:
        points = self._unbend(*self._moments(X), POINTS)
        mean = self._expect(points)
        return np.sqrt(self._expect(np.square(points - mean[..., None])))

    def interval(self, X: Array, coverage: float) -> Array:
        """Return the ``(row, target, 2)`` ends, each averaged over the bends."""
        centre, spread = self._moments(X)
        quantile = stdtrit(self._n_left, (1 + coverage) / 2)
        ends = self._average(self._unbend(centre, quantile * spread, np.array([-1, 1])))
        return np.sort(np.moveaxis(ends, 0, -1))

    def tail(self, X: Array, y: Array) -> Array:
        """Return the probability of missing by as much as these targets do."""
        centre, spread = self._moments(X)
        misses = np.abs(self._outputs.apply(y) - centre) / spread
        return self._average(self._outputs.by_target(2 * stdtr(self._n_left, -misses)))

    def _moments(self, X: Array) -> tuple[Array, Array]:
        """Return the ``(row, output)`` centre and spread of new observations."""
        centres = []
        variances = []
        for rows, design in self.layer.designs(X):
            centres.append(design.T @ self._read_out.coef)
            variances.append(self._read_out.variance(design) + self._doubt(X[rows]))
        return np.vstack(centres), np.sqrt(np.vstack(variances))

    def _doubt(self, X: Array) -> Array | float:
        """Return the variance of a trend that may go on where an input is reined in."""
        held_back = self.layer.encoder.held_back(X)
        return held_back**2 @ self.importances[:, None] if held_back.any() else 0.0

    def _unbend(self, centre: Array, spread: Array, steps: Array) -> Array:
        """Return the ``(step, row, target, bend)`` values so many spreads away."""
        return self._outputs.undo(centre + steps[:, None, None] * spread)

    def _expect(self, at_points: Array) -> Array:
        values = self._average(at_points)
        # Summing departures keeps equal values exact.
        middle = values[len(POINTS) // 2]
        return middle + np.tensordot(POINT_SHARES, values - middle, axes=1)

    def _average(self, by_bend: Array) -> Array:
        return np.vecdot(by_bend, self._bend_shares)
