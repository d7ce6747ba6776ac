"""A GM(1,N) that cannot diverge.

Differenced, GM(1,N) reads ``x(k) = phi x(k-1) + sum b_i x_i(k)``. A dozen points
rarely pin phi down, so two forms compete by their Bayesian evidence:

* steady: the target keeps its usual relation to the drivers, and a departure from
  that fades by a fixed share each step;
* free: the equation above with a constant, and phi held between 0 and 0.98.

Both are ``x(k) = c + phi x(k-1) + sum b_i x_i(k) + sum g_i x_i(k-1)``, and forecasts
start from the newest point.
"""

from dataclasses import dataclass

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.kernels.arrays import NOISE, join
from skgrey.kernels.responses import recur

# These were chosen on the Beijing windows of benchmarks/drivers.py.
STEADY_PHI = 0.65
#: Ridge penalties on standardised columns, in observations' worth.
STEADY_RIDGE, FREE_RIDGE = 20.0, 1e-3
#: The log evidence that each unexpected lag must make up.
STEADY_LAG_COST, FREE_LAG_COST = 5.0, 1.0
MAX_PHI = 0.98


def _centre(columns: Array, used: Array) -> tuple[Array, Array]:
    means = np.where(used, columns, 0).sum(axis=-1, keepdims=True) / used.sum(
        axis=-1, keepdims=True
    )
    return np.where(used, columns - means, 0), means


def _factor(columns: Array, ridge: float) -> Array:
    """Factor the ridge regression of the last column on the rest, by Cholesky."""
    size = columns.shape[-2]
    penalty = np.diag([ridge] * (size - 1) + [NOISE])
    return np.linalg.cholesky(columns @ columns.swapaxes(-1, -2) + penalty)


def _cost(factor: Array, squares: Array, n_rows: Array) -> Array:
    """Return minus the log evidence, but for the prior's own volume."""
    diagonal = np.einsum("...ii->...i", factor)[..., :-1]
    return n_rows / 2 * np.log(squares) + np.log(diagonal).sum(axis=-1)


def _solve(triangle: Array, right: Array) -> Array:
    return np.linalg.solve(triangle.swapaxes(-1, -2), right[..., None])[..., 0]


