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
    square = (1 + right + right**2 + right**3 - left**3) / 12 / area
    return centroid, np.sqrt(12 * (square - centroid**2))


def to_kernel(
    lower: Array, upper: Array, shape: Array, span: float
) -> tuple[Array, Array]:
    """Return the kernel and the greyness, in a domain of length ``span``."""
    centroid, deviation = trapezoid(*shape)
    return lower + centroid * (upper - lower), deviation * (upper - lower) / span


def to_bounds(
    kernel: Array, greyness: Array, shape: Array, span: float
) -> tuple[Array, Array]:
    """Invert ``to_kernel``. A negative greyness gives an interval of no width."""
    centroid, deviation = trapezoid(*shape)
    width = np.maximum(greyness, 0) * span / deviation
    return kernel - centroid * width, kernel + (1 - centroid) * width
