"""The level-ratio test, which asks whether a series suits GM(1,1)."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE
from skgrey.kernels.level_ratio import ratio_limit
from skgrey.panel import read_series


@dataclass(frozen=True, eq=False)
class LevelRatioTest:
    """The result of :func:`level_ratio_test`."""

    #: Whether every ratio is within the bounds.
    passed: bool
    #: ``x(k-1) / x(k)``, labelled with the time of k.
    ratios: pd.Series
    lower: float
    upper: float
    #: The smallest constant that, added to the series, makes it pass.
    shift: float


def level_ratio_test(y: Any) -> LevelRatioTest:
    """Test whether neighbouring values are close enough for GM(1,1).

    Each ratio ``x(k-1) / x(k)`` must lie within ``exp(±2 / (n + 1))``. Only
    observed values count towards n, and no ratio is taken across a gap.

    Parameters
    ----------
    y : series, table, list or array
        One series.

    Returns
    -------
    LevelRatioTest

    Examples
    --------
    >>> from skgrey import level_ratio_test
    >>> test = level_ratio_test([12, 30, 18, 45, 26, 60])
    >>> test.passed, round(test.shift, 2)
    (False, 76.81)
    """
    table = read_series(y, "y")
    observed = ~np.isnan(table.values[0])
    if observed.sum() < 2:
        raise ValueError("y needs at least 2 values.")
    values = table.values[0, observed]
    ticks = table.ticks[observed]
    gaps = np.diff(ticks)
    neighbours = gaps == np.gcd.reduce(gaps)
    if not neighbours.any():
        raise ValueError(
            f"y has no two values at neighbouring times ({table.axis.text(ticks)}), "
            "so it has no ratio to test. Pass evenly spaced values."
        )
    labels = table.axis.labels(ticks).rename(table.time_name)
    test = _test_pairs(values, labels, neighbours)
    return replace(test, ratios=test.ratios[neighbours])


def ratio_test(values: Array, labels: pd.Index) -> LevelRatioTest:
    """Apply the level-ratio test to evenly spaced values.

    Parameters
    ----------
    values : array of shape (n_times,)
        NaN where nothing was observed.
    labels : Index of length n_times

    Returns
    -------
    LevelRatioTest
        It has a ratio for each label but the first, which is NaN beside a gap.

    Examples
    --------
    >>> import numpy as np
    >>> import pandas as pd
    >>> test = ratio_test(np.array([4, 5, np.nan, 50]), pd.RangeIndex(2013, 2017))
    >>> test.passed, test.ratios.tolist()
    (True, [0.8, nan, nan])
    """
    observed = ~np.isnan(values)
    return _test_pairs(values, labels, observed[:-1] & observed[1:])


@np.errstate(all="ignore")
def _test_pairs(values: Array, labels: pd.Index, tested: Array) -> LevelRatioTest:
    """Test the marked pairs of consecutive values."""
    limit = ratio_limit(int((~np.isnan(values)).sum()))
    earlier = values[:-1]
    later = values[1:]
    ratios = earlier / later
    sizes = np.abs(np.log(ratios[tested]))
    passed = bool((sizes <= np.log(limit) + NOISE).all())
    shift = 0.0 if passed else _needed_shift(earlier[tested], later[tested], limit)
    labelled = pd.Series(ratios, labels[1:])
    return LevelRatioTest(passed, labelled, 1 / limit, limit, shift)


def _needed_shift(earlier: Array, later: Array, limit: float) -> float:
    """Solve (high + shift) / (low + shift) = limit for the worst pair."""
    high = np.maximum(earlier, later)
    low = np.minimum(earlier, later)
    return max(float((high - limit * low).max()) / (limit - 1), 0.0)
