import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from skgrey import GreyClustering, GreyWarning

REGIONS = pd.DataFrame(
    {"income": [21.0, 35, 52, 48], "jobless": [9.0, 6, 3, 4]}, list("wxyz")
)
FUNCTIONS = [(None, None, 20, 40), (20, 40, 50, 70), (50, 80, None, None)]


def test_brazils_disaster_years():
    """Printed in Pedro4064/Grey-Systems---Natural-Desaster-Assesment."""
    table = [
        [5, 115, 812, 12380, 46429, 1, 531830, 24734, 360, 87154580],
        [1, 71, 29, 2516, 15521, 0, 264969, 16362, 229, 30351270],
        [0, 24, 0, 2908, 23701, 46, 351192, 39584, 147, 95702690],
        [2, 346, 8, 1440, 18321, 916, 243990, 16636, 223, 718659800],
        [5, 133, 1, 638, 18171, 0, 907599, 30764, 442, 76807820],
        [4, 44, 4, 243, 2111, 0, 353810, 9449, 72, 25210290],
        [1, 6, 1, 339, 3579, 0, 501589, 15539, 9, 28275990],
        [0, 8, 187, 17, 70, 0, 1252656, 1187, 4, 1892718],
        [0, 27, 0, 12, 397, 0, 561831, 38537, 28, 156373500],
        [1, 55, 2, 505, 3769, 0, 1432877, 31956, 16, 26453160],
        [7, 2976, 67, 7126, 56967, 3, 4976248, 55053, 338, 232761000],
    ]
    printed = [
        [0.377213, 0.122787, 0.5],
        [0.697489, 0.259024, 0.043487],
        [0.581288, 0.283263, 0.135448],
        [0.39112, 0.364084, 0.244796],
        [0.519112, 0.239955, 0.240933],
        [0.9, 0.029412, 0.070588],
        [0.98163, 0.01837, 0],
        [0.8, 0.164736, 0.035264],
        [0.8, 0.104048, 0.095952],
        [0.8, 0.135757, 0.064243],
        [0.167327, 0.106006, 0.726668],
    ]
    model = GreyClustering().fit(table)
    assert_allclose(model.coefficients_, printed, rtol=0, atol=2e-6)
    assert_allclose(model.centres_[0], [1.181818182, 2.363636364, 4.681818182])
    assert model.labels_.tolist() == [2, *[0] * 9, 2]
    again = GreyClustering(centres=model.centres_, weights=[0.1] * 10).fit(table)
    assert_allclose(again.coefficients_, printed, rtol=0, atol=2e-6)


@given(st.integers(0, 999), st.integers(2, 7))
def test_centre_points_interpolate_and_a_cost_is_a_negated_benefit(seed, n_classes):
    table = np.random.default_rng(seed).lognormal(size=(9, 3))
    model = GreyClustering(n_classes, cost=[0], weights="entropy").fit(table)
    negated = table * [-1e9, 1, 1e-9] + [0, 50, 0]
    twin = GreyClustering(n_classes, weights="entropy").fit(negated)
    assert_allclose(model.coefficients_, twin.coefficients_, atol=1e-9)
    by_criterion = [
        [np.interp(values, centres, peak) for peak in np.eye(n_classes)]
        for values, centres in zip(negated.T, twin.centres_, strict=True)
    ]
    expected = np.transpose(by_criterion) @ twin.weights_
    assert_allclose(twin.coefficients_, expected, atol=1e-9)


@given(st.integers(0, 999))
def test_by_the_median_a_better_row_is_never_in_a_lower_class(seed):
    table = np.random.default_rng(seed).random((40, 3))
    labels = GreyClustering(4, cost=[1], rule="median").fit_predict(table)
    merit = table * [1, -1, 1]
    dominates = (merit[:, None] >= merit).all(axis=-1)
    assert (labels[:, None] >= labels)[dominates].all()


