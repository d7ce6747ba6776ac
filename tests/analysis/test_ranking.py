import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import rankdata

from skgrey import GreyRelationalAnalysis, GreyWarning

OFFERS = pd.DataFrame(
    {"price": [9.0, 7, 8, 11], "quality": [90.0, 85, 70, 80], "ph": [7.0, 6, 7.5, 9]},
    list("ABCD"),
)


def grades(table=OFFERS, **params):
    return GreyRelationalAnalysis(**params).fit(table).grades_


def test_six_suppliers():
    """Printed in xyfJASON/mathematical-modeling-python, Grey Relational Analysis."""
    table = [
        [0.83, 326, 21, 3.2, 0.2, 0.15, 250, 0.23, 0.87],
        [0.9, 295, 38, 2.4, 0.25, 0.2, 180, 0.15, 0.95],
        [0.99, 340, 25, 2.2, 0.12, 0.14, 300, 0.27, 0.99],
        [0.92, 287, 19, 2.0, 0.33, 0.09, 200, 0.3, 0.89],
        [0.87, 310, 27, 0.9, 0.2, 0.15, 150, 0.18, 0.82],
        [0.95, 303, 10, 1.7, 0.09, 0.17, 175, 0.26, 0.94],
    ]
    model = GreyRelationalAnalysis(cost=[1, 2, 3]).fit(table)
    printed = [0.46299243, 0.55599428, 0.64907363, 0.6527227, 0.493562, 0.61301504]
    first = [0.333333, 0.40458, 0.56, 0.333333, 0.48, 0.52381, 0.6, 0.517241, 0.414634]
    assert_allclose(model.grades_, printed, rtol=0, atol=1e-8)
    assert_allclose(model.coefficients_[0], first, rtol=0, atol=1e-6)
    assert model.ranks_.tolist() == [6, 4, 2, 1, 5, 3]


def test_entropy_with_a_margin():
    """Printed in the manual of the R package mathmodels, under entropy_weight."""
    model = GreyRelationalAnalysis(cost=[1], weights="entropy", entropy_margin=0.002)
    model.fit([[3, 10], [5, 20], [2, 15], [7, 25]])
    assert_allclose(model.weights_, [0.5452618, 0.4547382], rtol=0, atol=1e-7)
    scores = 100 * (0.002 + 0.996 * model.normalised_) @ model.weights_
    assert_allclose(scores, [56.35354, 47.88215, 30.39461, 54.50808], rtol=0, atol=1e-5)


def test_entropy_of_values_that_are_already_normalised():
    """Printed in hacheyz/PMMAA, section 14.3, after Si Shoukui's textbook."""
    table = np.array(
        [
            [0.4671, 0.3662, 0.5056, 0.4931, 0.4811, 0.7089],
            [0.5839, 0.6591, 0.455, 0.401, 0.2887, 0.3544],
            [0.4204, 0.4882, 0.5308, 0.5853, 0.6736, 0.4962],
            [0.5139, 0.4394, 0.5056, 0.5392, 0.4811, 0.3544],
        ]
    )
    model = GreyRelationalAnalysis(weights="entropy", normalise="none").fit(table)
    scores = table / table.sum(axis=0) @ model.weights_
    assert_allclose(scores, [0.2787, 0.21, 0.2865, 0.2248], rtol=0, atol=1e-4)


@pytest.mark.parametrize(
    ("params", "normalised"),
    [
        ({"target": {"ph": 7}}, [1, 0.5, 0.75, 0]),
        ({"target": {"ph": (6.5, 8)}}, [1, 0.5, 1, 0]),
        ({"target": {"ph": 10}}, [0.25, 0, 0.375, 0.75]),
        ({"cost": "ph"}, [2 / 3, 1, 0.5, 0]),
        ({"cost": "ph", "normalise": "ratio"}, [6 / 7, 1, 0.8, 2 / 3]),
        ({"normalise": "ratio"}, [7 / 9, 6 / 9, 7.5 / 9, 1]),
    ],
)
def test_one_criterion_by_hand(params, normalised):
    model = GreyRelationalAnalysis(rho=0.4, **params).fit(OFFERS[["ph"]])
    gaps = 1 - np.array(normalised)
    cushion = 0.4 * gaps.max()
    assert_allclose(model.normalised_["ph"], normalised)
    assert_allclose(model.grades_, (gaps.min() + cushion) / (gaps + cushion))


