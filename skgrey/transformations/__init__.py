"""Transformations of a series before a model sees it."""

from skgrey.transformations._buffer import BufferOperator
from skgrey.transformations._buffered import BufferedForecaster
from skgrey.transformations._rolling_bounds import rolling_bounds

__all__ = ["BufferOperator", "BufferedForecaster", "rolling_bounds"]
