"""A formula of 13 constants, from which the network strays only on good evidence.

It is the automatic forecast of release 0.1.0, fitted on the M3 competition alone. With
so few constants it cannot have learnt the accidents of one collection of series.
"""

import numpy as np

from skgrey.kernels.arrays import NOISE, dot
from skgrey.kernels.changes import recent_level

#: The weight of a change relative to the next one.
RECENCY = 0.923
#: Changes further than this many mean deviations from the rate are pulled in.
OUTLIER = 2.0
#: The noise at which a rate is half trusted, and at which a series is half smooth.
DOUBTFUL = 0.0545
SMOOTH = 0.0348
#: Where a doubted rate is shrunk to, and the share of a rate lost at each step.
PRIOR_RATE = 0.0207
FADE = 0.114


def robust_rate(changes, weights):
    """Return the rate and the deviations from it, unmoved by a spike or a shift."""
    rate = dot(changes, weights)
    deviations = changes - rate
    for _ in range(2):
        most = OUTLIER * dot(np.abs(deviations), weights)
        deviations = np.clip(changes - rate, -most, most)
        pull = dot(deviations, weights)
        rate = rate + pull
        deviations = deviations - pull
    return rate, deviations


def law(changes, n_steps):
    """Return the cumulative change to expect, and the roughness of the changes."""
    known = np.isfinite(changes)
    changes = np.nan_to_num(changes)
    weights = known * RECENCY ** np.arange(changes.shape[-1])[::-1]
    weights /= weights.sum(axis=-1, keepdims=True)
    rate, deviations = robust_rate(changes, weights)
    noise = dot(np.abs(deviations), weights) + NOISE
    weighted = deviations * weights
    runs = dot(weighted[:, 1:], (known * deviations)[:, :-1])
    correlation = runs / (dot(weighted, deviations) + NOISE**2)

    trend = rate / (np.abs(rate) + noise)
    unclean = noise**2 / (noise**2 + (0.05 * rate) ** 2)
    shortness = 6 * np.minimum(dot(weights, weights), 0.2)
    noisiness = noise / DOUBTFUL
    doubt = unclean * shortness * noisiness**3 * np.exp(2.56 * correlation)
    doubt /= 1 + doubt * (rate**2 / noise / 2) ** 4
    prior = PRIOR_RATE * (1 + trend) * shortness**1.4 / noisiness**0.715
    shrunk = (rate + doubt * prior) / (1 + doubt)
    damping = 1 - unclean * FADE * shortness**1.4

    smooth = 1 / (1 + (noise / SMOOTH) ** 2)
    carry = 0.945 * smooth + 0.275 * correlation - 0.32 * np.abs(trend) - 0.0526
    momentum = carry * (changes[:, -1:] - shrunk)
    momentum += 0.129 * smooth * (changes[:, -2:-1] - shrunk)
    steps = np.arange(n_steps)
    moves = shrunk * damping ** (steps + 1) + momentum * 0.5**steps
    return moves.cumsum(axis=-1), 1 - np.abs(trend)


def forecast(windows, n_steps):
    """Forecast ``(row, time)`` windows; those that are not positive get NaN."""
    positive = ~(windows <= 0).any(axis=-1, keepdims=True)
    windows = np.where(positive, windows, 1)
    level = recent_level(windows)
    growth, curve_roughness = law(np.diff(np.log(windows)), n_steps)
    rise, line_roughness = law(np.diff(windows) / level, n_steps)
    curve = windows[:, -1:] * np.exp(growth)
    line = windows[:, -1:] + level * rise
    weight = line_roughness / (line_roughness + curve_roughness)
    return np.where(positive, line + weight * (curve - line), np.nan)
