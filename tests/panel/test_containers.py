"""pandas, NumPy, polars and Arrow give the same numbers."""

import pickle
from datetime import date

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import LOSS, YEARS, ahead, walk
from numpy.testing import assert_allclose

from skgrey import GM1N, GM11

NEXT = pytest.approx(33.06277, abs=1e-5)
LONDON = pd.date_range("2019-03-28", periods=7, tz="Europe/London")
tables = pytest.mark.parametrize("kind", [pl.DataFrame, pa.table])


@tables
@pytest.mark.parametrize(
    ("keys", "following"),
    [
        ({}, {}),
        ({"年份": list(YEARS)}, {"年份": 2019}),
        ({"when": [f"{year}年" for year in YEARS]}, {"when": 2019}),
        ({"t": list(range(0, 30, 5))}, {"t": 30}),
        ({"d": [date(year, 12, 31) for year in YEARS]}, {"d": date(2019, 12, 31)}),
        ({"d": list(LONDON[:6].to_pydatetime())}, {"d": LONDON[6]}),
        ({"month": list(range(201307, 201313))}, {"month": "2014-01"}),
        ({"week": list(range(201947, 201953))}, {"week": "2020-W01"}),
        ({"year": [2013] * 6, "month": list(range(7, 13))}, {"month": "2014-01"}),
        ({"id": ["a"] * 6, "year": list(YEARS)}, {"id": "a", "year": 2019}),
        (
            {"__index__0": [7] * 6, "__index__1": list(range(6))},
            {"__index__0": 7, "__index__1": 6},
        ),
    ],
)
def test_forecasts_come_back_with_their_ids_and_times(kind, keys, following):
    y = kind(keys | {"v": LOSS})
    model = pickle.loads(pickle.dumps(GM11().fit(y)))
    forecast = model.predict(1)
    assert type(forecast) is type(y)
    assert pl.DataFrame(forecast).to_dicts() == [following | {"v": NEXT}]


@pytest.mark.parametrize("y", [pl.Series("v", LOSS), pa.chunked_array([LOSS])])
def test_a_single_column(y):
    forecast = GM11().fit(y[:4]).update(y[4:]).predict(1)
    assert type(forecast) is type(y)
    assert forecast.to_numpy().tolist() == [NEXT]


@tables
def test_codes_in_text_are_ids_and_numbers_in_text_are_values(kind):
    keys = {"code": ["11"] * 6 + ["12"] * 6, "year": [*YEARS, *YEARS]}
    cells = [str(value) for value in LOSS] * 2
    forecast = GM11().fit(kind(keys | {"v": cells})).predict(1)
    assert pl.DataFrame(forecast).rows() == [("11", 2019, NEXT), ("12", 2019, NEXT)]
    with pytest.raises(ValueError, match=r"'—' at \('12', 2018\)"):
        GM11().fit(kind(keys | {"v": [*cells[:-1], "—"]}))


@tables
@pytest.mark.parametrize("timed", [True, False])
def test_drivers_are_matched_by_name(kind, timed):
    table = pd.DataFrame({"year": range(2013, 2023), "a": walk(10), "b": walk(10, 1)})
    table["y"] = table["a"] + 2 * table["b"]
    time = ["year"] * timed

    def part(rows, *columns):
        return kind(table[rows][[*time, *columns]].to_dict("list"))

    past = slice(8)
    model = GM1N().fit(part(past, "y"), part(past, "a", "b"))
    forecast = model.predict(2, part(slice(8, None), "b", "a"))
    X = table[["a", "b"]]
    expected = GM1N().fit(table["y"][:8], X[:8]).predict(2, X[8:])
    assert_allclose(forecast["y"].to_numpy(), expected)


@pytest.mark.parametrize("dtype", ["timestamp[us][pyarrow]", "date32[pyarrow]"])
def test_arrow_dtypes_in_pandas(dtype):
    months = pd.date_range("2020", periods=7, freq="MS")
    y = pd.Series([None, *LOSS[1:]], months[:6].astype(dtype), dtype="double[pyarrow]")
    forecast = GM11().fit(y).predict(1)
    assert forecast.to_dict() == {months[6]: ahead(GM11(), LOSS[1:])[0]}


@pytest.mark.parametrize(
    "X", [pl.DataFrame({"x": ["a"]}), pd.DataFrame(), [["a", "b"]], pa.array([1])]
)
def test_ignored_drivers_are_not_read(X):
    assert ahead(GM11(), LOSS, X=X).tolist() == [NEXT]


@pytest.mark.parametrize("X", [list("foo"), (), {"x": LOSS}])
def test_ignored_drivers_must_still_be_data(X):
    with pytest.raises(TypeError, match="type"):
        GM11().fit(LOSS, X)


@pytest.mark.parametrize(
    ("index", "expected"),
    [
        (pd.RangeIndex(2018, 2012, -1, name="year"), {"year": 2019}),
        (pd.period_range("2013", periods=6, freq="Y")[::-1], {"index": "2019"}),
        (
            pd.period_range("2013Q1", periods=6, freq="Q", name="t")[::-1],
            {"t": "2014Q3"},
        ),
    ],
)
def test_arrow_keeps_the_index_that_pandas_stored(index, expected):
    table = pa.Table.from_pandas(pd.DataFrame({"loss": LOSS[::-1]}, index))
    [row] = GM11().fit(table).predict(1).to_pylist()
    assert row == expected | {"loss": pytest.approx(33.063, abs=1e-3)}
