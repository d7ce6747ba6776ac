"""Time in the wrong place, padding, and row numbers that are not times."""

from io import StringIO

import numpy as np
import pandas as pd
import pytest
from helpers import LOSS, YEARS, ahead, walk, yearly
from numpy.testing import assert_allclose

from skgrey import GM1N, GM11

NEXT = ahead(GM11(), LOSS)


def two_levels(first, last, names):
    index = pd.MultiIndex.from_product([first, last], names=names)
    return pd.Series(np.resize(LOSS, len(index)), index)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([two_levels(YEARS, range(11, 16), ["year", "code"])], "'year'.*swaplevel"),
        ([two_levels(YEARS, range(1, 5), [None, None])], "2013.*swaplevel"),
        ([pd.DataFrame([LOSS] * 4, [1101, 1102, 1103, 1104], YEARS)], "transpose"),
        ([pd.DataFrame(1, range(5), ["2013Q1", "2013Q2"])], "2013Q2.*transpose"),
        ([pd.DataFrame({"时间": range(1995, 2021, 5), "v": LOSS})], "时间.*set_index"),
        ([pd.DataFrame({"年月": range(201301, 201307), "v": LOSS})], "年月.*set_index"),
        ([pd.DataFrame({"year": YEARS})], "'year'.*set_index"),
        ([np.c_[YEARS], LOSS], "ForecasterRegressor"),
        ([list(YEARS), LOSS], "ForecasterRegressor"),
        ([pd.read_csv(StringIO("year;a\n2013;1\n"), index_col=0)], "separator"),
        ([pd.Series(LOSS[::-1]).iloc[::-1]], r"5, 4.*reset_index.*sort_index"),
    ],
)
def test_a_misplaced_time_is_refused(data, message):
    with pytest.raises(ValueError, match=message):
        GM11().fit(*data)


@pytest.mark.parametrize(
    "y",
    [
        two_levels([2013, 2014], range(6), ["year", "age"]),
        two_levels([2013, 2014], range(6), ["year", "month"]),
        two_levels([2013, 2014], range(1, 7), ["cohort", "month"]),
        two_levels([1001, 1002], range(1, 7), [None, "month"]),
        two_levels([2013, 2014], YEARS, [None, None]),
        pd.DataFrame({2013: LOSS, 2014: LOSS}).rename_axis("age"),
        pd.DataFrame({"time": LOSS, "cost": LOSS}),
        pd.Series(LOSS, range(0, 18, 3)),
        pd.Series(LOSS).rename_axis("t").iloc[::-1],
    ],
)
def test_look_alikes_are_forecast(y):
    assert_allclose(ahead(GM11(), y), NEXT[0])


def test_values_near_2000_are_values():
    y = np.array([2000, 2010, 2020, 2030])
    forecast = ahead(GM11(), pd.DataFrame({"a": y, "b": y}))
    assert_allclose(forecast, 2040, atol=0.1)


def test_notes_are_dropped_in_either_direction():
    text = "指标," + ",".join(f"{year}年" for year in YEARS) + "\n"
    text += "损失," + ",".join(map(str, LOSS)) + "\n注：示例\n续行\n"
    across = pd.read_csv(StringIO(text), index_col=0).T
    assert GM11().fit(across).predict(1).to_dict() == {"损失": {2019: NEXT[0]}}
    down = pd.Series([*LOSS, None], [*YEARS, "2018年为初步数"])
    assert GM11().fit(down).predict(1).to_dict() == {2019: NEXT[0]}


@pytest.mark.parametrize("n_new", [1, 4, 6])
def test_fresh_row_numbers_do_not_overwrite_the_past(n_new):
    y = np.arange(10.0, 14 + n_new)
    with pytest.raises(ValueError, match=r"row numbers from 0.*end at 3"):
        GM11().fit(pd.Series(y[:4])).update(pd.Series(y[4:]))


def test_row_numbers_may_repeat_or_revise_the_past():
    y = pd.Series(LOSS)
    assert_allclose(GM11().fit(y).update(y[3:]).predict(1), NEXT)
    slip = y.replace(48.5, 84.5)
    assert_allclose(GM11().fit(slip[:5]).update(y).predict(1), NEXT)
    assert_allclose(GM11().fit(slip).update(y[:1].rename_axis("t")).predict(1), NEXT)


@pytest.mark.parametrize("start", [0, 1, 2013])
def test_future_drivers_with_fresh_row_numbers_are_refused(start):
    x = yearly(walk(6), start, "x")
    model = GM1N(driver_forecaster=GM11()).fit(2 * x, x)
    with pytest.raises(ValueError, match="row numbers from 0"):
        model.predict(1, pd.DataFrame({"x": [200.0]}))


def test_an_array_that_begins_with_the_past():
    x = walk(8)
    y = 2 * x + walk(8, 1) / 50
    model = GM1N().fit(y[:6], x[:6])
    assert_allclose(model.predict(2, x), model.predict(2, x[6:]))
    with pytest.raises(ValueError, match="only the new values"):
        model.update(y, x)


def test_a_note_is_dropped_even_with_a_column_added_after_it():
    table = pd.DataFrame(
        {"a": [4, 5, 6, 8], "注：按可比价格计算。": None, "b": [2, 3, 4, 5]}
    )
    assert list(GM11().fit(table).predict(1)) == ["a", "b"]


def test_the_months_of_a_level_named_year_are_joined_in_any_century():
    y = two_levels([1753, 1754], range(1, 13), ["year", "month"])
    assert str(GM11().fit(y[-6:]).predict(1).index[0]) == "1755-01"
    with pytest.raises(ValueError, match="Name it 'quarter' or 'month'"):
        GM11().fit(y.rename_axis(["year", "period"]))
