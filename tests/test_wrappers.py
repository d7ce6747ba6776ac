"""In sktime's wrappers, labels are NaiveForecaster's and values a direct refit's."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from helpers import walk
from numpy.testing import assert_allclose
from pandas.testing import assert_index_equal
from sktime.forecasting.compose import EnsembleForecaster, MultiplexForecaster
from sktime.forecasting.conformal import ConformalIntervals
from sktime.forecasting.model_evaluation import evaluate
from sktime.forecasting.naive import NaiveForecaster, NaiveVariance
from sktime.forecasting.reconcile import ReconcilerForecaster
from sktime.forecasting.stream import DontUpdate, UpdateEvery, UpdateRefitsEvery
from sktime.split import ExpandingWindowSplitter
from sktime.transformations.boxcox import LogTransformer
from sktime.transformations.difference import Differencer

from skgrey import GM11, AutoGreyForecaster, GreyMarkovForecaster

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

N, FH = 14, [1, 2]
INDEXES = {
    "integers": pd.RangeIndex(2000, 2000 + N),
    "periods": pd.period_range("2000", periods=N, freq="Y"),
    "dates": pd.date_range("2020-01-01", periods=N),
}
BLANKS = {"complete": [], "gap": [5], "late blanks": [N - 4, N - 1]}
#: Each forecaster meets every index and every kind of blank once.
CASES = [
    (model, index, list(BLANKS)[(i + j) % len(BLANKS)])
    for i, model in enumerate([GM11, GreyMarkovForecaster, AutoGreyForecaster])
    for j, index in enumerate(INDEXES)
]


@pytest.fixture(params=CASES, ids=lambda c: f"{c[0].__name__}, {c[1]}, {c[2]}")
def case(request):
    cls, index, blanks = request.param
    y = pd.Series(walk(N), INDEXES[index], name="y")
    y.iloc[BLANKS[blanks]] = np.nan
    return cls, y


def refit(cls, y):
    return cls().fit(y).predict(FH)


def run(use, cls):
    """Return what we give, having checked its labels against NaiveForecaster's."""
    ours = use(cls())
    assert_index_equal(ours.index, use(NaiveForecaster()).index, exact=False)
    return ours


def test_pipeline(case):
    cls, y = case
    ours = run(lambda f: (LogTransformer() * f).fit(y).predict(FH), cls)
    assert_allclose(ours, np.exp(refit(cls, np.log(y))))


def test_differencing(case):
    cls, y = case
    y = y.interpolate().cumsum()  # sktime cannot undo differences across blanks
    differencer = Differencer(na_handling="drop_na")
    ours = run(lambda f: (differencer * f).fit(y).predict(FH), cls)
    assert_allclose(ours, y.iloc[-1] + refit(cls, y.diff().iloc[1:]).cumsum())


def test_ensemble(case):
    cls, y = case
    y = y.ffill()  # this wrapper refuses blanks, whatever it wraps

    def use(f):
        members = [("own", f), ("naive", NaiveForecaster("mean"))]
        return EnsembleForecaster(members).fit(y).predict(FH)

    assert_allclose(run(use, cls), (refit(cls, y) + y.mean()) / 2)


def test_multiplexer(case):
    cls, y = case
    ours = run(lambda f: MultiplexForecaster([("f", f)], "f").fit(y).predict(FH), cls)
    assert_allclose(ours, refit(cls, y))


@pytest.mark.parametrize("wrapper", [ConformalIntervals, NaiveVariance])
def test_interval_wrappers(case, wrapper):
    cls, y = case
    model = wrapper(cls(), initial_window=10).fit(y, fh=FH)
    naive = wrapper(NaiveForecaster(), initial_window=10).fit(y, fh=FH)
    assert model.predict_interval().index.tolist() == naive.predict().index.tolist()
    assert_allclose(model.predict(), refit(cls, y))


def test_reconciler(case):
    cls, y = case
    y = y.ffill()  # as for the ensemble
    parts = {"a": y, "b": y + np.arange(N)}
    panel = pd.concat(parts, names=["id", "time"]).to_frame("y")
    ours = run(lambda f: ReconcilerForecaster(f, "bu").fit(panel).predict(FH), cls)
    total = sum(refit(cls, part) for part in parts.values())
    assert_allclose(ours.loc["__total", "y"], total)


@pytest.mark.parametrize("strategy", ["refit", "update"])
def test_evaluate(case, strategy):
    cls, y = case
    cv = ExpandingWindowSplitter(fh=FH, initial_window=N - 4)
    options = {"strategy": strategy, "return_data": True, "error_score": "raise"}

    def mean_error(y_true, y_pred):
        return (y_true - y_pred).abs().mean()

    for fold in evaluate(cls(), cv, y, scoring=mean_error, **options).itertuples():
        assert fold.y_pred.index.tolist() == fold.y_test.index.tolist()
        assert_allclose(fold.y_pred, refit(cls, y.loc[: fold.cutoff]))


@pytest.mark.parametrize(
    "wrapper", [partial(UpdateEvery, update_interval=1), UpdateRefitsEvery, lambda f: f]
)
def test_updates(case, wrapper):
    cls, y = case
    ours = run(lambda f: wrapper(f).fit(y[:-3]).update(y[-3:]).predict(FH), cls)
    assert_allclose(ours, refit(cls, y))


def test_no_updates(case):
    cls, y = case
    ours = run(lambda f: DontUpdate(f).fit(y[:-3]).update(y[-3:]).predict(FH), cls)
    assert_allclose(ours, cls().fit(y[:-3]).predict([4, 5]))


@pytest.mark.parametrize("index", [range(1900, 1970, 5), [*range(201901, 201913)]])
def test_labels_that_sktime_would_miscount_are_refused(index):
    y = pd.Series(walk(len(index)), index)
    with pytest.raises(ValueError, match=r"to_datetime|between the steps"):
        (Differencer() * GM11()).fit(y).predict([1])
