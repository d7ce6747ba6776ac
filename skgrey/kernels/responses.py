"""Solutions of linear differential and difference equations at whole steps.

Sampled at whole steps, a linear differential equation obeys a difference equation
exactly. Writing responses that way needs no division by a coefficient, so flat
series, repeated roots and complex roots are not special cases.
"""

import numpy as np
from scipy.linalg.blas import dtbsv

from skgrey._typing import Array, Setting

#: Enough to integrate a step to rounding error, for any curve that is not degenerate.
N_NODES = 16


def recur(start: Setting, decay: Setting, drive: Setting, n_steps: int) -> Array:
    """Iterate ``X(k+1) = decay X(k) + drive(k)``; the result begins with the start."""
    batch = np.broadcast_shapes(*(np.shape(x)[:-1] for x in (start, decay, drive)))
    path = np.empty((*batch, n_steps + 1), order="F")
    path[..., :1] = start
    path[..., 1:] = drive
    is_running_sum = np.ndim(decay) == 0 and decay == 1
    if is_running_sum and path.size < 100 * n_steps:
        return np.cumsum(path, axis=-1, out=path)  # quicker for few, long series
    if path.size < n_steps * min(n_steps / 4, 100):
        return _recur_by_series(path, decay)
    for k in range(n_steps):
        path[..., k + 1 : k + 2] += decay * path[..., k : k + 1]
    return path


def _recur_by_series(path: Array, decay: Setting) -> Array:
    """Solve each series' steps as one bidiagonal system, in place."""
    decays = np.broadcast_to(decay, (*path.shape[:-1], 1))
    band = np.empty((2, path.shape[-1]), order="F")
    for series in np.ndindex(path.shape[:-1]):
        band[1] = -decays[series]
        path[series] = dtbsv(1, band, path[series], lower=True, diag=True)
    return path


def exprel(x: Array) -> Array:
    """Return ``(exp(x) - 1) / x``; unlike SciPy's, it takes complex numbers."""
    x = np.where(x == 0, 1e-100, x)
    return np.expm1(x) / x


def exact_step(
    a: Array, force: Setting, slope: Array | None = None
) -> tuple[Array, Array]:
    """Return the decay and drive of one step of ``X' + a X = force + slope t``.

    The time t runs from 0 to 1 within the step.
    """
    gain = exprel(-a)
    drive = np.multiply(gain, force, order="F")
    if slope is not None:
        drive = drive + slope * _ramp_gain(a, gain)
    return np.exp(-a), drive


def _ramp_gain(a: Array, gain: Array) -> Array:
    """Return ``(1 - gain) / a``, by its Taylor series where that would cancel."""
    series = 1 / 2 - a * (1 / 6 - a * (1 / 24 - a / 120))
    return np.where(np.abs(a) < 1e-3, series, (1 - gain) / a)


def power_bend(a: Array, power: float, n_steps: int) -> Array:
    """Return the drive of ``t ** power`` in each step from t = 1, less its chord's.

    Closed forms cancel badly near a = 0, so this is a Gauss-Legendre sum.
    """
    nodes, weights = np.polynomial.legendre.leggauss(N_NODES)
    shares = (nodes[:, None] + 1) / 2
    start = np.arange(1.0, n_steps + 1)
    chord = (1 - shares) * start**power + shares * (start + 1) ** power
    fading = np.exp(-a * (1 - shares[:, 0])) * weights / 2
    return fading @ ((start + shares) ** power - chord)


def difference_step(a: Array, force: Array, weight: Setting) -> tuple[Array, Array]:
    """Return the decay and drive that solve ``x + a z = force`` for the next X."""
    divisor = 1 + a * weight
    decay = (divisor - a) / divisor
    drive = np.divide(force, divisor, order="F")
    return decay, drive


def second_order(
    a1: Array, a2: Array, b: Array, start: Array, end: Array, n_known: int, n_ahead: int
) -> Array:
    """Solve ``X'' + a1 X' + a2 X = b`` through the first and last known points."""
    p, q, r = second_order_step(a1, a2, b)
    path = np.empty((*p.shape[:-1], n_known + n_ahead), order="F")
    path[..., n_known - 1, None] = end
    links = _links(p, q, r, start, n_known)
    for k, (slope, offset) in reversed(list(enumerate(links))):
        path[..., k, None] = slope * path[..., k + 1, None] + offset
    for k in range(n_known, n_known + n_ahead):
        path[..., k, None] = p * path[..., k - 1, None] - q * path[..., k - 2, None] + r
    return path


def second_order_step(a1: Array, a2: Array, b: Array) -> tuple[Array, Array, Array]:
    """Return p, q and r of the exact step ``X(k+1) = p X(k) - q X(k-1) + r``."""
    half_gap = np.sqrt(a1**2 / 4 - a2 + 0j)
    upper_root = -a1 / 2 + half_gap
    lower_root = -a1 / 2 - half_gap
    upper_gain = exprel(upper_root)
    lower_gain = exprel(lower_root)
    p = 2 + (upper_root * upper_gain + lower_root * lower_gain).real
    q = np.exp(-a1)
    r = b * (upper_gain * lower_gain).real
    return p, q, r


def _links(
    p: Array, q: Array, r: Array, start: Array, n_known: int
) -> list[tuple[Array, Array]]:
    """Return the slopes and offsets in ``X(k) = slope X(k+1) + offset``.

    Marching from the start instead would amplify rounding errors by the larger root
    at every step.
    """
    slope = np.zeros_like(p)
    offset = start
    links = [(slope, offset)]
    for _ in range(n_known - 2):
        slope = 1 / (p - q * slope)
        offset = (q * offset - r) * slope
        links.append((slope, offset))
    return links
