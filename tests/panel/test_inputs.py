"""Data as people really save and type it."""

import io

import numpy as np
import pandas as pd
import pytest
from helpers import (
    FAMILY,
    FORECASTERS,
    LOSS,
    YEARS,
    ahead,
    panel_of,
    repairs_allowed,
    yearly,
)
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal, assert_series_equal
from sktime.forecasting.base import ForecastingHorizon

from skgrey import GM11, AutoGreyForecaster, GreyMarkovForecaster, GreyWarning

CLEAN = {2019: pytest.approx(33.06277, abs=1e-5)}


@repairs_allowed
@pytest.mark.parametrize("cls", FORECASTERS)
def test_flat_series_stay_flat(cls):
    assert_allclose(ahead(cls(), [5] * 6, 2), 5)
    assert_allclose(ahead(cls(), [0] * 6, 2), 0, atol=1e-12)


@repairs_allowed
@pytest.mark.parametrize("cls", [*FAMILY, GreyMarkovForecaster, AutoGreyForecaster])
def test_a_singular_design(cls):
    assert_allclose(ahead(cls(), [4, 0, 0, 0, 0], 2), 0, atol=1e-9)


def test_a_failed_ratio_test_alone_changes_nothing():
    y = [12, 30, 18, 45, 26, 60]
    assert ahead(GM11(), y)[0] == pytest.approx(63.6295, abs=1e-4)
    assert "fails the level-ratio test" in str(GM11().fit(y).summary())
    assert GM11(shift="ratio").fit(y).shift_ == pytest.approx(76.81, abs=0.01)


def test_a_huge_unit():
    assert ahead(GM11(), np.multiply(LOSS, 1e13))[0] == pytest.approx(
        33.06277e13, rel=1e-6
    )


@repairs_allowed
@pytest.mark.parametrize("cls", [GM11, GreyMarkovForecaster, AutoGreyForecaster])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_trend_through_zero_is_followed(cls, sign):
    assert 5 < sign * ahead(cls(), sign * np.array([-5, -3, -1, 1, 3, 5]))[0] < 9


@pytest.mark.parametrize("blank_cell", [False, True])
def test_a_missing_year_is_filled_and_named(blank_cell):
    y = yearly(100 * 1.1 ** np.arange(7)).drop(2016)
    with pytest.warns(GreyWarning, match="2016"):
        model = GM11().fit(y.reindex(range(2013, 2020)) if blank_cell else y)
    assert model.predict(1).to_dict() == {2020: pytest.approx(194.6, abs=0.1)}


def test_five_year_steps():
    model = GM11().fit(pd.Series([10, 20, 30, 40, 50], range(2000, 2021, 5)))
    assert model.predict(1).to_dict() == {2025: pytest.approx(66.959, abs=1e-3)}
    assert_series_equal(
        model.predict(ForecastingHorizon([2030], is_relative=False)), model.predict([2])
    )
    assert model.predict_residuals().index.tolist() == [2000, 2005, 2010, 2015, 2020]
    with pytest.raises(ValueError, match="2022 in fh falls between"):
        model.predict(ForecastingHorizon([2022], is_relative=False))


@pytest.mark.parametrize(
    "index",
    [
        pd.period_range("2013", periods=8, freq="Y"),
        pd.period_range("2013Q3", periods=8, freq="Q"),
        pd.to_datetime([f"{year}-01-01" for year in range(2013, 2021)]),
        pd.to_datetime([f"{year}-12-31" for year in range(2013, 2021)]),
        pd.to_datetime([f"{year}-06-15" for year in range(2013, 2021)]),
        pd.to_datetime([f"2013-{month}-15" for month in range(1, 9)]),
        pd.DatetimeIndex(list(pd.date_range("2013-01-31", periods=8, freq="ME"))),
        pd.DatetimeIndex(list(pd.bdate_range("2019-11-01", periods=8))),
        pd.date_range("2019-03-28", periods=8, tz="Europe/London"),
        pd.date_range("2019-11-01", periods=8, freq="6h"),
    ],
)
def test_periods_and_dates(index):
    y = pd.Series([10, 12, 14, 16, 18, 20], index[:6])
    model = GM11(spacing="fill").fit(y)
    assert model.predict(2).index.tolist() == index[6:].tolist()
    assert_allclose(model.predict(index[6:]), [22.848, 25.873], atol=1e-3)
    with pytest.warns(GreyWarning, match="interpolated"):
        model.fit(pd.Series(np.arange(10.0, 17), index[:7]).drop(index[2]))
    assert model.predict(1).index[0] == index[7]


@pytest.mark.parametrize(
    ("labels", "following"),
    [
        (["2013年10月", "2013年11月", "2013年12月", "2014年1月"], "2014-02"),
        ([201309, 201310, 201311, 201312], "2014-01"),
        (["2013Q2", "2013Q3", "2013Q4", "2014Q1"], "2014Q2"),
        (["2019/11/28", "2019/11/29", "2019/11/30", "2019/12/1"], "2019-12-02"),
    ],
)
def test_months_quarters_and_days_as_typed(labels, following):
    assert (
        GM11().fit(pd.Series(LOSS[:4], labels)).predict(1).index.astype(str)[0]
        == following
    )


