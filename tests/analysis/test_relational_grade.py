import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from helpers import LOSS, walk, yearly
from numpy.testing import assert_allclose
from sklearn.feature_selection import SelectKBest

from skgrey import grey_relational_grade


def test_relational_grades_by_hand():
    X = [[1, 2], [2, 2], [3, 5]]  # gaps 0 0 0 and 1 0 2
    assert_allclose(
        grey_relational_grade(X, [1, 2, 3], normalise="none"),
        [1, (1 / 2 + 1 + 1 / 3) / 3],
    )
    assert_allclose(
        grey_relational_grade(X, [1, 2, 3], method="absolute"), [1, 4.5 / 5]
    )


@pytest.mark.parametrize("normalise", ["mean", "first", "max", "minmax", "zscore"])
def test_relational_grades_ignore_units_and_row_order(normalise):
    y = yearly(walk(9))
    X = pd.DataFrame({"same": 1e9 * y, "flat": 3.0, "other": yearly(walk(9, 1))})
    grades = grey_relational_grade(X[::-1], y, normalise=normalise)
    assert_allclose(
        grades,
        grey_relational_grade(
            X.to_numpy() * [1, 7, 1e-6], y.to_numpy(), normalise=normalise
        ),
    )
    assert grades["same"] == pytest.approx(1)
    assert SelectKBest(grey_relational_grade, k=1).fit(
        X, y
    ).get_feature_names_out() == ["same"]


TABLE = pd.DataFrame({"a": yearly(walk(6)), "b": yearly(walk(6, 1)), "y": yearly(LOSS)})


@pytest.mark.parametrize("label", ["合  计", "Total", "六年间", 2019])
@pytest.mark.parametrize("method", ["deng", "absolute"])
def test_a_row_of_totals_is_refused(label, method):
    table = pd.concat([TABLE, TABLE.sum().to_frame(label).T])
    with pytest.raises(ValueError, match=f"{label}.*totals"):
        grey_relational_grade(table[["a", "b"]], table["y"], method=method)


def test_rows_may_be_regions_but_not_their_mean():
    table = TABLE.set_axis(list("uvwxyz"))
    assert_allclose(
        grey_relational_grade(table[["a", "b"]], table["y"]),
        grey_relational_grade(TABLE[["a", "b"]], TABLE["y"]),
    )
    table.loc["平均"] = table.mean()
    with pytest.raises(ValueError, match="平均"):
        grey_relational_grade(table[["a", "b"]], table["y"])


@pytest.mark.parametrize("kind", [pl.from_pandas, pa.table])
def test_a_year_column_of_polars_or_arrow_is_not_scored(kind):
    table = TABLE.rename_axis("年份").reset_index()
    grades = grey_relational_grade(
        kind(table[["年份", "a", "b"]][::-1]), kind(table[["年份", "y"]])
    )
    expected = grey_relational_grade(TABLE[["a", "b"]], TABLE["y"])
    assert grades.to_dict() == pytest.approx(expected.to_dict())


def test_relative_and_synthetic_degrees_by_hand():
    X = [[20, 1], [40, 1], [60, 3]]  # areas 40 and 1; as growth, 2 and 1
    y = [1, 2, 3]  # area 2
    assert_allclose(grey_relational_grade(X, y, method="relative"), [1, 4 / 5])
    assert_allclose(
        grey_relational_grade(X, y, method="synthetic", theta=0.3),
        [0.3 * 43 / 81 + 0.7, 4 / 5],
    )


@pytest.mark.parametrize("method", ["relative", "synthetic"])
def test_degrees_follow_time_and_need_a_start(method):
    X, y = TABLE[["a", "b"]], TABLE["y"]
    expected = grey_relational_grade(X, y, method=method)
    assert_allclose(grey_relational_grade(X[::-1], y[::-1], method=method), expected)
    with pytest.raises(ValueError, match="'b' of X starts at 0"):
        grey_relational_grade(X.assign(b=range(6)), y, method=method)
    with pytest.raises(ValueError, match="no coefficients"):
        grey_relational_grade(X, y, method=method, return_coefficients=True)


def test_the_table_of_coefficients():
    X = pd.DataFrame({"a": yearly([1, 2, 3]), "b": yearly([2, 2, 5])})
    grades, table = grey_relational_grade(
        X, yearly([1, 2, 3]), normalise="none", return_coefficients=True
    )
    assert table["b"].to_dict() == pytest.approx({2013: 1 / 2, 2014: 1, 2015: 1 / 3})
    assert_allclose(table.mean(), grades)


def test_standard_scores_ignore_the_origin():
    y = TABLE["y"]
    X = pd.DataFrame({"fahrenheit": 1.8 * y + 32, "other": TABLE["a"]})
    assert grey_relational_grade(X, y, normalise="zscore").iloc[0] == pytest.approx(1)
