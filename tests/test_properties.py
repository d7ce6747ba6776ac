"""Properties that hold for every estimator on awkward data."""

import numpy as np
import pandas as pd
import pytest
from helpers import FORECASTERS, ahead, panel_of, public, repairs_allowed, walk, yearly
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose
from sklearn.base import RegressorMixin

import skgrey

pytestmark = repairs_allowed
MODELS = [cls() for cls in FORECASTERS] + [
    skgrey.GM11(order="auto", background="auto"),
    skgrey.NGM11(order=0.5, discount=0.8, initial="last", window=5),
    skgrey.NGBM11(power=0.5, initial="least_squares", shift="ratio"),
    skgrey.GreyMarkovForecaster(
        skgrey.DGM11(), states="quantile", correction="weighted"
    ),
    skgrey.ResidualCorrectionForecaster(method="fourier"),
    skgrey.AutoGreyForecaster(sp=2),
    skgrey.GM1N("auto"),
]
every_model = pytest.mark.parametrize(
    "model", MODELS, ids=lambda m: " ".join(repr(m).split())
)

AWKWARD = st.one_of(
    st.integers(0, 9).map(float),
    st.floats(-1e3, 1e3),
    st.sampled_from([1e-300, 1e-12, 1e15, 1e59]),
)
SERIES = st.lists(AWKWARD, min_size=6, max_size=12)
WALKS = st.builds(
    walk,
    st.integers(6, 14),
    st.integers(0, 999),
    st.floats(-0.2, 0.2),
    st.floats(0.01, 0.4),
)
DRIVERS = yearly(walk(30, 5, noise=0.2), 2008, "x").to_frame()


@every_model
@given(WALKS, st.sampled_from([1e-9, 0.37, 1e13]))
def test_the_unit_does_not_matter(model, y, unit):
    expected = ahead(model, yearly(y), 3, DRIVERS)
    assert_allclose(
        ahead(model, yearly(y * unit), 3, DRIVERS / unit) / unit,
        expected,
        rtol=1e-5,
        atol=1e-6,
    )


@every_model
@given(WALKS, WALKS, SERIES)
def test_a_series_is_the_same_alone_and_in_a_panel(model, y, other, awkward):
    panel = panel_of(a=yearly(np.resize(awkward, len(y))), b=yearly(y), c=yearly(other))
    together = (
        model.clone()
        .set_params(errors="nan")
        .fit(panel, DRIVERS)
        .predict_quantiles(3, alpha=[0.1, 0.5])
    )
    assert_allclose(
        together.loc["b"],
        model.fit(yearly(y), DRIVERS).predict_quantiles(3, alpha=[0.1, 0.5]),
        rtol=1e-5,
        atol=1e-6,
    )


@pytest.mark.parametrize("cls", FORECASTERS)
@given(
    SERIES,
    st.lists(
        st.integers(0, 9).map(float) | st.floats(-99, 99), min_size=15, max_size=15
    ),
)
def test_default_output_is_finite_and_keeps_the_sign(cls, y, driver):
    try:
        model = cls().fit(yearly(y), yearly(driver))
        output = np.r_[
            model.predict(range(1 - len(y), 4)), np.ravel(model.predict_interval(3))
        ]
    except ValueError as error:
        assert "not finite" in str(error)
        assert any(v and not 1e-6 < abs(v) < 1e6 for v in y + driver)
        return
    assert np.isfinite(output).all()
    assert min(y) < 0 or (output >= 0).all()


LABELS = st.integers(2000, 2012).flatmap(
    lambda t: st.sampled_from([t, float(t), str(t), f"{t}年"])
)
CELLS = st.floats(1, 99) | st.sampled_from([np.nan, 0, "7", "—"])


@pytest.mark.parametrize("cls", FORECASTERS)
@given(
    st.lists(
        st.tuples(LABELS | st.none(), CELLS),
        max_size=12,
        unique_by=lambda row: str(row[0])[:4],
    )
)
def test_any_table_gives_a_forecast_or_our_own_error(cls, rows):
    y = pd.Series(
        [cell for _, cell in rows],
        pd.Index([label for label, _ in rows], dtype=object),
        dtype=object,
    )
    try:
        forecast = cls().fit(y).predict(2)
    except ValueError as error:
        assert str(error).startswith(("y ", "Row "))
    else:
        assert np.isfinite(forecast).all() and forecast.index.min() > 2002


@pytest.mark.parametrize(
    "cls", [c for c in public(RegressorMixin) if c is not skgrey.ForecasterRegressor]
)
@given(
    arrays(float, st.tuples(st.integers(1, 12), st.integers(2, 5)), elements=AWKWARD)
)
def test_regressors_are_finite(cls, table):
    model = cls(random_state=0) if "random_state" in cls().get_params() else cls()
    assert np.isfinite(model.fit(table[:, 1:], table[:, 0]).predict(table[:, 1:])).all()