def test_classes_run_from_worst_to_best():
    model = GreyClustering(["poor", "fair", "good"], cost="jobless").fit(REGIONS)
    assert model.assignments_.tolist() == ["poor", "fair", "good", "good"]
    assert (model.assignments_ >= "fair").sum() == 3
    new = pd.DataFrame({"income": [1e6, 0], "jobless": [0, 50]})
    assert model.predict(new).tolist() == [2, 0]


def test_given_functions_with_variable_weights_by_hand():
    other = [(None, None, 10, 30), (10, 30, None, 60), (30, 60, np.inf, np.inf)]
    model = GreyClustering(functions=[FUNCTIONS, other], weights="variable")
    model.fit([[30, 45], [60, 5]])
    assert_allclose(model.centres_, [[20, 45, 80], [10, 30, 60]])
    assert_allclose(model.weights_, [[2 / 3, 0.6, 4 / 7], [1 / 3, 0.4, 3 / 7]])
    expected = [[1 / 3, 0.5, 3 / 14], [1 / 3, 0.3, 4 / 21]]
    assert_allclose(model.coefficients_, expected)
    assert model.labels_.tolist() == [1, 0]


def test_a_standard_grades_a_single_row_and_falling_centres_are_a_cost():
    centres = {"jobless": [10, 6, 2], "income": [20, 40, 60]}
    for cost in None, ["jobless"]:
        model = GreyClustering(centres=centres, cost=cost).fit(REGIONS[2:3])
        assert_allclose(model.coefficients_, [[0, 0.325, 0.675]])


def test_a_row_that_no_function_reaches_has_no_class():
    model = GreyClustering(functions=[(0, 0, 1, 2), (1, 2, 3)])
    with pytest.warns(GreyWarning, match="1 of the rows, such as 2"):
        model.fit(pd.DataFrame({"x": [0, 2.5, 9]}))
    assert model.labels_.tolist() == [0, 1, -1]
    assert model.assignments_.isna().tolist() == [False, False, True]
    assert "no class: 2" in " ".join(repr(model.summary()).split())


def test_a_tie_goes_to_the_lower_class_and_is_reported():
    model = GreyClustering().fit(REGIONS)
    assert model.assignments_["w"] == 0
    assert "lowest of them: w; y; z." in model.summary().to_markdown()


@pytest.mark.parametrize("weights", ["equal", "entropy", "variable"])
def test_a_constant_criterion_changes_nothing(weights):
    with pytest.warns(GreyWarning, match="'flat'"):
        model = GreyClustering(weights=weights).fit(REGIONS.assign(flat=0))
    expected = GreyClustering(weights=weights).fit(REGIONS)
    assert_allclose(model.coefficients_, expected.coefficients_)
    assert_array_equal(model.predict(REGIONS.assign(flat=5)), expected.labels_)


def test_variable_weights_need_like_units():
    with pytest.warns(GreyWarning, match="'income' swamps 'jobless'"):
        GreyClustering(weights="variable").fit(REGIONS * [1000, 1])


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"classes": 1}, "classes must be"),
        ({"classes": ["a", "a"]}, "different names"),
        ({"classes": 4, "centres": [1, 2, 3]}, "4 classes, but 3"),
        ({"centres": [1, 2], "functions": FUNCTIONS}, "not both"),
        ({"centres": [1, 3, 2]}, "'income'.*rise or fall"),
        ({"centres": [[1, 2], [1, 2, 3]]}, "2 for 'income' but 3 for 'jobless'"),
        ({"centres": {"income": [1, 2]}}, "no entry for 'jobless'"),
        ({"centres": {"incomes": [1, 2]}}, "Did you mean 'income'"),
        ({"centres": [1, 2], "cost": "jobless"}, "'jobless' is a cost.*reverse"),
        ({"functions": [(3, 2, 1), (1, 2, 3)]}, "rising order"),
        ({"functions": [(1, 2), (2, 3)]}, "rising order"),
        ({"centres": [-1, 2], "weights": "variable"}, "'income' is not positive"),
    ],
)
def test_faulty_parameters(params, message):
    with pytest.raises(ValueError, match=message):
        GreyClustering(**params).fit(REGIONS)