@dataclass(frozen=True, eq=False)
class Stable:
    #: The steady form's expected slope on each driver, ``(series, 1, driver)``.
    slopes: Array

    def _compete(
        self, y: Array, drivers: Array, first: Array, moved: Array | int, solve: bool
    ) -> Coefficients:
        n, n_drivers = y.shape[-1], drivers.shape[-2]
        both = np.empty((*drivers.shape[:-2], n_drivers + 1, n))
        both[..., :-1, :], both[..., -1, :] = drivers[..., :n], y
        both[~np.isfinite(both)] = 0  # failed series are reported by the caller
        sample = np.arange(n) >= first[..., None]
        rows, n_rows = sample[..., :-1], n - 2 - first[..., 0]
        centred, means = _centre(both, sample)
        scales = np.sqrt(
            (centred**2).sum(axis=-1, keepdims=True)
            / sample.sum(axis=-1, keepdims=True)
        )
        flat = scales <= NOISE * np.abs(means)
        scales = np.where(flat, np.abs(means) + (means == 0), scales)
        z = np.where(flat, 0, centred / scales)
        units = scales[..., -1:, 0] / scales[..., :-1, 0]

        prior = np.where(flat[..., -1:, 0] | flat[..., :-1, 0], 0, self.slopes / units)
        changes = (z[..., 1:] - STEADY_PHI * z[..., :-1]) * rows
        changes[..., -1, :] -= np.einsum(
            "...d,...dt->...t", prior, changes[..., :-1, :]
        )
        steady = _factor(changes, STEADY_RIDGE)
        steady_cost = _cost(steady, steady[..., -1, -1] ** 2, n_rows)
        steady_cost += STEADY_LAG_COST * moved - n_drivers / 2 * np.log(STEADY_RIDGE)

        columns = np.concatenate(
            [z[..., :-1, 1:], z[..., -1:, :-1], z[..., -1:, 1:]], axis=-2
        )
        columns, offsets = _centre(columns, rows)
        free = _factor(columns, FREE_RIDGE)
        phi = (free[..., -1, -2] / free[..., -2, -2]).clip(0, MAX_PHI)
        squares = (
            free[..., -1, -1] ** 2 + (free[..., -1, -2] - phi * free[..., -2, -2]) ** 2
        )
        free_cost = _cost(free, squares, n_rows)
        free_cost += FREE_LAG_COST * moved - (n_drivers + 1) / 2 * np.log(FREE_RIDGE)
        if not solve:
            return {"cost": np.minimum(steady_cost, free_cost)}

        is_free, phi = (free_cost < steady_cost)[..., None], phi[..., None]
        b_free = _solve(
            free[..., :-2, :-2], free[..., -1, :-2] - phi * free[..., -2, :-2]
        )
        b_steady = prior + _solve(steady[..., :-1, :-1], steady[..., -1, :-1])
        offset = offsets[..., -1, :] - phi * offsets[..., -2, :]
        offset -= (b_free * offsets[..., :-2, 0]).sum(axis=-1, keepdims=True)
        phi, b = (
            np.where(is_free, phi, STEADY_PHI),
            np.where(is_free, b_free, b_steady) * units,
        )
        g = np.where(is_free, 0, -phi * b)
        c = (1 - phi) * means[..., -1, :] + is_free * offset * scales[..., -1, :]
        c -= ((b + g) * means[..., :-1, 0]).sum(axis=-1, keepdims=True)
        slopes = {
            f"{k}{i}": v[..., i, None]
            for k, v in (("b", b), ("g", g))
            for i in range(n_drivers)
        }
        return {"c": c, "phi": phi} | slopes

    def fit(self, y: Array, drivers: Array, first: Array) -> Coefficients:
        return self._compete(y, drivers, first, 0, solve=True)

    def score(self, y: Array, drivers: Array, first: Array, moved: Array) -> Array:
        return self._compete(y, drivers, first, moved, solve=False)["cost"]

    def path(self, coef: Coefficients, y: Array, drivers: Array, first: Array) -> Array:
        n, length = y.shape[-1], drivers.shape[-1]
        drive = coef["c"] + np.zeros(length - 1)
        for i in range(drivers.shape[-2]):
            drive = (
                drive
                + coef[f"b{i}"] * drivers[..., i, 1:]
                + coef[f"g{i}"] * drivers[..., i, :-1]
            )
        fitted = join(y[..., :1], coef["phi"] * y[..., :-1] + drive[..., : n - 1])
        ahead = recur(y[..., -1:], coef["phi"], drive[..., n - 1 :], length - n)
        return join(np.where(np.arange(n) <= first, y, fitted), ahead[..., 1:])


class LogScale:
    """Takes logarithms of the variables that were positive throughout the sample.

    Built from the target ``(series, time)`` and drivers ``(series, driver, time)``.
    """

    def __init__(self, y: Array, drivers: Array, enabled: bool = True) -> None:
        y = y[:, None]
        self.lows = [np.fmin.reduce(x, axis=-1, keepdims=True) for x in (y, drivers)]
        self.logged = [(low > 0) & enabled for low in self.lows]
        # A steady ratio is a slope of 1 in logs, and the ratio of the means otherwise.
        own, other = (
            np.where(
                logged,
                1.0,
                (low >= 0)
                * np.nansum(x, -1, keepdims=True)
                / np.isfinite(x).sum(-1, keepdims=True),
            )
            for x, low, logged in zip((y, drivers), self.lows, self.logged, strict=True)
        )
        self.slopes = np.where(other > 0, own / other / drivers.shape[1], 0).swapaxes(
            1, 2
        )

    def target(self, y: Array) -> Array:
        return np.where(self.logged[0][:, 0], np.log(y), y)

    def restore(self, y: Array) -> Array:
        return np.where(self.logged[0][:, 0], np.exp(y), y)

    def drivers(self, drivers: Array) -> Array:
        # A later value may be zero or less; it counts as a tenth of the lowest seen.
        floored = np.maximum(drivers, self.lows[1] / 10)
        return np.where(self.logged[1], np.log(floored), drivers)
