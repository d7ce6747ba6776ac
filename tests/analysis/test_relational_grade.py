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


@pytest.mark.parametrize("normalise", ["mean", "first", "minmax"])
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
