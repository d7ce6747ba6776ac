"""Prediction quantiles around any point forecast.

The network of the automatic forecast also says how far outcomes fall from it. A
forecast that strays from the automatic one is usually the one that is wrong, so the
distance between the two widens its interval.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from skgrey._typing import Array, Setting
from skgrey.kernels.changes import MEMORY
from skgrey.kernels.growth import fit_growth
from skgrey.kernels.laws import Doubt, Growth

#: The weight of the distance from the trusted forecast, as fitted by
#: ``benchmarks/fit_constants.py``.
DISAGREEMENT = 0.9


def central_levels(coverage: Setting) -> Array:
    """Return the lower and the upper level of each coverage in turn."""
    return (0.5 + np.outer(coverage, [-0.5, 0.5])).ravel()


def widen(reach: Array, distance: Array, level: Setting) -> Array:
    """Add the doubt about a forecast that lies at a distance from the trusted one."""
    doubt = DISAGREEMENT * ndtri(level) * distance
    return np.sqrt(reach**2 + doubt**2)


@dataclass(frozen=True, eq=False)
class Noise:
    """How far outcomes fall from a trusted ``(series, step)`` forecast, the centre."""

    centre: Array
    #: The recent size of each series.
    level: Array
    #: The side of zero on which it lies. Errors grow with a forecast only on that side.
    side: Array
    doubt: Doubt

    def quantiles(self, forecast: Array, levels: Array) -> Array:
        """Return ``(series, step, level)`` quantiles whose median is the forecast."""
        result = np.empty((*forecast.shape, len(levels)), order="F")
        distance = forecast - self.centre
        size = np.maximum(self.side * self.centre, self.level)
        # Near zero or across it, a width relative to the forecast means nothing.
        unit = np.maximum(self.side * forecast, self.level / 4)
        for column, level in enumerate(levels):
            deviate = abs(ndtri(level))
            reach = size * self.doubt.reach(int(level > 0.5), deviate, size.shape[1])
            width = _never_narrower(widen(reach, distance, level), unit)
            result[..., column] = forecast + np.sign(level - 0.5) * width
        return result


def _never_narrower(width: Array, unit: Array) -> Array:
    """Let no width be a smaller share of its unit than the one before."""
    relative = width / unit
    for step in range(1, width.shape[1]):
        np.maximum(relative[:, step], relative[:, step - 1], out=relative[:, step])
    return relative * unit


def growth_noise(growth: Growth, observed: Array, n_steps: int) -> Noise:
    """Return the noise around the forecast of fitted laws."""
    # Filled values lie on a line, which hides a share of the noise.
    share_observed = observed[:, -MEMORY:].mean(axis=1, keepdims=True)
    scale = growth.doubt.scale / np.sqrt(share_observed)
    doubt = growth.doubt._replace(scale=scale)
    return Noise(growth.forecast(n_steps), growth.level, growth.side, doubt)


def series_noise(values: Array, observed: Array, n_steps: int) -> Noise:
    """Measure the noise by the series' own changes, around the automatic forecast."""
    return growth_noise(fit_growth(values), observed, n_steps)
