import numpy as np
import pandas as pd
import pytest
from helpers import LOSS, walk, yearly
from numpy.testing import assert_allclose
from sklearn.feature_selection import SelectKBest

from skgrey import accuracy_grade, grey_relational_grade, level_ratio_test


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
