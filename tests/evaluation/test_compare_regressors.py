"""The numbers and the sentences of a comparison of regressors."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import loguniform
from sklearn import metrics
from sklearn.base import clone
from sklearn.compose import TransformedTargetRegressor
from sklearn.decomposition import PCA
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import StackingRegressor
from sklearn.linear_model import BayesianRidge, LinearRegression, Ridge, RidgeCV
from sklearn.model_selection import (
    GridSearchCV,
    LeaveOneOut,
    RandomizedSearchCV,
    ShuffleSplit,
    cross_val_predict,
    cross_val_score,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from skgrey import ELMRegressor, PSOELMRegressor, compare_regressors
from skgrey.datasets import load_traffic_deaths

X = load_traffic_deaths().xs(1988, level="year")
Y = X.pop("deaths")
LINE = LinearRegression()
SWARM = PSOELMRegressor(n_swarms=2, max_iter=3, random_state=0)
STEPS = make_pipeline(StandardScaler(), PCA(0.85), MinMaxScaler(), SWARM)
LOGGED = TransformedTargetRegressor(STEPS, func=np.log, inverse_func=np.exp)
SEARCH = GridSearchCV(LOGGED, {"regressor__pca__n_components": [2, 5]}, cv=2)
MODELS = {"line": LINE, "logged": LOGGED, "search": SEARCH}


def section(report, key):
    return next(own for own in report.sections if own.key == key)


def said(report, key="verdict"):
    return " ".join(section(report, key).text)


@pytest.fixture(scope="module")
def report():
    return compare_regressors(MODELS, X, Y, test_size=5)


@pytest.mark.parametrize("name", [*MODELS, "mean"])
def test_scores_equal_those_of_a_fit_to_the_training_cases(report, name):
    model = clone(MODELS.get(name, DummyRegressor())).fit(X[:-5], Y[:-5])
    scores = report.tables["scores"].loc[name]
    for part, rows in {"fit": slice(-5), "test": slice(-5, None)}.items():
        pair = Y[rows], model.predict(X[rows])
        expected = {
            f"{part}_mape": 100 * metrics.mean_absolute_percentage_error(*pair),
            f"{part}_rmse": metrics.root_mean_squared_error(*pair),
            f"{part}_mae": metrics.mean_absolute_error(*pair),
            f"{part}_r2": metrics.r2_score(*pair),
        }
        assert scores[list(expected)].to_dict() == pytest.approx(expected)


def test_the_errors_by_case_average_to_the_scores(report):
    tables = report.tables
    for key, column in {
        "training_cases": "fit_mape",
        "test_cases": "test_mape",
    }.items():
        means = tables[key].xs("error", axis=1, level=1).mean()
        assert np.allclose(means, tables["scores"].loc[list(MODELS), column])
    assert tables["test_cases"]["actual"].to_dict() == Y[-5:].to_dict()


def test_nothing_is_learnt_from_the_test_cases(report):
    factors = X.copy()
    factors.iloc[-5:] *= 2
    other = compare_regressors(MODELS, factors, np.r_[Y[:-5], 1:6], test_size=5).tables
    for key in ("training_cases", "components", "loadings", "searches", "importances"):
        pd.testing.assert_frame_equal(other[key], report.tables[key])


def test_the_inputs_are_not_changed():
    in_place = make_pipeline(StandardScaler(copy=False), PCA(3, copy=False), Ridge())
    splitter = ShuffleSplit(2, random_state=np.random.RandomState(0))
    given = in_place, X.to_numpy(float, copy=True), Y.to_numpy(float, copy=True)
    before = pickle.dumps((given, splitter))
    scores = compare_regressors(*given, cv=splitter).tables["scores"]
    assert pickle.dumps((given, splitter)) == before
    copying = make_pipeline(StandardScaler(), PCA(3), Ridge())
    assert np.allclose(scores, compare_regressors(copying, X, Y).tables["scores"])


def test_intervals_pass_through_the_target_transform():
    report = compare_regressors(MODELS, X, Y, test_size=5, coverage=0.8)
    steps = clone(STEPS).fit(X[:-5], np.log(Y[:-5]))
    ends = steps[-1].predict_interval(steps[:-1].transform(X[-5:]), 0.8)
    assert np.allclose(report.tables["intervals"]["logged"], np.exp(ends))
    assert "line" not in report.tables["intervals"]


@pytest.mark.parametrize(
    ("func", "inverse"), [(np.negative, np.negative), (np.sqrt, np.square)]
)
def test_an_interval_holds_its_prediction_under_any_transform(func, inverse):
    model = TransformedTargetRegressor(
        ELMRegressor(random_state=0), func=func, inverse_func=inverse
    )
    tables = compare_regressors({"m": model}, X[["spirits"]], Y, coverage=0.9999).tables
    predicted = tables["test_cases"]["m", "predicted"]
    assert predicted.between(*tables["intervals"]["m"].to_numpy().T).all()
    assert tables["intervals"]["m", "lower"].max() < 1


def test_a_standard_deviation_gives_a_normal_interval():
    models = {"bayes": BayesianRidge(), "dummy": DummyRegressor()}
    intervals = compare_regressors(models, X, Y, test_size=5).tables["intervals"]
    mean, std = BayesianRidge().fit(X[:-5], Y[:-5]).predict(X[-5:], return_std=True)
    assert np.allclose(intervals["bayes", "upper"], mean + 1.644854 * std)
    assert "dummy" not in intervals


def test_settings(report):
    settings = report.tables["settings"]["value"].to_dict()
    own = {key[1:]: value for key, value in settings.items() if key[0] == "logged"}
    assert own == {
        ("TransformedTargetRegressor", "func"): "log",
        ("TransformedTargetRegressor", "inverse_func"): "exp",
        ("StandardScaler", ""): "",
        ("PCA", "n_components"): "0.85",
        ("MinMaxScaler", ""): "",
        ("PSOELMRegressor", "max_iter"): "3",
        ("PSOELMRegressor", "n_swarms"): "2",
        ("PSOELMRegressor", "random_state"): "0",
    }
    ((name, best),) = clone(SEARCH).fit(X[:-5], Y[:-5]).best_params_.items()
    assert report.tables["searches"].loc[("search", name), "value"] == str(best)
    network = report.tables["networks"]["logged"]
    assert network[["elm_inputs", "elm_hidden", "swarm_count"]].tolist() == [4, 12, 2]
    shares = report.tables["importances"].loc["logged", "importance"]
    assert shares.index.tolist() == ["Z1", "Z2", "Z3", "Z4"]
    assert shares.sum() == pytest.approx(1)


def test_settings_hold_no_memory_address():
    drawn = RandomizedSearchCV(Ridge(), {"alpha": loguniform(1, 9)}, n_iter=2, cv=2)
    shifted = TransformedTargetRegressor(
        RidgeCV([7]), func=lambda y: y + 1, inverse_func=lambda y: y - 1
    )
    report = compare_regressors([drawn, shifted], X[["spirits"]], Y)
    assert "loguniform(1, 9)" in str(report)
    assert "0x" not in str(report)
    assert float(report.tables["searches"].loc[("RidgeCV", "alpha"), "value"]) == 7


def test_repeated_splits_equal_cross_validation():
    splitter = ShuffleSplit(4, test_size=5, random_state=0)
    report = compare_regressors({"line": LINE}, X, Y, cv=splitter)
    scoring = "neg_mean_absolute_percentage_error"
    errors = -100 * cross_val_score(LINE, X, Y, cv=splitter, scoring=scoring)
    row = report.tables["splits"].loc["line"]
    assert row["mean_mape"] == pytest.approx(errors.mean())
    assert row["median_mape"] == pytest.approx(np.median(errors))
    assert "is the best in 4 of them" in said(report)
    assert "over 3 splits" in str(compare_regressors(LINE, X, Y, cv=3))


def constants(*values):
    return {f"c{v}": DummyRegressor(strategy="constant", constant=v) for v in values}


def test_the_verdict_counts_cases_and_judges_the_baseline():
    y = [1, 9, 2, 8, 6, 6, 6, 6, 9]
    text = said(compare_regressors(constants(6, 10), np.eye(9), y, test_size=5))
    assert "c6 is closer than c10 in 4 of 5 test cases, and further off in 1" in text
    assert "p = 0.375" in text  # 2 (1 + 5) / 32
    assert "It was beaten by c6." in text
    assert "was not beaten by c10." in text
    assert "does not show which" in text
    assert "flatters" in text

    y = [1, 9, 6, 6, 6, 6, 6, 6]
    text = said(compare_regressors(constants(6), np.eye(8), y, test_size=6))
    assert "p = 0.031" in text
    assert "unlikely to be chance" in text
    assert "flatters" not in text
    assert "same amount" in said(compare_regressors([LINE, LINE], X, Y))


def test_a_sorted_table_is_pointed_out(report):
    ordered = X.assign(deaths=Y).sort_values("deaths", ascending=False)
    assert "sorted by the target" in said(compare_regressors(LINE, ordered, "deaths"))
    named = compare_regressors(LINE, ordered, "deaths", test=["al", "wi"])
    assert "sorted" not in str(named) + str(report)


def test_zero_targets_are_left_out_of_percentages():
    report = compare_regressors(constants(3), np.eye(5), [0, 6, 0, 2, 4], test_size=3)
    assert report.tables["scores"].loc["c3", "test_mape"] == pytest.approx(37.5)
    assert report.tables["scores"].loc["c3", "fit_mape"] == pytest.approx(50)
    assert "zero (2) are left out" in said(report, "scores")
    zeros = compare_regressors(LINE, np.eye(4), np.zeros(4), test_size=1, cv=2)
    assert zeros.tables["scores"][["test_mape", "fit_r2"]].isna().all(axis=None)
    assert "nan" not in str(zeros)


def test_a_chinese_report_has_the_same_numbers_and_no_english(report):
    chinese = compare_regressors(MODELS, X, Y, test_size=5, cv=2, language="zh")
    pd.testing.assert_frame_equal(chinese.tables["scores"], report.tables["scores"])
    code = chinese.tables["settings"].to_csv() + repr(ShuffleSplit()) + "KFold shuffle"
    known = X.assign(deaths=Y).to_csv() + code + " True tanh alpha"
    words = re.compile("[A-Za-z]{2,}")
    assert set(words.findall(str(chinese))) <= set(words.findall(known))


def test_users_names_stay_as_they_are():
    names = ["actual", "mean", "<b>R&D</b>", "case", "{n}", "$a_$", "time"]
    model = make_pipeline(StandardScaler(), PCA(2), ELMRegressor(random_state=0))
    factors = X.set_axis(names, axis=1)
    report = compare_regressors(
        {"fit": model}, factors, Y.rename("year"), language="zh"
    )
    assert section(report, "data").table.columns.tolist() == ["year", *names]
    assert section(report, "loadings").table.index.tolist() == names
    assert section(report, "scores").table.index.tolist() == ["fit", "训练均值"]
    assert "<b>" not in report.to_html()


def test_figures(report):
    tables = report.tables
    cases = pd.concat([tables["training_cases"], tables["test_cases"]])
    (ax,) = section(report, "cases_figure").figure.build().axes
    drawn = [line.get_ydata() for line in ax.lines]
    assert np.isnan(drawn[0][43])  # the break before the test cases
    assert np.allclose(np.delete(drawn[1], 43), cases["line", "predicted"])
    assert len({line.get_marker() for line in ax.lines}) == 4

    (ax,) = section(report, "agreement_figure").figure.build().axes
    assert np.allclose(ax.lines[1].get_xydata(), cases.iloc[-5:, :2])
    assert ax.get_xlim() == ax.get_ylim()
    (ax,) = section(report, "convergence_2").figure.build().axes
    assert len(ax.lines[0].get_ydata()) == 3


def test_a_large_table_is_cut_in_print_only():
    factors = np.random.default_rng(0).normal(size=(300, 120))
    model = make_pipeline(PCA(2), Ridge())
    report = compare_regressors(model, factors, factors.sum(axis=1), test_size=10)
    assert section(report, "data").table.shape == (200, 31)
    assert len(report.tables["training_cases"]) == 290
    assert "first 200 of 290 rows" in said(report, "training_cases")
    assert not section(report, "formulas").equations


def test_an_interval_across_the_turn_of_a_square_starts_at_zero():
    rng = np.random.default_rng(0)
    table, counts = rng.normal(size=(40, 2)), rng.poisson(0.6, 40)
    model = TransformedTargetRegressor(
        ELMRegressor(random_state=0), func=np.sqrt, inverse_func=np.square
    )
    lower = compare_regressors({"m": model}, table, counts).tables["intervals"][
        "m", "lower"
    ]
    assert (lower == 0).all()


def test_leaving_one_out_gives_the_pooled_root_mean_squared_error():
    rng = np.random.default_rng(0)
    table, target = rng.normal(size=(12, 2)), rng.normal(5, 1, 12)
    stack = StackingRegressor([("ridge", Ridge())], cv=2)
    report = compare_regressors(
        {"m": Ridge(), "stack": stack}, table, target, cv=LeaveOneOut()
    )
    errors = cross_val_predict(Ridge(), table, target, cv=LeaveOneOut()) - target
    assert report.tables["splits"].loc["m", "mean_rmse"] == pytest.approx(
        np.sqrt(np.mean(errors**2))
    )
