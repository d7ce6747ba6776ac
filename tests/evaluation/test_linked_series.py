"""Other packages' forecasters in which one series depends on the others."""

import numpy as np
import pandas as pd
import pytest
from helpers import repairs_allowed, walk, yearly
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sktime.forecasting.compose import make_reduction
from sktime.forecasting.reconcile import ReconcilerForecaster
from sktime.forecasting.var import VAR
from sktime.transformations.hierarchical.aggregate import Aggregator
from sktime.transformations.series.boxcox import LogTransformer

from skgrey import GM11, MGM, AutoGreyForecaster, SeasonalForecaster, backtest, compare

WIDE = pd.DataFrame({k: yearly(walk(16, i)) for i, k in enumerate("cab")})
WIDE = WIDE.rename_axis(index="year", columns="id")
LONG = WIDE.unstack().sort_index().to_frame("y")
DRIVERS = pd.DataFrame({"x": walk(len(LONG), 7)}, LONG.index)
REDUCTION = make_reduction(Ridge(), window_length=2, pooling="global")


def until(table, year):
    return None if table is None else table[years(table) <= year]


def years(table):
    return table.index.get_level_values(-1)


def by_series(frame):
    return (frame.T if frame.index.nlevels == 1 else frame).to_numpy().ravel()


@repairs_allowed
@pytest.mark.filterwarnings("ignore:Found elements in the index")
@pytest.mark.parametrize(
    ("model", "y", "X"),
    [
        (VAR(), WIDE, None),
        (LogTransformer() * MGM(), WIDE, None),
        (LogTransformer() * AutoGreyForecaster(pooling="global"), LONG[2:], None),
        (REDUCTION, LONG, None),
        (REDUCTION, LONG, DRIVERS),
        (ReconcilerForecaster(GM11(), "ols"), Aggregator().fit_transform(LONG), None),
    ],
)
def test_each_forecast_is_that_of_a_fit_to_the_whole_table(model, y, X):
    trained = model.clone().fit(until(y, 2026), until(X, 2026), fh=[1, 2])
    expected = by_series(trained.predict(X=None if X is None else X[years(X) > 2026]))

    folds = backtest({"m": model}, y, X, fh=2, max_origins=1, detail="forecasts")
    assert_allclose(folds.query("forecaster == 'm'")["forecast"], expected)

    tables = compare({"m": model}, y, X, test_size=2, fh=None).tables
    values = [own for key, own in tables.items() if key.endswith(": values")]
    tested = np.concatenate([own.loc["test", ("m", "value")] for own in values])
    assert_allclose(tested, expected)


def test_the_intervals_of_a_var_are_its_own():
    own = VAR().fit(WIDE).predict_interval([1, 2], coverage=0.95)
    found = compare({"m": VAR()}, WIDE, fh=2).tables["forecasts"]
    assert_allclose(found.loc["b", ("m", "upper")], own["b", 0.95, "upper"])


def test_every_fifth_year_is_one_step():
    sparse = WIDE.set_axis(range(1900, 1980, 5))
    found = backtest(VAR(), sparse, max_origins=1, detail="forecasts")
    expected = backtest(VAR(), WIDE, max_origins=1, detail="forecasts")
    assert_allclose(found["forecast"], expected["forecast"])


def test_series_that_end_apart_are_refused():
    with pytest.raises(ValueError, match=r"'c'.* does not reach 2028"):
        compare(REDUCTION, LONG[:-1])


def test_a_part_that_sees_the_same_series_twice_is_refused():
    with pytest.raises(ValueError, match="cannot serve as this part"):
        SeasonalForecaster(VAR(), 2, "grouped").fit(WIDE)
