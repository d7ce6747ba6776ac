import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import panel_of, walk, yearly
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

from skgrey import rolling_bounds


def test_rolling_bounds_keep_the_index_and_follow_time():
    y = yearly(walk(8), name="v")
    expected = y.rolling(3).agg(["min", "max"]).set_axis(["v_lower", "v_upper"], axis=1)
    assert_frame_equal(rolling_bounds(y[::-1]), expected[::-1])
    assert_frame_equal(
        rolling_bounds(panel_of(a=y, b=y).rename("v")), panel_of(a=expected, b=expected)
    )
    assert rolling_bounds(y.drop(2016)).dropna().index.tolist() == [2015, 2019, 2020]


def test_rolling_bounds_of_interval_columns():
    intervals = pd.Series(
        pd.IntervalIndex.from_tuples([(1, 4), (2, 3), (0, 2)]), name="v"
    )
    assert_allclose(rolling_bounds(intervals, 1), [[1, 4], [2, 3], [0, 2]])
    assert_allclose(rolling_bounds(intervals, 2)[1:], [[1, 4], [0, 3]])


def test_each_series_has_its_own_step():
    y = panel_of(a=yearly([3, 1, 2]), b=pd.Series([5, 9, 7], [2000, 2005, 2010]))
    assert_allclose(rolling_bounds(y, 2).dropna(), [[1, 3], [1, 2], [5, 9], [7, 9]])


@pytest.mark.parametrize("kind", [pl.DataFrame, pa.table])
def test_polars_and_arrow_come_back_in_their_kind(kind):
    data = kind({"year": [2015, 2014, 2013], "v": [2, 1, 3]})
    bounds = rolling_bounds(data, 2)
    assert type(bounds) is type(data)
    assert pl.DataFrame(bounds).rows()[:2] == [(2015, 1, 2), (2014, 1, 3)]
