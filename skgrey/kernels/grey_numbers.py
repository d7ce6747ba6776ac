"""Interval grey numbers as a kernel and a greyness.

A possibility function is a trapezoid over the interval. Its top runs from the share
``left`` of the way to the share ``right``; 0 and 1 make it flat. A ``shape``
holds the two along its first axis.
"""

import numpy as np

from skgrey._typing import Array, Setting


def trapezoid(left: Setting, right: Setting) -> tuple[Array, Array]:
    """Return the centroid, and the deviation relative to a flat function's."""
    area = (1 + right - left) / 2
    centroid = np.asarray((1 + right + right**2 - left**2) / 6 / area)
    mean_square = (1 + right + right**2 + right**3 - left**3) / 12 / area
    variance = mean_square - centroid**2
    return centroid, np.sqrt(12 * variance)  # a flat function's variance is 1/12


def to_kernel(
    lower: Array, upper: Array, shape: Array, span: float
) -> tuple[Array, Array]:
    """Return the kernel and the greyness, in a domain of length ``span``."""
    centroid, deviation = trapezoid(*shape)
    width = upper - lower
    kernel = lower + centroid * width
    greyness = deviation * width / span
    return kernel, greyness


def to_bounds(
    kernel: Array, greyness: Array, shape: Array, span: float
) -> tuple[Array, Array]:
    """Invert ``to_kernel``. A negative greyness gives an interval of no width."""
    centroid, deviation = trapezoid(*shape)
    width = np.maximum(greyness, 0) * span / deviation
    lower = kernel - centroid * width
    upper = kernel + (1 - centroid) * width
    return lower, upper
