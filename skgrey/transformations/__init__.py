"""Transformations of a series before a model sees it."""

from skgrey.transformations._rolling_bounds import rolling_bounds

__all__ = ["rolling_bounds"]
