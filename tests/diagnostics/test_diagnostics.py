import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import LOSS, walk, yearly

from skgrey import accuracy_grade, level_ratio_test
from skgrey.diagnostics import ratio_test


def test_the_level_ratio_test():
    test = level_ratio_test(yearly(LOSS)[::-1])
    assert (test.passed, test.shift, test.upper) == (
        True,
        0,
        pytest.approx(np.exp(2 / 7)),
    )
    assert test.ratios[2014] == 48.5 / 47


@pytest.mark.parametrize(
    "y", [[12, 30, 18, 45, 26, 60], [3, 0, 2, 0, 1, 4], [-5, -1, 2, 4]]
)
def test_the_shift_is_the_smallest_that_passes(y):
    shift = level_ratio_test(y).shift
    assert level_ratio_test(np.add(y, shift)).passed
    assert not level_ratio_test(np.add(y, 0.999 * shift)).passed


def test_accuracy_by_hand():
    result = accuracy_grade([10, 20, 0, 30], [15, 21, 1, 27])
    assert result.mean_relative_error == pytest.approx(
        0.075
    )  # without the first and the zero
    assert pytest.approx(np.sqrt(8 / 125)) == result.C
    assert (result.P, result.grade, list(result.grades.values())) == (1, 3, [3, 1, 1])
    assert accuracy_grade([1, 2, 3, 4], [4, 3, 2, 1]).grade == 5


def test_a_flat_series_has_no_c():
    result = accuracy_grade([5] * 6, [5] * 6)
    assert np.isnan(result.C) and result.grades["C"] is None and result.grade == 1


def test_series_are_matched_by_time():
    fitted = yearly(LOSS) + walk(6) / 100
    assert accuracy_grade(yearly(LOSS)[::-1].rename(str), fitted) == accuracy_grade(
        LOSS, fitted
    )
    with pytest.raises(ValueError, match="a value for each"):
        accuracy_grade(yearly(LOSS), fitted[1:])


def test_no_ratio_is_taken_across_a_gap():
    y = yearly([10, 20, np.nan, 500, 510])
    limit = np.exp(2 / 5)
    for test in (
        level_ratio_test(y),
        level_ratio_test(y.dropna()),
        ratio_test(y.to_numpy(), y.index),
    ):
        assert test.ratios.dropna().to_dict() == {2014: 0.5, 2017: 500 / 510}
        assert test.upper == pytest.approx(limit)
        assert (20 + test.shift) / (10 + test.shift) == pytest.approx(limit)


def test_values_without_neighbours_cannot_be_tested():
    with pytest.raises(ValueError, match="neighbouring"):
        level_ratio_test(pd.Series([1, 2, 3], [2010, 2012, 2015]))


@pytest.mark.parametrize("kind", [pl.DataFrame, pa.table])
def test_polars_and_arrow(kind):
    y = kind({"year": list(range(2018, 2012, -1)), "v": LOSS[::-1]})
    fitted = yearly(LOSS) + 1
    assert level_ratio_test(y).ratios[2014] == 48.5 / 47
    assert accuracy_grade(y, fitted) == accuracy_grade(LOSS, fitted)