@given(st.integers(0, 999), st.sampled_from(["equal", "entropy", [3, 1, 2]]))
def test_units_and_order_change_nothing_and_better_is_never_lower(seed, weights):
    table = np.random.default_rng(seed).normal(size=(12, 3))
    found = grades(table, cost=[0], weights=weights)
    converted = table[::-1] * [-1e-9, 3, 1e12] + [0, 273, 0]
    assert_allclose(grades(converted, weights=weights)[::-1], found)
    merit = table * [-1, 1, 1]
    dominates = (merit[:, None] >= merit).all(axis=-1)
    assert (found[:, None] >= found)[dominates].all()


def test_ties_share_a_rank_despite_rounding():
    table = np.random.default_rng(0).integers(0, 4, (200, 6))
    exact = np.array([140, 180, 252, 420])[table].sum(axis=1)
    model = GreyRelationalAnalysis().fit(table * 0.1)
    assert_array_equal(model.ranks_, rankdata(-exact, "min"))


@pytest.mark.parametrize(
    "weights",
    [
        [50, 30, 20],
        np.array([5, 3, 2]),
        {"ph": 2, "price": 5, "quality": 3},
        pd.Series({"quality": 0.3, "ph": 0.2, "price": 0.5}),
    ],
)
def test_weights_of_any_sum_in_order_or_by_name(weights):
    model = GreyRelationalAnalysis(weights=weights).fit(OFFERS)
    assert_allclose(model.weights_, [0.5, 0.3, 0.2])
    assert_allclose(model.grades_, model.coefficients_ @ [0.5, 0.3, 0.2])


@pytest.mark.parametrize("weights", ["equal", "entropy"])
@pytest.mark.parametrize("normalise", ["minmax", "ratio", "none"])
@pytest.mark.parametrize("flat", [0, [0.1 + 0.2, 0.3, 0.3, 0.3]])
def test_a_constant_criterion_changes_nothing(weights, normalise, flat):
    params = {"weights": weights, "normalise": normalise}
    with pytest.warns(GreyWarning, match="'flat'.*no weight"):
        found = grades(OFFERS.assign(flat=flat), **params)
    assert_allclose(found, grades(**params))


def test_two_rows_are_ranked_by_the_criteria_that_each_wins():
    assert_allclose(grades(OFFERS[:2], weights="entropy"), [1, 1 / 3])


def test_new_rows_are_graded_on_the_fitted_scale():
    model = GreyRelationalAnalysis(cost=["price"]).fit(OFFERS)
    assert_allclose(model.predict(OFFERS[2:3]), model.grades_["C"])
    beyond = pd.DataFrame({"ph": [99, 3], "price": [1, 15], "quality": [99, 50]})
    assert_allclose(model.predict(beyond), [1, 0.5 / 2.5])


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"cost": ["Prise"]}, "'Prise'.*Did you mean 'price'"),
        ({"cost": [3]}, "cost names 3.*'quality'"),
        ({"cost": [True, False, False]}, "cost names True"),
        ({"cost": {"price": False}}, "list of criteria"),
        ({"cost": "ph", "target": {"ph": 7}}, "'ph' is in both"),
        ({"target": {"ph": (8, 6)}}, "'ph' must be a number or a range"),
        ({"target": ["ph"]}, "must map criteria"),
        ({"weights": [1, 2]}, "2 entries.*3 criteria"),
        ({"weights": {"price": 1, "ph": 1}}, "no entry for 'quality'"),
        ({"weights": [1, -1, 1]}, "weight of 'quality'"),
        ({"weights": [1, np.nan, 1]}, "weight of 'quality'"),
        ({"weights": [0, 0, 0]}, "all 0"),
        ({"cost": "price", "normalise": "none"}, "already better"),
    ],
)
def test_faulty_parameters(params, message):
    with pytest.raises(ValueError, match=message):
        grades(**params)


@pytest.mark.parametrize(
    "params", [{"normalise": "ratio"}, {"normalise": "none", "weights": "entropy"}]
)
def test_shares_of_negative_values_are_refused(params):
    with pytest.raises(ValueError, match=r"row 'B', column 'ph'.*minmax"):
        grades(OFFERS - 6.5, **params)
