"""The textbook measures of a fit, and relational grades."""

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE

#: The limits of grades 1 to 4.
ERROR_LIMITS = np.array([0.01, 0.05, 0.10, 0.20])
C_LIMITS = np.array([0.35, 0.50, 0.65, 0.80])
P_LIMITS = np.array([0.95, 0.80, 0.70, 0.60])
#: Half of a normal distribution lies within this many deviations of its mean.
PROBABLE_ERROR = 0.6745


@np.errstate(all="ignore")
def mean_relative_error(actual: Array, fitted: Array) -> Array:
    """Average over the last axis, leaving out zero and blank actual values."""
    errors = np.abs(fitted / actual - 1)
    counted = np.abs(actual) > 0
    return np.where(counted, errors, 0).sum(axis=-1) / counted.sum(axis=-1)


def percent_errors(actual: Array, fitted: Array) -> Array:
    """Return each relative error in percent; that of a zero is blank."""
    return 100 * np.abs((fitted - actual) / np.where(actual, actual, np.nan))


@np.errstate(all="ignore")
def fit_measures(actual: Array, fitted: Array) -> tuple[Array, Array, Array]:
    """Return the mean relative error, C and P, over the actual values that are given.

    A flat series has no C or P.
    """
    given = ~np.isnan(actual)
    counts = given.sum(axis=-1, keepdims=True)

    def average(values: Array) -> Array:
        return np.where(given, values, 0).sum(axis=-1, keepdims=True) / counts

    residuals = actual - fitted
    deviations = residuals - average(residuals)
    spread = np.sqrt(average((actual - average(actual)) ** 2))
    spread[spread <= NOISE * average(np.abs(actual))] = np.nan

    # A grey model starts from the first point, so its error there says nothing.
    later = np.where(given.cumsum(axis=-1) > 1, actual, np.nan)
    error = mean_relative_error(later, fitted)
    variance_ratio = np.sqrt(average(deviations**2)) / spread
    small_share = average(np.abs(deviations) < PROBABLE_ERROR * spread) + 0 * spread
    return error, variance_ratio[..., 0], small_share[..., 0]


def grades(error: Array, c: Array, p: Array) -> Array:
    """Grade each measure from 1 to 4, along a new last axis; 5 is below them all."""
    # P is negated so that lower is better for all three.
    measures = np.stack([error, c, -p], axis=-1)
    limits = np.stack([ERROR_LIMITS, C_LIMITS, -P_LIMITS])
    n_failed = (measures[..., None] > limits + NOISE).sum(axis=-1)
    return np.where(np.isnan(measures), np.nan, 1 + n_failed)


def relational_coefficients(
    gaps: Array, smallest: float, largest: float, rho: float
) -> Array:
    """Turn gaps into coefficients, which are 1 at the smallest gap and below it."""
    cushion = rho * largest
    return (smallest + cushion) / (np.maximum(gaps, smallest) + cushion)


def deng_coefficients(reference: Array, others: Array, rho: float) -> Array:
    """Return Deng's coefficients of each row of ``others``; their mean is its grade."""
    gaps = np.abs(others - reference)
    if gaps.max() <= NOISE * np.abs(reference).max():
        return np.ones_like(gaps)
    return relational_coefficients(gaps, gaps.min(), gaps.max(), rho)


def absolute_degrees(reference: Array, others: Array) -> Array:
    """Return Liu's absolute degree, which compares areas above the first value."""
    reference_area = _area(reference)
    other_areas = _area(others)
    total = 1 + np.abs(reference_area) + np.abs(other_areas)
    return total / (total + np.abs(other_areas - reference_area))


def _area(values: Array) -> Array:
    return np.asarray(np.trapezoid(values - values[..., :1]))
