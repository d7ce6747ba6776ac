"""Time labels, and the axes that they lie on."""

import numpy as np
import pandas as pd
import pytest
from helpers import LOSS, ahead
from numpy.testing import assert_allclose

from skgrey import GM11, AutoGreyForecaster
from skgrey.panel import read_series

YEARS = range(2006, 2012)


def two_years(form, parts):
    return [form.format(year, part) for year in (2022, 2023) for part in parts][-6:]


def axis_of(labels):
    return read_series(pd.Series(1.0, labels), "y").axis


@pytest.mark.parametrize(
    ("labels", "following"),
    [
        ([f"{k}-{(k + 1) % 100:02}" for k in YEARS], "2012"),
        ([f"{k}/{(k + 1) % 100:02}" for k in range(1996, 2002)], "2002"),
        ([f"{k}—{k + 1}学年" for k in YEARS], "2012"),
        ([k * 100 + (k + 1) % 100 for k in YEARS], "2012"),
        ([f"FY {k}" for k in YEARS], "2012"),
        ([f"1987 {k}" for k in ["Jan", "Feb", "Mar", "Apr", "May", "Jun"]], "1987-07"),
        (
            [
                f"{k}-1987"
                for k in ["July", "August", "Sept.", "October", "Nov", "December"]
            ],
            "1988-01",
        ),
        (list(range(185407, 185413)), "1855-01"),
        ([1749 + k / 12 for k in range(6)], "1749-07"),
        ([f"{k}年底" for k in YEARS], "2012"),
        ([f"二〇一{k}年" for k in "三四五六七八"], "2019"),
        ([k * 10000 + 1231 for k in YEARS], "2012-12-31"),
        ([20200331, 20200630, 20200930, 20201231, 20210331, 20210630], "2021-09-30"),
        ([20191229, 20191230, 20191231, 20200101, 20200102, 20200103], "2020-01-04"),
        (two_years("{}年第{}季度", "一二三四"), "2024Q1"),
        (two_years("{}年{}季度", "1234"), "2024Q1"),
        (two_years("Q{1} {0}", "1234"), "2024Q1"),
        (two_years("{}年{}月末", ["七", "八", "九", "十", "十一", "十二"]), "2024-01"),
        ([f"{k}年{h}半年" for k in (2021, 2022, 2023) for h in "上下"], "2024Q1"),
        ([20211, 20212, 20221, 20222, 20231, 20232], "2024Q1"),
        ([20193, 20194, 20201, 20202, 20203, 20204], "2021Q1"),
        ([201950, 201951, 201952, 202001, 202002, 202003], "2020-01-20/2020-01-26"),
        ([f"2020-W{week}" for week in range(48, 54)], "2021-01-04/2021-01-10"),
        (pd.RangeIndex(201307, 201313, name="month"), "2014-01"),
        (pd.RangeIndex(201307, 201313), "2014-01"),
        (pd.RangeIndex(20131, 20137), "20137"),
        ([f"2021-{month}-30" for month in range(7, 13)], "2022-01-30"),
        (
            [
                *(f"2020-{month}-29" for month in (9, 10, 11, 12)),
                "2021-1-29",
                "2021-2-28",
            ],
            "2021-03-29",
        ),
        ([f"{year}-06-15" for year in range(2016, 2020)], "2020-06-15"),
    ],
)
def test_evenly_spaced_labels_give_the_numbers_of_a_list(labels, following):
    y = pd.Series(LOSS[: len(labels)], labels)
    forecast = GM11().fit(y).predict(2)
    assert forecast.index.astype(str)[0] == following
    assert_allclose(forecast, ahead(GM11(), y.tolist(), 2))
    if len(y) > 4:
        updated = GM11().fit(y.iloc[:-1]).update(y.iloc[-1:])
        assert_allclose(updated.predict(2), forecast)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([201901, 201902, 201903, 201904, 202001, 202002], "quarters or months"),
        ([201910, 201911, 201912, 201913, 202001, 202002], "201913.*Correct"),
        (["2019Q1", "2019Q2", "2019Q5"], "2019Q5"),
        (["2019-11", "2019-12", "2019-13"], "2019-13"),
        (["2001-2005", "2006-2010"], "2001-2005"),
        (["2019Q1", "2019Q2", "2019年"], "2019年"),
    ],
)
def test_doubtful_labels_are_named(labels, message):
    with pytest.raises(ValueError, match=message):
        axis_of(labels)