@pytest.mark.parametrize(
    "y",
    [
        pd.Series(LOSS, [str(year) for year in YEARS]),
        pd.Series(LOSS, [f" {year}年" for year in YEARS]),
        pd.Series(LOSS, ["２０１３", 2014, "2015", 2016.0, "2017.0", "2018 年"]),
        pd.Series(LOSS, np.array(YEARS, dtype=float)),
        pd.Series(LOSS, pd.Index(YEARS, dtype="Int64"), dtype="Float64"),
        pd.Series(LOSS, pd.CategoricalIndex(YEARS)),
        pd.Series([str(value) for value in LOSS], YEARS),
        yearly(LOSS)[::-1],
        yearly(LOSS).sample(frac=1, random_state=0),
        yearly([np.nan, np.nan, *LOSS], 2011),
        pd.Series([None, *LOSS, " "], [None, *YEARS, "注：单位为亿元"]),
    ],
)
def test_a_yearbook_as_pandas_reads_it(y):
    before = y.copy()
    assert GM11().fit(y).predict(1).to_dict() == CLEAN
    assert_series_equal(y, before)


def test_a_spreadsheet_with_a_blank_row_and_column():
    text = (
        "年份,损失,\n"
        + "".join(f"{t},{v},\n" for t, v in zip(YEARS, LOSS, strict=True))
        + ",,\n"
    )
    assert GM11().fit(pd.read_csv(io.StringIO(text), index_col=0)).predict(
        1
    ).to_dict() == {"损失": CLEAN}


@pytest.mark.parametrize("container", [list, tuple, np.array])
def test_plain_sequences(container):
    assert GM11().fit(container(LOSS)).predict(1).tolist() == [CLEAN[2019]]


@pytest.mark.parametrize(
    ("y", "message"),
    [
        (pd.DataFrame({"year": YEARS, "loss": LOSS}), r"'year'.*set_index"),
        (pd.DataFrame({"t": YEARS, "loss": LOSS}), r"'t'.*set_index"),
        (pd.DataFrame([LOSS] * 4, columns=YEARS), r"years as columns.*\.T"),
        (pd.DataFrame([LOSS] * 2, ["a", "b"], YEARS), r"'a'.*transpose"),
        (pd.Series([*LOSS[:5], "1,637"], YEARS), r"'1,637' at 2018.*thousands"),
        (
            pd.Series(LOSS, [2013, 2014, 2015, 2015, 2016, 2017]),
            r"duplicate time 2015.*Keep one",
        ),
        (pd.Series(LOSS, [*YEARS[:5], "合计"]), r"合计.*totals"),
        (pd.Series(LOSS, [*YEARS[:5], None]), r"Row 6.*blank time"),
        (pd.Series(LOSS, [*YEARS[:5], 20018]), r"2017 and 20018.*mistyped"),
        (
            pd.Series(LOSS, [f"0{d}/02/2024" for d in range(1, 7)]),
            r"01/02/2024.*to_datetime",
        ),
        (yearly([*LOSS[:5], np.inf]), r"inf at 2018.*blank"),
        (yearly(LOSS[:3]), r"3 values.*at least 4"),
        (panel_of(A=yearly(LOSS), B=yearly(LOSS[:3])), r"'B' has 3 values.*at least 4"),
        (yearly([]), "empty"),
    ],
)
def test_errors_name_the_cause_the_place_and_the_remedy(y, message):
    with pytest.raises(ValueError, match=message):
        GM11().fit(y)


@pytest.mark.parametrize("fh", [[2019], 2019, ForecastingHorizon([2019, 2020])])
@pytest.mark.parametrize("index", [YEARS, pd.period_range("2013", "2018", freq="Y")])
def test_a_year_as_a_relative_horizon(fh, index):
    model = GM11().fit(pd.Series(LOSS, index))
    with pytest.raises(ValueError, match=r"2019.*is_relative=False"):
        model.predict(fh)
    assert model.predict(["2019"]).iloc[0] == CLEAN[2019]


def test_a_failed_call_changes_nothing():
    model = GM11().fit(yearly(LOSS), fh=[1])
    for call in (
        lambda: model.fit(yearly(LOSS[:3])),
        lambda: model.update(yearly([np.inf], 2019)),
        lambda: model.predict([2019]),
        lambda: model.update_predict_single(yearly([30], 2019), fh=[2020]),
    ):
        with pytest.raises(ValueError):
            call()
        assert model.predict().to_dict() == CLEAN


def test_later_edits_to_the_data_do_not_reach_the_model():
    y = yearly(LOSS).to_frame()
    model = GM11().fit(y)
    residuals = model.predict_residuals()
    y.iloc[:] = 0
    assert_frame_equal(model.update(None).predict_residuals(), residuals)


def test_a_masked_value_is_a_blank():
    y = np.ma.masked_array([999, *LOSS], [1] + [0] * 6)
    assert ahead(GM11(), y).tolist() == [CLEAN[2019]]


def test_a_year_column_among_many():
    table = pd.DataFrame(np.ones((6, 30)), YEARS).rename(columns={20: "年份"})
    with pytest.raises(ValueError, match="'年份' of y holds times"):
        GM11().fit(table)