@pytest.mark.parametrize(
    ("parts", "names", "following"),
    [
        ([1, 2, 3, 4], ["year", "quarter"], "2024Q1"),
        (["一季度", "二季度", "三季度", "四季度"], [None, None], "2024Q1"),
        (range(1, 13), ["年份", "月份"], "2024-01"),
    ],
)
def test_a_year_and_its_parts_are_one_time(parts, names, following):
    index = pd.MultiIndex.from_product([[2022, 2023], parts], names=names)
    y = pd.Series(100 * 1.02 ** np.arange(len(index)), index)
    forecast = GM11().fit(pd.concat({"a": y})).predict(1)
    assert [(key, str(time)) for key, time in forecast.index] == [("a", following)]
    assert_allclose(forecast, ahead(GM11(), y.tolist()))


def test_year_month_and_day_levels():
    days = pd.date_range("2019-12-28", periods=6)
    levels = [days.year, days.month, days.day]
    y = pd.Series(LOSS, pd.MultiIndex.from_arrays(levels, names=["年", "月", "日"]))
    assert GM11().fit(y).predict(1).index[0] == pd.Timestamp("2020-01-03")


@pytest.mark.parametrize(
    ("freq", "season"),
    {
        "YS": 1, "QE": 4, "2QS": 2, "MS": 12, "3MS": 4, "5MS": 1, "W": 52, "7D": 52,
        "D": 7, "2D": 1, "B": 5, "h": 24, "6h": 4, "15min": 96,
        pd.DateOffset(months=3): 4,
    }.items(),
)  # fmt: skip
def test_the_season_of_dates(freq, season):
    assert axis_of(pd.date_range("2020", periods=6, freq=freq)).season == season


@pytest.mark.parametrize(
    ("freq", "season"), {"Y": 1, "Q": 4, "3M": 12, "W": 52, "6h": 24}.items()
)
def test_the_season_of_periods_counts_their_base(freq, season):
    assert axis_of(pd.period_range("2020", periods=6, freq=freq)).season == season


def test_only_integers_that_stand_for_other_times_are_coded():
    assert axis_of([201312, 201401]).coded
    assert axis_of([20131231, 20141231]).coded
    assert not axis_of([2013, 2014]).coded
    assert not axis_of(["2013-12", "2014-01"]).coded


@pytest.mark.parametrize(
    "index",
    [
        pd.date_range("2023-08-27", periods=7, tz="America/Santiago"),
        pd.date_range("2200", periods=7, freq="10YS", unit="ns"),
    ],
)
def test_dates_past_the_horizon_do_not_matter(index):
    assert GM11().fit(pd.Series(LOSS, index[:6])).predict(1).index[0] == index[6]


@pytest.mark.parametrize("n_known", [12, 15])
def test_one_new_decimal_year_is_read_as_a_month(n_known):
    y = pd.Series(np.arange(50.0, 66), 2007 + np.arange(16) / 12)
    model = GM11().fit(y.iloc[:n_known]).update(y.iloc[[n_known]])
    assert model.predict(1).equals(GM11().fit(y.iloc[: n_known + 1]).predict(1))


def test_dates_without_a_century_are_refused():
    with pytest.raises(ValueError, match="without a century"):
        axis_of([861229, 861230, 861231, 870102])


def test_whole_years_as_floats_stay_years_beside_yearly_periods():
    y = pd.Series(LOSS, pd.period_range("2013", periods=6, freq="Y"))
    x = np.array([70.0, 69, 66, 63, 58, 57])
    model = AutoGreyForecaster().fit(y, pd.Series(x, np.arange(2013.0, 2019)))
    assert_allclose(model.elasticities_, AutoGreyForecaster().fit(y, x).elasticities_)
